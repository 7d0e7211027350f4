// Move and slide: one call takes a character as far as it can go, sliding along what it meets.
//
// A mover never passes through a wall at any speed, and never ends overlapping one. It does not catch on seams, and one
// that is held against a corner comes to rest. It meets the level only: see body.h for moving objects.
#ifndef CUBBY_MOVE_H
#define CUBBY_MOVE_H

#include "cubby/sweep.h"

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

/// As cubby_mover2, for a sphere. The sky is a wall to it, so that it stays in the level.
typedef struct cubby_mover3 {
    cubby_vec3 position;
    float radius;
    uint32_t cell;
    bool on_ground;
    uint32_t reserved[3];
} cubby_mover3;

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
    uint32_t reserved[6];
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
    uint16_t reserved[3];
} cubby_contact2;

typedef struct cubby_contact3 {
    cubby_vec3 normal;
    uint32_t gate;
    uint8_t material;
    uint8_t kind;
    uint16_t reserved[3];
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
    uint32_t reserved[4];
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
    uint32_t reserved[4];
} cubby_move_result3;

/// Moves by `motion`, which is velocity times the time step, and updates the mover. To drop through a one-way platform,
/// make one downward move with CUBBY_FILTER_DROP_THROUGH.
CUBBY_API cubby_move_result2 cubby_move2(const cubby_level *level, cubby_mover2 *mover, cubby_vec2 motion,
                                         const cubby_move_options *options, const cubby_filter *filter,
                                         cubby_scratch *scratch);
CUBBY_API cubby_move_result3 cubby_move3(const cubby_level *level, cubby_mover3 *mover, cubby_vec3 motion,
                                         const cubby_move_options *options, const cubby_filter *filter,
                                         cubby_scratch *scratch);

CUBBY_END_DECLARATIONS

#endif
