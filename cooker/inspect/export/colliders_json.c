// The colliders of a 2D level as JSON, grouped by role.
#include "cooker/inspect/export/export.h"

#include "cooker/text/json_writer.h"

typedef struct collider_export {
    json_writer json;
    const cubby_level *level;
    cubby_collider_role role; // that is being written
} collider_export;

// Begins the object of a shape, if it has the role in hand.
static bool begin_shape(collider_export *out, const cubby_collider *collider)
{
    if (collider->role != out->role) {
        return false;
    }
    cubby_material material;
    cubby_gate gate;
    cubby_sensor sensor;
    cook_begin_object(&out->json, NULL);
    if (cubby_get_material(out->level, collider->material, &material)) {
        cook_put_string(&out->json, "material", material.name);
    }
    if (cubby_get_gate(out->level, collider->gate, &gate)) {
        cook_put_string(&out->json, "gate", gate.name);
        cook_put_bool(&out->json, "open", gate.open);
    }
    if (cubby_get_sensor(out->level, collider->sensor, &sensor)) {
        cook_put_string(&out->json, "sensor", sensor.name);
        cook_put_index(&out->json, "sensor_index", collider->sensor);
    }
    if (collider->round != CUBBY_NONE) {
        cook_put_index(&out->json, "round", collider->round);
    }
    return true;
}

static void write_points(json_writer *json, const char *key, const cubby_vec2 *points, uint32_t count)
{
    cook_begin_array(json, key);
    for (uint32_t index = 0; index < count; index++) {
        cook_put_point2(json, NULL, points[index]);
    }
    cook_end_array(json);
}

static void write_boxes(collider_export *out)
{
    cook_begin_array(&out->json, "boxes");
    cubby_box_collider box;
    for (uint32_t index = 0; cubby_get_box_collider(out->level, index, &box); index++) {
        if (begin_shape(out, &box.collider)) {
            cook_put_float(&out->json, "x", box.minimum.x);
            cook_put_float(&out->json, "y", box.minimum.y);
            cook_put_double(&out->json, "width", (double)box.maximum.x - box.minimum.x);
            cook_put_double(&out->json, "height", (double)box.maximum.y - box.minimum.y);
            cook_end_object(&out->json);
        }
    }
    cook_end_array(&out->json);
}

static void write_polygons(collider_export *out)
{
    cook_begin_array(&out->json, "polygons");
    cubby_polygon_collider polygon;
    for (uint32_t index = 0; cubby_get_polygon_collider(out->level, index, &polygon); index++) {
        if (begin_shape(out, &polygon.collider)) {
            write_points(&out->json, "points", polygon.points, polygon.point_count);
            cook_end_object(&out->json);
        }
    }
    cook_end_array(&out->json);
}

static void write_chains(collider_export *out)
{
    cook_begin_array(&out->json, "chains");
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(out->level, index, &chain); index++) {
        if (!begin_shape(out, &chain.collider)) {
            continue;
        }
        cook_put_bool(&out->json, "loop", chain.loop);
        cook_put_bool(&out->json, "two_sided", chain.two_sided);
        write_points(&out->json, "points", chain.points, chain.point_count);
        if (!chain.loop) {
            cook_put_point2(&out->json, "before", chain.before);
            cook_put_point2(&out->json, "after", chain.after);
        }
        cook_end_object(&out->json);
    }
    cook_end_array(&out->json);
}

static void write_rounds(collider_export *out)
{
    cook_begin_array(&out->json, "rounds");
    cubby_round_collider round;
    for (uint32_t index = 0; cubby_get_round_collider(out->level, index, &round); index++) {
        if (begin_shape(out, &round.collider)) {
            write_points(&out->json, "centers", round.centers, 2);
            cook_put_float(&out->json, "radius", round.radius);
            cook_end_object(&out->json);
        }
    }
    cook_end_array(&out->json);
}

static void write_role(collider_export *out, cubby_collider_role role)
{
    out->role = role;
    write_boxes(out);
    write_polygons(out);
    write_chains(out);
    write_rounds(out);
}

cook_text cook_export_colliders_json(cook_context *cook, const cubby_level *level)
{
    static const char *const role_keys[] = {[CUBBY_COLLIDER_PLATFORM] = "platforms",
                                            [CUBBY_COLLIDER_GATE] = "gates",
                                            [CUBBY_COLLIDER_SENSOR] = "sensors",
                                            [CUBBY_COLLIDER_ZONE] = "zones"};
    collider_export out = {.json = {.cook = cook, .broken_depth = 2}, .level = level};
    cook_begin_object(&out.json, NULL);
    write_role(&out, CUBBY_COLLIDER_SOLID);
    for (size_t role = CUBBY_COLLIDER_PLATFORM; role < COOK_LENGTH(role_keys); role++) {
        out.json.broken_depth++;
        cook_begin_object(&out.json, role_keys[role]);
        write_role(&out, (cubby_collider_role)role);
        cook_end_object(&out.json);
        out.json.broken_depth--;
    }
    cook_end_object(&out.json);
    return out.json.text;
}
