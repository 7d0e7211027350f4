// Reads the settings' agents and lifts.
#include "cooker/source/settings/reader.h"

#include "cooker/base/text.h"

enum {
    AIR = 1 << BLOB_AGENT_AIR,
    GROUND = 1 << BLOB_AGENT_GROUND,
    PLATFORMER = 1 << BLOB_AGENT_PLATFORMER,
    ANY_KIND = AIR | GROUND | PLATFORMER,
};

static const char *const kinds[] = {"air", "ground", "platformer"};

static const struct {
    const char *name;
    unsigned kinds;
} agent_keys[] = {
    {"kind", ANY_KIND},           {"mask", ANY_KIND},
    {"drop", ANY_KIND},           {"map", ANY_KIND},
    {"comment", ANY_KIND},        {"radius", AIR | GROUND},
    {"height", GROUND},           {"slope", GROUND},
    {"drop_height", GROUND},      {"step", GROUND | PLATFORMER},
    {"size", PLATFORMER},         {"gravity", PLATFORMER},
    {"jump_speed", PLATFORMER},   {"run_speed", PLATFORMER},
    {"tick_rate", PLATFORMER},    {"max_fall", PLATFORMER},
    {"acceleration", PLATFORMER}, {"air_acceleration", PLATFORMER},
    {"jump_cut", PLATFORMER},     {"air_jumps", PLATFORMER},
    {"coyote", PLATFORMER},       {"climb_speed", PLATFORMER},
    {"climbs", PLATFORMER},       {"deadly", PLATFORMER},
    {"wall_jump", PLATFORMER},    {"ladder_jump", PLATFORMER},
    {"abilities", PLATFORMER},
};

static void check_agent_keys(cook_context *cook, cook_json value, size_t kind)
{
    const char *names[COOK_LENGTH(agent_keys)];
    for (size_t i = 0; i < COOK_LENGTH(agent_keys); i++) {
        names[i] = agent_keys[i].name;
    }
    cook_json_check_keys(value, names, COOK_LENGTH(names));
    for (size_t i = 0; i < COOK_LENGTH(agent_keys); i++) {
        const cook_json member = cook_json_member(value, names[i]);
        if (cook_json_exists(member) && (agent_keys[i].kinds & 1U << kind) == 0) {
            const char *fitting =
                kinds[(agent_keys[i].kinds & GROUND) != 0 ? BLOB_AGENT_GROUND : BLOB_AGENT_PLATFORMER];
            if (kind == BLOB_AGENT_PLATFORMER) {
                cook_json_fail(member, "Remove it; a platformer is a box of its \"size\".",
                               "a platformer has no \"%s\"", names[i]);
            }
            cook_json_fail(member, cook_format(cook, "Add \"kind\": \"%s\", or remove it.", fitting),
                           "only a %s agent has a \"%s\"", fitting, names[i]);
        }
    }
}

static float read_optional(cook_json agent, const char *key, double least, double fallback)
{
    return (float)cook_json_number_within_or(cook_json_member(agent, key), least, JUMP_MOST_NUMBER, fallback);
}

static float read_required(cook_json agent, const char *key, double least)
{
    return (float)cook_json_number_within(cook_json_member(agent, key), least, JUMP_MOST_NUMBER);
}

static blob_powers read_powers(cook_json value)
{
    blob_powers powers = {0};
    powers.jump_speed = read_optional(value, "jump_speed", 0, 0);
    powers.run_speed = read_optional(value, "run_speed", JUMP_LEAST_NUMBER, 0);
    powers.climb_speed = read_optional(value, "climb_speed", 0, 0);
    powers.wall_jump = read_optional(value, "wall_jump", 0, 0);
    powers.air_jumps = (uint32_t)cook_json_integer_or(cook_json_member(value, "air_jumps"), 0, BLOB_MOST_AIR_JUMPS, 0);
    return powers;
}

static cook_names read_materials(cook_context *cook, const cook_settings *settings, cook_json value)
{
    cook_names names = {0};
    COOK_JSON_ITEMS (item, value) {
        COOK_PUSH(cook, names, cook_read_material_name(cook, settings, item));
    }
    return names;
}

static void read_size(cook_json value, float size[2])
{
    double numbers[2];
    cook_json_numbers(value, numbers, 2);
    for (size_t i = 0; i < 2; i++) {
        if (numbers[i] < JUMP_LEAST_NUMBER || numbers[i] > JUMP_MOST_NUMBER) {
            cook_json_fail(value, "Give the box's width and height in pixels.", "a size is from 0.5 to a million");
        }
        size[i] = (float)numbers[i];
    }
}

static blob_agent read_physics(cook_json value)
{
    blob_agent physics = {0};
    read_size(cook_json_member(value, "size"), physics.size);
    physics.gravity = read_required(value, "gravity", JUMP_LEAST_NUMBER);
    physics.powers = read_powers(value);
    physics.powers.jump_speed = read_required(value, "jump_speed", 0);
    physics.powers.run_speed = read_required(value, "run_speed", JUMP_LEAST_NUMBER);
    physics.tick_rate = (float)cook_json_number_within_or(cook_json_member(value, "tick_rate"), 1, 1000, 60);
    physics.max_fall = read_optional(value, "max_fall", JUMP_LEAST_NUMBER, 0);
    physics.acceleration = read_optional(value, "acceleration", 0, 0);
    physics.air_acceleration = read_optional(value, "air_acceleration", 0, 0);
    physics.coyote = (float)cook_json_number_within_or(cook_json_member(value, "coyote"), 0, 10, 0);
    physics.flags |= cook_json_bool_or(cook_json_member(value, "jump_cut"), false) ? BLOB_AGENT_CUTS_JUMPS : 0;
    physics.flags |=
        cook_json_bool_or(cook_json_member(value, "ladder_jump"), false) ? BLOB_AGENT_JUMPS_OFF_LADDERS : 0;
    return physics;
}

static void read_platformer(cook_context *cook, const cook_settings *settings, cook_json value, settings_agent *agent)
{
    static const char *const ability_keys[] = {"jump_speed", "run_speed", "climb_speed",
                                               "wall_jump",  "air_jumps", "comment"};
    agent->physics = read_physics(value);
    agent->has_climbs = cook_json_exists(cook_json_member(value, "climbs"));
    agent->climbs = read_materials(cook, settings, cook_json_member(value, "climbs"));
    agent->deadly = read_materials(cook, settings, cook_json_member(value, "deadly"));
    bool can_climb = agent->physics.powers.climb_speed > 0;
    COOK_JSON_MEMBERS (member, cook_json_member(value, "abilities")) {
        cook_json_check_keys(cook_json_require(member, COOK_JSON_OBJECT), ability_keys, COOK_LENGTH(ability_keys));
        COOK_PUSH(cook, agent->abilities, (settings_ability){member.key, read_powers(member)});
        can_climb |= agent->abilities.items[agent->abilities.count - 1].powers.climb_speed > 0;
    }
    if (!can_climb && (agent->climbs.count > 0 || (agent->physics.flags & BLOB_AGENT_JUMPS_OFF_LADDERS) != 0)) {
        cook_json_fail(cook_json_member(value, agent->climbs.count > 0 ? "climbs" : "ladder_jump"),
                       "Give the agent a \"climb_speed\", or remove this.", "the agent cannot climb");
    }
}

static settings_agent read_agent(cook_context *cook, const cook_settings *settings, cook_json value)
{
    const cook_json kind_value = cook_json_member(cook_json_require(value, COOK_JSON_OBJECT), "kind");
    const size_t kind = cook_json_exists(kind_value) ? cook_json_choice(kind_value, kinds, COOK_LENGTH(kinds)) : 0;
    check_agent_keys(cook, value, kind);
    settings_agent agent = {
        .name = value.key, .ground = kind == BLOB_AGENT_GROUND, .platformer = kind == BLOB_AGENT_PLATFORMER};
    agent.place = cook_json_place(value);
    agent.map = cook_read_name(cook_json_member(value, "map"));
    agent.drop = cook_json_bool_or(cook_json_member(value, "drop"), false);
    agent.radius = cook_read_length(cook_json_member(value, "radius"));
    agent.height = cook_read_length(cook_json_member(value, "height"));
    agent.step = cook_read_length(cook_json_member(value, "step"));
    agent.drop_height = cook_read_length(cook_json_member(value, "drop_height"));
    agent.slope = cook_json_number_within_or(cook_json_member(value, "slope"), 1, 89, 0);
    agent.has_mask = cook_json_exists(cook_json_member(value, "mask"));
    agent.mask = read_materials(cook, settings, cook_json_member(value, "mask"));
    if (agent.platformer) {
        read_platformer(cook, settings, value, &agent);
    }
    return agent;
}

static settings_lift read_lift(cook_context *cook, cook_json value)
{
    static const char *const keys[] = {"map", "layer", "class", "name", "id", "path", "speed", "comment"};
    cook_json_check_keys(cook_json_require(value, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    settings_lift lift = {.place = cook_json_place(value)};
    lift.map = cook_read_name(cook_json_member(value, "map"));
    lift.layer = cook_read_name(cook_json_member(value, "layer"));
    lift.class_name = cook_read_name(cook_json_member(value, "class"));
    lift.name = cook_read_name(cook_json_member(value, "name"));
    lift.id = (uint32_t)cook_json_integer_or(cook_json_member(value, "id"), 1, UINT32_MAX, 0);
    lift.speed = read_required(value, "speed", JUMP_LEAST_NUMBER);
    COOK_JSON_ITEMS (item, cook_json_require(cook_json_member(value, "path"), COOK_JSON_ARRAY)) {
        double offset[2];
        cook_json_numbers(item, offset, 2);
        COOK_PUSH(cook, lift.path, (cook_vec2){offset[0], offset[1]});
    }
    if (lift.layer == NULL && lift.class_name == NULL && lift.name == NULL && lift.id == 0) {
        cook_json_fail(value, "Give it a \"layer\", \"class\", \"name\" or \"id\".",
                       "the lift does not say which objects move");
    }
    return lift;
}

bool cook_setting_concerns(const char *map, const char *path)
{
    return map == NULL || (path != NULL && cook_matches_pattern(map, cook_path_name(path), true));
}

void cook_read_agents(cook_context *cook, cook_json root, cook_settings *settings)
{
    COOK_JSON_MEMBERS (member, cook_json_member(root, "agents")) {
        COOK_PUSH(cook, settings->agents, read_agent(cook, settings, member));
    }
    COOK_JSON_ITEMS (item, cook_json_member(root, "lifts")) {
        COOK_PUSH(cook, settings->lifts, read_lift(cook, item));
    }
}
