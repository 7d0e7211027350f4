// Centres, areas, volumes and containment, for the faces and cubs of a source.
#include "cooker/source/measure.h"

cook_box cook_empty_box(void)
{
    return (cook_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void cook_grow_box(cook_box *box, triple point)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double value = cook_coordinate(point, axis);
        box->low[axis] = value < box->low[axis] ? value : box->low[axis];
        box->high[axis] = value > box->high[axis] ? value : box->high[axis];
    }
}

triple cook_box_middle(const cook_box *box)
{
    return (triple){(box->low[0] + box->high[0]) / 2, (box->low[1] + box->high[1]) / 2,
                    (box->low[2] + box->high[2]) / 2};
}

bool cook_box_holds(const cook_box *box, triple point, double margin)
{
    bool holds = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double value = cook_coordinate(point, axis);
        holds &= value >= box->low[axis] - margin && value <= box->high[axis] + margin;
    }
    return holds;
}

double cook_coordinate(triple point, uint32_t axis)
{
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

triple cook_along_axis(uint32_t axis, double length)
{
    return (triple){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

triple cook_rotate3(triple vector, triple axis, double degrees)
{
    const cook_vec2 turn = cook_direction(degrees);
    const triple turned = triple_add(triple_scale(vector, turn.x), triple_scale(triple_cross(axis, vector), turn.y));
    return triple_add(turned, triple_scale(axis, triple_dot(axis, vector) * (1 - turn.x)));
}

double cook_distance_to_segment3(triple point, triple from, triple to)
{
    const triple edge = triple_subtract(to, from);
    const double along = triple_dot(edge, triple_subtract(point, from));
    const double fraction = along <= 0 ? 0 : along >= triple_dot(edge, edge) ? 1 : along / triple_dot(edge, edge);
    return triple_length(triple_subtract(point, cook_mix3(from, to, fraction)));
}

triple cook_mean_position(const source_volume *volume, const uint32_t *vertices, size_t count)
{
    triple sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum = triple_add(sum, volume->vertices.items[vertices[i]]);
    }
    return (triple){sum.x / (double)count, sum.y / (double)count, sum.z / (double)count};
}

triple cook_mix3(triple a, triple b, double fraction)
{
    return fraction == 1 ? b : triple_add(a, triple_scale(triple_subtract(b, a), fraction));
}

triple cook_face_corner(const source_volume *volume, uint32_t face, uint32_t corner)
{
    const source_face *record = &volume->faces.items[face];
    return volume->vertices.items[volume->corners.items[record->first_corner + corner % record->corner_count]];
}

triple cook_face_center(const source_volume *volume, uint32_t face)
{
    const source_face *record = &volume->faces.items[face];
    return cook_mean_position(volume, &volume->corners.items[record->first_corner], record->corner_count);
}

triple cook_cub_center(const source_volume *volume, uint32_t cub)
{
    const uint32_t count = volume->cubs.items[cub].face_count;
    triple sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        sum = triple_add(sum, cook_face_center(volume, volume->cubs.items[cub].first_face + i));
    }
    return (triple){sum.x / count, sum.y / count, sum.z / count};
}

triple cook_face_area(const source_volume *volume, uint32_t face)
{
    const triple first = cook_face_corner(volume, face, 0);
    triple sum = {0};
    for (uint32_t i = 2; i < volume->faces.items[face].corner_count; i++) {
        sum = triple_add(sum, triple_cross(triple_subtract(cook_face_corner(volume, face, i - 1), first),
                                           triple_subtract(cook_face_corner(volume, face, i), first)));
    }
    return triple_scale(sum, 0.5);
}

double cook_cub_signed_volume(const source_volume *volume, uint32_t cub)
{
    const source_cub *record = &volume->cubs.items[cub];
    const triple center = cook_cub_center(volume, cub);
    double sum = 0;
    for (uint32_t face = record->first_face; face < record->first_face + record->face_count; face++) {
        sum += triple_dot(cook_face_area(volume, face), triple_subtract(cook_face_center(volume, face), center));
    }
    return sum / 3;
}

// Whether a ray from the origin passes through a triangle. Its direction is one that no level is aligned with.
static bool is_pierced(triple a, triple b, triple c)
{
    const triple direction = {0.5377, 0.3188, 0.7801};
    const bool facing = triple_dot(a, triple_cross(b, c)) > 0;
    return (triple_dot(direction, triple_cross(a, b)) > 0) == facing &&
           (triple_dot(direction, triple_cross(b, c)) > 0) == facing &&
           (triple_dot(direction, triple_cross(c, a)) > 0) == facing &&
           triple_dot(direction, triple_cross(triple_subtract(b, a), triple_subtract(c, a))) != 0;
}

bool cook_cub_holds(const source_volume *volume, uint32_t cub, triple point)
{
    const source_cub *record = &volume->cubs.items[cub];
    bool inside = false;
    for (uint32_t face = record->first_face; face < record->first_face + record->face_count; face++) {
        const triple center = triple_subtract(cook_face_center(volume, face), point);
        for (uint32_t i = 0; i < volume->faces.items[face].corner_count; i++) {
            inside ^= is_pierced(center, triple_subtract(cook_face_corner(volume, face, i), point),
                                 triple_subtract(cook_face_corner(volume, face, i + 1), point));
        }
    }
    return inside;
}

cubby_place cook_place_at3(const cubby_place *place, triple position)
{
    cubby_place copy = *place;
    copy.position[0] = position.x;
    copy.position[1] = position.y;
    copy.position[2] = position.z;
    copy.position_size = 3;
    return copy;
}

source_object *cook_add_point_object(cook_context *cook, source_level *level, triple position, const cubby_place *place)
{
    const source_object object = {
        .id = (uint32_t)level->objects.count + 1,
        .layer = CUBBY_NONE,
        .cub = CUBBY_NONE,
        .shape = SOURCE_OBJECT_POINT,
        .visible = true,
        .opacity = 1,
        .position = position,
        .center = position,
        .place = cook_place_at3(place, position),
    };
    COOK_PUSH(cook, level->objects, object);
    return &level->objects.items[level->objects.count - 1];
}

void cook_add_tile_marker(cook_context *cook, source_level *level, uint32_t layer, uint32_t roles, triple center,
                          const cubby_place *place)
{
    const source_object object = {
        .class_name = roles == SOURCE_ROLE_SPAWN ? "spawn" : "goal",
        .roles = roles,
        .layer = layer,
        .cub = CUBBY_NONE,
        .shape = SOURCE_OBJECT_POINT,
        .opacity = 1,
        .position = center,
        .center = center,
        .place = *place,
    };
    COOK_PUSH(cook, level->objects, object);
}
