// The stairs step: a flight of air with treads for its floor, or of solid blocks.
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/steps.h"

enum {
    MOST_STAIRS = 4096,
};

typedef struct flight {
    triple from; // the middle of the first tread's near edge, at the level of the floor before it
    triple run;  // of one step
    triple rise; // of one step; it points down if the flight does
    triple across;
    triple headroom; // zero for a solid flight
    uint32_t count;
    bool descends;
} flight;

static flight read_flight(const cubs_document *document, cook_json step)
{
    const triple up = document->volume->up;
    flight stairs = {.from = cook_cubs_point(cook_json_member(step, "from"))};
    stairs.count = (uint32_t)cook_json_integer(cook_json_member(step, "steps"), 1, MOST_STAIRS);
    const triple way =
        triple_divide(triple_subtract(cook_cubs_point(cook_json_member(step, "to")), stairs.from), stairs.count);
    stairs.run = triple_across(way, up);
    stairs.rise = triple_subtract(way, stairs.run);
    stairs.descends = triple_dot(way, up) < 0;
    if (smaller_double(triple_length(stairs.run), triple_length(stairs.rise)) <= 1e-6 * triple_length(way)) {
        cook_cubs_fail(document, CODE_BAD_STEP, step,
                       "Put \"to\" both higher or lower than \"from\", and further along.", "the stairs have no %s",
                       triple_length(stairs.run) < triple_length(stairs.rise) ? "length" : "height");
    }
    stairs.across =
        triple_scale(triple_unit(triple_cross(up, stairs.run)), cook_cubs_length(cook_json_member(step, "width")));
    const cook_json height = cook_json_member(step, "height");
    if (!cook_json_bool_or(cook_json_member(step, "solid"), false)) {
        stairs.headroom = triple_scale(up, cook_cubs_length(height));
    } else if (cook_json_exists(height)) {
        cook_json_fail(height, "Leave it out: \"from\" and \"to\" say how high they go.",
                       "solid stairs have no headroom");
    }
    if (cook_json_exists(height) && triple_length(stairs.headroom) <= triple_length(stairs.rise)) {
        cook_json_fail(height, "Raise it, or use more steps.", "the headroom is no more than the rise of one step");
    }
    return stairs;
}

// The line from `from` to `to` touches the foot of each riser, so a tread is level with its higher end. A solid step
// reaches down to the lowest floor, and the ceiling over one of air is `height` above that line.
static triple step_corner(const flight *stairs, uint32_t index, uint32_t corner)
{
    const uint32_t along = index + (corner >> 2);
    const bool is_top = (corner & 2) != 0;
    const bool is_solid = triple_largest(stairs->headroom) == 0;
    const triple point = triple_step(triple_step(stairs->from, stairs->run, along), stairs->across, (corner & 1) - 0.5);
    if (is_top == is_solid) {
        return triple_step(point, stairs->rise, index + !stairs->descends);
    }
    return is_solid ? triple_step(point, stairs->rise, stairs->descends ? stairs->count : 0)
                    : triple_add(triple_step(point, stairs->rise, along), stairs->headroom);
}

void cook_cubs_stairs(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"stairs", "from", "to", "width", "height", "steps", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const flight stairs = read_flight(document, step);
    cook_cubs_check_room(document, step, stairs.count);
    const cubs_block block = {.first_cub = (uint32_t)document->volume->cubs.count,
                              .size = {1, 1, stairs.count},
                              .length_axis = 2,
                              .is_stepped = true};
    for (uint32_t index = 0; index < stairs.count; index++) {
        uint32_t corners[8];
        for (uint32_t corner = 0; corner < 8; corner++) {
            corners[corner] = cook_cubs_add_vertex(document, step, step_corner(&stairs, index, corner));
        }
        cook_add_hexahedron(document->cook, document->volume, corners);
    }
    cook_cubs_end_block(document, step, cook_json_member(step, "stairs"), block);
}
