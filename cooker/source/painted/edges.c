// Anti-aliased edges. A blended pixel goes to one of the colours around it, and never to a third that it happens to
// resemble, since that would leave a crack between two walls or a fringe of wall around a lake.
#include "cooker/source/painted/palette.h"

enum {
    WIDEST_EDGE = 3,
    MOST_NEIGHBORS = (2 * WIDEST_EDGE + 1) * (2 * WIDEST_EDGE + 1),
    ROUNDING = 2,
};

// The distinct colours that pixels near one pixel match.
typedef struct neighborhood {
    uint8_t colors[MOST_NEIGHBORS];
    uint32_t count;
} neighborhood;

typedef uint8_t match_reader(const painted_palette *palette, int64_t x, int64_t y);

static uint8_t match_at(const painted_palette *palette, int64_t x, int64_t y)
{
    const painting *picture = palette->picture;
    const bool is_inside = x >= 0 && y >= 0 && x < picture->width && y < picture->height;
    return is_inside ? palette->matches[y * picture->width + x] : PAINTED_UNMATCHED;
}

static void add_neighbor(neighborhood *around, uint8_t match)
{
    for (uint32_t i = 0; i < around->count; i++) {
        if (around->colors[i] == match) {
            return;
        }
    }
    around->colors[around->count++] = match;
}

// Adds the square of pixels at one distance, but for those that match as the middle one does.
static void add_ring(const painted_palette *palette, match_reader *read, int64_t x, int64_t y, int64_t radius,
                     neighborhood *around)
{
    const uint8_t own = match_at(palette, x, y);
    for (int64_t down = -radius; down <= radius; down++) {
        const int64_t step = down == -radius || down == radius ? 1 : 2 * radius;
        for (int64_t across = -radius; across <= radius; across += step) {
            const uint8_t match = read(palette, x + across, y + down);
            if (match < PAINTED_CLEAR && match != own) {
                add_neighbor(around, match);
            }
        }
    }
}

// Whether each channel lies between those of some colours.
static bool is_between(const painted_palette *palette, painted_pixel pixel, const uint8_t *colors, uint32_t count)
{
    for (int channel = 0; channel < 3; channel++) {
        bool has_lower = false;
        bool has_higher = false;
        for (uint32_t i = 0; i < count; i++) {
            const painted_entry *entry = &palette->entries[colors[i]];
            const int32_t excess = pixel.channels[channel] - entry->color.channels[channel];
            has_lower |= excess >= -entry->tolerance - ROUNDING;
            has_higher |= excess <= entry->tolerance + ROUNDING;
        }
        if (!has_lower || !has_higher) {
            return false;
        }
    }
    return true;
}

// The square of a pixel's distance from the line between two colours, or infinity if it is no blend of them. Blending
// in linear light bows that line by nearly a quarter of its length.
static double blend_error(const painted_palette *palette, painted_pixel pixel, const uint8_t pair[2])
{
    if (!is_between(palette, pixel, pair, 2)) {
        return INFINITY;
    }
    const painted_pixel from = palette->entries[pair[0]].color;
    const painted_pixel to = palette->entries[pair[1]].color;
    const double span = painted_distance(from, to);
    const double reach = painted_distance(from, pixel);
    const double along = (reach + span - painted_distance(to, pixel)) / 2;
    const double error = reach - along * along / span;
    return 16 * error <= span ? error : INFINITY;
}

// A tie goes to the solid, even after rounding: a wall one pixel wide may cover half of each of two pixels.
static double handicap(const painted_entry *entry, painted_pixel pixel)
{
    return sqrt(painted_distance(entry->color, pixel)) - (entry->is_solid ? ROUNDING : 0);
}

static uint8_t nearest_of(const painted_palette *palette, painted_pixel pixel, const uint8_t *colors, uint32_t count)
{
    uint8_t nearest = PAINTED_CLEAR;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const double distance = handicap(&palette->entries[colors[i]], pixel);
        if (distance < least || (distance == least && colors[i] < nearest)) {
            least = distance;
            nearest = colors[i];
        }
    }
    return nearest;
}

// The nearer colour of the pair that explains a pixel best, with one from each list; or PAINTED_UNMATCHED.
static uint8_t nearer_of_best_pair(const painted_palette *palette, painted_pixel pixel, const neighborhood *around,
                                   const uint8_t *others, uint32_t other_count)
{
    uint8_t nearer = PAINTED_UNMATCHED;
    double least = INFINITY;
    for (uint32_t i = 0; i < around->count; i++) {
        for (uint32_t j = 0; j < other_count; j++) {
            const uint8_t pair[2] = {around->colors[i], others[j]};
            const double error = pair[0] != pair[1] ? blend_error(palette, pixel, pair) : INFINITY;
            if (error < least) {
                least = error;
                nearer = nearest_of(palette, pixel, pair, 2);
            }
        }
    }
    return nearer;
}

// Whether a pixel is in a block of two by two that match alike.
static bool is_in_block(const painted_palette *palette, int64_t x, int64_t y)
{
    const uint8_t own = match_at(palette, x, y);
    for (int corner = 0; corner < 4; corner++) {
        const int64_t beside = corner % 2 == 0 ? x - 1 : x + 1;
        const int64_t row = corner < 2 ? y - 1 : y + 1;
        if (match_at(palette, beside, y) == own && match_at(palette, x, row) == own &&
            match_at(palette, beside, row) == own) {
            return true;
        }
    }
    return false;
}

// The edge between black and white passes through the tolerance of grey.
static uint8_t resolve_lookalike(const painted_palette *palette, uint32_t x, uint32_t y, painted_pixel pixel)
{
    const uint8_t own = match_at(palette, x, y);
    if (painted_distance(pixel, palette->entries[own].color) == 0 || is_in_block(palette, x, y)) {
        return own;
    }
    neighborhood around = {0};
    add_ring(palette, match_at, x, y, 1, &around);
    add_ring(palette, match_at, x, y, 2, &around);
    const uint8_t nearer = nearer_of_best_pair(palette, pixel, &around, around.colors, around.count);
    if (nearer == PAINTED_UNMATCHED || palette->entries[own].priority > palette->entries[nearer].priority) {
        return own;
    }
    // Only a colour that itself lies between the others can be mistaken for their blend.
    const painted_pixel color = palette->entries[own].color;
    return nearer_of_best_pair(palette, color, &around, around.colors, around.count) != PAINTED_UNMATCHED ? nearer
                                                                                                          : own;
}

// A neighbour that only looks like a colour must not draw the blends beside it to that colour.
static uint8_t settled_match_at(const painted_palette *palette, int64_t x, int64_t y)
{
    const uint8_t match = match_at(palette, x, y);
    const painting *picture = palette->picture;
    return match < PAINTED_CLEAR
               ? resolve_lookalike(palette, (uint32_t)x, (uint32_t)y, picture->pixels[y * picture->width + x])
               : match;
}

static uint8_t resolve_unmatched(const painted_palette *palette, uint32_t x, uint32_t y, painted_pixel pixel)
{
    neighborhood around = {0};
    for (int radius = 1; radius <= WIDEST_EDGE; radius++) {
        add_ring(palette, settled_match_at, x, y, radius, &around);
        // Where three colours meet, a pixel may hold some of each. One that fades out may be tinged with any matte.
        if ((around.count > 2 && is_between(palette, pixel, around.colors, around.count)) ||
            (around.count > 0 && pixel.alpha < UINT8_MAX)) {
            return nearest_of(palette, pixel, around.colors, around.count);
        }
        if (around.count == 2 && blend_error(palette, pixel, around.colors) < INFINITY) {
            return nearest_of(palette, pixel, around.colors, 2);
        }
    }
    return PAINTED_UNMATCHED;
}

uint8_t cook_resolve_edge(const painted_palette *palette, uint32_t x, uint32_t y)
{
    const size_t index = (size_t)y * palette->picture->width + x;
    const painted_pixel pixel = palette->picture->pixels[index];
    if (palette->matches[index] == PAINTED_CLEAR) {
        return PAINTED_CLEAR;
    }
    return palette->matches[index] == PAINTED_UNMATCHED ? resolve_unmatched(palette, x, y, pixel)
                                                        : resolve_lookalike(palette, x, y, pixel);
}

uint8_t cook_guess_color(const painted_palette *palette, uint32_t x, uint32_t y)
{
    const painted_pixel pixel = palette->picture->pixels[(size_t)y * palette->picture->width + x];
    neighborhood around = {0};
    add_ring(palette, match_at, x, y, 1, &around);
    if (around.count == 2 && palette->entries[around.colors[0]].is_solid &&
        palette->entries[around.colors[1]].is_solid) {
        return nearest_of(palette, pixel, around.colors, 2); // a seam between two walls must not open
    }
    uint8_t candidates[PAINTED_CLEAR] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < palette->count; i++) {
        if (palette->entries[i].label < PAINTED_SPAWN) {
            candidates[count++] = (uint8_t)i;
        }
    }
    // A fine line is a blend of what is around it with a colour that it never reaches.
    const bool is_on_plain = around.count == 1 && palette->entries[around.colors[0]].label < PAINTED_SPAWN;
    const uint8_t nearer =
        is_on_plain ? nearer_of_best_pair(palette, pixel, &around, candidates, count) : (uint8_t)PAINTED_UNMATCHED;
    return nearer != PAINTED_UNMATCHED ? nearer : nearest_of(palette, pixel, candidates, count);
}
