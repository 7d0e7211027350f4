// Draws a blob's tiles, and the move and attack ranges of a unit on the square under the mouse.
//
//   sample_tactics BLOB                                 hover; Escape quits
//   sample_tactics BLOB --screenshot FILE COLUMN ROW    draw one frame into a BMP file
#include "cubby/cubby.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_WIDTH = 960,
    WINDOW_HEIGHT = 640,
    MOVE_BUDGET = 3,
    MOST_SQUARES = 256, // more than any move or attack here can reach
};

typedef enum square_mark {
    MARK_NONE,
    MARK_ATTACK,
    MARK_MOVE,
} square_mark;

typedef struct scene {
    cubby_level level;
    cubby_board board;
    SDL_Renderer *renderer;
    SDL_Texture **sheets; // by tileset
    uint8_t *marks;       // by square
    void *scratch;
    size_t scratch_size;
    uint32_t tiles_drawn;
    uint32_t marks_drawn[MARK_MOVE + 1];
} scene;

static const int quad_indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5}; // a fan, which also fills a hexagon

static void require(bool condition, const char *what, const char *reason)
{
    if (!condition) {
        fprintf(stderr, "sample_tactics: %s: %s\n", what, reason);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    require(memory != NULL, "calloc", "out of memory");
    return memory;
}

static SDL_Texture *load_sheet(SDL_Renderer *renderer, const char *blob_path, const char *image_path)
{
    const char *slash = strrchr(blob_path, '/');
    char path[4096];
    snprintf(path, sizeof(path), "%.*s%s", slash != NULL ? (int)(slash + 1 - blob_path) : 0, blob_path, image_path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, path) != 0, path, image.message);
    image.format = PNG_FORMAT_RGBA;
    void *pixels = allocate((size_t)image.width * image.height, 4);
    require(png_image_finish_read(&image, NULL, pixels, 0, NULL) != 0, path, image.message);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             (int)image.width, (int)image.height);
    SDL_UpdateTexture(texture, NULL, pixels, (int)image.width * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    free(pixels);
    return texture;
}

static void draw_layer(scene *world, uint32_t layer, const cubby_view *view)
{
    cubby_tile_cursor cursor = cubby_visit_tiles(&world->level, layer, view);
    for (cubby_placed_tile tile; cubby_next_tile(&cursor, &tile); world->tiles_drawn++) {
        const cubby_tile_info *info = &tile.info;
        SDL_Vertex vertices[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t x = info->x + (i == 1 || i == 2 ? info->width : 0);
            const uint32_t y = info->y + (i >= 2 ? info->height : 0);
            vertices[i] = (SDL_Vertex){{tile.corners[i].x, tile.corners[i].y},
                                       {255, 255, 255, 255},
                                       {(float)x / (float)info->image.width, (float)y / (float)info->image.height}};
        }
        SDL_RenderGeometry(world->renderer, world->sheets[info->tileset], vertices, 4, quad_indices, 6);
    }
}

static void fill_square(const scene *world, cubby_coord coord, float scale, SDL_Color color)
{
    cubby_vec2 corners[6];
    const cubby_vec2 center = cubby_coord_to_world(&world->level, world->board.layer, coord);
    const int count = (int)cubby_coord_outline(&world->level, world->board.layer, coord, corners);
    SDL_Vertex vertices[6];
    for (int i = 0; i < count; i++) {
        const SDL_FPoint corner = {center.x + (corners[i].x - center.x) * scale,
                                   center.y + (corners[i].y - center.y) * scale};
        vertices[i] = (SDL_Vertex){corner, color, {0, 0}};
    }
    SDL_RenderGeometry(world->renderer, NULL, vertices, count, quad_indices, 3 * (count - 2));
}

// Tints a square, unless it is already marked.
static void mark_square(scene *world, cubby_coord coord, square_mark mark)
{
    const cubby_region region = world->board.region;
    uint8_t *place = &world->marks[(size_t)(coord.row - region.first.row) * region.columns +
                                   (size_t)(coord.column - region.first.column)];
    if (*place == MARK_NONE) {
        *place = (uint8_t)mark;
        world->marks_drawn[mark]++;
        fill_square(world, coord, 0.88F,
                    mark == MARK_MOVE ? (SDL_Color){70, 110, 255, 170} : (SDL_Color){240, 50, 50, 140});
    }
}

static void draw_ranges(scene *world, cubby_coord hovered)
{
    const cubby_level *level = &world->level;
    memset(world->marks, MARK_NONE, (size_t)world->board.region.columns * world->board.region.rows);
    cubby_reach moves[MOST_SQUARES];
    cubby_reach_list reached = {moves, MOST_SQUARES, 0};
    if (cubby_find_move_range(level, &world->board, hovered, MOVE_BUDGET, world->scratch, world->scratch_size,
                              &reached) != CUBBY_OK) {
        return; // The mouse is off the board.
    }
    for (uint32_t i = 0; i < reached.count; i++) {
        mark_square(world, moves[i].coord, MARK_MOVE);
    }
    // Water stops feet, but only walls stop arrows.
    const cubby_attack bow = {1, 2, true, .filter = {.mask = cubby_material_mask(level, "wall")}};
    for (uint32_t i = 0; i < reached.count; i++) {
        cubby_coord targets[MOST_SQUARES];
        cubby_coord_list found = {targets, MOST_SQUARES, 0};
        cubby_find_attack_range(level, &world->board, moves[i].coord, &bow, &found);
        for (uint32_t k = 0; k < found.count; k++) {
            mark_square(world, targets[k], MARK_ATTACK);
        }
    }
    fill_square(world, hovered, 0.55F, (SDL_Color){255, 255, 255, 255});
    fill_square(world, hovered, 0.4F, (SDL_Color){30, 40, 90, 255});
}

// The ranges lie on the first layer, under the trees and rocks of the others.
static void draw_scene(scene *world, cubby_coord hovered, uint64_t milliseconds)
{
    SDL_SetRenderDrawColor(world->renderer, 24, 30, 38, 255);
    SDL_RenderClear(world->renderer);
    const cubby_view view = {.maximum = {WINDOW_WIDTH, WINDOW_HEIGHT}, .milliseconds = milliseconds};
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(&world->level, i, &layer); i++) {
        if (layer.visible) {
            draw_layer(world, i, &view);
        }
        if (i == world->board.layer) {
            draw_ranges(world, hovered);
        }
    }
}

static void play(scene *world)
{
    for (cubby_vec2 mouse = {WINDOW_WIDTH / 2.0F, WINDOW_HEIGHT / 2.0F};; SDL_Delay(10)) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            if (event.type == SDL_MOUSEMOTION) {
                mouse = (cubby_vec2){(float)event.motion.x, (float)event.motion.y};
            }
        }
        draw_scene(world, cubby_world_to_coord(&world->level, world->board.layer, mouse), SDL_GetTicks64());
        SDL_RenderPresent(world->renderer);
    }
}

static void take_screenshot(scene *world, const char *path, const char *column, const char *row)
{
    draw_scene(world, (cubby_coord){(int32_t)strtol(column, NULL, 10), (int32_t)strtol(row, NULL, 10)}, 0);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, WINDOW_WIDTH, WINDOW_HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    const bool is_saved =
        surface != NULL &&
        SDL_RenderReadPixels(world->renderer, NULL, SDL_PIXELFORMAT_RGB24, surface->pixels, surface->pitch) == 0 &&
        SDL_SaveBMP(surface, path) == 0;
    require(is_saved, path, SDL_GetError());
    SDL_FreeSurface(surface);
    printf("%u tiles, %u squares to move to, %u more to attack\n", (unsigned)world->tiles_drawn,
           (unsigned)world->marks_drawn[MARK_MOVE], (unsigned)world->marks_drawn[MARK_ATTACK]);
}

int main(int count, char **arguments)
{
    const bool is_screenshot = count == 6 && strcmp(arguments[2], "--screenshot") == 0;
    require(count == 2 || is_screenshot, "usage", "sample_tactics BLOB [--screenshot FILE COLUMN ROW]");
    scene world = {0};
    const cubby_status status = cubby_open_file(&world.level, arguments[1], NULL);
    require(status == CUBBY_OK, arguments[1], cubby_status_text(status));

    SDL_Window *window = NULL;
    const bool has_window = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                            SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, 0, &window, &world.renderer) == 0;
    require(has_window, "SDL", SDL_GetError());
    SDL_SetWindowTitle(window, "Cubby: tactics");
    SDL_SetRenderDrawBlendMode(world.renderer, SDL_BLENDMODE_BLEND);

    world.sheets = allocate(cubby_get_map_info(&world.level).tileset_count, sizeof(*world.sheets));
    cubby_tileset tileset;
    for (uint32_t i = 0; cubby_get_tileset(&world.level, i, &tileset); i++) {
        world.sheets[i] = load_sheet(world.renderer, arguments[1], tileset.image.path);
    }
    world.board.region = cubby_board_region(&world.level, &world.board);
    world.marks = allocate(world.board.region.rows, world.board.region.columns);
    world.scratch_size = cubby_move_range_scratch_size(&world.level, &world.board, MOVE_BUDGET);
    world.scratch = allocate(world.scratch_size, 1);

    if (is_screenshot) {
        take_screenshot(&world, arguments[3], arguments[4], arguments[5]);
    } else {
        play(&world);
    }
    free(world.scratch);
    free(world.marks);
    free(world.sheets);
    SDL_DestroyRenderer(world.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    cubby_close(&world.level);
    return EXIT_SUCCESS;
}
