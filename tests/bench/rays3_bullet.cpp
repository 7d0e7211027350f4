// Bullet's rayTest(), against one static mesh with its quantized tree.
#include "tests/bench/rays3.h"

#include <btBulletCollisionCommon.h>
#include <memory>

namespace
{

struct ray_world {
    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject walls;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

btVector3 as_vector(cubby_vec3 point)
{
    return {point.x, point.y, point.z};
}

void *create(const rays3_mesh *mesh)
{
    ray_world *scene = new ray_world;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        scene->triangles.addTriangle(as_vector(mesh->vertices[corners[0]]), as_vector(mesh->vertices[corners[1]]),
                                     as_vector(mesh->vertices[corners[2]]));
    }
    scene->shape.reset(new btBvhTriangleMeshShape(&scene->triangles, true));
    scene->walls.setCollisionShape(scene->shape.get());
    scene->world.addCollisionObject(&scene->walls);
    return scene;
}

void destroy(void *scene)
{
    delete static_cast<ray_world *>(scene);
}

void cast(const void *scene, const cubby_ray3 *rays, size_t count, rays3_answer *answers)
{
    for (size_t i = 0; i < count; i++) {
        btCollisionWorld::ClosestRayResultCallback closest(as_vector(rays[i].from), as_vector(rays[i].to));
        static_cast<const ray_world *>(scene)->world.rayTest(closest.m_rayFromWorld, closest.m_rayToWorld, closest);
        const btVector3 normal = closest.hasHit() ? closest.m_hitNormalWorld : btVector3(0, 0, 0);
        answers[i] = {closest.m_closestHitFraction, {normal.x(), normal.y(), normal.z()}};
    }
}

} // namespace

const rays3_peer rays3_bullet_peer = {"bullet", create, destroy, {cast, nullptr, nullptr, nullptr}, {nullptr}};
