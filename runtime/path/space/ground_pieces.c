// Draws the first stage of a walker's chart: what is left of each floor once its obstacles are cut out.
#include "runtime/path/space/ground.h"

#include <string.h>

typedef struct piece_cutter {
    space_query *space;
    convex_polygon *pieces; // the z of their corners is their height above the floor
    uint32_t count;
    double tolerance;
} piece_cutter;

static void pieces_add(piece_cutter *cutter, convex_polygon *piece)
{
    if (!cubbyi_tidy_polygon(piece, cutter->tolerance)) {
        return;
    }
    if (cutter->count + 2 > cutter->space->polygon_capacity) {
        cutter->space->is_full = true;
        return;
    }
    if (piece->count + 4 > POLYGON_MOST_CORNERS) {
        cubbyi_halve_polygon(piece, &cutter->pieces[cutter->count++]);
    }
    cutter->pieces[cutter->count++] = *piece;
}

static bool pieces_overlap(const piece_cutter *cutter, const convex_polygon *piece, const ground_obstacle *obstacle)
{
    for (uint32_t i = 0; i < obstacle->side_count; i++) {
        double depths[2];
        cubbyi_polygon_depths(piece, &obstacle->sides[i], depths);
        if (depths[1] <= cutter->tolerance) {
            return false;
        }
    }
    convex_polygon common;
    polygon_copy(&common, piece);
    for (uint32_t i = 0; i < obstacle->side_count; i++) {
        if (!cubbyi_clip_polygon(&common, &obstacle->sides[i])) {
            return false;
        }
    }
    return cubbyi_tidy_polygon(&common, cutter->tolerance);
}

// Twice the area of the part of a piece that is outside a half-space, or 0 if that is thinner than the tolerance.
static double pieces_measure_outside(const piece_cutter *cutter, const convex_polygon *piece, const half_space *side)
{
    double depths[POLYGON_MOST_CORNERS];
    double least = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        depths[i] = side->normal.x * piece->corners[i].x + side->normal.y * piece->corners[i].y - side->offset;
        least = smaller_double(least, depths[i]);
    }
    double area = 0;
    for (uint32_t i = 0; i < piece->count && least < -cutter->tolerance; i++) {
        const uint32_t next = corner_after(i, piece->count);
        const triple edge = triple_subtract(piece->corners[next], piece->corners[i]);
        const double low = smaller_double(depths[i], depths[next]);
        const double high = larger_double(depths[i], depths[next]);
        const double height = high <= 0 ? low + high : (low < 0 ? low * low / (low - high) : 0);
        area -= height * (side->normal.x * edge.y - side->normal.y * edge.x);
    }
    return fabs(area);
}

// Takes off the largest part outside the obstacle first, so that the later cuts, which round its corners, are short.
static void pieces_cut(piece_cutter *cutter, convex_polygon *rest, const ground_obstacle *obstacle)
{
    for (uint64_t sides = ((uint64_t)1 << obstacle->side_count) - 1; sides != 0;) {
        uint32_t best = 0;
        double largest = 0;
        for (uint32_t i = 0; i < obstacle->side_count; i++) {
            const double area = (sides >> i & 1U) != 0 ? pieces_measure_outside(cutter, rest, &obstacle->sides[i]) : 0;
            sides &= ~((uint64_t)(area == 0) << i);
            best = area > largest ? i : best;
            largest = larger_double(largest, area);
        }
        if (largest > 0) {
            const half_space beyond = half_space_opposite(&obstacle->sides[best]);
            convex_polygon outside;
            polygon_copy(&outside, rest);
            cubbyi_clip_polygon(&outside, &beyond);
            pieces_add(cutter, &outside);
            cubbyi_clip_polygon(rest, &obstacle->sides[best]);
        }
        sides &= ~((uint64_t)1 << best);
        sides = largest > 0 ? sides : 0;
    }
}

static bool pieces_subtract(void *state, const ground_obstacle *obstacle, bool is_trial)
{
    piece_cutter *cutter = (piece_cutter *)state;
    for (uint32_t i = cutter->count; i > 0; i--) {
        const bool is_high_enough =
            obstacle->rise > 0 && cutter->pieces[i - 1].corners[0].z + cutter->tolerance >= obstacle->rise;
        if (!is_high_enough && pieces_overlap(cutter, &cutter->pieces[i - 1], obstacle)) {
            if (is_trial) {
                return true;
            }
            convex_polygon rest = cutter->pieces[i - 1];
            cutter->pieces[i - 1] = cutter->pieces[--cutter->count];
            pieces_cut(cutter, &rest, obstacle);
            for (uint32_t k = 0; k < rest.count; k++) {
                rest.corners[k].z = obstacle->rise;
            }
            if (obstacle->rise > 0) {
                pieces_add(cutter, &rest);
            }
        }
    }
    cutter->space->has_seen_enough = cutter->count == 0;
    return false;
}

static void pieces_merge(piece_cutter *cutter)
{
    for (uint32_t i = 0; i < cutter->count; i++) {
        for (uint32_t k = 0; k < cutter->count; k++) {
            if (k != i && cubbyi_merge_polygons(&cutter->pieces[i], &cutter->pieces[k], cutter->tolerance)) {
                cutter->pieces[k] = cutter->pieces[--cutter->count];
                i = i == cutter->count ? k : i;
                k = UINT32_MAX; // it has grown, so try them all again
            }
        }
    }
}

static void pieces_find_box(const convex_polygon *polygon, cubby_vec2 box[2])
{
    box[0] = triple_to2(polygon->corners[0]);
    box[1] = box[0];
    for (uint32_t i = 1; i < polygon->count; i++) {
        ground_widen_box(box, triple_to2(polygon->corners[i]));
    }
}

// Lists the floors of some cells whose boxes touch a floor.
static blob_range pieces_list_neighbours(ground_query *query, const convex_polygon *floor, cell_list cells,
                                         ground_piece *piece)
{
    space_query *space = query->space;
    blob_range list = {cubbyi_pool_end(space), 0};
    cubby_vec2 own[2];
    pieces_find_box(floor, own);
    for (uint32_t i = 0; i < cells.count; i++) {
        const blob_range entries = find_cell_floors(&space->floors, cells.cells[i]);
        for (uint32_t k = entries.first; k < entries.first + entries.count; k++) {
            const uint32_t other = floor_of_entry(&space->floors, k);
            piece->has_one_cell &= other != piece->floor || cells.cells[i] == piece->cell;
            uint32_t *items = (uint32_t *)pool_item(space, list.first);
            uint32_t known = 0;
            while (known < list.count && items[known] != other) {
                known++;
            }
            convex_polygon polygon;
            ground_plane plane;
            cubby_vec2 box[2];
            if (known < list.count || !cubbyi_read_floor(query, other, &polygon, &plane)) {
                continue;
            }
            pieces_find_box(&polygon, box);
            if (ground_boxes_touch(query, own, box) && (list.count % 2 == 1 || cubbyi_take_from_pool(space, 8) != 0)) {
                items[list.count++] = other;
            }
        }
    }
    return list;
}

static void pieces_store(ground_query *query, const piece_cutter *cutter, ground_piece piece, blob_range neighbours)
{
    space_query *space = query->space;
    chart_stage *stage = &space->chart[piece.floor].parts;
    const uint32_t first = cubbyi_take_from_pool(space, sizeof(ground_floor) + cutter->count * sizeof(ground_piece));
    if (first == 0) {
        return;
    }
    *(ground_floor *)pool_item(space, first) = (ground_floor){neighbours};
    stage->first = first;
    const double base = piece.plane.base;
    for (uint32_t k = 0; k < cutter->count; k++) {
        const convex_polygon *polygon = &cutter->pieces[k];
        piece.plane.base = base + polygon->corners[0].z;
        pieces_find_box(polygon, piece.box);
        if (pair_is_within(pair_between(piece.box[0], piece.box[1]), 3 * query->seam)) {
            continue; // a crumb, too small for a portal
        }
        piece.corners = (blob_range){cubbyi_take_from_pool(space, polygon->count * sizeof(cubby_vec2)), polygon->count};
        if (piece.corners.first == 0) {
            return;
        }
        for (uint32_t i = 0; i < polygon->count; i++) {
            ((cubby_vec2 *)pool_item(space, piece.corners.first))[i] = triple_to2(polygon->corners[i]);
        }
        piece.number = stage->count++;
        *ground_piece_at(query, ground_nth_piece(stage, piece.number)) = piece;
    }
}

static void pieces_draw(ground_query *query, uint32_t floor)
{
    space_query *space = query->space;
    ground_piece piece;
    memset(&piece, 0, sizeof piece);
    piece.floor = floor;
    piece.has_one_cell = true;
    piece.cell = floor_at(&space->floors, floor).cell;
    piece_cutter cutter = {space, space->polygons, 0, 2 * space->agent->slop};
    convex_polygon polygon;
    blob_range neighbours = {0, 0};
    cubbyi_note_gates(space, (cell_list){&piece.cell, 1});
    if (cubbyi_read_floor(query, floor, &polygon, &piece.plane) && cubbyi_can_tread(query, &polygon, &piece)) {
        ground_plane top = {{0, 0}, -DBL_MAX};
        for (uint32_t i = 0; i < polygon.count; i++) {
            top.base = larger_double(top.base, polygon.corners[i].z);
            polygon.corners[i].z = 0;
        }
        cutter.pieces[cutter.count++] = polygon;
        ground_probe probe = {&polygon, top, piece.cell, query->step, -DBL_MAX, pieces_subtract, &cutter};
        if (piece.is_steep) {
            // On a steep floor even low faces must be judged. Few are left once the high ones have been cut out.
            cubbyi_probe_ground(query, &probe);
        }
        probe.plane = piece.plane;
        const cell_list cells = cutter.count > 0 ? cubbyi_probe_ground(query, &probe) : (cell_list){NULL, 0};
        pieces_merge(&cutter);
        neighbours = cutter.count > 0 ? pieces_list_neighbours(query, &polygon, cells, &piece) : neighbours;
    }
    pieces_store(query, &cutter, piece, neighbours);
}

const chart_stage *cubbyi_find_pieces(ground_query *query, uint32_t floor)
{
    space_query *space = query->space;
    chart_stage *stage = &space->chart[floor].parts;
    if (stage->first == 0 && !space->is_full) {
        const chart_drawing outer = begin_drawing(space);
        *stage = (chart_stage){0, 0, 0};
        pieces_draw(query, floor);
        end_drawing(space, outer, stage);
    }
    stage->count = stage->first == 0 ? 0 : stage->count;
    space->seen_gates |= stage->gates;
    return stage;
}

cubby_vec2 cubbyi_nearest_in_piece(const ground_query *query, const ground_piece *piece, triple target)
{
    const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, piece->corners.first);
    const pair2 gradient = piece->plane.gradient;
    const double above = target.z - pair_dot(gradient, pair_of(target.x, target.y)) - piece->plane.base;
    const pair2 foot = pair_step(pair_of(target.x, target.y), gradient, above / (1 + pair_dot(gradient, gradient)));
    triple best = {foot.x, foot.y, 0};
    double least = DBL_MAX;
    for (uint32_t i = 0; i < piece->corners.count; i++) {
        const cubby_vec2 next = corners[corner_after(i, piece->corners.count)];
        if (pair_cross(pair_between(corners[i], next), pair_step(foot, pair_from(corners[i]), -1)) < 0) {
            const triple from = {corners[i].x, corners[i].y, plane_height(&piece->plane, corners[i])};
            const triple to = {next.x, next.y, plane_height(&piece->plane, next)};
            const triple point = triple_between(from, to, nearest_fraction(from, to, target));
            best = triple_distance(point, target) < least ? point : best;
            least = smaller_double(least, triple_distance(point, target));
        }
    }
    return triple_to2(best);
}
