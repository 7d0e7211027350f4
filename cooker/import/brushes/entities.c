// Each entity becomes an object, and each of its brushes a body of the kind that the rules decide.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/brushes/level.h"
#include "cooker/source/gates.h"

#include <string.h>

// The game lifts a player by this much on arrival, so a destination may be drawn on the floor.
#define TELEPORT_RISE 27

typedef struct kind_meaning {
    source_outcome outcome;
    const char *material;
    const char *cause;
} kind_meaning;

static const kind_meaning meanings[] = {
    [MAP_HINT] = {SOURCE_OUTCOME_EMPTY, NULL, "a texture or flag that only guides a compiler"},
    [MAP_TRIGGER] = {SOURCE_OUTCOME_SENSOR, NULL, "a trigger's class or texture"},
    [MAP_DECOR] = {SOURCE_OUTCOME_EMPTY, NULL, "an illusion's class or texture"},
    [MAP_DOOR] = {SOURCE_OUTCOME_GATE, "door", "a door's class"},
    [MAP_LIFT] = {SOURCE_OUTCOME_SOLID, "mover", "a lift's class"},
    [MAP_MOVER] = {SOURCE_OUTCOME_GATE, "mover", "the class of something that moves"},
    [MAP_WATER] = {SOURCE_OUTCOME_PASSABLE, "water", "a water texture, flag or class"},
    [MAP_SLIME] = {SOURCE_OUTCOME_PASSABLE, "slime", "a slime texture or flag"},
    [MAP_LAVA] = {SOURCE_OUTCOME_PASSABLE, "lava", "a lava texture or flag"},
    [MAP_CLIP] = {SOURCE_OUTCOME_SOLID, "clip", "a clip texture or flag"},
    [MAP_SKY] = {SOURCE_OUTCOME_SOLID, NULL, "a sky texture or flag"},
    [MAP_REMOVABLE_WALL] = {SOURCE_OUTCOME_GATE, "wall", "a wall that the game removes"},
    [MAP_REMOVABLE_CLIP] = {SOURCE_OUTCOME_GATE, "clip", "clip that the game removes"},
    [MAP_SOLID] = {SOURCE_OUTCOME_SOLID, NULL, "the default for brushes"},
};

// One brush or patch on its way to becoming a body.
typedef struct brush_job {
    map_level *build;
    map_placed *placed;
    const map_brush *brush;
    source_subject subject;
    map_kind kind;
    source_verdict verdict;
    source_body body;
} brush_job;

static source_verdict judge_brush(const brush_job *job, const source_subject *subject)
{
    source_verdict verdict = {
        .outcome = meanings[job->kind].outcome, .reason = REASON_FORMAT, .cause = meanings[job->kind].cause};
    if (job->build->judge.settings->no_defaults && verdict.outcome != SOURCE_OUTCOME_SENSOR) {
        verdict = (source_verdict){.reason = REASON_SWITCHED_OFF};
    }
    return cook_refine_verdict(&job->build->judge, subject, verdict);
}

static void choose_effect(brush_job *job)
{
    static const source_body_effect effects[] = {
        [SOURCE_OUTCOME_EMPTY] = SOURCE_BODY_AIR,     [SOURCE_OUTCOME_SOLID] = SOURCE_BODY_ROCK,
        [SOURCE_OUTCOME_PASSABLE] = SOURCE_BODY_FILL, [SOURCE_OUTCOME_SENSOR] = SOURCE_BODY_SENSOR,
        [SOURCE_OUTCOME_GATE] = SOURCE_BODY_GATE,
    };
    map_level *build = job->build;
    const source_outcome outcome = job->verdict.outcome;
    if (outcome == SOURCE_OUTCOME_ONE_WAY) {
        cook_fail(build->cook, CODE_BAD_VALUE, &job->body.place, "Make it solid, or give the rule a \"map\" pattern.",
                  "a rule or a key makes this brush one-way, which only a 2D level can be");
    }
    const bool is_default = job->verdict.reason == REASON_FORMAT;
    const char *material = is_default ? meanings[job->kind].material : NULL;
    job->body.effect = effects[outcome];
    if (outcome == SOURCE_OUTCOME_GATE && material == NULL) {
        material = meanings[MAP_DOOR].material;
    } else if (outcome == SOURCE_OUTCOME_SOLID && job->brush->rows > 0) {
        material = material != NULL ? material : "patch";
    } else if (outcome == SOURCE_OUTCOME_SOLID && is_default && job->kind != MAP_SOLID) {
        job->body.effect = job->kind == MAP_SKY ? SOURCE_BODY_SKY : SOURCE_BODY_FILL;
    }
    material = job->verdict.material != NULL ? job->verdict.material : material;
    if (material != NULL && outcome != SOURCE_OUTCOME_EMPTY) {
        const bool is_solid = outcome == SOURCE_OUTCOME_SOLID || outcome == SOURCE_OUTCOME_GATE;
        job->body.material = cook_use_material(build->cook, build->level, material, is_solid, &job->body.place);
    }
}

// A rule that gives a texture a material covers the faces that have it, and not the rest of their brush.
static uint32_t face_material(const brush_job *job, const char *const *texture)
{
    if (job->body.material == CUBBY_NONE || job->body.effect != SOURCE_BODY_ROCK) {
        return job->body.material;
    }
    source_subject face = job->subject;
    face.textures = texture;
    face.texture_count = 1;
    const char *material = judge_brush(job, &face).material;
    return material != NULL ? cook_use_material(job->build->cook, job->build->level, material, true, &job->body.place)
                            : CUBBY_NONE;
}

static uint32_t add_body(brush_job *job)
{
    map_level *build = job->build;
    source_skin skin = cook_plain_skin();
    if (job->brush->rows > 0) {
        skin.texture = job->subject.textures[0];
        skin.material = job->body.material;
        skin.wall = job->body.effect != SOURCE_BODY_GATE;
        const uint32_t index = cook_begin_body(build->cook, &build->level->carving, &job->body);
        cook_map_add_patch(build, job->brush, &skin);
        return index;
    }
    source_brush_face *faces = COOK_NEW(build->cook, source_brush_face, job->brush->face_count);
    for (uint32_t i = 0; i < job->brush->face_count; i++) {
        const map_face *face = &build->map->faces.items[job->brush->first_face + i];
        skin.texture = job->subject.textures[i];
        skin.material = face_material(job, &job->subject.textures[i]);
        faces[i] = (source_brush_face){face->normal, face->point, skin};
    }
    const uint32_t index =
        cook_add_brush(build->cook, &build->level->carving, &job->body, faces, job->brush->face_count);
    cook_free(build->cook, faces);
    return index;
}

// A door that the defaults found gets its gate later, once it is known which doors open together.
static uint32_t find_owner(const brush_job *job, const source_body *body)
{
    map_level *build = job->build;
    map_placed *placed = job->placed;
    if (body->effect == SOURCE_BODY_SENSOR && placed->sensor == CUBBY_NONE) {
        const uint32_t material = body->material != CUBBY_NONE ? body->material : 0;
        placed->sensor = (uint32_t)build->level->sensors.count;
        COOK_PUSH(build->cook, build->level->sensors,
                  (source_sensor){job->subject.name, material, placed->object, CUBBY_NONE});
    }
    if (body->effect != SOURCE_BODY_GATE) {
        return body->effect == SOURCE_BODY_SENSOR ? placed->sensor : CUBBY_NONE;
    }
    const source_gate gate = {
        .name = job->verdict.gate != NULL ? job->verdict.gate : job->subject.name,
        .needs = job->verdict.needs,
        .material = body->material,
        .object = placed->object,
        .open = job->verdict.open,
        .center = triple_between(body->minimum, body->maximum, 0.5),
        .place = body->place,
    };
    if (job->verdict.gate == NULL) {
        placed->gate = gate;
        return CUBBY_NONE;
    }
    return cook_use_gate(build->cook, build->level, &gate);
}

// Even a brush that is not kept is built, since its entity's place depends on it.
static void add_brush(brush_job *job)
{
    source_carving *carving = &job->build->level->carving;
    const size_t point_count = carving->points.count;
    const uint32_t index = add_body(job);
    if (index == CUBBY_NONE) {
        return;
    }
    source_body *body = &carving->bodies.items[index];
    if (body->polygon_count > 0) {
        cook_grow_box(&job->placed->box, body->minimum);
        cook_grow_box(&job->placed->box, body->maximum);
    }
    const bool is_sheet_kept = body->effect == SOURCE_BODY_ROCK || body->effect == SOURCE_BODY_GATE;
    if (body->effect == SOURCE_BODY_AIR || body->polygon_count == 0 || (!body->is_brush && !is_sheet_kept)) {
        carving->polygons.count = body->first_polygon;
        carving->points.count = point_count;
        carving->bodies.count = index;
        return;
    }
    body->owner = find_owner(job, body);
    if (!body->is_brush && body->effect == SOURCE_BODY_ROCK) {
        body->effect = SOURCE_BODY_SCREEN;
    }
}

static uint32_t add_brushes(map_level *build, uint32_t index, source_subject subject)
{
    const map_entity *entity = &build->map->entities.items[index];
    uint32_t roles = 0;
    for (uint32_t number = 0; number < entity->brush_count; number++) {
        brush_job job = {.build = build, .placed = &build->placed[index], .subject = subject};
        job.brush = &build->map->brushes.items[entity->first_brush + number];
        job.subject.textures = job.brush->face_count > 0 ? &build->map->textures.items[job.brush->first_face] : NULL;
        job.subject.texture_count = job.brush->face_count;
        job.kind = cook_map_brush_kind(build->map, entity, job.brush);
        job.verdict = judge_brush(&job, &job.subject);
        if (job.verdict.roles != 0 && job.kind == MAP_TRIGGER) {
            job.verdict.outcome = SOURCE_OUTCOME_SENSOR;
        }
        if (job.kind == MAP_REMOVABLE_CLIP && job.verdict.reason == REASON_FORMAT) {
            job.verdict.gate = cook_format(build->cook, "%s@clip", subject.name); // since a gate has one material
        }
        roles |= job.verdict.roles;
        job.body = cook_plain_body(SOURCE_BODY_AIR, &entity->place);
        job.body.place.line = job.brush->line;
        job.body.place.column = job.brush->column;
        job.body.name = build->level->objects.items[job.placed->object].name;
        job.body.object = job.placed->object;
        job.body.number = number;
        choose_effect(&job);
        cook_tally(&build->judge, subject.layer, &job.verdict, 1);
        cook_note_ruling(&build->judge, &job.subject, &job.verdict,
                         (source_ruling){.object = job.placed->object,
                                         .brush = number,
                                         .texture = job.subject.textures != NULL ? job.subject.textures[0] : NULL});
        cook_progress(build->cook, "brushes",
                      (double)(entity->first_brush + number) / (double)build->map->brushes.count);
        if (job.kind != MAP_HINT || job.verdict.outcome != SOURCE_OUTCOME_EMPTY) {
            add_brush(&job);
        }
    }
    return roles;
}

static bool read_origin(cook_context *cook, const map_entity *entity, triple *origin)
{
    const char *text = cook_map_value(entity, "origin");
    const char *at = text;
    double numbers[3] = {0};
    for (size_t i = 0; i < 3 && at != NULL; i++) {
        at = i == 0 || *at == ' ' || *at == '\t' ? cook_parse_number(at + strspn(at, " \t"), &numbers[i]) : NULL;
    }
    const triple read = {numbers[0], numbers[1], numbers[2]};
    if (at != NULL && at[strspn(at, " \t")] == '\0' && triple_largest(read) <= COOK_MOST_COORDINATE) {
        *origin = read;
        return true;
    }
    if (text != NULL) {
        cook_report(cook, CODE_BAD_ORIGIN, &entity->place, "Write it as three numbers, as in \"64 -128 24\".",
                    "the origin \"%s\" is not a point within %d units, so it is taken as 0 0 0", text,
                    COOK_MOST_COORDINATE);
    }
    return false;
}

// In a map for deathmatch the exit only names the next map, and is often put where no one can touch it.
static uint32_t default_roles(const map_level *build, const char *class_name)
{
    if (MAP_MATCHES(class_name, "info_player*", "team_CTF_*spawn", "team_CTF_*player")) {
        return MAP_MATCHES(class_name, "*intermission") ? 0 : SOURCE_ROLE_SPAWN;
    }
    return MAP_MATCHES(class_name, "trigger_changelevel") && !build->is_for_deathmatch ? SOURCE_ROLE_GOAL : 0;
}

static const char *default_key(const map_entity *entity)
{
    if (MAP_MATCHES(entity->class_name, "item_key1", "item_key2")) {
        return MAP_MATCHES(entity->class_name, "item_key1") ? "silver" : "gold";
    }
    return NULL;
}

static source_object *add_object(map_level *build, const map_entity *entity, map_placed *placed)
{
    static const char *const name_keys[] = {"targetname", "_tb_name", "name"};
    placed->object = (uint32_t)build->level->objects.count;
    source_object *object = cook_add_point_object(build->cook, build->level, (triple){0}, &entity->place);
    object->id = entity->place.object_id;
    object->class_name = entity->class_name;
    object->properties = entity->keys;
    for (size_t i = 0; i < COOK_LENGTH(name_keys) && object->name == NULL; i++) {
        object->name = cook_map_value(entity, name_keys[i]);
    }
    // On a door, games use `key` for the one that it needs.
    const bool gives_key = entity->brush_count == 0 && cook_map_value(entity, "key") != NULL;
    object->key = gives_key ? cook_map_value(entity, "key") : default_key(entity);
    return object;
}

void cook_map_add_entity(map_level *build, uint32_t index)
{
    cook_context *cook = build->cook;
    const map_entity *entity = &build->map->entities.items[index];
    map_placed *placed = &build->placed[index];
    source_object *object = add_object(build, entity, placed);
    const source_subject subject = {
        .layer = placed->layer,
        .is_object = true,
        .id = object->id,
        .name = object->name != NULL ? object->name : cook_format(cook, "%s@%u", entity->class_name, object->id),
        .class_name = entity->class_name,
        .properties = entity->keys,
    };
    placed->box = cook_empty_box();
    placed->sensor = CUBBY_NONE;
    placed->first_body = (uint32_t)build->level->carving.bodies.count;
    const source_verdict whole = cook_refine_verdict(
        &build->judge, &subject, (source_verdict){.roles = default_roles(build, entity->class_name)});
    // A rule that makes an exit a sensor, or gives it a material, does not take its role away.
    const bool keeps_role = whole.roles == 0 && whole.outcome != SOURCE_OUTCOME_EMPTY;
    object->roles =
        (keeps_role ? default_roles(build, entity->class_name) : whole.roles) | add_brushes(build, index, subject);
    placed->body_count = (uint32_t)build->level->carving.bodies.count - placed->first_body;

    const bool has_origin = read_origin(cook, entity, &object->position);
    object->center = object->position;
    if (placed->box.low[0] <= placed->box.high[0]) {
        const double *low = placed->box.low;
        const double *high = placed->box.high;
        object->center = triple_between((triple){low[0], low[1], low[2]}, (triple){high[0], high[1], high[2]}, 0.5);
        object->position = has_origin ? object->position : object->center;
    } else if (entity->brush_count == 0 && (has_origin || object->roles != 0)) {
        object->center.z += MAP_MATCHES(entity->class_name, "info_teleport_destination") ? TELEPORT_RISE : 0;
        COOK_PUSH(cook, build->level->carving.occupants, placed->object);
    }
    object->place = cook_place_at3(&entity->place, object->center);
}
