// The stage that writes each platformer's jump graph: its stops, the moves between them, and its floors by column.
#include "cooker/nav/jump/flight.h"
#include "cooker/nav/jump/trial.h"
#include "cooker/nav/stages.h"

#include <string.h>

typedef struct graph_sections {
    COOK_ARRAY(blob_jump_stop) stops;
    COOK_ARRAY(blob_jump_move) moves;
    COOK_ARRAY(blob_jump_floor) floors;
    uint32_t span_count; // of the agents so far
} graph_sections;

// One end of one move: twice the move, plus 1 for where it ends.
static cubby_vec2 end_position(const graph_builder *builder, uint32_t end)
{
    const cubby_jump_leg *leg = &builder->moves.items[end / 2].leg;
    return end % 2 == 0 ? leg->from : leg->to;
}

static uint32_t end_span(const graph_builder *builder, uint32_t end)
{
    return builder->moves.items[end / 2].spans[end % 2];
}

static int compare_ends(const void *left, const void *right, const void *user)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    if (end_span(user, a) != end_span(user, b)) {
        return end_span(user, a) < end_span(user, b) ? -1 : 1;
    }
    return (end_position(user, a).x > end_position(user, b).x) - (end_position(user, a).x < end_position(user, b).x);
}

// Each span has a range of stops. An empty one needs a `first` of its own too, since that tells spans apart, so every
// span starts with a stop at its left end.
static blob_range *write_stops(const graph_builder *builder, const uint32_t *ends, uint32_t *stop_of,
                               graph_sections *out)
{
    blob_range *ranges = COOK_NEW(builder->cook, blob_range, builder->spans.spans.count);
    size_t next = 0;
    for (uint32_t span = 0; span < builder->spans.spans.count; span++) {
        ranges[span].first = (uint32_t)out->stops.count;
        const cubby_vec2 left = cook_span_point(&builder->spans, span, -INFINITY);
        COOK_PUSH(builder->cook, out->stops, (blob_jump_stop){{left.x, left.y}, out->span_count + span, {0, 0}});
        for (; next < 2 * builder->moves.count && end_span(builder, ends[next]) == span; next++) {
            const cubby_vec2 position = end_position(builder, ends[next]);
            if (position.x != out->stops.items[out->stops.count - 1].position[0]) {
                COOK_PUSH(builder->cook, out->stops,
                          (blob_jump_stop){{position.x, position.y}, out->span_count + span, {0, 0}});
            }
            stop_of[ends[next]] = (uint32_t)out->stops.count - 1;
        }
        ranges[span].count = (uint32_t)out->stops.count - ranges[span].first;
    }
    out->span_count += (uint32_t)builder->spans.spans.count;
    return ranges;
}

static blob_range *write_moves(const graph_builder *builder, blob_agent *agent, graph_sections *out)
{
    const size_t count = 2 * builder->moves.count;
    uint32_t *ends = COOK_NEW(builder->cook, uint32_t, count);
    uint32_t *stop_of = COOK_NEW(builder->cook, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = i;
    }
    cook_sort(builder->cook, ends, count, sizeof *ends, compare_ends, builder);
    blob_range *ranges = write_stops(builder, ends, stop_of, out);
    for (size_t i = 0; i < count; i++) {
        const graph_move *move = &builder->moves.items[ends[i] / 2];
        blob_range *moves = &out->stops.items[stop_of[ends[i]]].moves;
        if (ends[i] % 2 == 0) {
            *moves = (blob_range){moves->count == 0 ? (uint32_t)out->moves.count : moves->first, moves->count + 1};
            COOK_PUSH(builder->cook, out->moves,
                      (blob_jump_move){stop_of[ends[i] + 1], move->gate, move->leg.takeoff, move->leg.via,
                                       (uint16_t)move->leg.ticks, (uint16_t)move->leg.kind});
            agent->flags |= move->leg.kind == CUBBY_LEG_LINK ? BLOB_AGENT_HAS_LINKS : 0;
        }
    }
    return ranges;
}

static int compare_columns(const void *left, const void *right, const void *user)
{
    (void)user;
    return ((const blob_jump_floor *)left)->column - ((const blob_jump_floor *)right)->column;
}

static void write_floor(const graph_builder *builder, uint32_t span, jump_range x, blob_range stops,
                        graph_sections *out)
{
    const cubby_vec2 left = cook_span_point(&builder->spans, span, x.low);
    const cubby_vec2 right = cook_span_point(&builder->spans, span, x.high);
    for (int32_t column = (int32_t)floor(x.low / BLOB_JUMP_COLUMN); column * (double)BLOB_JUMP_COLUMN <= x.high;
         column++) {
        COOK_PUSH(builder->cook, out->floors, (blob_jump_floor){column, {left.x, left.y}, {right.x, right.y}, stops});
    }
}

// The slices of one slope are written as one floor.
static void write_floors(const graph_builder *builder, uint32_t span, blob_range stops, graph_sections *out)
{
    const jump_span *record = &builder->spans.spans.items[span];
    const jump_terrain *terrain = builder->spans.terrain;
    jump_range x = JUMP_NO_RANGE;
    double slope = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        const terrain_surface *surface = &terrain->surfaces.items[builder->spans.members.items[record->first + i]];
        const jump_range own = range_grown(surface->box.x, -2 * terrain->slack);
        const double own_slope =
            (surface_height(surface, own.high) - surface_height(surface, own.low)) / (own.high - own.low);
        if (own.high <= own.low) {
            continue;
        }
        if (!range_is_empty(x) && (own_slope == 0 || fabs(own_slope - slope) > 1e-6)) {
            write_floor(builder, span, x, stops, out);
            x = JUMP_NO_RANGE;
        }
        x = range_around(x, own);
        slope = own_slope;
    }
    write_floor(builder, span, range_is_empty(x) ? record->x : x, stops, out);
}

static cubby_gates *gates_all_set(cook_context *cook, const cubby_level *level, bool open)
{
    cubby_gates *gates = cook_unlocked_gates(cook, level, NULL, 0);
    for (uint32_t gate = 0; gate < level_gates_count(level); gate++) {
        cubby_gates_set(level, gates, gate, open);
    }
    return gates;
}

// Spans end at gates, and moves are tried with the gates open. So whatever needs a gate is a move, and names it.
static void build_graph(graph_builder *builder, blob_agent *agent, graph_sections *out)
{
    cook_context *cook = builder->cook;
    const terrain_request request = {builder->level, &builder->platformer, gates_all_set(cook, builder->level, false),
                                     .slice = builder->platformer.size.y / 16};
    builder->open_gates = gates_all_set(cook, builder->level, true);
    builder->scratch = cook_new_scratch(cook, builder->level);
    builder->spans = cook_find_spans(cook_build_terrain(cook, &request), builder->platformer.step);
    builder->height = cook_ledge_height(&builder->platformer);
    cook_find_moves(builder);
    const blob_range *stops = write_moves(builder, agent, out);
    agent->floors.first = (uint32_t)out->floors.count;
    for (uint32_t span = 0; span < builder->spans.spans.count; span++) {
        write_floors(builder, span, stops[span], out);
    }
    agent->floors.count = (uint32_t)out->floors.count - agent->floors.first;
    if (agent->floors.count > 0) {
        cook_sort(cook, &out->floors.items[agent->floors.first], agent->floors.count, sizeof(blob_jump_floor),
                  compare_columns, NULL);
    }
}

void cook_build_jump_graphs(cook_context *cook, const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    const uint32_t count = level_agents_count(level);
    blob_agent *agents = COOK_NEW(cook, blob_agent, count);
    graph_sections out = {0};
    for (uint32_t i = 0; i < count; i++) {
        graph_builder builder = {.cook = cook, .level = level};
        agents[i] = level_agents(level)[i];
        if (cubby_get_platformer(level, i, 0, &builder.platformer)) {
            build_graph(&builder, &agents[i], &out);
        }
    }
    cook_set_agents(cook, stage->sections, agents, count);
    cook_set_jump_stops(cook, stage->sections, out.stops.items, out.stops.count);
    cook_set_jump_moves(cook, stage->sections, out.moves.items, out.moves.count);
    cook_set_jump_floors(cook, stage->sections, out.floors.items, out.floors.count);
}
