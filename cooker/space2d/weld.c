// Closes narrow gaps. Where two surfaces face each other, the strip between them is filled. Where a corner comes close
// to something, a thin wall joins them, and a ramp is carried on to the floor. Nothing that the designer drew is moved.
#include "cooker/space2d/nearby.h"
#include "cooker/space2d/regions.h"

// The cosine of 20 degrees. Surfaces at a wider angle are a corner of the room, and not a crack.
static const double FACING = 0.94;

// For a rise of 1. A flatter side is no ramp, and would be carried on too far.
static const double MOST_RAMP_RUN = 16;

// A half-edge with free space on its inner side, and something that blocks on the other.
typedef struct weld_surface {
    plane_point before; // where the surface that leads to it starts
    uint32_t material;  // CUBBY_NONE for a gate
    bool is_platform;
    cook_vec2 side; // that a platform faces, unless that is up
} weld_surface;

typedef struct welder {
    cook_context *cook;
    plane_outlines *outlines;
    const plane_overlay *overlay;
    const cook_sections *sections;
    double width; // in steps
    plane_segments segments;
    COOK_ARRAY(weld_surface) surfaces;
    cook_table pairs; // of surfaces that have been filled between
} welder;

static bool find_blocker(const welder *weld, uint32_t contents, weld_surface *surface)
{
    const blob_contents *record = &weld->sections->contents.items[contents];
    surface->material = plane_first_material(record->materials & weld->outlines->solid_materials);
    return surface->material != CUBBY_NONE || record->gate_count > 0;
}

static bool find_surface(const welder *weld, uint32_t edge, weld_surface *surface)
{
    const plane_overlay *overlay = weld->overlay;
    *surface = (weld_surface){0};
    if (mesh_first_mark(&overlay->mesh, edge) == 0 || overlay_region(overlay, edge)->is_outside ||
        find_blocker(weld, overlay_region(overlay, edge)->contents, surface)) {
        return false;
    }
    if (find_blocker(weld, overlay_region(overlay, edge ^ 1)->contents, surface) ||
        find_blocker(weld, overlay->edge_walls[edge], surface)) {
        return true;
    }
    if (overlay_region(overlay, edge ^ 1)->is_outside && weld->outlines->source->plane.closed_border) {
        surface->material = BLOB_MATERIAL_WALL;
        return true;
    }
    const blob_contents *contents = weld->sections->contents.items;
    surface->is_platform = true;
    const uint32_t front = contents[overlay->edge_walls[edge]].one_way_materials != 0 ? edge : edge ^ 1;
    const plane_point along = plane_subtract(mesh_to(&overlay->mesh, front), mesh_from(&overlay->mesh, front));
    surface->side = along.x < 0 ? (cook_vec2){0, 0} : (cook_vec2){-(double)along.y, (double)along.x};
    surface->material = plane_first_material(contents[overlay->edge_walls[edge]].one_way_materials |
                                             contents[overlay->edge_walls[edge ^ 1]].one_way_materials);
    return surface->material != CUBBY_NONE;
}

static void gather_surfaces(welder *weld)
{
    const plane_mesh *mesh = &weld->overlay->mesh;
    for (size_t index = 0; index < weld->overlay->borders.count; index++) {
        const uint32_t edge = weld->overlay->borders.items[index];
        weld_surface surface;
        if (!find_surface(weld, edge, &surface)) {
            continue;
        }
        weld_surface ignored;
        uint32_t arriving = mesh_next(mesh, mesh_next(mesh, edge));
        while (arriving != (edge ^ 1) && !find_surface(weld, arriving, &ignored)) {
            arriving = mesh_next(mesh, mesh_next(mesh, arriving ^ 1));
        }
        surface.before = mesh_from(mesh, arriving);
        COOK_PUSH(weld->cook, weld->surfaces, surface);
        COOK_PUSH(weld->cook, weld->segments, (plane_segment){mesh_from(mesh, edge), mesh_to(mesh, edge), 0});
    }
}

// Rounding a point of a segment gives a step that snapping will bend the segment through, so no crack is left.
static plane_point point_along(const plane_segment *segment, double fraction)
{
    const plane_point along = plane_subtract(segment->to, segment->from);
    return (plane_point){segment->from.x + plane_round(along.x * fraction),
                         segment->from.y + plane_round(along.y * fraction)};
}

// From 0 at a segment's start to 1 at its end.
static double project(const plane_segment *segment, plane_point point)
{
    return (double)plane_dot(plane_subtract(point, segment->from), plane_subtract(segment->to, segment->from)) /
           (double)plane_distance_squared(segment->from, segment->to);
}

// The lower material of the two; a gate takes that of what it faces.
static uint32_t add_weld_figure(welder *weld, uint32_t first, uint32_t second, bool is_line)
{
    const weld_surface *a = &weld->surfaces.items[first];
    const weld_surface *b = &weld->surfaces.items[second];
    const plane_figure figure = {.role =
                                     a->is_platform || b->is_platform ? SOURCE_SHAPE_ONE_WAY : SOURCE_SHAPE_MATERIAL,
                                 .material = a->material < b->material ? a->material : b->material,
                                 .owner = CUBBY_NONE,
                                 .is_line = is_line,
                                 .side = a->is_platform ? a->side : b->side};
    return cook_add_figure(weld->cook, weld->outlines, figure);
}

// Fills from a base up to the part of another surface that is straight above it, and near enough.
static void fill_strip(welder *weld, uint32_t base_index, uint32_t other_index)
{
    const plane_segment *base = &weld->segments.items[base_index];
    const plane_segment *other = &weld->segments.items[other_index];
    const double length = plane_distance(base->from, base->to);
    const double feet[2] = {project(base, other->from), project(base, other->to)};
    const double heights[2] = {(double)plane_orient(base->from, base->to, other->from) / length,
                               (double)plane_orient(base->from, base->to, other->to) / length};
    double range[2] = {0, 1};
    plane_narrow_range(range, feet[0], feet[1], 1);
    plane_narrow_range(range, heights[0], heights[1], weld->width);
    if (range[0] >= range[1] || (heights[0] >= weld->width && heights[1] >= weld->width) ||
        (heights[0] <= 0 && heights[1] <= 0)) {
        return;
    }
    const plane_point corners[4] = {point_along(other, range[0]), point_along(other, range[1]),
                                    point_along(base, feet[0] + (feet[1] - feet[0]) * range[1]),
                                    point_along(base, feet[0] + (feet[1] - feet[0]) * range[0])};
    const uint32_t figure = add_weld_figure(weld, base_index, other_index, false);
    for (int side = 0; side < 4; side++) {
        cook_add_segment(weld->cook, weld->outlines, corners[side], corners[(side + 1) % 4], figure);
    }
}

static void fill_between(welder *weld, uint32_t first, uint32_t second)
{
    const plane_segment *a = &weld->segments.items[first];
    const plane_segment *b = &weld->segments.items[second];
    const double opposition = (double)plane_dot(plane_subtract(a->to, a->from), plane_subtract(b->from, b->to));
    const uint64_t pair = first < second ? (uint64_t)first << 32 | second : (uint64_t)second << 32 | first;
    if (weld->surfaces.items[first].is_platform || weld->surfaces.items[second].is_platform ||
        opposition < FACING * plane_distance(a->from, a->to) * plane_distance(b->from, b->to) ||
        cook_table_get(&weld->pairs, pair) != CUBBY_NONE) {
        return;
    }
    cook_table_set(weld->cook, &weld->pairs, pair, 0);
    fill_strip(weld, first, second);
    fill_strip(weld, second, first);
}

// Whether the start of a surface is nearer to a point in front of it than the surfaces on either side are.
static bool corner_faces(const welder *weld, uint32_t surface, plane_point point)
{
    const plane_point before = weld->surfaces.items[surface].before;
    const plane_point corner = weld->segments.items[surface].from;
    const plane_point after = weld->segments.items[surface].to;
    const plane_point outward = plane_subtract(point, corner);
    return plane_dot(outward, plane_subtract(before, corner)) <= 0 &&
           plane_dot(outward, plane_subtract(after, corner)) <= 0 && plane_orient(before, corner, after) <= 0 &&
           (plane_orient(before, corner, point) >= 0 || plane_orient(corner, after, point) >= 0);
}

// The tip of a ramp that hangs just over a floor would be left with a lip, which stops a walker. So the ramp's slope is
// carried on down to the floor. The tip is an acute corner, with one side that lies along the floor.
static void extend_ramp(welder *weld, uint32_t floor_surface, uint32_t tip_surface, plane_point foot)
{
    const plane_segment *base = &weld->segments.items[floor_surface];
    const plane_point tip = weld->segments.items[tip_surface].from;
    const plane_point ends[2] = {weld->surfaces.items[tip_surface].before, weld->segments.items[tip_surface].to};
    const double length = plane_distance(base->from, base->to);
    const double height = (double)plane_orient(base->from, base->to, tip) / length;
    for (int top = 0; top < 2; top++) {
        const double run = (project(base, ends[top]) - project(base, tip)) * length;
        const double rise = (double)plane_orient(base->from, base->to, ends[top]) / length - height;
        const double under_run = (project(base, ends[1 - top]) - project(base, tip)) * length;
        if (fabs(under_run) < FACING * plane_distance(tip, ends[1 - top]) || run * under_run <= 0 ||
            rise * MOST_RAMP_RUN < fabs(run) ||
            rise * fabs(under_run) <=
                fabs(run) * ((double)plane_orient(base->from, base->to, ends[1 - top]) / length - height)) {
            continue;
        }
        // A step farther, so that snapping can neither make it steeper nor flatten it away.
        const double reach = project(base, tip) - copysign(fabs(run) * height / rise + 1, run) / length;
        const bool floor_goes_back =
            plane_orient(base->from, base->to, weld->surfaces.items[floor_surface].before) == 0;
        const plane_point corners[3] = {tip, foot,
                                        point_along(base, fmin(floor_goes_back ? reach : fmax(reach, 0), 1))};
        const uint32_t figure = add_weld_figure(weld, floor_surface, tip_surface, false);
        for (int side = 0; side < 3; side++) {
            cook_add_segment(weld->cook, weld->outlines, corners[side], corners[(side + 1) % 3], figure);
        }
    }
}

// Joins the start of one surface to the nearest point of another. The end of that is the start of a third.
static void join_corner(welder *weld, uint32_t surface, uint32_t corner_surface)
{
    const plane_segment *segment = &weld->segments.items[surface];
    const plane_point corner = weld->segments.items[corner_surface].from;
    const double fraction = project(segment, corner);
    const bool is_in_front = fraction > 0 ? fraction < 1 && plane_orient(segment->from, segment->to, corner) > 0
                                          : corner_faces(weld, surface, corner);
    if (!is_in_front) {
        return;
    }
    const plane_point foot = point_along(segment, fraction > 0 ? fraction : 0);
    if (!plane_equal(foot, corner) && plane_distance(foot, corner) < weld->width &&
        corner_faces(weld, corner_surface, foot)) {
        cook_add_segment(weld->cook, weld->outlines, corner, foot,
                         add_weld_figure(weld, surface, corner_surface, true));
        if (!weld->surfaces.items[surface].is_platform && !weld->surfaces.items[corner_surface].is_platform) {
            extend_ramp(weld, surface, corner_surface, foot);
        }
    }
}

static void weld_near_end(void *user, uint32_t surface, uint32_t end)
{
    welder *weld = user;
    const uint32_t other = end / 2;
    // Two gates that open must leave nothing standing between them.
    if (surface == other ||
        (weld->surfaces.items[surface].material & weld->surfaces.items[other].material) == CUBBY_NONE) {
        return;
    }
    fill_between(weld, surface, other);
    if (end % 2 == 0) {
        join_corner(weld, surface, other);
    }
}

bool cook_weld_outlines(cook_context *cook, plane_outlines *outlines, const plane_overlay *overlay,
                        const cook_sections *sections)
{
    welder weld = {.cook = cook, .outlines = outlines, .overlay = overlay, .sections = sections};
    weld.width = outlines->source->plane.weld * BLOB_STEPS_PER_PIXEL;
    if (!(weld.width > 0)) {
        return false;
    }
    gather_surfaces(&weld);
    plane_points ends = {0};
    for (size_t index = 0; index < weld.segments.count; index++) {
        COOK_PUSH(cook, ends, weld.segments.items[index].from);
        COOK_PUSH(cook, ends, weld.segments.items[index].to);
    }
    const size_t count_before = outlines->segments.count;
    cook_visit_points_near_segments(cook, &weld.segments, &ends, weld.width, weld_near_end, &weld);
    cook_free(cook, ends.items);
    cook_free(cook, weld.segments.items);
    cook_free(cook, weld.surfaces.items);
    cook_free(cook, weld.pairs.slots);
    outlines->may_cross = true;
    return outlines->segments.count > count_before;
}
