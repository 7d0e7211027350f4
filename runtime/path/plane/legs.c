// The legs by which a path can leave a corner. Trips keep passing the same corners, so the chart remembers them.
#include "runtime/path/plane/cone.h"

enum {
    LEGS_MOST = 48,
    LEGS_MOST_ROOMS = 128,
    LEGS_MOST_WAITING = 32,
};

typedef struct legs_look {
    plane_search *search;
    plane_leg_list list;
    plane_leg legs[LEGS_MOST];
    plane_task waiting[LEGS_MOST_WAITING]; // `site` is the cell of the latest dead end that the cone has entered
    uint32_t waiting_count;
    bool is_too_wide;
} legs_look;

static void legs_offer(legs_look *look, const plane_task *cone, const plane_member *member, pair2 way)
{
    plane_search *search = look->search;
    const plane_site *site = &search->chart.sites[member->site];
    const double length = pair_length(way);
    const uint32_t grazing = site->kind == PLANE_SITE_CORNER ? plane_find_grazing(search, site, way, length) : 0;
    if (site->kind == PLANE_SITE_CORNER && (length == 0 || grazing == 0)) {
        return;
    }
    for (uint32_t i = 0; i < look->list.count; i++) {
        if (look->legs[i].site == member->site) {
            return;
        }
    }
    look->is_too_wide |= look->list.count == LEGS_MOST;
    if (!look->is_too_wide && (search->check == NULL || search->check(search, search->chart.sites[cone->root].point,
                                                                      member->point, cone->room))) {
        const plane_leg leg = {
            pair_to(pair_unit(way)), (float)length, member->site & 0x3FFFFFFFU, grazing & 3U, cone->room, cone->site};
        look->legs[look->list.count++] = leg;
    }
}

static void legs_cross_room(legs_look *look, const plane_task *task)
{
    plane_search *search = look->search;
    const plane_chart *chart = &search->chart;
    const plane_room *room = plane_enter_room(search, task->room);
    const plane_cone cone = cone_of_task(task, chart->sites[task->root].point);
    look->list.rooms |= plane_room_bit(room);
    for (uint32_t i = 0; i < room->members.count; i++) {
        const plane_member *member = &chart->members[room->members.first + i];
        const pair2 way = pair_between(cone.apex, member->point);
        if (cone_holds(&cone, way)) {
            legs_offer(look, task, member, way);
        }
    }
    for (uint32_t i = 0; i < room->portals.count; i++) {
        const plane_portal *portal = &chart->portals[room->portals.first + i];
        plane_window window;
        if (portal->room != task->behind && (portal->flags & plane_passing_flag(search)) != 0 &&
            cone_pass(&cone, task, portal, &window)) {
            look->is_too_wide |= look->waiting_count == LEGS_MOST_WAITING;
            look->waiting_count -= look->waiting_count == LEGS_MOST_WAITING;
            plane_task *part = &look->waiting[look->waiting_count++];
            cone_go_on(part, task, portal, &window, 0);
            part->site = (portal->flags & PLANE_PORTAL_DEAD_END) != 0 ? chart->rooms[portal->room].cell : task->site;
        }
    }
}

static uint32_t legs_store(const legs_look *look)
{
    const plane_chart *chart = &look->search->chart;
    plane_store *store = chart->store;
    const uint32_t first = store->counts.legs;
    if (look->list.count >= store->capacities.legs - first) {
        store->overflowed = 1;
        return PLANE_LEGS_TOO_WIDE;
    }
    chart->legs[first].list = look->list;
    for (uint32_t i = 0; i < look->list.count; i++) {
        chart->legs[first + 1 + i].leg = look->legs[i];
    }
    store->counts.legs += look->list.count + 1;
    return first;
}

uint32_t cubbyi_list_legs(plane_search *search, uint32_t index, bool keeps_it_left)
{
    const plane_site *corner = &search->chart.sites[index];
    const pair2 first = pair_scale(pair_from(corner->sides[0]), keeps_it_left ? -1 : 1);
    const pair2 last = pair_scale(pair_from(corner->sides[1]), keeps_it_left ? 1 : -1);
    plane_task cone = plane_whole_cone(corner->point, index);
    legs_look look;
    look.search = search;
    look.list.rooms = 0;
    look.list.count = 0;
    look.waiting_count = 0;
    look.is_too_wide = !plane_narrow_cone(&cone, first, last, 1.5F * search->margin);
    uint32_t rooms_left = LEGS_MOST_ROOMS;
    for (uint32_t i = 0; i < corner->start_count && !look.is_too_wide; i++) {
        cone.room = search->chart.starts[corner->first_start + i];
        look.waiting[look.waiting_count++] = cone;
        while (look.waiting_count > 0 && !look.is_too_wide) {
            const plane_task task = look.waiting[--look.waiting_count];
            legs_cross_room(&look, &task);
            look.is_too_wide |= --rooms_left == 0 || plane_search_failed(search);
        }
    }
    return look.is_too_wide ? (uint32_t)PLANE_LEGS_TOO_WIDE : legs_store(&look);
}
