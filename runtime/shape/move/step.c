// Steps. The usual way, to go up, forward and down and see what one lands on, fails for a round shape that moves a
// little each frame: it lands on the step's corner, which is steep. So a small sharp box, the feeler, measures the step
// first. It finds the ground at the step's foot, rises by the step height, goes just past the edge, and comes down on
// the top. A box is its own feeler. The shape is then raised to that top, and strides on.
#include "runtime/shape/move/slide.h"

enum {
    STEP_FEELER_PARTS = 32, // the feeler is the shape's box, grown by one part in this of its radius
    STEP_REACH_PARTS = 64,  // it goes past an edge by one part in this of the step height
    STEP_MOST_FACETS = 4,   // of a rounded or bevelled edge
};

// A surface whose normal rises or falls by less than this is upright.
#define STEP_LEAN 1e-3

// A face whose normal has less than this along the feeler's way runs beside it.
#define STEP_ASLANT 0.25

typedef struct step_feeler {
    shape_query query;
    double clearance; // of its underside above the shape's, when their centres are level
    triple forward;   // level, and into the step
    double tolerance;
    bool meets_corner; // it was stopped by a face that the shape does not touch
    bool meets_bevel;  // it came down on a steep face, at the foot of a wall
} step_feeler;

bool cubbyi_advance_shape(shape_query *query, triple motion, triple *normal)
{
    shape_contact contact;
    query->to = triple_rounded(triple_add(query->from, motion));
    const cubby_hit3 hit = cubbyi_sweep_shape(query, &contact);
    if (hit.status == CUBBY_OK && !hit.start_solid) {
        query->from = triple_from3(hit.point);
        query->cell = hit.cell;
    }
    *normal = hit.hit && !hit.start_solid ? contact.normal : (triple){0, 0, 0};
    return hit.hit;
}

// The altitude at which the shape's underside would be level with the feeler's.
static double feeler_altitude(const step_feeler *feeler)
{
    return mover_altitude(&feeler->query) + feeler->clearance;
}

static bool move_feeler_to_altitude(step_feeler *feeler, double altitude, triple *normal)
{
    const triple motion = triple_scale(feeler->query.mover->up, altitude - feeler_altitude(feeler));
    return cubbyi_advance_shape(&feeler->query, motion, normal);
}

// Puts the feeler within the shape, just short of the contact. Returns how far short.
static double place_feeler(step_feeler *feeler, const shape_query *query, triple normal)
{
    const triple up = query->mover->up;
    const double radius = query->shape.radius;
    const double growth = radius / STEP_FEELER_PARTS;
    const triple grown = {growth, growth, in_3d(query->dimensions) ? growth : 0};
    const triple level_normal = triple_across(normal, up);
    feeler->query = *query;
    feeler->query.shape = (rounded_box){triple_add(query->shape.half, grown), 0};
    feeler->clearance = radius - box_reach_along(grown, up);
    feeler->forward = triple_scale(triple_unit(level_normal), -1);
    feeler->meets_corner = false;
    feeler->meets_bevel = false;
    feeler->tolerance = mover_standing_gap(query) / 4;
    if (radius == 0) {
        return 0;
    }
    triple ignored;
    const double distance = radius * triple_length(level_normal) - 2 * growth;
    cubbyi_advance_shape(&feeler->query, triple_scale(feeler->forward, distance), &ignored);
    return 2 * growth;
}

// The altitude that clears a ridge, which a feeler at `start` can pass over. If that is only an edge with a slope down
// behind it, the shape rises no higher than the edge, or it might wedge under a ceiling that it has room beneath.
static double feel_ridge_top(step_feeler feeler, triple start, double lead, double lowest)
{
    const double highest = feeler_altitude(&feeler);
    triple normal;
    if (feeler.clearance <= 0) {
        return highest;
    }
    cubbyi_advance_shape(&feeler.query, triple_subtract(triple_step(start, feeler.forward, lead), feeler.query.from),
                         &normal);
    const bool lands = move_feeler_to_altitude(&feeler, lowest, &normal);
    return !lands || mover_finds_ground(feeler.query.mover, normal) ? feeler_altitude(&feeler) : highest;
}

// Takes a feeler that is as high as the step may be over the edge, and down to the top. `lowest` is the altitude of the
// contact. Gives the altitude that clears the step, or returns false if it is too high or its top is too steep.
static bool feel_step_top(step_feeler *feeler, triple normal, double lead, double lowest, double *top)
{
    const mover_rules *rules = feeler->query.mover;
    const double highest = feeler_altitude(feeler);
    for (int facet = 0; facet < STEP_MOST_FACETS; facet++) {
        // A face this steep is past the highest altitude within this run.
        const double run = (highest - lowest) * larger_double(triple_dot(normal, rules->up), 0) /
                           triple_length(triple_across(normal, rules->up));
        const triple start = feeler->query.from;
        triple stop;
        const bool is_blocked = cubbyi_advance_shape(&feeler->query, triple_scale(feeler->forward, lead + run), &stop);
        feeler->meets_corner |= is_blocked && triple_dot(stop, feeler->forward) > -0.99;
        if (is_blocked && !mover_finds_ground(rules, stop) &&
            triple_distance(start, feeler->query.from) < feeler->tolerance) {
            return false;
        }
        step_feeler lowered = *feeler;
        const bool lands = move_feeler_to_altitude(&lowered, lowest - 2 * feeler->tolerance, &normal);
        const double landing = feeler_altitude(&lowered);
        if (lands && mover_finds_ground(rules, normal) &&
            (landing > lowest + feeler->tolerance || feeler->clearance > 0)) {
            *top = landing;
            return true;
        }
        // It has passed right over a rail or a ridge.
        if (!lands || mover_finds_ground(rules, normal) ||
            2 * triple_dot(normal, feeler->forward) > triple_length(triple_across(normal, rules->up))) {
            *top = feel_ridge_top(*feeler, start, lead, lowest);
            return !is_blocked;
        }
        // It has come to a wall, or is passing one on the bevel round its corner.
        if (is_blocked || fabs(triple_dot(normal, feeler->forward)) < STEP_ASLANT) {
            feeler->meets_bevel = feeler->clearance > 0 && triple_dot(stop, rules->up) < STEP_LEAN;
            *top = landing;
            return feeler->meets_bevel;
        }
        lowest = landing;
    }
    return false;
}

// Raises `foot` to the altitude of the ground at a step's foot, and returns whether there is any so high. In the corner
// between two lower steps, the ground that counts is just beside the feeler.
static bool feel_step_foot(const step_feeler *feeler, double aside, double *foot)
{
    const mover_rules *rules = feeler->query.mover;
    step_feeler probe = *feeler;
    triple below;
    if (aside != 0) {
        cubbyi_advance_shape(&probe.query, triple_scale(triple_cross(rules->up, feeler->forward), aside), &below);
    }
    const bool finds_ground = feeler_altitude(&probe) > *foot + probe.tolerance &&
                              move_feeler_to_altitude(&probe, *foot - mover_standing_gap(&probe.query), &below) &&
                              mover_finds_ground(rules, below);
    *foot = finds_ground ? larger_double(*foot, feeler_altitude(&probe)) : *foot;
    return finds_ground;
}

// A round shape may ride up on a bevel at the foot of a wall, though it has no top to stand on. It must have true
// ground beneath its middle, within a step of that top, or it could creep up a steep slope beside a wall.
static bool may_ride_bevel(const slide_state *state, step_feeler feeler, double top)
{
    feeler.query.from = state->query.from;
    feeler.query.cell = state->query.cell;
    double foot = top - state->step_height;
    return feel_step_foot(&feeler, 0, &foot);
}

// Tries a step from a foot. Under a low ceiling, a feeler may get over the edge that a round shape touches only if it
// rises no more than that.
static bool feel_step(const slide_state *state, step_feeler *feeler, triple normal, double shortfall, double foot,
                      double *top)
{
    const shape_query *query = &state->query;
    const double upness = triple_dot(normal, state->rules->up);
    const double touched = mover_altitude(query) + query->shape.radius * (1 - upness);
    const double lead = shortfall + state->step_height / STEP_REACH_PARTS + 16 * feeler->tolerance;
    const double altitudes[2] = {foot + state->step_height + feeler->tolerance, touched + shortfall};
    const int tries = shortfall > 0 && upness > 0 && altitudes[1] < altitudes[0] ? 2 : 1;
    for (int i = 0; i < tries && touched <= altitudes[0] + feeler->tolerance; i++) {
        step_feeler raised = *feeler;
        triple above;
        move_feeler_to_altitude(&raised, altitudes[i], &above);
        if (feel_step_top(&raised, normal, lead, touched, top) &&
            (!raised.meets_bevel || may_ride_bevel(state, raised, *top))) {
            return true;
        }
        feeler->meets_corner |= raised.meets_corner;
    }
    return false;
}

// Whether the shape touches a step with this normal. `foot` is the least altitude to measure it from.
static bool measure_step(const slide_state *state, triple normal, double foot, double *top)
{
    if (mover_finds_ground(state->rules, normal) || triple_dot(normal, state->rules->up) < -0.5) {
        return false;
    }
    step_feeler feeler;
    const double shortfall = place_feeler(&feeler, &state->query, normal);
    const bool is_perched = state->is_grounded && !feel_step_foot(&feeler, 0, &foot);
    if (feel_step(state, &feeler, normal, shortfall, foot, top)) {
        return true;
    }
    if (!state->is_grounded || shortfall == 0 || in_2d(state->query.dimensions) ||
        !(feeler.meets_corner || is_perched || state->raised > 0)) {
        return false;
    }
    double beside = foot;
    feel_step_foot(&feeler, 2 * shortfall, &beside);
    feel_step_foot(&feeler, -2 * shortfall, &beside);
    return beside > foot && feel_step(state, &feeler, normal, shortfall, beside, top);
}

// A stride is level, and a step raises a shape to its very top, though a round one needs less to pass the corner. So
// a shape may meet a lintel that it has room beneath. It goes part of the way down, and so feels its way between.
static bool duck_under_lintel(slide_state *state, triple normal)
{
    const triple up = state->rules->up;
    const bool may_descend = state->is_grounded && triple_dot(normal, up) < -STEP_LEAN;
    const double reach = state->raised + (may_descend ? triple_length(state->stride) * state->slope_limit : 0);
    if (reach == 0) {
        return false;
    }
    shape_query lowered = state->query;
    triple ignored;
    const bool lands = cubbyi_advance_shape(&lowered, triple_scale(up, -reach), &ignored);
    const double depth = lands ? mover_altitude(&state->query) - mover_altitude(&lowered) : state->raised;
    const double gap = mover_standing_gap(&lowered);
    static const uint8_t eighths[] = {4, 2, 6, 1, 7};
    for (size_t i = 0; i < sizeof eighths && depth > gap; i++) {
        const double dip = depth * eighths[i] / 8;
        lowered = state->query;
        cubbyi_advance_shape(&lowered, triple_scale(up, -dip), &ignored);
        if (!cubbyi_advance_shape(&lowered, triple_scale(triple_unit(triple_across(normal, up)), -gap), &ignored)) {
            cubbyi_advance_shape(&state->query, triple_scale(up, -dip), &ignored);
            state->raised = larger_double(state->raised - dip, 0);
            return true;
        }
    }
    return false;
}

static bool climb_step(slide_state *state, triple normal)
{
    shape_query *query = &state->query;
    const double altitude = mover_altitude(query);
    const double tolerance = mover_standing_gap(query) / 4;
    double top = 0;
    if (state->step_height == 0 || !measure_step(state, normal, state->stride_altitude, &top) || top <= altitude) {
        return false;
    }
    triple ceiling;
    cubbyi_advance_shape(query, triple_scale(state->rules->up, top + tolerance - altitude), &ceiling);
    const double gain = mover_altitude(query) - altitude;
    state->raised += gain;
    return gain > tolerance / 2;
}

bool cubbyi_step_up(slide_state *state, shape_contact *contact)
{
    return climb_step(state, contact->normal) ||
           (triple_dot(contact->normal, state->rules->up) < STEP_LEAN && duck_under_lintel(state, contact->normal));
}

bool cubbyi_stand_on_step(slide_state *state, shape_contact *contact)
{
    double top = 0;
    if (triple_dot(contact->normal, state->rules->up) > 0 &&
        measure_step(state, contact->normal, mover_altitude(&state->query), &top)) {
        contact->normal = state->rules->up;
    }
    return false;
}
