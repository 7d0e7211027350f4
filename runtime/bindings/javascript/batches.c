// Moves a piece of a batch between JavaScript's typed arrays and the runtime's records. JavaScript checks the bounds of
// every number that it copies, which made the same loops cost a third of a batch there.
#include <cubby/cubby.h>

#if CUBBY_DIMENSIONS == 2
#define SIZED(name) name##2
#else
#define SIZED(name) name##3
#endif

enum {
    PIECE = 256, // as in src/batches.ts
};

typedef SIZED(cubby_vec) vector;

// A whole batch. `cells` may be NULL.
typedef struct ray_arrays {
    const vector *from;
    const vector *to;
    const uint32_t *cells;
} ray_arrays;

// One piece's answers. Lines of sight use only `hit`, for those that are clear.
typedef struct hit_arrays {
    bool hit[PIECE];
    uint8_t material[PIECE];
    float fraction[PIECE];
    uint32_t cell[PIECE];
    vector point[PIECE];
    vector normal[PIECE];
} hit_arrays;

static SIZED(cubby_ray) rays[PIECE];
static SIZED(cubby_hit) hits[PIECE];

static void gather_rays(const ray_arrays *batch, uint32_t first, uint32_t count)
{
    const ray_arrays arrays = *batch;
    for (uint32_t ray = 0; ray < count; ray++) {
        rays[ray].from = arrays.from[first + ray];
        rays[ray].to = arrays.to[first + ray];
        rays[ray].cell = arrays.cells != NULL ? arrays.cells[first + ray] : CUBBY_NONE;
    }
}

// Each answers at most PIECE rays of a batch, from `first` on.
typedef void piece_query(const cubby_level *level, const ray_arrays *batch, uint32_t first, uint32_t count,
                         const cubby_filter *filter, hit_arrays *answers);
piece_query cubby_see_piece;
piece_query cubby_cast_piece;

void cubby_see_piece(const cubby_level *level, const ray_arrays *batch, uint32_t first, uint32_t count,
                     const cubby_filter *filter, hit_arrays *answers)
{
    gather_rays(batch, first, count);
    SIZED(cubby_line_of_sight_batch)(level, rays, count, filter, answers->hit);
}

void cubby_cast_piece(const cubby_level *level, const ray_arrays *batch, uint32_t first, uint32_t count,
                      const cubby_filter *filter, hit_arrays *answers)
{
    gather_rays(batch, first, count);
    SIZED(cubby_raycast_batch)(level, rays, count, filter, hits);
    for (uint32_t ray = 0; ray < count; ray++) {
        answers->hit[ray] = hits[ray].hit;
        answers->material[ray] = hits[ray].material;
        answers->fraction[ray] = hits[ray].fraction;
        answers->cell[ray] = hits[ray].cell;
        answers->point[ray] = hits[ray].point;
        answers->normal[ray] = hits[ray].normal;
    }
}
