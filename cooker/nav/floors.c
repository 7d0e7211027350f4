// Stores the floors that walkers plan on. The runtime's own code finds them, as it does for a blob that has none.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

void cook_find_floors(nav_build *build)
{
    const uint32_t triangle_count = cubbyi_count_floor_triangles(build->level);
    void *memory = COOK_NEW(build->cook, uint64_t, (size_t)(cubbyi_floors_memory_size(triangle_count) / 8));
    const floor_set set = cubbyi_derive_floors(build->level, triangle_count, memory);
    cook_set_floors(build->cook, build->sections, (const blob_floor *)set.floors, set.count);
    cook_set_floor_corners(build->cook, build->sections, (const uint32_t *)set.corners, set.corner_count);
    cook_set_cell_floors(build->cook, build->sections, (const blob_cell_floor *)set.cell_floors, set.cell_floor_count);
}
