// Makes twins of faces that have the same corners, and decides which way each cub faces. The sign of its volume settles
// that for most cubs. One that is flat, or has been pushed through itself, follows its neighbours.
#include "cooker/space3d/surface.h"

static void reverse_cub(volume_surface *surface, uint32_t cub)
{
    const source_cub *source = &surface->source->cubs.items[cub];
    for (uint32_t i = 0; i < source->face_count; i++) {
        const blob_range range = surface->panels.items[source->first_face + i].corners;
        for (uint32_t low = 1; 2 * low < range.count; low++) {
            uint32_t *corners = &surface->corners.items[range.first];
            const uint32_t swapped = corners[low];
            corners[low] = corners[range.count - low];
            corners[range.count - low] = swapped;
        }
    }
    surface->cubs[cub].volume = -surface->cubs[cub].volume;
}

// A fan about each face's middle gives the mean of the volumes that the two diagonals of a warped side would.
// Returns whether it reversed the cub.
static bool face_cub_inward(volume_surface *surface, uint32_t index, volume_points *points)
{
    const source_cub *source = &surface->source->cubs.items[index];
    volume_measures *cub = &surface->cubs[index];
    triple origin = {0, 0, 0};
    for (uint32_t i = 0; i < source->face_count; i++) {
        cook_panel_points(surface, &surface->panels.items[source->first_face + i], points);
        const triple middle = cook_mean_point(points);
        const triple cross = cook_polygon_cross(points);
        origin = cub->area == 0 ? middle : origin;
        cub->volume += triple_dot(cross, triple_subtract(origin, middle)) / 6;
        cub->area += triple_length(cross) / 2;
    }
    cub->flags = 2 * fabs(cub->volume) <= surface->weld * cub->area ? BLOB_CUB_FLAT : 0;
    if (cub->flags != 0 || cub->volume > 0) {
        return false;
    }
    reverse_cub(surface, index);
    return true;
}

// A flat cub has no inside to face, so it starts out wound as most cubs are.
static void face_cubs_inward(volume_surface *surface)
{
    volume_points points = {0};
    int64_t votes = 0;
    for (uint32_t cub = 0; cub < surface->source->cubs.count; cub++) {
        const bool is_reversed = face_cub_inward(surface, cub, &points);
        votes += is_reversed ? 1 : -(int64_t)(surface->cubs[cub].flags == 0);
    }
    for (uint32_t cub = 0; cub < surface->source->cubs.count && votes > 0; cub++) {
        if (surface->cubs[cub].flags != 0) {
            reverse_cub(surface, cub);
        }
    }
    cook_free(surface->cook, points.items);
}

// Where a loop starts and which way it runs, when read from its lowest vertex towards the lower of the two beside it.
typedef struct loop_order {
    uint32_t start;
    bool forward;
} loop_order;

static loop_order order_loop(const volume_surface *surface, const volume_panel *panel)
{
    const uint32_t *corners = &surface->corners.items[panel->corners.first];
    const uint32_t count = panel->corners.count;
    uint32_t start = 0;
    for (uint32_t i = 1; i < count; i++) {
        start = corners[i] < corners[start] ? i : start;
    }
    return (loop_order){start, corners[(start + 1) % count] < corners[(start + count - 1) % count]};
}

static bool runs_forward(const volume_surface *surface, uint32_t panel)
{
    return order_loop(surface, &surface->panels.items[panel]).forward;
}

// Gives panels with the same corners the same number. Those with none get CUBBY_NONE.
static uint32_t *number_loops(volume_surface *surface)
{
    uint32_t *numbers = COOK_NEW(surface->cook, uint32_t, surface->panels.count);
    cook_interner loops = {0};
    cook_indices loop = {0};
    for (size_t i = 0; i < surface->panels.count; i++) {
        const blob_range range = surface->panels.items[i].corners;
        numbers[i] = CUBBY_NONE;
        if (range.count == 0) {
            continue;
        }
        const loop_order order = order_loop(surface, &surface->panels.items[i]);
        loop.count = 0;
        for (uint32_t step = 0; step < range.count; step++) {
            const uint32_t place = order.start + (order.forward ? step : range.count - step);
            COOK_PUSH(surface->cook, loop, surface->corners.items[range.first + place % range.count]);
        }
        numbers[i] = cook_intern(surface->cook, &loops, loop.items, loop.count * sizeof(uint32_t));
    }
    cook_free(surface->cook, loop.items);
    cook_free(surface->cook, loops.bytes.items);
    cook_free(surface->cook, loops.offsets.items);
    cook_free(surface->cook, loops.numbers.slots);
    return numbers;
}

static void pair_panels(volume_surface *surface, uint32_t left, uint32_t right)
{
    volume_panel *panels = surface->panels.items;
    if (left != CUBBY_NONE && right != CUBBY_NONE && panels[left].cub != panels[right].cub) {
        panels[left].twin = right;
        panels[right].twin = left;
    }
}

static void warn_of_broken_link(volume_surface *surface, uint32_t index, uint32_t twin)
{
    const volume_panel *panel = &surface->panels.items[index];
    cook_warn_of_cub(
        surface, CODE_BROKEN_LINK, panel->cub, NULL, "Give the two sides the same corners, or unlink them.",
        "is linked to cub %u by sides that do not fit together, so they became walls", surface->panels.items[twin].cub);
}

static void pair_as_told(volume_surface *surface, const uint32_t *loops)
{
    const source_face *faces = surface->source->faces.items;
    for (uint32_t face = 0; face < surface->panels.count; face++) {
        const uint32_t twin = faces[face].twin;
        if (twin == CUBBY_NONE || twin <= face || faces[twin].twin != face) {
            continue;
        }
        if (loops[face] != loops[twin]) {
            warn_of_broken_link(surface, face, twin);
        } else if (loops[face] != CUBBY_NONE) {
            pair_panels(surface, face, twin);
        }
    }
}

enum {
    STACK_FRONT,
    STACK_FLAT,
    STACK_BACK,
    STACK_PLACES,
};

// Pairs faces that all have the same corners. Flat cubs among them are threaded between the first two sound ones.
static void pair_stack(volume_surface *surface, const cook_keyed *stack, size_t count)
{
    size_t flats = 0;
    while (flats < count && stack[flats].key % STACK_PLACES == STACK_FRONT) {
        flats++;
    }
    size_t backs = flats;
    while (backs < count && stack[backs].key % STACK_PLACES == STACK_FLAT) {
        backs++;
    }
    if (count == 2) {
        pair_panels(surface, stack[0].value, stack[1].value);
        return;
    }
    uint32_t open = flats > 0 ? stack[0].value : CUBBY_NONE;
    for (size_t i = flats; i < backs; i++) {
        const uint32_t entry = stack[i].value;
        const bool has_exit =
            i + 1 < backs && surface->panels.items[stack[i + 1].value].cub == surface->panels.items[entry].cub;
        const uint32_t exit = has_exit ? stack[++i].value : open == CUBBY_NONE ? entry : CUBBY_NONE;
        const bool is_turned = has_exit && runs_forward(surface, entry);
        pair_panels(surface, open, is_turned ? exit : entry);
        open = is_turned ? entry : exit;
    }
    for (size_t i = 0; backs + i < count && (i == 0 || i < flats); i++) {
        pair_panels(surface, i == 0 ? open : stack[i].value, stack[backs + i].value);
    }
}

static void pair_by_position(volume_surface *surface, const uint32_t *loops)
{
    cook_keyed *order = COOK_NEW(surface->cook, cook_keyed, surface->panels.count);
    size_t count = 0;
    for (uint32_t i = 0; i < surface->panels.count; i++) {
        if (loops[i] != CUBBY_NONE) {
            const bool is_flat = surface->cubs[surface->panels.items[i].cub].flags == BLOB_CUB_FLAT;
            const uint32_t place = is_flat ? STACK_FLAT : runs_forward(surface, i) ? STACK_FRONT : STACK_BACK;
            order[count++] = (cook_keyed){(uint64_t)loops[i] * STACK_PLACES + place, i};
        }
    }
    cook_sort_keyed(surface->cook, order, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key / STACK_PLACES == order[first].key / STACK_PLACES) {
            end++;
        }
        pair_stack(surface, &order[first], end - first);
    }
    cook_free(surface->cook, order);
}

// Each cub is two items of a forest, 2n as it is and 2n + 1 reversed. A pair of twins joins the two that agree about
// it.
typedef struct facing_sets {
    uint32_t *parents;
    uint32_t *sizes; // for each cub, how many are in its group of sound cubs that agree
} facing_sets;

typedef enum pair_trust {
    PAIR_SOUND,    // the cubs lie on either side of it
    PAIR_FLAT,     // one of the cubs has no side
    PAIR_BACKWARD, // both cubs lie on one side, so one is inverted, or else they merely overlap
} pair_trust;

static uint32_t shared_face_count(const volume_surface *surface, uint32_t cub, uint32_t other)
{
    const source_cub *source = &surface->source->cubs.items[cub];
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->face_count; i++) {
        const uint32_t twin = surface->panels.items[source->first_face + i].twin;
        count += twin != CUBBY_NONE && surface->panels.items[twin].cub == other;
    }
    return count;
}

// Without the source's word for it, a backward pair may not invert a copy of a cub or a whole wing of the level.
static bool may_invert(const volume_surface *surface, const facing_sets *sets, uint32_t left, uint32_t right)
{
    return surface->source->explicit_links ||
           ((sets->sizes[left] <= 2 || sets->sizes[right] <= 2) && shared_face_count(surface, left, right) == 1);
}

static void agree_on_pairs(volume_surface *surface, const facing_sets *sets, pair_trust trust, cook_indices *refused)
{
    for (uint32_t i = 0; i < surface->panels.count; i++) {
        const uint32_t twin = surface->panels.items[i].twin;
        if (twin == CUBBY_NONE || twin < i) {
            continue;
        }
        const uint32_t left = surface->panels.items[i].cub;
        const uint32_t right = surface->panels.items[twin].cub;
        const uint32_t clash = runs_forward(surface, i) == runs_forward(surface, twin);
        const bool has_flat = (surface->cubs[left].flags | surface->cubs[right].flags) != 0;
        if (trust != (has_flat ? PAIR_FLAT : clash ? PAIR_BACKWARD : PAIR_SOUND)) {
            continue;
        }
        if (cook_find_set(sets->parents, 2 * left) == cook_find_set(sets->parents, 2 * right + 1 - clash) ||
            (trust == PAIR_BACKWARD && !may_invert(surface, sets, left, right))) {
            COOK_PUSH(surface->cook, *refused, i);
            continue;
        }
        cook_join_sets(sets->parents, 2 * left, 2 * right + clash);
        cook_join_sets(sets->parents, 2 * left + 1, 2 * right + 1 - clash);
    }
}

static void measure_groups(const volume_surface *surface, const facing_sets *sets)
{
    const uint32_t count = (uint32_t)surface->source->cubs.count;
    for (uint32_t cub = 0; cub < count; cub++) {
        sets->sizes[cook_find_set(sets->parents, 2 * cub) / 2]++;
    }
    for (uint32_t cub = 0; cub < count; cub++) {
        sets->sizes[cub] = sets->sizes[cook_find_set(sets->parents, 2 * cub) / 2];
    }
}

// Of the two ways that a group of cubs can face, takes the one that gives it a positive volume.
static void face_groups_inward(volume_surface *surface, const facing_sets *sets)
{
    const uint32_t count = (uint32_t)surface->source->cubs.count;
    double *volumes = COOK_NEW(surface->cook, double, count);
    for (uint32_t cub = 0; cub < count; cub++) {
        const uint32_t root = cook_find_set(sets->parents, 2 * cub);
        volumes[root / 2] += root % 2 == 0 ? surface->cubs[cub].volume : -surface->cubs[cub].volume;
    }
    for (uint32_t cub = 0; cub < count; cub++) {
        const uint32_t root = cook_find_set(sets->parents, 2 * cub);
        if ((root % 2 == 1) != (volumes[root / 2] < 0)) {
            reverse_cub(surface, cub);
        }
    }
    cook_free(surface->cook, volumes);
}

static void orient_cubs(volume_surface *surface)
{
    const size_t count = surface->source->cubs.count;
    const facing_sets sets = {cook_new_sets(surface->cook, 2 * count), COOK_NEW(surface->cook, uint32_t, count)};
    cook_indices refused = {0};
    agree_on_pairs(surface, &sets, PAIR_SOUND, &refused);
    measure_groups(surface, &sets);
    agree_on_pairs(surface, &sets, PAIR_FLAT, &refused);
    agree_on_pairs(surface, &sets, PAIR_BACKWARD, &refused);
    face_groups_inward(surface, &sets);
    for (size_t i = 0; i < refused.count; i++) {
        volume_panel *panel = &surface->panels.items[refused.items[i]];
        if (surface->source->explicit_links) {
            warn_of_broken_link(surface, refused.items[i], panel->twin);
        }
        surface->panels.items[panel->twin].twin = CUBBY_NONE;
        panel->twin = CUBBY_NONE;
    }
    cook_free(surface->cook, refused.items);
    cook_free(surface->cook, sets.parents);
    cook_free(surface->cook, sets.sizes);
}

void cook_pair_faces(volume_surface *surface)
{
    surface->cubs = COOK_NEW(surface->cook, volume_measures, surface->source->cubs.count);
    face_cubs_inward(surface);
    uint32_t *loops = number_loops(surface);
    if (surface->source->explicit_links) {
        pair_as_told(surface, loops);
    } else {
        pair_by_position(surface, loops);
    }
    cook_free(surface->cook, loops);
    orient_cubs(surface);
}
