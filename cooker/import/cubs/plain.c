// The plain form of a level: `vertices`, and `cubs` that list them.
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/polyhedron.h"

#include <string.h>

static uint32_t read_vertex_index(const cubs_document *document, cook_json value)
{
    const int64_t index = cook_json_integer(value, 0, INT32_MAX);
    if ((size_t)index >= document->volume->vertices.count) {
        cook_json_fail(value, "Vertices are counted from 0, in the order of \"vertices\".",
                       "there is no vertex %d: the file has %zu", (int)index, document->volume->vertices.count);
    }
    return (uint32_t)index;
}

static uint32_t *read_corners(cubs_document *document, cook_json corners)
{
    if (cook_json_count(corners) != 8) {
        cook_json_fail(corners, "List eight, repeating those that coincide, or give \"faces\" instead.",
                       "the cub has %zu corners", cook_json_count(corners));
    }
    uint32_t *lattice = COOK_NEW(document->cook, uint32_t, 8);
    size_t count = 0;
    COOK_JSON_ITEMS (corner, corners) {
        lattice[count++] = read_vertex_index(document, corner);
    }
    cook_add_hexahedron(document->cook, document->volume, lattice);
    return lattice;
}

static void read_faces(cubs_document *document, cook_json faces)
{
    source_volume *volume = document->volume;
    // A flat cub, which has only two, may be needed to pass explicit links on.
    if (cook_json_count(faces) < (volume->explicit_links ? 1 : 4)) {
        cook_json_fail(faces, "List every face of the volume.", "a cub needs at least 4 faces, and this has %zu",
                       cook_json_count(faces));
    }
    cook_begin_cub(document->cook, volume);
    COOK_JSON_ITEMS (face, faces) {
        if (cook_json_count(face) < 3) {
            cook_json_fail(face, "List its vertices in order round it.", "a face needs at least 3 corners");
        }
        cook_begin_face(document->cook, volume);
        COOK_JSON_ITEMS (corner, face) {
            cook_add_corner(document->cook, volume, read_vertex_index(document, corner));
        }
    }
}

// The face that a key of `sides` stands for: "+x" for a cub with corners, and "3" for one with faces.
static uint32_t face_of_key(cook_json side, const source_cub *cub, bool has_corners)
{
    for (uint32_t face = 0; has_corners && face < 6; face++) {
        if (strcmp(side.key, cook_cubs_side_names[face]) == 0) {
            return cub->first_face + face;
        }
    }
    double number = 0;
    const char *end = has_corners ? NULL : cook_parse_number(side.key, &number);
    if (end == NULL || *end != '\0' || number < 0 || number >= cub->face_count || number != floor(number)) {
        cook_json_fail(side,
                       has_corners ? "Its sides are -x, +x, -y, +y, -z and +z."
                                   : "Give the place of a face in \"faces\", counted from 0.",
                       "the cub has no side \"%s\"", side.key);
    }
    return cub->first_face + (uint32_t)number;
}

static void close_cub(const cubs_document *document, uint32_t index)
{
    source_cub *cub = &document->volume->cubs.items[index];
    const loose_edge fault = cook_close_cub(document->cook, document->volume, index);
    if (fault.sharing != 0) {
        cook_report_open_volume(document->cook, &cub->place, cook_describe_cub(document->cook, document->volume, index),
                                fault, "");
    } else if (!document->volume->explicit_links) {
        cub->concave = !cook_cub_is_convex(document->volume, index);
    }
}

static void read_cub(cubs_document *document, cook_json json)
{
    static const char *const keys[] = {"name", "corners", "faces", "sides", CUBS_CUB_KEYS};
    static const char *const side_keys[] = {"to", CUBS_SIDE_KEYS};
    cook_json_check_keys(cook_json_require(json, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    const cook_json corners = cook_json_member(json, "corners");
    const cook_json faces = cook_json_member(json, "faces");
    if (cook_json_exists(corners) == cook_json_exists(faces)) {
        cook_json_fail(json, "Give eight \"corners\", or the \"faces\" of another convex shape.",
                       "a cub needs either corners or faces");
    }
    cook_cubs_check_room(document, json, 1);
    const uint32_t index = (uint32_t)document->volume->cubs.count;
    cubs_block block = {
        .name = cook_json_string_or(cook_json_member(json, "name"), NULL), .first_cub = index, .size = {1, 1, 1}};
    if (cook_json_exists(corners)) {
        block.lattice = read_corners(document, corners);
    } else {
        read_faces(document, faces);
    }
    const source_cub *cub = cook_label_cub(document->volume, index, block.name, cook_json_place(json));
    if (block.lattice == NULL) {
        close_cub(document, index);
    }
    cook_cubs_mark_cubs(document, json, index, 1);
    COOK_JSON_MEMBERS (side, cook_json_member(json, "sides")) {
        cook_json_check_keys(cook_json_require(side, COOK_JSON_OBJECT), side_keys, COOK_LENGTH(side_keys));
        cook_cubs_mark_face(document, side, face_of_key(side, cub, block.lattice != NULL));
    }
    cook_cubs_name_block(document, block);
}

// "to": [cub, side], where the side is a name such as "-x" or the number of a face.
static void read_link(const cubs_document *document, cook_json to, uint32_t face)
{
    source_volume *volume = document->volume;
    if (!volume->explicit_links) {
        cook_json_fail(to, "Add \"links\": \"explicit\" to the file, or leave \"to\" out.",
                       "\"to\" has no meaning where sides are linked by touching");
    }
    if (cook_json_count(to) != 2) {
        cook_json_fail(to, "Write it as [12, \"-x\"].", "a link needs a cub and one of its sides");
    }
    const cook_json number = cook_json_first_item(to);
    const cook_json side = cook_json_next(number);
    const source_cub *cub = &volume->cubs.items[cook_json_integer(number, 0, (int64_t)volume->cubs.count - 1)];
    const bool is_named = cook_json_kind_of(side) == COOK_JSON_STRING && cub->face_count == 6;
    const uint32_t twin = cub->first_face + (is_named ? (uint32_t)cook_json_choice(side, cook_cubs_side_names, 6)
                                                      : (uint32_t)cook_json_integer(side, 0, cub->face_count - 1));
    source_face *faces = volume->faces.items;
    const bool is_free = faces[face].twin == CUBBY_NONE && faces[twin].twin == CUBBY_NONE;
    if (twin == face || (!is_free && faces[face].twin != twin)) {
        cook_json_fail(to, "Link each side to one other.", "one of the two sides is already linked elsewhere");
    }
    faces[face].twin = twin;
    faces[twin].twin = face;
}

static void read_links(const cubs_document *document, cook_json cubs)
{
    const source_cub *cub = document->volume->cubs.items;
    COOK_JSON_ITEMS (json, cubs) {
        COOK_JSON_MEMBERS (side, cook_json_member(json, "sides")) {
            const cook_json to = cook_json_member(side, "to");
            if (cook_json_exists(to)) {
                read_link(document, to, face_of_key(side, cub, cook_json_exists(cook_json_member(json, "corners"))));
            }
        }
        cub++;
    }
}

void cook_cubs_read_plain(cubs_document *document, cook_json root)
{
    COOK_JSON_ITEMS (vertex, cook_json_member(root, "vertices")) {
        cook_cubs_add_vertex(document, vertex, cook_cubs_point(vertex));
    }
    COOK_JSON_ITEMS (cub, cook_json_member(root, "cubs")) {
        cook_progress(document->cook, "import", 0);
        read_cub(document, cub);
    }
    cook_stop_on_errors(document->cook);
    read_links(document, cook_json_member(root, "cubs"));
}
