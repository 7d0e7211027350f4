// Measures every 3D cell from a few landmarks, with the flyers' own search. Each landmark is the cell that is farthest
// from those before it.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

enum {
    // A budget, in sides. Larger levels are meshes, whose open space gains too little to pay for the searches.
    LANDMARKS_MOST_SIDES = 1 << 16,
    LANDMARKS_LEAST_CELLS = 24, // in a connected part; a smaller one is searched at once without them
};

// The distances to a cell's portals and link ends lie between these.
typedef struct air_span {
    float least;
    float greatest;
} air_span;

typedef struct landmark_survey {
    const nav_build *build;
    cubby_planner *planner;
    path_agent agent;
    uint32_t *cells; // of the part that is being measured
    uint32_t count;
    air_span *spans;    // of each cell, from the latest landmark
    air_span *measured; // of each cell, from each landmark
    float *remoteness;  // of each cell, from the nearest landmark so far
    bool *is_reached;
    float greatest;
} landmark_survey;

static air_span measure_node(const air_node *node)
{
    air_span span = {node->cost, node->cost};
    for (uint32_t i = 0; i < node->window->corner_count; i++) {
        span.greatest =
            path_most(span.greatest, node->root_cost + air_distance(node->root, window_corners(node->window)[i]));
    }
    return span;
}

static void widen_span(air_span *span, air_span other)
{
    *span = (air_span){path_least(span->least, other.least), path_most(span->greatest, other.greatest)};
}

// Lists the cells that a flood from the centre of one reaches, taking every link but a teleport both ways, and sets
// their spans.
static void flood_from(landmark_survey *survey, uint32_t start)
{
    space_query query;
    air_search search;
    cubbyi_begin_space_query(&query, survey->build->level, survey->planner, &survey->agent);
    cubbyi_begin_air_search(&search, &query);
    search.takes_long_links = true;
    search.start = air_cell_center(&query, start);
    cubbyi_run_air_search(&search, true);
    survey->count = 0;
    for (uint32_t i = 0; i < search.node_count && !query.is_full; i++) {
        const air_node *node = &search.nodes[i];
        if (node->cell != CUBBY_NONE && node->sibling == CUBBY_NONE) {
            survey->cells[survey->count++] = node->cell;
            survey->is_reached[node->cell] = true;
            survey->spans[node->cell] = (air_span){FLT_MAX, 0};
        }
        for (int side = 0; side < 2 && node->window->cells[side] != CUBBY_NONE; side++) {
            widen_span(&survey->spans[node->window->cells[side]], measure_node(node));
        }
    }
}

// Takes the latest flood into account, and returns the cell that is now the most remote.
static uint32_t find_remotest(landmark_survey *survey, bool forgets)
{
    uint32_t best = survey->cells[0];
    for (uint32_t i = 0; i < survey->count; i++) {
        const uint32_t cell = survey->cells[i];
        const float distance = survey->spans[cell].least;
        survey->remoteness[cell] = forgets ? distance : path_least(survey->remoteness[cell], distance);
        best = survey->remoteness[cell] > survey->remoteness[best] ? cell : best;
    }
    return best;
}

static void measure_part(landmark_survey *survey, uint32_t first)
{
    flood_from(survey, first);
    for (uint32_t landmark = 0; landmark < BLOB_LANDMARKS3 && survey->count >= LANDMARKS_LEAST_CELLS; landmark++) {
        flood_from(survey, find_remotest(survey, landmark < 2));
        for (uint32_t i = 0; i < survey->count; i++) {
            const air_span span = survey->spans[survey->cells[i]];
            survey->measured[(size_t)survey->cells[i] * BLOB_LANDMARKS3 + landmark] = span;
            survey->greatest = path_most(survey->greatest, span.greatest);
        }
    }
}

// A cell that was not measured has limits that say nothing.
static void store_landmarks(const landmark_survey *survey)
{
    const nav_build *build = survey->build;
    blob_landmarks3 *records = COOK_NEW(build->cook, blob_landmarks3, build->cell_count);
    const float unit = survey->greatest / (UINT8_MAX - 1);
    for (size_t i = 0; i < (size_t)build->cell_count * BLOB_LANDMARKS3; i++) {
        const air_span span = survey->measured[i];
        uint8_t *limits = &records[i / BLOB_LANDMARKS3].limits[i % BLOB_LANDMARKS3];
        if (span.greatest > 0) {
            limits[0] = (uint8_t)(span.least / unit);
            limits[BLOB_LANDMARKS3] = (uint8_t)(UINT8_MAX - (int)ceilf(span.greatest / unit));
        }
    }
    build->facts->landmark_unit = unit;
    cook_set_landmarks3(build->cook, build->sections, records, build->cell_count);
}

void cook_place_landmarks3(nav_build *build)
{
    const cubby_level *level = build->level;
    cook_context *cook = build->cook;
    if (build->cell_count < LANDMARKS_LEAST_CELLS || level_sides3_count(level) > LANDMARKS_MOST_SIDES) {
        return;
    }
    const size_t planner_size = cubby_planner_size(level);
    cubby_gates *gates = cook_make_gates(build, true);
    landmark_survey survey = {
        .build = build,
        .planner = cubby_planner_init(level, cook_resize(cook, NULL, planner_size, 1), planner_size),
        .cells = COOK_NEW(cook, uint32_t, build->cell_count),
        .spans = COOK_NEW(cook, air_span, build->cell_count),
        .measured = COOK_NEW(cook, air_span, (size_t)build->cell_count * BLOB_LANDMARKS3),
        .remoteness = COOK_NEW(cook, float, build->cell_count),
        .is_reached = COOK_NEW(cook, bool, build->cell_count),
    };
    cubbyi_resolve_agent(level, &(cubby_path_options){.filter.gates = gates, .flags = CUBBY_PATH_IGNORE_COSTS},
                         &survey.agent);
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        if (!survey.is_reached[cell]) {
            measure_part(&survey, cell);
        }
    }
    if (survey.greatest > 0 && path_is_finite(survey.greatest)) {
        store_landmarks(&survey);
    }
    void *const scratch[] = {gates,           survey.planner,    survey.cells,     survey.spans,
                             survey.measured, survey.remoteness, survey.is_reached};
    for (size_t i = 0; i < COOK_LENGTH(scratch); i++) {
        cook_free(cook, scratch[i]);
    }
}
