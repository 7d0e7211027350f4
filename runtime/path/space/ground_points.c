// Writes the points of a walker's taut route.
//
// A corner that the route touches may be that of a step, which the body keeps no distance from. So the line is first
// moved a hair clear of every corner, in the plan. Then it gets a point wherever it crosses a crease, and two where it
// crosses a riser.
#include "runtime/path/space/ground.h"

enum {
    POINTS_WIDEST_GRAZE = 64, // in gaps
};

typedef struct point_writer {
    const ground_query *query;
    const ground_stop *next; // to be crossed
    path_output *output;
    cubby_vec2 at;
    double hair; // between the line and a corner that it bends round
    double gap;  // between a point and a riser
} point_writer;

// Points that differ only by rounding are one. Round a vertex of bumpy ground, creases come very close together. Most
// points only add a plain leg, which is done here because the call would take a quarter of a query's time.
static void points_put(point_writer *writer, cubby_vec2 point, double height, uint32_t link)
{
    const space_query *space = writer->query->space;
    path_output *output = writer->output;
    const cubby_vec3 lifted = ground_lift(writer->query, point, height);
    const float cost = writer->next[-1].cost;
    writer->at = point;
    if (output->count == 0 || (output->last_link & link) != CUBBY_NONE) {
        cubbyi_put_point(space->level, output, lifted, link, cost);
        return;
    }
    const cubby_vec3 way = {lifted.x - output->last.x, lifted.y - output->last.y, lifted.z - output->last.z};
    const float square = way.x * way.x + way.y * way.y + way.z * way.z;
    if (square <= space->agent->slop * space->agent->slop) {
        return;
    }
    if (output->count < output->capacity) {
        cubby_path_point3 *stored = (cubby_path_point3 *)output->points + output->count;
        stored->position = lifted;
        stored->link = link;
    }
    const float length = sqrtf(square);
    output->count++;
    output->last = lifted;
    output->length += length;
    output->cost += length * cost;
}

static void points_put_on_floor(point_writer *writer, cubby_vec2 point)
{
    points_put(writer, point, plane_height(&writer->next[-1].plane, point), CUBBY_NONE);
}

// Whether a step down at a point of the next stop is followed at once by a step up, with no room to go between them.
static bool points_is_groove(const point_writer *writer, cubby_vec2 point)
{
    const ground_stop *stop = writer->next;
    const double bottom = plane_height(&stop->plane, point) + writer->query->seam;
    return !stop->is_pinned && !stop[1].is_pinned && plane_height(&stop[-1].plane, point) > bottom &&
           plane_height(&stop[1].plane, point) > bottom &&
           pair_is_within(pair_to_segment(point, stop[1].ends[0], stop[1].ends[1]), 2 * writer->gap);
}

// Crosses the next stop as near to a point as it can. It keeps in from the stop's ends, and takes a step in front of
// the riser. A path may run along a change of cost, so it keeps to the cheaper side of that.
static void points_cross(point_writer *writer, cubby_vec2 point)
{
    const ground_stop *stop = writer->next;
    const pair2 whole = pair_between(stop->ends[1], stop->ends[0]);
    const double length = pair_length(whole) + DBL_MIN;
    const pair2 along = pair_scale(whole, 1 / length);
    const double margin = smaller_double(writer->hair, length) / 2;
    const double ahead = path_clamp(pair_dot(along, pair_between(stop->ends[1], point)), margin, length - margin);
    const pair2 crossing = pair_step(pair_from(stop->ends[1]), along, ahead);
    writer->next += points_is_groove(writer, pair_to(crossing));
    const ground_plane *beyond = &writer->next->plane;
    const double rise = plane_height(beyond, pair_to(crossing)) - plane_height(&stop[-1].plane, pair_to(crossing));
    const bool is_step = fabs(rise) > writer->query->seam;
    const double uphill = stop->kind >= GROUND_DROP ? 0 : (is_step ? rise : stop->cost - stop[-1].cost);
    point = pair_to(pair_step(crossing, pair_left(along), writer->gap * ((uphill > 0) - (uphill < 0))));
    const cubby_vec2 arrival = ground_add(point, stop->shift);
    const double before = plane_height(&stop[-1].plane, point);
    const double after = plane_height(beyond, arrival);
    if (!is_step && stop->kind < GROUND_DROP) {
        points_put(writer, point, larger_double(before, after), CUBBY_NONE);
        return;
    }
    points_put(writer, point, before, stop->link);
    if (stop->kind == GROUND_DROP) {
        points_put(writer, after < before ? arrival : point, larger_double(before, after), CUBBY_NONE);
    }
    points_put(writer, arrival, after, CUBBY_NONE);
}

// The leg that a writer is on.
typedef struct point_leg {
    cubby_vec2 from;
    cubby_vec2 way;
    float square;
    float least_room; // between it and a corner, times its length
} point_leg;

static inline point_leg points_make_leg(const point_writer *writer, cubby_vec2 target)
{
    const cubby_vec2 way = {target.x - writer->at.x, target.y - writer->at.y};
    const float square = way.x * way.x + way.y * way.y;
    return (point_leg){writer->at, way, square, (float)writer->gap * sqrtf(square)};
}

// Whether a leg all but touches a corner that it should have on its left, or with a `side` of -1 on its right. It need
// not pass between the ends of a portal that `is_last`, which it may come to from behind a sliver.
static inline bool points_leg_grazes(const point_leg *leg, cubby_vec2 corner, float side, bool is_last)
{
    const cubby_vec2 offset = {corner.x - leg->from.x, corner.y - leg->from.y};
    const float room = side * (leg->way.x * offset.y - leg->way.y * offset.x);
    if (room >= leg->least_room || (is_last && room < -POINTS_WIDEST_GRAZE * leg->least_room)) {
        return false;
    }
    const float ahead = leg->way.x * offset.x + leg->way.y * offset.y;
    return ahead > 0 && ahead < leg->square;
}

// Where floors overlap, a leg may end beyond the line of a portal and still be short of the portal itself.
static inline bool points_leg_ends_before(const point_leg *leg, const cubby_vec2 ends[2])
{
    const pair2 way = pair_from(leg->way);
    const double length = leg->square + 2 * leg->least_room;
    return pair_dot(way, pair_between(leg->from, ends[0])) > length &&
           pair_dot(way, pair_between(leg->from, ends[1])) > length;
}

// Goes straight to a target. It is beyond the stops before `first`, and may be beyond those that follow, up to the next
// pin. It makes a detour round each corner that it grazes, but for those of the stop `checked`.
static void points_head_for(point_writer *writer, cubby_vec2 target, const ground_stop *first,
                            const ground_stop *checked)
{
    point_leg leg = points_make_leg(writer, target);
    const bool is_detour = checked != NULL;
    bool is_reached = first->is_pinned; // or will be, by a crossing that stands for it
    while (!writer->next->is_pinned) {
        const ground_stop *stop = writer->next;
        const cubby_vec2 *ends = stop->ends;
        const bool is_flush = stop->kind == GROUND_FLUSH;
        const float short_of = ground_side(ends[1], ends[0], target);
        const double doubt = is_flush ? 0 : writer->gap * ground_distance(ends[0], ends[1]);
        if (stop >= first && (short_of >= 2 * doubt || (stop > first && points_leg_ends_before(&leg, ends)))) {
            break;
        }
        const bool grazes_left = points_leg_grazes(&leg, ends[0], 1, stop >= first);
        if ((grazes_left || points_leg_grazes(&leg, ends[1], -1, stop >= first)) && !is_detour && checked != stop) {
            const double hair = smaller_double(writer->hair, pair_distance(ends[0], ends[1])) / (grazes_left ? -2 : 2);
            points_head_for(writer, pair_move(ends[!grazes_left], pair_left(pair_unit(pair_from(leg.way))), hair), stop,
                            stop);
            leg = points_make_leg(writer, target);
            checked = stop;
            continue;
        }
        if (!is_flush) {
            const double before = pair_side(ends[1], ends[0], writer->at);
            const double share = before > doubt ? path_clamp(before / (before - short_of), 0, 1) : 0;
            is_reached |= stop >= first && short_of > -2 * doubt;
            points_cross(writer, ground_between(writer->at, target, share));
        }
        writer->next++;
    }
    if (!is_reached) {
        points_put_on_floor(writer, target);
    }
}

// Passes a corner on the outside: by one point, or by two where the route turns back.
static void points_go_round(point_writer *writer, const ground_route *route, const ground_bend *bend)
{
    const ground_stop *stop = &route->stops[bend->stop];
    const pair2 in =
        pair_unit(pair_between(ground_add(bend[-1].point, route->stops[bend[-1].stop].shift), bend->point));
    const pair2 out = pair_unit(pair_between(bend->point, bend[1].point));
    const double hair = -bend->side * smaller_double(writer->hair, ground_distance(stop->ends[0], stop->ends[1])) / 2;
    if (pair_dot(in, out) > -0.25) {
        const pair2 mitre = pair_left(pair_step(in, out, 1));
        points_head_for(writer, pair_move(bend->point, mitre, hair / (1 + pair_dot(in, out))), stop, NULL);
        return;
    }
    points_head_for(writer, pair_move(bend->point, pair_step(pair_left(in), in, -bend->side), hair), stop, NULL);
    points_head_for(writer, pair_move(bend->point, pair_step(pair_left(out), out, bend->side), hair), stop, NULL);
}

void cubbyi_write_ground_route(const ground_query *query, const ground_route *route, path_output *output)
{
    const ground_stop *stops = route->stops;
    point_writer writer = {
        query, stops + 1, output, stops->point, 2 * query->space->nudge, 2 * query->space->agent->slop};
    points_put_on_floor(&writer, stops->point);
    for (const ground_bend *bend = route->bends + 1; bend < route->bends + route->bend_count; bend++) {
        if (bend->side != 0) {
            points_go_round(&writer, route, bend);
            continue;
        }
        points_head_for(&writer, bend->point, &stops[bend->stop], NULL);
        if (bend->stop + 1 < route->count) {
            points_cross(&writer, bend->point);
            writer.next++;
        }
    }
    points_put_on_floor(&writer, stops[route->count - 1].point);
}
