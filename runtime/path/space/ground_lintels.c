// Finds where a body would wedge between a *perch* and a *lintel*. Near a step it rides up on the edge, above its own
// floor, and may then strike something that was over its head.
//
// A capsule is two balls, one above the other. So with the lintel lowered by the distance between their centres, it can
// touch both only where they are less than two radii apart.
#include "runtime/path/space/ground.h"

enum {
    LINTEL_SHARES = 4, // more would let a body a little nearer, and cut the floor into more pieces
};

// A part of a wall, in the plan.
typedef struct lintel_face {
    convex_polygon polygon;
    triple normal;
} lintel_face;

typedef struct lintel_survey {
    ground_query *query;
    const ground_probe *probe;
    double radius; // of the balls
    lintel_face lintel;
} lintel_survey;

// Reads what is more than `least` above the floor, and returns whether there is any. Gives by how much the whole is.
static bool lintels_read_face(const lintel_survey *survey, const flood_face *source, const convex_polygon *part,
                              double least, lintel_face *face, double heights[2])
{
    const half_space above = plane_above(&survey->probe->plane, least);
    face->normal = ground_to_plan(survey->query, source->geometry.normal);
    face->polygon.count = part->count;
    for (uint32_t i = 0; i < part->count; i++) {
        face->polygon.corners[i] = ground_to_plan(survey->query, part->corners[i]);
    }
    cubbyi_polygon_depths(&face->polygon, &above, heights);
    return cubbyi_clip_polygon(&face->polygon, &above);
}

// Keeps what is near enough to the plane of the other face, and near enough in height. `up` is 1 if that one is above,
// and -1 if it is below. Returns by how much the height between them falls short of the body's, or 0 if nothing is
// left.
static double lintels_keep_near(const lintel_survey *survey, lintel_face *face, const lintel_face *other, double up)
{
    const double height = survey->query->head;
    const double width = 2 * survey->radius;
    const triple anchor = triple_step(other->polygon.corners[0], (triple){0, 0, up}, width - height);
    const half_space in_reach = {triple_scale(other->normal, -1), -triple_dot(other->normal, anchor) - width};
    half_space too_low = {{0, 0, up}, 0};
    double depths[2];
    cubbyi_polygon_depths(&other->polygon, &too_low, depths);
    too_low.offset = depths[0] - height;
    if (!cubbyi_clip_polygon(&face->polygon, &in_reach) || !cubbyi_clip_polygon(&face->polygon, &too_low)) {
        return 0;
    }
    cubbyi_polygon_depths(&face->polygon, &too_low, depths);
    return depths[1];
}

// Narrows an obstacle to where a ball is too near a face for its curve to give `room` more height.
static void lintels_grow(const lintel_survey *survey, ground_obstacle *obstacle, const lintel_face *face, double room)
{
    const double rest = larger_double(1 - room / survey->radius, 0);
    cubbyi_grow_obstacle(survey->query, obstacle, &face->polygon, face->normal,
                         survey->query->keep * sqrt(1 - rest * rest));
}

static void lintels_meet_perch(void *state, const flood_face *face, convex_polygon *part)
{
    const lintel_survey *survey = (const lintel_survey *)state;
    const ground_query *query = survey->query;
    lintel_face perch;
    double heights[2];
    // An upright face counts only if it is low, and so may be a sheet.
    if (!lintels_read_face(survey, face, part, query->seam, &perch, heights) ||
        perch.normal.z < (heights[1] < query->step ? -OBSTACLE_UPRIGHT : OBSTACLE_UPRIGHT)) {
        return;
    }
    // What is higher than the lower ball ever rides is no perch, such as the top of a floating stair.
    const double most = smaller_double(query->step + 2 * query->keep, query->head);
    const half_space too_high = plane_above(&survey->probe->plane, most);
    const half_space in_reach = half_space_opposite(&too_high);
    if (!cubbyi_clip_polygon(&perch.polygon, &in_reach)) {
        return;
    }
    lintel_face lintel = survey->lintel;
    const double lack =
        lintels_keep_near(survey, &perch, &lintel, 1) > 0 ? lintels_keep_near(survey, &lintel, &perch, -1) : 0;
    // The two balls may make up for the lack in any shares. These overlap, so that they cover all that lie between.
    for (int share = 0; share < LINTEL_SHARES && lack > 0; share++) {
        ground_obstacle obstacle;
        obstacle_clear(&obstacle);
        lintels_grow(survey, &obstacle, &lintel, lack * (share + 1) / LINTEL_SHARES);
        lintels_grow(survey, &obstacle, &perch, lack * (LINTEL_SHARES - share) / LINTEL_SHARES);
        survey->probe->visit(survey->probe->state, &obstacle, false);
    }
}

// Looks for perches below a lintel, within two radii of it.
static void lintels_survey_below(lintel_survey *survey, uint32_t cell)
{
    ground_query *query = survey->query;
    const convex_polygon *lintel = &survey->lintel.polygon;
    cubby_vec2 box[2] = {triple_to2(lintel->corners[0]), triple_to2(lintel->corners[0])};
    double top = -DBL_MAX;
    for (uint32_t i = 0; i < lintel->count; i++) {
        ground_widen_box(box, triple_to2(lintel->corners[i]));
        top = larger_double(top, lintel->corners[i].z);
    }
    convex_polygon area;
    area.count = 4;
    for (uint32_t i = 0; i < area.count; i++) {
        const bool is_east = i == 1 || i == 2;
        const bool is_north = i >= 2;
        area.corners[i] = (triple){box[is_east].x + (is_east ? query->keep : -query->keep),
                                   box[is_north].y + (is_north ? query->keep : -query->keep), 0};
    }
    const ground_probe below = {&area, survey->probe->plane, cell, 0, top, NULL, NULL};
    cubby_scratch *outer = query->space->scratch;
    query->space->scratch = query->space->inner_scratch;
    cubbyi_survey_ground(query, &below, 0, lintels_meet_perch, survey);
    query->space->scratch = outer;
}

static void lintels_meet_lintel(void *state, const flood_face *face, convex_polygon *part)
{
    lintel_survey *survey = (lintel_survey *)state;
    double heights[2];
    // An upright face counts only if it is wholly overhead, and so may be a sheet that hangs there.
    if (!lintels_read_face(survey, face, part, survey->query->head, &survey->lintel, heights) ||
        survey->lintel.normal.z > (heights[0] > 0 ? OBSTACLE_UPRIGHT : -OBSTACLE_UPRIGHT)) {
        return;
    }
    ground_obstacle suspect;
    obstacle_clear(&suspect);
    lintels_grow(survey, &suspect, &survey->lintel, survey->radius);
    if (survey->probe->visit(survey->probe->state, &suspect, true)) {
        lintels_survey_below(survey, face->cell);
    }
}

cell_list cubbyi_probe_lintels(ground_query *query, const ground_probe *probe, double lift)
{
    lintel_survey survey;
    survey.query = query;
    survey.probe = probe;
    survey.radius = smaller_double(query->keep, query->head / 2);
    // Other obstacles keep a body from riding higher than this.
    const double height = query->head + smaller_double(lift, query->step + query->keep);
    return cubbyi_survey_ground(query, probe, height, lintels_meet_lintel, &survey);
}
