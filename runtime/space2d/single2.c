// The entry points for one 2D ray. Without vectors, the exact walk does all the work.
#include "runtime/space2d/step2.h"

// Where the fast walk has brought a ray, and what it found there.
typedef struct halt2 {
    uint32_t cell; // or CUBBY_NONE, if it could not start
    uint32_t edge;
    uint32_t budget; // of steps
    known_fate2 end; // 0 if the ray ends in the cell, and FATE2_UNKNOWN if the exact walk must take over
} halt2;

// From a bit for each vertex, a bit for each edge that ends at one.
LANES_INLINE uint32_t rotate_edge_bits2(uint32_t vertices)
{
    const uint8_t bits = (uint8_t)vertices;
    return (uint8_t)(bits >> 1 | bits << (BLOB_CELL2_EDGES - 1));
}

// The hit as the exact walk makes it. That is slower than a kernel's own, but saves a seldom used set its bytes.
LANES_INLINE cubby_hit2 stop_plainly2(const cubby_level *level, const cubby_ray2 *ray, const halt2 *halt)
{
    cubby_hit2 hit;
    const cast2 cast = {level, NULL, ray, &hit};
    const query_blocker blocker = {halt->end.gate, (uint8_t)(halt->end.fate & FATE2_MATERIAL), true, false};
    cubbyi_stop_at_edge2(&cast, halt->cell, halt->edge, blocker);
    return hit;
}

#define cross_portals2 LANES_NAME(cross_portals2)
#define walk_single2 LANES_NAME(walk_single2)
#define LANES_KERNEL "runtime/space2d/single2_kernel.h"
#include "runtime/core/vector/each_vector_set.h"

#define cast_single2_scalar cubbyi_cast_from_anywhere2

static bool look_along2_scalar(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return !cubbyi_cast_from_anywhere2(level, ray, filter).hit;
}

cubby_hit2 cubby_raycast2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, cast_single2)(level, ray, filter);
}

bool cubby_line_of_sight2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, look_along2)(level, ray, filter);
}
