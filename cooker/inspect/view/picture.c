// Records a picture's shapes and text as drawing steps.
#include "cooker/inspect/view/picture.h"

#include "cooker/text/escape.h"

void cook_view_begin(view_picture *picture, const char *role, view_style style)
{
    const view_step step = {.style = style, .first_ring = picture->rings.count, .role = role};
    COOK_PUSH(picture->cook, picture->steps, step);
}

bool cook_view_step_is_used(const view_picture *picture)
{
    return picture->steps.items[picture->steps.count - 1].ring_count > 0;
}

static bool is_in_sight(const view_picture *picture, const cook_vec2 *points, size_t count)
{
    const double margin = 4;
    uint32_t sides = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(points[i].x) || !isfinite(points[i].y)) {
            return false;
        }
        sides |= (points[i].x > -margin ? 1U : 0U) | (points[i].x < picture->width + margin ? 2U : 0U) |
                 (points[i].y > -margin ? 4U : 0U) | (points[i].y < picture->height + margin ? 8U : 0U);
    }
    return sides == 15;
}

static bool is_clockwise(const cook_vec2 *points, size_t count)
{
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += (points[i - 1].x - points[0].x) * (points[i].y - points[0].y) -
                (points[i - 1].y - points[0].y) * (points[i].x - points[0].x);
    }
    return area >= 0;
}

void cook_view_add_ring(view_picture *picture, const cook_vec2 *points, size_t count, bool closed)
{
    if (!is_in_sight(picture, points, count)) {
        return;
    }
    COOK_PUSH(picture->cook, picture->rings, (view_ring){picture->points.count, count, closed});
    picture->steps.items[picture->steps.count - 1].ring_count++;
    // Rings that overlap must wind alike, or they would cancel.
    const bool is_reversed = closed && !is_clockwise(points, count);
    for (size_t i = 0; i < count; i++) {
        COOK_PUSH(picture->cook, picture->points, points[is_reversed ? count - 1 - i : i]);
    }
}

void cook_view_add_line(view_picture *picture, cook_vec2 from, cook_vec2 to)
{
    cook_view_add_ring(picture, (const cook_vec2[]){from, to}, 2, false);
}

void cook_view_add_box(view_picture *picture, cook_vec2 minimum, cook_vec2 maximum)
{
    const cook_vec2 corners[] = {minimum, {maximum.x, minimum.y}, maximum, {minimum.x, maximum.y}};
    cook_view_add_ring(picture, corners, COOK_LENGTH(corners), true);
}

void cook_view_add_regular(view_picture *picture, cook_vec2 center, double radius, uint32_t sides)
{
    cook_vec2 corners[32];
    const size_t count = sides < COOK_LENGTH(corners) ? sides : COOK_LENGTH(corners);
    for (size_t i = 0; i < count; i++) {
        const cook_vec2 direction = cook_direction(360.0 * (double)i / (double)count - 90);
        corners[i] = (cook_vec2){center.x + direction.x * radius, center.y + direction.y * radius};
    }
    cook_view_add_ring(picture, corners, count, true);
}

void cook_view_add_text(view_picture *picture, cook_vec2 anchor, const char *text, view_color color, view_color halo)
{
    const view_step step = {
        .style = {.fill = color, .stroke = halo, .width = 3},
        .text = cook_escape_terminal(picture->cook, text),
        .anchor = anchor,
    };
    COOK_PUSH(picture->cook, picture->steps, step);
}

double cook_view_text_width(cook_context *cook, const char *text)
{
    double width = 0;
    for (const char *at = cook_escape_terminal(cook, text); *at != '\0'; cook_next_character(&at)) {
        width += VIEW_CHARACTER_WIDTH;
    }
    return width;
}
