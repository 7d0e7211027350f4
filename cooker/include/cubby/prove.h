// Proves that a platformer can get from one place of a 2D level to another, or that it cannot. It follows the rules of
// cook.h: it never prints, and any number of threads may call it at once. Units are as in platformer.h.
#ifndef CUBBY_PROVE_H
#define CUBBY_PROVE_H

#include "cubby/cook.h"
#include "cubby/platformer.h"

CUBBY_BEGIN_DECLARATIONS

typedef enum cubby_verdict {
    CUBBY_VERDICT_UNPROVED,   ///< no run was found, and none was ruled out
    CUBBY_VERDICT_PROVED,     ///< by a run of cubby_tick_platformer()
    CUBBY_VERDICT_IMPOSSIBLE, ///< no inputs to that function get there
} cubby_verdict;

typedef struct cubby_proof_request {
    cubby_platformer platformer; ///< from cubby_get_platformer(), or the caller's own
    cubby_vec2 from;             ///< as for cubby_place_platformer()
    cubby_vec2 to;               ///< the centre of the box to touch
    cubby_vec2 half;             ///< half its width and half its height
    uint64_t keys;               ///< held at the start
    const cubby_gates *gates;    ///< at the start; NULL for the gates as they were cooked
    uint64_t reserved[4];
} cubby_proof_request;

/// Owns everything that it points to, until cubby_proof_free().
typedef struct cubby_proof {
    cubby_cook_status status; ///< CUBBY_COOK_BAD_REQUEST for a 3D level, or numbers that no body can have
    cubby_verdict verdict;
    const char *reason; ///< why it is not proved, in a designer's terms; otherwise ""
    /// One for each tick. To replay them, place the body, give it the keys, and call cubby_gates_unlock() at the start
    /// and whenever it takes a key.
    const cubby_platformer_input *inputs;
    size_t input_count;
    const cubby_vec2 *points; ///< the centre at the start and after each tick; if impossible, the jump that fails
    size_t point_count;
    void *owner; ///< private
    uint64_t reserved[4];
} cubby_proof;

/// Only the allocator and the progress function of `options` are used, and it may be NULL.
CUBBY_API cubby_proof cubby_prove_jump(const cubby_level *level, const cubby_proof_request *request,
                                       const cubby_cook_options *options);

/// Frees a proof, failed or not, and zeroes it.
CUBBY_API void cubby_proof_free(cubby_proof *proof);

CUBBY_END_DECLARATIONS

#endif
