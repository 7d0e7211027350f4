// The surround step: open space round all that is built so far, with the sky beyond it.
//
// Each cub is wrapped in a box, grown by the hull's thickness and out to a grid. The space is then cut along the boxes'
// planes until each part is all hull or all air. Every cut is along an axis, so parts meet exactly.
// Solids are not wrapped: the air yields to them when it is carved, so they are a hull of their own shape.
#include "cooker/base/limits.h"
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"

typedef COOK_ARRAY(cook_box) box_list;

typedef struct surrounding {
    cubs_document *document;
    cook_json step;
    cook_box sky;
} surrounding;

static cook_box box_of_faces(const source_volume *volume, uint32_t first, uint32_t count)
{
    cook_box box = cook_empty_box();
    for (uint32_t face = first; face < first + count; face++) {
        for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
            cook_grow_box(&box, cook_face_corner(volume, face, corner));
        }
    }
    return box;
}

static bool boxes_overlap(const cook_box *a, const cook_box *b)
{
    bool overlap = true;
    for (size_t axis = 0; axis < 3; axis++) {
        overlap &= a->low[axis] < b->high[axis] && b->low[axis] < a->high[axis];
    }
    return overlap;
}

// A box for each cub, by its number. One that has been removed gets an empty box.
static box_list wrap_cubs(const cubs_document *document, double thickness, double grid)
{
    box_list boxes = {0};
    for (size_t index = 0; index < document->volume->cubs.count; index++) {
        const source_cub *cub = &document->volume->cubs.items[index];
        cook_box box = box_of_faces(document->volume, cub->first_face, cub->face_count);
        for (size_t axis = 0; axis < 3; axis++) {
            // The small allowance keeps rounding error from costing a whole step of the grid.
            box.low[axis] = grid * floor((box.low[axis] - thickness) / grid + 1e-9);
            box.high[axis] = grid * ceil((box.high[axis] + thickness) / grid - 1e-9);
        }
        COOK_PUSH(document->cook, boxes, box);
    }
    for (size_t i = 0; i < document->removed.count; i++) {
        boxes.items[document->removed.items[i]] = cook_empty_box();
    }
    return boxes;
}

// Cuts the hull back to a side, so that it meets the space outside. Returns a thin box just beyond the side.
static cook_box open_side(const cubs_document *document, cook_json text, uint32_t cub, uint32_t face, cook_box *hull)
{
    cook_box beyond = box_of_faces(document->volume, face, 1);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double plane = beyond.low[axis];
        const double slack = 1e-9 * (1 + fabs(plane));
        if (beyond.high[axis] - plane > slack) {
            continue;
        }
        const bool faces_up = plane > cook_coordinate(cook_cub_center(document->volume, cub), axis);
        // Openings that are level but for rounding must share one plane, or slivers would lie between them.
        const double snapped = floor(plane * 65536 + 0.5) / 65536;
        *(faces_up ? &hull->high[axis] : &hull->low[axis]) = snapped;
        beyond.low[axis] = faces_up ? snapped : snapped - slack;
        beyond.high[axis] = faces_up ? snapped + slack : snapped;
        return beyond;
    }
    cook_cubs_fail(document, CODE_BAD_STEP, text, "End the corridor square to the x, y or z axis.",
                   "the opening \"%s\" is slanted", cook_json_string(text));
}

// The first pass cuts the hull back at every opening, and the second checks that no other part of it is in the way.
static void cut_openings(const cubs_document *document, cook_json text, const box_list *hull, bool checks)
{
    const cubs_selection selection = cook_cubs_select(document, text);
    if ((selection.sign_count != 1 && selection.face == CUBBY_NONE) || selection.corner != CUBBY_NONE) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "End it with one side, as in \"dock:+x\".",
                       "\"%s\" is not a side", cook_json_string(text));
    }
    const cook_indices cubs = cook_cubs_selected_cubs(document, &selection);
    const cook_indices faces = cook_cubs_selected_faces(document, &selection);
    for (size_t i = 0; i < faces.count; i++) {
        const cook_box beyond = open_side(document, text, cubs.items[i], faces.items[i], &hull->items[cubs.items[i]]);
        for (size_t other = 0; checks && other < hull->count; other++) {
            if (boxes_overlap(&beyond, &hull->items[other])) {
                cook_cubs_fail(document, CODE_BAD_STEP, text,
                               "Extrude it further in one step, or make \"hull\" or \"grid\" smaller.",
                               "the opening \"%s\" is buried in the hull of cub %zu", cook_json_string(text), other);
            }
        }
    }
}

static void add_air(const surrounding *space, const cook_box *box)
{
    cubs_document *document = space->document;
    cook_cubs_check_room(document, space->step, 1);
    uint32_t corners[8];
    for (uint32_t corner = 0; corner < 8; corner++) {
        const triple position = {((corner & 1) != 0 ? box->high : box->low)[0],
                                 ((corner & 2) != 0 ? box->high : box->low)[1],
                                 ((corner & 4) != 0 ? box->high : box->low)[2]};
        corners[corner] = cook_cubs_add_vertex(document, space->step, position);
    }
    const uint32_t cub = cook_add_hexahedron(document->cook, document->volume, corners);
    source_face *faces = &document->volume->faces.items[document->volume->cubs.items[cub].first_face];
    for (size_t axis = 0; axis < 3; axis++) {
        faces[2 * axis].sky = box->low[axis] == space->sky.low[axis];
        faces[2 * axis + 1].sky = box->high[axis] == space->sky.high[axis];
    }
}

typedef struct cutting_plane {
    uint32_t axis;
    double position;
    double score;
} cutting_plane;

static void consider(cutting_plane *best, const cook_box *region, uint32_t axis, double position, double bonus)
{
    const double below = position - region->low[axis];
    const double above = region->high[axis] - position;
    const double score = (below < above ? below : above) * bonus;
    if (score > best->score) {
        *best = (cutting_plane){axis, position, score};
    }
}

// Takes off empty space first, which makes few and large parts; otherwise the plane nearest the middle, which keeps
// the recursion shallow. A score of 0 means that no plane crosses the region.
static cutting_plane choose_plane(const cook_box *region, const box_list *hull)
{
    cutting_plane best = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = 0; i < hull->count; i++) {
            const cook_box *box = &hull->items[i];
            consider(&best, region, axis, box->low[axis], 1);
            consider(&best, region, axis, box->high[axis], 1);
            low = box->low[axis] < low ? box->low[axis] : low;
            high = box->high[axis] > high ? box->high[axis] : high;
        }
        consider(&best, region, axis, low, 1e9);
        consider(&best, region, axis, high, 1e9);
    }
    return best;
}

static void fill_region(const surrounding *space, cook_box region, const box_list *candidates)
{
    cook_context *cook = space->document->cook;
    box_list hull = {0};
    bool is_solid = false;
    for (size_t i = 0; i < candidates->count && !is_solid; i++) {
        const cook_box *box = &candidates->items[i];
        if (boxes_overlap(box, &region)) {
            COOK_PUSH(cook, hull, *box);
            is_solid = cook_box_holds(box, (triple){region.low[0], region.low[1], region.low[2]}, 0) &&
                       cook_box_holds(box, (triple){region.high[0], region.high[1], region.high[2]}, 0);
        }
    }
    if (hull.count == 0) {
        add_air(space, &region);
    } else if (!is_solid) {
        const cutting_plane plane = choose_plane(&region, &hull);
        cook_box upper = region;
        upper.low[plane.axis] = plane.position;
        region.high[plane.axis] = plane.position;
        cook_progress(cook, "surround", 0);
        fill_region(space, region, &hull);
        fill_region(space, upper, &hull);
    }
    cook_free(cook, hull.items);
}

static cook_box box_of_sky(const box_list *hull, double margin)
{
    cook_box sky = cook_empty_box();
    for (size_t i = 0; i < hull->count; i++) {
        const cook_box *box = &hull->items[i];
        if (box->low[0] <= box->high[0]) {
            cook_grow_box(&sky, (triple){box->low[0] - margin, box->low[1] - margin, box->low[2] - margin});
            cook_grow_box(&sky, (triple){box->high[0] + margin, box->high[1] + margin, box->high[2] + margin});
        }
    }
    return sky;
}

void cook_cubs_surround(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"surround", "margin", "hull", "grid", "openings", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const double margin = cook_json_number_within(cook_json_member(step, "margin"), 0.001, COOK_MOST_COORDINATE);
    const bool has_hull = cook_json_number_within_or(cook_json_member(step, "hull"), 0, COOK_MOST_COORDINATE, 1) > 0;
    const double thickness =
        has_hull ? cook_json_number_within_or(cook_json_member(step, "hull"), 0.001, COOK_MOST_COORDINATE, 1) : 0;
    const double grid = cook_json_number_within_or(cook_json_member(step, "grid"), 0.001, COOK_MOST_COORDINATE,
                                                   has_hull ? thickness : 1.0 / 1024);
    const box_list hull = wrap_cubs(document, thickness, grid);
    const surrounding space = {.document = document, .step = step, .sky = box_of_sky(&hull, margin)};
    if (space.sky.low[0] > space.sky.high[0]) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Put it after the steps that build.",
                       "there is nothing to surround");
    }
    const cook_json openings = cook_json_member(step, "openings");
    if (!has_hull && cook_json_exists(openings)) {
        cook_json_fail(openings, "Leave it out: any air that reaches out of the solids is open.",
                       "there is no hull to open");
    }
    if (!has_hull) {
        cook_cubs_need_carving(document, step);
    }
    for (size_t i = 0; i < hull.count; i++) {
        hull.items[i] = has_hull && !document->volume->cubs.items[i].solid ? hull.items[i] : cook_empty_box();
    }
    for (uint32_t pass = 0; pass < 2; pass++) {
        CUBS_SELECTORS (text, openings) {
            cut_openings(document, text, &hull, pass == 1);
        }
    }
    cubs_block block = {.first_cub = (uint32_t)document->volume->cubs.count, .size = {1, 1, 0}, .length_axis = 2};
    fill_region(&space, space.sky, &hull);
    block.size[2] = (uint32_t)document->volume->cubs.count - block.first_cub;
    cook_cubs_end_block(document, step, cook_json_member(step, "surround"), block);
    for (size_t i = block.first_cub; i < document->volume->cubs.count; i++) {
        document->volume->cubs.items[i].yields = true;
    }
}
