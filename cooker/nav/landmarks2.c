// Landmarks: in each connected part of a 2D level, a few vertices as far from each other as can be, and the length of
// the shortest way from each to every vertex. The runtime's own search measures them, with nothing in the way that a
// query could remove.
#include "cooker/nav/navigation.h"

#include "cooker/base/sets.h"
#include "runtime/internal.h"

#include "cubby/gate.h"

// Where many corners see each other, a search's work grows faster than the level. One landmark may enter this many
// rooms, and then there are no more landmarks.
enum {
    STEPS_PER_CELL = 48,
    SPARE_STEPS = 1 << 16,
};

typedef struct landmark_row {
    uint32_t site;
    uint32_t part;  // the lowest cell that it is connected to
    float distance; // from the latest landmark
    float nearest;  // and from the nearest of all so far
} landmark_row;

typedef struct landmark_build {
    nav_build *build;
    path_agent agent;
    plane_query query;
    COOK_ARRAY(landmark_row) rows;
    uint32_t *farthest; // for each part, the row of its next landmark, plus 1
} landmark_build;

static void begin_query(landmark_build *state, void *memory)
{
    const cubby_level *level = state->build->level;
    const size_t size = cubby_gates_size(level);
    cubby_gates *gates = cubby_gates_init(level, COOK_NEW(state->build->cook, uint64_t, size / 8 + 1), size);
    for (uint32_t gate = 0; gate < level_gates_count(level); gate++) {
        cubby_gates_set(level, gates, gate, true);
    }
    const cubby_path_options options = {.filter = {.gates = gates, .flags = CUBBY_FILTER_DROP_THROUGH}};
    cubbyi_resolve_agent(level, &options, &state->agent);
    cubbyi_init_plane_memory(level, memory);
    cubbyi_begin_plane_query(&state->query, level, &state->agent, memory);
    state->query.is_for_landmarks = true;
    cubbyi_begin_plane_chart(&state->query, false);
}

static void find_open_vertices(const landmark_build *state, blob_nav_cell2 *cells, const bool *has_rows)
{
    const nav_build *build = state->build;
    bool *is_hemmed = COOK_NEW(build->cook, bool, state->rows.count);
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        for (uint32_t edge = 0; has_rows[cell] && edge < cell2_style(build->level, cell)->vertex_count; edge++) {
            const bool is_free =
                blob_exit2_crossing(level_cells2(build->level)[cell].exits[edge]) == BLOB_CROSSING_FREE;
            is_hemmed[cells[cell].rows[edge]] |= !is_free;
            is_hemmed[cells[cell].rows[(edge + 1) % BLOB_CELL2_EDGES]] |= !is_free;
        }
    }
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        for (uint32_t vertex = 0; has_rows[cell] && vertex < BLOB_CELL2_EDGES; vertex++) {
            cells[cell].open_vertices |= (uint32_t)!is_hemmed[cells[cell].rows[vertex]] << vertex;
        }
    }
    cook_free(build->cook, is_hemmed);
}

// The cells that are joined round a vertex share its row. Cells that no portal or link leaves need none.
static void number_rows(landmark_build *state, blob_nav_cell2 *cells)
{
    const nav_build *build = state->build;
    const plane_chart *chart = &state->query.search.chart;
    uint32_t *sets = cook_new_sets(build->cook, build->cell_count);
    bool *is_joined = COOK_NEW(build->cook, bool, build->cell_count);
    for (size_t i = 0; i < build->passages.count; i++) {
        const uint32_t *ends = build->passages.items[i].cells;
        cook_join_sets(sets, ends[0], ends[1]);
        is_joined[ends[0]] = true;
        is_joined[ends[1]] = true;
    }
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        for (uint32_t vertex = 0; is_joined[cell] && vertex < BLOB_CELL2_EDGES; vertex++) {
            const bool is_used = vertex < cell2_style(build->level, cell)->vertex_count;
            const uint32_t site = cubbyi_need_vertex_site(&state->query, (corner2){cell, is_used ? vertex : 0});
            if (chart->sites[site].row == CUBBY_NONE) {
                chart->sites[site].row = (uint32_t)state->rows.count;
                COOK_PUSH(build->cook, state->rows, (landmark_row){site, cook_find_set(sets, cell), 0, 0});
                state->farthest[cook_find_set(sets, cell)] = (uint32_t)state->rows.count;
            }
            cells[cell].rows[vertex] = chart->sites[site].row;
        }
    }
    find_open_vertices(state, cells, is_joined);
    cook_free(build->cook, is_joined);
    cook_free(build->cook, sets);
}

// Measures from the next landmark of every part. Returns the greatest distance, or INFINITY if the search failed.
static float measure_from_landmarks(landmark_build *state)
{
    plane_search *search = &state->query.search;
    cubbyi_begin_plane_search(search);
    search->steps_left = SPARE_STEPS + (uint64_t)STEPS_PER_CELL * state->build->cell_count;
    for (uint32_t cell = 0; cell < state->build->cell_count; cell++) {
        if (state->farthest[cell] != 0) {
            cubbyi_seed_plane_site(search, state->rows.items[state->farthest[cell] - 1].site);
            cubbyi_run_plane_search(search);
        }
    }
    float greatest = plane_search_failed(search) ? INFINITY : 0;
    for (size_t i = 0; i < state->rows.count; i++) {
        const plane_site *site = &search->chart.sites[state->rows.items[i].site];
        state->rows.items[i].distance = site->stamp == search->stamp ? site->least : INFINITY;
        greatest = path_most(greatest, state->rows.items[i].distance);
    }
    return greatest;
}

static void choose_next_landmarks(landmark_build *state, bool starts_afresh)
{
    landmark_row *rows = state->rows.items;
    for (size_t i = 0; i < state->rows.count; i++) {
        rows[i].nearest = starts_afresh ? rows[i].distance : path_least(rows[i].nearest, rows[i].distance);
    }
    for (uint32_t i = 0; i < state->rows.count; i++) {
        uint32_t *farthest = &state->farthest[rows[i].part];
        *farthest = rows[i].nearest > rows[*farthest - 1].nearest ? i + 1 : *farthest;
    }
}

// Each landmark costs a search of the whole level, which for a huge one would be most of the cook. Columns repeat
// there.
static int count_landmarks(size_t row_count)
{
    if (row_count <= 1U << 16) {
        return BLOB_LANDMARKS;
    }
    return row_count <= 1U << 18 ? 4 : 2;
}

// Returns false if none could be measured. Paths are then as good, but slower to find.
static bool measure_rows(landmark_build *state, blob_landmarks *rows)
{
    nav_build *build = state->build;
    const int count = count_landmarks(state->rows.count);
    // The first is wherever the cells end. No two places are farther apart than twice its farthest.
    for (int landmark = 0; landmark < count; landmark++) {
        cook_progress(build->cook, "navigation", 0.2 + 0.8 * landmark / count);
        const float greatest = measure_from_landmarks(state);
        if (!path_is_finite(greatest)) {
            return landmark > 0;
        }
        if (landmark == 0) {
            build->facts->landmark_unit = path_most(2.1F * greatest / INT16_MAX, FLT_MIN);
        }
        for (size_t row = 0; row < state->rows.count; row++) {
            const double steps = state->rows.items[row].distance / build->facts->landmark_unit + 0.5;
            for (int column = landmark; column < BLOB_LANDMARKS; column++) {
                rows[row].distances[column] = (int16_t)path_clamp(steps, 0, INT16_MAX);
            }
        }
        choose_next_landmarks(state, landmark == 0);
    }
    return true;
}

void cook_place_landmarks2(nav_build *build, blob_nav_cell2 *cells)
{
    cook_context *cook = build->cook;
    void *memory = cook_resize(cook, NULL, (size_t)(cubbyi_plane_memory_size(build->level) / 8), 8);
    landmark_build state = {.build = build, .farthest = COOK_NEW(cook, uint32_t, build->cell_count)};
    begin_query(&state, memory);
    number_rows(&state, cells);
    blob_landmarks *rows = COOK_NEW(cook, blob_landmarks, state.rows.count);
    if (measure_rows(&state, rows)) {
        cook_set_landmarks2(cook, build->sections, rows, state.rows.count);
    }
    cook_free(cook, state.rows.items);
    cook_free(cook, state.farthest);
    cook_free(cook, memory);
}
