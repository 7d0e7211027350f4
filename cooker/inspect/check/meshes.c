// Each model is read as walls, which any sound one can be, and is not cooked.
#include "cooker/inspect/check/meshes.h"

#include "cooker/import/import.h"

#include <string.h>

enum {
    SNIFFED_BYTES = 8,
};

typedef struct mesh_probe {
    const char *path;
    bool is_gltf;
    bool has_marker;
} mesh_probe;

// Windows's compilers write .obj files too, and their headers have zeros where no text but UTF-16 does.
static bool is_compiled(const cook_file *file)
{
    const bool is_utf16 = strncmp(file->bytes, "\xFF\xFE", 2) == 0 || strncmp(file->bytes, "\xFE\xFF", 2) == 0;
    return file->size >= SNIFFED_BYTES && memchr(file->bytes, 0, SNIFFED_BYTES) != NULL && !is_utf16;
}

static void probe_mesh(cook_context *cook, void *argument)
{
    mesh_probe *probe = argument;
    cook_import import = {0};
    if (cook_try_read_bytes(cook, probe->path, &import.file) != NULL || cook_is_lfs_pointer(&import.file)) {
        return;
    }
    cook_settings settings = *cook_load_settings(cook, cook_path_folder(cook, probe->path));
    settings.meshes = SETTINGS_MESHES_WALLS;
    import.settings = &settings;
    import.level = cook_new_source(cook, probe->path);
    cook_apply_settings(cook, &settings, import.level);
    probe->is_gltf = cook_identify_source(cook, &import.file) == COOK_SOURCE_GLTF;
    if (probe->is_gltf) {
        cook_import_gltf(cook, &import);
    } else if (!is_compiled(&import.file)) {
        cook_import_obj(cook, &import);
    }
    for (size_t i = 0; i < import.level->objects.count; i++) {
        const uint32_t roles = import.level->objects.items[i].roles;
        probe->has_marker |=
            (roles & (SOURCE_ROLE_SPAWN | SOURCE_ROLE_GOAL)) != 0 && (roles & SOURCE_ROLE_GUESSED) == 0;
    }
}

static bool needs_check(cook_context *cook, const char *path)
{
    mesh_probe probe = {.path = path};
    cubby_cook_result result = cook_run(cook_options(cook), probe_mesh, &probe);
    bool is_damaged = false;
    for (size_t i = 0; i < result.diagnostic_count; i++) {
        const cook_code code = cook_find_code(result.diagnostics[i].code);
        // A bad value in the file as a whole is a lack of faces, which a glTF file of animations may well have.
        const cubby_place *place = &result.diagnostics[i].place;
        const bool is_bad = code == CODE_BAD_VALUE && (place->line > 1 || place->column > 1 || !probe.is_gltf);
        is_damaged |= code == CODE_SYNTAX || is_bad;
    }
    const cubby_cook_status status = result.status;
    cubby_cook_result_free(&result);
    if (status == CUBBY_COOK_CANCELLED || status == CUBBY_COOK_OUT_OF_MEMORY) {
        cook_abort(cook, status);
    }
    return probe.has_marker || is_damaged;
}

void cook_take_up_meshes(cook_context *cook, found_levels *levels)
{
    cook_names *meshes = &levels->skipped[SKIP_MESH];
    size_t kept = 0;
    for (size_t i = 0; i < meshes->count; i++) {
        const char *path = meshes->items[i];
        if (needs_check(cook, path)) {
            COOK_PUSH(cook, levels->found, (found_level){{.path = path}, cook_file_stem(cook, path)});
        } else {
            meshes->items[kept++] = path;
        }
    }
    meshes->count = kept;
}
