// Draws the second stage of a walker's chart: the portals by which it can leave each piece.
#include "runtime/path/space/ground.h"

// Floors whose gradients differ by less than this lie in one plane.
#define PORTALS_SAME_GRADIENT 1e-6

// A step that grows by this much for each unit along it, and by more than a trifle, is worth a detour to its low end.
#define PORTALS_SNAG 0.1

void cubbyi_draft_portal(ground_query *query, const ground_portal *portal)
{
    if (query->draft_count == query->draft_capacity) {
        query->space->is_full = true;
    } else {
        query->drafts[query->draft_count++] = *portal;
    }
}

void cubbyi_narrow_range(double range[2], double first, double last)
{
    if (first < 0 && last < 0) {
        range[1] = -1;
    } else if (first < 0) {
        range[0] = larger_double(range[0], first / (first - last));
    } else if (last < 0) {
        range[1] = smaller_double(range[1], first / (first - last));
    }
}

// Drafts the stretch that an edge of one piece shares with an edge of another, as far as the step is low enough.
static void portals_match_edges(ground_query *query, const uint32_t pieces[2], const cubby_vec2 own[2],
                                const cubby_vec2 other[2])
{
    const pair2 along = pair_between(own[0], own[1]);
    const double square = pair_dot(along, along);
    const double first = pair_dot(along, pair_between(own[0], other[1]));
    const double last = pair_dot(along, pair_between(own[0], other[0]));
    if (first >= last || last <= 0 || first >= square) {
        return;
    }
    cubby_vec2 ends[2] = {first > 0 ? other[1] : own[0], last < square ? other[0] : own[1]};
    const ground_plane *from = &ground_piece_at(query, pieces[0])->plane;
    const ground_plane *to = &ground_piece_at(query, pieces[1])->plane;
    double rises[2];
    for (int i = 0; i < 2; i++) {
        if (!pair_is_within(pair_to_segment(ends[i], own[0], own[1]), query->seam) ||
            !pair_is_within(pair_to_segment(ends[i], other[0], other[1]), query->seam)) {
            return;
        }
        rises[i] = plane_height(to, ends[i]) - plane_height(from, ends[i]);
        if (fabs(rises[i]) > query->seam) {
            // A riser stands under the edge of the higher piece.
            const cubby_vec2 *top = rises[i] > 0 ? other : own;
            ends[i] = pair_move(ends[i], pair_to_segment(ends[i], top[0], top[1]), 1);
        }
    }
    double range[2] = {0, 1};
    cubbyi_narrow_range(range, query->step - rises[0], query->step - rises[1]);
    cubbyi_narrow_range(range, query->step + rises[0], query->step + rises[1]);
    if ((range[1] - range[0]) * pair_distance(ends[0], ends[1]) > query->seam) {
        const bool is_flush = pair_is_within(pair_step(from->gradient, to->gradient, -1), PORTALS_SAME_GRADIENT) &&
                              fabs(rises[0]) <= query->space->agent->slop;
        const bool is_snag =
            fabs(rises[0] - rises[1]) > PORTALS_SNAG * pair_distance(ends[0], ends[1]) + query->step / 8;
        const bool is_even = plane_is_gentle(from) && plane_is_gentle(to) && fabs(rises[0] - rises[1]) <= query->seam;
        const ground_portal portal = {{range[1] == 1 ? ends[1] : ground_between(ends[0], ends[1], range[1]),
                                       ground_between(ends[0], ends[1], range[0])},
                                      {0, 0},
                                      pieces[0],
                                      pieces[1],
                                      (uint32_t)(is_flush ? GROUND_FLUSH : (is_snag ? GROUND_SNAG : GROUND_CREASE)),
                                      {is_even ? (float)fabs(rises[0]) : -1},
                                      0,
                                      0};
        cubbyi_draft_portal(query, &portal);
    }
}

// Floors that cross at a tiny angle overlap in a band, where neither is surely the higher. So the stretch of an edge
// that runs inside a piece at the same height is a portal too. It leads out of the edge's piece, or with `is_inward`
// into it.
static void portals_match_overlap(ground_query *query, const uint32_t pieces[2], const cubby_vec2 edge[2],
                                  bool is_inward)
{
    const ground_piece *own = ground_piece_at(query, pieces[is_inward]);
    const ground_piece *other = ground_piece_at(query, pieces[!is_inward]);
    const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, other->corners.first);
    const double rises[2] = {plane_height(&other->plane, edge[0]) - plane_height(&own->plane, edge[0]),
                             plane_height(&other->plane, edge[1]) - plane_height(&own->plane, edge[1])};
    double range[2] = {0, 1};
    cubbyi_narrow_range(range, query->seam - rises[0], query->seam - rises[1]);
    cubbyi_narrow_range(range, query->seam + rises[0], query->seam + rises[1]);
    for (uint32_t i = 0; i < other->corners.count && range[0] < range[1]; i++) {
        const cubby_vec2 next = corners[corner_after(i, other->corners.count)];
        const double margin = query->seam * ground_distance(corners[i], next);
        cubbyi_narrow_range(range, pair_side(corners[i], next, edge[0]) - margin,
                            pair_side(corners[i], next, edge[1]) - margin);
    }
    if ((range[1] - range[0]) * ground_distance(edge[0], edge[1]) > query->space->nudge) {
        const ground_portal portal = {
            {ground_between(edge[0], edge[1], range[!is_inward]), ground_between(edge[0], edge[1], range[is_inward])},
            {0, 0},
            pieces[0],
            pieces[1],
            GROUND_CREASE,
            {-1},
            0,
            0};
        cubbyi_draft_portal(query, &portal);
    }
}

// `is_first` is set for one of the piece's edges.
static void portals_match_floor(ground_query *query, uint32_t piece, const cubby_vec2 edge[2], uint32_t floor,
                                bool is_first)
{
    const chart_stage *parts = cubbyi_find_pieces(query, floor);
    const ground_piece *own = ground_piece_at(query, piece);
    const cubby_vec2 box[2] = {{path_least(edge[0].x, edge[1].x), path_least(edge[0].y, edge[1].y)},
                               {path_most(edge[0].x, edge[1].x), path_most(edge[0].y, edge[1].y)}};
    for (uint32_t number = 0; number < parts->count; number++) {
        const uint32_t pieces[2] = {piece, ground_nth_piece(parts, number)};
        const ground_piece *other = ground_piece_at(query, pieces[1]);
        const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, other->corners.first);
        const bool touches = pieces[1] != piece && ground_boxes_touch(query, box, other->box);
        const bool may_enter = is_first && floor < own->floor && ground_boxes_touch(query, own->box, other->box);
        for (uint32_t i = 0; (touches || may_enter) && i < other->corners.count; i++) {
            const cubby_vec2 other_edge[2] = {corners[i], corners[corner_after(i, other->corners.count)]};
            if (touches) {
                portals_match_edges(query, pieces, edge, other_edge);
            }
            if (may_enter) {
                portals_match_overlap(query, pieces, other_edge, true);
            }
        }
        if (touches && floor > own->floor) {
            portals_match_overlap(query, pieces, edge, false);
        }
    }
}

static bool portals_is_on_rim(const ground_query *query, const convex_polygon *floor, const cubby_vec2 edge[2])
{
    for (uint32_t i = 0; i < floor->count; i++) {
        const cubby_vec2 from = triple_to2(floor->corners[i]);
        const cubby_vec2 to = triple_to2(floor->corners[corner_after(i, floor->count)]);
        if (pair_is_within(pair_to_segment(edge[0], from, to), query->seam) &&
            pair_is_within(pair_to_segment(edge[1], from, to), query->seam)) {
            return true;
        }
    }
    return false;
}

// The stretches of an edge between its portals, which are the drafts from `first` on, are ledges.
static void portals_draft_ledges(ground_query *query, uint32_t piece, const cubby_vec2 edge[2], uint32_t first)
{
    const uint32_t end = query->draft_count;
    const pair2 along = pair_unit(pair_between(edge[0], edge[1]));
    const double length = pair_distance(edge[0], edge[1]);
    for (double done = 0; done < length;) {
        double next[2] = {length, length};
        for (uint32_t i = first; i < end; i++) {
            const double from = pair_dot(along, pair_between(edge[0], query->drafts[i].ends[1]));
            const double to = pair_dot(along, pair_between(edge[0], query->drafts[i].ends[0]));
            if (to > done && from < next[0] &&
                pair_is_within(pair_to_segment(query->drafts[i].ends[0], edge[0], edge[1]), 2 * query->seam) &&
                from < to) {
                next[0] = from;
                next[1] = to;
            }
        }
        if (next[0] - done > 2 * query->seam) {
            cubbyi_draft_drops(query, piece, pair_move(edge[0], along, done), pair_move(edge[0], along, next[0]));
        }
        done = next[1];
    }
}

static void portals_draft_piece(ground_query *query, uint32_t offset, blob_range neighbours,
                                const convex_polygon *floor)
{
    const ground_piece *piece = ground_piece_at(query, offset);
    const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, piece->corners.first);
    for (uint32_t i = 0; i < piece->corners.count; i++) {
        const cubby_vec2 edge[2] = {corners[i], corners[corner_after(i, piece->corners.count)]};
        const uint32_t first = query->draft_count;
        for (uint32_t k = 0; k < neighbours.count; k++) {
            portals_match_floor(query, offset, edge, ((const uint32_t *)pool_item(query->space, neighbours.first))[k],
                                i == 0);
        }
        if (query->space->agent->drop_height > query->step && portals_is_on_rim(query, floor, edge)) {
            portals_draft_ledges(query, offset, edge, first);
        }
    }
}

static bool portals_link_is_near(const ground_query *query, const convex_polygon *floor, const float position[3])
{
    const triple point = ground_to_plan(query, triple_from_floats(position));
    for (uint32_t i = 0; i < floor->count; i++) {
        const triple along = triple_subtract(floor->corners[corner_after(i, floor->count)], floor->corners[i]);
        const triple offset = triple_subtract(point, floor->corners[i]);
        if (pair_cross(pair_unit(pair_of(along.x, along.y)), pair_of(offset.x, offset.y)) <
            -cubbyi_ground_link_reach(query)) {
            return false;
        }
    }
    return true;
}

static void portals_draft_links(ground_query *query, uint32_t floor, const convex_polygon *polygon)
{
    const cubby_level *level = query->space->level;
    for (uint32_t i = 0; i < level_link_ends_count(level); i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const blob_nav_link *link = &level_nav_links(level)[end->link];
        if ((end->end != 0 && link->two_way == 0) || !portals_link_is_near(query, polygon, link->ends[end->end])) {
            continue;
        }
        const ground_spot from = cubbyi_find_link_spot(query, end->link, end->end);
        if (from.piece == 0 || ground_piece_at(query, from.piece)->floor != floor) {
            continue;
        }
        const ground_spot to = cubbyi_find_link_spot(query, end->link, 1 - end->end);
        ground_portal portal = {{from.point, from.point},
                                pair_to(pair_between(from.point, to.point)),
                                from.piece,
                                to.piece,
                                GROUND_LINK,
                                {0},
                                0,
                                0};
        portal.link_end = i;
        if (to.piece != 0) {
            cubbyi_draft_portal(query, &portal);
        }
    }
}

// Sorts the drafts into the pool by their pieces.
static void portals_store(ground_query *query, const chart_stage *parts, chart_stage *exits)
{
    const uint32_t first = cubbyi_take_from_pool(query->space, query->draft_count * sizeof(ground_portal));
    const uint32_t count = first == 0 ? 0 : query->draft_count;
    for (uint32_t i = 0; i < parts->count; i++) {
        ground_piece_at(query, ground_nth_piece(parts, i))->portals.count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        ground_piece_at(query, query->drafts[i].owner)->portals.count++;
    }
    uint32_t next = first;
    for (uint32_t i = 0; i < parts->count; i++) {
        ground_piece *piece = ground_piece_at(query, ground_nth_piece(parts, i));
        piece->portals.first = next;
        next = ground_nth_portal(piece, piece->portals.count);
        piece->portals.count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        ground_piece *piece = ground_piece_at(query, query->drafts[i].owner);
        *ground_portal_at(query, ground_nth_portal(piece, piece->portals.count++)) = query->drafts[i];
    }
    *exits = (chart_stage){first, count, 0};
}

void cubbyi_join_floor(ground_query *query, uint32_t floor)
{
    space_query *space = query->space;
    chart_stage *exits = &space->chart[floor].exits;
    if (exits->first != 0) {
        return;
    }
    const chart_drawing outer = begin_drawing(space);
    const chart_stage *parts = cubbyi_find_pieces(query, floor);
    convex_polygon polygon;
    ground_plane plane;
    query->draft_count = 0;
    if (parts->count > 0 && cubbyi_read_floor(query, floor, &polygon, &plane)) {
        const blob_range neighbours = ((const ground_floor *)pool_item(space, parts->first))->neighbours;
        for (uint32_t i = 0; i < parts->count; i++) {
            portals_draft_piece(query, ground_nth_piece(parts, i), neighbours, &polygon);
        }
        portals_draft_links(query, floor, &polygon);
    }
    portals_store(query, parts, exits);
    end_drawing(space, outer, exits);
}
