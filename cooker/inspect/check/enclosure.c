// Floods the cells from the spawns, with every gate open. Reaching the outside is a leak, and what is left dry is a
// pocket.
#include "cooker/inspect/check/play.h"

enum {
    DRY,
    REACHED,
    FIRST_POCKET,
};

enum {
    OCCUPIED = 1,
    MUTED = 2,
};

// Less free space than this, in square pixels, is the slack between shapes and no place to be.
#define LEAST_POCKET_AREA 64.0

typedef struct flood {
    checker *check;
    traveller point;
    uint32_t *regions; // by cell
    cook_indices queue;
    COOK_ARRAY(cook_keyed) links; // the cell that each leaves from and the cell that it leads to, sorted
    // What the latest flood met:
    bool has_exit;
    travel_spot exit;
    double size;
    double largest_size;
    travel_spot largest;
} flood;

typedef struct pocket {
    double size;
    travel_spot spot;
    uint32_t region;
} pocket;

static void spill(flood *water, uint32_t cell, uint32_t region)
{
    if (cell != CUBBY_NONE && water->regions[cell] == DRY) {
        water->regions[cell] = region;
        COOK_PUSH(water->check->cook, water->queue, cell);
    }
}

static void note_exit(flood *water, cubby_vec3 point, uint32_t cell)
{
    if (!water->has_exit) {
        water->has_exit = true;
        water->exit = (travel_spot){point, cell};
    }
}

static void note_size(flood *water, double size, cubby_vec3 center, uint32_t cell)
{
    water->size += size;
    if (size > water->largest_size) {
        water->largest_size = size;
        water->largest = (travel_spot){center, cell};
    }
}

static void spread2(flood *water, uint32_t index, uint32_t region)
{
    const cubby_level *level = water->check->level;
    const cubby_filter *filter = &water->point.options.filter;
    cubby_cell2 cell;
    cubby_get_cell2(level, index, filter, &cell);
    double area = 0;
    cubby_vec3 center = {0};
    for (uint32_t edge = 0; edge < cell.vertex_count; edge++) {
        const cubby_vec2 from = cell.vertices[edge];
        const cubby_vec2 to = cell.vertices[(edge + 1) % cell.vertex_count];
        area += ((double)from.x * to.y - (double)to.x * from.y) / 2;
        center.x += from.x / (float)cell.vertex_count;
        center.y += from.y / (float)cell.vertex_count;
        cubby_cell2 beyond;
        if (!cubby_get_cell2(level, cell.neighbours[edge], filter, &beyond)) {
            continue;
        }
        const cubby_mask walls = cell.walls[edge] | cell.platforms[edge];
        const bool is_open = !beyond.blocked && (walls & water->check->info.solid_materials) == 0;
        if (beyond.outside && (is_open || region != REACHED)) {
            note_exit(water, (cubby_vec3){(from.x + to.x) / 2, (from.y + to.y) / 2, 0}, index);
        } else if (is_open && !beyond.outside) {
            spill(water, cell.neighbours[edge], region);
        }
    }
    note_size(water, area, center, index);
}

static void spread3(flood *water, uint32_t index, uint32_t region)
{
    const cubby_level *level = water->check->level;
    const cubby_filter *filter = &water->point.options.filter;
    cubby_cell3 cell;
    cubby_get_cell3(level, index, filter, &cell);
    for (uint32_t i = 0; i < cell.side_count; i++) {
        cubby_side3 side;
        cubby_get_side3(level, cell.first_side + i, filter, &side);
        if (side.kind == CUBBY_SIDE_SKY && region == REACHED) {
            note_exit(water, cell.center, index);
        } else if (side.kind == CUBBY_SIDE_LINK && !side.blocked) {
            spill(water, side.neighbour, region);
        }
    }
    cubby_cub cub;
    if (!cell.flat && cubby_get_cub(level, cell.cub, &cub) && cub.volume > 0) {
        note_size(water, (double)cub.volume / cub.cell_count, cell.center, index);
    }
}

static void follow_links(flood *water, uint32_t cell, uint32_t region)
{
    size_t low = 0;
    for (size_t high = water->links.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (water->links.items[middle].key < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < water->links.count && water->links.items[low].key == cell; low++) {
        spill(water, water->links.items[low].value, region);
    }
}

static void pour(flood *water, uint32_t first, uint32_t region)
{
    water->has_exit = false;
    water->size = 0;
    water->largest_size = 0;
    water->queue.count = 0;
    spill(water, first, region);
    for (size_t next = 0; next < water->queue.count; next++) {
        const uint32_t cell = water->queue.items[next];
        if (water->check->info.dimensions == 2) {
            spread2(water, cell, region);
        } else {
            spread3(water, cell, region);
        }
        follow_links(water, cell, region);
    }
}

static bool is_free(const flood *water, uint32_t index)
{
    const cubby_filter *filter = &water->point.options.filter;
    cubby_cell2 flat;
    cubby_cell3 deep;
    if (cubby_get_cell2(water->check->level, index, filter, &flat)) {
        return !flat.blocked && !flat.outside;
    }
    return cubby_get_cell3(water->check->level, index, filter, &deep) && !deep.blocked;
}

static void gather_links(flood *water)
{
    cook_context *cook = water->check->cook;
    cubby_link link;
    for (uint32_t i = 0; cubby_get_link(water->check->level, i, &link); i++) {
        for (uint32_t end = 0; end < (link.two_way ? 2U : 1U) && is_free(water, link.cells[1 - end]); end++) {
            COOK_PUSH(cook, water->links, (cook_keyed){link.cells[end], link.cells[1 - end]});
        }
    }
    cook_sort_keyed(cook, water->links.items, water->links.count);
}

static cubby_place place_spot(const checker *check, travel_spot spot)
{
    cubby_place place = check_point_place(check, spot.point);
    cubby_cell3 cell;
    if (cubby_get_cell3(check->level, spot.cell, NULL, &cell)) {
        place.has_cub = true;
        place.cub = cell.cub;
    }
    return place;
}

static void report_leak(const flood *water, const play_marker *spawn)
{
    checker *check = water->check;
    const bool is_flat = check->info.dimensions == 2;
    check_finding finding = check_new_finding(check, CODE_LEAK, place_spot(check, water->exit),
                                              "Follow the trail, and close the hole that it passes through.",
                                              "the level should be sealed, but a way leads from %s to %s",
                                              check_object_text(check, "spawn", spawn->object),
                                              is_flat ? "the edge of the map" : "the sky");
    finding.trail = travel_route(&water->point, spawn->spot, water->exit, NULL);
    finding.diagnostic.severity = spawn->is_guessed ? CUBBY_SEVERITY_WARNING : finding.diagnostic.severity;
    check_add(check, finding);
}

static int compare_sizes(const void *left, const void *right, const void *user)
{
    (void)user;
    const double difference = ((const pocket *)right)->size - ((const pocket *)left)->size;
    return (difference > 0) - (difference < 0);
}

// For each region, whether an object stands in it, and whether one of those mutes it.
static uint8_t *find_occupants(const flood *water, uint32_t region_count)
{
    const checker *check = water->check;
    uint8_t *occupants = COOK_NEW(check->cook, uint8_t, region_count);
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        const uint32_t cell = travel_test_point(&water->point, (travel_spot){object.center, CUBBY_NONE}).cell;
        occupants[cell != CUBBY_NONE ? water->regions[cell] : DRY] |=
            check_object_mutes(check, i, CODE_POCKET) ? OCCUPIED | MUTED : OCCUPIED;
    }
    return occupants;
}

// A map whose spawn is a guess was not made for this check, and its empty pockets are mostly the hollows of outlines.
static void report_pockets(flood *water, bool is_guessed)
{
    checker *check = water->check;
    COOK_ARRAY(pocket) pockets = {0};
    uint32_t region = FIRST_POCKET;
    for (uint32_t cell = 0; cell < check->info.cell_count; cell++) {
        if (water->regions[cell] != DRY || !is_free(water, cell)) {
            continue;
        }
        pour(water, cell, region++);
        if (!water->has_exit && (check->info.dimensions == 2 ? water->size >= LEAST_POCKET_AREA : water->size > 0)) {
            COOK_PUSH(check->cook, pockets, (pocket){water->size, water->largest, region - 1});
        }
    }
    const uint8_t *occupants = find_occupants(water, region);
    cook_sort(check->cook, pockets.items, pockets.count, sizeof(pocket), compare_sizes, NULL);
    for (size_t i = 0; i < pockets.count; i++) {
        const uint8_t occupant = occupants[pockets.items[i].region];
        check->report.muted += (occupant & MUTED) != 0;
        if ((occupant & MUTED) != 0 || (is_guessed && occupant == 0)) {
            continue;
        }
        check_add(check,
                  check_new_finding(check, CODE_POCKET, place_spot(check, pockets.items[i].spot),
                                    "Open a way in or fill it, or put an object in it with `cubby_mute` = pocket.",
                                    "no spawn leads to this enclosed space"));
    }
}

void check_enclosure(checker *check, const traveller *point, const play_markers *spawns)
{
    flood water = {.check = check, .point = *point, .regions = COOK_NEW(check->cook, uint32_t, check->info.cell_count)};
    water.point.options.filter.gates = travel_make_gates(point, true);
    gather_links(&water);
    bool has_started = false;
    bool has_leak = false;
    for (size_t i = 0; i < spawns->count; i++) {
        travel_spot start = spawns->items[i].spot;
        if (!travel_fit(&water.point, &start)) {
            continue;
        }
        has_started = true;
        pour(&water, start.cell, REACHED);
        if (water.has_exit && check->settings->checks.sealed) {
            has_leak = true;
            report_leak(&water, &spawns->items[i]);
        }
    }
    if (!has_started) {
        return;
    }
    if (check->settings->checks.sealed) {
        check_summarize(check, "%s", has_leak ? "it leaks" : "it is sealed");
    }
    report_pockets(&water, spawns->items[0].is_guessed);
}
