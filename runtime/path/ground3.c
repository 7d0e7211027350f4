// Agents that walk. A leg is straight when seen from above, and is followed over the floor one triangle at a time.
#include "runtime/path/volume.h"

enum {
    GROUND_MOST_CORNERS = 8,
    GROUND_SPARE_STRIDES = 256,
};

// The part of a leg that lies on one triangle of the floor, in fractions of the leg.
typedef struct ground_stride {
    double end;
    double margin; // this far either side of the end, a point is clearly on or clearly off the triangle
    triple normal;
} ground_stride;

typedef struct ground_walk {
    path_search *search;
    path_output *output;
    triple start;
    triple motion; // level
    path_place here;
    double fraction;
    double cost;
    double written_cost;
    path_place written;
} ground_walk;

static path_place ground_rise(const path_search *search, path_place floor, double height, bool *is_clear)
{
    const cubby_hit3 hit = cubbyi_path_ray3(search, floor, triple_step(volume_point(floor), volume_up(search), height));
    // The sky is no ceiling.
    *is_clear = !hit.hit || (hit.normal.x == 0 && hit.normal.y == 0 && hit.normal.z == 0 && !hit.start_solid);
    return (path_place){hit.point, hit.cell};
}

static bool ground_drop(const path_search *search, path_place *place, double depth)
{
    const triple up = volume_up(search);
    const cubby_hit3 hit = cubbyi_path_ray3(search, *place, triple_step(volume_point(*place), up, -depth));
    *place = (path_place){hit.point, hit.cell};
    return hit.hit && triple_dot(triple_from3(hit.normal), up) >= search->agent->floor_cosine;
}

static double ground_headroom(const path_search *search)
{
    return larger_double(search->agent->height - volume_nudge(search), volume_nudge(search));
}

bool cubbyi_stand3(const path_search *search, path_place *place)
{
    const blob_level *facts = level_level(search->level);
    const triple size = triple_subtract(triple_from_floats(facts->maximum), triple_from_floats(facts->minimum));
    bool is_clear = false;
    if (ground_drop(search, place, triple_length(size))) {
        ground_rise(search, *place, ground_headroom(search), &is_clear);
    }
    return is_clear;
}

static triple ground_nearest_on(triple point, triple from, triple to)
{
    const triple along = triple_subtract(to, from);
    const double fraction = triple_dot(triple_subtract(point, from), along) / triple_dot(along, along);
    return triple_step(from, along, path_clamp(fraction, 0, 1));
}

// Keeps the part of a polygon where dot(normal, point) is at least `offset`.
static int ground_clip(triple corners[GROUND_MOST_CORNERS], int count, triple normal, double offset)
{
    triple kept[GROUND_MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= GROUND_MOST_CORNERS; i++) {
        const triple next = corners[(i + 1) % count];
        const double first = triple_dot(normal, corners[i]) - offset;
        const double second = triple_dot(normal, next) - offset;
        if (first >= 0) {
            kept[kept_count++] = corners[i];
        }
        if ((first >= 0) != (second >= 0)) {
            kept[kept_count++] = volume_mix(corners[i], next, first / (first - second));
        }
    }
    for (int i = 0; i < kept_count; i++) {
        corners[i] = kept[i];
    }
    return kept_count;
}

static void ground_note_gap(volume_probe *probe, triple body, triple wall, const wall_face *face)
{
    const triple gap = triple_subtract(body, wall);
    const double distance = triple_length(gap);
    if (probe->radius - distance > probe->depth) {
        probe->depth = probe->radius - distance;
        const bool is_on_wall = distance < volume_nudge(probe->search);
        probe->way_out = triple_unit(is_on_wall ? triple_across(face->normal, volume_up(probe->search)) : gap);
    }
}

// The body is an upright cylinder from the height of its step to its head. Floors, ceilings and risers are not walls.
static void ground_visit_wall(volume_probe *probe, const wall_face *face)
{
    const path_agent *agent = probe->search->agent;
    const triple up = volume_up(probe->search);
    const double nudge = volume_nudge(probe->search);
    const double first = triple_dot(up, face->corners[0]);
    const double second = triple_dot(up, face->corners[1]);
    const double third = triple_dot(up, face->corners[2]);
    const double top = larger_double(first, larger_double(second, third));
    const double bottom = smaller_double(first, smaller_double(second, third));
    const double low = smaller_double(triple_dot(up, probe->from), triple_dot(up, probe->to));
    const double high = larger_double(triple_dot(up, probe->from), triple_dot(up, probe->to));
    const double stair = agent->step_height + probe->radius;
    if (fabs(triple_dot(face->normal, up)) >= agent->floor_cosine ||
        (top - bottom <= agent->step_height + nudge && bottom <= high + stair)) {
        return;
    }
    triple corners[GROUND_MOST_CORNERS] = {face->corners[0], face->corners[1], face->corners[2]};
    const double knee = agent->step_height + nudge;
    const double head = larger_double(ground_headroom(probe->search), knee + nudge);
    int count = ground_clip(corners, 3, up, low + knee);
    count = ground_clip(corners, count, triple_scale(up, -1), -(high + head));
    const triple from = triple_across(probe->from, up);
    const triple to = triple_across(probe->to, up);
    for (int i = 0; i < count; i++) {
        const triple a = triple_across(corners[i], up);
        const triple b = triple_across(corners[(i + 1) % count], up);
        ground_note_gap(probe, from, ground_nearest_on(from, a, b), face);
        ground_note_gap(probe, to, ground_nearest_on(to, a, b), face);
        ground_note_gap(probe, ground_nearest_on(a, from, to), a, face);
    }
}

void cubbyi_probe_ground3(volume_probe *probe, uint32_t cell)
{
    const path_agent *agent = probe->search->agent;
    const triple up = volume_up(probe->search);
    const double half = larger_double(agent->height, agent->step_height) / 2 + volume_nudge(probe->search);
    const double climb = fabs(triple_dot(triple_subtract(probe->to, probe->from), up));
    const double reach = sqrt(probe->radius * probe->radius + (half + climb) * (half + climb));
    cubbyi_probe_walls3(probe, cell, triple_step(probe->from, up, half), triple_step(probe->to, up, half), reach,
                        ground_visit_wall);
}

// How far the leg stays over a triangle. The end is negative unless the walker stands on it.
static ground_stride ground_measure(const ground_walk *walk, const wall_face *face)
{
    const triple up = volume_up(walk->search);
    const triple here = volume_point(walk->here);
    const double nudge = volume_nudge(walk->search);
    ground_stride stride = {1, 0, face->normal};
    if (triple_dot(face->normal, up) < walk->search->agent->floor_cosine ||
        fabs(triple_dot(face->normal, triple_subtract(here, face->corners[0]))) > 2 * nudge) {
        return (ground_stride){.end = -1};
    }
    for (int i = 0; i < 3; i++) {
        const triple inward =
            triple_unit(triple_cross(up, triple_subtract(face->corners[(i + 1) % 3], face->corners[i])));
        const double depth = triple_dot(inward, triple_subtract(here, face->corners[i]));
        const double rate = triple_dot(inward, walk->motion);
        if (depth < -nudge / 2) {
            return (ground_stride){.end = -1};
        }
        const double end = walk->fraction + larger_double(depth, 0) / -rate;
        if (depth + rate * (1 - walk->fraction) < -nudge / 2 && end < stride.end) {
            stride.end = end;
            stride.margin = nudge / -rate;
        }
    }
    return stride;
}

static ground_stride ground_find_stride(const ground_walk *walk)
{
    const cubby_level *level = walk->search->level;
    const blob_range sides = level_cells3(level)[walk->here.cell].sides;
    ground_stride best = {.end = -1};
    for (uint32_t k = 0; k < sides.count; k++) {
        const blob_side3 *side = &level_sides3(level)[sides.first + k];
        const bool is_solid = side->kind != BLOB_SIDE_SKY && !cubbyi_side_is_open3(walk->search, side);
        for (uint32_t t = 0; is_solid && t < side->triangles.count; t++) {
            const wall_face face = cubbyi_path_face3(level, side->triangles.first + t);
            const ground_stride stride = ground_measure(walk, &face);
            best = stride.end > best.end ? stride : best;
        }
    }
    return best;
}

// Whether a ray can go from `height` above the walker, by `motion`. It gives where that ends.
static bool ground_pass(const ground_walk *walk, double height, triple motion, path_place *end)
{
    bool is_clear = false;
    const path_place lifted = ground_rise(walk->search, walk->here, height, &is_clear);
    const cubby_hit3 hit = cubbyi_path_ray3(walk->search, lifted, triple_add(volume_point(lifted), motion));
    *end = (path_place){hit.point, hit.cell};
    return !hit.hit;
}

static void ground_write(ground_walk *walk)
{
    const double length = place_distance(walk->written, walk->here);
    if (walk->output != NULL && length > 0) {
        const double cost = larger_double((walk->cost - walk->written_cost) / length, 1);
        cubbyi_put_point(walk->search->level, walk->output, walk->here.point, CUBBY_NONE, (float)cost);
    }
    walk->written = walk->here;
    walk->written_cost = walk->cost;
}

// Moves on to a fraction of the leg, along the plane of the floor and then by up to `step` up or down.
static bool ground_advance(ground_walk *walk, double fraction, triple normal, double step)
{
    path_search *search = walk->search;
    const triple up = volume_up(search);
    const triple here = volume_point(walk->here);
    const triple level = triple_across(triple_subtract(triple_step(walk->start, walk->motion, fraction), here), up);
    const triple motion = triple_step(level, up, -triple_dot(level, normal) / triple_dot(up, normal));
    const double lift = step + volume_nudge(search);
    path_place next;
    path_place head;
    if (!ground_pass(walk, lift, motion, &next) || !ground_drop(search, &next, 2 * lift)) {
        return false;
    }
    bool is_clear = false;
    ground_rise(search, next, ground_headroom(search), &is_clear);
    // On a step, the head passes at the height of the upper floor.
    const double climb =
        larger_double(triple_dot(up, triple_subtract(volume_point(next), triple_add(here, motion))), 0);
    if (is_clear && climb > volume_nudge(search)) {
        ground_rise(search, walk->here, ground_headroom(search) + climb, &is_clear);
    }
    if (!is_clear || (search->agent->height > 0 && !ground_pass(walk, ground_headroom(search), motion, &head))) {
        return false;
    }
    volume_probe probe = {search, here, volume_point(next), search->agent->radius - search->agent->slop, 0, {0, 0, 0}};
    if (probe.radius > 0 && step == 0) {
        cubbyi_probe_ground3(&probe, walk->here.cell);
    }
    walk->cost += place_distance(walk->here, next) * volume_cell_cost(search, walk->here.cell);
    walk->here = next;
    walk->fraction = fraction;
    return probe.depth == 0;
}

double cubbyi_walk3(path_search *search, path_place from, path_place to, path_output *output)
{
    const double nudge = volume_nudge(search);
    const triple motion = triple_across(triple_subtract(volume_point(to), volume_point(from)), volume_up(search));
    ground_walk walk = {search, output, volume_point(from), motion, from, 0, 0, 0, from};
    const double length = triple_length(motion);
    const uint32_t most_strides = level_triangles3_count(search->level) + GROUND_SPARE_STRIDES;
    triple normal = {0, 0, 0};
    for (uint32_t i = 0; walk.fraction < 1 && length > 0; i++) {
        const ground_stride stride = ground_find_stride(&walk);
        if (stride.end < 0 || i == most_strides) {
            return -1;
        }
        if (triple_dot(normal, stride.normal) < 1 - 1e-9) {
            ground_write(&walk);
        }
        normal = stride.normal;
        const double margin = smaller_double(stride.margin, 64 * nudge / length);
        const double brink = larger_double(stride.end - margin, walk.fraction);
        if (!ground_advance(&walk, brink, normal, 0)) {
            return -1;
        }
        ground_walk before = walk;
        const double step = search->agent->step_height + 2 * margin * length / search->agent->floor_cosine;
        if (brink < 1 && !ground_advance(&walk, smaller_double(stride.end + margin, 1), normal, step)) {
            return -1;
        }
        if (fabs(triple_dot(normal, triple_subtract(volume_point(walk.here), volume_point(before.here)))) > 4 * nudge) {
            ground_write(&before);
            walk.written = before.written;
            walk.written_cost = before.written_cost;
            ground_write(&walk);
        }
    }
    if (place_distance(walk.here, to) > 4 * nudge) {
        return -1;
    }
    walk.here = to;
    ground_write(&walk);
    return walk.cost;
}
