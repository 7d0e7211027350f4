// Usage: native_batch BLOB RAYS. Prints the nanoseconds a ray that a batch takes in C, for the bindings' benchmarks.
// RAYS is a file of cubby_ray2 or cubby_ray3 records.
#include <cubby/cubby.h>

#include <stdio.h>
#include <time.h>

enum {
    MOST_RAYS = 1 << 16,
    ROUNDS = 30,
};

static union {
    cubby_ray2 flat[MOST_RAYS];
    cubby_ray3 deep[MOST_RAYS];
} rays;

static union {
    cubby_hit2 flat[MOST_RAYS];
    cubby_hit3 deep[MOST_RAYS];
} hits;

int main(int count, char **arguments)
{
    cubby_level level;
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (file == NULL || cubby_open_file(&level, arguments[1], NULL) != CUBBY_OK) {
        return 2;
    }
    const bool is_flat = cubby_get_level_info(&level).dimensions == 2;
    const size_t ray_count = fread(&rays, is_flat ? sizeof(cubby_ray2) : sizeof(cubby_ray3), MOST_RAYS, file);
    double best = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        const clock_t start = clock();
        if (is_flat) {
            cubby_raycast_batch2(&level, rays.flat, ray_count, NULL, hits.flat);
        } else {
            cubby_raycast_batch3(&level, rays.deep, ray_count, NULL, hits.deep);
        }
        const double taken = (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / (double)ray_count;
        best = taken < best ? taken : best;
    }
    printf("%g\n", best);
    return fclose(file);
}
