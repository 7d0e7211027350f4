// The habits of Quake, its successors and the Godot importers, as one list of rules in which the first that fits wins.
#include "cooker/import/brushes/kinds.h"

#include "cooker/base/text.h"

#include <string.h>

// Quake 2's flags.
enum {
    CONTENTS_LAVA = 8,
    CONTENTS_SLIME = 16,
    CONTENTS_WATER = 32,
    CONTENTS_MIST = 64,
    CONTENTS_AREA_PORTAL = 1 << 15,
    CONTENTS_CLIP = 3 << 16,
    CONTENTS_ORIGIN = 1 << 24,
    SURFACE_SKY = 4,
    SURFACE_HINT = 256,
};

// What one face's texture suggests, as bits.
enum {
    SIGN_HINT = 1,
    SIGN_TOOL = 2,
    SIGN_TRIGGER = 4,
    SIGN_DECOR = 8,
    SIGN_LIQUID = 16,
    SIGN_LAVA = 32,
    SIGN_SLIME = 64,
    SIGN_CLIP = 128,
    SIGN_SKY = 256,
};

bool cook_map_matches(const char *name, const char *const *patterns)
{
    while (*patterns != NULL && !cook_matches_pattern(*patterns, name, true)) {
        patterns++;
    }
    return *patterns != NULL;
}

map_kind cook_map_class_kind(const char *class_name)
{
    if (MAP_MATCHES(class_name, "worldspawn", "func_group", "func_geo", "func_wall", "func_static")) {
        return MAP_SOLID;
    }
    if (MAP_MATCHES(class_name, "trigger*")) {
        return MAP_TRIGGER;
    }
    if (MAP_MATCHES(class_name, "*illusion*", "func_areaportal")) {
        return MAP_DECOR;
    }
    if (MAP_MATCHES(class_name, "func_detail*", "func_water")) {
        return MAP_MATCHES(class_name, "func_water") ? MAP_WATER : MAP_SOLID;
    }
    if (MAP_MATCHES(class_name, "func_plat", "func_plat2", "func_new_plat")) {
        return MAP_LIFT;
    }
    if (MAP_MATCHES(class_name, "*door*")) {
        return MAP_DOOR;
    }
    return MAP_MATCHES(class_name, "func_*", "*plat*", "*train*", "*button*", "*rotat*", "*mov*", "*elevator*",
                       "*lift*")
               ? MAP_MOVER
               : MAP_SOLID;
}

static bool is_sky(const char *texture, const char *bare)
{
    if (!MAP_MATCHES(bare, "sky*")) {
        return MAP_MATCHES(texture, "skies/*", "*/skies/*");
    }
    return bare == texture || bare[3 + strspn(bare + 3, "0123456789")] == '\0' ||
           MAP_MATCHES(texture, "skies/*", "*/skies/*");
}

static uint32_t texture_signs(const char *texture, bool is_first)
{
    const char *slash = strrchr(texture, '/');
    const char *bare = slash != NULL ? slash + 1 : texture;
    const bool is_common = MAP_MATCHES(texture, "common/*", "*/common/*");
    const bool is_tool = MAP_MATCHES(bare, "hintskip", "origin", "areaportal", "clusterportal", "antiportal",
                                     "donotenter", "lightgrid", "nodrop") ||
                         (is_common && MAP_MATCHES(bare, "skip", "nodraw"));
    const bool is_liquid =
        (is_first && (bare[0] == '*' || bare[0] == '!')) || MAP_MATCHES(bare, "water") ||
        MAP_MATCHES(texture, "liquid/*", "liquids/*", "*/liquid/*", "*/liquids/*", "layers/slime", "layers/lava");
    uint32_t signs = MAP_MATCHES(bare, "hint") ? SIGN_HINT : 0;
    signs |= is_tool ? SIGN_TOOL : 0;
    signs |= MAP_MATCHES(bare, "trigger") ? SIGN_TRIGGER : 0;
    signs |= MAP_MATCHES(bare, "nodrawnonsolid") ? SIGN_DECOR : 0;
    signs |= is_liquid ? SIGN_LIQUID : 0;
    signs |= is_liquid && MAP_MATCHES(bare, "*lava*") ? SIGN_LAVA : 0;
    signs |= is_liquid && MAP_MATCHES(bare, "*slime*") ? SIGN_SLIME : 0;
    signs |= MAP_MATCHES(bare, is_common ? "*clip" : "clip") ? SIGN_CLIP : 0;
    return signs | (is_sky(texture, bare) ? SIGN_SKY : 0);
}

// What a brush's faces say together.
typedef struct face_summary {
    uint32_t any;
    uint32_t every;
    uint32_t contents;
    uint32_t surface;
} face_summary;

static face_summary summarize_faces(const map_file *map, const map_brush *brush)
{
    face_summary faces = {.every = brush->face_count > 0 ? UINT32_MAX : 0};
    const char *const *textures = map->textures.items;
    for (uint32_t i = brush->first_face; i < brush->first_face + brush->face_count; i++) {
        if (i == brush->first_face || textures[i] != textures[i - 1]) {
            const uint32_t signs = texture_signs(textures[i], i == brush->first_face);
            faces.any |= signs;
            faces.every &= signs;
        }
        faces.contents |= map->faces.items[i].contents;
        faces.surface |= map->faces.items[i].surface;
    }
    return faces;
}

static map_kind liquid_kind(const face_summary *faces)
{
    if ((faces->contents & CONTENTS_LAVA) != 0 || (faces->any & SIGN_LAVA) != 0) {
        return MAP_LAVA;
    }
    return (faces->contents & CONTENTS_SLIME) != 0 || (faces->any & SIGN_SLIME) != 0 ? MAP_SLIME : MAP_WATER;
}

static bool is_removable_wall(const map_file *map, const map_entity *entity)
{
    const double not_in_normal_skill = 512;
    if (!MAP_MATCHES(entity->class_name, "func_wall")) {
        return false;
    }
    const char *name = cook_map_value(entity, "targetname");
    return fmod(cook_map_number(entity, "spawnflags", 0), 2 * not_in_normal_skill) >= not_in_normal_skill ||
           (name != NULL && cook_find_interned(&map->kill_targets, name, strlen(name)) != CUBBY_NONE);
}

map_kind cook_map_brush_kind(const map_file *map, const map_entity *entity, const map_brush *brush)
{
    const face_summary faces = summarize_faces(map, brush);
    const map_kind by_class = cook_map_class_kind(entity->class_name);
    if ((faces.any & SIGN_HINT) != 0 || (faces.every & SIGN_TOOL) != 0 ||
        (faces.contents & (CONTENTS_AREA_PORTAL | CONTENTS_ORIGIN)) != 0 || (faces.surface & SURFACE_HINT) != 0) {
        return MAP_HINT;
    }
    if (by_class == MAP_TRIGGER || (faces.every & SIGN_TRIGGER) != 0) {
        return MAP_TRIGGER;
    }
    if (by_class == MAP_DECOR || (faces.any & SIGN_DECOR) != 0 || (faces.contents & CONTENTS_MIST) != 0) {
        return MAP_DECOR;
    }
    if (by_class == MAP_DOOR || by_class == MAP_LIFT || by_class == MAP_MOVER) {
        return by_class;
    }
    const bool looks_liquid =
        (faces.any & SIGN_LIQUID) != 0 || (faces.contents & (CONTENTS_LAVA | CONTENTS_SLIME | CONTENTS_WATER)) != 0;
    if (by_class == MAP_WATER || (looks_liquid && !MAP_MATCHES(entity->class_name, "func_wall"))) {
        return liquid_kind(&faces);
    }
    if ((faces.every & SIGN_CLIP) != 0 || (faces.contents & CONTENTS_CLIP) != 0) {
        return is_removable_wall(map, entity) ? MAP_REMOVABLE_CLIP : MAP_CLIP;
    }
    if ((faces.any & SIGN_SKY) != 0 || (faces.surface & SURFACE_SKY) != 0) {
        return MAP_SKY;
    }
    return is_removable_wall(map, entity) ? MAP_REMOVABLE_WALL : MAP_SOLID;
}
