// Pairs the objects and the gates of two versions of a level, and says how each pair differs.
#include "cooker/inspect/diff/changes.h"

#include "cooker/base/limits.h"
#include "cooker/base/numbers.h"

#include <string.h>

// Tried in this order, each on the objects that are still unpaired.
typedef enum likeness {
    SAME_ID, // only Tiled's ids survive an edit; other sources number objects by their place in the file
    SAME_NAME_AND_PLACE,
    SAME_NAME,
    LIKENESS_COUNT,
} likeness;

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return cook_hash(text, strlen(text) + 1, seed);
}

static uint64_t key_of(const cubby_object *object, likeness kind)
{
    if (kind == SAME_ID) {
        return object->id;
    }
    const uint64_t name = hash_text(object->name, hash_text(object->class_name, 0));
    return kind == SAME_NAME ? name : cook_hash(&object->center, sizeof object->center, name);
}

static void pair_by(cook_context *cook, const cubby_level *before, const cubby_level *after, likeness kind,
                    uint32_t *matches, bool *is_taken)
{
    // Each key leads to a chain of the unpaired objects that have it; `count` ends a chain.
    const uint32_t count = cubby_object_count(before);
    uint32_t *next = COOK_NEW(cook, uint32_t, count);
    cook_table firsts = {0};
    cubby_object object;
    for (uint32_t i = count; i-- > 0 && cubby_get_object(before, i, &object);) {
        if (!is_taken[i]) {
            const uint32_t first = cook_table_get(&firsts, key_of(&object, kind));
            next[i] = first < count ? first : count;
            cook_table_set(cook, &firsts, key_of(&object, kind), i);
        }
    }
    for (uint32_t i = 0; cubby_get_object(after, i, &object); i++) {
        const uint32_t first = cook_table_get(&firsts, key_of(&object, kind));
        if (matches[i] == CUBBY_NONE && first < count) {
            matches[i] = first;
            is_taken[first] = true;
            cook_table_set(cook, &firsts, key_of(&object, kind), next[first]);
        }
    }
}

uint32_t *cook_check_match_objects(cook_context *cook, const cubby_level *before, const cubby_level *after)
{
    uint32_t *matches = COOK_NEW(cook, uint32_t, cubby_object_count(after));
    memset(matches, 0xFF, cubby_object_count(after) * sizeof *matches);
    bool *is_taken = COOK_NEW(cook, bool, cubby_object_count(before));
    const bool has_ids = cubby_get_map_info(before).map_count == 1 && cubby_get_map_info(after).map_count == 1;
    for (uint32_t kind = has_ids ? SAME_ID : SAME_NAME_AND_PLACE; kind < LIKENESS_COUNT; kind++) {
        pair_by(cook, before, after, (likeness)kind, matches, is_taken);
    }
    return matches;
}

// The budget bounds the work on a blob whose lists hold each other.
static uint64_t hash_properties(const cubby_level *level, cubby_properties properties, uint32_t depth, uint32_t *budget)
{
    uint64_t hash = 0;
    cubby_property property;
    for (uint32_t i = 0; depth<COOK_MOST_NESTING && * budget> 0 && cubby_get_property(level, properties, i, &property);
         i++) {
        (*budget)--;
        cubby_object target = {.id = 0};
        cubby_get_object(level, property.object, &target);
        const double values[] = {property.type, property.type == CUBBY_PROPERTY_OBJECT ? target.id : property.number};
        hash = cook_hash(values, sizeof values, hash_text(property.name, hash_text(property.text, hash)));
        hash += hash_properties(level, property.members, depth + 1, budget);
    }
    return hash;
}

static uint64_t hash_traits(const cubby_level *level, const cubby_object *object)
{
    uint32_t budget = 100000;
    const double numbers[] = {object->size.x, object->size.y, object->rotation,
                              object->shape,  object->roles,  object->tile};
    uint64_t hash = cook_hash(numbers, sizeof numbers, hash_properties(level, object->properties, 0, &budget));
    hash = hash_text(object->name, hash_text(object->class_name, hash_text(object->key, hash)));
    return hash_text(object->text, hash);
}

bool cook_has_moved(cubby_vec3 from, cubby_vec3 to, double tolerance)
{
    return triple_largest(triple_subtract(triple_from3(to), triple_from3(from))) > tolerance;
}

static bool has_other_outline(const cubby_object *old, const cubby_object *object)
{
    return old->point_count != object->point_count ||
           (old->point_count > 0 && memcmp(old->points, object->points, old->point_count * sizeof *old->points) != 0);
}

change_objects cook_check_compare_objects(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                          double tolerance)
{
    const uint32_t *matches = cook_check_match_objects(cook, before, after);
    bool *is_kept = COOK_NEW(cook, bool, cubby_object_count(before));
    change_objects changes = {0};
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(after, i, &object); i++) {
        change_object change = {.kind = CHANGE_ADDED, .old_index = matches[i], .new_index = i};
        cubby_object old;
        if (cubby_get_object(before, matches[i], &old)) {
            is_kept[matches[i]] = true;
            change.kind = CHANGE_ALTERED;
            change.moved = cook_has_moved(old.position, object.position, tolerance);
            change.edited = hash_traits(before, &old) != hash_traits(after, &object) ||
                            (!change.moved && has_other_outline(&old, &object));
        }
        if (change.kind == CHANGE_ADDED || change.moved || change.edited) {
            COOK_PUSH(cook, changes, change);
        }
    }
    for (uint32_t i = 0; i < cubby_object_count(before); i++) {
        if (!is_kept[i]) {
            COOK_PUSH(cook, changes, (change_object){.kind = CHANGE_REMOVED, .old_index = i, .new_index = CUBBY_NONE});
        }
    }
    return changes;
}

static const char *material_of(const cubby_level *level, const cubby_gate *gate)
{
    cubby_material material = {.name = ""};
    cubby_get_material(level, gate->material, &material);
    return material.name;
}

static const char *describe_gate_change(cook_context *cook, const cubby_level *const levels[2],
                                        const cubby_gate gates[2], double tolerance)
{
    const uint32_t dimensions = cubby_get_level_info(levels[1]).dimensions;
    cook_text text = {0};
    if (cook_has_moved(gates[0].center, gates[1].center, tolerance)) {
        cook_append(cook, &text, "; moved from %s", cook_point_text(cook, gates[0].center, dimensions));
        cook_append(cook, &text, " to %s", cook_point_text(cook, gates[1].center, dimensions));
    }
    if (strcmp(gates[0].needs, gates[1].needs) != 0) {
        cook_append(cook, &text, "; needs \"%s\" and not \"%s\"", gates[1].needs, gates[0].needs);
    }
    if (gates[0].open != gates[1].open) {
        cook_append(cook, &text, "; starts %s", gates[1].open ? "open" : "closed");
    }
    if (strcmp(material_of(levels[0], &gates[0]), material_of(levels[1], &gates[1])) != 0) {
        cook_append(cook, &text, "; is of material \"%s\"", material_of(levels[1], &gates[1]));
    }
    return text.count > 0 ? text.items + strlen("; ") : "";
}

change_gates cook_compare_gates(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                double tolerance)
{
    change_gates changes = {0};
    cubby_gate gates[2];
    for (uint32_t i = 0; cubby_get_gate(after, i, &gates[1]); i++) {
        const bool is_kept = cubby_get_gate(before, cubby_find_gate(before, gates[1].name), &gates[0]);
        const char *how =
            is_kept ? describe_gate_change(cook, (const cubby_level *const[]){before, after}, gates, tolerance) : "";
        if (!is_kept || how[0] != '\0') {
            COOK_PUSH(cook, changes, (change_gate){is_kept ? CHANGE_ALTERED : CHANGE_ADDED, gates[1].name, how});
        }
    }
    for (uint32_t i = 0; cubby_get_gate(before, i, &gates[0]); i++) {
        if (cubby_find_gate(after, gates[0].name) == CUBBY_NONE) {
            COOK_PUSH(cook, changes, (change_gate){CHANGE_REMOVED, gates[0].name, ""});
        }
    }
    return changes;
}
