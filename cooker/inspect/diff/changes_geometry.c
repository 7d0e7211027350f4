// Compares the solids of two levels.
// In 2D, overlays the cells of two levels. In 3D, matches cubs by their boxes and volumes.
#include "cooker/inspect/diff/changes.h"

#include "cooker/base/numbers.h"

#include <string.h>

// Less than this, in square pixels, is the rounding of a shared edge.
#define LEAST_AREA 1e-4

typedef struct polygon {
    cook_vec2 points[32];
    uint32_t count;
} polygon;

typedef struct overlay {
    cook_context *cook;
    const cubby_level *level;
    const cubby_level *other;
    uint32_t *visits; // for each cell of the other level, the last cell that met it, plus 1
    cook_indices queue;
    change_shapes *gained;  // solid here, and free there
    change_shapes *altered; // may be NULL
} overlay;

static polygon polygon_of(const cubby_cell2 *cell)
{
    polygon outline = {.count = cell->vertex_count};
    for (uint32_t i = 0; i < cell->vertex_count; i++) {
        outline.points[i] = (cook_vec2){cell->vertices[i].x, cell->vertices[i].y};
    }
    return outline;
}

static double cross(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static polygon clip(const polygon *subject, cook_vec2 from, cook_vec2 to)
{
    polygon kept = {.count = 0};
    for (uint32_t i = 0; i < subject->count && kept.count + 2 <= COOK_LENGTH(kept.points); i++) {
        const cook_vec2 start = subject->points[i];
        const cook_vec2 end = subject->points[(i + 1) % subject->count];
        const double start_side = cross(from, to, start);
        const double end_side = cross(from, to, end);
        if (start_side >= 0) {
            kept.points[kept.count++] = start;
        }
        if (start_side * end_side < 0) {
            const double fraction = start_side / (start_side - end_side);
            kept.points[kept.count++] =
                (cook_vec2){start.x + (end.x - start.x) * fraction, start.y + (end.y - start.y) * fraction};
        }
    }
    return kept;
}

static void add_piece(cook_context *cook, change_shapes *shapes, const polygon *piece)
{
    double area = 0;
    for (uint32_t i = 2; i < piece->count; i++) {
        area += cross(piece->points[0], piece->points[i - 1], piece->points[i]) / 2;
    }
    if (area < LEAST_AREA) {
        return;
    }
    shapes->amount += area;
    COOK_PUSH(cook, shapes->sizes, piece->count);
    for (uint32_t i = 0; i < piece->count; i++) {
        COOK_PUSH(cook, shapes->points, (cubby_vec3){(float)piece->points[i].x, (float)piece->points[i].y, 0});
    }
}

uint64_t cook_hash_materials(const cubby_level *level, cubby_mask materials, bool only_solid)
{
    uint64_t hash = 0;
    cubby_material material;
    for (uint32_t i = 0; i < 64 && (materials >> i) != 0; i++) {
        if (((materials >> i) & 1U) != 0 && cubby_get_material(level, i, &material) &&
            (material.solid || !only_solid)) {
            hash += cook_hash(material.name, strlen(material.name), 0);
        }
    }
    return hash;
}

static uint64_t hash_solids(const cubby_level *level, const cubby_cell2 *cell)
{
    return cell->outside ? 0 : cook_hash_materials(level, cell->materials, true);
}

// Floods the cells of the other level that share any point with one solid cell.
static void overlay_cell(overlay *work, uint32_t index, const cubby_cell2 *cell)
{
    const polygon outline = polygon_of(cell);
    work->queue.count = 0;
    COOK_PUSH(work->cook, work->queue, cubby_locate2(work->other, cell->vertices[0], CUBBY_NONE));
    for (size_t next = 0; next < work->queue.count; next++) {
        const uint32_t met = work->queue.items[next];
        cubby_cell2 other;
        if (!cubby_get_cell2(work->other, met, NULL, &other) || work->visits[met] == index + 1) {
            continue;
        }
        work->visits[met] = index + 1;
        const polygon bounds = polygon_of(&other);
        polygon piece = outline;
        for (uint32_t i = 0; i < bounds.count; i++) {
            piece = clip(&piece, bounds.points[i], bounds.points[(i + 1) % bounds.count]);
        }
        for (uint32_t i = 0; piece.count > 0 && i < other.vertex_count; i++) {
            COOK_PUSH(work->cook, work->queue, other.neighbours[i]);
        }
        const uint64_t solids = hash_solids(work->other, &other);
        if (solids == 0) {
            add_piece(work->cook, work->gained, &piece);
        } else if (work->altered != NULL && solids != hash_solids(work->level, cell)) {
            add_piece(work->cook, work->altered, &piece);
        }
    }
}

static void overlay_levels(overlay work)
{
    work.visits = COOK_NEW(work.cook, uint32_t, cubby_get_level_info(work.other).cell_count);
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(work.level, i, NULL, &cell); i++) {
        if (hash_solids(work.level, &cell) != 0) {
            overlay_cell(&work, i, &cell);
        }
    }
}

static cubby_mask mask_of(uint32_t material)
{
    return material < 64 ? (cubby_mask)1 << material : 0;
}

static uint64_t hash_contents(const cubby_level *level, const cubby_cub *cub)
{
    uint64_t contents = cook_hash_materials(level, mask_of(cub->material), false);
    for (uint32_t index = cub->first_cell; index < cub->first_cell + cub->cell_count; index++) {
        cubby_cell3 cell;
        cubby_get_cell3(level, index, NULL, &cell);
        for (uint32_t i = 0; i < cell.side_count; i++) {
            cubby_side3 side;
            cubby_get_side3(level, cell.first_side + i, NULL, &side);
            const uint32_t traits[] = {side.kind, side.gate != CUBBY_NONE, side.blocked, i};
            contents += cook_hash(traits, sizeof traits, cook_hash_materials(level, mask_of(side.material), false));
        }
    }
    return contents;
}

static void add_cub(cook_context *cook, change_shapes *shapes, const cubby_level *level, const cubby_cub *cub)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    shapes->amount += cub->volume;
    shapes->count++;
    for (uint32_t index = cub->first_cell; index < cub->first_cell + cub->cell_count; index++) {
        cubby_cell3 cell;
        cubby_get_cell3(level, index, NULL, &cell);
        for (uint32_t i = 0; i < cell.side_count; i++) {
            cubby_side3 side;
            cubby_get_side3(level, cell.first_side + i, NULL, &side);
            for (uint32_t corner = 0; corner < 3 * side.triangle_count; corner++) {
                COOK_PUSH(cook, shapes->points, vertices[side.triangles[corner]]);
            }
            for (uint32_t triangle = 0; triangle < side.triangle_count; triangle++) {
                COOK_PUSH(cook, shapes->sizes, 3);
            }
        }
    }
}

// The box and the volume, which a new neighbour does not change though it may cut a side in pieces.
static bool has_same_shape(const cubby_cub *one, const cubby_cub *other, double tolerance)
{
    const triple size = triple_subtract(triple_from3(one->maximum), triple_from3(one->minimum));
    const double surface = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    return !cook_has_moved(one->minimum, other->minimum, tolerance) &&
           !cook_has_moved(one->maximum, other->maximum, tolerance) &&
           fabsf(one->volume - other->volume) <= tolerance * surface + 1e-5 * fabsf(one->volume);
}

// Cubs are sorted along a slanted direction, on which those of a grid do not line up. Its components add up to 1.
static double slanted_place(const cubby_cub *cub)
{
    return triple_dot(triple_from3(cub->minimum), (triple){0.43016, 0.32472, 0.24512});
}

typedef struct placed_cub {
    double place;
    uint32_t index;
} placed_cub;

static int compare_places(const void *left, const void *right, const void *user)
{
    (void)user;
    const double difference = ((const placed_cub *)left)->place - ((const placed_cub *)right)->place;
    return (difference > 0) - (difference < 0);
}

static placed_cub *sort_cubs(cook_context *cook, const cubby_level *level, uint32_t count)
{
    placed_cub *sorted = COOK_NEW(cook, placed_cub, count);
    cubby_cub cub;
    for (uint32_t i = 0; i < count && cubby_get_cub(level, i, &cub); i++) {
        sorted[i] = (placed_cub){slanted_place(&cub), i};
    }
    cook_sort(cook, sorted, count, sizeof *sorted, compare_places, NULL);
    return sorted;
}

static void match_cubs(cook_context *cook, const cubby_level *before, const cubby_level *after, double tolerance,
                       change_geometry *changes)
{
    const uint32_t counts[] = {cubby_get_space_info3(before).cub_count, cubby_get_space_info3(after).cub_count};
    const placed_cub *olds = sort_cubs(cook, before, counts[0]);
    const placed_cub *news = sort_cubs(cook, after, counts[1]);
    bool *is_matched = COOK_NEW(cook, bool, counts[0]);
    cubby_cub cub;
    for (uint32_t first = 0, i = 0; i < counts[1] && cubby_get_cub(after, news[i].index, &cub); i++) {
        while (first < counts[0] &&
               (is_matched[olds[first].index] || olds[first].place < news[i].place - 2 * tolerance)) {
            first++;
        }
        cubby_cub old;
        bool is_found = false;
        for (uint32_t j = first; !is_found && j < counts[0] && olds[j].place <= news[i].place + 2 * tolerance; j++) {
            is_found = !is_matched[olds[j].index] && cubby_get_cub(before, olds[j].index, &old) &&
                       has_same_shape(&old, &cub, tolerance);
            is_matched[olds[j].index] |= is_found;
        }
        if (!is_found || hash_contents(before, &old) != hash_contents(after, &cub)) {
            add_cub(cook, &changes->areas[is_found ? CHANGE_ALTERED : CHANGE_ADDED], after, &cub);
        }
    }
    for (uint32_t i = 0; cubby_get_cub(before, i, &cub); i++) {
        if (!is_matched[i]) {
            add_cub(cook, &changes->areas[CHANGE_REMOVED], before, &cub);
        }
    }
}

change_geometry cook_check_compare_geometry(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                            double tolerance)
{
    change_geometry changes = {0};
    if (cubby_get_level_info(after).dimensions == 3) {
        match_cubs(cook, before, after, tolerance, &changes);
        return changes;
    }
    cook_compare_lines(cook, before, after, false, changes.walls);
    cook_compare_lines(cook, before, after, true, changes.platforms);
    change_shapes *areas = changes.areas;
    overlay_levels((overlay){.cook = cook,
                             .level = after,
                             .other = before,
                             .gained = &areas[CHANGE_ADDED],
                             .altered = &areas[CHANGE_ALTERED]});
    overlay_levels((overlay){.cook = cook, .level = before, .other = after, .gained = &areas[CHANGE_REMOVED]});
    return changes;
}
