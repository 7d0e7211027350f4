// What a 3D query struck, in the terms of the level's source. For 2D, see cubby_find_origin2() in map.h.
#ifndef CUBBY_ORIGIN_H
#define CUBBY_ORIGIN_H

#include "cubby/sweep.h"

CUBBY_BEGIN_DECLARATIONS

/// What the source does not have is "" or CUBBY_NONE.
typedef struct cubby_origin3 {
    const char *name;    ///< of the building step, the OBJ object or the glTF node
    const char *texture; ///< of a brush's face, or the material of a mesh or of a cub's side
    uint32_t object;     ///< the entity or node that it belongs to
    uint32_t cub;        ///< the cub, of air or solid, whose face it is
    uint32_t brush;      ///< counted from 0 within its entity
    uint32_t face;       ///< counted from 0 within its cub or brush
    uint32_t reserved[4];
} cubby_origin3;

/// Says what a ray or a sweep struck. `shape` is what was swept, or NULL for a ray. Of faces that lie on top of each
/// other, it gives the one that was carved last. Returns false for a miss, a solid start or a moving body, and until
/// cubby_unpack() if the blob is compressed. It reads the walls of the cells that the shape touches, up to 256 cells.
CUBBY_API bool cubby_find_origin3(const cubby_level *level, const cubby_hit3 *hit, const cubby_shape3 *shape,
                                  cubby_origin3 *origin);

CUBBY_END_DECLARATIONS

#endif
