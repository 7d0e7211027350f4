// Chooses which moves to try between spans: onto each end of each span from the nearest others, off each end, through
// platforms, along ladders, over springs and by links.
#include "cooker/nav/jump/trial.h"

#include "cooker/base/sets.h"
#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

enum {
    MOVES_MOST_SOURCES = 6,      // spans from which one end is tried
    MOVES_MOST_NEAR = 20,        // spans that are looked at for those
    MOVES_LADDER_NEIGHBOURS = 3, // floors on, along a ladder, that each is tried with
};

// One end of a span, as a place to land.
typedef struct span_end {
    uint32_t span;
    double inward; // 1 at a left end, and -1 at a right one
    cubby_vec2 edge;
    double beside;  // just off it
    double landing; // well onto it
} span_end;

typedef COOK_ARRAY(cook_keyed) ranked_spans;

static span_end find_span_end(const graph_builder *builder, uint32_t span, double inward)
{
    const jump_range x = builder->spans.spans.items[span].x;
    const cubby_vec2 edge = cook_span_point(&builder->spans, span, inward > 0 ? x.low : x.high);
    const double depth = smaller_double(builder->platformer.size.x / 2, (x.high - x.low) / 2);
    return (span_end){span, inward, edge, edge.x - inward * 12 * builder->spans.terrain->slack,
                      edge.x + inward * depth};
}

// The spans with a floor in a box, each once, the nearest to a point first.
static void rank_spans(const graph_builder *builder, jump_box box, cubby_vec2 point, ranked_spans *ranked)
{
    jump_terrain *terrain = builder->spans.terrain;
    cook_look_at_terrain(terrain, box);
    ranked->count = 0;
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        const uint32_t span = builder->spans.span_of[terrain->near_surfaces.items[i]];
        if (span != CUBBY_NONE) {
            const cubby_vec2 nearest = cook_span_point(&builder->spans, span, point.x);
            const uint64_t distance = (uint64_t)(fabs((double)nearest.x - point.x) + fabs((double)nearest.y - point.y));
            COOK_PUSH(builder->cook, *ranked, (cook_keyed){distance << 32 | span, span});
        }
    }
    cook_sort_keyed(builder->cook, ranked->items, ranked->count);
    size_t kept = 0;
    for (size_t i = 0; i < ranked->count; i++) {
        ranked->items[kept] = ranked->items[i];
        kept += kept == 0 || ranked->items[kept - 1].value != ranked->items[i].value;
    }
    ranked->count = kept;
}

// The first MOVES_MOST_NEAR of those. It looks in squares that double, so a jump that crosses the whole level costs no
// more than a short one.
static void rank_nearest_spans(const graph_builder *builder, jump_box box, cubby_vec2 point, ranked_spans *ranked)
{
    const double whole = larger_double(box.x.high - box.x.low, box.y.high - box.y.low);
    double reach = 4.0 * (builder->platformer.size.x + builder->platformer.size.y);
    bool is_enough = false;
    while (!is_enough) {
        reach *= 2;
        const jump_box part = {range_common(box.x, range_grown(range_at(point.x), reach)),
                               range_common(box.y, range_grown(range_at(point.y), reach))};
        rank_spans(builder, part, point, ranked);
        is_enough = reach >= whole || (ranked->count >= MOVES_MOST_NEAR &&
                                       (double)(ranked->items[MOVES_MOST_NEAR - 1].key >> 32) + 1 < reach);
    }
    ranked->count = ranked->count < MOVES_MOST_NEAR ? ranked->count : MOVES_MOST_NEAR;
}

static bool has_room_at(const graph_builder *builder, double x, double y)
{
    const cubby_filter filter = platformer_filter(builder->level, &builder->platformer, builder->open_gates);
    const cubby_shape2 shape = {0, {builder->platformer.size.x / 2, builder->platformer.size.y / 2}};
    return range_clamp(builder->spans.terrain->sides, x) == x &&
           !cubby_overlap2(builder->level, (cubby_vec2){(float)x, (float)y}, CUBBY_NONE, shape, &filter,
                           builder->scratch, NULL)
                .solid;
}

// Whether a point gets from a start to above an end, by way of one corner or straight.
static bool is_in_sight(const graph_builder *builder, cubby_vec2 from, const span_end *end)
{
    cubby_filter filter = platformer_filter(builder->level, &builder->platformer, builder->open_gates);
    filter.flags |= from.y > end->edge.y ? (uint32_t)CUBBY_FILTER_DROP_THROUGH : 0;
    const cubby_vec2 to = {(float)end->beside, end->edge.y};
    const float top = (float)(from.y - builder->height);
    const cubby_vec2 corners[] = {to, {to.x, from.y}, {from.x, to.y}, {(from.x + to.x) / 2, top}};
    for (size_t i = 0; i < COOK_LENGTH(corners); i++) {
        if (cubby_line_of_sight2(builder->level, &(cubby_ray2){from, corners[i], CUBBY_NONE}, &filter) &&
            cubby_line_of_sight2(builder->level, &(cubby_ray2){corners[i], to, CUBBY_NONE}, &filter)) {
            return true;
        }
    }
    return false;
}

// A body with momentum needs a run-up for a long jump.
static bool try_jump_from(graph_builder *builder, uint32_t source, double x, const span_end *end)
{
    const cubby_platformer *rules = &builder->platformer;
    graph_move move = cook_plan_move(builder, CUBBY_LEG_JUMP, source, x, end->span, end->landing, end->beside);
    if (cook_try_move(builder, move)) {
        return true;
    }
    if (rules->acceleration == 0 || (end->beside - move.leg.from.x) * end->inward < rules->size.x / 2) {
        return false;
    }
    const double run_up = (double)rules->run_speed * rules->run_speed / (2 * rules->acceleration);
    move.leg.from = cook_span_point(&builder->spans, source, move.leg.takeoff - end->inward * run_up);
    return move.leg.from.x != move.leg.takeoff && cook_try_move(builder, move);
}

static bool try_to_reach_end(graph_builder *builder, uint32_t source, const span_end *end)
{
    const cubby_vec2 nearest = cook_span_point(&builder->spans, source, end->beside);
    const double rise = nearest.y - end->edge.y;
    const double gap = fabs(end->beside - nearest.x);
    if (rise > builder->height || gap > cook_jump_length(&builder->platformer, rise) ||
        !is_in_sight(builder, nearest, end)) {
        return false;
    }
    const span_end off = find_span_end(builder, source, -end->inward);
    const bool may_be_gate = level_gates_count(builder->level) > 0 && fabs(rise) <= builder->platformer.step + gap;
    if (nearest.x == off.edge.x &&
        ((may_be_gate && cook_try_move(builder, cook_plan_move(builder, CUBBY_LEG_WALK, source, nearest.x, end->span,
                                                               end->landing, nearest.x))) ||
         (rise < 0 && cook_try_move(builder, cook_plan_move(builder, CUBBY_LEG_FALL, source, nearest.x, end->span,
                                                            end->landing, off.beside))))) {
        return true;
    }
    // From a little way back it looks natural; from as near as can be it is surest.
    const double back = end->beside - end->inward * cook_jump_length(&builder->platformer, rise) / 3;
    const double start = cook_span_point(&builder->spans, source, back).x;
    return try_jump_from(builder, source, start, end) ||
           (start != nearest.x && try_jump_from(builder, source, nearest.x, end));
}

static void find_moves_at_end(graph_builder *builder, const span_end *end, ranked_spans *ranked)
{
    if (!has_room_at(builder, end->beside, end->edge.y - 16 * builder->spans.terrain->slack)) {
        return;
    }
    const double length = cook_jump_length(&builder->platformer, -builder->height);
    const jump_box around = {range_around(range_at(end->beside - end->inward * length), range_at(end->landing)),
                             {end->edge.y - 2 * builder->height - 1, end->edge.y + builder->height + 1}};
    rank_nearest_spans(builder, around, end->edge, ranked);
    for (size_t i = 0, tried = 0; i < ranked->count && tried < MOVES_MOST_SOURCES; i++) {
        const uint32_t source = ranked->items[i].value;
        tried += source != end->span && (try_to_reach_end(builder, source, end) || i >= 2 * MOVES_MOST_SOURCES);
    }
    cook_try_blind_move(builder, CUBBY_LEG_FALL, end->span, end->edge.x, end->beside);
    cook_try_blind_move(builder, CUBBY_LEG_JUMP, end->span, end->edge.x, end->beside - end->inward * length / 2);
}

// Up through a platform from the ends and the middle of the floor below, and down through it.
static void find_moves_through_platforms(graph_builder *builder, uint32_t span, double x, ranked_spans *ranked)
{
    const cubby_vec2 point = cook_span_point(&builder->spans, span, x);
    rank_nearest_spans(builder, (jump_box){range_at(point.x), range_grown(range_at(point.y), builder->height)}, point,
                       ranked);
    for (size_t i = 0; i < ranked->count; i++) {
        const uint32_t other = ranked->items[i].value;
        const bool is_above = cook_span_point(&builder->spans, other, x).y < point.y;
        const uint32_t upper = is_above ? other : span;
        if (other != span && cook_span_surface(&builder->spans, upper, point.x)->is_one_way) {
            cook_try_move(builder, cook_plan_move(builder, CUBBY_LEG_JUMP, is_above ? span : other, point.x, upper,
                                                  point.x, point.x));
        }
    }
    if (builder->platformer.drop && cook_span_surface(&builder->spans, span, point.x)->is_one_way) {
        cook_try_blind_move(builder, CUBBY_LEG_DROP, span, point.x, point.x);
    }
}

static void find_moves_on_ladder(graph_builder *builder, jump_box ladder, ranked_spans *ranked)
{
    const double middle = range_middle(ladder.x);
    const jump_box around = {range_grown(ladder.x, builder->platformer.size.x),
                             {ladder.y.low - builder->platformer.step - 1, ladder.y.high + builder->height}};
    rank_spans(builder, around, (cubby_vec2){(float)middle, (float)around.y.low}, ranked);
    for (size_t i = 0; i < ranked->count; i++) {
        for (size_t j = i > MOVES_LADDER_NEIGHBOURS ? i - MOVES_LADDER_NEIGHBOURS : 0;
             j < ranked->count && j <= i + MOVES_LADDER_NEIGHBOURS; j++) {
            const uint32_t to = ranked->items[j].value;
            const jump_range landing = {find_span_end(builder, to, 1).landing, find_span_end(builder, to, -1).landing};
            if (i != j) {
                cook_try_move(builder, cook_plan_move(builder, CUBBY_LEG_CLIMB, ranked->items[i].value, middle, to,
                                                      range_clamp(landing, middle), middle));
            }
        }
    }
}

// A ladder's cells are joined where they lie one above another.
static void find_moves_on_ladders(graph_builder *builder, ranked_spans *ranked)
{
    jump_terrain *terrain = builder->spans.terrain;
    terrain_zone *zones = terrain->zones.items;
    uint32_t *ladders = cook_new_sets(builder->cook, terrain->zones.count);
    for (uint32_t i = 0; i < terrain->zones.count; i++) {
        cook_look_at_terrain(terrain, (jump_box){range_grown(zones[i].box.x, -terrain->half.x - 1), zones[i].box.y});
        for (size_t j = 0; zones[i].kind == ZONE_LADDER && j < terrain->near_zones.count; j++) {
            const terrain_zone *other = &zones[terrain->near_zones.items[j]];
            if (other->kind == ZONE_LADDER && ranges_meet(range_grown(other->box.x, -terrain->half.x - 1),
                                                          range_grown(zones[i].box.x, -terrain->half.x))) {
                cook_join_sets(ladders, i, terrain->near_zones.items[j]);
            }
        }
    }
    for (uint32_t i = 0; i < terrain->zones.count; i++) {
        jump_box *whole = &zones[cook_find_set(ladders, i)].box;
        *whole = (jump_box){range_around(whole->x, zones[i].box.x), range_around(whole->y, zones[i].box.y)};
    }
    for (uint32_t i = 0; i < terrain->zones.count; i++) {
        if (zones[i].kind == ZONE_LADDER && cook_find_set(ladders, i) == i) {
            find_moves_on_ladder(builder, zones[i].box, ranked);
        }
    }
}

// It walks or jumps onto the spring from a span beside it, and steers for one that the launch reaches.
static void find_moves_by_spring(graph_builder *builder, const terrain_zone *spring, ranked_spans *ranked)
{
    const cubby_vec2 center = {(float)range_middle(spring->box.x), (float)spring->box.y.low};
    const double height = cook_launch_height(&builder->platformer, spring->launch);
    const double length = 2 * cook_jump_length(&builder->platformer, 0);
    rank_spans(builder, (jump_box){range_grown(spring->box.x, 1), range_grown(spring->box.y, 1)}, center, ranked);
    const uint32_t sources[] = {ranked->count > 0 ? ranked->items[0].value : CUBBY_NONE,
                                ranked->count > 1 ? ranked->items[1].value : CUBBY_NONE};
    rank_spans(builder, (jump_box){range_grown(spring->box.x, length), {center.y - height, center.y - builder->height}},
               center, ranked);
    for (size_t i = 0; i < ranked->count && i < MOVES_MOST_SOURCES; i++) {
        const uint32_t span = ranked->items[i].value;
        const span_end end =
            find_span_end(builder, span, center.x < range_middle(builder->spans.spans.items[span].x) ? 1 : -1);
        for (size_t j = 0; j < COOK_LENGTH(sources) && sources[j] != CUBBY_NONE; j++) {
            cook_try_move(builder,
                          cook_plan_move(builder, CUBBY_LEG_SPRING, sources[j], center.x, span, end.landing, center.x));
        }
    }
}

static void find_moves_by_triggers(graph_builder *builder, ranked_spans *ranked)
{
    const jump_terrain *terrain = builder->spans.terrain;
    for (size_t i = 0; i < terrain->zones.count; i++) {
        const terrain_zone *zone = &terrain->zones.items[i];
        const cubby_vec2 center = {(float)range_middle(zone->box.x), (float)range_middle(zone->box.y)};
        if (zone->kind == ZONE_SPRING) {
            find_moves_by_spring(builder, zone, ranked);
        } else if (zone->kind == ZONE_LINK) {
            rank_spans(builder, zone->box, center, ranked);
            for (size_t j = 0; j < ranked->count; j++) {
                cook_try_blind_move(builder, CUBBY_LEG_LINK, ranked->items[j].value, center.x,
                                    level_triggers(builder->level)[zone->index].to[0]);
            }
        }
    }
}

void cook_find_moves(graph_builder *builder)
{
    ranked_spans ranked = {0};
    for (uint32_t span = 0; span < builder->spans.spans.count; span++) {
        cook_progress(builder->cook, "jumps", (double)span / (double)builder->spans.spans.count);
        const span_end ends[] = {find_span_end(builder, span, 1), find_span_end(builder, span, -1)};
        for (size_t i = 0; i < COOK_LENGTH(ends); i++) {
            find_moves_at_end(builder, &ends[i], &ranked);
            if (i == 0 || ends[1].landing > ends[0].landing + builder->platformer.size.x) {
                find_moves_through_platforms(builder, span, ends[i].landing, &ranked);
            }
        }
    }
    find_moves_by_triggers(builder, &ranked);
    if (builder->platformer.climb_speed > 0) {
        find_moves_on_ladders(builder, &ranked);
    }
}
