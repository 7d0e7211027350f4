// Cuts a batch of rays into waves, and casts singly those that the waves leave.
#include "runtime/core/wave.h"

static_assert(offsetof(cubby_ray3, cell) == 6 * sizeof(float) && offsetof(cubby_hit3, cell) == 7 * sizeof(float) &&
                  offsetof(cubby_ray2, cell) == 4 * sizeof(float) && offsetof(cubby_hit2, cell) == 5 * sizeof(float),
              "rays and hits have the same fields in both dimensions");

typedef union wave_ray {
    cubby_ray2 flat;
    cubby_ray3 deep;
    float fields[sizeof(cubby_ray3) / sizeof(float)];
} wave_ray;

typedef union wave_hit {
    cubby_hit2 flat;
    cubby_hit3 deep;
    float fields[sizeof(cubby_hit3) / sizeof(float)];
} wave_hit;

uint32_t cubbyi_list_wave(const wave_set *set, uint8_t *rays)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < WAVE_WORDS; word++) {
        for (uint32_t bits = set->words[word]; bits != 0; bits &= bits - 1) {
            rays[count++] = (uint8_t)(word * WAVE_WORD_BITS + lanes_first(bits));
        }
    }
    return count;
}

static void cast_from_columns(const wave_job *job, const wave_methods *methods, size_t index)
{
    const size_t dimensions = methods->dimensions;
    wave_ray ray;
    wave_hit hit;
    for (size_t axis = 0; axis < dimensions; axis++) {
        ray.fields[axis] = job->ray_columns->from[axis][index];
        ray.fields[dimensions + axis] = job->ray_columns->to[axis][index];
    }
    memcpy(&ray.fields[2 * dimensions], &job->ray_columns->cells[index], sizeof(uint32_t));
    methods->cast_singly(job, &ray, &hit);
    for (size_t axis = 0; axis < dimensions; axis++) {
        job->hit_columns->normals[axis][index] = hit.fields[dimensions + axis];
    }
    job->hit_columns->fractions[index] = hit.fields[2 * dimensions];
    memcpy(&job->hit_columns->cells[index], &hit.fields[2 * dimensions + 1], sizeof(uint32_t));
}

static void cast_wave_ray(const wave_job *job, const wave_methods *methods, size_t index)
{
    if (job->rays == NULL) {
        cast_from_columns(job, methods, index);
        return;
    }
    const bool is_flat = methods->dimensions == 2;
    const char *ray = (const char *)job->rays + index * (is_flat ? sizeof(cubby_ray2) : sizeof(cubby_ray3));
    if (job->hits != NULL) {
        methods->cast_singly(job, ray, (char *)job->hits + index * (is_flat ? sizeof(cubby_hit2) : sizeof(cubby_hit3)));
    } else {
        wave_hit hit;
        job->is_clear[index] = !methods->cast_singly(job, ray, &hit);
    }
}

void cubbyi_run_waves(wave_job *job, const wave_methods *methods, size_t count)
{
    const bool has_waves = LANES_RUNS_FOREMOST(job->level) && job->level->dimensions == methods->dimensions;
    job->count = count;
    while (count - job->first >= LANES_COUNT && has_waves) {
        const size_t left = count - job->first;
        wave_set handed_over = {{0}};
        const uint32_t taken = methods->cast_wave(
            job, left < WAVE_SIZE ? (uint32_t)(left - left % LANES_COUNT) : (uint32_t)WAVE_SIZE, &handed_over);
        if (taken == 0) {
            break;
        }
        uint8_t rays[WAVE_SIZE];
        const uint32_t handed_count = cubbyi_list_wave(&handed_over, rays);
        for (uint32_t place = 0; place < handed_count; place++) {
            cast_wave_ray(job, methods, job->first + rays[place]);
        }
        job->first += taken;
    }
    for (size_t index = job->first; index < count; index++) {
        cast_wave_ray(job, methods, index);
    }
}
