// The visibility polygon, by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kroeller, 2014) over the
// cells.
//
// A window is the wedge between the rays through two points. It is carried from cell to cell until it meets a wall.
// Where a vertex splits it, the first part goes on and the rest waits on a stack. That vertex is both where the first
// part ends and where the rest begins, so one word for each entry is enough, and the stack fits in the scratch.
#include "cubby/sight.h"

#include "runtime/shape/sight/outline.h"
#include "runtime/shape/sweep/flood.h"
#include "runtime/space2d/cell2.h"

enum {
    SIGHT_SECTORS = 4, // so that no window reaches half a turn
    SIGHT_ARC_SIDES = 64,
    SIGHT_MOST_ARC_SIDES = 65536,
    SIGHT_SERIES_TERMS = 24,
};

#define SIGHT_WHOLE_TURN 6.283185307179586

typedef struct sight_search {
    const cubby_level *level;
    query_filter filter;
    cubby_vec2 eye;
    uint32_t cell;
    uint32_t *waiting; // each a cell times BLOB_CELL2_EDGES, plus one of its vertices
    sight_outline outline;
} sight_search;

// The cosine and sine of up to a quarter turn, by their series, with the same bits on every machine.
static triple sight_turn_by(double angle)
{
    triple sum = {0, 0, 0};
    triple term = {1, 0, 0};
    for (int power = 1; power <= SIGHT_SERIES_TERMS; power++) {
        sum = triple_add(sum, term);
        term = sight_turned(term, (triple){0, angle / power, 0});
    }
    return sum;
}

// The edge by which the rays just after the one through `from` leave a cell, or BLOB_CELL2_EDGES if they miss it.
static uint32_t find_sight_exit(const blob_cell2 *cell, cubby_vec2 eye, cubby_vec2 from)
{
    bool is_after = cubbyi_orient2(eye, from, cell2_vertex(cell, 0)) > 0;
    uint32_t edge = 0;
    for (; edge < BLOB_CELL2_EDGES; edge++) {
        const bool was_after = is_after;
        is_after = cubbyi_orient2(eye, from, cell2_vertex(cell, edge + 1)) > 0;
        if (is_after && !was_after) {
            break;
        }
    }
    return edge;
}

static bool sight_ends_at_edge(const sight_search *search, uint32_t cell, uint32_t edge, const cubby_vec2 *ends)
{
    if (level_cells2(search->level)[cell].exits[edge] == BLOB_NONE ||
        cell2_edge_blocks(search->level, cell, edge, &search->filter)) {
        return true;
    }
    const triple start = triple_subtract(triple_from2(ends[0]), search->outline.eye);
    const triple along = triple_subtract(triple_from2(ends[1]), triple_from2(ends[0]));
    const double middle = -triple_dot(start, along) / triple_dot(along, along);
    const triple nearest = triple_step(start, along, smaller_double(larger_double(middle, 0), 1));
    return triple_dot(nearest, nearest) >= search->outline.range * search->outline.range;
}

static cubby_vec2 waiting_sight_vertex(const sight_search *search, uint32_t place)
{
    const uint32_t entry = search->waiting[place];
    return cell2_vertex(&level_cells2(search->level)[entry / BLOB_CELL2_EDGES], entry);
}

// Each window that is finished turns `from` on to a later vertex, and no ray crosses more cells than there are. So
// this ends even in a damaged level, for which it returns false.
static bool sweep_sight_sector(sight_search *search, cubby_vec2 from, cubby_vec2 end)
{
    const uint32_t cell_count = level_cells2_count(search->level);
    uint32_t cell = search->cell;
    uint32_t depth = 0;
    cubby_vec2 to = end;
    for (uint32_t crossed = 0; crossed < cell_count && depth < cell_count;) {
        const blob_cell2 *record = &level_cells2(search->level)[cell];
        const uint32_t edge = find_sight_exit(record, search->eye, from);
        if (edge == BLOB_CELL2_EDGES) {
            return false;
        }
        const cubby_vec2 ends[2] = {cell2_vertex(record, edge), cell2_vertex(record, edge + 1)};
        if (cubbyi_orient2(search->eye, ends[1], to) > 0) {
            search->waiting[depth++] = cell * BLOB_CELL2_EDGES + (edge + 1) % BLOB_CELL2_EDGES;
            to = ends[1];
        }
        if (!sight_ends_at_edge(search, cell, edge, ends)) {
            cell = blob_exit2_cell(record->exits[edge]);
            crossed++;
            continue;
        }
        cubbyi_add_seen_edge(&search->outline, ends, from, to);
        if (depth == 0) {
            return true;
        }
        cell = search->waiting[--depth] / BLOB_CELL2_EDGES;
        from = to;
        to = depth > 0 ? waiting_sight_vertex(search, depth - 1) : end;
        crossed = 0;
    }
    return false;
}

// An eye on the boundary of its cell is moved into it by a hair, which settles what side of a wall it is on.
static cubby_vec2 move_eye_off_edges(const cubby_level *level, uint32_t cell, cubby_vec2 eye)
{
    const blob_cell2 *record = &level_cells2(level)[cell];
    const uint32_t count = cell2_style(level, cell)->vertex_count;
    triple middle = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        middle = triple_step(middle, triple_from2(cell2_vertex(record, i)), 1.0 / count);
    }
    const triple inward = triple_unit(triple_subtract(middle, triple_from2(eye)));
    double distance = (triple_largest(triple_from2(eye)) + 1) * FLT_EPSILON;
    for (cubby_vec2 moved = eye; distance < 1;) {
        uint32_t clear = 0;
        while (clear < count &&
               cubbyi_orient2(cell2_vertex(record, clear), cell2_vertex(record, clear + 1), moved) > 0) {
            clear++;
        }
        if (clear == count) {
            return moved;
        }
        moved = triple_to2(triple_step(triple_from2(eye), inward, distance));
        distance *= 2;
    }
    return eye;
}

// A point that is far enough along a ray for rounding not to turn it.
static cubby_vec2 far_along_sight(const sight_search *search, triple direction)
{
    return triple_to2(triple_step(search->outline.eye, direction, 0x1p40));
}

static bool sweep_sight(sight_search *search, const cubby_sight_options *options)
{
    sight_outline *outline = &search->outline;
    const bool is_all_round = options->angle == 0 || options->angle >= (float)SIGHT_WHOLE_TURN;
    const double sector = (is_all_round ? SIGHT_WHOLE_TURN : options->angle) / SIGHT_SECTORS;
    const double sides =
        ceil(sector / SIGHT_WHOLE_TURN * (options->arc_sides != 0 ? options->arc_sides : SIGHT_ARC_SIDES));
    const triple turn = sight_turn_by(sector);
    const triple given = triple_from2(options->direction);
    triple direction = triple_largest(given) > 0 ? triple_unit(given) : (triple){1, 0, 0};
    if (!is_all_round) {
        const triple back = {turn.x, -turn.y, 0};
        direction = sight_turned(sight_turned(direction, back), back);
        cubbyi_add_sight_corner(outline, triple_to2(outline->eye));
    }
    outline->turn = sight_turn_by(sector / sides);
    outline->next_corner = sight_turned(direction, outline->turn);
    const cubby_vec2 start = far_along_sight(search, direction);
    cubby_vec2 from = start;
    for (int i = 1; i <= SIGHT_SECTORS; i++) {
        direction = sight_turned(direction, turn);
        const cubby_vec2 to = is_all_round && i == SIGHT_SECTORS ? start : far_along_sight(search, direction);
        if (cubbyi_orient2(search->eye, from, to) > 0) {
            if (!sweep_sight_sector(search, from, to)) {
                return false;
            }
            from = to;
        }
    }
    cubbyi_end_sight_outline(outline, from);
    return true;
}

static bool are_sight_options_valid(const cubby_sight_options *options)
{
    return options->range >= 0 && options->angle >= 0 && options->arc_sides <= SIGHT_MOST_ARC_SIDES &&
           triple_is_finite(triple_from2(options->direction));
}

cubby_sight cubby_find_sight2(const cubby_level *level, cubby_vec2 eye, uint32_t cell,
                              const cubby_sight_options *options, const cubby_filter *filter, cubby_scratch *scratch,
                              cubby_vec2 *points, size_t capacity)
{
    static const cubby_sight_options defaults = {0};
    options = options != NULL ? options : &defaults;
    const cubby_ray2 spot = {eye, eye, cell};
    shape_query query = shape_query2(level, &spot, (cubby_shape2){0}, filter, scratch);
    cubby_sight sight = {.cell = CUBBY_NONE, .status = (uint8_t)cubbyi_admit_shape_query(&query)};
    if (sight.status != CUBBY_OK) {
        return sight;
    }
    const cubby_point_info start = cubby_test_point2(level, eye, cell, filter);
    sight.cell = start.cell;
    sight.status =
        are_sight_options_valid(options) && start.cell != CUBBY_NONE ? start.status : (uint8_t)CUBBY_ERROR_ARGUMENT;
    sight.start_solid = sight.status == CUBBY_OK && start.solid;
    if (sight.status != CUBBY_OK || start.solid) {
        return sight;
    }
    const blob_level *extent = level_level(level);
    const double diagonal = triple_distance(triple_from_floats(extent->minimum), triple_from_floats(extent->maximum));
    sight_search search = {level,
                           resolve_filter(level, filter),
                           move_eye_off_edges(level, start.cell, eye),
                           start.cell,
                           (uint32_t *)(scratch + 1) + scratch->mark_words,
                           {.points = points, .capacity = capacity}};
    search.outline.eye = triple_from2(search.eye);
    search.outline.range = options->range > 0 ? smaller_double(options->range, 4.0 * BLOB_FRAME_LIMIT) : diagonal;
    if (!sweep_sight(&search, options)) {
        sight.status = CUBBY_ERROR_STRUCTURE;
        return sight;
    }
    sight.point_count = search.outline.count;
    sight.status = search.outline.count > capacity ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
    return sight;
}
