// Move and slide: one call takes a character as far as it can go, sliding along what it meets.
//
// A mover never passes through a wall at any speed, and never ends overlapping one. It does not catch on seams, and one
// that is held against a corner comes to rest. cubby_move_among2() and 3() make it meet bodies as well.
#ifndef CUBBY_MOVE_H
#define CUBBY_MOVE_H

#include "cubby/body.h"

CUBBY_BEGIN_DECLARATIONS

/// The most contacts that one move lists.
#define CUBBY_MOST_CONTACTS 8

/// A character, kept by the caller from one move to the next.
typedef struct cubby_mover2 {
    cubby_vec2 position; ///< of the shape's centre
    cubby_shape2 shape;
    uint32_t cell;  ///< the cell that holds `position`, if known
    bool on_ground; ///< after the last move; a walker that is on the ground follows it downhill
    uint32_t reserved[3];
} cubby_mover2;

/// As cubby_mover2, in 3D. `radius` and `half` are those of a cubby_shape3. The sky is a wall to it, so that it stays
/// in the level.
typedef struct cubby_mover3 {
    cubby_vec3 position;
    float radius;
    uint32_t cell;
    bool on_ground;
    cubby_vec3 half;
} cubby_mover3;

/// The sides of a 2D level's extent. Each stands for its whole line, so the left and right hold above an open top too.
typedef enum cubby_border {
    CUBBY_BORDER_LEFT = 1,
    CUBBY_BORDER_RIGHT = 2,
    CUBBY_BORDER_TOP = 4,
    CUBBY_BORDER_BOTTOM = 8,
    CUBBY_BORDER_ALL = 15,
} cubby_border;

typedef struct cubby_move_options {
    /// Off, the mover slides along everything alike, as in a top-down or flying game. On, it stands still on ground,
    /// keeps its level speed along it, follows it downhill, and cannot climb anything steeper. Gravity is the caller's.
    /// A walker rises before its stride and falls after it, which differs from the diagonal only for a long motion.
    bool walks;
    float slope_limit;   ///< the steepest ground, as rise over run; 0 for 1.2, which is about 50 degrees
    float snap_distance; ///< how far a walker may drop to stay on the ground; 0 for what the slope limit needs, and
                         ///< below 0 for not at all
    float push_limit;    ///< how far a mover that starts in a wall may be pushed out; 0 for its own least width
    cubby_vec3 up;       ///< zero for the level's, which is -y in 2D
    /// The highest step that a walker on the ground goes up, from the ground at its foot, and follows down. Only a step
    /// with ground on top counts, so it is no way up a steep slope.
    float step_height;
    float ledge_lift;   ///< a walker in the air is lifted over a ledge that is no higher than this above its feet
    float corner_nudge; ///< a rising walker is moved up to this far sideways, if that takes it past a ceiling's corner
    uint8_t border;     ///< 2D: the cubby_border sides that are walls; paths treat them all as walls
    bool already_carried; ///< the bodies' motion does nothing to it: for every move after a mover's first of a frame
    uint16_t reserved_flags;
    uint32_t reserved[2];
} cubby_move_options;

typedef enum cubby_contact_kind {
    CUBBY_CONTACT_GROUND, ///< it faces up, within the slope limit
    CUBBY_CONTACT_WALL,
    CUBBY_CONTACT_CEILING, ///< it faces down, within the slope limit
} cubby_contact_kind;

typedef struct cubby_contact2 {
    cubby_vec2 normal; ///< of unit length, facing the mover
    uint32_t gate;     ///< the closed gate that was touched, or CUBBY_NONE
    uint8_t material;
    uint8_t kind; ///< a cubby_contact_kind
    uint16_t reserved;
    uint32_t body; ///< the body that was touched, or CUBBY_NONE
} cubby_contact2;

typedef struct cubby_contact3 {
    cubby_vec3 normal;
    uint32_t gate;
    uint8_t material;
    uint8_t kind;
    uint16_t reserved;
    uint32_t body;
} cubby_contact3;

typedef struct cubby_move_result2 {
    cubby_contact2 contacts[CUBBY_MOST_CONTACTS]; ///< each different surface, in the order they were met
    uint32_t contact_count;                       ///< how many are listed
    bool more_contacts;                           ///< the list was full; the flags below still cover every contact
    bool on_ground;                               ///< a walker ends held up from below; any other mover touched ground
    bool on_wall;
    bool on_ceiling;
    bool pushed_out; ///< it began overlapping a wall, and was freed before it moved
    bool stuck;      ///< it began too deep in a wall to be freed, and has not moved
    uint8_t status;  ///< a cubby_status; after an error the mover is as it was
    bool crushed;    ///< a body left it no room; walls still hold it, but it passes through the bodies that it overlaps
    uint32_t ground_body; ///< the body that it stands on, or CUBBY_NONE
    bool stepped;         ///< it went up a step, or was lifted over a ledge
    bool nudged;          ///< it was moved past a ceiling's corner
    uint16_t reserved_flags;
    uint32_t reserved[2];
} cubby_move_result2;

/// As cubby_move_result2, in 3D.
typedef struct cubby_move_result3 {
    cubby_contact3 contacts[CUBBY_MOST_CONTACTS];
    uint32_t contact_count;
    bool more_contacts;
    bool on_ground;
    bool on_wall;
    bool on_ceiling;
    bool pushed_out;
    bool stuck;
    uint8_t status;
    bool crushed;
    uint32_t ground_body;
    bool stepped;
    bool nudged;
    uint16_t reserved_flags;
    uint32_t reserved[2];
} cubby_move_result3;

/// Moves by `motion`, which is velocity times the time step, and updates the mover. To drop through a one-way platform,
/// make one downward move with CUBBY_FILTER_DROP_THROUGH.
CUBBY_API cubby_move_result2 cubby_move2(const cubby_level *level, cubby_mover2 *mover, cubby_vec2 motion,
                                         const cubby_move_options *options, const cubby_filter *filter,
                                         cubby_scratch *scratch);
CUBBY_API cubby_move_result3 cubby_move3(const cubby_level *level, cubby_mover3 *mover, cubby_vec3 motion,
                                         const cubby_move_options *options, const cubby_filter *filter,
                                         cubby_scratch *scratch);

/// As cubby_move2(), where the bodies that `body_filter` lets it see are obstacles too. It changes no body: a mover
/// that is one itself should ignore its own number, and be set again afterwards. `bodies` may be NULL.
///
/// First the way that each body has gone since cubby_bodies_begin_frame() acts on the mover: a walker is carried by the
/// body that it stood on, and any mover is pushed by one that ran into it. So set the lifts before moving their riders.
CUBBY_API cubby_move_result2 cubby_move_among2(const cubby_level *level, const cubby_bodies *bodies,
                                               cubby_mover2 *mover, cubby_vec2 motion,
                                               const cubby_move_options *options, const cubby_body_filter *body_filter,
                                               const cubby_filter *filter, cubby_scratch *scratch);
CUBBY_API cubby_move_result3 cubby_move_among3(const cubby_level *level, const cubby_bodies *bodies,
                                               cubby_mover3 *mover, cubby_vec3 motion,
                                               const cubby_move_options *options, const cubby_body_filter *body_filter,
                                               const cubby_filter *filter, cubby_scratch *scratch);

CUBBY_END_DECLARATIONS

#endif
