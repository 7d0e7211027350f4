// The second pass: what is solid, and the grids, shapes, gates and sensors that follow from that.
#ifndef CUBBY_COOKER_IMPORT_TILED_MARK_H
#define CUBBY_COOKER_IMPORT_TILED_MARK_H

#include "cooker/import/tiled/markings.h"
#include "cooker/import/tiled/placement.h"

// Which rule decided.
typedef enum tiled_reason {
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
    REASON_RULE, // plus the index of a rule in the settings
} tiled_reason;

// A cell of a tile layer, an object, or an image layer.
typedef struct tiled_subject {
    uint32_t layer;
    const tiled_object *object; // NULL unless it is one
    tiled_cell cell;
} tiled_subject;

typedef struct tiled_verdict {
    source_outcome outcome;
    uint32_t reason;
    const char *material; // NULL for `wall`
    const char *gate;
    const char *needs;
    bool open;
    bool shares_gate; // with the rest of its layer, or of its rule's matches
    uint32_t roles;
    const source_points *polygon; // in place of the tile's shapes; or NULL
} tiled_verdict;

// What a layer's properties and name, or else its groups', say of all that is in it.
typedef struct tiled_layer_marks {
    tiled_switch solid;
    tiled_reason reason;
    tiled_switch one_way;
    tiled_switch sensor;
    const char *material;
    const source_layer *gate_owner; // the layer or group that is a gate, or NULL
    bool *rules;                    // for each rule, whether its tests of map and layer pass
} tiled_layer_marks;

typedef struct tiled_marker {
    cook_context *cook;
    tiled_level *level;
    source_level *source;
    const cook_settings *settings;
    tiled_layer_marks *layers;
    bool *rule_matched;
    uint64_t mask_pixels;    // of the masks read so far
    tiled_outlines outlines; // scratch
} tiled_marker;

void cook_tiled_mark(tiled_level *level);

// Call it for a group before its members.
void cook_tiled_judge_layer(tiled_marker *marker, uint32_t layer_index);
tiled_verdict cook_tiled_judge(tiled_marker *marker, tiled_subject subject);

// Whether a rule of the settings matches. It remembers that one did.
bool cook_tiled_rule_matches(tiled_marker *marker, size_t rule, tiled_subject subject);

// A shape with the role and material that a verdict calls for, and no geometry or owner yet.
source_shape cook_tiled_style(tiled_marker *marker, const tiled_verdict *verdict, const cubby_place *place);

// Appends a tile's shapes to the scratch outlines, and returns whether it has any.
bool cook_tiled_trace_tile(tiled_marker *marker, const tiled_verdict *verdict, tiled_cell cell, tiled_transform picture,
                           const cubby_place *place);

// Moves a scratch shape into the level.
void cook_tiled_emit(tiled_marker *marker, source_shape shape, cook_vec2 offset, const cubby_place *place);

// The index of a verdict's gate. Its name, centre, object and place are those of `gate`.
uint32_t cook_tiled_add_gate(tiled_marker *marker, const tiled_verdict *verdict, source_gate gate);

void cook_tiled_mark_tiles(tiled_marker *marker, uint32_t layer_index);

// Advice: the defaults will sometimes be wrong, and must not be wrong in silence.
void cook_tiled_tally(tiled_marker *marker, uint32_t layer_index, const tiled_verdict *verdict, uint64_t count);
void cook_tiled_review_tile(tiled_marker *marker, const tiled_verdict *verdict, tiled_cell cell,
                            const cubby_place *place);
void cook_tiled_review_object(tiled_marker *marker, const tiled_verdict *verdict, uint32_t object_index);
void cook_tiled_review_level(tiled_marker *marker);

#endif
