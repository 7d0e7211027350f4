// The cooker as a library: a file, or geometry in memory, goes in, and a blob in memory comes out.
// It never prints or exits and keeps no state between calls, so any number of threads may cook at once.
// Inputs are only read, and only during the call. As in the runtime, zero is the default of every field.
#ifndef CUBBY_COOK_H
#define CUBBY_COOK_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// Behaves as realloc does, and frees when `size` is 0. Any call may fail. Leave it zero for the C library's.
typedef struct cubby_allocator {
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} cubby_allocator;

/// Called on the cooking thread, with the fraction of the named stage that is done. Return false to cancel.
typedef bool cubby_progress_function(void *user, const char *stage, float fraction);

typedef enum cubby_file_kind {
    CUBBY_FILE_MISSING,
    CUBBY_FILE_REGULAR,
    CUBBY_FILE_FOLDER,
    CUBBY_FILE_UNREADABLE, ///< it exists, but its contents cannot be had
} cubby_file_kind;

typedef struct cubby_bytes {
    const void *data;
    size_t size;
} cubby_bytes;

/// Stands in for the disk. It says what is at `path`, and fills in `contents` unless that is NULL: a file's bytes, or
/// the names in a folder, each followed by a zero byte, in any order. They are copied before the thread's next call.
/// `path` is UTF-8 with forward slashes, and has "." and ".." folded away where they can be; the top folder is ".".
typedef cubby_file_kind cubby_read_function(void *user, const char *path, cubby_bytes *contents);

typedef enum cubby_compression {
    CUBBY_COMPRESS_AUTO, ///< only what a game reads once: colliders and meshes
    CUBBY_COMPRESS_ALL,
    CUBBY_COMPRESS_NONE,
} cubby_compression;

typedef struct cubby_cook_options {
    cubby_compression compression;
    bool no_path_tables;       ///< leave out the path tables, which only make some 2D paths quicker to find
    const char *settings_path; ///< for a file, NULL finds the nearest cubby.json; for geometry, NULL is no settings
    cubby_allocator allocator;
    cubby_progress_function *progress;
    void *progress_user;
    cubby_read_function *read; ///< with one, the disk is never touched
    void *read_user;
    bool omit_nothing;    ///< ignore the setting `omit`, as an editor would want
    bool all_path_tables; ///< build the path tables whatever they cost; `no_path_tables` still wins
    uint8_t reserved_flags[6];
    uint64_t reserved[sizeof(void *) == 8 ? 5 : 6];
} cubby_cook_options;

typedef enum cubby_severity {
    CUBBY_SEVERITY_NOTE,
    CUBBY_SEVERITY_WARNING,
    CUBBY_SEVERITY_ERROR,
} cubby_severity;

/// Where something is, in terms that a designer can find. Zero or NULL marks what is not known.
typedef struct cubby_place {
    const char *file;
    const char *layer;  ///< the name of a layer
    const char *item;   ///< anything else that has a name: "materials.ice", "step 12", "tile 7 of forest"
    uint32_t line;      ///< from 1
    uint32_t column;    ///< from 1
    uint32_t object_id; ///< Tiled's id
    uint32_t cub;       ///< from 0
    int32_t tile_x;
    int32_t tile_y;
    double position[3];
    uint8_t position_size; ///< 0, 2 or 3
    bool has_tile;
    bool has_cub;
    uint32_t reserved[3];
} cubby_place;

typedef struct cubby_diagnostic {
    const char *code; ///< stable; `cubby explain CODE` describes it
    const char *message;
    const char *remedy;
    cubby_place place;
    cubby_severity severity;
    uint32_t count; ///< how many like it were folded into this one; at least 1
    uint64_t reserved[2];
} cubby_diagnostic;

typedef enum cubby_cook_status {
    CUBBY_COOK_OK,
    CUBBY_COOK_BAD_CONTENT, ///< at least one diagnostic is an error
    CUBBY_COOK_BAD_FILE,    ///< a file that the caller named could not be read
    CUBBY_COOK_OUT_OF_MEMORY,
    CUBBY_COOK_CANCELLED,
    CUBBY_COOK_BAD_REQUEST, ///< only from inspect.h and prove.h: what was asked for does not suit the level
} cubby_cook_status;

/// A file that a cook read, or looked for and did not find. If none of these changes, neither does the blob.
typedef struct cubby_cook_input {
    const char *path;
    const char *pattern; ///< of a folder: the names that mattered, with * and ? as wildcards, in any case
    uint64_t hash;       ///< XXH3 of its bytes; 0 if it was missing, or if only its presence mattered
    bool exists;
    bool is_folder; ///< the names in it were listed, and `hash` covers those that mattered
    uint32_t reserved;
} cubby_cook_input;

/// Owns everything that it points to, until cubby_cook_result_free().
typedef struct cubby_cook_result {
    cubby_cook_status status;
    const void *blob; ///< ready for cubby_open_memory(); NULL on failure
    size_t blob_size;
    const cubby_diagnostic *diagnostics;
    size_t diagnostic_count;
    const cubby_cook_input *inputs;
    size_t input_count;
    void *owner; ///< private
    uint64_t reserved[4];
} cubby_cook_result;

/// Cooks the source at a UTF-8 path. ARCHIVE.hog#LEVEL.rdl names one level of an archive.
CUBBY_API cubby_cook_result cubby_cook_file(const char *path, const cubby_cook_options *options);

/// Frees a result, failed or not, and zeroes it. A level opened on its blob must not be used afterwards.
CUBBY_API void cubby_cook_result_free(cubby_cook_result *result);

typedef struct cubby_cook_material {
    const char *name;
    bool passable; ///< left out of the default mask, as water is
    float friction;
    float restitution;
    float cost; ///< for paths: 1 or more, and 0 means 1
    uint32_t reserved[4];
} cubby_cook_material;

/// A named point of interest. The classes `spawn` and `goal` mean what they do in a map.
typedef struct cubby_cook_object {
    const char *name;
    const char *class_name;
    const char *key; ///< it opens the gates that need this
    cubby_vec3 position;
    uint32_t reserved[5];
} cubby_cook_object;

/// A way for paths that geometry does not give, such as a ladder or a teleport.
typedef struct cubby_cook_link {
    uint32_t from_object; ///< an index into the objects
    uint32_t to_object;
    const char *kind;
    bool two_way;
    uint32_t reserved[3];
} cubby_cook_link;

/// What 2D and 3D geometry have in common. A material is given as an index into `materials`; with no materials, 0 is
/// `wall`. The cooked level always has `wall` first, so ask it for its own indices by name.
typedef struct cubby_cook_common {
    const cubby_cook_material *materials;
    size_t material_count;
    const cubby_cook_object *objects;
    size_t object_count;
    const cubby_cook_link *links;
    size_t link_count;
    uint64_t reserved[4];
} cubby_cook_common;

/// A gate, on a shape or a side. Those that share a name are one gate.
typedef struct cubby_cook_gate {
    const char *name; ///< NULL for no gate
    const char *needs;
    bool open;
    uint32_t reserved;
} cubby_cook_gate;

typedef struct cubby_cook_grid {
    const uint8_t *cells; ///< row by row: 0 is empty, and n is material n - 1
    uint32_t width;
    uint32_t height;
    cubby_vec2 cell_size; ///< in pixels; zero is 16 by 16
    cubby_vec2 origin;    ///< of the top left corner
    bool pixel_masks;     ///< also keep one bit for each pixel and material, for pixel.h
    uint32_t reserved[3];
} cubby_cook_grid;

typedef enum cubby_cook_shape_kind {
    CUBBY_SHAPE_POLYGON,  ///< filled by the even-odd rule, in either winding
    CUBBY_SHAPE_POLYLINE, ///< a thin wall
    CUBBY_SHAPE_CIRCLE,   ///< one point and `radius`
} cubby_cook_shape_kind;

typedef struct cubby_cook_shape {
    cubby_cook_shape_kind kind;
    uint32_t material;
    const cubby_vec2 *points;
    size_t point_count;
    float radius;
    bool one_way;       ///< only the edges that face `side` block, and only what comes from there
    const char *sensor; ///< a name makes it a trigger that blocks nothing
    cubby_cook_gate gate;
    cubby_vec2 side; ///< the direction that a one-way shape faces; zero for up, which is -y
    uint32_t reserved[2];
} cubby_cook_shape;

typedef struct cubby_geometry2 {
    cubby_cook_common common;
    cubby_cook_grid grid;
    const cubby_cook_shape *shapes;
    size_t shape_count;
    cubby_vec2 minimum; ///< a box for the extent to cover, or zero; sensors alone do not widen the extent
    cubby_vec2 maximum;
    float weld; ///< gaps narrower than this are closed
    bool closed_border;
    uint64_t reserved[4];
} cubby_geometry2;

CUBBY_API cubby_cook_result cubby_cook_geometry2(const cubby_geometry2 *geometry, const cubby_cook_options *options);

typedef struct cubby_cook_side {
    uint32_t material;
    bool wall; ///< a wall even where it meets another cub
    bool sky;  ///< rays leave by it as a miss
    cubby_cook_gate gate;
    uint32_t reserved[2];
} cubby_cook_side;

/// A six-sided volume of air. Sides that coincide with another cub's are portals.
typedef struct cubby_cook_cub {
    uint32_t corners[8];      ///< vertex indices; bits 0, 1 and 2 of the place mean the cub's own +x, +y and +z
    cubby_cook_side sides[6]; ///< -x, +x, -y, +y, -z, +z
    const char *name;
    uint32_t fill; ///< 0 is air, and n is material n - 1
    uint32_t reserved[5];
} cubby_cook_cub;

typedef struct cubby_geometry3 {
    cubby_cook_common common;
    const cubby_vec3 *vertices;
    size_t vertex_count;
    const cubby_cook_cub *cubs;
    size_t cub_count;
    cubby_vec3 up; ///< zero is +y
    uint64_t reserved[4];
} cubby_geometry3;

CUBBY_API cubby_cook_result cubby_cook_geometry3(const cubby_geometry3 *geometry, const cubby_cook_options *options);

CUBBY_END_DECLARATIONS

#endif
