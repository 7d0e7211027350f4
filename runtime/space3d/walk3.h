// The fast 3D walk is an optimist. It follows hulls in single precision, and then proves its answer: the end must lie
// in the last cell, well clear of any opening. When it cannot, the careful walk answers instead.
//
// walk3.c is the whole walk, in plain C but for two searches. The vector kernels repeat its common case, plain portals
// that end at a wall or in the air, operation for operation, and hand it any other ray where they leave off.
#ifndef CUBBY_RUNTIME_SPACE3D_WALK3_H
#define CUBBY_RUNTIME_SPACE3D_WALK3_H

#include "runtime/core/vector/lanes.h"
#include "runtime/space3d/careful.h"

// Outcomes of a step, besides the next cell.
#define WALK3_ANSWERED 0xFFFFFFFEU
#define WALK3_IN_DOUBT 0xFFFFFFFFU

// Within these, no quotient of the fast walk overflows.
#define WALK3_LEAST_HEIGHT 1e-20F
#define WALK3_MOST_SQUARED_LENGTH 1e30F

// In tolerances.
#define WALK3_LIFT 0.5F      // of a hit point off its wall
#define WALK3_CLEARANCE 2.0F // that makes a hit sure: of the ray's end beyond the wall, and of the point from any edge

enum {
    WALK3_MOST_DETOURS = 16, // before a vector kernel gives a ray up for good
    WALK3_PATIENCE = 64,     // steps between checks that the walk is getting anywhere
};

// Where a ray leaves a hull. Its pace is -1 / fraction, which needs no test for the planes that the ray moves away
// from: the lowest pace is the first exit, and one of -1 or more is beyond the ray's end.
typedef struct walk3_exit {
    const blob_hull3 *hull;
    uint32_t lane;
    float pace;
} walk3_exit;

// Where a ray first crosses a list of facets, from either side.
typedef struct walk3_crossing {
    const blob_facets3 *facets; // NULL unless it leaves by that one, clear of its edges
    uint32_t lane;
    float fraction;
} walk3_crossing;

typedef struct walk3_state {
    const cubby_level *level;
    const cubby_filter *filter;
    const cubby_ray3 *ray;
    cubby_hit3 *hit;
    uint32_t cell;
    float entry_pace;
    walk3_exit exit;
} walk3_state;

// The two searches, in each set of instructions. The first returns whether the ray starts within the hull.
#define WALK3_DECLARE_SEARCHES(set)                                                                                    \
    bool cubbyi_walk3_find_exit_##set(walk3_state *walk);                                                              \
    walk3_crossing cubbyi_walk3_find_facet_##set(const walk3_state *walk, uint32_t first);
WALK3_DECLARE_SEARCHES(scalar)
WALK3_DECLARE_SEARCHES(narrow)
WALK3_DECLARE_SEARCHES(avx2)

static inline cubby_vec3 walk3_direction(const cubby_ray3 *ray)
{
    return (cubby_vec3){ray->to.x - ray->from.x, ray->to.y - ray->from.y, ray->to.z - ray->from.z};
}

static inline float walk3_dot(cubby_vec3 a, cubby_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cubby_vec3 walk3_advance(cubby_vec3 from, cubby_vec3 direction, float amount)
{
    return (cubby_vec3){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline cubby_vec3 walk3_normal(const blob_planes3 *planes, uint32_t lane)
{
    return (cubby_vec3){planes->x[lane], planes->y[lane], planes->z[lane]};
}

static inline cubby_hit3 walk3_hit(cubby_vec3 point, cubby_vec3 normal, float fraction, uint32_t cell,
                                   uint32_t material)
{
    return (cubby_hit3){point, normal, fraction, cell, CUBBY_NONE, CUBBY_NONE, (uint8_t)material,
                        true,  false,  CUBBY_OK, 0};
}

// A ray that starts on a plane has been given the least height above it, which must not show in its fraction.
static inline float walk3_true_fraction(float fraction, float climb)
{
    return climb * fraction < -2 * WALK3_LEAST_HEIGHT ? fraction : 0;
}

static inline cubby_hit3 walk3_miss(const cubby_ray3 *ray, uint32_t cell)
{
    return (cubby_hit3){
        {ray->to.x, ray->to.y, ray->to.z}, {0, 0, 0}, 1, cell, CUBBY_NONE, CUBBY_NONE, 0, false, false, CUBBY_OK, 0};
}

// A ray leaves a convex cell only once, so there the search of a list may stop early.
static inline uint32_t walk3_next_facets(const walk3_state *walk, const blob_facets3 *facets, walk3_crossing found)
{
    return found.facets != NULL && level_hulls3(walk->level)[walk->cell].shape == BLOB_HULL_CONVEX ? 0 : facets->more;
}

static inline bool walk3_is_air(const cubby_level *level, uint32_t cell)
{
    return cell < level_cells3_count(level) && level_hulls3(level)[cell].contents == BLOB_CONTENTS_EMPTY;
}

// False also for NaN and infinity.
static inline bool walk3_is_tame(const cubby_ray3 *ray)
{
    return walk3_dot(walk3_direction(ray), walk3_direction(ray)) < WALK3_MOST_SQUARED_LENGTH;
}

// Casts any ray from its start.
cubby_hit3 cubbyi_walk3_cast(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter);

// Takes the exit that has been found, and leaves in it the pace of the surface that was crossed. Returns the next cell,
// or WALK3_ANSWERED. With `is_last` it does not hand the ray back, but walks on until it has the answer.
uint32_t cubbyi_walk3_detour(walk3_state *walk, bool is_last);

// Answers a ray that the fast walk could not, most often for want of the right cell.
cubby_hit3 cubbyi_walk3_recover(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter);

#endif
