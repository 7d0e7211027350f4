// The query `camera`.
#include "cooker/cli/query.h"

typedef struct camera_state {
    cubby_viewer *viewer;
    uint32_t *cells;
} camera_state;

static void answer_camera(query_line *query)
{
    const uint32_t cell_count = cubby_get_level_info(query->level).cell_count;
    camera_state *state = *query->state;
    if (state == NULL) {
        const size_t size = cubby_viewer_size(query->level);
        state = COOK_NEW(query->cook, camera_state, 1);
        state->viewer = cubby_viewer_init(query->level, cook_allocate(query->cook, size, 1), size);
        state->cells = COOK_NEW(query->cook, uint32_t, cell_count);
        *query->state = state;
    }
    float spread[2] = {1, 1};
    float up[3] = {0, 0, 0};
    query_numbers(query, "spread", spread, 2);
    query_numbers(query, "up", up, 3);
    const cubby_vec3 from = query->points[0];
    const cubby_camera camera = {
        .position = from,
        .cell = query->cell,
        .forward = {query->points[1].x - from.x, query->points[1].y - from.y, query->points[1].z - from.z},
        .up = {up[0], up[1], up[2]},
        .spread = {spread[0], spread[1]},
        .range = query_number(query, "range", 0),
    };
    const cubby_visible_cells seen =
        cubby_find_visible_cells(query->level, &camera, &query->filter, state->viewer, state->cells, cell_count);
    query_accept(query, seen.status);
    cook_put_index(query->json, "cell", seen.cell);
    cook_begin_array(query->json, "cells");
    for (uint32_t i = 0; i < seen.cell_count; i++) {
        cook_put_index(query->json, NULL, state->cells[i]);
    }
    cook_end_array(query->json);
}

const query_verb query_render_verbs[] = {
    {.name = "camera",
     .usage = "EYE TARGET [spread=X,Y] [up=X,Y,Z] [range=R]",
     .summary = "cell, and the cells that a camera can see; a TARGET at the EYE looks all round",
     .point_count = 2,
     .keys = "spread up range",
     .dimensions = 3,
     .answer = answer_camera},
    {0},
};
