#include "runtime/path/space/window.h"

#include "runtime/path/agent.h"

// Farther than any point, and small enough to square.
#define WINDOW_FAR_BELOW 1e18F

static void window_find_box(air_window *window, const convex_polygon *polygon)
{
    cubby_vec3 *box = window->box;
    box[0] = window->anchor;
    box[1] = window->anchor;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const float x = (float)polygon->corners[i].x;
        const float y = (float)polygon->corners[i].y;
        const float z = (float)polygon->corners[i].z;
        box[0] = (cubby_vec3){path_least(box[0].x, x), path_least(box[0].y, y), path_least(box[0].z, z)};
        box[1] = (cubby_vec3){path_most(box[1].x, x), path_most(box[1].y, y), path_most(box[1].z, z)};
    }
}

static void window_set_plane(window_planes *planes, uint32_t lane, triple normal, double offset)
{
    planes->normals[0][lane] = (float)normal.x;
    planes->normals[1][lane] = (float)normal.y;
    planes->normals[2][lane] = (float)normal.z;
    planes->offsets[lane] = (float)offset;
}

void cubbyi_shape_window(air_window *window, const convex_polygon *polygon, triple normal, double inset)
{
    const triple anchor = cubbyi_polygon_middle(polygon);
    half_space edges[WINDOW_MOST_EDGES];
    triple corners[WINDOW_MOST_EDGES];
    cubbyi_find_polygon_edges(polygon, normal, edges);
    for (uint32_t i = 0; i < polygon->count; i++) {
        inset = path_clamp(half_space_depth(&edges[i], anchor) / 2, 0, inset);
    }
    for (uint32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const triple mitre = triple_add(edges[before].normal, edges[i].normal);
        corners[i] = triple_step(polygon->corners[i], mitre, 2 * inset / (triple_dot(mitre, mitre) + FLT_MIN));
    }
    memset(window, 0, sizeof *window);
    for (uint32_t lane = 1; lane < LANES_COUNT; lane++) {
        window->sides.offsets[lane] = -WINDOW_FAR_BELOW;
    }
    window_set_plane(&window->sides, 0, normal, triple_dot(normal, anchor));
    for (uint32_t i = 0; i < polygon->count; i++) {
        const triple along = triple_cross(edges[i].normal, normal);
        const double start = triple_dot(along, corners[i]);
        window_set_plane(&window->sides, i + 1, edges[i].normal, edges[i].offset + inset);
        window_set_plane(&window->starts, i + 1, along, start);
        window->corners[0][i + 1] = (float)corners[i].x;
        window->corners[1][i + 1] = (float)corners[i].y;
        window->corners[2][i + 1] = (float)corners[i].z;
        window->lengths[i + 1] =
            (float)larger_double(triple_dot(along, corners[corner_after(i, polygon->count)]) - start, 0);
    }
    window->anchor = triple_to3(anchor);
    window->edge_count = polygon->count;
    window_find_box(window, polygon);
}

#define window_heights LANES_NAME(window_heights)
#define window_aim_at_edges LANES_NAME(window_aim_at_edges)
#define window_measure LANES_NAME(window_measure)
#define window_clamp LANES_NAME(window_clamp)
#define LANES_KERNEL "runtime/path/space/window_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"
#define window_kernels_scalar window_kernels_narrow
#else
#include "runtime/core/vector/each_set.h"
#endif

const window_kernels *cubbyi_choose_window_kernels(const cubby_level *level)
{
    (void)level;                                  // where there is only one set
    return LANES_CHOOSE(level, window_kernels)(); // NOLINT(bugprone-branch-clone): one set may stand for another
}
