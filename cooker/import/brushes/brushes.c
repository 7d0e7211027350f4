// A .map file becomes a level that is carved: its brushes are bodies in a box of sky, and its entities are objects.
#include "cooker/import/brushes/level.h"
#include "cooker/import/import.h"

#include <inttypes.h>

static void report_findings(const map_level *build)
{
    const cubby_place place = {.file = build->level->path};
    if (build->level->carving.bodies.count == 0) {
        cook_fail(build->cook, CODE_BAD_VALUE, &place,
                  "Add a brush, or check the settings and which layers are left out of export.",
                  "the map has no brush or patch to cook");
    }
    for (size_t index = 0; index < build->level->groups.count; index++) {
        const source_layer *layer = &build->level->groups.items[index];
        for (size_t i = 0; i < layer->tallies.count; i++) {
            const source_tally *tally = &layer->tallies.items[i];
            if (tally->outcome != SOURCE_OUTCOME_EMPTY) {
                cook_report(build->cook, CODE_SOLIDS_FOUND, &place, NULL,
                            "%s: %" PRIu64 " brush%s of layer \"%s\", by %s", cook_outcome_name(tally->outcome),
                            tally->count, tally->count == 1 ? "" : "es", layer->name, tally->reason);
            }
        }
    }
    cook_report_unused_rules(&build->judge);
}

// Groups matter to rules, but a report is easier to read by layer.
static void fold_groups(map_level *build)
{
    for (size_t index = build->level->groups.count; index-- > 0;) {
        source_layer *layer = &build->level->groups.items[index];
        if (layer->parent == CUBBY_NONE) {
            continue;
        }
        for (size_t i = 0; i < layer->tallies.count; i++) {
            cook_add_tally(build->cook, &build->level->groups.items[layer->parent], layer->tallies.items[i]);
        }
        layer->kind = SOURCE_LAYER_GROUP;
        layer->tallies.count = 0;
    }
}

// It has several spawns for deathmatch, and nothing that only a campaign needs.
static bool is_for_deathmatch(const map_level *build)
{
    uint32_t spawn_count = 0;
    for (uint32_t i = 0; i < build->map->entities.count; i++) {
        const char *name = build->placed[i].layer != CUBBY_NONE ? build->map->entities.items[i].class_name : "";
        if (MAP_MATCHES(name, "monster_*", "info_player_coop", "item_key*")) {
            return false;
        }
        spawn_count += MAP_MATCHES(name, "info_player_deathmatch");
    }
    return spawn_count > 1;
}

void cook_import_brushes(cook_context *cook, cook_import *import)
{
    source_level *level = import->level;
    const map_file map = cook_map_parse(cook, &import->file);
    level->dimensions = 3;
    level->volume.up = (triple){0, 0, 1};
    level->carving.is_on = true;
    level->carving.is_under_sky = true;
    level->carving.least_margin = 128;
    level->carving.weld = level->volume.weld > 0 ? level->volume.weld : 0.01;

    map_level build = {
        .cook = cook, .map = &map, .level = level, .placed = COOK_NEW(cook, map_placed, map.entities.count)};
    cook_map_sort_into_layers(&build);
    build.is_for_deathmatch = is_for_deathmatch(&build);
    build.judge = cook_new_judge(cook, level, import->settings, level->groups.items, level->groups.count);
    for (uint32_t layer = 0; layer < level->groups.count; layer++) {
        cook_judge_layer(&build.judge, layer, level->path);
    }
    for (uint32_t entity = 0; entity < map.entities.count; entity++) {
        if (build.placed[entity].layer != CUBBY_NONE) {
            cook_map_add_entity(&build, entity);
        }
    }
    cook_map_connect_entities(&build);
    cook_assign_roles(level);
    fold_groups(&build);
    report_findings(&build);
    cook_free(cook, build.placed);
    cook_free(cook, map.faces.items);
    cook_free(cook, map.textures.items);
}
