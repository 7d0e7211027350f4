// Finds the objects of a 2D level that are moving platforms.
#include "cooker/source/lifts.h"

#include "cooker/base/files.h"
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

static bool passes(const char *pattern, const char *text)
{
    return pattern == NULL || (text != NULL && cook_matches_pattern(pattern, text, true));
}

static bool is_picked(const source_level *level, const settings_lift *lift, const source_object *object)
{
    const cook_names *layers = &level->plane.layer_names;
    return passes(lift->layer, object->layer < layers->count ? layers->items[object->layer] : NULL) &&
           passes(lift->class_name, object->class_name) && passes(lift->name, object->name) &&
           (lift->id == 0 || lift->id == object->id);
}

static void add_lift(cook_context *cook, source_level *level, source_lift lift, const cubby_place *path_place)
{
    const source_object *object = &level->objects.items[lift.object];
    bool moves = false;
    bool is_bounded = true;
    for (size_t i = 0; i < lift.path.count; i++) {
        const cook_vec2 offset = lift.path.items[i];
        moves |= offset.x != lift.path.items[0].x || offset.y != lift.path.items[0].y;
        is_bounded &= larger_double(fabs(offset.x), fabs(offset.y)) <= COOK_MOST_COORDINATE;
    }
    if (object->outline.count < 2) {
        cook_report(cook, CODE_BAD_LIFT, &object->place, "Draw the platform as a rectangle or a tile.",
                    "the lift has no size");
    } else if (!moves || !is_bounded) {
        cook_report(cook, CODE_BAD_LIFT, path_place, "Give the path two different points or more, within the level.",
                    "the lift's path leads %s", moves ? "too far" : "nowhere");
    } else {
        COOK_PUSH(cook, level->lifts, lift);
    }
}

static uint32_t find_path_object(const source_level *level, const source_property *property)
{
    if (property->type == SOURCE_OBJECT) {
        return property->number >= 0 ? (uint32_t)property->number : CUBBY_NONE;
    }
    for (uint32_t i = 0; property->text != NULL && i < level->objects.count; i++) {
        if (level->objects.items[i].name != NULL && strcmp(level->objects.items[i].name, property->text) == 0) {
            return i;
        }
    }
    return CUBBY_NONE;
}

// The platform starts where it is drawn, and moves as the path does from its first point.
static void read_marked_lift(cook_context *cook, source_level *level, uint32_t index, bool *is_moving)
{
    const source_object *object = &level->objects.items[index];
    const source_property *marking = cook_find_property(object->properties, "lift_path");
    if (marking == NULL) {
        return;
    }
    const uint32_t path_index = find_path_object(level, marking);
    const source_object *path = path_index < level->objects.count ? &level->objects.items[path_index] : NULL;
    source_lift lift = {index, {0}, cook_marking_number(cook_find_property(object->properties, "lift_speed"))};
    if (path == NULL || (path->shape != SOURCE_OBJECT_POLYLINE && path->shape != SOURCE_OBJECT_POLYGON)) {
        cook_report(cook, CODE_BAD_LIFT, &object->place,
                    "Make `lift_path` refer to a polyline or a polygon, or name one.",
                    "the lift's path is not a polyline or a polygon");
        return;
    }
    if (!(lift.speed >= JUMP_LEAST_NUMBER && lift.speed <= JUMP_MOST_NUMBER)) {
        cook_report(cook, CODE_BAD_LIFT, &object->place, "Give it the property `lift_speed`, in pixels a second.",
                    "the lift has no speed");
        return;
    }
    const source_points *points = &path->outline;
    for (size_t i = 0; points->count > 0 && i < points->count + (path->shape == SOURCE_OBJECT_POLYGON); i++) {
        const cook_vec2 point = points->items[i % points->count];
        COOK_PUSH(cook, lift.path, (cook_vec2){point.x - points->items[0].x, point.y - points->items[0].y});
    }
    is_moving[index] = true;
    is_moving[path_index] = true;
    add_lift(cook, level, lift, &path->place);
}

static void apply_declared_lift(cook_context *cook, source_level *level, const settings_lift *declared, bool *is_moving)
{
    bool has_matched = false;
    for (uint32_t i = 0; i < level->objects.count; i++) {
        if (!is_moving[i] && is_picked(level, declared, &level->objects.items[i])) {
            has_matched = is_moving[i] = true;
            add_lift(cook, level, (source_lift){i, declared->path, declared->speed}, &declared->place);
        }
    }
    if (!has_matched) {
        cook_report(cook, CODE_UNUSED_RULE, &declared->place, "Correct it, or limit it to some maps with \"map\".",
                    "the lift matches no object of %s", cook_path_name(level->path));
    }
}

void cook_find_lifts(cook_context *cook, const cook_settings *settings, source_level *level)
{
    if (level->dimensions != 2) {
        return;
    }
    bool *is_moving = COOK_NEW(cook, bool, level->objects.count);
    for (uint32_t i = 0; i < level->objects.count; i++) {
        read_marked_lift(cook, level, i, is_moving);
    }
    for (size_t i = 0; i < settings->lifts.count; i++) {
        if (cook_setting_concerns(settings->lifts.items[i].map, level->path)) {
            apply_declared_lift(cook, level, &settings->lifts.items[i], is_moving);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < level->plane.shapes.count; i++) {
        const source_shape *shape = &level->plane.shapes.items[i];
        const bool moves = shape->origin.object < level->objects.count && is_moving[shape->origin.object];
        level->plane.shapes.items[kept] = *shape;
        kept += !moves;
    }
    level->plane.shapes.count = kept;
    cook_free(cook, is_moving);
}
