// Whether an agent fits at a place in 3D, and along a leg.
#include "runtime/path/volume.h"

enum {
    PROBE_MOST_PUSHES = 24,
};

wall_face cubbyi_path_face3(const cubby_level *level, uint32_t triangle)
{
    wall_face face = {.is_triangle = true};
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = level_triangles3(level)[triangle].vertices[i];
        face.corners[i] = triple_from_floats(level_vertices3(level)[vertex].position);
    }
    face.normal = triple_unit(triple_cross(triple_subtract(face.corners[1], face.corners[0]),
                                           triple_subtract(face.corners[2], face.corners[0])));
    return face;
}

bool cubbyi_side_is_open3(const path_search *search, const blob_side3 *side)
{
    const cubby_level *level = search->level;
    return side->kind == BLOB_SIDE_PORTAL && side->neighbour < level_cells3_count(level) &&
           !contents_block(level, side->contents, &search->agent->filter) &&
           !contents_block(level, level_cells3(level)[side->neighbour].contents, &search->agent->filter);
}

cubby_hit3 cubbyi_path_ray3(const path_search *search, path_place from, triple to)
{
    const cubby_filter filter = path_filter(search->agent);
    const cubby_ray3 ray = {from.point, triple_to3(to), from.cell};
    const cubby_hit3 hit = cubby_raycast3(search->level, &ray, &filter);
    const bool has_left = !hit.hit && (hit.point.x != ray.to.x || hit.point.y != ray.to.y || hit.point.z != ray.to.z) &&
                          triple_length(triple_subtract(triple_from3(hit.point), to)) > volume_nudge(search);
    if (hit.cell >= level_cells3_count(search->level) || has_left) {
        return (cubby_hit3){.point = from.point, .cell = from.cell, .hit = true};
    }
    return hit;
}

// Whether a triangle is wholly beyond one side of a box. Most are, and this spares working out their planes.
static bool probe_misses(const cubby_level *level, uint32_t triangle, const blob_box3 *box)
{
    const uint32_t *vertices = level_triangles3(level)[triangle].vertices;
    const float *a = level_vertices3(level)[vertices[0]].position;
    const float *b = level_vertices3(level)[vertices[1]].position;
    const float *c = level_vertices3(level)[vertices[2]].position;
    for (int axis = 0; axis < 3; axis++) {
        if ((a[axis] < box->low[axis] && b[axis] < box->low[axis] && c[axis] < box->low[axis]) ||
            (a[axis] > box->high[axis] && b[axis] > box->high[axis] && c[axis] > box->high[axis])) {
            return true;
        }
    }
    return false;
}

// The box round the part of a segment that comes within `reach` of another box, grown by `reach`. Returns false if
// there is no such part.
static bool probe_clip_box(const float low[3], const float high[3], triple from, triple to, double reach,
                           blob_box3 *box)
{
    const double starts[3] = {from.x, from.y, from.z};
    const double ways[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double way = ways[axis] != 0 ? ways[axis] : 1e-100;
        const double first = (low[axis] - reach - starts[axis]) / way;
        const double second = (high[axis] + reach - starts[axis]) / way;
        enters = larger_double(enters, smaller_double(first, second));
        leaves = smaller_double(leaves, larger_double(first, second));
    }
    for (int axis = 0; axis < 3 && enters <= leaves; axis++) {
        box->low[axis] = (float)(starts[axis] + ways[axis] * (ways[axis] > 0 ? enters : leaves) - reach);
        box->high[axis] = (float)(starts[axis] + ways[axis] * (ways[axis] > 0 ? leaves : enters) + reach);
    }
    return enters <= leaves;
}

static bool probe_touches(const wall_face *face, triple from, triple to, double reach)
{
    const double first = triple_dot(face->normal, triple_subtract(from, face->corners[0]));
    const double second = triple_dot(face->normal, triple_subtract(to, face->corners[0]));
    if ((first >= reach && second >= reach) || (first <= -reach && second <= -reach)) {
        return false;
    }
    const rounded_box ball = {.radius = reach};
    shape_approach approach = {0, cubbyi_face_separation(face, &ball, from)};
    return approach.separation.gap < 0 ||
           approach_obstacle(&approach, cubbyi_face_separation, face, &ball, from, triple_subtract(to, from), 1);
}

void cubbyi_probe_walls3(volume_probe *probe, uint32_t cell, triple from, triple to, double reach, volume_visit *visit)
{
    path_search *search = probe->search;
    search->flood_count = 0;
    path_flood_to(search, cell);
    for (uint32_t i = 0; i < search->flood_count; i++) {
        const blob_cell3 *here = &level_cells3(search->level)[search->flood_cells[i]];
        blob_box3 box;
        const bool is_near = probe_clip_box(here->minimum, here->maximum, from, to, reach + search->agent->slop, &box);
        for (uint32_t k = 0; is_near && k < here->sides.count; k++) {
            const blob_side3 *side = &level_sides3(search->level)[here->sides.first + k];
            const bool is_open = cubbyi_side_is_open3(search, side);
            bool is_done = is_open ? path_is_flooded(search, side->neighbour) : !visit || side->kind == BLOB_SIDE_SKY;
            for (uint32_t t = 0; !is_done && t < side->triangles.count; t++) {
                if (probe_misses(search->level, side->triangles.first + t, &box)) {
                    continue;
                }
                const wall_face face = cubbyi_path_face3(search->level, side->triangles.first + t);
                if (!probe_touches(&face, from, to, reach)) {
                    continue;
                }
                is_done = is_open;
                if (is_open) {
                    path_flood_to(search, side->neighbour);
                } else {
                    visit(probe, &face);
                }
            }
        }
    }
}

static void probe_visit_in_air(volume_probe *probe, const wall_face *face)
{
    const rounded_box ball = {.radius = probe->radius};
    const shape_separation separation = cubbyi_face_separation(face, &ball, probe->from);
    const double depth = larger_double(-separation.gap, DBL_MIN);
    if (depth > probe->depth) {
        probe->depth = depth;
        // From a point on the wall itself, rounding must not decide which way is out.
        probe->way_out = probe->radius - depth < volume_nudge(probe->search) ? face->normal : separation.normal;
    }
}

static volume_probe probe_body(path_search *search, path_place from, triple to, double radius)
{
    volume_probe probe = {search, volume_point(from), to, radius, 0, {0, 0, 0}};
    if (radius > 0 && search->agent->is_ground) {
        cubbyi_probe_ground3(&probe, from.cell);
    } else if (radius > 0) {
        cubbyi_probe_walls3(&probe, from.cell, probe.from, to, radius, probe_visit_in_air);
    }
    return probe;
}

// A ground agent moves at the height of its step, so that it can come down on a floor that is a little higher.
static path_place probe_move(const path_search *search, path_place from, triple to)
{
    if (search->agent->is_ground) {
        const triple up = volume_up(search);
        const triple motion = triple_across(triple_subtract(to, volume_point(from)), up);
        const double rise = search->agent->step_height + volume_nudge(search) +
                            larger_double(triple_dot(triple_subtract(to, volume_point(from)), up), 0) +
                            smaller_double(triple_length(motion), search->agent->keep);
        const cubby_hit3 lifted = cubbyi_path_ray3(search, from, triple_step(volume_point(from), up, rise));
        from = (path_place){lifted.point, lifted.cell};
        to = triple_add(volume_point(from), motion);
    }
    const cubby_hit3 hit = cubbyi_path_ray3(search, from, to);
    return (path_place){hit.point, hit.cell};
}

bool cubbyi_settle3(path_search *search, path_place *place, bool may_move)
{
    const path_agent *agent = search->agent;
    const double radius = may_move ? agent->keep : agent->radius - agent->slop;
    for (int push = 0; push < PROBE_MOST_PUSHES; push++) {
        if (agent->is_ground && !cubbyi_stand3(search, place)) {
            return false;
        }
        const volume_probe probe = probe_body(search, *place, volume_point(*place), radius);
        if (probe.depth == 0 || !may_move) {
            return probe.depth == 0;
        }
        const double distance = probe.depth + (agent->least_gap - agent->keep) / 2;
        *place = probe_move(search, *place, triple_step(probe.from, probe.way_out, distance));
    }
    return false;
}

bool cubbyi_shift3(path_search *search, path_place from, triple to, path_place *place)
{
    *place = probe_move(search, from, to);
    return cubbyi_settle3(search, place, true);
}

static bool probe_nears_cost(const path_search *search, triple from, triple to)
{
    for (uint32_t material = 0; material < level_material_boxes3_count(search->level); material++) {
        const blob_box3 *bounds = &level_material_boxes3(search->level)[material];
        blob_box3 part;
        if (((search->agent->costly >> material) & 1U) != 0 && bounds->low[0] <= bounds->high[0] &&
            probe_clip_box(bounds->low, bounds->high, from, to, search->agent->slop, &part)) {
            return true;
        }
    }
    return false;
}

double cubbyi_surcharge3(path_search *search, path_place from, triple to)
{
    if (!probe_nears_cost(search, volume_point(from), to)) {
        return 0;
    }
    const cubby_level *level = search->level;
    const triple start = volume_point(from);
    const double margin = search->agent->slop;
    volume_probe probe = {.search = search};
    cubbyi_probe_walls3(&probe, from.cell, start, to, margin, NULL);
    double extra = 0;
    for (uint32_t i = 0; i < search->flood_count; i++) {
        const float cost = volume_cell_cost(search, search->flood_cells[i]);
        const blob_range sides = level_cells3(level)[search->flood_cells[i]].sides;
        double enters = 0;
        double leaves = cost > 1 ? 1 : 0;
        for (uint32_t k = 0; k < sides.count && enters < leaves; k++) {
            const blob_range triangles = level_sides3(level)[sides.first + k].triangles;
            for (uint32_t t = 0; t < triangles.count; t++) {
                const wall_face face = cubbyi_path_face3(level, triangles.first + t);
                const double first = triple_dot(face.normal, triple_subtract(start, face.corners[0])) + margin;
                const double second = triple_dot(face.normal, triple_subtract(to, face.corners[0])) + margin;
                if (first < 0) {
                    enters = second < 0 ? 1 : larger_double(enters, first / (first - second));
                } else if (second < 0) {
                    leaves = smaller_double(leaves, first / (first - second));
                }
            }
        }
        extra += larger_double(leaves - enters, 0) * (cost - 1);
    }
    return extra * triple_length(triple_subtract(to, start));
}

static bool probe_can_fly(path_search *search, path_place from, path_place to)
{
    const cubby_hit3 hit = cubbyi_path_ray3(search, from, volume_point(to));
    if (hit.hit) {
        return false;
    }
    if (hit.cell != to.cell) {
        // Either the end is on a portal, or the ray has ended in another cub that shares the space.
        volume_probe probe = {.search = search};
        cubbyi_probe_walls3(&probe, hit.cell, volume_point(to), volume_point(to), volume_nudge(search), NULL);
        if (!path_is_flooded(search, to.cell)) {
            return false;
        }
    }
    const path_agent *agent = search->agent;
    if (probe_body(search, from, volume_point(to), agent->radius > 0 ? agent->radius + agent->slop : 0).depth == 0) {
        return true;
    }
    // An end of the path may touch a wall, and then a leg may do so too.
    const double snug = agent->radius - agent->slop;
    const double loose = agent->radius + agent->slop;
    return probe_body(search, from, volume_point(to), snug).depth == 0 &&
           (probe_body(search, from, volume_point(from), loose).depth > 0 ||
            probe_body(search, to, volume_point(to), loose).depth > 0);
}

double cubbyi_take_leg3(path_search *search, path_place from, path_place to, path_output *output)
{
    if (search->agent->is_ground) {
        return cubbyi_walk3(search, from, to, output);
    }
    if (output == NULL && !probe_can_fly(search, from, to)) {
        return -1;
    }
    const double length = place_distance(from, to);
    const double cost = length + cubbyi_surcharge3(search, from, volume_point(to));
    if (output != NULL) {
        cubbyi_put_point(search->level, output, to.point, CUBBY_NONE, length > 0 ? (float)(cost / length) : 1);
    }
    return cost;
}
