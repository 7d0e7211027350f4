// Joins leaves into cells, across the largest portals first, since rays cross those most.
#include "cooker/base/release.h"
#include "cooker/base/sets.h"
#include "cooker/space3d/carve/pieces.h"

enum {
    MERGE_ROUNDS = 3,        // a merge may make one possible that was refused before it
    MOST_CELL_CORNERS = 512, // bounds the cost of a test
};

// An open piece between leaves of one filling.
typedef struct leaf_portal {
    uint32_t leaves[2];
    uint32_t plane;
    bool is_convex; // the union of those two leaves alone
} leaf_portal;

typedef COOK_ARRAY(leaf_portal) leaf_portals;

typedef struct leaf_merger {
    cook_context *cook;
    const carve_faces *faces;
    const carve_tree *tree;
    uint32_t *sets;
    uint32_t *next;     // the leaves of a set form a ring
    uint32_t *corners;  // of each set, counted leaf by leaf
    blob_range *planes; // around each set, in `plane_pool`
    cook_indices plane_pool;
    uint8_t *rounds;      // for each set, one more than the last round in which it grew
    cook_indices *barred; // for each set, leaves that a thin wall parts it from
} leaf_merger;

static bool is_barred(const carve_faces *faces, const carve_piece *piece)
{
    return face_is_barrier(faces, piece->faces[0]);
}

// Whether all of one set is inside the planes of another, but for the plane between them.
static bool lies_within(const leaf_merger *merger, uint32_t set, uint32_t other, uint32_t between)
{
    const blob_range planes = merger->planes[other];
    for (uint32_t i = planes.first; i < planes.first + planes.count; i++) {
        if (merger->plane_pool.items[i] / 2 == between / 2) {
            continue;
        }
        const volume_plane plane = merger->faces->planes.rounded.items[merger->plane_pool.items[i]];
        uint32_t leaf = set;
        do {
            const volume_points points =
                points_in(&merger->tree->leaf_vertices, merger->tree->leaves.items[leaf].vertices);
            for (size_t j = 0; j < points.count; j++) {
                if (volume_height(plane, points.items[j]) < -0x1p-25 * triple_largest(points.items[j])) {
                    return false;
                }
            }
            leaf = merger->next[leaf];
        } while (leaf != set);
    }
    return true;
}

static bool are_barred(const leaf_merger *merger, uint32_t left, uint32_t right)
{
    const bool takes_left = merger->barred[left].count < merger->barred[right].count;
    const cook_indices *barred = &merger->barred[takes_left ? left : right];
    for (size_t i = 0; i < barred->count; i++) {
        if (cook_find_set(merger->sets, barred->items[i]) == (takes_left ? right : left)) {
            return true;
        }
    }
    return false;
}

static void gather_planes(leaf_merger *merger, uint32_t set, uint32_t between, size_t first)
{
    for (uint32_t i = 0; i < merger->planes[set].count; i++) {
        const uint32_t plane = merger->plane_pool.items[merger->planes[set].first + i];
        size_t known = first;
        while (known < merger->plane_pool.count && merger->plane_pool.items[known] != plane) {
            known++;
        }
        if (known == merger->plane_pool.count && plane / 2 != between / 2) {
            COOK_PUSH(merger->cook, merger->plane_pool, plane);
        }
    }
}

static void join_leaves(leaf_merger *merger, uint32_t host, uint32_t guest, uint32_t between)
{
    const uint32_t first = (uint32_t)merger->plane_pool.count;
    gather_planes(merger, host, between, first);
    gather_planes(merger, guest, between, first);
    merger->planes[host] = (blob_range){first, (uint32_t)merger->plane_pool.count - first};
    merger->corners[host] += merger->corners[guest];
    for (size_t i = 0; i < merger->barred[guest].count; i++) {
        COOK_PUSH(merger->cook, merger->barred[host], merger->barred[guest].items[i]);
    }
    const uint32_t after_host = merger->next[host];
    merger->next[host] = merger->next[guest];
    merger->next[guest] = after_host;
    cook_attach_set(merger->sets, guest, host);
}

static bool is_union_convex(const leaf_merger *merger, uint32_t left, uint32_t right, uint32_t between)
{
    return merger->corners[left] + merger->corners[right] <= MOST_CELL_CORNERS &&
           lies_within(merger, left, right, between) && lies_within(merger, right, left, between);
}

// Two sets that have not grown since they were last tried need no second test.
static bool try_portal(leaf_merger *merger, const leaf_portal *portal, uint8_t round)
{
    const uint32_t left = cook_find_set(merger->sets, portal->leaves[0]);
    const uint32_t right = cook_find_set(merger->sets, portal->leaves[1]);
    const uint8_t grown = merger->rounds[left] > merger->rounds[right] ? merger->rounds[left] : merger->rounds[right];
    if (left == right || grown < round ||
        !(grown == 0 ? portal->is_convex : is_union_convex(merger, left, right, portal->plane)) ||
        are_barred(merger, left, right)) {
        return false;
    }
    join_leaves(merger, left, right, portal->plane);
    merger->rounds[left] = round + 1;
    return true;
}

static leaf_merger start_merger(const carve_faces *faces, const carve_tree *tree)
{
    cook_context *cook = faces->cook;
    const size_t count = tree->leaves.count;
    leaf_merger merger = {.cook = cook, .faces = faces, .tree = tree};
    merger.sets = cook_new_sets(cook, count);
    merger.next = cook_new_sets(cook, count);
    merger.rounds = COOK_NEW(cook, uint8_t, count);
    merger.corners = COOK_NEW(cook, uint32_t, count);
    merger.planes = COOK_NEW(cook, blob_range, count);
    merger.barred = COOK_NEW(cook, cook_indices, count);
    for (size_t leaf = 0; leaf < count; leaf++) {
        merger.corners[leaf] = tree->leaves.items[leaf].vertices.count;
        merger.planes[leaf] = tree->leaves.items[leaf].planes;
    }
    for (size_t i = 0; i < tree->leaf_planes.count; i++) {
        COOK_PUSH(cook, merger.plane_pool, tree->leaf_planes.items[i]);
    }
    return merger;
}

static void merge_across(leaf_merger *merger, const leaf_portals *portals, cook_keyed *order)
{
    const size_t count = portals->count;
    cook_sort_keyed(merger->cook, order, count);
    leaf_portal *sorted = COOK_NEW(merger->cook, leaf_portal, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = portals->items[order[i].value];
    }
    bool has_merged = true;
    for (uint8_t round = 0; round < MERGE_ROUNDS && has_merged; round++) {
        cook_progress(merger->cook, "merging", (double)round / MERGE_ROUNDS);
        has_merged = false;
        for (size_t i = 0; i < count; i++) {
            has_merged |= try_portal(merger, &sorted[i], round);
        }
    }
    cook_free(merger->cook, sorted);
}

uint32_t *cook_merge_leaves(const carve_faces *faces, const carve_tree *tree, const carve_pieces *pieces,
                            const bool *is_whole)
{
    cook_context *cook = faces->cook;
    leaf_merger merger = start_merger(faces, tree);
    cook_keyed *order = COOK_NEW(cook, cook_keyed, pieces->list.count);
    leaf_portals portals = {0};
    for (uint32_t i = 0; i < pieces->list.count; i++) {
        const carve_piece *piece = &pieces->list.items[i];
        if (piece_is_wall(piece)) {
            continue;
        }
        const carve_filling filling = tree->leaves.items[piece->leaves[0]].filling;
        const volume_points points = points_in(&pieces->points, piece->points);
        if (!fillings_match(filling, tree->leaves.items[piece->leaves[1]].filling)) {
            continue;
        }
        if (is_whole[filling.air]) {
            cook_join_sets(merger.sets, piece->leaves[0], piece->leaves[1]);
        } else if (is_barred(faces, piece)) {
            COOK_PUSH(cook, merger.barred[piece->leaves[0]], piece->leaves[1]);
            COOK_PUSH(cook, merger.barred[piece->leaves[1]], piece->leaves[0]);
        } else {
            // Testing now, while neighbours are close in memory, is several times quicker than in the order of size.
            const bool is_convex = is_union_convex(&merger, piece->leaves[0], piece->leaves[1], piece->plane);
            order[portals.count] =
                (cook_keyed){volume_falling_key(triple_length(cook_polygon_cross(&points))), (uint32_t)portals.count};
            COOK_PUSH(cook, portals, (leaf_portal){{piece->leaves[0], piece->leaves[1]}, piece->plane, is_convex});
        }
    }
    merge_across(&merger, &portals, order);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        cook_free(cook, merger.barred[leaf].items);
    }
    COOK_FREE_ALL(cook, order, portals.items, merger.rounds, merger.next, merger.corners, merger.planes,
                  merger.plane_pool.items, merger.barred);
    return merger.sets;
}
