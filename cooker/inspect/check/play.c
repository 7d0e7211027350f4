// Plays a level or a game with each agent in turn, and checks what does not depend on one.
#include "cooker/inspect/check/play.h"

#include <string.h>

static uint32_t count_role(const checker *check, cubby_role role)
{
    uint32_t total = 0;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        total += (object.roles & role) != 0;
    }
    return total;
}

static void say_what_is_unchecked(const play_game *game, size_t free_gates)
{
    checker *check = game->levels.items[0].check;
    bool has_goal = false;
    for (size_t i = 0; i < game->levels.count; i++) {
        has_goal |= count_role(game->levels.items[i].check, CUBBY_ROLE_GOAL) > 0;
    }
    const bool has_spawn = count_role(check, CUBBY_ROLE_SPAWN) > 0;
    if (!has_spawn || (!has_goal && !game->is_whole)) {
        cook_check_summarize(check, "reachability not checked: no %s", has_goal || game->is_whole ? "spawn" : "goal");
    } else if (free_gates > 0) {
        cook_check_summarize(check, "%zu gate%s taken to open without a key", free_gates, cook_plural(free_gates));
    }
    const settings_checks *checks = &game->settings->checks;
    const bool lacks_goal = checks->require_goal && !has_goal;
    const bool lacks_spawn = !has_spawn && (checks->require_goal || checks->sealed || game->is_whole);
    if ((lacks_goal || lacks_spawn) && (game->is_whole || !check->is_part_of_game)) {
        const char *lacking = lacks_goal ? "goal" : "spawn";
        cook_check_add(check, cook_check_new_finding(check, CODE_NOT_CHECKED, (cubby_place){.file = check->path},
                                                     cook_format(check->cook, "Add an object of class `%s`.", lacking),
                                                     "reachability not checked: no %s", lacking));
    }
}

static void report_missing_keys(const play_game *game, checker *check)
{
    cubby_gate gate;
    for (uint32_t i = 0; cubby_get_gate(check->level, i, &gate); i++) {
        if (!gate.open && gate.needs[0] != '\0' &&
            cook_find_interned(&game->given, gate.needs, strlen(gate.needs)) == CUBBY_NONE) {
            const cubby_place place = gate.object != CUBBY_NONE ? cook_check_object_place(check, gate.object)
                                                                : cook_check_point_place(check, gate.center);
            cook_check_add(check,
                           cook_check_new_finding(check, CODE_MISSING_KEY, place,
                                                  "Give an object that `key`, or correct the gate's `needs`.",
                                                  "no object gives the key \"%s\", which a gate needs", gate.needs));
        }
    }
}

// Why an agent cannot play a level that it is meant for, or NULL.
static const char *find_mismatch(const checker *check, const settings_agent *declared)
{
    if (declared->ground && check->info.dimensions == 2) {
        return "is of the kind \"ground\", which only a 3D level can have";
    }
    if (declared->platformer && !cook_agent_applies(declared, check)) {
        return check->info.dimensions == 3 ? "is of the kind \"platformer\", which only a 2D level can have"
                                           : "is a platformer that the blob was not cooked with";
    }
    return NULL;
}

static void check_agent_kinds(checker *check)
{
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        const settings_agent *declared = &check->settings->agents.items[i];
        const char *mismatch = find_mismatch(check, declared);
        if (mismatch != NULL && cook_setting_concerns(declared->map, check->path)) {
            cook_check_add(
                check,
                cook_check_new_finding(
                    check, CODE_AGENT_MISMATCH, (cubby_place){.file = check->path},
                    "Give it a kind that suits the level, or limit it to other levels with \"map\"; then cook again.",
                    "agent \"%s\" %s", declared->name, mismatch));
        }
    }
}

static void check_content(play_game *game)
{
    cubby_object object;
    for (size_t i = 0; i < game->levels.count; i++) {
        for (uint32_t j = 0; cubby_get_object(game->levels.items[i].check->level, j, &object); j++) {
            cook_intern(game->cook, &game->given, object.key, strlen(object.key));
        }
    }
    for (size_t i = 0; i < game->levels.count; i++) {
        checker *check = game->levels.items[i].check;
        if (game->is_whole ? !game->has_gaps : !check->is_part_of_game) {
            report_missing_keys(game, check);
        }
        cook_check_agent_names(check);
        check_agent_kinds(check);
    }
}

void cook_play(play_game *game)
{
    static const settings_agent point = {.name = ""};
    check_content(game);
    if (!game->is_whole && count_role(game->levels.items[0].check, CUBBY_ROLE_SPAWN) == 0) {
        say_what_is_unchecked(game, 0);
        return;
    }
    for (size_t i = 0; i < game->levels.count; i++) {
        game->levels.items[i].point = cook_travel_begin(game->cook, game->levels.items[i].check->level);
        game->levels.items[i].point.planner = game->levels.items[0].point.planner;
    }
    size_t free_gates = 0;
    bool has_played = false;
    for (size_t i = 0; i < game->settings->agents.count; i++) {
        if (game->is_whole || cook_agent_applies(&game->settings->agents.items[i], game->levels.items[0].check)) {
            free_gates = cook_play_with(game, &game->settings->agents.items[i]);
            has_played = true;
        }
    }
    say_what_is_unchecked(game, has_played ? free_gates : cook_play_with(game, &point));
    for (size_t i = 0; i < game->levels.count; i++) {
        const play_level *level = &game->levels.items[i];
        if (game->is_whole || !level->check->is_part_of_game) {
            cook_check_enclosure(level->check, &level->point, &level->entries);
        }
    }
}

void cook_check_playability(checker *check)
{
    play_game game = {.cook = check->cook, .settings = check->settings};
    COOK_PUSH(check->cook, game.levels, (play_level){.check = check});
    cook_play(&game);
}
