// Turns the cubs of a 3D level into cells: from the source to a surface, to a mesh, to sections.
#include "cooker/space3d/space3d.h"

#include "cooker/space3d/carve/carve.h"
#include "cooker/space3d/cooked.h"
#include "cooker/space3d/mesh.h"

static void write_cells_of_cubs(volume_surface *surface, cook_sections *sections)
{
    cook_context *cook = surface->cook;
    cook_pair_contacts(surface);
    cook_progress(cook, "cells", 0.3);
    volume_mesh mesh = cook_triangulate_panels(surface);
    cook_split_concave_cubs(surface, &mesh);
    cook_progress(cook, "cells", 0.5);
    cook_write_cells3(surface, &mesh, sections);
    cook_find_overlaps(surface, &sections->level, mesh.cubs);
    cook_write_cubs(surface, &mesh, sections);
    cook_write_walls3(surface, &mesh, sections);
    cook_write_cub_hulls(surface, sections);
    cook_free(cook, mesh.triangles.items);
    cook_free(cook, mesh.panel_triangles);
    cook_free(cook, mesh.cubs);
}

static void write_cells(cook_context *cook, const source_level *source, cook_sections *sections)
{
    volume_surface surface = cook_weld_volume(cook, source);
    cook_progress(cook, "cells", 0.1);
    cook_pair_faces(&surface);
    if (!source->carving.is_on || source->volume.explicit_links || !cook_carve(&surface, sections)) {
        write_cells_of_cubs(&surface, sections);
    }
    cook_free(cook, surface.welded);
    cook_free(cook, surface.vertices.items);
    cook_free(cook, surface.corners.items);
    cook_free(cook, surface.panels.items);
    cook_free(cook, surface.cubs);
}

static void set_extent(cook_context *cook, cook_sections *sections)
{
    volume_box box = volume_empty_box();
    for (uint32_t i = 0; i < level_cells3_count(&sections->level); i++) {
        box = volume_join_boxes(box, cooked_cell_box(&level_cells3(&sections->level)[i]));
    }
    cook_set_extent(cook, sections, triple_to3(box.minimum), triple_to3(box.maximum));
}

void cook_build_space3d(cook_context *cook, const cook_stage *stage)
{
    if (stage->source->volume.cubs.count == 0 && !stage->source->carving.is_under_sky) {
        cook_fail(cook, CODE_NO_CUBS, &(cubby_place){.file = stage->source->path}, "Add a cub for the player to be in.",
                  "the level has no cubs");
    }
    write_cells(cook, stage->source, stage->sections);
    cook_progress(cook, "cells", 0.8);
    cook_write_locator3(cook, stage->sections);
    cook_write_steering3(cook, stage->sections);
    set_extent(cook, stage->sections);
}
