// Each wall is an edge of one static body, and the callback clips the ray, as the manual advises for the nearest hit.
#include "tests/bench/rays2.h"

#include <box2d/box2d.h>

namespace
{
// A power of two, so that no coordinate is rounded on its way to Box2D's metres.
constexpr float metres_per_pixel = 1.0F / 16;

b2Vec2 to_metres(cubby_vec2 point)
{
    return {point.x * metres_per_pixel, point.y * metres_per_pixel};
}

struct nearest_hit final : b2RayCastCallback {
    rays2_answer answer = {1, {0, 0}};

    float ReportFixture(b2Fixture * /*fixture*/, const b2Vec2 & /*point*/, const b2Vec2 &normal,
                        float fraction) override
    {
        answer = {fraction, {normal.x, normal.y}};
        return fraction;
    }
};

void *build_world(const rays2_world *world)
{
    auto *scene = new b2World(b2Vec2(0, 0));
    const b2BodyDef definition;
    b2Body *body = scene->CreateBody(&definition);
    for (size_t index = 0; index < world->wall_count; index++) {
        b2EdgeShape edge;
        edge.SetTwoSided(to_metres(world->walls[index].start), to_metres(world->walls[index].end));
        body->CreateFixture(&edge, 0);
    }
    return scene;
}

void release_world(void *scene)
{
    delete static_cast<b2World *>(scene);
}

void cast_in_world(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    for (size_t index = 0; index < count; index++) {
        nearest_hit nearest;
        static_cast<const b2World *>(scene)->RayCast(&nearest, to_metres(rays[index].from), to_metres(rays[index].to));
        answers[index] = nearest.answer;
    }
}
} // namespace

const rays2_peer rays2_box2d = {"box2d", build_world, release_world, {cast_in_world, nullptr, nullptr}, {nullptr}};
