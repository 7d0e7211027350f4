// A mesh becomes walls, or a volume.
#include "cooker/base/limits.h"
#include "cooker/import/gltf/level.h"
#include "cooker/source/gates.h"

// Whether the triangles enclose something: their areas cancel, as vectors, and their volume does not.
static bool is_closed(const gltf_triangles *triangles)
{
    triple sum = {0};
    double area = 0;
    double volume = 0;
    for (size_t i = 0; i < triangles->count; i++) {
        const triple *corners = triangles->items[i].corners;
        const triple normal =
            triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0]));
        sum = triple_add(sum, normal);
        area += triple_length(normal);
        volume += triple_dot(normal, triple_subtract(corners[0], triangles->items[0].corners[0]));
    }
    return triple_length(sum) <= 1e-6 * area && fabs(volume) > 1e-6 * area * sqrt(area);
}

static source_skin skin_of(gltf_import *import, const source_verdict *verdict, const source_body *body, triple center)
{
    source_skin skin = cook_plain_skin();
    skin.wall = verdict->outcome != SOURCE_OUTCOME_GATE;
    if (verdict->outcome == SOURCE_OUTCOME_ONE_WAY) {
        cook_fail(import->cook, CODE_BAD_VALUE, &body->place, "Make it solid, or give the rule a \"map\" pattern.",
                  "a rule or a property makes this mesh one-way, which only a 2D level can be");
    }
    if (verdict->material != NULL) {
        const bool is_solid = verdict->outcome != SOURCE_OUTCOME_SENSOR && verdict->outcome != SOURCE_OUTCOME_PASSABLE;
        skin.material = cook_use_material(import->cook, import->level, verdict->material, is_solid, &body->place);
    }
    if (verdict->outcome == SOURCE_OUTCOME_GATE) {
        const source_gate gate = {verdict->gate, verdict->needs, skin.material, body->object,
                                  verdict->open, center,         body->place};
        skin.gate = cook_use_gate(import->cook, import->level, &gate);
    }
    return skin;
}

// A closed mesh that is a sensor or a liquid all over is a volume. Anything else is walls.
static void choose_effect(gltf_import *import, const source_subject *subject, const source_verdict *verdict,
                          source_body *body)
{
    const bool is_sensor = verdict->outcome == SOURCE_OUTCOME_SENSOR;
    if ((!is_sensor && verdict->outcome != SOURCE_OUTCOME_PASSABLE) || !is_closed(&import->triangles)) {
        return;
    }
    body->effect = is_sensor ? SOURCE_BODY_SENSOR : SOURCE_BODY_FILL;
    body->material = skin_of(import, verdict, body, (triple){0}).material;
    if (is_sensor) {
        body->owner = (uint32_t)import->level->sensors.count;
        const uint32_t material = body->material != CUBBY_NONE ? body->material : 0;
        COOK_PUSH(import->cook, import->level->sensors,
                  (source_sensor){subject->name, material, body->object, CUBBY_NONE});
    }
}

static source_verdict judge_whole(gltf_import *import, const source_subject *subject)
{
    uint32_t material = import->triangles.items[0].material;
    for (size_t i = 1; i < import->triangles.count; i++) {
        material = import->triangles.items[i].material == material ? material : CUBBY_NONE;
    }
    return cook_gltf_judge_part(import, *subject, material);
}

void cook_gltf_add_body(gltf_import *import, const source_subject *subject, source_body body)
{
    const gltf_triangle *triangles = import->triangles.items;
    const size_t count = import->triangles.count;
    const source_verdict whole = judge_whole(import, subject);
    choose_effect(import, subject, &whole, &body);
    source_carving *carving = &import->level->carving;
    const uint32_t index = cook_begin_body(import->cook, carving, &body);
    const triple center =
        body.object != CUBBY_NONE ? import->level->objects.items[body.object].center : triangles[0].corners[0];
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t material = triangles[first].material;
        while (end < count && triangles[end].material == material) {
            end++;
        }
        const bool is_walls = body.effect == SOURCE_BODY_WALLS;
        const source_verdict verdict = is_walls ? cook_gltf_judge_part(import, *subject, material) : whole;
        if (is_walls && verdict.outcome == SOURCE_OUTCOME_SENSOR) {
            cook_report(import->cook, CODE_SHAPE_WITHOUT_SIZE, &body.place, "Close the mesh, and mark the whole node.",
                        "a mesh is marked as \"sensor\", but it encloses nothing and so does nothing");
        } else if (verdict.outcome != SOURCE_OUTCOME_EMPTY) {
            source_skin skin = is_walls ? skin_of(import, &verdict, &body, center) : cook_plain_skin();
            skin.texture = material != CUBBY_NONE ? import->materials[material].name : NULL;
            for (size_t i = first; i < end; i++) {
                cook_add_body_polygon(import->cook, carving, triangles[i].corners, 3, &skin);
            }
        }
    }
    carving->bodies.count -= carving->bodies.items[index].polygon_count == 0;
}

// glTF repeats a vertex for each normal that it has, so they are joined by position.
static uint32_t *join_corners(gltf_import *import, const cubby_place *place)
{
    cook_context *cook = import->cook;
    source_volume *volume = &import->level->volume;
    const uint32_t first = (uint32_t)volume->vertices.count;
    uint32_t *corners = COOK_NEW(cook, uint32_t, 3 * import->triangles.count);
    cook_interner positions = {0};
    for (size_t i = 0; i < 3 * import->triangles.count; i++) {
        const triple point =
            triple_add(import->triangles.items[i / 3].corners[i % 3], (triple){0}); // clears a negative zero
        if (!triple_is_finite(point) || triple_largest(point) > COOK_MOST_COORDINATE) {
            cook_fail(cook, CODE_LIMIT_EXCEEDED, place, "Move it nearer to the origin, or use larger units.",
                      "a corner is not within %d units of the origin", COOK_MOST_COORDINATE);
        }
        corners[i] = first + cook_intern(cook, &positions, &point, sizeof point);
        if (corners[i] == volume->vertices.count) {
            COOK_PUSH(cook, volume->vertices, point);
        }
    }
    return corners;
}

void cook_gltf_add_volumes(gltf_import *import, const source_subject *subject, const source_body *body)
{
    const gltf_triangle *triangles = import->triangles.items;
    const source_verdict whole = judge_whole(import, subject);
    if (whole.outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    source_mesh mesh = {
        .cub = {.name = body->name, .material = CUBBY_NONE, .properties = subject->properties, .place = body->place},
        .face_count = (uint32_t)import->triangles.count};
    mesh.cub.solid = cook_solid_flag(subject->properties) == SOURCE_ON ||
                     (whole.outcome == SOURCE_OUTCOME_SOLID && whole.reason >= REASON_RULE);
    mesh.cub.trigger = whole.outcome == SOURCE_OUTCOME_SENSOR ? subject->name : NULL;
    if (whole.outcome == SOURCE_OUTCOME_PASSABLE) {
        mesh.cub.material = skin_of(import, &whole, body, (triple){0}).material;
    }
    source_face *faces = COOK_NEW(import->cook, source_face, mesh.face_count);
    for (uint32_t i = 0; i < mesh.face_count; i++) {
        const uint32_t material = triangles[i].material;
        if (i > 0 && material == triangles[i - 1].material) {
            faces[i] = faces[i - 1];
        } else {
            const source_verdict verdict = cook_gltf_judge_part(import, *subject, material);
            const bool blocks = verdict.outcome == SOURCE_OUTCOME_SOLID || verdict.outcome == SOURCE_OUTCOME_GATE;
            const source_skin skin =
                blocks ? skin_of(import, &verdict, body, triangles[i].corners[0]) : cook_plain_skin();
            faces[i] =
                (source_face){.corner_count = 3, .material = skin.material, .gate = skin.gate, .twin = CUBBY_NONE};
            faces[i].texture = material != CUBBY_NONE ? import->materials[material].name : NULL;
        }
        faces[i].first_corner = 3 * i;
    }
    mesh.faces = faces;
    mesh.corners = join_corners(import, &body->place);
    cook_add_mesh_volumes(import->cook, import->level, &mesh, &import->open);
}
