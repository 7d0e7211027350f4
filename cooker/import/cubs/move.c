// The move step. Whatever lies on the thing that moves goes with it, so neighbours stay joined.
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/polyhedron.h"

// A triangle, or with corners repeated, a segment or a point.
typedef struct moved_part {
    triple corners[3];
} moved_part;

typedef COOK_ARRAY(moved_part) moved_parts;

static bool lies_on(const moved_part *part, triple point, double tolerance)
{
    const triple *corners = part->corners;
    const triple normal = triple_unit_quick(
        triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0])));
    const triple offset = triple_subtract(point, corners[0]);
    if (fabs(triple_dot(normal, offset)) > tolerance) {
        return false;
    }
    bool is_within = true;
    for (size_t i = 0; i < 3; i++) {
        const triple from = corners[i];
        const triple to = corners[(i + 1) % 3];
        if (cook_distance_to_segment3(point, from, to) <= tolerance) {
            return true;
        }
        is_within &= triple_dot(normal, triple_cross(triple_subtract(to, from), triple_subtract(point, from))) > 0;
    }
    return is_within;
}

static void add_parts(const cubs_document *document, const cubs_selection *selection, moved_parts *parts)
{
    const source_volume *volume = document->volume;
    if (selection->sign_count >= 2 || selection->corner != CUBBY_NONE) {
        cubs_selection open = *selection;
        open.block.is_loop = false;
        const cook_indices line = cook_cubs_selected_vertices(document, &open);
        for (size_t i = 0; i < line.count; i++) {
            const triple to = volume->vertices.items[line.items[i]];
            COOK_PUSH(document->cook, *parts, (moved_part){{volume->vertices.items[line.items[i - (i > 0)]], to, to}});
        }
        cook_free(document->cook, line.items);
        return;
    }
    cubs_selection skin = *selection;
    skin.all_sides |= selection->sign_count == 0;
    const cook_indices faces = cook_cubs_selected_faces(document, &skin);
    for (size_t i = 0; i < faces.count; i++) {
        const uint32_t face = faces.items[i];
        const triple center = cook_face_center(volume, face);
        for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
            COOK_PUSH(document->cook, *parts,
                      (moved_part){{center, cook_face_corner(volume, face, corner),
                                    cook_face_corner(volume, face, corner + 1)}});
        }
    }
    cook_free(document->cook, faces.items);
}

// Which of 2^32 slices of a box, along an axis, a coordinate is in or nearest to.
static uint64_t slice_of(const cook_box *box, uint32_t axis, double coordinate)
{
    const double length = box->high[axis] - box->low[axis];
    const double share = length > 0 ? (coordinate - box->low[axis]) / length : 0;
    return share > 0 ? (uint64_t)(smaller_double(share, 1) * UINT32_MAX) : 0;
}

static size_t first_from(const cook_keyed *sorted, size_t count, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        low = sorted[middle].key < key ? middle + 1 : low;
        count = sorted[middle].key < key ? count : middle;
    }
    return low;
}

// The other vertices in the parts' box are sorted along its longest side, so that each part meets only those beside it.
static void flag_touching(const cubs_document *document, const moved_parts *parts, const cook_box *box, bool *moves)
{
    const source_volume *volume = document->volume;
    const double tolerance = cook_import_tolerance(volume, box);
    uint32_t axis = 0;
    for (uint32_t other = 1; other < 3; other++) {
        axis = box->high[other] - box->low[other] > box->high[axis] - box->low[axis] ? other : axis;
    }
    COOK_ARRAY(cook_keyed) others = {0};
    for (uint32_t vertex = 0; vertex < volume->vertices.count; vertex++) {
        const triple point = volume->vertices.items[vertex];
        if (!moves[vertex] && cook_box_holds(box, point, tolerance)) {
            COOK_PUSH(document->cook, others, (cook_keyed){slice_of(box, axis, cook_coordinate(point, axis)), vertex});
        }
    }
    cook_sort_keyed(document->cook, others.items, others.count);
    for (size_t part = 0; part < parts->count && others.count > 0; part++) {
        cook_box bounds = cook_empty_box();
        for (size_t corner = 0; corner < 3; corner++) {
            cook_grow_box(&bounds, parts->items[part].corners[corner]);
        }
        const uint64_t last = slice_of(box, axis, bounds.high[axis] + 2 * tolerance);
        size_t at = first_from(others.items, others.count, slice_of(box, axis, bounds.low[axis] - 2 * tolerance));
        for (; at < others.count && others.items[at].key <= last; at++) {
            const uint32_t vertex = others.items[at].value;
            const triple point = volume->vertices.items[vertex];
            moves[vertex] = moves[vertex] || (cook_box_holds(&bounds, point, 2 * tolerance) &&
                                              lies_on(&parts->items[part], point, tolerance));
        }
    }
    cook_free(document->cook, others.items);
}

// Flags the vertices that a step selects and those that lie on them, and returns the middle of the selected ones.
static triple find_moving(const cubs_document *document, cook_json selectors, bool is_alone, bool *moves)
{
    const source_volume *volume = document->volume;
    moved_parts parts = {0};
    cook_indices chosen = {0};
    cook_box box = cook_empty_box();
    CUBS_SELECTORS (text, selectors) {
        const cubs_selection selection = cook_cubs_select(document, text);
        const cook_indices vertices = cook_cubs_selected_vertices(document, &selection);
        for (size_t i = 0; i < vertices.count; i++) {
            if (!moves[vertices.items[i]]) {
                moves[vertices.items[i]] = true;
                COOK_PUSH(document->cook, chosen, vertices.items[i]);
                cook_grow_box(&box, volume->vertices.items[vertices.items[i]]);
            }
        }
        add_parts(document, &selection, &parts);
        cook_free(document->cook, vertices.items);
    }
    if (chosen.count == 0) {
        cook_json_fail(selectors, "Name a cub, a side, an edge or a vertex.", "there is nothing to move");
    }
    if (!is_alone) {
        flag_touching(document, &parts, &box, moves);
    }
    const triple center = cook_mean_position(volume, chosen.items, chosen.count);
    cook_free(document->cook, chosen.items);
    cook_free(document->cook, parts.items);
    return center;
}

// One number, or one for each axis.
static triple read_scale(cook_json scale)
{
    if (cook_json_kind_of(scale) != COOK_JSON_ARRAY) {
        const double factor = cook_json_number_within_or(scale, 0, 1000, 1);
        return (triple){factor, factor, factor};
    }
    COOK_JSON_ITEMS (factor, scale) {
        cook_json_number_within(factor, 0, 1000);
    }
    return cook_cubs_point(scale);
}

void cook_cubs_move(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"move", "by", "to", "scale", "turn", "axis", "alone", "comment"};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    source_volume *volume = document->volume;
    bool *moves = COOK_NEW(document->cook, bool, volume->vertices.count);
    const bool is_alone = cook_json_bool_or(cook_json_member(step, "alone"), false);
    const triple center = find_moving(document, cook_json_member(step, "move"), is_alone, moves);
    const triple target = cook_cubs_point_or(cook_json_member(step, "to"), center);
    const triple by =
        triple_add(triple_subtract(target, center), cook_cubs_point_or(cook_json_member(step, "by"), (triple){0}));
    const triple scale = read_scale(cook_json_member(step, "scale"));
    const double turn = cook_json_number_within_or(cook_json_member(step, "turn"), -360, 360, 0);
    const triple axis = cook_cubs_direction_or(cook_json_member(step, "axis"), volume->up);
    for (size_t vertex = 0; vertex < volume->vertices.count; vertex++) {
        if (!moves[vertex]) {
            continue;
        }
        triple point = volume->vertices.items[vertex];
        if (scale.x != 1 || scale.y != 1 || scale.z != 1 || turn != 0) {
            const triple offset = triple_subtract(point, center);
            const triple scaled = {offset.x * scale.x, offset.y * scale.y, offset.z * scale.z};
            point = triple_add(center, cook_rotate3(scaled, axis, turn));
        }
        volume->vertices.items[vertex] = triple_add(point, by);
        cook_cubs_check_position(document, step, volume->vertices.items[vertex]);
    }
    cook_free(document->cook, moves);
}
