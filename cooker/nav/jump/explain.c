// Says why a target is impossible. It finds the weakest of some stronger bodies that gets there, follows that body's
// way to the first floor that the real one never reaches, and measures by how much the real jump to it falls short.
#include "cooker/nav/jump/prover.h"

#include "cooker/base/text.h"
#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

static const float boosts[PROVER_BOOSTS] = {1.1F, 1.2F, 1.4F, 1.7F, 2, 3, 5, 8};

typedef struct jump_miss {
    cook_vec2 from; // the body's centre, at either end
    cook_vec2 to;
    double too_high;
    double too_wide;
} jump_miss;

// A stronger body's search is run only as far as it is needed.
static jump_reach *find_stronger_reach(jump_prover *prover, uint32_t target)
{
    for (size_t i = 0; i < PROVER_BOOSTS; i++) {
        if (prover->boosted[i] == NULL) {
            prover->boosted[i] = cook_new_reach(prover->reach->world, boosts[i], boosts[i]);
            cook_offer_start(prover->boosted[i]);
        }
        jump_reach *reach = prover->boosted[i];
        while (cook_table_get(&reach->touches, target) == CUBBY_NONE && reach_effort(reach) < REACH_MOST_NODES / 8 &&
               cook_advance_reach(reach)) {
        }
        if (cook_table_get(&reach->touches, target) != CUBBY_NONE) {
            return reach;
        }
    }
    return NULL;
}

static jump_miss measure_miss(const cubby_platformer *rules, const terrain_surface *floor, jump_box aim)
{
    jump_miss miss = {.from.x = range_clamp(floor->box.x, range_middle(aim.x))};
    miss.to.x = range_clamp(aim.x, miss.from.x);
    miss.from.x = range_clamp(floor->box.x, miss.to.x);
    miss.from.y = surface_height(floor, miss.from.x);
    miss.to.y = aim.y.high;
    const double highest = cook_ledge_height(rules);
    const double rise = miss.from.y - miss.to.y;
    miss.too_high = larger_double(rise - highest, 0);
    miss.too_wide =
        larger_double(fabs(miss.to.x - miss.from.x) - cook_jump_length(rules, smaller_double(rise, highest)), 0);
    return miss;
}

// Whether a point could go straight up, or else across, and then on to the aim.
static bool is_open_way(const jump_prover *prover, const reach_phase *phase, const jump_miss *miss)
{
    const cubby_level *level = prover->question->level;
    const cubby_filter filter = platformer_filter(level, &phase->rules, phase->gates);
    const cubby_vec2 from = {(float)miss->from.x, (float)miss->from.y};
    const cubby_vec2 to = {(float)miss->to.x, (float)miss->to.y};
    const cubby_vec2 corner = to.y < from.y ? (cubby_vec2){from.x, to.y} : (cubby_vec2){to.x, from.y};
    return cubby_line_of_sight2(level, &(cubby_ray2){from, corner, CUBBY_NONE}, &filter) &&
           cubby_line_of_sight2(level, &(cubby_ray2){corner, to, CUBBY_NONE}, &filter);
}

// The stronger body may have jumped from farther off than it had to.
static jump_miss find_nearest_miss(const jump_prover *prover, const reach_moment *takeoff, jump_box aim)
{
    const jump_reach *reach = prover->reach;
    const reach_phase *phase = &reach->world->phases[takeoff->phase];
    jump_miss best = measure_miss(&phase->rules, reach_moment_floor(reach, takeoff), aim);
    for (uint32_t node = 0; node < reach->nodes.count; node++) {
        const reach_moment *moment = reach_node_moment(reach, node);
        if (moment->stage == STAGE_GROUND && moment->phase == takeoff->phase) {
            const jump_miss miss = measure_miss(&phase->rules, reach_moment_floor(reach, moment), aim);
            const double size = miss.too_high + miss.too_wide;
            best = size > 0 && size < best.too_high + best.too_wide && is_open_way(prover, phase, &miss) ? miss : best;
        }
    }
    return best;
}

static const char *pixels_text(cook_context *cook, double length)
{
    const unsigned long tenths = (unsigned long)ceil(length * 10);
    return tenths < 10 ? cook_format(cook, "0.%lu px", tenths) : cook_format(cook, "%lu px", (tenths + 5) / 10);
}

// `place` is the ledge's corner, or the target.
static void describe_miss(cook_context *cook, const jump_miss *miss, const char *noun, cook_vec2 place,
                          jump_failure *failure)
{
    const char *where = cook_format(cook, "the %s at %ld,%ld", noun, lround(place.x), lround(place.y));
    if (miss->too_high > 0) {
        const char *besides =
            miss->too_wide > 0 ? cook_format(cook, " and %s too far", pixels_text(cook, miss->too_wide)) : "";
        failure->cause = cook_format(cook, "%s is %s too high%s", where, pixels_text(cook, miss->too_high), besides);
        failure->remedy = "Lower it, add a foothold or a ladder below it, or raise the agent's `jump_speed`.";
    } else if (miss->too_wide > 0) {
        failure->cause =
            cook_format(cook, "the gap is %s too wide before %s", pixels_text(cook, miss->too_wide), where);
        failure->remedy = "Narrow the gap, add a foothold in it, or raise the agent's `run_speed`.";
    } else {
        failure->cause = cook_format(cook, "a ceiling, a wall or something deadly cuts short the jump to %s", where);
        failure->remedy = "Make more room for the jump, or bring its ends closer together.";
    }
}

static void trace_arc(jump_prover *prover, const reach_phase *phase, const jump_miss *miss, jump_failure *failure)
{
    const cubby_level *level = prover->question->level;
    cubby_scratch *scratch = prover->reach->world->scratch;
    cubby_platformer rules = phase->rules;
    rules.acceleration = 0;
    rules.air_acceleration = 0;
    const float direction = miss->to.x < miss->from.x ? -1.0F : 1.0F;
    const cubby_vec2 from = {(float)(miss->from.x - direction * 0.125), (float)miss->from.y};
    cubby_platformer_state state = cubby_place_platformer(level, &rules, from, phase->gates, scratch);
    state.on_ground = true;
    for (int tick = 0; tick < 600 && !state.dead && (tick == 0 || !state.on_ground); tick++) {
        COOK_PUSH(prover->cook, failure->arc, state.position);
        const bool is_past = (state.position.x - miss->to.x) * direction > 0;
        const cubby_platformer_input input = {is_past ? 0 : direction, state.velocity.y >= 0 ? CUBBY_BUTTON_JUMP : 0};
        cubby_tick_platformer(level, &rules, &state, input, phase->gates, scratch);
    }
}

// A floor from which the body would touch the target, or NULL.
static const terrain_surface *find_floor_at_target(const reach_phase *phase, jump_box target)
{
    jump_terrain *terrain = phase->terrain;
    cook_look_at_terrain(terrain,
                         (jump_box){range_grown(target.x, terrain->half.x), range_grown(target.y, terrain->half.y)});
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        if (terrain->surfaces.items[terrain->near_surfaces.items[i]].kind == SURFACE_FLOOR) {
            return &terrain->surfaces.items[terrain->near_surfaces.items[i]];
        }
    }
    return NULL;
}

// The first floor of the stronger body's way that the real one never stands on, or NULL, and the floor before it.
static const reach_moment *find_first_new_floor(const jump_prover *prover, const jump_reach *stronger, uint32_t target,
                                                const reach_moment **takeoff)
{
    const reach_moment *landing = NULL;
    *takeoff = NULL;
    for (uint32_t node = cook_table_get(&stronger->touches, target); node != CUBBY_NONE && *takeoff == NULL;
         node = stronger->nodes.items[node].parent) {
        const reach_moment *moment = reach_node_moment(stronger, node);
        if (moment->stage == STAGE_GROUND) {
            const uint64_t key = reach_floor_key(moment->phase, moment->surface);
            *(cook_table_get(&prover->reach->floors, key) != CUBBY_NONE ? takeoff : &landing) = moment;
        }
    }
    return landing;
}

jump_failure cook_explain_impossible(jump_prover *prover, uint32_t target)
{
    jump_failure failure = {0};
    const jump_reach *stronger = find_stronger_reach(prover, target);
    const reach_moment *takeoff = NULL;
    const reach_moment *landing = stronger != NULL ? find_first_new_floor(prover, stronger, target, &takeoff) : NULL;
    if (takeoff == NULL) {
        return failure;
    }
    const reach_phase *phase = &stronger->world->phases[takeoff->phase];
    const cook_vec2 half = phase->terrain->half;
    const jump_box box = prover->question->targets[target];
    const terrain_surface *ledge =
        landing != NULL ? reach_moment_floor(stronger, landing) : find_floor_at_target(phase, box);
    const jump_box aim = ledge != NULL
                             ? ledge->box
                             : (jump_box){range_grown(box.x, half.x), range_grown(box.y, half.y - phase->rules.step)};
    const jump_miss miss = find_nearest_miss(prover, takeoff, aim);
    const double inset = smaller_double(half.x, (aim.x.high - aim.x.low) / 2);
    const cook_vec2 corner = {range_clamp(range_grown(aim.x, -inset), miss.to.x), miss.to.y + half.y};
    describe_miss(prover->cook, &miss, ledge != NULL ? "ledge" : "target",
                  ledge != NULL ? corner : (cook_vec2){range_middle(box.x), range_middle(box.y)}, &failure);
    trace_arc(prover, phase, &miss, &failure);
    return failure;
}
