// Projectiles by the thousand. One call advances them all by a time step, on the batch ray path. A bullet is a point
// that flies straight within a step; change its velocity between steps to curve it.
#ifndef CUBBY_BULLET_H
#define CUBBY_BULLET_H

#include "cubby/body.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_bullet2 {
    cubby_vec2 position;
    cubby_vec2 velocity; ///< in units a second
    /// Seconds from the start of the next step until it is fired, and counted down to 0. Giving each bullet of a
    /// pattern its true moment keeps the pattern the same at any frame rate. Below 0, it was fired that long before.
    float delay;
    uint32_t cell;    ///< the cell that holds `position`, if known
    uint32_t shooter; ///< a body that it passes through, if `spares_shooter`
    uint16_t bounces; ///< how many more walls it bounces off before one stops it
    bool spares_shooter;
    bool stopped; ///< set when it strikes something for the last time; a stopped bullet is passed over
    uint32_t reserved;
} cubby_bullet2;

/// As cubby_bullet2, in 3D.
typedef struct cubby_bullet3 {
    cubby_vec3 position;
    cubby_vec3 velocity;
    float delay;
    uint32_t cell;
    uint32_t shooter;
    uint16_t bounces;
    bool spares_shooter;
    bool stopped;
    bool escaped; ///< it has left by the sky, and is `stopped` with no hit
    uint8_t reserved[3];
} cubby_bullet3;

typedef struct cubby_bullet_hit2 {
    cubby_hit2 hit;  ///< of the straight stretch that ended here; a bullet that could not fly has a `status`
    uint32_t bullet; ///< its place in the array
    float time;      ///< in seconds from the start of the step
    bool bounced;    ///< it flew on
    uint32_t reserved;
} cubby_bullet_hit2;

typedef struct cubby_bullet_hit3 {
    cubby_hit3 hit;
    uint32_t bullet;
    float time;
    bool bounced;
    uint32_t reserved;
} cubby_bullet_hit3;

typedef struct cubby_bullet_options {
    const cubby_bodies *bodies; ///< that stop bullets; NULL for none
    cubby_scratch *scratch;     ///< needed with `bodies`
    uint32_t groups;            ///< only bodies in one of these groups; 0 for all
    float restitution;          ///< the part of its speed into a wall that a bullet bounces back with; 0 for all of it
    uint32_t reserved[6];
} cubby_bullet_options;

/// Advances `count` bullets by `seconds`. Lists their hits, by bullet and then by time, and returns how many there
/// were, even if that is more than `capacity`; the bullets advance in full either way. Threads may share out an array,
/// each with its own scratch. Uses under 40 KB of stack.
CUBBY_API size_t cubby_advance_bullets2(const cubby_level *level, cubby_bullet2 *bullets, size_t count, float seconds,
                                        const cubby_bullet_options *options, const cubby_filter *filter,
                                        cubby_bullet_hit2 *hits, size_t capacity);
CUBBY_API size_t cubby_advance_bullets3(const cubby_level *level, cubby_bullet3 *bullets, size_t count, float seconds,
                                        const cubby_bullet_options *options, const cubby_filter *filter,
                                        cubby_bullet_hit3 *hits, size_t capacity);

CUBBY_END_DECLARATIONS

#endif
