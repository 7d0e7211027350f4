// Checks a level as its game will see it: through the cooked blob and the public runtime.
#ifndef CUBBY_COOKER_INSPECT_CHECK_CHECK_H
#define CUBBY_COOKER_INSPECT_CHECK_CHECK_H

#include "cooker/inspect/load.h"

typedef COOK_ARRAY(cubby_vec3) check_points;

typedef struct check_finding {
    cubby_diagnostic diagnostic;
    check_points trail;   // the way to a leak, a gap or a gate, or as near as an agent gets
    check_points repeats; // where the findings that were folded into it are
    double gap_width;     // above 0 if a gap is the cause
    cubby_vec3 gap;
} check_finding;

// One goal, for one agent.
typedef struct check_verdict {
    uint32_t object;
    const char *agent; // "" for the default point
    bool reachable;
} check_verdict;

// What platformers can do in a level, for its picture.
typedef struct check_play {
    check_points floors; // the two ends of each stretch where one can stand
    COOK_ARRAY(check_points) runs;
} check_play;

typedef COOK_ARRAY(check_finding) check_findings;

// Where an object is in its source.
typedef struct check_line {
    uint32_t line;
    uint32_t column;
    const char *file;
} check_line;

typedef COOK_ARRAY(check_line) check_lines;

typedef struct check_report {
    const char *path;
    const cubby_level *level; // NULL if it could not be cooked or opened
    cubby_level_info shipped; // of the blob that a game gets. From a source, `level` has what that omits too
    uint32_t dimensions;
    check_findings findings; // the most severe first
    COOK_ARRAY(check_verdict) verdicts;
    check_play play;     // lasts only as long as `level`
    const char *summary; // what was proved, or why nothing was
    uint32_t muted;
    cubby_cook_status status; // of getting the level
    const char *picture;      // an <svg> element, if the caller has drawn one

    // Of a level that is left to be played with its game:
    const char *game; // the path of its settings; otherwise NULL
    cubby_bytes blob;
    check_lines lines;
} check_report;

typedef enum check_tables {
    CHECK_TABLES_IF_BUDGETED, // no check needs path tables, but they count towards a budget of bytes
    CHECK_USUAL_TABLES,       // if they fit their own budget
    CHECK_ALL_TABLES,
    CHECK_WITHOUT_TABLES,
} check_tables;

// How to cook a source for it to have the same hash as a blob that is up to date.
static inline check_tables check_tables_like(const cubby_level *blob)
{
    if (cubby_get_navigation_info(blob).has_path_tables) {
        return CHECK_ALL_TABLES;
    }
    return cubby_get_level_info(blob).path_tables_declined ? CHECK_WITHOUT_TABLES : CHECK_USUAL_TABLES;
}

typedef struct check_options {
    const char *source;    // for a blob: what it should have been cooked from
    bool with_notes;       // keep the cooker's notes
    bool leaves_games;     // a source whose settings have a `start` is not played alone
    bool joins_game;       // nor is this one, whatever its settings
    bool doubts_materials; // the caller will settle the findings of cook_check_agent_materials()
    check_tables tables;
} check_options;

// Checks a source or a blob, with the cooking options of the job. A fault in the settings ends the job.
check_report cook_check_source(cook_context *cook, const cubby_source *source, const check_options *options);

static inline cubby_vec3 check_position(const cubby_place *place)
{
    return (cubby_vec3){(float)place->position[0], (float)place->position[1], (float)place->position[2]};
}

void cook_sort_findings(cook_context *cook, check_report *report);

// Repeats included, except those of a pocket.
uint64_t cook_check_count_findings(const check_report *report, cubby_severity severity);

#endif
