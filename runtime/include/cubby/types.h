// The types and conventions that all of Cubby's runtime shares.
//
// Units      2D: Tiled's pixels, y down. 3D: the source's own units. Names that end in 2 or 3 serve that many
//            dimensions.
// Memory     Nothing allocates. Whatever changes lives in memory that the caller brings, aligned as malloc aligns, and
//            a function ending in _size says how much. Returned strings and arrays point into the level.
// Threads    An open level is read-only, so any number of threads may query it. Scratch serves one call at a time.
// Options    Zero is the default of every field, and NULL of every options struct. Leave `reserved` fields zero: later
//            releases give them a meaning without changing a struct's size.
// Cells      A query takes the cell that holds its start, and its result gives the cell that holds its end. The cell
//            is only a hint: CUBBY_NONE, or a wrong one, costs a look-up. Only columns of rays trust it. Cell numbers
//            hold for one blob only.
// Lists      A function that fills an array takes its capacity, and gives the full count even when that is larger.
#ifndef CUBBY_TYPES_H
#define CUBBY_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CUBBY_VERSION "1.1.0"

#ifndef CUBBY_API
#if defined(__GNUC__) && !defined(_WIN32)
#define CUBBY_API __attribute__((visibility("default")))
#else
#define CUBBY_API
#endif
#endif

// clang-format off
#ifdef __cplusplus
#define CUBBY_BEGIN_DECLARATIONS extern "C" {
#define CUBBY_END_DECLARATIONS }
#else
#define CUBBY_BEGIN_DECLARATIONS
#define CUBBY_END_DECLARATIONS
#endif
// clang-format on

/// The index of nothing: no cell, gate, object, layer or body.
#define CUBBY_NONE UINT32_MAX

typedef struct cubby_vec2 {
    float x;
    float y;
} cubby_vec2;

typedef struct cubby_vec3 {
    float x;
    float y;
    float z;
} cubby_vec3;

/// A set of materials: bit i stands for material i.
typedef uint64_t cubby_mask;

/// Values keep their numbers; later releases may add more.
typedef enum cubby_status {
    CUBBY_OK,
    CUBBY_ERROR_FILE,        ///< the file could not be opened or mapped
    CUBBY_ERROR_NOT_A_BLOB,  ///< the bytes do not start as a blob does
    CUBBY_ERROR_VERSION,     ///< the blob needs a later release, or a build with its CUBBY_DIMENSIONS
    CUBBY_ERROR_TRUNCATED,   ///< the blob is cut short
    CUBBY_ERROR_HASH,        ///< the bytes differ from those that were cooked
    CUBBY_ERROR_STRUCTURE,   ///< the hashes hold, but the records contradict each other
    CUBBY_ERROR_ALIGNMENT,   ///< the memory is not aligned to 8 bytes
    CUBBY_ERROR_BUFFER_FULL, ///< a buffer or scratch area of the caller's is too small
    CUBBY_ERROR_ARGUMENT,    ///< NaN, infinity, an index out of range, or a level of the other dimension
    CUBBY_ERROR_PACKED,      ///< the data is compressed: call cubby_unpack() first
    CUBBY_ERROR_OMITTED,     ///< the setting `omit` left the data out of this blob
} cubby_status;

typedef struct cubby_level cubby_level;

/// Which gates are open; see gate.h.
typedef struct cubby_gates cubby_gates;

typedef enum cubby_filter_flags {
    CUBBY_FILTER_EXACT_MASK = 1,   ///< a mask of 0 means that nothing blocks, and not the default
    CUBBY_FILTER_DROP_THROUGH = 2, ///< one-way platforms stop nothing
} cubby_filter_flags;

/// What stops a query.
typedef struct cubby_filter {
    cubby_mask mask;          ///< the materials that block; 0 for all the solid ones
    const cubby_gates *gates; ///< NULL for the gates as they were cooked
    uint32_t flags;           ///< cubby_filter_flags
    uint32_t reserved[3];
} cubby_filter;

/// The answer to a 2D ray or sweep. A query that cannot be answered has a `status`, and reads as a hit at fraction 0,
/// so that a caller who does not look never moves through a wall.
typedef struct cubby_hit2 {
    cubby_vec2 point;  ///< where it stopped, or its end on a miss; always within `cell`
    cubby_vec2 normal; ///< of unit length, facing the query; zero on a miss or a solid start
    float fraction;    ///< of the way from start to end; 1 on a miss
    uint32_t cell;     ///< the cell that holds `point`; may be CUBBY_NONE for a miss that leaves the level
    uint32_t gate;     ///< the closed gate that was struck, or CUBBY_NONE
    uint32_t body;     ///< the moving body that was struck, or CUBBY_NONE
    uint8_t material;  ///< what was struck; 0 on a miss
    bool hit;
    bool start_solid; ///< it began inside a solid: a hit at fraction 0
    uint8_t status;   ///< a cubby_status
    uint32_t reserved;
} cubby_hit2;

/// As cubby_hit2, in 3D.
typedef struct cubby_hit3 {
    cubby_vec3 point;
    cubby_vec3 normal;
    float fraction;
    uint32_t cell;
    uint32_t gate;
    uint32_t body;
    uint8_t material;
    bool hit;
    bool start_solid;
    uint8_t status;
    uint32_t reserved;
} cubby_hit3;

#endif
