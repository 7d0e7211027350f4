#include "tests/support/survey.h"

#include <string.h>

// Under AddressSanitizer, a guard follows each piece of working memory, so that a query cannot overrun it unseen.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_GUARDS
#endif
#endif
#if defined(HAS_GUARDS) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define GUARD_BYTES 64
#else
#define GUARD_BYTES 0
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

const char *const survey_family_names[SURVEY_FAMILY_COUNT] = {"facts", "map",     "rays",   "sweeps",  "bodies",
                                                              "paths", "tactics", "pixels", "render",  "movers",
                                                              "jumps", "batches", "routes", "origins", "agents"};

void survey_note(survey *state, double value)
{
    uint64_t bits = 0;
    // Platforms differ in the bits of a NaN that they make.
    if (value == value) { // NOLINT(misc-redundant-expression)
        memcpy(&bits, &value, sizeof bits);
    }
    const uint64_t mixed = (state->digests[state->family] ^ bits) * 0x9E3779B97F4A7C15U + 1;
    state->digests[state->family] = mixed ^ mixed >> 29;
}

void survey_note_text(survey *state, const char *text)
{
    for (; *text != '\0'; text++) {
        survey_note(state, (unsigned char)*text);
    }
}

void survey_note2(survey *state, cubby_vec2 point)
{
    survey_note(state, point.x);
    survey_note(state, point.y);
}

void survey_note3(survey *state, cubby_vec3 point)
{
    survey_note2(state, (cubby_vec2){point.x, point.y});
    survey_note(state, point.z);
}

void survey_note_path(survey *state, cubby_path path)
{
    survey_note2(state, (cubby_vec2){path.length, path.cost});
    survey_note(state, path.point_count);
    survey_note(state, path.found + 2 * path.partial + 4 * path.exact + 8 * path.status);
}

void *survey_take(survey *state, size_t size)
{
    const size_t rounded = (size + 15) / 16 * 16 + GUARD_BYTES;
    if (size > state->memory_size || rounded > state->memory_size) {
        return NULL;
    }
    ASAN_UNPOISON_MEMORY_REGION(state->memory, size);
    ASAN_POISON_MEMORY_REGION(state->memory + size, rounded - size);
    state->memory += rounded;
    state->memory_size -= rounded;
    return state->memory - rounded;
}

uint32_t survey_below(survey *state, uint32_t limit)
{
    state->random = state->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((state->random >> 32) * limit >> 32);
}

static float random_coordinate(survey *state, float low, float high, bool is_on_lattice)
{
    const float share = (float)survey_below(state, 1 << 20) * 0x1p-20F * 1.04F - 0.02F;
    const float value = low + share * (high - low);
    const float spacing = state->info.dimensions == 2 ? 8 : 0.5F;
    return is_on_lattice && value > -1e7F && value < 1e7F ? (float)(int32_t)(value / spacing) * spacing : value;
}

cubby_vec3 survey_point(survey *state)
{
    // Most of a 3D level's extent is rock, so look in its cells.
    cubby_cell3 box = {.minimum = state->info.minimum, .maximum = state->info.maximum};
    cubby_get_cell3(state->level, survey_below(state, state->info.cell_count + 1), NULL, &box);
    const bool is_on_lattice = survey_below(state, 3) == 0;
    cubby_vec3 point;
    point.x = random_coordinate(state, box.minimum.x, box.maximum.x, is_on_lattice);
    point.y = random_coordinate(state, box.minimum.y, box.maximum.y, is_on_lattice);
    point.z = random_coordinate(state, box.minimum.z, box.maximum.z, is_on_lattice);
    return point;
}

cubby_filter survey_filter(survey *state, cubby_gates *gates)
{
    const uint32_t gate = survey_below(state, state->info.gate_count);
    cubby_gates_set(state->level, gates, gate, survey_below(state, 2) == 0);
    const cubby_mask mask = survey_below(state, 4) == 0 ? survey_below(state, 256) : 0;
    return (cubby_filter){.mask = mask, .gates = gates};
}

survey_kit survey_make_kit(survey *state)
{
    const cubby_level *level = state->level;
    const size_t bodies_size = cubby_bodies_size(level, SURVEY_BODY_COUNT, NULL);
    survey_kit kit;
    kit.gates = cubby_gates_init(level, survey_take(state, cubby_gates_size(level)), cubby_gates_size(level));
    kit.scratch = cubby_scratch_init(level, survey_take(state, cubby_scratch_size(level)), cubby_scratch_size(level));
    kit.planner = cubby_planner_init(level, survey_take(state, cubby_planner_size(level)), cubby_planner_size(level));
    kit.bodies = cubby_bodies_init(level, SURVEY_BODY_COUNT, NULL, survey_take(state, bodies_size), bodies_size);
    kit.field = survey_take(state, cubby_field_size(level));
    return kit;
}

void survey_level(survey *state)
{
    state->info = cubby_get_level_info(state->level);
    survey_records(state);
    if (state->info.dimensions == 2) {
        survey_queries2(state);
    } else {
        survey_queries3(state);
    }
    survey_pixels(state);
    survey_render(state);
    survey_movers(state);
    survey_jumps(state);
    survey_batches(state);
    survey_agents(state);
}
