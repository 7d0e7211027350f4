// Landmarks: in each connected part, a few places as far from each other as can be, and the length of the way from
// each to every waypoint. They are measured with the runtime's own search, so that its estimates and its lengths agree.
#include "cooker/base/sets.h"
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

typedef struct landmark_build {
    nav_build *build;
    path_search search;
    uint32_t row_count;
    uint32_t *parts;    // for each row, the lowest cell of its connected part
    uint32_t *farthest; // for each such cell, the row of its next landmark, plus 1
    float *distances;   // for each row, from the latest landmark
    float *nearest;     // and from the nearest of all so far
} landmark_build;

static void start_at_row(landmark_build *state, uint32_t row)
{
    const cubby_vec3 middle = triple_to3(triple_from_floats(level_portals3(state->build->level)[row].position));
    cubbyi_start_search3(&state->search, (path_place){middle, state->build->passages.items[row].cells[0]});
}

static void lower_distance(landmark_build *state, uint32_t row, float distance)
{
    state->distances[row] = path_least(state->distances[row], distance);
}

// Measures from the next landmark of every part at once. Returns the greatest distance.
static float measure_from_landmarks(landmark_build *state)
{
    path_search *search = &state->search;
    cubbyi_forget_goal(search);
    for (uint32_t cell = 0; cell < state->build->cell_count; cell++) {
        if (state->farthest[cell] != 0) {
            start_at_row(state, state->farthest[cell] - 1);
        }
    }
    cubbyi_run_search3(search);
    for (uint32_t row = 0; row < state->row_count; row++) {
        state->distances[row] = FLT_MAX;
    }
    for (uint32_t index = 0; index < search->node_count; index++) {
        if (search->nodes[index].kind == PATH_NODE_PORTAL) {
            lower_distance(state, level_doors(search->level)[search->nodes[index].door], search->nodes[index].cost);
        }
    }
    float greatest = 0;
    for (uint32_t row = 0; row < state->row_count; row++) {
        state->distances[row] = state->distances[row] < FLT_MAX ? state->distances[row] : 0;
        greatest = path_most(greatest, state->distances[row]);
    }
    return greatest;
}

static void choose_next_landmarks(landmark_build *state, bool starts_afresh)
{
    for (uint32_t row = 0; row < state->row_count; row++) {
        state->nearest[row] =
            starts_afresh ? state->distances[row] : path_least(state->nearest[row], state->distances[row]);
    }
    for (uint32_t row = 0; row < state->row_count; row++) {
        uint32_t *farthest = &state->farthest[state->parts[row]];
        *farthest = state->nearest[row] > state->nearest[*farthest - 1] ? row + 1 : *farthest;
    }
}

static landmark_build begin_landmarks(nav_build *build, const path_agent *agent)
{
    cook_context *cook = build->cook;
    const uint32_t row_count = level_waypoints_count(build->level);
    const uint32_t capacity = 3 * level_waypoints_count(build->level) + level_link_ends_count(build->level);
    const landmark_build state = {
        .build = build,
        .search = {.level = build->level,
                   .agent = agent,
                   .nodes = cook_resize(cook, NULL, capacity + 1, sizeof(path_node)),
                   .heap = cook_resize(cook, NULL, capacity + 1, sizeof(path_entry)),
                   .first_nodes = COOK_NEW(cook, uint32_t, build->cell_count),
                   .node_capacity = capacity,
                   .is_permissive = true},
        .row_count = row_count,
        .parts = COOK_NEW(cook, uint32_t, row_count),
        .farthest = COOK_NEW(cook, uint32_t, build->cell_count),
        .distances = COOK_NEW(cook, float, row_count),
        .nearest = COOK_NEW(cook, float, row_count),
    };
    uint32_t *sets = cook_new_sets(build->cook, build->cell_count);
    for (size_t i = 0; i < build->passages.count; i++) {
        cook_join_sets(sets, build->passages.items[i].cells[0], build->passages.items[i].cells[1]);
    }
    for (uint32_t row = 0; row < row_count; row++) {
        state.parts[row] = cook_find_set(sets, build->passages.items[row].cells[0]);
        state.farthest[state.parts[row]] = row + 1;
    }
    cook_free(cook, sets);
    return state;
}

// Each landmark costs a search of the whole level, which for a huge one would be most of the cook. Columns repeat
// there.
static int count_landmarks(uint32_t waypoint_count)
{
    if (waypoint_count <= 1U << 16) {
        return BLOB_LANDMARKS;
    }
    return waypoint_count <= 1U << 18 ? 4 : 2;
}

void cook_place_landmarks(nav_build *build)
{
    const cubby_path_options options = {.flags = CUBBY_PATH_IGNORE_COSTS};
    path_agent agent;
    cubbyi_resolve_agent(build->level, &options, &agent);
    landmark_build state = begin_landmarks(build, &agent);
    blob_landmarks *rows = COOK_NEW(build->cook, blob_landmarks, state.row_count);
    const int count = count_landmarks(level_waypoints_count(build->level));
    // The first is wherever the cells end. No two places are farther apart than twice its farthest.
    for (int landmark = 0; landmark < count; landmark++) {
        cook_progress(build->cook, "navigation", 0.2 + 0.8 * landmark / count);
        const float greatest = measure_from_landmarks(&state);
        if (landmark == 0) {
            build->facts->landmark_unit = path_most(2.1F * greatest / INT16_MAX, FLT_MIN);
        }
        for (uint32_t row = 0; row < state.row_count; row++) {
            const double steps = state.distances[row] / build->facts->landmark_unit + 0.5;
            for (int column = landmark; column < BLOB_LANDMARKS; column += count) {
                rows[row].distances[column] = (int16_t)path_clamp(steps, 0, INT16_MAX);
            }
        }
        choose_next_landmarks(&state, landmark == 0);
    }
    cook_set_landmarks(build->cook, build->sections, rows, state.row_count);
    void *scratch[] = {state.search.nodes, state.search.heap, state.search.first_nodes, state.parts, state.farthest,
                       state.distances,    state.nearest};
    for (size_t i = 0; i < COOK_LENGTH(scratch); i++) {
        cook_free(build->cook, scratch[i]);
    }
}
