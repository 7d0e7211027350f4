// Floods the cells from the spawns, with every gate open. Reaching the outside is a leak, and free space that is
// never reached is a pocket.
#include "cooker/base/text.h"
#include "cooker/inspect/check/play.h"

enum {
    UNVISITED,
    REACHED,
    FIRST_POCKET,
};

// Less free space than this, in square pixels, is only slack between shapes, and is not reported.
#define LEAST_POCKET_AREA 64.0

typedef struct flood {
    checker *check;
    traveller point;
    bool drops_through; // some agent passes down through platforms
    uint32_t *regions;  // by cell
    cook_indices queue;
    COOK_ARRAY(cook_keyed) links; // the cell that each leaves from and the cell that it leads to, sorted
    // What the latest flood met:
    bool has_exit;
    bool has_link;
    travel_spot exit;
    check_points centers; // of its cells
    double size;
    double largest_size;
    travel_spot largest;
} flood;

typedef struct pocket {
    double size;
    travel_spot spot;
    uint32_t region;
    bool has_link; // that leads out of it
} pocket;

// The objects that stand in a region.
typedef struct occupancy {
    bool is_occupied;
    bool is_muted;
    bool has_prize; // in a brush map, an item or a monster
    uint32_t prize;
} occupancy;

static void enqueue(flood *fill, uint32_t cell, uint32_t region)
{
    if (cell != CUBBY_NONE && fill->regions[cell] == UNVISITED) {
        fill->regions[cell] = region;
        COOK_PUSH(fill->check->cook, fill->queue, cell);
    }
}

static void note_exit(flood *fill, cubby_vec3 point, uint32_t cell)
{
    if (!fill->has_exit) {
        fill->has_exit = true;
        fill->exit = (travel_spot){point, cell};
    }
}

static void note_size(flood *fill, double size, cubby_vec3 center, uint32_t cell)
{
    fill->size += size;
    COOK_PUSH(fill->check->cook, fill->centers, center);
    if (size > fill->largest_size) {
        fill->largest_size = size;
        fill->largest = (travel_spot){center, cell};
    }
}

static void spread2(flood *fill, uint32_t index, uint32_t region)
{
    const cubby_level *level = fill->check->level;
    const cubby_filter *filter = &fill->point.options.filter;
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
        const cubby_mask walls = cell.walls[edge] | (fill->drops_through ? 0 : cell.platforms[edge]);
        const bool is_open = !beyond.blocked && (walls & fill->check->info.solid_materials) == 0;
        if (beyond.outside && (is_open || region != REACHED)) {
            note_exit(fill, (cubby_vec3){(from.x + to.x) / 2, (from.y + to.y) / 2, 0}, index);
        } else if (is_open && !beyond.outside) {
            enqueue(fill, cell.neighbours[edge], region);
        }
    }
    note_size(fill, area, center, index);
}

static void spread3(flood *fill, uint32_t index, uint32_t region)
{
    const cubby_level *level = fill->check->level;
    const cubby_filter *filter = &fill->point.options.filter;
    cubby_cell3 cell;
    cubby_get_cell3(level, index, filter, &cell);
    for (uint32_t i = 0; i < cell.side_count; i++) {
        cubby_side3 side;
        cubby_get_side3(level, cell.first_side + i, filter, &side);
        if (side.kind == CUBBY_SIDE_SKY && !side.seals && region == REACHED) {
            note_exit(fill, cell.center, index);
        } else if (side.kind == CUBBY_SIDE_LINK && !side.blocked) {
            enqueue(fill, side.neighbour, region);
        }
    }
    cubby_cub cub;
    if (!cell.flat && cubby_get_cub(level, cell.cub, &cub) && cub.volume > 0) {
        note_size(fill, (double)cub.volume / cub.cell_count, cell.center, index);
    }
}

static void follow_links(flood *fill, uint32_t cell, uint32_t region)
{
    size_t low = 0;
    for (size_t high = fill->links.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (fill->links.items[middle].key < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < fill->links.count && fill->links.items[low].key == cell; low++) {
        enqueue(fill, fill->links.items[low].value, region);
        fill->has_link = true;
    }
}

static void flood_from(flood *fill, uint32_t first, uint32_t region)
{
    fill->has_exit = false;
    fill->has_link = false;
    fill->centers.count = 0;
    fill->size = 0;
    fill->largest_size = 0;
    fill->queue.count = 0;
    enqueue(fill, first, region);
    for (size_t next = 0; next < fill->queue.count; next++) {
        const uint32_t cell = fill->queue.items[next];
        if (fill->check->info.dimensions == 2) {
            spread2(fill, cell, region);
        } else {
            spread3(fill, cell, region);
        }
        follow_links(fill, cell, region);
    }
}

static bool is_free(const flood *fill, uint32_t index)
{
    const cubby_filter *filter = &fill->point.options.filter;
    cubby_cell2 flat;
    cubby_cell3 deep;
    if (cubby_get_cell2(fill->check->level, index, filter, &flat)) {
        return !flat.blocked && !flat.outside;
    }
    return cubby_get_cell3(fill->check->level, index, filter, &deep) && !deep.blocked;
}

static void gather_links(flood *fill)
{
    cook_context *cook = fill->check->cook;
    cubby_link link;
    for (uint32_t i = 0; cubby_get_link(fill->check->level, i, &link); i++) {
        for (uint32_t end = 0; end < (link.two_way ? 2U : 1U) && is_free(fill, link.cells[1 - end]); end++) {
            COOK_PUSH(cook, fill->links, (cook_keyed){link.cells[end], link.cells[1 - end]});
        }
    }
    cook_sort_keyed(cook, fill->links.items, fill->links.count);
}

static cubby_place place_spot(const checker *check, travel_spot spot)
{
    cubby_place place = cook_check_point_place(check, spot.point);
    cubby_cell3 cell;
    if (cubby_get_cell3(check->level, spot.cell, NULL, &cell)) {
        place.has_cub = true;
        place.cub = cell.cub;
    }
    return place;
}

static void report_leak(const flood *fill, const play_marker *spawn)
{
    checker *check = fill->check;
    const bool is_flat = check->info.dimensions == 2;
    check_finding finding = cook_check_new_finding(
        check, CODE_LEAK, place_spot(check, fill->exit),
        is_flat ? "Follow the trail, and close the hole that it passes through."
                : "Follow the trail, and close the hole that it passes through. `--format pointfile` writes it for a "
                  "map editor.",
        "the level should be sealed, but a way leads from %s to %s",
        spawn->is_spawn ? cook_check_object_text(check, "spawn", spawn->object) : cook_marker_text(check, spawn),
        is_flat ? "the edge of the map" : "the sky");
    finding.trail = cook_travel_route(&fill->point, spawn->spot, fill->exit, NULL);
    finding.diagnostic.severity = spawn->is_guessed ? CUBBY_SEVERITY_WARNING : finding.diagnostic.severity;
    cook_check_add(check, finding);
}

static int compare_sizes(const void *left, const void *right, const void *user)
{
    (void)user;
    const double difference = ((const pocket *)right)->size - ((const pocket *)left)->size;
    return (difference > 0) - (difference < 0);
}

static bool is_prize(const cubby_object *object)
{
    static const char *const classes[] = {"item_*", "weapon_*", "ammo_*", "monster_*"};
    bool is_found = false;
    for (size_t i = 0; i < COOK_LENGTH(classes); i++) {
        is_found = is_found || cook_matches_pattern(classes[i], object->class_name, true);
    }
    return is_found;
}

static occupancy *find_occupants(const flood *fill, uint32_t region_count)
{
    const checker *check = fill->check;
    occupancy *occupants = COOK_NEW(check->cook, occupancy, region_count);
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        const uint32_t cell = cook_travel_test_point(&fill->point, (travel_spot){object.center, CUBBY_NONE}).cell;
        occupancy *region = &occupants[cell != CUBBY_NONE ? fill->regions[cell] : UNVISITED];
        region->is_occupied = true;
        region->is_muted |= cook_check_object_mutes(check, i, CODE_POCKET);
        if (!region->has_prize && is_prize(&object)) {
            region->has_prize = true;
            region->prize = i;
        }
    }
    return occupants;
}

// Of a ball that fits inside every agent of the level.
static float smallest_radius(const checker *check)
{
    double smallest = INFINITY;
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        const settings_agent *agent = &check->settings->agents.items[i];
        const double radius =
            agent->platformer ? fminf(agent->physics.size[0], agent->physics.size[1]) / 2.1 : agent->radius;
        smallest = cook_agent_applies(agent, check) ? fmin(smallest, radius) : smallest;
    }
    return isfinite(smallest) ? (float)smallest : 0;
}

// Whether a ball fits near the middle of some cell of the latest flood.
static bool has_room(const flood *fill, float radius)
{
    traveller ball = fill->point;
    ball.options.radius = radius;
    for (size_t i = 0; i < fill->centers.count; i++) {
        if (cook_travel_try_fit(&ball, &(travel_spot){fill->centers.items[i], CUBBY_NONE}) != REACH_IMPOSSIBLE) {
            return true;
        }
    }
    return false;
}

static bool is_brush_map(const cubby_level *level)
{
    const char *name = cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "classname", "");
    return cubby_get_space_info3(level).carved && cook_matches_pattern("worldspawn", name, true);
}

// Mappers seal rooms off on purpose: for lights, for scenery, and for monsters that wait to be teleported in. So only
// an item or a monster that has no way out is a mistake.
static void report_shut_in_prize(checker *check, const pocket *found, const occupancy *occupants)
{
    cubby_object prize;
    if (!occupants->has_prize || found->has_link || !cubby_get_object(check->level, occupants->prize, &prize)) {
        return;
    }
    cook_check_add(check, cook_check_new_finding(
                              check, CODE_POCKET, cook_check_object_place(check, occupants->prize),
                              "Move it, open a way in or add a teleport out, or give it the key `cubby_mute` = pocket.",
                              "%s is shut in a space that no spawn leads to", prize.class_name));
}

// A map whose spawn is a guess was not made for this check, and its empty pockets are mostly the hollows of outlines.
static void report_pockets(flood *fill, bool is_guessed)
{
    checker *check = fill->check;
    COOK_ARRAY(pocket) pockets = {0};
    const float radius = smallest_radius(check);
    uint32_t region = FIRST_POCKET;
    for (uint32_t cell = 0; cell < check->info.cell_count; cell++) {
        if (fill->regions[cell] != UNVISITED || !is_free(fill, cell)) {
            continue;
        }
        flood_from(fill, cell, region++);
        if (!fill->has_exit && (check->info.dimensions == 2 ? fill->size >= LEAST_POCKET_AREA : fill->size > 0) &&
            (radius == 0 || has_room(fill, radius))) {
            COOK_PUSH(check->cook, pockets, (pocket){fill->size, fill->largest, region - 1, fill->has_link});
        }
    }
    const occupancy *occupants = find_occupants(fill, region);
    cook_sort(check->cook, pockets.items, pockets.count, sizeof(pocket), compare_sizes, NULL);
    for (size_t i = 0; i < pockets.count; i++) {
        const occupancy *within = &occupants[pockets.items[i].region];
        check->report.muted += within->is_muted;
        if (within->is_muted || (is_guessed && !within->is_occupied)) {
            continue;
        }
        if (is_brush_map(check->level)) {
            report_shut_in_prize(check, &pockets.items[i], within);
            continue;
        }
        cook_check_add(check, cook_check_new_finding(
                                  check, CODE_POCKET, place_spot(check, pockets.items[i].spot),
                                  "Open a way in or fill it, or put an object in it with `cubby_mute` = pocket.",
                                  "no spawn leads to this enclosed space"));
    }
}

void cook_check_enclosure(checker *check, const traveller *point, const play_markers *entries)
{
    flood fill = {.check = check, .point = *point, .regions = COOK_NEW(check->cook, uint32_t, check->info.cell_count)};
    fill.point.options.filter.gates = cook_travel_make_gates(point, true);
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        const settings_agent *agent = &check->settings->agents.items[i];
        fill.drops_through |= agent->drop && cook_agent_applies(agent, check);
    }
    fill.point.options.filter.flags |= fill.drops_through ? (uint32_t)CUBBY_FILTER_DROP_THROUGH : 0;
    // As for a map's own compiler, clip brushes and patches seal nothing.
    if (cubby_get_space_info3(check->level).carved) {
        const cubby_mask mask =
            point->options.filter.mask != 0 ? point->options.filter.mask : check->info.solid_materials;
        fill.point.options.filter.mask =
            mask & ~(cubby_material_mask(check->level, "clip") | cubby_material_mask(check->level, "patch"));
    }
    gather_links(&fill);
    bool has_started = false;
    bool has_leak = false;
    for (size_t i = 0; i < entries->count; i++) {
        travel_spot start = entries->items[i].spot;
        if (!cook_travel_fit(&fill.point, &start)) {
            continue;
        }
        has_started = true;
        flood_from(&fill, start.cell, REACHED);
        if (fill.has_exit && check->settings->checks.sealed) {
            has_leak = true;
            report_leak(&fill, &entries->items[i]);
        }
    }
    if (!has_started) {
        return;
    }
    if (check->settings->checks.sealed) {
        cook_check_summarize(check, "%s", has_leak ? "it leaks" : "it is sealed");
    }
    report_pockets(&fill, entries->items[0].is_guessed);
}
