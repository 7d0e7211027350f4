// Joining a finished flood from any point. The answer is the least, over all the sites in sight, of the leg there and
// the site's own cost. A site stays in sight all along the leg to it, so that least falls with every step taken.
#include "runtime/path/plane/cone.h"

typedef struct entry_look {
    plane_search *search;
    cubby_vec2 point;
    float tolerance;
    plane_entry best;
} entry_look;

static bool entry_is_near(const entry_look *look, uint32_t site)
{
    return pair_distance(look->point, look->search->chart.sites[site].point) <= look->tolerance;
}

// From a site that it has reached, give or take rounding, an agent goes on as the flood came.
static void entry_go_on(entry_look *look, uint32_t index, uint32_t room)
{
    const plane_site *sites = look->search->chart.sites;
    const double cost = sites[index].cost;
    while (sites[index].parent != CUBBY_NONE && sites[index].parent_room != CUBBY_NONE && entry_is_near(look, index)) {
        room = sites[index].parent_room;
        index = sites[index].parent;
    }
    if (cost < look->best.cost) {
        const plane_entry entry = {index, room, cost};
        look->best = entry;
    }
}

static void entry_offer(entry_look *look, const plane_task *cone, uint32_t index)
{
    plane_search *search = look->search;
    const plane_site *site = &search->chart.sites[index];
    if (site->stamp != search->stamp || site->cost >= look->best.cost) {
        return;
    }
    const double length = pair_distance(look->point, site->point);
    const plane_entry entry = {index, cone->room, site->cost + length * search->chart.rooms[cone->room].cost};
    if (length <= look->tolerance && site->parent != CUBBY_NONE) {
        entry_go_on(look, index, cone->room);
    } else if (entry.cost < look->best.cost && search->check != NULL && !plane_is_crowded(search)) {
        plane_task leg = *cone;
        leg.site = index;
        leg.key = (float)entry.cost;
        plane_queue_task(search, &leg);
    } else if (entry.cost < look->best.cost &&
               (search->check == NULL || search->check(search, look->point, site->point, cone->room))) {
        look->best = entry;
    }
}

static void entry_cross_room(entry_look *look, const plane_task *task)
{
    plane_search *search = look->search;
    const plane_chart *chart = &search->chart;
    const plane_room *room = &chart->rooms[task->room];
    const plane_cone cone = cone_of_task(task, look->point);
    if (room->flood_stamp != search->stamp) {
        return;
    }
    for (uint32_t i = 0; i < room->members.count; i++) {
        const plane_member *member = &chart->members[room->members.first + i];
        if (cone_holds(&cone, pair_between(look->point, member->point))) {
            entry_offer(look, task, member->site);
        }
    }
    if (room->goal_stamp == search->stamp &&
        cone_holds(&cone, pair_between(look->point, chart->sites[PLANE_START].point))) {
        entry_offer(look, task, PLANE_START);
    }
    for (uint32_t i = 0; i < room->portals.count; i++) {
        const plane_portal *portal = &chart->portals[room->portals.first + i];
        plane_window window;
        if (portal->room != task->behind && (portal->flags & plane_passing_flag(search)) != 0 &&
            portal->least < INFINITY && cone_pass(&cone, task, portal, &window)) {
            // A leg may cut across a corner's polygon, which the flood went round.
            const double distance = window_distance(&window) - search->corner_reach / 4;
            const float key = (float)((portal->least + room->cost * distance) * 0.99999);
            if (key < look->best.cost) {
                cone_go_on(plane_queue_new_cone(search, key), task, portal, &window, key);
            }
        }
    }
}

static void entry_take_leg(entry_look *look, const plane_task *leg)
{
    plane_search *search = look->search;
    const plane_site *site = &search->chart.sites[leg->site];
    const double cost = site->cost + pair_distance(look->point, site->point) * search->chart.rooms[leg->room].cost;
    if (cost < look->best.cost && search->check(search, look->point, site->point, leg->room)) {
        const plane_entry entry = {leg->site, leg->room, cost};
        look->best = entry;
    }
}

plane_entry cubbyi_enter_plane_flood(plane_search *search, cubby_vec2 point, const uint32_t *rooms, uint32_t room_count,
                                     float tolerance)
{
    entry_look look = {search, point, tolerance, {CUBBY_NONE, CUBBY_NONE, INFINITY}};
    plane_task task = plane_whole_cone(point, CUBBY_NONE);
    plane_empty_heap(search);
    search->stamp = search->chart.store->stamp;
    for (uint32_t i = 0; i < room_count; i++) {
        task.room = rooms[i];
        entry_cross_room(&look, &task);
    }
    while (search->heap.count > 0 && search->heap.entries[0].key <= look.best.cost && plane_count_step(search) &&
           plane_take_task(search, &task)) {
        if (task.site == CUBBY_NONE) {
            entry_cross_room(&look, &task);
        } else {
            entry_take_leg(&look, &task);
        }
    }
    return look.best;
}
