// Makes one vertex of those that nearly coincide, and a clean loop of corners of each face.
#include "cooker/base/limits.h"
#include "cooker/space3d/surface.h"

#include <string.h>

enum {
    TOLERANCE_SAMPLES = 1024,
    BUCKET_WELDS = 8, // the side of a bucket, so that most vertices search only one
};

static triple rounded(triple point)
{
    float position[3];
    volume_to_floats(point, position);
    return triple_from_floats(position);
}

static void check_limits(const volume_surface *surface)
{
    const source_volume *source = surface->source;
    if (source->cubs.count > COOK_MOST_CUBS || source->vertices.count > COOK_MOST_POINTS) {
        cook_fail(surface->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = surface->level->path}, "Split the level.",
                  "the level has %zu cubs and %zu vertices, but the limits are %d and %d", source->cubs.count,
                  source->vertices.count, COOK_MOST_CUBS, COOK_MOST_POINTS);
    }
    for (size_t i = 0; i < source->vertices.count; i++) {
        const triple point = source->vertices.items[i];
        if (!(fabs(point.x) <= COOK_MOST_COORDINATE && fabs(point.y) <= COOK_MOST_COORDINATE &&
              fabs(point.z) <= COOK_MOST_COORDINATE)) {
            cook_fail(surface->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = surface->level->path},
                      "Move the level nearer to the origin, or use larger units.",
                      "vertex %zu is not within %d units of the origin", i, COOK_MOST_COORDINATE);
        }
    }
}

// The bits of a positive double sort as it does.
static cook_keyed keyed_length(double length)
{
    cook_keyed item = {0, 0};
    memcpy(&item.key, &length, sizeof(length));
    return item;
}

static double median_length(cook_context *cook, cook_keyed *lengths, size_t count)
{
    double median = 0;
    if (count > 0) {
        cook_sort_keyed(cook, lengths, count);
        memcpy(&median, &lengths[(count - 1) / 2].key, sizeof(median));
    }
    return median;
}

// Medians, so that one huge or distant cub does not coarsen all the others.
static double pick_tolerance(const volume_surface *surface)
{
    const source_volume *source = surface->source;
    cook_keyed *edges = COOK_NEW(surface->cook, cook_keyed, TOLERANCE_SAMPLES);
    cook_keyed *magnitudes = COOK_NEW(surface->cook, cook_keyed, TOLERANCE_SAMPLES);
    size_t count = 0;
    for (size_t i = 0; i < source->faces.count; i += source->faces.count / TOLERANCE_SAMPLES + 1) {
        const source_face *face = &source->faces.items[i];
        if (face->corner_count < 2) {
            continue;
        }
        const triple from = source->vertices.items[source->corners.items[face->first_corner]];
        const triple to = source->vertices.items[source->corners.items[face->first_corner + 1]];
        edges[count] = keyed_length(triple_distance(from, to));
        magnitudes[count] = keyed_length(triple_largest(from));
        count += edges[count].key != 0;
    }
    const double wanted = source->weld > 0 ? source->weld : median_length(surface->cook, edges, count) * 1e-4;
    const double rounding = median_length(surface->cook, magnitudes, count) * 0x1p-22;
    cook_free(surface->cook, edges);
    cook_free(surface->cook, magnitudes);
    return larger_double(larger_double(wanted, rounding), 1e-12);
}

typedef struct weld_grid {
    cook_table latest;    // the last vertex put in each bucket
    cook_indices earlier; // for each vertex, the one put in its bucket before it
    double scale;
} weld_grid;

static uint64_t bucket_key(const weld_grid *grid, triple point)
{
    // The odd shift keeps round coordinates away from the borders of buckets.
    const int64_t columns[3] = {(int64_t)floor(point.x * grid->scale + 0.37),
                                (int64_t)floor(point.y * grid->scale + 0.37),
                                (int64_t)floor(point.z * grid->scale + 0.37)};
    return cook_hash(columns, sizeof(columns), 0);
}

static uint32_t find_near_vertex(const volume_surface *surface, const weld_grid *grid, triple point)
{
    uint32_t found = CUBBY_NONE;
    uint64_t keys[8];
    for (int corner = 0; corner < 8; corner++) {
        const triple step = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        keys[corner] = bucket_key(grid, triple_add(point, triple_scale(step, surface->weld)));
        if (corner > 0 && keys[corner] == keys[corner & (corner - 1)]) {
            continue;
        }
        for (uint32_t i = cook_table_get(&grid->latest, keys[corner]); i != CUBBY_NONE; i = grid->earlier.items[i]) {
            if (i < found && triple_distance(surface->vertices.items[i], point) <= surface->weld) {
                found = i;
            }
        }
    }
    return found;
}

static uint32_t weld_vertex(volume_surface *surface, weld_grid *grid, triple point)
{
    uint32_t vertex = find_near_vertex(surface, grid, point);
    if (vertex == CUBBY_NONE) {
        const uint64_t key = bucket_key(grid, point);
        vertex = (uint32_t)surface->vertices.count;
        COOK_PUSH(surface->cook, surface->vertices, point);
        COOK_PUSH(surface->cook, grid->earlier, cook_table_get(&grid->latest, key));
        cook_table_set(surface->cook, &grid->latest, key, vertex);
    }
    return vertex;
}

// The corner of `twin` nearest to a point, and in `gap` how far that is.
static uint32_t nearest_corner(const source_volume *source, const source_face *twin, triple point, double *gap)
{
    uint32_t nearest = CUBBY_NONE;
    *gap = 1e30;
    for (uint32_t i = 0; i < twin->corner_count; i++) {
        const uint32_t vertex = source->corners.items[twin->first_corner + i];
        const double distance = triple_distance(source->vertices.items[vertex], point);
        if (distance < *gap) {
            *gap = distance;
            nearest = vertex;
        }
    }
    return nearest;
}

// A link that the source spells out is good evidence that corners a little apart were meant to be one.
static void join_linked_corners(const source_volume *source, const source_face *face, uint32_t *sets)
{
    const uint32_t *corners = &source->corners.items[face->first_corner];
    volume_box box = volume_empty_box();
    for (uint32_t i = 0; i < face->corner_count; i++) {
        box = volume_cover_point(box, source->vertices.items[corners[i]]);
    }
    for (uint32_t i = 0; i < face->corner_count; i++) {
        double gap = 0;
        const uint32_t match =
            nearest_corner(source, &source->faces.items[face->twin], source->vertices.items[corners[i]], &gap);
        if (gap > 0 && gap <= volume_box_diagonal(box) / 20) {
            cook_join_sets(sets, corners[i], match);
        }
    }
}

// Vertices keep their order, since the diagonal of a linked side depends on it.
static void weld_vertices(volume_surface *surface)
{
    const source_volume *source = surface->source;
    uint32_t *sets = cook_new_sets(surface->cook, source->vertices.count);
    for (size_t i = 0; i < source->faces.count && source->explicit_links; i++) {
        if (source->faces.items[i].twin != CUBBY_NONE) {
            join_linked_corners(source, &source->faces.items[i], sets);
        }
    }
    weld_grid grid = {.scale = 1 / (BUCKET_WELDS * surface->weld)};
    surface->welded = COOK_NEW(surface->cook, uint32_t, source->vertices.count);
    for (uint32_t i = 0; i < source->vertices.count; i++) {
        surface->welded[i] = weld_vertex(surface, &grid, rounded(source->vertices.items[cook_find_set(sets, i)]));
    }
    cook_free(surface->cook, grid.latest.slots);
    cook_free(surface->cook, grid.earlier.items);
    cook_free(surface->cook, sets);
}

// The vertex at a position, which is `candidate` if there was none.
static uint32_t claim_position(volume_surface *surface, triple position, uint32_t candidate)
{
    float key[3];
    volume_to_floats(position, key);
    const uint32_t number = cook_intern(surface->cook, &surface->positions, key, sizeof(key));
    if (number == surface->position_vertices.count) {
        COOK_PUSH(surface->cook, surface->position_vertices, candidate);
    }
    return surface->position_vertices.items[number];
}

void cook_offer_volume_vertex(volume_surface *surface, uint32_t vertex)
{
    claim_position(surface, surface->vertices.items[vertex], vertex);
}

uint32_t cook_add_volume_vertex(volume_surface *surface, triple position)
{
    const uint32_t vertex = claim_position(surface, position, (uint32_t)surface->vertices.count);
    if (vertex == surface->vertices.count) {
        COOK_PUSH(surface->cook, surface->vertices, rounded(position));
    }
    return vertex;
}

blob_range cook_close_corner_loop(volume_surface *surface, uint32_t first)
{
    uint32_t *corners = surface->corners.items;
    uint32_t end = first;
    for (size_t i = first; i < surface->corners.count; i++) {
        if (end - first >= 2 && corners[end - 2] == corners[i]) {
            end--;
        } else if (end == first || corners[end - 1] != corners[i]) {
            corners[end++] = corners[i];
        }
    }
    while (end - first >= 3) {
        if (corners[end - 1] == corners[first] || corners[end - 2] == corners[first]) {
            end--;
        } else if (corners[end - 1] == corners[first + 1]) {
            first++;
        } else {
            break;
        }
    }
    end = end - first >= 3 ? end : first;
    surface->corners.count = end;
    return (blob_range){first, end - first};
}

void cook_panel_points(const volume_surface *surface, const volume_panel *panel, volume_points *points)
{
    points->count = 0;
    for (uint32_t i = 0; i < panel->corners.count; i++) {
        COOK_PUSH(surface->cook, *points, volume_corner(surface, panel, i));
    }
}

static void make_panel(volume_surface *surface, uint32_t cub, uint32_t index)
{
    const source_face *face = &surface->source->faces.items[index];
    const uint32_t first = (uint32_t)surface->corners.count;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        COOK_PUSH(surface->cook, surface->corners,
                  surface->welded[surface->source->corners.items[face->first_corner + i]]);
    }
    surface->panels.items[index].corners = cook_close_corner_loop(surface, first);
    surface->panels.items[index].cub = cub;
}

static void make_panels(volume_surface *surface)
{
    const source_volume *source = surface->source;
    COOK_RESERVE(surface->cook, surface->panels, source->faces.count);
    COOK_RESERVE(surface->cook, surface->corners, source->corners.count);
    for (uint32_t face = 0; face < source->faces.count; face++) {
        COOK_PUSH(surface->cook, surface->panels, (volume_panel){.face = face, .twin = CUBBY_NONE});
    }
    for (uint32_t cub = 0; cub < source->cubs.count; cub++) {
        for (uint32_t i = 0; i < source->cubs.items[cub].face_count; i++) {
            make_panel(surface, cub, source->cubs.items[cub].first_face + i);
        }
    }
}

volume_surface cook_weld_volume(cook_context *cook, const source_level *level)
{
    volume_surface surface = {.cook = cook, .level = level, .source = &level->volume};
    check_limits(&surface);
    surface.warning_counts = COOK_NEW(cook, uint32_t, COOK_CODE_COUNT);
    surface.weld = pick_tolerance(&surface);
    weld_vertices(&surface);
    make_panels(&surface);
    return surface;
}
