// String pulling in 3D, where no funnel is exact. Bends slide on their portals, are dropped, and have their corners
// cut, each time only if the agent can take the new legs and they cost less.
#include "runtime/path/volume.h"

#include <string.h>

enum {
    STRAIGHTEN_ROUNDS = 8,
    STRAIGHTEN_LOOSE_ROUNDS = 2, // before any bend is dropped, since one that is gone cannot slide
    STRAIGHTEN_BISECTIONS = 10,
    STRAIGHTEN_ATTEMPTS = 3,
};

// The pull on a bend from its neighbours.
typedef struct straighten_pull {
    triple before;
    triple after;
    double before_cost;
    double after_cost;
} straighten_pull;

// The cost of the legs through some places, or DBL_MAX if the agent cannot take one.
static double straighten_cost(path_search *search, const path_place *places, uint32_t count)
{
    double total = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const double cost = cubbyi_take_leg3(search, places[i], places[i + 1], NULL);
        if (cost < 0) {
            return DBL_MAX;
        }
        total += cost;
    }
    return total;
}

// What a bend's two legs cost now. They are known to be clear.
static double straighten_present_cost(path_search *search, const path_bend *bend)
{
    path_output nowhere = {0};
    return cubbyi_take_leg3(search, bend[-1].place, bend->place, &nowhere) +
           cubbyi_take_leg3(search, bend->place, bend[1].place, &nowhere);
}

// The best point from `point` to `point + way`.
static triple straighten_descend(const straighten_pull *pull, triple point, triple way)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < STRAIGHTEN_BISECTIONS; i++) {
        const double middle = i == 0 ? 0 : (low + high) / 2;
        const triple there = triple_step(point, way, middle);
        const triple back = triple_subtract(there, pull->before);
        const triple on = triple_subtract(there, pull->after);
        const double slope = pull->before_cost * triple_dot(way, back) / sqrt(triple_dot(back, back) + DBL_MIN) +
                             pull->after_cost * triple_dot(way, on) / sqrt(triple_dot(on, on) + DBL_MIN);
        if (i == 0 && slope >= 0) {
            break;
        }
        *(slope > 0 ? &high : &low) = middle;
    }
    return triple_step(point, way, low);
}

// Where on its portal a bend would be best, if nothing were in the way.
static triple straighten_aim(const path_search *search, const path_bend *bend)
{
    const cubby_level *level = search->level;
    const blob_side3 *side = &level_sides3(level)[bend->side];
    const blob_portal3 *portal = &level_portals3(level)[level_doors(level)[bend->side]];
    const uint32_t owner = level_sides3(level)[side->twin].neighbour;
    const straighten_pull pull = {volume_point(bend[-1].place), volume_point(bend[1].place),
                                  volume_cell_cost(search, owner < level_cells3_count(level) ? owner : side->neighbour),
                                  volume_cell_cost(search, side->neighbour)};
    const double inset = path_clamp(8 * volume_nudge(search) / portal->width, 0, 1);
    triple point = volume_point(bend->place);
    for (uint32_t corner = 0; corner < 2 * 3 * side->triangles.count; corner++) {
        const uint32_t triangle = side->triangles.first + corner / 3 % side->triangles.count;
        const uint32_t vertex = level_triangles3(level)[triangle].vertices[corner % 3];
        const triple end = volume_mix(triple_from_floats(level_vertices3(level)[vertex].position),
                                      triple_from_floats(portal->position), inset);
        const triple way = triple_subtract(end, point);
        point =
            straighten_descend(&pull, point, search->agent->is_ground ? triple_across(way, volume_up(search)) : way);
    }

    return point;
}

// Moves a bend towards a point, or part of the way. Returns what that saves.
static double straighten_move(path_search *search, path_bend *bend, triple target, double present)
{
    path_place places[3] = {bend[-1].place, bend->place, bend[1].place};
    for (int attempt = 0; attempt < STRAIGHTEN_ATTEMPTS; attempt++) {
        if (triple_length(triple_subtract(target, volume_point(bend->place))) < 1e-3 * present) {
            break;
        }
        if (cubbyi_shift3(search, bend->place, target, &places[1])) {
            const double cost = straighten_cost(search, places, 3);
            if (cost < present) {
                bend->place = places[1];
                return present - cost;
            }
            target = volume_point(places[1]);
        }
        target = volume_mix(volume_point(bend->place), target, 0.5);
    }
    return 0;
}

// Puts two bends in the place of one, for which there must be room. Returns what that saves.
static double straighten_cut(path_search *search, path_bend *bend, size_t following, double present)
{
    path_place places[4] = {bend[-1].place, bend->place, bend->place, bend[1].place};
    const triple corner = volume_point(bend->place);
    double fraction = 0.5;
    for (int attempt = 0; attempt < STRAIGHTEN_ATTEMPTS; attempt++) {
        const triple first = volume_mix(corner, volume_point(places[0]), fraction);
        const triple second = volume_mix(corner, volume_point(places[3]), fraction);
        const double saving = fraction * (present - place_distance(places[0], places[3]));
        if (saving < 2e-3 * present) {
            break;
        }
        if (cubbyi_shift3(search, bend->place, first, &places[1]) &&
            cubbyi_shift3(search, bend->place, second, &places[2]) &&
            straighten_cost(search, places + 1, 2) < DBL_MAX) {
            const double cost = straighten_cost(search, places, 4);
            if (cost < 0.998 * present) {
                memmove(bend + 2, bend + 1, following * sizeof *bend);
                bend[0] = (path_bend){places[1], CUBBY_NONE, CUBBY_NONE};
                bend[1] = (path_bend){places[2], CUBBY_NONE, CUBBY_NONE};
                return present - cost;
            }
        }
        fraction /= 2;
    }
    return 0;
}

static bool straighten_is_fixed(const path_bend *bend)
{
    return bend->link != CUBBY_NONE || bend[-1].link != CUBBY_NONE;
}

// Drops every other bend that is not needed, so that long legs are proved only a few times over.
static uint32_t straighten_drop(path_search *search, uint32_t count)
{
    path_bend *bends = search->corridor;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (i + 1 < count && !straighten_is_fixed(&bends[i])) {
            const path_place ends[2] = {bends[i - 1].place, bends[i + 1].place};
            const double cost = straighten_cost(search, ends, 2);
            const bool is_plain = search->agent->costly == 0 && !search->agent->is_ground;
            i += cost < DBL_MAX && (is_plain || cost <= 1.00001 * straighten_present_cost(search, &bends[i]));
        }
        bends[kept++] = bends[i];
    }
    return kept;
}

static uint32_t straighten_drop_all(path_search *search, uint32_t count)
{
    for (uint32_t before = 0; count != before;) {
        before = count;
        count = straighten_drop(search, count);
    }
    return count;
}

uint32_t cubbyi_straighten3(path_search *search, uint32_t count)
{
    path_bend *bends = search->corridor;
    if (count > 2 && search->agent->costly == 0 && search->teleport_bound == FLT_MAX) {
        const path_place ends[2] = {bends[0].place, bends[count - 1].place};
        if (!search->agent->is_ground && straighten_cost(search, ends, 2) < DBL_MAX) {
            bends[1] = bends[count - 1];
            return 2;
        }
    }
    for (int round = 0; round < STRAIGHTEN_ROUNDS; round++) {
        double total = 0;
        double saved = 0;
        for (uint32_t i = 1; i + 1 < count; i++) {
            if (straighten_is_fixed(&bends[i])) {
                continue;
            }
            const double present = straighten_present_cost(search, &bends[i]);
            const triple chord = volume_mix(volume_point(bends[i - 1].place), volume_point(bends[i + 1].place), 0.5);
            const triple target = bends[i].side != CUBBY_NONE ? straighten_aim(search, &bends[i]) : chord;
            double saving = straighten_move(search, &bends[i], target, present);
            if (saving < 1e-3 * present && round > STRAIGHTEN_LOOSE_ROUNDS && count < search->corridor_capacity) {
                const double cut = straighten_cut(search, &bends[i], count - i - 1, present - saving);
                count += cut > 0;
                i += cut > 0;
                saving += cut;
            }
            total += present;
            saved += saving;
        }
        count = round + 1 >= STRAIGHTEN_LOOSE_ROUNDS ? straighten_drop_all(search, count) : count;
        if (round > STRAIGHTEN_LOOSE_ROUNDS && saved <= 5e-4 * total) {
            break;
        }
    }
    return count;
}
