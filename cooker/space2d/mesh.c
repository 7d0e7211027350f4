// The constrained Delaunay triangulation. Points go in one at a time, and edges are flipped until they are Delaunay
// (Lawson). Then each segment is forced in by flipping away the edges that cross it (Sloan).
#include "cooker/space2d/mesh.h"

#include <string.h>

enum {
    ROUND_BITS = 3, // each round of insertion has eight times the points of the one before
    MOST_ROUNDS = 11,
    HUB_DEGREE = 8,
    PROGRESS_MASK = (1 << 16) - 1,
};

typedef struct triangulator {
    cook_context *cook;
    plane_mesh mesh;
    cook_indices suspects; // edges that may not be Delaunay
    cook_indices crossing; // edges in the way of a segment
} triangulator;

static void link_triangle(plane_mesh *mesh, uint32_t first, uint32_t second, uint32_t third)
{
    mesh->edges[first].next = second;
    mesh->edges[second].next = third;
    mesh->edges[third].next = first;
}

static uint32_t set_edge(plane_mesh *mesh, uint32_t edge, uint32_t from, uint32_t to)
{
    mesh->edges[edge].origin = from;
    mesh->edges[edge + 1].origin = to;
    return edge;
}

// Each vertex brings three edges. Numbering them by vertex, and not by the order of insertion, keeps neighbours
// together in memory.
static uint32_t first_spoke(uint32_t vertex)
{
    return MESH_FRAME_HALF_EDGES + 2 + 6 * (vertex - MESH_FRAME_VERTICES);
}

static void add_frame(plane_mesh *mesh)
{
    const int32_t limit = BLOB_FRAME_LIMIT * BLOB_STEPS_PER_PIXEL;
    for (uint32_t corner = 0; corner < MESH_FRAME_VERTICES; corner++) {
        mesh->points[corner] = (plane_point){corner == 1 || corner == 2 ? limit : -limit, corner >= 2 ? limit : -limit};
        const uint32_t side = set_edge(mesh, 2 * corner, corner, (corner + 1) % MESH_FRAME_VERTICES);
        mesh->edges[side + 1].next = (side + MESH_FRAME_HALF_EDGES - 1) % MESH_FRAME_HALF_EDGES;
        mesh->leaving[corner] = side;
    }
    const uint32_t diagonal = set_edge(mesh, MESH_FRAME_HALF_EDGES, 2, 0);
    link_triangle(mesh, 0, 2, diagonal);
    link_triangle(mesh, 4, 6, diagonal ^ 1);
}

// The corner of a half-edge's triangle that is not on it.
static plane_point apex(const plane_mesh *mesh, uint32_t edge)
{
    return mesh_to(mesh, mesh_next(mesh, edge));
}

// Turns an edge into the other diagonal of its two triangles. It then ends at what was its apex.
static void flip(plane_mesh *mesh, uint32_t edge)
{
    const uint32_t twin = edge ^ 1;
    const uint32_t after = mesh_next(mesh, edge);
    const uint32_t before = mesh_next(mesh, after);
    const uint32_t twin_after = mesh_next(mesh, twin);
    const uint32_t twin_before = mesh_next(mesh, twin_after);
    mesh->leaving[mesh->edges[edge].origin] = twin_after;
    mesh->leaving[mesh->edges[twin].origin] = after;
    mesh->edges[edge].origin = mesh->edges[twin_before].origin;
    mesh->edges[twin].origin = mesh->edges[before].origin;
    link_triangle(mesh, edge, before, twin_after);
    link_triangle(mesh, twin, twin_before, after);
}

// Flips suspects until all are Delaunay. Around a new vertex, which is the apex of them all, half the tests are enough.
static void settle_suspects(triangulator *work, bool share_apex)
{
    plane_mesh *mesh = &work->mesh;
    cook_indices *suspects = &work->suspects;
    while (suspects->count > 0) {
        const uint32_t edge = suspects->items[--suspects->count];
        if (edge < MESH_FRAME_HALF_EDGES || (!share_apex && mesh_first_mark(mesh, edge) != 0) ||
            !cook_in_circle(mesh_from(mesh, edge), mesh_to(mesh, edge), apex(mesh, edge), apex(mesh, edge ^ 1))) {
            continue;
        }
        COOK_RESERVE(work->cook, *suspects, suspects->count + 4);
        for (uint32_t side = share_apex ? 1 : 0; side < 2; side++) {
            const uint32_t after = mesh_next(mesh, edge ^ side);
            suspects->items[suspects->count++] = after;
            suspects->items[suspects->count++] = mesh_next(mesh, after);
        }
        flip(mesh, edge);
    }
}

// A half-edge of a triangle that holds the point, and the one that the point is on if there is one. A walk that always
// steps towards its target cannot circle in a Delaunay triangulation.
static uint32_t locate(const plane_mesh *mesh, uint32_t edge, plane_point point)
{
    if (plane_orient(mesh_from(mesh, edge), mesh_to(mesh, edge), point) < 0) {
        edge ^= 1;
    }
    for (;;) {
        const uint32_t after = mesh_next(mesh, edge);
        const uint32_t before = mesh_next(mesh, after);
        const plane_point corner = mesh_from(mesh, before);
        const int64_t after_side = plane_orient(mesh_from(mesh, after), corner, point);
        const int64_t before_side = plane_orient(corner, mesh_from(mesh, edge), point);
        if (after_side >= 0 && before_side >= 0) {
            return after_side == 0 ? after : (before_side == 0 ? before : edge);
        }
        edge = (after_side < before_side ? after : before) ^ 1;
    }
}

// A point on an edge makes one flat triangle. Its circle is the half-plane beyond that edge, so the first flip ends it.
static void insert_vertex(triangulator *work, uint32_t vertex, uint32_t near_vertex)
{
    plane_mesh *mesh = &work->mesh;
    uint32_t sides[3];
    uint32_t spokes[3];
    sides[0] = locate(mesh, mesh->leaving[near_vertex], mesh->points[vertex]);
    sides[1] = mesh_next(mesh, sides[0]);
    sides[2] = mesh_next(mesh, sides[1]);
    for (uint32_t index = 0; index < 3; index++) {
        spokes[index] = set_edge(mesh, first_spoke(vertex) + 2 * index, vertex, mesh->edges[sides[index]].origin);
    }
    for (int index = 2; index >= 0; index--) {
        link_triangle(mesh, sides[index], spokes[(index + 1) % 3] ^ 1, spokes[index]);
        COOK_PUSH(work->cook, work->suspects, sides[index]);
    }
    mesh->leaving[vertex] = spokes[0];
    settle_suspects(work, true);
}

// The numbers below `count` as ever larger random samples, each in ascending order (Amenta, Choi and Rote). Chance
// keeps the flips few, and the order within a round keeps the walks short and the memory close.
static uint32_t *order_in_rounds(cook_context *cook, size_t count)
{
    uint8_t *rounds = COOK_NEW(cook, uint8_t, count);
    size_t starts[MOST_ROUNDS + 1] = {0};
    cook_random random = {0};
    for (size_t index = 0; index < count; index++) {
        rounds[index] = MOST_ROUNDS - 1;
        for (uint64_t bits = cook_random_bits(&random); rounds[index] > 0 && bits % (1 << ROUND_BITS) == 0;
             bits >>= ROUND_BITS) {
            rounds[index]--;
        }
        starts[rounds[index] + 1]++;
    }
    for (int round = 1; round < MOST_ROUNDS; round++) {
        starts[round] += starts[round - 1];
    }
    uint32_t *order = cook_resize(cook, NULL, count, sizeof(*order));
    for (uint32_t index = 0; index < count; index++) {
        order[starts[rounds[index]]++] = index;
    }
    cook_free(cook, rounds);
    return order;
}

static void insert_vertices(triangulator *work)
{
    const uint32_t count = work->mesh.vertex_count - MESH_FRAME_VERTICES;
    uint32_t *order = order_in_rounds(work->cook, count);
    uint32_t last = 0;
    for (uint32_t place = 0; place < count; place++) {
        insert_vertex(work, order[place] + MESH_FRAME_VERTICES, last);
        last = order[place] + MESH_FRAME_VERTICES;
        if ((place & PROGRESS_MASK) == PROGRESS_MASK) {
            cook_progress(work->cook, "triangles", 0.5 * place / count);
        }
    }
    cook_free(work->cook, order);
}

// The half-edge from a vertex that points at the target, or else whose triangle the way there leads into.
static uint32_t find_way_out(const plane_mesh *mesh, uint32_t vertex, plane_point target)
{
    const plane_point start = mesh->points[vertex];
    const plane_point direction = plane_subtract(target, start);
    uint32_t edge = mesh->leaving[vertex];
    int64_t last_side = plane_cross(plane_subtract(apex(mesh, edge), start), direction);
    for (;; edge = mesh_turn(mesh, edge)) {
        const plane_point along = plane_subtract(mesh_to(mesh, edge), start);
        const int64_t side = plane_cross(along, direction);
        if (side == 0 ? plane_dot(along, direction) > 0 : side > 0 && last_side < 0) {
            return edge;
        }
        last_side = side;
    }
}

// Lists the edges that cross the way to the target, as far as the first vertex on it, and returns where that is.
static plane_point list_crossing_edges(triangulator *work, uint32_t way_out, plane_point target)
{
    const plane_mesh *mesh = &work->mesh;
    const plane_point start = mesh_from(mesh, way_out);
    for (uint32_t edge = mesh_next(mesh, way_out);;) {
        COOK_PUSH(work->cook, work->crossing, edge);
        const plane_point corner = apex(mesh, edge ^ 1);
        const int64_t side = plane_orient(start, target, corner);
        if (side == 0) {
            return corner;
        }
        edge = side > 0 ? mesh_turn(mesh, edge) : mesh_next(mesh, mesh_turn(mesh, edge));
    }
}

static bool separates(plane_point from, plane_point to, plane_point first, plane_point second)
{
    const int64_t first_side = plane_orient(from, to, first);
    const int64_t second_side = plane_orient(from, to, second);
    return (first_side < 0 && second_side > 0) || (first_side > 0 && second_side < 0);
}

// At least one crossing edge can always be flipped. Passes go to and fro, since a flip frees the edges on both sides.
static void flip_crossing_edges(triangulator *work, plane_point start, plane_point end)
{
    plane_mesh *mesh = &work->mesh;
    cook_indices *waiting = &work->crossing;
    for (bool backwards = false; waiting->count > 0; backwards = !backwards) {
        const size_t count = waiting->count;
        size_t kept = 0;
        for (size_t step = 0; step < count; step++) {
            const uint32_t edge = waiting->items[backwards ? count - 1 - step : step];
            if (separates(apex(mesh, edge), apex(mesh, edge ^ 1), mesh_from(mesh, edge), mesh_to(mesh, edge))) {
                flip(mesh, edge);
            }
            if (separates(start, end, mesh_from(mesh, edge), mesh_to(mesh, edge))) {
                waiting->items[backwards ? count - 1 - kept : kept] = edge;
                kept++;
            } else {
                COOK_PUSH(work->cook, work->suspects, edge);
            }
        }
        if (backwards) {
            memmove(waiting->items, waiting->items + count - kept, kept * sizeof(*waiting->items));
        }
        waiting->count = kept;
    }
}

static void insert_segment(triangulator *work, uint32_t vertex, uint32_t last_vertex, uint32_t tag)
{
    plane_mesh *mesh = &work->mesh;
    const plane_point target = mesh->points[last_vertex];
    while (vertex != last_vertex) {
        uint32_t edge = find_way_out(mesh, vertex, target);
        if (plane_orient(mesh->points[vertex], target, mesh_to(mesh, edge)) != 0) {
            flip_crossing_edges(work, mesh->points[vertex], list_crossing_edges(work, edge, target));
            edge = find_way_out(mesh, vertex, target);
        }
        COOK_PUSH(work->cook, mesh->marks, (mesh_mark){tag, mesh_first_mark(mesh, edge)});
        mesh->first_marks[edge / 2] = (uint32_t)mesh->marks.count - 1;
        vertex = mesh->edges[edge ^ 1].origin;
        settle_suspects(work, false);
    }
}

// Finding the way out of a vertex takes a turn around it, so the spokes of a fan are drawn towards its hub.
static void insert_segments(triangulator *work, const plane_segment *segments, size_t count, const uint32_t *ends)
{
    uint32_t *degrees = COOK_NEW(work->cook, uint32_t, work->mesh.vertex_count);
    for (size_t end = 0; end < 2 * count; end++) {
        degrees[ends[end]]++;
    }
    uint32_t *order = order_in_rounds(work->cook, count);
    for (size_t place = 0; place < count; place++) {
        const size_t index = order[place];
        const uint32_t *pair = &ends[2 * index];
        const bool is_from_hub = degrees[pair[0]] > degrees[pair[1]] + HUB_DEGREE;
        insert_segment(work, pair[is_from_hub] + MESH_FRAME_VERTICES, pair[!is_from_hub] + MESH_FRAME_VERTICES,
                       segments[index].tag);
        if ((place & PROGRESS_MASK) == PROGRESS_MASK) {
            cook_progress(work->cook, "triangles", 0.5 + 0.5 * (double)place / (double)count);
        }
    }
    cook_free(work->cook, order);
    cook_free(work->cook, degrees);
}

plane_mesh cook_triangulate(cook_context *cook, const plane_segment *segments, size_t count)
{
    uint32_t *ends = COOK_NEW(cook, uint32_t, 2 * count);
    const plane_points points = cook_distinct_ends(cook, segments, count, ends);
    triangulator work = {.cook = cook};
    plane_mesh *mesh = &work.mesh;
    mesh->vertex_count = (uint32_t)points.count + MESH_FRAME_VERTICES;
    mesh->half_edge_count = first_spoke(mesh->vertex_count);
    mesh->points = cook_resize(cook, points.items, mesh->vertex_count, sizeof(*mesh->points));
    memmove(mesh->points + MESH_FRAME_VERTICES, mesh->points, points.count * sizeof(*mesh->points));
    mesh->leaving = COOK_NEW(cook, uint32_t, mesh->vertex_count);
    mesh->edges = cook_resize(cook, NULL, mesh->half_edge_count, sizeof(*mesh->edges));
    mesh->first_marks = COOK_NEW(cook, uint32_t, mesh->half_edge_count / 2);
    COOK_RESERVE(cook, mesh->marks, count + 1);
    COOK_PUSH(cook, mesh->marks, (mesh_mark){0, 0});
    add_frame(mesh);
    insert_vertices(&work);
    insert_segments(&work, segments, count, ends);
    cook_free(cook, ends);
    cook_free(cook, work.suspects.items);
    cook_free(cook, work.crossing.items);
    return work.mesh;
}

void cook_free_mesh(cook_context *cook, plane_mesh *mesh)
{
    cook_free(cook, mesh->points);
    cook_free(cook, mesh->leaving);
    cook_free(cook, mesh->edges);
    cook_free(cook, mesh->first_marks);
    cook_free(cook, mesh->marks.items);
    *mesh = (plane_mesh){0};
}

uint32_t *cook_new_labels(cook_context *cook, const plane_mesh *mesh)
{
    uint32_t *labels = cook_resize(cook, NULL, mesh->half_edge_count, sizeof(*labels));
    return memset(labels, UINT8_MAX, mesh->half_edge_count * sizeof(*labels));
}

void cook_flood_mesh(cook_context *cook, const plane_mesh *mesh, uint32_t start, uint32_t *labels, uint32_t label,
                     cook_indices *stack)
{
    COOK_PUSH(cook, *stack, start);
    while (stack->count > 0) {
        for (uint32_t edge = stack->items[--stack->count]; labels[edge] == CUBBY_NONE; edge = mesh_next(mesh, edge)) {
            labels[edge] = label;
            if (edge >= MESH_FRAME_HALF_EDGES && mesh_first_mark(mesh, edge) == 0 && labels[edge ^ 1] == CUBBY_NONE) {
                COOK_PUSH(cook, *stack, edge ^ 1);
            }
        }
    }
}
