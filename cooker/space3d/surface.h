// The surfaces of cubs as polygons over shared vertices, and the passes that make them from the source.
#ifndef CUBBY_COOKER_SPACE3D_SURFACE_H
#define CUBBY_COOKER_SPACE3D_SURFACE_H

#include "cooker/base/report.h"
#include "cooker/base/sets.h"
#include "cooker/source/level.h"
#include "cooker/space3d/geometry.h"
#include "formats/space3d.h"

// A polygon of a cub's surface that is open as a whole or not at all. The first panels are the source's faces, in
// order. A face that has no area, or has been cut into further panels, has no corners.
typedef struct volume_panel {
    blob_range corners;
    uint32_t face;
    uint32_t cub;
    uint32_t twin; // the same polygon seen from the cub beyond, or CUBBY_NONE
} volume_panel;

typedef struct volume_measures {
    double volume;
    double area;
    uint32_t flags; // those of blob_cub
} volume_measures;

typedef struct volume_surface {
    cook_context *cook;
    const source_level *level;
    const source_volume *source;
    uint32_t *warning_counts; // by code
    double weld;              // points closer than this are one
    uint32_t *welded;         // the vertex that each of the source's became
    volume_points vertices;   // each is exact as floats
    cook_interner positions;  // those that cuts have made or may reuse
    cook_indices position_vertices;
    cook_indices corners;
    COOK_ARRAY(volume_panel) panels;
    volume_measures *cubs; // estimated from the panels
} volume_surface;

// Reads the source. Gives welded vertices, and a panel for each face.
volume_surface cook_weld_volume(cook_context *cook, const source_level *level);

// Makes twins of panels with the same corners, measures the cubs, and winds every panel to face inward.
void cook_pair_faces(volume_surface *surface);

// Where faces touch in part, adds vertices and panels: twins for the part in common, and walls around it.
void cook_pair_contacts(volume_surface *surface);

// Warns about a cub: the message follows "cub 7 (hall) ". `position` may be NULL. Past a hundred of one code, they are
// only counted.
void cook_warn_of_cub(const volume_surface *surface, cook_code code, uint32_t cub, const triple *position,
                      const char *remedy, const char *format, ...) COOK_PRINTF(6);

// The box around a cub, and its middle.
volume_box cook_cub_box(const volume_surface *surface, uint32_t cub);
triple cook_cub_position(const volume_surface *surface, uint32_t cub);

// The index of a new vertex, or of one at the same place that was added or offered before.
uint32_t cook_add_volume_vertex(volume_surface *surface, triple position);
void cook_offer_volume_vertex(volume_surface *surface, uint32_t vertex);

// Drops repeated corners and spikes from the loop at the end of `corners`, or all of it if it has no area.
blob_range cook_close_corner_loop(volume_surface *surface, uint32_t first);

// Replaces `points` with the corners of a panel.
void cook_panel_points(const volume_surface *surface, const volume_panel *panel, volume_points *points);

// Appends three vertices for each triangle of a panel.
void cook_cut_panel(const volume_surface *surface, const volume_panel *panel, cook_indices *triangles);

// The material of the thin wall on a panel with a twin, or CUBBY_NONE.
uint32_t cook_thin_wall_material(const volume_surface *surface, const volume_panel *panel);

static inline const source_face *volume_face(const volume_surface *surface, const volume_panel *panel)
{
    return &surface->source->faces.items[panel->face];
}

static inline triple volume_corner(const volume_surface *surface, const volume_panel *panel, uint32_t corner)
{
    return surface->vertices.items[surface->corners.items[panel->corners.first + corner % panel->corners.count]];
}

static inline volume_plane volume_plane_through(const volume_surface *surface, const uint32_t vertices[3])
{
    const triple *points = surface->vertices.items;
    return volume_triangle_plane(points[vertices[0]], points[vertices[1]], points[vertices[2]]);
}

#endif
