// The entry points for many 3D rays. They go in waves, and the few that are left over go singly.
#include "runtime/space3d/wave3.h"

static_assert(offsetof(cubby_hit3, hit) == 41 && offsetof(cubby_hit3, gate) == 32 && sizeof(cubby_hit3) == 48,
              "a wave writes the fields of a hit as words");

#define LANES_SET LANES_FOREMOST
#include "runtime/space3d/wave3_kernel.h"
#undef LANES_SET

static void cast_job_ray3(const wave_job *job, size_t index)
{
    const cubby_ray_columns *columns = job->ray_columns;
    const cubby_ray3 ray =
        columns == NULL ? ((const cubby_ray3 *)job->rays)[index]
                        : (cubby_ray3){{columns->from[0][index], columns->from[1][index], columns->from[2][index]},
                                       {columns->to[0][index], columns->to[1][index], columns->to[2][index]},
                                       columns->cells[index]};
    const cubby_hit3 hit = cubby_raycast3(job->level, &ray, job->filter);
    if (job->hits != NULL) {
        ((cubby_hit3 *)job->hits)[index] = hit;
    } else if (job->is_clear != NULL) {
        job->is_clear[index] = !hit.hit;
    } else {
        job->hit_columns->fractions[index] = hit.fraction;
        job->hit_columns->normals[0][index] = hit.normal.x;
        job->hit_columns->normals[1][index] = hit.normal.y;
        job->hit_columns->normals[2][index] = hit.normal.z;
        job->hit_columns->cells[index] = hit.cell;
    }
}

static void run_job3(wave_job *job, size_t count)
{
    wave3 wave;
    wave.job = job;
    const bool has_waves = LANES_RUNS_FOREMOST(job->level) && level_cells3_count(job->level) > 0 &&
                           level_hulls3_count(job->level) <= UINT32_MAX / HULL3_WORDS;
    for (; count - job->first >= LANES_COUNT && has_waves; job->first += wave.count) {
        wave.count = wave_next_count(job, count);
        wave.handed_over = (wave_set){{0}};
        cast_wave3(&wave);
        uint8_t rays[WAVE_SIZE];
        const uint32_t left_count = wave_list(&wave.handed_over, rays);
        for (uint32_t place = 0; place < left_count; place++) {
            cast_job_ray3(job, job->first + rays[place]);
        }
    }
    for (size_t index = job->first; index < count; index++) {
        cast_job_ray3(job, index);
    }
}

void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit3 *hits)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .hits = hits};
    run_job3(&job, count);
}

void cubby_line_of_sight_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                const cubby_filter *filter, bool *is_clear)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .is_clear = is_clear};
    run_job3(&job, count);
}

void cubby_raycast_columns3(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                            const cubby_filter *filter, const cubby_hit_columns *hits)
{
    wave_job job = {.level = level, .filter = filter, .ray_columns = rays, .hit_columns = hits};
    run_job3(&job, count);
}
