#include "tests/bench/detour.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace
{

constexpr int most_nodes = 65535;
constexpr int most_corners = DT_VERTS_PER_POLYGON;
constexpr int most_contour_corners = 600;
constexpr int smallest_tile = 64;
constexpr int headroom = 3;
constexpr int merged_region_area = 400; // as in Recast's own demo

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

// A square of the grid, in cells.
struct patch {
    int column;
    int row;
    int size;
    int border;
};

} // namespace

struct detour_peer {
    owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(most_nodes);
    std::vector<float> points = std::vector<float>(3 * size_t{most_nodes});
    float reach = 0;
    size_t bytes = 0;
};

namespace
{

bool fill_heightfield(rcContext &context, const detour_grid &grid, const patch &part, rcHeightfield &field)
{
    const int left = part.column - part.border;
    const int top = part.row - part.border;
    const int size = part.size + 2 * part.border;
    const float low[3] = {grid.origin.x + float(left) * grid.cell_size, 0, grid.origin.y + float(top) * grid.cell_size};
    const float high[3] = {low[0] + float(size) * grid.cell_size, 8, low[2] + float(size) * grid.cell_size};
    bool is_built = rcCreateHeightfield(&context, field, size, size, low, high, grid.cell_size, 1);
    for (int row = std::max(top, 0); row < std::min(top + size, grid.rows); row++) {
        for (int column = std::max(left, 0); column < std::min(left + size, grid.columns); column++) {
            if (is_built && grid.is_free[row * grid.columns + column]) {
                is_built = rcAddSpan(&context, field, column - left, row - top, 0, 1, RC_WALKABLE_AREA, 1);
            }
        }
    }
    return is_built;
}

long twice_area(const rcPolyMesh &mesh)
{
    long total = 0;
    for (int polygon = 0; polygon < mesh.npolys; polygon++) {
        const unsigned short *corners = &mesh.polys[polygon * 2 * mesh.nvp];
        const unsigned short *a = &mesh.verts[3 * corners[0]];
        for (int i = 2; i < mesh.nvp && corners[i] != RC_MESH_NULL_IDX; i++) {
            const unsigned short *b = &mesh.verts[3 * corners[i - 1]];
            const unsigned short *c = &mesh.verts[3 * corners[i]];
            total += std::abs(long{b[0] - a[0]} * (c[2] - a[2]) - long{b[2] - a[2]} * (c[0] - a[0]));
        }
    }
    return total;
}

long count_free_cells(const detour_grid &grid, const patch &part)
{
    long count = 0;
    for (int row = part.row; row < std::min(part.row + part.size, grid.rows); row++) {
        const bool *cells = grid.is_free + ptrdiff_t{row} * grid.columns;
        count += std::count(cells + part.column, cells + std::min(part.column + part.size, grid.columns), true);
    }
    return count;
}

// Recast takes minutes over a contour of thousands of corners.
bool are_manageable(const rcContourSet &contours)
{
    return std::all_of(contours.conts, contours.conts + contours.nconts,
                       [](const rcContour &contour) { return contour.nverts <= most_contour_corners; });
}

// Null unless the polygons cover the free cells. Recast straightens the borders between regions, which costs a few.
owned<rcPolyMesh> build_polygons(const detour_grid &grid, const patch &part, bool is_monotone)
{
    rcContext context(false);
    const owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto build_regions = is_monotone ? rcBuildRegionsMonotone : rcBuildRegions;
    const bool is_built = fill_heightfield(context, grid, part, *field) &&
                          rcBuildCompactHeightfield(&context, headroom, 1, *field, *compact) &&
                          rcBuildDistanceField(&context, *compact) &&
                          build_regions(&context, *compact, part.border, 0, merged_region_area) &&
                          rcBuildContours(&context, *compact, 0, 0, *contours) && are_manageable(*contours) &&
                          rcBuildPolyMesh(&context, *contours, most_corners, *mesh);
    const long wanted = 2 * count_free_cells(grid, part);
    if (!is_built || std::abs(twice_area(*mesh) - wanted) > 8 + wanted / 500) {
        mesh.reset();
    }
    return mesh;
}

bool add_tile(detour_peer &peer, const detour_grid &grid, const patch &part)
{
    // Watershed regions give the best polygons, but Recast gets some wrong. Monotone ones are the last resort.
    owned<rcPolyMesh> mesh = build_polygons(grid, part, false);
    if (!mesh && part.size <= smallest_tile) {
        mesh = build_polygons(grid, part, true);
    }
    if (!mesh || mesh->npolys == 0) {
        return mesh != nullptr;
    }
    std::fill_n(mesh->flags, mesh->npolys, 1);
    dtNavMeshCreateParams settings = {};
    settings.verts = mesh->verts;
    settings.vertCount = mesh->nverts;
    settings.polys = mesh->polys;
    settings.polyAreas = mesh->areas;
    settings.polyFlags = mesh->flags;
    settings.polyCount = mesh->npolys;
    settings.nvp = mesh->nvp;
    settings.walkableHeight = headroom;
    settings.walkableClimb = 1;
    settings.tileX = part.column / part.size;
    settings.tileY = part.row / part.size;
    settings.cs = mesh->cs;
    settings.ch = mesh->ch;
    settings.buildBvTree = true;
    dtVcopy(settings.bmin, mesh->bmin);
    dtVcopy(settings.bmax, mesh->bmax);
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&settings, &data, &size)) {
        return false;
    }
    if (dtStatusFailed(peer.mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
        return false;
    }
    peer.bytes += size_t(size);

    return true;
}

bool build_tiles(detour_peer &peer, const detour_grid &grid, int size)
{
    const int tile_count = ((grid.columns + size - 1) / size) * ((grid.rows + size - 1) / size);
    const int tile_bits = int(dtIlog2(dtNextPow2(unsigned(tile_count))));
    const float side = float(size) * grid.cell_size;
    const dtNavMeshParams layout = {
        {grid.origin.x, 0, grid.origin.y}, side, side, tile_count, 1 << std::max(22 - tile_bits, 0)};
    bool is_built = dtStatusSucceed(peer.mesh->init(&layout));
    for (int row = 0; row < grid.rows; row += size) {
        for (int column = 0; is_built && column < grid.columns; column += size) {
            is_built = add_tile(peer, grid, {column, row, size, tile_count > 1 ? 3 : 0});
        }
    }
    return is_built && dtStatusSucceed(peer.query->init(peer.mesh.get(), most_nodes));
}

} // namespace

detour_peer *detour_build(const detour_grid *grid)
{
    for (int size = std::max(grid->columns, grid->rows); size > 0; size = size > 16 ? (size + 1) / 2 : 0) {
        auto peer = std::make_unique<detour_peer>();
        peer->reach = grid->cell_size / 4;
        if (build_tiles(*peer, *grid, size)) {
            return peer.release();
        }
    }
    return nullptr;
}

void detour_free(detour_peer *peer)
{
    delete peer;
}

void *detour_mesh(detour_peer *peer)
{
    return peer->mesh.get();
}

size_t detour_bytes(const detour_peer *peer)
{
    return peer->bytes;
}

float detour_find_path(detour_peer *peer, cubby_vec2 from, cubby_vec2 to)
{
    const float start[3] = {from.x, 1, from.y};
    const float goal[3] = {to.x, 1, to.y};
    const float reach[3] = {peer->reach, 2, peer->reach};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    float nearest[3];
    int count = 0;
    peer->query->findNearestPoly(start, reach, &peer->filter, &first, nearest);
    peer->query->findNearestPoly(goal, reach, &peer->filter, &last, nearest);
    peer->query->findPath(first, last, start, goal, &peer->filter, peer->polygons.data(), &count, most_nodes);
    if (count == 0 || peer->polygons[size_t(count) - 1] != last) {
        return -1;
    }
    float *points = peer->points.data();
    int point_count = 0;
    peer->query->findStraightPath(start, goal, peer->polygons.data(), count, points, nullptr, nullptr, &point_count,
                                  most_nodes);
    float length = 0;
    for (ptrdiff_t i = 1; i < point_count; i++) {
        length += dtVdist2D(&points[3 * i - 3], &points[3 * i]);
    }
    return length;
}
