#include "cooker/base/report.h"
#include "cooker/nav/stages.h"
#include "cooker/nav/table/tables.h"

// Budgets count work and not seconds, so that every machine cooks the same blob.
enum {
    DEFAULT_ENTRIES = 4 * 1000 * 1000,
    DEFAULT_VISIBILITY_TESTS = 100 * 1000 * 1000,
};

static int64_t choose_budget(uint64_t given, int64_t usual, int64_t most)
{
    if (given == 0) {
        return usual;
    }
    return given < (uint64_t)most ? (int64_t)given : most;
}

// Links and platforms make the way there differ from the way back, which undirected labels cannot say.
static bool is_directed(const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    for (uint32_t index = 0; index < level_contents_count(level); index++) {
        if ((level_contents(level)[index].one_way_materials & level->solid_materials) != 0) {
            return true;
        }
    }
    return stage->source->links.count > 0;
}

static void write_sights(const exact_tables *tables, cook_sections *sections)
{
    const cook_keyed *found = tables->sights.items;
    size_t cell_count = 0;
    for (size_t index = 0; index < tables->sights.count; index++) {
        cell_count = found[index].value < cell_count ? cell_count : (size_t)found[index].value + 1;
    }
    blob_range *ranges = COOK_NEW(tables->cook, blob_range, cell_count);
    for (size_t index = 0; index < tables->sights.count; index++) {
        ranges[found[index].value].count++;
    }
    uint32_t total = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        const uint32_t count = ranges[cell].count;
        ranges[cell] = (blob_range){total, 0};
        total += count;
    }
    blob_sight *sights = COOK_NEW(tables->cook, blob_sight, total);
    for (size_t index = 0; index < tables->sights.count; index++) {
        blob_range *range = &ranges[found[index].value];
        sights[range->first + range->count++] = found[index].key;
    }
    cook_set_path_cell_sights(tables->cook, sections, ranges, cell_count);
    cook_set_path_sights(tables->cook, sections, sights, total);
}

static void write_labels(const exact_tables *tables, cook_sections *sections)
{
    static const uint8_t sides_in_order[3] = {0, EXACT_BOTH_SIDES, 1};
    blob_path_corner *corners = COOK_NEW(tables->cook, blob_path_corner, tables->corners.count);
    blob_path_label *labels = COOK_NEW(tables->cook, blob_path_label, tables->steps.count);
    uint32_t count = 0;
    for (size_t corner = 0; corner < tables->corners.count; corner++) {
        const exact_labels *own = &tables->labels[corner];
        corners[corner] = (blob_path_corner){.bounds = {count}, .first_step = tables->first_steps[corner]};
        for (size_t group = 0; group < COOK_LENGTH(sides_in_order); group++) {
            for (size_t index = 0; index < own->count; index++) {
                const exact_label *label = &own->items[index];
                if (label->side == sides_in_order[group]) {
                    labels[count++] = (blob_path_label){(float)label->distance, label->hub, label->step};
                }
            }
            corners[corner].bounds[group + 1] = count;
        }
        cook_free(tables->cook, own->items);
    }
    cook_set_path_corners(tables->cook, sections, corners, tables->corners.count);
    cook_set_path_labels(tables->cook, sections, labels, count);
    cook_set_path_steps(tables->cook, sections, tables->steps.items, tables->steps.count);
}

// Returns NULL, or what the level has too much of.
static const char *build_tables(exact_tables *tables)
{
    if (!cook_find_exact_corners(tables)) {
        return "corners than the 65,534 that they can number";
    }
    cook_find_exact_sights(tables);
    if (tables->points.count > BLOB_SIGHT_POINT_MASK) {
        return "vertices than the two million that they can number";
    }
    cook_find_exact_labels(tables);
    if (exact_is_within_budget(tables)) {
        return NULL;
    }
    return tables->entries_left < 0 ? "entries than their budget" : "visibility tests than their budget";
}

void cook_build_path_tables(cook_context *cook, const cook_stage *stage)
{
    if (cook_options(cook)->no_path_tables || is_directed(stage)) {
        return;
    }
    const settings_path_tables *budget = &stage->settings->path_tables;
    exact_tables tables = {
        .cook = cook,
        .level = &stage->sections->level,
        .entries_left = choose_budget(budget->entries, DEFAULT_ENTRIES, INT32_MAX),
        .tests_left = choose_budget(budget->visibility_tests, DEFAULT_VISIBILITY_TESTS, INT64_MAX),
    };
    const char *excess = build_tables(&tables);
    if (excess != NULL) {
        cook_report(cook, CODE_PATH_TABLES_LEFT_OUT, &(cubby_place){.file = stage->source->path},
                    "Paths are still found, by the general planner. To keep the tables, split the level, or raise a "
                    "budget under \"path_tables\" in the settings; to skip the attempt, cook with --no-path-tables.",
                    "the path tables are left out, since they would need more %s", excess);
        return;
    }
    blob_path_table *table = COOK_NEW(cook, blob_path_table, 1);
    table->mask = tables.level->solid_materials;
    cook_set_path_tables(cook, stage->sections, table, 1);
    cook_set_path_points(cook, stage->sections, tables.points.items, tables.points.count);
    write_sights(&tables, stage->sections);
    write_labels(&tables, stage->sections);
    cook_free(cook, tables.sights.items);
    cook_free(cook, tables.edges.items);
}
