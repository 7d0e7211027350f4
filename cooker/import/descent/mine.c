// The mine data of a Descent level: vertices, segments and the links between their sides.
#include "cooker/import/descent/descent.h"

#include "cooker/base/text.h"

enum {
    LINK_SOLID = -1,
    LINK_EXIT = -2, // the mouth of the exit tunnel, which is cooked as a wall so that the level is closed
    HAS_SPECIAL = 1 << 6,
    HAS_OVERLAY = 1 << 15,
    TEXTURE_CORNER_BYTES = 24,
};

uint32_t cook_descent_face(uint32_t segment, uint32_t side)
{
    // Left, top, right, bottom, back and front, among -x, +x, -y, +y, -z and +z.
    static const uint8_t faces[DESCENT_SIDES] = {0, 3, 1, 2, 5, 4};
    return segment * DESCENT_SIDES + faces[side];
}

static void set_function(source_cub *cub, uint8_t function)
{
    static const char *const triggers[] = {NULL,          "energy",    "repair",  "reactor_room",
                                           "robot_maker", "blue_goal", "red_goal"};
    cub->trigger = function < COOK_LENGTH(triggers) ? triggers[function] : NULL;
}

static void read_links(descent_level *descent, uint32_t segment, uint32_t segment_count, uint32_t mask)
{
    for (uint32_t side = 0; side < DESCENT_SIDES; side++) {
        const int32_t stored = (mask >> side & 1) != 0 ? cook_descent_short(&descent->reader) : 0xFFFF;
        const int32_t link = stored < 0x8000 ? stored : stored - 0x10000;
        if (link < LINK_EXIT || link >= (int32_t)segment_count) {
            cook_descent_damaged(&descent->reader,
                                 cook_format(descent->reader.cook, "segment %u links to segment %d, of %u", segment,
                                             (int)link, segment_count));
        }
        descent->sides[cook_descent_face(segment, side)].link = link;
    }
}

static void read_corners(descent_level *descent, uint32_t segment)
{
    static const uint8_t corner_of_slot[8] = {3, 1, 0, 2, 7, 5, 4, 6};
    source_volume *volume = &descent->level->volume;
    uint32_t corners[8];
    for (uint32_t slot = 0; slot < 8; slot++) {
        const uint32_t vertex = cook_descent_short(&descent->reader);
        if (vertex >= volume->vertices.count) {
            cook_descent_damaged(&descent->reader,
                                 cook_format(descent->reader.cook, "segment %u uses vertex %u, of %zu", segment, vertex,
                                             volume->vertices.count));
        }
        corners[corner_of_slot[slot]] = vertex;
    }
    cook_add_hexahedron(descent->reader.cook, volume, corners);
    volume->cubs.items[segment].place = (cubby_place){.file = descent->reader.path, .cub = segment, .has_cub = true};
}

static uint8_t read_function(descent_reader *reader, uint32_t mask)
{
    return (mask & HAS_SPECIAL) != 0 ? *cook_descent_take(reader, 4) : 0;
}

static void read_walls(descent_level *descent, uint32_t segment)
{
    descent_reader *reader = &descent->reader;
    const uint32_t mask = cook_descent_byte(reader);
    for (uint32_t side = 0; side < DESCENT_SIDES; side++) {
        descent->sides[cook_descent_face(segment, side)].wall =
            (mask >> side & 1) != 0 ? cook_descent_byte(reader) : DESCENT_NO_INDEX;
    }
    for (uint32_t side = 0; side < DESCENT_SIDES; side++) {
        const descent_side *stored = &descent->sides[cook_descent_face(segment, side)];
        if (stored->link == LINK_SOLID || stored->wall != DESCENT_NO_INDEX) {
            const bool has_overlay = (cook_descent_short(reader) & HAS_OVERLAY) != 0;
            cook_descent_take(reader, TEXTURE_CORNER_BYTES + (has_overlay ? 2 : 0));
        }
    }
}

static void read_segment(descent_level *descent, uint32_t segment, uint32_t segment_count)
{
    descent_reader *reader = &descent->reader;
    const uint32_t mask = cook_descent_byte(reader);
    uint8_t function = 0;
    if (descent->version == 5) {
        function = read_function(reader, mask);
        read_corners(descent, segment);
        read_links(descent, segment, segment_count, mask);
    } else {
        read_links(descent, segment, segment_count, mask);
        read_corners(descent, segment);
        function = descent->version == 1 ? read_function(reader, mask) : 0;
    }
    set_function(&descent->level->volume.cubs.items[segment], function);
    if (descent->version <= 5) {
        cook_descent_take(reader, 2);
    }
    read_walls(descent, segment);
}

// How far the corners of one face are from those of another, summed.
static double distance_to_corners(const source_volume *volume, uint32_t from, uint32_t to)
{
    const uint32_t *from_corners = &volume->corners.items[volume->faces.items[from].first_corner];
    const uint32_t *to_corners = &volume->corners.items[volume->faces.items[to].first_corner];
    double sum = 0;
    for (uint32_t i = 0; i < 4; i++) {
        double nearest = INFINITY;
        for (uint32_t j = 0; j < 4; j++) {
            const double distance = triple_length(
                triple_subtract(volume->vertices.items[from_corners[i]], volume->vertices.items[to_corners[j]]));
            nearest = distance < nearest ? distance : nearest;
        }
        sum += nearest;
    }
    return sum;
}

// A link names only a segment. Of its sides that link back, the twin is told by position, as indices may differ.
static uint32_t find_twin(const descent_level *descent, uint32_t face)
{
    const source_volume *volume = &descent->level->volume;
    const uint32_t first = (uint32_t)descent->sides[face].link * DESCENT_SIDES;
    uint32_t twin = CUBBY_NONE;
    double nearest = INFINITY;
    for (uint32_t other = first; other < first + DESCENT_SIDES; other++) {
        if (other == face || descent->sides[other].link != (int32_t)(face / DESCENT_SIDES)) {
            continue;
        }
        const double distance = distance_to_corners(volume, face, other) + distance_to_corners(volume, other, face);
        if (distance < nearest && (volume->faces.items[other].twin == CUBBY_NONE)) {
            nearest = distance;
            twin = other;
        }
    }
    return twin;
}

static void link_sides(const descent_level *descent)
{
    source_volume *volume = &descent->level->volume;
    for (uint32_t face = 0; face < volume->faces.count; face++) {
        if (descent->sides[face].link < 0 || volume->faces.items[face].twin != CUBBY_NONE) {
            continue;
        }
        const uint32_t twin = find_twin(descent, face);
        if (twin == CUBBY_NONE) {
            cook_report(descent->reader.cook, CODE_ONE_SIDED_LINK, &volume->cubs.items[face / DESCENT_SIDES].place,
                        "Join or part the two segments in the level's editor.",
                        "cub %u links to cub %d, which does not link back, so the side is a wall", face / DESCENT_SIDES,
                        (int)descent->sides[face].link);
            continue;
        }
        volume->faces.items[face].twin = twin;
        volume->faces.items[twin].twin = face;
    }
}

void cook_descent_read_mine(descent_level *descent)
{
    descent_reader *reader = &descent->reader;
    source_volume *volume = &descent->level->volume;
    cook_descent_byte(reader);
    const uint32_t vertex_count = cook_descent_short(reader);
    const uint32_t segment_count = cook_descent_short(reader);
    if (segment_count == 0) {
        cook_descent_damaged(reader, "the level has no segments");
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        COOK_PUSH(reader->cook, volume->vertices, cook_descent_vector(reader));
    }
    descent->sides = COOK_NEW(reader->cook, descent_side, segment_count * DESCENT_SIDES);
    for (uint32_t segment = 0; segment < segment_count; segment++) {
        read_segment(descent, segment, segment_count);
    }
    for (uint32_t segment = 0; segment < segment_count && descent->version >= 6; segment++) {
        set_function(&volume->cubs.items[segment], *cook_descent_take(reader, 8));
    }
    link_sides(descent);
}
