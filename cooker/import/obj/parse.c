// The syntax of Wavefront OBJ.
#include "cooker/import/obj/obj.h"

#include "cooker/base/limits.h"
#include "cooker/text/encoding.h"

#include <string.h>

#define BLANKS " \t\v\f"

typedef struct obj_parser {
    cook_context *cook;
    cook_decoded text;
    source_volume *volume;
    obj_model model;
    cook_interner material_names;
    cook_interner group_names;
    cook_text statement;
    uint32_t line;
    uint32_t object; // or CUBBY_NONE before the first
    uint32_t material;
    bool has_objects;
    bool is_from_blender; // which names the material of every object that has one, and of no other
} obj_parser;

_Noreturn static void fail(const obj_parser *parser, const char *remedy, const char *message)
{
    cook_fail_syntax(parser->cook, &parser->text, parser->line, 0, remedy, message);
}

static bool ends_word(char letter)
{
    return letter == '\0' || letter == '#' || strchr(BLANKS, letter) != NULL;
}

static const char *word_at(const obj_parser *parser, const char *text)
{
    const size_t length = strcspn(text, BLANKS);
    return cook_copy_text(parser->cook, text, length < 40 ? length : 40);
}

// Returns the next word, or NULL at the end of the statement.
static const char *skip_blanks(const char *text)
{
    text += strspn(text, BLANKS);
    return *text == '\0' || *text == '#' ? NULL : text;
}

// A weight or a colour may follow the position.
static void read_vertex(obj_parser *parser, const char *rest)
{
    double numbers[3];
    size_t count = 0;
    while ((rest = skip_blanks(rest)) != NULL) {
        double number = 0;
        const char *end = cook_parse_number(rest + (*rest == '+'), &number);
        if (end == NULL || !ends_word(*end)) {
            fail(parser, "Write numbers with a decimal point, and put spaces between them.",
                 cook_format(parser->cook, "\"%s\" is not a number", word_at(parser, rest)));
        }
        if (count < 3) {
            numbers[count++] = number;
        }
        rest = end;
    }
    if (count < 3) {
        fail(parser, "Export the file again.", "a vertex needs three coordinates");
    }
    const bool is_far = fabs(numbers[0]) > COOK_MOST_COORDINATE || fabs(numbers[1]) > COOK_MOST_COORDINATE ||
                        fabs(numbers[2]) > COOK_MOST_COORDINATE;
    if (is_far || parser->volume->vertices.count >= COOK_MOST_POINTS) {
        const cubby_place place = {.file = parser->text.path, .line = parser->line};
        cook_fail(parser->cook, CODE_LIMIT_EXCEEDED, &place, "Move the model to the origin, or export it smaller.",
                  is_far ? "the vertex is more than %d from the origin" : "the file has more than %d vertices",
                  is_far ? COOK_MOST_COORDINATE : COOK_MOST_POINTS);
    }
    COOK_PUSH(parser->cook, parser->volume->vertices, (triple){numbers[0], numbers[1], numbers[2]});
    if (parser->has_objects && parser->object != CUBBY_NONE) {
        parser->model.objects.items[parser->object].vertex_count++;
    }
}

// Objects of one name stay apart, but a group may be taken up again.
static void begin_object(obj_parser *parser, const char *name)
{
    const uint32_t count = (uint32_t)parser->model.objects.count;
    parser->material = parser->is_from_blender && parser->has_objects ? CUBBY_NONE : parser->material;
    parser->object = parser->has_objects ? count : cook_intern(parser->cook, &parser->group_names, name, strlen(name));
    if (parser->object == count) {
        const obj_object object = {.name = cook_copy_text(parser->cook, name, strlen(name)),
                                   .line = parser->line,
                                   .first_vertex = (uint32_t)parser->volume->vertices.count};
        COOK_PUSH(parser->cook, parser->model.objects, object);
    }
}

// A corner is VERTEX, VERTEX/TEXTURE, VERTEX//NORMAL or all three. A negative index counts back from the last vertex.
static void read_face(obj_parser *parser, const char *rest)
{
    obj_face face = {.first_corner = (uint32_t)parser->model.corners.count, .material = parser->material};
    const double count = (double)parser->volume->vertices.count;
    while ((rest = skip_blanks(rest)) != NULL) {
        double number = 0;
        const char *end = cook_parse_number(rest, &number);
        if (end == NULL || number != floor(number) || !ends_word(end[*end == '/' ? strspn(end, "/-0123456789") : 0])) {
            fail(parser, "Export the file again.",
                 cook_format(parser->cook, "\"%s\" is not a corner of a face", word_at(parser, rest)));
        }
        if (number == 0 || fabs(number) > count) {
            fail(parser, "Export the file again: it may be cut short, or pieced together from several.",
                 cook_format(parser->cook, "the face uses vertex %.0f, and %.0f come before it, counted from 1", number,
                             count));
        }
        COOK_PUSH(parser->cook, parser->model.corners, (uint32_t)(number < 0 ? count + number : number - 1));
        face.corner_count++;
        rest = end + strspn(end, "/-0123456789");
    }
    if (face.corner_count < 3) {
        fail(parser, "Export the file again.", "a face needs at least three corners");
    }
    if (parser->object == CUBBY_NONE) {
        begin_object(parser, "");
    }
    COOK_PUSH(parser->cook, parser->model.objects.items[parser->object].faces, face);
}

static void use_material(obj_parser *parser, const char *name)
{
    parser->material = cook_intern(parser->cook, &parser->material_names, name, strlen(name));
    if (parser->material == parser->model.materials.count) {
        COOK_PUSH(parser->cook, parser->model.materials,
                  (obj_material){cook_copy_text(parser->cook, name, strlen(name)), parser->line});
    }
}

static bool is_among(const char *keyword, const char *const *words, size_t count)
{
    bool is_found = false;
    for (size_t i = 0; i < count; i++) {
        is_found = is_found || strcmp(keyword, words[i]) == 0;
    }
    return is_found;
}

// The rest of the specification, with the statements that it has superseded.
static void skip_statement(const obj_parser *parser, const char *keyword)
{
    // Looks, points, lines, curves and the details of surfaces: none of them bounds a volume.
    static const char *const ignored[] = {
        "vt",     "vn",     "vp",  "s",     "l",        "p",        "g",          "mg",        "mtllib",
        "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech",
        "stech",  "cstype", "deg", "bmat",  "step",     "curv",     "curv2",      "parm",      "trim",
        "hole",   "scrv",   "sp",  "end",   "con",      "cdc",      "res",        "csh"};
    static const char *const surfaces[] = {"surf", "bsp", "bzp", "cdp", "call"};
    if (is_among(keyword, ignored, COOK_LENGTH(ignored))) {
        return;
    }
    if (!is_among(keyword, surfaces, COOK_LENGTH(surfaces))) {
        fail(parser, "Export the model as a polygon mesh, in the Wavefront OBJ format.",
             cook_format(parser->cook, "\"%s\" is not a statement that Cubby reads", word_at(parser, keyword)));
    }
    cook_report(parser->cook, CODE_SKIPPED_SURFACE, &(cubby_place){.file = parser->text.path, .line = parser->line},
                "If it should collide, export it as a polygon mesh, in this file.", "\"%s\" is skipped", keyword);
}

static void read_statement(obj_parser *parser)
{
    char *keyword = parser->statement.items + strspn(parser->statement.items, BLANKS);
    if (*keyword == '\0' || *keyword == '#') {
        return;
    }
    char *rest = keyword + strcspn(keyword, BLANKS);
    if (*rest != '\0') {
        *rest++ = '\0';
    }
    rest += strspn(rest, BLANKS);
    if (strcmp(keyword, "v") == 0) {
        read_vertex(parser, rest);
    } else if (strcmp(keyword, "f") == 0 || strcmp(keyword, "fo") == 0) {
        read_face(parser, rest);
    } else if (strcmp(keyword, parser->has_objects ? "o" : "g") == 0) {
        begin_object(parser, rest);
    } else if (strcmp(keyword, "usemtl") == 0) {
        use_material(parser, rest);
    } else {
        skip_statement(parser, keyword);
    }
}

// Gathers lines into the next statement, and returns where the one after starts. A backslash joins two lines.
static const char *gather_statement(obj_parser *parser, const char *next)
{
    cook_text *statement = &parser->statement;
    statement->count = 0;
    for (bool continues = true; continues;) {
        const size_t length = strcspn(next, "\r\n");
        size_t kept = length;
        while (kept > 0 && strchr(BLANKS, next[kept - 1]) != NULL) {
            kept--;
        }
        continues = kept > 0 && next[kept - 1] == '\\' && next[strspn(next, BLANKS)] != '#';
        cook_append_bytes(parser->cook, statement, next, kept);
        if (continues) {
            statement->items[statement->count - 1] = ' ';
        }
        next += length;
        parser->line++;
        if (*next == '\0' && next != parser->text.bytes + parser->text.size) {
            fail(parser, "Export the model as a Wavefront OBJ file.", "the file is not text: it holds a zero byte");
        }
        next += *next == '\r';
        next += *next == '\n';
    }
    return next;
}

obj_model cook_obj_parse(cook_context *cook, const cook_file *file, source_volume *volume)
{
    obj_parser parser = {.cook = cook,
                         .text = cook_decode_text(cook, file),
                         .volume = volume,
                         .object = CUBBY_NONE,
                         .material = CUBBY_NONE};
    parser.is_from_blender = strncmp(parser.text.bytes, "# Blender", strlen("# Blender")) == 0;
    const char *end = parser.text.bytes + parser.text.size;
    for (const char *line = parser.text.bytes; *line != '\0' && !parser.has_objects; line += strcspn(line, "\r\n")) {
        line += strspn(line, BLANKS "\r\n");
        parser.has_objects = line[0] == 'o' && (line[1] == '\0' || strchr(BLANKS "\r\n", line[1]) != NULL);
    }
    for (const char *next = parser.text.bytes; next < end;) {
        next = gather_statement(&parser, next);
        read_statement(&parser);
        if (parser.line % 4096 == 0) {
            cook_progress(cook, "import", 1 - (double)(end - next) / (double)parser.text.size);
        }
    }
    cook_free(cook, parser.text.copy);
    cook_obj_join_long_names(cook, &parser.model);
    return parser.model;
}
