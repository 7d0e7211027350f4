// Splits a mesh into its closed parts, and makes a cub of each.
#include "cooker/source/meshes.h"

#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/base/sets.h"
#include "cooker/base/text.h"

// The edges of a mesh. Each is keyed by the numbers of its ends, and its value is its face.
typedef struct mesh_edges {
    COOK_ARRAY(cook_keyed) list;
    cook_indices vertices; // for each number, a vertex of the volume
} mesh_edges;

static uint32_t mesh_vertex(const source_mesh *mesh, uint32_t face, uint32_t corner)
{
    return mesh->corners[mesh->faces[face].first_corner + corner % mesh->faces[face].corner_count];
}

cook_box cook_mesh_box(const source_volume *volume, const source_mesh *mesh)
{
    cook_box box = cook_empty_box();
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (uint32_t corner = 0; corner < mesh->faces[face].corner_count; corner++) {
            cook_grow_box(&box, volume->vertices.items[mesh_vertex(mesh, face, corner)]);
        }
    }
    return box;
}

// With `by_position`, vertices at one place are one. Otherwise parts that touch stay apart, as they are in the tool.
static mesh_edges list_mesh_edges(cook_context *cook, const source_volume *volume, const source_mesh *mesh,
                                  bool by_position)
{
    mesh_edges edges = {0};
    cook_interner numbers = {0};
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint64_t from = 0;
        for (uint32_t corner = 0; corner <= mesh->faces[face].corner_count; corner++) {
            const uint32_t vertex = mesh_vertex(mesh, face, corner);
            // Adding zero makes a negative zero positive.
            const triple position = triple_add(volume->vertices.items[vertex], (triple){0, 0, 0});
            const uint64_t to = by_position ? cook_intern(cook, &numbers, &position, sizeof(position))
                                            : cook_intern(cook, &numbers, &vertex, sizeof(vertex));
            if (to == edges.vertices.count) {
                COOK_PUSH(cook, edges.vertices, vertex);
            }
            if (corner > 0 && from != to) {
                COOK_PUSH(cook, edges.list, (cook_keyed){from < to ? from << 32 | to : to << 32 | from, face});
            }
            from = to;
        }
    }
    cook_sort_keyed(cook, edges.list.items, edges.list.count);
    cook_free(cook, numbers.bytes.items);
    cook_free(cook, numbers.offsets.items);
    cook_free(cook, numbers.numbers.slots);
    return edges;
}

// Joins the faces that share an edge. A surface encloses something if every edge has an even number of faces.
static loose_edge join_faces(const source_volume *volume, const mesh_edges *edges, uint32_t *sets)
{
    const cook_keyed *list = edges->list.items;
    for (size_t first = 0, end = 0; first < edges->list.count; first = end) {
        for (; end < edges->list.count && list[end].key == list[first].key; end++) {
            cook_join_sets(sets, list[first].value, list[end].value);
        }
        if ((end - first) % 2 == 1) {
            return (loose_edge){volume->vertices.items[edges->vertices.items[list[first].key >> 32]],
                                volume->vertices.items[edges->vertices.items[(uint32_t)list[first].key]], end - first};
        }
    }
    return (loose_edge){0};
}

// Gives each face the first face of its part as its key, and sorts by that. A mesh with a loose edge is one part.
static loose_edge find_parts(cook_context *cook, const source_volume *volume, const source_mesh *mesh,
                             cook_keyed *parts)
{
    loose_edge fault = {.sharing = 1};
    for (int by_position = 0; by_position < 2 && fault.sharing != 0; by_position++) {
        const mesh_edges edges = list_mesh_edges(cook, volume, mesh, by_position == 1);
        uint32_t *sets = cook_new_sets(cook, mesh->face_count);
        uint32_t *sizes = COOK_NEW(cook, uint32_t, mesh->face_count);
        fault = join_faces(volume, &edges, sets);
        uint32_t largest = 0;
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            const uint32_t root = cook_find_set(sets, face);
            largest = ++sizes[root] > sizes[largest] ? root : largest;
        }
        // So few faces enclose nothing: they have collapsed, and belong with the rest.
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            const uint32_t root = cook_find_set(sets, face);
            parts[face] = (cook_keyed){fault.sharing == 0 && sizes[root] >= 4 ? root : largest, face};
        }
        cook_free(cook, sizes);
        cook_free(cook, sets);
        cook_free(cook, edges.list.items);
        cook_free(cook, edges.vertices.items);
    }
    cook_sort_keyed(cook, parts, mesh->face_count);
    return fault;
}

static uint32_t add_part(cook_context *cook, source_volume *volume, const source_mesh *mesh, const cook_keyed *faces,
                         size_t count)
{
    const uint32_t index = (uint32_t)volume->cubs.count;
    if (index >= COOK_MOST_CUBS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &mesh->cub.place, "Split the level.", "the file has more than %d volumes",
                  COOK_MOST_CUBS);
    }
    source_cub cub = mesh->cub;
    cub.first_face = (uint32_t)volume->faces.count;
    cub.face_count = 0;
    cub.may_be_prop = true;
    COOK_PUSH(cook, volume->cubs, cub);
    cook_label_cub(volume, index, cub.name, cub.place);
    for (size_t i = 0; i < count; i++) {
        source_face face = mesh->faces[faces[i].value];
        face.first_corner = (uint32_t)volume->corners.count;
        face.corner_count = 0;
        *cook_begin_face(cook, volume) = face;
        for (uint32_t corner = 0; corner < mesh->faces[faces[i].value].corner_count; corner++) {
            cook_add_corner(cook, volume, mesh_vertex(mesh, faces[i].value, corner));
        }
    }
    return index;
}

// Tidies the last cub. `fault` is what its edges showed before any were welded; the result is what they show now.
static loose_edge shape_part(cook_context *cook, source_volume *volume, loose_edge fault)
{
    const uint32_t index = (uint32_t)volume->cubs.count - 1;
    source_cub *cub = &volume->cubs.items[index];
    cub->concave = true;
    if (volume->corners.count - volume->faces.items[cub->first_face].first_corner > COOK_MOST_CUB_CORNERS) {
        return fault;
    }
    const loose_edge welded = cook_close_cub(cook, volume, index);
    if (welded.sharing != 0) {
        // Where welding has only pinched it, it still has an inside.
        return fault.sharing == 0 || welded.sharing % 2 == 0 ? (loose_edge){0} : welded;
    }
    if (cook_cub_signed_volume(volume, index) == 0) {
        const cubby_place at = cook_place_at3(&cub->place, cook_cub_center(volume, index));
        cook_report(cook, CODE_OPEN_VOLUME, &at, "Give it some thickness, or delete it.", "%s encloses no volume",
                    cook_describe_cub(cook, volume, index));
    } else if (cook_cub_is_convex(volume, index)) {
        cub->concave = false;
        cook_merge_flat_faces(cook, volume);
    }
    return welded;
}

void cook_add_mesh_volumes(cook_context *cook, source_level *level, const source_mesh *mesh, open_meshes *open)
{
    source_volume *volume = &level->volume;
    const source_volume before = *volume;
    cook_keyed *parts = COOK_NEW(cook, cook_keyed, mesh->face_count);
    const loose_edge unwelded = find_parts(cook, volume, mesh, parts);
    for (size_t first = 0, end = 0; first < mesh->face_count; first = end) {
        while (end < mesh->face_count && parts[end].key == parts[first].key) {
            end++;
        }
        const uint32_t cub = add_part(cook, volume, mesh, &parts[first], end - first);
        const loose_edge fault = shape_part(cook, volume, unwelded);
        if (fault.sharing != 0) {
            COOK_PUSH(cook, *open, (open_mesh){*mesh, fault});
            volume->cubs.count = before.cubs.count;
            volume->faces.count = before.faces.count;
            volume->corners.count = before.corners.count;
        } else if (first > 0 || mesh->cub.solid || volume->cubs.items[cub].concave) {
            level->carving.is_on = true;
        }
    }
    cook_free(cook, parts);
}

void cook_add_mesh_walls(cook_context *cook, source_level *level, const source_mesh *mesh)
{
    source_body body = cook_plain_body(SOURCE_BODY_WALLS, &mesh->cub.place);
    body.name = mesh->cub.name;
    cook_begin_body(cook, &level->carving, &body);
    COOK_ARRAY(triple) points = {0};
    for (uint32_t index = 0; index < mesh->face_count; index++) {
        const source_face *face = &mesh->faces[index];
        points.count = 0;
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            COOK_PUSH(cook, points, level->volume.vertices.items[mesh_vertex(mesh, index, corner)]);
        }
        const source_skin skin = {face->texture, face->material,           face->gate,
                                  CUBBY_NONE,    face->gate == CUBBY_NONE, face->sky};
        cook_add_body_polygon(cook, &level->carving, points.items, points.count, &skin);
    }
    cook_free(cook, points.items);
}

// A prop may be sunk into the floor, so its middle decides.
static bool stands_in_air(const source_volume *volume, const cook_box *box)
{
    const triple middle = cook_box_middle(box);
    for (uint32_t cub = 0; cub < volume->cubs.count; cub++) {
        if (!volume->cubs.items[cub].solid && cook_cub_holds(volume, cub, middle)) {
            return true;
        }
    }
    return false;
}

void cook_settle_open_meshes(cook_context *cook, source_level *level, const open_meshes *open)
{
    for (size_t i = 0; i < open->count; i++) {
        cook_progress(cook, "import", (double)i / (double)open->count);
        const source_mesh *mesh = &open->items[i].mesh;
        const char *name = mesh->cub.name != NULL ? cook_format(cook, "\"%s\"", mesh->cub.name) : "the mesh";
        const cook_box box = cook_mesh_box(&level->volume, mesh);
        const bool is_prop = mesh->cub.material == CUBBY_NONE && mesh->cub.trigger == NULL &&
                             (mesh->cub.solid || stands_in_air(&level->volume, &box));
        if (is_prop && (level->carving.is_on || mesh->cub.solid)) {
            cook_report(cook, CODE_OPEN_PROP, &mesh->cub.place, "Close it, if its inside should be solid.",
                        "%s is not closed, so its faces are thin walls", name);
            cook_add_mesh_walls(cook, level, mesh);
            level->carving.is_on = true;
        } else {
            cook_report_open_volume(
                cook, &mesh->cub.place, name, open->items[i].edge,
                is_prop ? "If it is a prop, add \"carve\": true to cubby.json."
                        : "If the model is of walls and not of air, add \"meshes\": \"walls\" to cubby.json.");
        }
    }
}
