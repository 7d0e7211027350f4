// The queries of a game's frame: sweeps, the nearest wall, overlaps, movement, bodies and bullets.
#include "cooker/cli/query.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUERY_BODY_CAPACITY = 16384,
    QUERY_MOST_BOUNCES = 1000,
};

typedef struct frame_state {
    cubby_scratch *scratch;
    cubby_bodies *bodies; // NULL until a line needs them
    cubby_overlap_details details;
    cubby_index_list near_bodies;
    cubby_bullet_hit2 hits2[QUERY_MOST_BOUNCES + 1];
    cubby_bullet_hit3 hits3[QUERY_MOST_BOUNCES + 1];
} frame_state;

static cubby_index_list make_list(cook_context *cook, uint32_t capacity)
{
    return (cubby_index_list){cook_allocate(cook, (size_t)capacity + 1, sizeof(uint32_t)), capacity, 0};
}

static frame_state *state_of(query_line *query)
{
    if (*query->state == NULL) {
        const cubby_level_info info = cubby_get_level_info(query->level);
        const size_t size = cubby_scratch_size(query->level);
        frame_state *state = cook_allocate(query->cook, 1, sizeof(*state));
        state->scratch = cubby_scratch_init(query->level, cook_allocate(query->cook, size, 1), size);
        state->details.sensors = make_list(query->cook, info.sensor_count);
        state->details.gates = make_list(query->cook, info.gate_count);
        state->details.cubs = make_list(query->cook, cubby_get_space_info3(query->level).cub_count);
        state->details.areas = cook_allocate(query->cook, 64, sizeof(float));
        state->near_bodies = make_list(query->cook, QUERY_BODY_CAPACITY);
        *query->state = state;
    }
    return *query->state;
}

static cubby_bodies *bodies_of(query_line *query)
{
    frame_state *state = state_of(query);
    if (state->bodies == NULL) {
        const cubby_bodies_options options = {.places = 16 * QUERY_BODY_CAPACITY};
        const size_t size = cubby_bodies_size(query->level, QUERY_BODY_CAPACITY, &options);
        state->bodies =
            cubby_bodies_init(query->level, QUERY_BODY_CAPACITY, &options, cook_allocate(query->cook, size, 1), size);
    }
    return state->bodies;
}

static cubby_vec3 widen(cubby_vec2 v)
{
    return (cubby_vec3){v.x, v.y, 0};
}

static float read_amount(query_line *query, const char *key, float fallback)
{
    const float amount = query_number(query, key, fallback);
    if (amount < 0) {
        query_refuse(query, "%s= cannot be negative.", key);
    }
    return amount;
}

// Gives CUBBY_NONE for NULL, and for text that it refuses.
static uint32_t read_whole_number(query_line *query, const char *text, const char *meaning, uint32_t largest)
{
    if (text == NULL) {
        return CUBBY_NONE;
    }
    char *end = NULL;
    const unsigned long number = strtoul(text, &end, 10);
    if (*text < '0' || *text > '9' || *end != '\0' || number > largest) {
        query_refuse(query, "%s is a whole number from 0 to %u, not '%s'.", meaning, largest, text);
        return CUBBY_NONE;
    }
    return (uint32_t)number;
}

static uint32_t read_body_number(query_line *query, const char *text)
{
    return read_whole_number(query, text, "a body", QUERY_BODY_CAPACITY - 1);
}

static cubby_vec3 read_half(query_line *query)
{
    float half[3] = {0, 0, 0};
    if (query_numbers(query, "half", half, query->dimensions) && (half[0] < 0 || half[1] < 0 || half[2] < 0)) {
        query_refuse(query, "half= cannot be negative.");
    }
    return (cubby_vec3){half[0], half[1], half[2]};
}

static cubby_shape3 read_shape(query_line *query)
{
    const cubby_vec3 half = read_half(query);
    return (cubby_shape3){read_amount(query, "radius", 0), half};
}

static cubby_shape2 flatten_shape(cubby_shape3 shape)
{
    return (cubby_shape2){shape.radius, {shape.half.x, shape.half.y}};
}

static uint8_t read_one_way_side(query_line *query)
{
    static const char *const sides[] = {"none", "top", "bottom", "left", "right"};
    const char *text = query_text(query, "one_way", sides[0]);
    for (size_t side = 0; side < COOK_LENGTH(sides); side++) {
        if (strcmp(text, sides[side]) == 0) {
            return (uint8_t)side;
        }
    }
    query_refuse(query, "one_way= is top, bottom, left, right or none, not '%s'.", text);
    return CUBBY_SIDE_ALL;
}

static void write_material(query_line *query, uint32_t index)
{
    cubby_material material;
    cook_put_string(query->json, "material", cubby_get_material(query->level, index, &material) ? material.name : NULL);
}

static void write_gate(query_line *query, const char *key, uint32_t index)
{
    cubby_gate gate;
    cook_put_string(query->json, key, cubby_get_gate(query->level, index, &gate) ? gate.name : NULL);
}

static void answer_sweep(query_line *query)
{
    const frame_state *state = state_of(query);
    const cubby_shape3 shape = read_shape(query);
    const uint32_t ignored = read_body_number(query, query_text(query, "ignore", NULL));
    const cubby_body_filter seen = {.ignored = &ignored, .ignored_count = 1};
    if (query->dimensions == 2) {
        const cubby_ray2 path = {query_point2(query, 0), query_point2(query, 1), query->cell};
        const cubby_hit2 hit =
            state->bodies != NULL
                ? cubby_bodies_cast2(query->level, state->bodies, &path, flatten_shape(shape), &seen, &query->filter,
                                     state->scratch)
                : cubby_sweep2(query->level, &path, flatten_shape(shape), &query->filter, state->scratch);
        query_write_hit2(query, &hit);
        cook_put_index(query->json, "body", hit.body);
    } else {
        const cubby_ray3 path = {query->points[0], query->points[1], query->cell};
        const cubby_hit3 hit = state->bodies != NULL
                                   ? cubby_bodies_cast_shape3(query->level, state->bodies, &path, shape, &seen,
                                                              &query->filter, state->scratch)
                                   : cubby_sweep_shape3(query->level, &path, shape, &query->filter, state->scratch);
        query_write_hit3(query, &hit);
        cook_put_index(query->json, "body", hit.body);
    }
}

static void answer_wall(query_line *query)
{
    cubby_scratch *scratch = state_of(query)->scratch;
    const float reach = read_amount(query, "reach", INFINITY);
    cubby_nearest3 wall;
    if (query->dimensions == 2) {
        const cubby_nearest2 flat =
            cubby_find_nearest_wall2(query->level, query_point2(query, 0), query->cell, reach, &query->filter, scratch);
        wall = (cubby_nearest3){widen(flat.point), widen(flat.normal), flat.distance,    flat.cell,   flat.gate,
                                flat.material,     flat.found,         flat.start_solid, flat.status, {0}};
    } else {
        wall = cubby_find_nearest_wall3(query->level, query->points[0], query->cell, reach, &query->filter, scratch);
    }
    query_accept(query, (cubby_status)wall.status);
    cook_put_bool(query->json, "found", wall.found);
    cook_put_float(query->json, "distance", wall.distance);
    cook_put_point(query->json, "point", wall.point, query->dimensions);
    cook_put_point(query->json, "normal", wall.normal, query->dimensions);
    write_material(query, wall.found ? wall.material : CUBBY_NONE);
    cook_put_bool(query->json, "start_solid", wall.start_solid);
    write_gate(query, "gate", wall.gate);
}

static void write_areas(query_line *query, const float *areas)
{
    cook_begin_object(query->json, "areas");
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(query->level, i, &material); i++) {
        if (areas[i] > 0) {
            cook_put_float(query->json, material.name, areas[i]);
        }
    }
    cook_end_object(query->json);
}

static void write_cubs(query_line *query, const cubby_index_list *cubs)
{
    cook_begin_array(query->json, "cubs");
    cubby_cub cub;
    for (uint32_t i = 0; i < cubs->count && cubby_get_cub(query->level, cubs->items[i], &cub); i++) {
        cook_begin_object(query->json, NULL);
        cook_put_index(query->json, "cub", cubs->items[i]);
        cook_put_string(query->json, "name", cub.name);
        cook_put_string(query->json, "trigger", cub.trigger);
        cook_end_object(query->json);
    }
    cook_end_array(query->json);
}

static void answer_overlap(query_line *query)
{
    frame_state *state = state_of(query);
    cubby_overlap_details *details = &state->details;
    const cubby_shape3 shape = read_shape(query);
    const cubby_overlap overlap = query->dimensions == 2
                                      ? cubby_overlap2(query->level, query_point2(query, 0), query->cell,
                                                       flatten_shape(shape), &query->filter, state->scratch, details)
                                      : cubby_overlap_shape3(query->level, query->points[0], query->cell, shape,
                                                             &query->filter, state->scratch, details);
    if (!query_accept(query, (cubby_status)overlap.status)) {
        return;
    }
    cook_put_bool(query->json, "solid", overlap.solid);
    query_write_materials(query, "materials", overlap.materials);
    cook_begin_array(query->json, "sensors");
    cubby_sensor sensor;
    for (uint32_t i = 0;
         i < details->sensors.count && cubby_get_sensor(query->level, details->sensors.items[i], &sensor); i++) {
        cook_put_string(query->json, NULL, sensor.name);
    }
    cook_end_array(query->json);
    cook_begin_array(query->json, "gates");
    for (uint32_t i = 0; i < details->gates.count; i++) {
        write_gate(query, NULL, details->gates.items[i]);
    }
    cook_end_array(query->json);
    if (query->dimensions == 2) {
        write_areas(query, details->areas);
    } else {
        write_cubs(query, &details->cubs);
    }
}

static cubby_move_result3 move_flat(query_line *query, cubby_mover3 *wide, cubby_vec3 motion,
                                    const cubby_move_options *options, const cubby_body_filter *seen)
{
    const frame_state *state = state_of(query);
    cubby_mover2 mover = {query_point2(query, 0),
                          flatten_shape((cubby_shape3){wide->radius, wide->half}),
                          wide->cell,
                          wide->on_ground,
                          {0}};
    const cubby_move_result2 flat =
        cubby_move_among2(query->level, state->bodies, &mover, (cubby_vec2){motion.x, motion.y}, options, seen,
                          &query->filter, state->scratch);
    wide->position = widen(mover.position);
    wide->cell = mover.cell;
    cubby_move_result3 result = {.contact_count = flat.contact_count,
                                 .on_ground = flat.on_ground,
                                 .on_wall = flat.on_wall,
                                 .on_ceiling = flat.on_ceiling,
                                 .pushed_out = flat.pushed_out,
                                 .stuck = flat.stuck,
                                 .status = flat.status,
                                 .crushed = flat.crushed,
                                 .ground_body = flat.ground_body,
                                 .stepped = flat.stepped,
                                 .nudged = flat.nudged};
    for (uint32_t i = 0; i < flat.contact_count; i++) {
        const cubby_contact2 *contact = &flat.contacts[i];
        result.contacts[i] =
            (cubby_contact3){widen(contact->normal), contact->gate, contact->material, contact->kind, 0, contact->body};
    }
    return result;
}

static void answer_move(query_line *query)
{
    static const char *const kinds[] = {"ground", "wall", "ceiling"};
    const cubby_shape3 shape = read_shape(query);
    const cubby_move_options options = {.walks = query_flag(query, "walk"),
                                        .slope_limit = read_amount(query, "slope", 0),
                                        .snap_distance = query_number(query, "snap", 0),
                                        .step_height = read_amount(query, "step", 0),
                                        .ledge_lift = read_amount(query, "lift", 0),
                                        .corner_nudge = read_amount(query, "nudge", 0),
                                        .border = query_flag(query, "border") ? CUBBY_BORDER_ALL : 0};
    const frame_state *state = state_of(query);
    const uint32_t ignored = read_body_number(query, query_text(query, "ignore", NULL));
    const cubby_body_filter seen = {.ignored = &ignored, .ignored_count = 1};
    const cubby_vec3 from = query->points[0];
    const cubby_vec3 motion = {query->points[1].x - from.x, query->points[1].y - from.y, query->points[1].z - from.z};
    cubby_mover3 mover = {from, shape.radius, query->cell, query_flag(query, "on_ground"), shape.half};
    const cubby_move_result3 result = query->dimensions == 2
                                          ? move_flat(query, &mover, motion, &options, &seen)
                                          : cubby_move_among3(query->level, state->bodies, &mover, motion, &options,
                                                              &seen, &query->filter, state->scratch);
    query_accept(query, (cubby_status)result.status);
    cook_put_point(query->json, "point", mover.position, query->dimensions);
    cook_put_bool(query->json, "on_ground", result.on_ground);
    cook_put_bool(query->json, "on_wall", result.on_wall);
    cook_put_bool(query->json, "on_ceiling", result.on_ceiling);
    cook_put_bool(query->json, "pushed_out", result.pushed_out);
    cook_put_bool(query->json, "stuck", result.stuck);
    cook_put_bool(query->json, "crushed", result.crushed);
    cook_put_bool(query->json, "stepped", result.stepped);
    cook_put_bool(query->json, "nudged", result.nudged);
    cook_put_index(query->json, "ground_body", result.ground_body);
    cook_put_index(query->json, "cell", mover.cell);
    cook_begin_array(query->json, "contacts");
    for (uint32_t i = 0; i < result.contact_count; i++) {
        cook_begin_object(query->json, NULL);
        cook_put_string(query->json, "kind", kinds[result.contacts[i].kind]);
        cook_put_point(query->json, "normal", result.contacts[i].normal, query->dimensions);
        write_material(query, result.contacts[i].material);
        write_gate(query, "gate", result.contacts[i].gate);
        cook_put_index(query->json, "body", result.contacts[i].body);
        cook_end_object(query->json);
    }
    cook_end_array(query->json);
}

static void answer_body(query_line *query)
{
    const uint32_t index = read_body_number(query, query->words.items[0]);
    const cubby_shape3 shape = read_shape(query);
    const uint8_t side = read_one_way_side(query);
    const cubby_body3 body = {
        .center = query->points[0], .radius = shape.radius, .half = shape.half, .cell = query->cell, .one_way = side};
    const cubby_body2 flat = {
        .center = query_point2(query, 0), .shape = flatten_shape(shape), .cell = query->cell, .one_way = side};
    if (query->dimensions == 3 && cubby_locate3(query->level, body.center, body.cell) == CUBBY_NONE) {
        query_refuse(query, "the centre of a body must be in a cub.");
    }
    if (query->error == NULL) {
        cubby_bodies *bodies = bodies_of(query);
        cubby_scratch *scratch = state_of(query)->scratch;
        query_accept(query, query->dimensions == 2 ? cubby_bodies_set2(query->level, bodies, index, &flat, scratch)
                                                   : cubby_bodies_set3(query->level, bodies, index, &body, scratch));
        cook_put_bool(query->json, "ok", true);
    }
}

static void answer_frame(query_line *query)
{
    cubby_bodies_begin_frame(bodies_of(query));
    cook_put_bool(query->json, "ok", true);
}

static void answer_remove(query_line *query)
{
    cook_put_bool(query->json, "ok",
                  cubby_bodies_remove(bodies_of(query), read_body_number(query, query->words.items[0])));
}

static int compare_bodies(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void answer_bodies(query_line *query)
{
    frame_state *state = state_of(query);
    cubby_index_list *found = &state->near_bodies;
    const float reach = read_amount(query, "reach", 0);
    query_accept(query, query->dimensions == 2
                            ? cubby_bodies_near2(query->level, bodies_of(query), query_point2(query, 0), query->cell,
                                                 reach, NULL, state->scratch, found)
                            : cubby_bodies_near3(query->level, bodies_of(query), query->points[0], query->cell, reach,
                                                 NULL, state->scratch, found));
    qsort(found->items, found->count, sizeof(found->items[0]), compare_bodies);
    cook_begin_array(query->json, "bodies");
    for (uint32_t i = 0; i < found->count; i++) {
        cook_put_index(query->json, NULL, found->items[i]);
    }
    cook_end_array(query->json);
}

static size_t fly_flat(query_line *query, cubby_bullet3 *wide, float seconds, const cubby_bullet_options *options)
{
    cubby_bullet2 bullet = {query_point2(query, 0), query_point2(query, 1), wide->delay, wide->cell, wide->shooter,
                            wide->bounces,          wide->spares_shooter,   false,       0};
    const size_t count = cubby_advance_bullets2(query->level, &bullet, 1, seconds, options, &query->filter,
                                                state_of(query)->hits2, QUERY_MOST_BOUNCES + 1);
    wide->position = widen(bullet.position);
    wide->velocity = widen(bullet.velocity);
    wide->stopped = bullet.stopped;
    return count;
}

static void answer_bullet(query_line *query)
{
    frame_state *state = state_of(query);
    const float seconds = read_amount(query, "seconds", 1);
    const cubby_bullet_options options = {state->bodies, state->scratch, 0, read_amount(query, "restitution", 0), {0}};
    const uint32_t bounces =
        read_whole_number(query, query_text(query, "bounces", "0"), "bounces=", QUERY_MOST_BOUNCES);
    const float delay = query_number(query, "delay", 0);
    cubby_bullet3 bullet = {.position = query->points[0],
                            .velocity = query->points[1],
                            .delay = delay,
                            .cell = query->cell,
                            .shooter = read_body_number(query, query_text(query, "ignore", NULL)),
                            .bounces = (uint16_t)bounces,
                            .spares_shooter = true};
    if (query->error != NULL) {
        return;
    }
    const size_t count = query->dimensions == 2 ? fly_flat(query, &bullet, seconds, &options)
                                                : cubby_advance_bullets3(query->level, &bullet, 1, seconds, &options,
                                                                         &query->filter, state->hits3, bounces + 1);
    cook_put_point(query->json, "point", bullet.position, query->dimensions);
    cook_put_point(query->json, "velocity", bullet.velocity, query->dimensions);
    cook_put_bool(query->json, "stopped", bullet.stopped);
    cook_put_bool(query->json, "escaped", bullet.escaped);
    cook_begin_array(query->json, "hits");
    for (size_t i = 0; i < count; i++) {
        cook_begin_object(query->json, NULL);
        if (query->dimensions == 2) {
            query_write_hit2(query, &state->hits2[i].hit);
        } else {
            query_write_hit3(query, &state->hits3[i].hit);
        }
        cook_put_index(query->json, "body",
                       query->dimensions == 2 ? state->hits2[i].hit.body : state->hits3[i].hit.body);
        cook_put_float(query->json, "time", query->dimensions == 2 ? state->hits2[i].time : state->hits3[i].time);
        cook_end_object(query->json);
    }
    cook_end_array(query->json);
}

const query_verb query_frame_verbs[] = {
    {.name = "sweep",
     .usage = "FROM TO [radius=R] [half=W,H[,D]] [ignore=BODY]",
     .summary = "as ray, and body; point is where the centre stops",
     .point_count = 2,
     .keys = "radius half ignore",
     .answer = answer_sweep},
    {.name = "wall",
     .usage = "P [reach=D]",
     .summary = "the nearest wall: found, distance, point, normal, material",
     .point_count = 1,
     .keys = "reach",
     .answer = answer_wall},
    {.name = "overlap",
     .usage = "P [radius=R] [half=W,H[,D]]",
     .summary = "solid, materials, sensors, gates; areas in 2D, cubs in 3D",
     .point_count = 1,
     .keys = "radius half",
     .answer = answer_overlap},
    {.name = "move",
     .usage = "FROM TO [radius=R] [half=W,H[,D]] [walk=1] [on_ground=1] [slope=RISE] [snap=D] "
              "[step=H] [lift=H] [nudge=D] [border=1] [ignore=BODY]",
     .summary = "move and slide: point, on_ground, on_wall, on_ceiling, pushed_out, stuck, crushed, "
                "stepped, nudged, ground_body, contacts",
     .point_count = 2,
     .keys = "radius half walk on_ground slope snap step lift nudge border ignore",
     .answer = answer_move},
    {.name = "body",
     .usage = "NUMBER P [radius=R] [half=W,H[,D]] [one_way=SIDE]",
     .summary = "ok; inserts or moves a body, which later sweeps, moves and bullets meet",
     .word_count = 1,
     .point_count = 1,
     .keys = "radius half one_way",
     .answer = answer_body},
    {.name = "frame",
     .usage = "",
     .summary = "ok; from here, a body that is moved carries and pushes movers",
     .answer = answer_frame},
    {.name = "remove",
     .usage = "NUMBER",
     .summary = "ok, which is false if there is no such body",
     .word_count = 1,
     .answer = answer_remove},
    {.name = "bodies",
     .usage = "P [reach=D]",
     .summary = "bodies: those within reach of a point",
     .point_count = 1,
     .keys = "reach",
     .answer = answer_bodies},
    {.name = "bullet",
     .usage = "P VELOCITY [seconds=T] [delay=T] [bounces=N] [restitution=E] [ignore=BODY]",
     .summary = "point, velocity, stopped, escaped, hits",
     .point_count = 2,
     .keys = "seconds delay bounces restitution ignore",
     .answer = answer_bullet},
    {0},
};
