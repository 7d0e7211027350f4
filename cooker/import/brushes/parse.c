// The syntax of .map files. The dialects differ only in what follows a face's points, so each face is read by its own
// form, and no header is needed.
#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/import/brushes/file.h"
#include "cooker/source/solid/markings.h"
#include "cooker/text/encoding.h"

#include <string.h>

enum {
    MOST_KEYS = 1024,
    MOST_PATCH_SIDE = 255,
    FLAG_COUNT = 3, // contents, surface flags and a value
};

typedef struct parser {
    cook_context *cook;
    cook_decoded text;
    const char *at;
    const char *line_start;
    uint32_t line;
    map_file map;
    cook_interner texture_numbers;
    cook_names textures;
    bool has_flags;
    bool looks_like_quake3;
} parser;

static cubby_place place_here(const parser *parse)
{
    return (cubby_place){
        .file = parse->text.path, .line = parse->line, .column = (uint32_t)(parse->at - parse->line_start) + 1};
}

static size_t word_length(const char *text, const char *stops)
{
    size_t length = 0;
    while ((uint8_t)text[length] > ' ' && (*stops == '\0' || strchr(stops, text[length]) == NULL)) {
        length++;
    }
    return length;
}

_Noreturn static void fail_expecting(const parser *parse, const char *wanted)
{
    const cubby_place place = place_here(parse);
    const size_t length = word_length(parse->at, "");
    const char *found = cook_copy_as_utf8(parse->cook, parse->at, length < 24 ? length : 24);
    if (parse->at == parse->text.bytes + parse->text.size) {
        cook_fail_syntax(parse->cook, &parse->text, place.line, place.column,
                         "Save the file again, or restore it from version control.",
                         "the file ends too soon, so it may have been cut short");
    }
    cook_fail_syntax(parse->cook, &parse->text, place.line, place.column,
                     "Correct the text here, or save the map again from its editor.",
                     cook_format(parse->cook, "expected %s, but found %s%s%s", wanted, length > 0 ? "'" : "a zero byte",
                                 found, length > 0 ? "'" : ""));
}

static void advance(parser *parse)
{
    const char passed = *parse->at++;
    if (passed == '\n' || (passed == '\r' && *parse->at != '\n')) {
        parse->line++;
        parse->line_start = parse->at;
    }
}

// Skips space and comments, and returns the character after them. QuArK starts a comment with a semicolon.
static char peek(parser *parse)
{
    for (;;) {
        const char next = *parse->at;
        if (next != '\0' && (uint8_t)next <= ' ') {
            advance(parse);
        } else if (next == ';' || (next == '/' && parse->at[1] == '/')) {
            parse->at += strcspn(parse->at, "\r\n");
        } else if (next == '/' && parse->at[1] == '*') {
            for (parse->at += 2; *parse->at != '\0' && strncmp(parse->at, "*/", 2) != 0;) {
                advance(parse);
            }
            if (*parse->at == '\0') {
                fail_expecting(parse, "the end of the comment");
            }
            parse->at += 2;
        } else {
            return next;
        }
    }
}

static bool accept(parser *parse, char symbol)
{
    const bool is_next = peek(parse) == symbol;
    parse->at += is_next;
    return is_next;
}

static void expect(parser *parse, char symbol)
{
    if (!accept(parse, symbol)) {
        fail_expecting(parse, cook_format(parse->cook, "'%c'", symbol));
    }
}

static double read_number(parser *parse)
{
    peek(parse);
    double number = 0;
    const char *end = cook_parse_number(parse->at, &number);
    if (end == NULL || word_length(end, ")]}/") > 0) {
        fail_expecting(parse, "a number");
    }
    parse->at = end;
    return number;
}

static triple read_point(parser *parse)
{
    peek(parse);
    const cubby_place place = place_here(parse);
    triple point;
    point.x = read_number(parse);
    point.y = read_number(parse);
    point.z = read_number(parse);
    // A face's points may lie far beyond its corners, which are checked when they are known.
    if (triple_largest(point) > 1024.0 * COOK_MOST_COORDINATE) {
        cook_fail(parse->cook, CODE_LIMIT_EXCEEDED, &place, "Move the level nearer to the origin, or use larger units.",
                  "a point is more than %d units from the origin", COOK_MOST_COORDINATE);
    }
    return point;
}

// Skips the numbers that align a texture, and counts them. Editors have written "-nan(ind)" and "1.#INF" among them.
static size_t skip_numbers(parser *parse, size_t most)
{
    size_t count = 0;
    for (; count < most && peek(parse) != '\0'; count++) {
        const char *at = parse->at;
        if (strchr("0123456789+-.", *at) == NULL && strncmp(at, "nan", 3) != 0 && strncmp(at, "inf", 3) != 0) {
            break;
        }
        const size_t length = word_length(at, "()]}/");
        parse->at += length + (strncmp(at + length, "(ind)", 5) == 0 ? 5 : 0);
    }
    return count;
}

static void expect_numbers(parser *parse, size_t count)
{
    if (skip_numbers(parse, count) < count) {
        fail_expecting(parse, "a number");
    }
}

// A quote after a backslash is part of the text, unless it ends the line, as in a Windows folder.
static const char *read_quoted(parser *parse)
{
    expect(parse, '"');
    cook_text raw = {0};
    for (; *parse->at != '"'; advance(parse)) {
        const char *at = parse->at;
        if (*at == '\0') {
            fail_expecting(parse, "a closing quote");
        }
        if (at[0] == '\\' && at[1] == '"' && strchr("\r\n}", at[2 + strspn(at + 2, " \t")]) == NULL) {
            parse->at++;
        }
        cook_append_bytes(parse->cook, &raw, parse->at, *at != '\r');
    }
    parse->at++;
    const char *text = cook_copy_as_utf8(parse->cook, raw.items, raw.count);
    cook_free(parse->cook, raw.items);
    return text;
}

// A bare name may start with anything, a brace or a digit included.
static void read_texture(parser *parse)
{
    const bool is_quoted = peek(parse) == '"';
    const char *name = is_quoted ? read_quoted(parse) : parse->at;
    const size_t length = is_quoted ? strlen(name) : word_length(name, "");
    parse->at += is_quoted ? 0 : length;
    const uint32_t number = cook_intern(parse->cook, &parse->texture_numbers, name, length);
    if (number == parse->textures.count) {
        COOK_PUSH(parse->cook, parse->textures, cook_copy_as_utf8(parse->cook, name, length));
        parse->looks_like_quake3 |= cook_matches_pattern("common/*", parse->textures.items[number], true);
    }
    COOK_PUSH(parse->cook, parse->map.textures, parse->textures.items[number]);
}

static uint32_t read_flags(parser *parse)
{
    const double flags = read_number(parse);
    return fabs(flags) <= UINT32_MAX ? (uint32_t)(int64_t)flags : 0;
}

static void skip_group(parser *parse, const char brackets[2], size_t count)
{
    expect(parse, brackets[0]);
    expect_numbers(parse, count);
    expect(parse, brackets[1]);
}

static void read_face(parser *parse, bool is_primitive)
{
    triple points[3];
    for (size_t i = 0; i < 3; i++) {
        expect(parse, '(');
        points[i] = read_point(parse);
        expect(parse, ')');
    }
    map_face face = {.normal =
                         triple_cross(triple_subtract(points[0], points[1]), triple_subtract(points[2], points[1])),
                     .point = points[1]};
    if (is_primitive) {
        expect(parse, '(');
        skip_group(parse, "()", 3);
        skip_group(parse, "()", 3);
        expect(parse, ')');
    }
    read_texture(parse);
    if (!is_primitive && peek(parse) == '[') {
        skip_group(parse, "[]", 4);
        skip_group(parse, "[]", 4);
        expect_numbers(parse, 3);
    } else if (!is_primitive) {
        expect_numbers(parse, 5);
    }
    // Hexen 2 has one more number, and Daikatana a colour after the flags.
    parser ahead = *parse;
    if (skip_numbers(&ahead, FLAG_COUNT) == FLAG_COUNT) {
        face.contents = read_flags(parse);
        face.surface = read_flags(parse);
        parse->has_flags = true;
    }
    skip_numbers(parse, 4);
    COOK_PUSH(parse->cook, parse->map.faces, face);
}

static void read_faces(parser *parse, bool is_primitive)
{
    while (!accept(parse, '}')) {
        if (is_primitive && peek(parse) == '"') {
            read_quoted(parse); // Radiant's own notes on the brush
        } else if (peek(parse) == '(') {
            read_face(parse, is_primitive);
        } else {
            fail_expecting(parse, "a face or '}'");
        }
    }
}

static uint32_t read_patch_side(parser *parse)
{
    peek(parse);
    const cubby_place place = place_here(parse);
    const double count = read_number(parse);
    if (count < 3 || count > MOST_PATCH_SIDE || fmod(count, 2) != 1) {
        cook_fail(parse->cook, CODE_BAD_VALUE, &place, "Correct the number, or build the patch again.",
                  "a side of a patch must have an odd number of points from 3 to %d, but has %g", MOST_PATCH_SIDE,
                  count);
    }
    return (uint32_t)count;
}

static void read_patch(parser *parse, map_brush *patch)
{
    read_texture(parse);
    COOK_PUSH(parse->cook, parse->map.faces, (map_face){0});
    expect(parse, '(');
    patch->first_control = (uint32_t)parse->map.controls.count;
    patch->rows = read_patch_side(parse);
    patch->columns = read_patch_side(parse);
    skip_numbers(parse, 5);
    expect(parse, ')');
    expect(parse, '(');
    for (uint32_t row = 0; row < patch->rows; row++) {
        expect(parse, '(');
        for (uint32_t column = 0; column < patch->columns; column++) {
            expect(parse, '(');
            const triple control = read_point(parse);
            COOK_PUSH(parse->cook, parse->map.controls, control);
            expect_numbers(parse, 2);
            expect(parse, ')');
        }
        expect(parse, ')');
    }
    expect(parse, ')');
    expect(parse, '}');
}

static bool accept_keyword(parser *parse, const char *keyword)
{
    const size_t length = strlen(keyword);
    const bool is_next =
        peek(parse) == keyword[0] && word_length(parse->at, "{") == length && strncmp(parse->at, keyword, length) == 0;
    if (is_next) {
        parse->at += length;
        parse->looks_like_quake3 = true;
        expect(parse, '{');
    }
    return is_next;
}

static void read_brush(parser *parse)
{
    const cubby_place place = place_here(parse);
    map_brush brush = {.first_face = (uint32_t)parse->map.faces.count, .line = place.line, .column = place.column};
    expect(parse, '{');
    if (accept_keyword(parse, "patchDef2") || accept_keyword(parse, "patchDef3")) {
        read_patch(parse, &brush);
        expect(parse, '}');
    } else if (accept_keyword(parse, "brushDef")) {
        read_faces(parse, true);
        expect(parse, '}');
    } else {
        read_faces(parse, false);
    }
    brush.face_count = (uint32_t)parse->map.faces.count - brush.first_face;
    COOK_PUSH(parse->cook, parse->map.brushes, brush);
}

// Of two keys with one name, the later counts, as in the games.
static void read_key(parser *parse, map_entity *entity)
{
    const char *name = read_quoted(parse);
    const source_property key = {.name = name, .type = SOURCE_STRING, .text = read_quoted(parse)};
    for (size_t i = 0; i < entity->keys.count; i++) {
        if (strcmp(entity->keys.items[i].name, name) == 0) {
            entity->keys.items[i] = key;
            return;
        }
    }
    if (entity->keys.count == MOST_KEYS) {
        cook_fail(parse->cook, CODE_LIMIT_EXCEEDED, &entity->place, "Remove some.", "the entity has more than %d keys",
                  MOST_KEYS);
    }
    COOK_PUSH(parse->cook, entity->keys, key);
}

static void read_entity(parser *parse)
{
    map_entity entity = {.first_brush = (uint32_t)parse->map.brushes.count, .place = place_here(parse)};
    if (strncmp(parse->at, "Version", 7) == 0) {
        cook_fail(parse->cook, CODE_UNKNOWN_FORMAT, &entity.place,
                  "Save it in a Quake, Quake 2, Quake 3 or Valve 220 format.",
                  "this is a map of Doom 3's kind, which Cubby does not read");
    }
    expect(parse, '{');
    while (!accept(parse, '}')) {
        if (peek(parse) == '"') {
            read_key(parse, &entity);
        } else if (peek(parse) == '{') {
            read_brush(parse);
        } else {
            fail_expecting(parse, "a key in quotes, a brush or '}'");
        }
    }
    const char *class_name = cook_map_value(&entity, "classname");
    entity.class_name = class_name != NULL ? class_name : "";
    const char *removed = cook_map_value(&entity, "killtarget");
    if (removed != NULL) {
        cook_intern(parse->cook, &parse->map.kill_targets, removed, strlen(removed));
    }
    entity.brush_count = (uint32_t)parse->map.brushes.count - entity.first_brush;
    entity.place.object_id = (uint32_t)parse->map.entities.count + 1;
    COOK_PUSH(parse->cook, parse->map.entities, entity);
}

// Quake 2 and 3 write the same three flags, but only Quake 2 goes by them. TrenchBroom's header tells the two apart.
static map_family find_family(const parser *parse)
{
    const char *header = strstr(parse->text.bytes, "// Format: ");
    if (header != NULL && header < strchr(parse->text.bytes, '{')) {
        header += strlen("// Format: ");
        if (strncmp(header, "Quake2", 6) == 0 || strncmp(header, "Quake3", 6) == 0) {
            return header[5] == '2' ? MAP_QUAKE2 : MAP_QUAKE3;
        }
    }
    if (!parse->has_flags) {
        return MAP_QUAKE;
    }
    return parse->looks_like_quake3 ? MAP_QUAKE3 : MAP_QUAKE2;
}

map_file cook_map_parse(cook_context *cook, const cook_file *file)
{
    parser parse = {.cook = cook, .text = cook_decode_text(cook, file), .line = 1};
    parse.at = parse.text.bytes;
    parse.line_start = parse.at;
    while (peek(&parse) != '\0' || parse.at != parse.text.bytes + parse.text.size) {
        cook_progress(cook, "import", (double)(parse.at - parse.text.bytes) / (double)parse.text.size);
        read_entity(&parse);
    }
    if (parse.map.entities.count == 0) {
        cook_fail_syntax(cook, &parse.text, parse.line, 1, "Save the file again, or restore it from version control.",
                         parse.text.size == 0 ? "the file is empty" : "the file has no entities");
    }
    parse.map.family = find_family(&parse);
    for (size_t i = 0; i < parse.map.faces.count && parse.map.family != MAP_QUAKE2; i++) {
        parse.map.faces.items[i].contents = 0;
        parse.map.faces.items[i].surface = 0;
    }
    cook_free(cook, parse.text.copy);
    return parse.map;
}

const char *cook_map_value(const map_entity *entity, const char *key)
{
    const source_property *found = cook_find_property(entity->keys, key);
    return found != NULL && found->text[0] != '\0' ? found->text : NULL;
}

double cook_map_number(const map_entity *entity, const char *key, double fallback)
{
    const char *text = cook_map_value(entity, key);
    double number = 0;
    return text != NULL && cook_parse_number(text + strspn(text, " "), &number) != NULL ? number : fallback;
}
