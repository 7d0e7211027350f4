// The public steps of a crowd. Agents go one after another, and each treats the others as standing where they are. That
// is what rules out overlaps, and it needs no memory besides the agents and their bodies.
#include "runtime/shape/crowd/crowd.h"

static cubby_status begin_crowd_step(crowd_step *step, size_t count, float seconds, const cubby_crowd_options *options)
{
    if (options != NULL) {
        step->options = *options;
    }
    const cubby_status status = cubbyi_admit_body_query(&step->query, step->bodies);
    if (status != CUBBY_OK) {
        return status;
    }
    const uint32_t capacity = step->bodies->info.capacity;
    const float horizon = step->options.horizon;
    if (!(seconds >= 0 && seconds <= FLT_MAX && horizon >= 0 && horizon <= FLT_MAX) || count > capacity ||
        step->options.first_body > capacity - count) {
        return CUBBY_ERROR_ARGUMENT;
    }
    step->options.horizon = horizon > 0 ? horizon : 1;
    step->seconds = seconds;
    step->count = (uint32_t)count;
    step->axes[0] = (triple){1, 0, 0};
    step->axes[1] = (triple){0, 1, 0};
    if (in_3d(step->query.dimensions)) {
        const triple given = triple_from3(step->options.move.up);
        step->up =
            triple_unit(triple_largest(given) > 0 ? given : triple_from_floats(level_level(step->query.level)->up));
        step->axes[0] = triple_unit(triple_across(step->axes[fabs(step->up.x) < 0.5 ? 0 : 1], step->up));
        step->axes[1] = triple_cross(step->axes[0], step->up);
    }
    return CUBBY_OK;
}

static inline cubby_shape3 crowd_agent_shape(const crowd_step *step, const cubby_crowd_agent3 *agent)
{
    if (agent->height == 0) {
        return (cubby_shape3){.radius = agent->radius};
    }
    const triple axis = {fabs(step->up.x), fabs(step->up.y), fabs(step->up.z)};
    return (cubby_shape3){agent->radius,
                          triple_to3(triple_scale(axis, larger_double(agent->height / 2.0 - agent->radius, 0)))};
}

// Sets an agent's body, unless it is as it should be, and corrects the agent's cell.
static cubby_status file_crowd_agent(const crowd_step *step, uint32_t body, cubby_crowd_agent3 *agent)
{
    const body_record *record = &bucket_arrays_of(step->bodies).records[body];
    const cubby_shape3 shape = crowd_agent_shape(step, agent);
    cubby_status status = CUBBY_OK;
    if (record->first_place == CUBBY_NONE || record->radius != shape.radius || record->groups != step->options.groups ||
        triple_largest(triple_subtract(triple_from_floats(record->center), triple_from3(agent->position))) != 0 ||
        triple_largest(triple_subtract(triple_from_floats(record->half), triple_from3(shape.half))) != 0) {
        shape_query query = step->query;
        query.from = triple_from3(agent->position);
        query.to = query.from;
        query.shape = (rounded_box){triple_from3(shape.half), shape.radius};
        query.cell = agent->cell;
        const cubby_body3 member_body = {.groups = step->options.groups};
        status = cubbyi_set_body(&query, step->bodies, body, &member_body);
    }
    agent->cell = status == CUBBY_OK ? record->cell : agent->cell;
    return status;
}

static cubby_status admit_crowd_agent(const crowd_step *step, uint32_t body, cubby_crowd_agent3 *agent)
{
    const bool is_valid = agent->radius > 0 && agent->top_speed >= 0 && agent->top_speed <= FLT_MAX &&
                          agent->height >= 0 && triple_is_finite(triple_from3(agent->wish)) &&
                          triple_is_finite(triple_from3(agent->position));
    const cubby_status status =
        agent->absent ? CUBBY_OK : (is_valid ? file_crowd_agent(step, body, agent) : CUBBY_ERROR_ARGUMENT);
    if (agent->absent || status != CUBBY_OK) {
        cubby_bodies_remove(step->bodies, body);
    }
    return status;
}

static cubby_status move_crowd_agent(const crowd_step *step, const crowd_member *member, cubby_crowd_agent3 *agent,
                                     triple motion, double room)
{
    const shape_query *query = &member->query;
    // Most agents have just seen that nothing is in their way. Filing them finds their cell.
    if (in_2d(query->dimensions) && !step->options.move.walks && agent->cell < query->level->empty_cell_count &&
        fabs(motion.x) + fabs(motion.y) + 4 * float_spacing_at(query->from, &query->shape) < room) {
        agent->position = triple_to3(triple_add(query->from, motion));
        return CUBBY_OK;
    }
    if (in_2d(query->dimensions)) {
        cubby_mover2 mover = {
            .position = vec2_from3(agent->position), .shape = {.radius = agent->radius}, .cell = agent->cell};
        const uint8_t status =
            cubby_move2(query->level, &mover, triple_to2(motion), &step->options.move, query->filter, query->scratch)
                .status;
        agent->position = vec3_from2(mover.position);
        agent->cell = mover.cell;
        return (cubby_status)status;
    }
    cubby_mover3 mover = {agent->position, agent->radius, agent->cell, agent->on_ground,
                          crowd_agent_shape(step, agent).half};
    const uint8_t status =
        cubby_move3(query->level, &mover, triple_to3(motion), &step->options.move, query->filter, query->scratch)
            .status;
    agent->position = mover.position;
    agent->cell = mover.cell;
    agent->on_ground = mover.on_ground;
    return (cubby_status)status;
}

// Rounding, or a wall that the agent did not foresee, may have turned it into a neighbour.
static bool runs_into_neighbour(const crowd_view *view, cubby_vec2 moved)
{
    const float length = sqrtf(flat_dot(moved, moved));
    for (uint32_t i = 0; i < view->neighbour_count && view->neighbours[i].gap < length; i++) {
        const crowd_neighbour *neighbour = &view->neighbours[i];
        const cubby_vec2 offset = flat_step(neighbour->offset, moved, -1);
        const float least = neighbour->distance - (neighbour->gap > 0 ? neighbour->gap : 0);
        // Those in a heap must be free to move through it.
        if (flat_dot(offset, offset) < least * least && -neighbour->gap < least / 64) {
            return true;
        }
    }
    // With its list full, there may be one that it has not seen.
    return view->neighbour_count == CROWD_MOST_NEIGHBOURS && view->neighbours[0].gap >= 0 &&
           length > view->neighbours[CROWD_MOST_NEIGHBOURS - 1].gap;
}

static cubby_status advance_crowd_agent(const crowd_step *step, uint32_t body, cubby_crowd_agent3 *agent)
{
    const cubby_crowd_agent3 before = *agent;
    const triple wish = triple_from3(agent->wish);
    crowd_member member = {step->query, body, flat_no_longer_than(crowd_flatten(step, wish), agent->top_speed),
                           agent->top_speed, &agent->memory};
    member.query.from = triple_from3(agent->position);
    member.query.to = member.query.from;
    member.query.shape = (rounded_box){triple_from3(crowd_agent_shape(step, agent).half), agent->radius};
    member.query.cell = agent->cell;
    crowd_view view;
    cubbyi_look_around(step, &member, &view);
    const cubby_vec2 chosen = cubbyi_steer_agent(step, &member, &view);
    const triple fall = triple_scale(step->up, triple_dot(wish, step->up) * step->seconds);
    const triple level = triple_step(triple_scale(step->axes[0], chosen.x), step->axes[1], chosen.y);
    cubby_status status = move_crowd_agent(step, &member, agent, triple_step(fall, level, step->seconds), view.room);
    const cubby_vec2 moved = crowd_flatten(step, triple_subtract(triple_from3(agent->position), member.query.from));
    if (status != CUBBY_OK || runs_into_neighbour(&view, moved) ||
        (status = file_crowd_agent(step, body, agent)) != CUBBY_OK) {
        agent->position = before.position;
        agent->cell = before.cell;
        agent->on_ground = before.on_ground;
    }
    const triple velocity =
        triple_scale(triple_subtract(triple_from3(agent->position), member.query.from), 1.0 / step->seconds);
    agent->velocity = triple_to3(velocity);
    agent->memory.velocity = crowd_flatten(step, velocity);
    return status;
}

// The first pass files every agent, and the second moves them. Returns the agent's status.
static cubby_status pass_crowd_agent(const crowd_step *step, int pass, uint32_t index, cubby_crowd_agent3 *agent)
{
    const uint32_t body = step->options.first_body + index;
    if (pass == 0) {
        agent->velocity = (cubby_vec3){0, 0, 0};
        agent->status = (uint8_t)admit_crowd_agent(step, body, agent);
    } else if (!agent->absent && agent->status == CUBBY_OK && step->seconds > 0) {
        agent->status = (uint8_t)advance_crowd_agent(step, body, agent);
    }
    return (cubby_status)agent->status;
}

static cubby_status pass_crowd_agent2(const crowd_step *step, int pass, uint32_t index, cubby_crowd_agent2 *agent)
{
    cubby_crowd_agent3 wide = {.position = vec3_from2(agent->position),
                               .wish = vec3_from2(agent->wish),
                               .radius = agent->radius,
                               .top_speed = agent->top_speed,
                               .cell = agent->cell,
                               .absent = agent->absent,
                               .status = agent->status,
                               .memory = agent->memory};
    const cubby_status status = pass_crowd_agent(step, pass, index, &wide);
    agent->position = vec2_from3(wide.position);
    agent->velocity = vec2_from3(wide.velocity);
    agent->cell = wide.cell;
    agent->status = wide.status;
    agent->memory = wide.memory;
    return status;
}

// One of the two arrays is NULL.
static cubby_status advance_crowd(crowd_step *step, cubby_crowd_agent2 *flat, cubby_crowd_agent3 *deep)
{
    cubby_status first_error = CUBBY_OK;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < step->count; i++) {
            const cubby_status status =
                flat != NULL ? pass_crowd_agent2(step, pass, i, &flat[i]) : pass_crowd_agent(step, pass, i, &deep[i]);
            first_error = first_error != CUBBY_OK ? first_error : status;
        }
    }
    return first_error;
}

cubby_status cubby_advance_crowd2(const cubby_level *level, cubby_bodies *bodies, cubby_crowd_agent2 *agents,
                                  size_t count, float seconds, const cubby_crowd_options *options,
                                  const cubby_filter *filter, cubby_scratch *scratch)
{
    crowd_step step = {.query = {.level = level, .filter = filter, .scratch = scratch, .dimensions = 2},
                       .bodies = bodies,
                       .first_memory = count > 0 ? (char *)&agents->memory : NULL,
                       .agent_size = sizeof *agents};
    const cubby_status status = begin_crowd_step(&step, count, seconds, options);
    return status == CUBBY_OK ? advance_crowd(&step, agents, NULL) : status;
}

cubby_status cubby_advance_crowd3(const cubby_level *level, cubby_bodies *bodies, cubby_crowd_agent3 *agents,
                                  size_t count, float seconds, const cubby_crowd_options *options,
                                  const cubby_filter *filter, cubby_scratch *scratch)
{
    crowd_step step = {.query = {.level = level, .filter = filter, .scratch = scratch, .dimensions = 3},
                       .bodies = bodies,
                       .first_memory = count > 0 ? (char *)&agents->memory : NULL,
                       .agent_size = sizeof *agents};
    const cubby_status status = begin_crowd_step(&step, count, seconds, options);
    return status == CUBBY_OK ? advance_crowd(&step, NULL, agents) : status;
}
