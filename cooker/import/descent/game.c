// The game data of a Descent level: what is fitted to its sides, its exits and its objects.
#include "cooker/import/descent/descent.h"

#include "cooker/base/text.h"
#include "cooker/source/measure.h"

enum {
    GAME_SIGNATURE = 0x6705,
    OLDEST_GAME_VERSION = 22,
    OBJECT_TABLE = 35,
    WALL_TABLE = 47,
    TRIGGER_TABLE = 71,
    LEVEL_NAME_BYTES = 36,
    WALL_BYTES = 24,
};

enum {
    WALL_PLAIN,
    WALL_BREAKABLE,
    WALL_DOOR,
    WALL_ILLUSION,
    WALL_OPEN,
    WALL_GRATE,
    WALL_OVERLAY,
    WALL_CLOAKED,
};

enum {
    WALL_SHOT_AWAY = 1,
    WALL_OPENED = 2,
};

enum {
    OBJECT_ROBOT = 2,
    OBJECT_HOSTAGE = 3,
    OBJECT_PLAYER = 4,
    OBJECT_PICKUP = 7,
    OBJECT_REACTOR = 9,
    OBJECT_COOPERATIVE = 14,
};

typedef struct wall_record {
    uint8_t type;
    uint8_t flags;
    uint8_t trigger;
    uint8_t key;
} wall_record;

typedef struct game_data {
    descent_level *descent;
    cook_context *cook;
    int64_t start;
    uint32_t version;
    COOK_ARRAY(wall_record) walls;
    cook_names exits; // for each trigger, the name of the exit that it is, or NULL
} game_data;

// Moves to the first record of a table, and returns how many there are.
static uint32_t open_table(const game_data *game, uint32_t entry, const char *name)
{
    descent_reader *reader = &game->descent->reader;
    cook_descent_seek(reader, game->start + entry, name);
    const int32_t offset = cook_descent_int(reader);
    const int32_t count = cook_descent_int(reader);
    if (offset == -1 || count == 0) {
        return 0;
    }
    if (count < 0) {
        cook_descent_damaged(reader, "the count is negative");
    }
    cook_descent_seek(reader, offset, name);
    return (uint32_t)count;
}

static void read_walls(game_data *game)
{
    const uint32_t count = open_table(game, WALL_TABLE, "the wall table");
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *bytes = cook_descent_take(&game->descent->reader, WALL_BYTES);
        COOK_PUSH(game->cook, game->walls, (wall_record){bytes[16], bytes[17], bytes[19], bytes[21]});
    }
}

static void read_triggers(game_data *game)
{
    const uint32_t count = open_table(game, TRIGGER_TABLE, "the trigger table");
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *bytes = cook_descent_take(&game->descent->reader, game->version < 30 ? 54 : 52);
        const uint8_t *flags = game->version < 30 ? bytes + 1 : bytes;
        const bool is_exit = game->version >= 31 ? bytes[0] == 3 : (flags[0] & 8) != 0;
        const bool is_secret = game->version >= 31 ? bytes[0] == 4 : (flags[1] & 1) != 0;
        COOK_PUSH(game->cook, game->exits, is_exit ? "exit" : is_secret ? "secret_exit" : NULL);
    }
}

// A side with no record is as open as one whose record only carries a trigger.
static wall_record wall_of(const game_data *game, uint32_t face)
{
    const uint32_t index = game->descent->sides[face].wall;
    if (index == DESCENT_NO_INDEX) {
        return (wall_record){.type = WALL_OPEN, .trigger = DESCENT_NO_INDEX};
    }
    if (index >= game->walls.count || game->walls.items[index].type > WALL_CLOAKED) {
        game->descent->reader.part = "the wall table";
        cook_descent_damaged(&game->descent->reader,
                             cook_format(game->cook, "segment %u uses wall %u, which is missing or of no known type",
                                         face / DESCENT_SIDES, index));
    }
    return game->walls.items[index];
}

static const char *needed_key(uint8_t key)
{
    return key == 2 ? "blue" : key == 4 ? "red" : key == 8 ? "gold" : NULL;
}

static uint32_t add_gate(const game_data *game, uint32_t face, uint32_t twin)
{
    source_level *level = game->descent->level;
    const wall_record front = wall_of(game, face);
    const wall_record back = wall_of(game, twin);
    const cubby_place *place = &level->volume.cubs.items[face / DESCENT_SIDES].place;
    const char *kind = front.type == WALL_DOOR || back.type == WALL_DOOR ? "door" : "breakable";
    const char *name = cook_format(game->cook, "%s_%u_%u", kind, face / DESCENT_SIDES, twin / DESCENT_SIDES);
    if (cook_find_gate(level, name) != CUBBY_NONE) {
        name = cook_format(game->cook, "%s_%u", name, face % DESCENT_SIDES);
    }
    const source_gate gate = {
        .name = name,
        .needs = needed_key(front.key) != NULL ? needed_key(front.key) : needed_key(back.key),
        .material = cook_use_material(game->cook, level, "door", true, place),
        .object = CUBBY_NONE,
        .open = ((front.flags | back.flags) & (WALL_SHOT_AWAY | WALL_OPENED)) != 0,
        .center = cook_face_center(&level->volume, face),
        .place = *place,
    };
    return cook_add_gate(game->cook, level, &gate);
}

// Each side of a pair has its own record. Where they differ, a gate wins over a wall, and a wall over nothing.
static void fit_pair(const game_data *game, uint32_t face, uint32_t twin)
{
    source_level *level = game->descent->level;
    const uint32_t types = 1U << wall_of(game, face).type | 1U << wall_of(game, twin).type;
    source_face *front = &level->volume.faces.items[face];
    source_face *back = &level->volume.faces.items[twin];
    if ((types & (1 << WALL_DOOR | 1 << WALL_BREAKABLE)) != 0) {
        front->gate = add_gate(game, face, twin);
        front->material = level->gates.items[front->gate].material;
    } else if ((types & (1 << WALL_GRATE | 1 << WALL_CLOAKED)) != 0) {
        const cubby_place *place = &level->volume.cubs.items[face / DESCENT_SIDES].place;
        front->wall = true;
        front->material = cook_use_material(game->cook, level, "grate", true, place);
    } else {
        front->wall = (types & (1 << WALL_PLAIN | 1 << WALL_OVERLAY)) != 0;
    }
    back->gate = front->gate;
    back->wall = front->wall;
    back->material = front->material;
}

static void add_number(cook_context *cook, source_object *object, const char *name, source_property_type type,
                       double number)
{
    COOK_PUSH(cook, object->properties, (source_property){.name = name, .type = type, .number = number});
}

// An exit is a side. Its object stands a little inside the segment, where a path can end.
static void add_exit(const game_data *game, uint32_t face)
{
    const uint32_t trigger = wall_of(game, face).trigger;
    if (trigger == DESCENT_NO_INDEX || trigger >= game->exits.count || game->exits.items[trigger] == NULL) {
        return;
    }
    source_level *level = game->descent->level;
    const uint32_t cub = face / DESCENT_SIDES;
    const triple position =
        cook_mix3(cook_face_center(&level->volume, face), cook_cub_center(&level->volume, cub), 0.5);
    source_object *object = cook_add_point_object(game->cook, level, position, &level->volume.cubs.items[cub].place);
    object->name = game->exits.items[trigger];
    object->class_name = cook_equal_ignoring_case(object->name, "exit") ? "goal" : object->name;
    object->cub = cub;
}

static void fit_sides(const game_data *game)
{
    const source_volume *volume = &game->descent->level->volume;
    for (uint32_t face = 0; face < volume->faces.count; face++) {
        const uint32_t twin = volume->faces.items[face].twin;
        if (twin != CUBBY_NONE && face < twin) {
            fit_pair(game, face, twin);
        }
        add_exit(game, face);
    }
}

static const char *key_of(uint8_t type, uint8_t id)
{
    static const char *const keys[] = {"blue", "red", "gold"};
    return type == OBJECT_PICKUP && id >= 4 && id <= 6 ? keys[id - 4] : NULL;
}

// NULL for what is not part of a level, such as a shot in flight.
static const char *class_of(uint8_t type, uint8_t id)
{
    switch (type) {
    case OBJECT_ROBOT:
        return "robot";
    case OBJECT_HOSTAGE:
        return "hostage";
    case OBJECT_PLAYER:
    case OBJECT_COOPERATIVE:
        return "spawn";
    case OBJECT_PICKUP:
        return key_of(type, id) != NULL ? "key" : "pickup";
    case OBJECT_REACTOR:
        return "reactor";
    default:
        return NULL;
    }
}

static const char *name_of(cook_context *cook, uint8_t type, uint8_t id, uint32_t index)
{
    if (type == OBJECT_PLAYER || type == OBJECT_COOPERATIVE) {
        return cook_format(cook, "%s_%u", type == OBJECT_PLAYER ? "player" : "coop", id);
    }
    if (key_of(type, id) != NULL) {
        return cook_format(cook, "%s_key", key_of(type, id));
    }
    return type == OBJECT_REACTOR ? "reactor" : cook_format(cook, "%s_%u", class_of(type, id), index);
}

// What follows the fixed part of an object's record depends on how it moves, is controlled and is drawn.
static size_t optional_bytes(uint32_t version, uint8_t control, uint8_t movement, uint8_t render)
{
    const uint8_t movements[] = {[1] = 64, [3] = 12};
    const uint8_t controls[] = {
        [1] = version <= 25 ? 24 : 20, [2] = 10, [9] = 8, [13] = version >= 25 ? 4 : 0, [14] = 4};
    const uint8_t renders[] = {[1] = 72, [2] = 9, [4] = 9, [5] = 9, [6] = 72, [7] = 9};
    size_t size = movement < sizeof movements ? movements[movement] : 0;
    size += control < sizeof controls ? controls[control] : 0;
    size += render < sizeof renders ? renders[render] : 0;
    return size;
}

static void read_object(const game_data *game, uint32_t index)
{
    descent_reader *reader = &game->descent->reader;
    const uint8_t *kinds = cook_descent_take(reader, 6);
    const uint8_t type = kinds[0];
    const uint8_t id = kinds[1];
    const uint32_t segment = cook_descent_short(reader);
    const triple position = cook_descent_vector(reader);
    cook_descent_take(reader, 24);
    const triple forward = cook_descent_vector(reader);
    const double radius = cook_descent_fixed(reader);
    const uint8_t *drop = cook_descent_take(reader, 19) + 16;
    cook_descent_take(reader, optional_bytes(game->version, kinds[2], kinds[3], kinds[4]));
    if (class_of(type, id) == NULL) {
        return;
    }
    source_level *level = game->descent->level;
    const cubby_place place = {.file = reader->path};
    source_object *object = cook_add_point_object(game->cook, level, position, &place);
    object->name = name_of(game->cook, type, id, index);
    object->place.item = object->name;
    object->class_name = class_of(type, id);
    object->key = key_of(type, id) == NULL && drop[2] > 0 ? key_of(drop[0], drop[1]) : key_of(type, id);
    // Real levels have objects outside the segment that they name. Those are found by their position.
    if (segment < level->volume.cubs.count && cook_cub_holds(&level->volume, segment, position)) {
        object->cub = segment;
    }
    add_number(game->cook, object, "id", SOURCE_INT, id);
    add_number(game->cook, object, "radius", SOURCE_FLOAT, radius);
    add_number(game->cook, object, "forward_x", SOURCE_FLOAT, forward.x);
    add_number(game->cook, object, "forward_y", SOURCE_FLOAT, forward.y);
    add_number(game->cook, object, "forward_z", SOURCE_FLOAT, forward.z);
}

static void read_level_name(const game_data *game)
{
    descent_reader *reader = &game->descent->reader;
    cook_descent_seek(reader, game->start + (game->version < 29 ? 119 : 143), "the level's name");
    const size_t left = reader->size - reader->offset;
    const char *name = cook_descent_text(game->cook, reader->bytes + reader->offset,
                                         left < LEVEL_NAME_BYTES ? left : LEVEL_NAME_BYTES);
    if (name[0] != '\0') {
        COOK_PUSH(game->cook, game->descent->level->properties,
                  (source_property){.name = "name", .type = SOURCE_STRING, .text = name});
    }
}

void cook_descent_read_game(descent_level *descent)
{
    descent_reader *reader = &descent->reader;
    game_data game = {.descent = descent, .cook = reader->cook, .start = (int64_t)reader->offset};
    if (cook_descent_short(reader) != GAME_SIGNATURE) {
        cook_descent_damaged(reader, "the signature is wrong");
    }
    game.version = cook_descent_short(reader);
    if (game.version < OLDEST_GAME_VERSION) {
        cook_descent_damaged(
            reader, cook_format(game.cook, "game version %u is older than any release of Descent", game.version));
    }
    read_level_name(&game);
    read_walls(&game);
    read_triggers(&game);
    const uint32_t object_count = open_table(&game, OBJECT_TABLE, "the object table");
    for (uint32_t i = 0; i < object_count; i++) {
        read_object(&game, i);
    }
    fit_sides(&game);
}
