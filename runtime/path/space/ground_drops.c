// Finds where a walker can drop from a ledge: it goes straight out until its body is clear, and falls to a piece.
#include "runtime/path/space/ground.h"

#include <string.h>

enum {
    DROPS_MOST_FLOORS = 512,
    DROPS_MOST_STRETCHES = 16,
};

// The stretches of a line, as fractions of it, where nothing is yet known to be in the way.
typedef struct drop_line {
    triple ends[2];
    triple leeway; // from the line to the ledge, if it is halfway out; otherwise zero
    double stretches[DROPS_MOST_STRETCHES][2];
    uint32_t count;
} drop_line;

typedef struct drop_ledge {
    uint32_t piece;
    cubby_vec2 ends[2];
    pair2 shift;
    convex_polygon strip; // from the ledge to the line above which the walker falls
    uint32_t cell;
    double heights[2];
    drop_line line;
} drop_ledge;

static void drops_move_line(drop_line *line, const drop_ledge *ledge, double share)
{
    line->leeway = (triple){ledge->shift.x * (1 - share), ledge->shift.y * (1 - share), 0};
    for (int i = 0; i < 2; i++) {
        line->ends[i] = triple_from2(pair_move(ledge->ends[i], ledge->shift, share));
    }
}

static bool drops_block_line(void *state, const ground_obstacle *obstacle, bool is_trial)
{
    drop_line *line = (drop_line *)state;
    // A sill by the landing is far below. One by the ledge is too thin for the line to find, so it is widened.
    if (obstacle->rise > 0 && triple_largest(line->leeway) == 0) {
        return false;
    }
    double blocked[2] = {0, 1};
    for (uint32_t i = 0; i < obstacle->side_count; i++) {
        const half_space *side = &obstacle->sides[i];
        const double margin = obstacle->rise > 0 ? fabs(triple_dot(side->normal, line->leeway)) : 0;
        cubbyi_narrow_range(blocked, half_space_depth(side, line->ends[0]) + margin,
                            half_space_depth(side, line->ends[1]) + margin);
    }
    for (uint32_t i = line->count; i > 0; i--) {
        double *stretch = line->stretches[i - 1];
        if (larger_double(blocked[0], stretch[0]) >= smaller_double(blocked[1], stretch[1])) {
            continue;
        }
        if (is_trial) {
            return true;
        }
        if (blocked[1] < stretch[1] && blocked[0] > stretch[0] && line->count < DROPS_MOST_STRETCHES) {
            line->stretches[line->count][0] = blocked[1];
            line->stretches[line->count++][1] = stretch[1];
        }
        if (blocked[0] > stretch[0]) {
            stretch[1] = smaller_double(stretch[1], blocked[0]);
        } else {
            stretch[0] = larger_double(stretch[0], blocked[1]);
        }
    }
    return false;
}

// The part of the ledge from which a walker lands on a piece, after a fall that it can take.
static bool drops_find_landing(const ground_query *query, const drop_ledge *ledge, const ground_piece *piece,
                               double range[2])
{
    const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, piece->corners.first);
    const cubby_vec2 ends[2] = {pair_move(ledge->ends[0], ledge->shift, 1), pair_move(ledge->ends[1], ledge->shift, 1)};
    const double falls[2] = {ledge->heights[0] - plane_height(&piece->plane, ends[0]),
                             ledge->heights[1] - plane_height(&piece->plane, ends[1])};
    const double most = query->space->agent->drop_height + query->space->nudge;
    range[0] = 0;
    range[1] = 1;
    cubbyi_narrow_range(range, falls[0] - query->step, falls[1] - query->step);
    cubbyi_narrow_range(range, most - falls[0], most - falls[1]);
    for (uint32_t i = 0; i < piece->corners.count; i++) {
        const cubby_vec2 next = corners[corner_after(i, piece->corners.count)];
        cubbyi_narrow_range(range, pair_side(corners[i], next, ends[0]), pair_side(corners[i], next, ends[1]));
    }
    return range[0] < range[1];
}

static void drops_draft_to_floor(ground_query *query, const drop_ledge *ledge, uint32_t floor)
{
    const chart_stage *parts = cubbyi_find_pieces(query, floor);
    const double length = pair_distance(ledge->ends[0], ledge->ends[1]);
    drop_line line = ledge->line;
    bool is_probed = false;
    for (uint32_t number = 0; number < parts->count; number++) {
        const ground_piece *piece = ground_piece_at(query, ground_nth_piece(parts, number));
        double range[2];
        if (!drops_find_landing(query, ledge, piece, range)) {
            continue;
        }
        if (!is_probed) {
            const double top = larger_double(ledge->heights[0], ledge->heights[1]) + query->head;
            const ground_probe probe = {&ledge->strip, piece->plane, ledge->cell, 0, top, drops_block_line, &line};
            drops_move_line(&line, ledge, 1);
            cubbyi_probe_ground(query, &probe);
            is_probed = true;
        }
        for (uint32_t i = 0; i < line.count; i++) {
            const double first = larger_double(range[0], line.stretches[i][0]);
            const double last = smaller_double(range[1], line.stretches[i][1]);
            const ground_portal portal = {{ground_between(ledge->ends[0], ledge->ends[1], last),
                                           ground_between(ledge->ends[0], ledge->ends[1], first)},
                                          pair_to(ledge->shift),
                                          ledge->piece,
                                          ground_nth_piece(parts, number),
                                          GROUND_DROP,
                                          {0},
                                          0,
                                          0};
            if ((last - first) * length > query->seam) {
                cubbyi_draft_portal(query, &portal);
            }
        }
    }
}

void cubbyi_draft_drops(ground_query *query, uint32_t piece, cubby_vec2 from, cubby_vec2 to)
{
    const ground_piece *record = ground_piece_at(query, piece);
    const double width = GROUND_CORNER_REACH * query->keep + query->space->nudge;
    drop_ledge ledge;
    memset(&ledge, 0, sizeof ledge);
    ledge.piece = piece;
    ledge.ends[0] = from;
    ledge.ends[1] = to;
    ledge.shift = pair_scale(pair_left(pair_unit(pair_between(from, to))), -width);
    ledge.cell = cubbyi_place_on_piece(query, record, ground_between(from, to, 0.5)).cell;
    ledge.heights[0] = plane_height(&record->plane, from);
    ledge.heights[1] = plane_height(&record->plane, to);
    ledge.line.stretches[0][1] = 1;
    ledge.line.count = 1;
    cubbyi_make_ground_strip(query, from, to, width, &ledge.strip);
    // The body is known to fit on the ledge, and will be tried above its landing. This is for the way between.
    drops_move_line(&ledge.line, &ledge, 0.5);
    const double depth = query->space->agent->drop_height + query->space->nudge;
    const ground_probe probe = {&ledge.strip, record->plane,    ledge.cell, depth,
                                -DBL_MAX,     drops_block_line, &ledge.line};
    uint32_t floors[DROPS_MOST_FLOORS];
    const cell_list cells = cubbyi_probe_ground(query, &probe);
    const uint32_t count =
        cubbyi_list_floors(&query->space->floors, cells.cells, cells.count, floors, DROPS_MOST_FLOORS);
    for (uint32_t i = 0; i < count; i++) {
        drops_draft_to_floor(query, &ledge, floors[i]);
    }
}
