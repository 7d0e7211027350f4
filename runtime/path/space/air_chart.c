// Draws a flyer's chart: the windows of each cell. Most are the portals, narrowed as their cooked clearances say.
#include "runtime/path/space/air.h"

#include <string.h>

enum {
    CHART_MOST_REMEMBERED = 512, // exits of one cell
    CHART_MOST_BESIDE = 8,       // cells round a sliver
    CHART_SHUT = UINT8_MAX,
};

static void chart_list_window(space_query *query, air_window_list *list, uint32_t offset)
{
    air_window_at(query, offset)->next = list->last;
    list->last = offset;
    list->count++;
}

void cubbyi_make_end_window(air_window *window, space_place place)
{
    memset(window, 0, sizeof *window);
    window->frame.center = place.point;
    window->anchor = place.point;
    window->cells[0] = place.cell;
    window->cells[1] = CUBBY_NONE;
    window->exits[0] = CUBBY_NONE;
    window->name = CUBBY_NONE;
    window->room = place.room;
}

air_window *cubbyi_add_window(space_query *query, const air_portal *portal, const convex_polygon *polygon)
{
    const uint32_t offset = cubbyi_take_from_pool(query, sizeof(air_window) + polygon->count * sizeof(cubby_vec3));
    if (offset == 0) {
        return NULL;
    }
    air_window *window = air_window_at(query, offset);
    cubbyi_make_end_window(window, air_place(query, triple_to3(cubbyi_polygon_middle(polygon)), portal->cells[0]));
    if (polygon->count >= 3) {
        cubbyi_shape_window(window, polygon, (float)query->nudge / 2);
    }
    window->cells[1] = portal->cells[1];
    window->name = portal->side;
    chart_list_window(query, portal->list, offset);
    return window;
}

// Moves each walled edge of a portal in by the ball's margin, and cuts as much off each walled corner, but keeps the
// `middle`.
static void chart_narrow_rim(const space_query *query, blob_clearance3 clearance, triple middle, convex_polygon *rim)
{
    half_space sides[2 * POLYGON_MOST_CORNERS];
    const uint32_t count = rim->count;
    cubbyi_find_polygon_edges(rim, triple_unit_quick(cubbyi_polygon_normal(rim)), sides);
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        if ((clearance.walled_corners >> i & 1) != 0) {
            sides[count + i] = half_space_through(triple_unit_quick(triple_add(sides[before].normal, sides[i].normal)),
                                                  rim->corners[i]);
        }
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        if (((i < count ? clearance.walled_edges >> i : clearance.walled_corners >> (i - count)) & 1) != 0) {
            sides[i].offset +=
                smaller_double(air_margin(query), half_space_depth(&sides[i], middle) - query->nudge / 2);
            cubbyi_clip_polygon(rim, &sides[i]);
        }
    }
}

// Adds the window of a portal that is plain to the agent. Returns false for any other.
static bool chart_draw_plain(space_query *query, const air_portal *portal, blob_range triangles)
{
    const cubby_level *level = query->level;
    const bool is_point = query->agent->radius == 0;
    const uint32_t waypoint = cubbyi_find_waypoint(level, portal->side);
    if (waypoint >= level_clearances3_count(level) ||
        (!is_point && (query->agent->filter.mask & ~level->solid_materials) != 0)) {
        return false;
    }
    const blob_clearance3 clearance = level_clearances3(level)[waypoint];
    const blob_portal3 disc = level_portals3_at(level, waypoint);
    const triple middle = triple_from_floats(disc.position);
    const uint8_t grade = blob_clearance3_grade((float)(air_margin(query) / query->nudge) + 2);
    convex_polygon rim;
    if (clearance.plain <= grade || !cubbyi_read_rim(level, triangles, query->agent->slop, &rim)) {
        return false;
    }
    if (!is_point) {
        chart_narrow_rim(query, clearance, middle, &rim);
    }
    // Shrinking towards the middle of the widest disc moves every edge in by at least a few hairs.
    const double share = path_clamp(16 * query->nudge / disc.width, 0, 0.5);
    for (uint32_t i = 0; i < rim.count; i++) {
        rim.corners[i] = triple_between(rim.corners[i], middle, share);
    }
    air_window *window = rim.count >= 3 ? cubbyi_add_window(query, portal, &rim) : NULL;
    if (window != NULL) {
        window->anchor = triple_to3(middle);
        window->is_plain = true;
        window->walled_edges = is_point ? clearance.walled_edges : 0;
        window->needs_probe = !is_point || clearance.plain <= blob_clearance3_grade(BLOB_CLEARANCE3_HAIR);
        window->sees_center[0] = blob_clearance3_way(clearance, 0) > grade;
        window->sees_center[1] = blob_clearance3_way(clearance, 1) > grade;
    }
    return window != NULL;
}

// A portal's windows are always drawn from the lower of its two cells, and are shared by both.
static void chart_draw_portal(space_query *query, const air_portal *portal)
{
    const uint32_t known = portal->list->count;
    const uint64_t gates = query->seen_gates;
    blob_range triangles = {LEVEL_FIELD(query->level, sides3, blob_side3, portal->side, triangles.first),
                            LEVEL_FIELD(query->level, sides3, blob_side3, portal->side, triangles.count)};
    if (chart_draw_plain(query, portal, triangles)) {
        return;
    }
    query->seen_gates = 0;
    while (triangles.count > 0) {
        convex_polygon polygon;
        cubbyi_take_polygon(query->level, &triangles, query->agent->slop, &polygon);
        if (polygon.count >= 3) {
            cubbyi_draw_windows(query, portal, &polygon);
        }
    }
    for (uint32_t i = known, offset = portal->list->last; i < portal->list->count; i++) {
        air_window_at(query, offset)->gates = query->seen_gates;
        offset = air_window_at(query, offset)->next;
    }
    query->seen_gates |= gates;
}

// Lists the windows that a neighbour has drawn on a portal. Returns false if it has not been drawn.
static bool chart_share_windows(space_query *query, const air_portal *portal, uint32_t neighbour)
{
    const chart_stage *stage = &query->chart[neighbour].exits;
    const uint32_t cell = portal->cells[portal->cells[0] == neighbour];
    const uint32_t known = portal->list->count;
    for (uint32_t i = 0; stage->first != 0 && i < stage->count; i++) {
        const air_exits *exits = air_exits_at(query, stage, i);
        const uint32_t offset = exits->windows[i % LANES_COUNT];
        const air_window *window = air_window_at(query, offset);
        if (exits->cells[i % LANES_COUNT] == cell && window->name == portal->side && offset != portal->list->last) {
            query->seen_gates |= window->gates;
            chart_list_window(query, portal->list, offset);
        }
    }
    // Which gates shut a portal is not kept, so it may be any of the neighbour's.
    query->seen_gates |= stage->first != 0 && portal->list->count == known ? stage->gates : 0;
    return stage->first != 0;
}

static void chart_list_side(space_query *query, uint32_t cell, uint32_t index, air_window_list *list)
{
    const cubby_level *level = query->level;
    const uint32_t neighbour = LEVEL_FIELD(level, sides3, blob_side3, index, neighbour);
    if (neighbour >= level_cells3_count(level) || neighbour == cell) {
        return;
    }
    const uint32_t twin = LEVEL_FIELD(level, sides3, blob_side3, index, twin);
    if (twin >= level_sides3_count(level)) {
        return;
    }
    const uint32_t contents[4] = {level_cells3(level)[cell].contents, level_cells3(level)[neighbour].contents,
                                  LEVEL_FIELD(level, sides3, blob_side3, index, contents),
                                  LEVEL_FIELD(level, sides3, blob_side3, twin, contents)};
    bool is_open = true;
    for (int i = 0; i < 4; i++) {
        if (contents[i] != BLOB_CONTENTS_EMPTY) {
            query->seen_gates |= cubbyi_find_contents_gates(level, contents[i]);
            is_open &= !contents_block(level, contents[i], &query->agent->filter);
        }
    }
    const bool is_first = cell < neighbour;
    const air_portal portal = {
        is_first ? index : twin, {is_first ? cell : neighbour, is_first ? neighbour : cell}, list};
    if (is_open && !chart_share_windows(query, &portal, neighbour)) {
        chart_draw_portal(query, &portal);
    }
}

bool cubbyi_find_air_link_place(space_query *query, const blob_link_end *end, space_place *place)
{
    const blob_nav_link *link = &level_nav_links(query->level)[end->link];
    *place = air_place(query, triple_to3(triple_from_floats(link->ends[end->end])), link->cells[end->end]);
    cubbyi_note_gates(query, (cell_list){&place->cell, 1});
    return !contents_block(query->level, level_cells3(query->level)[place->cell].contents, &query->agent->filter) &&
           cubbyi_push_ball_clear(query, place);
}

// A ball takes a link from where it has room, which may be in a cell beside the one that holds the link's end.
static void chart_list_links(space_query *query, uint32_t cell, air_window_list *list)
{
    const cubby_level *level = query->level;
    const double reach = 4 * query->agent->radius;
    const blob_range ends =
        reach == 0 ? cubbyi_find_link_ends(level, cell) : (blob_range){0, level_link_ends_count(level)};
    for (uint32_t i = ends.first; i < ends.first + ends.count; i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const triple position = triple_from_floats(level_nav_links(level)[end->link].ends[end->end]);
        space_place place;
        if ((end->cell == cell || cubbyi_distance_to_cell_box(level, cell, position) <= reach) &&
            cubbyi_find_air_link_place(query, end, &place) && place.cell == cell) {
            const air_portal portal = {i, {cell, CUBBY_NONE}, list};
            const convex_polygon point = {1, {place_point(place)}};
            cubbyi_add_window(query, &portal, &point);
        }
    }
}

void cubbyi_set_air_exit(air_exits *exits, uint32_t lane, const window_frame *frame)
{
    LANES_UNROLLED
    for (size_t i = 0; i < WINDOW_FRAME_FLOATS; i++) {
        memcpy(&exits->frames[i][lane], (const char *)frame + i * sizeof(float), sizeof(float));
    }
}

// A byte for each pair of a cell's exits follows them: 0 until it is measured, and then 1 plus the toll in eighths of a
// radius.
static size_t chart_crossing_bytes(uint32_t exit_count)
{
    return exit_count <= CHART_MOST_REMEMBERED ? (size_t)exit_count * exit_count / 2 : 0;
}

// Where it costs more, the best way to one edge of a window may be far from the best to another. Each then has an exit
// of its own, after the window's.
static uint32_t chart_count_edge_exits(const space_query *query, const air_window *window)
{
    const bool is_costly = query->agent->costly != 0 && window->corner_count > 0 &&
                           space_cell_cost(query, window->cells[0]) + space_cell_cost(query, window->cells[1]) > 2;
    return is_costly ? window->corner_count : 0;
}

static void chart_store_exits(space_query *query, uint32_t cell, const air_window_list *list, chart_stage *stage)
{
    uint32_t count = list->count;
    for (uint32_t i = 0, offset = list->last; i < list->count; i++, offset = air_window_at(query, offset)->next) {
        count += chart_count_edge_exits(query, air_window_at(query, offset));
    }
    const size_t size = (count + LANES_COUNT - 1) / LANES_COUNT * sizeof(air_exits) + chart_crossing_bytes(count);
    const uint32_t first = cubbyi_take_from_pool(query, size);
    if (query->is_full) {
        return;
    }
    stage->first = first;
    memset(pool_item(query, first), 0, size);
    for (uint32_t offset = list->last; stage->count < count; offset = air_window_at(query, offset)->next) {
        air_window *window = air_window_at(query, offset);
        const int side = air_side_of(window, cell);
        window->exits[side] = stage->count;
        for (uint32_t i = 0, edges = chart_count_edge_exits(query, window); i <= edges; i++) {
            const uint32_t lane = stage->count % LANES_COUNT;
            const window_frame frame = i == 0 ? window->frame : cubbyi_frame_edge(window, i - 1);
            air_exits *exits = air_exits_at(query, stage, stage->count++);
            cubbyi_set_air_exit(exits, lane, &frame);
            exits->windows[lane] = offset;
            exits->cells[lane] = window->cells[1 - side];
            if (level_landmarks3_count(query->level) > 0) {
                const uint32_t beyond = window->corner_count > 0 ? exits->cells[lane] : cell;
                air_set_landmarks(&exits->landmarks, lane, &level_landmarks3(query->level)[beyond]);
            }
        }
    }
}

void cubbyi_draw_air_exits(space_query *query, uint32_t cell)
{
    chart_stage *stage = &query->chart[cell].exits;
    const blob_range sides = level_cells3(query->level)[cell].sides;
    const chart_drawing outer = begin_drawing(query);
    air_window_list list = {0, 0};
    *stage = (chart_stage){0, 0, 0};
    for (uint32_t k = 0; k < sides.count; k++) {
        chart_list_side(query, cell, sides.first + k, &list);
    }
    chart_list_links(query, cell, &list);
    chart_store_exits(query, cell, &list, stage);
    end_drawing(query, outer, stage);
}

bool cubbyi_cross_cell(space_query *query, const air_window *from, const air_window *to, uint32_t cell, air_way *way)
{
    const space_place center = air_cell_center(query, cell);
    return cubbyi_fly_across_cell(query, cell, air_anchor(from, cell), air_anchor(to, cell), way) ||
           (air_is_plain_crossing(from, to, cell) && cubbyi_bend_leg(query, air_anchor(from, cell), center, way) &&
            cubbyi_bend_leg(query, center, air_anchor(to, cell), way));
}

float cubbyi_measure_crossing(space_query *query, const air_window *from, const air_window *to, uint32_t cell)
{
    chart_stage *stage = &query->chart[cell].exits;
    const uint32_t exits[2] = {from->exits[air_side_of(from, cell)], to->exits[air_side_of(to, cell)]};
    const uint32_t high = exits[exits[0] < exits[1]];
    const float unit = query->agent->radius / 8;
    uint8_t own = from == to;
    uint8_t *known = &own;
    if (high < stage->count && from != to && chart_crossing_bytes(stage->count) > 0) {
        known = (uint8_t *)air_exits_at(query, stage, stage->count + LANES_COUNT - 1) + high * (high - 1) / 2 +
                exits[exits[0] >= exits[1]];
    }
    if (*known == 0) {
        const chart_drawing outer = begin_drawing(query);
        const float detour = cubbyi_measure_detour(query, cell, air_anchor(from, cell), air_anchor(to, cell));
        *known =
            (uint8_t)(detour < FLT_MAX ? path_clamp(detour / (unit + FLT_MIN) + 1, 1, CHART_SHUT - 1) : +CHART_SHUT);
        end_drawing(query, outer, stage);
    }
    return *known == CHART_SHUT ? FLT_MAX : (float)(*known - 1) * unit;
}

void cubbyi_leave_sliver(space_query *query, space_place *end)
{
    if (query->agent->radius > 0 || air_find_exits(query, end->cell)->count > 0) {
        return;
    }
    // Drawing a cell floods again, so the list is copied.
    const cell_list list = cubbyi_survey_leg(query, *end, place_point(*end), AIR_SLIVER * query->nudge, NULL, NULL);
    uint32_t cells[CHART_MOST_BESIDE];
    const uint32_t count = list.count < CHART_MOST_BESIDE ? list.count : (uint32_t)CHART_MOST_BESIDE;
    memcpy(cells, list.cells, count * sizeof *cells);
    for (uint32_t i = count; i-- > 1;) {
        end->cell = air_find_exits(query, cells[i])->count > 0 ? cells[i] : end->cell;
    }
}
