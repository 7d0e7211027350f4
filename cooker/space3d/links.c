// Links faces that have the same corners, and decides which way each cub faces. Its own volume settles that for a sound
// cub. One that is flat, or has been pushed through itself, takes its side from its neighbours.
#include "cooker/space3d/model.h"

static void reverse_cub(volume_model *model, uint32_t cub)
{
    const source_cub *source = &model->source->cubs.items[cub];
    for (uint32_t i = 0; i < source->face_count; i++) {
        const blob_range range = model->panels.items[source->first_face + i].corners;
        for (uint32_t low = 1; 2 * low < range.count; low++) {
            uint32_t *corners = &model->corners.items[range.first];
            const uint32_t swapped = corners[low];
            corners[low] = corners[range.count - low];
            corners[range.count - low] = swapped;
        }
    }
    model->cubs[cub].volume = -model->cubs[cub].volume;
}

// A fan about each face's middle gives the mean of the volumes that the two diagonals of a warped side would.
// Returns whether it reversed the cub.
static bool face_cub_inward(volume_model *model, uint32_t index, volume_points *points)
{
    const source_cub *source = &model->source->cubs.items[index];
    volume_cub *cub = &model->cubs[index];
    triple origin = {0, 0, 0};
    for (uint32_t i = 0; i < source->face_count; i++) {
        cook_panel_points(model, &model->panels.items[source->first_face + i], points);
        const triple middle = cook_mean_point(points);
        const triple cross = cook_polygon_cross(points);
        origin = cub->area == 0 ? middle : origin;
        cub->volume += triple_dot(cross, triple_subtract(origin, middle)) / 6;
        cub->area += triple_length(cross) / 2;
    }
    cub->flags = 2 * fabs(cub->volume) <= model->weld * cub->area ? BLOB_CUB_FLAT : 0;
    if (cub->flags != 0 || cub->volume > 0) {
        return false;
    }
    reverse_cub(model, index);
    return true;
}

// A flat cub has no inside to face, so it starts out wound as most cubs are.
static void face_cubs_inward(volume_model *model)
{
    volume_points points = {0};
    int64_t votes = 0;
    for (uint32_t cub = 0; cub < model->source->cubs.count; cub++) {
        const bool is_reversed = face_cub_inward(model, cub, &points);
        votes += is_reversed ? 1 : -(int64_t)(model->cubs[cub].flags == 0);
    }
    for (uint32_t cub = 0; cub < model->source->cubs.count && votes > 0; cub++) {
        if (model->cubs[cub].flags != 0) {
            reverse_cub(model, cub);
        }
    }
    cook_free(model->cook, points.items);
}

// Where a loop starts and which way it runs, when read from its lowest vertex towards the lower of the two beside it.
typedef struct loop_order {
    uint32_t start;
    bool forward;
} loop_order;

static loop_order order_loop(const volume_model *model, const volume_panel *panel)
{
    const uint32_t *corners = &model->corners.items[panel->corners.first];
    const uint32_t count = panel->corners.count;
    uint32_t start = 0;
    for (uint32_t i = 1; i < count; i++) {
        start = corners[i] < corners[start] ? i : start;
    }
    return (loop_order){start, corners[(start + 1) % count] < corners[(start + count - 1) % count]};
}

static bool runs_forward(const volume_model *model, uint32_t panel)
{
    return order_loop(model, &model->panels.items[panel]).forward;
}

// Gives panels with the same corners the same number. Those with none get CUBBY_NONE.
static uint32_t *number_loops(volume_model *model)
{
    uint32_t *numbers = COOK_NEW(model->cook, uint32_t, model->panels.count);
    cook_interner loops = {0};
    cook_indices loop = {0};
    for (size_t i = 0; i < model->panels.count; i++) {
        const blob_range range = model->panels.items[i].corners;
        numbers[i] = CUBBY_NONE;
        if (range.count == 0) {
            continue;
        }
        const loop_order order = order_loop(model, &model->panels.items[i]);
        loop.count = 0;
        for (uint32_t step = 0; step < range.count; step++) {
            const uint32_t place = order.start + (order.forward ? step : range.count - step);
            COOK_PUSH(model->cook, loop, model->corners.items[range.first + place % range.count]);
        }
        numbers[i] = cook_intern(model->cook, &loops, loop.items, loop.count * sizeof(uint32_t));
    }
    cook_free(model->cook, loop.items);
    cook_free(model->cook, loops.bytes.items);
    cook_free(model->cook, loops.offsets.items);
    cook_free(model->cook, loops.numbers.slots);
    return numbers;
}

static void link_panels(volume_model *model, uint32_t left, uint32_t right)
{
    volume_panel *panels = model->panels.items;
    if (left != CUBBY_NONE && right != CUBBY_NONE && panels[left].cub != panels[right].cub) {
        panels[left].twin = right;
        panels[right].twin = left;
    }
}

static void warn_of_broken_link(volume_model *model, uint32_t index, uint32_t twin)
{
    const volume_panel *panel = &model->panels.items[index];
    cook_warn_of_cub(model, CODE_BROKEN_LINK, panel->cub, NULL, "Give the two sides the same corners, or unlink them.",
                     "is linked to cub %u by sides that do not fit together, so they became walls",
                     model->panels.items[twin].cub);
}

static void link_as_told(volume_model *model, const uint32_t *loops)
{
    const source_face *faces = model->source->faces.items;
    for (uint32_t face = 0; face < model->panels.count; face++) {
        const uint32_t twin = faces[face].twin;
        if (twin == CUBBY_NONE || twin <= face || faces[twin].twin != face) {
            continue;
        }
        if (loops[face] != loops[twin]) {
            warn_of_broken_link(model, face, twin);
        } else if (loops[face] != CUBBY_NONE) {
            link_panels(model, face, twin);
        }
    }
}

enum {
    STACK_FRONT,
    STACK_FLAT,
    STACK_BACK,
    STACK_PLACES,
};

// Links faces that all have the same corners. Flat cubs among them are threaded between the first two sound ones.
static void link_stack(volume_model *model, const cook_keyed *stack, size_t count)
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
        link_panels(model, stack[0].value, stack[1].value);
        return;
    }
    uint32_t open = flats > 0 ? stack[0].value : CUBBY_NONE;
    for (size_t i = flats; i < backs; i++) {
        const uint32_t entry = stack[i].value;
        const bool has_exit =
            i + 1 < backs && model->panels.items[stack[i + 1].value].cub == model->panels.items[entry].cub;
        const uint32_t exit = has_exit ? stack[++i].value : open == CUBBY_NONE ? entry : CUBBY_NONE;
        const bool is_turned = has_exit && runs_forward(model, entry);
        link_panels(model, open, is_turned ? exit : entry);
        open = is_turned ? entry : exit;
    }
    for (size_t i = 0; backs + i < count && (i == 0 || i < flats); i++) {
        link_panels(model, i == 0 ? open : stack[i].value, stack[backs + i].value);
    }
}

static void link_by_position(volume_model *model, const uint32_t *loops)
{
    cook_keyed *order = COOK_NEW(model->cook, cook_keyed, model->panels.count);
    size_t count = 0;
    for (uint32_t i = 0; i < model->panels.count; i++) {
        if (loops[i] != CUBBY_NONE) {
            const bool is_flat = model->cubs[model->panels.items[i].cub].flags == BLOB_CUB_FLAT;
            const uint32_t place = is_flat ? STACK_FLAT : runs_forward(model, i) ? STACK_FRONT : STACK_BACK;
            order[count++] = (cook_keyed){(uint64_t)loops[i] * STACK_PLACES + place, i};
        }
    }
    cook_sort_keyed(model->cook, order, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key / STACK_PLACES == order[first].key / STACK_PLACES) {
            end++;
        }
        link_stack(model, &order[first], end - first);
    }
    cook_free(model->cook, order);
}

// Each cub is two items of a forest, 2n as it is and 2n + 1 reversed. A link joins the two that agree about it.
typedef struct facing_sets {
    uint32_t *parents;
    uint32_t *sizes; // for each cub, how many are in its group of sound cubs that agree
} facing_sets;

typedef enum link_trust {
    LINK_SOUND,    // the cubs lie on either side of it
    LINK_FLAT,     // one of the cubs has no side
    LINK_BACKWARD, // both cubs lie on one side, so one is inverted, or else they merely overlap
} link_trust;

static uint32_t shared_face_count(const volume_model *model, uint32_t cub, uint32_t other)
{
    const source_cub *source = &model->source->cubs.items[cub];
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->face_count; i++) {
        const uint32_t twin = model->panels.items[source->first_face + i].twin;
        count += twin != CUBBY_NONE && model->panels.items[twin].cub == other;
    }
    return count;
}

// Without the source's word for it, a backward link may not invert a copy of a cub or a whole wing of the level.
static bool may_invert(const volume_model *model, const facing_sets *sets, uint32_t left, uint32_t right)
{
    return model->source->explicit_links ||
           ((sets->sizes[left] <= 2 || sets->sizes[right] <= 2) && shared_face_count(model, left, right) == 1);
}

static void agree_on_links(volume_model *model, const facing_sets *sets, link_trust trust, cook_indices *refused)
{
    for (uint32_t i = 0; i < model->panels.count; i++) {
        const uint32_t twin = model->panels.items[i].twin;
        if (twin == CUBBY_NONE || twin < i) {
            continue;
        }
        const uint32_t left = model->panels.items[i].cub;
        const uint32_t right = model->panels.items[twin].cub;
        const uint32_t clash = runs_forward(model, i) == runs_forward(model, twin);
        const bool has_flat = (model->cubs[left].flags | model->cubs[right].flags) != 0;
        if (trust != (has_flat ? LINK_FLAT : clash ? LINK_BACKWARD : LINK_SOUND)) {
            continue;
        }
        if (cook_find_set(sets->parents, 2 * left) == cook_find_set(sets->parents, 2 * right + 1 - clash) ||
            (trust == LINK_BACKWARD && !may_invert(model, sets, left, right))) {
            COOK_PUSH(model->cook, *refused, i);
            continue;
        }
        cook_join_sets(sets->parents, 2 * left, 2 * right + clash);
        cook_join_sets(sets->parents, 2 * left + 1, 2 * right + 1 - clash);
    }
}

static void measure_groups(const volume_model *model, const facing_sets *sets)
{
    const uint32_t count = (uint32_t)model->source->cubs.count;
    for (uint32_t cub = 0; cub < count; cub++) {
        sets->sizes[cook_find_set(sets->parents, 2 * cub) / 2]++;
    }
    for (uint32_t cub = 0; cub < count; cub++) {
        sets->sizes[cub] = sets->sizes[cook_find_set(sets->parents, 2 * cub) / 2];
    }
}

// Of the two ways that a group of cubs can face, takes the one that gives it a positive volume.
static void face_groups_inward(volume_model *model, const facing_sets *sets)
{
    const uint32_t count = (uint32_t)model->source->cubs.count;
    double *volumes = COOK_NEW(model->cook, double, count);
    for (uint32_t cub = 0; cub < count; cub++) {
        const uint32_t root = cook_find_set(sets->parents, 2 * cub);
        volumes[root / 2] += root % 2 == 0 ? model->cubs[cub].volume : -model->cubs[cub].volume;
    }
    for (uint32_t cub = 0; cub < count; cub++) {
        const uint32_t root = cook_find_set(sets->parents, 2 * cub);
        if ((root % 2 == 1) != (volumes[root / 2] < 0)) {
            reverse_cub(model, cub);
        }
    }
    cook_free(model->cook, volumes);
}

static void orient_cubs(volume_model *model)
{
    const size_t count = model->source->cubs.count;
    const facing_sets sets = {cook_new_sets(model->cook, 2 * count), COOK_NEW(model->cook, uint32_t, count)};
    cook_indices refused = {0};
    agree_on_links(model, &sets, LINK_SOUND, &refused);
    measure_groups(model, &sets);
    agree_on_links(model, &sets, LINK_FLAT, &refused);
    agree_on_links(model, &sets, LINK_BACKWARD, &refused);
    face_groups_inward(model, &sets);
    for (size_t i = 0; i < refused.count; i++) {
        volume_panel *panel = &model->panels.items[refused.items[i]];
        if (model->source->explicit_links) {
            warn_of_broken_link(model, refused.items[i], panel->twin);
        }
        model->panels.items[panel->twin].twin = CUBBY_NONE;
        panel->twin = CUBBY_NONE;
    }
    cook_free(model->cook, refused.items);
    cook_free(model->cook, sets.parents);
    cook_free(model->cook, sets.sizes);
}

void cook_link_faces(volume_model *model)
{
    face_cubs_inward(model);
    uint32_t *loops = number_loops(model);
    if (model->source->explicit_links) {
        link_as_told(model, loops);
    } else {
        link_by_position(model, loops);
    }
    cook_free(model->cook, loops);
    orient_cubs(model);
}
