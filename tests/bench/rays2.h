// The peers of the 2D ray benchmark. Each is given the level's merged outlines, and answers with a fraction and a
// unit normal, as Cubby does.
#ifndef CUBBY_BENCH_RAYS2_H
#define CUBBY_BENCH_RAYS2_H

#include "tests/bench/rays.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct rays2_wall {
    cubby_vec2 start;
    cubby_vec2 end;
} rays2_wall;

typedef struct rays2_world {
    const cubby_level *level;
    rays2_wall *walls;
    size_t wall_count;
} rays2_world;

typedef struct rays2_answer {
    float fraction; // 1 on a miss
    cubby_vec2 normal;
} rays2_answer;

typedef void rays2_caster(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers);

typedef struct rays2_peer {
    const char *name;
    void *(*build)(const rays2_world *world); // NULL if it cannot stand for this level
    void (*release)(void *scene);
    rays2_caster *modes[3];  // one ray a call, then its batch modes, of which the fastest counts
    rays2_caster *sights[3]; // the same for lines of sight, if it has calls for them; only a fraction of 1 is clear
} rays2_peer;

extern const rays2_peer rays2_dda;
extern const rays2_peer rays2_embree;
extern const rays2_peer rays2_box2d;

// Cubby's side of a timing: the state of the two tasks below.
typedef struct rays2_volley {
    const cubby_level *level;
    cubby_ray2 *rays;
    cubby_hit2 *hits;
    size_t count;
    cubby_filter filter;
} rays2_volley;

void rays2_cast_singly(void *volley);
void rays2_cast_batch(void *volley);

// Rays of one length, in random directions from random free points of a box. Release it with rays2_free_volley().
rays2_volley rays2_make_volley(const cubby_level *level, cubby_vec2 minimum, cubby_vec2 maximum, double length);
void rays2_free_volley(rays2_volley *volley);

// The same rays in a level and in one with a hundred times its cells.
void rays2_measure_scale(bench_run *run);

CUBBY_END_DECLARATIONS

#endif
