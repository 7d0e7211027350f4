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

// Materials are compared by name, since their numbers shift. A set with no solid one hashes to 0.
static uint64_t hash_materials(const cubby_level *level, cubby_mask materials, bool only_solid)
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
    return cell->outside ? 0 : hash_materials(level, cell->materials, true);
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

typedef struct cub_digest {
    uint64_t shape;
    uint64_t contents;
} cub_digest;

static cubby_mask mask_of(uint32_t material)
{
    return material < 64 ? (cubby_mask)1 << material : 0;
}

// The shape is the box and the volume, which a new neighbour does not change though it may cut a side in pieces.
static cub_digest digest_cub(const cubby_level *level, const cubby_cub *cub)
{
    const cubby_vec3 box[] = {cub->minimum, cub->maximum};
    cub_digest digest = {cook_hash(box, sizeof box, 0), hash_materials(level, mask_of(cub->material), false)};
    for (uint32_t index = cub->first_cell; index < cub->first_cell + cub->cell_count; index++) {
        cubby_cell3 cell;
        cubby_get_cell3(level, index, NULL, &cell);
        for (uint32_t i = 0; i < cell.side_count; i++) {
            cubby_side3 side;
            cubby_get_side3(level, cell.first_side + i, NULL, &side);
            const uint32_t traits[] = {side.kind, side.gate != CUBBY_NONE, side.blocked, i};
            digest.contents += cook_hash(traits, sizeof traits, hash_materials(level, mask_of(side.material), false));
        }
    }
    return digest;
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

static void match_cubs(cook_context *cook, const cubby_level *before, const cubby_level *after,
                       change_geometry *changes)
{
    const uint32_t count = cubby_get_space_info3(before).cub_count;
    uint32_t *next_alike = COOK_NEW(cook, uint32_t, count);
    bool *is_matched = COOK_NEW(cook, bool, count);
    cook_table firsts = {0};
    cubby_cub cub;
    for (uint32_t i = count; i-- > 0 && cubby_get_cub(before, i, &cub);) {
        const uint64_t shape = digest_cub(before, &cub).shape;
        next_alike[i] = cook_table_get(&firsts, shape);
        cook_table_set(cook, &firsts, shape, i);
    }
    for (uint32_t i = 0; cubby_get_cub(after, i, &cub); i++) {
        const cub_digest digest = digest_cub(after, &cub);
        uint32_t match = cook_table_get(&firsts, digest.shape);
        cubby_cub old;
        while (cubby_get_cub(before, match, &old) &&
               (is_matched[match] || fabsf(old.volume - cub.volume) > 1e-5F * fabsf(cub.volume))) {
            match = next_alike[match];
        }
        if (match == CUBBY_NONE) {
            add_cub(cook, &changes->areas[CHANGE_ADDED], after, &cub);
            continue;
        }
        is_matched[match] = true;
        if (digest_cub(before, &old).contents != digest.contents) {
            add_cub(cook, &changes->areas[CHANGE_ALTERED], after, &cub);
        }
    }
    for (uint32_t i = 0; cubby_get_cub(before, i, &cub); i++) {
        if (!is_matched[i]) {
            add_cub(cook, &changes->areas[CHANGE_REMOVED], before, &cub);
        }
    }
}

change_geometry cook_check_compare_geometry(cook_context *cook, const cubby_level *before, const cubby_level *after)
{
    change_geometry changes = {0};
    if (cubby_get_level_info(after).dimensions == 3) {
        match_cubs(cook, before, after, &changes);
        return changes;
    }
    change_shapes *areas = changes.areas;
    overlay_levels((overlay){.cook = cook,
                             .level = after,
                             .other = before,
                             .gained = &areas[CHANGE_ADDED],
                             .altered = &areas[CHANGE_ALTERED]});
    overlay_levels((overlay){.cook = cook, .level = before, .other = after, .gained = &areas[CHANGE_REMOVED]});
    return changes;
}
