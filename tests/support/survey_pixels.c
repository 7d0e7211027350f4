// The part of the survey that lays sprites over the pixel masks.
#include "tests/support/survey.h"

enum {
    MOST_SIDE = 70,
    MOST_WORDS = 2 * MOST_SIDE,
};

static void note_pixel_hit(survey *state, cubby_pixel_hit hit)
{
    survey_note(state, hit.x);
    survey_note(state, hit.y);
    survey_note(state, hit.area);
    survey_note(state, hit.hit + 2 * hit.material + 256 * hit.status);
}

static void note_sprite(survey *state, const cubby_pixel_info *info, const uint8_t *rgba)
{
    uint64_t words[2][MOST_WORDS] = {0};
    cubby_bitmap sprite = {.words = words[0]};
    sprite.width = (uint16_t)survey_below(state, MOST_SIDE + 1);
    sprite.height = (uint16_t)survey_below(state, MOST_SIDE + 1);
    const cubby_bitmap overlap = {.words = words[1], .width = sprite.width, .height = sprite.height};
    // Rows that start a pixel apart share their bytes, and give a sprite of slanting stripes.
    cubby_bitmap_from_rgba(&sprite, rgba, 4, (uint8_t)survey_below(state, 256));

    const int32_t x = info->x - MOST_SIDE + (int32_t)survey_below(state, info->width + MOST_SIDE + 2);
    const int32_t y = info->y - MOST_SIDE + (int32_t)survey_below(state, info->height + MOST_SIDE + 2);
    const cubby_filter filter = {.mask = survey_below(state, 2) == 0 ? survey_below(state, 256) : 0};
    note_pixel_hit(state, cubby_first_pixel2(state->level, &sprite, x, y, &filter));
    note_pixel_hit(state, cubby_overlap_pixels2(state->level, &sprite, x, y, &filter, &overlap));
    for (int32_t step = 0; step < MOST_SIDE; step++) {
        survey_note(state, cubby_bitmap_get(&overlap, step, step));
    }
}

void survey_pixels(survey *state)
{
    state->family = SURVEY_PIXELS;
    state->random = 0;
    uint8_t rgba[2 * 4 * MOST_SIDE];
    for (size_t index = 0; index < sizeof rgba; index++) {
        rgba[index] = (uint8_t)survey_below(state, 256);
    }
    cubby_pixel_info info = {0};
    const uint32_t rounds = cubby_get_pixel_info(state->level, &info) ? state->rounds : 1;
    survey_note(state, (double)(info.materials % UINT32_MAX));
    for (uint32_t round = 0; round < rounds; round++) {
        note_sprite(state, &info, rgba);
    }
}
