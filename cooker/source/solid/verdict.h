// The rules for what is solid, for every format that has layers, tiles or entities. The defaults come first, then
// what the designer marked, and then the rules of the settings.
#ifndef CUBBY_COOKER_SOURCE_SOLID_VERDICT_H
#define CUBBY_COOKER_SOURCE_SOLID_VERDICT_H

#include "cooker/source/settings/settings.h"
#include "cooker/source/solid/side.h"

// Which rule decided.
typedef enum source_reason {
    REASON_NONE,
    REASON_OBJECT_FLAG,
    REASON_TILE_FLAG,
    REASON_LAYER_FLAG,
    REASON_LAYER_NAME,
    REASON_GROUP,
    REASON_OBJECT_CLASS,
    REASON_TILE_SHAPES,
    REASON_TILE_ONE_WAY,
    REASON_MARKING, // a gate, a sensor or a declared material
    REASON_SWITCHED_OFF,
    REASON_NO_SIZE,
    REASON_FORMAT, // a default of the format's own, which the verdict's `cause` names
    REASON_RULE,   // plus the index of a rule in the settings
} source_reason;

// What is judged: a cell of a tile layer, an object, a brush or an image layer. Leave zero what it lacks.
typedef struct source_subject {
    uint32_t layer;
    bool is_object;
    uint32_t id; // of an object
    const char *name;
    const char *class_name;
    source_properties properties; // an object's include those of its tile; a cell's are its tile's
    size_t own_property_count;    // of an object: those after these come from its tile and its class
    const char *tileset;          // its name; NULL if there is no tile
    uint32_t tile_id;             // within that tileset
    const source_tile *tile;      // NULL if the tileset says nothing about it
    bool has_shapes;              // the tile has collision shapes
    const char *const *textures;  // of a brush's faces
    size_t texture_count;
} source_subject;

// What a subject is to become.
typedef struct source_verdict {
    source_outcome outcome;
    uint32_t reason;
    const char *cause;    // with REASON_FORMAT; equal causes are one pointer
    const char *material; // NULL for `wall`
    const char *gate;
    const char *needs;
    bool open;
    bool shares_gate; // with the rest of its layer, or of its rule's matches
    cook_vec2 side;   // that a one-way shape faces; zero for up
    bool side_turns;  // the tile or object gave it, so it flips and rotates with that
    uint32_t roles;
    const source_points *polygon; // in place of the tile's shapes; or NULL
} source_verdict;

// What a layer's properties and name, or else its groups', say of all that is in it.
typedef struct source_layer_markings {
    source_switch solid;
    source_reason reason;
    source_switch one_way;
    cook_vec2 side;
    source_switch sensor;
    const char *material;
    const source_layer *gate_owner; // the layer or group that is a gate, or NULL
    const char *map;                // the name that a rule's `map` would know it by
    bool *rules;                    // for each rule, whether its tests of map and layer pass
} source_layer_markings;

typedef struct source_judge {
    cook_context *cook;
    source_level *level;
    const cook_settings *settings;
    source_layer *layers; // the level's, or for a 3D format a list of the importer's own
    source_layer_markings *markings;
    bool *rule_matched;
    const char *map_name; // that the warning for an unused rule goes by; at first, the name in the level's path
} source_judge;

source_judge cook_new_judge(cook_context *cook, source_level *level, const cook_settings *settings,
                            source_layer *layers, size_t layer_count);

// Call it before judging what is in a layer, and for a group before its members. A rule's `map` is matched against
// the name in the level's path, and in `map_path`.
void cook_judge_layer(source_judge *judge, uint32_t index, const char *map_path);

// By the defaults that docs/tiled.md gives, and then as cook_refine_verdict().
source_verdict cook_judge(source_judge *judge, const source_subject *subject);

// Applies the subject's markings and the settings to a verdict that came from a format's own defaults.
source_verdict cook_refine_verdict(source_judge *judge, const source_subject *subject, source_verdict verdict);

// Whether properties make something one-way: by a flag, or else by giving a side.
source_switch cook_one_way_marking(source_properties properties);

// Gives a verdict the side that a tile's, a shape's or an object's own properties name, if they name one.
void cook_apply_own_side(source_verdict *verdict, source_properties properties);

// Whether a rule of the settings matches. It remembers that one did, for cook_report_unused_rules().
bool cook_rule_matches(source_judge *judge, size_t rule, const source_subject *subject);
void cook_report_unused_rules(const source_judge *judge);

// Counts a verdict in its layer, for `cubby init` and the notes on what was found.
void cook_tally(source_judge *judge, uint32_t index, const source_verdict *verdict, uint64_t count);
void cook_add_tally(cook_context *cook, source_layer *layer, source_tally tally);
const char *cook_reason_name(const source_judge *judge, uint32_t reason);

// Remembers a verdict for cubby_outline_file(). `which` says what the subject is in the cooked level.
void cook_note_ruling(source_judge *judge, const source_subject *subject, const source_verdict *verdict,
                      source_ruling which);

// A shape with the role and material that a verdict calls for, and no geometry or owner yet.
source_shape cook_verdict_shape(source_judge *judge, const source_verdict *verdict, const cubby_place *place);

// The index of a verdict's gate. Its name, centre, object and place are those of `gate`.
uint32_t cook_verdict_gate(source_judge *judge, const source_verdict *verdict, source_gate gate);

#endif
