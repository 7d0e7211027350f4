// The cells of a 2D level.
#include "cooker/inspect/view/plan.h"

typedef struct plane_view {
    view_plan *plan;
    cook_indices by_material[64]; // the cells that each fills
    cook_indices with_walls[64];  // and those on whose edges it stands
    cook_indices with_platforms;
    cook_indices sensors;
    cook_indices gates[2]; // closed, then open
    cook_indices open;     // every cell that no solid material fills
} plane_view;

typedef enum edge_kind {
    EDGE_OUTLINE,
    EDGE_PORTAL,
    EDGE_WALL,
    EDGE_PLATFORM,
} edge_kind;

static void sort_cell(plane_view *view, uint32_t index, const cubby_cell2 *cell)
{
    cook_context *cook = view->plan->picture.cook;
    cubby_mask walls = 0;
    cubby_mask platforms = 0;
    for (uint32_t edge = 0; edge < cell->vertex_count; edge++) {
        walls |= cell->walls[edge];
        platforms |= cell->platforms[edge];
    }
    for (uint32_t material = 0; material < view->plan->info.material_count; material++) {
        if (((cell->materials >> material) & 1U) != 0) {
            COOK_PUSH(cook, view->by_material[material], index);
        }
        if (((walls >> material) & 1U) != 0) {
            COOK_PUSH(cook, view->with_walls[material], index);
        }
    }
    if (platforms != 0) {
        COOK_PUSH(cook, view->with_platforms, index);
    }
    if (cell->sensor != CUBBY_NONE) {
        COOK_PUSH(cook, view->sensors, index);
    }
    if (cell->gate != CUBBY_NONE) {
        cook_indices *gates = &view->gates[cubby_gates_is_open(view->plan->level, NULL, cell->gate)];
        COOK_PUSH(cook, *gates, index);
    }
    if ((cell->materials & view->plan->info.solid_materials) == 0) {
        COOK_PUSH(cook, view->open, index);
    }
}

static void fill_cells(view_plan *plan, const cook_indices *cells, const char *role, view_color color, const char *key)
{
    cook_view_begin(&plan->picture, role, (view_style){.fill = color});
    for (size_t i = 0; i < cells->count; i++) {
        cubby_cell2 cell;
        cubby_get_cell2(plan->level, cells->items[i], NULL, &cell);
        cook_vec2 corners[COOK_LENGTH(cell.vertices)];
        for (uint32_t corner = 0; corner < cell.vertex_count; corner++) {
            corners[corner] = cook_view_project2(plan, cell.vertices[corner]);
        }
        cook_view_add_ring(&plan->picture, corners, cell.vertex_count, true);
    }
    cook_view_add_key(plan, VIEW_SYMBOL_AREA, key);
}

static bool is_edge_of_kind(const view_plan *plan, const cubby_cell2 *cell, uint32_t edge, edge_kind kind,
                            uint32_t material)
{
    if (kind == EDGE_WALL) {
        return ((cell->walls[edge] >> material) & 1U) != 0;
    }
    if (kind == EDGE_PLATFORM) {
        return cell->platforms[edge] != 0;
    }
    cubby_cell2 beyond;
    if (!cubby_get_cell2(plan->level, cell->neighbours[edge], NULL, &beyond) || beyond.outside) {
        return false;
    }
    return ((beyond.materials & plan->info.solid_materials) != 0) == (kind == EDGE_OUTLINE);
}

static void stroke_edges(view_plan *plan, const cook_indices *cells, edge_kind kind, uint32_t material)
{
    for (size_t i = 0; i < cells->count; i++) {
        cubby_cell2 cell;
        cubby_get_cell2(plan->level, cells->items[i], NULL, &cell);
        for (uint32_t edge = 0; edge < cell.vertex_count; edge++) {
            const bool is_repeat = kind == EDGE_PORTAL && cell.neighbours[edge] < cells->items[i];
            if (!is_repeat && is_edge_of_kind(plan, &cell, edge, kind, material)) {
                cook_view_add_line(&plan->picture, cook_view_project2(plan, cell.vertices[edge]),
                                   cook_view_project2(plan, cell.vertices[(edge + 1) % cell.vertex_count]));
            }
        }
    }
}

static void fill_materials(const plane_view *view, bool solid)
{
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(view->plan->level, i, &material); i++) {
        if (material.solid == solid) {
            const view_color color = view_fade(cook_view_material_color(view->plan->level, i), solid ? 0xFF : 0x80);
            const char *key = cook_format(view->plan->picture.cook, "%s%s", material.name, solid ? "" : " (passable)");
            fill_cells(view->plan, &view->by_material[i], solid ? "solid" : "passable", color, key);
        }
    }
}

static void draw_edges(const plane_view *view)
{
    view_plan *plan = view->plan;
    cook_view_begin(&plan->picture, "outlines",
                    (view_style){.stroke = VIEW_INK, .width = plan->scale < 0.25 ? 0.5 : 1});
    stroke_edges(plan, &view->open, EDGE_OUTLINE, 0);
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(plan->level, i, &material); i++) {
        cook_view_begin(&plan->picture, "walls",
                        (view_style){.stroke = cook_view_material_color(plan->level, i), .width = 2.5});
        stroke_edges(plan, &view->with_walls[i], EDGE_WALL, i);
        cook_view_add_key(plan, VIEW_SYMBOL_LINE, cook_format(plan->picture.cook, "thin %s", material.name));
    }
    cook_view_begin(&plan->picture, "platforms", (view_style){.stroke = 0x0E9AA7FF, .width = 3});
    stroke_edges(plan, &view->with_platforms, EDGE_PLATFORM, 0);
    cook_view_add_key(plan, VIEW_SYMBOL_LINE, "one-way platform");
}

void cook_view_draw_plane(view_plan *plan)
{
    plane_view *view = COOK_NEW(plan->picture.cook, plane_view, 1);
    view->plan = plan;
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(plan->level, i, NULL, &cell); i++) {
        if (!cell.outside) {
            sort_cell(view, i, &cell);
        }
    }
    cook_view_begin(&plan->picture, "extent", (view_style){VIEW_FLOOR, 0xC9C4B6FF, 1});
    cook_view_add_box(&plan->picture, cook_view_project(plan, plan->info.minimum),
                      cook_view_project(plan, plan->info.maximum));
    fill_materials(view, false);
    fill_cells(plan, &view->sensors, "sensors", 0xF2C80060, "sensor");
    fill_cells(plan, &view->gates[0], "gates", VIEW_GATE, "closed gate");
    fill_cells(plan, &view->gates[1], "gates", view_fade(VIEW_GATE, 0x50), "open gate");
    fill_materials(view, true);
    if ((plan->options.hidden & CUBBY_PICTURE_PART_PORTALS) == 0) {
        cook_view_begin(&plan->picture, "portals", (view_style){.stroke = 0x6C8FB890, .width = 0.7});
        stroke_edges(plan, &view->open, EDGE_PORTAL, 0);
        cook_view_add_key(plan, VIEW_SYMBOL_LINE, "portal between cells");
    }
    draw_edges(view);
}
