// Draws a 3D level in the first person, with a few rays for each pixel.
#include "cooker/inspect/view/first_person.h"

enum {
    SAMPLES = 2, // along each side of a pixel
    HEADINGS = 72,
};

typedef struct tracer {
    const cubby_level *level;
    const view_camera *camera;
    triple up; // the level's
    triple forward;
    triple right;
    triple down;
    double focal_length; // in pixels
    double reach;        // past every wall
    double cub_size;
    view_color colors[64];
} tracer;

static double reach_of(const cubby_level *level)
{
    const cubby_level_info info = cubby_get_level_info(level);
    return 1.01 * triple_length(triple_subtract(triple_from3(info.maximum), triple_from3(info.minimum)));
}

// A unit vector at right angles to `axis`, as near to `wanted` as can be.
static triple square_to(triple axis, triple wanted)
{
    const triple candidates[] = {wanted, {1, 0, 0}, {0, 0, 1}};
    triple rest = {0};
    for (size_t i = 0; i < COOK_LENGTH(candidates) && triple_length(rest) < 1e-3; i++) {
        rest = triple_subtract(candidates[i], triple_scale(axis, triple_dot(axis, candidates[i])));
    }
    return triple_unit_quick(rest);
}

static cubby_vec3 step_from(cubby_vec3 start, triple direction, double distance)
{
    return triple_to3(triple_add(triple_from3(start), triple_scale(direction, distance)));
}

cubby_vec3 cook_view_default_eye(const cubby_level *level, uint32_t *cell)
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

cubby_vec3 cook_view_default_target(const cubby_level *level, cubby_vec3 eye, uint32_t cell)
{
    const triple up = triple_unit_quick(triple_from3(cubby_get_level_info(level).up));
    const triple east = square_to(up, (triple){1, 0, 0});
    const triple north = triple_cross(up, east);
    cubby_vec3 target = eye;
    float farthest = -1;
    for (uint32_t i = 0; i < HEADINGS; i++) {
        const cook_vec2 turn = cook_direction(360.0 * i / HEADINGS);
        const triple heading = triple_add(triple_scale(east, turn.x), triple_scale(north, turn.y));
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

static triple channels_of(view_color color)
{
    return (triple){(color >> 24) & 0xFF, (color >> 16) & 0xFF, (color >> 8) & 0xFF};
}

static triple between(triple from, triple to, double fraction)
{
    return triple_add(triple_scale(from, 1 - fraction), triple_scale(to, fraction));
}

// A lamp at the eye, light from above, haze, and a shade for each cell so that their borders show.
static triple shade(const tracer *trace, const cubby_ray3 *ray, const cubby_hit3 *hit)
{
    const triple direction = triple_unit_quick(triple_subtract(triple_from3(ray->to), triple_from3(ray->from)));
    if (!hit->hit) {
        return between(channels_of(0x0B1226FF), channels_of(0x3C6AA8FF), 0.5 + 0.5 * triple_dot(direction, trace->up));
    }
    const triple normal = triple_from3(hit->normal);
    const double tint = (double)((hit->cell * 2654435761U) >> 29) / 7;
    const double light = 0.5 + 0.45 * fabs(triple_dot(normal, direction)) + 0.2 * triple_dot(normal, trace->up) +
                         0.08 * triple_dot(normal, trace->right) + 0.12 * tint;
    const triple paint = channels_of(hit->gate != CUBBY_NONE ? VIEW_GATE : trace->colors[hit->material % 64]);
    const double distance = hit->fraction * trace->reach;
    return between(triple_scale(between(paint, channels_of(VIEW_PAPER), 0.3), light), channels_of(0x10151FFF),
                   distance / (distance + 10 * trace->cub_size));
}

static cubby_ray3 ray_through(const tracer *trace, double x, double y)
{
    const triple across = triple_add(triple_scale(trace->right, x), triple_scale(trace->down, y));
    const triple direction = triple_unit_quick(triple_add(triple_scale(trace->forward, trace->focal_length), across));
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
            triple sum = {0};
            for (size_t i = first; i < first + per_pixel; i++) {
                sum = triple_add(sum, triple_scale(shade(trace, &rays[i], &hits[i]), 1.0 / (double)per_pixel));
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
        const triple offset = triple_subtract(triple_from3(object.center), triple_from3(trace->camera->eye));
        const double depth = triple_dot(offset, trace->forward);
        const cubby_ray3 sight = {trace->camera->eye, object.center, trace->camera->cell};
        if (depth < 0.01 * trace->cub_size || !cubby_line_of_sight3(trace->level, &sight, NULL)) {
            continue;
        }
        const cook_vec2 at = {picture->width / 2.0 + triple_dot(offset, trace->right) * trace->focal_length / depth,
                              picture->height / 2.0 + triple_dot(offset, trace->down) * trace->focal_length / depth};
        cook_view_begin(picture, "object", (view_style){0xFFD24AFF, VIEW_INK, 1.2});
        cook_view_add_symbol(picture, VIEW_SYMBOL_DIAMOND, at, 5);
        if (with_labels && cook_view_step_is_used(picture)) {
            cook_view_add_text(picture, (cook_vec2){at.x + 10, at.y + 4},
                               object.name[0] != '\0' ? object.name : object.class_name, VIEW_PAPER, VIEW_INK);
        }
    }
}

const view_picture *cook_view_draw_first_person(cook_context *cook, const cubby_level *level, const view_camera *camera,
                                                const view_options *options)
{
    const cubby_space_info3 space = cubby_get_space_info3(level);
    const cook_vec2 half_angle = cook_direction(camera->field_of_view / 2);
    tracer trace = {
        .level = level,
        .camera = camera,
        .up = triple_unit_quick(triple_from3(cubby_get_level_info(level).up)),
        .forward = triple_unit_quick(triple_subtract(triple_from3(camera->target), triple_from3(camera->eye))),
        .focal_length = options->width / 2.0 * half_angle.x / half_angle.y,
        .reach = reach_of(level),
        .cub_size = cbrt(fabs(space.volume) / fmax(space.cub_count, 1)),
    };
    trace.down = square_to(trace.forward, triple_scale(trace.up, -1));
    trace.right = triple_cross(trace.down, trace.forward);
    for (uint32_t i = 0; i < COOK_LENGTH(trace.colors); i++) {
        trace.colors[i] = cook_view_material_color(level, i);
    }
    view_picture *picture = COOK_NEW(cook, view_picture, 1);
    *picture = (view_picture){.cook = cook, .width = options->width, .height = options->height, .background = VIEW_INK};
    picture->backdrop =
        (view_image){cook_allocate(cook, (size_t)options->width * options->height, 3), options->width, options->height};
    trace_image(cook, &trace, &picture->backdrop);
    if ((options->hidden & CUBBY_PICTURE_PART_OBJECTS) == 0) {
        mark_objects(picture, &trace, (options->hidden & CUBBY_PICTURE_PART_LABELS) == 0);
    }
    return picture;
}
