// Welds corners through a hashed grid, and cleans up the polygons that rounding has pinched.
#include "cooker/space3d/carve/vertices.h"

#include <string.h>

#define BUCKETS_IN_REACH 0x1p17

// An eighth of the tolerance that the runtime allows there.
static double weld_radius(const carve_vertices *vertices, triple point)
{
    return larger_double(triple_largest(point) * 0x1p-23, vertices->reach * LEAST_WELD);
}

// The odd shift keeps round coordinates away from the borders of buckets.
static uint64_t bucket_of(const carve_vertices *vertices, triple point)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        key = key << 20 | (uint64_t)((axis_part(point, axis) / vertices->reach + 2) * BUCKETS_IN_REACH + 0.37);
    }
    return key;
}

static uint32_t find_vertex(const carve_vertices *vertices, triple point)
{
    double nearest = weld_radius(vertices, point);
    const triple step = {nearest, nearest, nearest};
    const uint64_t low = bucket_of(vertices, triple_subtract(point, step));
    const uint64_t spread = bucket_of(vertices, triple_add(point, step)) - low; // one bit for each border that it meets
    uint32_t found = CUBBY_NONE;
    uint64_t offset = 0;
    do {
        uint32_t next = cook_table_get(&vertices->buckets, low + offset);
        for (; next != CUBBY_NONE; next = vertices->known.items[next].earlier) {
            const double distance = triple_largest(triple_subtract(vertices->known.items[next].position, point));
            found = distance <= nearest ? next : found;
            nearest = smaller_double(nearest, distance);
        }
        offset = (offset - spread) & spread;
    } while (offset != 0);
    return found;
}

static uint32_t add_vertex(carve_vertices *vertices, triple point)
{
    const double noise = vertices->reach * 0x1p-32;
    const triple rounded = triple_rounded((triple){
        fabs(point.x) < noise ? 0 : point.x, fabs(point.y) < noise ? 0 : point.y, fabs(point.z) < noise ? 0 : point.z});
    const uint64_t key = bucket_of(vertices, rounded);
    COOK_PUSH(vertices->cook, vertices->known,
              (carve_vertex){rounded, cook_table_get(&vertices->buckets, key), CUBBY_NONE});
    cook_table_set(vertices->cook, &vertices->buckets, key, (uint32_t)vertices->known.count - 1);
    return (uint32_t)vertices->known.count - 1;
}

static uint32_t weld_corner(carve_vertices *vertices, triple point)
{
    const uint32_t found = find_vertex(vertices, point);
    return found != CUBBY_NONE ? found : add_vertex(vertices, point);
}

static uint32_t use_vertex(carve_vertices *vertices, uint32_t index)
{
    carve_vertex *vertex = &vertices->known.items[index];
    if (vertex->number == CUBBY_NONE) {
        vertex->number = (uint32_t)vertices->used.count;
        COOK_PUSH(vertices->cook, vertices->used, (blob_vertex3){{0, 0, 0}});
        volume_to_floats(vertex->position, vertices->used.items[vertex->number].position);
    }
    return vertex->number;
}

carve_vertices cook_start_vertices(const carve_faces *faces, const volume_points *cub_vertices)
{
    carve_vertices vertices = {.cook = faces->cook, .reach = faces->planes.reach};
    for (size_t i = 0; i < cub_vertices->count; i++) {
        const triple point = cub_vertices->items[i];
        // One that no face uses may be out of reach.
        use_vertex(&vertices,
                   add_vertex(&vertices, triple_largest(point) < vertices.reach ? point : (triple){0, 0, 0}));
    }
    for (size_t i = 0; i < faces->carving->points.count; i++) {
        weld_corner(&vertices, faces->carving->points.items[i]);
    }
    return vertices;
}

// Whether a corner stands out from the line between its neighbours by more than rounding could have moved it.
static bool stands_out(const carve_vertices *vertices, const uint32_t *loop, size_t count, size_t corner, triple normal)
{
    const triple before = vertices->known.items[loop[(corner + count - 1) % count]].position;
    const triple point = vertices->known.items[loop[corner]].position;
    const triple after = vertices->known.items[loop[(corner + 1) % count]].position;
    return triple_dot(volume_triangle_cross(before, point, after), normal) >
           weld_radius(vertices, point) / 2 * triple_distance(before, after);
}

blob_range cook_round_polygon(carve_vertices *vertices, const volume_points *polygon, triple normal,
                              cook_indices *corners)
{
    const uint32_t first = (uint32_t)corners->count;
    for (size_t i = 0; i < polygon->count; i++) {
        const uint32_t vertex = weld_corner(vertices, polygon->items[i]);
        COOK_PUSH(vertices->cook, *corners, vertex);
    }
    uint32_t *loop = corners->items + first;
    size_t count = polygon->count;
    for (size_t corner = 0, sound = 0; count >= 3 && sound < count; corner %= count) {
        if (stands_out(vertices, loop, count, corner, normal)) {
            sound++;
            corner++;
        } else {
            sound = 0;
            count--;
            memmove(&loop[corner], &loop[corner + 1], (count - corner) * sizeof(*loop));
        }
    }
    count = count >= 3 ? count : 0;
    for (size_t i = 0; i < count; i++) {
        loop[i] = use_vertex(vertices, loop[i]);
    }
    corners->count = first + count;
    return (blob_range){first, (uint32_t)count};
}
