#include "runtime/path/plane/estimate.h"

// A way counts as cheaper than another only by this factor, so that rounding never prunes one of two equal ways.
#define SEARCH_SURELY 1.000002

static inline plane_site *search_touch(const plane_search *search, uint32_t index)
{
    plane_site *site = &search->chart.sites[index];
    if (site->stamp != search->stamp) {
        site->stamp = search->stamp;
        site->least = INFINITY;
        site->cost = INFINITY;
        site->offer_root = CUBBY_NONE;
        site->estimate = estimate_from_site(search, site);
    }
    return site;
}

void cubbyi_begin_plane_search(plane_search *search)
{
    plane_empty_heap(search);
    search->stamp = ++search->chart.store->stamp;
    search->aim = NULL;
    search->greed = 1;
    search_touch(search, PLANE_GOAL);
}

void cubbyi_aim_plane_search(plane_search *search, const plane_aim *aim, const uint32_t *rooms, uint32_t room_count)
{
    search->aim = aim;
    search->chart.sites[PLANE_GOAL].point = aim->goal;
    for (uint32_t i = 0; i < room_count; i++) {
        search->chart.rooms[rooms[i]].goal_stamp = search->stamp;
    }
}

// Queues the leg from a cone's root to a site that it sees, unless no best path can take it.
static void search_offer(plane_search *search, const plane_task *cone, uint32_t index, pair2 way)
{
    const plane_site *root = &search->chart.sites[cone->root];
    plane_site *site = search_touch(search, index);
    const double length = pair_length(way);
    const double cost = root->cost + length * search->chart.rooms[cone->room].cost;
    const bool is_corner = site->kind == PLANE_SITE_CORNER;
    if (!(is_corner ? cost < site->least * SEARCH_SURELY && length > 0 : (float)cost < site->least) ||
        (site->offer_root == cone->root && site->offer_cost == (float)cost)) {
        return;
    }
    site->offer_root = cone->root;
    site->offer_cost = (float)cost;
    site->least = search->check == NULL ? path_least(site->least, (float)cost) : site->least;
    const bool must_graze = is_corner && !(length < search->corner_reach && root->parent == CUBBY_NONE);
    const uint32_t grazing = must_graze ? plane_find_grazing(search, site, way, length) : 0;
    if (site->kind == PLANE_SITE_MARK || cost >= site->cost || (must_graze && grazing == 0)) {
        return;
    }
    plane_task leg = *cone;
    leg.heading = pair_to(pair_scale(way, must_graze ? 1 / length : 0));
    leg.cost = cost;
    leg.site = index;
    leg.grazing = (uint8_t)grazing;
    leg.key = (float)cost + search->greed * site->estimate;
    // Few legs to corners are ever taken, so their checks can wait. Other sites get many offers, and need `least`.
    leg.is_checked = search->check == NULL || !is_corner || plane_is_crowded(search);
    if (index != PLANE_GOAL && leg.key > search->chart.sites[PLANE_GOAL].least * SEARCH_SURELY) {
        return;
    }
    if (search->check != NULL && leg.is_checked) {
        if (!search->check(search, root->point, site->point, cone->room)) {
            return;
        }
        site->least = path_least(site->least, (float)cost);
    }
    plane_queue_task(search, &leg);
}

static inline void search_offer_members(plane_search *search, const plane_task *task, const plane_cone *cone,
                                        const plane_room *room)
{
    const plane_member *members = search->chart.members + room->members.first;
    for (uint32_t i = 0; i < room->members.count; i++) {
        const pair2 way = pair_between(cone->apex, members[i].point);
        if (cone_holds(cone, way)) {
            search_offer(search, task, members[i].site, way);
        }
    }
    if (room->goal_stamp == search->stamp && search->aim != NULL) {
        const pair2 way = pair_between(cone->apex, search->chart.sites[PLANE_GOAL].point);
        if (cone_holds(cone, way)) {
            search_offer(search, task, PLANE_GOAL, way);
        }
    }
}

// Whether all of a window is reached more cheaply by way of an end of its portal (Xin and Wang, 2009).
static inline bool search_is_outdone(const plane_search *search, const plane_portal *portal, const plane_window *window,
                                     double root_cost, double weight)
{
    const double by_first = search_touch(search, portal->ends[0])->least + weight * portal->length * window->high;
    const double by_last = search_touch(search, portal->ends[1])->least + weight * portal->length * (1 - window->low);
    const double first_lead = by_first * SEARCH_SURELY - root_cost;
    const double last_lead = by_last * SEARCH_SURELY - root_cost;
    const pair2 high = pair_scale(pair_step(window->offset, window->along, window->high), weight);
    const pair2 low = pair_scale(pair_step(window->offset, window->along, window->low), weight);
    return (int)(first_lead * fabs(first_lead) < pair_dot(high, high)) |
           (int)(last_lead * fabs(last_lead) < pair_dot(low, low));
}

// No path from a cone's root through a window costs less than this, from there on.
static inline double search_estimate_cone(const plane_search *search, const plane_cone *cone,
                                          const plane_portal *portal, const plane_window *window, double weight)
{
    if (search->aim == NULL) {
        return weight * window_distance(window);
    }
    double length = estimate_straight_on(search->aim, window, cone->apex);
    if (search->aim->landmarks != NULL && portal->ends[0] != CUBBY_NONE) {
        const float first = search_touch(search, portal->ends[0])->estimate - portal->gaps[0];
        const float last = search_touch(search, portal->ends[1])->estimate - portal->gaps[1];
        const double by_ends = estimate_between_ends(window, portal->length, first, last);
        length = by_ends > length ? by_ends : length;
    }
    return weight > 1 ? length + (weight - 1) * window_distance(window) : length;
}

static inline bool search_may_pass(const plane_search *search, const plane_portal *portal)
{
    return (portal->flags & plane_passing_flag(search)) != 0 &&
           ((portal->flags & PLANE_PORTAL_DEAD_END) == 0 || search->aim == NULL ||
            aim_may_enter(search->aim, search->chart.rooms[portal->room].cell));
}

// A part of a cone, on its way out of a room.
typedef struct search_exit {
    const plane_portal *portal;
    plane_window window;
    float key;
} search_exit;

static inline void search_queue_exit(plane_search *search, const plane_task *task, const search_exit *exit)
{
    cone_go_on(plane_queue_new_cone(search, exit->key), task, exit->portal, &exit->window, exit->key);
}

// Takes a cone across its room, and queues the parts that leave. If one is more promising than all else in the heap, it
// replaces the cone instead, and this returns true.
static inline bool search_cross_room(plane_search *search, plane_task *task)
{
    const plane_site *root = &search->chart.sites[task->root];
    const plane_room *room = plane_enter_room(search, task->room);
    const plane_cone cone = cone_of_task(task, root->point);
    // The start's own cones are not put off, so that a free straight line is found before any other path.
    const double greed = root->parent == CUBBY_NONE ? 1 : search->greed;
    search_offer_members(search, task, &cone, room);
    search_exit exits[2];
    search_exit *best = NULL;
    for (uint32_t i = 0; i < room->portals.count; i++) {
        plane_portal *portal = &search->chart.portals[room->portals.first + i];
        search_exit *exit = &exits[best == exits];
        if (portal->room == task->behind) {
            portal->least = search->aim != NULL ? portal->least : path_least(portal->least, task->key);
            continue;
        }
        if (!search_may_pass(search, portal) || !cone_pass(&cone, task, portal, &exit->window) ||
            (search->check == NULL && portal->ends[0] != CUBBY_NONE &&
             search_is_outdone(search, portal, &exit->window, root->cost, room->cost))) {
            continue;
        }
        exit->portal = portal;
        exit->key =
            (float)(root->cost + greed * search_estimate_cone(search, &cone, portal, &exit->window, room->cost));
        if (best != NULL) {
            search_queue_exit(search, task, exit->key < best->key ? best : exit);
        }
        best = best == NULL || exit->key < best->key ? exit : best;
    }
    if (best != NULL && search->heap.count > 0 && best->key > search->heap.entries[0].key) {
        search_queue_exit(search, task, best);
        return false;
    }
    if (best != NULL) {
        cone_go_on(task, task, best->portal, &best->window, best->key);
    }
    return best != NULL;
}

static void search_follow_cone(plane_search *search, plane_task task)
{
    for (bool goes_on = true; goes_on && plane_count_step(search);) {
        goes_on = search_cross_room(search, &task);
    }
}

// A best path is taut, so it leaves a corner between the line that it came along and the obstacle. Only a goal inside
// the corner's polygon lies elsewhere.
static inline bool search_stays_taut(const plane_search *search, const plane_task *arrival)
{
    const plane_site *sites = search->chart.sites;
    const pair2 to_goal = pair_between(sites[arrival->site].point, sites[PLANE_GOAL].point);
    return (arrival->grazing == 1 || arrival->grazing == 2) &&
           !(search->aim != NULL && pair_is_within(to_goal, search->corner_reach));
}

static void search_take_link(plane_search *search, const plane_site *site, plane_task leg)
{
    plane_site *partner = search_touch(search, site->link.partner);
    const double cost = site->cost + path_most(site->link.length, search->least_link_cost);
    if (cost < partner->cost) {
        partner->least = path_least(partner->least, (float)cost);
        leg.cost = cost;
        leg.site = site->link.partner;
        leg.key = (float)cost + search->greed * partner->estimate;
        leg.is_checked = true;
        plane_queue_task(search, &leg);
    }
}

static void search_leave_site(plane_search *search, const plane_task *arrival)
{
    const plane_site *site = &search->chart.sites[arrival->site];
    plane_task cone = plane_whole_cone(site->point, arrival->site);
    if (search_stays_taut(search, arrival)) {
        plane_narrow_cone(&cone, pair_from(arrival->grazing == 1 ? arrival->heading : site->sides[0]),
                          pair_from(arrival->grazing == 1 ? site->sides[1] : arrival->heading), search->margin);
    }
    if (site->kind == PLANE_SITE_LINK && site->link.partner != CUBBY_NONE) {
        search_take_link(search, site, cone);
    }
    for (uint32_t i = 0; i < site->start_count; i++) {
        cone.room = search->chart.starts[site->first_start + i];
        if (site->kind != PLANE_SITE_CROSSING || cone.room != site->parent_room) {
            search_follow_cone(search, cone);
        } else if (i == 0) {
            // No best path bounces off a change of cost, but one may run along its cheaper side.
            const plane_cone whole = cone_of_task(&cone, site->point);
            search_offer_members(search, &cone, &whole, plane_enter_room(search, cone.room));
        }
    }
}

static plane_site *search_plant(const plane_search *search, uint32_t index)
{
    plane_site *site = search_touch(search, index);
    site->cost = 0;
    site->least = 0;
    site->parent = CUBBY_NONE;
    site->parent_room = CUBBY_NONE;
    return site;
}

void cubbyi_seed_plane_search(plane_search *search, cubby_vec2 point, const uint32_t *rooms, uint32_t room_count)
{
    search->chart.sites[PLANE_START].point = point;
    search_plant(search, PLANE_START);
    plane_task cone = plane_whole_cone(point, PLANE_START);
    for (uint32_t i = 0; i < room_count; i++) {
        cone.room = rooms[i];
        // Whoever joins a flood is bound for its start.
        search->chart.rooms[cone.room].goal_stamp =
            search->aim != NULL ? search->chart.rooms[cone.room].goal_stamp : search->stamp;
        plane_queue_task(search, &cone);
    }
}

void cubbyi_seed_plane_site(plane_search *search, uint32_t site)
{
    const plane_site *seed = search_plant(search, site);
    plane_task cone = plane_whole_cone(seed->point, site);
    if (seed->kind == PLANE_SITE_LINK && seed->link.partner != CUBBY_NONE) {
        search_take_link(search, seed, cone);
    }
    for (uint32_t i = 0; i < seed->start_count; i++) {
        cone.room = search->chart.starts[seed->first_start + i];
        plane_queue_task(search, &cone);
    }
}

// Returns whether the leg is the cheapest way yet to its site. The estimates are not quite consistent, so a site can
// be reached again.
static bool search_take_leg(plane_search *search, const plane_task *leg)
{
    const plane_site *root = &search->chart.sites[leg->root];
    plane_site *site = &search->chart.sites[leg->site];
    const double cost = leg->cost;
    if (!(cost * (1 + 1e-12) < site->cost) || cost > site->least * SEARCH_SURELY ||
        (!leg->is_checked && !search->check(search, root->point, site->point, leg->room))) {
        return false;
    }
    site->cost = cost;
    site->least = path_least(site->least, (float)cost);
    site->parent = leg->root;
    site->parent_room = leg->room;
    return true;
}

// Drops the legs that cheaper ones have made pointless. Among costs, a site is offered many.
static void search_weed_heap(plane_search *search)
{
    const uint32_t count = search->heap.count;
    search->heap.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const path_heap_entry entry = search->heap.entries[i];
        plane_task *task = &search->tasks[entry.item];
        const plane_site *site = &search->chart.sites[task->site != CUBBY_NONE ? task->site : PLANE_START];
        if (task->site != CUBBY_NONE && task->key > (site->least + search->greed * site->estimate) * 1.00001) {
            task->root = search->free_task;
            search->free_task = entry.item;
        } else {
            path_heap_push(&search->heap, entry.key, entry.item);
        }
    }
    search->kept_tasks = search->heap.count;
}

bool cubbyi_run_plane_search(plane_search *search)
{
    plane_task task;
    while (plane_take_task(search, &task)) {
        if (task.site == CUBBY_NONE) {
            search_follow_cone(search, task);
        } else if (search_take_leg(search, &task)) {
            if (task.site == PLANE_GOAL) {
                return true;
            }
            search_leave_site(search, &task);
        }
        if (search->heap.count > search->kept_tasks + search->task_capacity / 4) {
            search_weed_heap(search);
        }
    }
    return false;
}
