// Joins two levels that touch, wherever both are free along their common border.
#include "cooker/inspect/check/play.h"

#define BORDER_MARGIN 0.25 // pixels between a border and the places that are tested beside it

// One level's view of a border. Places along the border are in the first level's coordinates.
typedef struct border_side {
    play_agent *agent;
    uint32_t level;
    traveller unlocked;
    uint32_t axis; // that crosses the border: 0 for x, and 1 for y
    double line;   // where the border crosses that axis
    double inward; // 1 or -1
    double shift;  // to subtract from a place along the border
} border_side;

typedef COOK_ARRAY(double) places;

static double component(cubby_vec3 point, uint32_t axis)
{
    return axis == 0 ? point.x : point.y;
}

static travel_spot spot_beside(const border_side *side, double along, double depth)
{
    const float across = (float)(side->line + side->inward * depth);
    const float own = (float)(along - side->shift);
    return (travel_spot){{side->axis == 0 ? across : own, side->axis == 0 ? own : across, 0}, CUBBY_NONE};
}

static bool is_free(const border_side *side, double along)
{
    const cubby_point_info there = cook_travel_test_point(&side->unlocked, spot_beside(side, along, BORDER_MARGIN));
    return !there.solid && !there.outside;
}

// What is beside the border can change only at a corner of a cell.
static void add_corners(const border_side *side, places *cuts, double low, double high)
{
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(side->unlocked.level, i, NULL, &cell); i++) {
        for (uint32_t corner = 0; corner < cell.vertex_count; corner++) {
            const cubby_vec3 point = vec3_from2(cell.vertices[corner]);
            const double along = component(point, 1 - side->axis) + side->shift;
            if (fabs(component(point, side->axis) - side->line) <= BORDER_MARGIN && along > low && along < high) {
                COOK_PUSH(side->unlocked.cook, *cuts, along);
            }
        }
    }
}

static void add_crossing(const border_side sides[2], double along, float half)
{
    const size_t counts[] = {sides[0].agent->markers.count, sides[1].agent->markers.count};
    for (size_t i = 0; i < 2; i++) {
        const play_marker exit = {
            .kind = MARKER_EXIT,
            .object = CUBBY_NONE,
            .spot = spot_beside(&sides[i], along, BORDER_MARGIN + 1.05 * sides[i].unlocked.options.radius),
            .half = {sides[i].axis == 0 ? 0 : half, sides[i].axis == 0 ? half : 0},
            .key = "",
            .warp = CUBBY_NONE,
            .to_level = sides[1 - i].level,
            .to_marker = (uint32_t)counts[1 - i],
        };
        COOK_PUSH(sides[i].unlocked.cook, sides[i].agent->markers, exit);
    }
}

// One crossing for each piece between two cuts, since a gate or a thin wall may part them.
static void add_stretch(const border_side sides[2], const double *cuts, size_t pieces)
{
    const double radius = 1.02 * fmaxf(sides[0].unlocked.options.radius, sides[1].unlocked.options.radius);
    double last = -INFINITY;
    for (size_t i = 0; i < pieces && cuts[pieces] - cuts[0] >= 2 * radius; i++) {
        const double along = fmin(fmax((cuts[i] + cuts[i + 1]) / 2, cuts[0] + radius), cuts[pieces] - radius);
        if (along > last) {
            add_crossing(sides, along, (float)(cuts[i + 1] - cuts[i]) / 2);
        }
        last = along;
    }
}

static int compare_places(const void *left, const void *right, const void *user)
{
    (void)user;
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

static void join_sides(const border_side sides[2], double low, double high)
{
    cook_context *cook = sides[0].unlocked.cook;
    places cuts = {0};
    COOK_PUSH(cook, cuts, low);
    COOK_PUSH(cook, cuts, high);
    add_corners(&sides[0], &cuts, low, high);
    add_corners(&sides[1], &cuts, low, high);
    cook_sort(cook, cuts.items, cuts.count, sizeof *cuts.items, compare_places, NULL);
    size_t count = 1;
    for (size_t i = 1; i < cuts.count; i++) {
        cuts.items[count] = cuts.items[i];
        count += cuts.items[i] > cuts.items[count - 1];
    }
    for (size_t first = 0, i = 0; i < count; i++) {
        const double middle = i + 1 < count ? (cuts.items[i] + cuts.items[i + 1]) / 2 : high;
        if (i + 1 == count || !is_free(&sides[0], middle) || !is_free(&sides[1], middle)) {
            add_stretch(sides, cuts.items + first, i - first);
            first = i + 1;
        }
    }
    cook_free(cook, cuts.items);
}

static border_side make_side(play_agent *agents, uint32_t level, uint32_t axis, double inward, double shift)
{
    const cubby_level_info *info = &agents[level].check->info;
    border_side side = {
        &agents[level], level, agents[level].body, axis, component(inward > 0 ? info->minimum : info->maximum, axis),
        inward,         shift};
    side.unlocked.options.filter.gates = cook_travel_make_gates(&side.unlocked, true);
    return side;
}

void cook_join_border(play_agent *agents, uint32_t level, const play_border *border)
{
    const cubby_level_info *own = &agents[level].check->info;
    const cubby_level_info *other = &agents[border->level].check->info;
    const double offset[] = {border->offset.x, border->offset.y};
    for (uint32_t direction = 0; direction < 4 && !own->closed_border && !other->closed_border; direction++) {
        const uint32_t axis = direction / 2;
        const double inward = direction % 2 == 0 ? 1 : -1;
        const double shift = offset[1 - axis];
        const border_side sides[] = {make_side(agents, level, axis, inward, 0),
                                     make_side(agents, border->level, axis, -inward, shift)};
        const double low = fmax(component(own->minimum, 1 - axis), component(other->minimum, 1 - axis) + shift);
        const double high = fmin(component(own->maximum, 1 - axis), component(other->maximum, 1 - axis) + shift);
        if (low < high && fabs(sides[1].line + offset[axis] - sides[0].line) <= BORDER_MARGIN) {
            join_sides(sides, low, high);
        }
    }
}
