// The quickest way over a jump graph, by A*. Its nodes are stops, and its edges are moves and the walks between
// neighbouring stops. Costs are in ticks.
#include "runtime/core/blocking.h"
#include "runtime/path/jump/agent.h"

#include "cubby/jump.h"

#include <math.h>
#include <string.h>

typedef struct jump_node {
    uint32_t search; // the rest is stale unless this is the planner's
    uint32_t parent; // or CUBBY_NONE for a stop that is walked to from the start
    uint32_t move;   // that led here, or CUBBY_NONE for a walk
    uint32_t slot;   // in the heap, or CUBBY_NONE once it has left it
    float cost;
    float estimate; // of the whole path
} jump_node;

// Followed by a node for each stop, and then by the heap.
struct cubby_jump_planner {
    uint32_t capacity;
    uint32_t search;
};

// A point of a floor, and the stops of its span on either side of it.
typedef struct jump_foothold {
    cubby_vec2 position;
    blob_range span;
    uint32_t sides[2]; // CUBBY_NONE for none
    bool exists;
} jump_foothold;

typedef struct jump_search {
    const cubby_level *level;
    const cubby_gates *gates;
    const blob_jump_stop *stops;
    jump_node *nodes;
    uint32_t *heap;
    uint32_t heap_count;
    uint32_t stamp;
    float ticks_per_pixel;
    float hope; // ticks for each pixel that is left, at the least
    jump_foothold start;
    jump_foothold goal;
} jump_search;

size_t cubby_jump_planner_size(const cubby_level *level)
{
    return sizeof(cubby_jump_planner) + level_jump_stops_count(level) * (sizeof(jump_node) + sizeof(uint32_t));
}

cubby_jump_planner *cubby_jump_planner_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || size < cubby_jump_planner_size(level) || (uintptr_t)memory % sizeof(uint32_t) != 0) {
        return NULL;
    }
    cubby_jump_planner *planner = (cubby_jump_planner *)memset(memory, 0, cubby_jump_planner_size(level));
    planner->capacity = level_jump_stops_count(level);
    return planner;
}

static const blob_jump_floor *find_jump_column(const blob_jump_floor *floors, uint32_t count, double column)
{
    while (count > 0) {
        const uint32_t half = count / 2;
        const bool is_before = floors[half].column < column;
        floors += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return floors;
}

static void find_stops_beside(const jump_search *search, jump_foothold *foothold)
{
    uint32_t low = foothold->span.first;
    const uint32_t end = low + foothold->span.count;
    for (uint32_t high = end; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const bool is_left = search->stops[middle].position[0] <= foothold->position.x;
        low = is_left ? middle + 1 : low;
        high = is_left ? high : middle;
    }
    foothold->sides[0] = low > foothold->span.first ? low - 1 : CUBBY_NONE;
    foothold->sides[1] = low < end ? low : CUBBY_NONE;
}

// The nearest floor that is beneath a point, or within the body's size of that: the point may be a smaller body's.
static jump_foothold find_foothold(const jump_search *search, const blob_agent *agent, cubby_vec2 point)
{
    jump_foothold best = {point, {0, 0}, {CUBBY_NONE, CUBBY_NONE}, false};
    if (agent->floors.count == 0) {
        return best;
    }
    const blob_jump_floor *first = level_jump_floors(search->level) + agent->floors.first;
    const blob_jump_floor *end = first + agent->floors.count;
    const double last_column = floorf((point.x + agent->size[0]) / BLOB_JUMP_COLUMN);
    float least = INFINITY;
    first = find_jump_column(first, agent->floors.count, floorf((point.x - agent->size[0]) / BLOB_JUMP_COLUMN));
    for (const blob_jump_floor *part = first; part < end && part->column <= last_column; part++) {
        const float beyond = point.x > part->right[0] ? part->right[0] : point.x;
        const float x = beyond < part->left[0] ? part->left[0] : beyond;
        const float width = part->right[0] - part->left[0];
        const float y =
            part->left[1] + (width > 0 ? (x - part->left[0]) / width * (part->right[1] - part->left[1]) : 0);
        const float aside = fabsf(x - point.x);
        const float distance = fabsf(y - point.y) + 2 * aside;
        if (aside <= agent->size[0] && y >= point.y - agent->size[1] && distance < least) {
            least = distance;
            best.position.x = x;
            best.position.y = y;
            best.span = part->stops;
            best.exists = true;
        }
    }
    find_stops_beside(search, &best);
    return best;
}

static void put_in_jump_heap(jump_search *search, uint32_t slot, uint32_t stop)
{
    search->heap[slot] = stop;
    search->nodes[stop].slot = slot;
}

static void raise_in_jump_heap(jump_search *search, uint32_t slot, uint32_t stop)
{
    while (slot > 0 && search->nodes[search->heap[(slot - 1) / 2]].estimate > search->nodes[stop].estimate) {
        put_in_jump_heap(search, slot, search->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    put_in_jump_heap(search, slot, stop);
}

// The gap at the top sinks to a leaf, and the last entry rises from there.
static uint32_t pop_jump_heap(jump_search *search)
{
    const uint32_t top = search->heap[0];
    const uint32_t last = search->heap[--search->heap_count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < search->heap_count; child = 2 * slot + 1) {
        const uint32_t *pair = &search->heap[child];
        child += child + 1 < search->heap_count && search->nodes[pair[1]].estimate < search->nodes[pair[0]].estimate;
        put_in_jump_heap(search, slot, search->heap[child]);
        slot = child;
    }
    raise_in_jump_heap(search, slot, last);
    search->nodes[top].slot = CUBBY_NONE;
    return top;
}

static void offer_stop(jump_search *search, uint32_t stop, uint32_t parent, uint32_t move, float cost)
{
    jump_node *node = &search->nodes[stop];
    const bool is_new = node->search != search->stamp;
    if (!is_new && (node->slot == CUBBY_NONE || node->cost <= cost)) {
        return;
    }
    const float left = fabsf(search->stops[stop].position[0] - search->goal.position.x) * search->hope;
    const jump_node offered = {search->stamp, parent,     move, is_new ? search->heap_count++ : node->slot,
                               cost,          cost + left};
    *node = offered;
    raise_in_jump_heap(search, node->slot, stop);
}

static float walking_ticks(const jump_search *search, uint32_t stop, float x)
{
    return fabsf(search->stops[stop].position[0] - x) * search->ticks_per_pixel;
}

static void expand_stop(jump_search *search, uint32_t stop)
{
    const cubby_level *level = search->level;
    const blob_jump_stop *here = &search->stops[stop];
    const float cost = search->nodes[stop].cost;
    for (uint32_t next = stop - 1; next != stop + 3; next += 2) {
        if (next < level_jump_stops_count(level) && search->stops[next].span == here->span) {
            offer_stop(search, next, stop, CUBBY_NONE, cost + walking_ticks(search, next, here->position[0]));
        }
    }
    for (uint32_t i = here->moves.first; i < here->moves.first + here->moves.count; i++) {
        const blob_jump_move *move = &level_jump_moves(level)[i];
        const bool is_shut = move->gate < level_gates_count(level) && !gate_is_open(level, search->gates, move->gate);
        if (!is_shut && move->to < level_jump_stops_count(level)) {
            offer_stop(search, move->to, stop, i, cost + (float)move->ticks);
        }
    }
}

static bool is_in_span(blob_range span, uint32_t stop)
{
    return stop - span.first < span.count;
}

// The last stop of the quickest path, or else the stop nearest the goal. CUBBY_NONE if the start itself is best.
static uint32_t search_jump_graph(jump_search *search, bool *found)
{
    const cubby_vec2 goal = search->goal.position;
    uint32_t best = CUBBY_NONE;
    float best_cost = INFINITY;
    float nearest = fabsf(search->start.position.x - goal.x) + fabsf(search->start.position.y - goal.y);
    for (int side = 0; side < 2; side++) {
        const uint32_t stop = search->start.sides[side];
        if (stop != CUBBY_NONE) {
            offer_stop(search, stop, CUBBY_NONE, CUBBY_NONE, walking_ticks(search, stop, search->start.position.x));
        }
    }
    while (search->heap_count > 0 && search->nodes[search->heap[0]].estimate < best_cost) {
        const uint32_t stop = pop_jump_heap(search);
        const float *position = search->stops[stop].position;
        const float distance = fabsf(position[0] - goal.x) + fabsf(position[1] - goal.y);
        const float cost = search->nodes[stop].cost + walking_ticks(search, stop, goal.x);
        if (is_in_span(search->goal.span, stop) && cost < best_cost) {
            best = stop;
            best_cost = cost;
            *found = true;
        } else if (!*found && distance < nearest) {
            best = stop;
            nearest = distance;
        }
        expand_stop(search, stop);
    }
    return best;
}

static cubby_vec2 stop_position(const jump_search *search, uint32_t stop)
{
    if (stop == CUBBY_NONE) {
        return search->start.position;
    }
    const cubby_vec2 position = {search->stops[stop].position[0], search->stops[stop].position[1]};
    return position;
}

// Legs are met from the last to the first. A first pass counts them, and a second writes those that fit.
typedef struct jump_leg_writer {
    cubby_jump_leg *legs;
    size_t capacity;
    uint32_t total; // from the first pass
    cubby_jump_path path;
} jump_leg_writer;

static void write_jump_leg(jump_leg_writer *writer, const cubby_jump_leg *leg)
{
    const uint32_t index = writer->total - ++writer->path.leg_count;
    writer->path.ticks += leg->ticks;
    if (index < writer->total && index < writer->capacity) {
        writer->legs[index] = *leg;
    }
}

static void write_jump_walk(const jump_search *search, jump_leg_writer *writer, cubby_vec2 from, cubby_vec2 to)
{
    const float ticks = ceilf(fabsf(to.x - from.x) * search->ticks_per_pixel);
    const cubby_jump_leg leg = {from, to, from.x, to.x, CUBBY_LEG_WALK, ticks < 1e9F ? (uint32_t)fabsf(ticks) : 0, {0}};
    write_jump_leg(writer, &leg);
}

// A path always starts with a walk, so that a body that is at the first stop but still moving is brought to rest.
static void trace_jump_path(const jump_search *search, jump_leg_writer *writer, uint32_t stop, cubby_vec2 end)
{
    for (; stop != CUBBY_NONE; stop = search->nodes[stop].parent) {
        const jump_node *node = &search->nodes[stop];
        if (node->move == CUBBY_NONE) {
            continue;
        }
        const blob_jump_move *move = &level_jump_moves(search->level)[node->move];
        const cubby_vec2 from = stop_position(search, node->parent);
        const cubby_jump_leg leg = {
            from, stop_position(search, stop), move->takeoff, move->via, move->kind, move->ticks, {0}};
        if (leg.to.x != end.x) {
            write_jump_walk(search, writer, leg.to, end);
        }
        write_jump_leg(writer, &leg);
        end = from;
    }
    write_jump_walk(search, writer, search->start.position, end);
}

static jump_search begin_jump_search(const cubby_level *level, cubby_jump_planner *planner, const blob_agent *agent,
                                     const cubby_gates *gates)
{
    jump_search search = {0};
    search.level = level;
    search.gates = gates;
    search.stops = level_jump_stops(level);
    search.nodes = (jump_node *)(void *)(planner + 1);
    search.heap = (uint32_t *)(void *)(search.nodes + planner->capacity);
    if (++planner->search == 0) {
        memset(search.nodes, 0, planner->capacity * sizeof(jump_node));
        planner->search = 1;
    }
    search.stamp = planner->search;
    search.ticks_per_pixel = agent->tick_rate / agent->powers.run_speed;
    // A link covers any distance at once.
    search.hope = (agent->flags & BLOB_AGENT_HAS_LINKS) != 0 ? 0 : search.ticks_per_pixel;
    return search;
}

cubby_jump_path cubby_find_jump_path(const cubby_level *level, cubby_jump_planner *planner, uint32_t agent,
                                     cubby_vec2 from, cubby_vec2 to, const cubby_gates *gates, cubby_jump_leg *legs,
                                     size_t capacity)
{
    const blob_agent *record = platformer_record(level, agent);
    jump_leg_writer writer = {legs, capacity, 0, {0}};
    writer.path.status = (uint8_t)level_admits(level, 2);
    if (writer.path.status == CUBBY_OK && (record == NULL || !isfinite(from.x + from.y + to.x + to.y))) {
        writer.path.status = CUBBY_ERROR_ARGUMENT;
    } else if (planner == NULL || planner->capacity < level_jump_stops_count(level)) {
        writer.path.status = CUBBY_ERROR_BUFFER_FULL;
    }
    if (writer.path.status != CUBBY_OK) {
        return writer.path;
    }
    jump_search search = begin_jump_search(level, planner, record, gates);
    search.start = find_foothold(&search, record, from);
    search.goal = find_foothold(&search, record, to);
    if (!search.start.exists) {
        return writer.path;
    }
    bool found = search.goal.exists && search.start.span.first == search.goal.span.first;
    const uint32_t last = found ? CUBBY_NONE : search_jump_graph(&search, &found);
    const cubby_vec2 end = found ? search.goal.position : stop_position(&search, last);
    for (int pass = 0; pass < 2; pass++) {
        writer.total = writer.path.leg_count;
        memset(&writer.path, 0, sizeof writer.path);
        trace_jump_path(&search, &writer, last, end);
    }
    writer.path.found = found;
    writer.path.status = writer.path.leg_count > capacity && capacity > 0 ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
    return writer.path;
}
