// Groups the pieces that one cell sees in one plane, so that they can be joined.
#include "cooker/space3d/carve/output.h"

piece_view cook_view_piece(const carve_output *output, uint32_t piece, uint32_t side)
{
    const carve_piece *record = &output->pieces->list.items[piece];
    return (piece_view){.piece = piece,
                        .side = side,
                        .cell = cell_beside(output, record, side),
                        .beyond = cell_beside(output, record, 1 - side),
                        .plane = record->plane ^ side ^ 1};
}

void cook_sort_views(cook_context *cook, piece_views *views)
{
    cook_keyed *order = COOK_NEW(cook, cook_keyed, views->count);
    for (uint32_t i = 0; i < views->count; i++) {
        order[i] = (cook_keyed){(uint64_t)views->items[i].label << 32 | views->items[i].plane, i};
    }
    cook_sort_keyed(cook, order, views->count);
    for (size_t i = 0; i < views->count; i++) {
        const piece_view *view = &views->items[order[i].value];
        order[i].key = (uint64_t)view->cell << 32 | view->beyond;
    }
    cook_sort_keyed(cook, order, views->count);
    piece_view *sorted = COOK_NEW(cook, piece_view, views->count);
    for (size_t i = 0; i < views->count; i++) {
        sorted[i] = views->items[order[i].value];
    }
    cook_free(cook, order);
    cook_free(cook, views->items);
    *views = (piece_views){sorted, views->count, views->count};
}

size_t cook_join_views(carve_output *output, const piece_views *views, size_t first)
{
    const piece_view *model = &views->items[first];
    cook_begin_outlines(&output->joiner, output->faces->planes.rounded.items[model->plane].normal);
    size_t end = first;
    for (; end < views->count; end++) {
        const piece_view *view = &views->items[end];
        if (view->cell != model->cell || view->beyond != model->beyond || view->label != model->label ||
            view->plane != model->plane) {
            break;
        }
        const volume_points points = points_in(&output->pieces->points, output->pieces->list.items[view->piece].points);
        cook_add_outline(&output->joiner, &points, view->side == 0);
    }
    cook_join_outlines(&output->joiner, OUTLINE_FULL);
    return end;
}
