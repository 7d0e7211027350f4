// Turns the walls near a walker into polygons of the plan, grown by its radius, where its middle may not go.
#include "runtime/path/space/ground.h"

#include "runtime/space3d/cell3.h"

enum {
    OBSTACLE_DIRECTIONS = 12,
    OBSTACLE_MOST_SLIDES = 4,
    OBSTACLE_MOST_HALVINGS = 3,
};

// The cosine of 3 degrees. Sides that are nearer than that to an edge's own add corners and gain nothing.
#define OBSTACLE_SAME_DIRECTION 0.99863

typedef struct obstacle_survey {
    ground_query *query;
    const ground_probe *probe;
    ground_plane plane;
    half_space above_floor;
    half_space above_knee;
    double lift;   // the most that the faces so far could raise a body
    triple normal; // of the latest face, in the plan
    uint32_t cell;
    bool is_steep;
} obstacle_survey;

void cubbyi_begin_ground_query(ground_query *query, space_query *space)
{
    const path_agent *agent = space->agent;
    const triple up = triple_unit(triple_from_floats(level_level(space->level)->up));
    const triple east = triple_unit(triple_across(fabs(up.x) < 0.9 ? (triple){1, 0, 0} : (triple){0, 1, 0}, up));
    query->space = space;
    query->axes[0] = east;
    query->axes[1] = triple_cross(up, east);
    query->axes[2] = up;
    query->keep = larger_double(1.001 * agent->radius + space->nudge, 4 * space->nudge);
    query->step = agent->step_height + space->nudge;
    query->head = larger_double(agent->height - space->nudge, query->step + space->nudge);
    query->seam = space->nudge / 2;
    query->lift = space->nudge / 4;
    query->draft_count = 0;
    query->draft_capacity = space_cap_count(space->work_size / sizeof(ground_portal) / 8);
    query->drafts = (ground_portal *)cubbyi_take_work(space, sizeof(ground_portal), &query->draft_capacity);
}

bool cubbyi_read_floor(const ground_query *query, uint32_t floor, convex_polygon *polygon, ground_plane *plane)
{
    const cubby_level *level = query->space->level;
    const blob_floor record = floor_at(&query->space->floors, floor);
    if (!cubbyi_read_floor_polygon(level, &query->space->floors, floor, polygon)) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->count; i++) {
        polygon->corners[i] = ground_to_plan(query, polygon->corners[i]);
    }
    const triple normal = cubbyi_polygon_normal(polygon);
    const triple middle = cubbyi_polygon_middle(polygon);
    if (!(normal.z > 1e-3 * triple_largest(normal))) {
        return false;
    }
    plane->gradient = pair_of(-normal.x / normal.z, -normal.y / normal.z);
    plane->base = middle.z - pair_dot(plane->gradient, pair_of(middle.x, middle.y));
    const query_filter *filter = &query->space->agent->filter;
    const blob_side3 side = level_sides3_at(level, record.side);
    return cubbyi_find_side_blocker3(level, &side, filter).blocks &&
           !contents_block(level, level_cells3(level)[record.cell].contents, filter);
}

void cubbyi_make_ground_strip(const ground_query *query, cubby_vec2 from, cubby_vec2 to, double width,
                              convex_polygon *strip)
{
    const pair2 along = pair_scale(pair_unit(pair_between(from, to)), query->seam);
    const pair2 left = pair_left(along);
    const pair2 first = pair_step(pair_from(from), along, -1);
    const pair2 last = pair_step(pair_from(to), along, 1);
    const double right = -1 - width / query->seam;
    const pair2 corners[4] = {pair_step(first, left, right), pair_step(last, left, right), pair_step(last, left, 1),
                              pair_step(first, left, 1)};
    strip->count = 4;
    for (int i = 0; i < 4; i++) {
        strip->corners[i] = (triple){corners[i].x, corners[i].y, 0};
    }
}

static triple obstacle_downhill(triple normal)
{
    const triple down = {0, 0, -1};
    return normal.z > OBSTACLE_UPRIGHT ? triple_unit(triple_across(down, normal)) : down;
}

// Something that slides or falls along a segment of the world, and the first wall that it has met.
typedef struct obstacle_slide {
    triple from;
    triple way;
    double fraction;
    triple normal;
    uint32_t cell;
} obstacle_slide;

static bool obstacle_meet_slide(cell_flood *flood, const flood_face *face)
{
    obstacle_slide *slide = (obstacle_slide *)flood->state;
    const triple *corners = face->geometry.corners;
    const triple normal = face->geometry.normal;
    const double rate = triple_dot(normal, slide->way);
    const double fraction = rate < 0 ? triple_dot(normal, triple_subtract(corners[0], slide->from)) / rate : -1;
    const triple point = triple_step(slide->from, slide->way, fraction);
    bool hits = fraction >= 0 && fraction < slide->fraction;
    for (uint32_t i = 0; hits && i < 3; i++) {
        const triple edge = triple_subtract(corners[corner_after(i, 3)], corners[i]);
        hits = triple_dot(triple_cross(edge, triple_subtract(point, corners[i])), normal) >=
               -1e-9 * triple_dot(edge, edge);
    }
    if (hits) {
        slide->fraction = fraction;
        slide->normal = normal;
        slide->cell = face->cell;
    }
    return false;
}

// Moves a point of the plan along a way until it meets a wall, and returns the wall's normal, or zero. It runs so near
// to walls that a flood finds its way many times faster than a ray would.
static triple obstacle_slide_along(ground_query *query, triple *point, triple way, uint32_t *cell)
{
    space_query *space = query->space;
    obstacle_slide slide = {ground_to_world(query, *point), ground_to_world(query, way), 1, {0, 0, 0}, *cell};
    cubby_scratch *outer = space->scratch;
    space->scratch = space->inner_scratch;
    cubbyi_survey_leg(space, (space_place){triple_to3(slide.from), *cell, 0}, triple_add(slide.from, slide.way),
                      3 * space->nudge, obstacle_meet_slide, &slide);
    space->scratch = outer;
    *point = triple_step(*point, way, slide.fraction);
    *cell = slide.cell;
    return ground_to_plan(query, slide.normal);
}

// Whether something that slides down from a point of a face comes to rest on a floor within a step.
static bool obstacle_has_foothold(ground_query *query, triple point, triple normal, uint32_t cell)
{
    const space_query *space = query->space;
    const double lowest = point.z - query->step - 2 * space->nudge;
    for (int i = 0; i < OBSTACLE_MOST_SLIDES; i++) {
        point = triple_step(point, normal, 2 * space->nudge);
        const triple way = obstacle_downhill(normal);
        const double length = (lowest - point.z) / smaller_double(way.z, -OBSTACLE_UPRIGHT);
        normal = obstacle_slide_along(query, &point, triple_scale(way, length), &cell);
        if (normal.z <= OBSTACLE_UPRIGHT || normal.z >= space->agent->floor_cosine) {
            return normal.z > OBSTACLE_UPRIGHT;
        }
    }
    return false;
}

// Of the corners of a face and its middle, the number that are no more than a step above a floor. Most faces are walls,
// so it is 0 at once if neither the middle nor the highest corner is.
static uint32_t obstacle_count_footholds(ground_query *query, const convex_polygon *face, triple normal, uint32_t cell)
{
    const triple middle = cubbyi_polygon_middle(face);
    uint32_t highest = 0;
    for (uint32_t i = 1; i < face->count; i++) {
        highest = face->corners[i].z > face->corners[highest].z ? i : highest;
    }
    uint32_t count = obstacle_has_foothold(query, middle, normal, cell);
    for (uint32_t i = 0; i < face->count && (i == 0 || count > 0); i++) {
        const triple corner = face->corners[(highest + i) % face->count];
        const triple inward = triple_subtract(middle, corner);
        const double share = smaller_double(2 * query->space->nudge / triple_length(inward) + 0.001, 1);
        count += obstacle_has_foothold(query, triple_step(corner, inward, share), normal, cell);
    }
    return count;
}

static double plane_secant(const ground_plane *plane)
{
    return sqrt(1 + pair_dot(plane->gradient, plane->gradient));
}

static bool plane_is_steep(const ground_query *query, const ground_plane *plane)
{
    return plane_secant(plane) * query->space->agent->floor_cosine > 1;
}

bool cubbyi_can_tread(ground_query *query, const convex_polygon *polygon, ground_piece *piece)
{
    piece->is_steep = plane_is_steep(query, &piece->plane);
    if (!piece->is_steep) {
        return true;
    }
    const triple normal = triple_unit(cubbyi_polygon_normal(polygon));
    return query->space->agent->step_height > 0 &&
           obstacle_count_footholds(query, polygon, normal, piece->cell) == polygon->count + 1;
}

// Adds the side that faces a direction of unit length, at `margin` from a face.
static void obstacle_add_side(ground_obstacle *obstacle, const convex_polygon *face, pair2 direction, double margin)
{
    half_space side = {{-direction.x, -direction.y, 0}, 0};
    double depths[2];
    cubbyi_polygon_depths(face, &side, depths);
    side.offset = depths[0] - margin;
    obstacle->sides[obstacle->side_count++] = side;
}

static void obstacle_add_edges(const ground_query *query, ground_obstacle *obstacle, const convex_polygon *face,
                               triple normal, double margin)
{
    for (uint32_t i = 0; i < face->count; i++) {
        const triple along = triple_subtract(face->corners[corner_after(i, face->count)], face->corners[i]);
        const pair2 outward = pair_scale(pair_of(along.y, -along.x), normal.z > 0 ? 1 : -1);
        if (pair_length(outward) > query->space->agent->slop) {
            obstacle_add_side(obstacle, face, pair_unit(outward), margin);
        }
    }
}

// The floor under a face is no place to stand, even if the face is low enough to step on.
static void obstacle_show_footprint(const obstacle_survey *survey, const convex_polygon *face)
{
    ground_obstacle obstacle;
    obstacle_clear(&obstacle);
    obstacle_add_edges(survey->query, &obstacle, face, survey->normal, 0);
    if (obstacle.side_count >= 3) {
        survey->probe->visit(survey->probe->state, &obstacle, false);
    }
}

// Whether something can pass over a low upright face, and fall behind it.
static bool obstacle_is_sheet(const obstacle_survey *survey, const convex_polygon *face, double rise)
{
    const double nudge = survey->query->space->nudge;
    const triple middle = cubbyi_polygon_middle(face);
    triple point = triple_step(middle, survey->normal, nudge);
    point.z = plane_height(&survey->plane, triple_to2(middle)) + rise + nudge;
    const triple ways[2] = {triple_scale(survey->normal, -2 * nudge), {0, 0, middle.z - point.z}};
    uint32_t cell = survey->cell;
    return triple_largest(obstacle_slide_along(survey->query, &point, ways[0], &cell)) == 0 &&
           triple_largest(obstacle_slide_along(survey->query, &point, ways[1], &cell)) == 0;
}

// A sheet has no top to step on. So a strip of the floor in front of it is raised to its height.
static void obstacle_show_sill(obstacle_survey *survey, const convex_polygon *face, double rise)
{
    const double nudge = survey->query->space->nudge;
    if (!obstacle_is_sheet(survey, face, rise)) {
        return;
    }
    survey->lift = larger_double(survey->lift, rise);
    ground_obstacle obstacle;
    obstacle_clear(&obstacle);
    obstacle.rise = rise;
    pair2 direction = pair_unit(pair_of(survey->normal.x, survey->normal.y));
    for (int i = 0; i < 4; i++, direction = pair_left(direction)) {
        obstacle_add_side(&obstacle, face, direction, i == 2 ? nudge / 2 : 1.5 * nudge);
    }
    survey->probe->visit(survey->probe->state, &obstacle, false);
}

// A body meets a face only from in front, so the far side of a ramp does not bar its foot.
static void obstacle_add_front(const obstacle_survey *survey, ground_obstacle *obstacle, triple on_face)
{
    const triple normal = survey->normal;
    const pair2 facing = pair_step(pair_of(normal.x, normal.y), survey->plane.gradient, normal.z);
    const double length = pair_length(facing);
    if (normal.z < -OBSTACLE_UPRIGHT && length > OBSTACLE_UPRIGHT) {
        const double offset = triple_dot(normal, on_face) - normal.z * survey->plane.base + survey->query->seam;
        obstacle->sides[obstacle->side_count++] =
            (half_space){{facing.x / length, facing.y / length, 0}, offset / length};
    }
}

void cubbyi_grow_obstacle(const ground_query *query, ground_obstacle *obstacle, const convex_polygon *face,
                          triple normal, double keep)
{
    static const double turn[OBSTACLE_DIRECTIONS] = {1,  0.8660254037844386,  0.5,  0, -0.5, -0.8660254037844386,
                                                     -1, -0.8660254037844386, -0.5, 0, 0.5,  0.8660254037844386};
    const uint32_t first = obstacle->side_count;
    if (fabs(normal.z) <= OBSTACLE_UPRIGHT) {
        const pair2 front = pair_unit(pair_of(normal.x, normal.y));
        obstacle_add_side(obstacle, face, front, keep);
        obstacle_add_side(obstacle, face, pair_scale(front, -1), query->space->nudge);
    } else {
        obstacle_add_edges(query, obstacle, face, normal, keep);
    }
    const uint32_t own_end = obstacle->side_count;
    for (int i = 0; i < OBSTACLE_DIRECTIONS; i++) {
        const pair2 direction = pair_of(turn[i], turn[(i + 9) % OBSTACLE_DIRECTIONS]);
        bool is_new = obstacle->side_count < OBSTACLE_MOST_SIDES;
        for (uint32_t k = first; k < own_end; k++) {
            is_new &= -pair_dot(direction, pair_of(obstacle->sides[k].normal.x, obstacle->sides[k].normal.y)) <
                      OBSTACLE_SAME_DIRECTION;
        }
        if (is_new) {
            obstacle_add_side(obstacle, face, direction, keep);
        }
    }
}

static bool obstacle_show_grown(const obstacle_survey *survey, const convex_polygon *face, double keep, bool is_trial)
{
    ground_obstacle obstacle;
    obstacle_clear(&obstacle);
    obstacle.face = keep == survey->query->keep ? face : NULL;
    cubbyi_grow_obstacle(survey->query, &obstacle, face, survey->normal, keep);
    if (!is_trial) {
        obstacle_add_front(survey, &obstacle, face->corners[0]);
    }
    return survey->probe->visit(survey->probe->state, &obstacle, is_trial);
}

// A capsule that comes near a higher step rides up on it. The body keeps far enough off to stay within a step and a
// radius of its own floor, which still lets it up any stairs that it could follow a path on.
static void obstacle_show_perch(const obstacle_survey *survey, convex_polygon *face)
{
    const double radius = survey->query->space->agent->radius;
    // On a slope, its own floor may be lower than that at the step's foot.
    const double allowance = radius * larger_double(1 - pair_length(survey->plane.gradient), 0);
    const half_space too_high = {survey->above_knee.normal, survey->above_knee.offset + allowance};
    double heights[2];
    cubbyi_polygon_depths(face, &too_high, heights);
    if (radius > 0 && cubbyi_clip_polygon(face, &too_high)) {
        const double short_of_top = larger_double(1 - heights[1] / radius, 0); // in radii
        obstacle_show_grown(survey, face, survey->query->keep * sqrt(1 - short_of_top * short_of_top), false);
    }
}

// Shows what cannot be climbed of a face. One that can be climbed in part is halved.
static void obstacle_show_unless_climbed(const obstacle_survey *survey, convex_polygon *face, int halvings)
{
    const uint32_t footholds = survey->query->space->agent->step_height > 0
                                   ? obstacle_count_footholds(survey->query, face, survey->normal, survey->cell)
                                   : 0;
    if (footholds == 0 || (footholds <= face->count && halvings == 0)) {
        obstacle_show_grown(survey, face, survey->query->keep, false);
    } else if (footholds > face->count) {
        obstacle_show_perch(survey, face);
    } else {
        convex_polygon other;
        cubbyi_halve_polygon(face, &other);
        for (int i = 0; i < 2; i++, face = &other) {
            if (face->count >= 3) {
                obstacle_show_unless_climbed(survey, face, halvings - 1);
            }
        }
    }
}

// The foot of a steep slope is no step, and stops a capsule too. The whole face is judged, since it may pass the knee
// only far from the body.
static bool obstacle_is_steep_slope(const obstacle_survey *survey, const wall_face *face)
{
    if (survey->normal.z <= OBSTACLE_UPRIGHT) {
        return false;
    }
    convex_polygon high;
    high.count = 3;
    for (uint32_t i = 0; i < high.count; i++) {
        high.corners[i] = ground_to_plan(survey->query, face->corners[i]);
    }
    return cubbyi_clip_polygon(&high, &survey->above_knee) &&
           obstacle_count_footholds(survey->query, &high, survey->normal, survey->cell) <= high.count;
}

static void obstacle_meet_wall(void *state, const flood_face *face, convex_polygon *part)
{
    obstacle_survey *survey = (obstacle_survey *)state;
    for (uint32_t i = 0; i < part->count; i++) {
        part->corners[i] = ground_to_plan(survey->query, part->corners[i]);
    }
    survey->normal = ground_to_plan(survey->query, face->geometry.normal);
    survey->cell = face->cell;
    double heights[2];
    cubbyi_polygon_depths(part, &survey->above_floor, heights);
    // What rises from the floor counts from its very foot, so that a ramp that stands on it is joined to it there.
    const half_space on_floor = {survey->above_floor.normal, survey->plane.base};
    if (triple_largest(survey->normal) == 0 || heights[1] <= 0 || !cubbyi_clip_polygon(part, &on_floor)) {
        return;
    }
    // Finding whether a face can be climbed takes rays, and most faces are behind others that have been shown.
    const bool is_floor = survey->normal.z >= survey->query->space->agent->floor_cosine;
    if (!is_floor && !obstacle_show_grown(survey, part, survey->query->keep, true)) {
        return;
    }
    if (survey->normal.z > OBSTACLE_UPRIGHT) {
        survey->lift = larger_double(survey->lift, heights[1]);
    }
    convex_polygon high;
    polygon_copy(&high, part);
    if (!is_floor && obstacle_is_steep_slope(survey, &face->geometry)) {
        obstacle_show_grown(survey, part, survey->query->keep, false);
    } else if (!is_floor && cubbyi_clip_polygon(&high, &survey->above_knee)) {
        obstacle_show_unless_climbed(survey, &high, OBSTACLE_MOST_HALVINGS);
    }
    if (!survey->is_steep && fabs(survey->normal.z) > OBSTACLE_UPRIGHT) {
        obstacle_show_footprint(survey, part);
    } else if (!survey->is_steep && heights[1] > survey->query->space->agent->slop &&
               heights[1] < survey->query->step) {
        obstacle_show_sill(survey, part, heights[1] + survey->above_floor.offset - survey->plane.base);
    }
}

static void obstacle_bound_region(const ground_query *query, space_region *region, half_space side)
{
    side.normal = ground_to_world(query, side.normal);
    region->sides[region->side_count++] = side;
}

// Bounds a region in the plan, and returns the box of the area, with the heights of its plane.
static void obstacle_bound_sides(const ground_query *query, const ground_probe *probe, space_region *region,
                                 triple box[2])
{
    const convex_polygon *area = probe->area;
    const double reach = GROUND_CORNER_REACH * query->keep + query->space->nudge;
    box[0] = (triple){DBL_MAX, DBL_MAX, DBL_MAX};
    box[1] = triple_scale(box[0], -1);
    for (uint32_t i = 0; i < area->count; i++) {
        const triple corner = area->corners[i];
        const triple next = area->corners[corner_after(i, area->count)];
        const pair2 inward = pair_unit(pair_of(corner.y - next.y, next.x - corner.x));
        const double height = pair_dot(probe->plane.gradient, pair_of(corner.x, corner.y)) + probe->plane.base;
        obstacle_bound_region(
            query, region,
            (half_space){{inward.x, inward.y, 0}, pair_dot(inward, pair_of(corner.x, corner.y)) - reach});
        box[0] = (triple){smaller_double(box[0].x, corner.x - reach), smaller_double(box[0].y, corner.y - reach),
                          smaller_double(box[0].z, height)};
        box[1] = (triple){larger_double(box[1].x, corner.x + reach), larger_double(box[1].y, corner.y + reach),
                          larger_double(box[1].z, height)};
    }
    obstacle_bound_region(query, region, (half_space){{1, 0, 0}, box[0].x});
    obstacle_bound_region(query, region, (half_space){{0, 1, 0}, box[0].y});
    obstacle_bound_region(query, region, (half_space){{-1, 0, 0}, -box[1].x});
    obstacle_bound_region(query, region, (half_space){{0, -1, 0}, -box[1].y});
}

cell_list cubbyi_survey_ground(ground_query *query, const ground_probe *space, double height, space_wall_visit *visit,
                               void *state)
{
    space_region region;
    triple box[2];
    region.side_count = 0;
    obstacle_bound_sides(query, space, &region, box);
    box[0].z -= space->depth + pair_length(space->plane.gradient) * 2 * query->keep;
    box[1].z = larger_double(box[1].z + height, space->least_top);
    obstacle_bound_region(query, &region, plane_above(&space->plane, -space->depth));
    obstacle_bound_region(query, &region, (half_space){{0, 0, -1}, -box[1].z});
    if (space->least_top == -DBL_MAX) {
        // On a slope a capsule rides higher, and its head leans farther from the plane.
        const half_space over =
            plane_above(&space->plane, height + 2 * query->keep * (plane_secant(&space->plane) - 1));
        obstacle_bound_region(query, &region, half_space_opposite(&over));
    }
    convex_polygon base = *space->area;
    for (uint32_t i = 0; i < base.count; i++) {
        base.corners[i] = ground_to_world(query, (triple){base.corners[i].x, base.corners[i].y, box[0].z});
    }
    // The region's corners are mitred, but nothing that is farther from the area than this can matter.
    cubbyi_enclose_region(&region, &base, triple_scale(query->axes[2], box[1].z - box[0].z),
                          GROUND_CORNER_REACH * query->keep + query->space->nudge);
    region.cell = space->cell;
    return cubbyi_survey_region(query->space, &region, visit, state);
}

// A steep floor is surveyed as if it were level at its foot, but up to a head above its top.
static void obstacle_level_probe(const ground_query *query, ground_probe *probe)
{
    const half_space above = plane_above(&probe->plane, 0);
    double depths[2];
    cubbyi_polygon_depths(probe->area, &above, depths);
    probe->plane = (ground_plane){{0, 0}, -depths[1]};
    probe->least_top = larger_double(probe->least_top, query->head - depths[0]);
}

cell_list cubbyi_probe_ground(ground_query *query, const ground_probe *probe)
{
    ground_probe space = *probe;
    obstacle_survey survey;
    survey.query = query;
    survey.probe = probe;
    survey.is_steep = plane_is_steep(query, &probe->plane);
    if (survey.is_steep) {
        obstacle_level_probe(query, &space);
    }
    survey.plane = space.plane;
    survey.above_floor = plane_above(&survey.plane, 1.5 * plane_secant(&survey.plane) * query->space->agent->slop);
    survey.above_knee = plane_above(&survey.plane, survey.is_steep ? query->seam : query->step);
    survey.lift = 0;
    const cell_list cells =
        cubbyi_survey_ground(query, &space, query->head, probe->visit != NULL ? obstacle_meet_wall : NULL, &survey);
    // A body that is falling rides on nothing.
    const bool may_ride = survey.lift > 0 && probe->least_top == -DBL_MAX;
    return may_ride && !query->space->has_seen_enough ? cubbyi_probe_lintels(query, &space, survey.lift) : cells;
}
