#include "draw.h"

#include <png.h>

enum {
    EMBER_SHADES = 16,
    MOST_LIGHT_CORNERS = 512,
};

typedef struct canvas {
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
    const game_state *game;
} canvas;

static const uint32_t white = 0xFFFFFF;

SDL_Texture *load_sheet(SDL_Renderer *renderer, const cubby_level *level, const char *blob_path)
{
    cubby_tileset tileset;
    if (!cubby_get_tileset(level, 0, &tileset)) {
        return NULL;
    }
    const char *slash = SDL_strrchr(blob_path, '/');
    char path[4096];
    SDL_snprintf(path, sizeof(path), "%.*s%s", slash != NULL ? (int)(slash + 1 - blob_path) : 0, blob_path,
                 tileset.image.path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        return NULL;
    }
    image.format = PNG_FORMAT_RGBA;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height, 32, SDL_PIXELFORMAT_RGBA32);
    const bool is_read = surface != NULL && png_image_finish_read(&image, NULL, surface->pixels, surface->pitch, NULL);
    SDL_Texture *sheet = is_read ? SDL_CreateTextureFromSurface(renderer, surface) : NULL;
    png_image_free(&image);
    SDL_FreeSurface(surface);
    return sheet;
}

static void set_color(const canvas *c, uint32_t color, float opacity, SDL_BlendMode blend)
{
    SDL_SetRenderDrawBlendMode(c->renderer, blend);
    SDL_SetRenderDrawColor(c->renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                           (Uint8)(255 * opacity));
}

static void draw_tile(const canvas *c, uint32_t tile, cubby_vec2 center, cubby_vec2 size, uint32_t tint)
{
    cubby_tile_info info;
    if (cubby_get_tile_info(c->game->level, tile, &info)) {
        const SDL_Rect source = {(int)info.x, (int)info.y, (int)info.width, (int)info.height};
        const SDL_FRect target = {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
        SDL_SetTextureColorMod(c->sheet, (Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint);
        SDL_RenderCopyF(c->renderer, c->sheet, &source, &target);
    }
}

// The corners that Cubby gives already have the tile's flips in them.
static void draw_placed_tile(const canvas *c, const cubby_placed_tile *tile, SDL_Color light)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    const cubby_tile_info *info = &tile->info;
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        const uint32_t x = info->x + (i == 1 || i == 2 ? info->width : 0);
        const uint32_t y = info->y + (i >= 2 ? info->height : 0);
        vertices[i] = (SDL_Vertex){{tile->corners[i].x, tile->corners[i].y},
                                   light,
                                   {(float)x / (float)info->image.width, (float)y / (float)info->image.height}};
    }
    SDL_RenderGeometry(c->renderer, c->sheet, vertices, 4, triangles, 6);
}

// The floor, which is the first layer, lies in shadow so that the embers stand out.
static void draw_layers(const canvas *c)
{
    const cubby_level *level = c->game->level;
    const cubby_level_info info = cubby_get_level_info(level);
    const cubby_view view = {.minimum = {info.minimum.x, info.minimum.y},
                             .maximum = {info.maximum.x, info.maximum.y},
                             .milliseconds = (uint64_t)(c->game->time * 1000)};
    SDL_SetTextureColorMod(c->sheet, 255, 255, 255);
    for (uint32_t layer = 0; layer < cubby_get_map_info(level).layer_count; layer++) {
        const SDL_Color light = layer == 0 ? (SDL_Color){128, 116, 118, 255} : (SDL_Color){255, 255, 255, 255};
        cubby_tile_cursor cursor = cubby_visit_tiles(level, layer, &view);
        for (cubby_placed_tile tile; cubby_next_tile(&cursor, &tile);) {
            draw_placed_tile(c, &tile, light);
        }
    }
}

static void draw_objects(const canvas *c)
{
    const game_state *game = c->game;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(game->level, i, &object); i++) {
        const bool is_actor = (object.roles & CUBBY_ROLE_SPAWN) != 0 || SDL_strcmp(object.class_name, "enemy") == 0;
        const bool is_taken =
            (object.id == game->key.id && game->has_key) || (object.id == game->crown.id && game->has_won);
        const bool is_open = cubby_gates_is_open(game->level, game->gates, cubby_find_gate(game->level, object.name));
        if (!is_actor && !is_taken && !is_open) {
            draw_tile(c, object.tile, (cubby_vec2){object.center.x, object.center.y}, object.size, white);
        }
    }
}

// A light fills what can be seen from it, as a fan of triangles that fades with distance. Walls cast its shadows.
static void draw_light(const canvas *c, cubby_vec2 center, uint32_t cell, float range, uint32_t color)
{
    const game_state *game = c->game;
    cubby_vec2 corners[MOST_LIGHT_CORNERS];
    const cubby_sight sight = cubby_find_sight2(game->level, center, cell, &(cubby_sight_options){.range = range},
                                                &game->filter, game->scratch, corners, MOST_LIGHT_CORNERS);
    SDL_SetRenderDrawBlendMode(c->renderer, SDL_BLENDMODE_ADD);
    for (uint32_t i = 0; i < sight.point_count && sight.status == CUBBY_OK; i++) {
        const cubby_vec2 points[3] = {center, corners[i], corners[(i + 1) % sight.point_count]};
        SDL_Vertex vertices[3];
        for (int j = 0; j < 3; j++) {
            const cubby_vec2 offset = {points[j].x - center.x, points[j].y - center.y};
            const float strength = SDL_max(1 - SDL_sqrtf(offset.x * offset.x + offset.y * offset.y) / range, 0);
            const SDL_Color tint = {(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, (Uint8)(96 * strength)};
            vertices[j] = (SDL_Vertex){{points[j].x, points[j].y}, tint, {0, 0}};
        }
        SDL_RenderGeometry(c->renderer, NULL, vertices, 3, NULL, 0);
    }
}

// Embers fade with age, which is how far back in the ring they are.
static void draw_embers(const canvas *c, uint32_t brazier)
{
    const game_state *game = c->game;
    for (uint32_t shade = 0; shade < EMBER_SHADES; shade++) {
        SDL_FRect dots[EMBER_COUNT / EMBER_SHADES];
        int count = 0;
        for (uint32_t i = 0; i < EMBER_COUNT / EMBER_SHADES; i++) {
            const uint64_t slot = (game->embers_fired + shade * (EMBER_COUNT / EMBER_SHADES) + i) % EMBER_COUNT;
            const cubby_bullet2 *ember = &game->embers[slot];
            if (!ember->stopped && slot % game->brazier_count == brazier) {
                dots[count++] = (SDL_FRect){ember->position.x - 1, ember->position.y - 1, 2, 2};
            }
        }
        set_color(c, game->braziers[brazier].color, SDL_min(0.2F + 0.1F * (float)shade, 0.6F), SDL_BLENDMODE_ADD);
        SDL_RenderFillRectsF(c->renderer, dots, count);
    }
    draw_light(c, game->braziers[brazier].position, game->braziers[brazier].cell, 90, game->braziers[brazier].color);
}

static void draw_arrows(const canvas *c)
{
    for (const cubby_bullet2 *arrow = c->game->arrows; arrow < c->game->arrows + ARROW_COUNT; arrow++) {
        for (int i = 0; i < 8 && !arrow->stopped; i++) {
            const float ago = (float)i * 0.004F;
            set_color(c, white, 1 - (float)i / 8, SDL_BLENDMODE_BLEND);
            SDL_RenderFillRectF(c->renderer, &(SDL_FRect){arrow->position.x - arrow->velocity.x * ago - 1,
                                                          arrow->position.y - arrow->velocity.y * ago - 1, 3, 3});
        }
    }
}

static void draw_actors(const canvas *c)
{
    const game_state *game = c->game;
    draw_light(c, game->actors[HERO].mover.position, game->actors[HERO].mover.cell, 200, 0xFFF0D0);
    for (uint32_t i = game->actor_count; i-- > 0;) {
        const game_actor *actor = &game->actors[i];
        if (actor->health > 0) {
            draw_tile(c, actor->tile, actor->mover.position, (cubby_vec2){16, 16},
                      actor->flinch > 0 ? 0xFFA090 : white);
        }
    }
}

static void draw_status(const canvas *c)
{
    const game_state *game = c->game;
    const float bottom = cubby_get_level_info(game->level).maximum.y;
    draw_tile(c, game->actors[HERO].tile, (cubby_vec2){14, bottom - 10}, (cubby_vec2){16, 16}, white);
    set_color(c, 0x0C0C14, 1, SDL_BLENDMODE_NONE);
    SDL_RenderFillRectF(c->renderer, &(SDL_FRect){26, bottom - 14, HERO_HEALTH + 4, 10});
    set_color(c, 0xE04858, 1, SDL_BLENDMODE_NONE);
    SDL_RenderFillRectF(c->renderer, &(SDL_FRect){28, bottom - 12, SDL_max(game->actors[HERO].health, 0), 6});
    draw_tile(c, game->key.tile, (cubby_vec2){144, bottom - 9}, (cubby_vec2){16, 16}, game->has_key ? white : 0x404060);
    draw_tile(c, game->crown.tile, (cubby_vec2){164, bottom - 9}, (cubby_vec2){16, 16},
              game->has_won ? white : 0x404060);
}

void draw_game(SDL_Renderer *renderer, SDL_Texture *sheet, const game_state *game)
{
    const canvas c = {renderer, sheet, game};
    set_color(&c, 0x1C1C2A, 1, SDL_BLENDMODE_NONE);
    SDL_RenderClear(renderer);
    draw_layers(&c);
    for (uint32_t i = 0; i < game->brazier_count; i++) {
        draw_embers(&c, i);
    }
    draw_objects(&c);
    draw_arrows(&c);
    draw_actors(&c);
    draw_status(&c);
}
