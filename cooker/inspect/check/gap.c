// Finds the gap that an agent is too wide for.
// Bisection finds the largest body that passes. Along that body's path, the gap is where the largest ball that
// touches the nearest wall is smallest.
#include "cooker/inspect/check/gap.h"

enum {
    BISECTIONS = 16,
    SHRINKINGS = 8,
    MOST_SAMPLES = 20000,
};

typedef struct ball {
    cubby_vec3 center;
    double radius;
} ball;

static cubby_vec3 move_along(cubby_vec3 start, triple direction, double distance)
{
    const triple end = triple_add(triple_from3(start), triple_scale(direction, distance));
    return (cubby_vec3){(float)end.x, (float)end.y, (float)end.z};
}

static bool passes(const traveller *agent, travel_spot *from, travel_spot *to)
{
    return cook_travel_fit(agent, from) && cook_travel_fit(agent, to) && cook_travel_reaches(agent, *from, *to);
}

// Shrinks a ball that touches a wall until nothing else is inside it.
static ball fit_ball(const traveller *agent, const cubby_nearest3 *wall, double radius)
{
    const triple normal = triple_from3(wall->normal);
    const travel_spot lifted = {move_along(wall->point, normal, fmax(wall->distance, 1e-3 * radius)), wall->cell};
    const cubby_hit3 opposite = cook_travel_raycast(agent, lifted, move_along(wall->point, normal, 2 * radius));
    radius = opposite.hit ? cook_travel_distance(wall->point, opposite.point) / 2 : radius;
    for (uint32_t i = 0; i < SHRINKINGS; i++) {
        const travel_spot center = {move_along(wall->point, normal, radius), wall->cell};
        const cubby_nearest3 other = cook_travel_nearest_wall(agent, center, (float)(radius * 0.999));
        const triple chord = triple_subtract(triple_from3(other.point), triple_from3(wall->point));
        if (!other.found || other.start_solid || triple_dot(chord, normal) <= 0) {
            break;
        }
        radius = fmin(radius, triple_dot(chord, chord) / (2 * triple_dot(chord, normal)));
    }
    return (ball){move_along(wall->point, normal, radius), radius};
}

// Returns the leg of the route on which the narrowest place lies.
static size_t find_narrowest(const traveller *agent, const check_points *route, double spacing, ball *narrowest)
{
    size_t narrowest_leg = route->count;
    uint32_t cell = CUBBY_NONE;
    for (size_t leg = 1; leg < route->count; leg++) {
        const cubby_vec3 start = route->items[leg - 1];
        const triple along = triple_subtract(triple_from3(route->items[leg]), triple_from3(start));
        const uint32_t samples = (uint32_t)fmin(triple_length(along) / spacing, MOST_SAMPLES) + 1;
        // Only a link, such as a teleport, can pass through a wall.
        const bool is_link = cook_travel_raycast(agent, (travel_spot){start, cell}, route->items[leg]).hit;
        for (uint32_t i = 0; i < samples && !is_link; i++) {
            const travel_spot sample = {move_along(start, along, (double)i / samples), cell};
            const cubby_nearest3 wall = cook_travel_nearest_wall(agent, sample, (float)narrowest->radius);
            cell = wall.cell;
            const ball fitted =
                wall.found && !wall.start_solid ? fit_ball(agent, &wall, narrowest->radius) : *narrowest;
            if (fitted.radius < narrowest->radius * 0.999) {
                *narrowest = fitted;
                narrowest_leg = leg;
            }
        }
    }
    return narrowest_leg;
}

check_gap cook_check_find_gap(const traveller *agent, travel_spot from, travel_spot to)
{
    traveller smaller = *agent;
    float fits = 0;
    float sticks = agent->options.radius;
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        smaller.options.radius = (fits + sticks) / 2;
        travel_spot ends[] = {from, to};
        *(passes(&smaller, &ends[0], &ends[1]) ? &fits : &sticks) = smaller.options.radius;
    }
    smaller.options.radius = fits;
    passes(&smaller, &from, &to);
    cubby_path path;
    check_gap gap = {.width = (double)fits + sticks, .trail = cook_travel_route(&smaller, from, to, &path)};
    ball narrowest = {to.point, 1.05 * agent->options.radius};
    if (agent->options.agent == CUBBY_AGENT_GROUND) {
        // A walker's path lies on the floor, which must not count as one side of the gap.
        const triple up = triple_from3(cubby_get_level_info(agent->level).up);
        const double lift = fmax(agent->options.height / 2, narrowest.radius + agent->options.step_height);
        for (size_t i = 0; i < gap.trail.count; i++) {
            gap.trail.items[i] = move_along(gap.trail.items[i], up, lift);
        }
    }
    const double spacing = fmax(fits / 4.0, path.length / (double)MOST_SAMPLES);
    gap.trail.count = find_narrowest(agent, &gap.trail, fmax(spacing, 1e-6), &narrowest);
    gap.middle = narrowest.center;
    // The planner keeps a slight margin, so the ball is the better measure of the same gap.
    if (fabs(2 * narrowest.radius - gap.width) < 0.04 * gap.width) {
        gap.width = 2 * narrowest.radius;
    }
    COOK_PUSH(agent->cook, gap.trail, gap.middle);
    return gap;
}
