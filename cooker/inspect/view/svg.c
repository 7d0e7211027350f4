// Writes a picture's drawing steps as SVG.
#include "cooker/inspect/view/picture.h"

#include "cooker/text/escape.h"

#include <inttypes.h>

static void append_paint(cook_context *cook, cook_text *text, const char *attribute, view_color color)
{
    if (color == 0) {
        cook_append(cook, text, " %s=\"none\"", attribute);
        return;
    }
    cook_append(cook, text, " %s=\"#%06" PRIx32 "\"", attribute, color >> 8);
    if ((color & 0xFF) != 0xFF) {
        cook_append(cook, text, " %s-opacity=\"%.2f\"", attribute, (color & 0xFF) / 255.0);
    }
}

static void append_style(cook_context *cook, cook_text *text, view_style style)
{
    append_paint(cook, text, "fill", style.fill);
    if (style.stroke != 0) {
        append_paint(cook, text, "stroke", style.stroke);
        cook_append(cook, text, " stroke-width=\"%g\"", style.width);
    }
}

static double to_hundredths(double value)
{
    return floor(value * 100 + 0.5) / 100;
}

static void append_path(const view_picture *picture, cook_text *text, const view_step *step)
{
    cook_context *cook = picture->cook;
    cook_append(cook, text, "<path class=\"%s\"", step->role);
    append_style(cook, text, step->style);
    cook_append(cook, text, " d=\"");
    for (size_t i = 0; i < step->ring_count; i++) {
        const view_ring *ring = &picture->rings.items[step->first_ring + i];
        for (size_t j = 0; j < ring->count; j++) {
            const cook_vec2 point = picture->points.items[ring->first + j];
            cook_append(cook, text, "%c%.9g %.9g", j == 0 ? 'M' : 'L', to_hundredths(point.x), to_hundredths(point.y));
        }
        // Long paths are broken into lines, since some parsers limit the length of a line.
        cook_append(cook, text, "%s%s", ring->closed ? "Z" : "", i % 16 == 15 ? "\n" : "");
    }
    cook_append(cook, text, "\"/>\n");
}

// The halo is a copy behind the text, since not every renderer knows paint-order.
static void append_text(cook_context *cook, cook_text *text, const view_step *step)
{
    const view_style layers[] = {{step->style.stroke, step->style.stroke, step->style.width},
                                 {.fill = step->style.fill}};
    for (size_t i = step->style.stroke != 0 ? 0 : 1; i < COOK_LENGTH(layers); i++) {
        cook_append(cook, text, "<text x=\"%.1f\" y=\"%.1f\"", step->anchor.x, step->anchor.y);
        append_style(cook, text, layers[i]);
        cook_append(cook, text, "%s>%s</text>\n", i == 0 ? " aria-hidden=\"true\"" : "",
                    cook_escape_markup(cook, step->text));
    }
}

static void append_base64(cook_context *cook, cook_text *text, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; i++) {
            cook_append_bytes(cook, text, i <= count ? &digits[(bits >> (18 - 6 * i)) & 63] : "=", 1);
        }
    }
}

static void append_backdrop(cook_context *cook, cook_text *text, const view_image *image)
{
    const cook_text png = cook_view_encode_png(cook, image);
    cook_append(cook, text, "<image width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" href=\"data:image/png;base64,",
                image->width, image->height);
    append_base64(cook, text, (const uint8_t *)png.items, png.count);
    cook_append(cook, text, "\"/>\n");
}

cook_text cook_view_encode_svg(const view_picture *picture)
{
    cook_context *cook = picture->cook;
    const char *size =
        cook_format(cook, "width=\"%" PRIu32 "\" height=\"%" PRIu32 "\"", picture->width, picture->height);
    cook_text text = {0};
    cook_append(cook, &text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" %s viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" "
                "font-family=\"ui-monospace, Menlo, Consolas, monospace\" font-size=\"%d\" stroke-linecap=\"round\" "
                "stroke-linejoin=\"round\">\n<rect %s",
                size, picture->width, picture->height, VIEW_TEXT_HEIGHT, size);
    append_paint(cook, &text, "fill", picture->background);
    cook_append(cook, &text, "/>\n");
    if (picture->backdrop.pixels != NULL) {
        append_backdrop(cook, &text, &picture->backdrop);
    }
    for (size_t i = 0; i < picture->steps.count; i++) {
        const view_step *step = &picture->steps.items[i];
        if (step->text != NULL) {
            append_text(cook, &text, step);
        } else if (step->ring_count > 0) {
            append_path(picture, &text, step);
        }
    }
    cook_append(cook, &text, "</svg>\n");
    return text;
}
