// Gathers the levels of a game, follows its warps and layouts to the levels that they name, and plays it.
#include "cooker/inspect/check/game.h"

#include "cooker/import/import.h"
#include "cooker/inspect/check/layouts.h"
#include "cooker/inspect/check/play.h"

#include <string.h>

// A level that the game has, or that something in it names.
typedef struct member {
    const char *path;
    uint32_t report;    // its place in the run, or CUBBY_NONE
    check_report found; // in it alone
    uint32_t level;     // its place in play, or CUBBY_NONE if it could not be cooked
    checker *check;
} member;

// Where a path leads: a member, and in a world one of its maps.
typedef struct destination {
    uint32_t member;
    uint32_t map;
} destination;

typedef struct gathering {
    cook_context *cook;
    check_batch *batch;
    check_run *run;
    const char *working_folder;
    COOK_ARRAY(member) members;
    size_t read_count; // of the members; the rest are named, but not yet read
    cook_interner paths;
    COOK_ARRAY(destination) destinations; // by path
    cook_interner world_maps;             // a member's number and the path of one of its maps
    cook_indices world_map_numbers;
    game_layouts layouts;
    bool has_start;
    play_game play;
    check_game summary;
} gathering;

static const char *absolute(const gathering *game, const char *path)
{
    return cook_path_join(game->cook, game->working_folder, path);
}

static destination *look_up(gathering *game, const char *path)
{
    const char *key = absolute(game, path);
    const uint32_t number = cook_intern(game->cook, &game->paths, key, strlen(key));
    if (number == game->destinations.count) {
        COOK_PUSH(game->cook, game->destinations, (destination){CUBBY_NONE, CUBBY_NONE});
    }
    return &game->destinations.items[number];
}

// Makes a member of the level at a path, unless it is one already or there is no such file.
static destination name_level(gathering *game, const char *path)
{
    destination *known = look_up(game, path);
    if (known->member == CUBBY_NONE && cook_file_exists(game->cook, cook_source_file(game->cook, path))) {
        known->member = (uint32_t)game->members.count;
        COOK_PUSH(game->cook, game->members, (member){.path = path, .report = CUBBY_NONE, .level = CUBBY_NONE});
    }
    return *known;
}

static const char *folder_of(cook_context *cook, const char *path)
{
    return cook_path_folder(cook, cook_source_file(cook, path));
}

// In a file of several levels, a name with no dot is another level of the same file, and of the same world in it.
static const char *path_of_warp(cook_context *cook, const char *from, const char *level)
{
    if (strcmp(cook_source_file(cook, from), from) != 0 && level[0] != '\0' && strchr(level, '.') == NULL) {
        const char *mark = strrchr(from, '#');
        const char *slash = strchr(level, '/') == NULL ? strrchr(mark, '/') : NULL;
        return cook_format(cook, "%.*s%s", (int)((slash != NULL ? slash : mark) - from) + 1, from, level);
    }
    return level[0] == '\0' ? from : cook_path_join(cook, folder_of(cook, from), level);
}

static const char *world_map_key(const gathering *game, uint32_t world, const char *path)
{
    return cook_format(game->cook, "%u %s", (unsigned)world, absolute(game, path));
}

// A world that is cooked as one level holds the maps that its own warps name.
static destination find_destination(gathering *game, uint32_t from, const char *path)
{
    const char *key = world_map_key(game, from, path);
    const uint32_t number = cook_find_interned(&game->world_maps, key, strlen(key));
    return number != CUBBY_NONE ? (destination){from, game->world_map_numbers.items[number]} : name_level(game, path);
}

static void index_world(gathering *game, uint32_t index)
{
    const member *world = &game->members.items[index];
    cubby_map map;
    for (uint32_t i = 0; cubby_get_map(world->check->level, i, &map) && map.name[0] != '\0'; i++) {
        const char *path = cook_path_join(game->cook, folder_of(game->cook, world->path), map.name);
        const char *key = world_map_key(game, index, path);
        if (cook_intern(game->cook, &game->world_maps, key, strlen(key)) == game->world_map_numbers.count) {
            COOK_PUSH(game->cook, game->world_map_numbers, i);
        }
        destination *known = look_up(game, path);
        *known = known->member == CUBBY_NONE ? (destination){index, i} : *known;
    }
}

static void open_member(gathering *game, uint32_t index)
{
    member *level = &game->members.items[index];
    cubby_diagnostic fault;
    const bool has_blob = level->found.game != NULL && level->found.blob.data != NULL;
    const cubby_level *opened = has_blob ? cook_open_blob(game->cook, level->found.blob, level->path, &fault) : NULL;
    if (opened == NULL) {
        return;
    }
    level->check = COOK_NEW(game->cook, checker, 1);
    *level->check = (checker){.cook = game->cook,
                              .path = level->path,
                              .level = opened,
                              .info = cubby_get_level_info(opened),
                              .settings = game->play.settings,
                              .is_part_of_game = true,
                              .lines = level->found.lines};
    level->level = (uint32_t)game->play.levels.count;
    COOK_PUSH(game->cook, game->play.levels, (play_level){.check = level->check});
    index_world(game, index);
}

// A `link` to MAP#OBJECT joins two maps of a world, and so counts as a warp when each is a level of its own.
static bool read_link(const cubby_level *level, uint32_t object, cook_context *cook, cubby_warp *warp)
{
    const char *text = cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_OBJECT, object), "link", "");
    const char *mark = strchr(text, '#');
    if (mark == NULL || mark == text || strstr(text, "://") != NULL || cubby_get_map_info(level).map_count != 1) {
        return false;
    }
    *warp = (cubby_warp){
        cook_copy_text(cook, text, (size_t)(mark - text)), mark + 1, object, CUBBY_ARRIVE_AT_OBJECT, {0, 0, 0}, {0}};
    return true;
}

typedef COOK_ARRAY(cubby_warp) warp_list;

static warp_list list_warps(cook_context *cook, const cubby_level *level)
{
    warp_list warps = {0};
    cubby_warp warp;
    for (uint32_t i = 0; cubby_get_warp(level, i, &warp); i++) {
        COOK_PUSH(cook, warps, warp);
    }
    for (uint32_t i = 0; i < cubby_object_count(level); i++) {
        if (read_link(level, i, cook, &warp)) {
            COOK_PUSH(cook, warps, warp);
        }
    }
    return warps;
}

static void name_neighbours(gathering *game, uint32_t index)
{
    const member from = game->members.items[index];
    const warp_list warps = list_warps(game->cook, from.check->level);
    for (size_t i = 0; i < warps.count; i++) {
        find_destination(game, index, path_of_warp(game->cook, from.path, warps.items[i].level));
    }
    const cook_names beside = cook_levels_laid_out_with(&game->layouts, from.path);
    for (size_t i = 0; i < beside.count; i++) {
        name_level(game, beside.items[i]);
    }
}

// Reads the members that are named, and those that they name in turn, each round in parallel.
static void read_members(gathering *game)
{
    while (game->read_count < game->members.count) {
        const size_t first = game->read_count;
        game->read_count = game->members.count;
        COOK_ARRAY(cubby_source) unread = {0};
        for (size_t i = first; i < game->read_count; i++) {
            if (game->members.items[i].found.game == NULL) {
                COOK_PUSH(game->cook, unread, (cubby_source){.path = game->members.items[i].path});
            }
        }
        size_t next = cook_check_levels(game->batch, unread.items, unread.count, true);
        for (size_t i = first; i < game->read_count; i++) {
            member *level = &game->members.items[i];
            level->found =
                level->found.game != NULL ? level->found : cook_batch_report(game->batch, next++, level->path);
            open_member(game, (uint32_t)i);
        }
        for (size_t i = first; i < game->read_count; i++) {
            if (game->members.items[i].check != NULL) {
                name_neighbours(game, (uint32_t)i);
            }
        }
    }
}

static const cubby_diagnostic *first_fault(const member *level)
{
    return level->found.findings.count > 0 ? &level->found.findings.items[0].diagnostic : NULL;
}

// An archive or a project that has no such level.
static bool is_absent(const member *level)
{
    return first_fault(level) != NULL && cook_find_code(first_fault(level)->code) == CODE_ARCHIVE_LEVEL;
}

static const char *suggest_level(const gathering *game, const char *path)
{
    cook_names names = {0};
    for (size_t i = 0; i < game->members.count; i++) {
        COOK_PUSH(game->cook, names, game->members.items[i].path);
    }
    const char *nearest = cook_closest_word(path, names.items, names.count);
    cook_free(game->cook, (void *)names.items);
    return nearest != NULL && strcmp(nearest, path) != 0 ? cook_format(game->cook, "; did you mean %s?", nearest) : "";
}

static const char *describe_arrival(cook_context *cook, const cubby_warp *warp, uint32_t dimensions)
{
    switch (warp->arrival) {
    case CUBBY_ARRIVE_AT_SPAWN:
        return "the spawn";
    case CUBBY_ARRIVE_AT_OBJECT:
        return cook_format(cook, "object \"%s\"", warp->target);
    case CUBBY_ARRIVE_AT_TILE:
        return cook_format(cook, "tile %s", cook_point_text(cook, warp->position, 2));
    default:
        return cook_point_text(cook, warp->position, dimensions);
    }
}

// Gates may be open by the time that a player arrives, and an agent's mask is judged with the agent.
static const char *find_obstacle(const checker *there, cubby_vec3 point)
{
    traveller body = {.cook = there->cook, .level = there->level, .dimensions = there->info.dimensions};
    body.options.filter.gates = cook_travel_make_gates(&body, true);
    const cubby_point_info found = cook_travel_test_point(&body, (travel_spot){point, CUBBY_NONE});
    bool has_mask = false;
    for (size_t i = 0; i < there->settings->agents.count; i++) {
        has_mask |= there->settings->agents.items[i].has_mask;
    }
    if (found.outside) {
        return "outside the level";
    }
    return found.solid && !has_mask ? "inside a solid" : NULL;
}

static void report_warp(checker *check, const cubby_warp *warp, cook_code code, const char *remedy, const char *fault)
{
    cook_check_add(check, cook_check_new_finding(check, code, cook_check_object_place(check, warp->object), remedy,
                                                 "%s leads to %s", cook_check_object_text(check, "warp", warp->object),
                                                 fault));
}

// Finds where a warp arrives, or reports why it arrives nowhere.
static play_warp follow_warp(gathering *game, checker *check, const cubby_warp *warp, const char *path, destination to)
{
    cook_context *cook = game->cook;
    play_warp followed = {.object = warp->object, .to_level = CUBBY_NONE, .arrival.cell = CUBBY_NONE};
    const member *there = to.member != CUBBY_NONE ? &game->members.items[to.member] : NULL;
    if (there == NULL || is_absent(there)) {
        report_warp(check, warp, CODE_WARP_MISSING, "Correct the path, which is from this level's folder.",
                    cook_format(cook, "%s, which does not exist%s", path, suggest_level(game, path)));
        return followed;
    }
    if (there->check == NULL) {
        const char *cause = first_fault(there) != NULL ? first_fault(there)->message : "";
        if (there->report == CUBBY_NONE) {
            report_warp(check, warp, CODE_WARP_MISSING, "Mend that level.",
                        cook_format(cook, "%s, which cannot be cooked: %s", path, cause));
        }
        return followed;
    }
    const char *arrival =
        cook_format(cook, "%s in %s", describe_arrival(cook, warp, there->check->info.dimensions), path);
    if (!cubby_find_arrival(there->check->level, to.map, warp, &followed.arrival.point)) {
        report_warp(check, warp, CODE_WARP_MISSING, "Add it there, or name an object to arrive at, as in FILE#OBJECT.",
                    cook_format(cook, "%s, which has no such %s", arrival,
                                warp->arrival == CUBBY_ARRIVE_AT_TILE ? "grid" : "object"));
        return followed;
    }
    followed.arrival.point.z = there->check->info.dimensions == 3 ? followed.arrival.point.z : 0;
    const char *obstacle = find_obstacle(there->check, followed.arrival.point);
    if (obstacle != NULL) {
        report_warp(check, warp, CODE_WARP_IN_SOLID, "Move the arrival into free space. A shape stands for its centre.",
                    cook_format(cook, "%s, which is %s", arrival, obstacle));
        return followed;
    }
    followed.to_level = there->level;
    followed.to_spawn = warp->arrival == CUBBY_ARRIVE_AT_SPAWN && to.map == CUBBY_NONE;
    return followed;
}

static void follow_warps(gathering *game, uint32_t index)
{
    const member from = game->members.items[index];
    const warp_list warps = list_warps(game->cook, from.check->level);
    for (size_t i = 0; i < warps.count; i++) {
        const cubby_warp *warp = &warps.items[i];
        const char *path = path_of_warp(game->cook, from.path, warp->level);
        const destination to = find_destination(game, index, path);
        const play_warp followed = follow_warp(game, from.check, warp, path, to);
        COOK_PUSH(game->cook, game->play.levels.items[from.level].warps, followed);
        const member *there = to.member != CUBBY_NONE ? &game->members.items[to.member] : NULL;
        if (there != NULL && there->check != NULL && to.member != index) {
            play_level *entered = &game->play.levels.items[there->level];
            entered->way_in = entered->way_in != NULL
                                  ? entered->way_in
                                  : cook_format(game->cook, "%s in %s",
                                                cook_check_object_text(from.check, "warp", warp->object), from.path);
        }
        const check_way way = {
            .from = index, .to = to.member, .warp = (uint32_t)i, .is_broken = followed.to_level == CUBBY_NONE};
        COOK_PUSH(game->cook, game->summary.ways, way);
    }
}

static const checker *level_at(void *argument, const char *path, uint32_t *number)
{
    gathering *game = argument;
    const destination found = *look_up(game, path);
    *number = found.member;
    return found.member != CUBBY_NONE && found.map == CUBBY_NONE ? game->members.items[found.member].check : NULL;
}

static void join_layouts(gathering *game)
{
    const layout_contacts contacts = cook_find_contacts(&game->layouts, level_at, game);
    for (size_t i = 0; i < contacts.count; i++) {
        const layout_contact *contact = &contacts.items[i];
        const member *pair[] = {&game->members.items[contact->levels[0]], &game->members.items[contact->levels[1]]};
        COOK_PUSH(game->cook, game->play.levels.items[pair[0]->level].borders,
                  (play_border){pair[1]->level, contact->offset});
        COOK_PUSH(game->cook, game->summary.ways,
                  (check_way){.from = contact->levels[0], .to = contact->levels[1], .warp = CUBBY_NONE});
        for (size_t side = 0; side < 2; side++) {
            play_level *entered = &game->play.levels.items[pair[side]->level];
            entered->way_in = entered->way_in != NULL
                                  ? entered->way_in
                                  : cook_format(game->cook, "the border with %s", pair[1 - side]->path);
        }
    }
}

// Adds what the game found to what was found in the level alone.
static check_report finish_report(const gathering *game, const member *level)
{
    check_report report = level->found;
    report.game = NULL;
    if (level->check == NULL) {
        return report;
    }
    const checker *check = level->check;
    for (size_t i = 0; i < check->report.findings.count; i++) {
        COOK_PUSH(game->cook, report.findings, check->report.findings.items[i]);
    }
    cook_sort_findings(game->cook, &report);
    report.muted += check->report.muted;
    const bool is_reached = game->play.levels.items[level->level].is_reached;
    const char *plain = is_reached ? "it is reached" : "it is not reached";
    report.summary = check->summary.count > 0 ? check->summary.items : (game->has_start ? plain : "it was not played");
    if (game->batch->request->page && (game->batch->is_drawn_if_clean || report.findings.count > 0)) {
        report.level = check->level;
        report.play = check->report.play;
        report.picture = cook_draw_report(game->cook, &report);
    }
    return report;
}

static bool is_crossed(const play_level *from, uint32_t to)
{
    for (size_t i = 0; i < from->entries.count; i++) {
        if (from->entries.items[i].kind == MARKER_EXIT && from->entries.items[i].to_level == to) {
            return true;
        }
    }
    return false;
}

static void finish_game(gathering *game, bool reports_all)
{
    check_run *run = game->run;
    size_t unreported = 0;
    for (size_t i = 0; i < game->members.count; i++) {
        member *level = &game->members.items[i];
        if (level->report == CUBBY_NONE && reports_all && level->check != NULL) {
            level->report = (uint32_t)run->reports.count;
            COOK_PUSH(game->cook, run->reports, (check_report){0});
        }
        if (level->report != CUBBY_NONE) {
            run->reports.items[level->report] = finish_report(game, level);
        }
        unreported += level->report == CUBBY_NONE && level->check != NULL;
        const play_level *played = level->check != NULL ? &game->play.levels.items[level->level] : NULL;
        const check_place place = {level->path, level->report, played != NULL && played->is_reached,
                                   played == NULL || played->is_cut_off};
        COOK_PUSH(game->cook, game->summary.places, place);
    }
    for (size_t i = 0; i < game->summary.ways.count; i++) {
        check_way *way = &game->summary.ways.items[i];
        const member *from = &game->members.items[way->from];
        const play_level *played = &game->play.levels.items[from->level];
        way->is_taken = way->warp != CUBBY_NONE ? played->warps.items[way->warp].is_reached
                                                : is_crossed(played, game->members.items[way->to].level);
    }
    if (unreported > 0) {
        cook_append(game->cook, &game->play.summary, "; %zu other level%s played, but not reported on", unreported,
                    cook_plural(unreported));
    }
    game->summary.summary = game->play.summary.items;
    COOK_PUSH(game->cook, run->games, game->summary);
}

// The start is the first member, and the run's levels of this game follow.
static void gather_from_run(gathering *game, const char *start, const char *settings_path)
{
    name_level(game, start);
    for (uint32_t i = 0; i < game->run->reports.count; i++) {
        const check_report *report = &game->run->reports.items[i];
        const bool is_in_game = report->game != NULL && strcmp(absolute(game, report->game), settings_path) == 0;
        const uint32_t index = is_in_game ? name_level(game, report->path).member : CUBBY_NONE;
        if (index != CUBBY_NONE && game->members.items[index].report == CUBBY_NONE) {
            game->members.items[index] =
                (member){.path = report->path, .report = i, .found = *report, .level = CUBBY_NONE};
        } else if (is_in_game) {
            game->run->reports.items[i].game = NULL;
            game->run->reports.items[i].summary = "it is named twice, and played once";
        }
    }
}

// Levels that the run checked alone, under settings of their own, are reported as parts of the game instead.
static void adopt_reports(gathering *game)
{
    for (uint32_t i = 0; i < game->run->reports.count; i++) {
        const destination found = *look_up(game, game->run->reports.items[i].path);
        if (found.member != CUBBY_NONE && found.map == CUBBY_NONE &&
            game->members.items[found.member].report == CUBBY_NONE) {
            game->members.items[found.member].report = i;
        }
    }
}

static void report_problem(gathering *game, const cubby_diagnostic *problem)
{
    COOK_PUSH(
        game->cook, game->run->reports,
        cook_report_of_faults(game->cook, problem->place.file, "nothing that depends on it was checked", problem, 1));
}

// Returns whether the game has a first level to play from.
static bool check_start(gathering *game, const char *start)
{
    const destination found = *look_up(game, start);
    const member *first = found.member == 0 ? &game->members.items[0] : NULL;
    if (first == NULL || (first->check == NULL && first->report == CUBBY_NONE)) {
        const char *cause = first == NULL || is_absent(first) || first_fault(first) == NULL
                                ? cook_format(game->cook, "does not exist%s", suggest_level(game, start))
                                : cook_format(game->cook, "cannot be cooked: %s", first_fault(first)->message);
        const cubby_diagnostic problem =
            cook_new_diagnostic(CODE_WARP_MISSING, game->play.settings->start_place,
                                "Name the game's first level, from the folder of the settings.",
                                cook_format(game->cook, "the game starts in %s, which %s", start, cause));
        report_problem(game, &problem);
    }
    return first != NULL && first->check != NULL;
}

void cook_check_game(check_batch *batch, check_run *run, size_t first, const cook_names *worlds, bool is_folder)
{
    cook_context *cook = batch->cook;
    const cook_settings *settings = cook_load_settings(cook, folder_of(cook, run->reports.items[first].path));
    gathering game = {.cook = cook, .batch = batch, .run = run, .working_folder = cook_working_folder(cook)};
    game.play = (play_game){.cook = cook, .settings = settings, .is_whole = true};
    if (settings->start == NULL) {
        cook_fail(cook, CODE_UNREADABLE_FILE, NULL, "Check again.",
                  "the settings changed while the levels were checked");
    }
    game.layouts = cook_begin_layouts(cook, settings, worlds);
    game.summary.start = cook_path_join(cook, settings->folder, settings->start);
    gather_from_run(&game, game.summary.start, absolute(&game, run->reports.items[first].game));
    const bool reports_all = is_folder && game.members.count > 0 && game.members.items[0].report != CUBBY_NONE;
    read_members(&game);
    adopt_reports(&game);
    for (uint32_t i = 0; i < game.members.count; i++) {
        if (game.members.items[i].check != NULL) {
            follow_warps(&game, i);
        }
        game.play.has_gaps |= game.members.items[i].check == NULL && !is_absent(&game.members.items[i]);
    }
    join_layouts(&game);
    for (size_t i = 0; i < game.layouts.problems.count; i++) {
        report_problem(&game, &game.layouts.problems.items[i]);
        game.play.has_gaps = true;
    }
    game.has_start = check_start(&game, game.summary.start);
    if (game.has_start) {
        cook_play(&game.play);
    } else {
        cook_append(cook, &game.play.summary, "reachability not checked: no start");
    }
    finish_game(&game, reports_all);
}
