// The Crag: reach the flag by slopes, a ladder and a lift, before the hound reaches you.
//
//     sample_platformer crag.cubby                     arrows run and climb, space jumps, and down drops
//     sample_platformer crag.cubby --replay FILE.bmp   proves the level, plays the proof, and saves the last picture
#define SDL_MAIN_HANDLED
#include "draw.h"

#include <cubby/prove.h>
#include <stdio.h>

static cubby_platformer_input read_input(bool has_pressed_jump)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    cubby_platformer_input input = {(float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]), 0};
    input.buttons |= has_pressed_jump ? CUBBY_BUTTON_JUMP : 0U;
    input.buttons |= keys[SDL_SCANCODE_SPACE] != 0 ? 0U : CUBBY_BUTTON_CUT;
    input.buttons |= keys[SDL_SCANCODE_UP] != 0 ? CUBBY_BUTTON_UP : 0U;
    input.buttons |= keys[SDL_SCANCODE_DOWN] != 0 ? CUBBY_BUTTON_DOWN | CUBBY_BUTTON_DROP : 0U;
    return input;
}

// Ticks keep their own rate, whatever the screen's is.
static void play(SDL_Window *window, SDL_Renderer *renderer, game *state)
{
    bool has_pressed_jump = false;
    for (Uint64 ticks = SDL_GetTicks64() * 60 / 1000;; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Keycode key =
                event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
                return;
            }
            has_pressed_jump |= key == SDLK_SPACE;
            if (key == SDLK_r) {
                game_restart(state);
            }
        }
        for (; ticks < SDL_GetTicks64() * 60 / 1000; ticks++) {
            if (game_is_lost(state)) {
                game_restart(state);
            } else if (!game_is_won(state)) {
                game_tick(state, read_input(has_pressed_jump));
            }
            has_pressed_jump = false;
        }
        SDL_SetWindowTitle(window, game_is_won(state) ? "The flag is yours. R plays again"
                                                      : "Arrows run and climb, and space jumps");
        draw_game(renderer, state, NULL, 0);
        SDL_RenderPresent(renderer);
    }
}

// A proof knows nothing of enemies, so here the hound chases and does not bite.
static bool replay(SDL_Renderer *renderer, game *state)
{
    const cubby_proof_request request = {.platformer = state->hero.rules, .from = state->hero.home, .to = state->flag};
    cubby_proof proof = cubby_prove_jump(state->level, &request, NULL);
    unsigned lift_ticks = 0;
    for (size_t i = 0; i < proof.input_count; i++) {
        game_tick(state, proof.inputs[i]);
        lift_ticks += state->hero.state.lift != CUBBY_NONE;
    }
    draw_game(renderer, state, proof.points, proof.point_count);
    if (game_is_won(state)) {
        printf("won in %zu ticks, %u of them on the lift; the hound jumped %u times\n", proof.input_count, lift_ticks,
               (unsigned)state->hound_jumps);
    } else {
        SDL_SetError("the flag was not reached: %s", proof.reason);
    }
    cubby_proof_free(&proof);
    return game_is_won(state);
}

static bool replay_to_picture(game *state, const char *path)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = surface != NULL ? SDL_CreateSoftwareRenderer(surface) : NULL;
    const bool is_done = renderer != NULL && replay(renderer, state) && SDL_RenderFlush(renderer) == 0 &&
                         SDL_SaveBMP(surface, path) == 0;
    if (renderer != NULL) {
        SDL_DestroyRenderer(renderer);
    }
    SDL_FreeSurface(surface);
    return is_done;
}

static bool play_in_window(game *state)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT,
                                                                     SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        return false;
    }
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    play(window, renderer, state);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return true;
}

int main(int count, char **arguments)
{
    if (count != 2 && (count != 4 || SDL_strcmp(arguments[2], "--replay") != 0)) {
        fputs("Usage: sample_platformer BLOB [--replay FILE.bmp]\n", stderr);
        return 2;
    }
    cubby_level level;
    game state = {0};
    const cubby_status status = cubby_open_file(&level, arguments[1], NULL);
    bool is_done = false;
    if (status != CUBBY_OK) {
        SDL_SetError("%s", cubby_status_text(status));
    } else if (!game_open(&state, &level)) {
        SDL_SetError("the level needs the agents hero and hound, and the objects start, den and flag");
    } else {
        game_restart(&state);
        is_done = count == 4 ? replay_to_picture(&state, arguments[3]) : play_in_window(&state);
    }
    if (!is_done) {
        fprintf(stderr, "sample_platformer: %s\n", SDL_GetError());
    }
    game_close(&state);
    cubby_close(&level);
    SDL_Quit();
    return is_done ? 0 : 1;
}
