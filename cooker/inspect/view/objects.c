// What stands on a plan in either dimension: waypoints, links, gates' names and objects.
#include "cooker/inspect/view/plan.h"

#include <string.h>

// Waypoints that would be mere noise at this scale are left out.
#define LEAST_PORTAL_PIXELS 7.0

enum {
    MOST_LABELS_OF_A_LOOK = 60
};

typedef struct object_look {
    const char *name;
    view_symbol symbol;
    view_color color;
    double radius;
} object_look;

enum {
    LOOK_OTHER,
    LOOK_KEY,
    LOOK_GOAL,
    LOOK_SPAWN,
    LOOK_COUNT,
};

static const object_look looks[LOOK_COUNT] = {
    {"object", VIEW_SYMBOL_DOT, 0x7A6A9BFF, 3.5},
    {"key", VIEW_SYMBOL_DIAMOND, 0xC99700FF, 6},
    {"goal", VIEW_SYMBOL_DIAMOND, VIEW_VIOLET, 7},
    {"spawn", VIEW_SYMBOL_TRIANGLE, VIEW_GREEN, 7},
};

void cook_view_draw_navigation(view_plan *plan)
{
    view_picture *picture = &plan->picture;
    cook_view_begin(picture, "waypoints", (view_style){.fill = 0x4D7FB8C0});
    cubby_waypoint waypoint;
    for (uint32_t i = 0; cubby_get_waypoint(plan->level, i, NULL, &waypoint); i++) {
        const bool is_passable = waypoint.passable[0] || waypoint.passable[1];
        if (is_passable && (plan->options.hidden & CUBBY_PICTURE_PART_WAYPOINTS) == 0 &&
            waypoint.width * plan->scale >= LEAST_PORTAL_PIXELS) {
            cook_view_add_regular(picture, cook_view_project(plan, waypoint.position), 2, 6);
        }
    }
    cook_view_add_key(plan, VIEW_SYMBOL_DOT, "waypoint");
    cook_view_begin(picture, "links", (view_style){.stroke = view_fade(VIEW_VIOLET, 0xA0), .width = 1.5});
    cubby_link link;
    for (uint32_t i = 0; cubby_get_link(plan->level, i, &link); i++) {
        cook_view_add_line(picture, cook_view_project(plan, link.ends[0]), cook_view_project(plan, link.ends[1]));
    }
    cook_view_add_key(plan, VIEW_SYMBOL_LINE, "link");
}

static uint32_t look_of(const cubby_object *object)
{
    if ((object->roles & CUBBY_ROLE_SPAWN) != 0) {
        return LOOK_SPAWN;
    }
    if ((object->roles & CUBBY_ROLE_GOAL) != 0) {
        return LOOK_GOAL;
    }
    return object->key[0] != '\0' ? LOOK_KEY : LOOK_OTHER;
}

static bool stands_in_solid(const view_plan *plan, const cubby_object *object)
{
    return cubby_test_point2(plan->level, (cubby_vec2){object->center.x, object->center.y}, CUBBY_NONE, NULL).solid;
}

// An object that only gives a solid or a gate its shape is on the plan already.
static bool is_geometry(const view_plan *plan, const cubby_object *object)
{
    if (look_of(object) != LOOK_OTHER || plan->info.dimensions != 2 || object->shape == CUBBY_OBJECT_POINT) {
        return false;
    }
    const bool is_anonymous = object->name[0] == '\0' && object->class_name[0] == '\0';
    return is_anonymous || stands_in_solid(plan, object);
}

static void add_label(view_plan *plan, cubby_vec3 at, const char *text, view_color color)
{
    if (text[0] != '\0') {
        cook_view_add_label(plan, at, (view_label){.text = text, .distance = 10, .color = color});
    }
}

static void draw_outlines(view_plan *plan)
{
    cook_view_begin(&plan->picture, "object-outlines",
                    (view_style){.stroke = view_fade(looks[0].color, 0x80), .width = 1});
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(plan->level, i, &object); i++) {
        if (object.point_count < 2 || object.shape == CUBBY_OBJECT_POINT || stands_in_solid(plan, &object)) {
            continue;
        }
        cook_vec2 *points = COOK_NEW(plan->picture.cook, cook_vec2, object.point_count);
        for (uint32_t j = 0; j < object.point_count; j++) {
            points[j] = cook_view_project2(plan, object.points[j]);
        }
        cook_view_add_ring(&plan->picture, points, object.point_count, object.shape != CUBBY_OBJECT_POLYLINE);
        cook_free(plan->picture.cook, points);
    }
}

static void draw_look(view_plan *plan, uint32_t index)
{
    const object_look *look = &looks[index];
    cook_view_begin(&plan->picture, look->name, (view_style){look->color, VIEW_PAPER, 1.2});
    const size_t label_count = plan->labels.count;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(plan->level, i, &object); i++) {
        if (look_of(&object) == index && !is_geometry(plan, &object)) {
            cook_view_add_symbol(&plan->picture, look->symbol, cook_view_project(plan, object.center), look->radius);
            add_label(plan, object.center, object.name[0] != '\0' ? object.name : object.class_name,
                      index == LOOK_OTHER ? 0x5B4F78FF : VIEW_INK);
        }
    }
    // So many names would hide the level. A closer region shows them.
    if (plan->labels.count - label_count > MOST_LABELS_OF_A_LOOK) {
        plan->labels.count = label_count;
    }
    cook_view_add_key(plan, look->symbol, look->name);
}

static void label_gates(view_plan *plan)
{
    cubby_gate gate;
    for (uint32_t i = 0; cubby_get_gate(plan->level, i, &gate); i++) {
        view_label label = {.text = gate.name, .distance = 13, .color = 0x7A4010FF, .prefers_above = true};
        if (gate.needs[0] != '\0') {
            label.text = cook_format(plan->picture.cook, "%s (needs %s)", gate.name, gate.needs);
        }
        // A map may have hundreds of one-tile gates, whose names would hide it.
        if (gate.needs[0] != '\0' || strchr(gate.name, '@') == NULL) {
            cook_view_add_label(plan, gate.center, label);
        }
    }
}

void cook_view_draw_objects(view_plan *plan)
{
    draw_outlines(plan);
    draw_look(plan, LOOK_OTHER);
    label_gates(plan);
    for (uint32_t look = LOOK_OTHER + 1; look < LOOK_COUNT; look++) {
        draw_look(plan, look);
    }
}
