// The steps that grow from a side: extrude and bridge. The new cubs keep the axes of those that they grow from, so the
// far end of an extrusion of +x is its own +x side, and +y stays the ceiling however it bends.
#include "cooker/base/limits.h"
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"

// One side of a grid of cubs.
typedef struct side_patch {
    uint32_t axis;
    int32_t sign;
    uint32_t size[2];      // in cubs, along the other two axes
    cook_indices vertices; // row by row
    triple center;
    triple normal;         // outward, of unit length
    bool is_anticlockwise; // whether rows, then columns, turn that way about the normal
} side_patch;

static triple patch_point(const cubs_document *document, const side_patch *patch, uint32_t u, uint32_t v)
{
    return document->volume->vertices.items[patch->vertices.items[u + (patch->size[0] + 1) * v]];
}

static triple patch_area(const cubs_document *document, const side_patch *patch, double *unsigned_area)
{
    triple area = {0};
    for (uint32_t v = 0; v < patch->size[1]; v++) {
        for (uint32_t u = 0; u < patch->size[0]; u++) {
            const triple quad = triple_cross(
                triple_subtract(patch_point(document, patch, u + 1, v + 1), patch_point(document, patch, u, v)),
                triple_subtract(patch_point(document, patch, u, v + 1), patch_point(document, patch, u + 1, v)));
            area = triple_add(area, quad);
            *unsigned_area += triple_length(quad);
        }
    }
    return area;
}

static side_patch read_patch(const cubs_document *document, cook_json text)
{
    cubs_selection selection = cook_cubs_select(document, text);
    if (selection.sign_count != 1 || selection.block.lattice == NULL) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "Name one side of six-sided cubs, as in \"hall:+x\".",
                       "\"%s\" is not a side that a tunnel can start from", cook_json_string(text));
    }
    side_patch patch = {.axis = selection.sign[0] != 0 ? 0 : selection.sign[1] != 0 ? 1 : 2};
    patch.sign = selection.sign[patch.axis];
    for (uint32_t axis = 0, count = 0; axis < 3; axis++) {
        if (axis != patch.axis) {
            patch.size[count++] = selection.end[axis] - selection.first[axis];
        }
    }
    patch.center = cook_cubs_selected_center(document, &selection);
    selection.block.is_loop = false;
    patch.vertices = cook_cubs_selected_vertices(document, &selection);
    double unsigned_area = 0;
    const triple area = patch_area(document, &patch, &unsigned_area);
    if (!(triple_length(area) > unsigned_area / 100)) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "Pick a part of it that faces one way, as in \"ring[3]:+x\".",
                       "\"%s\" has no area, or faces all ways at once", cook_json_string(text));
    }
    const cook_indices faces = cook_cubs_selected_faces(document, &selection);
    const cook_indices cubs = cook_cubs_selected_cubs(document, &selection);
    double outward = 0;
    for (size_t i = 0; i < faces.count; i++) {
        outward += triple_dot(area, triple_subtract(cook_face_center(document->volume, faces.items[i]),
                                                    cook_cub_center(document->volume, cubs.items[i])));
    }
    patch.is_anticlockwise = outward >= 0;
    patch.normal = triple_scale(triple_unit_quick(area), patch.is_anticlockwise ? 1 : -1);
    return patch;
}

static cubs_block begin_tunnel(cubs_document *document, cook_json step, const side_patch *patch, uint32_t steps)
{
    uint32_t size[3];
    for (uint32_t axis = 0, count = 0; axis < 3; axis++) {
        size[axis] = axis == patch->axis ? steps : patch->size[count++];
    }
    cubs_block block = cook_cubs_begin_block(document, step, size);
    block.length_axis = patch->axis;
    return block;
}

// The lattice point that lies `layer` steps on from a vertex of the patch.
static uint32_t *tunnel_point(const cubs_block *block, const side_patch *patch, uint32_t vertex, uint32_t layer)
{
    const uint32_t across[2] = {vertex % (patch->size[0] + 1), vertex / (patch->size[0] + 1)};
    uint32_t at[3];
    for (uint32_t axis = 0, count = 0; axis < 3; axis++) {
        at[axis] = axis != patch->axis ? across[count++] : patch->sign > 0 ? layer : block->size[axis] - layer;
    }
    return cook_cubs_lattice_point(block, at);
}

// Refuses a tunnel that has a cub inside out, as the inner wall of too tight a bend has. Every
// edge along a sound tunnel runs the same way as the line through the middle.
static void end_tunnel(cubs_document *document, cook_json step, const side_patch *patch, cubs_block block)
{
    const triple *positions = document->volume->vertices.items;
    for (uint32_t layer = 0; layer < block.size[patch->axis]; layer++) {
        triple onward = {0};
        for (uint32_t pass = 0; pass < 2; pass++) {
            for (uint32_t vertex = 0; vertex < patch->vertices.count; vertex++) {
                const triple edge = triple_subtract(positions[*tunnel_point(&block, patch, vertex, layer + 1)],
                                                    positions[*tunnel_point(&block, patch, vertex, layer)]);
                onward = pass == 0 ? triple_add(onward, edge) : onward;
                if (pass == 1 && !(triple_dot(edge, onward) > -1e-9 * triple_dot(onward, onward))) {
                    cook_cubs_fail(document, CODE_BAD_STEP, step, "Make it longer or narrower, or bend it less.",
                                   "the tunnel bends so tightly, or is so short, that step %u of it is inside out",
                                   layer + 1);
                }
            }
        }
    }
    cook_cubs_end_block(document, step, cook_json_member(step, "name"), block);
}

typedef struct extrusion {
    triple turn_axis;
    triple pitch_axis;
    double turn;
    double pitch;
} extrusion;

static triple bend(const extrusion *shape, triple vector, double fraction)
{
    return cook_rotate3(cook_rotate3(vector, shape->pitch_axis, shape->pitch * fraction), shape->turn_axis,
                        shape->turn * fraction);
}

// A tunnel turns about the level's up. One that starts straight up or down has no left, so it borrows its own first
// axis for up.
static extrusion read_bend(const cubs_document *document, cook_json step, const side_patch *patch)
{
    extrusion shape = {
        .turn_axis = document->volume->up,
        .turn = cook_json_number_within_or(cook_json_member(step, "turn"), -36000, 36000, 0),
        .pitch = cook_json_number_within_or(cook_json_member(step, "pitch"), -36000, 36000, 0),
    };
    if (fabs(triple_dot(patch->normal, shape.turn_axis)) > 0.999) {
        shape.turn_axis = triple_unit_quick(
            triple_subtract(patch_point(document, patch, patch->size[0], 0), patch_point(document, patch, 0, 0)));
    }
    shape.pitch_axis = triple_unit_quick(triple_cross(patch->normal, shape.turn_axis));
    return shape;
}

void cook_cubs_extrude(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"extrude", "name",  "distance", "steps", "turn",       "pitch",
                                       "twist",   "taper", "inset",    "shift", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const side_patch patch = read_patch(document, cook_json_member(step, "extrude"));
    const extrusion shape = read_bend(document, step, &patch);
    const double distance = cook_cubs_length(cook_json_member(step, "distance"));
    const uint32_t steps = (uint32_t)cook_json_integer_or(cook_json_member(step, "steps"), 1, COOK_MOST_CUBS, 1);
    const double twist = cook_json_number_within_or(cook_json_member(step, "twist"), -36000, 36000, 0);
    const double taper = cook_json_number_within_or(cook_json_member(step, "taper"), 0, 1000, 1);
    const double inset = cook_json_number_within_or(cook_json_member(step, "inset"), 0.001, 1, 1);
    const triple shift = cook_cubs_point_or(cook_json_member(step, "shift"), (triple){0});
    if (fabs(twist) > 45.0 * steps || fabs(shape.turn) + fabs(shape.pitch) > 90.0 * steps) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Raise \"steps\".",
                       "one step may twist by at most 45 degrees, and bend by at most 90");
    }
    const cubs_block block = begin_tunnel(document, step, &patch, steps);
    triple path = patch.center;
    for (uint32_t layer = 0; layer <= steps; layer++) {
        const double fraction = (double)layer / steps;
        const triple center = triple_add(path, triple_scale(shift, fraction));
        for (uint32_t vertex = 0; vertex < patch.vertices.count; vertex++) {
            const uint32_t source = patch.vertices.items[vertex];
            triple offset = triple_subtract(document->volume->vertices.items[source], patch.center);
            offset = triple_scale(offset, inset * (1 + (taper - 1) * fraction));
            offset = bend(&shape, cook_rotate3(offset, patch.normal, twist * fraction), fraction);
            *tunnel_point(&block, &patch, vertex, layer) =
                layer == 0 && inset == 1 ? source : cook_cubs_add_vertex(document, step, triple_add(center, offset));
        }
        // Each step is a chord of the arc, so the end of a turn does not depend on how many steps it takes.
        const double half_turn = sqrt(shape.turn * shape.turn + shape.pitch * shape.pitch) / steps / 2;
        const double chord = half_turn > 1e-6 ? cook_direction(half_turn).y / (half_turn * COOK_RADIANS_PER_DEGREE) : 1;
        path =
            triple_add(path, triple_scale(bend(&shape, patch.normal, (layer + 0.5) / steps), chord * distance / steps));
    }
    end_tunnel(document, step, &patch, block);
}

// The vertex of `to` that a vertex of `from` meets. Bit 0 of `way` swaps rows and columns, and bits 1 and 2 reverse
// them.
static uint32_t matched_vertex(const side_patch *from, const side_patch *to, uint32_t way, uint32_t vertex)
{
    const uint32_t across[2] = {vertex % (from->size[0] + 1), vertex / (from->size[0] + 1)};
    const uint32_t u = across[way & 1];
    const uint32_t v = across[~way & 1];
    return to->vertices
        .items[((way & 2) != 0 ? to->size[0] - u : u) + (to->size[0] + 1) * ((way & 4) != 0 ? to->size[1] - v : v)];
}

// Where an offset from the middle of one side points, once it is carried round the bend to the other.
static triple carry(const side_patch *from, const side_patch *to, triple offset)
{
    // Two reflections make a rotation: one across the span, and one that brings the direction into line.
    const triple span = triple_unit_quick(triple_subtract(to->center, from->center));
    const triple direction = triple_subtract(from->normal, triple_scale(span, 2 * triple_dot(span, from->normal)));
    const triple rest = triple_unit_quick(triple_add(direction, to->normal));
    const triple once = triple_subtract(offset, triple_scale(span, 2 * triple_dot(span, offset)));
    return triple_subtract(once, triple_scale(rest, 2 * triple_dot(rest, once)));
}

// Of the ways to lay one side on the other that do not turn the tunnel inside out, the one that twists it least.
static uint32_t choose_way(const cubs_document *document, cook_json step, const side_patch *from, const side_patch *to)
{
    const triple *positions = document->volume->vertices.items;
    uint32_t best = CUBBY_NONE;
    double best_score = 0;
    for (uint32_t way = 0; way < 8; way++) {
        const bool mirrors = ((way ^ way >> 1 ^ way >> 2) & 1) != 0;
        if (from->size[way & 1] != to->size[0] || from->size[~way & 1] != to->size[1] ||
            mirrors != (from->is_anticlockwise == to->is_anticlockwise)) {
            continue;
        }
        double score = 0;
        for (uint32_t vertex = 0; vertex < from->vertices.count; vertex++) {
            score += triple_dot(carry(from, to, triple_subtract(positions[from->vertices.items[vertex]], from->center)),
                                triple_subtract(positions[matched_vertex(from, to, way, vertex)], to->center));
        }
        if (best == CUBBY_NONE || score > best_score) {
            best = way;
            best_score = score;
        }
    }
    if (best == CUBBY_NONE) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Pick as many cubs at each end, as in \"hall[0,0,1]:+x\".",
                       "one side is %u by %u cubs, and the other %u by %u", from->size[0], from->size[1], to->size[0],
                       to->size[1]);
    }
    return best;
}

// A cubic curve that leaves one side and meets the other square on. With no `curve` it is a straight line.
static triple curve_point(triple start, triple end, const side_patch ends[2], double curve, double t)
{
    const triple span = triple_subtract(end, start);
    const double length = triple_length(span);
    const triple leaving = triple_subtract(triple_scale(ends[0].normal, length), span);
    const triple arriving = triple_add(triple_scale(ends[1].normal, length), span);
    const triple bulge = triple_add(triple_scale(leaving, 1 - t), triple_scale(arriving, t));
    return triple_add(cook_mix3(start, end, t), triple_scale(bulge, curve * t * (1 - t)));
}

void cook_cubs_bridge(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"bridge", "name", "steps", "curve", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const cook_json sides = cook_json_member(step, "bridge");
    if (cook_json_count(sides) != 2) {
        cook_json_fail(sides, "Write it as [\"hall:+x\", \"dock:-x\"].", "a bridge needs two sides");
    }
    const cook_json first = cook_json_first_item(sides);
    const side_patch ends[2] = {read_patch(document, first), read_patch(document, cook_json_next(first))};
    const uint32_t steps = (uint32_t)cook_json_integer_or(cook_json_member(step, "steps"), 1, COOK_MOST_CUBS, 1);
    const double curve = cook_json_number_within_or(cook_json_member(step, "curve"), 0, 4, 1);
    const uint32_t way = choose_way(document, step, &ends[0], &ends[1]);
    const cubs_block block = begin_tunnel(document, step, &ends[0], steps);
    for (uint32_t layer = 0; layer <= steps; layer++) {
        for (uint32_t vertex = 0; vertex < ends[0].vertices.count; vertex++) {
            const uint32_t start = ends[0].vertices.items[vertex];
            const uint32_t end = matched_vertex(&ends[0], &ends[1], way, vertex);
            const triple *positions = document->volume->vertices.items;
            const triple point = curve_point(positions[start], positions[end], ends, curve, (double)layer / steps);
            *tunnel_point(&block, &ends[0], vertex, layer) = layer == 0 ? start
                                                             : layer == steps
                                                                 ? end
                                                                 : cook_cubs_add_vertex(document, step, point);
        }
    }
    const triple second_center = curve_point(ends[0].center, ends[1].center, ends, curve, 1.0 / steps);
    const triple last_center = curve_point(ends[0].center, ends[1].center, ends, curve, 1 - 1.0 / steps);
    if (!(triple_dot(triple_subtract(second_center, ends[0].center), ends[0].normal) > 0) ||
        !(triple_dot(triple_subtract(last_center, ends[1].center), ends[1].normal) > 0)) {
        cook_cubs_fail(document, CODE_BAD_STEP, step,
                       "Pick sides that face each other, or raise \"steps\" to curve round.",
                       "the bridge would run back into a cub that it joins");
    }
    end_tunnel(document, step, &ends[0], block);
}
