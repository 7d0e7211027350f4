// Cooks ground from a grid in memory, drops a ball on it, digs a hole where a ray strikes, and cooks it again.
#include <cubby/cook.h>
#include <cubby/cubby.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 60,
    HEIGHT = 22,
    SURFACE = 10,
    BEDROCK = 17,
    BALL_SIZE = 5,
    BALL_X = 28,
    HOLE_RADIUS = 9,
};

// A cell is its index in `materials`, plus one.
enum {
    AIR,
    ROCK,
    EARTH,
};

static const cubby_cook_material materials[] = {{.name = "rock"}, {.name = "earth", .friction = 0.8F}};

typedef struct world {
    uint8_t cells[HEIGHT][WIDTH];
    cubby_cook_result cooked; // owns the blob that `level` reads
    cubby_level level;
} world;

// If the cook fails, the level that was there stays in play.
static bool cook_again(world *game)
{
    const cubby_geometry2 geometry = {
        .common = {.materials = materials, .material_count = sizeof materials / sizeof materials[0]},
        .grid = {.cells = game->cells[0], .width = WIDTH, .height = HEIGHT, .cell_size = {1, 1}, .pixel_masks = true},
    };
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_NONE, .no_path_tables = true};
    cubby_cook_result cooked = cubby_cook_geometry2(&geometry, &options);
    for (size_t index = 0; index < cooked.diagnostic_count; index++) {
        if (cooked.diagnostics[index].severity != CUBBY_SEVERITY_NOTE) {
            fprintf(stderr, "%s: %s\n", cooked.diagnostics[index].code, cooked.diagnostics[index].message);
        }
    }
    cubby_level level;
    const cubby_open_options trusted = {.trusted = true};
    if (cooked.status != CUBBY_COOK_OK ||
        cubby_open_memory(&level, cooked.blob, cooked.blob_size, &trusted) != CUBBY_OK) {
        cubby_cook_result_free(&cooked);
        return false;
    }
    cubby_cook_result_free(&game->cooked);
    game->cooked = cooked;
    game->level = level;
    return true;
}

static void dig(world *game, cubby_vec2 center)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float across = (float)x + 0.5F - center.x;
            const float down = (float)y + 0.5F - center.y;
            if (game->cells[y][x] == EARTH && across * across + down * down < HOLE_RADIUS * HOLE_RADIUS) {
                game->cells[y][x] = AIR;
            }
        }
    }
}

// A game would load these pixels from a picture.
static void paint_ball(const cubby_bitmap *ball)
{
    uint8_t rgba[BALL_SIZE][BALL_SIZE][4] = {0};
    for (int y = 0; y < BALL_SIZE; y++) {
        for (int x = 0; x < BALL_SIZE; x++) {
            rgba[y][x][3] = (x - 2) * (x - 2) + (y - 2) * (y - 2) <= 5 ? 255 : 0;
        }
    }
    cubby_bitmap_from_rgba(ball, rgba, 0, 127);
}

// Drops a ray and the ball, prints what comes of it, and returns where the ray struck.
static cubby_vec2 play(const world *game, const cubby_bitmap *ball)
{
    const cubby_ray2 ray = {{BALL_X + 2.5F, 0.5F}, {BALL_X + 2.5F, HEIGHT}, CUBBY_NONE};
    const cubby_hit2 hit = cubby_raycast2(&game->level, &ray, NULL);
    int32_t top = 0;
    while (top < HEIGHT && !cubby_first_pixel2(&game->level, ball, BALL_X, top + 1, NULL).hit) {
        top++;
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            putchar(cubby_bitmap_get(ball, x - BALL_X, y - top) ? 'o' : " #:"[game->cells[y][x]]);
        }
        putchar('\n');
    }
    printf("The ray stops at y = %.0f, and the ball rests at y = %d\n", (double)hit.point.y, (int)top);
    return hit.point;
}

int main(void)
{
    world game = {0};
    for (int y = SURFACE; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            game.cells[y][x] = y < BEDROCK ? EARTH : ROCK;
        }
    }
    uint64_t words[BALL_SIZE]; // a word for each row, up to a width of 64
    const cubby_bitmap ball = {.words = words, .width = BALL_SIZE, .height = BALL_SIZE};
    paint_ball(&ball);

    if (!cook_again(&game)) {
        return EXIT_FAILURE;
    }
    dig(&game, play(&game, &ball));
    const bool is_cooked = cook_again(&game);
    play(&game, &ball);
    cubby_cook_result_free(&game.cooked);
    return is_cooked ? EXIT_SUCCESS : EXIT_FAILURE;
}
