// A 3D level on its way from cubs to cells, and the steps of that way in the order that they run.
#ifndef CUBBY_COOKER_SPACE3D_MODEL_H
#define CUBBY_COOKER_SPACE3D_MODEL_H

#include "cooker/base/report.h"
#include "cooker/base/sets.h"
#include "cooker/space3d/geometry.h"
#include "cooker/space3d/space3d.h"

// A polygon of a cub's surface that is linked as a whole or not at all. The first panels are the source's faces, in
// order. A face that has no area, or has been cut into further panels, has no corners.
typedef struct volume_panel {
    blob_range corners;
    blob_range triangles;
    uint32_t face;
    uint32_t cub;
    uint32_t twin; // the panel that it is linked to, or CUBBY_NONE
} volume_panel;

typedef struct volume_triangle {
    uint32_t vertices[3];
    uint32_t panel; // CUBBY_NONE for a cut inside a concave cub
    uint32_t twin;  // the same triangle seen from beyond, or CUBBY_NONE
    uint32_t cell;
} volume_triangle;

typedef struct volume_cub {
    double volume;
    double area;
    blob_range triangles;
    blob_range cells;
    uint32_t flags; // those of blob_cub
} volume_cub;

typedef struct volume_model {
    cook_context *cook;
    const source_level *level;
    const source_volume *source;
    cook_sections *sections;
    double weld;
    uint32_t *welded;        // the vertex that each of the source's became
    volume_points vertices;  // each is exact as floats
    cook_interner positions; // those that cuts have made or may reuse
    cook_indices position_vertices;
    cook_indices corners;
    COOK_ARRAY(volume_panel) panels;
    COOK_ARRAY(volume_triangle) triangles;
    volume_cub *cubs;
    uint32_t cell_count;
    uint32_t warning_counts[COOK_CODE_COUNT];
} volume_model;

void cook_weld_volume(volume_model *model);   // vertices, and a panel for each face
void cook_link_faces(volume_model *model);    // links between whole faces; turns every panel to face inward
void cook_link_contacts(volume_model *model); // links between parts of faces
void cook_triangulate_panels(volume_model *model);
void cook_split_concave_cubs(volume_model *model); // gives each triangle its cell
void cook_write_cells3(volume_model *model);
void cook_find_overlaps(volume_model *model);
void cook_write_cubs(volume_model *model);
void cook_write_locator3(volume_model *model);
void cook_write_steering3(volume_model *model); // hulls and facets
void cook_write_walls3(volume_model *model);
void cook_write_cub_hulls(volume_model *model);

// Warns about a cub: the message follows "cub 7 (hall) ". `position` may be NULL. Past a hundred of one code, they are
// only counted.
void cook_warn_of_cub(volume_model *model, cook_code code, uint32_t cub, const triple *position, const char *remedy,
                      const char *format, ...) COOK_PRINTF(6);

// The middle of the box around a cub.
triple cook_cub_position(const volume_model *model, uint32_t cub);

// The index of a new vertex, or of one at the same place that was added or offered before.
uint32_t cook_add_volume_vertex(volume_model *model, triple position);
void cook_offer_volume_vertex(volume_model *model, uint32_t vertex);

// Drops repeated corners and spikes from the loop at the end of `corners`, or all of it if it has no area.
blob_range cook_close_corner_loop(volume_model *model, uint32_t first);

// Replaces `points` with the corners of a panel.
void cook_panel_points(const volume_model *model, const volume_panel *panel, volume_points *points);

// Appends three vertices for each triangle of a panel.
void cook_cut_panel(const volume_model *model, const volume_panel *panel, cook_indices *triangles);

// The material of the thin wall on a linked panel, or CUBBY_NONE.
uint32_t cook_thin_wall_material(const volume_model *model, const volume_panel *panel);

static inline const source_face *volume_face(const volume_model *model, const volume_panel *panel)
{
    return &model->source->faces.items[panel->face];
}

static inline triple volume_corner(const volume_model *model, const volume_panel *panel, uint32_t corner)
{
    return model->vertices.items[model->corners.items[panel->corners.first + corner % panel->corners.count]];
}

static inline volume_plane volume_plane_through(const volume_model *model, const uint32_t vertices[3])
{
    const triple *points = model->vertices.items;
    return volume_triangle_plane(points[vertices[0]], points[vertices[1]], points[vertices[2]]);
}

#endif
