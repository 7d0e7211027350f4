// Builds the blockout mesh from the sides of the cells, so that a blob need not hold its geometry twice. Vertices that
// rounding has parted are welded, and a triangle with other vertices on its edges is cut at them. One
// pass counts and a second writes.
#include "runtime/core/sections.h"
#include "runtime/render/vertex_tree.h"

#include "cubby/render.h"

enum {
    MESH_GATES = BLOB_MOST_MATERIALS, // the group of indices that follows those of the materials
    MESH_GROUPS,
    MESH_DEEPEST_CUT = 64, // far more than a sound triangle needs
};

// A triangle whose normal has at least this cosine with its side's is shaded as the side.
#define MESH_FLAT_COSINE 0.99999

// In tolerances. A vertex that welding has moved must still be found on its edge. Cuts can make no crack, so they are
// bent only for a vertex that they all but meet.
#define MESH_WELD 2.0
#define MESH_EDGE_REACH 3.0
#define MESH_CUT_REACH 0.5

// The mesh vertex that was last made of a vertex of the level.
typedef struct mesh_copy {
    uint32_t face;
    uint32_t index;
} mesh_copy;

// Followed by the arrays.
struct cubby_mesher {
    const cubby_level *level;
    vertex_tree tree;
    uint32_t *welded;   // for each vertex; BLOB_NONE for one that is not drawn
    mesh_copy *copies;  // for each vertex
    uint8_t *cut_edges; // for each triangle, a bit for each edge that has other vertices on it
    cubby_mesh measures;
};

typedef struct mesh_surface {
    uint32_t material; // CUBBY_NONE if nothing is drawn
    uint32_t gate;
} mesh_surface;

// How an edge is searched for vertices. A cut has one doubt less than the edge that it starts on, since in a needle
// every cut may graze a vertex.
enum {
    MESH_CLEAR_EDGE = 0,
    MESH_SHARED_EDGE = 3, // an edge of the level, or a part of one
};

typedef struct mesh_triangle {
    uint32_t corners[3];
    uint32_t doubts[3]; // of the edge that starts at each corner
} mesh_triangle;

typedef struct mesh_pass {
    cubby_mesher *mesher;
    const cubby_mesh *output; // NULL to count
    uint64_t vertex_count;
    uint32_t part_count;
    uint64_t ends[MESH_GROUPS];         // of each group's indices so far
    uint32_t open_parts[MESH_GROUPS];   // each group's latest
    cubby_mesh_part parts[MESH_GROUPS]; // the same
    // The triangles in hand, which share vertices as long as `face` stays.
    uint32_t group;
    uint32_t face;
    uint32_t cuts_left; // for one triangle of the level, so that a cluster of vertices cannot keep it going
    triple normal;
    triple texture_axes[2];
} mesh_pass;

// What a contents record has that another lacks.
static mesh_surface surface_of_contents(const cubby_level *level, uint32_t index, uint32_t other)
{
    const blob_contents *contents = &level_contents(level)[index];
    const blob_contents *known = &level_contents(level)[other];
    for (uint32_t material = 0; material < level_materials_count(level); material++) {
        if (((contents->materials & ~known->materials) >> material & 1) != 0) {
            return (mesh_surface){material, CUBBY_NONE};
        }
    }
    const uint32_t *members = level_contents_members(level);
    for (uint32_t i = 0, k = 0; i < contents->gate_count; i++) {
        const uint32_t gate = members[contents->first_member + i];
        while (k < known->gate_count && members[known->first_member + k] < gate) {
            k++;
        }
        if (k == known->gate_count || members[known->first_member + k] != gate) {
            return (mesh_surface){level_gates(level)[gate].material, gate};
        }
    }
    return (mesh_surface){CUBBY_NONE, CUBBY_NONE};
}

static mesh_surface surface_of_side(const cubby_level *level, const blob_cell3 *cell, const blob_side3 *side)
{
    if (side->kind != BLOB_SIDE_PORTAL) {
        return (mesh_surface){side->kind == BLOB_SIDE_WALL ? side->material : CUBBY_NONE, CUBBY_NONE};
    }
    const mesh_surface thin = surface_of_contents(level, side->contents, BLOB_CONTENTS_EMPTY);
    const uint32_t beyond = level_cells3_at(level, side->neighbour).contents;
    return thin.material != CUBBY_NONE ? thin : surface_of_contents(level, beyond, cell->contents);
}

static triple mesh_position(const cubby_mesher *mesher, uint32_t vertex)
{
    return triple_from_floats(mesher->tree.vertices[vertex].position);
}

// Twice the area, along the normal.
static triple mesh_triangle_cross(const cubby_mesher *mesher, const uint32_t corners[3])
{
    const triple first = mesh_position(mesher, corners[0]);
    return triple_cross(triple_subtract(mesh_position(mesher, corners[1]), first),
                        triple_subtract(mesh_position(mesher, corners[2]), first));
}

// The unit vector along the axis nearest to a direction. A near tie goes to the axis of `favourite`, so that rounding
// does not decide for a slope of 45 degrees.
static triple nearest_mesh_axis(triple direction, triple favourite)
{
    const double x = fabs(direction.x) * (1.001 + fabs(favourite.x) / 100);
    const double y = fabs(direction.y) * (1.002 + fabs(favourite.y) / 100);
    const double z = fabs(direction.z) * (1.003 + fabs(favourite.z) / 100);
    if (x > y && x > z) {
        return (triple){direction.x < 0 ? -1.0 : 1.0, 0, 0};
    }
    return y > z ? (triple){0, direction.y < 0 ? -1.0 : 1.0, 0} : (triple){0, 0, direction.z < 0 ? -1.0 : 1.0};
}

static void choose_texture_axes(mesh_pass *pass, triple normal)
{
    const triple up = nearest_mesh_axis(triple_from_floats(level_level(pass->mesher->level)->up), (triple){0, 0, 0});
    const triple facing = nearest_mesh_axis(normal, up);
    const triple level_axis = up.x != 0 ? (triple){0, 1, 0} : (triple){1, 0, 0};
    pass->texture_axes[0] = triple_dot(facing, up) == 0 ? triple_cross(up, facing) : level_axis;
    pass->texture_axes[1] = triple_cross(pass->texture_axes[0], facing);
}

static void put_mesh_corner(mesh_pass *pass, uint32_t vertex)
{
    mesh_copy *copy = &pass->mesher->copies[vertex];
    if (copy->face != pass->face) {
        *copy = (mesh_copy){pass->face, (uint32_t)pass->vertex_count++};
        const triple point = mesh_position(pass->mesher, vertex);
        const triple uv = {triple_dot(point, pass->texture_axes[0]), triple_dot(point, pass->texture_axes[1]), 0};
        if (pass->output != NULL) {
            pass->output->vertices[copy->index] =
                (cubby_mesh_vertex){triple_to3(point), triple_to3(pass->normal), triple_to2(uv)};
        }
    }
    if (pass->output != NULL) {
        pass->output->indices[pass->ends[pass->group]] = copy->index;
    }
    pass->ends[pass->group]++;
}

// The part of a triangle that is left when one end of an edge moves along it, to a vertex.
static mesh_triangle shorten_mesh_edge(mesh_triangle triangle, uint32_t edge, uint32_t end, uint32_t vertex)
{
    triangle.corners[end] = vertex;
    triangle.doubts[end == edge ? (edge + 2) % 3 : end] = triangle.doubts[edge] - 1;
    return triangle;
}

static uint32_t longest_unsure_edge(const cubby_mesher *mesher, const mesh_triangle *triangle)
{
    uint32_t longest = BLOB_NONE;
    double most = -1;
    for (uint32_t edge = 0; edge < 3; edge++) {
        const double length = triple_distance(mesh_position(mesher, triangle->corners[edge]),
                                              mesh_position(mesher, triangle->corners[(edge + 1) % 3]));
        if (triangle->doubts[edge] != MESH_CLEAR_EDGE && !(length <= most)) {
            longest = edge;
            most = length;
        }
    }
    return longest;
}

static void set_mesh_normal(mesh_pass *pass, triple normal)
{
    pass->face += triple_largest(triple_subtract(normal, pass->normal)) > 0;
    pass->normal = normal;
}

// Bending an edge may fold a hair of a triangle over, which then faces the other way.
static void put_mesh_corners(mesh_pass *pass, const uint32_t corners[3])
{
    if (triple_dot(mesh_triangle_cross(pass->mesher, corners), pass->normal) < 0) {
        set_mesh_normal(pass, triple_scale(pass->normal, -1));
    }
    for (int i = 0; i < 3; i++) {
        put_mesh_corner(pass, corners[i]);
    }
}

// The edge whose ends are one vertex, or BLOB_NONE.
static uint32_t collapsed_mesh_edge(const uint32_t corners[3])
{
    return corners[0] == corners[1] ? 0 : corners[1] == corners[2] ? 1 : corners[2] == corners[0] ? 2 : BLOB_NONE;
}

// Cuts a triangle in two at a vertex on an edge, until no edge has one. Taking the longest first keeps the cuts of a
// sliver across it, where they pass no other vertex.
static void put_mesh_triangle(mesh_pass *pass, mesh_triangle rest, uint32_t depth)
{
    for (;;) {
        // Two edges that have closed up leave no gap, unless only one of them will be bent as a neighbour's is.
        const uint32_t collapsed = collapsed_mesh_edge(rest.corners);
        if (collapsed != BLOB_NONE && (rest.doubts[(collapsed + 1) % 3] == MESH_SHARED_EDGE) ==
                                          (rest.doubts[(collapsed + 2) % 3] == MESH_SHARED_EDGE)) {
            return;
        }
        const uint32_t edge = longest_unsure_edge(pass->mesher, &rest);
        if (edge == BLOB_NONE || depth == MESH_DEEPEST_CUT || pass->cuts_left == 0) {
            if (collapsed == BLOB_NONE) {
                put_mesh_corners(pass, rest.corners);
            }
            return;
        }
        const uint32_t next = (edge + 1) % 3;
        const double reach = rest.doubts[edge] == MESH_SHARED_EDGE ? MESH_EDGE_REACH : MESH_CUT_REACH;
        const uint32_t vertex = edge == collapsed ? BLOB_NONE
                                                  : cubbyi_find_vertex_near(&pass->mesher->tree, rest.corners[edge],
                                                                            rest.corners[next], reach);
        if (vertex == BLOB_NONE) {
            rest.doubts[edge] = MESH_CLEAR_EDGE;
            continue;
        }
        pass->cuts_left--;
        put_mesh_triangle(pass, shorten_mesh_edge(rest, edge, next, vertex), depth + 1);
        rest = shorten_mesh_edge(rest, edge, edge, vertex);
    }
}

// Gives a triangle's corners after welding, and whether it has any area. If not, its neighbours meet without it.
static bool read_mesh_triangle(const mesh_pass *pass, uint32_t triangle, uint32_t corners[3])
{
    cubby_mesher *mesher = pass->mesher;
    for (int i = 0; i < 3; i++) {
        corners[i] = mesher->welded[level_triangles3(mesher->level)[triangle].vertices[i]];
    }
    const bool has_area = triple_length(mesh_triangle_cross(mesher, corners)) > 0;
    for (int i = 0; i < 3 && has_area && pass->output == NULL; i++) {
        const uint32_t to = corners[(i + 1) % 3];
        const bool is_cut = cubbyi_find_vertex_near(&mesher->tree, corners[i], to, MESH_EDGE_REACH) != BLOB_NONE;
        mesher->cut_edges[triangle] |= (uint8_t)(is_cut << i);
    }
    return has_area;
}

static void put_side_triangles(mesh_pass *pass, blob_range triangles)
{
    const cubby_mesher *mesher = pass->mesher;
    triple mean = {0, 0, 0};
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        mean = triple_add(mean, mesh_triangle_cross(mesher, level_triangles3(mesher->level)[i].vertices));
    }
    mean = triple_unit(mean);
    choose_texture_axes(pass, mean);
    pass->face++;
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        uint32_t corners[3];
        if (!read_mesh_triangle(pass, i, corners)) {
            continue;
        }
        const triple normal = triple_unit(mesh_triangle_cross(mesher, corners));
        set_mesh_normal(pass, triple_dot(normal, mean) >= MESH_FLAT_COSINE ? mean : normal);
        pass->cuts_left = mesher->tree.count;
        mesh_triangle whole = {{corners[0], corners[1], corners[2]}, {0}};
        for (int edge = 0; edge < 3; edge++) {
            whole.doubts[edge] = (mesher->cut_edges[i] >> edge & 1) != 0 ? MESH_SHARED_EDGE : MESH_CLEAR_EDGE;
        }
        put_mesh_triangle(pass, whole, 0);
    }
}

static void put_mesh_side(mesh_pass *pass, uint32_t cell, const blob_side3 *side, mesh_surface surface)
{
    pass->group = surface.gate != CUBBY_NONE ? (uint32_t)MESH_GATES : surface.material;
    const uint32_t first = (uint32_t)pass->ends[pass->group];
    put_side_triangles(pass, side->triangles);
    cubby_mesh_part *part = &pass->parts[pass->group];
    if (pass->ends[pass->group] == first) {
        return;
    }
    if (part->indices.count == 0 || part->cell != cell || part->gate != surface.gate) {
        *part = (cubby_mesh_part){{first, 0}, cell, surface.material, surface.gate, {0}};
        pass->open_parts[pass->group] = pass->part_count++;
    }
    part->indices.count = (uint32_t)pass->ends[pass->group] - part->indices.first;
    if (pass->output != NULL) {
        pass->output->parts[pass->open_parts[pass->group]] = *part;
    }
}

static void mark_side_vertices(mesh_pass *pass, uint32_t cell, const blob_side3 *side, mesh_surface surface)
{
    (void)cell;
    (void)surface;
    for (size_t corner = 0; corner < 3 * (size_t)side->triangles.count; corner++) {
        const uint32_t vertex =
            level_triangles3(pass->mesher->level)[side->triangles.first + corner / 3].vertices[corner % 3];
        pass->mesher->welded[vertex] = vertex;
    }
}

static void visit_drawn_sides(mesh_pass *pass, void visit(mesh_pass *, uint32_t, const blob_side3 *, mesh_surface))
{
    const cubby_level *level = pass->mesher->level;
    memset(pass->mesher->copies, 0, level_vertices3_count(level) * sizeof(mesh_copy));
    for (uint32_t index = 0; index < level_cells3_count(level); index++) {
        const blob_cell3 cell = level_cells3_at(level, index);
        for (uint32_t i = 0; i < cell.sides.count; i++) {
            const blob_side3 side = level_sides3_at(level, cell.sides.first + i);
            const mesh_surface surface = surface_of_side(level, &cell, &side);
            if (surface.material != CUBBY_NONE) {
                visit(pass, index, &side, surface);
            }
        }
    }
}

// Builds the tree of the vertices that stand for themselves.
static void plant_vertex_tree(cubby_mesher *mesher)
{
    mesher->tree.count = 0;
    for (uint32_t vertex = 0; vertex < level_vertices3_count(mesher->level); vertex++) {
        if (mesher->welded[vertex] == vertex) {
            mesher->tree.order[mesher->tree.count++] = vertex;
        }
    }
    cubbyi_build_vertex_tree(&mesher->tree);
}

static void weld_drawn_vertices(cubby_mesher *mesher)
{
    mesh_pass pass = {.mesher = mesher};
    memset(mesher->welded, 0xFF, level_vertices3_count(mesher->level) * sizeof(uint32_t));
    visit_drawn_sides(&pass, mark_side_vertices);
    plant_vertex_tree(mesher);
    for (uint32_t vertex = 0; vertex < level_vertices3_count(mesher->level); vertex++) {
        if (mesher->welded[vertex] == vertex) {
            mesher->welded[vertex] = mesher->welded[cubbyi_find_vertex_near(&mesher->tree, vertex, vertex, MESH_WELD)];
        }
    }
    plant_vertex_tree(mesher);
}

static cubby_mesh_range *mesh_group(cubby_mesh *mesh, uint32_t group)
{
    return group == MESH_GATES ? &mesh->gates : &mesh->materials[group];
}

size_t cubby_mesher_size(const cubby_level *level)
{
    const size_t vertex_bytes = 2 * sizeof(uint32_t) + sizeof(mesh_copy) + 1;
    return sizeof(cubby_mesher) + level_vertices3_count(level) * vertex_bytes + level_triangles3_count(level);
}

cubby_mesher *cubby_mesher_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || size < cubby_mesher_size(level) || (uintptr_t)memory % sizeof(void *) != 0 ||
        level->dimensions != 3) {
        return NULL;
    }
    const uint32_t vertex_count = level_vertices3_count(level);
    cubby_mesher *mesher = (cubby_mesher *)memset(memory, 0, cubby_mesher_size(level));
    mesher->level = level;
    mesher->copies = (mesh_copy *)(void *)(mesher + 1);
    mesher->welded = (uint32_t *)(void *)(mesher->copies + vertex_count);
    mesher->tree.vertices = level_vertices3(level);
    mesher->tree.order = mesher->welded + vertex_count;
    mesher->tree.axes = (uint8_t *)(mesher->tree.order + vertex_count);
    mesher->cut_edges = mesher->tree.axes + vertex_count;
    weld_drawn_vertices(mesher);
    mesh_pass pass = {.mesher = mesher};
    visit_drawn_sides(&pass, put_mesh_side);
    uint64_t index_count = 0;
    for (uint32_t group = 0; group < MESH_GROUPS; group++) {
        *mesh_group(&mesher->measures, group) = (cubby_mesh_range){(uint32_t)index_count, (uint32_t)pass.ends[group]};
        index_count += pass.ends[group];
    }
    mesher->measures.vertex_count = (uint32_t)pass.vertex_count;
    mesher->measures.index_count = (uint32_t)index_count;
    mesher->measures.part_count = pass.part_count;
    return index_count <= UINT32_MAX ? mesher : NULL;
}

cubby_mesh cubby_measure_mesh(const cubby_mesher *mesher)
{
    return mesher != NULL ? mesher->measures : (cubby_mesh){0};
}

cubby_status cubby_write_mesh(cubby_mesher *mesher, const cubby_mesh *mesh)
{
    if (mesher == NULL || mesh->vertex_count < mesher->measures.vertex_count ||
        mesh->index_count < mesher->measures.index_count || mesh->part_count < mesher->measures.part_count ||
        (mesher->measures.index_count > 0 &&
         (mesh->vertices == NULL || mesh->indices == NULL || mesh->parts == NULL))) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    mesh_pass pass = {.mesher = mesher, .output = mesh};
    for (uint32_t group = 0; group < MESH_GROUPS; group++) {
        pass.ends[group] = mesh_group(&mesher->measures, group)->first;
    }
    visit_drawn_sides(&pass, put_mesh_side);
    return CUBBY_OK;
}

static uint32_t count_parts_before(const cubby_mesh *mesh, uint64_t cell)
{
    uint32_t low = 0;
    for (uint32_t high = mesh->part_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (mesh->parts[middle].cell < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

cubby_mesh_range cubby_find_mesh_parts(const cubby_mesh *mesh, uint32_t cell)
{
    const uint32_t first = count_parts_before(mesh, cell);
    return (cubby_mesh_range){first, count_parts_before(mesh, cell + 1ULL) - first};
}
