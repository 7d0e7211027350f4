// Box2D 2.4 has b2ShapeCast() but no call that casts through a world, so there are two peers. `box2d` does what a game
// can with the world's own tree: it queries the box around the sweep, and casts at each wall in it. `box2d-walk` has a
// tree built for the one shape, with its boxes grown by it, and walks that along the path as version 3 does.
#include "tests/bench/sweeps.h"

#include <box2d/b2_distance.h>
#include <box2d/b2_dynamic_tree.h>
#include <deque>

namespace
{

struct wall_edge {
    b2Vec2 ends[2];
};

struct box2d_scene {
    b2DynamicTree tree;
    std::deque<wall_edge> edges;
    b2Vec2 corners[4];
    b2Vec2 reach;
    b2ShapeCastInput input;
    float fraction;

    bool walks;

    bool QueryCallback(int32 proxy)
    {
        input.proxyA.Set(static_cast<wall_edge *>(tree.GetUserData(proxy))->ends, 2, b2_polygonRadius);
        b2ShapeCastOutput output;
        if (b2ShapeCast(&output, &input) && output.lambda < fraction) {
            fraction = output.lambda;
        }
        return true;
    }

    float RayCastCallback(const b2RayCastInput &, int32 proxy)
    {
        QueryCallback(proxy);
        return fraction;
    }
};

void add_cell_walls(box2d_scene *scene, const cubby_level *level, const cubby_cell2 &cell, b2Vec2 reach)
{
    const cubby_mask solids = cubby_get_level_info(level).solid_materials;
    for (uint32_t i = 0; i < cell.vertex_count && !cell.blocked; i++) {
        cubby_cell2 beyond;
        if (cubby_get_cell2(level, cell.neighbours[i], nullptr, &beyond) &&
            (beyond.blocked || (cell.walls[i] & solids) != 0)) {
            const b2Vec2 a(cell.vertices[i].x, cell.vertices[i].y);
            const b2Vec2 b(cell.vertices[(i + 1) % cell.vertex_count].x, cell.vertices[(i + 1) % cell.vertex_count].y);
            scene->edges.push_back({{a, b}});
            scene->tree.CreateProxy({b2Min(a, b) - reach, b2Max(a, b) + reach}, &scene->edges.back());
        }
    }
}

template <bool walks> void *create(const cubby_level *level, cubby_shape3 shape)
{
    box2d_scene *scene = new box2d_scene;
    scene->walks = walks;
    scene->reach.Set(shape.half.x + shape.radius, shape.half.y + shape.radius);
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(level, i, nullptr, &cell); i++) {
        add_cell_walls(scene, level, cell, walks ? scene->reach : b2Vec2(0, 0));
    }
    for (int i = 0; i < 4; i++) {
        scene->corners[i].Set(i == 1 || i == 2 ? shape.half.x : -shape.half.x, i >= 2 ? shape.half.y : -shape.half.y);
    }
    scene->input.proxyB.Set(scene->corners, shape.half.x > 0 ? 4 : 1, shape.radius);
    scene->input.transformA.SetIdentity();
    scene->input.transformB.SetIdentity();
    return scene;
}

void cast(void *opaque, const cubby_ray3 *paths, size_t count, float *fractions)
{
    box2d_scene *scene = static_cast<box2d_scene *>(opaque);
    for (size_t i = 0; i < count; i++) {
        const b2RayCastInput ray = {{paths[i].from.x, paths[i].from.y}, {paths[i].to.x, paths[i].to.y}, 1};
        scene->input.transformB.p = ray.p1;
        scene->input.translationB = ray.p2 - ray.p1;
        scene->fraction = 1;
        if (scene->walks) {
            scene->tree.RayCast(scene, ray);
        } else {
            scene->tree.Query(scene, {b2Min(ray.p1, ray.p2) - scene->reach, b2Max(ray.p1, ray.p2) + scene->reach});
        }
        fractions[i] = scene->fraction;
    }
}

void destroy(void *scene)
{
    delete static_cast<box2d_scene *>(scene);
}

} // namespace

const sweep_peer box2d_sweep_peer = {"box2d", 2, create<false>, cast, destroy};
const sweep_peer box2d_walk_sweep_peer = {"box2d-walk", 2, create<true>, cast, destroy};
