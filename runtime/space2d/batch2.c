// The entry points for many 2D rays. They go in waves, and the few that are left over go singly.
#include "runtime/space2d/wave2.h"

static_assert(offsetof(cubby_hit2, hit) == offsetof(cubby_hit2, material) + 1 && sizeof(cubby_hit2) == 40,
              "a wave writes the fields of a hit as words");

#define LANES_SET LANES_FOREMOST
#include "runtime/space2d/wave2_kernel.h"
#undef LANES_SET

static cubby_ray2 read_job_ray2(const wave_job *job, size_t index)
{
    if (job->rays != NULL) {
        return ((const cubby_ray2 *)job->rays)[index];
    }
    const cubby_ray_columns *columns = job->ray_columns;
    return (cubby_ray2){{columns->from[0][index], columns->from[1][index]},
                        {columns->to[0][index], columns->to[1][index]},
                        columns->cells[index]};
}

static void write_job_hit2(const wave_job *job, size_t index, cubby_hit2 hit)
{
    if (job->hits != NULL) {
        ((cubby_hit2 *)job->hits)[index] = hit;
    } else if (job->is_clear != NULL) {
        job->is_clear[index] = !hit.hit;
    } else {
        job->hit_columns->fractions[index] = hit.fraction;
        job->hit_columns->normals[0][index] = hit.normal.x;
        job->hit_columns->normals[1][index] = hit.normal.y;
        job->hit_columns->cells[index] = hit.cell;
    }
}

static void run_job2(wave_job *job, size_t count)
{
    wave2 wave;
    begin_waves2(&wave, job);
    for (; count - job->first >= LANES_COUNT && LANES_RUNS_FOREMOST(job->level); job->first += wave.count) {
        wave.count = wave_next_count(job, count);
        wave.moving = (wave_set){{0}};
        wave.handed_over = (wave_set){{0}};
        cast_wave2(&wave);
        uint8_t rays[WAVE_SIZE];
        const uint32_t left_count = wave_list(&wave.handed_over, rays);
        for (uint32_t place = 0; place < left_count; place++) {
            const size_t index = job->first + rays[place];
            const cubby_ray2 ray = read_job_ray2(job, index);
            write_job_hit2(job, index, cubbyi_take_over_ray2(job->level, &ray, job->filter, wave.cells[rays[place]]));
        }
    }
    for (size_t index = job->first; index < count; index++) {
        const cubby_ray2 ray = read_job_ray2(job, index);
        write_job_hit2(job, index, cubby_raycast2(job->level, &ray, job->filter));
    }
}

void cubby_raycast_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit2 *hits)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .hits = hits};
    run_job2(&job, count);
}

void cubby_line_of_sight_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count,
                                const cubby_filter *filter, bool *is_clear)
{
    wave_job job = {.level = level, .filter = filter, .rays = rays, .is_clear = is_clear};
    run_job2(&job, count);
}

void cubby_raycast_columns2(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                            const cubby_filter *filter, const cubby_hit_columns *hits)
{
    wave_job job = {.level = level, .filter = filter, .ray_columns = rays, .hit_columns = hits};
    run_job2(&job, count);
}
