// The steps from one level of an LDtk project to the source model, in their order.
#ifndef CUBBY_COOKER_IMPORT_LDTK_LEVEL_H
#define CUBBY_COOKER_IMPORT_LDTK_LEVEL_H

#include "cooker/import/ldtk/meanings.h"
#include "cooker/import/ldtk/project.h"
#include "cooker/source/solid/verdict.h"

// What a layer of the source was made from. A layer of LDtk's may give several.
typedef struct ldtk_layer {
    cubby_place place;
    uint32_t tileset; // of a tile layer, in the source's list
    uint32_t first;   // the first that was made from the same layer, and has the tallies
    bool is_backdrop;
} ldtk_layer;

typedef struct ldtk_level {
    cook_context *cook;
    ldtk_project project;
    const ldtk_entry *entry;
    source_level *source;
    COOK_ARRAY(ldtk_layer) layers; // parallel to the source's
    uint64_t cell_count;
    cook_table fitted_tilesets;     // by a definition's place and a layer's grid size
    COOK_ARRAY(cook_json) entities; // parallel to the source's objects
    cook_interner iids;             // of those entities
    cook_indices objects_by_iid;
    source_judge judge;
    bool guesses; // nothing that the project defines is solid by its name
    cook_interner causes;
    cook_names cause_texts;
    cook_json *other_layers; // for each level of the project, once a warp has led to it
} ldtk_level;

// A tileset for each of the project's, and then one for each IntGrid layer, whose tiles are its values.
void cook_ldtk_add_tilesets(ldtk_level *level);

// The source's tileset for one of the project's on a grid of some size, and for the values of an IntGrid layer.
uint32_t cook_ldtk_fit_tileset(ldtk_level *level, uint32_t definition, int32_t grid);
uint32_t cook_ldtk_value_tileset(const ldtk_level *level, uint32_t layer_definition);

// Whether a layer's definition has parallax, or the name of a background. The defaults make nothing in it solid.
bool cook_ldtk_is_backdrop(cook_json definition);

// Appends a layer, and returns it. The pointer holds until the next.
source_layer *cook_ldtk_add_layer(ldtk_level *level, const source_layer *layer, ldtk_layer about);

// Memory for the cells of a tile layer, within the cooker's limits.
uint32_t *cook_ldtk_new_cells(ldtk_level *level, uint64_t count, const cubby_place *place);

// Adds the layers that hold a layer's drawn tiles. Each is `model` but for its offset, opacity and chunks.
void cook_ldtk_add_tiles(ldtk_level *level, cook_json json, const source_layer *model, ldtk_layer about);

// Adds the objects of the last layer. Their fields wait until all are known, since they may refer to each other.
void cook_ldtk_add_entities(ldtk_level *level, cook_json json);
void cook_ldtk_add_fields(ldtk_level *level);

// The fields of an entity or a level, whose points count the cells of a layer.
source_properties cook_ldtk_read_fields(ldtk_level *level, cook_json owner, const source_layer *layer);

bool cook_ldtk_defines_a_solid(const ldtk_level *level);

// The verdict on a tile in a layer, with its `cause` always set.
source_verdict cook_ldtk_judge_tile(ldtk_level *level, uint32_t index, uint32_t number);

// Makes equal texts one pointer, as tallies need.
const char *cook_ldtk_keep_cause(ldtk_level *level, const char *text);

// A rule for a value or an entity that the project defines is no slip, even in a level that has none of them. This
// counts such rules as used by a layer.
void cook_ldtk_try_rules(ldtk_level *level, uint32_t index);

// Decides what is solid, and makes its geometry.
void cook_ldtk_build_shapes(ldtk_level *level);

static inline source_property cook_ldtk_integer_property(const char *name, double number)
{
    return (source_property){.name = name, .type = SOURCE_INT, .number = number};
}

static inline source_property cook_ldtk_string_property(const char *name, const char *text)
{
    return (source_property){.name = name, .type = SOURCE_STRING, .text = text != NULL ? text : ""};
}

// 0xFFRRGGBB from "#rrggbb".
uint32_t cook_ldtk_color(cook_json value);

#endif
