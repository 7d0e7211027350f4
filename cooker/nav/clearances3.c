// Measures how large a ball passes each 3D portal plainly, with its own gates open and all others closed:
// see formats/clearances3.h.
//
// A wall that stays behind a steep roof over an edge or a corner of a portal only takes a bite out of it there. Any
// other may cut the room in two, so the portal is plain only to a ball that cannot reach it.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

#include "cubby/gate.h"

enum {
    CLEARANCES_MOST_PORTALS = 1 << 14, // a budget: a level with more is measured only for points
    CLEARANCES_MOST_SIDES = 128,       // in such a level, of the cells beside a portal that is measured at all
    CRACK_POLYGONS = 512,
    CRACK_NUDGES = 16, // the widest portal that is tried for a crack without having been measured
};

#define ROOF_SLOPE 0.6 // its height for each unit inward

typedef COOK_ARRAY(wall_face) wall_list;

typedef struct portal_survey {
    cook_context *cook;
    space_query query;
    cubby_gates *gates;
    double most; // that is worth measuring
    convex_polygon rim;
    triple normal;
    half_space edges[BLOB_CLEARANCE3_EDGES];
    wall_list walls; // near the rim
} portal_survey;

static bool meet_on_way(cell_flood *flood, const flood_face *face)
{
    double *least = flood->state;
    const double distance = cubbyi_measure_leg_to_wall(&face->geometry, flood->query->from, flood->query->to, *least);
    if (distance < *least) {
        *least = distance;
        cubbyi_narrow_flood(flood, 1, distance);
    }
    return false;
}

// How near a straight way comes to a wall, up to `most`.
static double measure_way(portal_survey *survey, space_place from, triple to, double most)
{
    cubbyi_survey_leg(&survey->query, from, to, most, meet_on_way, &most);
    return most;
}

static void note_wall(void *state, const flood_face *face, convex_polygon *part)
{
    portal_survey *survey = state;
    (void)part;
    COOK_PUSH(survey->cook, survey->walls, face->geometry);
}

// Returns false unless the side is one convex polygon.
static bool read_portal(portal_survey *survey, blob_range triangles)
{
    const convex_polygon *rim = &survey->rim;
    if (!cubbyi_read_rim(survey->query.level, triangles, survey->query.agent->slop, &survey->rim) ||
        rim->count > BLOB_CLEARANCE3_EDGES) {
        return false;
    }
    survey->normal = triple_unit_quick(cubbyi_polygon_normal(rim));
    cubbyi_find_polygon_edges(rim, survey->normal, survey->edges);
    bool is_convex = true;
    for (uint32_t i = 0; i < rim->count; i++) {
        double depths[2];
        cubbyi_polygon_depths(rim, &survey->edges[i], depths);
        is_convex &= depths[0] > -survey->query.nudge / 4 && depths[1] > survey->query.nudge;
    }
    return is_convex;
}

static bool touches_wall(const portal_survey *survey, triple point)
{
    const double nudge = survey->query.nudge;
    for (size_t i = 0; i < survey->walls.count; i++) {
        const wall_face *wall = &survey->walls.items[i];
        if (fabs(separation_from_plane(wall, 0, point).gap) < nudge &&
            cubbyi_ball_from_triangle(wall, nudge, &point).gap < 0) {
            return true;
        }
    }
    return false;
}

static void find_walled_parts(const portal_survey *survey, blob_clearance3 *clearance)
{
    const convex_polygon *rim = &survey->rim;
    uint32_t edges = 0;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < rim->count; i++) {
        edges |= (uint32_t)touches_wall(survey,
                                        triple_between(rim->corners[i], rim->corners[corner_after(i, rim->count)], 0.5))
                 << i;
    }
    for (uint32_t i = 0, before = rim->count - 1; i < rim->count; before = i++) {
        corners |= (uint32_t)(((edges >> i | edges >> before) & 1U) == 0 && touches_wall(survey, rim->corners[i])) << i;
    }
    clearance->walled_edges = (uint8_t)edges;
    clearance->walled_corners = (uint8_t)corners;
}

// Keeps the part of a wall that is under both halves of a roof.
static bool clip_to_roof(const portal_survey *survey, convex_polygon *part, triple eaves, triple inward, triple up)
{
    for (int half = -1; half <= 1; half += 2) {
        half_space roof = half_space_through(triple_step(triple_scale(inward, ROOF_SLOPE), up, half), eaves);
        roof.offset += survey->query.nudge / 2;
        if (!cubbyi_clip_polygon(part, &roof)) {
            return false;
        }
    }
    return true;
}

// A lower bound on the distance from the portal to a part of a wall.
static double measure_part(const portal_survey *survey, const convex_polygon *part)
{
    const half_space plane = {survey->normal, 0};
    double own[2];
    double depths[2];
    cubbyi_polygon_depths(&survey->rim, &plane, own);
    cubbyi_polygon_depths(part, &plane, depths);
    double distance = larger_double(depths[0] - own[1], own[0] - depths[1]);
    for (uint32_t i = 0; i < survey->rim.count; i++) {
        cubbyi_polygon_depths(part, &survey->edges[i], depths);
        distance = larger_double(distance, -depths[1]);
    }
    return distance;
}

// The distance to the nearest wall that comes under the roofs of these edges and of every corner, up to `most`.
static double find_intruder(const portal_survey *survey, uint32_t edges, double most)
{
    const convex_polygon *rim = &survey->rim;
    triple ups[BLOB_CLEARANCE3_EDGES];
    triple bisectors[BLOB_CLEARANCE3_EDGES];
    for (uint32_t i = 0, before = rim->count - 1; i < rim->count; before = i++) {
        const triple along = triple_subtract(rim->corners[corner_after(i, rim->count)], rim->corners[i]);
        ups[i] = triple_unit_quick(triple_cross(along, survey->edges[i].normal));
        bisectors[i] = triple_unit_quick(triple_add(survey->edges[before].normal, survey->edges[i].normal));
    }
    for (size_t k = 0; k < survey->walls.count && most > 0; k++) {
        convex_polygon part;
        bool is_left = true;
        polygon_from_face(&part, &survey->walls.items[k]);
        for (uint32_t i = 0; is_left && i < rim->count; i++) {
            is_left =
                (edges >> i & 1U) == 0 || clip_to_roof(survey, &part, rim->corners[i], survey->edges[i].normal, ups[i]);
        }
        for (uint32_t i = 0; is_left && i < rim->count; i++) {
            is_left = clip_to_roof(survey, &part, rim->corners[i], bisectors[i], survey->normal);
        }
        most = is_left ? smaller_double(most, measure_part(survey, &part)) : most;
    }
    return most;
}

static uint8_t grade_radius(const portal_survey *survey, double radius)
{
    return blob_clearance3_grade((float)(radius / survey->query.nudge));
}

static uint8_t grade_way_to_center(portal_survey *survey, uint32_t cell, triple point, double most)
{
    const space_place center = air_cell_center(&survey->query, cell);
    const bool is_seen = level_hulls3(survey->query.level)[cell].shape == BLOB_HULL_CONVEX ||
                         !cubbyi_cast_space_ray(&survey->query, center, point).hit;
    return is_seen ? grade_radius(survey, measure_way(survey, center, point, most)) : 0;
}

// Up to which radius a portal is plain, where the ball has `room` at its waypoint.
static double measure_plain(portal_survey *survey, uint32_t cell, double width, double room, blob_clearance3 *clearance)
{
    const double hair = BLOB_CLEARANCE3_HAIR * survey->query.nudge;
    if (room <= hair) {
        return room;
    }
    survey->walls.count = 0;
    cubbyi_survey_polygon(&survey->query, &survey->rim, cell, room, note_wall, survey);
    find_walled_parts(survey, clearance);

    // A ball that is small beside the portal gets past a bite out of any edge, walled or not.
    const double narrow = larger_double(find_intruder(survey, clearance->walled_edges, room), hair);
    const double half = smaller_double(room, width / 2);
    return narrow < half ? larger_double(find_intruder(survey, UINT32_MAX, half), narrow) : narrow;
}

// Measures the portal whose rim has been read.
static blob_clearance3 measure_rim(portal_survey *survey, blob_portal3 portal, const uint32_t cells[2])
{
    space_query *query = &survey->query;
    const triple middle = triple_from_floats(portal.position);
    blob_clearance3 clearance = {0};
    const double room = measure_way(survey, air_place(query, triple_to3(middle), cells[0]), middle, survey->most);
    const double plain = measure_plain(survey, cells[0], portal.width, room, &clearance);
    clearance.plain = grade_radius(survey, plain);
    for (int i = 0; i < 2 && clearance.plain > 0; i++) {
        const int pairs = (clearance.plain - grade_way_to_center(survey, cells[i], middle, plain) + 1) / 2;
        clearance.ways |= (uint8_t)((pairs < 15 ? pairs : 15) << 4 * i);
    }
    return clearance;
}

// Opens or closes the gates on a side, and in the cell beyond it.
static void set_gates(const portal_survey *survey, const blob_side3 *side, bool are_open)
{
    const cubby_level *level = survey->query.level;
    const uint32_t contents[2] = {side->contents, level_cells3(level)[side->neighbour].contents};
    for (int i = 0; i < 2; i++) {
        const blob_contents *record = &level_contents(level)[contents[i]];
        for (uint32_t k = 0; k < record->gate_count; k++) {
            cubby_gates_set(level, survey->gates, level_contents_members(level)[record->first_member + k], are_open);
        }
    }
}

static blob_clearance3 measure_portal(portal_survey *survey, uint32_t waypoint, const uint32_t cells[2])
{
    const cubby_level *level = survey->query.level;
    const query_filter *filter = &survey->query.agent->filter;
    const blob_side3 side = level_sides3_at(level, level_waypoints_at(level, waypoint));
    const blob_side3 twin = level_sides3_at(level, side.twin);
    blob_clearance3 clearance = {0};
    set_gates(survey, &side, true);
    set_gates(survey, &twin, true);
    if (!cubbyi_find_side_blocker3(level, &side, filter).blocks &&
        !cubbyi_find_side_blocker3(level, &twin, filter).blocks && read_portal(survey, side.triangles)) {
        clearance = measure_rim(survey, level_portals3_at(level, waypoint), cells);
    }
    set_gates(survey, &side, false);
    set_gates(survey, &twin, false);
    return clearance;
}

// Whether a point can keep a hair from the walls anywhere on a portal, as its path must.
static bool has_room_for_point(space_query *query, uint32_t waypoint, uint32_t cell)
{
    blob_range triangles = level_sides3_at(query->level, level_waypoints_at(query->level, waypoint)).triangles;
    bool has_room = false;
    while (triangles.count > 0 && !has_room) {
        convex_polygon polygon;
        triple point;
        cubbyi_take_polygon(query->level, &triangles, query->agent->slop, &polygon);
        has_room = polygon.count >= 3 && cubbyi_find_room(query, &polygon, cell, &point);
    }
    return has_room;
}

// Each look round a portal reads all the sides of its cells, so the cost of a cell is the square of their number.
static bool is_affordable(const nav_build *build, uint32_t waypoint)
{
    const uint32_t *cells = build->passages.items[waypoint].cells;
    const blob_cell3 *records = level_cells3(build->level);
    return level_waypoints_count(build->level) <= CLEARANCES_MOST_PORTALS ||
           records[cells[0]].sides.count + records[cells[1]].sides.count <= CLEARANCES_MOST_SIDES;
}

// A crack between two walls, too fine for any path, must not join regions. The gates are as cooked.
static void close_cracks(const nav_build *build, space_query *query, const blob_clearance3 *clearances)
{
    query->polygon_capacity = CRACK_POLYGONS;
    query->polygons = COOK_NEW(build->cook, convex_polygon, CRACK_POLYGONS);
    for (uint32_t i = 0; i < level_waypoints_count(build->level); i++) {
        nav_passage *passage = &build->passages.items[i];
        const bool may_be_crack = is_affordable(build, i)
                                      ? clearances[i].plain < blob_clearance3_grade(2)
                                      : level_portals3_at(build->level, i).width < CRACK_NUDGES * query->nudge;
        if ((passage->is_open[0] || passage->is_open[1]) && may_be_crack &&
            !has_room_for_point(query, i, passage->cells[0])) {
            passage->is_open[0] = false;
            passage->is_open[1] = false;
        }
    }
    cook_free(build->cook, query->polygons);
}

// A ball much larger than the level's triangles would meet so many at each portal that the cook would be slow.
static double choose_largest_radius(const cubby_level *level)
{
    const blob_level *facts = level_level(level);
    double parts = 1;
    while (parts * parts * parts < level_triangles3_count(level)) {
        parts++;
    }
    return triple_distance(triple_from_floats(facts->minimum), triple_from_floats(facts->maximum)) / (4 * parts);
}

void cook_measure_clearances3(nav_build *build)
{
    const cubby_level *level = build->level;
    cook_context *cook = build->cook;
    const uint32_t count = level_waypoints_count(level);
    const size_t scratch_size = cubby_scratch_size(level);
    cubby_gates *gates = cook_make_gates(build, false);
    const double nudge = 16 * cubbyi_level_slop(level);
    path_agent agent;
    cubbyi_resolve_agent(level, &(cubby_path_options){.filter.gates = gates}, &agent);
    portal_survey survey = {
        .cook = cook,
        .gates = gates,
        .query = {.level = level,
                  .agent = &agent,
                  .filter = path_filter(&agent),
                  .scratch = cubby_scratch_init(level, cook_allocate(cook, scratch_size, 1), scratch_size),
                  .nudge = nudge,
                  .has_overlaps = cubbyi_has_overlaps(level)},
        .most = count <= CLEARANCES_MOST_PORTALS ? choose_largest_radius(level) : BLOB_CLEARANCE3_HAIR * nudge,
    };
    blob_clearance3 *clearances = COOK_NEW(cook, blob_clearance3, count);
    for (uint32_t i = 0; i < count; i++) {
        clearances[i] =
            is_affordable(build, i) ? measure_portal(&survey, i, build->passages.items[i].cells) : (blob_clearance3){0};
    }
    cubbyi_resolve_agent(level, NULL, &agent);
    survey.query.filter = path_filter(&agent);
    close_cracks(build, &survey.query, clearances);
    cook_set_clearances3(cook, build->sections, clearances, count);
    cook_free(cook, survey.walls.items);
    cook_free(cook, survey.query.scratch);
    cook_free(cook, gates);
}
