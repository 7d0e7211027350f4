// The convex hull of each cub's corners, by the randomised incremental method: they join a tetrahedron in turn.
#include "cooker/source/polyhedron.h"
#include "cooker/space3d/mesh.h"

typedef struct hull_face {
    blob_triangle3 triangle;
    volume_plane plane; // facing outward
} hull_face;

typedef COOK_ARRAY(hull_face) hull_faces;

typedef struct hull_builder {
    const volume_surface *surface;
    cook_indices corners;
    uint32_t *owners; // for each vertex, one more than the last cub that listed it
    uint32_t *ranks;  // and its place in that cub's list
    hull_faces faces;
    hull_faces seen; // those that the new corner is above
    double slack;
} hull_builder;

static void add_face(hull_builder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    const blob_triangle3 triangle = {{a, b, c}};
    COOK_PUSH(builder->surface->cook, builder->faces,
              (hull_face){triangle, volume_plane_through(builder->surface, triangle.vertices)});
}

static void gather_corners(hull_builder *builder, uint32_t index)
{
    const source_volume *source = builder->surface->source;
    const source_cub *cub = &source->cubs.items[index];
    builder->corners.count = 0;
    for (uint32_t i = 0; i < cub->face_count; i++) {
        const source_face *face = &source->faces.items[cub->first_face + i];
        for (uint32_t j = 0; j < face->corner_count; j++) {
            const uint32_t vertex = builder->surface->welded[source->corners.items[face->first_corner + j]];
            if (builder->owners[vertex] != index + 1) {
                builder->owners[vertex] = index + 1;
                builder->ranks[vertex] = (uint32_t)builder->corners.count;
                COOK_PUSH(builder->surface->cook, builder->corners, vertex);
            }
        }
    }
}

// Moves the corner that is furthest from the span of those before `place` to it, and gives a measure of how far.
static double pick_furthest(hull_builder *builder, size_t place)
{
    uint32_t *corners = builder->corners.items;
    const triple *points = builder->surface->vertices.items;
    const volume_plane base =
        place == 3 ? volume_plane_through(builder->surface, corners) : (volume_plane){{0, 0, 0}, 0};
    double furthest = 0;
    for (size_t i = place; i < builder->corners.count; i++) {
        const uint32_t corner = corners[i];
        const double distance =
            place == 1   ? triple_distance(points[corners[0]], points[corner])
            : place == 2 ? triple_length(volume_triangle_cross(points[corners[0]], points[corners[1]], points[corner]))
                         : fabs(volume_height(base, points[corner]));
        if (distance > furthest) {
            furthest = distance;
            corners[i] = corners[place];
            corners[place] = corner;
        }
    }
    return furthest;
}

static bool has_edge(const hull_faces *faces, uint32_t from, uint32_t to)
{
    for (size_t i = 0; i < 3 * faces->count; i++) {
        const uint32_t *vertices = faces->items[i / 3].triangle.vertices;
        if (vertices[i % 3] == from && vertices[(i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

static void add_corner(hull_builder *builder, uint32_t corner)
{
    size_t kept = 0;
    builder->seen.count = 0;
    for (size_t i = 0; i < builder->faces.count; i++) {
        const hull_face face = builder->faces.items[i];
        if (volume_height(face.plane, builder->surface->vertices.items[corner]) > builder->slack) {
            COOK_PUSH(builder->surface->cook, builder->seen, face);
        } else {
            builder->faces.items[kept++] = face;
        }
    }
    builder->faces.count = kept;
    for (size_t i = 0; i < 3 * builder->seen.count; i++) {
        const uint32_t *vertices = builder->seen.items[i / 3].triangle.vertices;
        if (!has_edge(&builder->seen, vertices[(i + 1) % 3], vertices[i % 3])) {
            add_face(builder, vertices[i % 3], vertices[(i + 1) % 3], corner);
        }
    }
}

static void build_hull(hull_builder *builder)
{
    builder->faces.count = 0;
    if (builder->corners.count < 4 || builder->corners.count > COOK_MOST_CUB_CORNERS) {
        return;
    }
    const uint32_t *corners = builder->corners.items;
    const double size = pick_furthest(builder, 1);
    builder->slack = (size + triple_largest(builder->surface->vertices.items[corners[0]])) * 1e-12;
    if (pick_furthest(builder, 2) <= builder->surface->weld * size ||
        pick_furthest(builder, 3) <= builder->surface->weld) {
        return;
    }
    add_face(builder, corners[0], corners[1], corners[2]);
    add_face(builder, corners[0], corners[2], corners[1]);
    // A fixed shuffle: in their own order, each corner of a cylinder would see most of the faces so far.
    cook_random random = {builder->corners.count};
    for (uint32_t i = 3; i < builder->corners.count; i++) {
        const uint32_t pick = i == 3 ? i : i + cook_random_below(&random, (uint32_t)builder->corners.count - i);
        add_corner(builder, corners[pick]);
        builder->corners.items[pick] = corners[i];
    }
}

static int compare_faces(const void *left, const void *right, const void *user)
{
    const uint32_t *ranks = user;
    const uint32_t *a = ((const hull_face *)left)->triangle.vertices;
    const uint32_t *b = ((const hull_face *)right)->triangle.vertices;
    const int corner = a[0] == b[0];
    return (ranks[a[corner]] > ranks[b[corner]]) - (ranks[a[corner]] < ranks[b[corner]]);
}

// Cubs of one shape then list their corners in one pattern, which compresses well.
static void order_faces(hull_builder *builder)
{
    const uint32_t *ranks = builder->ranks;
    for (size_t i = 0; i < builder->faces.count; i++) {
        blob_triangle3 *triangle = &builder->faces.items[i].triangle;
        const uint32_t *vertices = triangle->vertices;
        while (ranks[vertices[0]] > ranks[vertices[1]] || ranks[vertices[0]] > ranks[vertices[2]]) {
            *triangle = (blob_triangle3){{vertices[1], vertices[2], vertices[0]}};
        }
    }
    cook_sort(builder->surface->cook, builder->faces.items, builder->faces.count, sizeof(hull_face), compare_faces,
              ranks);
}

void cook_write_cub_hulls(const volume_surface *surface, cook_sections *sections)
{
    const size_t count = surface->source->cubs.count;
    hull_builder builder = {.surface = surface,
                            .owners = COOK_NEW(surface->cook, uint32_t, surface->vertices.count),
                            .ranks = COOK_NEW(surface->cook, uint32_t, surface->vertices.count)};
    blob_range *hulls = COOK_NEW(surface->cook, blob_range, count);
    COOK_ARRAY(blob_triangle3) triangles = {0};
    for (uint32_t cub = 0; cub < count; cub++) {
        gather_corners(&builder, cub);
        build_hull(&builder);
        order_faces(&builder);
        hulls[cub] = (blob_range){(uint32_t)triangles.count, (uint32_t)builder.faces.count};
        for (size_t i = 0; i < builder.faces.count; i++) {
            COOK_PUSH(surface->cook, triangles, builder.faces.items[i].triangle);
        }
    }
    cook_set_cub_hulls(surface->cook, sections, hulls, count);
    cook_set_cub_hull_triangles(surface->cook, sections, triangles.items, triangles.count);
    cook_free(surface->cook, builder.owners);
    cook_free(surface->cook, builder.ranks);
}
