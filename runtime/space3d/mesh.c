// The walls and hulls of a 3D level, for drawing and for other engines.
#include "runtime/space3d/cell3.h"

#include "cubby/cub.h"

const cubby_vec3 *cubby_get_vertices3(const cubby_level *level, size_t *count)
{
    *count = level_vertices3_count(level);
    return (const cubby_vec3 *)(const void *)level_vertices3(level);
}

size_t cubby_get_wall_mesh(const cubby_level *level, cubby_mask materials, uint32_t *indices, size_t capacity)
{
    size_t count = 0;
    for (uint32_t i = 0; i < level_sides3_count(level); i++) {
        const blob_side3 side = level_sides3_at(level, i);
        const bool is_wall = side.kind == BLOB_SIDE_WALL || level_contents(level)[side.contents].materials != 0;
        if (!is_wall || (materials >> side.material & 1) == 0) {
            continue;
        }
        for (size_t corner = 0; corner < 3 * (size_t)side.triangles.count; corner++, count++) {
            if (count < capacity) {
                indices[count] = level_triangles3(level)[side.triangles.first + corner / 3].vertices[corner % 3];
            }
        }
    }
    return count;
}

bool cubby_get_wall_side(const cubby_level *level, uint32_t index, cubby_wall_side *side)
{
    if (index >= level_walls3_count(level)) {
        return false;
    }
    const blob_wall3 *wall = &level_walls3(level)[index];
    const uint32_t *corners = level_wall_corners3(level) + wall->corners.first;
    triple center = {0, 0, 0};
    triple normal = {0, 0, 0};
    for (uint32_t i = 0; i < wall->corners.count; i++) {
        const triple from = triple_from_floats(level_vertices3(level)[corners[i]].position);
        const triple to = triple_from_floats(level_vertices3(level)[corners[(i + 1) % wall->corners.count]].position);
        center = triple_step(center, from, 1 / (double)wall->corners.count);
        normal = triple_step(normal, triple_cross(from, to), 1);
    }
    *side = (cubby_wall_side){
        .corners = corners,
        .corner_count = wall->corners.count,
        .cub = wall->cub,
        .face = wall->face,
        .material = wall->material,
        .gate = wall->gate,
        .neighbour = wall->neighbour,
        .center = triple_to3(center),
        .normal = triple_to3(cell3_direction(normal)),
    };
    return true;
}

bool cubby_get_cub_hull(const cubby_level *level, uint32_t cub, cubby_cub_hull *hull)
{
    if (cub >= level_cub_hulls_count(level)) {
        return false;
    }
    const blob_range range = level_cub_hulls(level)[cub];
    *hull = (cubby_cub_hull){
        .triangles = range.count == 0 ? NULL : level_cub_hull_triangles(level)[range.first].vertices,
        .triangle_count = range.count,
    };
    return true;
}
