// Draws findings and changes over a level's plan.
#include "cooker/inspect/view/overlays.h"

enum {
    MOST_NAMED_FINDINGS = 12
};

// The cooker may name only a tile, an object or a cub.
static bool locate_place(const cubby_level *level, const cubby_place *place, cubby_vec3 *point)
{
    cubby_object object;
    cubby_cub cub;
    const uint32_t layer = place->layer != NULL ? cubby_find_layer(level, place->layer) : CUBBY_NONE;
    if (place->position_size > 0) {
        *point = check_position(place);
    } else if (place->has_tile && layer != CUBBY_NONE) {
        const cubby_vec2 center = cubby_coord_to_world(level, layer, (cubby_coord){place->tile_x, place->tile_y});
        *point = (cubby_vec3){center.x, center.y, 0};
    } else if (place->object_id != 0 &&
               cubby_get_object(level, cubby_find_object_by_id(level, place->object_id), &object)) {
        *point = object.center;
    } else if (place->has_cub && cubby_get_cub(level, place->cub, &cub)) {
        *point = cub.center;
    } else {
        return false;
    }
    return true;
}

static void add_label(view_plan *plan, cubby_vec3 at, const char *text, view_color color)
{
    cook_view_add_label(plan, at, (view_label){.text = text, .distance = 15, .color = color, .is_vital = true});
}

static void draw_finding(view_plan *plan, const check_finding *finding, const char *label)
{
    static const view_color colors[] = {VIEW_BLUE, VIEW_AMBER, VIEW_RED};
    const view_color color = colors[finding->diagnostic.severity];
    view_picture *picture = &plan->picture;
    cook_view_draw_route(plan, finding->trail.items, finding->trail.count, color, "trail");
    cubby_vec3 at;
    if (!locate_place(plan->level, &finding->diagnostic.place, &at)) {
        return;
    }
    cook_view_begin(picture, "finding", (view_style){view_fade(color, 0x38), color, 2});
    cook_view_add_symbol(picture, VIEW_SYMBOL_DOT, cook_view_project(plan, at), 12);
    for (size_t i = 0; i < finding->repeats.count; i++) {
        cook_view_add_symbol(picture, VIEW_SYMBOL_DOT, cook_view_project(plan, finding->repeats.items[i]), 6);
    }
    cook_view_add_key(plan, VIEW_SYMBOL_DOT, cook_severity_name(finding->diagnostic.severity));
    if (finding->gap_width > 0 && finding->trail.count > 0) {
        cook_view_add_symbol(picture, VIEW_SYMBOL_DOT, cook_view_project(plan, finding->gap),
                             fmax(finding->gap_width * plan->scale / 2, 6));
        add_label(plan, finding->gap, cook_format(picture->cook, "gap of %.3g", finding->gap_width), color);
    }
    add_label(plan, at, label, color);
}

static void draw_play(view_plan *plan, const check_play *play)
{
    cook_view_begin(&plan->picture, "floor", (view_style){.stroke = VIEW_GREEN, .width = 3});
    for (size_t i = 0; i < play->floors.count; i += 2) {
        const cook_vec2 ends[] = {cook_view_project(plan, play->floors.items[i]),
                                  cook_view_project(plan, play->floors.items[i + 1])};
        cook_view_add_ring(&plan->picture, ends, 2, false);
    }
    cook_view_add_key(plan, VIEW_SYMBOL_LINE, "can stand");
    for (size_t i = 0; i < play->runs.count; i++) {
        cook_view_draw_route(plan, play->runs.items[i].items, play->runs.items[i].count, VIEW_BLUE, "proved run");
    }
}

void cook_view_draw_findings(view_plan *plan, const check_report *report)
{
    draw_play(plan, &report->play);
    for (size_t i = report->findings.count; i-- > 0;) {
        const check_finding *finding = &report->findings.items[i];
        const bool is_named = report->findings.count <= MOST_NAMED_FINDINGS || i == 0;
        draw_finding(plan, finding,
                     cook_format(plan->picture.cook, "%zu%s%s", i + 1, is_named ? " " : "",
                                 is_named ? finding->diagnostic.code : ""));
    }
}

static void draw_shapes(view_plan *plan, const change_shapes *shapes, view_color color, const char *key)
{
    // The outline keeps a sliver visible.
    const bool is_flat = plan->info.dimensions == 2;
    cook_view_begin(&plan->picture, "change",
                    (view_style){is_flat ? color : view_fade(color, 0x90), is_flat ? color : 0, 1});
    const cubby_vec3 *points = shapes->points.items;
    for (size_t i = 0; i < shapes->sizes.count; points += shapes->sizes.items[i++]) {
        cook_vec2 corners[32];
        for (size_t j = 0; j < shapes->sizes.items[i]; j++) {
            corners[j] = cook_view_project(plan, points[j]);
        }
        cook_view_add_ring(&plan->picture, corners, shapes->sizes.items[i], true);
    }
    cook_view_add_key(plan, VIEW_SYMBOL_AREA, key);
}

static void draw_lines(view_plan *plan, const change_shapes *lines, view_color color, const char *key)
{
    cook_view_begin(&plan->picture, "change", (view_style){.stroke = color, .width = 4});
    for (size_t i = 0; i < lines->points.count; i += 2) {
        cook_view_add_line(&plan->picture, cook_view_project(plan, lines->points.items[i]),
                           cook_view_project(plan, lines->points.items[i + 1]));
    }
    cook_view_add_key(plan, VIEW_SYMBOL_LINE, key);
}

static void draw_object_change(view_plan *plan, const cubby_level *before, const change_object *change)
{
    static const view_color colors[] = {VIEW_GREEN, VIEW_RED, VIEW_BLUE};
    static const char *const keys[] = {"object added", "object removed", "object changed"};
    cubby_object old;
    cubby_object object;
    const bool has_old = cubby_get_object(before, change->old_index, &old);
    if (!cubby_get_object(plan->level, change->new_index, &object)) {
        object = old;
    }
    if (has_old && change->moved) {
        cook_view_draw_route(plan, (const cubby_vec3[]){old.center, object.center}, 2, VIEW_BLUE, "object moved");
    }
    if (!change->moved || change->edited) {
        cook_view_begin(&plan->picture, "change", (view_style){.stroke = colors[change->kind], .width = 2});
        cook_view_add_symbol(&plan->picture, VIEW_SYMBOL_DIAMOND, cook_view_project(plan, object.center), 9);
        cook_view_add_key(plan, VIEW_SYMBOL_DIAMOND, keys[change->kind]);
    }
}

void cook_view_draw_changes(view_plan *plan, const cubby_level *before, const change_geometry *geometry,
                            const change_objects *objects)
{
    const bool is_flat = plan->info.dimensions == 2;
    draw_shapes(plan, &geometry->areas[CHANGE_ALTERED], 0xE8B500FF, is_flat ? "other material" : "cub changed");
    draw_shapes(plan, &geometry->areas[CHANGE_REMOVED], 0xF08A80FF, is_flat ? "solid removed" : "cub removed");
    draw_shapes(plan, &geometry->areas[CHANGE_ADDED], 0x2FB86BFF, is_flat ? "solid added" : "cub added");
    draw_lines(plan, &geometry->walls[CHANGE_REMOVED], 0xF08A80FF, "thin wall removed");
    draw_lines(plan, &geometry->walls[CHANGE_ADDED], 0x2FB86BFF, "thin wall added");
    draw_lines(plan, &geometry->platforms[CHANGE_REMOVED], 0xF08A80FF, "platform removed");
    draw_lines(plan, &geometry->platforms[CHANGE_ADDED], 0x2FB86BFF, "platform added");
    for (size_t i = 0; i < objects->count; i++) {
        draw_object_change(plan, before, &objects->items[i]);
    }
}
