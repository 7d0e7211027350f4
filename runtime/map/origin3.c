// Finds the face that a 3D hit is on: the nearest to the shape, among those of the cells that it touches.
#include "cubby/origin.h"

#include "runtime/shape/sweep/separation.h"
#include "runtime/space3d/cell3.h"

enum {
    ORIGIN3_MOST_CELLS = 256,
};

typedef struct origin3_search {
    const cubby_level *level;
    rounded_box shape;
    triple center;
    triple normal;
    double tolerance;
    uint32_t best; // a patch, or in a level that has none a wall
    double best_gap;
    uint32_t cells[ORIGIN3_MOST_CELLS];
    uint32_t cell_count;
} origin3_search;

static void origin3_read_face(const cubby_level *level, const uint32_t vertices[3], wall_face *face)
{
    for (int i = 0; i < 3; i++) {
        face->corners[i] = triple_from_floats(level_vertices3(level)[vertices[i]].position);
    }
    face->normal = triple_unit(triple_cross(triple_subtract(face->corners[1], face->corners[0]),
                                            triple_subtract(face->corners[2], face->corners[0])));
    face->is_triangle = true;
}

// At a corner several faces are as near, so the one that faces as the hit does is given a head start.
static double origin3_gap(const origin3_search *search, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t vertices[3] = {first, second, third};
    wall_face face;
    origin3_read_face(search->level, vertices, &face);
    return fabs(cubbyi_face_separation(&face, &search->shape, search->center).gap) +
           2 * search->tolerance * (1 - triple_dot(face.normal, search->normal));
}

// A warped wall of four corners may be folded along either diagonal.
static void origin3_weigh(origin3_search *search, uint32_t index, blob_range corners)
{
    const cubby_level *level = search->level;
    for (uint32_t apex = 0; apex < (corners.count == 4 ? 2U : 1U); apex++) {
        for (uint32_t i = 2; i < corners.count; i++) {
            const double gap = origin3_gap(search, level_wall_corners3_at(level, corners.first + apex),
                                           level_wall_corners3_at(level, corners.first + apex + i - 1),
                                           level_wall_corners3_at(level, corners.first + (apex + i) % corners.count));
            search->best = gap < search->best_gap ? index : search->best;
            search->best_gap = smaller_double(gap, search->best_gap);
        }
    }
}

// Walls are in the order of their cubs.
static void origin3_weigh_cub(origin3_search *search, uint32_t cub)
{
    const cubby_level *level = search->level;
    uint32_t first = 0;
    for (uint32_t end = level_walls3_count(level); first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        const bool is_before = level_walls3_at(level, middle).cub < cub;
        first = is_before ? middle + 1 : first;
        end = is_before ? end : middle;
    }
    for (; first < level_walls3_count(level) && level_walls3_at(level, first).cub == cub; first++) {
        origin3_weigh(search, first, level_walls3_at(level, first).corners);
    }
}

static void origin3_reach(origin3_search *search, const blob_side3 *side)
{
    bool is_new = side->kind == BLOB_SIDE_PORTAL && search->cell_count < ORIGIN3_MOST_CELLS;
    for (uint32_t i = 0; i < search->cell_count && is_new; i++) {
        is_new = search->cells[i] != side->neighbour;
    }
    for (uint32_t i = 0; i < side->triangles.count && is_new; i++) {
        const blob_triangle3 triangle = level_triangles3_at(search->level, side->triangles.first + i);
        wall_face face;
        origin3_read_face(search->level, triangle.vertices, &face);
        if (cubbyi_face_separation(&face, &search->shape, search->center).gap < 4 * search->tolerance) {
            search->cells[search->cell_count++] = side->neighbour;
            return;
        }
    }
}

static void origin3_search_cells(origin3_search *search)
{
    const cubby_level *level = search->level;
    for (uint32_t next = 0; next < search->cell_count; next++) {
        const uint32_t index = search->cells[next];
        const blob_cell3 cell = level_cells3_at(level, index);
        if (index < level_cell_patches3_count(level)) {
            const blob_range patches = level_cell_patches3_at(level, index);
            for (uint32_t patch = patches.first; patch < patches.first + patches.count; patch++) {
                origin3_weigh(search, patch, level_patches3_at(level, patch).corners);
            }
        } else if (level_cell_patches3_count(level) == 0) {
            origin3_weigh_cub(search, cell.cub);
        }
        for (uint32_t i = 0; i < cell.sides.count; i++) {
            const blob_side3 side = level_sides3_at(level, cell.sides.first + i);
            origin3_reach(search, &side);
        }
    }
}

static blob_origin3 origin3_of_best(const origin3_search *search)
{
    const cubby_level *level = search->level;
    if (level_cell_patches3_count(level) > 0) {
        return level_origins3_at(level, level_patches3_at(level, search->best).origin);
    }
    const blob_wall3 wall = level_walls3_at(level, search->best);
    const blob_string texture = wall.material == BLOB_MATERIAL_WALL ? 0 : level_materials_at(level, wall.material).name;
    const blob_origin3 origin = {
        level_cubs_at(level, wall.cub).name, texture, BLOB_NONE, wall.cub, BLOB_NONE, wall.face};
    return origin;
}

bool cubby_find_origin3(const cubby_level *level, const cubby_hit3 *hit, const cubby_shape3 *shape,
                        cubby_origin3 *origin)
{
    *origin = (cubby_origin3){"", "", CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, {0}};
    if (!hit->hit || hit->start_solid || hit->body != CUBBY_NONE || hit->cell >= level_cells3_count(level)) {
        return false;
    }
    const blob_cell3 cell = level_cells3_at(level, hit->cell);
    origin3_search search = {.level = level, .best = CUBBY_NONE, .cells = {hit->cell}, .cell_count = 1};
    if (shape != NULL) {
        search.shape = (rounded_box){triple_from3(shape->half), shape->radius};
    }
    search.center = triple_from3(hit->point);
    search.normal = triple_from3(hit->normal);
    search.tolerance = (double)blob_cell3_tolerance(&cell) + rounded_box_size(&search.shape) * 0x1p-20;
    // Without carving, the fill of a cub has no wall to be struck on, and a wall further off must not stand in for it.
    search.best_gap = level_cell_patches3_count(level) > 0 ? DBL_MAX : 256 * search.tolerance;
    origin3_search_cells(&search);
    if (search.best == CUBBY_NONE) {
        return false;
    }
    const blob_origin3 found = origin3_of_best(&search);
    *origin = (cubby_origin3){level_string(level, found.name),
                              level_string(level, found.texture),
                              found.object,
                              found.cub,
                              found.brush,
                              found.face,
                              {0}};
    return true;
}
