#include "game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Lengths are in pixels, and times in seconds.
static const float actor_radius = 6;
static const float hero_speed = 110;
static const float imp_speed = 45;
static const float imp_sight = 260;
static const float imp_bite = 15; // health a second
static const float ember_speed = 52;
static const float ember_sting = 0.03F;
static const double ember_life = 3.2;
static const float arrow_speed = 420;
static const float reload_time = 0.15F;
static const double full_turn = 6.283185307179586;

enum {
    GROUP_HERO = 1,
    GROUP_IMPS = 2,
};

static cubby_vec2 center_of(const cubby_object *object)
{
    return (cubby_vec2){object->center.x, object->center.y};
}

static cubby_vec2 offset_to(cubby_vec2 from, cubby_vec2 to)
{
    return (cubby_vec2){to.x - from.x, to.y - from.y};
}

static float length_of(cubby_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static cubby_vec2 with_length(cubby_vec2 v, float length)
{
    const float scale = length_of(v) > 0 ? length / length_of(v) : 0;
    return (cubby_vec2){v.x * scale, v.y * scale};
}

static void add_actor(game_state *game, uint32_t index, const cubby_object *object)
{
    game->actors[index] = (game_actor){
        .mover = {.position = center_of(object), .shape = {.radius = actor_radius}, .cell = CUBBY_NONE},
        .tile = object->tile,
        .health = (float)cubby_property_number(game->level, object->properties, "health", HERO_HEALTH),
    };
}

static void read_objects(game_state *game)
{
    const cubby_level *level = game->level;
    cubby_object object;
    game->actor_count = 1;
    for (uint32_t i = 0; cubby_get_object(level, i, &object); i++) {
        if ((object.roles & CUBBY_ROLE_SPAWN) != 0) {
            add_actor(game, HERO, &object);
        } else if ((object.roles & CUBBY_ROLE_GOAL) != 0) {
            game->crown = object;
        } else if (object.key[0] != '\0') {
            game->key = object;
        } else if (strcmp(object.class_name, "enemy") == 0 && game->actor_count < MOST_ACTORS) {
            add_actor(game, game->actor_count++, &object);
        } else if (strcmp(object.class_name, "brazier") == 0 && game->brazier_count < MOST_BRAZIERS) {
            game->braziers[game->brazier_count++] = (game_brazier){
                .position = center_of(&object),
                .cell = cubby_locate2(level, center_of(&object), CUBBY_NONE),
                .arms = (uint32_t)fmax(cubby_property_number(level, object.properties, "arms", 5), 1),
                .color = (uint32_t)cubby_property_number(level, object.properties, "color", 0xFFFFB040),
            };
        }
    }
}

static size_t aligned(size_t size)
{
    return (size + 15) / 16 * 16;
}

// The one allocation: Cubby says how much each part needs, and works within it from then on.
game_state *game_create(const cubby_level *level)
{
    const size_t scratch_size = aligned(cubby_scratch_size(level));
    const size_t planner_size = aligned(cubby_planner_size(level));
    const size_t gates_size = aligned(cubby_gates_size(level));
    const size_t bodies_size = cubby_bodies_size(level, MOST_ACTORS, NULL);
    game_state *game = calloc(1, aligned(sizeof(*game)) + scratch_size + planner_size + gates_size + bodies_size);
    if (game == NULL) {
        return NULL;
    }
    char *memory = (char *)game + aligned(sizeof(*game));
    game->level = level;
    game->scratch = cubby_scratch_init(level, memory, scratch_size);
    memory += scratch_size;
    game->planner = cubby_planner_init(level, memory, planner_size);
    memory += planner_size;
    game->gates = cubby_gates_init(level, memory, gates_size);
    game->bodies = cubby_bodies_init(level, MOST_ACTORS, NULL, memory + gates_size, bodies_size);
    game->filter.gates = game->gates;
    for (size_t i = 0; i < EMBER_COUNT; i++) {
        game->embers[i].stopped = true;
        game->arrows[i % ARROW_COUNT].stopped = true;
    }
    read_objects(game);
    if (game->actors[HERO].health <= 0 || game->key.name == NULL || game->crown.name == NULL) {
        free(game);
        return NULL;
    }
    return game;
}

static void wound(game_state *game, uint32_t index, float damage)
{
    game_actor *actor = &game->actors[index];
    actor->health -= damage;
    actor->flinch = 0.08F;
    if (actor->health <= 0 && cubby_bodies_remove(game->bodies, index) && index != HERO) {
        game->imps_slain++;
    }
}

// Each material slows an actor by its cost and hurts by its `damage`, as far as the actor is in it.
static float wade(game_state *game, uint32_t index, float seconds)
{
    const cubby_mover2 *mover = &game->actors[index].mover;
    float areas[64];
    cubby_overlap_details details = {.areas = areas};
    cubby_overlap2(game->level, mover->position, mover->cell, mover->shape, &game->filter, game->scratch, &details);
    float pace = 1;
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(game->level, i, &material); i++) {
        const float depth = areas[i] / ((float)full_turn / 2 * actor_radius * actor_radius);
        const cubby_properties properties = cubby_get_properties(game->level, CUBBY_OWNER_MATERIAL, i);
        const float damage = (float)cubby_property_number(game->level, properties, "damage", 0) * depth * seconds;
        if (damage > 0) {
            wound(game, index, damage);
        }
        pace -= material.cost > 1 ? depth / 2 : 0;
    }
    return pace;
}

static cubby_move_result2 move_hero(game_state *game, cubby_vec2 heading, float seconds)
{
    game_actor *hero = &game->actors[HERO];
    hero->flinch -= seconds;
    const cubby_vec2 motion = with_length(heading, hero_speed * wade(game, HERO, seconds) * seconds);
    const cubby_body_filter imps = {.groups = GROUP_IMPS};
    const cubby_move_result2 moved =
        cubby_move_among2(game->level, game->bodies, &hero->mover, motion, NULL, &imps, &game->filter, game->scratch);
    game->faults += moved.stuck || moved.crushed || moved.status != CUBBY_OK;
    if (hero->health > 0) {
        const cubby_body2 body = {
            .center = hero->mover.position, .shape = hero->mover.shape, .cell = hero->mover.cell, .groups = GROUP_HERO};
        game->faults += cubby_bodies_set2(game->level, game->bodies, HERO, &body, game->scratch) != CUBBY_OK;
    }
    return moved;
}

// The first leg of the way to a place, or to as near it as the doors allow.
static cubby_vec2 head_for(game_state *game, const cubby_mover2 *mover, cubby_vec2 goal, const cubby_gates *gates)
{
    const cubby_path_options options = {
        .filter = {.gates = gates}, .flags = CUBBY_PATH_PARTIAL, .radius = actor_radius - 0.25F};
    const cubby_trip2 trip = {mover->position, goal, mover->cell, CUBBY_NONE};
    cubby_path_point2 points[8];
    const cubby_path path = cubby_find_path2(game->level, game->planner, &trip, &options, points, 8);
    uint32_t next = 1;
    while (next + 1 < path.point_count && next < 7 &&
           length_of(offset_to(mover->position, points[next].position)) < 2) {
        next++;
    }
    return offset_to(mover->position, path.point_count > 1 ? points[next].position : mover->position);
}

static bool sees_hero(const game_state *game, const game_actor *imp)
{
    const cubby_ray2 ray = {imp->mover.position, game->actors[HERO].mover.position, imp->mover.cell};
    return length_of(offset_to(ray.from, ray.to)) < imp_sight && cubby_line_of_sight2(game->level, &ray, &game->filter);
}

// An imp that is awake wishes to follow its path to the hero, and bites if it can reach.
static void plan_imp(game_state *game, uint32_t index, float seconds)
{
    game_actor *imp = &game->actors[index];
    cubby_crowd_agent2 *agent = &game->imps[index - 1];
    const cubby_vec2 hero = game->actors[HERO].mover.position;
    agent->absent = imp->health <= 0;
    if (agent->absent) {
        return;
    }
    imp->flinch -= seconds;
    imp->is_awake = imp->is_awake || sees_hero(game, imp);
    agent->position = imp->mover.position;
    agent->radius = actor_radius;
    agent->top_speed = imp_speed * wade(game, index, seconds);
    agent->wish =
        imp->is_awake ? with_length(head_for(game, &imp->mover, hero, game->gates), imp_speed) : (cubby_vec2){0, 0};
    if (length_of(offset_to(agent->position, hero)) < 2.5F * actor_radius) {
        wound(game, HERO, imp_bite * seconds);
    }
}

// The crowd takes them round each other and the hero, and sets their bodies.
static void step_imps(game_state *game, float seconds)
{
    for (uint32_t i = HERO + 1; i < game->actor_count; i++) {
        plan_imp(game, i, seconds);
    }
    const cubby_crowd_options options = {.first_body = HERO + 1, .groups = GROUP_IMPS};
    game->faults += cubby_advance_crowd2(game->level, game->bodies, game->imps, game->actor_count - 1, seconds,
                                         &options, &game->filter, game->scratch) != CUBBY_OK;
    for (uint32_t i = HERO + 1; i < game->actor_count; i++) {
        game->actors[i].mover.position = game->imps[i - 1].position;
        game->actors[i].mover.cell = game->imps[i - 1].cell;
    }
}

static void step_hero(game_state *game, const game_input *input, float seconds)
{
    const cubby_move_result2 moved = move_hero(game, input->heading, seconds);
    for (uint32_t i = 0; i < moved.contact_count; i++) {
        cubby_gate door;
        if (game->has_key && cubby_get_gate(game->level, moved.contacts[i].gate, &door) &&
            strcmp(door.needs, game->key.key) == 0 &&
            !cubby_gates_is_open(game->level, game->gates, moved.contacts[i].gate)) {
            game->doors_opened += cubby_gates_set(game->level, game->gates, moved.contacts[i].gate, true);
        }
    }
    const cubby_mover2 *hero = &game->actors[HERO].mover;
    game->has_key |= length_of(offset_to(hero->position, center_of(&game->key))) < 2 * actor_radius;
    game->has_won |= length_of(offset_to(hero->position, center_of(&game->crown))) < 2 * actor_radius;
    game->reload -= seconds;
    if (input->shoots && game->reload <= 0) {
        game->reload = reload_time;
        game->arrows[game->arrows_fired++ % ARROW_COUNT] =
            (cubby_bullet2){.position = hero->position,
                            .velocity = with_length(offset_to(hero->position, input->target), arrow_speed),
                            .cell = hero->cell,
                            .bounces = 1};
    }
}

// Each ember is fired at its own moment within the step, so the spirals are smooth at any frame rate.
static void fire_embers(game_state *game, float seconds)
{
    for (; game->brazier_count > 0; game->embers_fired++) {
        const double moment = (double)game->embers_fired * ember_life / EMBER_COUNT;
        if (moment >= game->time + seconds) {
            return;
        }
        const uint32_t slot = (uint32_t)(game->embers_fired % EMBER_COUNT);
        const game_brazier *brazier = &game->braziers[slot % game->brazier_count];
        const uint32_t arm = slot / game->brazier_count % brazier->arms;
        const double angle = full_turn * arm / brazier->arms + 0.9 * moment + 0.15 * sin(3 * moment);
        const float speed = ember_speed * (1 + 0.06F * (float)(slot / game->brazier_count / brazier->arms % 5));
        game->embers[slot] = (cubby_bullet2){.position = brazier->position,
                                             .velocity = {speed * (float)cos(angle), speed * (float)sin(angle)},
                                             .delay = (float)(moment - game->time),
                                             .cell = brazier->cell,
                                             .bounces = 20};
    }
}

static void fly(game_state *game, cubby_bullet2 *bullets, size_t count, float seconds, uint32_t victims, float damage)
{
    const cubby_bullet_options options = {.bodies = game->bodies, .scratch = game->scratch, .groups = victims};
    const size_t hit_count =
        cubby_advance_bullets2(game->level, bullets, count, seconds, &options, &game->filter, game->hits, EMBER_COUNT);
    for (size_t i = 0; i < hit_count && i < EMBER_COUNT; i++) {
        const cubby_hit2 *hit = &game->hits[i].hit;
        if (hit->body != CUBBY_NONE) {
            wound(game, hit->body, damage);
        } else {
            game->faults += hit->start_solid || hit->status != CUBBY_OK;
        }
    }
}

void game_step(game_state *game, const game_input *input, float seconds)
{
    if (game->actors[HERO].health > 0 && !game->has_won) {
        step_hero(game, input, seconds);
        step_imps(game, seconds);
    }
    fire_embers(game, seconds);
    fly(game, game->embers, EMBER_COUNT, seconds, GROUP_HERO, game->has_won ? 0 : ember_sting);
    fly(game, game->arrows, ARROW_COUNT, seconds, GROUP_IMPS, 1);
    game->time += seconds;
}

game_input game_autopilot(game_state *game)
{
    const cubby_mover2 *hero = &game->actors[HERO].mover;
    game_input input = {.heading =
                            head_for(game, hero, center_of(game->has_key ? &game->crown : &game->key), game->gates)};
    cubby_gate door;
    for (uint32_t i = 0; game->has_key && cubby_get_gate(game->level, i, &door); i++) {
        const cubby_vec2 to_door = offset_to(hero->position, (cubby_vec2){door.center.x, door.center.y});
        if (!cubby_gates_is_open(game->level, game->gates, i)) {
            const cubby_vec2 doorstep = {door.center.x, door.center.y + 3 * actor_radius};
            input.heading =
                length_of(to_door) < 4 * actor_radius ? to_door : head_for(game, hero, doorstep, game->gates);
        }
    }
    float nearest = imp_sight / 2;
    for (uint32_t i = HERO + 1; i < game->actor_count; i++) {
        const game_actor *imp = &game->actors[i];
        const float distance = length_of(offset_to(hero->position, imp->mover.position));
        if (imp->health > 0 && distance < nearest && sees_hero(game, imp)) {
            nearest = distance;
            input.target = imp->mover.position;
            input.shoots = true;
        }
    }
    return input;
}
