#include "cooker/inspect/view/first_person.h"

enum {
    SAMPLES = 2, // along each side of a pixel
    HEADINGS = 72,
};

typedef struct tracer {
    const cubby_level *level;
    const view_camera *camera;
    cook_vec3 up; // the level's
    cook_vec3 forward;
    cook_vec3 right;
    cook_vec3 down;
    double focal_length; // in pixels
    double reach;        // past every wall
    double cub_size;
    view_color colors[64];
} tracer;

static double reach_of(const cubby_level *level)
{
    const cubby_level_info info = cubby_get_level_info(level);
    return 1.01 * cook_length3(cook_subtract3(cook_widen3(info.maximum), cook_widen3(info.minimum)));
}

// A unit vector at right angles to `axis`, as near to `wanted` as can be.
static cook_vec3 square_to(cook_vec3 axis, cook_vec3 wanted)
{
    const cook_vec3 candidates[] = {wanted, {1, 0, 0}, {0, 0, 1}};
    cook_vec3 rest = {0};
    for (size_t i = 0; i < COOK_LENGTH(candidates) && cook_length3(rest) < 1e-3; i++) {
        rest = cook_subtract3(candidates[i], cook_scale3(axis, cook_dot3(axis, candidates[i])));
    }
    return cook_normalize3(rest);
}

static cubby_vec3 step_from(cubby_vec3 start, cook_vec3 direction, double distance)
{
    return view_narrow(cook_add3(cook_widen3(start), cook_scale3(direction, distance)));
}

cubby_vec3 view_default_eye(const cubby_level *level, uint32_t *cell)
{
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(level, i, &object); i++) {
        const uint32_t hint = cubby_locate_in_cub(level, object.center, object.cub);
        const cubby_point_info there = cubby_test_point3(level, object.center, hint, NULL);
        if ((object.roles & CUBBY_ROLE_SPAWN) != 0 && !there.solid && !there.outside) {
            *cell = there.cell;
            return object.center;
        }
    }
    cubby_cub largest = {0};
    cubby_cub cub;
    for (uint32_t i = 0; cubby_get_cub(level, i, &cub); i++) {
        largest = cub.volume > largest.volume ? cub : largest;
    }
    *cell = largest.first_cell;
    return largest.center;
}

cubby_vec3 view_default_target(const cubby_level *level, cubby_vec3 eye, uint32_t cell)
{
    const cook_vec3 up = cook_normalize3(cook_widen3(cubby_get_level_info(level).up));
    const cook_vec3 east = square_to(up, (cook_vec3){1, 0, 0});
    const cook_vec3 north = cook_cross3(up, east);
    cubby_vec3 target = eye;
    float farthest = -1;
    for (uint32_t i = 0; i < HEADINGS; i++) {
        const cook_vec2 turn = cook_direction(360.0 * i / HEADINGS);
        const cook_vec3 heading = cook_add3(cook_scale3(east, turn.x), cook_scale3(north, turn.y));
        const cubby_ray3 ray = {eye, step_from(eye, heading, reach_of(level)), cell};
        const cubby_hit3 hit = cubby_raycast3(level, &ray, NULL);
        // The open sky shows nothing of the level.
        const float depth = hit.hit ? hit.fraction : 0;
        if (depth > farthest) {
            farthest = depth;
            target = ray.to;
        }
    }
    return target;
}

static cook_vec3 channels_of(view_color color)
{
    return (cook_vec3){(color >> 24) & 0xFF, (color >> 16) & 0xFF, (color >> 8) & 0xFF};
}

static cook_vec3 between(cook_vec3 from, cook_vec3 to, double fraction)
{
    return cook_add3(cook_scale3(from, 1 - fraction), cook_scale3(to, fraction));
}

// A lamp at the eye, light from above, haze, and a shade for each cell so that their borders show.
static cook_vec3 shade(const tracer *trace, const cubby_ray3 *ray, const cubby_hit3 *hit)
{
    const cook_vec3 direction = cook_normalize3(cook_subtract3(cook_widen3(ray->to), cook_widen3(ray->from)));
    if (!hit->hit) {
        return between(channels_of(0x0B1226FF), channels_of(0x3C6AA8FF), 0.5 + 0.5 * cook_dot3(direction, trace->up));
    }
    const cook_vec3 normal = cook_widen3(hit->normal);
    const double tint = (double)((hit->cell * 2654435761U) >> 29) / 7;
    const double light = 0.5 + 0.45 * fabs(cook_dot3(normal, direction)) + 0.2 * cook_dot3(normal, trace->up) +
                         0.08 * cook_dot3(normal, trace->right) + 0.12 * tint;
    const cook_vec3 paint = channels_of(hit->gate != CUBBY_NONE ? VIEW_GATE : trace->colors[hit->material % 64]);
    const double distance = hit->fraction * trace->reach;
    return between(cook_scale3(between(paint, channels_of(VIEW_PAPER), 0.3), light), channels_of(0x10151FFF),
                   distance / (distance + 10 * trace->cub_size));
}

static cubby_ray3 ray_through(const tracer *trace, double x, double y)
{
    const cook_vec3 across = cook_add3(cook_scale3(trace->right, x), cook_scale3(trace->down, y));
    const cook_vec3 direction = cook_normalize3(cook_add3(cook_scale3(trace->forward, trace->focal_length), across));
    return (cubby_ray3){trace->camera->eye, step_from(trace->camera->eye, direction, trace->reach),
                        trace->camera->cell};
}

static void trace_image(cook_context *cook, const tracer *trace, view_image *image)
{
    const size_t per_pixel = (size_t)SAMPLES * SAMPLES;
    const size_t count = image->width * per_pixel;
    cubby_ray3 *rays = COOK_NEW(cook, cubby_ray3, count);
    cubby_hit3 *hits = COOK_NEW(cook, cubby_hit3, count);
    uint8_t *pixel = image->pixels;
    for (size_t row = 0; row < image->height; row++) {
        for (size_t i = 0; i < count; i++) {
            const size_t across = i / SAMPLES;
            const size_t down = row * SAMPLES + i % SAMPLES;
            rays[i] = ray_through(trace, ((double)across + 0.5) / SAMPLES - image->width / 2.0,
                                  ((double)down + 0.5) / SAMPLES - image->height / 2.0);
        }
        cubby_raycast_batch3(trace->level, rays, count, NULL, hits);
        for (size_t first = 0; first < count; first += per_pixel) {
            cook_vec3 sum = {0};
            for (size_t i = first; i < first + per_pixel; i++) {
                sum = cook_add3(sum, cook_scale3(shade(trace, &rays[i], &hits[i]), 1.0 / (double)per_pixel));
            }
            *pixel++ = (uint8_t)fmin(fmax(sum.x, 0), 255);
            *pixel++ = (uint8_t)fmin(fmax(sum.y, 0), 255);
            *pixel++ = (uint8_t)fmin(fmax(sum.z, 0), 255);
        }
    }
}

static void mark_objects(view_picture *picture, const tracer *trace, bool with_labels)
{
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(trace->level, i, &object); i++) {
        const cook_vec3 offset = cook_subtract3(cook_widen3(object.center), cook_widen3(trace->camera->eye));
        const double depth = cook_dot3(offset, trace->forward);
        const cubby_ray3 sight = {trace->camera->eye, object.center, trace->camera->cell};
        if (depth < 0.01 * trace->cub_size || !cubby_line_of_sight3(trace->level, &sight, NULL)) {
            continue;
        }
        const cook_vec2 at = {picture->width / 2.0 + cook_dot3(offset, trace->right) * trace->focal_length / depth,
                              picture->height / 2.0 + cook_dot3(offset, trace->down) * trace->focal_length / depth};
        view_begin(picture, "object", (view_style){0xFFD24AFF, VIEW_INK, 1.2});
        view_add_symbol(picture, VIEW_SYMBOL_DIAMOND, at, 5);
        if (with_labels && view_step_is_used(picture)) {
            view_add_text(picture, (cook_vec2){at.x + 10, at.y + 4},
                          object.name[0] != '\0' ? object.name : object.class_name, VIEW_PAPER, VIEW_INK);
        }
    }
}

const view_picture *view_draw_first_person(cook_context *cook, const cubby_level *level, const view_camera *camera,
                                           const view_options *options)
{
    const cubby_space_info3 space = cubby_get_space_info3(level);
    const cook_vec2 half_angle = cook_direction(camera->field_of_view / 2);
    tracer trace = {
        .level = level,
        .camera = camera,
        .up = cook_normalize3(cook_widen3(cubby_get_level_info(level).up)),
        .forward = cook_normalize3(cook_subtract3(cook_widen3(camera->target), cook_widen3(camera->eye))),
        .focal_length = options->width / 2.0 * half_angle.x / half_angle.y,
        .reach = reach_of(level),
        .cub_size = cbrt(fabs(space.volume) / fmax(space.cub_count, 1)),
    };
    trace.down = square_to(trace.forward, cook_scale3(trace.up, -1));
    trace.right = cook_cross3(trace.down, trace.forward);
    for (uint32_t i = 0; i < COOK_LENGTH(trace.colors); i++) {
        trace.colors[i] = view_material_color(level, i);
    }
    view_picture *picture = COOK_NEW(cook, view_picture, 1);
    *picture = (view_picture){.cook = cook, .width = options->width, .height = options->height, .background = VIEW_INK};
    picture->backdrop =
        (view_image){cook_allocate(cook, (size_t)options->width * options->height, 3), options->width, options->height};
    trace_image(cook, &trace, &picture->backdrop);
    if ((options->hidden & VIEW_OBJECTS) == 0) {
        mark_objects(picture, &trace, (options->hidden & VIEW_LABELS) == 0);
    }
    return picture;
}
