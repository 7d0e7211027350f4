// Writes the lists of triangles that decide where a ray leaves a cell, when its planes cannot.
#include "cooker/space3d/facets.h"

void cook_set_plane3(blob_planes3 *planes, uint32_t lane, volume_plane plane, triple anchor)
{
    float normal[3];
    volume_to_floats(plane.normal, normal);
    planes->x[lane] = normal[0];
    planes->y[lane] = normal[1];
    planes->z[lane] = normal[2];
    planes->offset[lane] =
        (float)(plane.offset + triple_dot(triple_subtract(triple_from_floats(normal), plane.normal), anchor));
}

uint32_t cook_blocking_contents(const cubby_level *level, uint32_t contents)
{
    const blob_contents *record = &level_contents(level)[contents];
    return (record->materials | record->one_way_materials) == 0 && record->gate_count == 0 ? BLOB_CONTENTS_EMPTY
                                                                                           : contents;
}

uint32_t cook_side_exit(const cubby_level *level, uint32_t cell, uint32_t side)
{
    const blob_side3 *record = &level_sides3(level)[side];
    if (record->kind != BLOB_SIDE_PORTAL) {
        return record->kind == BLOB_SIDE_SKY ? BLOB_EXIT_SKY : BLOB_EXIT_WALL + record->material;
    }
    if (cook_blocking_contents(level, record->contents) != BLOB_CONTENTS_EMPTY) {
        return BLOB_EXIT_SIDE + side;
    }
    // A filter that let the ray into this cell lets it into air, or into more of the same.
    const uint32_t beyond = cook_blocking_contents(level, level_cells3(level)[record->neighbour].contents);
    return beyond == BLOB_CONTENTS_EMPTY || beyond == level_cells3(level)[cell].contents
               ? record->neighbour
               : BLOB_EXIT_FILLED + record->neighbour;
}

static void add_record(facet_writer *writer)
{
    blob_facets3 record = {0};
    for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
        record.edges[0].offset[lane] = STEERING_FAR;
        record.exits[lane] = BLOB_EXIT_WALL;
    }
    COOK_PUSH(writer->cook, writer->records, record);
}

uint32_t cook_begin_facets(facet_writer *writer)
{
    writer->first = (uint32_t)writer->records.count;
    writer->count = 0;
    add_record(writer);
    return BLOB_EXIT_FACETS + writer->first;
}

// Whether an edge only divides a flat side. The triangles of a side are cut off one after another.
static bool is_seam(const cubby_level *level, blob_range triangles, uint32_t triangle, uint32_t edge)
{
    const uint32_t *own = level_triangles3(level)[triangle].vertices;
    const triple normal = triple_unit_quick(cooked_triangle_cross(level, triangle));
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t other = i < 3 ? triangle - 1 : triangle + 1;
        if (other - triangles.first >= triangles.count) {
            continue;
        }
        const uint32_t *vertices = level_triangles3(level)[other].vertices;
        if (vertices[i % 3] == own[(edge + 1) % 3] && vertices[(i + 1) % 3] == own[edge]) {
            return triple_dot(normal, triple_unit_quick(cooked_triangle_cross(level, other))) > 0.9999;
        }
    }
    return false;
}

void cook_add_side_facets(facet_writer *writer, uint32_t cell, uint32_t side)
{
    const cubby_level *level = writer->level;
    const blob_range triangles = level_sides3(level)[side].triangles;
    for (uint32_t triangle = triangles.first; triangle < triangles.first + triangles.count; triangle++) {
        const uint32_t lane = writer->count % BLOB_LANES3;
        if (lane == 0 && writer->count > 0) {
            writer->records.items[writer->records.count - 1].more = (uint32_t)writer->records.count;
            add_record(writer);
        }
        blob_facets3 *record = &writer->records.items[writer->records.count - 1];
        const triple anchor = cooked_corner(level, triangle, 0);
        const volume_plane plane = volume_plane_at(cooked_triangle_cross(level, triangle), anchor);
        cook_set_plane3(&record->planes, lane, plane, anchor);
        for (uint32_t edge = 0; edge < 3; edge++) {
            const triple from = cooked_corner(level, triangle, edge);
            volume_plane fence = volume_edge_plane(plane.normal, from, cooked_corner(level, triangle, (edge + 1) % 3));
            // The runtime distrusts a crossing near an edge. At a seam it need not, so the two triangles overlap.
            fence.offset -=
                is_seam(level, triangles, triangle, edge) ? 4 * blob_cell3_tolerance(&level_cells3(level)[cell]) : 0;
            cook_set_plane3(&record->edges[edge], lane, fence, from);
        }
        record->exits[lane] = cook_side_exit(level, cell, side);
        writer->count++;
    }
}
