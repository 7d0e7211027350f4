// A 3D level as the convex volumes that the OBJ importer reads. A cell that a warped side dents is not convex, so it
// goes out as a pyramid on each face, all with their tips at its centre.
#include "cooker/inspect/export/export.h"

#include "cooker/base/report.h"
#include "cooker/inspect/export/side_polygons.h"
#include "cooker/source/object_names.h"
#include "cooker/source/polyhedron.h"
#include "cooker/text/escape.h"
#include "cooker/text/json_writer.h"

#include <string.h>

// Blender cuts a name at 63 bytes, and may add ".001".
enum {
    LONGEST_NAME = 59,
    NAME_PART = 40,
};

typedef struct volumes_writer {
    cook_context *cook;
    source_level *source; // its volume holds the faces of one cell at a time
    const uint32_t *cell_gates;
    cook_text text;
    uint32_t *numbers;     // of each vertex, when it was last written
    uint32_t vertex_count; // written so far
    uint32_t object_start; // the same, when this object began
    const char *material;  // in use
    cook_interner names;   // of the objects so far
    cook_interner long_names;
    cook_names continuations; // the objects that hold the rest of those
    double marker_size;
} volumes_writer;

// A dot is escaped too, or the importer would take an ending such as .001 for Blender's and drop it.
static const char *escape(cook_context *cook, const char *name)
{
    return cook_escape_percent(cook, name, "_-@");
}

static void append_option(cook_context *cook, cook_text *text, const char *key, const char *value)
{
    if (value != NULL && value[0] != '\0') {
        cook_append(cook, text, ",%s=%s", key, escape(cook, value));
    }
}

// A wall says that it is one, since in its source it may touch another volume without leading into it.
static const char *material_of(const volumes_writer *writer, const source_face *face)
{
    cook_context *cook = writer->cook;
    const source_material *materials = writer->source->materials.items;
    if (face->gate == CUBBY_NONE) {
        return face->sky             ? "sky"
               : !face->wall         ? "portal"
               : face->material == 0 ? "wall"
                                     : cook_format(cook, "wall_%s", escape(cook, materials[face->material].name));
    }
    const source_gate *gate = &writer->source->gates.items[face->gate];
    cook_text name = {0};
    cook_append(cook, &name, "gate_%s%s", escape(cook, gate->name), gate->open ? ",open" : "");
    append_option(cook, &name, "needs", gate->needs);
    append_option(cook, &name, "material", gate->material != 0 ? materials[gate->material].name : NULL);
    return name.items;
}

// A name that is too long ends in ~N, and goes on in the names of further objects, which the importer joins again.
static const char *shorten(volumes_writer *writer, const char *name)
{
    const size_t length = strlen(name);
    if (length <= LONGEST_NAME) {
        return name;
    }
    const size_t known = writer->long_names.offsets.count;
    const uint32_t number = cook_intern(writer->cook, &writer->long_names, name, length);
    for (size_t part = 1; writer->long_names.offsets.count > known && part * NAME_PART < length; part++) {
        const char *rest = cook_format(writer->cook, "~%u~%zu~%.*s", number, part, NAME_PART, name + part * NAME_PART);
        COOK_PUSH(writer->cook, writer->continuations, rest);
    }
    return cook_format(writer->cook, "%.*s~%u", NAME_PART, name, number);
}

static void use_material(volumes_writer *writer, const char *material)
{
    if (writer->material == NULL || strcmp(writer->material, material) != 0) {
        cook_append(writer->cook, &writer->text, "usemtl %s\n", shorten(writer, material));
        writer->material = material;
    }
}

static uint32_t write_point(volumes_writer *writer, triple point)
{
    cook_append(writer->cook, &writer->text, "v");
    for (uint32_t axis = 0; axis < 3; axis++) {
        cook_append(writer->cook, &writer->text, " ");
        cook_append_float(writer->cook, &writer->text, (float)cook_coordinate(point, axis));
    }
    cook_append(writer->cook, &writer->text, "\n");
    return ++writer->vertex_count;
}

static uint32_t *number_of(const volumes_writer *writer, const source_face *face, uint32_t corner)
{
    return &writer->numbers[writer->source->volume.corners.items[face->first_corner + corner % face->corner_count]];
}

// Writes an object's name and vertices, and then its faces, wound so that they point outward as a modeller's do.
static void write_object(volumes_writer *writer, const char *name, uint32_t first_face, uint32_t end_face)
{
    const source_volume *volume = &writer->source->volume;
    // Blender would number a second object of one name, and the importer may take a spawn or a goal for a marker.
    const size_t known = writer->names.offsets.count;
    cook_intern(writer->cook, &writer->names, name, strlen(name));
    if (writer->names.offsets.count == known || cook_equal_ignoring_case(name, "spawn") ||
        cook_equal_ignoring_case(name, "goal")) {
        name = cook_format(writer->cook, "%s,part=%u", name, writer->vertex_count);
    }
    cook_append(writer->cook, &writer->text, "o %s\n", shorten(writer, name));
    writer->object_start = writer->vertex_count;
    writer->material = NULL;
    for (uint32_t face = first_face; face < end_face; face++) {
        for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
            uint32_t *number = number_of(writer, &volume->faces.items[face], corner);
            *number =
                *number > writer->object_start ? *number : write_point(writer, cook_face_corner(volume, face, corner));
        }
    }
    for (const source_face *face = &volume->faces.items[first_face]; face < &volume->faces.items[end_face]; face++) {
        use_material(writer, material_of(writer, face));
        cook_append(writer->cook, &writer->text, "f");
        for (uint32_t corner = face->corner_count; corner > 0; corner--) {
            cook_append(writer->cook, &writer->text, " %u", *number_of(writer, face, corner));
        }
        cook_append(writer->cook, &writer->text, "\n");
    }
}

static double height_above(const source_volume *volume, uint32_t face, triple point)
{
    return triple_dot(triple_unit_quick(cook_face_area(volume, face)),
                      triple_subtract(point, cook_face_center(volume, face)));
}

static bool is_convex(const source_volume *volume)
{
    const double tolerance = cook_cub_tolerance(volume, 0) / 4;
    for (uint32_t face = 0; face < volume->faces.count; face++) {
        const triple center = cook_face_center(volume, face);
        const triple normal = triple_unit_quick(cook_face_area(volume, face));
        for (size_t corner = 0; corner < volume->corners.count; corner++) {
            if (triple_dot(normal, triple_subtract(volume->vertices.items[volume->corners.items[corner]], center)) <
                -tolerance) {
                return false;
            }
        }
    }
    return true;
}

static void write_pyramids(volumes_writer *writer, const char *name, const cubby_cell3 *cell)
{
    const source_volume *volume = &writer->source->volume;
    const triple tip = {cell->center.x, cell->center.y, cell->center.z};
    for (uint32_t index = 0; index < volume->faces.count; index++) {
        const source_face *face = &volume->faces.items[index];
        if (height_above(volume, index, tip) <= 0) {
            const cubby_place place = {.cub = cell->cub, .has_cub = true};
            cook_report(writer->cook, CODE_INEXACT_EXPORT, &place, "Untwist it, or use --format cubs.",
                        "cub %u is too tangled to cut into convex volumes, so its shape changes", cell->cub);
            continue;
        }
        write_object(writer, name, index, index + 1);
        const uint32_t apex = write_point(writer, tip);
        use_material(writer, "portal");
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            cook_append(writer->cook, &writer->text, "f %u %u %u\n", *number_of(writer, face, corner),
                        *number_of(writer, face, corner + 1), apex);
        }
    }
}

static void write_cell(volumes_writer *writer, const cubby_level *level, uint32_t index, const cubby_cell3 *cell)
{
    cook_context *cook = writer->cook;
    source_volume *volume = &writer->source->volume;
    volume->cubs.count = 0;
    volume->faces.count = 0;
    volume->corners.count = 0;
    cook_begin_cub(cook, volume);
    for (uint32_t i = 0; i < cell->side_count; i++) {
        const cubby_side3 side = cook_export_read_side(level, writer->cell_gates, cell->first_side + i);
        cook_export_add_side(cook, volume, &side, false);
    }
    cubby_cub cub;
    if (volume->faces.count == 0 || !cubby_get_cub(level, cell->cub, &cub)) {
        return;
    }
    cook_text name = {0};
    cook_append(cook, &name, "%s",
                cub.name[0] != '\0' ? escape(cook, cub.name) : cook_format(cook, "cub_%u", cell->cub));
    const uint32_t material = cook_export_cell_material(cook, level, index);
    append_option(cook, &name, "material",
                  material != CUBBY_NONE ? writer->source->materials.items[material].name : NULL);
    append_option(cook, &name, "trigger", cub.trigger);
    // A sliver of a carved level could be taken for a prop within its neighbours.
    append_option(cook, &name, "solid", cubby_get_space_info3(level).carved ? "false" : NULL);
    if (is_convex(volume)) {
        write_object(writer, name.items, 0, (uint32_t)volume->faces.count);
    } else {
        write_pyramids(writer, name.items, cell);
    }
}

// Links go by name, so an object that has none of its own gets one.
static const char *marker_name(const volumes_writer *writer, const cook_object_names *names, uint32_t object)
{
    const char *name = writer->source->objects.items[object].name;
    if (name != NULL && names->objects.items[cook_find_interned(&names->names, name, strlen(name))] == object) {
        return name;
    }
    return cook_format(writer->cook, "%s@%u", name != NULL ? name : "object", object + 1);
}

// Blender drops an object that has no faces, so a marker is a small tetrahedron, whose box has it in the middle.
static void write_marker(volumes_writer *writer, const char *name, triple position)
{
    static const triple corners[4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    cook_append(writer->cook, &writer->text, "o %s\n", name);
    for (size_t i = 0; i < COOK_LENGTH(corners); i++) {
        write_point(writer, triple_step(position, corners[i], writer->marker_size));
    }
    cook_append(writer->cook, &writer->text, "usemtl portal\nf -4 -3 -2\nf -4 -2 -1\nf -4 -1 -3\nf -3 -1 -2\n");
}

static void write_markers(volumes_writer *writer)
{
    cook_context *cook = writer->cook;
    const source_level *source = writer->source;
    const cook_object_names names = cook_index_object_names(cook, source);
    const source_link **links = cook_export_links_by_object(cook, source);
    for (uint32_t index = 0; index < source->objects.count; index++) {
        const source_object *object = &source->objects.items[index];
        cook_text name = {0};
        // Even an empty class says that it is a marker.
        cook_append(cook, &name, "%s", escape(cook, marker_name(writer, &names, index)));
        cook_append(cook, &name, ",class=%s", object->class_name != NULL ? escape(cook, object->class_name) : "");
        append_option(cook, &name, "key", object->key);
        if (links[index] != NULL) {
            append_option(cook, &name, "link", marker_name(writer, &names, links[index]->to_object));
            append_option(cook, &name, "link_kind", links[index]->kind);
            append_option(cook, &name, "two_way", links[index]->two_way ? "true" : NULL);
        }
        write_marker(writer, shorten(writer, name.items), object->position);
    }
    for (size_t i = 0; i < writer->continuations.count; i++) {
        write_marker(writer, writer->continuations.items[i], (triple){0, 0, 0});
    }
}

cook_text cook_export_obj_volumes(cook_context *cook, const cubby_level *level)
{
    volumes_writer writer = {.cook = cook, .source = cook_export_begin_source(cook, level)};
    writer.cell_gates = cook_export_cell_gates(cook, level);
    writer.numbers = COOK_NEW(cook, uint32_t, writer.source->volume.vertices.count);
    const cubby_level_info info = cubby_get_level_info(level);
    int exponent = 0;
    (void)frexp(triple_distance(triple_from3(info.minimum), triple_from3(info.maximum)), &exponent);
    writer.marker_size = ldexp(1, exponent - 10);
    cook_append(cook, &writer.text,
                "# Volumes of air, written by Cubby. Each object is convex, and faces that touch are portals.\n");
    cubby_cell3 cell;
    for (uint32_t index = 0; cubby_get_cell3(level, index, NULL, &cell); index++) {
        if (!cell.flat) {
            write_cell(&writer, level, index, &cell);
        }
    }
    write_markers(&writer);
    return writer.text;
}
