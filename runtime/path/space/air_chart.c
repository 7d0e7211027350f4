// Draws a flyer's chart: the exits of each cell, and which of them lead to each other.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

#include <string.h>

enum {
    CHART_MOST_REMEMBERED = 1024, // exits of one cell
};

typedef enum air_crossing {
    AIR_CROSSING_UNKNOWN,
    AIR_CROSSING_OPEN,
    AIR_CROSSING_SHUT,
} air_crossing;

void cubbyi_list_window(space_query *query, air_window_list *list, uint32_t offset)
{
    air_window *window = (air_window *)pool_item(query, offset);
    window->next = list->last;
    list->last = offset;
    list->count++;
}

// A portal's windows are always drawn from the lower of its two cells, and are shared by both.
static void chart_draw_portal(space_query *query, air_portal *portal, blob_range triangles, air_window_list *list)
{
    const uint32_t known = list->count;
    const uint64_t gates = query->seen_gates;
    query->seen_gates = 0;
    while (triangles.count > 0) {
        cubbyi_take_polygon(query->level, &triangles, query->agent->slop, &portal->polygon);
        if (portal->polygon.count >= 3) {
            cubbyi_draw_windows(query, portal, list);
        }
    }
    for (uint32_t i = known, offset = list->last; i < list->count; i++) {
        air_window *window = (air_window *)pool_item(query, offset);
        window->gates = query->seen_gates;
        offset = window->next;
    }
    query->seen_gates |= gates;
}

// Lists the windows that a neighbour has drawn on a side. Returns false if it has none there.
static bool chart_share_windows(space_query *query, uint32_t neighbour, uint32_t cell, uint32_t side,
                                air_window_list *list)
{
    const chart_stage *stage = &query->chart[neighbour].exits;
    const uint32_t known = list->count;
    for (uint32_t i = 0; stage->first != 0 && i < stage->count; i++) {
        const air_exits *exits = air_exits_at(query, stage, i);
        const uint32_t offset = exits->windows[i % LANES_COUNT];
        if (exits->cells[i % LANES_COUNT] == cell && air_window_at(query, offset)->side == side) {
            query->seen_gates |= air_window_at(query, offset)->gates;
            cubbyi_list_window(query, list, offset);
        }
    }
    return list->count > known;
}

static void chart_list_side(space_query *query, uint32_t cell, uint32_t index, air_window_list *list)
{
    const cubby_level *level = query->level;
    const uint32_t neighbour = LEVEL_FIELD(level, sides3, blob_side3, index, neighbour);
    const uint32_t twin = LEVEL_FIELD(level, sides3, blob_side3, index, twin);
    if (neighbour >= level_cells3_count(level) || twin >= level_sides3_count(level) || neighbour == cell) {
        return;
    }
    air_portal portal;
    portal.side = cell < neighbour ? index : twin;
    portal.cells[0] = cell < neighbour ? cell : neighbour;
    portal.cells[1] = cell < neighbour ? neighbour : cell;
    if (chart_share_windows(query, neighbour, cell, portal.side, list)) {
        return;
    }
    const uint32_t contents[4] = {level_cells3(level)[cell].contents, level_cells3(level)[neighbour].contents,
                                  LEVEL_FIELD(level, sides3, blob_side3, index, contents),
                                  LEVEL_FIELD(level, sides3, blob_side3, twin, contents)};
    for (int i = 0; i < 4; i++) {
        if (contents[i] != BLOB_CONTENTS_EMPTY && contents_block(level, contents[i], &query->agent->filter)) {
            return;
        }
    }
    chart_draw_portal(query, &portal,
                      (blob_range){LEVEL_FIELD(level, sides3, blob_side3, portal.side, triangles.first),
                                   LEVEL_FIELD(level, sides3, blob_side3, portal.side, triangles.count)},
                      list);
}

static size_t chart_crossing_bytes(uint32_t exit_count)
{
    return exit_count <= CHART_MOST_REMEMBERED ? ((size_t)exit_count * exit_count / 2 + 3) / 4 : 0;
}

// They follow the cell's exits.
static uint8_t *chart_crossings(const space_query *query, const chart_stage *stage)
{
    return (uint8_t *)air_exits_at(query, stage, stage->count + LANES_COUNT - 1);
}

static void chart_store_exits(space_query *query, uint32_t cell, const air_window_list *list, chart_stage *stage)
{
    const size_t size = (list->count + LANES_COUNT - 1) / LANES_COUNT * sizeof(air_exits);
    const uint32_t padding = (0 - cubbyi_pool_end(query)) % LANES_COUNT;
    const uint32_t first = cubbyi_take_from_pool(query, 8 * (size_t)padding + size + chart_crossing_bytes(list->count));
    if (query->is_full) {
        return;
    }
    stage->first = first + padding;
    stage->count = list->count;
    memset(pool_item(query, stage->first), 0, size + chart_crossing_bytes(list->count));
    for (uint32_t i = list->count, offset = list->last; i-- > 0;) {
        air_window *window = (air_window *)pool_item(query, offset);
        air_exits *exits = air_exits_at(query, stage, i);
        window->exits[window->cells[0] != cell] = i;
        for (int end = 0; end < 2; end++) {
            exits->boxes.limits[end][0][i % LANES_COUNT] = window->box[end].x;
            exits->boxes.limits[end][1][i % LANES_COUNT] = window->box[end].y;
            exits->boxes.limits[end][2][i % LANES_COUNT] = window->box[end].z;
        }
        exits->windows[i % LANES_COUNT] = offset;
        exits->cells[i % LANES_COUNT] = window->cells[window->cells[0] == cell];
        offset = window->next;
    }
}

void cubbyi_draw_air_exits(space_query *query, uint32_t cell)
{
    chart_stage *stage = &query->chart[cell].exits;
    const blob_range sides = level_cells3(query->level)[cell].sides;
    const chart_drawing outer = begin_drawing(query);
    air_window_list list = {0, 0};
    *stage = (chart_stage){0, 0, 0};
    cubbyi_note_gates(query, (cell_list){&cell, 1});
    for (uint32_t k = 0; k < sides.count; k++) {
        chart_list_side(query, cell, sides.first + k, &list);
    }
    chart_store_exits(query, cell, &list, stage);
    end_drawing(query, outer, stage);
}

static bool chart_try_crossing(space_query *query, uint32_t cell, uint32_t first, uint32_t second)
{
    chart_stage *stage = &query->chart[cell].exits;
    const chart_drawing outer = begin_drawing(query);
    air_way way;
    way.count = 0;
    const bool is_open =
        cubbyi_fly_across_cell(query, cell, air_place(query, air_exit_window(query, stage, first)->anchor, cell),
                               air_place(query, air_exit_window(query, stage, second)->anchor, cell), &way);
    end_drawing(query, outer, stage);
    return is_open;
}

bool cubbyi_can_cross_cell(space_query *query, uint32_t cell, uint32_t first, uint32_t second)
{
    const chart_stage *stage = &query->chart[cell].exits;
    const uint32_t low = first < second ? first : second;
    const uint32_t high = first < second ? second : first;
    if (low == high || high >= stage->count) {
        return high < stage->count;
    }
    if (stage->count > CHART_MOST_REMEMBERED) {
        return chart_try_crossing(query, cell, low, high);
    }
    const uint32_t pair = high * (high - 1) / 2 + low;
    uint8_t *byte = chart_crossings(query, stage) + pair / 4;
    const uint32_t shift = pair % 4 * 2;
    if ((*byte >> shift & 3) == AIR_CROSSING_UNKNOWN) {
        *byte |=
            (uint8_t)((chart_try_crossing(query, cell, low, high) ? AIR_CROSSING_OPEN : AIR_CROSSING_SHUT) << shift);
    }
    return (*byte >> shift & 3) == AIR_CROSSING_OPEN;
}
