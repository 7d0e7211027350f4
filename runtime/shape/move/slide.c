// Sliding. After each contact the rest of the original motion, and not of the last slide, is projected onto what the
// surfaces in touch allow. So a shape that is pressed into a corner finds that nothing is allowed, and stops.
#include "runtime/shape/move/slide.h"

enum {
    SLIDE_MOST_SWEEPS = 16,
    SLIDE_MOST_DETOURS = 256,
    SLIDE_MOST_PLANES = 4,
    SLIDE_TOUCH_SPACINGS = 32, // a shape that has gone no farther than this is still in touch with what it met
    SLIDE_MOST_LIFTS = 8,
};

// How far a direction may lean into a surface, by rounding alone.
#define SLIDE_LEAN 1e-12

typedef struct slide_planes {
    triple normals[SLIDE_MOST_PLANES];
    uint32_t count;
} slide_planes;

static bool slide_clears_planes(triple motion, const triple *normals, uint32_t count, double lean)
{
    for (uint32_t i = 0; i < count; i++) {
        if (triple_dot(motion, normals[i]) < -lean) {
            return false;
        }
    }
    return true;
}

triple cubbyi_round_off_planes(triple target, const rounded_box *shape, const triple *normals, uint32_t count)
{
    const double spacing = float_spacing_at(target, shape);
    const double lean = SHAPE_SLACK * rounded_box_size(shape) / 4;
    triple away = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        away = triple_add(away, normals[i]);
    }
    double lift = 0;
    for (int attempt = 0; attempt < SLIDE_MOST_LIFTS; attempt++) {
        const triple point = triple_rounded(triple_step(target, away, lift));
        if (slide_clears_planes(triple_subtract(point, target), normals, count, lean)) {
            return point;
        }
        lift = larger_double(2 * lift, spacing / 2);
    }
    return triple_rounded(target);
}

// What is left of a motion along one of the planes, or along the crease of two. A walker is lifted over ground and not
// pushed back by it.
static triple slide_along_planes(const slide_state *state, const slide_planes *planes, triple motion)
{
    const double lean = SLIDE_LEAN * triple_largest(motion);
    if (slide_clears_planes(motion, planes->normals, planes->count, lean)) {
        return motion;
    }
    for (uint32_t i = 0; i < planes->count; i++) {
        const triple normal = planes->normals[i];
        const triple push = state->walks && mover_finds_ground(state->rules, normal) ? state->rules->up : normal;
        const double into = triple_dot(motion, normal);
        const triple along = triple_step(motion, push, -into / triple_dot(push, normal));
        if (into < 0 && slide_clears_planes(along, planes->normals, planes->count, lean)) {
            return along;
        }
    }
    triple best = {0, 0, 0};
    for (uint32_t i = 0; i < planes->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const triple crease = triple_unit(triple_cross(planes->normals[i], planes->normals[j]));
            const triple along = triple_scale(crease, triple_dot(motion, crease));
            if (triple_dot(along, along) > triple_dot(best, best) &&
                slide_clears_planes(along, planes->normals, planes->count, lean)) {
                best = along;
            }
        }
    }
    return best;
}

// To a walker's stride anything but ground is an upright wall, and ground ends its fall.
static triple slide_walker_motion(const slide_state *state, const slide_planes *planes, triple motion)
{
    const double rise = triple_dot(motion, state->rules->up);
    const bool is_stride = 2 * rise * rise < triple_dot(motion, motion);
    slide_planes upright = {.count = 0};
    for (uint32_t i = 0; i < planes->count; i++) {
        if (!mover_finds_ground(state->rules, planes->normals[i])) {
            upright.normals[upright.count++] = triple_unit(triple_across(planes->normals[i], state->rules->up));
        } else if (!is_stride && rise < 0) {
            return (triple){0, 0, 0};
        }
    }
    return is_stride ? slide_along_planes(state, &upright, motion) : motion;
}

static void add_slide_plane(slide_planes *planes, triple normal)
{
    if (planes->count == SLIDE_MOST_PLANES) {
        planes->count--;
        for (uint32_t i = 0; i < planes->count; i++) {
            planes->normals[i] = planes->normals[i + 1];
        }
    }
    planes->normals[planes->count++] = normal;
}

void cubbyi_note_slide_contact(slide_state *state, const shape_contact *contact)
{
    cubby_move_result3 *result = &state->result;
    const bool is_ground = mover_finds_ground(state->rules, contact->normal);
    const bool is_ceiling = mover_finds_ground(state->rules, triple_scale(contact->normal, -1));
    const cubby_contact_kind other_kind = is_ceiling ? CUBBY_CONTACT_CEILING : CUBBY_CONTACT_WALL;
    const uint8_t kind = (uint8_t)(is_ground ? CUBBY_CONTACT_GROUND : other_kind);
    result->on_ground |= is_ground;
    result->ground_body = is_ground ? contact->body : result->ground_body;
    result->on_ceiling |= is_ceiling;
    result->on_wall |= kind == CUBBY_CONTACT_WALL;
    for (uint32_t i = 0; i < result->contact_count; i++) {
        const cubby_contact3 *known = &result->contacts[i];
        if (known->gate == contact->gate && known->body == contact->body && known->material == contact->material &&
            known->kind == kind && triple_dot(triple_from3(known->normal), contact->normal) > 0.9999) {
            return;
        }
    }
    if (result->contact_count == CUBBY_MOST_CONTACTS) {
        result->more_contacts = true;
        return;
    }
    result->contacts[result->contact_count++] =
        (cubby_contact3){triple_to3(contact->normal), contact->gate, contact->material, kind, 0, contact->body};
}

// A shape in a corner may only settle farther into it, so it cannot go to and fro.
static void undo_slide_if_stirred(shape_query *query, triple start, uint32_t cell, triple motion)
{
    const triple moved = triple_subtract(query->from, start);
    const double stir = SLIDE_MOST_SWEEPS * SLIDE_TOUCH_SPACINGS * float_spacing_at(start, &query->shape);
    if (triple_dot(moved, motion) <= 0 && triple_largest(moved) < stir) {
        query->from = start;
        query->cell = cell;
        query->cell = cubbyi_locate_for_shape(query, start);
    }
}

slide_outcome cubbyi_slide(slide_state *state, triple motion, slide_helper *helper)
{
    shape_query *query = &state->query;
    const triple start = query->from;
    const uint32_t start_cell = query->cell;
    slide_planes planes = {.count = 0};
    slide_outcome outcome = SLIDE_HALTED;
    triple rest = motion;
    query->to = triple_rounded(triple_add(query->from, motion));
    for (int sweep = 0, detours = 0; sweep < SLIDE_MOST_SWEEPS; sweep++) {
        shape_contact contact;
        const cubby_hit3 hit = cubbyi_sweep_shape(query, &contact);
        if (hit.start_solid || hit.status != CUBBY_OK) {
            state->result.status = hit.status;
            return SLIDE_OVERLAPS;
        }
        const double gone = triple_largest(triple_subtract(triple_from3(hit.point), query->from));
        query->from = triple_from3(hit.point);
        query->cell = hit.cell;
        if (!hit.hit) {
            return SLIDE_ARRIVED;
        }
        rest = triple_scale(rest, 1 - hit.fraction);
        if (helper != NULL && detours < SLIDE_MOST_DETOURS && helper(state, &contact)) {
            detours++;
            sweep = 0;
            planes.count = 0;
            query->to = triple_rounded(triple_add(query->from, rest));
            continue;
        }
        cubbyi_note_slide_contact(state, &contact);
        const double spacing = float_spacing_at(query->from, &query->shape);
        planes.count = gone > SLIDE_TOUCH_SPACINGS * spacing ? 0 : planes.count;
        add_slide_plane(&planes, contact.normal);
        const triple wish = state->walks ? slide_walker_motion(state, &planes, rest) : rest;
        const triple along = slide_along_planes(state, &planes, wish);
        if (triple_largest(along) < spacing / 2) {
            outcome = triple_largest(along) > triple_largest(rest) / 4 ? SLIDE_ARRIVED : SLIDE_HALTED;
            break;
        }
        query->to =
            cubbyi_round_off_planes(triple_add(query->from, along), &query->shape, planes.normals, planes.count);
    }
    undo_slide_if_stirred(query, start, start_cell, motion);
    return outcome;
}
