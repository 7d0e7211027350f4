// Says which rule found what, and warns where the default rules have probably misread a designer.
#include "cooker/import/tiled/shapes.h"
#include "cooker/text/escape.h"

#include <inttypes.h>

// A name as a JSON string that matches it in a rule.
static const char *quote(cook_context *cook, const char *name)
{
    cook_text text = {0};
    cook_append_json_string(cook, &text, name);
    return text.items;
}

static const char *layer_remedy(cook_context *cook, const char *condition, const source_layer *layer, const char *make)
{
    return cook_format(cook, "%s, add to \"rules\" in cubby.json: {\"layer\": %s, \"make\": \"%s\"}", condition,
                       quote(cook, layer->name), make);
}

static const source_property *find_slope(const tiled_tile *tile)
{
    for (size_t i = 0; i < tile->source.properties.count; i++) {
        const source_property *property = &tile->source.properties.items[i];
        const bool is_blank = property->type == SOURCE_STRING && property->text[0] == 0;
        if (cook_has_word(property->name, " slope slopes ") && !is_blank &&
            cook_property_truth(property) != SOURCE_OFF) {
            return property;
        }
    }
    return NULL;
}

void cook_tiled_review_tile(tiled_builder *builder, const source_verdict *verdict, tiled_cell cell,
                            const cubby_place *place)
{
    cook_context *cook = builder->cook;
    tiled_tile *tile = cook_tiled_find_tile(cell);
    const bool is_empty = verdict->outcome == SOURCE_OUTCOME_EMPTY;
    if (tile != NULL && verdict->reason < REASON_RULE) {
        cook_review_markings(cook, builder->source, tile->source.properties, place);
    }
    if (tile == NULL || tile->slope_reported || tile->shapes.count > 0 || verdict->polygon != NULL ||
        (is_empty && verdict->reason != REASON_NONE)) {
        return;
    }
    const source_property *slope = find_slope(tile);
    if (slope == NULL) {
        return;
    }
    tile->slope_reported = true;
    const cook_vec2 size = cook_tiled_tile_size(cell);
    const char *value = cook_marking_text(cook, slope);
    const char *match =
        value != NULL
            ? cook_format(cook, "\"property\": %s, \"value\": %s", quote(cook, slope->name), quote(cook, value))
            : cook_format(cook, "\"tileset\": %s, \"tile\": %u", quote(cook, cell.tileset->source.name), cell.id);
    const char *remedy = cook_format(cook,
                                     "Draw its shape in Tiled, or add to \"rules\" in cubby.json, with the slope's own "
                                     "corners: {%s, \"polygon\": [[0, %.0f], [%.0f, 0], [%.0f, %.0f]]}",
                                     match, size.y, size.x, size.x, size.y);
    cook_report(cook, CODE_SLOPE_WITHOUT_SHAPE, place, remedy,
                "tile %u of tileset \"%s\" has the property \"%s\" but no collision shape, so it is %s", cell.id,
                cell.tileset->source.name, slope->name, is_empty ? "air" : "a whole block");
}

void cook_tiled_review_object(tiled_builder *builder, const source_verdict *verdict, uint32_t index)
{
    static const char *const marker_words = " exit goal finish spawn start checkpoint trigger portal teleport ";
    cook_context *cook = builder->cook;
    const tiled_object *object = &builder->level->objects.items[index];
    const cubby_place *place = &builder->source->objects.items[index].place;
    if (verdict->reason < REASON_RULE) {
        cook_review_markings(cook, builder->source, object->properties, place);
    }
    if (verdict->reason < REASON_RULE && verdict->needs != NULL && verdict->gate == NULL &&
        cook_tiled_has_extent(object)) {
        cook_report(cook, CODE_DOUBTFUL_MARKING, place, "If it is a door, give it the property `gate` too.",
                    "the property \"needs\" has no effect, since the object is not a gate");
    }
    if (verdict->outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    if (!cook_tiled_has_extent(object)) {
        // Points and labels are at home in a collision layer. A flattened shape was meant to block.
        const bool is_flat = object->shape != SOURCE_OBJECT_TEXT &&
                             (object->size.x != 0 || object->size.y != 0 || object->points.count > 1);
        if (is_flat || verdict->outcome == SOURCE_OUTCOME_GATE || verdict->outcome == SOURCE_OUTCOME_SENSOR) {
            cook_report(cook, CODE_SHAPE_WITHOUT_SIZE, place, "Give it a size, or draw a thin wall as a polyline.",
                        "the object is marked as \"%s\", but it has no area and so does nothing",
                        cook_outcome_name(verdict->outcome));
        }
        return;
    }
    const bool is_by_layer =
        verdict->reason == REASON_LAYER_FLAG || verdict->reason == REASON_LAYER_NAME || verdict->reason == REASON_GROUP;
    const bool has_class = cook_has_word(object->class_name, marker_words);
    if (is_by_layer && verdict->outcome == SOURCE_OUTCOME_SOLID &&
        (has_class || cook_has_word(object->name, marker_words))) {
        const char *word = quote(cook, has_class ? object->class_name : object->name);
        const char *remedy = cook_format(
            cook, "If it should not block, add to \"rules\" in cubby.json: {\"%s\": %s, \"make\": \"sensor\"}",
            has_class ? "class" : "name", word);
        cook_report(cook, CODE_DOUBTFUL_SOLID, place, remedy, "the object %s is a wall, only because of its layer",
                    word);
    }
}

static bool blocks(source_outcome outcome)
{
    return outcome == SOURCE_OUTCOME_SOLID || outcome == SOURCE_OUTCOME_ONE_WAY || outcome == SOURCE_OUTCOME_GATE;
}

typedef struct layer_counts {
    uint64_t all;
    uint64_t blocking;
    uint64_t by_shapes;
    uint64_t by_rule;
    uint64_t undecided;
} layer_counts;

static layer_counts count_layer(const tiled_builder *builder, const source_layer *layer)
{
    layer_counts counts = {0};
    for (size_t i = 0; i < layer->tallies.count; i++) {
        const source_tally *tally = &layer->tallies.items[i];
        counts.all += tally->count;
        counts.blocking += blocks(tally->outcome) ? tally->count : 0;
        counts.by_shapes +=
            blocks(tally->outcome) && tally->reason == cook_reason_name(&builder->judge, REASON_TILE_SHAPES)
                ? tally->count
                : 0;
        counts.by_rule += tally->is_by_rule ? tally->count : 0;
        counts.undecided += tally->reason == cook_reason_name(&builder->judge, REASON_NONE) ? tally->count : 0;
    }
    return counts;
}

static bool sounds_solid(const source_layer *layer)
{
    return cook_has_word(layer->name, " wall walls ground grounds platform platforms ") &&
           !cook_has_word(layer->name, " back fore ");
}

static void review_layer(tiled_builder *builder, uint32_t index, bool only_shapes)
{
    static const char *const loose_words =
        " coin coins gem gems item items pickup pickups collectibles ladder ladders ";
    cook_context *cook = builder->cook;
    const source_layer *layer = &builder->source->map.layers.items[index];
    const cubby_place *place = &builder->level->layers.items[index].place;
    const cubby_place bare = {.file = place->file, .line = place->line, .column = place->column};
    for (size_t i = 0; i < layer->tallies.count; i++) {
        const source_tally *tally = &layer->tallies.items[i];
        // A mask reports its own pixels, by material.
        if (tally->outcome != SOURCE_OUTCOME_EMPTY && layer->kind != SOURCE_LAYER_IMAGE) {
            cook_report(cook, CODE_SOLIDS_FOUND, &bare, NULL, "%s: %" PRIu64 " %s%s of layer \"%s\", by %s",
                        cook_outcome_name(tally->outcome), tally->count,
                        layer->kind == SOURCE_LAYER_TILES ? "tile" : "object", tally->count == 1 ? "" : "s",
                        layer->name, tally->reason);
        }
    }
    const layer_counts counts = count_layer(builder, layer);
    if (counts.by_rule == 0) {
        cook_review_markings(cook, builder->source, layer->properties, place);
    }
    if (only_shapes && layer->kind == SOURCE_LAYER_TILES && sounds_solid(layer) && 2 * counts.undecided > counts.all) {
        cook_report(cook, CODE_MOSTLY_AIR, place, layer_remedy(cook, "If they should block", layer, "solid"),
                    "%" PRIu64 " of the %" PRIu64 " tiles in layer \"%s\" are air, since they have no collision shape",
                    counts.undecided, counts.all, layer->name);
    }
    if (counts.by_shapes > 0 && cook_has_word(layer->name, loose_words)) {
        cook_report(cook, CODE_DOUBTFUL_SOLID, place, layer_remedy(cook, "If they should not block", layer, "sensor"),
                    "%" PRIu64 " of the tiles in layer \"%s\" are walls, only because they have collision shapes",
                    counts.by_shapes, layer->name);
    }
}

static void report_nothing_solid(tiled_builder *builder)
{
    const char *remedy = "Give tiles a `collides` property or collision shapes, or name a layer \"Collision\". "
                         "`cubby init` shows how each layer was read.";
    for (size_t i = 0; i < builder->source->map.layers.count; i++) {
        const source_layer *layer = &builder->source->map.layers.items[i];
        if (sounds_solid(layer) && count_layer(builder, layer).undecided > 0) {
            remedy = layer_remedy(builder->cook, "If this layer should block", layer, "solid");
        }
    }
    cook_report(builder->cook, CODE_NOTHING_SOLID, &(cubby_place){.file = builder->level->path}, remedy,
                "no rule found anything solid");
}

void cook_tiled_review_level(tiled_builder *builder)
{
    const source_map *map = &builder->source->map;
    uint64_t blocking = 0;
    uint64_t by_shapes = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const layer_counts counts = count_layer(builder, &map->layers.items[i]);
        blocking += counts.blocking;
        by_shapes += counts.by_shapes;
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        review_layer(builder, i, by_shapes > 0 && by_shapes == blocking);
    }
    if (blocking == 0) {
        report_nothing_solid(builder);
    }
    cook_report_unused_rules(&builder->judge);
}
