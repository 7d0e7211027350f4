// Builds the blockout mesh from the sides of the cells, so that a blob need not hold its geometry twice. Vertices that
// rounding has parted are welded, and a triangle with other vertices on its edges is cut at them. One pass counts and
// a second writes.
//
// Where two close vertices lie on a face as thin as a hair, any triangle from them to its far corners has no width. So
// the face gets a vertex across from them, which is a Steiner point, and the counting starts again.
#include "runtime/core/sections.h"
#include "runtime/render/ring.h"

#include "cubby/render.h"

enum {
    MESH_GATES = BLOB_MOST_MATERIALS, // the group of indices that follows those of the materials
    MESH_GROUPS,
    MESH_MOST_ROUNDS = 8, // of adding vertices
};

// A triangle whose normal has at least this cosine with its side's is shaded as the side.
#define MESH_FLAT_COSINE 0.99999

#define MESH_WELD 2.0 // in tolerances

// The mesh vertex that was last made of a vertex of the level.
typedef struct mesh_copy {
    uint32_t face;
    uint32_t index;
} mesh_copy;

// Followed by the arrays.
struct cubby_mesher {
    const cubby_level *level;
    vertex_tree tree;
    vertex_ring ring;
    blob_vertex3 *vertices; // the level's, and then those that are added
    uint32_t vertex_count;
    uint32_t vertex_limit; // for the pass in hand
    uint32_t *welded;      // for each vertex; BLOB_NONE for one that is not drawn
    mesh_copy *copies;     // for each vertex
    uint8_t *cut_edges;    // for each triangle, a bit for each edge that has other vertices on it
    cubby_mesh measures;
};

typedef struct mesh_surface {
    uint32_t material; // CUBBY_NONE if nothing is drawn
    uint32_t gate;
} mesh_surface;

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
        const triple point = tree_position(&pass->mesher->tree, vertex);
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

static void set_mesh_normal(mesh_pass *pass, triple normal)
{
    pass->face += triple_largest(triple_subtract(normal, pass->normal)) > 0;
    pass->normal = normal;
}

// Adds a vertex on the nearest edge of the whole triangle that a point is not on.
static void add_vertex_across(cubby_mesher *mesher, const uint32_t whole[3], triple point)
{
    double least = DBL_MAX;
    triple nearest = point;
    for (int i = 0; i < 3; i++) {
        const triple from = tree_position(&mesher->tree, whole[i]);
        const triple along = triple_subtract(tree_position(&mesher->tree, whole[(i + 1) % 3]), from);
        const double share = triple_dot(triple_subtract(point, from), along) / triple_dot(along, along);
        const triple foot = triple_step(from, along, share);
        const double distance = triple_distance(foot, point);
        if (share > 0 && share < 1 && distance > RING_EDGE_REACH * vertex_tolerance(point) && distance < least) {
            least = distance;
            nearest = foot;
        }
    }
    if (least < DBL_MAX) {
        const blob_vertex3 added = {{(float)nearest.x, (float)nearest.y, (float)nearest.z}};
        mesher->vertices[mesher->vertex_count++] = added;
    }
}

// Bending an edge may turn a hair of a triangle on its side or fold it over, and it then has a normal of its own.
static void put_mesh_triangle(mesh_pass *pass, const uint32_t whole[3], uint32_t cut_edges, triple normal)
{
    cubby_mesher *mesher = pass->mesher;
    uint32_t corners[3];
    cubbyi_begin_ring(&mesher->ring, whole, cut_edges, normal);
    while (cubbyi_cut_ring(&mesher->ring, corners)) {
        const triple own = triple_unit(tree_cross(&mesher->tree, corners));
        set_mesh_normal(pass, triple_dot(own, normal) > 0.5 || triple_largest(own) == 0 ? normal : own);
        for (int i = 0; i < 3; i++) {
            put_mesh_corner(pass, corners[i]);
        }
        const uint32_t flat =
            mesher->vertex_count < mesher->vertex_limit ? cubbyi_find_flat_corner(&mesher->tree, corners) : BLOB_NONE;
        if (flat != BLOB_NONE) {
            add_vertex_across(mesher, whole, tree_position(&mesher->tree, flat));
        }
    }
}

// Gives a triangle's corners after welding, and whether it has any area. If not, its neighbours meet without it.
static bool read_mesh_triangle(const mesh_pass *pass, uint32_t triangle, uint32_t corners[3])
{
    cubby_mesher *mesher = pass->mesher;
    for (int i = 0; i < 3; i++) {
        corners[i] = mesher->welded[level_triangles3(mesher->level)[triangle].vertices[i]];
    }
    const bool has_area = triple_length(tree_cross(&mesher->tree, corners)) > 0;
    for (int i = 0; i < 3 && has_area && pass->output == NULL; i++) {
        const uint32_t to = corners[(i + 1) % 3];
        const bool is_cut = cubbyi_find_vertex_on_edge(&mesher->tree, corners[i], to) != BLOB_NONE;
        mesher->cut_edges[triangle] |= (uint8_t)(is_cut << i);
    }
    return has_area;
}

static void put_side_triangles(mesh_pass *pass, blob_range triangles)
{
    const cubby_mesher *mesher = pass->mesher;
    triple mean = {0, 0, 0};
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        mean = triple_add(mean, tree_cross(&mesher->tree, level_triangles3(mesher->level)[i].vertices));
    }
    mean = triple_unit(mean);
    choose_texture_axes(pass, mean);
    pass->face++;
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        uint32_t corners[3];
        if (!read_mesh_triangle(pass, i, corners)) {
            continue;
        }
        const triple normal = triple_unit(tree_cross(&mesher->tree, corners));
        put_mesh_triangle(pass, corners, mesher->cut_edges[i],
                          triple_dot(normal, mean) >= MESH_FLAT_COSINE ? mean : normal);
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
    memset(pass->mesher->copies, 0, pass->mesher->vertex_count * sizeof(mesh_copy));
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
    for (uint32_t vertex = 0; vertex < mesher->vertex_count; vertex++) {
        if (mesher->welded[vertex] == vertex) {
            mesher->tree.order[mesher->tree.count++] = vertex;
        }
    }
    cubbyi_build_vertex_tree(&mesher->tree);
}

static void weld_drawn_vertices(cubby_mesher *mesher)
{
    mesh_pass pass = {.mesher = mesher};
    for (uint32_t vertex = 0; vertex < mesher->vertex_count; vertex++) {
        mesher->welded[vertex] = vertex < level_vertices3_count(mesher->level) ? BLOB_NONE : vertex;
    }
    visit_drawn_sides(&pass, mark_side_vertices);
    plant_vertex_tree(mesher);
    for (uint32_t vertex = 0; vertex < mesher->vertex_count; vertex++) {
        if (mesher->welded[vertex] == vertex) {
            const double reach = MESH_WELD * vertex_tolerance(tree_position(&mesher->tree, vertex));
            mesher->welded[vertex] = mesher->welded[cubbyi_find_vertex_near(&mesher->tree, vertex, vertex, reach)];
        }
    }
    plant_vertex_tree(mesher);
}

static cubby_mesh_range *mesh_group(cubby_mesh *mesh, uint32_t group)
{
    return group == MESH_GATES ? &mesh->gates : &mesh->materials[group];
}

static uint32_t mesh_vertex_room(const cubby_level *level)
{
    return level_vertices3_count(level) + level_vertices3_count(level) / 4 + 64;
}

// Counts the mesh, until that adds no vertex which welding leaves.
static void count_mesh(cubby_mesher *mesher, mesh_pass *pass)
{
    const mesh_pass blank = {.mesher = mesher};
    weld_drawn_vertices(mesher);
    for (uint32_t round = 1, counted = BLOB_NONE; counted != mesher->tree.count; round++) {
        const uint32_t vertex_count = mesher->vertex_count;
        counted = mesher->tree.count;
        mesher->vertex_limit = round < MESH_MOST_ROUNDS ? mesh_vertex_room(mesher->level) : 0;
        *pass = blank;
        visit_drawn_sides(pass, put_mesh_side);
        if (mesher->vertex_count > vertex_count) {
            weld_drawn_vertices(mesher);
        }
    }
    mesher->vertex_limit = 0;
}

size_t cubby_mesher_size(const cubby_level *level)
{
    const size_t vertex_bytes = sizeof(blob_vertex3) + sizeof(ring_link) + 2 * sizeof(uint32_t) + sizeof(mesh_copy) + 1;
    return sizeof(cubby_mesher) + mesh_vertex_room(level) * vertex_bytes + level_triangles3_count(level);
}

cubby_mesher *cubby_mesher_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || size < cubby_mesher_size(level) || (uintptr_t)memory % sizeof(void *) != 0 ||
        level->dimensions != 3) {
        return NULL;
    }
    const uint32_t room = mesh_vertex_room(level);
    cubby_mesher *mesher = (cubby_mesher *)memset(memory, 0, cubby_mesher_size(level));
    mesher->level = level;
    mesher->copies = (mesh_copy *)(void *)(mesher + 1);
    mesher->welded = (uint32_t *)(void *)(mesher->copies + room);
    mesher->tree.order = mesher->welded + room;
    mesher->vertices = (blob_vertex3 *)(void *)(mesher->tree.order + room);
    mesher->tree.vertices = mesher->vertices;
    mesher->ring.tree = &mesher->tree;
    mesher->ring.links = (ring_link *)(void *)(mesher->vertices + room);
    mesher->ring.capacity = room;
    mesher->tree.axes = (uint8_t *)(mesher->ring.links + room);
    mesher->cut_edges = mesher->tree.axes + room;
    for (; mesher->vertex_count < level_vertices3_count(level); mesher->vertex_count++) {
        mesher->vertices[mesher->vertex_count] = level_vertices3(level)[mesher->vertex_count];
    }
    mesh_pass pass;
    count_mesh(mesher, &pass);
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
