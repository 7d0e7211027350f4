// Listing the bodies near a point.
#include "runtime/shape/body/search.h"

// A body that is in several of the flood's cells is listed from the first of them.
static void list_body_if_near(body_search *search, const bucket_place *entry)
{
    const shape_query *query = search->flood.query;
    const body_record *record = &search->arrays.records[entry->body];
    const bucket_place *first = &search->arrays.places[record->first_place];
    while (!flood_is_marked(&search->flood, first->cell)) {
        first = &search->arrays.places[first->next];
    }
    const triple center = triple_from_floats(record->center);
    const rounded_box sum = body_plus_shape(query, record);
    if (first == entry && cubbyi_separation_from_body(&center, &sum, query->from).gap <= 0) {
        cubby_index_list *found = (cubby_index_list *)search->state;
        if (found->items != NULL && found->count < found->capacity) {
            found->items[found->count] = entry->body;
        }
        found->count++;
    }
}

static cubby_status find_near_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                                     cubby_index_list *found)
{
    found->count = 0;
    const cubby_status status = cubbyi_admit_body_query(query, bodies);
    query->cell = status == CUBBY_OK ? cubbyi_locate_for_shape(query, query->from) : CUBBY_NONE;
    if (query->cell == CUBBY_NONE) {
        return status;
    }
    body_search search;
    cubbyi_begin_body_search(&search, query, bodies, filter, list_body_if_near, found);
    // All the cells are marked before any body is met.
    search.flood.enter = NULL;
    spread_flood(&search.flood);
    for (uint32_t i = 0; i < search.flood.count; i++) {
        cubbyi_search_cell_buckets(&search, search.flood.cells[i]);
    }
    cubbyi_end_flood(&search.flood);
    return found->items != NULL && found->count > found->capacity ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
}

cubby_status cubby_bodies_near2(const cubby_level *level, const cubby_bodies *bodies, cubby_vec2 point, uint32_t cell,
                                float distance, const cubby_body_filter *body_filter, cubby_scratch *scratch,
                                cubby_index_list *found)
{
    const cubby_shape2 circle = {.radius = distance};
    const cubby_ray2 spot = {point, point, cell};
    shape_query query = shape_query2(level, &spot, circle, NULL, scratch);
    return find_near_bodies(&query, bodies, body_filter, found);
}

cubby_status cubby_bodies_near3(const cubby_level *level, const cubby_bodies *bodies, cubby_vec3 point, uint32_t cell,
                                float distance, const cubby_body_filter *body_filter, cubby_scratch *scratch,
                                cubby_index_list *found)
{
    const cubby_ray3 spot = {point, point, cell};
    shape_query query = shape_query3(level, &spot, distance, NULL, scratch);
    return find_near_bodies(&query, bodies, body_filter, found);
}
