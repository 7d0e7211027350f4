// Makes a level from a seed, in memory, and prints it with the way from its spawn (@) to its goal (>).
// Usage: sample_generate [dungeon|cave] [SEED]
#include "cubby/cubby.h"
#include "cubby/generate.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 78,
    HEIGHT = 24,
    TILE = 16,
    MOST_POINTS = 512,
};

typedef struct picture {
    char rows[HEIGHT][WIDTH + 1];
} picture;

static void plot(picture *screen, cubby_vec2 point, char mark)
{
    screen->rows[(int)point.y / TILE][(int)point.x / TILE] = mark;
}

static void draw_walls(const cubby_level *level, picture *screen)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const cubby_vec2 point = {((float)x + 0.5F) * TILE, ((float)y + 0.5F) * TILE};
            plot(screen, point, cubby_test_point2(level, point, CUBBY_NONE, NULL).solid ? '#' : ' ');
        }
    }
}

static void draw_leg(picture *screen, cubby_vec2 from, cubby_vec2 to)
{
    for (int step = 0; step < 4 * WIDTH; step++) {
        const float fraction = (float)step / (4 * WIDTH);
        plot(screen, (cubby_vec2){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction}, '.');
    }
}

static bool show(const cubby_level *level)
{
    cubby_object spawn;
    cubby_object goal;
    if (cubby_get_level_info(level).dimensions != 2 ||
        !cubby_get_object(level, cubby_find_object(level, "spawn"), &spawn) ||
        !cubby_get_object(level, cubby_find_object(level, "goal"), &goal)) {
        fputs("this sample draws only dungeons and caves\n", stderr);
        return false;
    }
    const size_t size = cubby_planner_size(level);
    void *memory = malloc(size);
    const cubby_trip2 trip = {{spawn.center.x, spawn.center.y}, {goal.center.x, goal.center.y}, CUBBY_NONE, CUBBY_NONE};
    cubby_path_point2 points[MOST_POINTS];
    const cubby_path path = cubby_find_path2(level, cubby_planner_init(level, memory, size), &trip,
                                             &(cubby_path_options){.radius = 6}, points, MOST_POINTS);
    free(memory);
    if (!path.found || path.status != CUBBY_OK) {
        return false;
    }
    picture screen = {0};
    draw_walls(level, &screen);
    for (uint32_t i = 1; i < path.point_count; i++) {
        draw_leg(&screen, points[i - 1].position, points[i].position);
    }
    plot(&screen, trip.from, '@');
    plot(&screen, trip.to, '>');
    for (int y = 0; y < HEIGHT; y++) {
        puts(screen.rows[y]);
    }
    printf("%.0f px from the spawn to the goal\n", (double)path.length);
    return true;
}

int main(int count, char **words)
{
    char parameters[64];
    snprintf(parameters, sizeof parameters, "size=%dx%d", WIDTH, HEIGHT);
    const cubby_recipe recipe = {
        .kind = count > 1 ? words[1] : "dungeon", .seed = count > 2 ? words[2] : NULL, .parameters = parameters};
    const cubby_cook_options options = {.no_path_tables = true, .compression = CUBBY_COMPRESS_NONE};
    cubby_cook_result result = cubby_cook_recipe(&recipe, &options);
    for (size_t i = 0; i < result.diagnostic_count && result.status != CUBBY_COOK_OK; i++) {
        fprintf(stderr, "%s\n", result.diagnostics[i].message);
    }
    cubby_level level;
    const bool is_shown = result.status == CUBBY_COOK_OK &&
                          cubby_open_memory(&level, result.blob, result.blob_size, NULL) == CUBBY_OK && show(&level);
    cubby_cook_result_free(&result);
    return is_shown ? EXIT_SUCCESS : EXIT_FAILURE;
}
