// Terrain from octaves of gradient noise. A tile depends only on its place in the world, so pieces join up.
#include "cooker/generate/generators.h"

typedef struct noise_octave {
    uint64_t seed;
    double frequency;
    double weight;
    cook_vec2 offset; // so that the octaves' lattices, where each is zero, do not line up
} noise_octave;

typedef struct height_field {
    noise_octave octaves[GENERATE_MOST_NUMBERS];
    uint32_t octave_count;
    cook_vec2 origin;
} height_field;

static height_field make_field(const generate_recipe *recipe)
{
    const generate_value *weights = &recipe->values[GENERATE_WEIGHTS];
    const double *origin = recipe->values[GENERATE_ORIGIN].numbers;
    height_field field = {.octave_count = weights->count, .origin = {origin[0], origin[1]}};
    double total = 0;
    for (uint32_t index = 0; index < weights->count; index++) {
        total += weights->numbers[index];
    }
    for (uint32_t index = 0; index < weights->count; index++) {
        noise_octave *octave = &field.octaves[index];
        cook_random random = cook_random_at(cook_feature_seed(recipe, "octaves"), index, 0, 0);
        octave->seed = cook_random_bits(&random);
        octave->frequency = (1 << index) / cook_recipe_number(recipe, GENERATE_SCALE);
        octave->weight = weights->numbers[index] / total;
        octave->offset.x = cook_random_between(&random, 0, 1);
        octave->offset.y = cook_random_between(&random, 0, 1);
    }
    return field;
}

// The height, at a point, of the slope that a corner of the lattice has.
static double corner_slope(uint64_t seed, double corner_x, double corner_y, cook_vec2 point)
{
    static const cook_vec2 gradients[4] = {{0.98, 0.2}, {0.83, 0.56}, {0.56, 0.83}, {0.2, 0.98}};
    cook_random random = cook_random_at(seed, (int64_t)corner_x, (int64_t)corner_y, 0);
    const uint64_t bits = cook_random_bits(&random);
    const double x = gradients[bits & 3].x * (point.x - corner_x);
    const double y = gradients[bits & 3].y * (point.y - corner_y);
    return ((bits & 4) != 0 ? x : -x) + ((bits & 8) != 0 ? y : -y);
}

// Goes from `a` to `b` with no step in slope or curvature at either end.
static double ease(double a, double b, double t)
{
    return a + (b - a) * (t * t * t * (t * (t * 6 - 15) + 10));
}

static double gradient_noise(uint64_t seed, cook_vec2 point)
{
    const double x = floor(point.x);
    const double y = floor(point.y);
    const double top = ease(corner_slope(seed, x, y, point), corner_slope(seed, x + 1, y, point), point.x - x);
    const double bottom =
        ease(corner_slope(seed, x, y + 1, point), corner_slope(seed, x + 1, y + 1, point), point.x - x);
    return ease(top, bottom, point.y - y);
}

// From 0 to 1.
static double height_at(const height_field *field, uint32_t x, uint32_t y)
{
    double height = 0.5;
    for (uint32_t index = 0; index < field->octave_count; index++) {
        const noise_octave *octave = &field->octaves[index];
        const cook_vec2 point = {(field->origin.x + x) * octave->frequency + octave->offset.x,
                                 (field->origin.y + y) * octave->frequency + octave->offset.y};
        height += octave->weight * gradient_noise(octave->seed, point);
    }
    return height < 0 ? 0 : height > 1 ? 1 : height;
}

// Within `blend` of the nearer of its two thresholds, a tile is a blend with the biome beyond it.
static uint8_t tile_of(const generate_recipe *recipe, double height)
{
    const double *thresholds = recipe->values[GENERATE_THRESHOLDS].numbers;
    const double blend = cook_recipe_number(recipe, GENERATE_BLEND);
    int32_t biome = 0;
    while (biome < GENERATE_BIOME_COUNT - 1 && height >= thresholds[biome]) {
        biome++;
    }
    const double below = biome > 0 ? height - thresholds[biome - 1] : INFINITY;
    const double above = biome < GENERATE_BIOME_COUNT - 1 ? thresholds[biome] - height : INFINITY;
    const double nearer = below < above ? below : above;
    const int32_t steps = (nearer < blend) + (nearer < blend / 2);
    return (uint8_t)(GENERATE_FIRST_BIOME + biome * GENERATE_BIOME_STRIDE + (below < above ? -steps : steps));
}

generate_map cook_generate_terrain(cook_context *cook, const generate_recipe *recipe)
{
    const height_field field = make_field(recipe);
    const generate_map map = cook_new_generated_map(cook, recipe);
    for (uint32_t y = 0; y < map.height; y++) {
        cook_progress(cook, "generate", (double)y / map.height);
        for (uint32_t x = 0; x < map.width; x++) {
            map.tiles[y * map.width + x] = tile_of(recipe, height_at(&field, x, y));
        }
    }
    return map;
}

cook_bytes cook_generate_heights(cook_context *cook, const generate_recipe *recipe)
{
    const height_field field = make_field(recipe);
    const uint32_t width = (uint32_t)recipe->values[GENERATE_SIZE].numbers[0];
    const uint32_t height = (uint32_t)recipe->values[GENERATE_SIZE].numbers[1];
    uint8_t *pixels = COOK_NEW(cook, uint8_t, (size_t)width * height * GENERATE_GREY16);
    for (size_t cell = 0; cell < (size_t)width * height; cell++) {
        const uint32_t grey =
            (uint32_t)floor(65535 * height_at(&field, (uint32_t)(cell % width), (uint32_t)(cell / width)) + 0.5);
        pixels[2 * cell] = (uint8_t)(grey >> 8);
        pixels[2 * cell + 1] = (uint8_t)grey;
    }
    const cook_bytes image = cook_encode_plain_png(cook, pixels, width, height, GENERATE_GREY16);
    cook_free(cook, pixels);
    return image;
}
