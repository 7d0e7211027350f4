// Moving objects. Each body sits in the bucket of every cell that it touches, so a query tests only those along its
// way. A bucket that grows crowded divides itself, and joins up again as it empties.
//
// A set of bodies is plain bytes of the caller's, with no pointers: save it with memcpy. It belongs to the level that
// it was made for. Many threads may query one, each with its own scratch, while none changes it.
#ifndef CUBBY_BODY_H
#define CUBBY_BODY_H

#include "cubby/sweep.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_bodies cubby_bodies;

typedef struct cubby_bodies_options {
    /// Places in buckets, shared by all: a body takes one for each cell that it touches. 0 for six a body and 256 more,
    /// which suits bodies no larger than a tile or two.
    uint32_t places;
    uint32_t reserved[5];
} cubby_bodies_options;

/// The bytes that a set takes, for bodies numbered from 0 to below `capacity`. 0 if that is too many to hold.
CUBBY_API size_t cubby_bodies_size(const cubby_level *level, uint32_t capacity, const cubby_bodies_options *options);

/// Makes an empty set in `memory`. Returns NULL if the memory is too small or misaligned.
CUBBY_API cubby_bodies *cubby_bodies_init(const cubby_level *level, uint32_t capacity,
                                          const cubby_bodies_options *options, void *memory, size_t size);

/// The side of a one-way body that blocks. It lets everything through from the others.
typedef enum cubby_side {
    CUBBY_SIDE_ALL, ///< it is solid
    CUBBY_SIDE_TOP, ///< the side that faces the level's up, which is -y in 2D
    CUBBY_SIDE_BOTTOM,
    CUBBY_SIDE_LEFT, ///< the side that faces -x
    CUBBY_SIDE_RIGHT,
} cubby_side;

typedef struct cubby_body2 {
    cubby_vec2 center;
    cubby_shape2 shape;
    uint32_t cell;   ///< the cell that holds `center`, if known
    uint32_t groups; ///< bits of the caller's choosing, for cubby_body_filter
    uint8_t one_way; ///< a cubby_side; CUBBY_FILTER_DROP_THROUGH passes through a one-way body
    bool teleports;  ///< it jumps to `center`, and carries and pushes no mover on the way
    uint16_t reserved_flags;
    uint32_t reserved[1];
} cubby_body2;

/// A sphere, an axis-aligned box, or a box grown by a radius.
typedef struct cubby_body3 {
    cubby_vec3 center; ///< must be in a cub, unless it `crosses_walls`
    float radius;
    cubby_vec3 half;
    uint32_t cell;
    uint32_t groups;
    uint8_t one_way;
    bool teleports;
    /// For a lift or a door that slides into rock. Its centre may be anywhere, and it is met from every cub that its
    /// bounds touch, linked or not.
    bool crosses_walls;
    uint8_t reserved_flags;
    uint32_t reserved[1];
} cubby_body3;

/// Inserts body `index`, or moves it if it is there. CUBBY_ERROR_BUFFER_FULL says that the places ran out. After any
/// error the set is as it was.
CUBBY_API cubby_status cubby_bodies_set2(const cubby_level *level, cubby_bodies *bodies, uint32_t index,
                                         const cubby_body2 *body, cubby_scratch *scratch);
CUBBY_API cubby_status cubby_bodies_set3(const cubby_level *level, cubby_bodies *bodies, uint32_t index,
                                         const cubby_body3 *body, cubby_scratch *scratch);

/// Starts a frame, in constant time. Until the next call, a body that is set counts as going straight from where it is
/// now, which is what carries and pushes movers; see cubby_move_among2(). Without it, bodies only stand in their way.
CUBBY_API void cubby_bodies_begin_frame(cubby_bodies *bodies);

/// Describes a body as it was last set, with its true cell. Returns false if it is not there.
CUBBY_API bool cubby_bodies_get2(const cubby_bodies *bodies, uint32_t index, cubby_body2 *body);
CUBBY_API bool cubby_bodies_get3(const cubby_bodies *bodies, uint32_t index, cubby_body3 *body);

/// Takes a body out. Returns false if it was not there.
CUBBY_API bool cubby_bodies_remove(cubby_bodies *bodies, uint32_t index);

typedef struct cubby_bodies_info {
    uint32_t count;
    uint32_t capacity;
    uint32_t places_used;
    uint32_t places;
    uint32_t divisions; ///< how many buckets are divided at present
    uint32_t reserved[3];
} cubby_bodies_info;

CUBBY_API cubby_bodies_info cubby_get_bodies_info(const cubby_bodies *bodies);

/// Which bodies a query sees.
typedef struct cubby_body_filter {
    const uint32_t *ignored; ///< bodies to pass through, such as the shooter
    uint32_t ignored_count;
    uint32_t groups; ///< only bodies in one of these groups; 0 for all bodies
    uint32_t reserved[4];
} cubby_body_filter;

/// Finds the first wall or body that stops a shape; a shape or radius of zero makes it a ray. Touching a body is free.
/// If one is struck, the hit has its index in `body`. A query that starts overlapping one reports `start_solid`.
CUBBY_API cubby_hit2 cubby_bodies_cast2(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray2 *path,
                                        cubby_shape2 shape, const cubby_body_filter *body_filter,
                                        const cubby_filter *filter, cubby_scratch *scratch);
CUBBY_API cubby_hit3 cubby_bodies_cast3(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray3 *path,
                                        float radius, const cubby_body_filter *body_filter, const cubby_filter *filter,
                                        cubby_scratch *scratch);
CUBBY_API cubby_hit3 cubby_bodies_cast_shape3(const cubby_level *level, const cubby_bodies *bodies,
                                              const cubby_ray3 *path, cubby_shape3 shape,
                                              const cubby_body_filter *body_filter, const cubby_filter *filter,
                                              cubby_scratch *scratch);

/// Lists the bodies that have some part within `distance` of a point, each once and in no particular order. In 2D walls
/// are no obstacle. In 3D the search spreads through links, gated or not, but not through walls.
CUBBY_API cubby_status cubby_bodies_near2(const cubby_level *level, const cubby_bodies *bodies, cubby_vec2 point,
                                          uint32_t cell, float distance, const cubby_body_filter *body_filter,
                                          cubby_scratch *scratch, cubby_index_list *found);
CUBBY_API cubby_status cubby_bodies_near3(const cubby_level *level, const cubby_bodies *bodies, cubby_vec3 point,
                                          uint32_t cell, float distance, const cubby_body_filter *body_filter,
                                          cubby_scratch *scratch, cubby_index_list *found);

CUBBY_END_DECLARATIONS

#endif
