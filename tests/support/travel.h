// Planning paths in tests, and proving them with the runtime's rays and sweeps.
#ifndef CUBBY_TESTS_TRAVEL_H
#define CUBBY_TESTS_TRAVEL_H

#include "tests/support/suite.h"

enum {
    TRAVEL_MOST_POINTS = 8192,
};

// A level with all the memory that queries on it need, and the points of the latest path.
typedef struct traveller {
    const cubby_level *level;
    cubby_planner *planner;
    cubby_scratch *scratch;
    cubby_gates *gates;
    cubby_path_options options; // its filter uses `gates`
    cubby_path_point2 *points2;
    cubby_path_point3 *points3;
} traveller;

traveller new_traveller(const cubby_level *level);

// These find a path with the traveller's options. They fail the test unless it starts and ends where it should, has
// the length that it claims, and every leg is clear to a ray, or to a sweep if the agent flies with a radius.
cubby_path travel2(const traveller *agent, cubby_vec2 from, cubby_vec2 to);
cubby_path travel3(const traveller *agent, cubby_vec3 from, cubby_vec3 to);

bool leg_is_clear2(const traveller *agent, cubby_vec2 from, cubby_vec2 to);
bool leg_is_clear3(const traveller *agent, cubby_vec3 from, cubby_vec3 to);

double distance2(cubby_vec2 a, cubby_vec2 b);
double distance3(cubby_vec3 a, cubby_vec3 b);

// Dijkstra's algorithm over numbered places, for reference answers.
typedef struct reference_search {
    double *costs; // HUGE_VAL until a place is reached
    struct reference_entry *heap;
    size_t heap_count;
    size_t heap_capacity;
} reference_search;

reference_search new_reference(size_t place_count);
void offer_place(reference_search *search, uint32_t place, double cost);

// The cheapest place that has not been taken, or CUBBY_NONE.
uint32_t take_place(reference_search *search);

#endif
