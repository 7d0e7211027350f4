// When a one-way edge stops a shape. Along its length it stops whatever comes at its front; the ends need thought.
#include "runtime/shape/sweep/sweep.h"
#include "runtime/space2d/cell2.h"

enum {
    ONE_WAY_MOST_SPOKES = 64,
};

// Snapping bends a line a little where another crosses it. Up to this cosine, two edges are still one line.
#define ONE_WAY_STRAIGHT 0.9

// The one-way edges that meet at a vertex which a shape touches.
typedef struct one_way_joint {
    uint32_t count;
    triple front;         // the sum of the ways that they face
    bool runs_into_shape; // one of them does, so the shape is already on its way through
    bool goes_on;         // one carries the struck edge straight on, and the shape is clear of that one too
} one_way_joint;

static bool is_one_way_edge(const cell_flood *flood, uint32_t cell, uint32_t edge)
{
    const query_blocker blocker = cubbyi_find_edge_blocker2(flood->query->level, cell, edge, &flood->filter);
    return blocker.blocks && blocker.one_way;
}

static one_way_joint find_one_way_joint(const cell_flood *flood, const flood_face *face, triple normal)
{
    const cubby_level *level = flood->query->level;
    const triple edge = triple_unit(triple_subtract(face->geometry.corners[1], face->geometry.corners[0]));
    const bool is_at_end = triple_dot(normal, edge) > 0;
    one_way_joint joint = {0, {0, 0, 0}, false, false};
    uint32_t cell = face->cell;
    uint32_t vertex = face->edge + (is_at_end ? 1 : 0);
    for (int spoke = 0; spoke < ONE_WAY_MOST_SPOKES && (spoke == 0 || cell != face->cell); spoke++) {
        const blob_cell2 *record = &level_cells2(level)[cell];
        vertex = vertex < cell2_style(level, cell)->vertex_count ? vertex : 0;
        if (record->exits[vertex] == BLOB_NONE) {
            break;
        }
        const uint32_t beyond = blob_exit2_cell(record->exits[vertex]);
        const uint32_t twin = cell2_twin_edge(level, cell, vertex);
        const bool faces_here = is_one_way_edge(flood, cell, vertex);
        const bool faces_beyond = is_one_way_edge(flood, beyond, twin);
        if (faces_here || faces_beyond) {
            const triple along = triple_unit(triple_subtract(triple_from2(cell2_vertex(record, vertex + 1)),
                                                             triple_from2(cell2_vertex(record, vertex))));
            const triple front = triple_scale((triple){-along.y, along.x, 0}, faces_here - faces_beyond);
            const bool runs_into_shape = triple_dot(normal, along) > SHAPE_OVERLAP;
            joint.count++;
            joint.front = triple_add(joint.front, front);
            joint.runs_into_shape |= runs_into_shape;
            joint.goes_on |= !runs_into_shape && (triple_dot(along, edge) > 0) == is_at_end &&
                             triple_dot(front, face->geometry.normal) > ONE_WAY_STRAIGHT;
        }
        cell = beyond;
        vertex = twin + 1;
    }
    return joint;
}

// Whether a shape closes on an end more from the front than from the side.
static bool closes_from_front(triple motion, triple front, triple normal)
{
    const double facing = triple_dot(normal, front);
    return facing > 0 && -2 * triple_dot(motion, front) * facing > -triple_dot(motion, normal);
}

bool cubbyi_one_way_end_stops(const shape_query *query, triple motion, triple front, triple normal)
{
    // The end of a platform is ground to a walker, or nothing: one that stands there must be able to turn back.
    const mover_rules *mover = query->mover;
    if (mover != NULL && mover->walks && mover_finds_ground(mover, front)) {
        return mover_finds_ground(mover, normal) && triple_dot(normal, front) > 0;
    }
    // What falls on the top end of a steep platform meets it from the side, and lands all the same.
    const bool is_platform = in_2d(query->dimensions) && front.y < 0 && triple_dot(normal, front) > 0;
    return closes_from_front(motion, front, normal) ||
           (is_platform && closes_from_front(motion, (triple){0, -1, 0}, normal));
}

bool cubbyi_one_way_edge_stops(const cell_flood *flood, const flood_face *face, triple normal)
{
    const wall_face *edge = &face->geometry;
    const double facing = triple_dot(normal, edge->normal);
    if (facing <= 0 || facing > 1 - SHAPE_SLACK) {
        return facing > 0;
    }
    const one_way_joint joint = find_one_way_joint(flood, face, normal);
    if (joint.count < 2) {
        return cubbyi_one_way_end_stops(flood->query, flood->motion, edge->normal, normal);
    }
    return joint.goes_on || (!joint.runs_into_shape && triple_dot(normal, joint.front) > 0);
}
