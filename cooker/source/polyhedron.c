// Builds cubs from lists of faces, welds their corners, and checks that they are closed.
#include "cooker/source/polyhedron.h"

#include "cooker/base/report.h"
#include "cooker/base/sets.h"
#include "cooker/base/text.h"

void cook_begin_cub(cook_context *cook, source_volume *volume)
{
    COOK_PUSH(cook, volume->cubs, (source_cub){.first_face = (uint32_t)volume->faces.count, .material = CUBBY_NONE});
}

source_face *cook_begin_face(cook_context *cook, source_volume *volume)
{
    const source_face face = {
        .first_corner = (uint32_t)volume->corners.count,
        .material = CUBBY_NONE,
        .gate = CUBBY_NONE,
        .twin = CUBBY_NONE,
    };
    COOK_PUSH(cook, volume->faces, face);
    volume->cubs.items[volume->cubs.count - 1].face_count++;
    return &volume->faces.items[volume->faces.count - 1];
}

void cook_add_corner(cook_context *cook, source_volume *volume, uint32_t vertex)
{
    COOK_PUSH(cook, volume->corners, vertex);
    volume->faces.items[volume->faces.count - 1].corner_count++;
}

source_cub *cook_label_cub(source_volume *volume, uint32_t cub, const char *name, cubby_place place)
{
    place.item = name;
    place.cub = cub;
    place.has_cub = true;
    volume->cubs.items[cub].name = name;
    volume->cubs.items[cub].place = place;
    return &volume->cubs.items[cub];
}

double cook_import_tolerance(const source_volume *volume, const cook_box *box)
{
    if (volume->weld > 0) {
        return volume->weld;
    }
    double reach = 0;
    double longest = 0;
    double shortest = INFINITY;
    for (size_t axis = 0; axis < 3; axis++) {
        reach = fabs(box->low[axis]) > reach ? fabs(box->low[axis]) : reach;
        reach = fabs(box->high[axis]) > reach ? fabs(box->high[axis]) : reach;
        const double size = box->high[axis] - box->low[axis];
        longest = size > longest ? size : longest;
        shortest = size < shortest ? size : shortest;
    }
    // Modelling tools work in floats, and print six decimals.
    return 2e-6 + 2.5e-7 * reach + 1e-5 * longest + 1e-4 * shortest;
}

// The corners of all a cub's faces, which lie end to end.
static uint32_t *corners_of(const source_volume *volume, uint32_t cub, uint32_t *count)
{
    const source_face *first = &volume->faces.items[volume->cubs.items[cub].first_face];
    const source_face *last = first + volume->cubs.items[cub].face_count - 1;
    *count = last->first_corner + last->corner_count - first->first_corner;
    return &volume->corners.items[first->first_corner];
}

double cook_cub_tolerance(const source_volume *volume, uint32_t cub)
{
    uint32_t count = 0;
    const uint32_t *corners = corners_of(volume, cub, &count);
    cook_box box = cook_empty_box();
    for (uint32_t i = 0; i < count; i++) {
        cook_grow_box(&box, volume->vertices.items[corners[i]]);
    }
    return cook_import_tolerance(volume, &box);
}

const char *cook_describe_cub(cook_context *cook, const source_volume *volume, uint32_t cub)
{
    const char *name = volume->cubs.items[cub].place.item;
    return name != NULL ? cook_format(cook, "\"%s\"", name) : cook_format(cook, "cub %u", cub);
}

// An edge of a face, or a part of one, from its lower vertex to its higher.
typedef struct face_edge {
    uint32_t low;
    uint32_t high;
    uint32_t face; // within the cub
    bool is_reversed;
} face_edge;

typedef struct cub_surface {
    cook_context *cook;
    source_volume *volume;
    source_face *faces;
    uint32_t face_count;
    double tolerance;
    cook_indices vertices; // each once
    COOK_ARRAY(face_edge) edges;
} cub_surface;

static void weld_corners(cub_surface *surface, uint32_t *corners, uint32_t count)
{
    const triple *positions = surface->volume->vertices.items;
    for (uint32_t i = 0; i < count; i++) {
        size_t known = 0;
        while (known < surface->vertices.count &&
               triple_length(triple_subtract(positions[surface->vertices.items[known]], positions[corners[i]])) >
                   surface->tolerance) {
            known++;
        }
        if (known == surface->vertices.count) {
            COOK_PUSH(surface->cook, surface->vertices, corners[i]);
        }
        corners[i] = surface->vertices.items[known];
    }
}

// The first vertex that lies on the way from one to another, as the foot of a T does; or else the other.
static uint32_t next_on_edge(const cub_surface *surface, uint32_t from, uint32_t to)
{
    const triple *positions = surface->volume->vertices.items;
    uint32_t next = to;
    const triple edge = triple_subtract(positions[to], positions[from]);
    double nearest = triple_dot(edge, edge);
    for (size_t i = 0; i < surface->vertices.count; i++) {
        const triple point = positions[surface->vertices.items[i]];
        const double along = triple_dot(edge, triple_subtract(point, positions[from]));
        if (along > 0 && along < nearest &&
            cook_distance_to_segment3(point, positions[from], positions[to]) <= surface->tolerance) {
            next = surface->vertices.items[i];
            nearest = along;
        }
    }
    return next;
}

static int compare_edges(const void *left, const void *right, const void *user)
{
    (void)user;
    const face_edge *a = left;
    const face_edge *b = right;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low) : (a->high > b->high) - (a->high < b->high);
}

// Lists the edges in order. A face that has collapsed to a line has none.
static void list_edges(cub_surface *surface, bool split)
{
    surface->edges.count = 0;
    for (uint32_t face = 0; face < surface->face_count; face++) {
        const uint32_t *corners = &surface->volume->corners.items[surface->faces[face].first_corner];
        const uint32_t count = surface->faces[face].corner_count;
        const size_t first_edge = surface->edges.count;
        uint32_t sides = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t end = corners[(i + 1) % count];
            sides += corners[i] != end;
            for (uint32_t from = corners[i], parts = 0; from != end && parts < surface->vertices.count; parts++) {
                const uint32_t to = split ? next_on_edge(surface, from, end) : end;
                COOK_PUSH(surface->cook, surface->edges,
                          (face_edge){from < to ? from : to, from < to ? to : from, face, from > to});
                from = to;
            }
        }
        surface->edges.count = sides < 3 ? first_edge : surface->edges.count;
    }
    cook_sort(surface->cook, surface->edges.items, surface->edges.count, sizeof(face_edge), compare_edges, NULL);
}

// The first edge that an odd number of faces share, or else the first that more than two do, or NULL.
static const face_edge *find_loose_edge(const cub_surface *surface, size_t *sharing)
{
    const face_edge *loose = NULL;
    for (size_t first = 0, count = 0; first < surface->edges.count; first += count) {
        const face_edge *edge = &surface->edges.items[first];
        count = 1;
        while (first + count < surface->edges.count && compare_edges(edge, edge + count, NULL) == 0) {
            count++;
        }
        if (count != 2 && (loose == NULL || count % 2 == 1)) {
            loose = edge;
            *sharing = count;
        }
        if (count % 2 == 1) {
            break;
        }
    }
    return loose;
}

static void reverse_face(const cub_surface *surface, uint32_t face)
{
    uint32_t *corners = &surface->volume->corners.items[surface->faces[face].first_corner];
    for (uint32_t low = 1, high = surface->faces[face].corner_count - 1; low < high; low++, high--) {
        const uint32_t kept = corners[low];
        corners[low] = corners[high];
        corners[high] = kept;
    }
}

// Two faces are wound alike if they run along the edge between them in opposite directions. Item 2f of the sets stands
// for face f as it is wound, and 2f + 1 for the face reversed.
static void wind_alike(const cub_surface *surface)
{
    uint32_t *parents = cook_new_sets(surface->cook, 2 * (size_t)surface->face_count);
    for (size_t i = 0; i < surface->edges.count; i += 2) {
        const face_edge *pair = &surface->edges.items[i];
        const uint32_t first = 2 * pair[0].face + (pair[0].is_reversed == pair[1].is_reversed);
        const uint32_t second = 2 * pair[1].face;
        if (cook_find_set(parents, first) / 2 != cook_find_set(parents, second) / 2) {
            cook_attach_set(parents, second, first);
            cook_attach_set(parents, second ^ 1, first ^ 1);
        }
    }
    for (uint32_t face = 0; face < surface->face_count; face++) {
        if ((cook_find_set(parents, 2 * face) & 1) != 0) {
            reverse_face(surface, face);
        }
    }
    cook_free(surface->cook, parents);
}

void cook_report_open_volume(cook_context *cook, const cubby_place *place, const char *name, loose_edge edge,
                             const char *other_way)
{
    const cubby_place at = cook_place_at3(place, cook_mix3(edge.from, edge.to, 0.5));
    const char *remedy = edge.sharing == 1
                             ? "Fill the hole. Keep the faces where volumes meet: they become portals."
                             : "Delete the doubled or inner faces, or separate the parts into volumes of their own.";
    cook_report(cook, CODE_OPEN_VOLUME, &at,
                cook_format(cook, "%s%s%s", remedy, other_way[0] != '\0' ? " " : "", other_way),
                "%s is %s: its edge from (%g, %g, %g) to (%g, %g, %g) belongs to %zu face%s, and not to 2", name,
                edge.sharing == 1 ? "open" : "not one closed surface", edge.from.x, edge.from.y, edge.from.z, edge.to.x,
                edge.to.y, edge.to.z, edge.sharing, edge.sharing == 1 ? "" : "s");
}

loose_edge cook_close_cub(cook_context *cook, source_volume *volume, uint32_t cub)
{
    const source_cub *record = &volume->cubs.items[cub];
    cub_surface surface = {
        .cook = cook,
        .volume = volume,
        .faces = &volume->faces.items[record->first_face],
        .face_count = record->face_count,
        .tolerance = cook_cub_tolerance(volume, cub),
    };
    uint32_t corner_count = 0;
    uint32_t *corners = corners_of(volume, cub, &corner_count);
    if (corner_count > COOK_MOST_CUB_CORNERS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &record->place,
                  "Model the air with plain shapes, and leave out the detail.",
                  "the faces of %s have %u corners in all, and the limit is %d", cook_describe_cub(cook, volume, cub),
                  corner_count, COOK_MOST_CUB_CORNERS);
    }
    weld_corners(&surface, corners, corner_count);
    size_t sharing = 0;
    list_edges(&surface, false);
    if (find_loose_edge(&surface, &sharing) != NULL) {
        list_edges(&surface, true);
    }
    const face_edge *loose = find_loose_edge(&surface, &sharing);
    loose_edge fault = {0};
    if (loose == NULL) {
        wind_alike(&surface);
        const bool points_outward = cook_cub_signed_volume(volume, cub) > 0;
        for (uint32_t face = 0; points_outward && face < surface.face_count; face++) {
            reverse_face(&surface, face);
        }
    } else {
        fault = (loose_edge){volume->vertices.items[loose->low], volume->vertices.items[loose->high], sharing};
    }
    cook_free(cook, surface.vertices.items);
    cook_free(cook, surface.edges.items);
    return fault;
}
