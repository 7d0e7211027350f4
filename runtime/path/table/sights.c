// The corners that a point sees, from the sights of its cell.
#include "runtime/core/vector/lanes.h"
#include "runtime/path/table/tables.h"

enum {
    SIGHTS_BATCH = 32,
    SIGHTS_FETCHED_BYTES = 768, // the processor follows on by itself after those
};

// What the test of a sight needs.
typedef struct sights_lookout {
    double x; // in the points' units
    double y;
    const uint8_t *sights;
    const blob_path_point *points;
    uint32_t point_count;
    blob_path_widths widths;
} sights_lookout;

// Notes the sight's corner, and returns whether the point is in its cone. Rounding keeps the order of two products, so
// a tie stays a tie.
static inline uint32_t sights_try(const sights_lookout *lookout, uint32_t index, exact_seen *seen)
{
    const blob_path_widths *widths = &lookout->widths;
    const uint32_t point_mask = (1U << widths->sight_point) - 1;
    const uint64_t sight = read_exact_entry(lookout->sights + (size_t)index * widths->sight_size);
    const uint64_t rays = sight >> widths->sight_corner;
    const uint64_t rest = rays >> widths->sight_point;
    const uint32_t number = (uint32_t)sight & ((1U << widths->sight_corner) - 1);
    const blob_path_point corner = lookout->points[exact_index_below(number, lookout->point_count)];
    const blob_path_point first = lookout->points[exact_index_below((uint32_t)rays & point_mask, lookout->point_count)];
    const blob_path_point last = lookout->points[exact_index_below((uint32_t)rest & point_mask, lookout->point_count)];
    const double x = lookout->x - corner.x;
    const double y = lookout->y - corner.y;
    seen->corner = (uint16_t)number;
    seen->side = (rest & (point_mask + 1)) == 0;
    return (uint32_t)(((double)first.x - corner.x) * y >= ((double)first.y - corner.y) * x) &
           (uint32_t)(((double)last.y - corner.y) * x >= ((double)last.x - corner.x) * y);
}

// The bits that say which sights reach the zone of a point, or NULL if the tables have none.
static const uint8_t *sights_find_zone(const cubby_level *level, const exact_head *head, cubby_vec2 point,
                                       uint32_t cell)
{
    const size_t size = blob_zone_size(head->sight_count);
    if (level_path_zones_count(level) != BLOB_ZONES_ACROSS * BLOB_ZONES_ACROSS * size) {
        return NULL;
    }
    const blob_zone_span across = blob_find_zone_span(level_cells2(level)[cell].x);
    const blob_zone_span down = blob_find_zone_span(level_cells2(level)[cell].y);
    const size_t column = (size_t)path_clamp(((double)point.x - across.start) / across.width, 0, BLOB_ZONES_ACROSS - 1);
    const size_t row = (size_t)path_clamp(((double)point.y - down.start) / down.width, 0, BLOB_ZONES_ACROSS - 1);
    return level_path_zones(level) + (row * BLOB_ZONES_ACROSS + column) * size;
}

static const uint8_t *sights_bytes(const cubby_level *level)
{
    return level_path_narrow_sights_count(level) > 0 ? level_path_narrow_sights(level)
                                                     : (const uint8_t *)level_path_sights(level);
}

void cubbyi_find_sights(const cubby_level *level, const exact_head *head, cubby_vec2 point, uint32_t cell,
                        exact_view *view)
{
    blob_range sights = {0, 0};
    if (cell < level_path_cell_sights_count(level)) {
        sights.first = LEVEL_FIELD(level, path_cell_sights, blob_range, cell, first);
        sights.count = LEVEL_FIELD(level, path_cell_sights, blob_range, cell, count);
    }
    sights.count *= (uint64_t)sights.first + sights.count <= head->sight_count;
    view->sights = sights;
    view->zone = sights_find_zone(level, head, point, cell);
    if (view->zone != NULL && sights.count > 0) {
        lanes_prefetch(view->zone + sights.first / 8);
    }
    const size_t size = head->widths.sight_size;
    for (size_t offset = 0; offset < sights.count * size && offset < SIGHTS_FETCHED_BYTES; offset += 64) {
        lanes_prefetch(sights_bytes(level) + sights.first * size + offset);
    }
}

static inline float sights_distance(cubby_vec2 a, cubby_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Gives each corner its distances, and brings the most promising to the front.
static void sights_measure(const cubby_level *level, const cubby_trip2 *trip, exact_view *view)
{
    const plane_aim aim = cubbyi_aim_by_landmarks2(level, trip->to, trip->to_cell);
    const blob_path_point *points = level_path_points(level);
    exact_seen *corners = view->corners;
    uint32_t best = 0;
    float best_least = INFINITY;
    for (uint32_t i = 0; i < view->count; i++) {
        const uint32_t corner = exact_index_below(corners[i].corner, level_path_corners_count(level));
        const cubby_vec2 point = {(float)points[corner].x / BLOB_STEPS_PER_PIXEL,
                                  (float)points[corner].y / BLOB_STEPS_PER_PIXEL};
        const uint32_t row = level_path_corners(level)[corner].row;
        corners[i].corner = (uint16_t)corner;
        const float distance = sights_distance(point, trip->from);
        const float onward = aim_estimate_by_landmarks(&aim, row < level_landmarks2_count(level) ? row : CUBBY_NONE);
        corners[i].distance = distance;
        corners[i].least = distance + path_most(sights_distance(point, trip->to), onward);
        best = corners[i].least < best_least ? i : best;
        best_least = path_least(corners[i].least, best_least);
    }
    const exact_seen first = corners[best];
    corners[best] = corners[0];
    corners[0] = first;
}

bool cubbyi_look_for_corners(const cubby_level *level, const exact_head *head, const cubby_trip2 *trip,
                             exact_view *view)
{
    const sights_lookout lookout = {(double)trip->from.x * BLOB_STEPS_PER_PIXEL,
                                    (double)trip->from.y * BLOB_STEPS_PER_PIXEL,
                                    sights_bytes(level),
                                    level_path_points(level),
                                    level_path_points_count(level),
                                    head->widths};
    const uint8_t *zone = view->zone;
    blob_range rest = view->sights;
    uint32_t count = 0;
    while (rest.count > 0 && count + SIGHTS_BATCH <= view->capacity) {
        const uint32_t batch = rest.count < SIGHTS_BATCH ? rest.count : (uint32_t)SIGHTS_BATCH;
        uint32_t wanted =
            zone != NULL ? (uint32_t)(read_exact_entry(zone + rest.first / 8) >> rest.first % 8) : UINT32_MAX;
        for (wanted &= UINT32_MAX >> (SIGHTS_BATCH - batch); wanted != 0; wanted &= wanted - 1) {
            count += sights_try(&lookout, rest.first + lanes_first(wanted), &view->corners[count]);
        }
        rest.first += batch;
        rest.count -= batch;
    }
    view->count = count;
    if (count > 0) {
        sights_measure(level, trip, view);
    }
    return rest.count == 0;
}
