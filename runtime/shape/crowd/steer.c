// How an agent chooses its velocity. Hard limits keep it off the walls and off where the others stand now, and soft
// ones make it swerve in good time.
//
// Those alone jam in a doorway, so there is a right of way too, by priority inheritance (Okumura and others, 2019). An
// agent's claim is how long it has been held up. One that stands in the way of a stronger claim gives up its own wish,
// heads out of the way, and passes that claim on to whoever stands in its way in turn.
#include "runtime/shape/crowd/crowd.h"

enum {
    CROWD_MOST_HOPS = 32, // a right of way is passed on no farther, so a ring of agents soon forgets one
};

#define CROWD_PATIENCE 0.5F      // seconds of being held up, before it claims the right of way
#define CROWD_CALMING 4.0F       // how much faster than it grew that time runs down, once it is clear
#define CROWD_SLOWED 0.5F        // it is held up below this part of its wished speed
#define CROWD_STALLED 0.1F       // and makes no headway below this
#define CROWD_STALL_SECONDS 2.0F // after which it gives up half its claim, so that another gets to try
#define CROWD_KEEP_RIGHT 0.3F    // the tangent by which one that is held up bears to one side, so that lanes form
#define CROWD_LEAST_PUSH 0.1F    // of its top speed: a neighbour that means to come at it more slowly is not pushing
#define CROWD_OWN_SHARE 0.25F    // how much of its own wish it keeps sideways while it gives way
#define CROWD_NEAR_SECONDS 0.1F  // the horizon for walls, and in a jam

// A right of way, as it stands at one agent.
typedef struct crowd_claim {
    float waited; // by the agent that it is for
    uint32_t leader;
    uint32_t hops; // from that agent to this
} crowd_claim;

static bool claim_outranks(crowd_claim a, crowd_claim b)
{
    if (a.leader == b.leader) {
        return a.hops < b.hops;
    }
    return a.waited > b.waited || (a.waited == b.waited && a.leader < b.leader);
}

// The claim that a neighbour would pass on.
static crowd_claim claim_of_neighbour(const crowd_step *step, const crowd_member *member, uint32_t body)
{
    const cubby_crowd_memory *other = crowd_memory_of(step, body);
    const uint32_t leader = other->hops > 0 ? other->leader : body;
    if (leader - step->options.first_body >= step->count || leader == member->body || other->hops >= CROWD_MOST_HOPS) {
        return (crowd_claim){0, CUBBY_NONE, 0};
    }
    // Those who go later in this step have yet to count it.
    const float waited = crowd_memory_of(step, leader)->waited + (leader > member->body ? step->seconds : 0);
    return (crowd_claim){waited, leader, other->hops + 1};
}

// Updates how long it has been held up: from when it is first slowed among others, until it is clear of them.
static void count_waiting(const crowd_step *step, const crowd_member *member, const crowd_view *view)
{
    cubby_crowd_memory *memory = member->memory;
    const float wished = flat_dot(member->wish, member->wish);
    const bool is_crowded = view->neighbour_count > 0 && view->neighbours[0].gap < (float)member->query.shape.radius;
    const bool is_slowed = flat_dot(memory->velocity, member->wish) < wished * CROWD_SLOWED;
    if (wished > 0 && is_crowded && (is_slowed || memory->waited > CROWD_PATIENCE)) {
        memory->waited += step->seconds;
    } else {
        memory->waited = (float)larger_double(memory->waited - (CROWD_CALMING + memory->waited) * step->seconds, 0);
    }
    const bool is_stalled = flat_dot(memory->velocity, member->wish) < wished * CROWD_STALLED;
    memory->stalled = is_stalled && memory->hops == 0 ? memory->stalled + step->seconds
                                                      : (float)larger_double(memory->stalled - step->seconds, 0);
    if (memory->stalled > CROWD_STALL_SECONDS) {
        memory->stalled = 0;
        memory->waited *= 0.5F;
    }
}

// Sets what it will try to do in this step, and under whose claim.
static void choose_intent(const crowd_step *step, const crowd_member *member, const crowd_view *view)
{
    cubby_crowd_memory *memory = member->memory;
    const float room = (float)member->query.shape.radius;
    const float bearing = CROWD_KEEP_RIGHT * (float)smaller_double(memory->waited / CROWD_PATIENCE, 1);
    const cubby_vec2 own = flat_step(member->wish, flat_turned(member->wish), bearing);
    crowd_claim best = {(float)larger_double(memory->waited, CROWD_PATIENCE), member->body, 0};
    memory->intent = own;
    for (uint32_t i = 0; i < view->neighbour_count && view->neighbours[i].gap < room; i++) {
        const crowd_neighbour *neighbour = &view->neighbours[i];
        const cubby_vec2 away = flat_scale(neighbour->offset, -1 / (neighbour->distance + FLT_MIN));
        const cubby_vec2 coming = crowd_memory_of(step, neighbour->body)->intent;
        const float push = flat_dot(coming, away);
        if (push <= CROWD_LEAST_PUSH * member->top_speed) {
            continue;
        }
        const crowd_claim claim = claim_of_neighbour(step, member, neighbour->body);
        if (claim_outranks(claim, best)) {
            best = claim;

            const float outward = flat_dot(own, away);
            memory->intent =
                flat_step(flat_scale(flat_step(own, away, -outward), CROWD_OWN_SHARE), away, member->top_speed);
        }
    }
    memory->leader = best.leader;
    memory->hops = best.hops;
}

cubby_vec2 cubbyi_steer_agent(const crowd_step *step, const crowd_member *member, const crowd_view *view)
{
    count_waiting(step, member, view);
    choose_intent(step, member, view);
    const cubby_crowd_memory *memory = member->memory;
    velocity_limit limits[CROWD_MOST_WALLS + CROWD_MOST_NEIGHBOURS + CROWD_NEIGHBOURS];
    uint32_t count = 0;
    const float wall_rate = 1 / (float)larger_double(CROWD_NEAR_SECONDS, step->seconds);
    for (uint32_t i = 0; i < view->wall_count; i++) {
        limits[count++] = (velocity_limit){view->walls[i].normal, view->walls[i].least * wall_rate};
    }
    const float margin = 4 * (float)float_spacing_at(member->query.from, &member->query.shape);
    const float stride = member->top_speed * step->seconds + margin;
    for (uint32_t i = 0; i < view->neighbour_count && view->neighbours[i].gap < stride; i++) {
        const crowd_neighbour *neighbour = &view->neighbours[i];
        // Two that stand on the same spot part along x.
        const cubby_vec2 away = neighbour->distance > 0
                                    ? flat_scale(neighbour->offset, -1 / neighbour->distance)
                                    : (cubby_vec2){neighbour->body > member->body ? -1.0F : 1.0F, 0};
        // One that starts in an overlap leaves it at a speed that it can manage between several neighbours.
        const double least = smaller_double((margin - neighbour->gap) / step->seconds, member->top_speed / 8);
        limits[count++] = (velocity_limit){away, (float)least};
    }
    // In a jam there is no swerving for what may happen in a second.
    const float horizon =
        memory->hops > 0 || memory->waited > CROWD_PATIENCE ? CROWD_NEAR_SECONDS : step->options.horizon;
    for (uint32_t i = 0; i < view->neighbour_count && i < CROWD_NEIGHBOURS; i++) {
        const crowd_neighbour *neighbour = &view->neighbours[i];
        const crowd_encounter encounter = {neighbour->offset, memory->velocity,
                                           crowd_memory_of(step, neighbour->body)->velocity,
                                           neighbour->distance - neighbour->gap, 0.5F};
        limits[count++] =
            cubbyi_limit_for_encounter(&encounter, (float)larger_double(horizon, step->seconds), step->seconds);
    }
    return cubbyi_choose_velocity(limits, count, memory->intent, member->top_speed);
}
