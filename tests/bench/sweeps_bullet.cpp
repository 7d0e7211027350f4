// Bullet's convexSweepTest(), against one static mesh with its quantized tree.
#include "tests/bench/sweeps.h"

#include <btBulletCollisionCommon.h>
#include <memory>

namespace
{

struct bullet_scene {
    btTriangleMesh mesh;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject walls;
    std::unique_ptr<btConvexShape> mover;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

btVector3 to_bullet(cubby_vec3 v)
{
    return {v.x, v.y, v.z};
}

btConvexShape *make_mover(cubby_shape3 shape)
{
    if (shape.radius == 0) {
        return new btBoxShape(to_bullet(shape.half));
    }
    if (shape.half.z > 0) {
        return new btCapsuleShapeZ(shape.radius, 2 * shape.half.z);
    }
    if (shape.half.y > 0) {
        return new btCapsuleShape(shape.radius, 2 * shape.half.y);
    }
    return new btSphereShape(shape.radius);
}

void *create(const cubby_level *level, cubby_shape3 shape)
{
    bullet_scene *scene = new bullet_scene;
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &count);
    cubby_side3 side;
    for (uint32_t i = 0; cubby_get_side3(level, i, nullptr, &side); i++) {
        for (uint32_t triangle = 0; side.blocked && triangle < side.triangle_count; triangle++) {
            const uint32_t *corners = side.triangles + 3 * triangle;
            scene->mesh.addTriangle(to_bullet(vertices[corners[0]]), to_bullet(vertices[corners[1]]),
                                    to_bullet(vertices[corners[2]]));
        }
    }
    if (scene->mesh.getNumTriangles() > 0) {
        scene->shape.reset(new btBvhTriangleMeshShape(&scene->mesh, true));
        scene->walls.setCollisionShape(scene->shape.get());
        scene->world.addCollisionObject(&scene->walls);
    }
    scene->mover.reset(make_mover(shape));
    return scene;
}

void cast(void *opaque, const cubby_ray3 *paths, size_t count, float *fractions)
{
    const bullet_scene *scene = static_cast<bullet_scene *>(opaque);
    for (size_t i = 0; i < count; i++) {
        const btTransform from(btMatrix3x3::getIdentity(), to_bullet(paths[i].from));
        const btTransform to(btMatrix3x3::getIdentity(), to_bullet(paths[i].to));
        btCollisionWorld::ClosestConvexResultCallback closest(from.getOrigin(), to.getOrigin());
        scene->world.convexSweepTest(scene->mover.get(), from, to, closest);
        fractions[i] = closest.m_closestHitFraction;
    }
}

void destroy(void *scene)
{
    delete static_cast<bullet_scene *>(scene);
}

} // namespace

const sweep_peer bullet_sweep_peer = {"bullet", 3, create, cast, destroy};
