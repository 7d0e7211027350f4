// Writes the warps.
#include "cooker/write/stage.h"

#include "cubby/object.h"

_Static_assert((int)SOURCE_ARRIVE_AT_POSITION == (int)CUBBY_ARRIVE_AT_POSITION, "arrivals are stored as they are");

void cook_write_warps(cook_context *cook, const cook_stage *stage)
{
    const size_t count = stage->source->warps.count;
    blob_warp *records = COOK_NEW(cook, blob_warp, count);
    for (size_t i = 0; i < count; i++) {
        const source_warp *warp = &stage->source->warps.items[i];
        records[i] = (blob_warp){
            .object = warp->object,
            .arrival = warp->arrival,
            .position = {(float)warp->position.x, (float)warp->position.y, (float)warp->position.z},
        };
        records[i].level = cook_add_string(cook, stage->sections, warp->level);
        records[i].target = cook_add_string(cook, stage->sections, warp->target);
    }
    cook_set_warps(cook, stage->sections, records, count);
}
