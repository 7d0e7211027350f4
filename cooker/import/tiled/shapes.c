// The walk over a level's layers, and what objects and tiles share on their way to becoming shapes.
#include "cooker/import/tiled/shapes.h"

#include "cooker/source/painted/painted.h"

static source_subject subject_of(uint32_t layer, const tiled_object *object, tiled_cell cell)
{
    const tiled_tile *tile = cook_tiled_find_tile(cell);
    source_subject subject = {.layer = layer, .is_object = object != NULL, .tile_id = cell.id};
    if (cell.tileset != NULL) {
        subject.tileset = cell.tileset->source.name;
    }
    if (tile != NULL) {
        subject.tile = &tile->source;
        subject.has_shapes = tile->shapes.count > 0;
        subject.properties = tile->source.properties;
    }
    if (object != NULL) {
        subject.id = object->id;
        subject.name = object->name;
        subject.class_name = object->class_name;
        subject.properties = object->properties;
        subject.own_property_count = object->own_property_count;
    }
    return subject;
}

source_verdict cook_tiled_judge_tile(tiled_builder *builder, uint32_t layer, tiled_cell cell)
{
    const source_subject subject = subject_of(layer, NULL, cell);
    const source_verdict verdict = cook_judge(&builder->judge, &subject);
    const uint32_t tile = cell.tileset != NULL ? cell.tileset->source.first_tile + cell.id : 0;
    cook_note_ruling(&builder->judge, &subject, &verdict,
                     (source_ruling){.tile = tile, .object = CUBBY_NONE, .brush = CUBBY_NONE});
    return verdict;
}

// One of a solid tile's shapes may have markings of its own, as the spikes on top of a block do.
static source_verdict refine(tiled_builder *builder, source_verdict verdict, const tiled_object *shape)
{
    if (verdict.reason >= REASON_RULE || verdict.outcome == SOURCE_OUTCOME_GATE) {
        return verdict;
    }
    const source_property *material = cook_find_property(shape->properties, "material");
    const char *name = cook_marking_text(builder->cook, material);
    verdict.material = name != NULL ? name : verdict.material;
    if (verdict.outcome == SOURCE_OUTCOME_SOLID && cook_one_way_marking(shape->properties) == SOURCE_ON) {
        verdict.outcome = SOURCE_OUTCOME_ONE_WAY;
    }
    cook_apply_own_side(&verdict, shape->properties);
    if (cook_property_truth(cook_find_property(shape->properties, "sensor")) == SOURCE_ON) {
        verdict.outcome = SOURCE_OUTCOME_SENSOR;
    }
    return verdict;
}

source_shape cook_tiled_style(tiled_builder *builder, const source_verdict *verdict, tiled_transform turn,
                              const cubby_place *place)
{
    source_shape style = cook_verdict_shape(&builder->judge, verdict, place);
    if (verdict->side_turns) {
        // A side is a normal, so it goes by the inverse of the transpose. Only its direction matters.
        const cook_vec2 side = style.side;
        const double sign = turn.x_axis.x * turn.y_axis.y < turn.x_axis.y * turn.y_axis.x ? -1 : 1;
        style.side = (cook_vec2){sign * (turn.y_axis.y * side.x - turn.x_axis.y * side.y),
                                 sign * (turn.x_axis.x * side.y - turn.y_axis.x * side.x)};
    }
    return style;
}

bool cook_tiled_trace_tile(tiled_builder *builder, const source_verdict *verdict, tiled_cell cell,
                           tiled_transform picture, const cubby_place *place)
{
    if (verdict->polygon != NULL) {
        cook_tiled_trace_points(builder->cook, &builder->outlines, cook_tiled_style(builder, verdict, picture, place),
                                verdict->polygon->items, verdict->polygon->count, picture);
        return true;
    }
    const tiled_tile *tile = cook_tiled_find_tile(cell);
    for (size_t i = 0; tile != NULL && i < tile->shapes.count; i++) {
        const tiled_object *shape = &tile->shapes.items[i];
        const source_verdict refined = refine(builder, *verdict, shape);
        cook_tiled_trace(builder->cook, &builder->outlines, cook_tiled_style(builder, &refined, picture, place), shape,
                         cook_tiled_compose(picture, cook_tiled_shape_transform(cell, shape)));
        cook_tiled_check_point_count(builder->cook, builder->outlines.points.count, place);
    }
    return tile != NULL && tile->shapes.count > 0;
}

void cook_tiled_emit(tiled_builder *builder, source_shape shape, cook_vec2 offset, const cubby_place *place)
{
    source_plane *plane = &builder->source->plane;
    const size_t count = plane->points.count + shape.point_count;
    cook_tiled_check_point_count(builder->cook, count, place);
    COOK_RESERVE(builder->cook, plane->points, count);
    cook_vec2 *points = plane->points.items + plane->points.count;
    for (uint32_t i = 0; i < shape.point_count; i++) {
        points[i] = cook_tiled_add(builder->outlines.points.items[shape.first_point + i], offset);
    }
    cook_tiled_check_box(builder->cook, cook_tiled_bound(points, shape.point_count), place);
    shape.first_point = (uint32_t)plane->points.count;
    shape.centers[0] = cook_tiled_add(shape.centers[0], offset);
    shape.centers[1] = cook_tiled_add(shape.centers[1], offset);
    plane->points.count = count;
    COOK_PUSH(builder->cook, plane->shapes, shape);
}

static void emit_object(tiled_builder *builder, const source_verdict *verdict, uint32_t index)
{
    source_level *source = builder->source;
    const source_object *placed = &source->objects.items[index];
    uint32_t gate = CUBBY_NONE;
    uint32_t sensor = CUBBY_NONE;
    if (verdict->outcome == SOURCE_OUTCOME_GATE) {
        const source_gate made = {
            .name = verdict->gate, .object = index, .center = placed->center, .place = placed->place};
        gate = cook_verdict_gate(&builder->judge, verdict, made);
    }
    for (size_t i = 0; i < builder->outlines.shapes.count; i++) {
        source_shape shape = builder->outlines.shapes.items[i];
        if (shape.role == SOURCE_SHAPE_SENSOR && sensor == CUBBY_NONE) {
            sensor = (uint32_t)source->sensors.count;
            COOK_PUSH(builder->cook, source->sensors,
                      (source_sensor){placed->name, shape.material, index, placed->layer});
        }
        shape.owner = shape.role == SOURCE_SHAPE_SENSOR ? sensor : gate;
        shape.origin = (source_origin){.layer = placed->layer, .object = index};
        cook_tiled_emit(builder, shape, (cook_vec2){0, 0}, &placed->place);
    }
}

static void build_object(tiled_builder *builder, uint32_t index)
{
    const tiled_object *object = &builder->level->objects.items[index];
    source_object *placed = &builder->source->objects.items[index];
    const source_layer *layer = &builder->source->map.layers.items[placed->layer];
    const source_subject subject = subject_of(placed->layer, object, object->cell);
    source_verdict verdict = cook_judge(&builder->judge, &subject);
    placed->roles = verdict.roles;
    cook_tiled_review_object(builder, &verdict, index);
    if (verdict.outcome != SOURCE_OUTCOME_EMPTY && !cook_tiled_has_extent(object)) {
        verdict = (source_verdict){.outcome = SOURCE_OUTCOME_EMPTY, .reason = REASON_NO_SIZE};
    }
    cook_tally(&builder->judge, placed->layer, &verdict, 1);
    cook_note_ruling(&builder->judge, &subject,
                     cook_tiled_has_extent(object) ? &verdict : &(source_verdict){.reason = REASON_NO_SIZE},
                     (source_ruling){.object = index, .brush = CUBBY_NONE});
    if (verdict.outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    builder->outlines.shapes.count = 0;
    builder->outlines.points.count = 0;
    const bool is_tile = object->shape == SOURCE_OBJECT_TILE;
    const tiled_transform turn =
        is_tile ? cook_tiled_object_picture(layer, object) : cook_tiled_object_transform(layer, object);
    if (!is_tile || !cook_tiled_trace_tile(builder, &verdict, object->cell, turn, &placed->place)) {
        cook_tiled_trace(builder->cook, &builder->outlines, cook_tiled_style(builder, &verdict, turn, &placed->place),
                         object, cook_tiled_object_transform(layer, object));
    }
    emit_object(builder, &verdict, index);
}

static cook_file read_mask(const tiled_builder *builder, uint32_t index)
{
    const source_layer *layer = &builder->source->map.layers.items[index];
    const tiled_layer *extra = &builder->level->layers.items[index];
    if (layer->repeat_x || layer->repeat_y) {
        cook_fail(builder->cook, CODE_BAD_VALUE, &extra->place, "Turn off Repeat X and Repeat Y.",
                  "the layer is a mask, so it cannot repeat without end");
    }
    cook_file file = {0};
    const char *failure =
        extra->image_path != NULL ? cook_try_read_file(builder->cook, extra->image_path, &file) : "it is missing";
    if (failure != NULL) {
        cook_fail(builder->cook, CODE_MISSING_REFERENCE, &extra->place, "Point the layer to a PNG file.",
                  "the layer is a mask, but its picture cannot be read: %s", failure);
    }
    return file;
}

// An image layer is only a picture, unless a rule makes it a mask.
static void build_image(tiled_builder *builder, uint32_t index)
{
    source_verdict verdict = {.reason = REASON_NONE};
    for (uint32_t i = 0; i < builder->judge.settings->rules.count; i++) {
        if (cook_rule_matches(&builder->judge, i, &(source_subject){.layer = index})) {
            const char *material = builder->judge.settings->rules.items[i].material;
            verdict.reason = REASON_RULE + i;
            verdict.material = material != NULL ? material : verdict.material;
        }
    }
    if (verdict.reason == REASON_NONE) {
        return;
    }
    const source_layer *layer = &builder->source->map.layers.items[index];
    const cook_file file = read_mask(builder, index);
    const painted_request request = {
        .file = &file,
        .settings = &builder->judge.settings->painted,
        .level = builder->source,
        .layer = index,
        .origin = layer->offset,
        .transparent_color = layer->image.transparent_color,
        .material = verdict.material != NULL ? verdict.material : builder->judge.markings[index].material,
        .earlier_pixels = builder->mask_pixels,
    };
    const painted_summary summary = cook_paint_level(builder->cook, &request);
    cook_free(builder->cook, file.bytes);
    builder->mask_pixels += (uint64_t)summary.width * summary.height;
    if (summary.solid_pixels > 0) {
        verdict.outcome = SOURCE_OUTCOME_SOLID;
        cook_tally(&builder->judge, index, &verdict, summary.solid_pixels);
    }
    if (summary.passable_pixels > 0) {
        verdict.outcome = SOURCE_OUTCOME_PASSABLE;
        cook_tally(&builder->judge, index, &verdict, summary.passable_pixels);
    }
}

void cook_tiled_build_shapes(tiled_level *level)
{
    cook_context *cook = level->cook;
    const size_t layer_count = level->layers.count;
    tiled_builder builder = {.cook = cook, .level = level, .source = level->source};
    builder.judge = cook_new_judge(cook, level->source, level->settings, level->source->map.layers.items, layer_count);
    for (uint32_t index = 0; index < layer_count; index++) {
        const source_layer *layer = &level->source->map.layers.items[index];
        cook_progress(cook, "mark", (double)index / (double)layer_count);
        cook_judge_layer(&builder.judge, index, level->part_paths.items[layer->part]);
        if (layer->kind == SOURCE_LAYER_TILES) {
            cook_tiled_build_tiles(&builder, index);
        } else if (layer->kind == SOURCE_LAYER_IMAGE) {
            build_image(&builder, index);
        }
        for (uint32_t i = 0; i < layer->object_count; i++) {
            build_object(&builder, layer->first_object + i);
        }
    }
    cook_tiled_review_level(&builder);
    cook_free(cook, builder.outlines.shapes.items);
    cook_free(cook, builder.outlines.points.items);
}
