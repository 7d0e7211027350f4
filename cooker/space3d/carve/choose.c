// Weighs the planes that a region could be cut by.
//
// A random ray crosses portals in proportion to their area, so a cut costs the open area that it makes, plus a guess at
// what its two parts will need: their surface, times the root of the number of planes left in them. That is the surface
// area heuristic of ray tracers, for a walk from cell to cell. It boxes detail in, and so cuts it last. A second term
// counts planes alone, which keeps down the number of cells.
#include "cooker/space3d/carve/choose.h"

// Tuned on brush maps and meshes from games.
#define PORTAL_GUESS 0.3   // the portal area that a region will need, over its surface and the root of its load
#define CELL_WEIGHT 1.0    // of the number of cells, against portal area
#define FRAGMENT_LOAD 0.25 // of a fragment whose plane has been counted
#define CROWDING 0.1       // how much more than in proportion the cells grow with the load

enum {
    MOST_CANDIDATES = 48,
    FEWEST_FOR_FREE_CUTS = 12, // planes in a region
    FREE_STEPS = 6,
    DRAFT_CANDIDATES = 6,
    MOST_SAMPLES = 512, // of the fragments, to weigh a cut by
    DRAFT_SAMPLES = 48,
};

typedef struct cut_choice {
    cut_chooser *chooser;
    blob_range region;
    const carve_fragment *fragments;
    uint32_t count;
    uint32_t stride;
    double plane_count; // among the samples
    double area;        // of the region
    volume_box bounds;  // of the fragments
    double slack;
    uint32_t candidates[MOST_CANDIDATES];
    uint32_t candidate_count;
} cut_choice;

typedef struct cut_tally {
    double planes[2]; // behind the cut, and in front
    double fragments[2];
    double covered;
} cut_tally;

// Where a fragment is, to within its slack.
static fragment_place place_fragment(const carve_fragments *fragments, const carve_fragment *fragment,
                                     volume_plane plane)
{
    double low = DBL_MAX;
    double high = -DBL_MAX;
    for (uint32_t i = 0; i < fragment->points.count; i++) {
        const double height = volume_height(plane, fragments->points.items[fragment->points.first + i]);
        low = smaller_double(low, height);
        high = larger_double(high, height);
    }
    return place_by_heights((cook_vec2){low, high}, fragment->slack);
}

static cut_tally tally_cut(const cut_choice *choice, volume_plane plane)
{
    cut_chooser *chooser = choice->chooser;
    const uint32_t stamp = ++chooser->candidate;
    uint32_t planes[2] = {0, 0};
    uint32_t fragments[2] = {0, 0};
    double covered = 0;
    for (uint32_t i = 0; i < choice->count; i += choice->stride) {
        const carve_fragment *fragment = &choice->fragments[i];
        const uint32_t place = place_fragment(chooser->fragments, fragment, plane);
        plane_tally *tally = &chooser->tallies.items[fragment->plane / 2];
        covered += place == FRAGMENT_IN_PLANE ? fragment->area : 0;
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t is_there = place >> side & 1;
            fragments[side] += is_there;
            planes[side] += is_there & (tally->seen[side] != stamp);
            tally->seen[side] = is_there != 0 ? stamp : tally->seen[side];
        }
    }
    return (cut_tally){{planes[0], planes[1]}, {fragments[0], fragments[1]}, covered};
}

// `covered` is the area of the fragments that are known to lie in the plane.
static double cost_of_cut(const cut_choice *choice, volume_plane plane, double covered)
{
    const cut_tally tally = tally_cut(choice, plane);
    double cut = 0;
    const double front = cook_region_area(choice->chooser->regions, choice->region, plane, &cut);
    const double areas[2] = {choice->area - front + cut, front + cut};
    const double scale = choice->stride;
    double portals = larger_double(cut - larger_double(covered, tally.covered), 0);
    double cells = 0;
    for (int side = 0; side < 2; side++) {
        const double load = scale * (tally.planes[side] + FRAGMENT_LOAD * (tally.fragments[side] - tally.planes[side]));
        portals += PORTAL_GUESS * areas[side] * sqrt(load);
        cells += load * (1 + CROWDING * sqrt(sqrt(load)));
    }
    const double whole = scale * choice->plane_count;
    return portals / (PORTAL_GUESS * choice->area * sqrt(whole)) +
           CELL_WEIGHT * (cells + 1) / (whole * (1 + CROWDING * sqrt(sqrt(whole))));
}

// Keeps the planes with the most area, largest first.
static void consider_plane(cut_choice *choice, uint32_t plane, uint32_t most)
{
    const plane_tally *tallies = choice->chooser->tallies.items;
    uint32_t place = choice->candidate_count;
    choice->candidate_count += place < most;
    for (; place > 0 && tallies[choice->candidates[place - 1] / 2].area < tallies[plane / 2].area; place--) {
        if (place < most) {
            choice->candidates[place] = choice->candidates[place - 1];
        }
    }
    if (place < most) {
        choice->candidates[place] = plane;
    }
}

static void find_candidates(cut_choice *choice)
{
    cut_chooser *chooser = choice->chooser;
    const uint32_t stamp = ++chooser->choice;
    while (2 * chooser->tallies.count < chooser->faces->planes.rounded.count) {
        COOK_PUSH(chooser->faces->cook, chooser->tallies, (plane_tally){0});
    }
    for (uint32_t i = 0; i < choice->count; i++) {
        const carve_fragment *fragment = &choice->fragments[i];
        plane_tally *tally = &chooser->tallies.items[fragment->plane / 2];
        if (tally->choice != stamp) {
            *tally = (plane_tally){.choice = stamp};
        }
        tally->count++;
        tally->area += fragment->area;
        choice->bounds = volume_join_boxes(choice->bounds, fragment->box);
        choice->slack = larger_double(choice->slack, fragment->slack);
    }
    for (uint32_t i = 0; i < choice->count; i++) {
        const uint32_t plane = choice->fragments[i].plane & ~1U;
        if (--chooser->tallies.items[plane / 2].count == 0) {
            consider_plane(choice, plane, chooser->is_draft ? DRAFT_CANDIDATES : MOST_CANDIDATES);
        }
    }
}

typedef struct free_cut {
    double cost;
    int axis; // -1 if none is better than the planes of the fragments
    double coordinate;
} free_cut;

static void try_free_cut(const cut_choice *choice, int axis, double coordinate, free_cut *best)
{
    const volume_plane plane = {axis_vector(axis, 1), (float)coordinate};
    const cook_vec2 heights = cook_region_heights(choice->chooser->regions, choice->region, plane);
    if (smaller_double(-heights.x, heights.y) > larger_double(64 * choice->slack, (heights.y - heights.x) / 64)) {
        const double cost = cost_of_cut(choice, plane, 0);
        *best = cost < best->cost ? (free_cut){cost, axis, plane.offset} : *best;
    }
}

// Tries the box around the fragments, and in each direction the edge of a fragment near each of a few even steps.
static void try_free_cuts(const cut_choice *choice, free_cut *best)
{
    const int steps = choice->chooser->is_draft || choice->plane_count < 2 * FEWEST_FOR_FREE_CUTS ? 2 : FREE_STEPS;
    for (int axis = 0; axis < 3; axis++) {
        const double low = axis_part(choice->bounds.minimum, axis);
        const double high = axis_part(choice->bounds.maximum, axis);
        try_free_cut(choice, axis, low, best);
        try_free_cut(choice, axis, high, best);
        for (int step = 1; step < steps; step++) {
            const double wanted = low + (high - low) * step / steps;
            double nearest = low;
            for (uint32_t i = 0; i < choice->count; i += choice->stride) {
                const double edge = axis_part(choice->fragments[i].box.maximum, axis);
                nearest = fabs(edge - wanted) < fabs(nearest - wanted) ? edge : nearest;
            }
            try_free_cut(choice, axis, nearest, best);
        }
    }
}

uint32_t cook_choose_cut(cut_chooser *chooser, blob_range region, blob_range fragments)
{
    cut_choice choice = {
        .chooser = chooser,
        .region = region,
        .fragments = &chooser->fragments->list.items[fragments.first],
        .count = fragments.count,
        // Odd, so that it does not fall in step with the six faces of boxes or the two triangles of quads.
        .stride = (1 + fragments.count / (chooser->is_draft ? DRAFT_SAMPLES : MOST_SAMPLES)) | 1,
        .bounds = volume_empty_box(),
    };
    find_candidates(&choice);
    if (choice.candidate_count == 1) {
        return choice.candidates[0];
    }
    const volume_plane below_all = {{0, 0, 0}, -DBL_MAX};
    double no_cut = 0;
    choice.area = cook_region_area(chooser->regions, region, below_all, &no_cut);
    const cut_tally all = tally_cut(&choice, below_all);
    choice.plane_count = all.planes[1] + FRAGMENT_LOAD * (all.fragments[1] - all.planes[1]);
    uint32_t best = choice.candidates[0];
    free_cut free = {DBL_MAX, -1, 0};
    for (uint32_t i = 0; i < choice.candidate_count; i++) {
        const uint32_t plane = choice.candidates[i];
        const double cost =
            cost_of_cut(&choice, chooser->faces->planes.rounded.items[plane], chooser->tallies.items[plane / 2].area);
        best = cost < free.cost ? plane : best;
        free.cost = smaller_double(free.cost, cost);
    }
    if (all.planes[1] >= FEWEST_FOR_FREE_CUTS) {
        try_free_cuts(&choice, &free);
    }
    return free.axis < 0 ? best : cook_add_axial_plane(&chooser->faces->planes, free.axis, free.coordinate);
}
