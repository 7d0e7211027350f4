// Writes the true geometry: vertices, triangles grouped into sides, and cells.
#include "cooker/space3d/cooked.h"
#include "cooker/space3d/mesh.h"

#include <string.h>

uint32_t cook_thin_wall_material(const volume_surface *surface, const volume_panel *panel)
{
    const source_face *faces[2] = {volume_face(surface, panel),
                                   volume_face(surface, &surface->panels.items[panel->twin])};
    if (!faces[0]->wall && !faces[1]->wall) {
        return CUBBY_NONE;
    }
    // A face that asks for the wall names its material before one that is merely painted.
    for (int i = 0; i < 4; i++) {
        if (faces[i % 2]->material != CUBBY_NONE && (faces[i % 2]->wall || i >= 2)) {
            return faces[i % 2]->material;
        }
    }
    return BLOB_MATERIAL_WALL;
}

static uint32_t portal_contents(const volume_surface *surface, cook_sections *sections, const volume_panel *panel)
{
    const uint32_t material = cook_thin_wall_material(surface, panel);
    const uint32_t here = volume_face(surface, panel)->gate;
    const uint32_t beyond = volume_face(surface, &surface->panels.items[panel->twin])->gate;
    const uint32_t gates[2] = {here < beyond ? here : beyond, here < beyond ? beyond : here};
    const blob_contents contents = {
        .materials = material == CUBBY_NONE ? 0 : (uint64_t)1 << material,
        .gate_count = (uint32_t)(gates[0] != CUBBY_NONE) + (gates[1] != CUBBY_NONE && gates[1] != gates[0]),
    };
    if (contents.materials == 0 && contents.gate_count == 0) {
        return BLOB_CONTENTS_EMPTY;
    }
    return cook_add_contents(surface->cook, sections, &contents, gates);
}

// Its `twin` is a triangle for now, since the sides of later cells have no numbers yet.
static blob_side3 start_side(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections,
                             const volume_triangle *triangle)
{
    const volume_panel *panel = triangle->panel == CUBBY_NONE ? NULL : &surface->panels.items[triangle->panel];
    blob_side3 side = {.neighbour = BLOB_NONE, .twin = triangle->twin};
    if (panel != NULL && triangle->twin == CUBBY_NONE) {
        const source_face *face = volume_face(surface, panel);
        side.kind = face->sky ? BLOB_SIDE_SKY : BLOB_SIDE_WALL;
        side.material = face->material == CUBBY_NONE ? BLOB_MATERIAL_WALL : (uint8_t)face->material;
        return side;
    }
    side.kind = BLOB_SIDE_PORTAL;
    side.neighbour = mesh->triangles.items[triangle->twin].cell;
    if (panel != NULL) {
        const uint32_t material = cook_thin_wall_material(surface, panel);
        side.contents = portal_contents(surface, sections, panel);
        side.material = material == CUBBY_NONE ? BLOB_MATERIAL_WALL : (uint8_t)material;
    }
    return side;
}

// Whether two triangles are of one side. Asking for neighbouring indices makes the twins agree on it.
static bool share_side(const volume_mesh *mesh, uint32_t earlier, uint32_t later)
{
    const volume_triangle *triangles = mesh->triangles.items;
    const volume_triangle *a = &triangles[earlier];
    const volume_triangle *b = &triangles[later];
    return later == earlier + 1 && a->cell == b->cell && a->panel == b->panel && a->panel != CUBBY_NONE &&
           (a->twin == CUBBY_NONE || triangles[a->twin].cell == triangles[b->twin].cell);
}

static void write_sides(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections,
                        blob_cell3 *cells)
{
    cook_context *cook = surface->cook;
    const size_t count = mesh->triangles.count;
    cook_keyed *order = COOK_NEW(cook, cook_keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (cook_keyed){mesh->triangles.items[i].cell, i};
    }
    cook_sort_keyed(cook, order, count);
    blob_triangle3 *triangles = COOK_NEW(cook, blob_triangle3, count);
    uint32_t *triangle_sides = COOK_NEW(cook, uint32_t, count);
    COOK_ARRAY(blob_side3) sides = {0};
    for (uint32_t i = 0; i < count; i++) {
        const volume_triangle *triangle = &mesh->triangles.items[order[i].value];
        if (i == 0 || !share_side(mesh, order[i - 1].value, order[i].value)) {
            blob_range *range = &cells[triangle->cell].sides;
            range->first = range->count++ == 0 ? (uint32_t)sides.count : range->first;
            const blob_side3 side = start_side(surface, mesh, sections, triangle);
            COOK_PUSH(cook, sides, side);
            sides.items[sides.count - 1].triangles.first = i;
        }
        sides.items[sides.count - 1].triangles.count++;
        triangle_sides[order[i].value] = (uint32_t)sides.count - 1;
        memcpy(triangles[i].vertices, triangle->vertices, sizeof(triangle->vertices));
    }
    for (size_t i = 0; i < sides.count; i++) {
        sides.items[i].twin = sides.items[i].twin == CUBBY_NONE ? BLOB_NONE : triangle_sides[sides.items[i].twin];
    }
    cook_set_triangles3(cook, sections, triangles, count);
    cook_set_sides3(cook, sections, sides.items, sides.count);
    cook_free(cook, triangle_sides);
    cook_free(cook, order);
}

static void write_vertices(const volume_surface *surface, cook_sections *sections)
{
    blob_vertex3 *vertices = COOK_NEW(surface->cook, blob_vertex3, surface->vertices.count);
    for (size_t i = 0; i < surface->vertices.count; i++) {
        volume_to_floats(surface->vertices.items[i], vertices[i].position);
    }
    cook_set_vertices3(surface->cook, sections, vertices, surface->vertices.count);
}

void cook_read_cell3(cook_context *cook, const cubby_level *level, uint32_t cell, volume_points *points,
                     volume_planes *planes)
{
    const blob_range triangles = cell3_triangles(level, cell);
    points->count = 0;
    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        COOK_PUSH(cook, *points, cooked_corner(level, triangles.first + i / 3, i % 3));
    }
    if (planes != NULL) {
        planes->count = 0;
        for (size_t i = 0; i < points->count; i += 3) {
            COOK_PUSH(cook, *planes,
                      volume_triangle_plane(points->items[i], points->items[i + 1], points->items[i + 2]));
        }
    }
}

// Tries points ever closer to each triangle. Even a cub whose volume sums to nothing may have a lobe that is sound.
static bool find_inner_point(const cubby_level *level, uint32_t index, const volume_points *points,
                             const volume_planes *planes, blob_cell3 *cell)
{
    const double tolerance = blob_cell3_tolerance(cell);
    double step = volume_box_diagonal(cooked_cell_box(cell)) / 4;
    while (step > tolerance) {
        for (size_t i = 0; i < planes->count; i += planes->count / 64 + 1) {
            const triple middle = cook_mean_point(&(volume_points){&points->items[3 * i], 3, 3});
            float trial[3];
            volume_to_floats(triple_add(middle, triple_scale(planes->items[i].normal, step)), trial);
            if (cubbyi_cell3_depth(level, index, triple_from_floats(trial), &(triple){0}) > tolerance) {
                memcpy(cell->center, trial, sizeof(trial));
                return true;
            }
        }
        step /= 3;
    }
    return false;
}

static void shape_cell(const volume_surface *surface, const cubby_level *level, uint32_t index, blob_cell3 *cell,
                       volume_points *points, volume_planes *planes)
{
    cook_read_cell3(surface->cook, level, index, points, planes);
    if (points->count == 0) {
        COOK_PUSH(surface->cook, *points, cook_cub_position(surface, cell->cub));
    }
    const volume_box box = cook_bound_points(points);
    volume_to_floats(box.minimum, cell->minimum);
    volume_to_floats(box.maximum, cell->maximum);
    // The middle of the surface, by area, does not depend on how the sides were cut.
    triple center = points->items[0];
    double area = 0;
    for (size_t i = 0; i < planes->count; i++) {
        const volume_points triangle = {&points->items[3 * i], 3, 3};
        const double weight = triple_length(cook_polygon_cross(&triangle));
        area += weight;
        center = area > 0 ? triple_between(center, cook_mean_point(&triangle), weight / area) : center;
    }
    const double room = cook_find_kernel_point(planes, volume_box_diagonal(box), &center);
    volume_to_floats(center, cell->center);
    if (room <= blob_cell3_tolerance(cell) / 2) {
        cell->flags = find_inner_point(level, index, points, planes, cell) ? BLOB_CELL3_TANGLED : BLOB_CELL3_FLAT;
    }
}

static uint32_t fill_contents(const volume_surface *surface, cook_sections *sections, uint32_t cub)
{
    const uint32_t material = surface->source->cubs.items[cub].material;
    if (material == CUBBY_NONE) {
        return BLOB_CONTENTS_EMPTY;
    }
    return cook_add_contents(surface->cook, sections, &(blob_contents){.materials = (uint64_t)1 << material}, NULL);
}

void cook_write_cells3(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections)
{
    blob_cell3 *cells = COOK_NEW(surface->cook, blob_cell3, mesh->cell_count);
    write_vertices(surface, sections);
    write_sides(surface, mesh, sections, cells);
    cook_set_cells3(surface->cook, sections, cells, mesh->cell_count);
    volume_points points = {0};
    volume_planes planes = {0};
    for (uint32_t cub = 0; cub < surface->source->cubs.count; cub++) {
        const blob_range range = mesh->cubs[cub].cells;
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            cells[i].cub = cub;
            cells[i].contents = fill_contents(surface, sections, cub);
            shape_cell(surface, &sections->level, i, &cells[i], &points, &planes);
        }
    }
    cook_free(surface->cook, points.items);
    cook_free(surface->cook, planes.items);
}
