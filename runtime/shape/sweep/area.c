// A rounded box is three rectangles and four quarter discs. The cell is clipped to each in turn.
#include "runtime/shape/sweep/area.h"

enum {
    // Four clips add four corners to a convex cell. One that is damaged could gain more, and loses them.
    AREA_MOST_CORNERS = BLOB_CELL2_EDGES + 8,
};

typedef struct area_polygon {
    triple corners[AREA_MOST_CORNERS];
    uint32_t count;
} area_polygon;

// Keeps the part where dot(corner, direction) is at most `limit`.
static void clip_area_polygon(area_polygon *polygon, triple direction, double limit)
{
    const area_polygon whole = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count && polygon->count + 2 <= AREA_MOST_CORNERS; i++) {
        const triple a = whole.corners[i];
        const triple b = whole.corners[(i + 1) % whole.count];
        const double excess_a = triple_dot(a, direction) - limit;
        const double excess_b = triple_dot(b, direction) - limit;
        if (excess_a <= 0) {
            polygon->corners[polygon->count++] = a;
        }
        if (excess_a * excess_b < 0) {
            polygon->corners[polygon->count++] =
                triple_step(a, triple_subtract(b, a), excess_a / (excess_a - excess_b));
        }
    }
}

// The signed angle from a to b, if it is under half a turn. Halving it five times leaves so small a tangent that four
// terms of the series give twelve digits, with the same bits on every machine.
static double area_angle_between(triple a, triple b)
{
    const double sine = triple_cross(a, b).z;
    double cosine = triple_dot(a, b);
    for (int halving = 0; halving < 5; halving++) {
        cosine += sqrt(cosine * cosine + sine * sine);
    }
    const double tangent = cosine > 0 ? sine / cosine : 0;
    const double square = tangent * tangent;
    return 32 * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7)));
}

// Twice the signed area that a disc about the origin shares with the triangle from there to an edge.
static double doubled_area_in_disc(triple a, triple b, double radius)
{
    const triple along = triple_subtract(b, a);
    const double squared_length = triple_dot(along, along);
    if (squared_length == 0) {
        return 0;
    }
    const double middle = -triple_dot(a, along) / squared_length;
    const triple nearest = triple_step(a, along, middle);
    const double half_chord = sqrt(larger_double(radius * radius - triple_dot(nearest, nearest), 0) / squared_length);
    const triple entry = triple_step(a, along, smaller_double(larger_double(middle - half_chord, 0), 1));
    const triple exit = triple_step(a, along, smaller_double(larger_double(middle + half_chord, 0), 1));
    const double before = middle - half_chord > 0 ? area_angle_between(a, entry) : 0;
    const double after = middle + half_chord < 1 ? area_angle_between(exit, b) : 0;
    return triple_cross(entry, exit).z + radius * radius * (before + after);
}

// The area of a cell within a rectangle and, unless the radius is 0, a disc. The rectangle is given about `origin`.
static double area_in_piece(const area_polygon *cell, triple origin, triple low, triple high, double radius)
{
    if (low.x >= high.x || low.y >= high.y) {
        return 0;
    }
    area_polygon piece = *cell;
    for (uint32_t i = 0; i < piece.count; i++) {
        piece.corners[i] = triple_subtract(piece.corners[i], origin);
    }
    clip_area_polygon(&piece, (triple){1, 0, 0}, high.x);
    clip_area_polygon(&piece, (triple){-1, 0, 0}, -low.x);
    clip_area_polygon(&piece, (triple){0, 1, 0}, high.y);
    clip_area_polygon(&piece, (triple){0, -1, 0}, -low.y);
    double doubled = 0;
    for (uint32_t i = 0; i < piece.count; i++) {
        const triple a = piece.corners[i];
        const triple b = piece.corners[(i + 1) % piece.count];
        doubled += radius > 0 ? doubled_area_in_disc(a, b, radius) : triple_cross(a, b).z;
    }
    return larger_double(doubled / 2, 0);
}

double cubbyi_shared_area2(const cubby_level *level, uint32_t cell, const rounded_box *shape, triple center)
{
    area_polygon polygon = {.count = cell2_style(level, cell)->vertex_count};
    for (uint32_t i = 0; i < polygon.count; i++) {
        polygon.corners[i] = triple_from2(cell2_vertex(&level_cells2(level)[cell], i));
    }
    const double x = shape->half.x;
    const double y = shape->half.y;
    const double radius = shape->radius;
    if (rounded_box_is_ball(shape)) {
        return area_in_piece(&polygon, center, (triple){-radius, -radius, 0}, (triple){radius, radius, 0}, radius);
    }
    double area = area_in_piece(&polygon, center, (triple){-x - radius, -y, 0}, (triple){x + radius, y, 0}, 0);
    area += area_in_piece(&polygon, center, (triple){-x, -y - radius, 0}, (triple){x, -y, 0}, 0);
    area += area_in_piece(&polygon, center, (triple){-x, y, 0}, (triple){x, y + radius, 0}, 0);
    for (int corner = 0; corner < 4; corner++) {
        const bool is_right = corner % 2 == 1;
        const bool is_below = corner >= 2;
        const triple origin = triple_add(center, (triple){is_right ? x : -x, is_below ? y : -y, 0});
        const triple low = {is_right ? 0 : -radius, is_below ? 0 : -radius, 0};
        area += area_in_piece(&polygon, origin, low, triple_add(low, (triple){radius, radius, 0}), radius);
    }
    return area;
}
