// Cones of sight and the heap that they wait in: what the search and the look into a flood have in common.
#ifndef CUBBY_RUNTIME_PATH_PLANE_CONE_H
#define CUBBY_RUNTIME_PATH_PLANE_CONE_H

#include "runtime/path/plane/search.h"

// A cone with its rays as vectors. It includes both, but one of no width is dropped. That keeps paths out of gaps of no
// width, and loses nothing: a leg that grazes obstacles on both sides can be split at the corners that it grazes.
typedef struct plane_cone {
    cubby_vec2 apex;
    pair2 first;
    pair2 last;
    bool is_whole;
} plane_cone;

// The part of a portal that a cone goes through.
typedef struct plane_window {
    pair2 offset; // from the apex to the portal's start
    pair2 along;  // the whole portal
    double low;   // fractions of `along`
    double high;
    const cubby_vec2 *first; // the points on the rays of the narrowed cone
    const cubby_vec2 *last;
} plane_window;

static inline plane_cone cone_of_task(const plane_task *task, cubby_vec2 apex)
{
    const plane_cone cone = {apex, pair_between(apex, task->first), pair_between(apex, task->last), task->is_whole};
    return cone;
}

static inline bool cone_holds(const plane_cone *cone, pair2 way)
{
    return (int)cone->is_whole | ((int)(pair_cross(cone->first, way) >= 0) & (int)(pair_cross(way, cone->last) >= 0));
}

// Narrows a task's cone to a portal. Returns false if the cone does not leave by it.
static inline bool cone_pass(const plane_cone *cone, const plane_task *task, const plane_portal *portal,
                             plane_window *window)
{
    const pair2 from = pair_between(cone->apex, portal->from);
    const pair2 to = pair_between(cone->apex, portal->to);
    const double first_from = pair_cross(cone->first, from);
    const double first_to = pair_cross(cone->first, to);
    const double from_last = pair_cross(from, cone->last);
    const double to_last = pair_cross(to, cone->last);
    const int holds_from = (int)cone->is_whole | ((int)(first_from >= 0) & (int)(from_last > 0));
    const int holds_to = (int)cone->is_whole | ((int)(first_to > 0) & (int)(to_last >= 0));
    if (((holds_from | holds_to | ((int)(first_to > 0) & (int)(from_last > 0))) & (int)(pair_cross(from, to) > 0)) ==
        0) {
        return false;
    }
    window->first = holds_from ? &portal->from : &task->first;
    window->last = holds_to ? &portal->to : &task->last;
    window->offset = from;
    window->along = pair_between(portal->from, portal->to);
    window->low = holds_from ? 0 : path_clamp(first_from / (first_from - first_to), 0, 1);
    window->high = holds_to ? 1 : path_clamp(from_last / (from_last - to_last), window->low, 1);
    return true;
}

// Makes `part` the cone that goes on through a window. It may be the task itself.
static inline void cone_go_on(plane_task *part, const plane_task *task, const plane_portal *portal,
                              const plane_window *window, float key)
{
    part->first = *window->first;
    part->last = *window->last;
    part->root = task->root;
    part->behind = task->room;
    part->room = portal->room;
    part->site = CUBBY_NONE;
    part->key = key;
    part->is_whole = false;
}

// From the apex to the point of the window that is nearest to a fraction of the portal.
static inline pair2 window_point(const plane_window *window, double fraction)
{
    return pair_step(window->offset, window->along, path_clamp(fraction, window->low, window->high));
}

static inline double window_distance(const plane_window *window)
{
    const double foot = -pair_dot(window->offset, window->along) / pair_dot(window->along, window->along);
    return pair_length(window_point(window, foot));
}

static inline plane_task plane_whole_cone(cubby_vec2 point, uint32_t root)
{
    const plane_task cone = {{point}, {point}, root, CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, 0, true, false, 0};
    return cone;
}

// Narrows a whole cone to the turn between two unit vectors, and twice the margin. Returns false if that is too wide.
static inline bool plane_narrow_cone(plane_task *cone, pair2 first, pair2 last, float margin)
{
    const double far_off = 65536; // so that rounding the points hardly turns the rays
    const cubby_vec2 apex = cone->first;
    if (!(pair_dot(first, last) > -0.5 && margin < 0.25F)) {
        return false;
    }
    cone->first = pair_move(apex, pair_turn(first, pair_of(1, -2 * margin)), far_off);
    cone->last = pair_move(apex, pair_turn(last, pair_of(1, 2 * margin)), far_off);
    cone->is_whole = false;
    return true;
}

// Bit 0 is set if a leg along `way` leaves a corner's obstacle wholly to its left, and bit 1 if to its right.
static inline uint32_t plane_find_grazing(const plane_search *search, const plane_site *corner, pair2 way,
                                          double length)
{
    const double first = pair_cross(way, pair_from(corner->sides[0]));
    const double second = pair_cross(way, pair_from(corner->sides[1]));
    const double doubt = search->margin * length;
    return ((uint32_t)(first >= -doubt) & (uint32_t)(second >= -doubt)) |
           ((uint32_t)(first <= doubt) & (uint32_t)(second <= doubt)) << 1;
}

static inline plane_room *plane_enter_room(plane_search *search, uint32_t index)
{
    plane_room *room = &search->chart.rooms[index];
    if (!room->is_filled) {
        room->is_filled = true;
        search->fill(search, index);
    }
    if (search->aim == NULL && room->flood_stamp != search->stamp) {
        room->flood_stamp = search->stamp;
        for (uint32_t i = 0; i < room->portals.count; i++) {
            search->chart.portals[room->portals.first + i].least = INFINITY;
        }
    }
    return room;
}

// The flag of the portals that the search may leave a room by.
static inline uint32_t plane_passing_flag(const plane_search *search)
{
    return search->is_backward ? PLANE_PORTAL_BACKWARD : PLANE_PORTAL_FORWARD;
}

static inline void plane_empty_heap(plane_search *search)
{
    const uint64_t size = search->chart.store->capacities.sites;
    search->heap.count = 0;
    search->task_count = 0;
    search->kept_tasks = 0;
    search->free_task = CUBBY_NONE;
    search->steps_left = 4096 * size;
    search->overflowed = false;
}

// With the heap half full, cones jump the queue and legs are checked at once. That is slower, but needs little room.
static inline bool plane_is_crowded(const plane_search *search)
{
    return search->heap.count > search->task_capacity / 2;
}

// Queues a task for the caller to fill in, field by field: copying one that has just been written stalls a processor.
// If the heap is full it gives the spare one.
static inline plane_task *plane_queue_new_task(plane_search *search, float key)
{
    uint32_t index = search->free_task;
    if (index != CUBBY_NONE) {
        search->free_task = search->tasks[index].root;
    } else if (search->task_count + 1 < search->task_capacity) {
        index = search->task_count++;
    } else {
        search->overflowed = true;
        return &search->tasks[search->task_count];
    }
    path_heap_push(&search->heap, key, index);
    return &search->tasks[index];
}

static inline plane_task *plane_queue_new_cone(plane_search *search, float key)
{
    return plane_queue_new_task(search, plane_is_crowded(search) ? 0 : key);
}

static inline void plane_queue_task(plane_search *search, const plane_task *task)
{
    *(task->site == CUBBY_NONE ? plane_queue_new_cone : plane_queue_new_task)(search, task->key) = *task;
}

// Returns false if there is none, or the search must stop.
static inline bool plane_take_task(plane_search *search, plane_task *task)
{
    if (search->heap.count == 0 || plane_search_failed(search)) {
        return false;
    }
    const uint32_t index = path_heap_pop(&search->heap).item;
    *task = search->tasks[index];
    search->tasks[index].root = search->free_task;
    search->free_task = index;
    return true;
}

// Counts a room entered. Returns false once there have been too many.
static inline bool plane_count_step(plane_search *search)
{
    search->overflowed |= search->steps_left == 0;
    search->steps_left -= search->steps_left > 0;
    return !plane_search_failed(search);
}

#endif
