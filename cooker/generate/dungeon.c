// A dungeon by binary space partition: a room in each leaf, and a corridor across each cut.
#include "cooker/generate/generators.h"

enum {
    SMALLEST_ROOM = 3
};

// Cells from `first` up to, but not including, `end`.
typedef struct cell_box {
    uint32_t first[2];
    uint32_t end[2];
} cell_box;

typedef struct corridor {
    uint32_t from[2];
    uint32_t to[2];
    uint32_t first_axis;
} corridor;

typedef struct dungeon {
    cook_context *cook;
    generate_map map;
    uint32_t room_size;
    uint64_t cut_seed;
    uint64_t room_seed;
    uint64_t corridor_seed;
    COOK_ARRAY(cell_box) rooms;
    COOK_ARRAY(corridor) corridors;
} dungeon;

// A region is known by where it is, so what happens in it depends on nothing outside it.
static cook_random random_in(uint64_t seed, const cell_box *region)
{
    return cook_random_at(seed, region->first[0] | (int64_t)region->end[0] << 32,
                          region->first[1] | (int64_t)region->end[1] << 32, 0);
}

// The last row and column of a region are the wall between it and the next.
static void add_room(dungeon *level, const cell_box *region)
{
    cook_random random = random_in(level->room_seed, region);
    cell_box room;
    for (size_t axis = 0; axis < 2; axis++) {
        const uint32_t space = region->end[axis] - region->first[axis] - 1;
        const uint32_t most = space < level->room_size ? space : level->room_size;
        const uint32_t least = (most + 1) / 2 > SMALLEST_ROOM ? (most + 1) / 2 : SMALLEST_ROOM;
        const uint32_t size = least + cook_random_below(&random, most - least + 1);
        room.first[axis] = region->first[axis] + cook_random_below(&random, space - size + 1);
        room.end[axis] = room.first[axis] + size;
    }
    for (uint32_t y = room.first[1]; y < room.end[1]; y++) {
        for (uint32_t x = room.first[0]; x < room.end[0]; x++) {
            level->map.tiles[y * level->map.width + x] = GENERATE_FLOOR;
        }
    }
    COOK_PUSH(level->cook, level->rooms, room);
}

// The middle of the room, among some, that is nearest to a point.
static void find_nearest_room(const dungeon *level, size_t first, size_t end, const uint32_t point[2],
                              uint32_t found[2])
{
    int64_t nearest = INT64_MAX;
    for (size_t index = first; index < end; index++) {
        const cell_box *room = &level->rooms.items[index];
        const uint32_t middle[2] = {(room->first[0] + room->end[0]) / 2, (room->first[1] + room->end[1]) / 2};
        const int64_t x = (int64_t)middle[0] - point[0];
        const int64_t y = (int64_t)middle[1] - point[1];
        if (x * x + y * y < nearest) {
            nearest = x * x + y * y;
            found[0] = middle[0];
            found[1] = middle[1];
        }
    }
}

static void partition(dungeon *level, const cell_box *region)
{
    const uint32_t size[2] = {region->end[0] - region->first[0], region->end[1] - region->first[1]};
    const uint32_t axis = size[1] > size[0];
    const uint32_t smallest =
        level->room_size * 2 / 3 > SMALLEST_ROOM ? level->room_size * 2 / 3 + 1 : SMALLEST_ROOM + 1;
    if (size[axis] < 2 * smallest) {
        add_room(level, region);
        return;
    }
    cook_random random = random_in(level->cut_seed, region);
    const uint32_t margin = size[axis] / 3 > smallest ? size[axis] / 3 : smallest;
    cell_box halves[2] = {*region, *region};
    halves[0].end[axis] = region->first[axis] + margin + cook_random_below(&random, size[axis] - 2 * margin + 1);
    halves[1].first[axis] = halves[0].end[axis];
    const size_t first_room = level->rooms.count;
    partition(level, &halves[0]);
    const size_t middle_room = level->rooms.count;
    partition(level, &halves[1]);

    random = random_in(level->corridor_seed, region);
    uint32_t crossing[2];
    crossing[axis] = halves[0].end[axis];
    crossing[1 - axis] = region->first[1 - axis] + cook_random_below(&random, size[1 - axis]);
    corridor link = {.first_axis = axis};
    find_nearest_room(level, first_room, middle_room, crossing, link.from);
    find_nearest_room(level, middle_room, level->rooms.count, link.from, link.to);
    COOK_PUSH(level->cook, level->corridors, link);
}

static void dig_corridor(const generate_map *map, const corridor *link)
{
    uint32_t at[2] = {link->from[0], link->from[1]};
    for (uint32_t leg = 0; leg < 2; leg++) {
        const uint32_t axis = link->first_axis ^ leg;
        while (at[axis] != link->to[axis]) {
            at[axis] = at[axis] < link->to[axis] ? at[axis] + 1 : at[axis] - 1;
            uint8_t *tile = &map->tiles[at[1] * map->width + at[0]];
            *tile = *tile == GENERATE_WALL ? GENERATE_CORRIDOR : *tile;
        }
    }
}

// A door fits where a corridor meets a room with a wall on either hand, and no other door next to it.
static bool fits_door(const uint8_t *tile, ptrdiff_t along, ptrdiff_t across)
{
    return *tile == GENERATE_CORRIDOR && tile[-across] == GENERATE_WALL && tile[across] == GENERATE_WALL &&
           (tile[-along] == GENERATE_FLOOR || tile[along] == GENERATE_FLOOR) &&
           (tile[-along] != GENERATE_CORRIDOR || tile[-2 * along] != GENERATE_FLOOR) && tile[-along] != GENERATE_DOOR;
}

static void hang_doors(const generate_recipe *recipe, const generate_map *map)
{
    const uint64_t seed = cook_feature_seed(recipe, "doors");
    for (uint32_t y = 1; y + 1 < map->height; y++) {
        for (uint32_t x = 1; x + 1 < map->width; x++) {
            uint8_t *tile = &map->tiles[y * map->width + x];
            if (fits_door(tile, 1, (ptrdiff_t)map->width) || fits_door(tile, (ptrdiff_t)map->width, 1)) {
                cook_random random = cook_random_at(seed, x, y, 0);
                *tile = cook_random_chance(&random, cook_recipe_number(recipe, GENERATE_DOORS)) ? GENERATE_DOOR : *tile;
            }
        }
    }
}

generate_map cook_generate_dungeon(cook_context *cook, const generate_recipe *recipe)
{
    dungeon level = {
        .cook = cook,
        .map = cook_new_generated_map(cook, recipe),
        .room_size = (uint32_t)cook_recipe_number(recipe, GENERATE_ROOM_SIZE),
        .cut_seed = cook_feature_seed(recipe, "cuts"),
        .room_seed = cook_feature_seed(recipe, "rooms"),
        .corridor_seed = cook_feature_seed(recipe, "corridors"),
    };
    partition(&level, &(cell_box){{1, 1}, {level.map.width, level.map.height}});
    for (size_t index = 0; index < level.corridors.count; index++) {
        dig_corridor(&level.map, &level.corridors.items[index]);
    }
    hang_doors(recipe, &level.map);
    cook_place_spawn_and_goal(cook, &level.map);
    return level.map;
}
