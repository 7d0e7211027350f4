// Patches of touching pixels, and the two kinds that matter by themselves: markers and specks.
#include "cooker/source/painted/painting.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_SPECK = 4,
    MOST_MARKERS = 1 << 16,
};

typedef struct pixel_run {
    uint32_t y;
    uint32_t first;
    uint32_t end;
} pixel_run;

typedef struct patch_finder {
    const painting *picture;
    const uint8_t *values;
    uint8_t *is_taken;
    COOK_ARRAY(pixel_run) runs; // of the present patch
} patch_finder;

// Adds the whole run that a pixel is in, and returns where that ends.
static uint32_t take_run(patch_finder *finder, uint32_t x, uint32_t y)
{
    const size_t start = (size_t)y * finder->picture->width;
    const uint8_t *row = finder->values + start;
    pixel_run run = {y, x, x + 1};
    while (run.first > 0 && row[run.first - 1] == row[x]) {
        run.first--;
    }
    while (run.end < finder->picture->width && row[run.end] == row[x]) {
        run.end++;
    }
    memset(finder->is_taken + start + run.first, 1, run.end - run.first);
    COOK_PUSH(finder->picture->cook, finder->runs, run);
    return run.end;
}

static void spread_to_row(patch_finder *finder, pixel_run run, uint32_t y, uint8_t value)
{
    const painting *picture = finder->picture;
    const size_t start = (size_t)y * picture->width;
    uint32_t x = run.first > 0 ? run.first - 1 : 0;
    while (y < picture->height && x <= run.end && x < picture->width) {
        const bool joins = finder->is_taken[start + x] == 0 && finder->values[start + x] == value;
        x = joins ? take_run(finder, x, y) : x + 1;
    }
}

// The centroid of a ring or an L is not in it, and may be in a wall.
static void move_center_inside(const patch_finder *finder, painted_patch *patch)
{
    const cook_vec2 centroid = patch->center;
    double least = INFINITY;
    for (size_t i = 0; i < finder->runs.count; i++) {
        const pixel_run run = finder->runs.items[i];
        const cook_vec2 middle = {fmax(run.first, fmin(floor(centroid.x), run.end - 1)) + 0.5, run.y + 0.5};
        const cook_vec2 away = {middle.x - centroid.x, middle.y - centroid.y};
        const double distance = away.x * away.x + away.y * away.y;
        if (distance < least) {
            least = distance;
            patch->pixel = (size_t)run.y * finder->picture->width + (size_t)middle.x;
            patch->center = fabs(away.x) <= 0.5 && fabs(away.y) <= 0.5 ? centroid : middle;
        }
    }
}

static painted_patch take_patch(patch_finder *finder, uint32_t x, uint32_t y)
{
    painted_patch patch = {.value = finder->values[(size_t)y * finder->picture->width + x]};
    cook_vec2 sum = {0, 0};
    finder->runs.count = 0;
    take_run(finder, x, y);
    for (size_t i = 0; i < finder->runs.count; i++) {
        const pixel_run run = finder->runs.items[i];
        const uint32_t length = run.end - run.first;
        patch.size += length;
        sum.x += (run.first + length / 2.0) * length;
        sum.y += (run.y + 0.5) * length;
        if (run.y > 0) {
            spread_to_row(finder, run, run.y - 1, patch.value);
        }
        spread_to_row(finder, run, run.y + 1, patch.value);
    }
    patch.center = (cook_vec2){sum.x / (double)patch.size, sum.y / (double)patch.size};
    move_center_inside(finder, &patch);
    return patch;
}

void cook_visit_patches(const painting *picture, const uint8_t *values, painted_visitor *visit, void *user)
{
    patch_finder finder = {.picture = picture, .values = values};
    finder.is_taken = COOK_NEW(picture->cook, uint8_t, painted_count(picture));
    for (uint32_t y = 0; y < picture->height; y++) {
        cook_progress(picture->cook, "patches", (double)y / picture->height);
        const uint8_t *row = finder.is_taken + (size_t)y * picture->width;
        for (const uint8_t *at = memchr(row, 0, picture->width); at != NULL;
             at = memchr(at, 0, picture->width - (size_t)(at - row))) {
            const painted_patch patch = take_patch(&finder, (uint32_t)(at - row), y);
            visit(user, &patch);
        }
    }
    cook_free(picture->cook, finder.is_taken);
    cook_free(picture->cook, finder.runs.items);
}

typedef struct patch_review {
    const painting *picture;
    uint32_t marker_count;
    uint32_t last_id;
} patch_review;

static void add_marker(patch_review *review, const painted_patch *patch)
{
    const painting *picture = review->picture;
    const cubby_place place = cook_painted_place(picture, patch->center);
    if (++review->marker_count > MOST_MARKERS) {
        cook_fail(picture->cook, CODE_LIMIT_EXCEEDED, &place, "Give markers a colour that nothing else has.",
                  "the picture has more than %d spawns and goals", MOST_MARKERS);
    }
    const triple center = {place.position[0], place.position[1], 0};
    const source_object object = {
        .id = ++review->last_id,
        .class_name = cook_label_name(picture, patch->value),
        .roles = patch->value == PAINTED_SPAWN ? SOURCE_ROLE_SPAWN : SOURCE_ROLE_GOAL,
        .layer = picture->request->layer,
        .cub = CUBBY_NONE,
        .shape = SOURCE_OBJECT_POINT,
        .visible = true,
        .opacity = 1,
        .position = center,
        .center = center,
        .place = place,
    };
    COOK_PUSH(picture->cook, picture->request->level->objects, object);
}

static void review_patch(void *user, const painted_patch *patch)
{
    patch_review *review = user;
    const painting *picture = review->picture;
    const uint32_t speck = picture->request->settings->speck;
    if (patch->value >= PAINTED_SPAWN) {
        add_marker(review, patch);
    } else if (patch->size <= (speck != 0 ? speck : DEFAULT_SPECK) && patch->size < painted_count(picture)) {
        const cubby_place place = cook_painted_place(picture, patch->center);
        cook_report(picture->cook, CODE_SPECK, &place,
                    "Paint over it, or if it is meant, lower \"speck\" under \"painted\" in cubby.json.",
                    "a speck of %" PRIu64 " pixel%s at %zu,%zu is \"%s\", unlike all around it", patch->size,
                    patch->size == 1 ? "" : "s", patch->pixel % picture->width, patch->pixel / picture->width,
                    cook_label_name(picture, patch->value));
    }
}

void cook_review_patches(painting *picture)
{
    const source_level *level = picture->request->level;
    patch_review review = {.picture = picture};
    for (size_t i = 0; i < level->objects.count; i++) {
        review.last_id = level->objects.items[i].id > review.last_id ? level->objects.items[i].id : review.last_id;
    }
    cook_visit_patches(picture, picture->labels, review_patch, &review);
    for (size_t i = 0; review.marker_count > 0 && i < painted_count(picture); i++) {
        picture->labels[i] = picture->labels[i] >= PAINTED_SPAWN ? (uint8_t)PAINTED_EMPTY : picture->labels[i];
    }
}
