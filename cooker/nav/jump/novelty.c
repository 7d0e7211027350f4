// Novelty by hashing a state's place and speed on nested grids.
#include "cooker/nav/jump/novelty.h"

#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

jump_novelty cook_new_novelty(cook_context *cook, const jump_question *question)
{
    const cubby_platformer *platformer = &question->platformer;
    const double stride = platformer->run_speed / platformer_tick_rate(platformer);
    const double size = larger_double(8 * stride, smaller_double(platformer->size.x, platformer->size.y) / 2);
    const double margin = larger_double(cook_jump_length(platformer, 0), cook_ledge_height(platformer));
    return (jump_novelty){cook, question, size, margin + platformer->size.x + platformer->size.y, {0}};
}

static bool is_near_lift(const jump_novelty *novelty, const blob_lift *lift, cubby_vec2 position)
{
    const jump_box around = {range_grown(range_at(position.x), novelty->lift_margin),
                             range_grown(range_at(position.y), novelty->lift_margin)};
    return boxes_meet(around, (jump_box){{lift->low[0], lift->high[0]}, {lift->low[1], lift->high[1]}});
}

bool cook_is_near_lift(const jump_novelty *novelty, const cubby_platformer_state *state)
{
    const cubby_level *level = novelty->question->level;
    for (uint32_t i = 0; i < level_lifts_count(level); i++) {
        if (is_near_lift(novelty, &level_lifts(level)[i], state->position)) {
            return true;
        }
    }
    return false;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

// The number of the finest grain that a value lies in, for a coarsest grain of 1. Shifting it gives the coarser ones.
static uint64_t finest_grain(double value)
{
    const double offset = 0x1p40;
    return (uint64_t)(range_clamp((jump_range){-offset, offset}, value * (1 << (NOVELTY_GRAINS - 1))) + offset);
}

// Where the lifts nearby are, and which way they go, as the first values of a state.
static size_t list_lift_values(const jump_novelty *novelty, const cubby_platformer_state *state, uint64_t *values,
                               size_t capacity)
{
    const cubby_level *level = novelty->question->level;
    const double seconds = state->tick / (double)platformer_tick_rate(&novelty->question->platformer);
    size_t count = 0;
    for (uint32_t i = 0; i < level_lifts_count(level) && count < capacity; i++) {
        const blob_lift *lift = &level_lifts(level)[i];
        if (lift->points.count > 0 && is_near_lift(novelty, lift, state->position)) {
            const double period = 2.0 * level_lift_points(level)[lift->points.first + lift->points.count - 1].distance;
            const double turns = seconds * lift->speed / period;
            values[count++] = finest_grain((turns - floor(turns)) * period / (2 * novelty->size));
        }
    }
    return count;
}

uint32_t cook_judge_novelty(jump_novelty *novelty, const cubby_platformer_state *state, novelty_moment moment)
{
    const cubby_platformer *platformer = &novelty->question->platformer;
    const bool has_momentum = platformer_acceleration(platformer, false) > 0;
    uint64_t values[8] = {
        finest_grain(state->position.x / novelty->size), finest_grain(state->position.y / novelty->size),
        finest_grain(state->velocity.y / larger_double(platformer->jump_speed, platformer->run_speed)),
        finest_grain(has_momentum ? state->velocity.x / platformer->run_speed / 1.001 + 0.5 : 0)};
    const size_t count = 4 + list_lift_values(novelty, state, values + 4, COOK_LENGTH(values) - 4);
    const uint64_t flags = (uint64_t)state->on_ground | (uint64_t)(state->last_wall + 1) << 1 |
                           (uint64_t)(state->launch > 0) << 3 | (uint64_t)moment << 4;
    uint32_t grain = NOVELTY_GRAINS;
    for (; grain > 0; grain--) {
        uint64_t key = mix(mix(grain, flags << 8), state->keys);
        for (size_t i = 0; i < count; i++) {
            key = mix(key, values[i] >> (NOVELTY_GRAINS - grain));
        }
        if (cook_table_get(&novelty->seen, key) <= state->air_jumps_used) {
            break;
        }
        cook_table_set(novelty->cook, &novelty->seen, key, state->air_jumps_used);
    }
    return grain;
}
