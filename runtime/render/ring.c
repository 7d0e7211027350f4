// Ear clipping, with the shortest cuts first. Those run across a thin face, where they pass no other vertex. In
// whatever order the ears go, each edge of the ring ends up in one triangle and each cut in two, so there can be no
// crack.
#include "runtime/render/ring.h"

enum {
    RING_DEEPEST_SEARCH = 64, // far more than a sound edge needs
};

// The prices of ears that are worse than any cut is long.
#define RING_GRAZING_EAR 1e30
#define RING_FLAT_EAR 1e60

static double ring_tolerance(const vertex_tree *tree, uint32_t from, uint32_t to)
{
    return larger_double(vertex_tolerance(tree_position(tree, from)), vertex_tolerance(tree_position(tree, to)));
}

uint32_t cubbyi_find_vertex_on_edge(const vertex_tree *tree, uint32_t from, uint32_t to)
{
    return cubbyi_find_vertex_near(tree, from, to, RING_EDGE_REACH * ring_tolerance(tree, from, to));
}

// Appends the start of an edge, and the vertices on it. It leaves room for the triangle's other corners.
static void ring_add_edge(vertex_ring *ring, uint32_t from, uint32_t to, int depth)
{
    const bool has_room = depth < RING_DEEPEST_SEARCH && ring->count + (uint32_t)depth + 3 < ring->capacity;
    const uint32_t between = has_room ? cubbyi_find_vertex_on_edge(ring->tree, from, to) : BLOB_NONE;
    if (between == BLOB_NONE) {
        ring->links[ring->count] = (ring_link){from, ring->count - 1, ring->count + 1};
        ring->count++;
        return;
    }
    ring_add_edge(ring, from, between, depth + 1);
    ring_add_edge(ring, between, to, depth + 1);
}

void cubbyi_begin_ring(vertex_ring *ring, const uint32_t corners[3], uint32_t cut_edges, triple normal)
{
    ring->count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        ring_add_edge(ring, corners[i], corners[(i + 1) % 3], (cut_edges >> i & 1) != 0 ? 0 : RING_DEEPEST_SEARCH);
    }
    ring->links[0].before = ring->count - 1;
    ring->links[ring->count - 1].after = 0;
    ring->at = 1;
    ring->normal = normal;
    ring->limit = 0;
}

uint32_t cubbyi_find_flat_corner(const vertex_tree *tree, const uint32_t corners[3])
{
    const double area = triple_length(tree_cross(tree, corners));
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t ends[2] = {corners[(i + 1) % 3], corners[(i + 2) % 3]};
        const triple from = triple_subtract(tree_position(tree, ends[0]), tree_position(tree, corners[i]));
        const triple to = triple_subtract(tree_position(tree, ends[1]), tree_position(tree, corners[i]));
        if (triple_dot(from, to) < 0 &&
            area < RING_LEAST_WIDTH * ring_tolerance(tree, ends[0], ends[1]) * triple_distance(from, to)) {
            return corners[i];
        }
    }
    return BLOB_NONE;
}

static bool ring_ear_is_shut(const uint32_t ear[3])
{
    return ear[0] == ear[1] || ear[1] == ear[2] || ear[2] == ear[0];
}

// Gives the corners of the ear at a link, and the length of its cut.
static double ring_price_ear(const vertex_ring *ring, uint32_t tip, uint32_t ear[3])
{
    const vertex_tree *tree = ring->tree;
    ear[0] = ring->links[ring->links[tip].before].vertex;
    ear[1] = ring->links[tip].vertex;
    ear[2] = ring->links[ring->links[tip].after].vertex;
    if (ring->count == 3 || ring_ear_is_shut(ear)) {
        return 0;
    }
    if (triple_dot(tree_cross(tree, ear), ring->normal) <= 0 || cubbyi_find_flat_corner(tree, ear) != BLOB_NONE) {
        return RING_FLAT_EAR;
    }
    const double clearance = RING_LEAST_WIDTH * ring_tolerance(tree, ear[0], ear[2]);
    return cubbyi_find_vertex_near(tree, ear[0], ear[2], clearance) != BLOB_NONE
               ? RING_GRAZING_EAR
               : smaller_double(triple_distance(tree_position(tree, ear[0]), tree_position(tree, ear[2])),
                                RING_GRAZING_EAR);
}

// The limit rises only after a whole round with no cut, and then doubles, so there are few rounds.
bool cubbyi_cut_ring(vertex_ring *ring, uint32_t corners[3])
{
    double least = RING_FLAT_EAR;
    for (uint32_t tried = 0; ring->count >= 3;) {
        const ring_link link = ring->links[ring->at];
        const double price = ring_price_ear(ring, ring->at, corners);
        uint32_t next[3];
        if (price > ring->limit || (price > 0 && ring_price_ear(ring, link.after, next) < price)) {
            least = smaller_double(least, price);
            ring->at = link.after;
            ring->limit = ++tried >= ring->count ? larger_double(2 * least, ring->limit) : ring->limit;
            continue;
        }
        ring->links[link.before].after = link.after;
        ring->links[link.after].before = link.before;
        ring->count--;
        ring->at = link.before;
        if (!ring_ear_is_shut(corners)) {
            return true;
        }
        tried = 0;
        least = RING_FLAT_EAR;
    }
    return false;
}
