// The entry points for many 3D rays. They go in waves, and the few that are left over go singly.
#include "runtime/space3d/wave3.h"

_Static_assert(offsetof(cubby_hit3, hit) == 41 && offsetof(cubby_hit3, gate) == 32 && sizeof(cubby_hit3) == 48,
               "a wave writes the fields of a hit as words");

#define load_points3 LANES_NAME(load_points3)
#define store_points3 LANES_NAME(store_points3)
#define splat_wave_point3 LANES_NAME(splat_wave_point3)
#define splat_wave_line3 LANES_NAME(splat_wave_line3)
#define aim_wave3 LANES_NAME(aim_wave3)
#define step_wave3 LANES_NAME(step_wave3)
#define widen_wave3 LANES_NAME(widen_wave3)
#define ask_wave3 LANES_NAME(ask_wave3)
#define has_exit3 LANES_NAME(has_exit3)
#define strike_wave3 LANES_NAME(strike_wave3)
#define prove_wave3 LANES_NAME(prove_wave3)
#define find_end_cells3 LANES_NAME(find_end_cells3)
#define write_wave3 LANES_NAME(write_wave3)
#define LANES_KERNEL "runtime/space3d/wave3_kernel.h"
#include "runtime/core/vector/each_vector_set.h"

// Without vectors, a wave gains nothing.
static void cast_wave3_scalar(wave3 *wave)
{
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        wave_add_lanes(&wave->handed_over, first, LANES_ALL);
    }
}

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
    for (; count - job->first >= LANES_COUNT && level_cells3_count(job->level) > 0; job->first += wave.count) {
        wave.count = wave_next_count(job, count);
        wave.handed_over = (wave_set){{0}};
        LANES_CHOOSE(job->level, cast_wave3)(&wave);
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
    run_job3(&(wave_job){.level = level, .filter = filter, .rays = rays, .hits = hits}, count);
}

void cubby_line_of_sight_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                const cubby_filter *filter, bool *is_clear)
{
    run_job3(&(wave_job){.level = level, .filter = filter, .rays = rays, .is_clear = is_clear}, count);
}

void cubby_raycast_columns3(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                            const cubby_filter *filter, const cubby_hit_columns *hits)
{
    run_job3(&(wave_job){.level = level, .filter = filter, .ray_columns = rays, .hit_columns = hits}, count);
}
