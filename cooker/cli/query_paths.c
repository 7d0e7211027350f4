// The queries `path`, `reachable` and `free`.
#include "cooker/cli/query.h"

#include "cooker/base/numbers.h"

#include <string.h>

#define AGENT_KEYS "radius agent height step drop_height slope costs avoid"

enum {
    MOST_MATERIALS = 64,
};

typedef struct path_state {
    cubby_planner *planner;
    COOK_ARRAY(cubby_path_point2) points2;
    COOK_ARRAY(cubby_path_point3) points3;
    float costs[MOST_MATERIALS];
} path_state;

static path_state *get_state(query_line *query)
{
    if (*query->state == NULL) {
        path_state *state = COOK_NEW(query->cook, path_state, 1);
        const size_t size = cubby_planner_size(query->level);
        state->planner = cubby_planner_init(query->level, cook_resize(query->cook, NULL, size, 1), size);
        *query->state = state;
    }
    return *query->state;
}

// Reads costs=lava:10,water:2.
static void read_costs(query_line *query, float *costs)
{
    memset(costs, 0, MOST_MATERIALS * sizeof *costs);
    for (const char *text = query_text(query, "costs", ""); *text != '\0';) {
        const size_t length = strcspn(text, ":,");
        char *name = cook_copy_text(query->cook, text, length);
        const uint32_t material = cubby_find_material(query->level, name);
        double cost = 0;
        const char *end = text[length] == ':' ? cook_parse_number(text + length + 1, &cost) : NULL;
        if (end == NULL || (*end != ',' && *end != '\0') || cost < 1 || cost > 1e12) {
            query_refuse(query, "costs are numbers of 1 or more, as in costs=lava:10,water:2.");
        } else if (material == CUBBY_NONE) {
            query_refuse(query, "the level has no material '%s'.", name);
        }
        cook_free(query->cook, name);
        if (end == NULL || query->error != NULL) {
            return;
        }
        costs[material] = (float)cost;
        text = end + (*end == ',');
    }
}

// Reads avoid=ladder,jump.
static uint64_t read_link_kinds(query_line *query)
{
    uint64_t kinds = 0;
    for (const char *text = query_text(query, "avoid", ""); *text != '\0';) {
        const size_t length = strcspn(text, ",");
        uint64_t kind = 0;
        cubby_link link;
        for (uint32_t i = 0; kind == 0 && cubby_get_link(query->level, i, &link); i++) {
            if (strlen(link.kind) == length && memcmp(link.kind, text, length) == 0) {
                kind = (uint64_t)1 << (link.kind_index % 64);
            }
        }
        if (kind == 0) {
            query_refuse(query, "the level has no link of the kind '%.*s'.", (int)length, text);
        }
        kinds |= kind;
        text += length + (text[length] == ',');
    }
    return kinds;
}

static float read_size(query_line *query, const char *key)
{
    const float size = query_number(query, key, 0);
    if (size < 0) {
        query_refuse(query, "%s cannot be negative.", key);
    }
    return size;
}

static cubby_path_options read_options(query_line *query, path_state *state)
{
    const char *agent = query_text(query, "agent", "air");
    const bool is_ground = strcmp(agent, "ground") == 0;
    if (!is_ground && strcmp(agent, "air") != 0) {
        query_refuse(query, "an agent is 'air' or 'ground', not '%s'.", agent);
    } else if (is_ground && query->dimensions == 2) {
        query_refuse(query, "agent=ground needs a 3D level; 2D paths ignore gravity.");
    }
    const float degrees = query_number(query, "slope", 45);
    if (degrees < 0 || degrees >= 90) {
        query_refuse(query, "slope is in degrees, from 0 up to but not including 90.");
    }
    const cook_vec2 slope = cook_direction(degrees);
    read_costs(query, state->costs);
    cubby_path_options options = {.filter = query->filter, .costs = state->costs, .cost_count = MOST_MATERIALS};
    options.ignored_link_kinds = read_link_kinds(query);
    options.radius = read_size(query, "radius");
    options.agent = is_ground ? CUBBY_AGENT_GROUND : CUBBY_AGENT_AIR;
    options.height = read_size(query, "height");
    options.step_height = read_size(query, "step");
    options.drop_height = read_size(query, "drop_height");
    options.slope = slope.x > 0 && slope.y > 0 ? (float)(slope.y / slope.x) : 1e-6F;
    return options;
}

static cubby_trip2 get_trip2(const query_line *query)
{
    return (cubby_trip2){query_point2(query, 0), query_point2(query, 1), query->cell, CUBBY_NONE};
}

static cubby_trip3 get_trip3(const query_line *query)
{
    return (cubby_trip3){query->points[0], query->points[1], query->cell, CUBBY_NONE};
}

static cubby_path find_path(query_line *query, path_state *state, const cubby_path_options *options, size_t capacity)
{
    COOK_RESERVE(query->cook, state->points3, capacity);
    if (query->dimensions == 3) {
        const cubby_trip3 trip = get_trip3(query);
        return cubby_find_path3(query->level, state->planner, &trip, options, state->points3.items, capacity);
    }
    COOK_RESERVE(query->cook, state->points2, capacity);
    const cubby_trip2 trip = get_trip2(query);
    const cubby_path path =
        cubby_find_path2(query->level, state->planner, &trip, options, state->points2.items, capacity);
    for (size_t i = 0; i < path.point_count && i < capacity; i++) {
        const cubby_path_point2 point = state->points2.items[i];
        state->points3.items[i] = (cubby_path_point3){{point.position.x, point.position.y, 0}, point.link};
    }
    return path;
}

static void write_points(query_line *query, const cubby_path_point3 *points, uint32_t count)
{
    cook_begin_array(query->json, "points");
    for (uint32_t i = 0; i < count; i++) {
        cook_put_point(query->json, NULL, points[i].position, query->dimensions);
    }
    cook_end_array(query->json);
    cook_begin_array(query->json, "links");
    for (uint32_t i = 0; i < count; i++) {
        cubby_link link;
        if (cubby_get_link(query->level, points[i].link, &link)) {
            cook_begin_object(query->json, NULL);
            cook_put_integer(query->json, "point", i);
            cook_put_string(query->json, "kind", link.kind);
            cook_end_object(query->json);
        }
    }
    cook_end_array(query->json);
}

static void answer_path(query_line *query)
{
    path_state *state = get_state(query);
    cubby_path_options options = read_options(query, state);
    options.flags |= query_flag(query, "partial") ? CUBBY_PATH_PARTIAL : 0;
    options.flags |= query_flag(query, "general") ? CUBBY_PATH_GENERAL : 0;
    if (query->error != NULL) {
        return;
    }
    const size_t capacity = 1024;
    cubby_path path = find_path(query, state, &options, capacity);
    if (path.point_count > capacity) {
        path = find_path(query, state, &options, path.point_count);
    }
    if (!query_accept(query, (cubby_status)path.status)) {
        return;
    }
    cook_put_bool(query->json, "found", path.found);
    cook_put_float(query->json, "length", path.length);
    write_points(query, state->points3.items, path.point_count);
    cook_put_float(query->json, "cost", path.cost);
    cook_put_bool(query->json, "partial", path.partial);
    cook_put_string(query->json, "planner", path.exact ? "exact" : "general");
    cook_put_bool(query->json, "start_blocked", path.start_blocked);
    cook_put_bool(query->json, "goal_blocked", path.goal_blocked);
}

static void answer_reachable(query_line *query)
{
    path_state *state = get_state(query);
    const cubby_path_options options = read_options(query, state);
    const cubby_trip2 flat = get_trip2(query);
    const cubby_trip3 trip = get_trip3(query);
    cook_put_bool(query->json, "reachable",
                  query->dimensions == 2 ? cubby_is_reachable2(query->level, state->planner, &flat, &options)
                                         : cubby_is_reachable3(query->level, state->planner, &trip, &options));
}

static void answer_free(query_line *query)
{
    path_state *state = get_state(query);
    const cubby_path_options options = read_options(query, state);
    const float reach = read_size(query, "reach");
    cubby_spot3 spot;
    if (query->dimensions == 2) {
        const cubby_spot2 flat =
            cubby_nearest_free2(query->level, state->planner, query_point2(query, 0), query->cell, reach, &options);
        spot = (cubby_spot3){{flat.point.x, flat.point.y, 0}, flat.cell, flat.distance, .found = flat.found};
        spot.status = flat.status;
    } else {
        spot = cubby_nearest_free3(query->level, state->planner, query->points[0], query->cell, reach, &options);
    }
    query_accept(query, (cubby_status)spot.status);
    cook_put_bool(query->json, "found", spot.found);
    cook_put_point(query->json, "point", spot.point, query->dimensions);
    cook_put_float(query->json, "distance", spot.distance);
    cook_put_index(query->json, "cell", spot.cell);
}

const query_verb query_path_verbs[] = {
    {.name = "path",
     .usage = "FROM TO [radius=R] [agent=air|ground] [height=H] [step=H] [drop_height=H] [slope=DEGREES] "
              "[costs=MATERIAL:C,...] "
              "[avoid=LINK_KIND,...] [partial=true] [general=true]",
     .summary = "found, length, points (both ends included), links, cost, partial, planner",
     .point_count = 2,
     .keys = AGENT_KEYS " partial general",
     .answer = answer_path},
    {.name = "reachable",
     .usage = "FROM TO [the agent, as for path]",
     .summary = "reachable",
     .point_count = 2,
     .keys = AGENT_KEYS,
     .answer = answer_reachable},
    {.name = "free",
     .usage = "P [reach=D] [the agent, as for path]",
     .summary = "found, point (the nearest where the agent fits), distance, cell",
     .point_count = 1,
     .keys = AGENT_KEYS " reach",
     .answer = answer_free},
    {0},
};
