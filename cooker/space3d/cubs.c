// Writes what is known of each cub, of their walls, and of the level as a whole.
#include "cooker/space3d/cooked.h"
#include "cooker/space3d/mesh.h"

#include <string.h>

// Joins the cubs that are linked, and counts the links. Without the source's word, the openings between two cubs are
// one link however their faces were cut up.
static uint32_t join_linked_cubs(const volume_surface *surface, uint32_t *sets)
{
    const source_volume *source = surface->source;
    cook_table pairs = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->panels.count; i++) {
        const volume_panel *panel = &surface->panels.items[i];
        const uint32_t twin = source->explicit_links ? volume_face(surface, panel)->twin : panel->twin;
        if (twin == CUBBY_NONE || twin < i ||
            (!source->explicit_links && cook_thin_wall_material(surface, panel) != CUBBY_NONE)) {
            continue;
        }
        const uint64_t here = panel->cub;
        const uint64_t beyond = surface->panels.items[twin].cub;
        cook_join_sets(sets, (uint32_t)here, (uint32_t)beyond);
        cook_table_set(surface->cook, &pairs, here < beyond ? here << 32 | beyond : beyond << 32 | here, 0);
        count++;
    }
    cook_free(surface->cook, pairs.slots);
    return source->explicit_links ? count : (uint32_t)pairs.count;
}

// A random line crosses surfaces in proportion to their areas, and a portal is counted here from both of its sides.
static void measure_portals(const cubby_level *level, blob_space3 *space)
{
    double areas[2] = {0, 0};
    for (uint32_t i = 0; i < level_sides3_count(level); i++) {
        const blob_side3 *side = &level_sides3(level)[i];
        const bool is_open = side->kind == BLOB_SIDE_PORTAL && side->contents == BLOB_CONTENTS_EMPTY;
        space->portal_count += side->kind == BLOB_SIDE_PORTAL && side->twin > i;
        for (uint32_t j = 0; j < side->triangles.count; j++) {
            areas[is_open] += triple_length(cooked_triangle_cross(level, side->triangles.first + j));
        }
    }
    space->expected_crossings = areas[0] > 0 ? (float)(areas[1] / areas[0]) : 0;
}

static int compare_names(const void *left, const void *right, const void *user)
{
    const source_cub *cubs = user;
    return strcmp(cubs[*(const uint32_t *)left].name, cubs[*(const uint32_t *)right].name);
}

static void write_names(cook_context *cook, const source_volume *source, cook_sections *sections)
{
    const source_cub *cubs = source->cubs.items;
    cook_indices named = {0};
    for (uint32_t i = 0; i < source->cubs.count; i++) {
        if (cubs[i].name != NULL && cubs[i].name[0] != '\0') {
            COOK_PUSH(cook, named, i);
        }
    }
    cook_sort(cook, named.items, named.count, sizeof(uint32_t), compare_names, cubs);
    cook_set_cubs_by_name(cook, sections, named.items, named.count);
}

void cook_write_cub_list(cook_context *cook, const source_level *level, const cub_list *list, cook_sections *sections)
{
    blob_space3 *space = COOK_NEW(cook, blob_space3, 1);
    blob_cub *cubs = COOK_NEW(cook, blob_cub, list->count);
    space->source_vertex_count = (uint32_t)(level->volume.vertices.count + level->carving.points.count);
    space->is_carved = list->is_carved;
    space->link_count = list->link_count;
    for (uint32_t i = 0; i < list->count; i++) {
        const source_cub source =
            i < level->volume.cubs.count ? level->volume.cubs.items[i] : (source_cub){.material = CUBBY_NONE};
        const uint32_t root = cook_find_set(list->sets, i);
        cubs[i].name = cook_add_string(cook, sections, source.name);
        cubs[i].trigger = cook_add_string(cook, sections, source.trigger);
        cubs[i].cells = list->cubs[i].cells;
        cubs[i].material = source.material;
        cubs[i].component = cubs[i].cells.count == 0 ? BLOB_NONE
                            : root == i              ? space->component_count++
                                                     : cubs[root].component;
        cubs[i].flags = list->cubs[i].flags;
        cubs[i].volume = (float)list->cubs[i].volume;
        space->volume += list->cubs[i].volume;
    }
    measure_portals(&sections->level, space);
    cook_set_space3(cook, sections, space, 1);
    cook_set_cubs(cook, sections, cubs, list->count);
    write_names(cook, &level->volume, sections);
}

void cook_write_cubs(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections)
{
    const uint32_t count = (uint32_t)surface->source->cubs.count;
    uint32_t *sets = cook_new_sets(surface->cook, count);
    const cub_list list = {mesh->cubs, count, sets, join_linked_cubs(surface, sets), false};
    cook_write_cub_list(surface->cook, surface->level, &list, sections);
    cook_free(surface->cook, sets);
}

// Returns false for a panel that is open or is sky.
static bool describe_wall(const volume_surface *surface, const volume_panel *panel, blob_wall3 *wall)
{
    const source_face *face = volume_face(surface, panel);
    *wall = (blob_wall3){
        .cub = panel->cub,
        .face = panel->face - surface->source->cubs.items[panel->cub].first_face,
        .material = face->material == CUBBY_NONE ? BLOB_MATERIAL_WALL : face->material,
        .gate = BLOB_NONE,
        .neighbour = BLOB_NONE,
    };
    if (panel->twin == CUBBY_NONE) {
        return !face->sky;
    }
    const volume_panel *twin = &surface->panels.items[panel->twin];
    wall->neighbour = twin->cub;
    wall->gate = face->gate != CUBBY_NONE ? face->gate : volume_face(surface, twin)->gate;
    wall->material = cook_thin_wall_material(surface, panel);
    if (wall->material == CUBBY_NONE && wall->gate != CUBBY_NONE) {
        wall->material = surface->level->gates.items[wall->gate].material;
    }
    return wall->material != CUBBY_NONE;
}

void cook_write_walls3(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections)
{
    COOK_ARRAY(blob_wall3) walls = {0};
    cook_indices corners = {0};
    // Triangles are in the order of the cubs, which panels are not.
    for (size_t i = 0; i < mesh->triangles.count && mesh->triangles.items[i].panel != CUBBY_NONE; i++) {
        const volume_panel *panel = &surface->panels.items[mesh->triangles.items[i].panel];
        blob_wall3 wall;
        if (mesh->panel_triangles[mesh->triangles.items[i].panel].first != i || !describe_wall(surface, panel, &wall)) {
            continue;
        }
        wall.corners = (blob_range){(uint32_t)corners.count, panel->corners.count};
        for (uint32_t j = 0; j < panel->corners.count; j++) {
            COOK_PUSH(surface->cook, corners, surface->corners.items[panel->corners.first + j]);
        }
        COOK_PUSH(surface->cook, walls, wall);
    }
    cook_set_walls3(surface->cook, sections, walls.items, walls.count);
    cook_set_wall_corners3(surface->cook, sections, corners.items, corners.count);
}
