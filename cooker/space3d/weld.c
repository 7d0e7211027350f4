// Makes one vertex of those that nearly coincide, and a clean loop of corners of each face.
#include "cooker/base/limits.h"
#include "cooker/space3d/model.h"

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

static void check_limits(const volume_model *model)
{
    const source_volume *source = model->source;
    if (source->cubs.count > COOK_MOST_CUBS || source->vertices.count > COOK_MOST_POINTS) {
        cook_fail(model->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = model->level->path}, "Split the level.",
                  "the level has %zu cubs and %zu vertices, but the limits are %d and %d", source->cubs.count,
                  source->vertices.count, COOK_MOST_CUBS, COOK_MOST_POINTS);
    }
    for (size_t i = 0; i < source->vertices.count; i++) {
        const triple point = source->vertices.items[i];
        if (!(fabs(point.x) <= COOK_MOST_COORDINATE && fabs(point.y) <= COOK_MOST_COORDINATE &&
              fabs(point.z) <= COOK_MOST_COORDINATE)) {
            cook_fail(model->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = model->level->path},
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
static double pick_tolerance(const volume_model *model)
{
    const source_volume *source = model->source;
    cook_keyed *edges = COOK_NEW(model->cook, cook_keyed, TOLERANCE_SAMPLES);
    cook_keyed *magnitudes = COOK_NEW(model->cook, cook_keyed, TOLERANCE_SAMPLES);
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
    const double wanted = source->weld > 0 ? source->weld : median_length(model->cook, edges, count) * 1e-4;
    const double rounding = median_length(model->cook, magnitudes, count) * 0x1p-22;
    cook_free(model->cook, edges);
    cook_free(model->cook, magnitudes);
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

static uint32_t find_near_vertex(const volume_model *model, const weld_grid *grid, triple point)
{
    uint32_t found = CUBBY_NONE;
    uint64_t keys[8];
    for (int corner = 0; corner < 8; corner++) {
        const triple step = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        keys[corner] = bucket_key(grid, triple_add(point, triple_scale(step, model->weld)));
        if (corner > 0 && keys[corner] == keys[corner & (corner - 1)]) {
            continue;
        }
        for (uint32_t i = cook_table_get(&grid->latest, keys[corner]); i != CUBBY_NONE; i = grid->earlier.items[i]) {
            if (i < found && triple_distance(model->vertices.items[i], point) <= model->weld) {
                found = i;
            }
        }
    }
    return found;
}

static uint32_t weld_vertex(volume_model *model, weld_grid *grid, triple point)
{
    uint32_t vertex = find_near_vertex(model, grid, point);
    if (vertex == CUBBY_NONE) {
        const uint64_t key = bucket_key(grid, point);
        vertex = (uint32_t)model->vertices.count;
        COOK_PUSH(model->cook, model->vertices, point);
        COOK_PUSH(model->cook, grid->earlier, cook_table_get(&grid->latest, key));
        cook_table_set(model->cook, &grid->latest, key, vertex);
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
static void weld_vertices(volume_model *model)
{
    const source_volume *source = model->source;
    uint32_t *sets = cook_new_sets(model->cook, source->vertices.count);
    for (size_t i = 0; i < source->faces.count && source->explicit_links; i++) {
        if (source->faces.items[i].twin != CUBBY_NONE) {
            join_linked_corners(source, &source->faces.items[i], sets);
        }
    }
    weld_grid grid = {.scale = 1 / (BUCKET_WELDS * model->weld)};
    model->welded = COOK_NEW(model->cook, uint32_t, source->vertices.count);
    for (uint32_t i = 0; i < source->vertices.count; i++) {
        model->welded[i] = weld_vertex(model, &grid, rounded(source->vertices.items[cook_find_set(sets, i)]));
    }
    cook_free(model->cook, grid.latest.slots);
    cook_free(model->cook, grid.earlier.items);
    cook_free(model->cook, sets);
}

// The vertex at a position, which is `candidate` if there was none.
static uint32_t claim_position(volume_model *model, triple position, uint32_t candidate)
{
    float key[3];
    volume_to_floats(position, key);
    const uint32_t number = cook_intern(model->cook, &model->positions, key, sizeof(key));
    if (number == model->position_vertices.count) {
        COOK_PUSH(model->cook, model->position_vertices, candidate);
    }
    return model->position_vertices.items[number];
}

void cook_offer_volume_vertex(volume_model *model, uint32_t vertex)
{
    claim_position(model, model->vertices.items[vertex], vertex);
}

uint32_t cook_add_volume_vertex(volume_model *model, triple position)
{
    const uint32_t vertex = claim_position(model, position, (uint32_t)model->vertices.count);
    if (vertex == model->vertices.count) {
        COOK_PUSH(model->cook, model->vertices, rounded(position));
    }
    return vertex;
}

blob_range cook_close_corner_loop(volume_model *model, uint32_t first)
{
    uint32_t *corners = model->corners.items;
    uint32_t end = first;
    for (size_t i = first; i < model->corners.count; i++) {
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
    model->corners.count = end;
    return (blob_range){first, end - first};
}

void cook_panel_points(const volume_model *model, const volume_panel *panel, volume_points *points)
{
    points->count = 0;
    for (uint32_t i = 0; i < panel->corners.count; i++) {
        COOK_PUSH(model->cook, *points, volume_corner(model, panel, i));
    }
}

static void make_panel(volume_model *model, uint32_t cub, uint32_t index)
{
    const source_face *face = &model->source->faces.items[index];
    const uint32_t first = (uint32_t)model->corners.count;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        COOK_PUSH(model->cook, model->corners, model->welded[model->source->corners.items[face->first_corner + i]]);
    }
    model->panels.items[index].corners = cook_close_corner_loop(model, first);
    model->panels.items[index].cub = cub;
}

void cook_weld_volume(volume_model *model)
{
    const source_volume *source = model->source;
    check_limits(model);
    model->weld = pick_tolerance(model);
    weld_vertices(model);
    COOK_RESERVE(model->cook, model->panels, source->faces.count);
    COOK_RESERVE(model->cook, model->corners, source->corners.count);
    for (uint32_t face = 0; face < source->faces.count; face++) {
        COOK_PUSH(model->cook, model->panels, (volume_panel){.face = face, .twin = CUBBY_NONE});
    }
    model->cubs = COOK_NEW(model->cook, volume_cub, source->cubs.count);
    for (uint32_t cub = 0; cub < source->cubs.count; cub++) {
        for (uint32_t i = 0; i < source->cubs.items[cub].face_count; i++) {
            make_panel(model, cub, source->cubs.items[cub].first_face + i);
        }
    }
}
