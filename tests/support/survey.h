// Asks a level every kind of question, through the public API alone, and digests the answers. The same blob must give
// the same digests on every platform and in every release, and no blob that opens may crash it.
#ifndef CUBBY_TESTS_SURVEY_H
#define CUBBY_TESTS_SURVEY_H

#include "formats/exact_math.h"

#include <cubby/cubby.h>

typedef enum survey_family {
    SURVEY_FACTS,
    SURVEY_MAP,
    SURVEY_RAYS,
    SURVEY_SWEEPS,
    SURVEY_BODIES,
    SURVEY_PATHS,
    SURVEY_TACTICS,
    SURVEY_PIXELS,
    SURVEY_RENDER,
    SURVEY_MOVERS,
    SURVEY_JUMPS,
    SURVEY_BATCHES,
    SURVEY_ROUTES,
    SURVEY_ORIGINS,
    SURVEY_AGENTS,
    SURVEY_FAMILY_COUNT,
} survey_family;

extern const char *const survey_family_names[SURVEY_FAMILY_COUNT];

typedef struct survey {
    const cubby_level *level;
    uint32_t rounds;
    unsigned char *memory; // aligned to 16 bytes; a query whose working memory does not fit is given none
    size_t memory_size;
    uint64_t digests[SURVEY_FAMILY_COUNT];

    survey_family family;
    uint64_t random;
    cubby_level_info info;
} survey;

// Set the first four fields and zero the rest. It allocates nothing.
void survey_level(survey *state);

// The parts of survey_level(), and what they share.
void survey_records(survey *state);
void survey_queries2(survey *state);
void survey_queries3(survey *state);
void survey_jumps(survey *state);
void survey_pixels(survey *state);
void survey_batches(survey *state);
void survey_movers(survey *state);
void survey_render(survey *state);
void survey_agents(survey *state);

void survey_note(survey *state, double value);
void survey_note_text(survey *state, const char *text);
void survey_note2(survey *state, cubby_vec2 point);
void survey_note3(survey *state, cubby_vec3 point);
void survey_note_path(survey *state, cubby_path path);
void *survey_take(survey *state, size_t size);
uint32_t survey_below(survey *state, uint32_t limit);

// A point in or just around the extent, and often on a lattice, where ties are.
cubby_vec3 survey_point(survey *state);

// A random mask and gate state. The state lives in `gates`.
cubby_filter survey_filter(survey *state, cubby_gates *gates);

enum {
    SURVEY_BODY_COUNT = 16,
    SURVEY_LIST_SIZE = 64,
};

// The working memory of the queries.
typedef struct survey_kit {
    cubby_gates *gates;
    cubby_scratch *scratch;
    cubby_planner *planner;
    cubby_bodies *bodies;
    void *field;
} survey_kit;

survey_kit survey_make_kit(survey *state);

#endif
