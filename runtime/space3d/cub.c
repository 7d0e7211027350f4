// Reading cubs, cells and sides.
#include "runtime/space3d/cell3.h"

#include "cubby/cub.h"
#include "cubby/ray.h"

#include <string.h>

static cubby_vec3 cub_vector(const float position[3])
{
    return (cubby_vec3){position[0], position[1], position[2]};
}

cubby_space_info3 cubby_get_space_info3(const cubby_level *level)
{
    if (level_space3_count(level) == 0) {
        return (cubby_space_info3){0};
    }
    const blob_space3 *space = level_space3(level);
    return (cubby_space_info3){
        .volume = space->volume,
        .cub_count = level_cubs_count(level),
        .link_count = space->link_count,
        .portal_count = space->portal_count,
        .component_count = space->component_count,
        .source_vertex_count = space->source_vertex_count,
        .expected_crossings = space->expected_crossings,
        .carved = space->is_carved != 0,
    };
}

bool cubby_get_cub(const cubby_level *level, uint32_t index, cubby_cub *cub)
{
    if (index >= level_cubs_count(level)) {
        return false;
    }
    const blob_cub record = level_cubs_at(level, index);
    const blob_cell3 *cells = &level_cells3(level)[record.cells.first];
    blob_cell3 whole = record.cells.count > 0 ? cells[0] : (blob_cell3){0};
    for (uint32_t i = 1; i < record.cells.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            whole.minimum[axis] =
                cells[i].minimum[axis] < whole.minimum[axis] ? cells[i].minimum[axis] : whole.minimum[axis];
            whole.maximum[axis] =
                cells[i].maximum[axis] > whole.maximum[axis] ? cells[i].maximum[axis] : whole.maximum[axis];
        }
    }
    *cub = (cubby_cub){
        .name = level_string(level, record.name),
        .trigger = level_string(level, record.trigger),
        .material = record.material,
        .component = record.component,
        .first_cell = record.cells.first,
        .cell_count = record.cells.count,
        .center = cub_vector(whole.center),
        .minimum = cub_vector(whole.minimum),
        .maximum = cub_vector(whole.maximum),
        .volume = record.volume,
        .flat = (record.flags & BLOB_CUB_FLAT) != 0,
        .inverted = (record.flags & BLOB_CUB_INVERTED) != 0,
        .concave = (record.flags & BLOB_CUB_CONCAVE) != 0,
        .overlaps = (record.flags & BLOB_CUB_OVERLAPS) != 0,
    };
    return true;
}

uint32_t cubby_find_cub(const cubby_level *level, const char *name)
{
    uint32_t found = CUBBY_NONE;
    uint32_t low = 0;
    uint32_t high = name == NULL ? 0 : level_cubs_by_name_count(level);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t cub = level_cubs_by_name_at(level, middle);
        const int order = strcmp(level_string(level, LEVEL_FIELD(level, cubs, blob_cub, cub, name)), name);
        found = order == 0 ? cub : found;
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

uint32_t cubby_locate_cub(const cubby_level *level, cubby_vec3 point, uint32_t cell)
{
    const uint32_t found = cubby_locate3(level, point, cell);
    return found == CUBBY_NONE ? CUBBY_NONE : level_cells3(level)[found].cub;
}

uint32_t cubby_locate_named_cub(const cubby_level *level, cubby_vec3 point)
{
    uint32_t margins = 0;
    const blob_range candidates = cubbyi_find_candidates3(level, &point, &margins);
    for (uint32_t i = 0; i < candidates.count; i++) {
        const uint32_t cell = level_candidates3(level)[candidates.first + i].cell;
        const uint32_t cub = level_cells3(level)[cell].cub;
        if ((LEVEL_FIELD(level, cubs, blob_cub, cub, name) | LEVEL_FIELD(level, cubs, blob_cub, cub, trigger)) != 0 &&
            cubby_locate3(level, point, cell) == cell) {
            return cub;
        }
    }
    return CUBBY_NONE;
}

uint32_t cubby_locate_in_cub(const cubby_level *level, cubby_vec3 point, uint32_t cub)
{
    const blob_range cells = cub < level_cubs_count(level) ? level_cubs_at(level, cub).cells : (blob_range){0, 0};
    for (uint32_t cell = cells.first; cell < cells.first + cells.count; cell++) {
        if (cubby_locate3(level, point, cell) == cell) {
            return cell;
        }
    }
    return CUBBY_NONE;
}

bool cubby_get_cell3(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_cell3 *cell)
{
    if (index >= level_cells3_count(level)) {
        return false;
    }
    const blob_cell3 *record = &level_cells3(level)[index];
    const query_filter resolved = resolve_filter(level, filter);
    *cell = (cubby_cell3){
        .cub = record->cub,
        .first_side = record->sides.first,
        .side_count = record->sides.count,
        .flat = (record->flags & BLOB_CELL3_FLAT) != 0,
        .blocked = contents_block(level, record->contents, &resolved),
        .materials = level_contents(level)[record->contents].materials,
        .center = cub_vector(record->center),
        .minimum = cub_vector(record->minimum),
        .maximum = cub_vector(record->maximum),
    };
    return true;
}

bool cubby_get_side3(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_side3 *side)
{
    if (index >= level_sides3_count(level)) {
        return false;
    }
    const blob_side3 record = level_sides3_at(level, index);
    const blob_contents *contents = &level_contents(level)[record.contents];
    const query_filter resolved = resolve_filter(level, filter);
    *side = (cubby_side3){
        .triangles = level_triangles3(level)[record.triangles.first].vertices,
        .triangle_count = record.triangles.count,
        .kind = (cubby_side_kind)record.kind,
        .neighbour = record.neighbour,
        .twin = record.twin,
        .material = record.kind == BLOB_SIDE_WALL || contents->materials != 0 ? record.material : CUBBY_NONE,
        .gate = contents->gate_count != 0 ? level_contents_members(level)[contents->first_member] : CUBBY_NONE,
        .blocked = cubbyi_find_side_blocker3(level, &record, &resolved).blocks,
        .seals = record.seals != 0,
    };
    if (side->material == CUBBY_NONE && side->gate != CUBBY_NONE) {
        side->material = level_gates(level)[side->gate].material;
    }
    return true;
}
