// Finds the levels that paths stand for.
#include "cooker/inspect/find_levels.h"

#include "cooker/import/import.h"

#include <string.h>

enum {
    MOST_FOLDER_DEPTH = 256
};

typedef struct search {
    cook_context *cook;
    found_levels levels;
    cook_interner seen_folders;
    cook_interner seen_problems;
} search;

// A folder or an archive to look into, in a job of its own, so that a fault in it does not end the search.
typedef struct visit {
    const char *path;
    cook_names levels;
    bool is_project;
    cook_names folders;
    cook_names skipped[SKIP_NONE];
} visit;

const char *cook_file_stem(cook_context *cook, const char *path)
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
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".gif", ".webp",  ".psd",        ".wav",   ".ogg",
                                          ".mp3", ".mp4", ".zip",  ".obj", ".glb",   ".blend",      ".cubby", ".c",
                                          ".tmp", ".bak", ".orig", "~",    ".ldtkl", ".backup.ldtk"};
    return has_ending(path, endings, COOK_LENGTH(endings));
}

// An unreadable file with such a name is taken as a level, so that its failure is reported.
static bool is_named_as_level(const char *path)
{
    static const char *const endings[] = {".tmx", ".tmj", ".cubs.json", ".rdl", ".rl2", ".hog", ".ldtk"};
    return has_ending(path, endings, COOK_LENGTH(endings));
}

static void add_level(search *state, cubby_source source, const char *prefix, const char *file_name)
{
    const found_level level = {source,
                               cook_format(state->cook, "%s%s", prefix, cook_file_stem(state->cook, file_name))};
    COOK_PUSH(state->cook, state->levels.found, level);
}

static void keep_name(cook_context *cook, cook_names *names, const char *name)
{
    const char *kept = cook_keep_text(cook, name);
    COOK_PUSH(cook, *names, kept);
    cook_keep(cook, (void *)names->items);
}

static void visit_archive(cook_context *cook, void *argument)
{
    visit *place = argument;
    const cook_file file = cook_read_named_file(cook, place->path);
    place->is_project = cook_identify_source(cook, &file) == COOK_SOURCE_LDTK;
    const cook_names members = place->is_project ? cook_list_ldtk_levels(cook, &file) : cook_list_archive(cook, &file);
    for (size_t i = 0; i < members.count; i++) {
        keep_name(cook, &place->levels, members.items[i]);
    }
}

static visit run_visit(search *state, const char *path, cook_job *job)
{
    visit place = {.path = path};
    const cubby_cook_result *result = cook_hold_result(state->cook, cook_run(cook_options(state->cook), job, &place));
    if (result->status == CUBBY_COOK_OUT_OF_MEMORY) {
        cook_abort(state->cook, result->status);
    }
    state->levels.status = result->status > state->levels.status ? result->status : state->levels.status;
    for (size_t i = 0; result->status != CUBBY_COOK_OK && i < result->diagnostic_count; i++) {
        cook_text text = {0};
        cook_append_diagnostic(state->cook, &text, &result->diagnostics[i]);
        if (cook_intern(state->cook, &state->seen_problems, text.items, text.count) == state->levels.problems.count) {
            COOK_PUSH(state->cook, state->levels.problems, result->diagnostics[i]);
        }
    }
    return place;
}

static void add_member(search *state, const char *archive, const char *member, const char *prefix)
{
    // A member's name comes from the archive, and must not lead out of the output folder.
    char *name = cook_format(state->cook, "%s", member);
    for (char *odd = strpbrk(name, "/\\:"); odd != NULL; odd = strpbrk(odd, "/\\:")) {
        *odd = '_';
    }
    add_level(state, (cubby_source){.path = cook_format(state->cook, "%s#%s", archive, member)},
              cook_format(state->cook, "%s%s/", prefix, cook_file_stem(state->cook, archive)), name);
}

// Early versions of LDtk saved their projects as .json.
static bool holds_levels(cook_context *cook, const char *path)
{
    cook_file file;
    if (!cook_ends_with_ignoring_case(path, ".json") || cook_try_read_bytes(cook, path, &file) != NULL) {
        return cook_ends_with_ignoring_case(path, ".hog") || cook_ends_with_ignoring_case(path, ".ldtk");
    }
    const bool is_project = cook_identify_source(cook, &file) == COOK_SOURCE_LDTK;
    cook_free(cook, file.bytes);
    return is_project;
}

static void add_file(search *state, const char *path, const char *prefix)
{
    const char *file = cook_source_file(state->cook, path);
    if (holds_levels(state->cook, path)) {
        const visit archive = run_visit(state, path, visit_archive);
        const cook_names members = archive.levels;
        if (archive.is_project && members.count > 1) {
            cook_share_ldtk_project(state->cook, path);
        }
        for (size_t i = 0; i < members.count; i++) {
            add_member(state, path, members.items[i], prefix);
        }
    } else if (file != path) {
        add_member(state, file, path + strlen(file) + 1, prefix);
    } else {
        add_level(state, (cubby_source){.path = path}, prefix, path);
    }
}

static bool may_be_level(const char *path)
{
    static const char *const endings[] = {".json", ".xml", ".map", ".ldtk"};
    return is_named_as_level(path) || has_ending(path, endings, COOK_LENGTH(endings));
}

static skip_reason reason_by_name(const char *path)
{
    static const char *const meshes[] = {".obj", ".gltf", ".glb"};
    if (has_ending(path, meshes, COOK_LENGTH(meshes))) {
        return SKIP_MESH;
    }
    if (cook_ends_with_ignoring_case(path, ".png")) {
        return SKIP_PICTURE;
    }
    const bool is_settings = strcmp(cook_path_name(path), "cubby.json") == 0;
    return may_be_level(path) && !is_settings ? SKIP_OTHER_CONTENT : SKIP_SILENTLY;
}

static skip_reason reason_by_content(cook_context *cook, const cook_file *file, bool is_listed)
{
    if (cook_is_lfs_pointer(file)) {
        return is_listed || may_be_level(file->path) ? SKIP_NONE : reason_by_name(file->path);
    }
    const cook_source_kind kind = cook_identify_source(cook, file);
    if (kind == COOK_SOURCE_TILED_WORLD) {
        return is_listed ? SKIP_NONE : SKIP_WORLD;
    }
    if (kind == COOK_SOURCE_IMAGE || kind == COOK_SOURCE_OBJ || kind == COOK_SOURCE_GLTF) {
        return is_listed ? SKIP_NONE : reason_by_name(file->path);
    }
    if (kind != COOK_SOURCE_UNKNOWN && kind != COOK_SOURCE_BLOB) {
        return SKIP_NONE;
    }
    const bool is_empty = file->bytes[strspn(file->bytes, " \t\r\n")] == '\0';
    return is_empty && may_be_level(file->path) ? SKIP_EMPTY : reason_by_name(file->path);
}

static skip_reason reason_to_skip(cook_context *cook, const cook_settings *settings, const char *path)
{
    if (cook_settings_list_holds(cook, settings, &settings->exclude, path)) {
        return reason_by_name(path) != SKIP_SILENTLY ? SKIP_EXCLUDED : SKIP_SILENTLY;
    }
    const bool is_listed = cook_settings_list_holds(cook, settings, &settings->sources, path);
    if (!is_listed && is_plainly_no_level(path)) {
        return reason_by_name(path);
    }
    cook_file file;
    if (cook_try_read_bytes(cook, path, &file) != NULL) {
        return is_named_as_level(path) ? SKIP_NONE : SKIP_UNREADABLE;
    }
    const skip_reason reason = reason_by_content(cook, &file, is_listed);
    cook_free(cook, file.bytes);
    return reason;
}

static void visit_folder(cook_context *cook, void *argument)
{
    visit *place = argument;
    cook_names unsorted = {0};
    const char *failure = cook_try_list_folder(cook, place->path, &unsorted);
    if (failure != NULL) {
        cook_fail(cook, CODE_UNREADABLE_FILE, &(cubby_place){.file = place->path}, "Check its permissions.",
                  "the folder cannot be read: %s", failure);
    }
    const cook_names names = cook_list_folder(cook, place->path, "*");
    cook_names files = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = cook_path_join(cook, place->path, names.items[i]);
        if (names.items[i][0] != '.') {
            keep_name(cook, cook_entry_kind_of(cook, path) == COOK_ENTRY_FOLDER ? &place->folders : &files, path);
        }
    }
    const cook_settings *settings = cook_load_settings(cook, place->path);
    for (size_t i = 0; i < files.count; i++) {
        const skip_reason reason = reason_to_skip(cook, settings, files.items[i]);
        keep_name(cook, reason == SKIP_NONE ? &place->levels : &place->skipped[reason], files.items[i]);
    }
}

static void add_folder(search *state, const char *path, const char *prefix, uint32_t depth)
{
    // A symbolic link may lead back to a folder that has been searched.
    cook_context *cook = state->cook;
    const char *real = cook_options(cook)->read != NULL ? path : cook_system_real_path(cook, path);
    if (real == NULL || cook_find_interned(&state->seen_folders, real, strlen(real)) != CUBBY_NONE) {
        return;
    }
    if (depth > MOST_FOLDER_DEPTH) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = path}, "Name a folder further down.",
                  "folders nest more than %d deep", MOST_FOLDER_DEPTH);
    }
    cook_intern(cook, &state->seen_folders, real, strlen(real));
    const visit folder = run_visit(state, path, visit_folder);
    for (size_t i = 0; i < folder.levels.count; i++) {
        add_file(state, folder.levels.items[i], prefix);
    }
    for (size_t reason = 0; reason < SKIP_SILENTLY; reason++) {
        for (size_t i = 0; i < folder.skipped[reason].count; i++) {
            COOK_PUSH(cook, state->levels.skipped[reason], folder.skipped[reason].items[i]);
        }
    }
    for (size_t i = 0; i < folder.folders.count; i++) {
        const char *inner = folder.folders.items[i];
        add_folder(state, inner, cook_format(cook, "%s%s/", prefix, cook_path_name(inner)), depth + 1);
    }
}

found_levels cook_find_levels(cook_context *cook, const cubby_source *named, size_t count)
{
    search state = {.cook = cook};
    for (size_t i = 0; i < count; i++) {
        if (named[i].blob.data != NULL || named[i].path == NULL) {
            add_level(&state, named[i], "", cook_source_name(&named[i]));
        } else if (cook_entry_kind_of(cook, named[i].path) == COOK_ENTRY_FOLDER) {
            add_folder(&state, named[i].path, "", 0);
        } else {
            add_file(&state, named[i].path, "");
        }
    }
    if (state.levels.found.count == 0 && state.levels.status == CUBBY_COOK_OK) {
        COOK_PUSH(cook, state.levels.problems,
                  cook_new_diagnostic(
                      CODE_NO_LEVELS, (cubby_place){.file = count > 0 ? named[0].path : NULL},
                      "Check the path. PNG, OBJ, glTF and .world files count only when named, or matched by `sources`.",
                      "no levels were found"));
        state.levels.status = CUBBY_COOK_BAD_CONTENT;
    }
    return state.levels;
}

const char *cook_skip_text(skip_reason reason)
{
    static const char *const texts[SKIP_SILENTLY] = {
        "the file is empty",
        "the file cannot be read",
        "an OBJ or glTF file is a level only if `sources` lists it",
        "a PNG picture is a level only if `sources` lists it",
        "a world is a level of its own only if `sources` lists it",
        "the content is not that of a level",
        "`exclude` lists it",
    };
    return texts[reason];
}
