// The steps of the fast 3D walk, which single rays and batches share so as to give the same bits.
//
// The fast walk is an optimist. It follows hulls in single precision, and then proves its answer: the point where it
// stops must lie in the last cell, well clear of any opening. When it cannot, the careful walk answers instead.
#ifndef CUBBY_RUNTIME_SPACE3D_STEP3_H
#define CUBBY_RUNTIME_SPACE3D_STEP3_H

#include "runtime/core/vector/lanes.h"
#include "runtime/space3d/careful.h"

// Within these, no quotient of the fast walk overflows.
#define STEP3_LEAST_HEIGHT 1e-20F
#define STEP3_MOST_SQUARED_LENGTH 1e30F

// In tolerances.
#define STEP3_LIFT 0.5F      // of a hit point off its wall
#define STEP3_CLEARANCE 2.0F // that makes a hit sure: of the ray's end beyond the wall, and of the point from any edge

// Outcomes of a step that are no exit of the blob.
#define STEP3_ENDS (BLOB_EXIT_SKY + 2)     // the ray ends before it leaves the hull
#define STEP3_ANSWERED (BLOB_EXIT_SKY + 3) // the hit has been written
#define STEP3_LOST (BLOB_EXIT_SKY + 4)     // the ray does not start in the cell that it was given

enum {
    STEP3_PATIENCE = 64, // steps between checks that a walk is getting anywhere
    HULL3_WORDS = sizeof(blob_hull3) / sizeof(float),
};

// Where a ray leaves a cell: the bits of a plane's rate in the upper half, and its name in the lower.
//
// A plane's rate is the ray's climb over the height of its start, which is -1 / fraction. Unlike the fraction, that
// needs no test for the planes that the ray moves away from: the lowest rate is the first exit, and one of -1 or more
// is beyond the ray's end. The lower a negative float, the greater its bits, so departures compare as integers: the
// greater is the sooner.
//
// A plane's name is the place of the x of its normal, in words from some hull.
typedef uint64_t departure3;

#define STEP3_AT_START ((departure3)0xFF800000U << 32) // a rate of minus infinity
#define STEP3_RATE_AT_END 0xBF800000U                  // -1

LANES_INLINE uint32_t departure_rate3(departure3 departure)
{
    return (uint32_t)(departure >> 32);
}

// The hull whose first plane has that name.
#define STEP3_NAMED_HULL(hull, plane) ((const blob_hull3 *)(const void *)STEP3_PLANE_FIELD(hull, plane, float, planes))

// Its `field` is the first of one of a hull's arrays of eight.
#define STEP3_PLANE_FIELD(hull, plane, type, field)                                                                    \
    ((const type *)(const void *)((const char *)(hull) + offsetof(blob_hull3, field)) + (plane))

// What a ray meets at a surface: the next cell, an outcome, or BLOB_EXIT_WALL plus the material that stops it.
typedef struct meeting3 {
    uint32_t exit;
    uint32_t gate; // that stops it, or CUBBY_NONE
} meeting3;

LANES_INLINE bool is_exit_of_kind3(uint32_t exit, uint32_t kind)
{
    return exit - kind < BLOB_EXIT_PANES - BLOB_EXIT_SIDE;
}

LANES_INLINE uint32_t words_apart3(const blob_hull3 *first, const blob_hull3 *later)
{
    return (uint32_t)((size_t)((const char *)later - (const char *)first) / sizeof(float));
}

// A bit for each lane of a cell's hulls.
typedef struct plane_signs3 {
    uint32_t start_below;
    uint32_t crossed; // its rate is below -1, which this tells before the division has ended
} plane_signs3;

// The bit of a plane within the hull that it is named from, or none if it belongs to another.
LANES_INLINE uint32_t plane_bit3(uint32_t plane)
{
    return 1U << (plane < BLOB_LANES3 ? plane : BLOB_LANES3);
}

// From a bit for each plane of a cell's folds that a point is below, the first bit of each fold that it is beyond.
LANES_INLINE uint32_t crossed_folds3(const blob_hull3 *hull, uint32_t below)
{
    return below & below >> 1 & 0x55U & ~hull->other_folds & (0 - (uint32_t)(hull->folds != 0));
}

// These give every field. Otherwise GCC builds the record on the stack and copies it, which stalls the processor.
LANES_INLINE cubby_hit3 make_hit3(cubby_vec3 point, cubby_vec3 normal, float fraction, uint32_t cell, meeting3 met)
{
    return (cubby_hit3){point, normal, fraction, cell, met.gate, CUBBY_NONE, (uint8_t)met.exit,
                        true,  false,  CUBBY_OK, 0};
}

LANES_INLINE cubby_hit3 make_miss3(const cubby_ray3 *ray, uint32_t cell)
{
    return (cubby_hit3){
        {ray->to.x, ray->to.y, ray->to.z}, {0, 0, 0}, 1, cell, CUBBY_NONE, CUBBY_NONE, 0, false, false, CUBBY_OK, 0};
}

// Asks the filter about an exit of the kind BLOB_EXIT_SIDE, which takes in BLOB_EXIT_FILLED.
meeting3 cubbyi_meet_side3(const cubby_level *level, uint32_t exit, const cubby_filter *filter);

// A single ray on its way.
typedef struct flight3 {
    const cubby_level *level;
    const cubby_ray3 *ray;
    const cubby_filter *filter;
    departure3 departure;  // from its hull as it starts a detour, and from its cell afterwards
    uint32_t checked_rate; // how far it had got when it was last checked for progress
    uint32_t gate;         // that has stopped it, or CUBBY_NONE
    uint32_t pane;         // the exit of a pane whose dividers it has come near
    cubby_vec3 pane_point; // where it did
    cubby_hit3 hit;        // with STEP3_ANSWERED
} flight3;

// Takes an exit to a side, facets or panes, for a ray that entered the cell of `hull` no later than `latest`. Returns
// the next cell, a wall, STEP3_ANSWERED or BLOB_EXIT_UNSURE.
uint32_t cubbyi_take_detour3(flight3 *flight, const blob_hull3 *hull, uint32_t exit, departure3 latest);

// The cell from which the fast walk may take a tame ray, without checking again that its hull holds the start.
// CUBBY_NONE if it starts in a solid, or nowhere.
uint32_t cubbyi_locate_start3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter);

#define lanes3 LANES_NAME(lanes3)
#define lines3 LANES_NAME(lines3)
#define dot_points3 LANES_NAME(dot_points3)
#define measure_plane_heights3 LANES_NAME(measure_plane_heights3)
#define raise_heights3 LANES_NAME(raise_heights3)
#define LANES_KERNEL "runtime/space3d/lines3_kernel.h"
#include "runtime/core/vector/each_set.h"

#define strikes3 LANES_NAME(strikes3)
#define splat_point3 LANES_NAME(splat_point3)
#define splat_column3 LANES_NAME(splat_column3)
#define splat_fraction3 LANES_NAME(splat_fraction3)
#define advance_points3 LANES_NAME(advance_points3)
#define aim_lines3 LANES_NAME(aim_lines3)
#define splat_line3 LANES_NAME(splat_line3)
#define is_tame3 LANES_NAME(is_tame3)
#define load_rows3 LANES_NAME(load_rows3)
#define load_normals3 LANES_NAME(load_normals3)
#define measure_heights3 LANES_NAME(measure_heights3)
#define measure_rates3 LANES_NAME(measure_rates3)
#define search_panes3 LANES_NAME(search_panes3)
#define hulls_hold3 LANES_NAME(hulls_hold3)
#define test_hull3 LANES_NAME(test_hull3)
#define strike_plane3 LANES_NAME(strike_plane3)
#define make_strike3 LANES_NAME(make_strike3)
#define front_point3 LANES_NAME(front_point3)
#define find_doubts3 LANES_NAME(find_doubts3)
#define find_end_cell3 LANES_NAME(find_end_cell3)
#define LANES_KERNEL "runtime/space3d/step3_kernel.h"
#include "runtime/core/vector/each_set.h" // NOLINT(readability-duplicate-include)

#endif
