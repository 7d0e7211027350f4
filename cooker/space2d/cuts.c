// The geometry of shortening portals. Places are estimated in doubles, then rounded to the grid and checked exactly.
#include "cooker/space2d/cuts.h"

#include "cooker/space2d/edit.h"

enum {
    LEAST_EDGE_LENGTH = BLOB_STEPS_PER_PIXEL / 2, // of those that are made here, so that there are no slivers
    MOST_SPOKES = 6,                              // a vertex with more edges than this stays where it is
    MOST_MOVES = 6,                               // of one vertex, in one search
    MOST_HALVINGS = 4                             // of a move that goes too far
};

// The share of a cut's length that is left once its end on another portal has moved to the best place.
#define RELAXED_SHARE 0.85

// The corner from which a cut starts: its face would come from `before` and go on to `after`.
typedef struct bare_corner {
    plane_point before;
    plane_point point;
    plane_point after;
} bare_corner;

static bool mends_corner(const bare_corner *corner, plane_point end)
{
    return plane_is_convex(corner->before, corner->point, end) && plane_is_convex(end, corner->point, corner->after);
}

static void offer_cut(cut_list *list, face_cut cut)
{
    if (cut.cost >= list->limit) {
        return;
    }
    uint32_t place = list->count < MOST_TRIED_CUTS ? list->count++ : MOST_TRIED_CUTS - 1;
    for (; place > 0 && list->cuts[place - 1].cost > cut.cost; place--) {
        list->cuts[place] = list->cuts[place - 1];
    }
    list->cuts[place] = cut;
    list->limit = list->count == MOST_TRIED_CUTS ? list->cuts[MOST_TRIED_CUTS - 1].cost : list->limit;
}

// Narrows a range of shares of an edge to where a figure that is linear along it is not negative.
static void keep_not_negative(double at_start, double at_end, double range[2])
{
    if (at_start < 0 && at_end < 0) {
        range[0] = 1;
        range[1] = 0;
    } else if (at_start < 0) {
        range[0] = fmax(range[0], at_start / (at_start - at_end));
    } else if (at_end < 0) {
        range[1] = fmin(range[1], at_start / (at_start - at_end));
    }
}

// The share of an edge at which the shortest cut that mends the corner meets it, or 0 if there is none.
static double find_foot(const bare_corner *corner, plane_point start, plane_point end)
{
    const double margin = (LEAST_EDGE_LENGTH + 2) / plane_distance(start, end);
    double range[2] = {margin, 1 - margin};
    keep_not_negative((double)plane_orient(corner->before, corner->point, start),
                      (double)plane_orient(corner->before, corner->point, end), range);
    keep_not_negative((double)plane_orient(start, corner->point, corner->after),
                      (double)plane_orient(end, corner->point, corner->after), range);
    const double along = (double)plane_dot(plane_subtract(corner->point, start), plane_subtract(end, start));
    const double share = along / (double)plane_distance_squared(start, end);
    return range[0] <= range[1] ? fmin(fmax(share, range[0]), range[1]) : 0;
}

// The points of the grid around a place on an edge. A marked edge cannot bend, so there they lie exactly on it.
static uint32_t list_points_near(const plane_mesh *mesh, uint32_t edge, double share, plane_point points[4])
{
    const plane_point start = mesh_from(mesh, edge);
    const plane_point run = plane_subtract(mesh_to(mesh, edge), start);
    if (mesh_first_mark(mesh, edge) == 0) {
        const plane_point low = {start.x + (int32_t)floor(share * run.x), start.y + (int32_t)floor(share * run.y)};
        for (int32_t index = 0; index < 4; index++) {
            points[index] = (plane_point){low.x + index % 2, low.y + index / 2};
        }
        return 4;
    }
    int32_t step_count = 0;
    const plane_point step = plane_lattice_step(run, &step_count);
    for (int32_t index = 0; index < 2; index++) {
        const int32_t steps = (int32_t)floor(share * step_count) + index;
        points[index] = (plane_point){start.x + steps * step.x, start.y + steps * step.y};
    }
    return 2;
}

static void offer_cut_to_edge(const plane_mesh *mesh, const bare_corner *corner, face_cut cut, cut_list *list)
{
    const plane_point start = mesh_from(mesh, cut.to);
    const plane_point end = mesh_to(mesh, cut.to);
    const double share = plane_orient(start, end, corner->point) > 0 ? find_foot(corner, start, end) : 0;
    if (share == 0) {
        return;
    }
    plane_point points[4];
    const uint32_t count = list_points_near(mesh, cut.to, share, points);
    cut.cost = INFINITY;
    for (uint32_t index = 0; index < count; index++) {
        // The face beyond stays convex if the edge bends towards the corner.
        const plane_point point = points[index];
        const double cost = plane_distance(corner->point, point) + (double)plane_orient(start, end, point);
        if (cost < cut.cost && plane_orient(start, end, point) >= 0 && mends_corner(corner, point) &&
            plane_distance(start, point) >= LEAST_EDGE_LENGTH && plane_distance(point, end) >= LEAST_EDGE_LENGTH) {
            cut.point = point;
            cut.cost = cost;
        }
    }
    if (cut.cost < INFINITY) {
        const double share_left = mesh_first_mark(mesh, cut.to) == 0 ? RELAXED_SHARE : 1;
        cut.cost = share_left * plane_distance(corner->point, cut.point) + list->edge_cost;
        cut.is_on_edge = true;
        offer_cut(list, cut);
    }
}

// `from` starts at the corner.
static void list_cuts_in_face(const plane_mesh *mesh, const bare_corner *corner, uint32_t from, cut_list *list)
{
    const uint32_t arriving = mesh_previous(mesh, from);
    for (uint32_t edge = mesh_next(mesh, from); edge != arriving; edge = mesh_next(mesh, edge)) {
        const plane_point point = mesh_from(mesh, edge);
        const face_cut cut = {from, edge, point, false, plane_distance(corner->point, point)};
        if (plane_orient(corner->point, mesh_to(mesh, from), point) > 0 &&
            plane_orient(mesh_from(mesh, arriving), corner->point, point) > 0 && mends_corner(corner, point)) {
            offer_cut(list, cut);
        }
        offer_cut_to_edge(mesh, corner, cut, list);
    }
}

void cook_list_cuts(const plane_mesh *mesh, uint32_t edge, cut_list *list)
{
    const uint32_t leaving = mesh_turn(mesh, edge);
    const bare_corner corner = {mesh_from(mesh, mesh_previous(mesh, edge)), mesh_from(mesh, edge),
                                mesh_to(mesh, leaving)};
    list_cuts_in_face(mesh, &corner, edge, list);
    list_cuts_in_face(mesh, &corner, leaving, list);
}

// An edge from a vertex that may move, with the vertices that come before and after its far end in its two faces.
typedef struct vertex_spoke {
    plane_point end;
    plane_point beyond;
    plane_point behind;
    bool is_portal;
} vertex_spoke;

typedef struct spoke_wheel {
    vertex_spoke spokes[MOST_SPOKES];
    uint32_t count;
    uint32_t wall; // a spoke that is marked, or CUBBY_NONE
} spoke_wheel;

// The length of the portals with the vertex at `hub`, or infinity if it may not be there.
static double measure_wheel(const spoke_wheel *wheel, plane_point hub)
{
    double length = 0;
    for (uint32_t index = 0; index < wheel->count; index++) {
        const vertex_spoke *spoke = &wheel->spokes[index];
        const double distance = plane_distance(hub, spoke->end);
        if (distance < LEAST_EDGE_LENGTH || !plane_is_convex(hub, spoke->end, spoke->beyond) ||
            !plane_is_convex(spoke->behind, spoke->end, hub) ||
            !plane_is_convex(spoke->end, hub, wheel->spokes[(index + 1) % wheel->count].end)) {
            return INFINITY;
        }
        length += spoke->is_portal ? distance : 0;
    }
    return length;
}

// One step of Weiszfeld's iteration towards the point with the least sum of distances, lengthened because that is slow.
static cook_vec2 find_pull(const spoke_wheel *wheel, plane_point hub)
{
    cook_vec2 pull = {0, 0};
    double weight = 0;
    for (uint32_t index = 0; index < wheel->count; index++) {
        const plane_point offset = plane_subtract(wheel->spokes[index].end, hub);
        const double nearness = wheel->spokes[index].is_portal ? 1 / plane_distance(hub, wheel->spokes[index].end) : 0;
        pull = (cook_vec2){pull.x + offset.x * nearness, pull.y + offset.y * nearness};
        weight += nearness;
    }
    return weight > 0 ? (cook_vec2){1.5 * pull.x / weight, 1.5 * pull.y / weight} : pull;
}

// The part of a pull that runs along a spoke. Moving that way keeps the corners at its far end as they are.
static plane_point pull_along_spoke(const vertex_spoke *spoke, plane_point hub, cook_vec2 pull)
{
    const plane_point run = plane_subtract(spoke->end, hub);
    const double share = fmin((pull.x * run.x + pull.y * run.y) / (double)plane_dot(run, run), 1);
    if (spoke->is_portal) {
        return (plane_point){plane_round(share * run.x), plane_round(share * run.y)};
    }
    int32_t step_count = 0;
    const plane_point step = plane_lattice_step(run, &step_count);
    const int32_t steps = plane_round(share * step_count);
    return (plane_point){steps * step.x, steps * step.y};
}

// Tries the pull itself and then its parts along the spokes, each ever shorter. Returns the new length.
static double move_hub(const spoke_wheel *wheel, plane_point *hub, double length)
{
    cook_vec2 pull = find_pull(wheel, *hub);
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        for (uint32_t way = 0; way <= wheel->count; way++) {
            if (wheel->wall != CUBBY_NONE && way != wheel->wall + 1) {
                continue;
            }
            const plane_point move = way == 0 ? (plane_point){plane_round(pull.x), plane_round(pull.y)}
                                              : pull_along_spoke(&wheel->spokes[way - 1], *hub, pull);
            const plane_point place = {hub->x + move.x, hub->y + move.y};
            const double new_length = measure_wheel(wheel, place);
            if (new_length < length * 0.998) {
                *hub = place;
                return new_length;
            }
        }
        pull = (cook_vec2){pull.x / 2, pull.y / 2};
    }
    return length;
}

double cook_find_better_place(const plane_mesh *mesh, uint32_t edge, plane_point *place)
{
    spoke_wheel wheel = {.wall = CUBBY_NONE};
    *place = mesh_from(mesh, edge);
    uint32_t spoke = edge;
    do {
        if (wheel.count == MOST_SPOKES) {
            return 0;
        }
        const bool is_portal = mesh_first_mark(mesh, spoke) == 0;
        wheel.wall = is_portal ? wheel.wall : wheel.count;
        wheel.spokes[wheel.count++] = (vertex_spoke){mesh_to(mesh, spoke), mesh_to(mesh, mesh_next(mesh, spoke)),
                                                     mesh_from(mesh, mesh_previous(mesh, spoke ^ 1)), is_portal};
        spoke = mesh_turn(mesh, spoke);
    } while (spoke != edge);
    const double first_length = measure_wheel(&wheel, *place);
    double length = first_length;
    for (int move = 0; move < MOST_MOVES && length < INFINITY; move++) {
        const double new_length = move_hub(&wheel, place, length);
        if (new_length == length) {
            break;
        }
        length = new_length;
    }
    return length < INFINITY ? first_length - length : 0;
}
