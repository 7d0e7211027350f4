// Cuts and measures convex regions.
#include "cooker/space3d/carve/regions.h"

static exact_polygon clip_exactly(region_store *store, exact_polygon polygon, uint32_t inward)
{
    exact_polygon parts[2];
    cook_split_exactly(store->planes, &store->corners, polygon, inward, parts);
    return parts[1];
}

blob_range cook_whole_region(region_store *store)
{
    const uint32_t first = (uint32_t)store->sides.count;
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t inward = store->planes->bounds[i / 2][i % 2] ^ (i % 2);
        const region_side side = {cook_whole_plane(store->planes, &store->corners, inward), inward, CUBBY_NONE};
        COOK_PUSH(store->planes->cook, store->sides, side);
    }
    return (blob_range){first, 6};
}

exact_polygon cook_split_region(region_store *store, blob_range region, uint32_t plane, uint32_t node,
                                blob_range parts[2])
{
    // Each part has room for every side and the cut.
    const uint32_t first = (uint32_t)store->sides.count;
    parts[0] = (blob_range){first, 0};
    parts[1] = (blob_range){first + region.count + 1, 0};
    COOK_RESERVE(store->planes->cook, store->sides, first + 2 * ((size_t)region.count + 1));
    store->sides.count = first + 2 * ((size_t)region.count + 1);
    region_side *sides = store->sides.items;
    exact_polygon cut = cook_whole_plane(store->planes, &store->corners, plane);
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        exact_polygon halves[2];
        cook_split_exactly(store->planes, &store->corners, sides[i].polygon, plane, halves);
        for (int half = 0; half < 2; half++) {
            if (halves[half].count > 0) {
                sides[parts[half].first + parts[half].count++] =
                    (region_side){halves[half], sides[i].inward, sides[i].node};
            }
        }
        cut = clip_exactly(store, cut, sides[i].inward);
    }
    sides[parts[0].first + parts[0].count++] = (region_side){cut, plane ^ 1, node};
    sides[parts[1].first + parts[1].count++] = (region_side){cut, plane, node};
    return cut;
}

cook_vec2 cook_region_heights(const region_store *store, blob_range region, volume_plane plane)
{
    cook_vec2 range = {DBL_MAX, -DBL_MAX};
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const exact_polygon polygon = store->sides.items[i].polygon;
        for (uint32_t corner = polygon.first; corner < polygon.first + polygon.count; corner++) {
            const double height = volume_height(plane, store->corners.items[corner].position);
            range = (cook_vec2){smaller_double(range.x, height), larger_double(range.y, height)};
        }
    }
    return range;
}

triple cook_region_middle(const region_store *store, blob_range region)
{
    triple sum = {0, 0, 0};
    uint32_t count = 0;
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const exact_polygon polygon = store->sides.items[i].polygon;
        for (uint32_t corner = polygon.first; corner < polygon.first + polygon.count; corner++) {
            sum = triple_add(sum, store->corners.items[corner].position);
        }
        count += polygon.count;
    }
    return triple_divide(sum, count);
}

double cook_region_volume(const region_store *store, blob_range region)
{
    const triple tip = store->corners.items[store->sides.items[region.first].polygon.first].position;
    double volume = 0;
    for (uint32_t i = region.first + 1; i < region.first + region.count; i++) {
        const exact_corner *loop = &store->corners.items[store->sides.items[i].polygon.first];
        for (uint32_t corner = 2; corner < store->sides.items[i].polygon.count; corner++) {
            const triple cross =
                volume_triangle_cross(loop[0].position, loop[corner - 1].position, loop[corner].position);
            volume += fabs(triple_dot(cross, triple_subtract(tip, loop[0].position))) / 6;
        }
    }
    return volume;
}

bool cook_region_is_thin(const region_store *store, blob_range region, double thickness)
{
    const triple middle = cook_region_middle(store, region);
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const volume_plane plane = store->planes->rounded.items[store->sides.items[i].inward];
        if (volume_height(plane, middle) < thickness && cook_region_heights(store, region, plane).y < thickness) {
            return true;
        }
    }
    return false;
}

// Twice the area of the part of a polygon that is in front of a plane, along its normal.
static triple front_cross(const exact_corner *loop, uint32_t count, volume_plane plane)
{
    const triple origin = loop[0].position;
    triple sum = {0, 0, 0};
    triple crossings[2] = {{0, 0, 0}, {0, 0, 0}}; // where the border leaves the front, and where it returns
    triple from = triple_subtract(loop[count - 1].position, origin);
    double start = volume_height(plane, loop[count - 1].position);
    for (uint32_t i = 0; i < count; i++) {
        const triple to = triple_subtract(loop[i].position, origin);
        const double end = volume_height(plane, loop[i].position);
        if (start > 0 && end > 0) {
            sum = triple_add(sum, triple_cross(from, to));
        } else if (start > 0 || end > 0) {
            const triple middle = triple_between(from, to, start / (start - end));
            crossings[end > 0] = middle;
            sum = triple_add(sum, end > 0 ? triple_cross(middle, to) : triple_cross(from, middle));
        }
        from = to;
        start = end;
    }
    return triple_add(sum, triple_cross(crossings[0], crossings[1]));
}

// The areas of a closed surface, as vectors, sum to nothing. So those in front of the plane give that of the cut.
double cook_region_area(const region_store *store, blob_range region, volume_plane plane, double *cut)
{
    double area = 0;
    triple sum = {0, 0, 0};
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const region_side *side = &store->sides.items[i];
        const triple normal = store->planes->rounded.items[side->inward].normal;
        const triple cross = front_cross(&store->corners.items[side->polygon.first], side->polygon.count, plane);
        const double part = fabs(triple_dot(cross, normal)) / 2;
        area += part;
        sum = triple_step(sum, normal, part);
    }
    *cut = fabs(triple_dot(sum, plane.normal));
    return area;
}
