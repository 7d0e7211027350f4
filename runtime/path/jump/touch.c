// What a platformer touches: deadly materials, ladders, springs, keys and links.
#include "runtime/path/jump/body.h"

#include <math.h>

// The materials in the box that holds the body at two places, grown by a margin.
static cubby_mask materials_between(const platformer_body *body, cubby_vec2 from, cubby_vec2 to, float margin)
{
    const cubby_vec2 center = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    cubby_shape2 shape = body->shape;
    shape.half.x += fabsf(to.x - from.x) / 2 + margin;
    shape.half.y += fabsf(to.y - from.y) / 2 + margin;
    return cubby_overlap2(body->level, center, body->state.cell, shape, &body->filter, body->scratch, NULL).materials;
}

static bool touches_trigger(const platformer_body *body, const blob_trigger *trigger)
{
    const cubby_vec2 position = body->state.position;
    const float half_x = body->shape.half.x + PLATFORMER_SKIN;
    const float half_y = body->shape.half.y + PLATFORMER_SKIN;
    return position.x + half_x >= trigger->low[0] && position.x - half_x <= trigger->high[0] &&
           position.y + half_y >= trigger->low[1] && position.y - half_y <= trigger->high[1] &&
           trigger_concerns(trigger, platformer_agent(&body->rules));
}

static void meet_triggers(platformer_body *body, cubby_mask underfoot)
{
    cubby_platformer_state *state = &body->state;
    state->launch = 0;
    for (uint32_t i = 0; i < level_triggers_count(body->level); i++) {
        const blob_trigger *trigger = &level_triggers(body->level)[i];
        const uint64_t bit = (uint64_t)1 << (trigger->index % BLOB_MOST_JUMP_KEYS);
        const bool is_met =
            trigger->kind == BLOB_TRIGGER_SPRING_MATERIAL ? (underfoot & bit) != 0 : touches_trigger(body, trigger);
        if (is_met && trigger->kind == BLOB_TRIGGER_KEY && (state->keys & bit) == 0) {
            state->keys |= bit;
            body->events |= CUBBY_PLATFORMER_EVENT_TOOK_KEY;
        }
        if (is_met && state->velocity.y >= 0 && trigger->launch > state->launch) {
            state->launch = trigger->launch;
        }
    }
}

static bool passes_deadly_material(const platformer_body *body, cubby_vec2 from, cubby_vec2 to)
{
    return body->rules.deadly != 0 &&
           (materials_between(body, from, to, -PLATFORMER_ROUNDING) & body->rules.deadly) != 0;
}

void cubbyi_sense_surroundings(platformer_body *body, cubby_vec2 start, cubby_vec2 corner)
{
    cubby_platformer_state *state = &body->state;
    const cubby_vec2 end = state->position;
    const blob_agent *record = platformer_record(body->level, platformer_agent(&body->rules));
    const cubby_mask springs = record != NULL ? record->springs : 0;
    const cubby_mask ladders = body->rules.climb_speed > 0 ? body->rules.climbs : 0;
    // One look around the whole move shows, in most ticks, that nothing of interest is near.
    const float margin = PLATFORMER_SKIN + fabsf(corner.y - start.y);
    const cubby_mask around =
        (springs | ladders | body->rules.deadly) != 0 ? materials_between(body, start, end, margin) : 0;
    state->on_ladder =
        (around & ladders) != 0 && (materials_between(body, end, end, -PLATFORMER_ROUNDING) & ladders) != 0;
    // The box around a stride over a slope would reach into the ground, so a short one is judged by where it ends.
    const bool is_slanted = corner.y != start.y && fabsf(corner.x - start.x) < body->shape.half.x;
    state->dead =
        end.y - body->shape.half.y >= level_level(body->level)->maximum[1] ||
        ((around & body->rules.deadly) != 0 && (passes_deadly_material(body, is_slanted ? corner : start, corner) ||
                                                passes_deadly_material(body, corner, end)));
    const cubby_vec2 beneath = {end.x, end.y + PLATFORMER_SKIN};
    meet_triggers(body, (around & springs) != 0 ? materials_between(body, end, beneath, -PLATFORMER_ROUNDING) : 0);
}

bool cubbyi_take_link(platformer_body *body)
{
    for (uint32_t i = 0; i < level_triggers_count(body->level); i++) {
        const blob_trigger *trigger = &level_triggers(body->level)[i];
        const cubby_vec2 to = {trigger->to[0], trigger->to[1]};
        if (trigger->kind == BLOB_TRIGGER_LINK && touches_trigger(body, trigger) && cubbyi_fit_body(body, to)) {
            body->events |= CUBBY_PLATFORMER_EVENT_TOOK_LINK;
            return true;
        }
    }
    return false;
}
