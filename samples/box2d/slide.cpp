// Pushes a crate from a level's spawn to its goal, over a long floor of two materials and up and down a slope, at
// several speeds. It fails if the crate ever catches. With --seams the floor is a box for each tile, to show that it
// would.
#include "level_body.h"

#include <cstdio>
#include <cstring>

const float TILE_SIZE = 16;
const float CRATE_HALF_SIZE = 7;
const float TIME_STEP = 1.0F / 60;

// Climbing the slope leaves it more than this share of its speed; catching leaves it none.
const float LEAST_SPEED_KEPT = 0.5F;

static void create_body_with_seams(b2World &world, const cubby_level *level)
{
    const b2BodyDef definition;
    b2Body *body = world.CreateBody(&definition);
    cubby_box_collider box;
    for (uint32_t index = 0; cubby_get_box_collider(level, index, &box); index++) {
        const b2Vec2 half_size = to_metres({TILE_SIZE / 2, (box.maximum.y - box.minimum.y) / 2});
        for (int tile = 0; float(tile) * TILE_SIZE < box.maximum.x - box.minimum.x; tile++) {
            b2PolygonShape shape;
            const b2Vec2 corner = to_metres({box.minimum.x + float(tile) * TILE_SIZE, box.minimum.y});
            shape.SetAsBox(half_size.x, half_size.y, corner + half_size, 0);
            body->CreateFixture(&shape, 0);
        }
    }
    cubby_box2d_polygon slope;
    const uint32_t box_count = cubby_get_collider_info(level).box_count;
    for (uint32_t index = box_count; cubby_get_box2d_polygon(level, index, PIXELS_PER_METRE, &slope); index++) {
        b2PolygonShape shape;
        shape.Set(to_box2d(slope.points, slope.point_count).data(), int32(slope.point_count));
        body->CreateFixture(&shape, 0);
    }
}

static b2Body *create_crate(b2World &world, b2Vec2 position)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = position;
    definition.fixedRotation = true;
    b2Body *crate = world.CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(CRATE_HALF_SIZE / PIXELS_PER_METRE, CRATE_HALF_SIZE / PIXELS_PER_METRE);
    crate->CreateFixture(&shape, 1)->SetFriction(0);
    return crate;
}

static bool slide(const cubby_level *level, b2Vec2 start, b2Vec2 end, float speed, bool has_seams)
{
    b2World world(b2Vec2(0, 10));
    if (has_seams) {
        create_body_with_seams(world, level);
    } else {
        create_level_body(world, level);
    }
    b2Body *crate = create_crate(world, start);
    const float velocity = end.x > start.x ? speed : -speed;
    int steps = 0;
    for (; (end.x - crate->GetPosition().x) * velocity > 0; steps++) {
        crate->SetLinearVelocity(b2Vec2(velocity, crate->GetLinearVelocity().y));
        world.Step(TIME_STEP, 8, 3);
        if (crate->GetLinearVelocity().x / velocity < LEAST_SPEED_KEPT) {
            std::printf("%+5.1f m/s: caught at x = %.1f\n", velocity, crate->GetPosition().x * PIXELS_PER_METRE);
            return false;
        }
    }
    const bool is_on_floor = b2Abs(crate->GetPosition().y - end.y) * PIXELS_PER_METRE < CRATE_HALF_SIZE;
    std::printf("%+5.1f m/s: %s after %d steps\n", velocity, is_on_floor ? "arrived" : "left the floor", steps);
    return is_on_floor;
}

static bool find_place(const cubby_level *level, const char *name, b2Vec2 *place)
{
    cubby_object object;
    if (!cubby_get_object(level, cubby_find_object(level, name), &object)) {
        std::fprintf(stderr, "The level has no object named \"%s\".\n", name);
        return false;
    }
    *place = to_metres({object.position.x, object.position.y});
    return true;
}

static bool slide_both_ways(const cubby_level *level, bool has_seams)
{
    b2Vec2 spawn;
    b2Vec2 goal;
    if (!find_place(level, "spawn", &spawn) || !find_place(level, "goal", &goal)) {
        return false;
    }
    bool is_smooth = true;
    for (const float speed : {0.5F, 1.3F, 3.0F, 7.0F}) {
        is_smooth &= slide(level, spawn, goal, speed, has_seams);
        is_smooth &= slide(level, goal, spawn, speed, has_seams);
    }
    return is_smooth;
}

int main(int count, char **arguments)
{
    const bool has_seams = count == 3 && std::strcmp(arguments[2], "--seams") == 0;
    if (count != 2 && !has_seams) {
        std::fputs("Usage: cubby_box2d BLOB [--seams]\n", stderr);
        return 2;
    }
    cubby_level level;
    cubby_status status = cubby_open_file(&level, arguments[1], nullptr);
    std::vector<unsigned char> unpacked(cubby_unpack_size(&level));
    if (status == CUBBY_OK) {
        status = cubby_unpack(&level, unpacked.data(), unpacked.size());
    }
    if (status != CUBBY_OK) {
        std::fprintf(stderr, "%s: %s\n", arguments[1], cubby_status_text(status));
    }
    const bool is_smooth = status == CUBBY_OK && slide_both_ways(&level, has_seams);
    cubby_close(&level);
    return is_smooth ? 0 : 1;
}
