// The reports of a run, for people and for CI services.
#ifndef CUBBY_COOKER_INSPECT_CHECK_FORMATS_H
#define CUBBY_COOKER_INSPECT_CHECK_FORMATS_H

#include "cooker/inspect/check/check.h"
#include "cooker/inspect/find_levels.h"
#include "cooker/text/json_writer.h"

// A level of a game.
typedef struct check_place {
    const char *path;
    uint32_t report; // or CUBBY_NONE
    bool is_reached; // by some agent
    bool is_cut_off; // from some agent
} check_place;

// A warp, or a border between two levels.
typedef struct check_way {
    uint32_t from;
    uint32_t to;   // CUBBY_NONE if there is no such level
    uint32_t warp; // its place among those of its level, or CUBBY_NONE for a border
    bool is_broken;
    bool is_taken;
} check_way;

typedef struct check_game {
    const char *start;
    const char *summary;
    COOK_ARRAY(check_place) places; // the start first, if it exists
    COOK_ARRAY(check_way) ways;
} check_game;

typedef struct check_run {
    COOK_ARRAY(check_report) reports;
    COOK_ARRAY(check_game) games;
    const cook_names *skipped; // for each skip_reason that is told
    bool strict;               // warnings fail it
} check_run;

bool cook_check_finding_fails(const check_run *run, const check_finding *finding);
bool cook_check_run_fails(const check_run *run);

// "3 levels: 1 error, 2 warnings"
const char *cook_check_describe_run(cook_context *cook, const check_run *run);

// What is said after the levels, of games and of skipped files: a line for each, not escaped.
cook_names cook_check_closing_lines(cook_context *cook, const check_run *run);

// The <svg> element of a game's map, for the HTML report and its styles. The game must have a level.
const char *cook_draw_game(cook_context *cook, const check_run *run, const check_game *game);

// The place, the message and the count as one sentence, not escaped.
const char *cook_check_describe_finding(cook_context *cook, const check_finding *finding);

// An array of findings, as the JSON format gives them.
void cook_check_write_findings(json_writer *json, const char *key, const check_report *report);

cook_text cook_check_format_text(cook_context *cook, const check_run *run);
cook_text cook_check_format_json(cook_context *cook, const check_run *run);
cook_text cook_check_format_sarif(cook_context *cook, const check_run *run);
cook_text cook_check_format_junit(cook_context *cook, const check_run *run);
cook_text cook_check_format_github(cook_context *cook, const check_run *run);
cook_text cook_check_format_point_file(cook_context *cook, const check_run *run);
cook_text cook_check_format_html(cook_context *cook, const check_run *run);

#endif
