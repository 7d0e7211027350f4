// Every bullet's first stretch is cast in a batch. Most meet nothing and are done; the rest are followed one by one.
#include "runtime/shape/body/buckets.h"

#include "cubby/bullet.h"

enum {
    BULLET_BATCH = 64,
};

typedef struct bullet_step {
    shape_query query;
    cubby_bullet_options options;
    float seconds;
    cubby_bullet_hit2 *hits2; // one of these two is NULL
    cubby_bullet_hit3 *hits3;
    size_t capacity;
    size_t hit_count;
} bullet_step;

static bullet_step begin_bullet_step(const cubby_level *level, uint32_t dimensions, float seconds,
                                     const cubby_bullet_options *options, const cubby_filter *filter, size_t capacity)
{
    bullet_step step = {.seconds = seconds, .capacity = capacity};
    if (options != NULL) {
        step.options = *options;
    }
    step.query =
        (shape_query){.level = level, .filter = filter, .scratch = step.options.scratch, .dimensions = dimensions};
    return step;
}

// Counts a bullet's delay down, if it is not fired in this step. NaN counts as fired, so that it gets reported.
static bool bullet_is_in_flight(bool stopped, float *delay, float seconds)
{
    const bool is_waiting = *delay > seconds;
    if (is_waiting && !stopped) {
        *delay -= seconds;
    }
    return !stopped && !is_waiting;
}

static void list_bullet_hit(bullet_step *step, const cubby_hit3 *hit, size_t bullet, double time, bool bounced)
{
    if (step->hit_count < step->capacity && step->hits2 != NULL) {
        step->hits2[step->hit_count] = (cubby_bullet_hit2){hit2_from3(hit), (uint32_t)bullet, (float)time, bounced, 0};
    } else if (step->hit_count < step->capacity && step->hits3 != NULL) {
        step->hits3[step->hit_count] = (cubby_bullet_hit3){*hit, (uint32_t)bullet, (float)time, bounced, 0};
    }
    step->hit_count++;
}

static void strike_bodies_with_bullet(bullet_step *step, const cubby_bullet3 *bullet, cubby_hit3 *hit)
{
    const cubby_status status = cubbyi_admit_body_query(&step->query, step->options.bodies);
    if (status != CUBBY_OK) {
        *hit = refused_shape_hit(&step->query, status);
    }
    const cubby_body_filter filter = {&bullet->shooter, bullet->spares_shooter ? 1U : 0U, step->options.groups, {0}};
    cubbyi_strike_bodies(&step->query, step->options.bodies, &filter, hit);
}

// Flies a bullet to the end of the step, given the end of its first stretch and what the level does to that.
static void follow_bullet(bullet_step *step, cubby_bullet3 *bullet, size_t index, cubby_vec3 end, cubby_hit3 hit)
{
    shape_query *query = &step->query;
    const double restitution = step->options.restitution > 0 ? step->options.restitution : 1;
    double time = bullet->delay;
    bullet->delay = 0;
    query->from = triple_from3(bullet->position);
    query->to = triple_from3(end);
    query->cell = bullet->cell;
    for (;;) {
        if (step->options.bodies != NULL) {
            strike_bodies_with_bullet(step, bullet, &hit);
        }
        bullet->position = hit.point;
        bullet->cell = hit.cell;
        if (!hit.hit) {
            bullet->escaped = in_3d(query->dimensions) && hit.cell == CUBBY_NONE;
            bullet->stopped = bullet->escaped;
            return;
        }
        time += (step->seconds - time) * hit.fraction;
        bullet->stopped = bullet->bounces == 0 || hit.body != CUBBY_NONE || hit.start_solid || hit.status != CUBBY_OK;
        list_bullet_hit(step, &hit, index, time, !bullet->stopped);
        if (bullet->stopped) {
            return;
        }
        const triple normal = triple_from3(hit.normal);
        const triple velocity = triple_from3(bullet->velocity);
        const double into = smaller_double(triple_dot(velocity, normal), 0) / triple_dot(normal, normal);
        bullet->velocity = triple_to3(triple_step(velocity, normal, -(1 + restitution) * into));
        bullet->bounces--;
        query->from = triple_from3(hit.point);
        query->cell = hit.cell;
        // Rounding must not turn a very short stretch back into the wall, and spend another bounce on it.
        const triple target = triple_step(query->from, triple_from3(bullet->velocity), step->seconds - time);
        query->to = triple_rounded(target);
        if (triple_dot(triple_subtract(query->to, query->from), normal) < 0) {
            query->to = triple_rounded(triple_step(target, normal, float_spacing_at(target, &query->shape)));
        }
        hit = cubbyi_cast_shape_center(query, query->to);
    }
}

static void finish_bullet2(bullet_step *step, cubby_bullet2 *bullet, size_t index, cubby_vec2 end,
                           const cubby_hit2 *hit)
{
    if (hit->hit || step->options.bodies != NULL) {
        cubby_bullet3 wide = {vec3_from2(bullet->position),
                              vec3_from2(bullet->velocity),
                              bullet->delay,
                              bullet->cell,
                              bullet->shooter,
                              bullet->bounces,
                              bullet->spares_shooter,
                              false,
                              false,
                              {0}};
        follow_bullet(step, &wide, index, vec3_from2(end), hit3_from2(hit));
        *bullet = (cubby_bullet2){vec2_from3(wide.position),
                                  vec2_from3(wide.velocity),
                                  0,
                                  wide.cell,
                                  wide.shooter,
                                  wide.bounces,
                                  wide.spares_shooter,
                                  wide.stopped,
                                  0};
    } else {
        bullet->position = hit->point;
        bullet->cell = hit->cell;
        bullet->delay = 0;
    }
}

size_t cubby_advance_bullets2(const cubby_level *level, cubby_bullet2 *bullets, size_t count, float seconds,
                              const cubby_bullet_options *options, const cubby_filter *filter, cubby_bullet_hit2 *hits,
                              size_t capacity)
{
    bullet_step step = begin_bullet_step(level, 2, seconds, options, filter, capacity);
    step.hits2 = hits;
    cubby_ray2 rays[BULLET_BATCH];
    cubby_hit2 answers[BULLET_BATCH];
    size_t indices[BULLET_BATCH];
    for (size_t next = 0; next < count;) {
        size_t batch = 0;
        for (; next < count && batch < BULLET_BATCH; next++) {
            cubby_bullet2 *bullet = &bullets[next];
            if (bullet_is_in_flight(bullet->stopped, &bullet->delay, seconds)) {
                const cubby_vec2 from = bullet->position;
                const float time = seconds - bullet->delay;
                const cubby_vec2 to = {from.x + bullet->velocity.x * time, from.y + bullet->velocity.y * time};
                rays[batch] = (cubby_ray2){from, to, bullet->cell};
                indices[batch++] = next;
            }
        }
        if (batch == 0) {
            break;
        }
        cubby_raycast_batch2(level, rays, batch, filter, answers);
        for (size_t i = 0; i < batch; i++) {
            finish_bullet2(&step, &bullets[indices[i]], indices[i], rays[i].to, &answers[i]);
        }
    }
    return step.hit_count;
}

size_t cubby_advance_bullets3(const cubby_level *level, cubby_bullet3 *bullets, size_t count, float seconds,
                              const cubby_bullet_options *options, const cubby_filter *filter, cubby_bullet_hit3 *hits,
                              size_t capacity)
{
    bullet_step step = begin_bullet_step(level, 3, seconds, options, filter, capacity);
    step.hits3 = hits;
    cubby_ray3 rays[BULLET_BATCH];
    cubby_hit3 answers[BULLET_BATCH];
    size_t indices[BULLET_BATCH];
    for (size_t next = 0; next < count;) {
        size_t batch = 0;
        for (; next < count && batch < BULLET_BATCH; next++) {
            cubby_bullet3 *bullet = &bullets[next];
            if (bullet_is_in_flight(bullet->stopped, &bullet->delay, seconds)) {
                const triple to = triple_step(triple_from3(bullet->position), triple_from3(bullet->velocity),
                                              seconds - bullet->delay);
                rays[batch] = (cubby_ray3){bullet->position, triple_to3(to), bullet->cell};
                indices[batch++] = next;
            }
        }
        if (batch == 0) {
            break;
        }
        cubby_raycast_batch3(level, rays, batch, filter, answers);
        for (size_t i = 0; i < batch; i++) {
            follow_bullet(&step, &bullets[indices[i]], indices[i], rays[i].to, answers[i]);
        }
    }
    return step.hit_count;
}
