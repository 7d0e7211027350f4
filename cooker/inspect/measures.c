// Counts what a level holds.
#include "cooker/inspect/measures.h"

#include "cooker/base/text.h"

#include <math.h>
#include <string.h>

static void add(cook_context *cook, level_measures *measures, const char *name, double value)
{
    char *label = cook_copy_text(cook, name, strlen(name));
    for (char *underscore = strchr(label, '_'); underscore != NULL; underscore = strchr(underscore, '_')) {
        *underscore = ' ';
    }
    COOK_PUSH(cook, *measures, (level_measure){name, label, value});
}

static double to_hundredths(double value)
{
    return floor(value * 100 + 0.5) / 100;
}

static void measure_plane(cook_context *cook, level_measures *measures, const cubby_level *level)
{
    const cubby_space_info2 space = cubby_get_space_info2(level);
    add(cook, measures, "portals", space.portal_count);
    add(cook, measures, "expected_crossings", to_hundredths(space.expected_crossings));
    add(cook, measures, "solid_area", space.solid_area);
    const cubby_collider_info colliders = cubby_get_collider_info(level);
    add(cook, measures, "colliders", (double)colliders.box_count + colliders.polygon_count);
    add(cook, measures, "chains", colliders.chain_count);
    const cubby_map_info map = cubby_get_map_info(level);
    add(cook, measures, "tile_layers", map.tile_layer_count);
    add(cook, measures, "tiles", (double)map.tile_count);
}

static void measure_volume(cook_context *cook, level_measures *measures, const cubby_level *level)
{
    const cubby_space_info3 space = cubby_get_space_info3(level);
    add(cook, measures, "portals", space.portal_count);
    add(cook, measures, "expected_crossings", to_hundredths(space.expected_crossings));
    add(cook, measures, "cubs", space.cub_count);
    add(cook, measures, "cub_links", space.link_count);
    add(cook, measures, "components", space.component_count);
    add(cook, measures, "source_vertices", space.source_vertex_count);
    add(cook, measures, "volume", to_hundredths(space.volume));
}

level_measures cook_measure_level(cook_context *cook, const cubby_level *level)
{
    const cubby_level_info info = cubby_get_level_info(level);
    const cubby_navigation_info navigation = cubby_get_navigation_info(level);
    level_measures measures = {0};
    add(cook, &measures, "bytes", (double)info.blob_size);
    add(cook, &measures, "cells", info.cell_count);
    if (info.dimensions == 2) {
        measure_plane(cook, &measures, level);
    } else {
        measure_volume(cook, &measures, level);
    }
    add(cook, &measures, "waypoints", navigation.waypoint_count);
    add(cook, &measures, "links", navigation.link_count);
    add(cook, &measures, "objects", cubby_object_count(level));
    add(cook, &measures, "gates", info.gate_count);
    add(cook, &measures, "sensors", info.sensor_count);
    return measures;
}

double cook_find_measure(const level_measures *measures, const char *name)
{
    for (size_t i = 0; i < measures->count; i++) {
        if (strcmp(measures->items[i].name, name) == 0) {
            return measures->items[i].value;
        }
    }
    return 0;
}
