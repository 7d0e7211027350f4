// The plan of a 3D level. Cells are painted from the lowest up, in bands of height, each lighter than the one below.
#include "cooker/inspect/view/plan.h"

enum {
    BAND_COUNT = 12,
};

typedef struct band {
    view_plan *plan;
    const cubby_vec3 *vertices;
    cook_indices cells;
} band;

static view_color mix(view_color from, view_color to, double fraction)
{
    view_color mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const double channel = ((from >> shift) & 0xFF) * (1 - fraction) + ((to >> shift) & 0xFF) * fraction;
        mixed |= (uint32_t)(channel + 0.5) << shift;
    }
    return mixed;
}

static triple inward_normal(const band *part, const uint32_t *triangle)
{
    const triple corner = triple_from3(part->vertices[triangle[0]]);
    return triple_unit_quick(triple_cross(triple_subtract(triple_from3(part->vertices[triangle[1]]), corner),
                                          triple_subtract(triple_from3(part->vertices[triangle[2]]), corner)));
}

// The triangles that face up cover a cell's outline from above exactly once. Open air hides nothing, so it may be left
// out.
static void fill_cell(const band *part, const cubby_cell3 *cell, bool only_floors)
{
    for (uint32_t i = 0; i < cell->side_count; i++) {
        cubby_side3 side;
        cubby_get_side3(part->plan->level, cell->first_side + i, NULL, &side);
        if (only_floors && side.material == CUBBY_NONE) {
            continue;
        }
        for (const uint32_t *at = side.triangles; at < side.triangles + 3 * side.triangle_count; at += 3) {
            if (triple_dot(inward_normal(part, at), part->plan->up) > 0) {
                const cook_vec2 corners[] = {cook_view_project(part->plan, part->vertices[at[0]]),
                                             cook_view_project(part->plan, part->vertices[at[1]]),
                                             cook_view_project(part->plan, part->vertices[at[2]])};
                cook_view_add_ring(&part->plan->picture, corners, 3, true);
            }
        }
    }
}

// Fills the floors of the band, or else the cells that hold some materials.
static void fill_cells(const band *part, cubby_mask materials)
{
    for (size_t i = 0; i < part->cells.count; i++) {
        cubby_cell3 cell;
        cubby_get_cell3(part->plan->level, part->cells.items[i], NULL, &cell);
        if (materials == 0 || (cell.materials & materials) != 0) {
            fill_cell(part, &cell, materials == 0);
        }
    }
}

static bool has_edge(const cubby_side3 *side, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < 3 * side->triangle_count; i++) {
        if (side->triangles[i] == from && side->triangles[i - i % 3 + (i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

// Floors and ceilings are left out: their edges are those of the sides around them.
static void stroke_side(const band *part, const cubby_side3 *side)
{
    if (side->triangle_count == 0 || fabs(triple_dot(inward_normal(part, side->triangles), part->plan->up)) > 0.7) {
        return;
    }
    for (uint32_t i = 0; i < 3 * side->triangle_count; i++) {
        const uint32_t from = side->triangles[i];
        const uint32_t to = side->triangles[i - i % 3 + (i + 1) % 3];
        if (!has_edge(side, to, from)) {
            cook_view_add_line(&part->plan->picture, cook_view_project(part->plan, part->vertices[from]),
                               cook_view_project(part->plan, part->vertices[to]));
        }
    }
}

// Strokes are numbered by material, and these follow.
enum {
    STROKE_PORTAL = 64,
    STROKE_SKY,
    STROKE_GATE,
    STROKE_COUNT,
};

static uint32_t stroke_of(const cubby_side3 *side)
{
    if (side->gate != CUBBY_NONE) {
        return STROKE_GATE;
    }
    if (side->kind == CUBBY_SIDE_SKY) {
        return STROKE_SKY;
    }
    return side->material < STROKE_PORTAL ? side->material : STROKE_PORTAL;
}

static void stroke_sides(const band *part, const cook_indices *sides, view_style style, const char *key)
{
    cook_view_begin(&part->plan->picture, "sides", style);
    for (size_t i = 0; i < sides->count; i++) {
        cubby_side3 side;
        cubby_get_side3(part->plan->level, sides->items[i], NULL, &side);
        stroke_side(part, &side);
    }
    cook_view_add_key(part->plan, VIEW_SYMBOL_LINE, key);
}

static void draw_sides(const band *part)
{
    view_plan *plan = part->plan;
    cook_indices strokes[STROKE_COUNT] = {0};
    for (size_t i = 0; i < part->cells.count; i++) {
        cubby_cell3 cell;
        cubby_get_cell3(plan->level, part->cells.items[i], NULL, &cell);
        for (uint32_t index = cell.first_side; index < cell.first_side + cell.side_count; index++) {
            cubby_side3 side;
            cubby_get_side3(plan->level, index, NULL, &side);
            cook_indices *sides = &strokes[stroke_of(&side)];
            COOK_PUSH(plan->picture.cook, *sides, index);
        }
    }
    if ((plan->options.hidden & CUBBY_PICTURE_PART_PORTALS) == 0) {
        stroke_sides(part, &strokes[STROKE_PORTAL], (view_style){.stroke = 0x6C8FB860, .width = 0.6}, "portal");
    }
    stroke_sides(part, &strokes[STROKE_SKY], (view_style){.stroke = 0x7CC4F5FF, .width = 1.2}, "sky");
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(plan->level, i, &material); i++) {
        const view_style style = {.stroke = mix(cook_view_material_color(plan->level, i), VIEW_INK, 0.25),
                                  .width = 1.2};
        stroke_sides(part, &strokes[i], style, material.name);
    }
    stroke_sides(part, &strokes[STROKE_GATE], (view_style){.stroke = VIEW_GATE, .width = 3}, "gate");
}

static void draw_band(const band *part, double height, const char *key)
{
    view_plan *plan = part->plan;
    // What lies beneath shows through.
    cook_view_begin(&plan->picture, "cells",
                    (view_style){.fill = view_fade(mix(0x7F9CC4FF, 0xF3E3B8FF, height), 0x80)});
    fill_cells(part, 0);
    if (key != NULL) {
        cook_view_add_key(plan, VIEW_SYMBOL_AREA, key);
    }
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(plan->level, i, &material); i++) {
        cook_view_begin(&plan->picture, "filled",
                        (view_style){.fill = view_fade(cook_view_material_color(plan->level, i), 0x90)});
        fill_cells(part, (cubby_mask)1 << i);
        cook_view_add_key(plan, VIEW_SYMBOL_AREA, cook_format(plan->picture.cook, "filled with %s", material.name));
    }
    draw_sides(part);
}

static double floor_height(const view_plan *plan, const cubby_cell3 *cell)
{
    return fmin(triple_dot(triple_from3(cell->minimum), plan->up), triple_dot(triple_from3(cell->maximum), plan->up));
}

void cook_view_draw_volume(view_plan *plan)
{
    double lowest = INFINITY;
    double highest = -INFINITY;
    cubby_cell3 cell;
    for (uint32_t i = 0; cubby_get_cell3(plan->level, i, NULL, &cell); i++) {
        lowest = fmin(lowest, floor_height(plan, &cell));
        highest = fmax(highest, floor_height(plan, &cell));
    }
    band bands[BAND_COUNT] = {0};
    for (uint32_t i = 0; cubby_get_cell3(plan->level, i, NULL, &cell); i++) {
        const double height = highest > lowest ? (floor_height(plan, &cell) - lowest) / (highest - lowest) : 1;
        band *part = &bands[(size_t)(fmin(fmax(height, 0), 1) * (BAND_COUNT - 1) + 0.5)];
        COOK_PUSH(plan->picture.cook, part->cells, i);
    }
    const char *keys[BAND_COUNT] = {"lowest floor", [BAND_COUNT - 1] = highest > lowest ? "highest floor" : "floor"};
    size_t vertex_count = 0;
    for (size_t i = 0; i < BAND_COUNT; i++) {
        bands[i].plan = plan;
        bands[i].vertices = cubby_get_vertices3(plan->level, &vertex_count);
        draw_band(&bands[i], (double)i / (BAND_COUNT - 1), keys[i]);
    }
}
