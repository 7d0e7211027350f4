// Splits a cub that is concave however its warped portals are folded. Each of its triangles is joined to a point that
// sees them all, and the tetrahedra that this makes are merged while they stay convex. No triangle is cut, so the
// neighbours keep theirs.
#include "cooker/space3d/mesh.h"

enum {
    MOST_SPLIT_TRIANGLES = 64,
};

// A dent shallower than this share of the cub's diagonal is left, since the pieces would cost more than it does.
#define SLIGHT_DENT 0.03

typedef struct cub_splitter {
    volume_surface *surface;
    volume_mesh *mesh;
    blob_range triangles;
    volume_points points;
    volume_planes planes;
    double size;
    triple apex;
    uint32_t across[MOST_SPLIT_TRIANGLES][3]; // the triangle beyond each edge
    uint64_t pieces[MOST_SPLIT_TRIANGLES];    // for each triangle, the set of those in its piece
} cub_splitter;

static const uint32_t *triangle_vertices(const cub_splitter *splitter, uint32_t triangle)
{
    return splitter->mesh->triangles.items[splitter->triangles.first + triangle].vertices;
}

// How far the cub reaches behind a triangle. The plane of a sliver is too uncertain to count.
static double reach_behind(const cub_splitter *splitter, triple a, triple b, triple c)
{
    if (triple_length(volume_triangle_cross(a, b, c)) < splitter->size * splitter->size * 1e-4) {
        return 0;
    }
    return -cook_height_range(volume_triangle_plane(a, b, c), &splitter->points).x;
}

static double reach_behind_diagonal(const cub_splitter *splitter, const volume_panel *panel, uint32_t start)
{
    const volume_surface *surface = splitter->surface;
    const triple from = volume_corner(surface, panel, start);
    const triple to = volume_corner(surface, panel, start + 2);
    return larger_double(reach_behind(splitter, from, volume_corner(surface, panel, start + 1), to),
                         reach_behind(splitter, from, to, volume_corner(surface, panel, start + 3)));
}

static bool is_concave(const cub_splitter *splitter)
{
    const volume_surface *surface = splitter->surface;
    const volume_mesh *mesh = splitter->mesh;
    for (uint32_t i = 0; i < splitter->triangles.count; i++) {
        const volume_panel *panel = &surface->panels.items[mesh->triangles.items[splitter->triangles.first + i].panel];
        const triple *points = &splitter->points.items[3 * i];
        if (reach_behind(splitter, points[0], points[1], points[2]) > splitter->size * SLIGHT_DENT &&
            (panel->corners.count != 4 || panel->twin == CUBBY_NONE ||
             smaller_double(reach_behind_diagonal(splitter, panel, 0), reach_behind_diagonal(splitter, panel, 1)) >
                 splitter->size * SLIGHT_DENT)) {
            return true;
        }
    }
    return false;
}

// The edge of a triangle that runs from one vertex to another, or 3.
static uint32_t find_edge(const uint32_t *vertices, uint32_t from, uint32_t to)
{
    uint32_t edge = 0;
    while (edge < 3 && (vertices[edge] != from || vertices[(edge + 1) % 3] != to)) {
        edge++;
    }
    return edge;
}

// Fails unless every edge has just one partner.
static bool pair_edges(cub_splitter *splitter)
{
    for (uint32_t edge = 0; edge < 3 * splitter->triangles.count; edge++) {
        const uint32_t *vertices = triangle_vertices(splitter, edge / 3);
        uint32_t partners = 0;
        for (uint32_t other = 0; other < splitter->triangles.count; other++) {
            if (find_edge(triangle_vertices(splitter, other), vertices[(edge + 1) % 3], vertices[edge % 3]) < 3) {
                splitter->across[edge / 3][edge % 3] = other;
                partners++;
            }
        }
        if (partners != 1) {
            return false;
        }
    }
    return true;
}

static bool piece_is_above(const cub_splitter *splitter, uint64_t piece, volume_plane plane)
{
    for (size_t i = 0; i < splitter->points.count; i++) {
        if ((piece >> (i / 3) & 1) != 0 && volume_height(plane, splitter->points.items[i]) < -splitter->size * 1e-7) {
            return false;
        }
    }
    return true;
}

static bool piece_is_convex(const cub_splitter *splitter, uint64_t piece)
{
    for (uint32_t i = 0; i < splitter->triangles.count; i++) {
        if ((piece >> i & 1) == 0) {
            continue;
        }
        const triple *points = &splitter->points.items[3 * i];
        for (uint32_t edge = 0; edge < 3; edge++) {
            if ((piece >> splitter->across[i][edge] & 1) == 0 &&
                !piece_is_above(splitter, piece,
                                volume_triangle_plane(points[(edge + 1) % 3], points[edge], splitter->apex))) {
                return false;
            }
        }
        if (!piece_is_above(splitter, piece, splitter->planes.items[i])) {
            return false;
        }
    }
    return true;
}

static bool merge_pieces(cub_splitter *splitter, bool within_panels)
{
    const volume_triangle *triangles = &splitter->mesh->triangles.items[splitter->triangles.first];
    bool has_merged = false;
    for (uint32_t edge = 0; edge < 3 * splitter->triangles.count; edge++) {
        const uint32_t other = splitter->across[edge / 3][edge % 3];
        const uint64_t merged = splitter->pieces[edge / 3] | splitter->pieces[other];
        if (other < edge / 3 || merged == splitter->pieces[other] ||
            (within_panels && triangles[other].panel != triangles[edge / 3].panel) ||
            !piece_is_convex(splitter, merged)) {
            continue;
        }
        for (uint32_t i = 0; i < splitter->triangles.count; i++) {
            splitter->pieces[i] = (merged >> i & 1) != 0 ? merged : splitter->pieces[i];
        }
        has_merged = true;
    }
    return has_merged;
}

// Numbers the pieces as cells, and closes them with a pair of triangles on each edge that lies between two.
static void close_pieces(cub_splitter *splitter)
{
    volume_surface *surface = splitter->surface;
    volume_mesh *mesh = splitter->mesh;
    const uint32_t first = splitter->triangles.first;
    for (uint32_t i = 0; i < splitter->triangles.count; i++) {
        uint32_t leader = 0;
        while ((splitter->pieces[i] >> leader & 1) == 0) {
            leader++;
        }
        mesh->triangles.items[first + i].cell =
            leader == i ? mesh->cell_count++ : mesh->triangles.items[first + leader].cell;
    }
    const uint32_t apex = cook_add_volume_vertex(surface, splitter->apex);
    for (uint32_t edge = 0; edge < 3 * splitter->triangles.count; edge++) {
        const volume_triangle here = mesh->triangles.items[first + edge / 3];
        const uint32_t beyond = mesh->triangles.items[first + splitter->across[edge / 3][edge % 3]].cell;
        if (here.cell < beyond) {
            const uint32_t from = here.vertices[edge % 3];
            const uint32_t to = here.vertices[(edge + 1) % 3];
            const uint32_t index = (uint32_t)mesh->triangles.count;
            COOK_PUSH(surface->cook, mesh->triangles,
                      (volume_triangle){{to, from, apex}, CUBBY_NONE, index + 1, here.cell});
            COOK_PUSH(surface->cook, mesh->triangles, (volume_triangle){{to, apex, from}, CUBBY_NONE, index, beyond});
        }
    }
}

static bool split_cub(cub_splitter *splitter)
{
    splitter->planes.count = 0;
    for (uint32_t i = 0; i < splitter->triangles.count; i++) {
        COOK_PUSH(splitter->surface->cook, splitter->planes,
                  volume_plane_through(splitter->surface, triangle_vertices(splitter, i)));
        splitter->pieces[i] = (uint64_t)1 << i;
    }
    splitter->apex = cook_mean_point(&splitter->points);
    const double room = cook_find_kernel_point(&splitter->planes, splitter->size, &splitter->apex);
    const double least =
        larger_double(splitter->size / 1000, 64 * volume_rounding(cook_bound_points(&splitter->points)));
    if (room < least || !pair_edges(splitter)) {
        return false;
    }
    bool has_merged = true;
    while (has_merged) {
        has_merged = merge_pieces(splitter, true) || merge_pieces(splitter, false);
    }
    close_pieces(splitter);
    return true;
}

// Returns whether it gave the cub's triangles their cells.
static bool split_if_concave(cub_splitter *splitter, uint32_t index)
{
    volume_surface *surface = splitter->surface;
    volume_cub *cub = &splitter->mesh->cubs[index];
    if (cub->flags != 0 || cub->triangles.count > MOST_SPLIT_TRIANGLES) {
        return false;
    }
    splitter->triangles = cub->triangles;
    splitter->points.count = 0;
    for (uint32_t i = 0; i < 3 * cub->triangles.count; i++) {
        COOK_PUSH(surface->cook, splitter->points, surface->vertices.items[triangle_vertices(splitter, i / 3)[i % 3]]);
    }
    splitter->size = volume_box_diagonal(cook_bound_points(&splitter->points));
    if (!is_concave(splitter)) {
        return false;
    }
    cub->flags = BLOB_CUB_CONCAVE;
    if (split_cub(splitter)) {
        return true;
    }
    cook_warn_of_cub(
        surface, CODE_CONCAVE_CUB, index, NULL, "Untwist it, or build it from several convex cubs.",
        "is concave and could not be split: rays and sweeps cope, but paths may not find a way through it");
    return false;
}

void cook_split_concave_cubs(volume_surface *surface, volume_mesh *mesh)
{
    cub_splitter splitter = {.surface = surface, .mesh = mesh};
    for (uint32_t index = 0; index < surface->source->cubs.count; index++) {
        volume_cub *cub = &mesh->cubs[index];
        cub->cells.first = mesh->cell_count;
        if (!split_if_concave(&splitter, index)) {
            for (uint32_t i = 0; i < cub->triangles.count; i++) {
                mesh->triangles.items[cub->triangles.first + i].cell = mesh->cell_count;
            }
            mesh->cell_count++;
        }
        cub->cells.count = mesh->cell_count - cub->cells.first;
    }
    cook_free(surface->cook, splitter.points.items);
    cook_free(surface->cook, splitter.planes.items);
}
