// The entry points for many 2D rays.
#include "runtime/space2d/batch2.h"

static uint32_t cast_job_wave2(const wave_job *job, uint32_t count, wave_set *handed_over)
{
    if (level_cells2_count(job->level) == 0) {
        return 0;
    }
#if LANES_HAVE_AVX512
    if (job->level->kernel == CUBBY_KERNEL_AVX512 && count >= LANES_WIDTH_avx512) {
        return cubbyi_cast_wide_wave2(job, count - count % LANES_WIDTH_avx512, handed_over);
    }
#endif
    return cubbyi_cast_wave2(job, count, handed_over);
}

static bool cast_job_ray2(const wave_job *job, const void *ray, void *hit)
{
    cubby_hit2 *answer = (cubby_hit2 *)hit;
    *answer = cubby_raycast2(job->level, (const cubby_ray2 *)ray, job->filter);
    return answer->hit;
}

static const wave_methods wave_methods2 = {2, cast_job_wave2, cast_job_ray2};

void cubby_raycast_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit2 *hits)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .hits = hits};
    cubbyi_run_waves(&job, &wave_methods2, count);
}

void cubby_line_of_sight_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count,
                                const cubby_filter *filter, bool *is_clear)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays};
    job.is_clear = is_clear;
    cubbyi_run_waves(&job, &wave_methods2, count);
}

void cubby_raycast_columns2(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                            const cubby_filter *filter, const cubby_hit_columns *hits)
{
    wave_job job = {.level = level, .filter = filter, .ray_columns = rays, .hit_columns = hits};
    cubbyi_run_waves(&job, &wave_methods2, count);
}
