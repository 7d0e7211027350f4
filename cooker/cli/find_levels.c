#include "cooker/cli/find_levels.h"

#include "cooker/base/report.h"
#include "cooker/base/system.h"
#include "cooker/cli/output.h"
#include "cooker/import/import.h"
#include "cooker/inspect/load.h"

#include <string.h>

typedef struct search {
    cook_context *cook; // the command's, which keeps what is found
    cubby_cook_options options;
    cli_levels levels;
    cook_interner seen_folders;
    cook_interner seen_problems;
} search;

// A folder or file to look at in a job of its own, so that a fault in it does not end the search.
typedef struct visit {
    search *search;
    const char *path;
    const char *prefix; // of the names of its levels
    cook_names folders; // those inside it
} visit;

const char *cli_file_stem(cook_context *cook, const char *path)
{
    static const char cubs_ending[] = ".cubs.json";
    const char *name = cook_path_name(path);
    const char *dot = strrchr(name, '.');
    if (cook_ends_with_ignoring_case(name, cubs_ending)) {
        dot = name + strlen(name) - strlen(cubs_ending);
    }
    return cook_copy_text(cook, name, dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name));
}

static bool has_ending(const char *path, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (cook_ends_with_ignoring_case(path, endings[i])) {
            return true;
        }
    }
    return false;
}

// These are large, or are an editor's backups, and are not read unless the settings ask.
static bool is_plainly_no_level(const char *path)
{
    static const char *const endings[] = {".png",   ".jpg", ".jpeg", ".gif", ".webp", ".psd", ".wav",
                                          ".ogg",   ".mp3", ".mp4",  ".zip", ".obj",  ".glb", ".blend",
                                          ".cubby", ".c",   ".tmp",  ".bak", ".orig", "~"};
    return has_ending(path, endings, COOK_LENGTH(endings));
}

// An unreadable file with such a name is taken as a level, so that its failure is reported.
static bool is_named_as_level(const char *path)
{
    static const char *const endings[] = {".tmx", ".tmj", ".cubs.json", ".rdl", ".rl2", ".hog"};
    return has_ending(path, endings, COOK_LENGTH(endings));
}

static void add_level(search *state, const char *path, const char *prefix, const char *file_name)
{
    cook_context *cook = state->cook;
    const cli_level level = {cook_format(cook, "%s", path),
                             cook_format(cook, "%s%s", prefix, cli_file_stem(cook, file_name))};
    COOK_PUSH(cook, state->levels.found, level);
}

static void add_archive(cook_context *cook, const visit *place, const cook_file *file)
{
    const cook_names members = cook_list_archive(cook, file);
    const char *prefix = cook_format(cook, "%s%s/", place->prefix, cli_file_stem(cook, file->path));
    for (size_t i = 0; i < members.count; i++) {
        // A member's name comes from the archive, and must not lead out of the output folder.
        char *name = cook_format(cook, "%s", members.items[i]);
        for (char *odd = strpbrk(name, "/\\:"); odd != NULL; odd = strpbrk(odd, "/\\:")) {
            *odd = '_';
        }
        add_level(place->search, cook_format(cook, "%s#%s", file->path, members.items[i]), prefix, name);
    }
}

static void visit_archive(cook_context *cook, void *argument)
{
    const visit *place = argument;
    const cook_file file = cook_read_named_file(cook, place->path);
    add_archive(cook, place, &file);
}

static void run_visit(visit *place, cook_job *job)
{
    search *state = place->search;
    const cubby_cook_result *result = cli_keep_result(state->cook, cook_run(&state->options, job, place));
    if (result->status == CUBBY_COOK_OK) {
        return;
    }
    const cli_status status = cli_status_of(result->status);
    state->levels.status = status > state->levels.status ? status : state->levels.status;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        cook_text text = {0};
        cli_append_diagnostic(state->cook, &text, &result->diagnostics[i]);
        if (cook_intern(state->cook, &state->seen_problems, text.items, text.count) == state->levels.problems.count) {
            COOK_PUSH(state->cook, state->levels.problems, result->diagnostics[i]);
        }
    }
}

static void add_file(search *state, const char *path, const char *prefix)
{
    const char *member = strrchr(path, '#');
    if (cook_ends_with_ignoring_case(path, ".hog")) {
        visit archive = {.search = state, .path = path, .prefix = prefix};
        run_visit(&archive, visit_archive);
    } else if (member != NULL && cook_system_entry_kind(path) == COOK_ENTRY_MISSING) {
        const char *archive = cli_file_stem(state->cook, cook_copy_text(state->cook, path, (size_t)(member - path)));
        add_level(state, path, cook_format(state->cook, "%s%s/", prefix, archive), member + 1);
    } else {
        add_level(state, path, prefix, path);
    }
}

static bool is_level(cook_context *cook, const cook_settings *settings, const char *path)
{
    if (cook_settings_list_holds(cook, settings, &settings->exclude, path)) {
        return false;
    }
    const bool is_listed = cook_settings_list_holds(cook, settings, &settings->sources, path);
    if (!is_listed && is_plainly_no_level(path)) {
        return false;
    }
    cook_file file;
    if (cook_try_read_file(cook, path, &file) != NULL) {
        return is_named_as_level(path);
    }
    const cook_source_kind kind = cook_identify_source(cook, &file);
    cook_free(cook, file.bytes);
    if (kind == COOK_SOURCE_IMAGE || kind == COOK_SOURCE_OBJ || kind == COOK_SOURCE_TILED_WORLD) {
        return is_listed;
    }
    return kind != COOK_SOURCE_UNKNOWN && kind != COOK_SOURCE_BLOB;
}

static void visit_folder(cook_context *cook, void *argument)
{
    visit *place = argument;
    cook_names unsorted = {0};
    const char *failure = cook_system_list(cook, place->path, &unsorted);
    if (failure != NULL) {
        cook_fail(cook, CODE_UNREADABLE_FILE, &(cubby_place){.file = place->path}, "Check its permissions.",
                  "the folder cannot be read: %s", failure);
    }
    const cook_names names = cook_list_folder(cook, place->path, "*");
    cook_names files = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = cook_path_join(place->search->cook, place->path, names.items[i]);
        if (names.items[i][0] == '.') {
            continue;
        }
        if (cook_system_entry_kind(path) == COOK_ENTRY_FOLDER) {
            COOK_PUSH(place->search->cook, place->folders, path);
        } else {
            COOK_PUSH(cook, files, path);
        }
    }
    const cook_settings *settings = cook_load_settings(cook, place->path);
    for (size_t i = 0; i < files.count; i++) {
        if (is_level(cook, settings, files.items[i])) {
            add_file(place->search, files.items[i], place->prefix);
        }
    }
}

static void add_folder(search *state, const char *path, const char *prefix)
{
    // A symbolic link may lead back to a folder that has been searched.
    const char *real = cook_system_real_path(state->cook, path);
    if (real == NULL || cook_find_interned(&state->seen_folders, real, strlen(real)) != CUBBY_NONE) {
        return;
    }
    cook_intern(state->cook, &state->seen_folders, real, strlen(real));
    visit folder = {.search = state, .path = path, .prefix = prefix};
    run_visit(&folder, visit_folder);
    for (size_t i = 0; i < folder.folders.count; i++) {
        const char *inner = folder.folders.items[i];
        add_folder(state, inner, cook_format(state->cook, "%s%s/", prefix, cook_path_name(inner)));
    }
}

cli_levels cli_find_levels(cli_call *call)
{
    search state = {.cook = call->cook, .options = cli_cook_options(call)};
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *path = call->operands.items[i];
        if (cook_system_entry_kind(path) == COOK_ENTRY_FOLDER) {
            add_folder(&state, path, "");
        } else {
            add_file(&state, path, "");
        }
    }
    if (state.levels.found.count == 0 && state.levels.status == CLI_FINE) {
        const cubby_diagnostic none = {
            .code = cook_describe_code(CODE_NO_LEVELS)->name,
            .message = "no levels were found",
            .remedy = "Check the path. PNG, OBJ and .world files count only when named, or matched by `sources`.",
            .place.file = call->operands.items[0],
            .severity = CUBBY_SEVERITY_ERROR,
            .count = 1,
        };
        COOK_PUSH(call->cook, state.levels.problems, none);
        state.levels.status = CLI_BAD_CONTENT;
    }
    return state.levels;
}
