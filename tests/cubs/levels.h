// What the tests of 3D sources share: questions to ask a level, and the comparison of two levels by their answers.
#ifndef CUBBY_TESTS_CUBS_LEVELS_H
#define CUBBY_TESTS_CUBS_LEVELS_H

#include "cooker/import/import.h"
#include "cooker/inspect/export/export.h"
#include "tests/support/suite.h"

static inline const char *material_name(const cubby_level *level, uint32_t index)
{
    cubby_material material;
    return cubby_get_material(level, index, &material) ? material.name : "";
}

static inline const char *gate_name(const cubby_level *level, uint32_t index)
{
    cubby_gate gate;
    return cubby_get_gate(level, index, &gate) ? gate.name : "";
}

static inline cubby_hit3 cast(const cubby_level *level, cubby_vec3 from, cubby_vec3 to)
{
    return cubby_raycast3(level, &(cubby_ray3){.from = from, .to = to, .cell = CUBBY_NONE}, NULL);
}

static inline cubby_object object_named(const cubby_level *level, const char *name)
{
    cubby_object object;
    ck_assert_msg(cubby_get_object(level, cubby_find_object(level, name), &object), "no object %s", name);
    return object;
}

static inline cubby_gate gate_named(const cubby_level *level, const char *name)
{
    cubby_gate gate;
    ck_assert_msg(cubby_get_gate(level, cubby_find_gate(level, name), &gate), "no gate %s", name);
    return gate;
}

static inline cubby_cub cub_at(const cubby_level *level, cubby_vec3 point)
{
    cubby_cub cub;
    ck_assert(cubby_get_cub(level, cubby_locate_cub(level, point, CUBBY_NONE), &cub));
    return cub;
}

static inline void assert_near(cubby_vec3 point, double x, double y, double z)
{
    ck_assert_msg(triple_length((triple){point.x - x, point.y - y, point.z - z}) < 1e-3, "%g %g %g is not %g %g %g",
                  point.x, point.y, point.z, x, y, z);
}

static inline const cubby_diagnostic *expect_error(const char *path, const char *code, const char *words)
{
    const cubby_cook_result *result = keep_result(cubby_cook_file(path, NULL));
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    const cubby_diagnostic *error = expect_diagnostic(result, code);
    assert_contains(test_format("%s %s", error->message, error->remedy), words);
    return error;
}

// Fails on any warning.
static inline const cubby_level *cook_cleanly(const char *path)
{
    const cubby_cook_result *result = keep_result(cubby_cook_file(path, NULL));
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        ck_assert_msg(result->diagnostics[i].severity == CUBBY_SEVERITY_NOTE, "%s", result->diagnostics[i].message);
    }
    return open_result(result);
}

static inline cubby_vec3 point_between(cook_random *random, cubby_vec3 low, cubby_vec3 high)
{
    const double x = cook_random_between(random, low.x, high.x);
    const double y = cook_random_between(random, low.y, high.y);
    const double z = cook_random_between(random, low.z, high.z);
    return (cubby_vec3){(float)x, (float)y, (float)z};
}

// Rays start anywhere in the box of a cell, so some start in the rock.
static inline void assert_same_rays(const cubby_level *first, const cubby_level *second, uint32_t count)
{
    const cubby_level_info info = cubby_get_level_info(first);
    cook_random random = {count};
    uint32_t free_starts = 0;
    for (uint32_t ray = 0; ray < count; ray++) {
        cubby_cell3 cell;
        cubby_get_cell3(first, cook_random_below(&random, info.cell_count), NULL, &cell);
        const cubby_vec3 from = point_between(&random, cell.minimum, cell.maximum);
        const cubby_vec3 way = point_between(&random, (cubby_vec3){-200, -200, -200}, (cubby_vec3){200, 200, 200});
        const cubby_vec3 to = {from.x + way.x, from.y + way.y, from.z + way.z};
        if (cell.flat) {
            continue;
        }
        const cubby_hit3 a = cast(first, from, to);
        const cubby_hit3 b = cast(second, from, to);
        const triple apart = {a.point.x - b.point.x, a.point.y - b.point.y, a.point.z - b.point.z};
        if (a.hit != b.hit || a.start_solid != b.start_solid || triple_length(apart) > 0.02 ||
            strcmp(material_name(first, a.material), material_name(second, b.material)) != 0 ||
            strcmp(gate_name(first, a.gate), gate_name(second, b.gate)) != 0) {
            ck_abort_msg("ray %u from %.9g %.9g %.9g to %.9g %.9g %.9g in cub %u: %s at %g, and then %s at %g", ray,
                         from.x, from.y, from.z, to.x, to.y, to.z, cell.cub, material_name(first, a.material),
                         a.fraction, material_name(second, b.material), b.fraction);
        }
        free_starts += !a.start_solid;
    }
    ck_assert_uint_gt(free_starts, count / 4);
}

typedef enum export_route {
    CUBS_OF_SOURCE,
    CUBS_OF_BLOB,
    OBJ_VOLUMES,
    EXPORT_ROUTES
} export_route;

typedef struct export_job {
    const char *path;
    const cubby_level *level;
    export_route route;
} export_job;

static inline void run_export(cook_context *cook, void *argument)
{
    const export_job *job = argument;
    const source_level *source = job->route == CUBS_OF_SOURCE ? cook_import_path(cook, job->path).level : NULL;
    const cook_text text = job->route == OBJ_VOLUMES ? cook_export_obj_volumes(cook, job->level)
                                                     : cook_export_cubs_json(cook, job->level, source);
    cook_set_blob(cook, text.items, text.count);
}

// Exports a level, cooks that, checks that rays agree, and returns the second level.
static inline const cubby_level *assert_round_trip(const char *path, export_route route, uint32_t rays)
{
    export_job job = {path, cook_and_open(path), route};
    const cubby_cook_result *text = keep_result(cook_run(NULL, run_export, &job));
    ck_assert_int_eq(text->status, CUBBY_COOK_OK);
    const char *copy = write_bytes(route == OBJ_VOLUMES ? "again.obj" : "again.cubs.json", text->blob, text->blob_size);
    const cubby_level *again = cook_and_open(copy);
    assert_same_rays(job.level, again, rays);
    const cubby_space_info3 before = cubby_get_space_info3(job.level);
    const cubby_space_info3 after = cubby_get_space_info3(again);
    ck_assert_double_eq_tol(after.volume, before.volume, before.volume * 1e-4);
    ck_assert_uint_eq(cubby_object_count(again), cubby_object_count(job.level));
    if (route != OBJ_VOLUMES) {
        ck_assert_uint_eq(after.cub_count, before.cub_count);
        ck_assert_uint_eq(after.component_count, before.component_count);
    }
    if (route == CUBS_OF_SOURCE) {
        ck_assert_uint_eq(after.link_count, before.link_count);
    }
    return again;
}

#endif
