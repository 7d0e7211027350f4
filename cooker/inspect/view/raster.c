// Draws a picture into pixels. Each edge adds its signed area to the pixels that it crosses, and a running sum along
// each row turns that into exact coverage, so edges that two rings share cancel and leave no seam.
#include "cooker/inspect/view/picture.h"

#include "cooker/inspect/view/font.h"
#include "cooker/text/escape.h"

#include <string.h>

typedef struct row_span {
    uint32_t begin;
    uint32_t end; // 0 while the row is untouched
} row_span;

typedef struct raster {
    view_image image;
    float *areas; // each row is two longer than the image's
    row_span *spans;
} raster;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

// Adds the part of an edge that lies in one row, where it falls by `drop` between two places.
static void add_crossing(raster *target, uint32_t row, double left, double right, double drop)
{
    const double width = target->image.width;
    float *areas = target->areas + (size_t)row * (target->image.width + 2);
    if (left < 0 && right > 0) {
        const double hidden = drop * left / (left - right);
        areas[0] += (float)hidden;
        drop -= hidden;
        left = 0;
    }
    const uint32_t first = (uint32_t)clamp(left, 0, width);
    const uint32_t last = (uint32_t)clamp(right, 0, width);
    for (uint32_t column = first; column <= last; column++) {
        // What lies beyond either side of the image counts as lying along that side.
        const double from = column == first ? left : column;
        const double to = column == last ? right : column + 1.0;
        const double share = first == last ? drop : drop * (to - from) / (right - left);
        const double middle = clamp((from + to) / 2 - column, 0, 1);
        areas[column] += (float)(share * (1 - middle));
        areas[column + 1] += (float)(share * middle);
    }
    row_span *span = &target->spans[row];
    span->begin = span->end == 0 || first < span->begin ? first : span->begin;
    span->end = last + 2 > span->end ? last + 2 : span->end;
}

static void add_edge(raster *target, cook_vec2 from, cook_vec2 to)
{
    const double top = clamp(fmin(from.y, to.y), 0, target->image.height);
    const double bottom = clamp(fmax(from.y, to.y), 0, target->image.height);
    if (top == bottom) {
        return;
    }
    const double slope = (to.x - from.x) / (to.y - from.y);
    for (uint32_t row = (uint32_t)top; row < bottom; row++) {
        const double upper = fmax(top, row);
        const double lower = fmin(bottom, row + 1.0);
        const double upper_x = from.x + (upper - from.y) * slope;
        const double lower_x = from.x + (lower - from.y) * slope;
        add_crossing(target, row, fmin(upper_x, lower_x), fmax(upper_x, lower_x),
                     to.y > from.y ? lower - upper : upper - lower);
    }
}

static void add_polygon(raster *target, const cook_vec2 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_edge(target, points[i], points[(i + 1) % count]);
    }
}

// A bar with pointed ends, which stand in for round caps and joins at these widths.
static void add_segment(raster *target, cook_vec2 from, cook_vec2 to, double width)
{
    const double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    const double x = (length > 0 ? (to.x - from.x) / length : 1) * width / 2;
    const double y = (length > 0 ? (to.y - from.y) / length : 0) * width / 2;
    const cook_vec2 outline[] = {{from.x - x, from.y - y}, {from.x + y, from.y - x}, {to.x + y, to.y - x},
                                 {to.x + x, to.y + y},     {to.x - y, to.y + x},     {from.x - y, from.y + x}};
    add_polygon(target, outline, COOK_LENGTH(outline));
}

static void blend(uint8_t *pixel, view_color color, float coverage)
{
    const float alpha = coverage * (float)(color & 0xFF) / 255;
    for (uint32_t channel = 0; channel < 3; channel++) {
        const float paint = (float)((color >> (24 - 8 * channel)) & 0xFF);
        pixel[channel] = (uint8_t)((float)pixel[channel] * (1 - alpha) + paint * alpha + 0.5F);
    }
}

// Paints what the edges so far enclose, and forgets them.
static void paint(raster *target, view_color color)
{
    const uint32_t width = target->image.width;
    for (size_t row = 0; row < target->image.height; row++) {
        float *areas = target->areas + row * (width + 2);
        float sum = 0;
        for (size_t column = target->spans[row].begin; column < target->spans[row].end; column++) {
            sum += areas[column];
            areas[column] = 0;
            if (column < width && fabsf(sum) > 0.002F) {
                blend(target->image.pixels + 3 * (row * width + column), color, fminf(fabsf(sum), 1));
            }
        }
        target->spans[row] = (row_span){0};
    }
}

static cook_vec2 glyph_point(cook_vec2 pen, const char *digits)
{
    return (cook_vec2){pen.x + 1.5 + (digits[0] - '0') * 1.25,
                       pen.y - 0.5 + (digits[1] - '0' - VIEW_FONT_BASELINE) * 1.25};
}

static void add_text(raster *target, const view_step *step, double width)
{
    cook_vec2 pen = {floor(step->anchor.x), floor(step->anchor.y)};
    for (const char *at = step->text; *at != '\0' && pen.x < target->image.width;) {
        for (const char *glyph = cook_view_glyph(cook_next_character(&at)); *glyph != '\0';
             glyph += strspn(glyph, " ")) {
            const char *end = glyph + strcspn(glyph, " ");
            for (; glyph + 2 < end; glyph += 2) {
                const bool is_dot = memcmp(glyph, glyph + 2, 2) == 0;
                add_segment(target, glyph_point(pen, glyph), glyph_point(pen, glyph + 2), is_dot ? width + 1.3 : width);
            }
            glyph = end;
        }
        pen.x += VIEW_CHARACTER_WIDTH;
    }
}

static void draw_rings(raster *target, const view_picture *picture, const view_step *step)
{
    const view_ring *rings = picture->rings.items + step->first_ring;
    for (size_t i = 0; step->style.fill != 0 && i < step->ring_count; i++) {
        add_polygon(target, picture->points.items + rings[i].first, rings[i].count);
    }
    paint(target, step->style.fill);
    for (size_t i = 0; step->style.stroke != 0 && i < step->ring_count; i++) {
        const cook_vec2 *points = picture->points.items + rings[i].first;
        for (size_t j = rings[i].closed ? 0 : 1; j < rings[i].count; j++) {
            add_segment(target, points[(j + rings[i].count - 1) % rings[i].count], points[j], step->style.width);
        }
    }
    paint(target, step->style.stroke);
}

view_image cook_view_render(const view_picture *picture)
{
    cook_context *cook = picture->cook;
    const size_t pixel_count = (size_t)picture->width * picture->height;
    raster target = {
        .image = {cook_allocate(cook, pixel_count, 3), picture->width, picture->height},
        .areas = COOK_NEW(cook, float, ((size_t)picture->width + 2) * picture->height),
        .spans = COOK_NEW(cook, row_span, picture->height),
    };
    for (size_t i = 0; i < pixel_count; i++) {
        blend(target.image.pixels + 3 * i, picture->background, 1);
    }
    const view_image *backdrop = &picture->backdrop;
    for (size_t row = 0; row < backdrop->height; row++) {
        memcpy(target.image.pixels + 3 * row * picture->width, backdrop->pixels + 3 * row * backdrop->width,
               3 * (size_t)backdrop->width);
    }
    for (size_t i = 0; i < picture->steps.count; i++) {
        const view_step *step = &picture->steps.items[i];
        if (step->text != NULL) {
            add_text(&target, step, step->style.width + 1);
            paint(&target, step->style.stroke);
            add_text(&target, step, 1.15);
            paint(&target, step->style.fill);
        } else if (step->ring_count > 0) {
            draw_rings(&target, picture, step);
        }
    }
    cook_free(cook, target.areas);
    cook_free(cook, target.spans);
    return target.image;
}
