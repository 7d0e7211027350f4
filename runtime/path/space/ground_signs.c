// Signs the portals that lead to a district: the method of arc flags (Lauther, 2004). A shortest path enters the
// district by one of its doors, so floods back from those find the portals that such a path can take, and which of them
// follows which. A search that keeps to the signs hardly strays.
#include "runtime/path/space/ground.h"

#include <string.h>

enum {
    SIGNS_SMALL_CHART = 1 << 19, // in signs, for all of its districts together
};

// The *reach* is this part of a district's breadth. A portal that is wider has a door at each end as well.
#define SIGNS_REACH 0.2F

// Within this many reaches of a door, the signs allow any turn.
#define SIGNS_NEAR 4

// A path that is led to the wrong door is longer by twice their distance at most. So only one flood covers the whole
// chart, and each of the others ends at this many times the distance from its door to an earlier one.
#define SIGNS_FAR 16

// On a trip of fewer reaches than this, it matters where on a door the path comes in.
#define SIGNS_SHORT_TRIP 2

// A flood pays this many reaches for each portal that has no sign yet. So of ways that are as good as each other it
// takes the one with fewest portals, and later floods take the same.
#define SIGNS_TOLL 0.025F

// Estimates are raised by this factor, so that of the many nearly equal ways across open ground few are tried.
#define SIGNS_GREED 1.04F

// Its signs follow it: for each portal, 0 if it does not lead to the district, or else a bit for each portal that may
// be taken next, by its number in its piece modulo 8.
typedef struct ground_signpost {
    uint64_t tastes;
    uint32_t leader;
    float reach;
} ground_signpost;

// A place on a district's border, where a path may come in.
typedef struct signs_door {
    cubby_vec2 point;
    uint32_t piece;
    float width;
    float limit; // of the cost to which its flood goes
} signs_door;

typedef struct signs_doors {
    signs_door *items;
    size_t count;
    size_t capacity;
    float reach;
} signs_doors;

// Signs the portals that lead into a piece, and lists those that come from outside: the middle of each, and the ends of
// a wide one.
static void signs_list_doors(const ground_query *query, uint32_t piece, uint8_t *signs, signs_doors *doors)
{
    for (uint32_t k = ground_piece_at(query, piece)->incoming; k != 0; k = ground_portal_at(query, k)->incoming) {
        const ground_portal *portal = ground_portal_at(query, k);
        const ground_passage way = ground_view_portal(portal, true);
        if (!ground_may_take(query, portal)) {
            continue;
        }
        signs[portal->sign] = GROUND_ANY_SIGNED;
        query->space->is_full |= doors->count + 3 > doors->capacity;
        if (ground_piece_at(query, way.piece)->leader == ground_piece_at(query, piece)->leader ||
            query->space->is_full) {
            continue;
        }
        const float width = ground_distance(way.ends[0], way.ends[1]);
        doors->items[doors->count++] =
            (signs_door){ground_between(way.ends[0], way.ends[1], 0.5), piece, width, INFINITY};
        for (int i = 0; i < 2 && width > doors->reach; i++) {
            doors->items[doors->count++] = (signs_door){way.ends[i], piece, 0, INFINITY};
        }
    }
}

static void signs_flood(ground_search *search, uint8_t *signs, signs_door door, float near_cost)
{
    cubbyi_start_ground_search(search, door.piece, door.point);
    cubbyi_advance_ground_search(search);
    for (const ground_node *node = NULL;
         (node = cubbyi_advance_ground_search(search)) != NULL && node->cost <= door.limit;) {
        const ground_node *next = node->parent;
        const bool is_near = next->portal == NULL || node->cost < near_cost;
        signs[node->portal->sign] |=
            (uint8_t)(is_near ? GROUND_ANY_SIGNED : 1U << (next->portal->sign - next->piece->first_sign) % 8);
    }
}

// Floods from the door whose flood must go farthest, or the widest such, and shortens the floods of those near it.
static void signs_serve_door(ground_search *search, uint8_t *signs, signs_doors *doors)
{
    signs_door *items = doors->items;
    size_t best = 0;
    for (size_t i = 1; i < doors->count; i++) {
        const bool is_wider = items[i].limit == items[best].limit && items[i].width > items[best].width;
        best = is_wider || items[i].limit > items[best].limit ? i : best;
    }
    const signs_door door = items[best];
    const float near_cost = SIGNS_NEAR * doors->reach;
    items[best] = items[--doors->count];
    signs_flood(search, signs, door, near_cost);
    for (signs_door *other = items; other < items + doors->count && door.limit > near_cost; other++) {
        const float price =
            cubbyi_price_ground_point(search, ground_piece_at(search->query, other->piece), other->point);
        const float apart = path_most(price, ground_distance(door.point, other->point));
        other->limit = path_least(other->limit, path_most(near_cost, SIGNS_FAR * apart));
    }
}

static void signs_post(ground_search *search, ground_signpost *post)
{
    const ground_query *query = search->query;
    uint8_t *signs = (uint8_t *)memset(post + 1, 0, search->atlas->sign_capacity);
    cubby_vec2 box[2] = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (uint32_t offset = post->leader; offset != 0; offset = ground_piece_at(query, offset)->follower) {
        ground_widen_box(box, ground_piece_at(query, offset)->box[0]);
        ground_widen_box(box, ground_piece_at(query, offset)->box[1]);
    }
    signs_doors doors = {(signs_door *)(void *)search->route.stops, 0, 4 * (size_t)search->route.capacity,
                         SIGNS_REACH * ground_distance(box[0], box[1])};
    for (uint32_t offset = post->leader; offset != 0; offset = ground_piece_at(query, offset)->follower) {
        signs_list_doors(query, offset, signs, &doors);
    }
    post->reach = doors.reach;
    search->posted = signs;
    search->toll = SIGNS_TOLL * doors.reach;
    while (doors.count > 0 && !query->space->is_full) {
        signs_serve_door(search, signs, &doors);
    }
}

// A hash of what decides an agent's ways, besides its chart.
static uint64_t signs_name_tastes(const path_agent *agent)
{
    uint64_t hash = agent->ignored_link_kinds;
    cubby_mask costly = agent->costly;
    for (uint32_t material = 0; costly != 0; material++, costly >>= 1) {
        uint32_t cost = 0;
        if ((costly & 1U) != 0) {
            memcpy(&cost, &agent->costs[material], sizeof cost);
        }
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U + cost + 1;
    }
    return hash;
}

// Finds a district's signpost, or makes it. When all are in use, it takes the oldest. NULL if there is no room.
static const ground_signpost *signs_find_post(ground_search *search, uint32_t leader)
{
    space_query *space = search->query->space;
    ground_atlas *atlas = search->atlas;
    uint32_t *offset = &ground_piece_at(search->query, leader)->signpost;
    ground_signpost *post = (ground_signpost *)pool_item(space, *offset);
    const uint64_t tastes = signs_name_tastes(space->agent);
    if (*offset == 0 || post->leader != leader) {
        uint32_t *slot = &atlas->signposts[atlas->posted++ % GROUND_MOST_SIGNPOSTS];
        *slot = *slot != 0 ? *slot : cubbyi_take_from_pool(space, sizeof(ground_signpost) + atlas->sign_capacity);
        *offset = *slot;
        post = (ground_signpost *)pool_item(space, *offset);
    } else if (post->tastes == tastes) {
        return post;
    }
    if (*offset != 0) {
        *post = (ground_signpost){tastes, leader, 0};
        signs_post(search, post);
    }
    return space->is_full ? NULL : post;
}

// A small chart gets all of its signs with its first trip, so that no later one is slow.
static void signs_post_all(ground_search *search)
{
    const space_query *space = search->query->space;
    ground_atlas *atlas = search->atlas;
    const bool is_worth_it =
        !atlas->has_served && (uint64_t)atlas->district_count * atlas->sign_capacity <= SIGNS_SMALL_CHART;
    atlas->has_served = true;
    for (uint32_t floor = 0; is_worth_it && floor < space->floors.count; floor++) {
        const chart_stage *parts = &space->chart[floor].parts;
        for (uint32_t i = 0; i < parts->count && !space->is_full; i++) {
            signs_find_post(search, ground_piece_at(search->query, ground_nth_piece(parts, i))->leader);
        }
    }
}

bool cubbyi_aim_ground_search(ground_search *search, const ground_spot *start, const ground_spot *goal)
{
    const ground_query *query = search->query;
    const ground_piece *from = ground_piece_at(query, start->piece);
    const ground_piece *to = ground_piece_at(query, goal->piece);
    if (!cubbyi_ready_ground_flood(search, true)) {
        return false;
    }
    signs_post_all(search);
    const ground_signpost *post = signs_find_post(search, to->leader);
    if (post == NULL) {
        return false;
    }
    search->goal_piece = to;
    search->goal = goal->point;
    search->signs = (const uint8_t *)(post + 1);
    search->greed = space_may_take_links(query->space) ? 0 : SIGNS_GREED;
    search->short_cost = SIGNS_SHORT_TRIP * post->reach;
    search->is_backward = false;
    bool has_way = from->leader == to->leader;
    for (uint32_t i = 0; i < from->portals.count && !has_way; i++) {
        has_way = search->signs[from->first_sign + i] != 0;
    }
    return has_way;
}
