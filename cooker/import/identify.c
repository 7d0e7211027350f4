// Tells what a file is from its first bytes and keys. It does not parse, so a damaged level still reaches its own
// importer, which can say where the damage is.
#include "cooker/base/text.h"
#include "cooker/import/import.h"
#include "cooker/text/encoding.h"
#include "formats/blob.h"

#include <string.h>

typedef struct text_reader {
    const char *next;
    const char *end;
} text_reader;

static bool file_starts_with(const cook_file *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

// The next character, or -1 at the end.
static int take(text_reader *text)
{
    return text->next < text->end ? (unsigned char)*text->next++ : -1;
}

static int take_visible(text_reader *text)
{
    int character = take(text);
    while (character >= 0 && character <= ' ') {
        character = take(text);
    }
    return character;
}

enum {
    WORD_SIZE = 16,
};

// Reads up to any of `stops`, and keeps as much as fits.
static void take_word(text_reader *text, const char *stops, char word[WORD_SIZE])
{
    size_t length = 0;
    for (int character = take(text); character > 0 && strchr(stops, character) == NULL; character = take(text)) {
        if (length + 1 < WORD_SIZE) {
            word[length++] = (char)character;
        }
        if (character == '\\') {
            take(text);
        }
    }
    word[length] = '\0';
}

// What one member of a JSON file's top object shows. Sets `is_decided` if it shows anything.
static cook_source_kind judge_member(const char *key, const char *value, bool *is_decided)
{
    static const struct {
        const char *key;
        const char *value; // NULL for any
        cook_source_kind kind;
    } signs[] = {
        {"type", "map", COOK_SOURCE_TILED_MAP},
        {"type", "world", COOK_SOURCE_TILED_WORLD},
        {"type", "tileset", COOK_SOURCE_UNKNOWN},
        {"type", "template", COOK_SOURCE_UNKNOWN},
        {"format", "cubs", COOK_SOURCE_CUBS},
        {"orientation", "orthogonal", COOK_SOURCE_TILED_MAP},
        {"orientation", "isometric", COOK_SOURCE_TILED_MAP},
        {"orientation", "staggered", COOK_SOURCE_TILED_MAP},
        {"orientation", "hexagonal", COOK_SOURCE_TILED_MAP},
        {"jsonVersion", NULL, COOK_SOURCE_LDTK},
        {"renderorder", NULL, COOK_SOURCE_TILED_MAP},
        {"infinite", NULL, COOK_SOURCE_TILED_MAP},
        {"nextobjectid", NULL, COOK_SOURCE_TILED_MAP},
        {"compressionlevel", NULL, COOK_SOURCE_TILED_MAP},
    };
    for (size_t index = 0; index < COOK_LENGTH(signs); index++) {
        if (strcmp(signs[index].key, key) == 0 &&
            (signs[index].value == NULL || strcmp(signs[index].value, value) == 0)) {
            *is_decided = true;
            return signs[index].kind;
        }
    }
    return COOK_SOURCE_UNKNOWN;
}

static cook_source_kind identify_json(text_reader text, bool *is_decided)
{
    char key[WORD_SIZE] = "";
    bool is_value = false;
    size_t depth = 1;
    for (int character = take(&text); character >= 0 && depth > 0; character = take(&text)) {
        char word[WORD_SIZE];
        word[0] = '\0';
        if (character == '"') {
            take_word(&text, "\"", word);
        }
        depth += character == '{' || character == '[';
        depth -= character == '}' || character == ']';
        if (depth != 1 || character <= ' ') {
            continue;
        }
        if (is_value) {
            const cook_source_kind kind = judge_member(key, word, is_decided);
            if (*is_decided) {
                return kind;
            }
        } else if (character == '"') {
            memcpy(key, word, sizeof key);
        }
        is_value = character == ':';
    }
    return COOK_SOURCE_UNKNOWN;
}

static cook_source_kind identify_xml(text_reader text, bool *is_decided)
{
    for (int character = '<'; character >= 0; character = take(&text)) {
        char name[WORD_SIZE] = "";
        if (character == '<') {
            take_word(&text, " \t\r\n/>", name);
        }
        if (strcmp(name, "map") == 0 || strcmp(name, "tileset") == 0 || strcmp(name, "template") == 0) {
            *is_decided = true;
            return name[0] == 'm' ? COOK_SOURCE_TILED_MAP : COOK_SOURCE_UNKNOWN;
        }
    }
    return COOK_SOURCE_UNKNOWN;
}

// Linkers, JavaScript tools and pathfinding benchmarks also write .map files. A brush map starts, after any comments,
// with an entity, whose first key has no colon after it.
static bool starts_as_brush_map(text_reader text)
{
    char word[WORD_SIZE];
    int character = take_visible(&text);
    for (; character == '/' || character == ';'; character = take_visible(&text)) {
        if (*text.next == '*') {
            return true;
        }
        text.next += strcspn(text.next, "\r\n");
    }
    if (character != '{') {
        return character < 0 || strncmp(text.next - 1, "Version ", 8) == 0;
    }
    if (take_visible(&text) == '"') {
        take_word(&text, "\"", word);
    }
    return take_visible(&text) != ':';
}

typedef struct source_sign {
    const char *text;
    cook_source_kind kind;
} source_sign;

static cook_source_kind identify_by_name(const char *path)
{
    static const source_sign endings[] = {
        {".tmj", COOK_SOURCE_TILED_MAP},  {".tmx", COOK_SOURCE_TILED_MAP}, {".world", COOK_SOURCE_TILED_WORLD},
        {".cubs.json", COOK_SOURCE_CUBS}, {".obj", COOK_SOURCE_OBJ},       {".rdl", COOK_SOURCE_DESCENT},
        {".rl2", COOK_SOURCE_DESCENT},    {".png", COOK_SOURCE_IMAGE},     {".hog", COOK_SOURCE_DESCENT_ARCHIVE},
        {".cubby", COOK_SOURCE_BLOB},     {".gltf", COOK_SOURCE_GLTF},     {".glb", COOK_SOURCE_GLTF},
        {".ldtk", COOK_SOURCE_LDTK},      {".ldtkl", COOK_SOURCE_LDTK},
    };
    for (size_t index = 0; index < COOK_LENGTH(endings); index++) {
        if (cook_ends_with_ignoring_case(path, endings[index].text)) {
            return endings[index].kind;
        }
    }
    return COOK_SOURCE_UNKNOWN;
}

cook_source_kind cook_identify_source(cook_context *cook, const cook_file *file)
{
    static const source_sign magics[] = {
        {BLOB_MAGIC, COOK_SOURCE_BLOB},       {"\x89PNG", COOK_SOURCE_IMAGE},       {"LVLP", COOK_SOURCE_DESCENT},
        {"DHF", COOK_SOURCE_DESCENT_ARCHIVE}, {"D2X", COOK_SOURCE_DESCENT_ARCHIVE}, {"glTF", COOK_SOURCE_GLTF},
    };
    for (size_t index = 0; index < COOK_LENGTH(magics); index++) {
        if (file_starts_with(file, magics[index].text)) {
            return magics[index].kind;
        }
    }
    const cook_decoded decoded = cook_decode_text(cook, file);
    text_reader text = {decoded.bytes, decoded.bytes + decoded.size};
    if (strncmp(text.next, "<<<<<<<", 7) == 0) { // as any merge conflict in a file of one line starts
        text.next += strcspn(text.next, "\n");
    }
    bool is_decided = cook_ends_with_ignoring_case(file->path, ".map") && starts_as_brush_map(text);
    const int first = take_visible(&text);
    cook_source_kind kind = COOK_SOURCE_UNKNOWN;
    if (is_decided) {
        kind = COOK_SOURCE_BRUSHES;
    } else if (first == '{') {
        kind = identify_json(text, &is_decided);
    } else if (first == '<') {
        kind = identify_xml(text, &is_decided);
    }
    cook_free(cook, decoded.copy);
    return is_decided ? kind : identify_by_name(file->path);
}
