// The entry points for many 3D rays.
#include "runtime/space3d/wave3.h"

static_assert(offsetof(cubby_hit3, hit) == 41 && offsetof(cubby_hit3, gate) == 32 && sizeof(cubby_hit3) == 48,
              "a wave writes the fields of a hit as words");

#define LANES_SET LANES_FOREMOST
#include "runtime/space3d/wave3_kernel.h"
#undef LANES_SET

static uint32_t cast_job_wave3(const wave_job *job, uint32_t count, wave_set *handed_over)
{
    if (level_cells3_count(job->level) == 0 || level_hulls3_count(job->level) > UINT32_MAX / HULL3_WORDS) {
        return 0;
    }
    wave3 wave;
    wave.job = job;
    wave.count = count;
    wave.handed_over = *handed_over;
    cast_wave3(&wave);
    *handed_over = wave.handed_over;
    return count;
}

static bool cast_job_ray3(const wave_job *job, const void *ray, void *hit)
{
    cubby_hit3 *answer = (cubby_hit3 *)hit;
    *answer = cubby_raycast3(job->level, (const cubby_ray3 *)ray, job->filter);
    return answer->hit;
}

static const wave_methods wave_methods3 = {3, cast_job_wave3, cast_job_ray3};

void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit3 *hits)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .hits = hits};
    cubbyi_run_waves(&job, &wave_methods3, count);
}

void cubby_line_of_sight_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                const cubby_filter *filter, bool *is_clear)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays};
    job.is_clear = is_clear;
    cubbyi_run_waves(&job, &wave_methods3, count);
}

void cubby_raycast_columns3(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                            const cubby_filter *filter, const cubby_hit_columns *hits)
{
    wave_job job = {.level = level, .filter = filter, .ray_columns = rays, .hit_columns = hits};
    cubbyi_run_waves(&job, &wave_methods3, count);
}
