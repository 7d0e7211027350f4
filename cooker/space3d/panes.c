// Builds a binary space partition of a plane's pieces, along their edges, and packs it into records of eight leaves.
#include "cooker/space3d/panes.h"

enum {
    TRIED_EDGES = 32,        // of one node, unless none of them divides it
    MOST_TRIED_EDGES = 2048, // then
    DEEPEST_NODE = 48,
    MOST_PANE_RECORDS = (BLOB_EXIT_FACETS - BLOB_EXIT_PANES) / BLOB_LANES3,
};

static volume_points piece_points(const pane_writer *writer, const pane_piece *piece)
{
    return (volume_points){&writer->points.items[piece->points.first], piece->points.count, 0};
}

void cook_begin_panes(pane_writer *writer, triple normal, double slack)
{
    writer->normal = normal;
    writer->slack = slack;
    writer->points.count = 0;
    writer->pieces.count = 0;
    writer->nodes.count = 0;
}

void cook_add_pane_piece(pane_writer *writer, const volume_points *polygon, uint32_t exit)
{
    if (polygon->count < 3) {
        return;
    }
    const blob_range points = {(uint32_t)writer->points.count, (uint32_t)polygon->count};
    COOK_PUSH(writer->cook, writer->pieces, (pane_piece){points, exit, triple_length(cook_polygon_cross(polygon))});
    for (size_t i = 0; i < polygon->count; i++) {
        COOK_PUSH(writer->cook, writer->points, polygon->items[i]);
    }
}

// The exit that most of the area of some pieces has. They are in the order of their exits.
static uint32_t find_main_exit(const pane_piece *pieces, uint32_t count, double *total)
{
    uint32_t main_exit = pieces[0].exit;
    double main_area = 0;
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area = (i > 0 && pieces[i].exit == pieces[i - 1].exit ? area : 0) + pieces[i].area;
        main_exit = area > main_area ? pieces[i].exit : main_exit;
        main_area = larger_double(area, main_area);
        *total += pieces[i].area;
    }
    return main_exit;
}

// The lower the better: a divider should cut through few exits, and then leave about as many on each side. It is
// infinite if one side would be empty.
static double score_divider(const pane_writer *writer, blob_range range, volume_plane divider)
{
    uint32_t counts[2] = {0, 0};
    uint32_t last_exits[2] = {BLOB_NONE, BLOB_NONE};
    double areas[2] = {0, 0};
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const pane_piece *piece = &writer->pieces.items[i];
        const volume_points points = piece_points(writer, piece);
        const cook_vec2 heights = cook_height_range(divider, &points);
        for (int side = 0; side < 2; side++) {
            if ((side == 0 ? -heights.x : heights.y) > writer->slack) {
                counts[side] += piece->exit != last_exits[side];
                last_exits[side] = piece->exit;
                areas[side] += piece->area;
            }
        }
    }
    if (counts[0] == 0 || counts[1] == 0) {
        return INFINITY;
    }
    return counts[0] + counts[1] + 0.2 * fabs((double)counts[0] - counts[1]) +
           0.1 * fabs(areas[0] - areas[1]) / (areas[0] + areas[1] + writer->slack * writer->slack);
}

// Tries about `wanted` edges. Those of the main exit's pieces are not needed, since the others outline it.
static bool choose_divider(const pane_writer *writer, blob_range range, uint32_t main_exit, uint32_t wanted,
                           pane_node *node)
{
    const pane_piece *pieces = &writer->pieces.items[range.first];
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        edge_count += pieces[i].exit != main_exit ? pieces[i].points.count : 0;
    }
    // A stride that is no multiple of three does not take the same edge of every triangle.
    const uint32_t stride = edge_count / wanted % 3 == 2 ? edge_count / wanted + 2 : edge_count / wanted + 1;
    double best = INFINITY;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const volume_points points = piece_points(writer, &pieces[i]);
        for (size_t edge = 0; edge < points.count && pieces[i].exit != main_exit; edge++) {
            if (seen++ % stride != 0) {
                continue;
            }
            const triple from = points.items[edge];
            const volume_plane divider =
                volume_edge_plane(writer->normal, from, points.items[(edge + 1) % points.count]);
            const double score = score_divider(writer, range, divider);
            if (score < best) {
                best = score;
                node->divider = divider;
                node->anchor = from;
            }
        }
    }
    return best < INFINITY;
}

// Appends the parts of some pieces that lie above a plane.
static blob_range clip_pieces(pane_writer *writer, blob_range range, volume_plane plane)
{
    const uint32_t first = (uint32_t)writer->pieces.count;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const volume_points points = piece_points(writer, &writer->pieces.items[i]);
        cook_clip_polygon3(writer->cook, &points, plane, writer->slack, &writer->clipped);
        cook_add_pane_piece(writer, &writer->clipped, writer->pieces.items[i].exit);
    }
    return (blob_range){first, (uint32_t)writer->pieces.count - first};
}

static bool are_others_slivers(const pane_writer *writer, blob_range range, uint32_t main_exit)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const volume_points points = piece_points(writer, &writer->pieces.items[i]);
        if (writer->pieces.items[i].exit != main_exit && cook_polygon_width(&points) > writer->slack) {
            return false;
        }
    }
    return true;
}

// No edge parts a sliver from the piece along whose rim it lies, and none need, since it is within the tolerance.
// Where pieces overlap, so that no edge parts them, the leaf leaves rays to the true triangles.
static uint32_t partition_pieces(pane_writer *writer, blob_range range, int depth)
{
    const pane_piece *pieces = &writer->pieces.items[range.first];
    pane_node node = {.children = {BLOB_NONE, BLOB_NONE}, .exit = BLOB_EXIT_UNSURE};
    const uint32_t main_exit = range.count > 0 ? find_main_exit(pieces, range.count, &node.area) : BLOB_EXIT_UNSURE;
    const bool has_one_exit = range.count == 0 || pieces[0].exit == pieces[range.count - 1].exit;
    if (!has_one_exit && depth < DEEPEST_NODE &&
        (choose_divider(writer, range, main_exit, TRIED_EDGES, &node) ||
         choose_divider(writer, range, main_exit, MOST_TRIED_EDGES, &node))) {
        const size_t piece_count = writer->pieces.count;
        const size_t point_count = writer->points.count;
        for (int side = 0; side < 2; side++) {
            const volume_plane plane = side == 0 ? volume_flip_plane(node.divider) : node.divider;
            node.children[side] = partition_pieces(writer, clip_pieces(writer, range, plane), depth + 1);
            writer->pieces.count = piece_count;
            writer->points.count = point_count;
        }
    } else if (has_one_exit || are_others_slivers(writer, range, main_exit)) {
        node.exit = main_exit;
    }
    COOK_PUSH(writer->cook, writer->nodes, node);
    return (uint32_t)writer->nodes.count - 1;
}

// The top of a partition, as far as one record holds it.
typedef struct pane_group {
    uint32_t panes[BLOB_LANES3];  // nodes
    uint64_t bounds[BLOB_LANES3]; // a bit for each divider
    uint64_t belows[BLOB_LANES3];
    uint32_t dividers[BLOB_LANES3 - 1]; // nodes
    uint32_t count;
} pane_group;

// Divides the largest pane first, so that most rays need one record.
static pane_group gather_group(const pane_node *nodes, uint32_t root)
{
    pane_group group = {.panes = {root}, .count = 1};
    while (group.count < BLOB_LANES3) {
        uint32_t largest = BLOB_NONE;
        for (uint32_t i = 0; i < group.count; i++) {
            const pane_node *node = &nodes[group.panes[i]];
            if (node->children[0] != BLOB_NONE &&
                (largest == BLOB_NONE || node->area > nodes[group.panes[largest]].area)) {
                largest = i;
            }
        }
        if (largest == BLOB_NONE) {
            break;
        }
        const uint32_t divider = group.count - 1;
        group.dividers[divider] = group.panes[largest];
        group.panes[group.count] = nodes[group.panes[largest]].children[1];
        group.bounds[largest] |= 1U << divider;
        group.bounds[group.count] = group.bounds[largest];
        group.belows[group.count++] = group.belows[largest];
        group.panes[largest] = nodes[group.panes[largest]].children[0];
        group.belows[largest] |= 1U << divider;
    }
    return group;
}

// Returns the exit that leads to a node.
static uint32_t write_group(pane_writer *writer, uint32_t root, int depth)
{
    const pane_node *nodes = writer->nodes.items;
    const pane_group group = gather_group(nodes, root);
    if (group.count == 1 || depth == BLOB_PANES3_DEPTH) {
        return nodes[root].exit;
    }
    uint32_t exits[BLOB_LANES3];
    for (uint32_t i = 0; i < group.count; i++) {
        exits[i] = write_group(writer, group.panes[i], depth + 1);
    }
    if (writer->records.count == 0 || writer->used_lanes + group.count > BLOB_LANES3) {
        if (writer->records.count == MOST_PANE_RECORDS) {
            return BLOB_EXIT_UNSURE;
        }
        COOK_PUSH(writer->cook, writer->records, (blob_panes3){0});
        writer->used_lanes = 0;
    }
    const uint32_t index = (uint32_t)writer->records.count - 1;
    const uint32_t first = writer->used_lanes;
    blob_panes3 *record = &writer->records.items[index];
    for (uint32_t i = 0; i < group.count; i++) {
        record->bounds |= group.bounds[i] << first << 8 * (first + i);
        record->belows |= group.belows[i] << first << 8 * (first + i);
        record->exits[first + i] = exits[i];
        if (i + 1 < group.count) {
            cook_set_plane3(&record->dividers, first + i, nodes[group.dividers[i]].divider,
                            nodes[group.dividers[i]].anchor);
        }
    }
    writer->used_lanes += group.count;
    return BLOB_EXIT_PANES + index * BLOB_LANES3 + first;
}

static int compare_exits(const void *left, const void *right, const void *user)
{
    (void)user;
    const uint32_t a = ((const pane_piece *)left)->exit;
    const uint32_t b = ((const pane_piece *)right)->exit;
    return (a > b) - (a < b);
}

uint32_t cook_end_panes(pane_writer *writer)
{
    if (writer->pieces.count == 0) {
        return BLOB_EXIT_UNSURE;
    }
    cook_sort(writer->cook, writer->pieces.items, writer->pieces.count, sizeof(pane_piece), compare_exits, NULL);
    return write_group(writer, partition_pieces(writer, (blob_range){0, (uint32_t)writer->pieces.count}, 0), 0);
}
