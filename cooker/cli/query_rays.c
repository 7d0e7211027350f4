// The queries `point`, `ray` and `gate`.
#include "cooker/cli/query.h"

#include <string.h>

static const char *material_name(const query_line *query, uint32_t index)
{
    cubby_material material;
    return cubby_get_material(query->level, index, &material) ? material.name : NULL;
}

static const char *gate_name(const query_line *query, uint32_t index)
{
    cubby_gate gate;
    return cubby_get_gate(query->level, index, &gate) ? gate.name : NULL;
}

void query_write_materials(query_line *query, const char *key, cubby_mask materials)
{
    cook_begin_array(query->json, key);
    for (uint32_t i = 0; i < 64; i++) {
        if (((materials >> i) & 1U) != 0) {
            cook_put_string(query->json, NULL, material_name(query, i));
        }
    }
    cook_end_array(query->json);
}

void query_write_hit3(query_line *query, const cubby_hit3 *hit)
{
    query_accept(query, (cubby_status)hit->status);
    cook_put_bool(query->json, "hit", hit->hit);
    cook_put_float(query->json, "fraction", hit->fraction);
    cook_put_point(query->json, "point", hit->point, query->dimensions);
    cook_put_point(query->json, "normal", hit->normal, query->dimensions);
    cook_put_string(query->json, "material", hit->hit ? material_name(query, hit->material) : NULL);
    cook_put_bool(query->json, "start_solid", hit->start_solid);
    cook_put_index(query->json, "cell", hit->cell);
    cook_put_string(query->json, "gate", gate_name(query, hit->gate));
}

void query_write_hit2(query_line *query, const cubby_hit2 *hit)
{
    const cubby_hit3 widened = {
        .point = {hit->point.x, hit->point.y, 0},
        .normal = {hit->normal.x, hit->normal.y, 0},
        .fraction = hit->fraction,
        .cell = hit->cell,
        .gate = hit->gate,
        .material = hit->material,
        .hit = hit->hit,
        .start_solid = hit->start_solid,
        .status = hit->status,
    };
    query_write_hit3(query, &widened);
}

static void answer_point(query_line *query)
{
    const cubby_point_info point =
        query->dimensions == 2 ? cubby_test_point2(query->level, query_point2(query, 0), query->cell, &query->filter)
                               : cubby_test_point3(query->level, query->points[0], query->cell, &query->filter);
    query_accept(query, (cubby_status)point.status);
    cook_put_bool(query->json, "solid", point.solid);
    query_write_materials(query, "materials", point.materials);
    cook_put_index(query->json, "cell", point.cell);
    cook_put_bool(query->json, "outside", point.outside);
    cook_put_string(query->json, "gate", gate_name(query, point.gate));
}

static void answer_ray(query_line *query)
{
    if (query->dimensions == 2) {
        const cubby_ray2 ray = {query_point2(query, 0), query_point2(query, 1), query->cell};
        const cubby_hit2 hit = cubby_raycast2(query->level, &ray, &query->filter);
        query_write_hit2(query, &hit);
    } else {
        const cubby_ray3 ray = {query->points[0], query->points[1], query->cell};
        const cubby_hit3 hit = cubby_raycast3(query->level, &ray, &query->filter);
        query_write_hit3(query, &hit);
    }
}

static void answer_gate(query_line *query)
{
    const char *name = query->words.items[0];
    const char *state = query->words.items[1];
    const bool open = strcmp(state, "open") == 0;
    if (!open && strcmp(state, "closed") != 0) {
        query_refuse(query, "a gate is 'open' or 'closed', not '%s'.", state);
        return;
    }
    cook_put_bool(query->json, "ok",
                  cubby_gates_set(query->level, query->gates, cubby_find_gate(query->level, name), open));
}

const query_verb query_ray_verbs[] = {
    {.name = "point", .usage = "P", .summary = "solid, materials, cell", .point_count = 1, .answer = answer_point},
    {.name = "ray",
     .usage = "FROM TO",
     .summary = "hit, fraction (1 on a miss), point, normal, material, start_solid",
     .point_count = 2,
     .answer = answer_ray},
    {.name = "gate",
     .usage = "NAME open|closed",
     .summary = "ok, which is false if there is no such gate; it holds for the lines that follow",
     .word_count = 2,
     .answer = answer_gate},
    {0},
};
