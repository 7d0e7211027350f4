// Chokes: gaps that are too narrow for a body, and are not portals. Few trips meet one, so they are looked for only
// where a string could not be laid. The search then runs again, and takes no leg across them.
#include "runtime/path/plane/nearest.h"
#include "runtime/path/plane/taut/taut.h"

enum {
    CHOKES_DEPTH = 8, // of a choke's ends within their solids, in units of the agent's slop
};

// A point on the choke counts as beside it, so a path that stops there crosses by exactly one of its two legs.
static bool chokes_is_crossed(const taut_choke *choke, cubby_vec2 from, cubby_vec2 to)
{
    const cubby_vec2 *ends = choke->ends;
    return (pair_side(ends[0], ends[1], from) >= 0) != (pair_side(ends[0], ends[1], to) >= 0) &&
           (pair_side(from, to, ends[0]) >= 0) != (pair_side(from, to, ends[1]) >= 0);
}

bool cubbyi_leg_is_choked(const taut_search *search, cubby_vec2 from, cubby_vec2 to)
{
    for (uint32_t i = 0; i < search->choke_count; i++) {
        if (chokes_is_crossed(&search->chokes[i], from, to)) {
            return true;
        }
    }
    return false;
}

static bool chokes_cuts_path(const taut_search *search, const taut_choke *choke)
{
    for (const taut_turn *turn = &search->turns[search->goal]; turn->parent != CUBBY_NONE;
         turn = &search->turns[turn->parent]) {
        const taut_turn *from = &search->turns[turn->parent];
        if (from->link == CUBBY_NONE && chokes_is_crossed(choke, from->point, turn->point)) {
            return true;
        }
    }
    return false;
}

// Moves a point of the gathered walls into the solid behind them, where no leg can graze it. Returns false if there is
// none, as behind a thin wall.
static bool chokes_bury(const plane_query *query, cubby_vec2 *point, uint32_t hint)
{
    pair2 outward = {0, 0};
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *wall = &query->walls[i];
        if (!wall->is_one_way && pair_is_near_segment(*point, wall->from, wall->to, query->agent->slop)) {
            outward = pair_step(outward, pair_left(pair_unit(pair_between(wall->from, wall->to))), 1);
        }
    }
    *point = pair_move(*point, pair_unit(outward), -CHOKES_DEPTH * query->agent->slop);
    const location2 location = cubbyi_locate2(query->level, *point, hint);
    return location.cell != CUBBY_NONE && !plane_cell_is_free(query, location.cell) &&
           cubbyi_find_free_cell_at(query, *point, location.cell) == CUBBY_NONE;
}

bool cubbyi_find_chokes(taut_search *search, const taut_pin *pin)
{
    plane_query *query = search->query;
    const cubby_ray2 still = {pin->point, pin->point, pin->cell};
    const double width = sqrt(search->least_square);
    cubbyi_gather_walls_round_leg(query, still, pin->side != 0 ? width : 0);
    taut_choke choke = {{pin->point, pin->point}};
    if (search->choke_count == TAUT_MOST_CHOKES || !chokes_bury(query, &choke.ends[0], pin->cell)) {
        return false;
    }
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *wall = &query->walls[i];
        choke.ends[1] = pair_move(pin->point, pair_to_segment(pin->point, wall->from, wall->to), 1);
        if (chokes_bury(query, &choke.ends[1], pin->cell) && pair_distance(choke.ends[0], choke.ends[1]) < width &&
            chokes_cuts_path(search, &choke)) {
            search->chokes[search->choke_count++] = choke;
            return true;
        }
    }
    return false;
}
