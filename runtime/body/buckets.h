// The memory of a set of bodies.
//
// Each cell has a bucket. One that holds more than BUCKET_CAPACITY bodies is cut in two, by their centres, so a body
// has one place in each cell however far that is divided. A bucket knows how far its bodies reach from their centres,
// and queries widen its bounds by that much.
#ifndef CUBBY_RUNTIME_BUCKETS_H
#define CUBBY_RUNTIME_BUCKETS_H

#include "runtime/sweep/sweep.h"

#include "cubby/body.h"

enum {
    BUCKET_CAPACITY = 8,
    BUCKET_DEEPEST = 64,
};

typedef struct body_record {
    float center[3];
    float reach; // no part of it is farther from the centre
    float half[3];
    float radius;
    uint32_t groups;
    uint32_t cell;
    uint32_t first_place; // CUBBY_NONE while it is not in the set
    uint32_t place_count;
} body_record;

// One body's place in one cell.
typedef struct bucket_place {
    uint32_t body;
    uint32_t next; // in the bucket, or among the free places
    uint32_t previous;
    uint32_t bucket;
    uint32_t cell;
    uint32_t next_of_body;
} bucket_place;

typedef struct bucket_node {
    uint32_t first; // its first place; or if it is divided, the first of its two halves; or the next free pair
    uint32_t count; // of places; CUBBY_NONE if it is divided
    uint32_t parent;
    uint32_t axis;
    float cut; // centres below it go to the first half
    float reach;
} bucket_node;

// Followed by the records, the places, a bucket for each cell, and the pairs of buckets that divisions use.
struct cubby_bodies {
    uint64_t content_hash; // of its level
    cubby_bodies_info info;
    uint32_t cell_count;
    uint32_t free_place;
    uint32_t free_pair;
    uint32_t reserved;
};

// Like strchr(), it leaves keeping a constant set constant to the caller.
typedef struct bucket_arrays {
    body_record *records;
    bucket_place *places;
    bucket_node *nodes;
} bucket_arrays;

static inline bucket_arrays bucket_arrays_of(const cubby_bodies *bodies)
{
    const union {
        const cubby_bodies *end_of_header;
        body_record *records;
    } start = {bodies + 1};
    bucket_place *places = (bucket_place *)(start.records + bodies->info.capacity);
    return (bucket_arrays){start.records, places, (bucket_node *)(places + bodies->info.places)};
}

static inline bool bucket_is_divided(const bucket_node *node)
{
    return node->count == CUBBY_NONE;
}

// Puts a place whose body and cell are set into the right bucket of that cell, and divides the bucket if it is crowded.
void cubbyi_file_place(const cubby_level *level, cubby_bodies *bodies, uint32_t place);

// Takes a place out of its bucket, and joins up buckets that have become nearly empty. `reach` is what its body had.
void cubbyi_unfile_place(cubby_bodies *bodies, uint32_t place, float reach);

// Whether a body that has moved still belongs in a bucket.
bool cubbyi_bucket_suits(const bucket_node *nodes, uint32_t bucket, const body_record *record);

// Admits a query, and checks that the bodies belong to its level.
cubby_status cubbyi_admit_body_query(shape_query *query, const cubby_bodies *bodies);

// Replaces the hit of an admitted query against the level, if a body comes first.
void cubbyi_strike_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                          cubby_hit3 *hit);

#endif
