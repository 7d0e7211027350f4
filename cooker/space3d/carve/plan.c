// Decides the order that cubs are carved in. To find the meshes that lie within the air of others, all are carved as
// air from the smallest to the largest, so that the larger win, and those that are left with no space of their own are
// the props.
#include "cooker/base/release.h"
#include "cooker/space3d/carve/bodies.h"
#include "cooker/space3d/carve/tree.h"

// Of a cub's volume: with no more than this outside other air it is a prop, and with this it was probably meant as one.
#define PROP_SHARE 1e-4
#define SUNKEN_SHARE 0.15

static bool has_meshes(const source_volume *source)
{
    bool is_found = false;
    for (size_t i = 0; i < source->cubs.count; i++) {
        is_found = is_found || source->cubs.items[i].may_be_prop;
    }
    return is_found;
}

// The largest come first.
static cook_keyed *order_by_size(const volume_surface *surface, volume_box *boxes)
{
    const size_t count = surface->source->cubs.count;
    cook_keyed *order = COOK_NEW(surface->cook, cook_keyed, count);
    for (uint32_t cub = 0; cub < count; cub++) {
        order[cub] = (cook_keyed){volume_falling_key(fabs(surface->cubs[cub].volume)), cub};
        boxes[cub] = cook_cub_box(surface, cub);
    }
    cook_sort_keyed(surface->cook, order, count);
    return order;
}

// For each cub, the volume that it has outside all larger air. Cubs that say that they are solid hide nothing.
static double *measure_own_space(const volume_surface *surface, const cook_keyed *order, cook_sections *sections)
{
    cook_context *cook = surface->cook;
    const size_t count = surface->source->cubs.count;
    cub_turn *plan = COOK_NEW(cook, cub_turn, count);
    size_t next = 0;
    for (int is_air = 0; is_air < 2; is_air++) {
        for (size_t i = count; i > 0; i--) {
            if (surface->source->cubs.items[order[i - 1].value].solid != is_air) {
                plan[next++] = (cub_turn){order[i - 1].value, !is_air};
            }
        }
    }
    carve_bodies bodies = cook_gather_bodies(surface, plan, false);
    carve_faces faces = cook_prepare_faces(cook, surface->level, &bodies.carving);
    carve_fragments fragments = cook_whole_faces(&faces);
    carve_tree tree =
        cook_build_carve_tree(&(carve_request){.faces = &faces, .sections = sections, .is_draft = true}, &fragments);
    double *volumes = COOK_NEW(cook, double, count);
    for (size_t i = 0; i < tree.leaves.count; i++) {
        const carve_leaf *leaf = &tree.leaves.items[i];
        if (leaf->filling.air != CUBBY_NONE && !leaf->is_thin) {
            volumes[bodies.cubs[leaf->filling.air]] += leaf->volume;
        }
    }
    cook_free_carve_tree(cook, &tree);
    cook_free_faces(&faces);
    cook_free_bodies(cook, &bodies);
    cook_free(cook, plan);
    return volumes;
}

// A copy of a room, left where it was made, would otherwise fill that room.
static bool is_copy(const volume_surface *surface, const cook_keyed *order, const volume_box *boxes, size_t place)
{
    const uint32_t cub = order[place].value;
    const double volume = fabs(surface->cubs[cub].volume);
    for (size_t i = place;
         i > 0 && place - i < 64 && fabs(surface->cubs[order[i - 1].value].volume) <= volume * (1 + PROP_SHARE); i--) {
        const volume_box *other = &boxes[order[i - 1].value];
        if (triple_distance(other->minimum, boxes[cub].minimum) + triple_distance(other->maximum, boxes[cub].maximum) <=
            2 * surface->weld) {
            return true;
        }
    }
    return false;
}

static bool stays_air(const volume_surface *surface, const source_cub *cub)
{
    return !cub->may_be_prop || cub->trigger != NULL ||
           (cub->material != CUBBY_NONE && !surface->level->materials.items[cub->material].solid);
}

static void put_props_last(const volume_surface *surface, cook_sections *sections, cub_turn *plan)
{
    cook_context *cook = surface->cook;
    const size_t count = surface->source->cubs.count;
    volume_box *boxes = COOK_NEW(cook, volume_box, count);
    cook_keyed *order = order_by_size(surface, boxes);
    double *own_space = measure_own_space(surface, order, sections);
    bool *is_inner = COOK_NEW(cook, bool, count);
    size_t next = count;
    for (size_t place = count; place > 0; place--) {
        const uint32_t cub = order[place - 1].value;
        const source_cub *record = &surface->source->cubs.items[cub];
        const double volume = fabs(surface->cubs[cub].volume);
        is_inner[cub] = record->solid || own_space[cub] <= PROP_SHARE * volume;
        if (is_inner[cub]) {
            const bool is_prop = !stays_air(surface, record) && !is_copy(surface, order, boxes, place - 1);
            plan[--next] = (cub_turn){cub, record->solid || is_prop};
        } else if (own_space[cub] <= SUNKEN_SHARE * volume && !stays_air(surface, record)) {
            cook_warn_of_cub(surface, CODE_SUNKEN_PROP, cub, NULL,
                             "Add \",solid\" to its name, or \",solid=false\" if it is air.",
                             "lies almost within other air, but reaches out of it, so it is air and not a prop");
        }
    }
    next = 0;
    for (uint32_t cub = 0; cub < count; cub++) {
        if (!is_inner[cub]) {
            plan[next++] = (cub_turn){cub, false};
        }
    }
    COOK_FREE_ALL(cook, boxes, order, own_space, is_inner);
}

cub_turn *cook_plan_cubs(const volume_surface *surface, cook_sections *sections)
{
    const source_volume *source = surface->source;
    cub_turn *plan = COOK_NEW(surface->cook, cub_turn, source->cubs.count);
    size_t next = 0;
    for (uint32_t cub = (uint32_t)source->cubs.count; cub-- > 0;) {
        if (source->cubs.items[cub].yields) {
            plan[next++] = (cub_turn){cub, source->cubs.items[cub].solid};
        }
    }
    for (uint32_t cub = 0; cub < source->cubs.count; cub++) {
        if (!source->cubs.items[cub].yields) {
            plan[next++] = (cub_turn){cub, source->cubs.items[cub].solid};
        }
    }
    if (source->cubs.count > 1 && has_meshes(source)) {
        put_props_last(surface, sections, plan);
    }
    return plan;
}
