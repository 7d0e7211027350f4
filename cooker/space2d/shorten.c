// Shortens the portals between convex faces, since a random ray crosses them in proportion to their length (Crofton).
//
// Merged triangles join only the vertices of walls, so a round obstacle, or a long bare floor, sends a fan of long thin
// cells across the room. This is a local search for better. It removes one portal, mends each corner that needed it
// with the shortest cut to a vertex, a wall or another portal, and keeps the result if that is shorter in all. Fans
// fold into trees, and obstacles get boxed in.
#include "cooker/space2d/cuts.h"
#include "cooker/space2d/edit.h"

enum {
    MOST_PASSES = 16,
    PROGRESS_TRIES = 4096,
    // In one replacement.
    MOST_DIAGONALS = 4,
    MOST_NEW_EDGES = 4 + MOST_DIAGONALS,
    MOST_TOUCHED = 12,
    // The search costs many times what merging does, and most of the gain is in the longest portals. So each level gets
    // a fixed number of tries, and a small share more for its size.
    FIXED_TRIES = 3000,
    PORTALS_PER_TRY = 12,
};

// The prices of a further cell and a further edge, as shares of the mean length of a portal. They stand for bytes.
#define CELL_PRICE 0.15
#define EDGE_PRICE 0.02

// A level whose rays already cross fewer portals than this gets fewer tries, in proportion.
#define MANY_CROSSINGS 3.0

// A cut may cost this much more than the portal that it replaces, since dropping a vertex can win that back.
#define CUT_LEEWAY 1.15

typedef struct portal_search {
    layout_editor editor;
    const plane_mesh *mesh;
    const plane_outlines *outlines;
    const cook_sections *sections;
    uint32_t first_added_vertex;
    double cell_price;
    double edge_price;
    COOK_ARRAY(cook_keyed) waiting; // the portals to try, since something near them has changed
    cook_bytes is_waiting;          // for each edge
} portal_search;

// A replacement that is under way. It is passed by value, so that undoing the edits undoes it too.
typedef struct replacement {
    double cost;
    uint32_t touched[MOST_TOUCHED]; // a half-edge of each face that has changed; some may have been removed since
    uint32_t touched_count;
    uint32_t diagonal_count;
} replacement;

static bool is_in_free_space(const portal_search *search, uint32_t edge)
{
    const blob_contents *contents = &search->sections->contents.items[search->editor.layout->contents[edge]];
    return (contents->flags & BLOB_CONTENTS_OUTSIDE) == 0 &&
           (contents->materials & search->outlines->solid_materials) == 0;
}

static bool is_portal(const portal_search *search, uint32_t edge)
{
    return mesh_has_face(search->mesh, edge) && mesh_first_mark(search->mesh, edge) == 0 &&
           is_in_free_space(search, edge);
}

static double portal_length(const portal_search *search, uint32_t edge)
{
    return is_portal(search, edge) ? plane_distance(mesh_from(search->mesh, edge), mesh_to(search->mesh, edge)) : 0;
}

static bool starts_at_added_vertex(const portal_search *search, uint32_t edge)
{
    return search->mesh->edges[edge].origin >= search->first_added_vertex;
}

static void touch(replacement *change, uint32_t edge)
{
    change->touched[change->touched_count++] = edge;
    change->touched[change->touched_count++] = edge ^ 1;
}

static void make_cut(portal_search *search, const face_cut *cut, replacement *change)
{
    uint32_t to = cut->to;
    if (cut->is_on_edge) {
        change->cost += search->edge_price - portal_length(search, cut->to);
        to = cook_split_edge(&search->editor, cut->to, cut->point);
        change->cost += portal_length(search, cut->to) + portal_length(search, to);
        touch(change, to);
    }
    const uint32_t edge = cook_cut_face(&search->editor, cut->from, to);
    change->cost += search->cell_price + portal_length(search, edge);
    touch(change, edge ^ 1);
}

// The diagonal of a face with too many sides that is shortest for each side too many that it cuts off.
static face_cut choose_diagonal(const plane_mesh *mesh, const uint32_t *sides, uint32_t count)
{
    face_cut best = {.cost = INFINITY};
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t saved = 1; saved <= BLOB_CELL2_EDGES - 2 && saved + 1 <= count / 2; saved++) {
            const uint32_t from = sides[first];
            const uint32_t to = sides[(first + saved + 1) % count];
            const plane_point start = mesh_from(mesh, from);
            const plane_point end = mesh_from(mesh, to);
            const double cost = plane_distance(start, end) / fmin(saved, count - BLOB_CELL2_EDGES);
            if (cost < best.cost && plane_orient(start, mesh_to(mesh, from), end) > 0 &&
                plane_orient(end, mesh_to(mesh, to), start) > 0) {
                best = (face_cut){from, to, end, false, cost};
            }
        }
    }
    return best;
}

// Cuts a face down to size. Returns false if it is not convex, or far too large.
static bool settle_face(portal_search *search, uint32_t first, replacement *change)
{
    const plane_mesh *mesh = search->mesh;
    uint32_t sides[2 * BLOB_CELL2_EDGES - 2];
    uint32_t count = 0;
    uint32_t edge = first;
    do {
        const uint32_t next = mesh_next(mesh, edge);
        if (count == COOK_LENGTH(sides) ||
            !plane_is_convex(mesh_from(mesh, edge), mesh_from(mesh, next), mesh_to(mesh, next))) {
            return false;
        }
        sides[count++] = edge;
        edge = next;
    } while (edge != first);
    if (count <= BLOB_CELL2_EDGES) {
        return true;
    }
    const face_cut cut = choose_diagonal(mesh, sides, count);
    if (cut.cost == INFINITY || ++change->diagonal_count > MOST_DIAGONALS) {
        return false;
    }
    const uint32_t diagonal = cook_cut_face(&search->editor, cut.from, cut.to);
    change->cost += search->cell_price + portal_length(search, diagonal);
    return settle_face(search, diagonal, change);
}

static bool has_two_edges_at_end(const plane_mesh *mesh, uint32_t edge)
{
    return mesh_turn(mesh, mesh_next(mesh, edge)) == (edge ^ 1);
}

// Drops an added vertex at the end of `edge`, if nothing branches there any more.
static void drop_idle_vertex(portal_search *search, uint32_t edge, replacement *change)
{
    if (mesh_has_face(search->mesh, edge) && starts_at_added_vertex(search, edge ^ 1) &&
        has_two_edges_at_end(search->mesh, edge)) {
        change->cost -= portal_length(search, edge) + portal_length(search, mesh_next(search->mesh, edge));
        cook_join_edges(&search->editor, edge);
        change->cost += portal_length(search, edge) - search->edge_price;
    }
}

static void relax_vertex(portal_search *search, uint32_t edge, replacement *change)
{
    plane_point place;
    const double saved = starts_at_added_vertex(search, edge) ? cook_find_better_place(search->mesh, edge, &place) : 0;
    if (saved > 0) {
        cook_move_vertex(&search->editor, search->mesh->edges[edge].origin, place);
        change->cost -= saved;
    }
}

static void queue_portal(portal_search *search, uint32_t edge)
{
    if (!search->is_waiting.items[edge / 2] && is_portal(search, edge)) {
        search->is_waiting.items[edge / 2] = true;
        COOK_PUSH(search->editor.cook, search->waiting, (cook_keyed){mesh_longest_first_key(search->mesh, edge), edge});
    }
}

static void queue_face(portal_search *search, uint32_t first)
{
    uint32_t edge = first;
    do {
        queue_portal(search, edge);
        edge = mesh_next(search->mesh, edge);
    } while (edge != first);
}

// Removes a portal whose corners have been mended. Returns whether the result is sound, and better than before.
static bool finish_replacement(portal_search *search, uint32_t edge, replacement change)
{
    const plane_mesh *mesh = search->mesh;
    const uint32_t cut_count = change.touched_count;
    const uint32_t arrivals[2] = {mesh_previous(mesh, edge), mesh_previous(mesh, edge ^ 1)};
    cook_remove_edge(&search->editor, edge);
    for (int end = 0; end < 2; end++) {
        drop_idle_vertex(search, arrivals[end], &change);
        touch(&change, arrivals[end]);
    }
    for (uint32_t index = 0; index < change.touched_count; index++) {
        if (mesh_has_face(mesh, change.touched[index]) && !settle_face(search, change.touched[index], &change)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < cut_count; index += 2) {
        if (mesh_has_face(mesh, change.touched[index])) {
            relax_vertex(search, change.touched[index], &change);
        }
    }
    if (change.cost > -search->edge_price) {
        return false;
    }
    for (uint32_t index = 0; index < change.touched_count; index++) {
        if (mesh_has_face(mesh, change.touched[index])) {
            queue_face(search, change.touched[index]);
        }
    }
    return true;
}

static uint32_t count_sides(const plane_mesh *mesh, uint32_t first)
{
    uint32_t count = 1;
    for (uint32_t edge = mesh_next(mesh, first); edge != first; edge = mesh_next(mesh, edge)) {
        count++;
    }
    return count;
}

// Tries the ways to mend the corner at the start of `edge`, and with `ends_left` at 2 also the one at its end.
static bool replace_portal(portal_search *search, uint32_t edge, int ends_left, replacement change)
{
    if (ends_left == 0) {
        return finish_replacement(search, edge, change);
    }
    const plane_mesh *mesh = search->mesh;
    const size_t undo_count = search->editor.journal.count;
    const uint32_t arriving = mesh_previous(mesh, edge);
    const uint32_t leaving = mesh_turn(mesh, edge);
    const bool is_convex = plane_is_convex(mesh_from(mesh, arriving), mesh_from(mesh, edge), mesh_to(mesh, leaving));
    // An added vertex that would be left with two edges can be dropped, if nothing is in the way of a straight one.
    if (is_convex || (starts_at_added_vertex(search, edge) && mesh_turn(mesh, leaving) == (arriving ^ 1))) {
        if (replace_portal(search, edge ^ 1, ends_left - 1, change)) {
            return true;
        }
        cook_undo_edits(&search->editor, undo_count);
    }
    // A corner that needs no cut may still be the best place for one, where the joined face would have too many sides.
    if (is_convex &&
        (change.touched_count > 0 || count_sides(mesh, edge) + count_sides(mesh, edge ^ 1) - 2 <= BLOB_CELL2_EDGES)) {
        return false;
    }
    cut_list list = {.limit = -change.cost * CUT_LEEWAY - search->cell_price, .edge_cost = search->edge_price};
    cook_list_cuts(search->mesh, edge, &list);
    for (uint32_t index = 0; index < list.count; index++) {
        replacement with_cut = change;
        make_cut(search, &list.cuts[index], &with_cut);
        if (replace_portal(search, edge ^ 1, ends_left - 1, with_cut)) {
            return true;
        }
        cook_undo_edits(&search->editor, undo_count);
    }
    return false;
}

static void keep_edits(portal_search *search)
{
    cook_keep_edits(&search->editor, MOST_NEW_EDGES);
    while (search->is_waiting.count < search->mesh->half_edge_count / 2) {
        COOK_PUSH(search->editor.cook, search->is_waiting, false);
    }
}

static void improve_portal(portal_search *search, uint32_t edge)
{
    for (uint32_t end = 0; end < 2; end++) {
        replacement move = {0};
        relax_vertex(search, edge ^ end, &move);
    }
    keep_edits(search);
    const replacement removal = {.cost = -search->cell_price - portal_length(search, edge)};
    if (!replace_portal(search, edge, 2, removal)) {
        cook_undo_edits(&search->editor, 0);
    }
}

// Tries up to a third of `tries` portals, the longest first, and forgets those that the rest would not reach. Returns
// how many it has tried.
static size_t run_pass(portal_search *search, size_t tries)
{
    cook_sort_keyed(search->editor.cook, search->waiting.items, search->waiting.count);
    while (search->waiting.count > tries) {
        search->is_waiting.items[search->waiting.items[--search->waiting.count].value / 2] = false;
    }
    const size_t count = search->waiting.count < (tries + 2) / 3 ? search->waiting.count : (tries + 2) / 3;
    for (size_t index = 0; index < count; index++) {
        const uint32_t edge = search->waiting.items[index].value;
        search->is_waiting.items[edge / 2] = false;
        if (is_portal(search, edge)) {
            improve_portal(search, edge);
        }
        if (index % PROGRESS_TRIES == PROGRESS_TRIES - 1) {
            cook_progress(search->editor.cook, "cells", 0.25);
        }
    }
    search->waiting.count -= count;
    memmove(search->waiting.items, search->waiting.items + count, search->waiting.count * sizeof(cook_keyed));
    return count;
}

void cook_shorten_portals(cook_context *cook, const plane_outlines *outlines, const cook_sections *sections,
                          plane_layout *layout)
{
    const plane_mesh *mesh = &layout->mesh;
    portal_search search = {cook_begin_editing(cook, layout), mesh, outlines, sections,
                            .first_added_vertex = mesh->vertex_count};
    keep_edits(&search);
    double portals = 0; // the lengths of the sides of free faces
    double others = 1;
    for (uint32_t edge = MESH_FRAME_HALF_EDGES; edge < mesh->half_edge_count; edge++) {
        if (mesh_has_face(mesh, edge) && is_in_free_space(&search, edge)) {
            *(mesh_first_mark(mesh, edge) == 0 ? &portals : &others) +=
                plane_distance(mesh_from(mesh, edge), mesh_to(mesh, edge));
            queue_portal(&search, edge);
        }
    }
    const size_t count = search.waiting.count;
    search.cell_price = CELL_PRICE * portals / (double)(2 * count + 1);
    search.edge_price = EDGE_PRICE * portals / (double)(2 * count + 1);
    const size_t most_tries = FIXED_TRIES + count / PORTALS_PER_TRY;
    size_t tries = (size_t)((double)most_tries * fmin(portals / others / MANY_CROSSINGS, 1));
    for (int pass = 0; pass < MOST_PASSES && search.waiting.count > 0; pass++) {
        tries -= run_pass(&search, tries);
    }
    cook_free(cook, search.waiting.items);
    cook_free(cook, search.is_waiting.items);
    cook_free(cook, search.editor.journal.items);
}
