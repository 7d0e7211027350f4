// Draws a game as SVG: its levels in columns, by how many warps and borders lie between them and the start.
#include "cooker/base/files.h"
#include "cooker/inspect/check/formats.h"

#include <string.h>

enum {
    BOX_WIDTH = 148,
    BOX_HEIGHT = 28,
    COLUMN_STEP = 204,
    ROW_STEP = 40,
    MARGIN = 24,
    MOST_LABEL_CHARACTERS = 19,
    LEAST_ROWS_OF_THE_CUT_OFF = 6,
};

typedef struct slot {
    uint32_t column; // CUBBY_NONE until it is placed
    uint32_t row;
    uint32_t broken_warps;
    cook_indices next;
} slot;

typedef struct game_map {
    cook_context *cook;
    const check_game *game;
    slot *slots;
    cook_indices heights; // of the columns
    uint32_t rows;
    cook_text text;
} game_map;

static void place(game_map *map, uint32_t level, uint32_t column)
{
    if (column == map->heights.count) {
        COOK_PUSH(map->cook, map->heights, 0);
    }
    map->slots[level].column = column;
    map->slots[level].row = map->heights.items[column]++;
    map->rows = map->heights.items[column] > map->rows ? map->heights.items[column] : map->rows;
}

// Breadth first, which keeps the levels that one leads to next to each other. Those that nothing leads to come last.
static void lay_out(game_map *map)
{
    const check_game *game = map->game;
    for (size_t i = 0; i < game->places.count; i++) {
        map->slots[i].column = CUBBY_NONE;
    }
    for (size_t i = 0; i < game->ways.count; i++) {
        const check_way *way = &game->ways.items[i];
        map->slots[way->from].broken_warps += way->is_broken;
        if (way->to != CUBBY_NONE && (way->warp != CUBBY_NONE || way->is_taken)) {
            COOK_PUSH(map->cook, map->slots[way->from].next, way->to);
        }
        if (way->warp == CUBBY_NONE && way->is_taken) {
            COOK_PUSH(map->cook, map->slots[way->to].next, way->from);
        }
    }
    cook_indices queue = {0};
    COOK_PUSH(map->cook, queue, 0);
    place(map, 0, 0);
    for (size_t next = 0; next < queue.count; next++) {
        const slot *from = &map->slots[queue.items[next]];
        for (size_t i = 0; i < from->next.count; i++) {
            if (map->slots[from->next.items[i]].column == CUBBY_NONE) {
                place(map, from->next.items[i], from->column + 1);
                COOK_PUSH(map->cook, queue, from->next.items[i]);
            }
        }
    }
    const uint32_t first = (uint32_t)map->heights.count;
    const uint32_t rows = map->rows > LEAST_ROWS_OF_THE_CUT_OFF ? map->rows : LEAST_ROWS_OF_THE_CUT_OFF;
    for (uint32_t i = 0, count = 0; i < game->places.count; i++) {
        if (map->slots[i].column == CUBBY_NONE) {
            place(map, i, first + count++ / rows);
        }
    }
}

static long left_of(const slot *at)
{
    return MARGIN + (long)at->column * COLUMN_STEP;
}

static long middle_of(const slot *at)
{
    return MARGIN + (long)at->row * ROW_STEP + BOX_HEIGHT / 2;
}

// Ways back run a little below ways on, so that a pair shows as two lines.
static void draw_way(game_map *map, const check_way *way, const char *style)
{
    const slot *from = &map->slots[way->from];
    const slot *to = &map->slots[way->to];
    const bool leaves_right = from->column <= to->column;
    const bool enters_right = from->column >= to->column;
    const long drop = way->warp == CUBBY_NONE ? 0 : (enters_right ? 5 : -5);
    const long bend = from->column == to->column ? MARGIN : (COLUMN_STEP - BOX_WIDTH) / 2;
    const long start = left_of(from) + (leaves_right ? BOX_WIDTH : 0);
    const long end = left_of(to) + (enters_right ? BOX_WIDTH : 0);
    cook_append(map->cook, &map->text, "<path class=\"%s\" d=\"M%ld %ldC%ld %ld %ld %ld %ld %ld\"%s/>\n", style, start,
                middle_of(from) + drop, start + (leaves_right ? bend : -bend), middle_of(from) + drop,
                end + (enters_right ? bend : -bend), middle_of(to) + drop, end, middle_of(to) + drop,
                way->warp != CUBBY_NONE ? " marker-end=\"url(#arrow)\"" : "");
}

static void draw_ways(game_map *map)
{
    static const char *const styles[] = {"untaken", "taken", "broken", "border"};
    cook_table drawn = {0};
    for (size_t i = 0; i < map->game->ways.count; i++) {
        const check_way *way = &map->game->ways.items[i];
        const uint32_t style = way->warp == CUBBY_NONE ? 3 : (way->is_broken ? 2 : way->is_taken);
        const uint64_t key = (uint64_t)way->from << 33 | (uint64_t)way->to << 2 | style;
        const bool is_shown =
            way->to != CUBBY_NONE && way->to != way->from && (way->warp != CUBBY_NONE || way->is_taken);
        if (is_shown && cook_table_get(&drawn, key) == CUBBY_NONE) {
            cook_table_set(map->cook, &drawn, key, 0);
            draw_way(map, way, styles[style]);
        }
    }
}

static const char *label_of(cook_context *cook, const char *path)
{
    const char *name = cook_path_name(path);
    name = strchr(name, '#') != NULL ? strrchr(name, '#') + 1 : name;
    const char *end = name;
    for (size_t i = 0; i < MOST_LABEL_CHARACTERS && *end != '\0'; i++) {
        cook_next_character(&end);
    }
    return cook_format(cook, "%s%s", cook_escape_markup(cook, cook_copy_text(cook, name, (size_t)(end - name))),
                       *end != '\0' ? "&#8230;" : "");
}

static void draw_level(game_map *map, uint32_t index, const check_run *run)
{
    cook_context *cook = map->cook;
    const check_place *level = &map->game->places.items[index];
    const check_report *report = level->report != CUBBY_NONE ? &run->reports.items[level->report] : NULL;
    const slot *at = &map->slots[index];
    const bool has_section = report != NULL && (report->findings.count > 0 || report->picture != NULL);
    const char *tone = report != NULL && report->findings.count > 0
                           ? cook_severity_name(report->findings.items[0].diagnostic.severity)
                           : "fine";
    cook_append(cook, &map->text, "<a class=\"%s%s%s\"%s><title>%s</title>", tone, level->is_cut_off ? " cut" : "",
                index == 0 ? " start" : "",
                has_section ? cook_format(cook, " href=\"#level-%u\"", (unsigned)level->report + 1) : "",
                cook_escape_markup(cook, level->path));
    cook_append(cook, &map->text,
                "<rect x=\"%ld\" y=\"%ld\" width=\"%d\" height=\"%d\" rx=\"5\"/><text x=\"%ld\" y=\"%ld\">%s</text>",
                left_of(at), middle_of(at) - BOX_HEIGHT / 2, BOX_WIDTH, BOX_HEIGHT, left_of(at) + BOX_WIDTH / 2,
                middle_of(at) + 4, label_of(cook, level->path));
    if (at->broken_warps > 0) {
        cook_append(cook, &map->text,
                    "<circle cx=\"%ld\" cy=\"%ld\" r=\"9\"/><text class=\"count\" x=\"%ld\" y=\"%ld\">%u</text>",
                    left_of(at) + BOX_WIDTH - 4, middle_of(at) - BOX_HEIGHT / 2, left_of(at) + BOX_WIDTH - 4,
                    middle_of(at) - BOX_HEIGHT / 2 + 4, (unsigned)at->broken_warps);
    }
    cook_append(cook, &map->text, "</a>\n");
}

const char *cook_draw_game(cook_context *cook, const check_run *run, const check_game *game)
{
    game_map map = {.cook = cook, .game = game, .slots = COOK_NEW(cook, slot, game->places.count)};
    lay_out(&map);
    cook_append(cook, &map.text,
                "<svg width=\"%ld\" height=\"%ld\" role=\"img\" aria-label=\"The levels and the ways between them\">\n"
                "<marker id=\"arrow\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" markerWidth=\"7\" markerHeight=\"7\" "
                "markerUnits=\"userSpaceOnUse\" orient=\"auto\"><polygon points=\"0,0 8,4 0,8\"/></marker>\n",
                2L * MARGIN + (long)(map.heights.count - 1) * COLUMN_STEP + BOX_WIDTH,
                2L * MARGIN + (long)(map.rows - 1) * ROW_STEP + BOX_HEIGHT);
    draw_ways(&map);
    for (uint32_t i = 0; i < game->places.count; i++) {
        draw_level(&map, i, run);
    }
    cook_append(cook, &map.text, "</svg>");
    return map.text.items;
}
