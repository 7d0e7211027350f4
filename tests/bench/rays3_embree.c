// Embree with its best tree: single rays, and packets of 8 and of 16.
#include "tests/bench/rays3.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct embree_scene {
    RTCDevice device;
    RTCScene scene;
} embree_scene;

static void *create(const rays3_mesh *mesh)
{
    embree_scene *embree = bench_allocate(1, sizeof(embree_scene));
    embree->device = rtcNewDevice(RAYS_EMBREE_OPTIONS);
    embree->scene = rtcNewScene(embree->device);
    rtcSetSceneBuildQuality(embree->scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(cubby_vec3),
                                   mesh->vertex_count),
           mesh->vertices, mesh->vertex_count * sizeof(cubby_vec3));
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices, 0,
                               3 * sizeof(uint32_t), mesh->triangle_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(embree->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(embree->scene);
    return embree;
}

static void destroy(void *scene)
{
    embree_scene *embree = scene;
    rtcReleaseScene(embree->scene);
    rtcReleaseDevice(embree->device);
    free(embree);
}

static void set_ray(struct RTCRayHit *query, const cubby_ray3 *ray)
{
    query->ray = (struct RTCRay){.org_x = ray->from.x,
                                 .org_y = ray->from.y,
                                 .org_z = ray->from.z,
                                 .dir_x = ray->to.x - ray->from.x,
                                 .dir_y = ray->to.y - ray->from.y,
                                 .dir_z = ray->to.z - ray->from.z,
                                 .tfar = 1,
                                 .mask = UINT32_MAX};
    query->hit.geomID = RTC_INVALID_GEOMETRY_ID;
}

static rays3_answer make_answer(unsigned geometry, float fraction, const float *x, const float *y, const float *z)
{
    if (geometry == RTC_INVALID_GEOMETRY_ID) {
        return (rays3_answer){1, {0, 0, 0}};
    }
    const float scale = 1 / sqrtf(*x * *x + *y * *y + *z * *z);
    return (rays3_answer){fraction, {*x * scale, *y * scale, *z * scale}};
}

static rays3_answer read_ray(const struct RTCRayHit *query)
{
    return make_answer(query->hit.geomID, query->ray.tfar, &query->hit.Ng_x, &query->hit.Ng_y, &query->hit.Ng_z);
}

static void cast_singly(const void *scene, const cubby_ray3 *rays, size_t count, rays3_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        struct RTCRayHit query;
        set_ray(&query, &rays[i]);
        rtcIntersect1(((const embree_scene *)scene)->scene, &context, &query);
        answers[i] = read_ray(&query);
    }
}

static void look_singly(const void *scene, const cubby_ray3 *rays, size_t count, rays3_answer *answers)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        struct RTCRayHit query;
        set_ray(&query, &rays[i]);
        rtcOccluded1(((const embree_scene *)scene)->scene, &context, &query.ray);
        answers[i].fraction = query.ray.tfar >= 0;
    }
}

#define DEFINE_PACKETS(name, width, is_sight)                                                                          \
    static void name(const void *scene, const cubby_ray3 *rays, size_t count, rays3_answer *answers)                   \
    {                                                                                                                  \
        struct RTCIntersectContext context;                                                                            \
        rtcInitIntersectContext(&context);                                                                             \
        _Alignas(64) int valid[width];                                                                                 \
        memset(valid, 0xFF, sizeof(valid));                                                                            \
        struct RTCRayHit##width packet = {0};                                                                          \
        for (size_t first = 0; first < count; first += (width)) {                                                      \
            for (size_t i = 0; i < (width); i++) {                                                                     \
                const cubby_ray3 *ray = &rays[first + i];                                                              \
                packet.ray.org_x[i] = ray->from.x;                                                                     \
                packet.ray.org_y[i] = ray->from.y;                                                                     \
                packet.ray.org_z[i] = ray->from.z;                                                                     \
                packet.ray.dir_x[i] = ray->to.x - ray->from.x;                                                         \
                packet.ray.dir_y[i] = ray->to.y - ray->from.y;                                                         \
                packet.ray.dir_z[i] = ray->to.z - ray->from.z;                                                         \
                packet.ray.tfar[i] = 1;                                                                                \
                packet.ray.mask[i] = UINT32_MAX;                                                                       \
                packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;                                                        \
            }                                                                                                          \
            (is_sight) ? rtcOccluded##width(valid, ((const embree_scene *)scene)->scene, &context, &packet.ray)        \
                       : rtcIntersect##width(valid, ((const embree_scene *)scene)->scene, &context, &packet);          \
            for (size_t i = 0; i < (width); i++) {                                                                     \
                answers[first + i] = (is_sight)                                                                        \
                                         ? (rays3_answer){packet.ray.tfar[i] >= 0, {0, 0, 0}}                          \
                                         : make_answer(packet.hit.geomID[i], packet.ray.tfar[i], &packet.hit.Ng_x[i],  \
                                                       &packet.hit.Ng_y[i], &packet.hit.Ng_z[i]);                      \
            }                                                                                                          \
        }                                                                                                              \
    }

DEFINE_PACKETS(cast_packets8, 8, false)
DEFINE_PACKETS(cast_packets16, 16, false)
DEFINE_PACKETS(look_packets8, 8, true)
DEFINE_PACKETS(look_packets16, 16, true)

const rays3_peer rays3_embree_peer = {"embree",
                                      create,
                                      destroy,
                                      {cast_singly, cast_packets8, cast_packets16},
                                      {look_singly, look_packets8, look_packets16}};
