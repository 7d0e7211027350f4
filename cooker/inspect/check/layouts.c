// Finds a game's layouts, and sweeps across each for the levels whose extents touch.
#include "cooker/inspect/check/layouts.h"

#include "cooker/import/import.h"

#include <string.h>

#define CONTACT_MARGIN 0.25 // pixels

typedef struct layout_job {
    const char *path;
    cook_layout layout;
} layout_job;

static void read_in_own_job(cook_context *cook, void *argument)
{
    layout_job *job = argument;
    job->layout = cook_read_layout(cook, job->path);
    for (size_t i = 0; i < job->layout.count; i++) {
        job->layout.items[i].path = cook_keep_text(cook, job->layout.items[i].path);
    }
    cook_keep(cook, job->layout.items);
}

static uint32_t number_path(const game_layouts *layouts, cook_interner *numbers, const char *path)
{
    const char *key = cook_path_join(layouts->cook, layouts->working_folder, path);
    return cook_intern(layouts->cook, numbers, key, strlen(key));
}

static bool is_new(game_layouts *layouts, const char *path)
{
    const size_t known = layouts->seen.offsets.count;
    number_path(layouts, &layouts->seen, path);
    return layouts->seen.offsets.count > known;
}

static cook_indices *layouts_of(game_layouts *layouts, const char *path)
{
    const uint32_t number = number_path(layouts, &layouts->placed, path);
    if (number == layouts->layouts_of.count) {
        COOK_PUSH(layouts->cook, layouts->layouts_of, (cook_indices){0});
    }
    return &layouts->layouts_of.items[number];
}

static bool is_excluded(const game_layouts *layouts, const char *path)
{
    return cook_settings_list_holds(layouts->cook, layouts->settings, &layouts->settings->exclude, path);
}

static void add_layout(game_layouts *layouts, const char *path)
{
    cook_context *cook = layouts->cook;
    if (!cook_is_layout(path) || !is_new(layouts, path) || is_excluded(layouts, path)) {
        return;
    }
    layout_job job = {.path = path};
    const cubby_cook_result *result = cook_hold_result(cook, cook_run(cook_options(cook), read_in_own_job, &job));
    if (result->status == CUBBY_COOK_OUT_OF_MEMORY) {
        cook_abort(cook, result->status);
    }
    for (size_t i = 0; result->status != CUBBY_COOK_OK && i < result->diagnostic_count; i++) {
        cubby_diagnostic problem = result->diagnostics[i];
        problem.place.file = problem.place.file != NULL ? problem.place.file : path;
        COOK_PUSH(cook, layouts->problems, problem);
    }
    for (size_t i = 0; result->status == CUBBY_COOK_OK && i < job.layout.count; i++) {
        cook_indices *list = layouts_of(layouts, job.layout.items[i].path);
        COOK_PUSH(cook, *list, (uint32_t)layouts->all.count);
    }
    COOK_PUSH(cook, layouts->all, (game_layout){job.layout, false});
}

static bool is_below_settings(const game_layouts *layouts, const char *path)
{
    const char *way = cook_path_relative(layouts->cook, layouts->settings->folder, path);
    return strcmp(way, "..") != 0 && strncmp(way, "../", 3) != 0;
}

game_layouts cook_begin_layouts(cook_context *cook, const cook_settings *settings, const cook_names *worlds)
{
    game_layouts layouts = {.cook = cook, .working_folder = cook_working_folder(cook), .settings = settings};
    for (size_t i = 0; i < worlds->count; i++) {
        if (cook_options(cook)->settings_path != NULL || is_below_settings(&layouts, worlds->items[i])) {
            add_layout(&layouts, worlds->items[i]);
        }
    }
    return layouts;
}

cook_names cook_levels_laid_out_with(game_layouts *layouts, const char *path)
{
    cook_context *cook = layouts->cook;
    const char *file = cook_source_file(cook, path);
    if (strcmp(file, path) != 0) {
        add_layout(layouts, file);
    }
    for (const char *folder = cook_path_folder(cook, file); is_new(layouts, folder);) {
        const cook_names names = cook_list_folder(cook, folder, "*.world");
        for (size_t i = 0; i < names.count; i++) {
            add_layout(layouts, cook_path_join(cook, folder, names.items[i]));
        }
        const char *above = cook_path_join(cook, folder, "..");
        folder = is_below_settings(layouts, above) ? above : folder;
    }
    cook_names beside = {0};
    const cook_indices *holders = layouts_of(layouts, path);
    for (size_t i = 0; i < holders->count; i++) {
        game_layout *layout = &layouts->all.items[holders->items[i]];
        for (size_t j = 0; j < layout->placements.count && !layout->is_in_game; j++) {
            if (!is_excluded(layouts, layout->placements.items[j].path)) {
                COOK_PUSH(cook, beside, layout->placements.items[j].path);
            }
        }
        layout->is_in_game = true;
    }
    return beside;
}

typedef struct placed_level {
    uint32_t number;
    uint32_t group;
    cook_vec2 origin;
    cook_vec2 minimum;
    cook_vec2 maximum;
} placed_level;

static int compare_left_edges(const void *left, const void *right, const void *user)
{
    (void)user;
    const double difference = ((const placed_level *)left)->minimum.x - ((const placed_level *)right)->minimum.x;
    return (difference > 0) - (difference < 0);
}

// Whether they share a stretch of border, and do not merely meet at a corner or overlap.
static bool are_in_contact(const placed_level *one, const placed_level *other)
{
    const double across = fmin(one->maximum.x, other->maximum.x) - fmax(one->minimum.x, other->minimum.x);
    const double down = fmin(one->maximum.y, other->maximum.y) - fmax(one->minimum.y, other->minimum.y);
    return one->group == other->group && one->number != other->number && fabs(fmin(across, down)) <= CONTACT_MARGIN &&
           fmax(across, down) > CONTACT_MARGIN;
}

static void sweep(cook_context *cook, placed_level *levels, size_t count, layout_contacts *contacts)
{
    cook_sort(cook, levels, count, sizeof *levels, compare_left_edges, NULL);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count && levels[j].minimum.x <= levels[i].maximum.x + CONTACT_MARGIN; j++) {
            if (are_in_contact(&levels[i], &levels[j])) {
                const cook_vec2 offset = {levels[j].origin.x - levels[i].origin.x,
                                          levels[j].origin.y - levels[i].origin.y};
                COOK_PUSH(cook, *contacts, (layout_contact){{levels[i].number, levels[j].number}, offset});
            }
        }
    }
}

layout_contacts cook_find_contacts(const game_layouts *layouts, layout_level_finder *find, void *user)
{
    layout_contacts contacts = {0};
    COOK_ARRAY(placed_level) levels = {0};
    for (size_t i = 0; i < layouts->all.count; i++) {
        const cook_layout *placements = &layouts->all.items[i].placements;
        levels.count = 0;
        for (size_t j = 0; j < placements->count && layouts->all.items[i].is_in_game; j++) {
            const cook_vec2 at = placements->items[j].position;
            placed_level level = {.group = placements->items[j].group, .origin = at};
            const checker *check = find(user, placements->items[j].path, &level.number);
            if (check != NULL && check->info.dimensions == 2) {
                level.minimum = (cook_vec2){at.x + check->info.minimum.x, at.y + check->info.minimum.y};
                level.maximum = (cook_vec2){at.x + check->info.maximum.x, at.y + check->info.maximum.y};
                COOK_PUSH(layouts->cook, levels, level);
            }
        }
        sweep(layouts->cook, levels.items, levels.count, &contacts);
    }
    return contacts;
}
