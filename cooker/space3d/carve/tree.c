// Cuts space by the planes of fragments, until no region has a fragment left inside it.
#include "cooker/space3d/carve/tree.h"

#include "cooker/base/release.h"
#include "cooker/base/report.h"
#include "cooker/space3d/carve/choose.h"
#include "cooker/space3d/carve/samples.h"

#define WEDGE_COSINE 0.999

enum {
    LEAVES_FOR_ANY_LEVEL = 1 << 17,
    LEAVES_FOR_EACH_FACE = 8,
    MOST_LEAVES = 1 << 20,
    WORK_FOR_EACH_LEAF = 64,   // fragments handed down a cut
    LOOKS_FOR_EACH_LEAF = 512, // faces near the points that thin regions are judged by
};

// One of a chain of the fills, gates and sensors that a region is wholly inside.
typedef struct region_overlay {
    uint32_t body;
    uint32_t next;
} region_overlay;

// A region that is yet to be cut, with how full the stores were when it was made.
typedef struct carve_task {
    blob_range region;
    blob_range fragments;
    uint32_t parent; // twice the node, plus the side; or CUBBY_NONE
    uint32_t base;   // the last air, rock or sky that holds all of it, or CUBBY_NONE
    uint32_t overlays;
    double slack; // of the cut that made it
    size_t side_mark;
    size_t corner_mark;
    size_t fragment_mark;
    size_t point_mark;
} carve_task;

typedef struct tree_builder {
    cook_context *cook;
    const carve_request *request;
    carve_faces *faces;
    carve_tree tree;
    region_store regions;
    carve_fragments *fragments;
    cut_chooser chooser;
    COOK_ARRAY(carve_task) tasks;
    COOK_ARRAY(region_overlay) overlays;
    cook_bytes places; // of the fragments in hand
    volume_points clipped[2];
    cook_indices members;
    size_t work;
} tree_builder;

size_t cook_most_leaves(const carve_faces *faces)
{
    const size_t most = LEAVES_FOR_ANY_LEVEL + LEAVES_FOR_EACH_FACE * faces->carving->polygons.count;
    return most < MOST_LEAVES ? most : MOST_LEAVES;
}

void cook_refuse_carving(const carve_faces *faces, triple point)
{
    const cubby_place place = {.file = faces->level->path, .position_size = 3, .position = {point.x, point.y, point.z}};
    cook_fail(faces->cook, CODE_LIMIT_EXCEEDED, &place,
              "Leave out fine detail such as foliage, nets and gratings, or cook a simpler model made for collision.",
              "the level's %zu faces cut each other into too many pieces; the limit for so many is %zu cells",
              faces->carving->polygons.count, cook_most_leaves(faces));
}

void cook_add_fragment(const carve_faces *faces, carve_fragments *fragments, uint32_t face, uint32_t plane,
                       const volume_points *points)
{
    const carve_fragment fragment = {
        .face = face,
        .plane = plane,
        .points = append_points(faces->cook, &fragments->points, points),
        .box = cook_bound_points(points),
        .area = triple_length(cook_polygon_cross(points)) / 2,
        .slack = faces->items[face].slack,
    };
    COOK_PUSH(faces->cook, fragments->list, fragment);
}

carve_fragments cook_whole_faces(const carve_faces *faces)
{
    carve_fragments fragments = {0};
    for (uint32_t face = 0; face < faces->carving->polygons.count; face++) {
        const volume_points points = face_points(faces, face);
        if (faces->items[face].plane != CUBBY_NONE) {
            cook_add_fragment(faces, &fragments, face, faces->items[face].plane, &points);
        }
    }
    return fragments;
}

uint32_t cook_find_leaf(const carve_faces *faces, const carve_tree *tree, triple point)
{
    uint32_t next = tree->root;
    while (next < CARVE_LEAF) {
        const carve_node *node = &tree->nodes.items[next];
        next = node->children[volume_height(faces->planes.rounded.items[node->cut.plane], point) >= 0];
    }
    return next - CARVE_LEAF;
}

static const source_body *body_at(const tree_builder *builder, uint32_t body)
{
    return &builder->faces->carving->bodies.items[body];
}

static uint32_t body_of_fragment(const tree_builder *builder, size_t fragment)
{
    return builder->faces->carving->polygons.items[builder->fragments->list.items[fragment].face].body;
}

// Appends the gates or the sensors that a region is in, in rising order and each once, and counts them.
static uint32_t list_owners(tree_builder *builder, const carve_task *task, source_body_effect effect)
{
    for (uint32_t count = 0, floor = 0;; count++) {
        uint32_t least = CUBBY_NONE;
        for (uint32_t i = task->overlays; i != CUBBY_NONE; i = builder->overlays.items[i].next) {
            const source_body *body = body_at(builder, builder->overlays.items[i].body);
            least = body->effect == effect && body->owner >= floor && body->owner < least ? body->owner : least;
        }
        if (least == CUBBY_NONE) {
            return count;
        }
        COOK_PUSH(builder->cook, builder->members, least);
        floor = least + 1;
    }
}

static uint64_t material_bit(const source_body *body)
{
    return body->material == CUBBY_NONE ? 0 : (uint64_t)1 << body->material;
}

static triple telling_point(tree_builder *builder, const carve_task *task)
{
    return cook_telling_point(builder->faces, &builder->regions, task->region, task->slack);
}

static carve_filling filling_of_bodies(tree_builder *builder, const carve_task *task)
{
    if (task->base == CUBBY_NONE || body_at(builder, task->base)->effect != SOURCE_BODY_AIR) {
        return (carve_filling){CUBBY_NONE, BLOB_CONTENTS_EMPTY};
    }
    blob_contents contents = {.materials = material_bit(body_at(builder, task->base))};
    for (uint32_t i = task->overlays; i != CUBBY_NONE; i = builder->overlays.items[i].next) {
        const source_body *body = body_at(builder, builder->overlays.items[i].body);
        contents.materials |= body->effect == SOURCE_BODY_FILL ? material_bit(body) : 0;
    }
    builder->members.count = 0;
    contents.gate_count = list_owners(builder, task, SOURCE_BODY_GATE);
    contents.sensor_count = list_owners(builder, task, SOURCE_BODY_SENSOR);
    if (contents.materials == 0 && builder->members.count == 0) {
        return (carve_filling){task->base, BLOB_CONTENTS_EMPTY};
    }
    return (carve_filling){
        task->base, cook_add_contents(builder->cook, builder->request->sections, &contents, builder->members.items)};
}

static void make_leaf(tree_builder *builder, const carve_task *task, carve_filling filling)
{
    carve_leaf leaf = {.filling = filling, .parent = task->parent};
    cook_shape_leaf(&builder->tree, &builder->regions, task->region, task->slack, &leaf);
    cook_add_leaf(builder->cook, &builder->tree, leaf);
}

static void note_overlap(tree_builder *builder, const carve_task *task, uint32_t body, uint32_t other)
{
    bool *is_overlapped = builder->tree.is_overlapped;
    if (other != CUBBY_NONE && !(is_overlapped[body] && is_overlapped[other]) &&
        !cook_region_is_thin(&builder->regions, task->region, THIN_SLACKS * task->slack)) {
        is_overlapped[body] = true;
        is_overlapped[other] = true;
    }
}

// A volume with no fragment in a region holds all of it or none.
static void leave_body(tree_builder *builder, carve_task *task, uint32_t body, triple point)
{
    if (!body_is_volume(body_at(builder, body)) || !cook_body_holds(builder->faces, body, point)) {
        return;
    }
    if (body_replaces(body_at(builder, body))) {
        note_overlap(builder, task, body, task->base);
        task->base = task->base == CUBBY_NONE || body > task->base ? body : task->base;
    } else {
        COOK_PUSH(builder->cook, builder->overlays, (region_overlay){body, task->overlays});
        task->overlays = (uint32_t)builder->overlays.count - 1;
    }
}

// Finds the bodies that have no fragment among those that go on to one side.
static void leave_bodies(tree_builder *builder, blob_range fragments, uint32_t side, carve_task *task)
{
    const triple point = telling_point(builder, task);
    bool goes_on = false;
    for (uint32_t i = 0; i < fragments.count; i++) {
        const uint32_t body = body_of_fragment(builder, fragments.first + i);
        goes_on = goes_on || (builder->places.items[i] >> side & 1) != 0;
        if (i + 1 == fragments.count || body_of_fragment(builder, fragments.first + i + 1) != body) {
            if (!goes_on) {
                leave_body(builder, task, body, point);
            }
            goes_on = false;
        }
    }
}

// Drops the fragments that can change nothing: those of bodies that a later one replaces here, and all that are in rock
// which no later air can open.
static void drop_buried_fragments(tree_builder *builder, carve_task *task)
{
    carve_fragment *fragments = builder->fragments->list.items;
    bool has_air = task->base != CUBBY_NONE && body_at(builder, task->base)->effect == SOURCE_BODY_AIR;
    uint32_t kept = task->fragments.first;
    for (uint32_t i = task->fragments.first; i < task->fragments.first + task->fragments.count; i++) {
        const uint32_t body = body_of_fragment(builder, i);
        if (task->base != CUBBY_NONE && body < task->base && body_replaces(body_at(builder, body))) {
            note_overlap(builder, task, body, task->base);
        } else {
            has_air = has_air || body_at(builder, body)->effect == SOURCE_BODY_AIR;
            fragments[kept++] = fragments[i];
        }
    }
    task->fragments.count = has_air ? kept - task->fragments.first : 0;
}

static void add_cover(tree_builder *builder, uint32_t node, uint32_t face, volume_points points)
{
    carve_tree *tree = &builder->tree;
    const carve_cover cover = {face, append_points(builder->cook, &tree->cover_points, &points),
                               tree->nodes.items[node].last_cover};
    tree->nodes.items[node].last_cover = (uint32_t)tree->covers.count;
    COOK_PUSH(builder->cook, tree->covers, cover);
}

// A fragment that only grazes its region covers the side that it lies on, if any.
static void lay_on_side(tree_builder *builder, blob_range region, const carve_fragment *fragment)
{
    const volume_points points = points_in(&builder->fragments->points, fragment->points);
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const region_side *side = &builder->regions.sides.items[i];
        const cook_vec2 heights = cook_height_range(builder->faces->planes.rounded.items[side->inward], &points);
        if (side->node != CUBBY_NONE && heights.y <= 2 * fragment->slack) {
            add_cover(builder, side->node, fragment->face, points);
        }
    }
}

typedef struct wedge_search {
    const carve_faces *faces;
    uint32_t cut;
    bool is_found;
} wedge_search;

// Looks for a face that meets the cut at so shallow an angle that a long, thin wedge lies between them.
static bool look_for_wedge(void *user, uint32_t face)
{
    wedge_search *search = user;
    const carve_face *record = &search->faces->items[face];
    const volume_plane *planes = search->faces->planes.rounded.items;
    if (record->plane != CUBBY_NONE && record->plane / 2 != search->cut / 2 &&
        fabs(triple_dot(planes[record->plane].normal, planes[search->cut].normal)) > WEDGE_COSINE) {
        const volume_points points = face_points(search->faces, face);
        const cook_vec2 heights = cook_height_range(planes[search->cut], &points);
        search->is_found = heights.x <= FACE_REACH * record->slack && heights.y >= -FACE_REACH * record->slack;
    }
    return !search->is_found;
}

// Just above what rounding a plane can cause. A wedge that is thinner is not cut, so its tip may stand out as a fin, by
// this over its angle.
static double hair_of(const carve_faces *faces, double slack)
{
    return smaller_double(slack / 64, faces->planes.reach * 0x1p-29);
}

// A face that overshoots a cut by no more than its slack ends there. But where the region beyond is thin, the sliver in
// it may be all that parts air from rock. So it is kept if the face itself goes on, or if it stands across a wedge.
static fragment_place place_closely(const tree_builder *builder, const carve_fragment *fragment, uint32_t cut)
{
    const carve_faces *faces = builder->faces;
    const volume_plane plane = faces->planes.rounded.items[cut];
    const volume_points points = points_in(&builder->fragments->points, fragment->points);
    const cook_vec2 part = cook_height_range(plane, &points);
    const fragment_place touched = place_by_heights(part, hair_of(faces, fragment->slack));
    if (touched == place_by_heights(part, fragment->slack)) {
        return touched;
    }
    const volume_points face = face_points(faces, fragment->face);
    const fragment_place sure =
        (fragment_place)(touched & place_by_heights(cook_height_range(plane, &face), fragment->slack));
    wedge_search search = {faces, cut, false};
    if (sure != touched &&
        fabs(triple_dot(plane.normal, faces->planes.rounded.items[fragment->plane].normal)) < WEDGE_COSINE) {
        cook_search_box_tree(&faces->boxes, &fragment->box, look_for_wedge, &search);
    }
    return search.is_found ? touched : sure;
}

// Sets `places`, and returns the least slack of the fragments that lie in the plane, or else of all.
static double place_fragments(tree_builder *builder, blob_range fragments, uint32_t plane)
{
    double slacks[2] = {DBL_MAX, DBL_MAX};
    COOK_RESERVE(builder->cook, builder->places, fragments.count);
    for (uint32_t i = 0; i < fragments.count; i++) {
        const carve_fragment *fragment = &builder->fragments->list.items[fragments.first + i];
        const fragment_place place =
            fragment->plane / 2 == plane / 2 ? FRAGMENT_IN_PLANE : place_closely(builder, fragment, plane);
        builder->places.items[i] = (uint8_t)place;
        slacks[place == FRAGMENT_IN_PLANE] = smaller_double(slacks[place == FRAGMENT_IN_PLANE], fragment->slack);
    }
    return slacks[slacks[1] < DBL_MAX];
}

// Gives a child the fragments on its side of a plane.
static void hand_down(tree_builder *builder, blob_range fragments, uint32_t plane, uint32_t side, carve_task *child)
{
    carve_fragments *all = builder->fragments;
    const volume_plane inward = builder->faces->planes.rounded.items[plane ^ side ^ 1];
    child->fragments.first = (uint32_t)all->list.count;
    for (uint32_t i = 0; i < fragments.count; i++) {
        const carve_fragment fragment = all->list.items[fragments.first + i];
        if (builder->places.items[i] == FRAGMENT_ACROSS) {
            const volume_points points = points_in(&all->points, fragment.points);
            cook_clip_polygon3(builder->cook, &points, inward, 0, builder->clipped);
            cook_add_fragment(builder->faces, all, fragment.face, fragment.plane, builder->clipped);
        } else if ((builder->places.items[i] >> side & 1) != 0) {
            COOK_PUSH(builder->cook, all->list, fragment);
        }
    }
    child->fragments.count = (uint32_t)all->list.count - child->fragments.first;
    if (builder->request->earlier == NULL) {
        leave_bodies(builder, fragments, side, child);
        drop_buried_fragments(builder, child);
    }
}

static void push_task(tree_builder *builder, carve_task task)
{
    task.side_mark = builder->regions.sides.count;
    task.corner_mark = builder->regions.corners.count;
    task.fragment_mark = builder->fragments->list.count;
    task.point_mark = builder->fragments->points.count;
    COOK_PUSH(builder->cook, builder->tasks, task);
}

// The plane shaves no more than a slack off the region, so the region goes on whole, without the fragments in it.
static void pass_over_plane(tree_builder *builder, const carve_task *task, uint32_t plane)
{
    for (uint32_t i = 0; i < task->fragments.count; i++) {
        if (builder->places.items[i] == FRAGMENT_IN_PLANE) {
            lay_on_side(builder, task->region, &builder->fragments->list.items[task->fragments.first + i]);
        } else {
            builder->places.items[i] = FRAGMENT_BEHIND;
        }
    }
    carve_task rest = *task;
    hand_down(builder, task->fragments, plane, 0, &rest);
    push_task(builder, rest);
}

// Thin walls that are all but in one plane are each moved by up to a slack, which would leave slits between them. So
// the latest cut also takes what grazes it of the others, and they overlap like shingles.
static bool lay_shingle(void *user, uint32_t face)
{
    tree_builder *builder = user;
    const carve_faces *faces = builder->faces;
    const uint32_t node = (uint32_t)builder->tree.nodes.count - 1;
    const uint32_t cut = builder->tree.nodes.items[node].cut.plane;
    if (faces->items[face].plane / 2 != cut / 2 && cook_find_grazing_part(faces, face, cut, builder->clipped) &&
        face_is_barrier(faces, face)) {
        add_cover(builder, node, face, builder->clipped[0]);
    }
    return true;
}

static void cover_node(tree_builder *builder, const carve_task *task, uint32_t node)
{
    bool has_barrier = false;
    for (uint32_t i = 0; i < task->fragments.count; i++) {
        const carve_fragment *fragment = &builder->fragments->list.items[task->fragments.first + i];
        if (builder->places.items[i] == FRAGMENT_IN_PLANE) {
            add_cover(builder, node, fragment->face, points_in(&builder->fragments->points, fragment->points));
            has_barrier = has_barrier || face_is_barrier(builder->faces, fragment->face);
        }
    }
    const exact_polygon cut = builder->tree.nodes.items[node].cut;
    volume_box box = volume_empty_box();
    for (uint32_t i = 0; i < cut.count && has_barrier; i++) {
        box = volume_cover_point(box, builder->tree.corners.items[cut.first + i].position);
    }
    cook_search_box_tree(&builder->faces->boxes, &box, lay_shingle, builder);
}

static void make_node(tree_builder *builder, const carve_task *task, uint32_t plane, double slack)
{
    carve_tree *tree = &builder->tree;
    const uint32_t node = (uint32_t)tree->nodes.count;
    blob_range parts[2];
    const exact_polygon cut = cook_split_region(&builder->regions, task->region, plane, node, parts);
    cook_add_node(tree, &builder->regions, task->parent, cut);
    cover_node(builder, task, node);
    for (uint32_t side = 0; side < 2; side++) {
        carve_task child = *task;
        child.region = parts[side];
        child.parent = 2 * node + side;
        child.slack = slack;
        hand_down(builder, task->fragments, plane, side, &child);
        push_task(builder, child);
    }
}

// The box of sky is cut out first, so that no other cut reaches beyond it.
static uint32_t choose_plane(tree_builder *builder, const carve_task *task)
{
    if (builder->faces->carving->is_under_sky && body_of_fragment(builder, task->fragments.first) == 0) {
        return builder->fragments->list.items[task->fragments.first].plane;
    }
    return cook_choose_cut(&builder->chooser, task->region, task->fragments);
}

// No fragment is left in it.
static void finish_region(tree_builder *builder, const carve_task *task)
{
    const carve_tree *earlier = builder->request->earlier;
    if (earlier == NULL) {
        make_leaf(builder, task, filling_of_bodies(builder, task));
        return;
    }
    const triple point = telling_point(builder, task);
    const carve_filling filling = earlier->leaves.items[cook_find_leaf(builder->faces, earlier, point)].filling;
    const uint32_t lost = cook_find_lost_plane(
        &(region_audit){builder->faces, earlier, &builder->regions, task->region, task->slack, point, filling});
    if (lost != CUBBY_NONE) {
        make_node(builder, task, lost, task->slack);
    } else {
        make_leaf(builder, task, filling);
    }
}

static void run_task(tree_builder *builder, const carve_task *task)
{
    builder->regions.sides.count = task->side_mark;
    builder->regions.corners.count = task->corner_mark;
    builder->fragments->list.count = task->fragment_mark;
    builder->fragments->points.count = task->point_mark;
    const size_t most = cook_most_leaves(builder->faces);
    builder->work += task->fragments.count > 0 ? task->fragments.count + task->region.count : 0;
    if (builder->tree.nodes.count >= most || builder->work > WORK_FOR_EACH_LEAF * most ||
        builder->faces->looks > LOOKS_FOR_EACH_LEAF * (uint64_t)most) {
        cook_refuse_carving(builder->faces, cook_region_middle(&builder->regions, task->region));
    }
    if (task->fragments.count == 0) {
        finish_region(builder, task);
        return;
    }
    const uint32_t plane = choose_plane(builder, task);
    const double slack = place_fragments(builder, task->fragments, plane);
    const cook_vec2 heights =
        cook_region_heights(&builder->regions, task->region, builder->faces->planes.rounded.items[plane]);
    const bool is_thin = heights.y - heights.x <= 2 * THIN_SLACKS * slack;
    if (smaller_double(-heights.x, heights.y) <= (is_thin ? hair_of(builder->faces, slack) : slack)) {
        pass_over_plane(builder, task, plane);
    } else {
        make_node(builder, task, plane, slack);
    }
}

carve_tree cook_build_carve_tree(const carve_request *request, carve_fragments *fragments)
{
    carve_faces *faces = request->faces;
    cook_context *cook = faces->cook;
    tree_builder builder = {.cook = cook,
                            .request = request,
                            .faces = faces,
                            .regions = {.planes = &faces->planes},
                            .fragments = fragments};
    builder.chooser = (cut_chooser){
        .faces = faces, .regions = &builder.regions, .fragments = fragments, .is_draft = request->is_draft};
    faces->looks = 0;
    builder.tree.is_overlapped = COOK_NEW(cook, bool, faces->carving->bodies.count);
    push_task(&builder, (carve_task){.region = cook_whole_region(&builder.regions),
                                     .fragments = {0, (uint32_t)fragments->list.count},
                                     .parent = CUBBY_NONE,
                                     .base = CUBBY_NONE,
                                     .overlays = CUBBY_NONE});
    for (size_t step = 0; builder.tasks.count > 0; step++) {
        if (step % 4096 == 0) {
            cook_progress(cook, "carving", (double)step / (double)(step + 8 * faces->carving->polygons.count + 1));
        }
        const carve_task task = builder.tasks.items[--builder.tasks.count];
        run_task(&builder, &task);
    }
    COOK_FREE_ALL(cook, builder.regions.sides.items, builder.regions.corners.items, builder.chooser.tallies.items,
                  builder.tasks.items, builder.overlays.items, builder.places.items, builder.clipped[0].items,
                  builder.clipped[1].items, builder.members.items, fragments->list.items, fragments->points.items);
    return builder.tree;
}

void cook_free_carve_tree(cook_context *cook, carve_tree *tree)
{
    COOK_FREE_ALL(cook, tree->nodes.items, tree->leaves.items, tree->corners.items, tree->covers.items,
                  tree->cover_points.items, tree->leaf_planes.items, tree->leaf_vertices.items, tree->is_overlapped);
}
