// Frames a level, and lays out the labels and the legend around what is drawn on it.
#include "cooker/inspect/view/plan.h"

#include <string.h>

enum {
    MARGIN = 20,
    LEAST_WIDTH = 480,
    ROW_HEIGHT = 22,
    KEY_SYMBOL_WIDTH = 24,
    KEY_SPACING = 18,
    MOST_LABELS = 400,
};

typedef struct named_color {
    const char *pattern;
    view_color color;
} named_color;

view_color cook_view_material_color(const cubby_level *level, uint32_t material)
{
    static const named_color known[] = {
        {"wall", 0x566178FF},    {"*water*", 0x4FA3E0FF},  {"*lava*", 0xF0602DFF}, {"ice*", 0x9ADCEBFF},
        {"*glass*", 0x8FD3CCFF}, {"*grass*", 0x83BF5AFF},  {"forest", 0x3F7D4EFF}, {"*mud*", 0x8D6E4FFF},
        {"*sand*", 0xE2C882FF},  {"beach", 0xE2C882FF},    {"*wood*", 0xB08452FF}, {"*metal*", 0x8E9CAEFF},
        {"*stone*", 0x8A857DFF}, {"mountain", 0x8A857DFF}, {"*rock*", 0x8A857DFF},
    };
    static const view_color others[] = {0xC9798FFF, 0x5FAE9BFF, 0xC9A43FFF, 0x8C7CC4FF, 0x7FA04FFF, 0xD0875BFF,
                                        0x5C93B8FF, 0xAE6FAFFF, 0xA3585AFF, 0x3F8C8CFF, 0x9C9660FF};
    cubby_material described;
    if (!cubby_get_material(level, material, &described)) {
        return VIEW_GATE;
    }
    for (size_t i = 0; i < COOK_LENGTH(known); i++) {
        if (cook_matches_pattern(known[i].pattern, described.name, true)) {
            return known[i].color;
        }
    }
    return others[material % COOK_LENGTH(others)];
}

cook_vec2 cook_view_project(const view_plan *plan, cubby_vec3 point)
{
    return (cook_vec2){(triple_dot(triple_from3(point), plan->right) - plan->origin.x) * plan->scale,
                       (triple_dot(triple_from3(point), plan->down) - plan->origin.y) * plan->scale};
}

cook_vec2 cook_view_project2(const view_plan *plan, cubby_vec2 point)
{
    return cook_view_project(plan, (cubby_vec3){point.x, point.y, 0});
}

// In 3D, down the axis nearest to the level's up, in a right-handed space.
static void choose_axes(view_plan *plan)
{
    plan->right = (triple){1, 0, 0};
    plan->down = (triple){0, 1, 0};
    if (plan->info.dimensions == 2) {
        return;
    }
    const triple up = triple_from3(plan->info.up);
    if (fabs(up.x) > fabs(up.y) && fabs(up.x) > fabs(up.z)) {
        plan->up = (triple){copysign(1, up.x), 0, 0};
        plan->right = (triple){0, 1, 0};
    } else if (fabs(up.z) > fabs(up.y)) {
        plan->up = (triple){0, 0, copysign(1, up.z)};
    } else {
        plan->up = (triple){0, copysign(1, up.y), 0};
    }
    plan->down = triple_cross(plan->right, plan->up);
}

static cubby_vec3 each_axis(float (*pick)(float, float), cubby_vec3 a, cubby_vec3 b)
{
    return (cubby_vec3){pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)};
}

static void frame_level(view_plan *plan)
{
    plan->scale = 1;
    const cubby_level_info *own = &plan->info;
    const cubby_level_info other =
        plan->options.companion != NULL ? cubby_get_level_info(plan->options.companion) : *own;
    cook_vec2 first = cook_view_project(plan, each_axis(fminf, own->minimum, other.minimum));
    cook_vec2 second = cook_view_project(plan, each_axis(fmaxf, own->maximum, other.maximum));
    if (plan->options.has_region) {
        const double sign = plan->down.x + plan->down.y + plan->down.z;
        first = (cook_vec2){plan->options.region[0].x, plan->options.region[0].y * sign};
        second = (cook_vec2){plan->options.region[1].x, plan->options.region[1].y * sign};
    }
    const cook_vec2 size = {fmax(fabs(second.x - first.x), 1e-3), fmax(fabs(second.y - first.y), 1e-3)};
    const double margin = plan->options.has_region ? 0 : 2 * MARGIN;
    plan->scale = fmin(fmax(plan->options.width - margin, 1) / size.x, fmax(plan->options.height - margin, 1) / size.y);
    view_picture *picture = &plan->picture;
    picture->width = (uint32_t)fmax(floor(size.x * plan->scale + margin + 0.5), fmin(LEAST_WIDTH, plan->options.width));
    picture->height = (uint32_t)fmax(floor(size.y * plan->scale + margin + 0.5), 1);
    plan->origin = (cook_vec2){(first.x + second.x - picture->width / plan->scale) / 2,
                               (first.y + second.y - picture->height / plan->scale) / 2};
}

view_plan *cook_view_draw_plan(cook_context *cook, const cubby_level *level, const view_options *options)
{
    view_plan *plan = COOK_NEW(cook, view_plan, 1);
    plan->picture = (view_picture){.cook = cook, .background = VIEW_PAPER};
    plan->level = level;
    plan->info = cubby_get_level_info(level);
    plan->options = *options;
    choose_axes(plan);
    frame_level(plan);
    if (plan->info.dimensions == 2) {
        cook_view_draw_plane(plan);
    } else {
        cook_view_draw_volume(plan);
    }
    cook_view_draw_navigation(plan);
    if ((options->hidden & CUBBY_PICTURE_PART_OBJECTS) == 0) {
        cook_view_draw_objects(plan);
    }
    return plan;
}

void cook_view_add_label(view_plan *plan, cubby_vec3 point, view_label label)
{
    label.at = cook_view_project(plan, point);
    if (label.at.x >= 0 && label.at.x <= plan->picture.width && label.at.y >= 0 && label.at.y <= plan->picture.height) {
        COOK_PUSH(plan->picture.cook, plan->labels, label);
    }
}

void cook_view_add_key(view_plan *plan, view_symbol symbol, const char *label)
{
    if (!cook_view_step_is_used(&plan->picture)) {
        return;
    }
    for (size_t i = 0; i < plan->legend.count; i++) {
        if (strcmp(plan->legend.items[i].label, label) == 0) {
            return;
        }
    }
    const view_key key = {label, symbol, plan->picture.steps.items[plan->picture.steps.count - 1].style};
    COOK_PUSH(plan->picture.cook, plan->legend, key);
}

void cook_view_add_symbol(view_picture *picture, view_symbol symbol, cook_vec2 center, double radius)
{
    static const uint32_t sides[] = {[VIEW_SYMBOL_DOT] = 16, [VIEW_SYMBOL_DIAMOND] = 4, [VIEW_SYMBOL_TRIANGLE] = 3};
    const cook_vec2 low = {center.x - radius, center.y - radius};
    const cook_vec2 high = {center.x + radius, center.y + radius};
    if (symbol == VIEW_SYMBOL_AREA) {
        cook_view_add_box(picture, low, high);
    } else if (symbol == VIEW_SYMBOL_LINE) {
        cook_view_add_line(picture, (cook_vec2){low.x, center.y}, (cook_vec2){high.x, center.y});
    } else {
        cook_view_add_regular(picture, center, symbol == VIEW_SYMBOL_DOT ? radius : radius * 1.25, sides[symbol]);
    }
}

void cook_view_draw_route(view_plan *plan, const cubby_vec3 *points, size_t count, view_color color, const char *label)
{
    view_picture *picture = &plan->picture;
    if (count == 0) {
        return;
    }
    cook_vec2 *projected = COOK_NEW(picture->cook, cook_vec2, count);
    for (size_t i = 0; i < count; i++) {
        projected[i] = cook_view_project(plan, points[i]);
    }
    cook_view_begin(picture, "halo", (view_style){.stroke = view_fade(VIEW_PAPER, 0xA0), .width = 5});
    cook_view_add_ring(picture, projected, count, false);
    cook_view_begin(picture, "route", (view_style){.stroke = color, .width = 2.5});
    cook_view_add_ring(picture, projected, count, false);
    cook_view_add_key(plan, VIEW_SYMBOL_LINE, label);
    cook_view_begin(picture, "ends", (view_style){VIEW_PAPER, color, 2});
    cook_view_add_symbol(picture, VIEW_SYMBOL_DOT, projected[0], 3);
    cook_view_add_symbol(picture, VIEW_SYMBOL_DOT, projected[count - 1], 3);
}

typedef struct label_box {
    cook_vec2 minimum;
    cook_vec2 maximum;
} label_box;

typedef COOK_ARRAY(label_box) label_boxes;

static bool has_room(const view_picture *picture, const label_boxes *taken, label_box box)
{
    for (size_t i = 0; i < taken->count; i++) {
        const label_box other = taken->items[i];
        if (box.minimum.x < other.maximum.x && other.minimum.x < box.maximum.x && box.minimum.y < other.maximum.y &&
            other.minimum.y < box.maximum.y) {
            return false;
        }
    }
    return box.minimum.x >= 0 && box.minimum.y >= 0 && box.maximum.x <= picture->width &&
           box.maximum.y <= picture->height;
}

// Tries it to the right, to the left, above and below.
static void place_label(view_picture *picture, label_boxes *taken, const view_label *label)
{
    const double width = cook_view_text_width(picture->cook, label->text);
    const double height = VIEW_TEXT_HEIGHT;
    const cook_vec2 offsets[] = {{label->distance, -height / 2},
                                 {-label->distance - width, -height / 2},
                                 {-width / 2, -label->distance - height},
                                 {-width / 2, label->distance}};
    for (size_t i = 0; i < COOK_LENGTH(offsets) + label->is_vital; i++) {
        const cook_vec2 offset = offsets[(i + (label->prefers_above ? 2 : 0)) % COOK_LENGTH(offsets)];
        const cook_vec2 corner = {label->at.x + offset.x, label->at.y + offset.y};
        const label_box box = {corner, {corner.x + width, corner.y + height}};
        if (i == COOK_LENGTH(offsets) || has_room(picture, taken, box)) {
            COOK_PUSH(picture->cook, *taken, box);
            cook_view_begin(picture, "plate", (view_style){.fill = view_fade(VIEW_PAPER, 0xD8)});
            cook_view_add_box(picture, (cook_vec2){box.minimum.x - 2, box.minimum.y - 1},
                              (cook_vec2){box.maximum.x + 2, box.maximum.y + 1});
            cook_view_add_text(picture, (cook_vec2){corner.x, corner.y + height - 2}, label->text, label->color, 0);
            return;
        }
    }
}

// The latest label has first choice, since what is drawn last matters most.
static void place_labels(view_plan *plan)
{
    label_boxes taken = {0};
    for (size_t i = plan->labels.count; i-- > 0 && taken.count < MOST_LABELS;) {
        const view_label *label = &plan->labels.items[i];
        if (label->is_vital || (plan->options.hidden & CUBBY_PICTURE_PART_LABELS) == 0) {
            place_label(&plan->picture, &taken, label);
        }
    }
}

// A bar of 1, 2 or 5 times a power of ten, at the right end of the title's row.
static void draw_scale(view_plan *plan, double baseline)
{
    static const double factors[] = {2, 2.5, 2};
    view_picture *picture = &plan->picture;
    double length = 1e-6;
    for (size_t i = 0; length * plan->scale < 40; i++) {
        length *= factors[i % COOK_LENGTH(factors)];
    }
    const double right = (double)picture->width - MARGIN;
    const double left = right - length * plan->scale;
    cook_view_begin(picture, "scale", (view_style){.stroke = VIEW_INK, .width = 1.2});
    const cook_vec2 bar[] = {{left, baseline - 7}, {left, baseline - 2}, {right, baseline - 2}, {right, baseline - 7}};
    cook_view_add_ring(picture, bar, COOK_LENGTH(bar), false);
    const char *text = cook_format(picture->cook, "%g%s", length, plan->info.dimensions == 2 ? " px" : "");
    cook_view_add_text(picture, (cook_vec2){left - 8 - cook_view_text_width(picture->cook, text), baseline}, text,
                       VIEW_INK, VIEW_PAPER);
}

static void draw_legend(view_plan *plan)
{
    view_picture *picture = &plan->picture;
    const uint32_t top = picture->height;
    // Room for a row each, until it is known how many they take.
    picture->height += (uint32_t)(plan->legend.count + 3) * ROW_HEIGHT;
    cook_view_begin(picture, "legend", (view_style){.fill = VIEW_PAPER});
    cook_view_add_box(picture, (cook_vec2){0, top}, (cook_vec2){picture->width, picture->height});
    cook_vec2 pen = {MARGIN, top + 16.0};
    cook_view_add_text(picture, pen, plan->options.title, VIEW_INK, 0);
    draw_scale(plan, pen.y);
    pen.y += ROW_HEIGHT + 2;
    for (size_t i = 0; i < plan->legend.count; i++) {
        const view_key *key = &plan->legend.items[i];
        const double width = KEY_SYMBOL_WIDTH + cook_view_text_width(picture->cook, key->label);
        if (pen.x > MARGIN && pen.x + width > (double)picture->width - MARGIN) {
            pen = (cook_vec2){MARGIN, pen.y + ROW_HEIGHT};
        }
        cook_view_begin(picture, "key", key->style);
        cook_view_add_symbol(picture, key->symbol, (cook_vec2){pen.x + 8, pen.y - 4},
                             key->symbol <= VIEW_SYMBOL_LINE ? 7 : 5);
        cook_view_add_text(picture, (cook_vec2){pen.x + KEY_SYMBOL_WIDTH - 2, pen.y}, key->label, VIEW_INK, 0);
        pen.x += width + KEY_SPACING;
    }
    picture->height = (uint32_t)pen.y + 16;
}

const view_picture *cook_view_finish_plan(view_plan *plan)
{
    place_labels(plan);
    if ((plan->options.hidden & CUBBY_PICTURE_PART_LEGEND) == 0) {
        draw_legend(plan);
    }
    return &plan->picture;
}
