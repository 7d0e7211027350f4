// Finds the pairs of segments that are near each other. Space is halved again and again, and segments are clipped to
// each half. A cut may run along one of the segments, so a bundle of long slanted ones comes apart as readily as small
// shapes do, where a grid or a box tree would be quadratic.
#include "cooker/space2d/nearby.h"

#include "cooker/space2d/knots.h"

enum {
    SAMPLE_SIZE = 9,
    FEW_PAIRS = 400, // cheaper to try than to divide
    MANY_PAIRS = 40000,
    MOST_KNOTS = 32, // that are thinned out on the way to any part
    PROGRESS_INTERVAL = 1 << 22,
};

typedef struct nearby_search {
    cook_context *cook;
    const plane_segment *segments;
    COOK_ARRAY(segment_piece) pieces; // a stack: those of each open part of space, one after another
    const plane_point *points;        // NULL when segments are paired with each other
    uint32_t *point_order;
    double reach;
    plane_pair_visitor *visit;
    void *user;
    cook_random random;
    size_t work;
    double done;
} nearby_search;

typedef struct space_part {
    size_t first_piece;
    size_t piece_count;
    size_t first_point;
    size_t point_count;
    double share; // of the whole search, for progress
    int knot_count;
} space_part;

typedef struct space_cut {
    cook_vec2 normal;
    double offset;
    double pairs; // that are left to try after it
} space_cut;

static double height_above(const space_cut *cut, cook_vec2 point)
{
    return cut->normal.x * point.x + cut->normal.y * point.y - cut->offset;
}

static cook_vec2 point_at(const nearby_search *search, size_t place)
{
    const plane_point point = search->points[search->point_order[place]];
    return (cook_vec2){point.x, point.y};
}

static double count_pairs(const nearby_search *search, size_t pieces, size_t points)
{
    return (double)pieces * (search->points != NULL ? (double)points : (double)pieces / 2);
}

static const segment_piece *sample_piece(nearby_search *search, const space_part *part)
{
    return &search->pieces.items[part->first_piece + cook_random_below(&search->random, (uint32_t)part->piece_count)];
}

static cook_vec2 sample_part(nearby_search *search, const space_part *part)
{
    if (search->points != NULL) {
        return point_at(search, part->first_point + cook_random_below(&search->random, (uint32_t)part->point_count));
    }
    const segment_piece *piece = sample_piece(search, part);
    return (cook_vec2){(piece->from.x + piece->to.x) / 2, (piece->from.y + piece->to.y) / 2};
}

static double height_of_rank(const cook_vec2 *samples, cook_vec2 normal, int rank)
{
    double heights[SAMPLE_SIZE];
    for (int index = 0; index < SAMPLE_SIZE; index++) {
        const double height = height_above(&(space_cut){.normal = normal}, samples[index]);
        int place = index;
        for (; place > 0 && heights[place - 1] > height; place--) {
            heights[place] = heights[place - 1];
        }
        heights[place] = height;
    }
    return heights[rank];
}

// Cuts just past a height, so as not to run along a row of tiles.
static space_cut try_cut(const nearby_search *search, const space_part *part, cook_vec2 normal, double height)
{
    space_cut cut = {normal, height + (search->reach < 2 ? search->reach + PIECE_SLACK : 0), 0};
    size_t low_pieces = 0;
    size_t high_pieces = 0;
    for (size_t index = 0; index < part->piece_count; index++) {
        const segment_piece *piece = &search->pieces.items[part->first_piece + index];
        const double from = height_above(&cut, piece->from);
        const double to = height_above(&cut, piece->to);
        low_pieces += (from < to ? from : to) <= search->reach;
        high_pieces += (from > to ? from : to) >= -search->reach;
    }
    size_t low_points = 0;
    for (size_t index = 0; index < part->point_count; index++) {
        low_points += height_above(&cut, point_at(search, part->first_point + index)) <= 0;
    }
    cut.pairs = count_pairs(search, low_pieces, low_points);
    cut.pairs += count_pairs(search, high_pieces, part->point_count - low_points);
    return cut;
}

static bool is_wider_than_tall(const cook_vec2 *samples)
{
    double excess = 0;
    for (int index = 1; index < SAMPLE_SIZE; index++) {
        excess += fabs(samples[index].x - samples[index - 1].x) - fabs(samples[index].y - samples[index - 1].y);
    }
    return excess > 0;
}

static cook_vec2 normal_of(cook_vec2 along)
{
    const double length = sqrt(along.x * along.x + along.y * along.y);
    return length > PIECE_SLACK ? (cook_vec2){-along.y / length, along.x / length} : (cook_vec2){1, 0};
}

static cook_vec2 normal_of_long_piece(nearby_search *search, const space_part *part)
{
    cook_vec2 along = {0, 0};
    for (int sample = 0; sample < SAMPLE_SIZE; sample++) {
        const segment_piece *piece = sample_piece(search, part);
        const cook_vec2 other = {piece->to.x - piece->from.x, piece->to.y - piece->from.y};
        along = fabs(other.x) + fabs(other.y) > fabs(along.x) + fabs(along.y) ? other : along;
    }
    return normal_of(along);
}

// A fan comes apart only along its own spokes.
static space_cut try_cut_along_piece(nearby_search *search, const space_part *part, double sign)
{
    const plane_segment *segment = &search->segments[sample_piece(search, part)->segment];
    const plane_point along = plane_subtract(segment->to, segment->from);
    const cook_vec2 normal = normal_of((cook_vec2){sign * along.x, sign * along.y});
    return try_cut(search, part, normal, normal.x * segment->from.x + normal.y * segment->from.y);
}

static space_cut choose_cut(nearby_search *search, const space_part *part, double pairs)
{
    space_cut best = {{0, 0}, 0, pairs};
    // The median comes first. It would cut all of a set of nested rings, which must be peeled from one side.
    static const int ranks[] = {SAMPLE_SIZE / 2, 1, SAMPLE_SIZE - 2};
    const int attempts = pairs > MANY_PAIRS ? 18 : 3;
    for (int attempt = 0; attempt < attempts && best.pairs > 0.65 * pairs; attempt++) {
        cook_vec2 samples[SAMPLE_SIZE];
        for (int index = 0; index < SAMPLE_SIZE; index++) {
            samples[index] = sample_part(search, part);
        }
        const bool upright = is_wider_than_tall(samples) == (attempt % 3 == 0);
        const cook_vec2 axis = {upright ? 1 : 0, upright ? 0 : 1};
        const cook_vec2 normal = attempt % 3 == 1 ? normal_of_long_piece(search, part) : axis;
        space_cut cut = try_cut(search, part, normal, height_of_rank(samples, normal, ranks[attempt / 3 % 3]));
        best = cut.pairs < best.pairs ? cut : best;
        if (attempt >= 2 && best.pairs > 0.65 * pairs) {
            cut = try_cut_along_piece(search, part, attempt % 2 == 0 ? 1 : -1);
            best = cut.pairs < best.pairs ? cut : best;
        }
    }
    return best;
}

// Pushes what is within reach of one side of a cut: the low side if `sign` is 1, and the high side if it is -1.
static size_t push_clipped_pieces(nearby_search *search, const space_part *part, const space_cut *cut, double sign)
{
    COOK_RESERVE(search->cook, search->pieces, search->pieces.count + part->piece_count);
    const size_t first = search->pieces.count;
    for (size_t index = 0; index < part->piece_count; index++) {
        segment_piece piece = search->pieces.items[part->first_piece + index];
        const double from = sign * height_above(cut, piece.from) - search->reach;
        const double to = sign * height_above(cut, piece.to) - search->reach;
        if (from > 0 && to > 0) {
            continue;
        }
        if (from > 0 || to > 0) {
            const cook_vec2 middle = piece_point(&piece, from / (from - to));
            *(from > 0 ? &piece.from : &piece.to) = middle;
        }
        search->pieces.items[search->pieces.count++] = piece;
    }
    return search->pieces.count - first;
}

static size_t move_low_points_first(nearby_search *search, const space_part *part, const space_cut *cut)
{
    size_t low = part->first_point;
    for (size_t place = low; place < part->first_point + part->point_count; place++) {
        if (height_above(cut, point_at(search, place)) <= 0) {
            const uint32_t point = search->point_order[place];
            search->point_order[place] = search->point_order[low];
            search->point_order[low++] = point;
        }
    }
    return low - part->first_point;
}

typedef struct piece_box {
    cook_vec2 low;
    cook_vec2 high;
} piece_box;

static piece_box box_around(const segment_piece *piece, double margin)
{
    const cook_vec2 a = piece->from;
    const cook_vec2 b = piece->to;
    return (piece_box){{(a.x < b.x ? a.x : b.x) - margin, (a.y < b.y ? a.y : b.y) - margin},
                       {(a.x > b.x ? a.x : b.x) + margin, (a.y > b.y ? a.y : b.y) + margin}};
}

static bool boxes_meet(piece_box a, piece_box b)
{
    return ((a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y)) != 0;
}

static void try_every_pair(nearby_search *search, const space_part *part)
{
    const segment_piece *pieces = search->pieces.items + part->first_piece;
    for (size_t index = 0; index < part->piece_count; index++) {
        const piece_box box = box_around(&pieces[index], search->reach);
        for (size_t place = part->first_point; place < part->first_point + part->point_count; place++) {
            const cook_vec2 point = point_at(search, place);
            if (boxes_meet(box, (piece_box){point, point})) {
                search->visit(search->user, pieces[index].segment, search->point_order[place]);
            }
        }
        for (size_t other = 0; search->points == NULL && other < index; other++) {
            if (boxes_meet(box, box_around(&pieces[other], 0))) {
                search->visit(search->user, pieces[index].segment, pieces[other].segment);
            }
        }
        search->work += search->points == NULL ? index : part->point_count;
        if (search->work > PROGRESS_INTERVAL) {
            search->work = 0;
            cook_progress(search->cook, "outlines", search->done);
        }
    }
    search->done += part->share;
}

// A step that a quarter of the pieces pass through. The pair that shows it is visited.
static bool find_knot(nearby_search *search, const space_part *part, plane_point *step)
{
    const segment_piece *pieces = search->pieces.items + part->first_piece;
    for (int attempt = 0; attempt < SAMPLE_SIZE; attempt++) {
        const uint32_t first = sample_piece(search, part)->segment;
        const uint32_t second = sample_piece(search, part)->segment;
        if (cook_find_meeting(&search->segments[first], &search->segments[second], step) &&
            cook_count_pieces_in_step(pieces, part->piece_count, *step) >= part->piece_count / 4) {
            search->visit(search->user, first, second);
            return true;
        }
    }
    return false;
}

// Pushes pieces that stand for those of a part and meet each other less, if it can find such.
static bool push_thinned_pieces(nearby_search *search, const space_part *part)
{
    COOK_RESERVE(search->cook, search->pieces, search->pieces.count + 2 * part->piece_count);
    const segment_piece *pieces = search->pieces.items + part->first_piece;
    segment_piece *kept = search->pieces.items + search->pieces.count;
    size_t count = cook_drop_equal_pieces(search->cook, pieces, part->piece_count, kept);
    if (count > part->piece_count / 4 * 3) {
        plane_point step;
        if (!find_knot(search, part, &step)) {
            return false;
        }
        count = cook_punch_out_step(pieces, part->piece_count, step, kept);
    }
    search->pieces.count += count;
    return true;
}

// Each cut must leave fewer pairs by some share, which bounds the depth. Among many pairs a small share will do.
static void search_part(nearby_search *search, const space_part *part)
{
    const double pairs = count_pairs(search, part->piece_count, part->point_count);
    const space_cut cut = pairs > FEW_PAIRS ? choose_cut(search, part, pairs) : (space_cut){.pairs = pairs};
    const size_t top = search->pieces.count;
    space_part inner = *part;
    inner.first_piece = top;
    if (cut.pairs < (pairs > MANY_PAIRS ? 0.96 : 0.9) * pairs) {
        inner.share /= 2;
        inner.point_count = move_low_points_first(search, part, &cut);
        inner.piece_count = push_clipped_pieces(search, part, &cut, 1);
        search_part(search, &inner);
        search->pieces.count = top;
        inner.first_point += inner.point_count;
        inner.point_count = part->point_count - inner.point_count;
        inner.piece_count = push_clipped_pieces(search, part, &cut, -1);
        search_part(search, &inner);
    } else if (search->points == NULL && pairs > MANY_PAIRS && part->knot_count < MOST_KNOTS &&
               push_thinned_pieces(search, part)) {
        inner.piece_count = search->pieces.count - top;
        inner.knot_count++;
        search_part(search, &inner);
    } else {
        try_every_pair(search, part);
    }
    search->pieces.count = top;
}

static void search_everything(nearby_search *search, const plane_segments *segments, size_t point_count)
{
    search->segments = segments->items;
    COOK_RESERVE(search->cook, search->pieces, 3 * segments->count + 1);
    for (uint32_t index = 0; index < segments->count; index++) {
        const plane_segment *segment = &segments->items[index];
        search->pieces.items[search->pieces.count++] =
            (segment_piece){{segment->from.x, segment->from.y}, {segment->to.x, segment->to.y}, index};
    }
    search_part(search, &(space_part){0, segments->count, 0, point_count, 1, 0});
    cook_free(search->cook, search->pieces.items);
}

void cook_visit_crossing_segments(cook_context *cook, const plane_segments *segments, plane_pair_visitor *visit,
                                  void *user)
{
    nearby_search search = {.cook = cook, .reach = PIECE_SLACK, .visit = visit, .user = user};
    search_everything(&search, segments, 0);
}

void cook_visit_points_near_segments(cook_context *cook, const plane_segments *segments, const plane_points *points,
                                     double reach, plane_pair_visitor *visit, void *user)
{
    if (points->count == 0) {
        return;
    }
    nearby_search search = {
        .cook = cook, .points = points->items, .reach = reach + PIECE_SLACK, .visit = visit, .user = user};
    search.point_order = COOK_NEW(cook, uint32_t, points->count);
    for (uint32_t index = 0; index < points->count; index++) {
        search.point_order[index] = index;
    }
    search_everything(&search, segments, points->count);
    cook_free(cook, search.point_order);
}
