// Cubs that a file gives as a list of faces.
#ifndef CUBBY_COOKER_SOURCE_POLYHEDRON_H
#define CUBBY_COOKER_SOURCE_POLYHEDRON_H

#include "cooker/source/measure.h"

enum {
    COOK_MOST_CUB_CORNERS = 16384 // over all the faces of one cub
};

// Each of these adds to the last of the one before: a plain cub, a plain face of it, and a corner of that.
void cook_begin_cub(cook_context *cook, source_volume *volume);
source_face *cook_begin_face(cook_context *cook, source_volume *volume);
void cook_add_corner(cook_context *cook, source_volume *volume, uint32_t vertex);

// Gives a cub its name, and the place that diagnostics about it will show.
source_cub *cook_label_cub(source_volume *volume, uint32_t cub, const char *name, cubby_place place);

// How near two points within a box must be to count as one: the level's `weld`, or else what rounding could explain.
double cook_import_tolerance(const source_volume *volume, const cook_box *box);
double cook_cub_tolerance(const source_volume *volume, uint32_t cub);

// An edge that does not belong to exactly two faces.
typedef struct loose_edge {
    triple from;
    triple to;
    size_t sharing; // how many it does belong to; 0 if there is no such edge, and odd if any edge has that
} loose_edge;

// Welds a cub's corners, and winds all its faces to point inward, unless an edge shows that they do not close it.
loose_edge cook_close_cub(cook_context *cook, source_volume *volume, uint32_t cub);

// `name` is from cook_describe_cub(). `other_way` is a sentence that ends the remedy, or "".
void cook_report_open_volume(cook_context *cook, const cubby_place *place, const char *name, loose_edge edge,
                             const char *other_way);

// Whether a closed cub is convex, but for warped sides that can be folded outward.
bool cook_cub_is_convex(const source_volume *volume, uint32_t cub);

// Joins those faces of the last cub that lie in one plane and have the same marks, where that gives a convex polygon.
void cook_merge_flat_faces(cook_context *cook, source_volume *volume);

// What diagnostics call a cub: its name in quotes, or else its number.
const char *cook_describe_cub(cook_context *cook, const source_volume *volume, uint32_t cub);

#endif
