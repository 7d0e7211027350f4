// What the settings demand of a level's objects and size.
#include "cooker/inspect/check/checker.h"

#include "cooker/inspect/measures.h"

typedef struct budget {
    const char *measure;
    const char *noun;
    double limit;
    const char *remedy;
} budget;

static void check_requirement(checker *check, uint32_t index, const cubby_object *object,
                              const settings_requirement *requirement)
{
    for (size_t i = 0; i < requirement->properties.count; i++) {
        const char *name = requirement->properties.items[i];
        if (!cubby_find_property(check->level, object->properties, name, NULL)) {
            cook_check_add(check,
                           cook_check_new_finding(check, CODE_MISSING_PROPERTY, cook_check_object_place(check, index),
                                                  "Add the property to the object, its template or its class.",
                                                  "%s has no property \"%s\"",
                                                  cook_check_object_text(check, object->class_name, index), name));
        }
    }
}

void cook_check_required_properties(checker *check)
{
    const settings_checks *checks = &check->settings->checks;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        for (size_t j = 0; j < checks->required_properties.count; j++) {
            const settings_requirement *requirement = &checks->required_properties.items[j];
            if (cook_matches_pattern(requirement->class_name, object.class_name, true)) {
                check_requirement(check, i, &object, requirement);
            }
        }
    }
}

void cook_check_budgets(checker *check)
{
    const settings_budgets *limits = &check->settings->budgets;
    const char *simplify = "Simplify the level's outlines, split the level, or raise the budget.";
    const budget budgets[] = {
        {"bytes", "bytes", (double)limits->bytes, "Cook with --no-path-tables or --compress all, or raise the budget."},
        {"cells", "cells", (double)limits->cells, simplify},
        {"colliders", "colliders", (double)limits->colliders, simplify},
        {"expected_crossings", "expected crossings for each ray", limits->crossings, simplify},
    };
    const level_measures measures = cook_measure_level(check->cook, check->level);
    for (size_t i = 0; i < COOK_LENGTH(budgets); i++) {
        const double value =
            i == 0 ? (double)check->report.shipped.blob_size : cook_find_measure(&measures, budgets[i].measure);
        if (budgets[i].limit > 0 && value > budgets[i].limit) {
            cook_check_add(check,
                           cook_check_new_finding(check, CODE_OVER_BUDGET, (cubby_place){.file = check->path},
                                                  budgets[i].remedy, "the level has %.12g %s, and the budget is %.12g",
                                                  value, budgets[i].noun, budgets[i].limit));
        }
    }
}
