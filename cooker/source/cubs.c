#include "cooker/source/cubs.h"

uint32_t cook_add_hexahedron(cook_context *cook, source_volume *volume, const uint32_t corners[8])
{
    // Wound so that cross(b - a, c - a) points into a right-handed cub.
    static const uint8_t sides[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                        {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};
    const source_cub cub = {.first_face = (uint32_t)volume->faces.count, .face_count = 6, .material = CUBBY_NONE};
    for (size_t side = 0; side < 6; side++) {
        const source_face face = {
            .first_corner = (uint32_t)volume->corners.count,
            .corner_count = 4,
            .material = CUBBY_NONE,
            .gate = CUBBY_NONE,
            .twin = CUBBY_NONE,
        };
        COOK_PUSH(cook, volume->faces, face);
        for (size_t corner = 0; corner < 4; corner++) {
            COOK_PUSH(cook, volume->corners, corners[sides[side][corner]]);
        }
    }
    COOK_PUSH(cook, volume->cubs, cub);
    return (uint32_t)volume->cubs.count - 1;
}
