// The Keep: fetch the key, open the portcullis and take the crown, through imps, lava and 10,000 embers.
//
//     sample_game keep.cubby                                    WASD or arrows move, the mouse shoots, R starts again
//     sample_game keep.cubby --frames N [--screenshot FILE.bmp] it plays N frames by itself, as fast as it can
//
// It starts again whenever the blob changes, so with `cubby cook keep.tmj -o keep.cubby --watch` a save shows at once.
#define SDL_MAIN_HANDLED
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RELOAD_MILLISECONDS = 250
};

typedef struct session {
    const char *blob_path;
    void *blob;
    cubby_level level;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
    game_state *game;
} session;

static game_input read_input(SDL_Renderer *renderer)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    game_input input = {
        .heading = {
            (float)((keys[SDL_SCANCODE_D] | keys[SDL_SCANCODE_RIGHT]) -
                    (keys[SDL_SCANCODE_A] | keys[SDL_SCANCODE_LEFT])),
            (float)((keys[SDL_SCANCODE_S] | keys[SDL_SCANCODE_DOWN]) - (keys[SDL_SCANCODE_W] | keys[SDL_SCANCODE_UP])),
        }};
    SDL_Point mouse;
    input.shoots = (SDL_GetMouseState(&mouse.x, &mouse.y) & SDL_BUTTON_LMASK) != 0;
    SDL_RenderWindowToLogical(renderer, mouse.x, mouse.y, &input.target.x, &input.target.y);
    return input;
}

static const char *advice(const game_state *game)
{
    if (game->has_won) {
        return "The crown is yours. R plays again";
    }
    if (game->actors[HERO].health <= 0) {
        return "You have fallen. R tries again";
    }
    return game->has_key ? "Open the portcullis and take the crown" : "Find the key. WASD moves, and the mouse shoots";
}

// Takes the blob on disk if it is new and can be played. Otherwise the game goes on as it was. The blob is read and not
// mapped, since Windows would not let the cooker replace a mapped file. Returns NULL, or what is wrong with it.
static const char *load_level(session *s)
{
    size_t size = 0;
    void *blob = SDL_LoadFile(s->blob_path, &size);
    cubby_level level;
    const cubby_status status = blob != NULL ? cubby_open_memory(&level, blob, size, NULL) : CUBBY_ERROR_FILE;
    if (status != CUBBY_OK || (s->blob != NULL && cubby_get_level_info(&level).content_hash ==
                                                      cubby_get_level_info(&s->level).content_hash)) {
        SDL_free(blob);
        return status != CUBBY_OK ? cubby_status_text(status) : NULL;
    }
    const cubby_level old = s->level;
    s->level = level;
    game_state *game = game_create(&s->level);
    SDL_Texture *sheet = game != NULL ? load_sheet(s->renderer, &level, s->blob_path) : NULL;
    if (sheet == NULL) {
        const char *fault = game == NULL ? "the level needs a spawn, a key and a goal"
                                         : "the tileset's picture must be beside the blob";
        s->level = old;
        free(game);
        SDL_free(blob);
        return fault;
    }
    if (s->blob != NULL) {
        puts("reloaded");
        fflush(stdout);
        SDL_DestroyTexture(s->sheet);
    }
    free(s->game);
    SDL_free(s->blob);
    *s = (session){s->blob_path, blob, level, s->window, s->renderer, sheet, game};
    const cubby_vec3 extent = cubby_get_level_info(&level).maximum;
    SDL_SetWindowSize(s->window, (int)extent.x, (int)extent.y);
    SDL_RenderSetLogicalSize(s->renderer, (int)extent.x, (int)extent.y);
    return NULL;
}

static void play(session *s)
{
    for (Uint64 last = SDL_GetTicks64();; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (key == SDLK_r) {
                free(s->game);
                s->game = game_create(&s->level);
            }
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE || s->game == NULL) {
                return;
            }
        }
        const Uint64 now = SDL_GetTicks64();
        if (now / RELOAD_MILLISECONDS != last / RELOAD_MILLISECONDS) {
            load_level(s);
        }
        const game_input input = read_input(s->renderer);
        game_step(s->game, &input, (float)SDL_min(now - last, 50) / 1000);
        last = now;
        draw_game(s->renderer, s->sheet, s->game);
        SDL_SetWindowTitle(s->window, advice(s->game));
        SDL_RenderPresent(s->renderer);
    }
}

static void play_alone(session *s, long frames)
{
    game_state *game = s->game;
    int most_embers = 0;
    for (long frame = 0; frame < frames; frame++) {
        const game_input input = game_autopilot(game);
        game_step(game, &input, 1.0F / 60);
        int embers = 0;
        for (int i = 0; i < EMBER_COUNT; i++) {
            embers += !game->embers[i].stopped;
        }
        most_embers = SDL_max(most_embers, embers);
    }
    draw_game(s->renderer, s->sheet, game);
    printf("%ld frames, %s, %u door opened, %u imps slain, up to %d embers, %u faults\n", frames,
           game->has_won ? "won" : "not won", game->doors_opened, game->imps_slain, most_embers, game->faults);
}

static bool save_screenshot(SDL_Renderer *renderer, const char *path)
{
    SDL_Point size;
    SDL_GetRendererOutputSize(renderer, &size.x, &size.y);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 24, SDL_PIXELFORMAT_RGB24);
    const bool is_saved =
        surface != NULL &&
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, surface->pixels, surface->pitch) == 0 &&
        SDL_SaveBMP(surface, path) == 0;
    SDL_FreeSurface(surface);
    return is_saved;
}

// Returns NULL, or what went wrong.
static const char *run(session *s, long frames, const char *screenshot)
{
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(640, 480, SDL_WINDOW_RESIZABLE, &s->window, &s->renderer) != 0) {
        return SDL_GetError();
    }
    const char *fault = load_level(s);
    if (fault != NULL) {
        return fault;
    }
    if (frames == 0) {
        play(s);
        return NULL;
    }
    play_alone(s, frames);
    return screenshot == NULL || save_screenshot(s->renderer, screenshot) ? NULL : SDL_GetError();
}

int main(int count, char **arguments)
{
    const long frames =
        count >= 4 && SDL_strcmp(arguments[2], "--frames") == 0 ? SDL_strtol(arguments[3], NULL, 10) : 0;
    const char *screenshot = count == 6 && SDL_strcmp(arguments[4], "--screenshot") == 0 ? arguments[5] : NULL;
    if (count != 2 + (frames > 0 ? 2 : 0) + (screenshot != NULL ? 2 : 0)) {
        fputs("Usage: sample_game BLOB [--frames N [--screenshot FILE.bmp]]\n", stderr);
        return 2;
    }
    session s = {.blob_path = arguments[1]};
    const char *fault = run(&s, frames, screenshot);
    if (fault != NULL) {
        fprintf(stderr, "sample_game: %s\n", fault);
    }
    free(s.game);
    SDL_free(s.blob);
    if (s.window != NULL) {
        SDL_DestroyRenderer(s.renderer);
        SDL_DestroyWindow(s.window);
    }
    SDL_Quit();
    return fault == NULL ? 0 : 1;
}
