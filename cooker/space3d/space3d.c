// Turns the cubs of a 3D level into cells: from the source to a surface, to a mesh, to sections.
#include "cooker/space3d/space3d.h"

#include "cooker/source/measure.h"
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
    if (cook_renumber_overlapping_cells(&sections->level, &mesh)) {
        cook_write_cells3(surface, &mesh, sections);
    }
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

// A material may have been named "wall_brick" for its looks alone, so say where such a name shuts an opening.
static void note_walls_by_name(cook_context *cook, const source_volume *source, const cubby_level *level)
{
    uint64_t noted = 0;
    for (uint32_t i = 0; i < level_walls3_count(level) && source->wall_names.count > 0; i++) {
        const blob_wall3 wall = level_walls3_at(level, i);
        if (wall.neighbour == BLOB_NONE || wall.neighbour == wall.cub || wall.gate != BLOB_NONE ||
            (noted >> wall.material & 1) != 0) {
            continue;
        }
        noted |= (uint64_t)1 << wall.material;
        const triple corner =
            triple_from_floats(level_vertices3(level)[level_wall_corners3_at(level, wall.corners.first)].position);
        for (size_t j = 0; j < source->wall_names.count; j++) {
            const source_wall_name *named = &source->wall_names.items[j];
            const cubby_place place = cook_place_at3(&named->place, corner);
            if (named->material == wall.material) {
                cook_report(cook, CODE_MARKING_NAME, &place,
                            "If the way should be open, start its name with another word.",
                            "the name of material \"%s\" closes the opening between cubs %u and %u", named->name,
                            wall.cub, wall.neighbour);
                break;
            }
        }
    }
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
    note_walls_by_name(cook, &stage->source->volume, &stage->sections->level);
    cook_progress(cook, "cells", 0.8);
    cook_write_steering3(cook, stage->sections);
    cook_write_locator3(cook, stage->sections);
    set_extent(cook, stage->sections);
    cook_write_obstacles3(cook, stage->sections);
}
