#include "cooker/source/measure.h"

cook_box cook_empty_box(void)
{
    return (cook_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void cook_grow_box(cook_box *box, cook_vec3 point)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double value = cook_coordinate(point, axis);
        box->low[axis] = value < box->low[axis] ? value : box->low[axis];
        box->high[axis] = value > box->high[axis] ? value : box->high[axis];
    }
}

bool cook_box_holds(const cook_box *box, cook_vec3 point, double margin)
{
    bool holds = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double value = cook_coordinate(point, axis);
        holds &= value >= box->low[axis] - margin && value <= box->high[axis] + margin;
    }
    return holds;
}

double cook_coordinate(cook_vec3 point, uint32_t axis)
{
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

cook_vec3 cook_along_axis(uint32_t axis, double length)
{
    return (cook_vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

cook_vec3 cook_rotate3(cook_vec3 vector, cook_vec3 axis, double degrees)
{
    const cook_vec2 turn = cook_direction(degrees);
    const cook_vec3 turned = cook_add3(cook_scale3(vector, turn.x), cook_scale3(cook_cross3(axis, vector), turn.y));
    return cook_add3(turned, cook_scale3(axis, cook_dot3(axis, vector) * (1 - turn.x)));
}

double cook_distance_to_segment3(cook_vec3 point, cook_vec3 from, cook_vec3 to)
{
    const cook_vec3 edge = cook_subtract3(to, from);
    const double along = cook_dot3(edge, cook_subtract3(point, from));
    const double fraction = along <= 0 ? 0 : along >= cook_dot3(edge, edge) ? 1 : along / cook_dot3(edge, edge);
    return cook_length3(cook_subtract3(point, cook_mix3(from, to, fraction)));
}

cook_vec3 cook_mean_position(const source_volume *volume, const uint32_t *vertices, size_t count)
{
    cook_vec3 sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum = cook_add3(sum, volume->vertices.items[vertices[i]]);
    }
    return (cook_vec3){sum.x / (double)count, sum.y / (double)count, sum.z / (double)count};
}

cook_vec3 cook_mix3(cook_vec3 a, cook_vec3 b, double fraction)
{
    return fraction == 1 ? b : cook_add3(a, cook_scale3(cook_subtract3(b, a), fraction));
}

cook_vec3 cook_face_corner(const source_volume *volume, uint32_t face, uint32_t corner)
{
    const source_face *record = &volume->faces.items[face];
    return volume->vertices.items[volume->corners.items[record->first_corner + corner % record->corner_count]];
}

cook_vec3 cook_face_center(const source_volume *volume, uint32_t face)
{
    const source_face *record = &volume->faces.items[face];
    return cook_mean_position(volume, &volume->corners.items[record->first_corner], record->corner_count);
}

cook_vec3 cook_cub_center(const source_volume *volume, uint32_t cub)
{
    const uint32_t count = volume->cubs.items[cub].face_count;
    cook_vec3 sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        sum = cook_add3(sum, cook_face_center(volume, volume->cubs.items[cub].first_face + i));
    }
    return (cook_vec3){sum.x / count, sum.y / count, sum.z / count};
}

cook_vec3 cook_face_area(const source_volume *volume, uint32_t face)
{
    const cook_vec3 first = cook_face_corner(volume, face, 0);
    cook_vec3 sum = {0};
    for (uint32_t i = 2; i < volume->faces.items[face].corner_count; i++) {
        sum = cook_add3(sum, cook_cross3(cook_subtract3(cook_face_corner(volume, face, i - 1), first),
                                         cook_subtract3(cook_face_corner(volume, face, i), first)));
    }
    return cook_scale3(sum, 0.5);
}

double cook_cub_signed_volume(const source_volume *volume, uint32_t cub)
{
    const source_cub *record = &volume->cubs.items[cub];
    const cook_vec3 center = cook_cub_center(volume, cub);
    double sum = 0;
    for (uint32_t face = record->first_face; face < record->first_face + record->face_count; face++) {
        sum += cook_dot3(cook_face_area(volume, face), cook_subtract3(cook_face_center(volume, face), center));
    }
    return sum / 3;
}

// Whether a ray from the origin passes through a triangle. Its direction is one that no level is aligned with.
static bool is_pierced(cook_vec3 a, cook_vec3 b, cook_vec3 c)
{
    const cook_vec3 direction = {0.5377, 0.3188, 0.7801};
    const bool facing = cook_dot3(a, cook_cross3(b, c)) > 0;
    return (cook_dot3(direction, cook_cross3(a, b)) > 0) == facing &&
           (cook_dot3(direction, cook_cross3(b, c)) > 0) == facing &&
           (cook_dot3(direction, cook_cross3(c, a)) > 0) == facing &&
           cook_dot3(direction, cook_cross3(cook_subtract3(b, a), cook_subtract3(c, a))) != 0;
}

bool cook_cub_holds(const source_volume *volume, uint32_t cub, cook_vec3 point)
{
    const source_cub *record = &volume->cubs.items[cub];
    bool inside = false;
    for (uint32_t face = record->first_face; face < record->first_face + record->face_count; face++) {
        const cook_vec3 center = cook_subtract3(cook_face_center(volume, face), point);
        for (uint32_t i = 0; i < volume->faces.items[face].corner_count; i++) {
            inside ^= is_pierced(center, cook_subtract3(cook_face_corner(volume, face, i), point),
                                 cook_subtract3(cook_face_corner(volume, face, i + 1), point));
        }
    }
    return inside;
}

cubby_place cook_place_at3(const cubby_place *place, cook_vec3 position)
{
    cubby_place copy = *place;
    copy.position[0] = position.x;
    copy.position[1] = position.y;
    copy.position[2] = position.z;
    copy.position_size = 3;
    return copy;
}

source_object *cook_add_point_object(cook_context *cook, source_level *level, cook_vec3 position,
                                     const cubby_place *place)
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
