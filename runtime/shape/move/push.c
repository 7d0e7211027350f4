// Pushing a shape out of the walls that it overlaps, the deepest first.
#include "runtime/shape/move/slide.h"

// A crease that leads out of a wall more slowly than this is no way out.
#define PUSH_LEAST_CREASE 0.05

enum {
    PUSH_MOST_STEPS = 24,
};

// `normals` are those of the deepest wall and of the two that the shape last left. Where going straight out of the
// first would lead back into the others, it goes along one of them, or along the crease of both.
static triple push_out_target(const shape_query *query, const triple *normals, double depth)
{
    triple direction = normals[0];
    uint32_t count = 1;
    if (triple_dot(direction, normals[1]) < 0) {
        direction = triple_across(direction, normals[1]);
        count = 2;
    }
    const triple crease = triple_unit(triple_cross(normals[1], normals[2]));
    const double along_crease = triple_dot(normals[0], crease);
    if (triple_dot(direction, normals[2]) < 0 && fabs(along_crease) > PUSH_LEAST_CREASE) {
        direction = triple_scale(crease, along_crease);
        count = 3;
    }
    const double gain = larger_double(triple_dot(direction, normals[0]), SHAPE_OVERLAP);
    return cubbyi_round_off_planes(triple_step(query->from, direction, depth / gain), &query->shape, normals, count);
}

bool cubbyi_push_out(slide_state *state, double limit)
{
    shape_query query = state->query;
    const cubby_point_info start = cubbyi_test_shape_start(&query);
    query.cell = start.solid ? CUBBY_NONE : start.cell;
    triple normals[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    for (int step = 0; step < PUSH_MOST_STEPS && query.cell != CUBBY_NONE; step++) {
        query.to = query.from;
        const shape_contact contact = cubbyi_find_wall_contact(&query);
        if (contact.depth == 0) {
            state->query = query;
            return true;
        }
        normals[2] = normals[1];
        normals[1] = normals[0];
        normals[0] = contact.normal;
        const triple target = push_out_target(&query, normals, contact.depth);
        if (!(triple_length(triple_subtract(target, state->query.from)) <= limit)) {
            return false;
        }
        // The centre may not be pushed through a wall.
        const cubby_hit3 hit = cubbyi_cast_shape_center(&query, target);
        cubbyi_note_slide_contact(state, &contact);
        query.from = triple_from3(hit.point);
        query.cell = hit.cell;
    }
    return false;
}
