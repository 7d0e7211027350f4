// Joins a terrain's floors into spans.
#include "cooker/nav/jump/spans.h"

#include "runtime/internal.h"

#include <string.h>

// A body that is wedged against a steep slope stands, but cannot walk.
static bool is_fixed_floor(const terrain_surface *surface)
{
    const jump_box box = surface->box;
    const bool is_steep = box.y.high - box.y.low > (box.x.high - box.x.low) * (PLATFORMER_SLOPE + 0.002);
    return surface->kind == SURFACE_FLOOR && surface->lift == CUBBY_NONE && !is_steep;
}

static void cut_out_springs(jump_terrain *terrain)
{
    COOK_ARRAY(terrain_surface) kept = {0};
    jump_ranges parts = {0};
    for (size_t i = 0; i < terrain->surfaces.count; i++) {
        const terrain_surface *whole = &terrain->surfaces.items[i];
        cook_reset_ranges(terrain->cook, &parts, is_fixed_floor(whole) ? whole->box.x : JUMP_NO_RANGE);
        cook_look_at_terrain(terrain, whole->box);
        for (size_t j = 0; j < terrain->near_zones.count; j++) {
            const terrain_zone *zone = &terrain->zones.items[terrain->near_zones.items[j]];
            cook_remove_range(terrain->cook, &parts, zone->kind == ZONE_SPRING ? zone->box.x : JUMP_NO_RANGE);
        }
        for (size_t j = 0; j < parts.count; j++) {
            terrain_surface part = *whole;
            const jump_range x = parts.items[j];
            part.box = (jump_box){
                x, range_around(range_at(surface_height(whole, x.low)), range_at(surface_height(whole, x.high)))};
            COOK_PUSH(terrain->cook, kept, part);
        }
    }
    terrain->surfaces.items = kept.items;
    terrain->surfaces.count = kept.count;
    cook_index_terrain(terrain);
}

// The floor that goes on from the right end of another, or CUBBY_NONE. Nothing steps up onto a platform.
static uint32_t find_next_floor(jump_terrain *terrain, const terrain_surface *floor, double step)
{
    const double x = floor->box.x.high;
    const double y = surface_height(floor, x);
    const double seam = terrain->slice + 4 * terrain->slack;
    cook_look_at_terrain(terrain,
                         (jump_box){range_grown(range_at(x), terrain->slack), range_grown(range_at(y), step + seam)});
    uint32_t best = CUBBY_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        const terrain_surface *next = &terrain->surfaces.items[terrain->near_surfaces.items[i]];
        const double rise = y - surface_height(next, x);
        const bool is_sloped = next->box.y.low != next->box.y.high || floor->box.y.low != floor->box.y.high;
        const bool can_step = !(rise > 0 ? next : floor)->is_one_way;
        const bool is_near = fabs(rise) <= (can_step ? step : 0) + (is_sloped ? seam : 0);
        const double distance = fabs(rise) + (x - next->box.x.low) / 1024;
        if (next->box.x.high > x && next->box.x.low >= floor->box.x.low && is_near && distance < least) {
            best = terrain->near_surfaces.items[i];
            least = distance;
        }
    }
    return best;
}

static void add_span(jump_spans *spans, uint32_t first, const uint32_t *next)
{
    const jump_terrain *terrain = spans->terrain;
    jump_span span = {JUMP_NO_RANGE, (uint32_t)spans->members.count, 0};
    for (uint32_t surface = first; surface != CUBBY_NONE; surface = next[surface]) {
        span.x = range_around(span.x, terrain->surfaces.items[surface].box.x);
    }
    span.x = range_grown(span.x, -4 * terrain->slack);
    if (range_is_empty(span.x)) {
        return;
    }
    for (uint32_t surface = first; surface != CUBBY_NONE; surface = next[surface]) {
        COOK_PUSH(terrain->cook, spans->members, surface);
        spans->span_of[surface] = (uint32_t)spans->spans.count;
        span.count++;
    }
    COOK_PUSH(terrain->cook, spans->spans, span);
}

jump_spans cook_find_spans(jump_terrain *terrain, double step)
{
    cut_out_springs(terrain);
    const size_t count = terrain->surfaces.count;
    jump_spans spans = {terrain, .span_of = COOK_NEW(terrain->cook, uint32_t, count)};
    uint32_t *next = COOK_NEW(terrain->cook, uint32_t, count);
    bool *is_led_to = COOK_NEW(terrain->cook, bool, count);
    memset(spans.span_of, 0xFF, count * sizeof *spans.span_of);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t found = find_next_floor(terrain, &terrain->surfaces.items[i], step);
        next[i] = found != CUBBY_NONE && !is_led_to[found] ? found : CUBBY_NONE;
        if (found != CUBBY_NONE) {
            is_led_to[found] = true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_led_to[i]) {
            add_span(&spans, i, next);
        }
    }
    return spans;
}

// Where neighbours overlap, the body rests on the higher.
const terrain_surface *cook_span_surface(const jump_spans *spans, uint32_t span, double x)
{
    const terrain_surface *surfaces = spans->terrain->surfaces.items;
    const uint32_t *members = &spans->members.items[spans->spans.items[span].first];
    const uint32_t count = spans->spans.items[span].count;
    uint32_t low = 0;
    for (uint32_t high = count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const bool is_left = surfaces[members[middle]].box.x.high < x;
        low = is_left ? middle + 1 : low;
        high = is_left ? high : middle;
    }
    const terrain_surface *found = &surfaces[members[low]];
    const terrain_surface *next = low + 1 < count ? &surfaces[members[low + 1]] : found;
    return next->box.x.low <= x && surface_height(next, x) < surface_height(found, x) ? next : found;
}

cubby_vec2 cook_span_point(const jump_spans *spans, uint32_t span, double x)
{
    const float on_span = (float)range_clamp(spans->spans.items[span].x, x);
    return (cubby_vec2){on_span, (float)surface_height(cook_span_surface(spans, span, on_span), on_span)};
}

uint32_t cook_span_under(const jump_spans *spans, cubby_vec2 position)
{
    jump_terrain *terrain = spans->terrain;
    cook_look_at_terrain(terrain, (jump_box){range_grown(range_at(position.x), terrain->slack),
                                             range_grown(range_at(position.y), 4 * terrain->slack)});
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        if (spans->span_of[terrain->near_surfaces.items[i]] != CUBBY_NONE) {
            return spans->span_of[terrain->near_surfaces.items[i]];
        }
    }
    return CUBBY_NONE;
}
