// The steps that build from nothing: box, ring and cylinder.
#include "cooker/base/limits.h"
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/steps.h"

static void read_divisions(cook_json divide, uint32_t size[3])
{
    if (cook_json_exists(divide) && cook_json_count(divide) != 3) {
        cook_json_fail(divide, "Give the number of cubs along x, y and z, as in [3, 1, 3].", "this needs 3 numbers");
    }
    size_t axis = 0;
    COOK_JSON_ITEMS (count, divide) {
        size[axis++] = (uint32_t)cook_json_integer(count, 1, COOK_MOST_CUBS);
    }
}

static cook_box read_box(const cubs_document *document, cook_json step)
{
    const cook_json from = cook_json_member(step, "from");
    const cook_json to = cook_json_member(step, "to");
    const cook_json center = cook_json_member(step, "center");
    const cook_json size = cook_json_member(step, "size");
    const bool has_corners = cook_json_exists(from) || cook_json_exists(to);
    if (has_corners == cook_json_exists(size) || (has_corners && cook_json_exists(center))) {
        cook_json_fail(step, "Give \"from\" and \"to\", or \"center\" and \"size\".", "the box needs one extent");
    }
    const triple middle = cook_cubs_point_or(center, (triple){0});
    const triple half = triple_scale(cook_cubs_point_or(size, (triple){0}), 0.5);
    cook_box box = cook_empty_box();
    cook_grow_box(&box, has_corners ? cook_cubs_point(from) : triple_subtract(middle, half));
    cook_grow_box(&box, has_corners ? cook_cubs_point(to) : triple_add(middle, half));
    for (size_t axis = 0; axis < 3; axis++) {
        if (box.low[axis] == box.high[axis]) {
            cook_cubs_fail(document, CODE_BAD_STEP, step, "Give it a size along every axis.",
                           "the box is flat along %c", "xyz"[axis]);
        }
    }
    return box;
}

static double divide_span(double low, double high, uint32_t index, uint32_t count)
{
    return index == count ? high : low + (high - low) * index / count;
}

void cook_cubs_box(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"box", "from", "to", "center", "size", "divide", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const cook_box box = read_box(document, step);
    uint32_t size[3] = {1, 1, 1};
    read_divisions(cook_json_member(step, "divide"), size);
    cubs_block block = cook_cubs_begin_block(document, step, size);
    block.length_axis = size[2] >= size[0] && size[2] >= size[1] ? 2 : size[0] >= size[1] ? 0 : 1;

    const uint32_t first[3] = {0};
    const uint32_t end[3] = {size[0] + 1, size[1] + 1, size[2] + 1};
    uint32_t at[3] = {0};
    do {
        const triple position = {divide_span(box.low[0], box.high[0], at[0], size[0]),
                                 divide_span(box.low[1], box.high[1], at[1], size[1]),
                                 divide_span(box.low[2], box.high[2], at[2], size[2])};
        *cook_cubs_lattice_point(&block, at) = cook_cubs_add_vertex(document, step, position);
    } while (cook_cubs_advance(at, first, end));
    cook_cubs_end_block(document, step, cook_json_member(step, "box"), block);
}

// Radii reach the middle of a segment's flat side and not its corners, so that corridors can be laid out by them.
static void revolve(cubs_document *document, cook_json step, cook_json name, double inner, double outer)
{
    const triple center = cook_cubs_point_or(cook_json_member(step, "center"), (triple){0});
    const triple axis = cook_cubs_direction_or(cook_json_member(step, "axis"), document->volume->up);
    const triple reference = cook_along_axis(fabs(axis.x) < 0.9 ? 0 : 2, 1);
    const triple outward =
        triple_unit_quick(triple_subtract(reference, triple_scale(axis, triple_dot(reference, axis))));
    const triple onward = triple_cross(outward, axis);
    const double height = cook_cubs_length(cook_json_member(step, "height"));
    const double degrees = cook_json_number_within_or(cook_json_member(step, "degrees"), 0, 360, 360);
    const double start = cook_json_number_within_or(cook_json_member(step, "start"), -360, 360, 0);
    const uint32_t size[3] = {
        (uint32_t)cook_json_integer_or(cook_json_member(step, "lanes"), 1, COOK_MOST_CUBS, 1),
        (uint32_t)cook_json_integer_or(cook_json_member(step, "floors"), 1, COOK_MOST_CUBS, 1),
        (uint32_t)cook_json_integer_or(cook_json_member(step, "segments"), 1, COOK_MOST_CUBS, inner > 0 ? 16 : 8)};
    if (degrees == 0 || degrees > 120.0 * size[2]) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Change \"segments\" or \"degrees\".",
                       "a segment must span more than 0 and at most 120 degrees");
    }
    cubs_block block = cook_cubs_begin_block(document, step, size);
    block.is_loop = degrees == 360;

    const double stretch = 1 / cook_direction(degrees / size[2] / 2).x;
    const uint32_t first[3] = {0};
    const uint32_t end[3] = {size[0] + 1, size[1] + 1, size[2] + 1};
    uint32_t at[3] = {0};
    do {
        const bool is_shared = (block.is_loop && at[2] == size[2]) || (inner == 0 && at[0] == 0 && at[2] > 0);
        const cook_vec2 turn = cook_direction(start + degrees * (at[2] - 0.5) / size[2]);
        const double radius = divide_span(inner, outer, at[0], size[0]) * stretch;
        triple position = triple_add(center, triple_scale(axis, divide_span(-height / 2, height / 2, at[1], size[1])));
        position = triple_add(position, triple_scale(outward, radius * turn.x));
        position = triple_add(position, triple_scale(onward, radius * turn.y));
        *cook_cubs_lattice_point(&block, at) = is_shared
                                                   ? *cook_cubs_lattice_point(&block, (uint32_t[3]){at[0], at[1], 0})
                                                   : cook_cubs_add_vertex(document, step, position);
    } while (cook_cubs_advance(at, first, end));
    cook_cubs_end_block(document, step, name, block);
}

#define ROUND_KEYS                                                                                                     \
    "center", "axis", "radius", "height", "segments", "lanes", "floors", "degrees", "start", CUBS_CUB_KEYS

void cook_cubs_ring(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"ring", "width", ROUND_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const double radius = cook_cubs_length(cook_json_member(step, "radius"));
    const double width = cook_cubs_length(cook_json_member(step, "width"));
    if (width / 2 >= radius) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Make it narrower or larger, or use a cylinder.",
                       "the ring is so wide that it has no hole");
    }
    revolve(document, step, cook_json_member(step, "ring"), radius - width / 2, radius + width / 2);
}

void cook_cubs_cylinder(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"cylinder", ROUND_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    revolve(document, step, cook_json_member(step, "cylinder"), 0, cook_cubs_length(cook_json_member(step, "radius")));
}
