// Round sprites over hilly ground with caves, beside pygame's masks where /usr/bin/python3 has them.
#define _POSIX_C_SOURCE 200809L

#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    WIDTH = 1024,
    HEIGHT = 1024,
    SKY = 512, // rows in which there is no ground
    PLACES = 256,
    MOST_SIDE = 256,
};

typedef enum pixel_query {
    QUERY_FIRST,
    QUERY_AREA,
    QUERY_MASK,
    QUERY_BUILD,
} pixel_query;

typedef struct pixel_case {
    const char *name;
    pixel_query query;
    bool is_in_the_sky; // nothing is met, so every row must be read
} pixel_case;

typedef struct pixel_scene {
    const cubby_level *level;
    pixel_query query;
    uint8_t cells[HEIGHT][WIDTH];
    uint8_t ground[HEIGHT][WIDTH][4];
    uint8_t picture[MOST_SIDE * MOST_SIDE][4];
    uint64_t words[2][MOST_SIDE * MOST_SIDE / 64];
    cubby_bitmap sprite;
    cubby_bitmap overlap;
    int32_t places[PLACES][2];
} pixel_scene;

static void paint_ground(pixel_scene *scene)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int across = (x + y / 90 * 37) % 110 - 55;
            const int down = y % 90 - 45;
            const int hill = x % 400 - 200;
            scene->cells[y][x] = y >= SKY + hill * hill / 200 && across * across + down * down > 35 * 35;
            scene->ground[y][x][3] = scene->cells[y][x] != 0 ? 255 : 0;
        }
    }
}

static void arrange(pixel_scene *scene, const pixel_case *kind, uint16_t side)
{
    for (int index = 0; index < side * side; index++) {
        const int across = 2 * (index % side) + 1 - side;
        const int down = 2 * (index / side) + 1 - side;
        scene->picture[index][3] = across * across + down * down <= side * side ? 255 : 0;
    }
    scene->query = kind->query;
    scene->sprite = (cubby_bitmap){.words = scene->words[0], .width = side, .height = side};
    scene->overlap = (cubby_bitmap){.words = scene->words[1], .width = side, .height = side};
    cubby_bitmap_from_rgba(&scene->sprite, scene->picture, 0, 127);
    for (int32_t index = 0; index < PLACES; index++) {
        scene->places[index][0] = index * 7919 % WIDTH - side / 2;
        scene->places[index][1] = kind->is_in_the_sky ? index * 613 % (SKY - side) : SKY + index * 613 % SKY - side / 2;
    }
}

static cubby_pixel_hit ask(const pixel_scene *scene, const int32_t *place)
{
    if (scene->query == QUERY_BUILD) {
        cubby_bitmap_from_rgba(&scene->overlap, scene->picture, 0, 127);
        return (cubby_pixel_hit){0};
    }
    if (scene->query == QUERY_FIRST) {
        return cubby_first_pixel2(scene->level, &scene->sprite, place[0], place[1], NULL);
    }
    return cubby_overlap_pixels2(scene->level, &scene->sprite, place[0], place[1], NULL,
                                 scene->query == QUERY_MASK ? &scene->overlap : NULL);
}

static void ask_everywhere(void *state)
{
    const pixel_scene *scene = state;
    for (size_t index = 0; index < PLACES; index++) {
        ask(scene, scene->places[index]);
    }
}

// An answer as one number, as the script prints it.
static double digest(const pixel_scene *scene, const int32_t *place)
{
    const cubby_pixel_hit hit = ask(scene, place);
    const int32_t side = scene->sprite.width;
    if (scene->query == QUERY_FIRST) {
        return hit.hit ? (hit.y - place[1]) * side + hit.x - place[0] + 1 : 0;
    }
    if (scene->query == QUERY_AREA) {
        return hit.area;
    }
    uLong sum = 0;
    for (int32_t y = 0; y < side; y++) {
        uint8_t row[MOST_SIDE];
        for (int32_t x = 0; x < side; x++) {
            row[x] = cubby_bitmap_get(&scene->overlap, x, y);
        }
        sum = crc32(sum, row, (uInt)side);
    }
    return (double)sum;
}

static bool write_all(int file, const void *bytes, size_t size)
{
    return write(file, bytes, size) == (ssize_t)size;
}

// NOLINTBEGIN(cert-env33-c, cert-err34-c): the command is fixed, and its output is a list of numbers.
static void read_peer(FILE *peer, const pixel_scene *scene, bench_row *row)
{
    double call = 0;
    if (fscanf(peer, "%lf %lf", &row->peer_ns, &call) != 2) {
        return;
    }
    row->peer = "pygame";
    row->figures[0] = (bench_figure){"peer_call_ns", call};
    for (size_t index = 0; index < PLACES; index++) {
        double theirs = 0;
        row->mismatches += fscanf(peer, "%lf", &theirs) != 1 || theirs != digest(scene, scene->places[index]);
    }
}

static void run_peer(const bench_run *run, const pixel_scene *scene, bench_row *row)
{
    static const char *const queries[] = {"first", "area", "mask", "build"};
    const int32_t side = scene->sprite.width;
    const int32_t header[] = {WIDTH, HEIGHT, side, PLACES};
    char path[] = "/tmp/cubby-pixels-XXXXXX";
    const int file = mkstemp(path);
    if (file < 0) {
        return;
    }
    if (write_all(file, header, sizeof header) && write_all(file, scene->places, sizeof scene->places) &&
        write_all(file, scene->ground, sizeof scene->ground) &&
        write_all(file, scene->picture, 4 * (size_t)side * (size_t)side)) {
        char command[sizeof BENCH_PYGAME_SCRIPT + 128];
        snprintf(command, sizeof command, "/usr/bin/python3 \"%s\" %s %s %u", BENCH_PYGAME_SCRIPT, path,
                 queries[scene->query], (unsigned)run->rounds);
        FILE *peer = popen(command, "r");
        if (peer != NULL) {
            read_peer(peer, scene, row);
            pclose(peer);
        }
    }
    close(file);
    unlink(path);
}
// NOLINTEND(cert-env33-c, cert-err34-c)

static void run_case(const bench_run *run, pixel_scene *scene, const pixel_case *kind, uint16_t side)
{
    char name[32];
    snprintf(name, sizeof name, "%s-%u", kind->name, (unsigned)side);
    if (!bench_wants(run, name)) {
        return;
    }
    arrange(scene, kind, side);
    // pygame runs in a process of its own, so it is whole turns that alternate, and not their rounds.
    bench_row best = {0};
    for (uint32_t turn = 0; turn < run->rounds; turn++) {
        bench_task task = {.work = ask_everywhere, .state = scene};
        bench_time(run, &task, 1, PLACES, false);
        bench_row row = {.level = "hills", .case_name = name, .peer = "none"};
        run_peer(run, scene, &row);
        row.ours_ns = turn == 0 || task.nanoseconds < best.ours_ns ? task.nanoseconds : best.ours_ns;
        best = turn == 0 || row.peer_ns < best.peer_ns ? row : best;
        best.ours_ns = row.ours_ns;
    }
    bench_report(run, &best);
}

void bench_pixels(bench_run *run)
{
    static const pixel_case cases[] = {{"first", QUERY_FIRST, false},
                                       {"miss", QUERY_FIRST, true},
                                       {"area", QUERY_AREA, false},
                                       {"mask", QUERY_MASK, false},
                                       {"build", QUERY_BUILD, false}};
    pixel_scene *scene = bench_allocate(1, sizeof *scene);
    paint_ground(scene);
    const cubby_geometry2 geometry = {
        .grid = {.cells = scene->cells[0], .width = WIDTH, .height = HEIGHT, .cell_size = {1, 1}, .pixel_masks = true}};
    const cubby_cook_options options = {.no_path_tables = true};
    bench_level level;
    if (bench_open_result(run, "hills", cubby_cook_geometry2(&geometry, &options), &level)) {
        scene->level = &level.level;
        for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
            for (uint32_t side = 16; side <= MOST_SIDE; side *= 4) {
                run_case(run, scene, &cases[index], (uint16_t)side);
            }
        }
        bench_close(&level);
    }
    free(scene);
}
