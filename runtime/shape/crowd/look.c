// What an agent sees. One flood finds the walls and the bodies, so nothing behind a wall is a neighbour.
#include "runtime/shape/crowd/crowd.h"

enum {
    CROWD_SIGHT_RADII = 10, // it looks no farther beyond its own edge
};

// A 3D surface is a wall to swerve for if its nearest point is about level with the agent's middle: within this sine.
// The mover deals with floors, steps and low walls.
#define CROWD_LEVEL_SINE 0.2

typedef struct crowd_look {
    const crowd_step *step;
    const crowd_member *member;
    crowd_view *view;
    float stride; // the farthest that it can go in this step
    float sight;  // the widest gap to a neighbour that still matters
} crowd_look;

static void note_crowd_wall(const crowd_look *look, shape_separation separation)
{
    crowd_view *view = look->view;
    view->room = smaller_double(view->room, separation.gap);
    if (separation.gap > look->stride + look->member->query.shape.radius ||
        fabs(triple_dot(separation.normal, look->step->up)) > CROWD_LEVEL_SINE) {
        return;
    }
    const triple level = in_2d(look->step->query.dimensions)
                             ? separation.normal
                             : triple_unit(triple_across(separation.normal, look->step->up));
    const velocity_limit wall = {crowd_flatten(look->step, level), (float)-separation.gap};
    uint32_t place = view->wall_count;
    view->wall_count += view->wall_count < CROWD_MOST_WALLS;
    for (; place > 0 && view->walls[place - 1].least < wall.least; place--) {
        view->walls[place < CROWD_MOST_WALLS ? place : place - 1] = view->walls[place - 1];
    }
    if (place < CROWD_MOST_WALLS) {
        view->walls[place] = wall;
    }
}

static bool meet_crowd_wall(cell_flood *flood, const flood_face *face)
{
    const crowd_look *look = (const crowd_look *)((body_search *)flood->state)->state;
    const shape_query *query = &look->member->query;
    const rounded_box ball = {{0, 0, 0}, query->shape.radius};
    const shape_separation separation = face_separation(&face->geometry, &ball, query->from);
    const bool is_before_face =
        separation.gap >= 0 && triple_dot(separation.normal, face->geometry.normal) > 1 - SHAPE_SLACK;
    if (!face->blocker.one_way || is_before_face) {
        note_crowd_wall(look, separation);
    }
    look->view->room = smaller_double(look->view->room, separation.gap);
    return face->blocker.one_way;
}

static void note_crowd_border(const crowd_look *look)
{
    const shape_query *query = &look->member->query;
    for (uint32_t side = 0; side < 4 && in_2d(query->dimensions); side++) {
        if (((look->step->options.move.border >> side) & 1U) != 0) {
            note_crowd_wall(look, separation_from_border(query, side));
        }
    }
}

static void note_crowd_neighbour(crowd_look *look, crowd_neighbour neighbour)
{
    crowd_view *view = look->view;
    crowd_neighbour *list = view->neighbours;
    uint32_t place = view->neighbour_count;
    for (uint32_t i = 0; i < place; i++) {
        if (list[i].body == neighbour.body) {
            return;
        }
    }
    for (; place > 0 && list[place - 1].gap > neighbour.gap; place--) {
        list[place < CROWD_MOST_NEIGHBOURS ? place : place - 1] = list[place - 1];
    }
    if (place < CROWD_MOST_NEIGHBOURS) {
        list[place] = neighbour;
        view->neighbour_count += view->neighbour_count < CROWD_MOST_NEIGHBOURS;
    }
    while (view->neighbour_count > CROWD_NEIGHBOURS && list[view->neighbour_count - 1].gap > look->stride) {
        view->neighbour_count--;
    }
    if (view->neighbour_count >= CROWD_NEIGHBOURS) {
        const float farthest = list[view->neighbour_count - 1].gap;
        look->sight = farthest > look->stride ? farthest : look->stride;
    }
}

static void meet_crowd_body(body_search *search, const bucket_place *place)
{
    crowd_look *look = (crowd_look *)search->state;
    const crowd_step *step = look->step;
    const shape_query *query = &look->member->query;
    const body_record *record = &search->arrays.records[place->body];
    const triple center = triple_from_floats(record->center);
    if (place->body - step->options.first_body >= step->count) {
        const uint32_t groups = step->options.avoided_groups;
        if (record->one_way == CUBBY_SIDE_ALL && (groups == 0 || (groups & record->groups) != 0)) {
            const rounded_box sum = body_plus_shape(query, record);
            note_crowd_wall(look, cubbyi_separation_from_body(&center, &sum, query->from));
        }
        return;
    }
    const triple offset = triple_subtract(center, query->from);
    const float radius = (float)query->shape.radius + record->radius;
    const cubby_vec2 flat = in_2d(query->dimensions) ? triple_to2(offset) : crowd_flatten(step, offset);
    const float square = flat_dot(flat, flat);
    if (square > (radius + look->sight) * (radius + look->sight) || place->body == look->member->body) {
        return;
    }
    if (in_2d(query->dimensions) ||
        fabs(triple_dot(offset, step->up)) < radius + box_reach_along(body_plus_shape(query, record).half, step->up)) {
        const float distance = sqrtf(square);
        note_crowd_neighbour(look, (crowd_neighbour){flat, distance, distance - radius, place->body});
    }
}

void cubbyi_look_around(const crowd_step *step, const crowd_member *member, crowd_view *view)
{
    const float radius = (float)member->query.shape.radius;
    const float stride = member->top_speed * step->seconds + radius / 16;
    // In a throng its last neighbours were near, and it need not look much beyond them.
    const double widest = smaller_double(CROWD_SIGHT_RADII * radius, member->top_speed * step->options.horizon);
    const double sight = larger_double(smaller_double(member->memory->sight, widest), stride + radius);
    crowd_look look = {step, member, view, stride, (float)sight};
    view->neighbour_count = 0;
    view->wall_count = 0;
    view->room = sight;
    shape_query around = member->query;
    around.shape.radius += sight;
    body_search search;
    cubbyi_begin_body_search(&search, &around, step->bodies, NULL, meet_crowd_body, &look);
    search.flood.mode = FLOOD_MEET_WALLS;
    search.flood.meet = meet_crowd_wall;
    spread_flood(&search.flood);
    cubbyi_end_flood(&search.flood);
    note_crowd_border(&look);
    member->memory->sight = look.sight + radius / 4;
}
