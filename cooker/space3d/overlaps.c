// Finds cubs that share space. They cook, but a point there has two answers, so the designer should know.
#include "cooker/space3d/cooked.h"
#include "cooker/space3d/mesh.h"

// Cells are shrunk by this share first, so that touching and the bulge of a warped wall do not count.
#define OVERLAP_SHRINK 0.02

typedef struct overlap_cell {
    volume_points points;
    volume_planes planes;
} overlap_cell;

typedef struct overlap_search {
    const volume_surface *surface;
    const cubby_level *level;
    volume_cub *cubs;
    const blob_cell3 *cells;
    uint32_t current;
    overlap_cell first;
    overlap_cell second;
} overlap_search;

static void read_shrunk_cell(const overlap_search *search, uint32_t index, overlap_cell *cell)
{
    const triple center = triple_from_floats(search->cells[index].center);
    cook_read_cell3(search->surface->cook, search->level, index, &cell->points, &cell->planes);
    for (size_t i = 0; i < cell->points.count; i++) {
        cell->points.items[i] = triple_between(cell->points.items[i], center, OVERLAP_SHRINK);
    }
}

// Whether part of a segment is above all the planes, and if so a point of that part.
static bool segment_enters(const volume_planes *planes, triple from, triple to, triple *inside)
{
    double first = 0;
    double last = 1;
    for (size_t i = 0; i < planes->count && first < last; i++) {
        const double start = volume_height(planes->items[i], from);
        const double end = volume_height(planes->items[i], to);
        if (start <= 0 && end <= 0) {
            return false;
        }
        first = start < 0 ? larger_double(first, start / (start - end)) : first;
        last = end < 0 ? smaller_double(last, start / (start - end)) : last;
    }
    *inside = triple_between(from, to, (first + last) / 2);
    return first < last;
}

static bool edges_enter(const volume_points *points, const volume_planes *planes, triple *inside)
{
    for (size_t i = 0; i < points->count; i++) {
        if (segment_enters(planes, points->items[i], points->items[i - i % 3 + (i + 1) % 3], inside)) {
            return true;
        }
    }
    return false;
}

static bool is_sound(const blob_cell3 *cell)
{
    return cell->flags == 0;
}

static bool are_neighbours(const cubby_level *level, const blob_cell3 *cell, uint32_t other)
{
    for (uint32_t i = 0; i < cell->sides.count; i++) {
        if (level_sides3(level)[cell->sides.first + i].neighbour == other) {
            return true;
        }
    }
    return false;
}

static bool consider_cell(void *user, uint32_t other)
{
    overlap_search *search = user;
    const uint32_t cub = search->cells[search->current].cub;
    const uint32_t other_cub = search->cells[other].cub;
    if (other_cub >= cub || !is_sound(&search->cells[other]) ||
        are_neighbours(search->level, &search->cells[search->current], other)) {
        return true;
    }
    if (search->first.points.count == 0) {
        read_shrunk_cell(search, search->current, &search->first);
    }
    read_shrunk_cell(search, other, &search->second);
    triple inside;
    if (!edges_enter(&search->first.points, &search->second.planes, &inside) &&
        !edges_enter(&search->second.points, &search->first.planes, &inside)) {
        return true;
    }
    cook_warn_of_cub(search->surface, CODE_OVERLAPPING_CUBS, cub, &inside,
                     "To make them one space, add \"carve\": true to the level or to cubby.json. Otherwise move them "
                     "apart, or start queries there from a known cell: neither sees the other's walls.",
                     "shares space with cub %u", other_cub);
    search->cubs[cub].flags |= BLOB_CUB_OVERLAPS;
    search->cubs[other_cub].flags |= BLOB_CUB_OVERLAPS;
    return false;
}

void cook_find_overlaps(const volume_surface *surface, const cubby_level *level, volume_cub *cubs)
{
    const uint32_t cell_count = level_cells3_count(level);
    overlap_search search = {.surface = surface, .level = level, .cubs = cubs, .cells = level_cells3(level)};
    volume_box *boxes = COOK_NEW(surface->cook, volume_box, cell_count);
    for (uint32_t i = 0; i < cell_count; i++) {
        const volume_box box = cooked_cell_box(&search.cells[i]);
        const triple center = triple_from_floats(search.cells[i].center);
        boxes[i] = (volume_box){triple_between(box.minimum, center, OVERLAP_SHRINK),
                                triple_between(box.maximum, center, OVERLAP_SHRINK)};
    }
    volume_tree tree = cook_build_box_tree(surface->cook, boxes, cell_count);
    for (uint32_t i = 0; i < cell_count; i++) {
        if (i % 16384 == 0) {
            cook_progress(surface->cook, "overlaps", (double)i / cell_count);
        }
        if (is_sound(&search.cells[i]) && (cubs[search.cells[i].cub].flags & BLOB_CUB_OVERLAPS) == 0) {
            search.current = i;
            search.first.points.count = 0;
            cook_search_box_tree(&tree, &boxes[i], consider_cell, &search);
        }
    }
    cook_free_box_tree(surface->cook, &tree);
    cook_free(surface->cook, boxes);
}

// With no cell, the smallest cub is taken. So if that has cell 0, naming that cell decides nothing.
bool cook_renumber_overlapping_cells(const cubby_level *level, volume_mesh *mesh)
{
    const blob_cell3 *cells = level_cells3(level);
    const uint32_t count = mesh->cell_count;
    uint32_t smallest = CUBBY_NONE;
    uint32_t flags = 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        const volume_cub *cub = &mesh->cubs[cells[cell].cub];
        flags |= cub->flags;
        if ((cells[cell].flags & BLOB_CELL3_FLAT) == 0 &&
            (smallest == CUBBY_NONE || fabsf((float)cub->volume) < fabsf((float)mesh->cubs[smallest].volume))) {
            smallest = cells[cell].cub;
        }
    }
    const uint32_t first = (flags & BLOB_CUB_OVERLAPS) != 0 ? mesh->cubs[smallest].cells.first : 0;
    if (first == 0) {
        return false;
    }
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        mesh->triangles.items[i].cell = (mesh->triangles.items[i].cell + count - first) % count;
    }
    for (uint32_t cub = 0; cub <= cells[count - 1].cub; cub++) {
        mesh->cubs[cub].cells.first = (mesh->cubs[cub].cells.first + count - first) % count;
    }
    return true;
}
