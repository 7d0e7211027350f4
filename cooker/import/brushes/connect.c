// What entities do for each other: doors that open together, and the ways that teleports, jump pads and lifts make.
#include "cooker/base/limits.h"
#include "cooker/base/sets.h"
#include "cooker/base/text.h"
#include "cooker/import/brushes/level.h"
#include "cooker/source/object_names.h"

#include <string.h>

// The spawnflags of func_door. All but the first are Quake's alone.
enum {
    DOOR_STARTS_OPEN = 1,
    DOOR_UNLINKED = 4,
    DOOR_GOLD_KEY = 8,
    DOOR_SILVER_KEY = 16,
};

enum {
    MOST_ACTORS = 4096, // doors, movers, teleports and exits, each of which is compared with the whole level
    PLAYER_HALF_WIDTH = 16,
    PLAYER_HALF_HEIGHT = 28,
    LIFT_LIP = 8, // what is left above the floor when a lift with no `height` has gone down
};

static uint32_t door_flags(const map_level *build, const map_entity *entity)
{
    const double flags =
        MAP_MATCHES(entity->class_name, "func_door") ? cook_map_number(entity, "spawnflags", 0) : DOOR_UNLINKED;
    const uint32_t bits = flags >= 0 && flags <= UINT32_MAX ? (uint32_t)flags : 0;
    return build->map->family == MAP_QUAKE ? bits : (bits & DOOR_STARTS_OPEN) | DOOR_UNLINKED;
}

static bool boxes_touch(const cook_box *a, const cook_box *b)
{
    bool touch = true;
    for (size_t axis = 0; axis < 3; axis++) {
        touch &= a->low[axis] <= b->high[axis] + 0.01 && b->low[axis] <= a->high[axis] + 0.01;
    }
    return touch;
}

typedef struct door {
    map_placed *placed;
    const char *team;
    bool links_by_touch;
} door;

static bool same_text(const char *left, const char *right)
{
    return left != NULL && right != NULL && strcmp(left, right) == 0;
}

static bool open_together(const door *a, const door *b)
{
    const source_gate *first = &a->placed->gate;
    const source_gate *second = &b->placed->gate;
    if (first->open != second->open || first->material != second->material ||
        (first->needs != NULL && second->needs != NULL && !same_text(first->needs, second->needs))) {
        return false;
    }
    return same_text(first->name, second->name) || same_text(a->team, b->team) ||
           (a->links_by_touch && b->links_by_touch && boxes_touch(&a->placed->box, &b->placed->box));
}

static door describe_door(map_level *build, uint32_t index)
{
    const map_entity *entity = &build->map->entities.items[index];
    source_gate *gate = &build->placed[index].gate;
    const uint32_t flags = door_flags(build, entity);
    if (gate->needs == NULL && (flags & (DOOR_GOLD_KEY | DOOR_SILVER_KEY)) != 0) {
        gate->needs = (flags & DOOR_GOLD_KEY) != 0 ? "gold" : "silver";
    }
    gate->open |= (flags & DOOR_STARTS_OPEN) != 0;
    gate->center = build->level->objects.items[gate->object].center;
    gate->place = build->level->objects.items[gate->object].place;
    return (door){&build->placed[index], cook_map_value(entity, "team"), (flags & DOOR_UNLINKED) == 0};
}

static void add_gates(map_level *build, const cook_indices *actors)
{
    cook_context *cook = build->cook;
    source_level *level = build->level;
    COOK_ARRAY(door) doors = {0};
    uint32_t *sets = cook_new_sets(cook, actors->count);
    for (size_t i = 0; i < actors->count; i++) {
        if (build->placed[actors->items[i]].gate.name == NULL) {
            continue;
        }
        const door added = describe_door(build, actors->items[i]);
        for (uint32_t other = 0; other < doors.count; other++) {
            if (open_together(&added, &doors.items[other])) {
                cook_join_sets(sets, (uint32_t)doors.count, other);
            }
        }
        COOK_PUSH(cook, doors, added);
    }
    uint32_t *gates = COOK_NEW(cook, uint32_t, doors.count);
    for (uint32_t i = 0; i < doors.count; i++) {
        const map_placed *placed = doors.items[i].placed;
        source_gate gate = placed->gate;
        const uint32_t first = cook_find_set(sets, i);
        if (first == i && cook_find_gate(level, gate.name) != CUBBY_NONE) {
            gate.name = cook_format(cook, "%s@%u", gate.name, gate.place.object_id);
        }
        gates[i] = first == i ? cook_add_gate(cook, level, &gate) : gates[first];
        source_gate *shared = &level->gates.items[gates[i]];
        shared->needs = shared->needs != NULL ? shared->needs : gate.needs;
        for (uint32_t index = placed->first_body; index < placed->first_body + placed->body_count; index++) {
            source_body *body = &level->carving.bodies.items[index];
            body->owner = body->effect == SOURCE_BODY_GATE && body->owner == CUBBY_NONE ? gates[i] : body->owner;
        }
    }
}

// A patch has no inside, so its polygons are the gate.
static void finish_gate_patches(source_carving *carving)
{
    for (size_t index = 0; index < carving->bodies.count; index++) {
        source_body *body = &carving->bodies.items[index];
        if (body->effect == SOURCE_BODY_GATE && !body->is_brush) {
            body->effect = SOURCE_BODY_SCREEN;
            for (uint32_t i = 0; i < body->polygon_count; i++) {
                carving->polygons.items[body->first_polygon + i].skin.gate = body->owner;
            }
        }
    }
}

static cook_box box_around_body(const source_body *body)
{
    return (cook_box){{body->minimum.x - 1, body->minimum.y - 1, body->minimum.z - 1},
                      {body->maximum.x + 1, body->maximum.y + 1, body->maximum.z + 1}};
}

// Whether a segment passes through a brush, or within a unit of it.
static bool meets_brush(const source_carving *carving, const source_body *body, triple from, triple to)
{
    double enters = 0;
    double leaves = 1;
    for (uint32_t i = 0; i < body->polygon_count && enters <= leaves; i++) {
        const source_polygon *polygon = &carving->polygons.items[body->first_polygon + i];
        const triple corner = carving->points.items[polygon->first_point];
        const double start =
            triple_dot(polygon->normal, triple_subtract(from, corner)) - triple_length(polygon->normal);
        const double end = start + triple_dot(polygon->normal, triple_subtract(to, from));
        if (start > 0 && end > 0) {
            return false;
        }
        enters = start > 0 ? larger_double(enters, start / (start - end)) : enters;
        leaves = end > 0 ? smaller_double(leaves, start / (start - end)) : leaves;
    }
    return enters <= leaves;
}

// Whether a static solid stands between two points.
static bool is_walled_off(const source_carving *carving, triple from, triple to)
{
    cook_box around = cook_empty_box();
    cook_grow_box(&around, from);
    cook_grow_box(&around, to);
    for (size_t index = 0; index < carving->bodies.count; index++) {
        const source_body *body = &carving->bodies.items[index];
        const cook_box box = box_around_body(body);
        if ((body->effect == SOURCE_BODY_ROCK || body->effect == SOURCE_BODY_SKY) && boxes_touch(&box, &around) &&
            meets_brush(carving, body, from, to)) {
            return true;
        }
    }
    return false;
}

// A bit for each of up to 64 points that is not clear of every solid brush.
static uint64_t find_blocked(const map_level *build, const triple *points, size_t count)
{
    const source_carving *carving = &build->level->carving;
    cook_box around = cook_empty_box();
    for (size_t i = 0; i < count; i++) {
        cook_grow_box(&around, points[i]);
    }
    uint64_t blocked = 0;
    for (size_t index = 0; index < carving->bodies.count; index++) {
        const source_body *body = &carving->bodies.items[index];
        const cook_box box = box_around_body(body);
        const bool is_liquid = body->effect == SOURCE_BODY_FILL && !build->level->materials.items[body->material].solid;
        if (!body->is_brush || body->effect == SOURCE_BODY_SENSOR || is_liquid || !boxes_touch(&box, &around)) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            blocked |=
                (uint64_t)(cook_box_holds(&box, points[i], 0) && meets_brush(carving, body, points[i], points[i])) << i;
        }
    }
    return blocked;
}

// A trigger is often sunk into a wall, or lies behind clip. It stands for a place where a player can touch it: its
// middle, or else a point towards one of its sides, edges or corners, first within it and then just outside.
static void move_into_the_open(map_level *build, const map_placed *placed)
{
    source_object *object = &build->level->objects.items[placed->object];
    const triple half =
        triple_subtract((triple){placed->box.high[0], placed->box.high[1], placed->box.high[2]}, object->center);
    const triple reaches[2] = {triple_scale(half, 0.75),
                               triple_add(half, (triple){PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH})};
    triple points[2 * 27];
    size_t count = 0;
    for (int round = 0; round < 8; round++) {
        const triple reach = reaches[round / 4];
        for (int corner = 0; corner < 27; corner++) {
            const int x = corner % 3 - 1;
            const int y = corner / 3 % 3 - 1;
            const int z = 1 - corner / 9;
            if (x * x + y * y + z * z == round % 4) {
                points[count++] = triple_add(object->center, (triple){x * reach.x, y * reach.y, z * reach.z});
            }
        }
    }
    const uint64_t blocked = find_blocked(build, points, count);
    while (count-- > 0) {
        object->center = (blocked >> count & 1) == 0 ? points[count] : object->center;
    }
}

// A lift is drawn raised, and stays there as a floor. Its link starts where it comes down to, or if the raised lift
// fills that place, on each side from which a player could step onto it.
static void add_lift(map_level *build, const map_entity *entity, const map_placed *placed)
{
    const cook_box *box = &placed->box;
    const double height = fabs(cook_map_number(entity, "height", 0));
    const double travel = height > 0 ? height : box->high[2] - box->low[2] - cook_map_number(entity, "lip", LIFT_LIP);
    if (travel <= 0 || travel > COOK_MOST_COORDINATE) {
        return;
    }
    const triple middle = build->level->objects.items[placed->object].center;
    const triple top = {middle.x, middle.y, box->high[2] + PLAYER_HALF_HEIGHT};
    const triple points[] = {
        {top.x, top.y, top.z - travel},
        {box->low[0] - PLAYER_HALF_WIDTH, top.y, top.z - travel},
        {box->high[0] + PLAYER_HALF_WIDTH, top.y, top.z - travel},
        {top.x, box->low[1] - PLAYER_HALF_WIDTH, top.z - travel},
        {top.x, box->high[1] + PLAYER_HALF_WIDTH, top.z - travel},
        top,
    };
    const uint64_t blocked = find_blocked(build, points, COOK_LENGTH(points));
    const bool has_room_below = (blocked & 1) == 0 && box->low[2] >= points[0].z + PLAYER_HALF_HEIGHT;
    for (size_t i = has_room_below ? 0 : 1; i < (has_room_below ? 1U : 5U) && (blocked >> 5) == 0; i++) {
        if ((blocked >> i & 1) == 0 && !is_walled_off(&build->level->carving, points[0], points[i])) {
            COOK_PUSH(build->cook, build->level->links,
                      (source_link){placed->object, placed->object, "lift", true, true, {points[i], top}});
        }
    }
}

// The point entities that a `target` may name. Of several with one name, a teleport's destination is preferred.
static cook_object_names index_destinations(const map_level *build)
{
    cook_object_names index = {0};
    const cook_indices *points = &build->level->carving.occupants;
    for (size_t i = 0; i < points->count; i++) {
        const source_object *object = &build->level->objects.items[points->items[i]];
        if (object->name == NULL) {
            continue;
        }
        const uint32_t number = cook_intern(build->cook, &index.names, object->name, strlen(object->name));
        if (number == index.objects.count) {
            COOK_PUSH(build->cook, index.objects, points->items[i]);
        } else if (!MAP_MATCHES(build->level->objects.items[index.objects.items[number]].class_name, "*_dest*")) {
            index.objects.items[number] = points->items[i];
        }
    }
    return index;
}

// The key that names where an entity sends the player, or NULL.
static const char *link_key(const map_entity *entity)
{
    const bool is_trigger = MAP_MATCHES(entity->class_name, "trigger_teleport", "misc_teleporter", "trigger_push");
    const char *key = is_trigger ? "target" : "link";
    return cook_map_value(entity, key) != NULL ? key : NULL;
}

static void add_link(map_level *build, const cook_object_names *destinations, const map_entity *entity, uint32_t from)
{
    const char *target = cook_map_value(entity, link_key(entity));
    const uint32_t number = cook_find_interned(&destinations->names, target, strlen(target));
    if (number == CUBBY_NONE) {
        cook_report(build->cook, CODE_DANGLING_REFERENCE, &entity->place,
                    "Give its destination that `targetname`, or correct the key.",
                    "\"%s\" leads to \"%s\", but no point entity has that name", link_key(entity), target);
        return;
    }
    source_link link = {.from_object = from, .to_object = destinations->objects.items[number]};
    link.kind = cook_map_value(entity, "link_kind");
    link.two_way = cook_property_truth(cook_find_property(entity->keys, "two_way")) == SOURCE_ON;
    if (link.kind == NULL && strcmp(link_key(entity), "target") == 0) {
        link.kind = MAP_MATCHES(entity->class_name, "trigger_push") ? "jump" : "teleport";
    }
    COOK_PUSH(build->cook, build->level->links, link);
}

static cook_indices list_actors(const map_level *build)
{
    cook_indices actors = {0};
    for (uint32_t index = 0; index < build->map->entities.count; index++) {
        const map_entity *entity = &build->map->entities.items[index];
        const map_placed *placed = &build->placed[index];
        if (placed->layer == CUBBY_NONE ||
            (placed->gate.name == NULL && link_key(entity) == NULL &&
             cook_map_class_kind(entity->class_name) != MAP_LIFT &&
             (entity->brush_count == 0 || build->level->objects.items[placed->object].roles == 0))) {
            continue;
        }
        if (actors.count == MOST_ACTORS) {
            cook_fail(build->cook, CODE_LIMIT_EXCEEDED, &entity->place, "Split the level.",
                      "the map has more than %d doors, movers, teleports and exits", MOST_ACTORS);
        }
        COOK_PUSH(build->cook, actors, index);
    }
    return actors;
}

void cook_map_connect_entities(map_level *build)
{
    const cook_indices actors = list_actors(build);
    const cook_object_names destinations = index_destinations(build);
    add_gates(build, &actors);
    finish_gate_patches(&build->level->carving);
    for (size_t i = 0; i < actors.count; i++) {
        const map_entity *entity = &build->map->entities.items[actors.items[i]];
        const map_placed *placed = &build->placed[actors.items[i]];
        cook_progress(build->cook, "entities", (double)i / (double)actors.count);
        if (placed->gate.name == NULL && placed->box.low[0] <= placed->box.high[0]) {
            if (cook_map_class_kind(entity->class_name) == MAP_LIFT) {
                add_lift(build, entity, placed);
            } else {
                move_into_the_open(build, placed);
            }
        }
        if (link_key(entity) != NULL) {
            add_link(build, &destinations, entity, placed->object);
        }
    }
}
