#include "tests/bench/recast.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace
{

constexpr int most_nodes = 65535;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

// Recast has +y up.
std::array<float, 3> turn_upright(bool is_z_up, cubby_vec3 point)
{
    return is_z_up ? std::array<float, 3>{point.x, point.z, -point.y} : std::array<float, 3>{point.x, point.y, point.z};
}

} // namespace

struct recast_peer {
    owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(most_nodes);
    std::vector<float> points = std::vector<float>(3 * size_t{most_nodes});
    std::array<float, 3> reach{};
    size_t bytes = 0;
    bool is_z_up = false;
};

namespace
{

bool rasterize(rcContext &context, const cubby_level *level, bool is_z_up, const rcConfig &config, rcHeightfield &field)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    std::vector<float> points;
    for (size_t i = 0; i < vertex_count; i++) {
        const auto point = turn_upright(is_z_up, vertices[i]);
        points.insert(points.end(), point.begin(), point.end());
    }
    std::vector<uint32_t> mesh(cubby_get_wall_mesh(level, ~cubby_mask{0}, nullptr, 0));
    cubby_get_wall_mesh(level, ~cubby_mask{0}, mesh.data(), mesh.size());
    const std::vector<int> indices(mesh.begin(), mesh.end());
    const int count = int(indices.size() / 3);
    std::vector<unsigned char> areas(indices.size() / 3);
    float low[3];
    float high[3];
    int size[2];
    rcCalcBounds(points.data(), int(vertex_count), low, high);
    rcCalcGridSize(low, high, config.cs, &size[0], &size[1]);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, points.data(), int(vertex_count), indices.data(),
                            count, areas.data());
    return rcCreateHeightfield(&context, field, size[0], size[1], low, high, config.cs, config.ch) &&
           rcRasterizeTriangles(&context, points.data(), int(vertex_count), indices.data(), areas.data(), count, field,
                                config.walkableClimb);
}

bool add_mesh(recast_peer &peer, const cubby_path_options &agent, rcPolyMesh &mesh, const rcPolyMeshDetail &detail)
{
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams settings = {};
    settings.verts = mesh.verts;
    settings.vertCount = mesh.nverts;
    settings.polys = mesh.polys;
    settings.polyAreas = mesh.areas;
    settings.polyFlags = mesh.flags;
    settings.polyCount = mesh.npolys;
    settings.nvp = mesh.nvp;
    settings.detailMeshes = detail.meshes;
    settings.detailVerts = detail.verts;
    settings.detailVertsCount = detail.nverts;
    settings.detailTris = detail.tris;
    settings.detailTriCount = detail.ntris;
    settings.walkableHeight = agent.height;
    settings.walkableRadius = agent.radius;
    settings.walkableClimb = agent.step_height;
    settings.cs = mesh.cs;
    settings.ch = mesh.ch;
    settings.buildBvTree = true;
    dtVcopy(settings.bmin, mesh.bmin);
    dtVcopy(settings.bmax, mesh.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&settings, &data, &size)) {
        return false;
    }
    peer.bytes = size_t(size);
    // Each search clears a table in proportion to its nodes, so it gets no more than it can use.
    return dtStatusSucceed(peer.mesh->init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(peer.query->init(peer.mesh.get(), std::min(mesh.npolys + 4, most_nodes)));
}

} // namespace

// The sizes of regions, edges and details are those of Recast's own demo.
recast_peer *recast_build(const cubby_level *level, const cubby_path_options *agent)
{
    auto peer = std::make_unique<recast_peer>();
    peer->is_z_up = cubby_get_level_info(level).up.z == 1;
    peer->reach = {agent->radius, agent->step_height + agent->radius, agent->radius};
    rcConfig config = {};
    config.cs = agent->radius / 2;
    config.ch = agent->step_height / 4;
    config.walkableSlopeAngle = 45.1F;
    config.walkableHeight = int(std::ceil(agent->height / config.ch));
    config.walkableClimb = 4;
    rcContext context(false);
    const owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!rasterize(context, level, peer->is_z_up, config, *field)) {
        return nullptr;
    }
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *field);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *field);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *field);
    const bool is_built =
        rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *field, *compact) &&
        rcErodeWalkableArea(&context, 2, *compact) && rcBuildDistanceField(&context, *compact) &&
        rcBuildRegions(&context, *compact, 0, 64, 400) && rcBuildContours(&context, *compact, 1.3F, 40, *contours) &&
        rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
        rcBuildPolyMeshDetail(&context, *mesh, *compact, 6 * config.cs, config.ch, *detail) &&
        add_mesh(*peer, *agent, *mesh, *detail);
    return is_built ? peer.release() : nullptr;
}

void recast_free(recast_peer *peer)
{
    delete peer;
}

size_t recast_bytes(const recast_peer *peer)
{
    return peer->bytes;
}

float recast_find_path(recast_peer *peer, cubby_vec3 from, cubby_vec3 to)
{
    const auto start = turn_upright(peer->is_z_up, from);
    const auto goal = turn_upright(peer->is_z_up, to);
    dtPolyRef ends[2] = {0, 0};
    float nearest[2][3];
    int count = 0;
    peer->query->findNearestPoly(start.data(), peer->reach.data(), &peer->filter, &ends[0], nearest[0]);
    peer->query->findNearestPoly(goal.data(), peer->reach.data(), &peer->filter, &ends[1], nearest[1]);
    if (ends[0] == 0 || ends[1] == 0) {
        return -1;
    }
    peer->query->findPath(ends[0], ends[1], nearest[0], nearest[1], &peer->filter, peer->polygons.data(), &count,
                          most_nodes);
    if (count == 0 || peer->polygons[size_t(count) - 1] != ends[1]) {
        return -1;
    }
    float *points = peer->points.data();
    int point_count = 0;
    peer->query->findStraightPath(nearest[0], nearest[1], peer->polygons.data(), count, points, nullptr, nullptr,
                                  &point_count, most_nodes);
    float length = dtVdist2D(start.data(), nearest[0]) + dtVdist2D(goal.data(), nearest[1]);
    for (ptrdiff_t i = 1; i < point_count; i++) {
        length += dtVdist2D(&points[3 * i - 3], &points[3 * i]);
    }
    return length;
}
