// Traces the borders between pixels of different labels.
#include "cooker/source/painted/borders.h"

enum {
    OUTSIDE = 255,
};

typedef struct pixel_quad {
    uint8_t right_of[BORDER_DIRECTIONS]; // the label on the right of the way out in each direction
} pixel_quad;

static uint8_t label_at(const painting *picture, int64_t x, int64_t y)
{
    const bool is_inside = x >= 0 && y >= 0 && x < picture->width && y < picture->height;
    return is_inside ? picture->labels[y * picture->width + x] : OUTSIDE;
}

static pixel_quad quad_at(const painting *picture, int64_t x, int64_t y)
{
    return (pixel_quad){{label_at(picture, x, y), label_at(picture, x - 1, y), label_at(picture, x - 1, y - 1),
                         label_at(picture, x, y - 1)}};
}

static bool has_border(pixel_quad quad, uint32_t direction)
{
    return quad.right_of[direction] != quad.right_of[(direction + 3) % BORDER_DIRECTIONS];
}

// `above` holds the latest corner in each column.
static void add_corner(border_graph *graph, int32_t x, int32_t y, pixel_quad quad, uint32_t *above)
{
    const uint32_t index = (uint32_t)graph->corners.count;
    COOK_PUSH(graph->picture->cook, graph->corners,
              (border_corner){.x = x, .y = y, .next = {CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, CUBBY_NONE}});
    border_corner *corners = graph->corners.items;
    if (has_border(quad, BORDER_WEST)) {
        corners[index].next[BORDER_WEST] = index - 1;
        corners[index - 1].next[BORDER_EAST] = index;
    }
    if (has_border(quad, BORDER_NORTH)) {
        corners[index].next[BORDER_NORTH] = above[x];
        corners[above[x]].next[BORDER_SOUTH] = index;
    }
    above[x] = index;
}

static border_graph trace_borders(const painting *picture)
{
    border_graph graph = {.picture = picture, .row_starts = COOK_NEW(picture->cook, uint32_t, picture->height + 2)};
    uint32_t *above = COOK_NEW(picture->cook, uint32_t, picture->width + 1);
    for (uint32_t y = 0; y <= picture->height; y++) {
        cook_progress(picture->cook, "trace", (double)y / picture->height);
        for (uint32_t x = 0; x <= picture->width; x++) {
            const pixel_quad quad = quad_at(picture, x, y);
            if ((has_border(quad, BORDER_EAST) || has_border(quad, BORDER_WEST)) &&
                (has_border(quad, BORDER_NORTH) || has_border(quad, BORDER_SOUTH))) {
                add_corner(&graph, (int32_t)x, (int32_t)y, quad, above);
            }
        }
        graph.row_starts[y + 1] = (uint32_t)graph.corners.count;
    }
    cook_free(picture->cook, above);
    return graph;
}

// Follows a border with one label on its right, turning right wherever it can, and adds the kept corners to the level.
static void add_ring(const border_graph *graph, border_corner *corner, uint32_t direction, uint8_t label,
                     bool continues)
{
    const painting *picture = graph->picture;
    const painted_request *request = picture->request;
    source_plane *plane = &request->level->plane;
    source_shape shape = {
        .first_point = (uint32_t)plane->points.count,
        .material = label - 1U,
        .owner = CUBBY_NONE,
        .continues = continues,
        .is_part = true,
        .origin = {.layer = request->layer, .object = CUBBY_NONE},
    };
    while (((uint32_t)corner->walked >> direction & 1U) == 0) {
        corner->walked |= (uint8_t)(1U << direction);
        if (corner->is_kept) {
            COOK_PUSH(picture->cook, plane->points,
                      (cook_vec2){request->origin.x + corner->x, request->origin.y + corner->y});
            shape.point_count++;
        }
        corner = &graph->corners.items[corner->next[direction]];
        direction = (direction + 1) % BORDER_DIRECTIONS;
        while (corner->next[direction] == CUBBY_NONE) {
            direction = (direction + 3) % BORDER_DIRECTIONS;
        }
    }
    COOK_PUSH(picture->cook, plane->shapes, shape);
}

// The rings of one material must follow each other, since they are filled together.
static void add_rings(const border_graph *graph)
{
    const painting *picture = graph->picture;
    COOK_ARRAY(cook_keyed) starts = {0};
    for (uint32_t i = 0; i < graph->corners.count; i++) {
        border_corner *corner = &graph->corners.items[i];
        const uint8_t label = label_at(picture, corner->x, corner->y);
        corner->walked = 0;
        // Every ring has an edge that runs east, so starting only from those finds them all.
        if (corner->next[BORDER_EAST] != CUBBY_NONE && label != PAINTED_EMPTY && label != OUTSIDE) {
            COOK_PUSH(picture->cook, starts, (cook_keyed){label, i});
        }
    }
    cook_sort_keyed(picture->cook, starts.items, starts.count);
    for (size_t i = 0; i < starts.count; i++) {
        const cook_keyed start = starts.items[i];
        border_corner *corner = &graph->corners.items[start.value];
        if (((uint32_t)corner->walked >> BORDER_EAST & 1U) == 0) {
            add_ring(graph, corner, BORDER_EAST, (uint8_t)start.key, i > 0 && starts.items[i - 1].key == start.key);
        }
    }
    cook_free(picture->cook, starts.items);
}

void cook_add_painted_outlines(const painting *picture)
{
    border_graph graph = trace_borders(picture);
    cook_simplify_borders(&graph, picture->request->settings->simplify);
    add_rings(&graph);
    cook_free(picture->cook, graph.corners.items);
    cook_free(picture->cook, graph.row_starts);
}
