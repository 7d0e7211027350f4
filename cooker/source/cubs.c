// Adds six-sided cubs to a volume.
#include "cooker/source/polyhedron.h"

const char *const cook_cubs_side_names[6] = {"-x", "+x", "-y", "+y", "-z", "+z"};

// Wound so that cross(b - a, c - a) points into a right-handed cub.
static const uint8_t sides[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};

uint32_t cook_add_hexahedron(cook_context *cook, source_volume *volume, const uint32_t corners[8])
{
    cook_begin_cub(cook, volume);
    for (size_t side = 0; side < 6; side++) {
        cook_begin_face(cook, volume);
        for (size_t corner = 0; corner < 4; corner++) {
            cook_add_corner(cook, volume, corners[sides[side][corner]]);
        }
    }
    return (uint32_t)volume->cubs.count - 1;
}

void cook_hexahedron_corners(const source_volume *volume, uint32_t cub, uint32_t corners[8])
{
    const source_face *faces = &volume->faces.items[volume->cubs.items[cub].first_face];
    const uint32_t *front = &volume->corners.items[faces[4].first_corner];
    const uint32_t *back = &volume->corners.items[faces[5].first_corner];
    const uint32_t in_order[8] = {front[0], front[1], front[3], front[2], back[0], back[3], back[1], back[2]};
    for (size_t corner = 0; corner < 8; corner++) {
        corners[corner] = in_order[corner];
    }
}

bool cook_is_hexahedron(const source_volume *volume, uint32_t cub)
{
    const source_face *faces = &volume->faces.items[volume->cubs.items[cub].first_face];
    bool fits = volume->cubs.items[cub].face_count == 6;
    for (size_t side = 0; fits && side < 6; side++) {
        fits = faces[side].corner_count == 4;
    }
    uint32_t corners[8] = {0};
    if (fits) {
        cook_hexahedron_corners(volume, cub, corners);
    }
    for (size_t i = 0; fits && i < 24; i++) {
        fits = volume->corners.items[faces[i / 4].first_corner + i % 4] == corners[sides[i / 4][i % 4]];
    }
    return fits;
}
