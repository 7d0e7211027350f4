// The grids that find a point's cell. Cubs fill little of their extent and vary in size, so a crowded bucket gets a
// grid of its own, for as long as that thins it out.
#include "cooker/space3d/cooked.h"

enum {
    CROWDED_BUCKET = 20,
    MOST_BUCKETS_PER_CELL = 12, // that a cell may be listed in, on average, within one grid
    MOST_ENTRIES_PER_CELL = 64, // over all grids, which keeps the locator linear in size
};

typedef COOK_ARRAY(blob_candidate3) locator_list;

// A bucket whose cells are known, and which is yet to be stored or divided.
typedef struct locator_task {
    locator_list cells;
    volume_box box;
    uint32_t bucket;
    uint32_t depth;
} locator_task;

typedef struct locator_builder {
    cook_context *cook;
    const cubby_level *level;
    volume_box *boxes;
    COOK_ARRAY(blob_grid3) grids;
    COOK_ARRAY(blob_bucket3) buckets;
    locator_list entries;
    COOK_ARRAY(locator_task) tasks;
    size_t budget;
    double rounding; // by which a point may lie outside the bucket that the runtime finds for it
} locator_builder;

// The first and the last place of a box along each axis of a grid.
typedef struct place_span {
    uint32_t first[3];
    uint32_t last[3];
} place_span;

static place_span find_places(const blob_grid3 *grid, volume_box box)
{
    float low[3];
    float high[3];
    volume_to_floats(box.minimum, low);
    volume_to_floats(box.maximum, high);
    place_span span;
    for (int axis = 0; axis < 3; axis++) {
        span.first[axis] = blob_grid3_place(grid, axis, low[axis]);
        span.last[axis] = blob_grid3_place(grid, axis, high[axis]);
    }
    return span;
}

typedef struct bucket_span {
    uint32_t first[3];
    uint32_t size[3];
} bucket_span;

static bucket_span span_of(const blob_grid3 *grid, volume_box box)
{
    const place_span places = find_places(grid, box);
    bucket_span span;
    for (int axis = 0; axis < 3; axis++) {
        span.first[axis] = places.first[axis] / BLOB_BUCKET3_PLACES;
        span.size[axis] = places.last[axis] / BLOB_BUCKET3_PLACES - span.first[axis] + 1;
    }
    return span;
}

static size_t product_of(const uint32_t size[3])
{
    return (size_t)size[0] * size[1] * size[2];
}

// A grid of at most about `wanted` buckets that are as near to cubes as the box allows.
static blob_grid3 lay_out_grid(volume_box box, size_t wanted)
{
    const triple extent = triple_subtract(box.maximum, box.minimum);
    const double lengths[3] = {extent.x, extent.y, extent.z};
    blob_grid3 grid = {.size = {1, 1, 1}};
    while (product_of(grid.size) < wanted) {
        int widest = 0;
        for (int axis = 1; axis < 3; axis++) {
            widest = lengths[axis] / grid.size[axis] > lengths[widest] / grid.size[widest] ? axis : widest;
        }
        if (grid.size[widest] == BLOB_LOCATOR3_MOST_SIZE) {
            break;
        }
        grid.size[widest]++;
    }
    volume_to_floats(box.minimum, grid.origin);
    for (int axis = 0; axis < 3; axis++) {
        grid.scale[axis] = (float)(grid.size[axis] / larger_double(lengths[axis], 1e-20));
    }
    return grid;
}

static size_t count_entries(const locator_builder *builder, const blob_grid3 *grid, const locator_list *cells)
{
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        count += product_of(span_of(grid, builder->boxes[cells->items[i].cell]).size);
    }
    return count;
}

static volume_box bucket_box(const blob_grid3 *grid, size_t bucket)
{
    const size_t row = bucket / grid->size[0];
    const size_t layer = row / grid->size[1];
    const triple step = {1 / (double)grid->scale[0], 1 / (double)grid->scale[1], 1 / (double)grid->scale[2]};
    const triple offset = {(double)(bucket % grid->size[0]) * step.x, (double)(row % grid->size[1]) * step.y,
                           (double)layer * step.z};
    const triple corner = triple_add(triple_from_floats(grid->origin), offset);
    return (volume_box){corner, triple_add(corner, step)};
}

// Shrinks a box to that of its part above a plane. Returns false if it has none.
static bool clip_box(volume_box *box, volume_plane plane)
{
    const double normal[3] = {plane.normal.x, plane.normal.y, plane.normal.z};
    double low[3] = {box->minimum.x, box->minimum.y, box->minimum.z};
    double high[3] = {box->maximum.x, box->maximum.y, box->maximum.z};
    double highest = -plane.offset;
    for (int axis = 0; axis < 3; axis++) {
        highest += normal[axis] * (normal[axis] < 0 ? low[axis] : high[axis]);
    }
    for (int axis = 0; axis < 3 && highest >= 0; axis++) {
        if (normal[axis] * (high[axis] - low[axis]) > highest) {
            low[axis] = high[axis] - highest / normal[axis];
        } else if (normal[axis] * (low[axis] - high[axis]) > highest) {
            high[axis] = low[axis] - highest / normal[axis];
        }
    }
    *box = (volume_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return highest >= 0;
}

// Shrinks a box towards the part of it that a cell might be said to hold. Returns false if there is none.
static bool clip_box_to_cell(const locator_builder *builder, uint32_t cell, volume_box *box)
{
    const blob_hull3 *hulls = level_hulls3(builder->level);
    *box = volume_common_box(*box, builder->boxes[cell]);
    bool is_left = true;
    for (const blob_hull3 *hull = &hulls[cell]; hulls[cell].shape == BLOB_HULL_CONVEX; hull = &hulls[hull->more]) {
        for (uint32_t lane = 0; lane < BLOB_LANES3 && is_left; lane++) {
            const triple normal = {hull->planes.x[lane], hull->planes.y[lane], hull->planes.z[lane]};
            is_left = clip_box(box, (volume_plane){normal, hull->planes.offset[lane] - 3.0 * hulls[cell].tolerance});
        }
        if (hull->more == 0) {
            break;
        }
    }
    return is_left;
}

static uint32_t place_in_bucket(uint32_t place, uint32_t column)
{
    const uint32_t first = column * BLOB_BUCKET3_PLACES;
    return place < first ? 0 : place - first < BLOB_BUCKET3_PLACES ? place - first : BLOB_BUCKET3_PLACES - 1;
}

static void list_cell(const locator_builder *builder, const blob_grid3 *grid, uint32_t cell, locator_list *lists)
{
    const bucket_span span = span_of(grid, builder->boxes[cell]);
    for (uint32_t i = 0; i < product_of(span.size); i++) {
        const uint32_t columns[3] = {span.first[0] + i % span.size[0], span.first[1] + i / span.size[0] % span.size[1],
                                     span.first[2] + i / span.size[0] / span.size[1]};
        const size_t bucket = ((size_t)columns[2] * grid->size[1] + columns[1]) * grid->size[0] + columns[0];
        volume_box part = volume_widen_box(bucket_box(grid, bucket), builder->rounding);
        if (!clip_box_to_cell(builder, cell, &part)) {
            continue;
        }
        const place_span places = find_places(grid, part);
        blob_candidate3 candidate = {cell, 0};
        for (int axis = 0; axis < 3; axis++) {
            candidate.margins |= blob_candidate3_margins(axis, place_in_bucket(places.first[axis], columns[axis]),
                                                         place_in_bucket(places.last[axis], columns[axis]));
        }
        COOK_PUSH(builder->cook, lists[bucket], candidate);
    }
}

static void divide_bucket(locator_builder *builder, const locator_task *task, blob_grid3 grid)
{
    cook_context *cook = builder->cook;
    const size_t count = product_of(grid.size);
    locator_list *lists = COOK_NEW(cook, locator_list, count);
    for (size_t i = 0; i < task->cells.count; i++) {
        list_cell(builder, &grid, task->cells.items[i].cell, lists);
    }
    grid.first_bucket = (uint32_t)builder->buckets.count;
    COOK_PUSH(cook, builder->grids, grid);
    for (size_t i = 0; i < count; i++) {
        if (lists[i].count > 0) {
            COOK_PUSH(
                cook, builder->tasks,
                (locator_task){lists[i], bucket_box(&grid, i), (uint32_t)builder->buckets.count, task->depth + 1});
        }
        COOK_PUSH(cook, builder->buckets, (blob_bucket3){0, 0});
    }
    cook_free(cook, lists);
}

// The finest grid that does not list the cells too often, and in `entries` how often it does.
static blob_grid3 choose_grid(const locator_builder *builder, const locator_task *task, size_t *entries)
{
    for (size_t wanted = 2 * task->cells.count;; wanted /= 2) {
        const blob_grid3 grid = lay_out_grid(task->box, wanted);
        *entries = count_entries(builder, &grid, &task->cells);
        if (*entries <= MOST_BUCKETS_PER_CELL * task->cells.count) {
            return grid;
        }
    }
}

// Where cubs overlap, the smallest must come first. Elsewhere the largest is the likeliest to hold a point.
static bool has_overlaps(const cubby_level *level, const locator_list *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        if ((level_cubs_at(level, level_cells3(level)[cells->items[i].cell].cub).flags & BLOB_CUB_OVERLAPS) != 0) {
            return true;
        }
    }
    return false;
}

static void settle_bucket(locator_builder *builder, const locator_task *task)
{
    if (task->cells.count > CROWDED_BUCKET && task->depth < BLOB_LOCATOR3_DEPTH) {
        size_t entries = 0;
        const blob_grid3 grid = choose_grid(builder, task, &entries);
        if (entries <= builder->budget && 3 * entries <= task->cells.count * product_of(grid.size)) {
            builder->budget -= entries;
            builder->buckets.items[task->bucket] = (blob_bucket3){(uint32_t)builder->grids.count, BLOB_NONE};
            divide_bucket(builder, task, grid);
            return;
        }
    }
    builder->buckets.items[task->bucket] =
        (blob_bucket3){(uint32_t)builder->entries.count, (uint32_t)task->cells.count};
    const bool is_reversed = !has_overlaps(builder->level, &task->cells);
    for (size_t i = 0; i < task->cells.count; i++) {
        COOK_PUSH(builder->cook, builder->entries, task->cells.items[is_reversed ? task->cells.count - 1 - i : i]);
    }
}

static int compare_volumes(const void *left, const void *right, const void *user)
{
    const cubby_level *level = user;
    const float a = fabsf(level_cubs(level)[level_cells3(level)[((const blob_candidate3 *)left)->cell].cub].volume);
    const float b = fabsf(level_cubs(level)[level_cells3(level)[((const blob_candidate3 *)right)->cell].cub].volume);
    return (a > b) - (a < b);
}

void cook_write_locator3(cook_context *cook, cook_sections *sections)
{
    const cubby_level *level = &sections->level;
    locator_builder builder = {
        .cook = cook, .level = level, .boxes = COOK_NEW(cook, volume_box, level_cells3_count(level))};
    locator_task whole = {.box = volume_empty_box()};
    for (uint32_t i = 0; i < level_cells3_count(level); i++) {
        const blob_cell3 *cell = &level_cells3(level)[i];
        builder.boxes[i] = volume_widen_box(cooked_cell_box(cell), 2 * blob_cell3_tolerance(cell));
        whole.box = volume_join_boxes(whole.box, builder.boxes[i]);
        if ((cell->flags & BLOB_CELL3_FLAT) == 0) {
            COOK_PUSH(cook, whole.cells, (blob_candidate3){i, 0});
        }
    }
    cook_sort(cook, whole.cells.items, whole.cells.count, sizeof(blob_candidate3), compare_volumes, level);
    builder.rounding = 8 * volume_rounding(whole.box);
    builder.budget = MOST_ENTRIES_PER_CELL * whole.cells.count;
    size_t entries = 0;
    divide_bucket(&builder, &whole, choose_grid(&builder, &whole, &entries));
    for (size_t i = 0; i < builder.tasks.count; i++) {
        const locator_task task = builder.tasks.items[i];
        settle_bucket(&builder, &task);
        cook_free(cook, task.cells.items);
    }
    // The runtime reads eight candidates at a time.
    for (int spare = 1; spare < BLOB_LANES3; spare++) {
        COOK_PUSH(cook, builder.entries, (blob_candidate3){0, 0});
    }
    cook_set_grids3(cook, sections, builder.grids.items, builder.grids.count);
    cook_set_buckets3(cook, sections, builder.buckets.items, builder.buckets.count);
    cook_set_candidates3(cook, sections, builder.entries.items, builder.entries.count);
    cook_free(cook, whole.cells.items);
    cook_free(cook, builder.tasks.items);
    cook_free(cook, builder.boxes);
}
