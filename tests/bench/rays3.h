// The peers of the 3D ray benchmark. Each is given the triangles that stop a ray, and finds a fraction and a normal.
#ifndef CUBBY_BENCH_RAYS3_H
#define CUBBY_BENCH_RAYS3_H

#include "tests/bench/rays.h"

CUBBY_BEGIN_DECLARATIONS

enum {
    RAYS3_CHUNK = 1024, // rays in one call, so that nobody's results fall out of the cache
    RAYS3_MOST_MODES = 4,
};

typedef struct rays3_mesh {
    const cubby_vec3 *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t triangle_count;
} rays3_mesh;

typedef struct rays3_answer {
    float fraction; // 1 on a miss
    cubby_vec3 normal;
} rays3_answer;

// `count` is a multiple of 16, up to RAYS3_CHUNK. Several threads may cast into one scene.
typedef void rays3_cast(const void *scene, const cubby_ray3 *rays, size_t count, rays3_answer *answers);

typedef struct rays3_peer {
    const char *name;
    void *(*create)(const rays3_mesh *mesh);
    void (*destroy)(void *scene);
    rays3_cast *modes[RAYS3_MOST_MODES];  // one ray at a time, then any ways to cast many at once
    rays3_cast *sights[RAYS3_MOST_MODES]; // the same for lines of sight, if it has calls for them; 1 is clear, 0 is not
} rays3_peer;

extern const rays3_peer rays3_embree_peer;
extern const rays3_peer rays3_bullet_peer;

CUBBY_END_DECLARATIONS

#endif
