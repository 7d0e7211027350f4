// What each pixel is made of: by the palette, or else by opacity or darkness.
#include "cooker/base/text.h"
#include "cooker/source/painted/palette.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Half of 255 rounds either way, and both count as solid: a wall one pixel wide may cover half of each of two pixels.
enum {
    LEAST_OPAQUE = 127,
    LIGHTEST_DARK = 128,
    BACKGROUND_TOLERANCE = 16,
};

static bool is_dark(painted_pixel pixel)
{
    return 299 * pixel.channels[0] + 587 * pixel.channels[1] + 114 * pixel.channels[2] <= 1000 * LIGHTEST_DARK;
}

// Clears the pixels of the transparent colour, and returns whether any pixel is transparent.
static bool find_transparency(const painting *picture)
{
    const uint32_t key = picture->request->transparent_color;
    bool has_any = false;
    for (size_t i = 0; i < painted_count(picture); i++) {
        if (key != 0 && painted_color(picture->pixels[i]) == (key & 0xFFFFFFU)) {
            picture->pixels[i].alpha = 0;
        }
        has_any |= picture->pixels[i].alpha < LEAST_OPAQUE;
    }
    return has_any;
}

static uint8_t label_of_material(const painting *picture, const char *name, const cubby_place *place)
{
    const painted_request *request = picture->request;
    name = request->material != NULL && strcmp(name, "wall") == 0 ? request->material : name;
    return (uint8_t)(cook_use_material(picture->cook, request->level, name, true, place) + 1);
}

static void label_by_default(painting *picture, bool has_transparency)
{
    const uint8_t wall = label_of_material(picture, "wall", &picture->place);
    for (size_t i = 0; i < painted_count(picture); i++) {
        const painted_pixel pixel = picture->pixels[i];
        const bool is_wall = has_transparency ? pixel.alpha >= LEAST_OPAQUE : is_dark(pixel);
        picture->labels[i] = is_wall ? wall : (uint8_t)PAINTED_EMPTY;
    }
    picture->method = has_transparency ? "opacity, since the picture has transparency"
                                       : "darkness, since the picture has no transparency";
}

static painted_entry make_entry(const painting *picture, const settings_color *given)
{
    painted_entry entry = {
        .color = {{(uint8_t)(given->color >> 16), (uint8_t)(given->color >> 8), (uint8_t)given->color}, UINT8_MAX},
        .tolerance = (int32_t)given->tolerance,
        .priority = given->priority,
    };
    if (given->material != NULL) {
        entry.label = label_of_material(picture, given->material, &given->place);
        entry.is_solid = picture->request->level->materials.items[entry.label - 1].solid;
    } else if (given->roles != 0) {
        entry.label = (given->roles & SOURCE_ROLE_SPAWN) != 0 ? PAINTED_SPAWN : PAINTED_GOAL;
    }
    return entry;
}

static bool is_within_tolerance(const painted_entry *entry, painted_pixel pixel)
{
    return abs(pixel.channels[0] - entry->color.channels[0]) <= entry->tolerance &&
           abs(pixel.channels[1] - entry->color.channels[1]) <= entry->tolerance &&
           abs(pixel.channels[2] - entry->color.channels[2]) <= entry->tolerance;
}

static bool outranks(const painted_entry *entry, const painted_entry *rival, painted_pixel pixel)
{
    if (entry->priority != rival->priority) {
        return entry->priority > rival->priority;
    }
    return painted_distance(entry->color, pixel) < painted_distance(rival->color, pixel);
}

static uint8_t match_pixel(const painted_palette *palette, painted_pixel pixel)
{
    if (pixel.alpha < LEAST_OPAQUE) {
        return PAINTED_CLEAR;
    }
    uint8_t best = PAINTED_UNMATCHED;
    for (uint32_t i = 0; i < palette->count; i++) {
        const painted_entry *entry = &palette->entries[i];
        if (is_within_tolerance(entry, pixel) &&
            (best == PAINTED_UNMATCHED || outranks(entry, &palette->entries[best], pixel))) {
            best = (uint8_t)i;
        }
    }
    return best;
}

static bool are_same(painted_pixel one, painted_pixel other)
{
    return memcmp(&one, &other, sizeof one) == 0;
}

static void match_pixels(const painted_palette *palette)
{
    const painting *picture = palette->picture;
    for (uint32_t y = 0; y < picture->height; y++) {
        cook_progress(picture->cook, "match", (double)y / picture->height);
        const painted_pixel *row = picture->pixels + (size_t)y * picture->width;
        uint8_t *matches = palette->matches + (size_t)y * picture->width;
        for (uint32_t x = 0; x < picture->width; x++) {
            matches[x] = x > 0 && are_same(row[x], row[x - 1]) ? matches[x - 1] : match_pixel(palette, row[x]);
        }
    }
}

static bool is_flat(const painting *picture, size_t middle)
{
    for (size_t i = 0; i < 9; i++) {
        const size_t index = middle - picture->width - 1 + i / 3 * picture->width + i % 3;
        if (!are_same(picture->pixels[index], picture->pixels[middle])) {
            return false;
        }
    }
    return true;
}

// A pixel of the commonest flat colour that matches nothing, by the Boyer-Moore majority vote; or SIZE_MAX.
static size_t find_background(const painted_palette *palette)
{
    const painting *picture = palette->picture;
    size_t leader = SIZE_MAX;
    size_t lead = 0;
    for (uint32_t y = 1; y + 1 < picture->height; y++) {
        for (uint32_t x = 1; x + 1 < picture->width; x++) {
            const size_t index = (size_t)y * picture->width + x;
            if (palette->matches[index] == PAINTED_UNMATCHED && is_flat(picture, index)) {
                leader = lead == 0 ? index : leader;
                lead = are_same(picture->pixels[index], picture->pixels[leader]) ? lead + 1 : lead - 1;
            }
        }
    }
    return leader;
}

// With no colour for empty space, the background would go to the nearest material and fill the level.
static void add_background(painted_palette *palette)
{
    const painting *picture = palette->picture;
    for (uint32_t i = 0; i < palette->count; i++) {
        if (palette->entries[i].label == PAINTED_EMPTY) {
            return;
        }
    }
    const size_t index = palette->count < PAINTED_CLEAR ? find_background(palette) : SIZE_MAX;
    if (index == SIZE_MAX) {
        return;
    }
    const size_t row = index / picture->width;
    const cubby_place place =
        cook_painted_place(picture, (cook_vec2){(double)(index % picture->width) + 0.5, (double)row + 0.5});
    const uint32_t color = painted_color(picture->pixels[index]);
    const char *remedy = cook_format(
        picture->cook,
        "If that is right, add to \"palette\" in cubby.json: {\"color\": \"#%06x\", \"make\": \"empty\"}", color);
    cook_report(picture->cook, CODE_UNMATCHED_COLOR, &place, remedy,
                "#%06x matches nothing in the palette, and is taken as the empty background", color);
    palette->entries[palette->count++] =
        (painted_entry){.color = picture->pixels[index], .tolerance = BACKGROUND_TOLERANCE, .priority = INT32_MIN};
    match_pixels(palette);
}

static void report_unmatched(void *user, const painted_patch *patch)
{
    const painting *picture = user;
    if (patch->value == 0) {
        return;
    }
    const cubby_place place = cook_painted_place(picture, patch->center);
    cook_report(picture->cook, CODE_UNMATCHED_COLOR, &place,
                "Paint over it, add it to \"palette\" in cubby.json, or raise a \"tolerance\" there.",
                "#%06x at pixel %zu,%zu, in a patch of %" PRIu64
                ", matches nothing in the palette, and is taken as \"%s\"",
                painted_color(picture->pixels[patch->pixel]), patch->pixel % picture->width,
                patch->pixel / picture->width, patch->size, cook_label_name(picture, picture->labels[patch->pixel]));
}

static void label_by_palette(painting *picture, const painted_palette *palette)
{
    uint8_t *unmatched = NULL;
    for (uint32_t y = 0; y < picture->height; y++) {
        cook_progress(picture->cook, "edges", (double)y / picture->height);
        for (uint32_t x = 0; x < picture->width; x++) {
            const size_t index = (size_t)y * picture->width + x;
            uint8_t match = cook_resolve_edge(palette, x, y);
            if (match == PAINTED_UNMATCHED) {
                unmatched = unmatched != NULL ? unmatched : COOK_NEW(picture->cook, uint8_t, painted_count(picture));
                unmatched[index] = 1;
                match = cook_guess_color(palette, x, y);
            }
            picture->labels[index] = match != PAINTED_CLEAR ? palette->entries[match].label : (uint8_t)PAINTED_EMPTY;
        }
    }
    if (unmatched != NULL) {
        cook_visit_patches(picture, unmatched, report_unmatched, picture);
    }
    cook_free(picture->cook, unmatched);
    picture->method = "the palette";
}

void cook_label_pixels(painting *picture)
{
    const settings_painted *settings = picture->request->settings;
    const bool has_transparency = find_transparency(picture);
    picture->labels = cook_resize(picture->cook, NULL, painted_count(picture), 1);
    if (settings->palette.count == 0) {
        label_by_default(picture, has_transparency);
        return;
    }
    painted_palette palette = {.picture = picture, .count = (uint32_t)settings->palette.count};
    for (uint32_t i = 0; i < palette.count; i++) {
        palette.entries[i] = make_entry(picture, &settings->palette.items[i]);
    }
    palette.matches = cook_resize(picture->cook, NULL, painted_count(picture), 1);
    match_pixels(&palette);
    if (!has_transparency) {
        add_background(&palette);
    }
    label_by_palette(picture, &palette);
    cook_free(picture->cook, palette.matches);
}
