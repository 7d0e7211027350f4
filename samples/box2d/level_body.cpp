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

std::vector<b2Vec2> to_metres(const cubby_vec2 *points, uint32_t count)
{
    std::vector<b2Vec2> metres;
    for (uint32_t index = 0; index < count; index++) {
        metres.push_back(to_metres(points[index]));
    }
    return metres;
}

// Box2D's chains have one side, which is all that a one-way platform needs. A thin wall needs two.
static void add_chain(b2Body *body, const cubby_level *level, const cubby_chain_collider &chain)
{
    const std::vector<b2Vec2> points = to_metres(chain.points, chain.point_count);
    if (chain.two_sided) {
        for (size_t index = chain.loop ? 0 : 1; index < points.size(); index++) {
            b2EdgeShape edge;
            edge.SetTwoSided(index > 0 ? points[index - 1] : points.back(), points[index]);
            add_fixture(body, level, chain.collider, edge);
        }
    } else if (!is_sensor(chain.collider)) {
        b2ChainShape shape;
        if (chain.loop) {
            shape.CreateLoop(points.data(), int32(points.size()));
        } else {
            shape.CreateChain(points.data(), int32(points.size()), to_metres(chain.before), to_metres(chain.after));
        }
        add_fixture(body, level, chain.collider, shape);
    }
}

// Box2D merges points that are closer than half its slop, and asserts if that leaves no polygon.
static void add_polygon(b2Body *body, const cubby_level *level, const cubby_collider &collider,
                        const std::vector<b2Vec2> &points)
{
    float doubled_area = 0;
    float perimeter = 0;
    b2Vec2 last = points.back();
    for (const b2Vec2 &point : points) {
        doubled_area += b2Cross(last - points[0], point - points[0]);
        perimeter += b2Distance(last, point);
        last = point;
    }
    if (doubled_area > b2_linearSlop * perimeter) {
        b2PolygonShape shape;
        shape.Set(points.data(), int32(points.size()));
        add_fixture(body, level, collider, shape);
    }
}

b2Body *create_level_body(b2World &world, const cubby_level *level)
{
    const b2BodyDef definition;
    b2Body *body = world.CreateBody(&definition);
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        add_chain(body, level, chain);
    }
    cubby_box_collider box;
    for (uint32_t index = 0; cubby_get_box_collider(level, index, &box); index++) {
        const cubby_vec2 corners[] = {
            box.minimum, {box.maximum.x, box.minimum.y}, box.maximum, {box.minimum.x, box.maximum.y}};
        if (is_sensor(box.collider)) {
            add_polygon(body, level, box.collider, to_metres(corners, 4));
        }
    }
    cubby_polygon_collider polygon;
    for (uint32_t index = 0; cubby_get_polygon_collider(level, index, &polygon); index++) {
        if (is_sensor(polygon.collider)) {
            add_polygon(body, level, polygon.collider, to_metres(polygon.points, polygon.point_count));
        }
    }
    return body;
}
