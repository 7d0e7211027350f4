// The visibility polygon: all that can be seen from a point of a 2D level, for lighting and fog.
#ifndef CUBBY_SIGHT_H
#define CUBBY_SIGHT_H

#include "cubby/sweep.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_sight_options {
    float range;          ///< 0 for the length of the extent's diagonal
    cubby_vec2 direction; ///< of the middle of the view, of any length; zero for +x
    float angle;          ///< the whole width of the view, in radians; 0 for all round
    uint32_t arc_sides;   ///< the sides that stand for the whole circle at `range`, up to 65,536; 0 for 64
    uint32_t reserved[5];
} cubby_sight_options;

typedef struct cubby_sight {
    uint32_t point_count; ///< the full count, even if the buffer was too small
    uint32_t cell;        ///< the cell that holds the eye
    bool start_solid;     ///< the eye is inside a solid, and there are no points
    uint8_t status;       ///< a cubby_status; with CUBBY_ERROR_BUFFER_FULL the buffer holds the first points
    uint16_t reserved_flags;
    uint32_t reserved[3];
} cubby_sight;

/// Writes up to `capacity` corners of the polygon that rays from `eye` can reach, clockwise on a screen with y down. A
/// view that is not all round starts with the eye itself. Draw it as a fan of triangles about the eye, from each corner
/// to the next and from the last to the first.
///
/// What hides what is decided exactly, and the cost follows the cells that are seen. Corners at `range` lie on its
/// circle. With a capacity of 0, `points` may be NULL.
CUBBY_API cubby_sight cubby_find_sight2(const cubby_level *level, cubby_vec2 eye, uint32_t cell,
                                        const cubby_sight_options *options, const cubby_filter *filter,
                                        cubby_scratch *scratch, cubby_vec2 *points, size_t capacity);

CUBBY_END_DECLARATIONS

#endif
