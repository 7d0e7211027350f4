// cubby.json, once read and checked; docs/settings.md describes the file. All zero is the same as having no file.
#ifndef CUBBY_COOKER_SOURCE_SETTINGS_SETTINGS_H
#define CUBBY_COOKER_SOURCE_SETTINGS_SETTINGS_H

#include "cooker/base/report.h"
#include "cooker/source/level.h"

// What a rule makes of its matches.
typedef enum settings_effect {
    SETTINGS_KEEP,  // the rule only gives a material or a polygon
    SETTINGS_SOLID, // its shapes, else its whole cell or box
    SETTINGS_EMPTY,
    SETTINGS_ONE_WAY,
    SETTINGS_SENSOR,
    SETTINGS_GATE,
    SETTINGS_SPAWN, // not solid either
    SETTINGS_GOAL,
    SETTINGS_MASK, // an image layer's picture is a painted level, read with `painted`
} settings_effect;

typedef struct settings_tile_range {
    uint32_t first; // ids within a tileset, from 0, as Tiled shows them
    uint32_t last;  // inclusive
} settings_tile_range;

typedef COOK_ARRAY(settings_tile_range) settings_id_ranges;

// A rule matches a cell of a tile layer, an object or an image layer when every test that it has holds. Names are
// patterns for cook_matches_pattern(), in any case. Rules apply in order on top of the defaults, so a later one wins.
typedef struct settings_rule {
    const char *map;        // the name of the map's file, without its folder
    const char *layer;      // the layer, or a group around it
    const char *class_name; // of the object, the tile or the layer
    const char *name;       // of the object
    const char *property;   // the object, the tile or the layer has it; see cook_rule_accepts_property()
    const char *value;      // of that property, as text
    const char *tileset;    // the name of the tile's tileset
    const char *texture;    // on any face of a brush, or the material of a mesh
    settings_id_ranges tiles;
    settings_id_ranges ids; // of the object

    settings_effect effect;
    const char *material;
    const char *gate;      // the gate's name; NULL takes the object's, or else the layer's
    const char *needs;     // the key that opens that gate
    bool open;             // the gate starts open
    source_points polygon; // replaces the tile's shapes, in pixels from the top left of its image; makes it solid
    cook_vec2 side;        // that a one-way shape faces; zero keeps that of its markings
    bool optional;         // no warning if it matches nothing
    cubby_place place;
} settings_rule;

typedef enum settings_warp_part {
    SETTINGS_WARP_LEVEL,
    SETTINGS_WARP_OBJECT,
    SETTINGS_WARP_COLUMN,
    SETTINGS_WARP_ROW,
    SETTINGS_WARP_X,
    SETTINGS_WARP_Y,
    SETTINGS_WARP_Z,
    SETTINGS_WARP_PART_COUNT,
} settings_warp_part;

// Reads a game's own convention for warps. The tests are patterns, as in a rule, and NULL passes anything.
typedef struct settings_warp {
    const char *map;
    const char *layer;
    const char *class_name;
    const char *name;
    const char *property;
    struct cook_regex *pattern;                  // tried on each such property, or else on the name; or NULL
    const char *parts[SETTINGS_WARP_PART_COUNT]; // with {properties} and {groups} to fill in; or NULL
    cubby_place place;
} settings_warp;

typedef struct settings_color {
    uint32_t color;       // 0xRRGGBB
    const char *material; // NULL for empty space, and for a marker
    uint32_t roles;       // source_role: each patch of this colour is a spawn or a goal, at its centre
    uint32_t tolerance;   // the greatest difference in any channel that still matches; the palette's unless it is given
    int32_t priority;     // among colours that match, the highest wins, and then the nearest
    cubby_place place;
} settings_color;

typedef struct settings_painted {
    COOK_ARRAY(settings_color) palette; // none: opaque pixels are solid, or else dark ones
    double simplify;                    // how far an outline may stray, in pixels; 0 keeps it exact
    uint32_t speck;                     // patches of at most this many pixels are reported; 0 for the default
    bool pixel_masks;                   // keep one bit for each pixel and material
} settings_painted;

typedef struct settings_severity {
    cook_code code;
    cubby_severity severity;
    bool muted;
} settings_severity;

typedef struct settings_requirement {
    const char *class_name; // a pattern, in any case
    cook_names properties;  // that each object of the class must have
} settings_requirement;

typedef struct settings_checks {
    COOK_ARRAY(settings_severity) severities;
    COOK_ARRAY(settings_requirement) required_properties;
    bool sealed;       // no spawn may reach the outside
    bool require_goal; // a level whose reachability cannot be checked is an error
} settings_checks;

// 0 is no limit.
typedef struct settings_budgets {
    uint64_t bytes;
    uint64_t cells;
    uint64_t colliders;
    double crossings; // expected for each ray
} settings_budgets;

// 0 is the planner's default.
typedef struct settings_path_tables {
    uint64_t entries;
    uint64_t visibility_tests;
} settings_path_tables;

// What the meshes of an OBJ or glTF file are.
typedef enum settings_meshes {
    SETTINGS_MESHES_DEFAULT, // air in OBJ, and walls in glTF
    SETTINGS_MESHES_AIR,
    SETTINGS_MESHES_WALLS,
} settings_meshes;

typedef struct cook_settings {
    const char *path;   // NULL if there is no settings file
    const char *folder; // that holds it

    COOK_ARRAY(source_material) materials;
    COOK_ARRAY(settings_rule) rules;
    bool no_defaults;         // only the rules make anything solid
    bool no_object_collision; // the defaults make no object solid; a rule still can
    bool closed_border;
    double weld;     // 2D: gaps narrower than this are closed
    double cub_weld; // 3D: vertices nearer than this are one; 0 leaves it to the level
    bool carve;      // 3D: volumes that overlap are combined
    settings_meshes meshes;

    settings_painted painted;
    COOK_ARRAY(settings_agent) agents; // none stands for one point
    COOK_ARRAY(settings_lift) lifts;
    settings_checks checks;
    settings_budgets budgets;
    settings_path_tables path_tables;
    uint32_t omit;     // cubby_omission bits
    const char *start; // the first level of the game, from `folder`; or NULL
    cubby_place start_place;
    COOK_ARRAY(settings_warp) warps;
    cook_names sources; // patterns of further files that are levels; see cook_settings_list_holds()
    cook_names exclude;
} cook_settings;

// Reads the file that the cook's options name, or else the nearest cubby.json at or above `folder`. With neither, or
// with a NULL folder, it gives the defaults. Errors in the file end the job.
const cook_settings *cook_load_settings(cook_context *cook, const char *folder);

// Puts the declared materials, `weld` and the border into a level that is still empty.
void cook_apply_settings(cook_context *cook, const cook_settings *settings, source_level *level);

// Whether a tile's id within its tileset passes a rule's `tiles`. Every id does if the rule has none.
bool cook_rule_accepts_tile(const settings_rule *rule, uint32_t id);

// The same for any ranges.
bool cook_ranges_hold(const settings_id_ranges *ranges, uint32_t id);

// Whether a property is the one that a rule asks for: of that name, and with its `value`, or else not false or 0.
bool cook_rule_accepts_property(cook_context *cook, const settings_rule *rule, const source_property *property);

// Whether a setting's `map` pattern, which may be NULL, takes in the level at a path.
bool cook_setting_concerns(const char *map, const char *path);

// Whether a file matches one of `sources` or `exclude`. A pattern with a slash is tried on the path from the settings'
// folder, and one without on each name in that path. A pattern that matches a folder matches all that is in it.
bool cook_settings_list_holds(cook_context *cook, const cook_settings *settings, const cook_names *patterns,
                              const char *path);

#endif
