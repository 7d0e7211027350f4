// Draws all of a walker's chart, and divides it into districts: a few pieces each, all of which lead to each other.
#include "runtime/path/space/ground.h"

#include <string.h>

// Smaller districts make for faster searches, and for more floods to sign them.
enum {
    DISTRICTS_LEAST_SIZE = 2,    // in pieces
    DISTRICTS_USUAL_COUNT = 400, // in a large chart
};

// Lists every piece through `follower`, makes each a district of its own, and returns the first.
static uint32_t districts_list_pieces(ground_query *query, chart_stage *whole, uint32_t *piece_count)
{
    const space_query *space = query->space;
    uint32_t first = 0;
    for (uint32_t floor = 0; floor < space->floors.count; floor++) {
        cubbyi_join_floor(query, floor);
        const chart_entry *entry = &space->chart[floor];
        whole->gates |= entry->parts.gates | entry->exits.gates;
        for (uint32_t i = 0; i < entry->parts.count && !space->is_full; i++) {
            const uint32_t offset = ground_nth_piece(&entry->parts, i);
            ground_piece *piece = ground_piece_at(query, offset);
            piece->stamp = 0;
            piece->incoming = 0;
            piece->first_sign = whole->count;
            piece->leader = offset;
            piece->follower = first;
            piece->district_size = 1;
            piece->signpost = 0;
            whole->count += piece->portals.count;
            first = offset;
            (*piece_count)++;
        }
    }
    return first;
}

// Numbers a piece's portals, lists each for the piece that it leads to, and queues those that lead both ways by width.
static void districts_list_portals(const ground_query *query, const ground_piece *piece, path_heap *heap)
{
    for (uint32_t i = 0; i < piece->portals.count; i++) {
        const uint32_t offset = ground_nth_portal(piece, i);
        ground_portal *portal = ground_portal_at(query, offset);
        ground_piece *beyond = ground_piece_at(query, portal->piece);
        const float width = ground_distance(portal->ends[0], portal->ends[1]);
        portal->sign = piece->first_sign + i;
        portal->incoming = beyond->incoming;
        beyond->incoming = offset;
        if (portal->kind < GROUND_DROP && beyond->first_sign < piece->first_sign && width > 4 * query->seam) {
            path_heap_push(heap, -width, offset);
        }
    }
}

static uint32_t districts_find_leader(const ground_query *query, uint32_t piece)
{
    while (ground_piece_at(query, piece)->leader != piece) {
        piece = ground_piece_at(query, piece)->leader;
    }
    return piece;
}

// Makes one district of those on either side of a portal, unless the smaller or the sum is over its limit.
static void districts_unite(const ground_query *query, uint32_t offset, uint32_t most_smaller, uint32_t most)
{
    const ground_portal *portal = ground_portal_at(query, offset);
    ground_piece *districts[2] = {ground_piece_at(query, districts_find_leader(query, portal->owner)),
                                  ground_piece_at(query, districts_find_leader(query, portal->piece))};
    ground_piece *larger = districts[districts[1]->district_size > districts[0]->district_size];
    ground_piece *smaller = districts[larger == districts[0]];
    if (larger != smaller && smaller->district_size <= most_smaller &&
        larger->district_size + smaller->district_size <= most) {
        larger->district_size += smaller->district_size;
        smaller->leader = larger->leader;
    }
}

// As in Kruskal's algorithm, the widest portals go first, so that districts end at narrow places. A second round adds
// the scraps to their neighbours.
static void districts_form(const ground_query *query, path_heap *heap, uint32_t piece_count)
{
    const uint32_t count = heap->count;
    const uint32_t size = DISTRICTS_LEAST_SIZE + piece_count / DISTRICTS_USUAL_COUNT;
    while (heap->count > 0) {
        const path_heap_entry widest = path_heap_pop(heap);
        districts_unite(query, widest.item, size, size);
        heap->entries[heap->count] = widest;
    }
    for (uint32_t i = count; i > 0; i--) {
        districts_unite(query, heap->entries[i - 1].item, size / 3, 2 * size);
    }
}

// Lists each district's pieces behind its leader, and returns the number of districts.
static uint32_t districts_list_followers(const ground_query *query, uint32_t first)
{
    uint32_t count = 0;
    uint32_t others = 0;
    for (uint32_t offset = first; offset != 0; offset = first) {
        ground_piece *piece = ground_piece_at(query, offset);
        first = piece->follower;
        piece->leader = districts_find_leader(query, offset);
        piece->follower = piece->leader == offset ? 0 : others;
        others = piece->leader == offset ? others : offset;
        count += piece->leader == offset;
    }
    for (uint32_t offset = others; offset != 0; offset = others) {
        ground_piece *piece = ground_piece_at(query, offset);
        ground_piece *leader = ground_piece_at(query, piece->leader);
        others = piece->follower;
        piece->follower = leader->follower;
        leader->follower = offset;
    }
    return count;
}

// The entry after the floors' stands for the whole chart, and so depends on every gate that they do. Its `parts` count
// the portals. Its atlas outlasts a change of gates, unless its signposts have become too small.
static void districts_draw(ground_search *search, chart_entry *whole)
{
    ground_query *query = search->query;
    space_query *space = query->space;
    uint32_t piece_count = 0;
    whole->parts = (chart_stage){0, 0, 0};
    const uint32_t first = districts_list_pieces(query, &whole->parts, &piece_count);
    const uint32_t sign_count = whole->parts.count;
    space->is_full |=
        sign_count * sizeof(path_heap_entry) > (size_t)(search->last_node - search->nodes) * sizeof(ground_node);
    if (whole->exits.count == 0 ||
        ((const ground_atlas *)pool_item(space, whole->exits.count))->sign_capacity < sign_count) {
        whole->exits.count = cubbyi_take_from_pool(space, sizeof(ground_atlas));
        if (whole->exits.count != 0) {
            ground_atlas *fresh = (ground_atlas *)memset(pool_item(space, whole->exits.count), 0, sizeof *fresh);
            fresh->sign_capacity = sign_count + sign_count / 8;
        }
    }
    if (space->is_full) {
        return;
    }
    path_heap heap = {(path_heap_entry *)(void *)search->nodes, 0};
    for (uint32_t offset = first; offset != 0; offset = ground_piece_at(query, offset)->follower) {
        districts_list_portals(query, ground_piece_at(query, offset), &heap);
    }
    districts_form(query, &heap, piece_count);
    ground_atlas *atlas = (ground_atlas *)pool_item(space, whole->exits.count);
    atlas->district_count = districts_list_followers(query, first);
    atlas->posted = 0;
    whole->parts.first = whole->exits.count;
}

bool cubbyi_ready_ground_flood(ground_search *search, bool is_backward)
{
    const space_query *space = search->query->space;
    chart_entry *whole = &space->chart[space->floors.count];
    if (whole->parts.first == 0) {
        districts_draw(search, whole);
    }
    search->atlas = (ground_atlas *)pool_item(space, whole->parts.first);
    search->goal_piece = NULL;
    search->goal = (cubby_vec2){0, 0};
    search->signs = NULL;
    search->toll = 0;
    search->greed = 0;
    search->is_backward = is_backward;
    return !space->is_full;
}
