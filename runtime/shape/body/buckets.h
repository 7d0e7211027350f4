// The memory of a set of bodies.
//
// Each cell has a bucket. One that holds more than BUCKET_CAPACITY bodies is cut in two, by their centres, so a body
// has one place in each cell however far that is divided. A bucket knows how far its bodies reach from their centres,
// and queries widen its bounds by that much.
#ifndef CUBBY_RUNTIME_SHAPE_BODY_BUCKETS_H
#define CUBBY_RUNTIME_SHAPE_BODY_BUCKETS_H

#include "runtime/shape/sweep/sweep.h"

#include "cubby/body.h"

enum {
    BUCKET_CAPACITY = 64,
    BUCKET_SLOTS = 8, // of a tray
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
    uint32_t frame;  // in which it was last set
    float origin[3]; // its centre when that frame began
    uint8_t one_way;
    bool crosses_walls;
    uint16_t spare;
} body_record;

// One body's place in one cell.
typedef struct bucket_place {
    uint32_t body;
    uint32_t next; // of the same body, or among the free places
    uint32_t cell;
    uint32_t bucket;
    uint32_t slot; // counted through all the trays
} bucket_place;

// A bucket is a stack of trays, of which only the top one has empty slots. A tray repeats the bounding spheres of its
// bodies, so that a query turns most of them away without reading their records.
typedef struct bucket_tray {
    float centers[3][BUCKET_SLOTS];
    float reaches[BUCKET_SLOTS];
    uint32_t places[BUCKET_SLOTS];
    uint32_t below; // in the stack, or among the free trays
} bucket_tray;

typedef struct bucket_node {
    uint32_t first; // its top tray; or if it is divided, the first of its two halves; or the next free pair
    uint32_t count; // of places; CUBBY_NONE if it is divided
    uint32_t parent;
    uint32_t axis;
    float cut; // centres below it go to the first half
    float reach;
} bucket_node;

// Followed by the records, the places, the trays, a bucket for each cell, and the pairs of buckets that divisions use.
struct cubby_bodies {
    uint64_t content_hash; // of its level
    cubby_bodies_info info;
    uint32_t cell_count;
    uint32_t free_place;
    uint32_t free_pair;
    uint32_t free_tray;
    uint32_t tray_count;
    uint32_t frame;  // 0 until the first is begun
    double farthest; // that any body has gone in this frame
};

// Like strchr(), it leaves keeping a constant set constant to the caller.
typedef struct bucket_arrays {
    body_record *records;
    bucket_place *places;
    bucket_tray *trays;
    bucket_node *nodes;
} bucket_arrays;

static inline bucket_arrays bucket_arrays_of(const cubby_bodies *bodies)
{
    const union {
        const cubby_bodies *end_of_header;
        body_record *records;
    } start = {bodies + 1};
    bucket_place *places = (bucket_place *)(start.records + bodies->info.capacity);
    bucket_tray *trays = (bucket_tray *)(places + bodies->info.places);
    return (bucket_arrays){start.records, places, trays, (bucket_node *)(trays + bodies->tray_count)};
}

static inline bool bucket_is_divided(const bucket_node *node)
{
    return node->count == CUBBY_NONE;
}

static inline uint32_t slots_in_top_tray(const bucket_node *node)
{
    return (node->count - 1) % BUCKET_SLOTS + 1;
}

// Copies a body's bounding sphere to the slot of one of its places.
void cubbyi_fill_slot(const bucket_arrays *arrays, uint32_t place);

// Puts a place whose body and cell are set into the right bucket of that cell, and divides the bucket if it is crowded.
void cubbyi_file_place(const cubby_level *level, cubby_bodies *bodies, uint32_t place);

// Takes a place out of its bucket, and joins up buckets that have become nearly empty.
void cubbyi_unfile_place(cubby_bodies *bodies, uint32_t place);

// Whether a body that has moved still belongs in a bucket.
bool cubbyi_bucket_suits(const bucket_node *nodes, uint32_t bucket, const body_record *record);

// Admits a query, and checks that the bodies belong to its level.
cubby_status cubbyi_admit_body_query(shape_query *query, const cubby_bodies *bodies);

// Inserts or moves a body. Its place and shape are the query's, and the rest is from `traits`.
cubby_status cubbyi_set_body(shape_query *query, cubby_bodies *bodies, uint32_t index, const cubby_body3 *traits);

// Adds to a 3D flood every cell whose bounds meet those of its corridor.
void cubbyi_reach_cells_through_rock(cell_flood *flood);

// Replaces the hit of an admitted query against the level, if a body comes first.
void cubbyi_strike_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                          cubby_hit3 *hit);

// How far a body has gone in this frame.
static inline triple body_motion(const cubby_bodies *bodies, const body_record *record)
{
    const float *origin = record->frame == bodies->frame ? record->origin : record->center;
    return triple_subtract(triple_from_floats(record->center), triple_from_floats(origin));
}

#endif
