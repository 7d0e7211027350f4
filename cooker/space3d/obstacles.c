// Covers all that could stop a ray with eight boxes. A random ray meets a box in proportion to its surface, so the
// triangles are parted into many small clusters, which are joined again wherever that adds the least surface.
#include "cooker/space3d/facets.h"

enum {
    MOST_CLUSTERS = 96,
    EXTENT_FACES = 6,
    LOWER_FACES = 0x15,
    TRIAL_RAYS = 512,
    LEAST_CLEAR_RAYS = TRIAL_RAYS / 3, // with fewer, the test costs the others more than it saves those
};

typedef COOK_ARRAY(volume_box) box_list;

typedef struct obstacle_cluster {
    volume_box box;
    volume_box middles; // of its triangles' boxes
    blob_range triangles;
} obstacle_cluster;

static triple box_middle(volume_box box)
{
    return triple_between(box.minimum, box.maximum, 0.5);
}

static double box_surface(volume_box box)
{
    const triple size = triple_subtract(box.maximum, box.minimum);
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

// In a cell that is flat or tangled, even a portal may stop a ray. The sky over a filled cell counts too, since
// a ray that leaves there may have started in something that blocks it.
static box_list list_blocking_triangles(cook_context *cook, const cubby_level *level)
{
    box_list boxes = {0};
    for (uint32_t cell = 0; cell < level_cells3_count(level); cell++) {
        const blob_cell3 *record = &level_cells3(level)[cell];
        const bool is_filled = level_hulls3(level)[cell].contents != BLOB_CONTENTS_EMPTY;
        for (uint32_t side = record->sides.first; side < record->sides.first + record->sides.count; side++) {
            const uint32_t exit = cook_side_exit(level, cell, side);
            const blob_range triangles = level_sides3(level)[side].triangles;
            const bool blocks = record->flags != 0 || (exit == BLOB_EXIT_SKY ? is_filled : exit >= BLOB_EXIT_SIDE);
            for (uint32_t i = triangles.first; i < triangles.first + triangles.count && blocks; i++) {
                triple corners[3] = {cooked_corner(level, i, 0), cooked_corner(level, i, 1),
                                     cooked_corner(level, i, 2)};
                COOK_PUSH(cook, boxes, cook_bound_points(&(volume_points){corners, 3, 3}));
            }
        }
    }
    return boxes;
}

static obstacle_cluster bound_cluster(const volume_box *boxes, blob_range triangles)
{
    obstacle_cluster cluster = {volume_empty_box(), volume_empty_box(), triangles};
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        cluster.box = volume_join_boxes(cluster.box, boxes[i]);
        cluster.middles = volume_cover_point(cluster.middles, box_middle(boxes[i]));
    }
    return cluster;
}

// Halves a cluster across its longest axis, and returns the upper part.
static obstacle_cluster halve_cluster(volume_box *boxes, obstacle_cluster *cluster)
{
    const triple size = triple_subtract(cluster->middles.maximum, cluster->middles.minimum);
    const double longest = triple_largest(size);
    const triple axis = size.x == longest   ? (triple){1, 0, 0}
                        : size.y == longest ? (triple){0, 1, 0}
                                            : (triple){0, 0, 1};
    const volume_plane plane = volume_plane_at(axis, box_middle(cluster->middles));
    const blob_range all = cluster->triangles;
    uint32_t lower = 0;
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        const volume_box box = boxes[i];
        if (volume_height(plane, box_middle(box)) < 0) {
            boxes[i] = boxes[all.first + lower];
            boxes[all.first + lower++] = box;
        }
    }
    *cluster = bound_cluster(boxes, (blob_range){all.first, lower});
    return bound_cluster(boxes, (blob_range){all.first + lower, all.count - lower});
}

static uint32_t part_into_clusters(const box_list *boxes, double margin, obstacle_cluster *clusters)
{
    clusters[0] = bound_cluster(boxes->items, (blob_range){0, (uint32_t)boxes->count});
    uint32_t count = 1;
    while (count < MOST_CLUSTERS) {
        obstacle_cluster *largest = NULL;
        for (uint32_t i = 0; i < count; i++) {
            if (volume_box_diagonal(clusters[i].middles) > margin &&
                (largest == NULL || box_surface(clusters[i].box) > box_surface(largest->box))) {
                largest = &clusters[i];
            }
        }
        if (largest == NULL) {
            break;
        }
        clusters[count++] = halve_cluster(boxes->items, largest);
    }
    return count;
}

// The surface that joining two boxes adds. Rays that meet both are not to be counted twice.
static double cost_of_joining(volume_box a, volume_box b)
{
    const double shared = volume_boxes_meet(&a, &b) ? box_surface(volume_common_box(a, b)) : 0;
    return box_surface(volume_join_boxes(a, b)) - box_surface(a) - box_surface(b) + shared;
}

static void join_cheapest_pair(obstacle_cluster *clusters, uint32_t count)
{
    uint32_t kept = 0;
    uint32_t spent = 1;
    double least = INFINITY;
    for (uint32_t second = 1; second < count; second++) {
        for (uint32_t first = 0; first < second; first++) {
            const double added = cost_of_joining(clusters[first].box, clusters[second].box);
            if (added < least) {
                least = added;
                kept = first;
                spent = second;
            }
        }
    }
    clusters[kept].box = volume_join_boxes(clusters[kept].box, clusters[spent].box);
    clusters[spent] = clusters[count - 1];
}

static blob_obstacles3 cover_boxes(const box_list *boxes, double margin)
{
    obstacle_cluster clusters[MOST_CLUSTERS];
    uint32_t count = part_into_clusters(boxes, margin, clusters);
    for (; count > BLOB_LANES3; count--) {
        join_cheapest_pair(clusters, count);
    }
    blob_obstacles3 obstacles;
    for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
        const volume_box box = volume_widen_box(clusters[lane % count].box, margin);
        float center[3];
        float half[3];
        volume_to_floats(box_middle(box), center);
        volume_to_floats(triple_subtract(box.maximum, box_middle(box)), half);
        for (int axis = 0; axis < 3; axis++) {
            obstacles.centers[axis][lane] = center[axis];
            obstacles.halves[axis][lane] = half[axis];
        }
    }
    return obstacles;
}

// For a ray with no end, from anywhere in a cell's box.
static bool is_random_ray_clear(const blob_obstacles3 *obstacles, const blob_cell3 *cell, cook_random *random)
{
    double from[3];
    double path[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = cook_random_between(random, cell->minimum[axis], cell->maximum[axis]);
        path[axis] = cook_random_between(random, 0.001, 1);
        path[axis] *= cook_random_below(random, 2) == 0 ? -1 : 1;
    }
    bool is_clear = true;
    for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
        double first = 0;
        double last = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const double middle = (obstacles->centers[axis][lane] - from[axis]) / path[axis];
            const double spread = obstacles->halves[axis][lane] / fabs(path[axis]);
            first = larger_double(first, middle - spread);
            last = smaller_double(last, middle + spread);
        }
        is_clear = is_clear && last < first;
    }
    return is_clear;
}

static double cell_box_volume(const cubby_level *level, uint32_t cell)
{
    const volume_box box = cooked_cell_box(&level_cells3(level)[cell]);
    const triple size = triple_subtract(box.maximum, box.minimum);
    return size.x * size.y * size.z;
}

// Each cell gets its share of the trial rays by the volume of its box.
static uint32_t count_clear_rays(const cubby_level *level, const blob_obstacles3 *obstacles)
{
    double total = 0;
    for (uint32_t cell = 0; cell < level_cells3_count(level); cell++) {
        total += cell_box_volume(level, cell);
    }
    cook_random random = {0};
    double passed = 0;
    uint32_t clear = 0;
    for (uint32_t cell = 0, tried = 0; cell < level_cells3_count(level); cell++) {
        passed += cell_box_volume(level, cell);
        for (; (tried + 0.5) * total < passed * TRIAL_RAYS; tried++) {
            clear += is_random_ray_clear(obstacles, &level_cells3(level)[cell], &random);
        }
    }
    return clear;
}

static bool has_sky(const cubby_level *level)
{
    for (uint32_t side = 0; side < level_sides3_count(level); side++) {
        if (level_sides3(level)[side].kind == BLOB_SIDE_SKY) {
            return true;
        }
    }
    return false;
}

// Bit 2n is set if a box comes within `margin` of the extent's lower face along axis n, and bit 2n + 1 for the upper.
static uint32_t find_touched_faces(const cubby_level *level, volume_box box, double margin)
{
    const triple below = triple_subtract(box.minimum, triple_from_floats(level_level(level)->minimum));
    const triple above = triple_subtract(triple_from_floats(level_level(level)->maximum), box.maximum);
    const double gaps[EXTENT_FACES] = {below.x, above.x, below.y, above.y, below.z, above.z};
    uint32_t faces = 0;
    for (uint32_t face = 0; face < EXTENT_FACES; face++) {
        faces |= (uint32_t)(gaps[face] <= margin) << face;
    }
    return faces;
}

// Whether all of the sky lies on the extent, and takes in the extent's lowest corner.
static bool is_sky_a_box(const cubby_level *level)
{
    bool has_corner = false;
    for (uint32_t cell = 0; cell < level_cells3_count(level); cell++) {
        const blob_range sides = level_cells3(level)[cell].sides;
        for (uint32_t index = sides.first; index < sides.first + sides.count; index++) {
            const blob_side3 *side = &level_sides3(level)[index];
            for (uint32_t i = 0; i < side->triangles.count && side->kind == BLOB_SIDE_SKY; i++) {
                uint32_t shared_faces = UINT32_MAX;
                for (uint32_t corner = 0; corner < 3; corner++) {
                    const triple point = cooked_corner(level, side->triangles.first + i, corner);
                    const uint32_t faces = find_touched_faces(level, (volume_box){point, point}, 0);
                    has_corner |= faces == LOWER_FACES;
                    shared_faces &= faces;
                }
                if (shared_faces == 0) {
                    return false;
                }
            }
        }
    }
    return has_corner;
}

// Where a solid reaches the extent it has no triangles, so a ray could leave from within it and meet none. This adds a
// box over each such place. It refuses if one reaches an edge of the extent, as the ground does, since the solid may
// then be on either side of its triangles.
static bool plug_extent(cook_context *cook, const cubby_level *level, box_list *boxes, double margin)
{
    volume_box plugs[EXTENT_FACES];
    for (uint32_t face = 0; face < EXTENT_FACES; face++) {
        plugs[face] = volume_empty_box();
    }
    for (size_t i = 0; i < boxes->count; i++) {
        const uint32_t faces = find_touched_faces(level, boxes->items[i], margin);
        if ((faces & (faces - 1)) != 0) {
            return false;
        }
        for (uint32_t face = 0; face < EXTENT_FACES; face++) {
            plugs[face] = faces == 1U << face ? volume_join_boxes(plugs[face], boxes->items[i]) : plugs[face];
        }
    }
    for (uint32_t face = 0; face < EXTENT_FACES; face++) {
        if (plugs[face].minimum.x <= plugs[face].maximum.x) {
            COOK_PUSH(cook, *boxes, plugs[face]);
        }
    }
    return true;
}

void cook_write_obstacles3(cook_context *cook, cook_sections *sections)
{
    const cubby_level *level = &sections->level;
    box_list boxes = has_sky(level) ? list_blocking_triangles(cook, level) : (box_list){0};
    if (boxes.count == 0) {
        return;
    }
    const double margin = level->reach * BLOB_OBSTACLE3_MARGIN;
    const bool is_in_open_air = is_sky_a_box(level) && plug_extent(cook, level, &boxes, margin);
    blob_obstacles3 *obstacles = COOK_NEW(cook, blob_obstacles3, 1);
    *obstacles = cover_boxes(&boxes, margin);
    cook_free(cook, boxes.items);
    if (count_clear_rays(level, obstacles) >= LEAST_CLEAR_RAYS) {
        cook_set_obstacles3(cook, sections, obstacles, 1);
        sections->facts.flags |= is_in_open_air ? BLOB_LEVEL_IN_OPEN_AIR : 0;
    }
}
