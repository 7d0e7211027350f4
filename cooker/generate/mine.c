// A mine: tunnels and rooms dug cell by cell in a lattice, each from a cell that is already dug, so all are joined.
//
// Every plane of the lattice is pushed a little aside, which slants the cubs but keeps their sides flat. Some vertices
// are then moved by themselves, which warps the sides round them. Positions are whole sixteenths of a unit.
#include "cooker/generate/generators.h"

#include <stdlib.h>

enum {
    UNIT = 16,
    CUB_WIDTH = 20 * UNIT,
    MOST_PLANE_SHIFT = 2 * UNIT,
    LEAST_VERTEX_SHIFT = UNIT,
    MOST_VERTEX_SHIFT = 3 * UNIT,
    LONGEST_TUNNEL = 14,
};

typedef struct mine_cell {
    int32_t at[3];
} mine_cell;

typedef struct mine {
    cook_context *cook;
    const generate_recipe *recipe;
    size_t wanted;
    COOK_ARRAY(mine_cell) cells;
    cook_table cell_numbers;
    mine_cell eastmost;
} mine;

static uint64_t key_of(mine_cell cell)
{
    const uint64_t mask = (1 << 21) - 1;
    return ((uint64_t)cell.at[0] & mask) | ((uint64_t)cell.at[1] & mask) << 21 | ((uint64_t)cell.at[2] & mask) << 42;
}

// Directions are -x, +x, -y, +y, -z and +z.
static mine_cell step_from(mine_cell cell, uint32_t direction)
{
    cell.at[direction / 2] += direction % 2 == 0 ? -1 : 1;
    return cell;
}

static uint32_t find_cell(const mine *level, mine_cell cell)
{
    return cook_table_get(&level->cell_numbers, key_of(cell));
}

static void dig(mine *level, mine_cell cell)
{
    if (level->cells.count < level->wanted && find_cell(level, cell) == CUBBY_NONE) {
        cook_table_set(level->cook, &level->cell_numbers, key_of(cell), (uint32_t)level->cells.count);
        COOK_PUSH(level->cook, level->cells, cell);
        level->eastmost = cell.at[0] > level->eastmost.at[0] ? cell : level->eastmost;
    }
}

static uint32_t count_neighbours(const mine *level, mine_cell cell)
{
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < 6; direction++) {
        count += find_cell(level, step_from(cell, direction)) != CUBBY_NONE;
    }
    return count;
}

// Mostly level, as a mine is.
static uint32_t choose_direction(cook_random *random)
{
    static const uint8_t directions[] = {0, 1, 4, 5, 0, 1, 4, 5, 2, 3};
    return directions[cook_random_below(random, COOK_LENGTH(directions))];
}

// It grows from a corner at the tunnel's end, so it is joined however early the last cub is dug.
static void dig_room(mine *level, mine_cell corner, uint32_t direction, cook_random *random)
{
    int32_t size[3];
    int32_t sign[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        size[axis] = (axis == 1 ? 1 : 2) + (int32_t)cook_random_below(random, axis == 1 ? 2 : 3);
        sign[axis] = (axis == direction / 2 ? direction % 2 : cook_random_below(random, 2)) == 0 ? -1 : 1;
    }
    for (int32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
        dig(level,
            (mine_cell){{corner.at[0] + sign[0] * (i % size[0]), corner.at[1] + sign[1] * (i / size[0] % size[1]),
                         corner.at[2] + sign[2] * (i / size[0] / size[1])}});
    }
}

// A tunnel stops where it would break into another, and with the chance `loops` it does so first.
static void dig_branch(mine *level, uint32_t branch)
{
    cook_random random = cook_random_at(cook_feature_seed(level->recipe, "tunnels"), branch, 0, 0);
    const uint32_t count = (uint32_t)level->cells.count;
    const uint32_t choices = cook_random_chance(&random, 0.7) && count > 24 ? 24 : count;
    mine_cell cell = level->cells.items[count - 1 - cook_random_below(&random, choices)];
    uint32_t direction = choose_direction(&random);
    const uint32_t length = 3 + cook_random_below(&random, LONGEST_TUNNEL - 2);
    for (uint32_t dug = 0; dug < length; dug++) {
        const uint32_t turn = cook_random_chance(&random, 0.25) ? choose_direction(&random) : direction;
        direction = turn == (direction ^ 1) ? direction : turn;
        cell = step_from(cell, direction);
        if (find_cell(level, cell) != CUBBY_NONE || count_neighbours(level, cell) > 1) {
            random = cook_random_at(cook_feature_seed(level->recipe, "loops"), branch, 0, 0);
            if (dug > 0 && cook_random_chance(&random, cook_recipe_number(level->recipe, GENERATE_LOOPS))) {
                dig(level, cell);
            }
            return;
        }
        dig(level, cell);
    }
    random = cook_random_at(cook_feature_seed(level->recipe, "rooms"), branch, 0, 0);
    if (cook_random_chance(&random, cook_recipe_number(level->recipe, GENERATE_ROOMS))) {
        dig_room(level, cell, direction, &random);
    }
}

static uint32_t farthest_cell(const mine *level, uint32_t start)
{
    uint32_t *queue = COOK_NEW(level->cook, uint32_t, level->cells.count);
    bool *seen = COOK_NEW(level->cook, bool, level->cells.count);
    size_t end = 1;
    queue[0] = start;
    seen[start] = true;
    for (size_t next = 0; next < end; next++) {
        for (uint32_t direction = 0; direction < 6; direction++) {
            const uint32_t cell = find_cell(level, step_from(level->cells.items[queue[next]], direction));
            if (cell != CUBBY_NONE && !seen[cell]) {
                seen[cell] = true;
                queue[end++] = cell;
            }
        }
    }
    return queue[end - 1];
}

static mine_cell corner_of(mine_cell cell, int32_t corner)
{
    return (mine_cell){{cell.at[0] + (corner & 1), cell.at[1] + (corner >> 1 & 1), cell.at[2] + (corner >> 2)}};
}

static mine_cell position_of(const mine *level, mine_cell vertex)
{
    mine_cell position = {{vertex.at[0] * CUB_WIDTH, vertex.at[1] * CUB_WIDTH, vertex.at[2] * CUB_WIDTH}};
    const uint64_t plane_seed = cook_feature_seed(level->recipe, "planes");
    for (uint32_t plane = 0; plane < 3; plane++) {
        cook_random random = cook_random_at(plane_seed, plane, vertex.at[plane], 0);
        for (uint32_t axis = 0; axis < 3; axis++) {
            position.at[axis] += (int32_t)cook_random_below(&random, 2 * MOST_PLANE_SHIFT + 1) - MOST_PLANE_SHIFT;
        }
    }
    // A side is flat only if none of its four vertices moves.
    const double chance = 1 - sqrt(sqrt(1 - cook_recipe_number(level->recipe, GENERATE_WARP)));
    cook_random random =
        cook_random_at(cook_feature_seed(level->recipe, "warp"), vertex.at[0], vertex.at[1], vertex.at[2]);
    const bool moves = cook_random_chance(&random, chance);
    for (uint32_t axis = 0; moves && axis < 3; axis++) {
        const int32_t shift =
            LEAST_VERTEX_SHIFT + (int32_t)cook_random_below(&random, MOST_VERTEX_SHIFT - LEAST_VERTEX_SHIFT + 1);
        position.at[axis] += cook_random_chance(&random, 0.5) ? shift : -shift;
    }
    return position;
}

// Written from whole numbers, so that no locale or C library has a say in the digits.
static void append_position(cook_context *cook, mine_cell position, cook_text *text)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const int size = abs(position.at[axis]);
        cook_append(cook, text, "%s%s%d.%04d", axis == 0 ? "[" : ", ", position.at[axis] < 0 ? "-" : "", size / UNIT,
                    size % UNIT * (10000 / UNIT));
    }
    cook_append(cook, text, "]");
}

static void append_object(const mine *level, const char *name, uint32_t cell, cook_text *text)
{
    int64_t sum[3] = {0};
    for (int32_t corner = 0; corner < 8; corner++) {
        const mine_cell position = position_of(level, corner_of(level->cells.items[cell], corner));
        for (size_t axis = 0; axis < 3; axis++) {
            sum[axis] += position.at[axis];
        }
    }
    cook_append(level->cook, text, "  {\"name\": \"%s\", \"class\": \"%s\", \"position\": ", name, name);
    append_position(level->cook, (mine_cell){{(int32_t)(sum[0] / 8), (int32_t)(sum[1] / 8), (int32_t)(sum[2] / 8)}},
                    text);
    cook_append(level->cook, text, "}");
}

static void append_geometry(const mine *level, cook_text *text)
{
    cook_context *cook = level->cook;
    cook_table numbers = {0};
    cook_text cubs = {0};
    for (size_t cell = 0; cell < level->cells.count; cell++) {
        cook_append(cook, &cubs, "%s  {\"corners\": [", cell == 0 ? "" : ",\n");
        for (int32_t corner = 0; corner < 8; corner++) {
            const mine_cell vertex = corner_of(level->cells.items[cell], corner);
            if (cook_table_get(&numbers, key_of(vertex)) == CUBBY_NONE) {
                cook_append(cook, text, "%s", numbers.count == 0 ? " \"vertices\": [\n  " : ",\n  ");
                append_position(cook, position_of(level, vertex), text);
                cook_table_set(cook, &numbers, key_of(vertex), (uint32_t)numbers.count);
            }
            cook_append(cook, &cubs, "%u%s", cook_table_get(&numbers, key_of(vertex)), corner < 7 ? ", " : "]}");
        }
    }
    cook_append(cook, text, "\n ],\n \"cubs\": [\n%s\n ],\n", cubs.items);
    cook_free(cook, cubs.items);
}

cook_text cook_generate_mine(cook_context *cook, const generate_recipe *recipe)
{
    mine level = {.cook = cook, .recipe = recipe, .wanted = (size_t)cook_recipe_number(recipe, GENERATE_CUBS)};
    dig(&level, level.eastmost);
    for (uint32_t branch = 0, failures = 0; level.cells.count < level.wanted; branch++) {
        cook_progress(cook, "generate", (double)level.cells.count / (double)level.wanted);
        const size_t before = level.cells.count;
        dig_branch(&level, branch);
        failures = level.cells.count > before ? 0 : failures + 1;
        // There is always room to the east, so the digging ends whatever the seed.
        if (failures > 64) {
            dig(&level, step_from(level.eastmost, 1));
        }
    }
    cook_text text = {0};
    cook_append(cook, &text, "{\"format\": \"cubs\", \"version\": 1,\n \"properties\": {\n");
    cook_append_recipe(cook, recipe, &text);
    cook_append(cook, &text, " },\n");
    append_geometry(&level, &text);
    cook_append(cook, &text, " \"objects\": [\n");
    append_object(&level, "spawn", 0, &text);
    cook_append(cook, &text, ",\n");
    append_object(&level, "goal", farthest_cell(&level, 0), &text);
    cook_append(cook, &text, "\n ]}\n");
    return text;
}
