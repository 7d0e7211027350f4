#include "level_body.h"

// A sensor has to be filled, since a chain has no inside. Everything else slides best as a chain.
static bool is_sensor(const cubby_collider &collider)
{
    return collider.role == CUBBY_COLLIDER_SENSOR || collider.role == CUBBY_COLLIDER_ZONE;
}

static void add_fixture(b2Body *body, const cubby_level *level, const cubby_collider &collider, const b2Shape &shape)
{
    cubby_material material;
    if (cubby_gates_is_open(level, nullptr, collider.gate) ||
        !cubby_get_material(level, collider.material, &material)) {
        return;
    }
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = material.friction;
    fixture.restitution = material.restitution;
    fixture.isSensor = is_sensor(collider);
    body->CreateFixture(&fixture);
}

std::vector<b2Vec2> to_box2d(const cubby_vec2 *points, uint32_t count)
{
    std::vector<b2Vec2> metres;
    for (uint32_t index = 0; index < count; index++) {
        metres.emplace_back(points[index].x, points[index].y);
    }
    return metres;
}

// Box2D's chains have one side, which is all that a one-way platform needs. A thin wall needs two.
static void add_chain(b2Body *body, const cubby_level *level, uint32_t index, const cubby_chain_collider &chain)
{
    std::vector<cubby_vec2> fitted(chain.point_count + 2);
    const uint32_t count =
        cubby_get_box2d_chain(level, index, PIXELS_PER_METRE, fitted.data(), uint32_t(fitted.size()));
    const std::vector<b2Vec2> points = to_box2d(fitted.data(), count);
    if (chain.two_sided) {
        const uint32_t neighbours = chain.loop ? 0 : 1;
        for (uint32_t point = neighbours; point + 2 * neighbours < count; point++) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[point], points[(point + 1) % count]);
            add_fixture(body, level, chain.collider, edge);
        }
    } else if (count != 0 && !is_sensor(chain.collider)) {
        b2ChainShape shape;
        if (chain.loop) {
            shape.CreateLoop(points.data(), int32(count));
        } else {
            shape.CreateChain(&points[1], int32(count - 2), points.front(), points.back());
        }
        add_fixture(body, level, chain.collider, shape);
    }
}

b2Body *create_level_body(b2World &world, const cubby_level *level)
{
    const b2BodyDef definition;
    b2Body *body = world.CreateBody(&definition);
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        add_chain(body, level, index, chain);
    }
    cubby_box2d_polygon polygon;
    for (uint32_t index = 0; cubby_get_box2d_polygon(level, index, PIXELS_PER_METRE, &polygon); index++) {
        if (is_sensor(polygon.collider)) {
            b2PolygonShape shape;
            shape.Set(to_box2d(polygon.points, polygon.point_count).data(), int32(polygon.point_count));
            add_fixture(body, level, polygon.collider, shape);
        }
    }
    return body;
}
