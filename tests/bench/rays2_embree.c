// Each wall is an upright quad, in a scene of the highest build quality.
#include "tests/bench/rays2.h"

#include <embree3/rtcore.h>
#include <math.h>

static void *build_scene(const rays2_world *world)
{
    RTCDevice device = rtcNewDevice(RAYS_EMBREE_OPTIONS);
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

static void look_singly(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t index = 0; index < count; index++) {
        struct RTCRayHit query;
        load_ray(&rays[index], &query);
        rtcOccluded1(scene, &context, &query.ray);
        answers[index].fraction = query.ray.tfar >= 0;
    }
}

#define DEFINE_PACKETS(name, width, is_sight)                                                                          \
    static void name(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)                         \
    {                                                                                                                  \
        struct RTCIntersectContext context;                                                                            \
        rtcInitIntersectContext(&context);                                                                             \
        struct RTCRayHit##width packet = {0};                                                                          \
        _Alignas(64) int valid[width];                                                                                 \
        for (size_t first = 0; first < count; first += (width)) {                                                      \
            for (size_t lane = 0; lane < (width); lane++) {                                                            \
                valid[lane] = first + lane < count ? -1 : 0;                                                           \
                const cubby_ray2 *ray = &rays[valid[lane] != 0 ? first + lane : first];                                \
                packet.ray.org_x[lane] = ray->from.x;                                                                  \
                packet.ray.org_y[lane] = ray->from.y;                                                                  \
                packet.ray.dir_x[lane] = ray->to.x - ray->from.x;                                                      \
                packet.ray.dir_y[lane] = ray->to.y - ray->from.y;                                                      \
                packet.ray.tfar[lane] = 1;                                                                             \
                packet.ray.mask[lane] = UINT32_MAX;                                                                    \
                packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;                                                     \
            }                                                                                                          \
            (is_sight) ? rtcOccluded##width(valid, scene, &context, &packet.ray)                                       \
                       : rtcIntersect##width(valid, scene, &context, &packet);                                         \
            for (size_t lane = 0; lane < (width) && valid[lane] != 0; lane++) {                                        \
                answers[first + lane] = (is_sight) ? (rays2_answer){packet.ray.tfar[lane] >= 0, {0, 0}}                \
                                                   : make_answer(packet.hit.geomID[lane], packet.ray.tfar[lane],       \
                                                                 packet.hit.Ng_x[lane], packet.hit.Ng_y[lane]);        \
            }                                                                                                          \
        }                                                                                                              \
    }

DEFINE_PACKETS(cast_packets8, 8, false)
DEFINE_PACKETS(cast_packets16, 16, false)
DEFINE_PACKETS(look_packets8, 8, true)
DEFINE_PACKETS(look_packets16, 16, true)

const rays2_peer rays2_embree = {"embree",
                                 build_scene,
                                 release_scene,
                                 {cast_singly, cast_packets8, cast_packets16},
                                 {look_singly, look_packets8, look_packets16}};
