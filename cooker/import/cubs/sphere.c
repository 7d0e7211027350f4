// The sphere and rock steps. Each makes one cub, by cutting every triangle of an icosahedron into four, again and
// again.
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/polyhedron.h"

enum {
    MOST_DETAIL = 4, // 5,120 triangles, which have as many corners as a cub may
};

typedef struct globe {
    cook_context *cook;
    COOK_ARRAY(triple) points; // a rock's are not of unit length
    cook_indices triangles;
    cook_table middles; // of edges
    cook_random random;
    double roughness; // by which the next points may stray in or out, as a share of the radius
} globe;

static uint32_t add_point(globe *shape, triple direction, double distance)
{
    const double stray = cook_random_between(&shape->random, -shape->roughness, shape->roughness);
    COOK_PUSH(shape->cook, shape->points, triple_scale(triple_unit(direction), distance + stray));
    return (uint32_t)shape->points.count - 1;
}

// Its corners are those of three golden rectangles, and its faces are the threes of them that are all neighbours.
static void start_icosahedron(globe *shape)
{
    const double golden = (1 + sqrt(5)) / 2;
    triple corners[12];
    for (uint32_t i = 0; i < 12; i++) {
        corners[i] = triple_add(cook_along_axis(i / 4, (i & 1) != 0 ? 1 : -1),
                                cook_along_axis((i / 4 + 1) % 3, (i & 2) != 0 ? golden : -golden));
        add_point(shape, corners[i], 1);
    }
    for (uint32_t i = 0; i < 12 * 12 * 12; i++) {
        const uint32_t three[3] = {i / 144, i / 12 % 12, i % 12};
        const triple a = corners[three[0]];
        const triple b = corners[three[1]];
        const triple c = corners[three[2]];
        const bool is_face = three[0] < three[1] && three[0] < three[2] && triple_dot(a, b) > 0 &&
                             triple_dot(b, c) > 0 && triple_dot(c, a) > 0 && triple_dot(triple_cross(a, b), c) < -1;
        for (int corner = 0; corner < 3 && is_face; corner++) {
            COOK_PUSH(shape->cook, shape->triangles, three[corner]);
        }
    }
}

static uint32_t middle_of_edge(globe *shape, uint32_t from, uint32_t to)
{
    const uint64_t key = from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from;
    uint32_t middle = cook_table_get(&shape->middles, key);
    if (middle == CUBBY_NONE) {
        const triple a = shape->points.items[from];
        const triple b = shape->points.items[to];
        middle =
            add_point(shape, triple_add(triple_unit(a), triple_unit(b)), (triple_length(a) + triple_length(b)) / 2);
        cook_table_set(shape->cook, &shape->middles, key, middle);
    }
    return middle;
}

static void subdivide(globe *shape)
{
    const cook_indices coarse = shape->triangles;
    shape->triangles = (cook_indices){0};
    shape->roughness /= 2;
    for (size_t first = 0; first < coarse.count; first += 3) {
        static const uint8_t quarters[12] = {0, 3, 5, 1, 4, 3, 2, 5, 4, 3, 4, 5};
        uint32_t points[6];
        for (size_t i = 0; i < 3; i++) {
            points[i] = coarse.items[first + i];
            points[3 + i] = middle_of_edge(shape, points[i], coarse.items[first + (i + 1) % 3]);
        }
        for (size_t i = 0; i < COOK_LENGTH(quarters); i++) {
            COOK_PUSH(shape->cook, shape->triangles, points[quarters[i]]);
        }
    }
    cook_free(shape->cook, coarse.items);
}

// One number, or one for each axis.
static triple read_radii(cook_json radius)
{
    if (cook_json_kind_of(radius) != COOK_JSON_ARRAY) {
        const double length = cook_cubs_length(radius);
        return (triple){length, length, length};
    }
    COOK_JSON_ITEMS (length, radius) {
        cook_cubs_length(length);
    }
    return cook_cubs_point(radius);
}

static cubs_block add_globe(cubs_document *document, cook_json step, globe shape)
{
    const triple center = cook_cubs_point_or(cook_json_member(step, "center"), (triple){0});
    const triple radii = read_radii(cook_json_member(step, "radius"));
    start_icosahedron(&shape);
    for (int64_t detail = cook_json_integer_or(cook_json_member(step, "detail"), 0, MOST_DETAIL, 1); detail > 0;
         detail--) {
        subdivide(&shape);
    }
    source_volume *volume = document->volume;
    const uint32_t first = (uint32_t)volume->vertices.count;
    for (size_t i = 0; i < shape.points.count; i++) {
        const triple point = shape.points.items[i];
        cook_cubs_add_vertex(document, step,
                             triple_add(center, (triple){point.x * radii.x, point.y * radii.y, point.z * radii.z}));
    }
    cook_cubs_check_room(document, step, 1);
    cook_begin_cub(shape.cook, volume);
    for (size_t i = 0; i < shape.triangles.count; i++) {
        if (i % 3 == 0) {
            cook_begin_face(shape.cook, volume);
        }
        cook_add_corner(shape.cook, volume, first + shape.triangles.items[i]);
    }
    cook_free(shape.cook, shape.points.items);
    cook_free(shape.cook, shape.triangles.items);
    cook_free(shape.cook, shape.middles.slots);
    return (cubs_block){.first_cub = (uint32_t)volume->cubs.count - 1, .size = {1, 1, 1}};
}

void cook_cubs_sphere(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"sphere", "center", "radius", "detail", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const cubs_block block = add_globe(document, step, (globe){.cook = document->cook});
    cook_cubs_end_block(document, step, cook_json_member(step, "sphere"), block);
}

void cook_cubs_rock(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"rock", "center", "radius", "detail", "roughness", "seed", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    globe shape = {.cook = document->cook};
    shape.random.state = (uint64_t)cook_json_integer_or(cook_json_member(step, "seed"), 0, UINT32_MAX, 0);
    // The strays of all the rounds add up to less than twice the first.
    shape.roughness = cook_json_number_within_or(cook_json_member(step, "roughness"), 0, 0.9, 0.3) / 2;
    const cubs_block block = add_globe(document, step, shape);
    document->volume->cubs.items[block.first_cub].solid = true;
    document->volume->cubs.items[block.first_cub].concave = true;
    cook_cubs_need_carving(document, step);
    cook_cubs_end_block(document, step, cook_json_member(step, "rock"), block);
}
