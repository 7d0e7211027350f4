// What the checks share.
#ifndef CUBBY_COOKER_INSPECT_CHECK_CHECKER_H
#define CUBBY_COOKER_INSPECT_CHECK_CHECKER_H

#include "cooker/inspect/check/check.h"
#include "cooker/source/settings/settings.h"

typedef struct checker {
    cook_context *cook;
    const char *path; // that findings name
    const cubby_level *level;
    cubby_level_info info;
    const cook_settings *settings;
    bool is_part_of_game; // its settings have a `start`
    check_lines lines;    // where each object is in its source; empty for a blob
    check_report report;
    cook_interner folds;
    cook_interner reported; // faults that are not to be repeated for each agent
    uint32_t listed[COOK_CODE_COUNT];
    cook_text summary;
} checker;

// A finding with its code's own severity, to be completed and added.
check_finding cook_check_new_finding(checker *check, cook_code code, cubby_place place, const char *remedy,
                                     const char *format, ...) COOK_PRINTF(5);

// Applies the settings and `cubby_mute`, and folds it into an earlier one with the same message.
void cook_check_add(checker *check, check_finding finding);

// Whether an object's `cubby_mute` lists a code.
bool cook_check_object_mutes(const checker *check, uint32_t object, cook_code code);

// Reports names in `cubby_mute` that are not codes.
void cook_check_mutes(checker *check);

// Adds a clause to the level's summary.
void cook_check_summarize(checker *check, const char *format, ...) COOK_PRINTF(2);

cubby_place cook_check_point_place(const checker *check, cubby_vec3 point);
cubby_place cook_check_object_place(const checker *check, uint32_t object);
const char *cook_check_point_text(const checker *check, cubby_vec3 point);

// `goal "exit"`, or `goal (object 12)` if it has no name.
const char *cook_check_object_text(const checker *check, const char *noun, uint32_t object);

void cook_check_playability(checker *check); // of the level alone
void cook_check_hairlines(checker *check);
void cook_check_required_properties(checker *check);
void cook_check_budgets(checker *check);

#endif
