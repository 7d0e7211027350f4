// Snap rounding needs each step that holds a crossing, and not each pair that crosses there. So once a step is known,
// whatever lies inside it can be cut out, and of equal pieces one is enough.
#include "cooker/space2d/knots.h"

size_t cook_drop_equal_pieces(cook_context *cook, const segment_piece *pieces, size_t count, segment_piece *kept)
{
    cook_interner seen = {0};
    size_t kept_count = 0;
    for (size_t index = 0; index < count; index++) {
        const cook_vec2 ends[2] = {pieces[index].from, pieces[index].to};
        if (cook_intern(cook, &seen, ends, sizeof ends) == kept_count) {
            kept[kept_count++] = pieces[index];
        }
    }
    cook_free_interner(cook, &seen);
    return kept_count;
}

bool cook_find_meeting(const plane_segment *first, const plane_segment *second, plane_point *step)
{
    const plane_point ends[4] = {first->from, first->to, second->from, second->to};
    for (int end = 0; end < 4; end++) {
        if (cook_passes_through(end < 2 ? second : first, ends[end])) {
            *step = ends[end];
            return true;
        }
    }
    return cook_find_crossing(first, second, step);
}

// The fractions between which a piece is within `reach` of a step each way. The first is the less only if it ever is.
static void find_stretch(const segment_piece *piece, plane_point step, double reach, double range[2])
{
    range[0] = 0;
    range[1] = 1;
    plane_narrow_range(range, piece->from.x - step.x + reach, piece->to.x - step.x + reach, 2 * reach);
    plane_narrow_range(range, piece->from.y - step.y + reach, piece->to.y - step.y + reach, 2 * reach);
}

size_t cook_count_pieces_in_step(const segment_piece *pieces, size_t count, plane_point step)
{
    size_t inside = 0;
    for (size_t index = 0; index < count; index++) {
        double range[2];
        // Less than is punched out, so that no step counts twice.
        find_stretch(&pieces[index], step, 0.5 - 2 * PIECE_SLACK, range);
        inside += range[0] < range[1];
    }
    return inside;
}

size_t cook_punch_out_step(const segment_piece *pieces, size_t count, plane_point step, segment_piece *kept)
{
    size_t kept_count = 0;
    for (const segment_piece *piece = pieces; piece < pieces + count; piece++) {
        double range[2];
        find_stretch(piece, step, 0.5 - PIECE_SLACK, range);
        if (range[0] >= range[1]) {
            kept[kept_count++] = *piece;
            continue;
        }
        if (range[0] > 0) {
            kept[kept_count++] = (segment_piece){piece->from, piece_point(piece, range[0]), piece->segment};
        }
        if (range[1] < 1) {
            kept[kept_count++] = (segment_piece){piece_point(piece, range[1]), piece->to, piece->segment};
        }
    }
    return kept_count;
}
