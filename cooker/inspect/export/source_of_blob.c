// Turns a cooked level back into the source model.
#include "cooker/inspect/export/side_polygons.h"

#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/source/polyhedron.h"

static const char *text_or_null(const char *text)
{
    return text[0] != '\0' ? text : NULL;
}

static source_properties read_properties(cook_context *cook, const cubby_level *level, cubby_properties list,
                                         uint32_t depth)
{
    source_properties properties = {0};
    cubby_property stored;
    for (uint32_t index = 0; depth <= COOK_MOST_NESTING && cubby_get_property(level, list, index, &stored); index++) {
        // The two enums list the types in one order.
        const source_property property = {
            .name = stored.name,
            .type = (source_property_type)stored.type,
            .text = stored.text,
            .number = stored.number,
            .members = read_properties(cook, level, stored.members, depth + 1),
        };
        COOK_PUSH(cook, properties, property);
    }
    return properties;
}

// In the formats that are written, only a class gives a role.
static const char *class_of_object(const cubby_object *object)
{
    const bool is_spawn = (object->roles & (CUBBY_ROLE_SPAWN | CUBBY_ROLE_GUESSED)) == CUBBY_ROLE_SPAWN;
    const char *role = is_spawn ? "spawn" : (object->roles & CUBBY_ROLE_GOAL) != 0 ? "goal" : NULL;
    return role != NULL && !cook_equal_ignoring_case(role, object->class_name) ? role
                                                                               : text_or_null(object->class_name);
}

static void read_objects(cook_context *cook, const cubby_level *level, source_level *source)
{
    const cubby_place nowhere = {0};
    cubby_object stored;
    for (uint32_t index = 0; cubby_get_object(level, index, &stored); index++) {
        source_object *object = cook_add_point_object(cook, source, triple_from3(stored.center), &nowhere);
        object->name = text_or_null(stored.name);
        object->class_name = class_of_object(&stored);
        object->key = text_or_null(stored.key);
        object->cub = stored.cub;
        object->properties = read_properties(cook, level, stored.properties, 0);
    }
    const size_t count = source->objects.count;
    bool *has_link = COOK_NEW(cook, bool, count);
    cubby_link link;
    for (uint32_t index = 0; cubby_get_link(level, index, &link) && link.objects[0] < count && link.objects[1] < count;
         index++) {
        // In a file an object has one link, so each further link gets an object of its own. So does each end of a lift.
        const bool is_lift = link.objects[0] == link.objects[1];
        source_link made = {.from_object = link.objects[0],
                            .to_object = link.objects[1],
                            .kind = text_or_null(link.kind),
                            .two_way = link.two_way};
        if (has_link[made.from_object] || is_lift) {
            made.from_object = cook_add_point_object(cook, source, triple_from3(link.ends[0]), &nowhere)->id - 1;
        }
        if (is_lift) {
            made.to_object = cook_add_point_object(cook, source, triple_from3(link.ends[1]), &nowhere)->id - 1;
        }
        has_link[link.objects[0]] = true;
        COOK_PUSH(cook, source->links, made);
    }
}

const source_link **cook_export_links_by_object(cook_context *cook, const source_level *source)
{
    const source_link **links = COOK_NEW(cook, const source_link *, source->objects.count);
    for (size_t index = 0; index < source->links.count; index++) {
        links[source->links.items[index].from_object] = &source->links.items[index];
    }
    return links;
}

source_level *cook_export_begin_source(cook_context *cook, const cubby_level *level)
{
    source_level *source = COOK_NEW(cook, source_level, 1);
    source->dimensions = 3;
    source->volume.up = triple_from3(cubby_get_level_info(level).up);
    source->properties = read_properties(cook, level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), 0);
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &count);
    for (size_t index = 0; index < count; index++) {
        COOK_PUSH(cook, source->volume.vertices, triple_from3(vertices[index]));
    }
    cubby_material material;
    for (uint32_t index = 0; cubby_get_material(level, index, &material); index++) {
        COOK_PUSH(cook, source->materials, (source_material){.name = material.name});
    }
    cubby_gate gate;
    for (uint32_t index = 0; cubby_get_gate(level, index, &gate); index++) {
        COOK_PUSH(cook, source->gates,
                  (source_gate){.name = gate.name,
                                .needs = text_or_null(gate.needs),
                                .material = gate.material,
                                .object = gate.object,
                                .open = gate.open});
    }
    read_objects(cook, level, source);
    if (cubby_get_sensor(level, 0, &(cubby_sensor){0})) {
        cook_report(cook, CODE_INEXACT_EXPORT, NULL, "Keep the source, or use --format gltf for its looks.",
                    "the level has triggers that fill space, which cubs cannot hold");
    }
    return source;
}

uint32_t *cook_export_cell_gates(cook_context *cook, const cubby_level *level)
{
    cubby_gates *gates =
        cubby_gates_init(level, cook_allocate(cook, cubby_gates_size(level), 1), cubby_gates_size(level));
    cubby_filter closed = {.gates = gates};
    cubby_gate gate;
    for (uint32_t index = 0; cubby_get_gate(level, index, &gate); index++) {
        cubby_gates_set(level, gates, index, false);
        closed.mask |= (cubby_mask)1 << gate.material;
    }
    uint32_t *filling = COOK_NEW(cook, uint32_t, cubby_get_level_info(level).cell_count);
    cubby_cell3 cell;
    for (uint32_t index = 0; cubby_get_cell3(level, index, &closed, &cell); index++) {
        filling[index] = cell.blocked ? cubby_test_point3(level, cell.center, index, &closed).gate : CUBBY_NONE;
    }
    return filling;
}

cubby_side3 cook_export_read_side(const cubby_level *level, const uint32_t *cell_gates, uint32_t index)
{
    cubby_side3 side;
    cubby_side3 twin;
    cubby_get_side3(level, index, NULL, &side);
    if (side.material != CUBBY_NONE || !cubby_get_side3(level, side.twin, NULL, &twin)) {
        return side;
    }
    const uint32_t here = cell_gates[twin.neighbour];
    const uint32_t beyond = cell_gates[side.neighbour];
    cubby_gate gate;
    if (here != beyond && cubby_get_gate(level, here < beyond ? here : beyond, &gate)) {
        side.gate = here < beyond ? here : beyond;
        side.material = gate.material;
    }
    return side;
}

typedef struct cub_exporter {
    cook_context *cook;
    const cubby_level *level;
    source_volume *volume;
    const uint32_t *cell_gates;
    cook_table waiting; // the faces of links whose other side is yet to come
} cub_exporter;

// The same whichever corner a face starts at and whichever way it winds.
static uint64_t key_of_face(const source_volume *volume, uint32_t face, uint32_t link)
{
    uint64_t key = 0;
    for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
        key +=
            cook_hash(&volume->corners.items[volume->faces.items[face].first_corner + corner], sizeof(uint32_t), link);
    }
    return key;
}

static void add_side(cub_exporter *exporter, uint32_t index)
{
    cook_context *cook = exporter->cook;
    const cubby_level *level = exporter->level;
    source_volume *volume = exporter->volume;
    const cubby_side3 side = cook_export_read_side(level, exporter->cell_gates, index);
    cubby_cell3 beyond;
    const bool is_link = side.kind == CUBBY_SIDE_LINK && cubby_get_cell3(level, side.neighbour, NULL, &beyond);
    if (is_link && !cubby_get_space_info3(level).carved && beyond.cub == volume->cubs.count - 1) {
        return;
    }
    const uint32_t first = (uint32_t)volume->faces.count;
    cook_export_add_side(cook, volume, &side, true);
    for (uint32_t face = first; face < volume->faces.count; face++) {
        volume->faces.items[face].wall &= is_link;
        const uint64_t key = key_of_face(volume, face, index < side.twin ? index : side.twin);
        const uint32_t twin = is_link ? cook_table_get(&exporter->waiting, key) : CUBBY_NONE;
        if (twin != CUBBY_NONE) {
            volume->faces.items[face].twin = twin;
            volume->faces.items[twin].twin = face;
        } else if (is_link) {
            cook_table_set(cook, &exporter->waiting, key, face);
        }
    }
}

uint32_t cook_export_cell_material(cook_context *cook, const cubby_level *level, uint32_t index)
{
    cubby_cell3 cell;
    cubby_get_cell3(level, index, NULL, &cell);
    uint32_t material = 0;
    while (cell.materials >> material > 1) {
        material++;
    }
    const cubby_mask own = cell.materials == 0 ? 0 : (cubby_mask)1 << material;
    if (!cell.flat && cell.materials != own) {
        cook_report(cook, CODE_INEXACT_EXPORT, NULL, "Keep the source, or use --format gltf for its looks.",
                    "the level has mixed materials that fill space, which cubs cannot hold");
    }
    return own == 0 ? CUBBY_NONE : material;
}

static void add_cub(cub_exporter *exporter, uint32_t index, cubby_cub cub)
{
    cook_context *cook = exporter->cook;
    const cubby_level *level = exporter->level;
    source_volume *volume = exporter->volume;
    cook_begin_cub(cook, volume);
    source_cub *record = &volume->cubs.items[volume->cubs.count - 1];
    record->name = text_or_null(cub.name);
    record->trigger = text_or_null(cub.trigger);
    record->material = cub.material;
    record->properties = read_properties(cook, level, cubby_get_properties(level, CUBBY_OWNER_CUB, index), 0);
    cubby_cell3 cell;
    for (uint32_t i = 0; i < cub.cell_count && cubby_get_cell3(level, cub.first_cell + i, NULL, &cell); i++) {
        for (uint32_t side = 0; side < cell.side_count; side++) {
            add_side(exporter, cell.first_side + side);
        }
    }
    // One that has shrunk to a line or a point has no sides left, but must keep its number.
    if (record->face_count == 0) {
        cook_begin_face(cook, volume);
        for (size_t corner = 0; corner < 3; corner++) {
            cook_add_corner(cook, volume, 0);
        }
    }
}

// In a carved level, each cell becomes a cub.
source_level *cook_export_source_of(cook_context *cook, const cubby_level *level)
{
    source_level *source = cook_export_begin_source(cook, level);
    source->volume.explicit_links = true;
    const bool is_carved = cubby_get_space_info3(level).carved;
    cub_exporter exporter = {cook, level, &source->volume, cook_export_cell_gates(cook, level), {0}};
    cubby_cub cub;
    for (uint32_t index = 0; cubby_get_cub(level, index, &cub); index++) {
        for (uint32_t cell = cub.first_cell; is_carved && cell < cub.first_cell + cub.cell_count; cell++) {
            cubby_cub part = cub;
            part.first_cell = cell;
            part.cell_count = 1;
            part.material = cook_export_cell_material(cook, level, cell);
            add_cub(&exporter, index, part);
        }
        if (!is_carved) {
            add_cub(&exporter, index, cub);
        }
    }
    for (size_t i = 0; i < source->objects.count && is_carved; i++) {
        source->objects.items[i].cub = CUBBY_NONE;
    }
    return source;
}
