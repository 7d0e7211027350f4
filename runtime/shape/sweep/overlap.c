// What a shape overlaps: materials, sensors, gates, cubs and areas.
#include "runtime/shape/sweep/area.h"
#include "runtime/shape/sweep/flood.h"

#include <string.h>

// A set of indices, kept in the marks that the flood leaves free.
typedef struct overlap_set {
    cubby_index_list *list;
    size_t first_mark;
    uint32_t size;
    uint32_t lowest;
    uint32_t end;
} overlap_set;

typedef struct overlap_search {
    cubby_overlap result;
    overlap_set cubs;
    overlap_set gates;
    overlap_set sensors;
    float *areas;
} overlap_search;

static overlap_set make_overlap_set(cubby_index_list *list, size_t *next_mark, uint32_t size)
{
    const overlap_set set = {list, *next_mark, list->items != NULL ? size : 0, size, 0};
    *next_mark += size;
    return set;
}

static void add_to_overlap_set(cell_flood *flood, overlap_set *set, uint32_t index)
{
    if (index < set->size) {
        const size_t mark = set->first_mark + index;
        flood->marks[mark / 32] |= 1U << (mark % 32);
        set->lowest = index < set->lowest ? index : set->lowest;
        set->end = index >= set->end ? index + 1 : set->end;
    }
}

// Moves a set into its list, and returns whether it fitted.
static bool empty_overlap_set(cell_flood *flood, const overlap_set *set)
{
    cubby_index_list *list = set->list;
    for (size_t mark = set->first_mark + set->lowest; mark < set->first_mark + set->end; mark++) {
        if (flood->marks[mark / 32] == 0) {
            mark |= 31;
        } else if (flood_is_marked(flood, mark)) {
            flood->marks[mark / 32] &= ~(1U << (mark % 32));
            if (list->count < list->capacity) {
                list->items[list->count] = (uint32_t)(mark - set->first_mark);
            }
            list->count++;
        }
    }
    return list->count <= list->capacity;
}

static cubby_mask note_overlapped_contents(cell_flood *flood, uint32_t contents)
{
    const cubby_level *level = flood->query->level;
    const blob_contents *record = &level_contents(level)[contents];
    overlap_search *search = (overlap_search *)flood->state;
    for (uint32_t i = 0; i < record->gate_count + record->sensor_count; i++) {
        overlap_set *set = i < record->gate_count ? &search->gates : &search->sensors;
        add_to_overlap_set(flood, set, level_contents_members(level)[record->first_member + i]);
    }
    const cubby_mask materials = cubbyi_present_materials(level, contents, flood->filter.gates);
    search->result.materials |= materials | record->one_way_materials;
    return materials;
}

static bool meet_overlapped_face(cell_flood *flood, const flood_face *face)
{
    const shape_query *query = flood->query;
    const shape_separation separation = cubbyi_face_separation(&face->geometry, &query->shape, query->from);
    if (!separation_overlaps(&separation, &query->shape)) {
        return false;
    }
    overlap_search *search = (overlap_search *)flood->state;
    note_overlapped_contents(flood, face->contents);
    if (face->blocker.blocks && !face->blocker.one_way) {
        search->result.solid = true;
        search->result.materials |= (cubby_mask)1 << (face->blocker.material % BLOB_MOST_MATERIALS);
    }
    return true;
}

static bool enter_overlapped_cell(cell_flood *flood, uint32_t cell)
{
    const shape_query *query = flood->query;
    overlap_search *search = (overlap_search *)flood->state;
    float *areas = search->areas;
    const cubby_mask materials = note_overlapped_contents(flood, flood_cell_contents(query->level, cell));
    if (in_3d(query->dimensions)) {
        add_to_overlap_set(flood, &search->cubs, level_cells3(query->level)[cell].cub);
    } else if (areas != NULL && materials != 0) {
        const float area = (float)cubbyi_shared_area2(query->level, cell, &query->shape, query->from);
        for (uint32_t material = 0; material < BLOB_MOST_MATERIALS; material++) {
            areas[material] += ((materials >> material) & 1U) != 0 ? area : 0;
        }
    }
    return true;
}

static cubby_overlap find_overlap(shape_query *query, cubby_overlap_details *details)
{
    details->sensors.count = 0;
    details->gates.count = 0;
    details->cubs.count = 0;
    if (details->areas != NULL) {
        memset(details->areas, 0, BLOB_MOST_MATERIALS * sizeof(float));
    }
    const cubby_status status = cubbyi_admit_shape_query(query);
    if (status != CUBBY_OK) {
        return (cubby_overlap){.cell = CUBBY_NONE, .solid = true, .status = (uint8_t)status};
    }
    const cubby_point_info start = cubbyi_test_shape_start(query);
    overlap_search search = {.result = {start.materials, start.cell, start.solid, start.status, {0}},
                             .areas = details->areas};
    if (start.cell == CUBBY_NONE) {
        return search.result;
    }
    size_t next_mark = (flood_cell_count(query->level) | (size_t)31) + 1;
    search.cubs = make_overlap_set(&details->cubs, &next_mark, flood_cell_count(query->level));
    search.gates = make_overlap_set(&details->gates, &next_mark, level_gates_count(query->level));
    search.sensors = make_overlap_set(&details->sensors, &next_mark, level_sensors_count(query->level));
    query->cell = start.cell;
    cell_flood flood;
    cubbyi_begin_flood(&flood, query, FLOOD_MEET_ALL, meet_overlapped_face, &search);
    flood.enter = enter_overlapped_cell;
    spread_flood(&flood);
    cubbyi_end_flood(&flood);
    const bool cubs_fit = empty_overlap_set(&flood, &search.cubs);
    const bool gates_fit = empty_overlap_set(&flood, &search.gates);
    const bool sensors_fit = empty_overlap_set(&flood, &search.sensors);
    search.result.status = cubs_fit && gates_fit && sensors_fit ? CUBBY_OK : CUBBY_ERROR_BUFFER_FULL;
    return search.result;
}

cubby_overlap cubby_overlap2(const cubby_level *level, cubby_vec2 center, uint32_t cell, cubby_shape2 shape,
                             const cubby_filter *filter, cubby_scratch *scratch, cubby_overlap_details *details)
{
    const cubby_ray2 spot = {center, center, cell};
    shape_query query = shape_query2(level, &spot, shape, filter, scratch);
    cubby_overlap_details none = {0};
    return find_overlap(&query, details != NULL ? details : &none);
}

cubby_overlap cubby_overlap_shape3(const cubby_level *level, cubby_vec3 center, uint32_t cell, cubby_shape3 shape,
                                   const cubby_filter *filter, cubby_scratch *scratch, cubby_overlap_details *details)
{
    const cubby_ray3 spot = {center, center, cell};
    shape_query query = shape_query3_of(level, &spot, shape, filter, scratch);
    cubby_overlap_details none = {0};
    return find_overlap(&query, details != NULL ? details : &none);
}

cubby_overlap cubby_overlap3(const cubby_level *level, cubby_vec3 center, uint32_t cell, float radius,
                             const cubby_filter *filter, cubby_scratch *scratch, cubby_overlap_details *details)
{
    return cubby_overlap_shape3(level, center, cell, (cubby_shape3){.radius = radius}, filter, scratch, details);
}
