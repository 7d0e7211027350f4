// The walk over a level's layers, and what objects and tiles share on their way to becoming shapes.
#include "cooker/import/tiled/mark.h"

#include "cooker/import/image/image.h"

#include <string.h>

source_shape cook_tiled_style(tiled_marker *marker, const tiled_verdict *verdict, const cubby_place *place)
{
    static const source_shape_role roles[] = {
        [SOURCE_OUTCOME_ONE_WAY] = SOURCE_SHAPE_ONE_WAY,
        [SOURCE_OUTCOME_SENSOR] = SOURCE_SHAPE_SENSOR,
        [SOURCE_OUTCOME_GATE] = SOURCE_SHAPE_GATE,
    };
    source_shape style = {.role = roles[verdict->outcome], .owner = CUBBY_NONE};
    if (verdict->material != NULL) {
        const bool is_solid = style.role != SOURCE_SHAPE_SENSOR;
        style.material = cook_use_material(marker->cook, marker->source, verdict->material, is_solid, place);
    }
    return style;
}

// One of a solid tile's shapes may have markings of its own, as the spikes on top of a block do.
static tiled_verdict refine(tiled_marker *marker, tiled_verdict verdict, const tiled_object *shape)
{
    if (verdict.reason >= REASON_RULE || verdict.outcome == SOURCE_OUTCOME_GATE) {
        return verdict;
    }
    const source_property *material = cook_tiled_find_property(shape->properties, "material");
    const char *name = cook_tiled_marking_text(marker->cook, material);
    verdict.material = name != NULL ? name : verdict.material;
    if (verdict.outcome == SOURCE_OUTCOME_SOLID && cook_tiled_one_way_flag(shape->properties) == TILED_ON) {
        verdict.outcome = SOURCE_OUTCOME_ONE_WAY;
    }
    if (cook_tiled_truth(cook_tiled_find_property(shape->properties, "sensor")) == TILED_ON) {
        verdict.outcome = SOURCE_OUTCOME_SENSOR;
    }
    return verdict;
}

bool cook_tiled_trace_tile(tiled_marker *marker, const tiled_verdict *verdict, tiled_cell cell, tiled_transform picture,
                           const cubby_place *place)
{
    if (verdict->polygon != NULL) {
        cook_tiled_trace_points(marker->cook, &marker->outlines, cook_tiled_style(marker, verdict, place),
                                verdict->polygon->items, verdict->polygon->count, picture);
        return true;
    }
    const tiled_tile *tile = cook_tiled_find_tile(cell);
    for (size_t i = 0; tile != NULL && i < tile->shapes.count; i++) {
        const tiled_object *shape = &tile->shapes.items[i];
        const tiled_verdict refined = refine(marker, *verdict, shape);
        cook_tiled_trace(marker->cook, &marker->outlines, cook_tiled_style(marker, &refined, place), shape,
                         cook_tiled_compose(picture, cook_tiled_shape_transform(cell, shape)));
        cook_tiled_check_point_count(marker->cook, marker->outlines.points.count, place);
    }
    return tile != NULL && tile->shapes.count > 0;
}

void cook_tiled_emit(tiled_marker *marker, source_shape shape, cook_vec2 offset, const cubby_place *place)
{
    source_plane *plane = &marker->source->plane;
    const size_t count = plane->points.count + shape.point_count;
    cook_tiled_check_point_count(marker->cook, count, place);
    COOK_RESERVE(marker->cook, plane->points, count);
    cook_vec2 *points = plane->points.items + plane->points.count;
    for (uint32_t i = 0; i < shape.point_count; i++) {
        points[i] = cook_tiled_add(marker->outlines.points.items[shape.first_point + i], offset);
    }
    cook_tiled_check_box(marker->cook, cook_tiled_bound(points, shape.point_count), place);
    shape.first_point = (uint32_t)plane->points.count;
    shape.centers[0] = cook_tiled_add(shape.centers[0], offset);
    shape.centers[1] = cook_tiled_add(shape.centers[1], offset);
    plane->points.count = count;
    COOK_PUSH(marker->cook, plane->shapes, shape);
}

static void review_shared_gate(const tiled_marker *marker, const source_gate *shared, const char *needs,
                               const cubby_place *place)
{
    if (strcmp(shared->needs != NULL ? shared->needs : "", needs != NULL ? needs : "") != 0) {
        cook_report(marker->cook, CODE_DUPLICATE_GATE, place,
                    "Give each door a name of its own, with `gate` on the object or in its rule.",
                    "this is part of gate \"%s\", whose first part needs another key, and so decides", shared->name);
    }
}

uint32_t cook_tiled_add_gate(tiled_marker *marker, const tiled_verdict *verdict, source_gate gate)
{
    const uint32_t shared = verdict->shares_gate ? cook_find_gate(marker->source, gate.name) : CUBBY_NONE;
    if (shared != CUBBY_NONE) {
        review_shared_gate(marker, &marker->source->gates.items[shared], verdict->needs, &gate.place);
        return shared;
    }
    gate.needs = verdict->needs;
    gate.open = verdict->open;
    gate.material = cook_tiled_style(marker, verdict, &gate.place).material;
    return cook_add_gate(marker->cook, marker->source, &gate);
}

static void emit_object(tiled_marker *marker, const tiled_verdict *verdict, uint32_t index)
{
    source_level *source = marker->source;
    const source_object *placed = &source->objects.items[index];
    uint32_t gate = CUBBY_NONE;
    uint32_t sensor = CUBBY_NONE;
    if (verdict->outcome == SOURCE_OUTCOME_GATE) {
        const source_gate made = {
            .name = verdict->gate, .object = index, .center = placed->center, .place = placed->place};
        gate = cook_tiled_add_gate(marker, verdict, made);
    }
    for (size_t i = 0; i < marker->outlines.shapes.count; i++) {
        source_shape shape = marker->outlines.shapes.items[i];
        if (shape.role == SOURCE_SHAPE_SENSOR && sensor == CUBBY_NONE) {
            sensor = (uint32_t)source->sensors.count;
            COOK_PUSH(marker->cook, source->sensors,
                      (source_sensor){placed->name, shape.material, index, placed->layer});
        }
        shape.owner = shape.role == SOURCE_SHAPE_SENSOR ? sensor : gate;
        shape.origin = (source_origin){.layer = placed->layer, .object = index};
        cook_tiled_emit(marker, shape, (cook_vec2){0, 0}, &placed->place);
    }
}

static void mark_object(tiled_marker *marker, uint32_t index)
{
    const tiled_object *object = &marker->level->objects.items[index];
    source_object *placed = &marker->source->objects.items[index];
    const source_layer *layer = &marker->source->map.layers.items[placed->layer];
    tiled_verdict verdict = cook_tiled_judge(marker, (tiled_subject){placed->layer, object, object->cell});
    placed->roles = verdict.roles;
    cook_tiled_review_object(marker, &verdict, index);
    if (verdict.outcome != SOURCE_OUTCOME_EMPTY && !cook_tiled_has_extent(object)) {
        verdict = (tiled_verdict){.outcome = SOURCE_OUTCOME_EMPTY, .reason = REASON_NO_SIZE};
    }
    cook_tiled_tally(marker, placed->layer, &verdict, 1);
    if (verdict.outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    marker->outlines.shapes.count = 0;
    marker->outlines.points.count = 0;
    if (object->shape != SOURCE_OBJECT_TILE ||
        !cook_tiled_trace_tile(marker, &verdict, object->cell, cook_tiled_object_picture(layer, object),
                               &placed->place)) {
        cook_tiled_trace(marker->cook, &marker->outlines, cook_tiled_style(marker, &verdict, &placed->place), object,
                         cook_tiled_object_transform(layer, object));
    }
    emit_object(marker, &verdict, index);
}

static cook_file read_mask(const tiled_marker *marker, uint32_t index)
{
    const source_layer *layer = &marker->source->map.layers.items[index];
    const tiled_layer *extra = &marker->level->layers.items[index];
    if (layer->repeat_x || layer->repeat_y) {
        cook_fail(marker->cook, CODE_BAD_VALUE, &extra->place, "Turn off Repeat X and Repeat Y.",
                  "the layer is a mask, so it cannot repeat without end");
    }
    cook_file file = {0};
    const char *failure =
        extra->image_path != NULL ? cook_try_read_file(marker->cook, extra->image_path, &file) : "it is missing";
    if (failure != NULL) {
        cook_fail(marker->cook, CODE_MISSING_REFERENCE, &extra->place, "Point the layer to a PNG file.",
                  "the layer is a mask, but its picture cannot be read: %s", failure);
    }
    return file;
}

// An image layer is only a picture, unless a rule makes it a mask.
static void mark_image(tiled_marker *marker, uint32_t index)
{
    tiled_verdict verdict = {.reason = REASON_NONE};
    for (uint32_t i = 0; i < marker->settings->rules.count; i++) {
        if (cook_tiled_rule_matches(marker, i, (tiled_subject){.layer = index})) {
            const char *material = marker->settings->rules.items[i].material;
            verdict.reason = REASON_RULE + i;
            verdict.material = material != NULL ? material : verdict.material;
        }
    }
    if (verdict.reason == REASON_NONE) {
        return;
    }
    const source_layer *layer = &marker->source->map.layers.items[index];
    const cook_file file = read_mask(marker, index);
    const painted_request request = {
        .file = &file,
        .settings = &marker->settings->painted,
        .level = marker->source,
        .layer = index,
        .origin = layer->offset,
        .transparent_color = layer->image.transparent_color,
        .material = verdict.material != NULL ? verdict.material : marker->layers[index].material,
        .earlier_pixels = marker->mask_pixels,
    };
    const painted_summary summary = cook_paint_level(marker->cook, &request);
    cook_free(marker->cook, file.bytes);
    marker->mask_pixels += (uint64_t)summary.width * summary.height;
    if (summary.solid_pixels > 0) {
        verdict.outcome = SOURCE_OUTCOME_SOLID;
        cook_tiled_tally(marker, index, &verdict, summary.solid_pixels);
    }
    if (summary.passable_pixels > 0) {
        verdict.outcome = SOURCE_OUTCOME_PASSABLE;
        cook_tiled_tally(marker, index, &verdict, summary.passable_pixels);
    }
}

void cook_tiled_mark(tiled_level *level)
{
    cook_context *cook = level->cook;
    const size_t layer_count = level->layers.count;
    tiled_marker marker = {.cook = cook, .level = level, .source = level->source, .settings = level->settings};
    marker.layers = COOK_NEW(cook, tiled_layer_marks, layer_count);
    marker.rule_matched = COOK_NEW(cook, bool, level->settings->rules.count);
    for (uint32_t index = 0; index < layer_count; index++) {
        const source_layer *layer = &level->source->map.layers.items[index];
        cook_progress(cook, "mark", (double)index / (double)layer_count);
        cook_tiled_judge_layer(&marker, index);
        if (layer->kind == SOURCE_LAYER_TILES) {
            cook_tiled_mark_tiles(&marker, index);
        } else if (layer->kind == SOURCE_LAYER_IMAGE) {
            mark_image(&marker, index);
        }
        for (uint32_t i = 0; i < layer->object_count; i++) {
            mark_object(&marker, layer->first_object + i);
        }
    }
    cook_tiled_review_level(&marker);
    cook_free(cook, marker.outlines.shapes.items);
    cook_free(cook, marker.outlines.points.items);
}
