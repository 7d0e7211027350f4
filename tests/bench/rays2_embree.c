// Each wall is an upright quad, in a scene of the highest build quality.
#include "tests/bench/rays2.h"

#include <embree3/rtcore.h>
#include <math.h>

enum {
    STREAM_RAYS = 256,
    PACKET_RAYS = 16,
};

static void *build_scene(const rays2_world *world)
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    cubby_vec3 *vertices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                   sizeof *vertices, 4 * world->wall_count);
    uint32_t *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof *indices,
                                                world->wall_count);
    for (uint32_t index = 0; index < 4 * world->wall_count; index++) {
        const rays2_wall *wall = &world->walls[index / 4];
        const cubby_vec2 point = index % 4 == 0 || index % 4 == 3 ? wall->start : wall->end;
        // Tall, so that the builder weighs a box by its perimeter in the plane, as rays in the plane would have it.
        vertices[index] = (cubby_vec3){point.x, point.y, index % 4 < 2 ? -1000.0F : 3000.0F};
        indices[index] = index;
    }
    rtcCommitGeometry(quads);
    rtcAttachGeometry(scene, quads);
    rtcReleaseGeometry(quads);
    rtcCommitScene(scene);
    rtcReleaseDevice(device);
    return scene;
}

static void release_scene(void *scene)
{
    rtcReleaseScene(scene);
}

static void load_ray(const cubby_ray2 *ray, struct RTCRayHit *query)
{
    query->ray = (struct RTCRay){.org_x = ray->from.x,
                                 .org_y = ray->from.y,
                                 .dir_x = ray->to.x - ray->from.x,
                                 .dir_y = ray->to.y - ray->from.y,
                                 .tfar = 1,
                                 .mask = UINT32_MAX};
    query->hit.geomID = RTC_INVALID_GEOMETRY_ID;
}

static rays2_answer make_answer(uint32_t geometry, float fraction, float x, float y)
{
    if (geometry == RTC_INVALID_GEOMETRY_ID) {
        return (rays2_answer){1, {0, 0}};
    }
    const float scale = 1 / sqrtf(x * x + y * y);
    return (rays2_answer){fraction, {x * scale, y * scale}};
}

static void cast_singly(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t index = 0; index < count; index++) {
        struct RTCRayHit query;
        load_ray(&rays[index], &query);
        rtcIntersect1(scene, &context, &query);
        answers[index] = make_answer(query.hit.geomID, query.ray.tfar, query.hit.Ng_x, query.hit.Ng_y);
    }
}

static void cast_streams(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit queries[STREAM_RAYS];
    for (size_t first = 0; first < count; first += STREAM_RAYS) {
        const size_t length = count - first < STREAM_RAYS ? count - first : STREAM_RAYS;
        for (size_t index = 0; index < length; index++) {
            load_ray(&rays[first + index], &queries[index]);
        }
        rtcIntersect1M(scene, &context, queries, (unsigned)length, sizeof queries[0]);
        for (size_t index = 0; index < length; index++) {
            const struct RTCRayHit *query = &queries[index];
            answers[first + index] = make_answer(query->hit.geomID, query->ray.tfar, query->hit.Ng_x, query->hit.Ng_y);
        }
    }
}

static void cast_packets(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit16 packet = {0};
    _Alignas(64) int valid[PACKET_RAYS];
    for (size_t first = 0; first < count; first += PACKET_RAYS) {
        for (size_t lane = 0; lane < PACKET_RAYS; lane++) {
            valid[lane] = first + lane < count ? -1 : 0;
            const cubby_ray2 *ray = &rays[valid[lane] != 0 ? first + lane : first];
            packet.ray.org_x[lane] = ray->from.x;
            packet.ray.org_y[lane] = ray->from.y;
            packet.ray.dir_x[lane] = ray->to.x - ray->from.x;
            packet.ray.dir_y[lane] = ray->to.y - ray->from.y;
            packet.ray.tfar[lane] = 1;
            packet.ray.mask[lane] = UINT32_MAX;
            packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
        }
        rtcIntersect16(valid, scene, &context, &packet);
        for (size_t lane = 0; lane < PACKET_RAYS && valid[lane] != 0; lane++) {
            answers[first + lane] = make_answer(packet.hit.geomID[lane], packet.ray.tfar[lane], packet.hit.Ng_x[lane],
                                                packet.hit.Ng_y[lane]);
        }
    }
}

const rays2_peer rays2_embree = {"embree", build_scene, release_scene, {cast_singly, cast_streams, cast_packets}};
