#include "runtime/path/plane/chart.h"

#include "runtime/path/agent.h"

#include <string.h>

uint64_t cubbyi_chart_size(plane_counts capacities)
{
    const uint64_t size =
        sizeof(plane_store) + (capacities.sites + 1ULL) * sizeof(plane_site) +
        (capacities.rooms + 1ULL) * sizeof(plane_room) + (capacities.portals + 1ULL) * sizeof(plane_portal) +
        (capacities.members + 1ULL) * sizeof(plane_member) + (capacities.starts + 1ULL) * sizeof(uint32_t);
    return path_align(size);
}

plane_chart cubbyi_open_chart(void *memory)
{
    plane_chart chart;
    chart.store = (plane_store *)memory;
    const plane_counts *capacities = &chart.store->capacities;
    chart.sites = (plane_site *)(void *)(chart.store + 1);
    chart.rooms = (plane_room *)(void *)(chart.sites + capacities->sites + 1);
    chart.portals = (plane_portal *)(void *)(chart.rooms + capacities->rooms + 1);
    chart.members = (plane_member *)(void *)(chart.portals + capacities->portals + 1);
    chart.starts = (uint32_t *)(void *)(chart.members + capacities->members + 1);
    return chart;
}

void cubbyi_init_chart(void *memory, plane_counts capacities)
{
    plane_store *store = (plane_store *)memory;
    memset(store, 0, sizeof *store);
    store->capacities = capacities;
    const plane_chart chart = cubbyi_open_chart(memory);
    const cubby_vec2 origin = {0, 0};
    for (uint32_t site = 0; site < PLANE_FIRST_SITE; site++) {
        cubbyi_add_site(&chart, origin, PLANE_SITE_FREE);
    }
}

uint32_t cubbyi_add_room(const plane_chart *chart, uint32_t cell, float cost)
{
    plane_store *store = chart->store;
    const uint32_t index = chart_take(store, &store->counts.rooms, store->capacities.rooms);
    plane_room *room = &chart->rooms[index];
    memset(room, 0, sizeof *room);
    memset(room->vertices, 0xFF, sizeof room->vertices);
    room->cell = cell;
    room->cost = cost;
    room->first_link = CUBBY_NONE;
    return index;
}

uint32_t cubbyi_add_site(const plane_chart *chart, cubby_vec2 point, plane_site_kind kind)
{
    plane_store *store = chart->store;
    const uint32_t index = chart_take(store, &store->counts.sites, store->capacities.sites);
    plane_site *site = &chart->sites[index];
    memset(site, 0, sizeof *site);
    site->point = point;
    site->kind = (uint8_t)kind;
    site->row = CUBBY_NONE;
    return index;
}

// Takes the next record of an array for the end of a range.
static uint32_t chart_extend(plane_store *store, uint32_t *count, uint32_t capacity, blob_range *range)
{
    range->first = range->count == 0 ? *count : range->first;
    range->count += *count < capacity;
    return chart_take(store, count, capacity);
}

void cubbyi_add_portal(const plane_chart *chart, uint32_t room, const plane_portal *portal)
{
    plane_store *store = chart->store;
    blob_range *range = &chart->rooms[room].portals;
    plane_portal *added =
        &chart->portals[chart_extend(store, &store->counts.portals, store->capacities.portals, range)];
    *added = *portal;
    added->length = (float)pair_distance(portal->from, portal->to);
}

void cubbyi_add_member(const plane_chart *chart, uint32_t room, uint32_t site)
{
    plane_store *store = chart->store;
    const plane_member member = {chart->sites[site].point, site};
    blob_range *range = &chart->rooms[room].members;
    chart->members[chart_extend(store, &store->counts.members, store->capacities.members, range)] = member;
}

void cubbyi_add_start(const plane_chart *chart, uint32_t site, uint32_t room)
{
    plane_store *store = chart->store;
    plane_site *record = &chart->sites[site];
    blob_range range = {record->first_start, record->start_count};
    chart->starts[chart_extend(store, &store->counts.starts, store->capacities.starts, &range)] = room;
    record->first_start = range.first;
    record->start_count = range.count & 0x7FFFFFU;
}
