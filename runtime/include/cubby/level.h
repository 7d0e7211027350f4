// Opening a blob, and the facts that every level has.
#ifndef CUBBY_LEVEL_H
#define CUBBY_LEVEL_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// An open blob. It is declared here only so that it can live on the stack or in a struct: its fields are private.
struct cubby_level {
    const void *arrays[192];
    uint32_t counts[192];
    const void *blob;
    void *mapping;
    uint64_t mapping_size;
    uint64_t blob_size;
    uint64_t content_hash;
    uint64_t unpack_size;
    cubby_mask solid_materials;
    uint32_t dimensions;
    uint32_t kernel;
    uint32_t state;
    float reach;
    uint32_t empty_cell_count;
    uint32_t reserved[29];
};

/// The CUBBY_VERSION of the library that is linked, which may be later than that of the headers. The string is static.
CUBBY_API const char *cubby_version(void);

/// sizeof(cubby_level), for bindings that cannot read the declaration. Align it to 8 bytes.
CUBBY_API size_t cubby_level_size(void);

/// The instructions that rays run on. All give the same bits.
typedef enum cubby_kernel {
    CUBBY_KERNEL_BEST, ///< the fastest that this processor has
    CUBBY_KERNEL_SCALAR,
    CUBBY_KERNEL_SSE2,
    CUBBY_KERNEL_AVX2,
    CUBBY_KERNEL_NEON,
    CUBBY_KERNEL_WASM_SIMD, ///< in a WebAssembly build with -msimd128
    CUBBY_KERNEL_AVX512,    ///< for batches, with AVX2 for the rest; not in builds for Windows
} cubby_kernel;

typedef struct cubby_open_options {
    bool trusted;        ///< skip the hashes and index checks, and open in constant time; only for blobs you cooked
    cubby_kernel kernel; ///< one that this processor lacks is CUBBY_ERROR_ARGUMENT
    uint32_t reserved[6];
} cubby_open_options;

/// Opens a blob in memory, which is not copied and must outlive the level. Unless `trusted`, it checks every hash and
/// index, and after that no query can read out of bounds or fail to end. On failure the level is empty.
CUBBY_API cubby_status cubby_open_memory(cubby_level *level, const void *blob, size_t size,
                                         const cubby_open_options *options);

/// Maps the file at a UTF-8 path, and opens it. Release it with cubby_close().
CUBBY_API cubby_status cubby_open_file(cubby_level *level, const char *path, const cubby_open_options *options);

/// Unmaps the file, if there is one, and leaves the level empty. No other thread may be using it.
CUBBY_API void cubby_close(cubby_level *level);

/// The bytes that cubby_unpack() needs, or 0 if nothing is compressed or it has been called.
CUBBY_API size_t cubby_unpack_size(const cubby_level *level);

/// Decodes and verifies the compressed sections into `buffer`, which must outlive the level. Until then they read as
/// empty: colliders and meshes in a default blob, and everything under `--compress all`. It changes the level, so call
/// it before other threads start. A program that never calls it links no zstd.
CUBBY_API cubby_status cubby_unpack(cubby_level *level, void *buffer, size_t size);

/// One sentence that gives the cause and the remedy. The string is static.
CUBBY_API const char *cubby_status_text(cubby_status status);

/// What the setting `omit` may leave out of a blob. It then reads as empty, or gives CUBBY_ERROR_OMITTED.
typedef enum cubby_omission {
    CUBBY_OMIT_UNPLACED_TILES = 1, ///< what tilesets say of the tiles that the level never shows
    CUBBY_OMIT_TILES = 2,          ///< tilesets, and the tiles of layers
    CUBBY_OMIT_OBJECTS = 4,
    CUBBY_OMIT_NAVIGATION = 8,
    CUBBY_OMIT_COLLIDERS = 16,
    CUBBY_OMIT_MESHES = 32, ///< wall sides, the hulls of cubs, and the origins of 3D hits
} cubby_omission;

typedef struct cubby_level_info {
    uint64_t content_hash; ///< equal for equal content, on any platform and under any compression
    uint64_t blob_size;    ///< in bytes
    uint32_t format_version;
    uint32_t dimensions; ///< 2 or 3; 0 while the whole blob awaits cubby_unpack()
    cubby_vec3 minimum;  ///< the extent; z is 0 in 2D
    cubby_vec3 maximum;
    cubby_vec3 up;
    uint32_t cell_count;
    uint32_t material_count;
    uint32_t gate_count;
    uint32_t sensor_count;
    bool closed_border;
    bool path_tables_declined;  ///< it was cooked with `--no-path-tables`
    cubby_mask solid_materials; ///< the default mask
    cubby_kernel kernel;        ///< the one in use
    uint32_t omitted;           ///< cubby_omission bits
    uint32_t reserved[6];
} cubby_level_info;

CUBBY_API cubby_level_info cubby_get_level_info(const cubby_level *level);

typedef struct cubby_section_info {
    const char *name; ///< "unknown" for a section of a later release
    uint32_t kind;
    bool compressed;
    uint64_t stored_size; ///< in bytes
    uint64_t size;        ///< once decoded
    uint64_t reserved[2];
} cubby_section_info;

/// Describes one section of the blob, for size budgets. Returns false past the last.
CUBBY_API bool cubby_get_section(const cubby_level *level, uint32_t index, cubby_section_info *section);

typedef struct cubby_material {
    const char *name;
    bool solid;
    float friction;
    float restitution;
    float cost; ///< multiplies the length of a path through it
    uint32_t reserved[4];
} cubby_material;

/// Describes a material. Material 0 is always `wall`. Returns false past the last.
CUBBY_API bool cubby_get_material(const cubby_level *level, uint32_t index, cubby_material *material);

/// The index of a material, or CUBBY_NONE.
CUBBY_API uint32_t cubby_find_material(const cubby_level *level, const char *name);

/// The mask of one material, or 0 if the level has none of that name.
CUBBY_API cubby_mask cubby_material_mask(const cubby_level *level, const char *name);

typedef struct cubby_sensor {
    const char *name;
    uint32_t object; ///< or CUBBY_NONE, for the sensor tiles of one layer and material
    uint32_t layer;  ///< or CUBBY_NONE
    uint32_t material;
    uint32_t reserved[3];
} cubby_sensor;

/// Describes a sensor. Returns false past the last.
CUBBY_API bool cubby_get_sensor(const cubby_level *level, uint32_t index, cubby_sensor *sensor);

CUBBY_END_DECLARATIONS

#endif
