// Decides which face each part of the surface between two leaves shows, where faces overlap or cover only some of it.
#include "cooker/space3d/carve/pieces.h"

enum {
    WORK_FOR_EACH_LEAF = 256, // covers looked at, for each of the most leaves that the level may have
};

// Where faces overlap, the one of the highest class shows, and within a class that of the later body.
typedef enum cover_class {
    COVER_UNSEEN,
    COVER_SENSOR,
    COVER_PLAIN_AIR, // here the earlier body shows, so that a room keeps its walls when it is flooded
    COVER_FILL,
    COVER_GATE,
    COVER_FIRM,
} cover_class;

static bool can_be_wall(const carve_faces *faces, uint32_t face)
{
    return body_replaces(face_body(faces, face)) || face_seals(faces, face);
}

static bool can_part_air(const carve_faces *faces, uint32_t face)
{
    return face_body(faces, face)->effect != SOURCE_BODY_ROCK && face_body(faces, face)->effect != SOURCE_BODY_SKY;
}

static carve_filling filling_beside(const cover_cutter *cutter, int side)
{
    return cutter->tree->leaves.items[cutter->whole.leaves[side]].filling;
}

static cover_class class_of_face(const cover_cutter *cutter, uint32_t face)
{
    const carve_faces *faces = cutter->faces;
    const source_body *body = face_body(faces, face);
    if (piece_is_wall(&cutter->whole)) {
        const source_skin *skin = face_skin(faces, face);
        const bool is_plain = body->effect == SOURCE_BODY_AIR && skin->material == CUBBY_NONE && !skin->sky;
        return !can_be_wall(faces, face) ? COVER_UNSEEN : is_plain ? COVER_PLAIN_AIR : COVER_FIRM;
    }
    const carve_filling behind = filling_beside(cutter, 0);
    const carve_filling ahead = filling_beside(cutter, 1);
    const bool is_replaced =
        body_replaces(body) && behind.air == ahead.air && behind.air > faces->carving->polygons.items[face].body;
    if (is_replaced || !can_part_air(faces, face)) {
        return COVER_UNSEEN;
    }
    if (face_is_barrier(faces, face) || fillings_match(behind, ahead)) {
        return face_is_barrier(faces, face) ? COVER_FIRM : COVER_UNSEEN;
    }
    return body->effect == SOURCE_BODY_GATE   ? COVER_GATE
           : body->effect == SOURCE_BODY_FILL ? COVER_FILL
           : body->effect == SOURCE_BODY_AIR  ? COVER_PLAIN_AIR
                                              : COVER_SENSOR;
}

// Whether a face bars a way that the one already there does not.
static bool adds_barrier(const cover_cutter *cutter, uint32_t shown, uint32_t face)
{
    const source_skin *first = face_skin(cutter->faces, shown);
    const source_skin *second = face_skin(cutter->faces, face);
    return !piece_is_wall(&cutter->whole) && face_is_barrier(cutter->faces, face) &&
           (first->gate != second->gate || first->material != second->material || first->wall != second->wall ||
            face_seals(cutter->faces, face) != face_seals(cutter->faces, shown));
}

// 0 for a face that does not show.
static uint64_t rank_of_face(const cover_cutter *cutter, const cover_task *task, uint32_t face)
{
    const cover_class kind = class_of_face(cutter, face);
    if (kind == COVER_UNSEEN || (task->faces[0] != CUBBY_NONE && !adds_barrier(cutter, task->faces[0], face))) {
        return 0;
    }
    const uint32_t body = cutter->faces->carving->polygons.items[face].body;
    return (uint64_t)kind << 32 | (kind == COVER_PLAIN_AIR ? ~body : body);
}

// The place of the highest cover. Looking from the middle on shares equals out evenly.
static uint32_t pick_cover(cover_cutter *cutter, const cover_task *task)
{
    uint32_t best = CUBBY_NONE;
    uint64_t best_rank = 0;
    for (uint32_t i = 0; i < task->covers.count && task->faces[1] == CUBBY_NONE; i++) {
        const uint32_t place = task->covers.first + (i + task->covers.count / 2) % task->covers.count;
        const uint64_t rank = rank_of_face(cutter, task, cutter->tree->covers.items[cutter->covers.items[place]].face);
        best = rank > best_rank ? place : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    cutter->work += task->covers.count;
    if (cutter->work > WORK_FOR_EACH_LEAF * cook_most_leaves(cutter->faces)) {
        cook_refuse_carving(cutter->faces, cutter->points.items[0]);
    }
    return best;
}

typedef enum cover_overlap {
    OVERLAP_NONE,
    OVERLAP_PART,
    OVERLAP_ALL,
} cover_overlap;

// For a partial overlap, gives the edge of the cover that the polygon reaches furthest beyond, facing inward.
static cover_overlap find_overlap(const cover_cutter *cutter, const volume_points *polygon, const carve_cover *cover,
                                  volume_plane *edge)
{
    const volume_points points = points_in(&cutter->tree->cover_points, cover->points);
    const double slack = cutter->faces->items[cover->face].slack;
    triple normal = cutter->faces->planes.rounded.items[cutter->whole.plane].normal;
    normal = triple_scale(normal, triple_dot(normal, cook_polygon_cross(&points)) < 0 ? -1 : 1);
    double lowest = -slack;
    for (size_t i = 0; i < points.count; i++) {
        const triple next = points.items[(i + 1) % points.count];
        if (triple_largest(triple_subtract(next, points.items[i])) < slack / 16) {
            continue;
        }
        const volume_plane inward = volume_edge_plane(normal, points.items[i], next);
        const cook_vec2 heights = cook_height_range(inward, polygon);
        if (heights.y <= slack) {
            return OVERLAP_NONE;
        }
        if (heights.x < lowest) {
            lowest = heights.x;
            *edge = inward;
        }
    }
    return lowest < -slack ? OVERLAP_PART : OVERLAP_ALL;
}

static void push_part(cover_cutter *cutter, const cover_task *task, volume_plane inward)
{
    cook_context *cook = cutter->faces->cook;
    const volume_points polygon = points_in(&cutter->points, task->points);
    cook_clip_polygon3(cook, &polygon, inward, 0, cutter->clipped);
    cover_task part = *task;
    part.points = append_points(cook, &cutter->points, cutter->clipped);
    part.covers.first = (uint32_t)cutter->covers.count;
    for (uint32_t i = task->covers.first; i < task->covers.first + task->covers.count; i++) {
        const uint32_t index = cutter->covers.items[i];
        const carve_cover *cover = &cutter->tree->covers.items[index];
        const volume_points points = points_in(&cutter->tree->cover_points, cover->points);
        if (cook_height_range(inward, &points).y > cutter->faces->items[cover->face].slack / 2) {
            COOK_PUSH(cook, cutter->covers, index);
        }
    }
    part.covers.count = (uint32_t)cutter->covers.count - part.covers.first;
    COOK_PUSH(cook, cutter->tasks, part);
}

// At any one point of a sliver, the nearest face may be one that only crosses it.
static uint32_t face_along_wall(const cover_cutter *cutter, const volume_points *polygon)
{
    const triple middle = cook_mean_point(polygon);
    uint32_t best = CUBBY_NONE;
    double least = DBL_MAX;
    for (size_t i = 0; i <= polygon->count; i++) {
        const triple point = i == 0 ? middle : triple_between(middle, polygon->items[i - 1], 0.5);
        const uint32_t face = cook_face_at(cutter->faces, point, can_be_wall);
        if (face == CUBBY_NONE) {
            return best;
        }
        const carve_face *record = &cutter->faces->items[face];
        const cook_vec2 heights = cook_height_range(cutter->faces->planes.rounded.items[record->plane], polygon);
        const double stray = larger_double(-heights.x, heights.y);
        if (stray <= FACE_REACH * record->slack) {
            return face;
        }
        best = stray < least ? face : best;
        least = smaller_double(least, stray);
    }
    return best;
}

// Cuts never quite follow the edges of faces, so slivers are left bare between them. Each takes the face that it is on.
static uint32_t face_under_sliver(const cover_cutter *cutter, const volume_points *polygon)
{
    if (piece_is_wall(&cutter->whole)) {
        return face_along_wall(cutter, polygon);
    }
    const triple middle = cook_mean_point(polygon);
    triple open = middle;
    const uint32_t barrier =
        cutter->has_thin_walls ? cook_face_under(cutter->faces, polygon, face_is_barrier, &open) : CUBBY_NONE;
    if (barrier != CUBBY_NONE && class_of_face(cutter, barrier) != COVER_UNSEEN) {
        return barrier;
    }
    if (fillings_match(filling_beside(cutter, 0), filling_beside(cutter, 1))) {
        return CUBBY_NONE;
    }
    const uint32_t face = cook_face_at(cutter->faces, middle, can_part_air);
    return face_is_barrier(cutter->faces, face) ? CUBBY_NONE : face;
}

static void add_piece(cover_cutter *cutter, const cover_task *task)
{
    cook_context *cook = cutter->faces->cook;
    const volume_points polygon = points_in(&cutter->points, task->points);
    carve_piece piece = cutter->whole;
    piece.points = append_points(cook, &cutter->pieces->points, &polygon);
    piece.faces[0] = task->faces[0] != CUBBY_NONE ? task->faces[0] : face_under_sliver(cutter, &polygon);
    piece.faces[1] = task->faces[1];
    COOK_PUSH(cook, cutter->pieces->list, piece);
}

bool cook_cover_has_width(const carve_faces *faces, uint32_t face, const volume_points *points, uint32_t plane)
{
    const triple facing = triple_unit(cook_polygon_cross(points));
    const double share = fabs(triple_dot(facing, faces->planes.rounded.items[plane].normal));
    return share * cook_polygon_width(points) > faces->items[face].slack / 4;
}

static bool add_grazing_cover(void *user, uint32_t face)
{
    cover_cutter *cutter = user;
    cook_context *cook = cutter->faces->cook;
    if (cook_find_grazing_part(cutter->faces, face, cutter->whole.plane, cutter->clipped) &&
        cook_cover_has_width(cutter->faces, face, cutter->clipped, cutter->whole.plane)) {
        const blob_range points = append_points(cook, &cutter->tree->cover_points, cutter->clipped);
        COOK_PUSH(cook, cutter->covers, (uint32_t)cutter->tree->covers.count);
        COOK_PUSH(cook, cutter->tree->covers, (carve_cover){face, points, CUBBY_NONE});
    }
    return true;
}

// Where two cuts run within a slack of each other, a face may have been laid on one while what fills space changes at
// the other. So a bare surface looks among the source's faces for its own.
static void search_for_covers(cover_cutter *cutter, cover_task task)
{
    const volume_points polygon = points_in(&cutter->points, task.points);
    const volume_box box = cook_bound_points(&polygon);
    task.covers.first = (uint32_t)cutter->covers.count;
    cook_search_box_tree(&cutter->faces->boxes, &box, add_grazing_cover, cutter);
    task.covers.count = (uint32_t)cutter->covers.count - task.covers.first;
    task.has_searched = true;
    COOK_PUSH(cutter->faces->cook, cutter->tasks, task);
}

static bool is_surface(const cover_cutter *cutter)
{
    return piece_is_wall(&cutter->whole) || filling_beside(cutter, 0).contents != filling_beside(cutter, 1).contents;
}

static void settle_task(cover_cutter *cutter, cover_task task)
{
    cutter->points.count = (size_t)task.points.first + task.points.count;
    cutter->covers.count = (size_t)task.covers.first + task.covers.count;
    for (uint32_t place = pick_cover(cutter, &task); place != CUBBY_NONE; place = pick_cover(cutter, &task)) {
        const carve_cover *cover = &cutter->tree->covers.items[cutter->covers.items[place]];
        const volume_points polygon = points_in(&cutter->points, task.points);
        volume_plane edge = {{0, 0, 0}, 0};
        const cover_overlap overlap = find_overlap(cutter, &polygon, cover, &edge);
        if (overlap == OVERLAP_PART) {
            push_part(cutter, &task, volume_flip_plane(edge));
            push_part(cutter, &task, edge);
            return;
        }
        if (overlap == OVERLAP_ALL) {
            task.faces[task.faces[0] != CUBBY_NONE] = cover->face;
        }
        cutter->covers.items[place] = cutter->covers.items[task.covers.first + --task.covers.count];
    }
    if (task.faces[0] == CUBBY_NONE && !task.has_searched && is_surface(cutter)) {
        search_for_covers(cutter, task);
    } else {
        add_piece(cutter, &task);
    }
}

void cook_cut_by_covers(cover_cutter *cutter, carve_piece whole)
{
    cutter->whole = whole;
    settle_task(cutter, (cover_task){.points = {0, (uint32_t)cutter->points.count},
                                     .covers = {0, (uint32_t)cutter->covers.count},
                                     .faces = {CUBBY_NONE, CUBBY_NONE}});
    while (cutter->tasks.count > 0) {
        settle_task(cutter, cutter->tasks.items[--cutter->tasks.count]);
    }
}
