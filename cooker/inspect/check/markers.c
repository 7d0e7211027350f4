// Puts an agent into each level: its body, the gates that keys open, and the markers that it can start from or reach.
#include "cooker/inspect/check/play.h"

#include "cubby/platformer.h"

#include <string.h>

enum {
    MOST_TOUCHES_AN_EDGE = 8
};

#define TOUCH_SPACING 16.0 // pixels between the places at which a warp's outline is tried
#define TOUCH_MARGIN 0.5   // and their distance from it

static const char agent_property[] = "agent";

// The one place that chooses how an agent moves.
static const reach_method *choose_method(const settings_agent *declared)
{
    return declared->platformer ? &cook_reach_by_jumps : &cook_reach_by_paths;
}

bool cook_agent_applies(const settings_agent *declared, const checker *check)
{
    cubby_platformer platformer;
    return declared->platformer
               ? cubby_get_platformer(check->level, cubby_find_agent(check->level, declared->name), 0, &platformer)
               : cook_setting_concerns(declared->map, check->path);
}

const char *cook_by_agent_text(cook_context *cook, const settings_agent *declared)
{
    return declared->name[0] != '\0' ? cook_format(cook, " by agent \"%s\"", declared->name) : "";
}

const char *cook_marker_text(const checker *check, const play_marker *marker)
{
    if (marker->kind != MARKER_OBJECT) {
        return cook_format(check->cook, "the %s at %s", marker->kind == MARKER_EXIT ? "border" : "arrival",
                           cook_check_point_text(check, marker->spot.point));
    }
    return cook_check_object_text(check, marker->is_guessed ? "the guessed spawn" : "spawn", marker->object);
}

// The names in an object's `agent`, between commas.
static cook_names read_agent_names(const checker *check, const cubby_object *object)
{
    return cook_split_names(check->cook, cubby_property_text(check->level, object->properties, agent_property, ""));
}

static bool is_declared(const checker *check, const char *name)
{
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        if (strcmp(check->settings->agents.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_marker(const cubby_object *object)
{
    return (object->roles & (CUBBY_ROLE_SPAWN | CUBBY_ROLE_GOAL)) != 0 || object->key[0] != '\0';
}

void cook_check_agent_names(checker *check)
{
    cubby_object object;
    for (uint32_t i = 0; check->settings->agents.count > 0 && cubby_get_object(check->level, i, &object); i++) {
        const cook_names names = is_marker(&object) ? read_agent_names(check, &object) : (cook_names){0};
        for (size_t j = 0; j < names.count; j++) {
            if (!is_declared(check, names.items[j])) {
                cook_check_add(check,
                               cook_check_new_finding(check, CODE_UNKNOWN_AGENT, cook_check_object_place(check, i),
                                                      "Correct its spelling, or declare it under \"agents\".",
                                                      "`agent` names \"%s\", which is not an agent", names.items[j]));
            }
        }
    }
}

// An object that names no declared agent concerns them all, so that a slip cannot leave a goal unchecked.
static bool concerns(const play_agent *agent, const cubby_object *object)
{
    const cook_names names = read_agent_names(agent->check, object);
    bool names_another = false;
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], agent->declared->name) == 0) {
            return true;
        }
        names_another |= is_declared(agent->check, names.items[i]);
    }
    return !names_another;
}

travel_spot cook_object_spot(const cubby_level *level, const cubby_object *object)
{
    const bool has_cub = object->cub != CUBBY_NONE;
    return (travel_spot){object->center,
                         has_cub ? cubby_locate_in_cub(level, object->center, object->cub) : CUBBY_NONE};
}

static void add_objects(play_agent *agent)
{
    const checker *check = agent->check;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        if (is_marker(&object) && concerns(agent, &object)) {
            const play_marker marker = {
                .object = i,
                .spot = cook_object_spot(check->level, &object),
                .key = object.key,
                .is_spawn = (object.roles & CUBBY_ROLE_SPAWN) != 0,
                .is_goal = (object.roles & CUBBY_ROLE_GOAL) != 0,
                .is_guessed = (object.roles & CUBBY_ROLE_GUESSED) != 0,
            };
            COOK_PUSH(check->cook, agent->markers, marker);
        }
    }
}

static void sort_gates(play_agent *agent, const play_game *game)
{
    const checker *check = agent->check;
    cook_interner needs = {0};
    agent->gates_by_key = COOK_NEW(check->cook, cook_indices, check->info.gate_count);
    cubby_gate gate;
    for (uint32_t i = 0; cubby_get_gate(check->level, i, &gate); i++) {
        const size_t length = strlen(gate.needs);
        const bool is_missing = cook_find_interned(&game->given, gate.needs, length) == CUBBY_NONE;
        const bool comes_from_elsewhere =
            is_missing && (cook_check_object_mutes(check, gate.object, CODE_MISSING_KEY) ||
                           (!game->is_whole && check->is_part_of_game));
        if (!gate.open && (length == 0 || comes_from_elsewhere)) {
            COOK_PUSH(check->cook, agent->free_gates, i);
        } else if (!gate.open) {
            const uint32_t need = cook_intern(check->cook, &needs, gate.needs, length);
            if (need == agent->keys.count) {
                COOK_PUSH(check->cook, agent->keys, gate.needs);
            }
            COOK_PUSH(check->cook, agent->gates_by_key[need], i);
        }
    }
    agent->gate_key_count = agent->keys.count;
}

cubby_gates *cook_open_gates(const play_agent *agent, const bool *held)
{
    cubby_gates *gates = cook_travel_make_gates(&agent->body, false);
    for (size_t key = 0; key <= agent->gate_key_count; key++) {
        const bool is_keyless = key == agent->gate_key_count;
        const cook_indices *list = is_keyless ? &agent->free_gates : &agent->gates_by_key[key];
        for (size_t i = 0; i < list->count && (is_keyless || held[key]); i++) {
            cubby_gates_set(agent->body.level, gates, list->items[i], true);
        }
    }
    return gates;
}

static traveller make_body(const play_level *level, const settings_agent *declared)
{
    traveller body = level->point;
    cubby_path_options *options = &body.options;
    options->radius = (float)declared->radius;
    if (declared->ground && body.dimensions == 3) {
        const cook_vec2 slope = cook_direction(fmin(declared->slope, 89.9));
        options->agent = CUBBY_AGENT_GROUND;
        options->height = (float)declared->height;
        options->drop_height = (float)declared->drop_height;
        options->step_height = (float)declared->step;
        options->slope = (float)(slope.y / slope.x);
    }
    options->filter.flags = declared->has_mask ? CUBBY_FILTER_EXACT_MASK : 0;
    options->filter.flags |= declared->drop ? (uint32_t)CUBBY_FILTER_DROP_THROUGH : 0;
    for (size_t i = 0; i < declared->mask.count; i++) {
        options->filter.mask |= cubby_material_mask(body.level, declared->mask.items[i]);
    }
    return body;
}

static void add_exit_if_free(play_agent *agent, const traveller *unlocked, play_marker exit, travel_spot spot)
{
    const cubby_point_info there = cook_travel_test_point(unlocked, spot);
    if (!there.solid && !there.outside) {
        exit.spot = spot;
        COOK_PUSH(unlocked->cook, agent->markers, exit);
    }
}

// Tries places along an object's outline, at a distance outside it, or inside if that is negative.
static void add_outline_exits(play_agent *agent, const traveller *unlocked, play_marker exit,
                              const cubby_object *object, double distance)
{
    const triple center = triple_from3(object->center);
    for (uint32_t edge = 0; edge < object->point_count; edge++) {
        const triple from = triple_from2(object->points[edge]);
        const triple to = triple_from2(object->points[(edge + 1) % object->point_count]);
        const double length = triple_distance(from, to);
        const uint32_t count = (uint32_t)fmin(ceil(length / TOUCH_SPACING), MOST_TOUCHES_AN_EDGE);
        for (uint32_t i = 0; i < count; i++) {
            const triple normal = {(to.y - from.y) / length, (from.x - to.x) / length, 0};
            const double side = triple_dot(normal, triple_subtract(from, center)) < 0 ? -1 : 1;
            const triple place = triple_step(triple_between(from, to, (i + 0.5) / count), normal, side * distance);
            add_exit_if_free(agent, unlocked, exit, (travel_spot){triple_to3(place), CUBBY_NONE});
        }
    }
}

// A warp is taken by touching it. One that lies wholly in a solid, as a door drawn on a wall does, is touched from
// outside; any other only from within, so that a gate over it still shuts it.
static void add_warp_exits(play_agent *agent, const traveller *unlocked, play_marker exit)
{
    const size_t first = agent->markers.count;
    cubby_object object;
    cubby_get_object(unlocked->level, exit.object, &object);
    add_exit_if_free(agent, unlocked, exit, cook_object_spot(unlocked->level, &object));
    add_outline_exits(agent, unlocked, exit, &object, -TOUCH_MARGIN);
    if (agent->markers.count == first) {
        add_outline_exits(agent, unlocked, exit, &object, TOUCH_MARGIN);
    }
}

// Returns the marker at which a warp arrives, or CUBBY_NONE if the level has no spawn for this agent.
static uint32_t add_arrival(play_agent *agent, const play_warp *warp)
{
    for (uint32_t i = 0; warp->to_spawn && i < agent->markers.count; i++) {
        if (agent->markers.items[i].is_spawn) {
            return i;
        }
    }
    if (warp->to_spawn) {
        return CUBBY_NONE;
    }
    const play_marker arrival = {.kind = MARKER_ARRIVAL, .object = CUBBY_NONE, .spot = warp->arrival, .key = ""};
    COOK_PUSH(agent->body.cook, agent->markers, arrival);
    return (uint32_t)agent->markers.count - 1;
}

static void add_warps(play_agent *agents, const play_level *level, uint32_t index)
{
    traveller unlocked = agents[index].body;
    unlocked.options.filter.gates = cook_travel_make_gates(&unlocked, true);
    for (uint32_t i = 0; i < level->warps.count; i++) {
        const play_warp *warp = &level->warps.items[i];
        const uint32_t arrival = warp->to_level != CUBBY_NONE ? add_arrival(&agents[warp->to_level], warp) : CUBBY_NONE;
        const play_marker exit = {.kind = MARKER_EXIT,
                                  .object = warp->object,
                                  .key = "",
                                  .warp = i,
                                  .to_level = arrival != CUBBY_NONE ? warp->to_level : CUBBY_NONE,
                                  .to_marker = arrival};
        add_warp_exits(&agents[index], &unlocked, exit);
    }
}

static const settings_agent *choose_player(const play_game *game, const settings_agent *declared, const checker *check)
{
    static const settings_agent point = {.name = ""};
    for (size_t i = 0; i < game->settings->agents.count && !cook_agent_applies(declared, check); i++) {
        if (cook_agent_applies(&game->settings->agents.items[i], check)) {
            return &game->settings->agents.items[i];
        }
    }
    return cook_agent_applies(declared, check) ? declared : &point;
}

play_agent *cook_place_agent(play_game *game, const settings_agent *declared)
{
    play_agent *agents = COOK_NEW(game->cook, play_agent, game->levels.count);
    for (size_t i = 0; i < game->levels.count; i++) {
        const play_level *level = &game->levels.items[i];
        const settings_agent *player = choose_player(game, declared, level->check);
        agents[i] = (play_agent){.check = level->check,
                                 .declared = player,
                                 .method = choose_method(player),
                                 .body = make_body(level, player)};
        add_objects(&agents[i]);
        sort_gates(&agents[i], game);
    }
    for (uint32_t i = 0; i < game->levels.count; i++) {
        const play_level *level = &game->levels.items[i];
        add_warps(agents, level, i);
        for (size_t j = 0; j < level->borders.count; j++) {
            cook_join_border(agents, i, &level->borders.items[j]);
        }
    }
    for (size_t i = 0; i < game->levels.count; i++) {
        if (agents[i].method->prepare != NULL) {
            agents[i].method->prepare(&agents[i]);
        }
    }
    return agents;
}
