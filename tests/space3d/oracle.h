// An answer for rays that knows nothing of cells: every wall triangle, made from the source's own quads, in a tree of
// bounding boxes. Also the checks that compare the runtime with it.
#ifndef CUBBY_TESTS_SPACE3D_ORACLE_H
#define CUBBY_TESTS_SPACE3D_ORACLE_H

#include "tests/space3d/mine.h"
#include "tests/support/suite.h"

#define ORACLE_NEAR 0.005 // from a wall, in cubs that are 20 wide

enum {
    ORACLE_MOST_CROSSINGS = 512,
};

typedef struct oracle_triangle {
    triple corners[3];
    triple normal;   // into the air
    triple edges[3]; // across each edge, into the triangle
} oracle_triangle;

typedef struct oracle_box {
    triple center;
    triple half;
} oracle_box;

typedef struct oracle {
    oracle_triangle *triangles;
    size_t count;
    oracle_box *boxes;    // one for each range of triangles, at the index where that range is halved
    triple (*cubs)[2][4]; // two opposite sides of each, corner facing corner, to pick points between
    size_t cub_count;
    cubby_filter filter; // under which just these triangles block
} oracle;

static inline triple from_floats(cubby_vec3 point)
{
    return (triple){point.x, point.y, point.z};
}

static inline cubby_vec3 to_floats(triple point)
{
    return (cubby_vec3){(float)point.x, (float)point.y, (float)point.z};
}

static inline triple blend(triple from, triple to, double share)
{
    return triple_add(from, triple_scale(triple_subtract(to, from), share));
}

static inline oracle new_oracle(size_t cub_count)
{
    return (oracle){.triangles = test_allocate(12 * cub_count, sizeof(oracle_triangle)),
                    .boxes = test_allocate(12 * cub_count, sizeof(oracle_box)),
                    .cubs = test_allocate(cub_count, 8 * sizeof(triple)),
                    .cub_count = cub_count,
                    .filter = {.flags = CUBBY_FILTER_EXACT_MASK}};
}

static inline void oracle_add_triangle(oracle *walls, triple a, triple b, triple c)
{
    const triple cross = triple_cross(triple_subtract(b, a), triple_subtract(c, a));
    oracle_triangle triangle = {.corners = {a, b, c}, .normal = triple_unit_quick(cross)};
    for (int i = 0; i < 3; i++) {
        triangle.edges[i] =
            triple_unit_quick(triple_cross(cross, triple_subtract(triangle.corners[(i + 1) % 3], triangle.corners[i])));
    }
    if (triple_length(cross) > 1e-9) {
        walls->triangles[walls->count++] = triangle;
    }
}

// Descent's rule, for corners whose cross product points into the cub.
static inline void oracle_add_wall(oracle *walls, const triple quad[4])
{
    const triple cross = triple_cross(triple_subtract(quad[1], quad[0]), triple_subtract(quad[2], quad[0]));
    const int start = triple_dot(cross, triple_subtract(quad[3], quad[1])) >= 0 ? 0 : 1;
    oracle_add_triangle(walls, quad[start], quad[start + 1], quad[start + 2]);
    oracle_add_triangle(walls, quad[start], quad[start + 2], quad[(start + 3) % 4]);
}

static inline oracle_box oracle_bound(const oracle *walls, size_t first, size_t end)
{
    triple low = walls->triangles[first].corners[0];
    triple high = low;
    for (size_t i = 3 * first; i < 3 * end; i++) {
        const triple corner = walls->triangles[i / 3].corners[i % 3];
        low = (triple){fmin(low.x, corner.x), fmin(low.y, corner.y), fmin(low.z, corner.z)};
        high = (triple){fmax(high.x, corner.x), fmax(high.y, corner.y), fmax(high.z, corner.z)};
    }
    const triple center = blend(low, high, 0.5);
    return (oracle_box){center, triple_add(triple_subtract(high, center), (triple){0.1, 0.1, 0.1})};
}

// The nudge breaks the ties of a lattice.
static inline double oracle_key(const oracle_triangle *triangle, triple axis)
{
    return triple_dot(triple_add(triangle->corners[0], triple_add(triangle->corners[1], triangle->corners[2])),
                      triple_add(axis, (triple){1e-3, 1e-5, 1e-7}));
}

static inline void oracle_arrange(oracle *walls, size_t first, size_t end)
{
    if (end - first < 2) {
        return;
    }
    oracle_triangle *triangles = walls->triangles;
    const oracle_box box = oracle_bound(walls, first, end);
    const bool is_wide = box.half.x >= box.half.y && box.half.x >= box.half.z;
    const triple axis = {is_wide, !is_wide && box.half.y >= box.half.z, !is_wide && box.half.y < box.half.z};
    // Selects the median along the axis.
    const size_t middle = (first + end) / 2;
    for (size_t low = first, high = end; high - low > 1;) {
        const double pivot = oracle_key(&triangles[(low + high) / 2], axis);
        size_t below = low;
        for (size_t i = low; i < high; i++) {
            if (oracle_key(&triangles[i], axis) < pivot) {
                const oracle_triangle swapped = triangles[i];
                triangles[i] = triangles[below];
                triangles[below++] = swapped;
            }
        }
        below += below == low;
        *(below <= middle ? &low : &high) = below;
    }
    walls->boxes[middle] = box;
    oracle_arrange(walls, first, middle);
    oracle_arrange(walls, middle, end);
}

typedef struct oracle_crossing {
    double distance; // along the ray
    double approach; // the cosine against the normal: positive from the air
    double margin;   // inside the triangle's edges
    triple normal;
} oracle_crossing;

typedef struct oracle_probe {
    triple from;
    triple heading;
    double length;
    oracle_crossing crossings[ORACLE_MOST_CROSSINGS];
    size_t count;
    bool touches; // its end is near a wall
} oracle_probe;

static inline double oracle_margin(const oracle_triangle *triangle, triple point)
{
    double margin = 1e30;
    for (int i = 0; i < 3; i++) {
        const double inside = triple_dot(triangle->edges[i], triple_subtract(point, triangle->corners[i]));
        margin = inside < margin ? inside : margin;
    }
    return margin;
}

static inline void oracle_test_triangle(const oracle_triangle *triangle, oracle_probe *probe)
{
    const double height = triple_dot(triangle->normal, triple_subtract(probe->from, triangle->corners[0]));
    const double approach = -triple_dot(triangle->normal, probe->heading);
    if (fabs(height - approach * probe->length) <= ORACLE_NEAR) {
        probe->touches |=
            oracle_margin(triangle, triple_add(probe->from, triple_scale(probe->heading, probe->length))) >=
            -ORACLE_NEAR;
    }
    const double distance = height / approach;
    if (distance >= 0 && distance <= probe->length && probe->count < ORACLE_MOST_CROSSINGS) {
        const double margin = oracle_margin(triangle, triple_add(probe->from, triple_scale(probe->heading, distance)));
        if (margin >= -ORACLE_NEAR) {
            probe->crossings[probe->count++] = (oracle_crossing){distance, approach, margin, triangle->normal};
        }
    }
}

static inline void oracle_search(const oracle *walls, size_t first, size_t end, oracle_probe *probe)
{
    if (end - first == 1) {
        oracle_test_triangle(&walls->triangles[first], probe);
        return;
    }
    const size_t middle = (first + end) / 2;
    const oracle_box *box = &walls->boxes[middle];
    const triple reach = triple_scale(probe->heading, probe->length / 2);
    const triple gap = triple_subtract(triple_add(probe->from, reach), box->center);
    const triple size = {fabs(reach.x), fabs(reach.y), fabs(reach.z)};
    const triple across = triple_cross(gap, reach);
    // No axis of the box, and none across both it and the segment, keeps the two apart.
    if (fabs(gap.x) <= box->half.x + size.x && fabs(gap.y) <= box->half.y + size.y &&
        fabs(gap.z) <= box->half.z + size.z && fabs(across.x) <= box->half.y * size.z + box->half.z * size.y &&
        fabs(across.y) <= box->half.x * size.z + box->half.z * size.x &&
        fabs(across.z) <= box->half.x * size.y + box->half.y * size.x) {
        oracle_search(walls, first, middle, probe);
        oracle_search(walls, middle, end, probe);
    }
}

static inline void oracle_cast(const oracle *walls, triple from, triple heading, double length, oracle_probe *probe)
{
    probe->from = from;
    probe->heading = heading;
    probe->length = length;
    probe->count = 0;
    probe->touches = false;
    oracle_search(walls, 0, walls->count, probe);
}

typedef enum oracle_place {
    ORACLE_SOLID,
    ORACLE_ON_WALL,
    ORACLE_AIR,
} oracle_place;

// A point is in the air if a ray from it leaves the air more often than it enters.
static inline oracle_place oracle_locate(const oracle *walls, triple point)
{
    static oracle_probe probe;
    oracle_cast(walls, point, (triple){1, 0, 0}, 0, &probe);
    if (probe.touches) {
        return ORACLE_ON_WALL;
    }
    oracle_cast(walls, point, triple_unit_quick((triple){0.4321, -0.7654, 0.4767}), 1e5, &probe);
    int winding = 0;
    for (size_t i = 0; i < probe.count; i++) {
        winding += probe.crossings[i].margin < 0 ? 0 : probe.crossings[i].approach > 0 ? 1 : -1;
    }
    return winding > 0 ? ORACLE_AIR : ORACLE_SOLID;
}

// What is wrong with the answer to a ray in a closed level, or NULL.
static inline const char *oracle_judge(const oracle *walls, const cubby_ray3 *ray, const cubby_hit3 *hit)
{
    static oracle_probe probe;
    const triple from = from_floats(ray->from);
    const triple whole = triple_subtract(from_floats(ray->to), from);
    if (hit->start_solid) {
        return oracle_locate(walls, from) == ORACLE_AIR ? "it starts in the air" : NULL;
    }
    const double length = triple_length(whole) * hit->fraction;
    oracle_cast(walls, from, triple_unit_quick(whole), length, &probe);
    if (hit->hit ? !probe.touches : hit->fraction != 1) {
        return "it stops away from every wall";
    }
    if (triple_length(triple_subtract(triple_add(from, triple_scale(probe.heading, length)), from_floats(hit->point))) >
        0.05) {
        return "its point is not at its fraction";
    }
    for (size_t i = 0; i < probe.count; i++) {
        const oracle_crossing *crossing = &probe.crossings[i];
        const double beyond = length - crossing->distance;
        if (crossing->approach * beyond <= ORACLE_NEAR) {
            continue;
        }
        if (crossing->margin * crossing->approach > ORACLE_NEAR &&
            crossing->approach * crossing->distance > ORACLE_NEAR) {
            return "it passes through a wall";
        }
        const double after = crossing->distance + (beyond < 1 ? beyond / 2 : 0.5);
        if (oracle_locate(walls, triple_add(from, triple_scale(probe.heading, after))) == ORACLE_SOLID) {
            return "it slips between two walls";
        }
    }
    return hit->hit && triple_dot(from_floats(hit->normal), whole) >= 0 ? "its normal does not face it" : NULL;
}

// Casts a ray and checks all that is promised of its answer. Check's assertions are too slow to pass a million times.
static inline cubby_hit3 check_ray(const oracle *walls, const cubby_level *level, const cubby_ray3 *ray)
{
    const cubby_hit3 hit = cubby_raycast3(level, ray, &walls->filter);
    const char *fault = hit.status != CUBBY_OK ? "it has a status" : oracle_judge(walls, ray, &hit);
    if (fault == NULL && !hit.start_solid &&
        (hit.cell == CUBBY_NONE || cubby_locate3(level, hit.point, hit.cell) != hit.cell)) {
        fault = "its cell does not hold its point";
    }
    if (fault != NULL) {
        ck_abort_msg("%s: ray %.9g %.9g %.9g %.9g %.9g %.9g from cell %d ends at %.9g in cell %d", fault, ray->from.x,
                     ray->from.y, ray->from.z, ray->to.x, ray->to.y, ray->to.z, (int)ray->cell, hit.fraction,
                     (int)hit.cell);
    }
    return hit;
}

static inline bool same_bits(const cubby_hit3 *left, const cubby_hit3 *right)
{
    uint8_t bytes[2][sizeof(cubby_hit3)];
    memcpy(bytes[0], left, sizeof(*left));
    memcpy(bytes[1], right, sizeof(*right));
    return memcmp(bytes[0], bytes[1], sizeof(*left)) == 0;
}

// Sight and columns give what hits do.
static inline void check_lean_batches(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                      const cubby_filter *filter, const cubby_hit3 *expected)
{
    float *numbers = test_allocate(10 * count, sizeof(float));
    uint32_t *cells = test_allocate(2 * count, sizeof(uint32_t));
    bool *is_clear = test_allocate(count, sizeof(bool));
    for (size_t i = 0; i < count; i++) {
        const float ends[6] = {rays[i].from.x, rays[i].from.y, rays[i].from.z,
                               rays[i].to.x,   rays[i].to.y,   rays[i].to.z};
        for (size_t column = 0; column < 6; column++) {
            numbers[column * count + i] = ends[column];
        }
        cells[i] = rays[i].cell;
    }
    const cubby_ray_columns in = {{numbers, numbers + count, numbers + 2 * count},
                                  {numbers + 3 * count, numbers + 4 * count, numbers + 5 * count},
                                  cells};
    const cubby_hit_columns out = {
        numbers + 6 * count, {numbers + 7 * count, numbers + 8 * count, numbers + 9 * count}, cells + count};
    cubby_raycast_columns3(level, &in, count, filter, &out);
    cubby_line_of_sight_batch3(level, rays, count, filter, is_clear);
    for (size_t i = 0; i < count; i++) {
        cubby_hit3 hit = expected[i];
        hit.fraction = out.fractions[i];
        hit.normal = (cubby_vec3){out.normals[0][i], out.normals[1][i], out.normals[2][i]};
        hit.cell = out.cells[i];
        hit.hit = !is_clear[i];
        if (!same_bits(&hit, &expected[i]) || cubby_line_of_sight3(level, &rays[i], filter) != is_clear[i]) {
            ck_abort_msg("sight or columns differ on ray %zu", i);
        }
    }
}

// Every kernel that this processor has, singly and in a batch, gives the bits that the scalar one does.
static inline void check_kernels_agree(const cubby_cook_result *result, const cubby_ray3 *rays, size_t count,
                                       const cubby_filter *filter)
{
    cubby_hit3 *expected = test_allocate(count, sizeof(cubby_hit3));
    cubby_hit3 *hits = test_allocate(count, sizeof(cubby_hit3));
    for (int kernel = CUBBY_KERNEL_SCALAR; kernel <= CUBBY_KERNEL_AVX512; kernel++) {
        cubby_level level;
        if (cubby_open_memory(&level, result->blob, result->blob_size,
                              &(cubby_open_options){.kernel = (cubby_kernel)kernel}) != CUBBY_OK) {
            ck_assert_int_ne(kernel, CUBBY_KERNEL_SCALAR);
            continue;
        }
        cubby_raycast_batch3(&level, rays, count, filter, hits);
        for (size_t i = 0; i < count; i++) {
            const cubby_hit3 single = cubby_raycast3(&level, &rays[i], filter);
            expected[i] = kernel == CUBBY_KERNEL_SCALAR ? single : expected[i];
            if (!same_bits(&single, &expected[i]) || !same_bits(&hits[i], &expected[i])) {
                ck_abort_msg("kernel %d differs on ray %zu", kernel, i);
            }
        }
        check_lean_batches(&level, rays, count, filter, expected);
    }
}

// A point of a cub, at shares of its three directions.
static inline triple oracle_point(const oracle *walls, size_t cub, double u, double v, double w)
{
    triple ends[2];
    for (int side = 0; side < 2; side++) {
        const triple *corners = walls->cubs[cub][side];
        ends[side] = blend(blend(corners[0], corners[1], u), blend(corners[2], corners[3], u), v);
    }
    return blend(ends[0], ends[1], w);
}

static inline triple oracle_inner_point(const oracle *walls, size_t cub, cook_random *random)
{
    const double u = cook_random_between(random, 0, 1);
    const double v = cook_random_between(random, 0, 1);
    return oracle_point(walls, cub, u, v, cook_random_between(random, 0, 1));
}

// A corner, the middle of an edge or a side, or the centre.
static inline triple oracle_special_point(const oracle *walls, size_t cub, cook_random *random)
{
    static const double shares[5] = {0, 0, 0.5, 1, 1};
    const uint32_t pick = cook_random_below(random, 125);
    return oracle_point(walls, cub, shares[pick % 5], shares[pick / 5 % 5], shares[pick / 25]);
}

// Rays from inside the cubs, with no cell or a wrong one, each followed by three from where the last ended.
static inline void check_random_rays(const oracle *walls, const cubby_level *level, uint64_t seed, size_t count)
{
    cook_random random = {seed};
    const uint32_t cell_count = cubby_get_level_info(level).cell_count;
    size_t solid_starts = 0;
    for (size_t i = 0; i < count / 4; i++) {
        const triple start = oracle_inner_point(walls, cook_random_below(&random, (uint32_t)walls->cub_count), &random);
        cubby_ray3 ray = {.from = to_floats(start),
                          .cell = i % 2 == 0 ? CUBBY_NONE : cook_random_below(&random, cell_count)};
        for (int bounce = 0; bounce < 4; bounce++) {
            const double length = bounce == 1 ? cook_random_between(&random, 0, 30) : 10000;
            ray.to = to_floats(triple_add(from_floats(ray.from), triple_scale(random_heading(&random), length)));
            const cubby_hit3 hit = check_ray(walls, level, &ray);
            if ((bounce > 0 && hit.start_solid) || (bounce != 1 && !hit.hit)) {
                ck_abort_msg("ray %zu leaves the level at bounce %d", i, bounce);
            }
            if (hit.start_solid) {
                solid_starts++;
                break;
            }
            ray.from = hit.point;
            ray.cell = hit.cell;
        }
    }
    ck_assert_uint_lt(solid_starts, count / 40);
}

// Rays through corners and the middles of edges, along edges and sides, and ending on them.
static inline void check_aimed_rays(const oracle *walls, const cubby_level *level, uint64_t seed, size_t count)
{
    cook_random random = {seed};
    for (size_t i = 0; i < count; i++) {
        const size_t cub = cook_random_below(&random, (uint32_t)walls->cub_count);
        const size_t other = i % 5 == 0 && cub > 0 ? cub - 1 : cub;
        const triple from =
            i % 2 == 0 ? oracle_inner_point(walls, cub, &random) : oracle_special_point(walls, cub, &random);
        const triple through = oracle_special_point(walls, other, &random);
        const cubby_ray3 ray = {to_floats(from), to_floats(blend(from, through, i % 7 == 0 ? 1 : 64)), CUBBY_NONE};
        check_ray(walls, level, &ray);
    }
}

// Rays of all those kinds, most of them with the right cell.
static inline cubby_ray3 *make_mixed_rays(const oracle *walls, const cubby_level *level, size_t count)
{
    cook_random random = {count};
    cubby_ray3 *rays = test_allocate(count, sizeof(cubby_ray3));
    for (size_t i = 0; i < count; i++) {
        const uint32_t cub = cook_random_below(&random, (uint32_t)walls->cub_count);
        const triple from =
            i % 23 == 0 ? oracle_special_point(walls, cub, &random) : oracle_inner_point(walls, cub, &random);
        const triple through =
            i % 17 == 0 ? oracle_special_point(walls, cub, &random) : oracle_inner_point(walls, cub, &random);
        rays[i] = (cubby_ray3){to_floats(from), to_floats(blend(from, through, i % 3 == 0 ? 2 : 500)), cub};
        rays[i].cell = i % 11 == 0 ? cub : cubby_locate3(level, rays[i].from, CUBBY_NONE);
    }
    return rays;
}

#endif
