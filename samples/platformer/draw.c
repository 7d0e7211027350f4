// Fills each cell in the colour of its material, and puts the lifts and the bodies over them.
#include "draw.h"

static const SDL_Color sky = {176, 214, 235, 255};
static const SDL_Color rock = {94, 86, 82, 255};
static const SDL_Color grass = {96, 168, 72, 255};
static const SDL_Color wood = {158, 108, 58, 255};
static const SDL_Color red = {200, 54, 48, 255};
static const SDL_Color blue = {36, 84, 190, 255};
static const SDL_Color white = {255, 255, 255, 255};

static void fill_polygon(SDL_Renderer *renderer, const cubby_vec2 *corners, uint32_t count, SDL_Color color)
{
    for (uint32_t i = 2; i < count; i++) {
        const SDL_Vertex triangle[] = {{{corners[0].x, corners[0].y}, color, {0, 0}},
                                       {{corners[i - 1].x, corners[i - 1].y}, color, {0, 0}},
                                       {{corners[i].x, corners[i].y}, color, {0, 0}}};
        SDL_RenderGeometry(renderer, NULL, triangle, 3, NULL, 0);
    }
}

// A band beneath a line.
static void fill_band(SDL_Renderer *renderer, cubby_vec2 from, cubby_vec2 to, float depth, SDL_Color color)
{
    const cubby_vec2 corners[] = {from, to, {to.x, to.y + depth}, {from.x, from.y + depth}};
    fill_polygon(renderer, corners, 4, color);
}

static void fill_box(SDL_Renderer *renderer, cubby_vec2 center, float width, float height, SDL_Color color)
{
    const float top = center.y - height / 2;
    fill_band(renderer, (cubby_vec2){center.x - width / 2, top}, (cubby_vec2){center.x + width / 2, top}, height,
              color);
}

static void draw_cells(SDL_Renderer *renderer, const cubby_level *level)
{
    const cubby_mask thorns = cubby_material_mask(level, "thorns");
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(level, i, NULL, &cell); i++) {
        if (cell.materials != 0) {
            const SDL_Color passable = (cell.materials & thorns) != 0 ? red : wood;
            fill_polygon(renderer, cell.vertices, cell.vertex_count, cell.blocked ? rock : passable);
        }
    }
    for (uint32_t i = 0; cubby_get_cell2(level, i, NULL, &cell); i++) {
        for (uint32_t edge = 0; !cell.blocked && edge < cell.vertex_count; edge++) {
            const cubby_vec2 from = cell.vertices[edge];
            const cubby_vec2 to = cell.vertices[(edge + 1) % cell.vertex_count];
            cubby_cell2 beyond;
            const bool is_on_rock = cubby_get_cell2(level, cell.neighbours[edge], NULL, &beyond) && beyond.blocked;
            if (to.x < from.x && (is_on_rock || cell.platforms[edge] != 0)) {
                fill_band(renderer, from, to, 4, is_on_rock ? grass : wood);
            }
        }
    }
}

static void draw_actor(SDL_Renderer *renderer, const actor *body, SDL_Color color)
{
    const cubby_vec2 at = body->state.position;
    fill_box(renderer, at, body->rules.size.x, body->rules.size.y, color);
    fill_box(renderer, (cubby_vec2){at.x + (body->state.velocity.x < 0 ? -3.0F : 3.0F), at.y - body->rules.size.y / 4},
             3, 3, white);
}

void draw_game(SDL_Renderer *renderer, const game *state, const cubby_vec2 *trail, size_t trail_count)
{
    SDL_SetRenderDrawColor(renderer, sky.r, sky.g, sky.b, sky.a);
    SDL_RenderClear(renderer);
    draw_cells(renderer, state->level);
    cubby_lift lift;
    for (uint32_t i = 0; cubby_get_lift(state->level, i, state->hero.state.tick / 60.0, &lift); i++) {
        fill_box(renderer, lift.center, 2 * lift.half.x, 2 * lift.half.y, wood);
    }
    for (size_t i = 0; i < trail_count; i += 2) {
        fill_box(renderer, trail[i], 2, 2, white);
    }
    const cubby_vec2 flag = state->flag;
    fill_box(renderer, (cubby_vec2){flag.x, flag.y - 6}, 2, 28, white);
    fill_polygon(renderer,
                 (const cubby_vec2[]){{flag.x, flag.y - 20}, {flag.x + 14, flag.y - 15}, {flag.x, flag.y - 10}}, 3,
                 red);
    draw_actor(renderer, &state->hound, (SDL_Color){60, 40, 70, 255});
    draw_actor(renderer, &state->hero, blue);
}
