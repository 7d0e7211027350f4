// Opens films: rock that is no thicker than noise, with air on both sides.
//
// Faces that nearly coincide take one plane, which leaves nothing between them. But where faces cross at a shallow
// angle, rock or a leaf of it tapers to an edge, and moving either by its slack draws that edge out by many times as
// much, into what the source has as open air. No choice of planes avoids that, so the thin end is cut off afterwards.
#include "cooker/base/release.h"
#include "cooker/space3d/carve/leaves.h"
#include "cooker/space3d/carve/pieces.h"

#define FILM_SLACKS 2.0      // one for the face on either side
#define FILM_COSINE 0.995    // a steeper wedge is that thin only within twenty slacks of its edge
#define WIRE_COSINE 0.49     // two of three sides always face this far apart
#define FENCE_MARGIN 0x1p-27 // of the reach

// A node or a leaf, and its space.
typedef struct film_branch {
    uint32_t child;
    blob_range region;
} film_branch;

typedef struct film_opener {
    cook_context *cook;
    carve_faces *faces;
    carve_tree *tree;
    const carve_pieces *pieces;
    cook_indices walls;
    uint32_t front; // the place in `walls` of the one in hand
    bool has_opened;
    // The film in hand.
    volume_points corners;
    cook_indices planes; // facing inward
    carve_filling filling;
    double slack;
    // Scratch.
    volume_points clipped;
    region_store regions;
    COOK_ARRAY(film_branch) branches;
} film_opener;

static uint32_t plane_into_air(const carve_piece *wall)
{
    return wall->plane ^ (wall->leaves[1] == CUBBY_NONE);
}

static carve_filling air_at_wall(const carve_tree *tree, const carve_piece *wall)
{
    return tree->leaves.items[wall->leaves[wall->leaves[0] == CUBBY_NONE]].filling;
}

static double slack_of_wall(const carve_faces *faces, const carve_piece *wall)
{
    return wall->faces[0] != CUBBY_NONE ? faces->items[wall->faces[0]].slack : faces->carving->weld;
}

// What lies between two faces of a solid is meant, however thin. So is that between two solids, with no air to pare
// them.
static bool is_blade(const carve_faces *faces, const carve_piece *front, const carve_piece *back)
{
    const uint32_t first = front->faces[0];
    const uint32_t second = back->faces[0];
    if (first == second || first == CUBBY_NONE || second == CUBBY_NONE) {
        return false;
    }
    const source_body *body = face_body(faces, first);
    return faces->level->volume.cubs.count == 0 ||
           (body == face_body(faces, second) && body->effect != SOURCE_BODY_AIR);
}

static bool is_narrow(const film_opener *opener, const carve_piece *wall)
{
    const volume_points points = points_in(&opener->pieces->points, wall->points);
    return cook_polygon_width(&points) < slack_of_wall(opener->faces, wall);
}

// As the two sides of a film do, or two of a wire.
static bool face_apart(const film_opener *opener, const carve_piece *front, const carve_piece *back)
{
    const volume_plane *planes = opener->faces->planes.rounded.items;
    const double cosine = -triple_dot(planes[plane_into_air(front)].normal, planes[plane_into_air(back)].normal);
    return cosine >= FILM_COSINE || (cosine >= WIRE_COSINE && is_narrow(opener, front) && is_narrow(opener, back));
}

// Turns the part of a solid leaf that is in the film to air.
static void open_leaf(film_opener *opener, uint32_t leaf, blob_range region)
{
    const exact_planes *planes = &opener->faces->planes;
    for (size_t i = 0; i < opener->planes.count; i++) {
        const uint32_t plane = opener->planes.items[i];
        const cook_vec2 heights = cook_region_heights(&opener->regions, region, planes->rounded.items[plane]);
        if (heights.y <= planes->reach * SURELY_APART) {
            return;
        }
        if (heights.x < -planes->reach * SURELY_APART) {
            cook_split_leaf(opener->faces, opener->tree, &opener->regions, leaf, plane ^ 1, opener->slack, &region);
        }
    }
    opener->tree->leaves.items[leaf].filling = opener->filling;
    cook_shape_leaf(opener->tree, &opener->regions, region, opener->slack, &opener->tree->leaves.items[leaf]);
    opener->has_opened = true;
}

static void open_leaves(film_opener *opener)
{
    const carve_tree *tree = opener->tree;
    const exact_planes *planes = &opener->faces->planes;
    opener->regions.sides.count = 0;
    opener->regions.corners.count = 0;
    COOK_PUSH(opener->cook, opener->branches, (film_branch){tree->root, cook_whole_region(&opener->regions)});
    while (opener->branches.count > 0) {
        const film_branch branch = opener->branches.items[--opener->branches.count];
        if (branch.child >= CARVE_LEAF) {
            if (tree->leaves.items[branch.child - CARVE_LEAF].filling.air == CUBBY_NONE) {
                open_leaf(opener, branch.child - CARVE_LEAF, branch.region);
            }
            continue;
        }
        const carve_node *node = &tree->nodes.items[branch.child];
        blob_range parts[2];
        cook_split_region(&opener->regions, branch.region, node->cut.plane, branch.child, parts);
        for (uint32_t side = 0; side < 2; side++) {
            const volume_plane inward = planes->rounded.items[node->cut.plane ^ side ^ 1];
            if (cook_height_range(inward, &opener->corners).y > planes->reach * SURELY_APART) {
                COOK_PUSH(opener->cook, opener->branches, (film_branch){node->children[side], parts[side]});
            }
        }
    }
}

static void clip_film(film_opener *opener, volume_plane inward)
{
    cook_clip_polygon3(opener->cook, &opener->corners, inward, 0, &opener->clipped);
    const volume_points kept = opener->clipped;
    opener->clipped = opener->corners;
    opener->corners = kept;
}

// Leaves in `corners` the part of one wall that is close behind another.
static void find_film(film_opener *opener, const carve_piece *front, const carve_piece *back)
{
    const volume_plane *planes = opener->faces->planes.rounded.items;
    const volume_plane top = planes[plane_into_air(front)];
    const volume_points points = points_in(&opener->pieces->points, back->points);
    cook_clip_polygon3(opener->cook, &points, volume_flip_plane(top), 0, &opener->corners);
    clip_film(opener, (volume_plane){top.normal, top.offset - FILM_SLACKS * opener->slack});
    const volume_points rim = points_in(&opener->pieces->points, front->points);
    for (size_t i = 0; i < rim.count; i++) {
        const triple next = rim.items[(i + 1) % rim.count];
        if (triple_distance(rim.items[i], next) > opener->faces->planes.reach * SURELY_APART) {
            clip_film(opener, volume_edge_plane(planes[front->plane].normal, rim.items[i], next));
        }
    }
}

// Set out by as much as rounding, so that no hair of rock is left between one film and the next.
static void add_fence(film_opener *opener, triple inward, triple point)
{
    exact_planes *planes = &opener->faces->planes;
    const triple anchor = triple_step(point, inward, -planes->reach * FENCE_MARGIN);
    const uint32_t plane = cook_add_exact_plane(planes, inward, anchor, anchor);
    COOK_PUSH(opener->cook, opener->planes, plane);
}

// Gives the film its planes, and the corners of its far side. Its box blunts what the margin would draw out.
static void fence_film(film_opener *opener, const carve_piece *front, const carve_piece *back)
{
    const exact_planes *planes = &opener->faces->planes;
    const triple normal = planes->rounded.items[back->plane].normal;
    const volume_plane top = planes->rounded.items[plane_into_air(front)];
    const size_t count = opener->corners.count;
    opener->planes.count = 0;
    COOK_PUSH(opener->cook, opener->planes, plane_into_air(front) ^ 1);
    COOK_PUSH(opener->cook, opener->planes, plane_into_air(back) ^ 1);
    for (size_t i = 0; i < count; i++) {
        const triple from = opener->corners.items[i];
        const triple to = opener->corners.items[(i + 1) % count];
        if (triple_distance(from, to) > planes->reach * SURELY_APART) {
            add_fence(opener, volume_edge_plane(normal, from, to).normal, triple_between(from, to, 0.5));
        }
        COOK_PUSH(opener->cook, opener->corners, triple_step(from, top.normal, -volume_height(top, from)));
    }
    const volume_box box = volume_widen_box(cook_bound_points(&opener->corners), opener->slack);
    for (int axis = 0; axis < 3; axis++) {
        add_fence(opener, axis_vector(axis, 1), box.minimum);
        add_fence(opener, axis_vector(axis, -1), box.maximum);
    }
}

static bool open_pair(void *user, uint32_t place)
{
    film_opener *opener = user;
    const carve_faces *faces = opener->faces;
    const carve_piece *front = &opener->pieces->list.items[opener->walls.items[opener->front]];
    const carve_piece *back = &opener->pieces->list.items[opener->walls.items[place]];
    if (place <= opener->front || is_blade(faces, front, back) || !face_apart(opener, front, back)) {
        return true;
    }
    opener->slack = smaller_double(slack_of_wall(faces, front), slack_of_wall(faces, back));
    find_film(opener, front, back);
    if (cook_polygon_width(&opener->corners) > faces->planes.reach * SURELY_APART) {
        const carve_filling airs[2] = {air_at_wall(opener->tree, front), air_at_wall(opener->tree, back)};
        opener->filling = airs[airs[1].air > airs[0].air];
        fence_film(opener, front, back);
        open_leaves(opener);
    }
    return true;
}

bool cook_open_films(carve_faces *faces, carve_tree *tree, const carve_pieces *pieces)
{
    cook_context *cook = faces->cook;
    film_opener opener = {
        .cook = cook, .faces = faces, .tree = tree, .pieces = pieces, .regions = {.planes = &faces->planes}};
    COOK_ARRAY(volume_box) boxes = {0};
    for (uint32_t i = 0; i < pieces->list.count; i++) {
        const carve_piece *piece = &pieces->list.items[i];
        if (piece_is_wall(piece) && !face_seals(faces, piece->faces[0])) {
            const volume_points points = points_in(&pieces->points, piece->points);
            COOK_PUSH(cook, opener.walls, i);
            COOK_PUSH(cook, boxes, volume_widen_box(cook_bound_points(&points), slack_of_wall(faces, piece)));
        }
    }
    volume_tree neighbours = cook_build_box_tree(cook, boxes.items, boxes.count);
    for (; opener.front < opener.walls.count; opener.front++) {
        cook_search_box_tree(&neighbours, &boxes.items[opener.front], open_pair, &opener);
    }
    cook_free_box_tree(cook, &neighbours);
    COOK_FREE_ALL(cook, boxes.items, opener.walls.items, opener.corners.items, opener.planes.items,
                  opener.clipped.items, opener.branches.items, opener.regions.sides.items,
                  opener.regions.corners.items);
    return opener.has_opened;
}
