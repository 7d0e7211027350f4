// Pushing a shape out of the walls that it overlaps, the deepest first.
#include "runtime/move/slide.h"

enum {
    PUSH_MOST_STEPS = 24,
};

// Goes along the wall that it last left, where going straight out of this one would lead back into it.
static triple push_out_target(const shape_query *query, const shape_contact *contact, triple last_normal)
{
    const triple normals[2] = {contact->normal, last_normal};
    const bool is_wedged = triple_dot(contact->normal, last_normal) < 0;
    const triple direction = is_wedged ? triple_across(contact->normal, last_normal) : contact->normal;
    const double gain = larger_double(triple_dot(direction, contact->normal), SHAPE_OVERLAP);
    const triple target = triple_step(query->from, direction, contact->depth / gain);
    return cubbyi_round_off_planes(target, &query->shape, normals, is_wedged ? 2 : 1);
}

bool cubbyi_push_out(slide_state *state, double limit)
{
    shape_query query = state->query;
    const cubby_point_info start = cubbyi_test_shape_start(&query);
    query.cell = start.solid ? CUBBY_NONE : start.cell;
    triple last_normal = {0, 0, 0};
    for (int step = 0; step < PUSH_MOST_STEPS && query.cell != CUBBY_NONE; step++) {
        query.to = query.from;
        const shape_contact contact = cubbyi_find_wall_contact(&query);
        if (contact.depth == 0) {
            state->query = query;
            return true;
        }
        const triple target = push_out_target(&query, &contact, last_normal);
        if (!(triple_length(triple_subtract(target, state->query.from)) <= limit)) {
            return false;
        }
        // The centre may not be pushed through a wall.
        const cubby_hit3 hit = cubbyi_cast_shape_center(&query, target);
        cubbyi_note_slide_contact(state, &contact);
        query.from = triple_from3(hit.point);
        query.cell = hit.cell;
        last_normal = contact.normal;
    }
    return false;
}
