// Checks the materials, objects and links of the caller's geometry, and puts them in the source model.
#include "cooker/library/common.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"

bool cook_geometry_is_near(double coordinate)
{
    return fabs(coordinate) <= COOK_MOST_COORDINATE;
}

static cubby_place place_in_list(const geometry_reader *reader, const char *list, size_t index)
{
    return (cubby_place){.item = index == GEOMETRY_NO_INDEX ? list : cook_format(reader->cook, "%s[%zu]", list, index)};
}

void cook_geometry_require(const geometry_reader *reader, bool holds, const char *list, size_t index, const char *rule)
{
    if (!holds) {
        const cubby_place place = place_in_list(reader, list, index);
        cook_fail(reader->cook, CODE_BAD_VALUE, &place, "Correct the geometry that is handed to the cook.", "%s", rule);
    }
}

uint32_t cook_geometry_material(const geometry_reader *reader, uint32_t material, const char *list, size_t index)
{
    cook_geometry_require(reader, material < reader->material_count, list, index, "its material is not in `materials`");
    return reader->materials[material];
}

triple cook_geometry_point(const geometry_reader *reader, cubby_vec3 point, const char *list, size_t index)
{
    const bool is_near =
        cook_geometry_is_near(point.x) && cook_geometry_is_near(point.y) && cook_geometry_is_near(point.z);
    cook_geometry_require(reader, is_near, list, index, "coordinates must be finite, and within 2^20 of the origin");
    return (triple){point.x, point.y, point.z};
}

uint32_t cook_geometry_gate(const geometry_reader *reader, const cubby_cook_gate *gate, uint32_t material,
                            triple center)
{
    if (gate->name == NULL) {
        return CUBBY_NONE;
    }
    const uint32_t found = cook_find_gate(reader->level, gate->name);
    if (found != CUBBY_NONE) {
        return found;
    }
    const source_gate added = {
        .name = gate->name,
        .needs = gate->needs,
        .material = material,
        .object = CUBBY_NONE,
        .open = gate->open,
        .center = center,
    };
    return cook_add_gate(reader->cook, reader->level, &added);
}

static void read_materials(geometry_reader *reader, const cubby_cook_common *common)
{
    cook_geometry_require(reader, common->material_count <= BLOB_MOST_MATERIALS, "materials", BLOB_MOST_MATERIALS,
                          "a level has at most 64 materials");
    reader->material_count = common->material_count > 0 ? common->material_count : 1;
    for (size_t index = 0; index < common->material_count; index++) {
        const cubby_cook_material *given = &common->materials[index];
        cook_geometry_require(reader, given->name != NULL && *given->name != '\0', "materials", index,
                              "it needs a name");
        cook_geometry_require(reader, given->cost == 0 || (given->cost >= 1 && isfinite(given->cost)), "materials",
                              index, "its cost must be 1 or more");
        cook_geometry_require(reader, isfinite(given->friction) && isfinite(given->restitution), "materials", index,
                              "its friction and restitution must be finite");
        reader->materials[index] = cook_use_material(reader->cook, reader->level, given->name, !given->passable, NULL);
        source_material *material = &reader->level->materials.items[reader->materials[index]];
        cook_geometry_require(reader, material->declared || material->solid != given->passable, "materials", index,
                              "`wall` cannot be passable");
        for (size_t earlier = 0; earlier < index; earlier++) {
            cook_geometry_require(reader,
                                  reader->materials[earlier] != reader->materials[index] ||
                                      common->materials[earlier].passable == given->passable,
                                  "materials", index, "an earlier material of this name differs in `passable`");
        }
        if (!material->declared) {
            material->declared = true;
            material->solid = !given->passable;
            material->friction = given->friction;
            material->restitution = given->restitution;
            material->cost = given->cost == 0 ? 1 : given->cost;
        }
    }
}

static void read_object(const geometry_reader *reader, const cubby_cook_object *given, size_t index)
{
    triple position = cook_geometry_point(reader, given->position, "objects", index);
    position.z = reader->level->dimensions == 3 ? position.z : 0;
    const source_object object = {
        .id = (uint32_t)index + 1,
        .name = given->name,
        .class_name = given->class_name,
        .key = given->key,
        .layer = CUBBY_NONE,
        .cub = CUBBY_NONE,
        .visible = true,
        .opacity = 1,
        .position = position,
        .center = position,
        .place = place_in_list(reader, "objects", index),
    };
    COOK_PUSH(reader->cook, reader->level->objects, object);
}

geometry_reader cook_start_geometry(cook_context *cook, const cubby_cook_common *common, uint32_t dimensions)
{
    if (common == NULL) {
        cook_fail(cook, CODE_BAD_VALUE, NULL, "Pass the geometry to cook.", "the geometry is NULL");
    }
    cook_progress(cook, "import", 0);
    geometry_reader reader = {.cook = cook, .settings = cook_load_settings(cook, NULL)};
    reader.level = cook_new_source(cook, NULL);
    reader.level->dimensions = dimensions;
    cook_apply_settings(cook, reader.settings, reader.level);
    const bool has_lists = (common->materials != NULL || common->material_count == 0) &&
                           (common->objects != NULL || common->object_count == 0) &&
                           (common->links != NULL || common->link_count == 0);
    cook_geometry_require(&reader, has_lists, "common", GEOMETRY_NO_INDEX, "a list is NULL, but its count is not 0");
    read_materials(&reader, common);
    for (size_t index = 0; index < common->object_count; index++) {
        read_object(&reader, &common->objects[index], index);
    }
    for (size_t index = 0; index < common->link_count; index++) {
        const cubby_cook_link *given = &common->links[index];
        cook_geometry_require(&reader,
                              given->from_object < common->object_count && given->to_object < common->object_count,
                              "links", index, "its ends are not in `objects`");
        const source_link link = {.from_object = given->from_object,
                                  .to_object = given->to_object,
                                  .kind = given->kind,
                                  .two_way = given->two_way};
        COOK_PUSH(cook, reader.level->links, link);
    }
    return reader;
}
