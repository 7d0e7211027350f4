// Quake 3's patches: grids of biquadratic Bezier pieces, cut into flat polygons. A whole row or column of pieces is cut
// alike, so that no cracks open between them.
#include "cooker/import/brushes/level.h"

#define PATCH_TOLERANCE 2.0 // how far a curve may stray from its chords, in units

enum {
    MOST_CUTS = 16, // of one piece, each way
};

// A position along one side of a patch: the first of a piece's three control points, and how far along that piece.
typedef struct patch_stop {
    uint32_t first;
    double fraction;
} patch_stop;

typedef COOK_ARRAY(patch_stop) patch_stops;

// The steps through the control points, along a side and across it.
typedef struct patch_side {
    uint32_t count;
    size_t stride;
} patch_side;

static patch_stops choose_stops(cook_context *cook, const triple *controls, patch_side along, patch_side across)
{
    patch_stops stops = {0};
    for (uint32_t first = 0; first + 2 < along.count; first += 2) {
        // A parabola is a quarter of its second difference from its chord, and each halving quarters that.
        double stray = 0;
        for (uint32_t other = 0; other < across.count; other++) {
            const triple *start = controls + first * along.stride + other * across.stride;
            const triple bend = triple_step(triple_add(start[0], start[2 * along.stride]), start[along.stride], -2);
            stray = larger_double(stray, triple_length(bend) / 4);
        }
        uint32_t cuts = 1;
        while (cuts < MOST_CUTS && stray > PATCH_TOLERANCE * cuts * cuts) {
            cuts *= 2;
        }
        for (uint32_t cut = first > 0; cut <= cuts; cut++) {
            COOK_PUSH(cook, stops, (patch_stop){first, (double)cut / cuts});
        }
    }
    return stops;
}

// The same bits whichever way the curve is run, so that patches that share an edge meet.
static triple on_curve(const triple *controls, size_t stride, double t)
{
    const triple ends =
        triple_add(triple_scale(controls[0], (1 - t) * (1 - t)), triple_scale(controls[2 * stride], t * t));
    return triple_step(ends, controls[stride], 2 * t * (1 - t));
}

static triple on_patch(const triple *controls, size_t columns, patch_stop row, patch_stop column)
{
    triple curve[3];
    for (size_t i = 0; i < 3; i++) {
        curve[i] = on_curve(controls + (row.first + i) * columns + column.first, 1, column.fraction);
    }
    return on_curve(curve, 1, row.fraction);
}

void cook_map_add_patch(map_level *build, const map_brush *patch, const source_skin *skin)
{
    cook_context *cook = build->cook;
    const triple *controls = build->map->controls.items + patch->first_control;
    const patch_side down = {patch->rows, patch->columns};
    const patch_side across = {patch->columns, 1};
    const patch_stops rows = choose_stops(cook, controls, down, across);
    const patch_stops columns = choose_stops(cook, controls, across, down);
    for (size_t row = 1; row < rows.count; row++) {
        for (size_t column = 1; column < columns.count; column++) {
            const triple corners[4] = {
                on_patch(controls, patch->columns, rows.items[row - 1], columns.items[column - 1]),
                on_patch(controls, patch->columns, rows.items[row - 1], columns.items[column]),
                on_patch(controls, patch->columns, rows.items[row], columns.items[column]),
                on_patch(controls, patch->columns, rows.items[row], columns.items[column - 1]),
            };
            cook_add_body_polygon(cook, &build->level->carving, corners, 4, skin);
        }
    }
    cook_free(cook, rows.items);
    cook_free(cook, columns.items);
}
