// Following the references between Tiled's files.
#include "cooker/import/tiled/files.h"

#include <string.h>

cook_json cook_tiled_parse_any(cook_context *cook, const cook_file *file)
{
    const cook_decoded text = cook_decode_text(cook, file);
    // A merge conflict marker also starts with <, but the XML parser reports it just as well.
    const bool is_xml = text.bytes[strspn(text.bytes, " \t\r\n")] == '<';
    const cook_json root = is_xml ? cook_tiled_parse_xml(cook, &text) : cook_json_parse_bulk(cook, file, "data");
    cook_free(cook, text.copy);
    cook_json_loosen(root);
    return root;
}

cook_json cook_tiled_parse(cook_context *cook, const cook_file *file)
{
    return cook_json_require(cook_tiled_parse_any(cook, file), COOK_JSON_OBJECT);
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] != 0 && path[1] == ':') || strstr(path, "://") != NULL;
}

static char *beside(cook_context *cook, const char *path, const char *reference)
{
    char *folder = cook_path_folder(cook, path);
    char *joined = cook_path_join(cook, folder, reference);
    cook_free(cook, folder);
    return joined;
}

const char *cook_tiled_stored_path(cook_context *cook, const tiled_file *from, const char *reference)
{
    if (!is_absolute(reference)) {
        return beside(cook, from->path.stored, reference);
    }
    // An absolute path, perhaps from another machine, cannot be made relative.
    if (!cook_file_exists(cook, reference)) {
        return cook_format(cook, "%s", reference);
    }
    return beside(cook, from->path.stored,
                  cook_path_relative(cook, cook_path_folder(cook, from->path.disk), reference));
}

// `folded` keys are in lower case, and cannot be mistaken for the others.
static char *entry_key(cook_context *cook, const char *folder, const char *name, bool folded)
{
    char *key = cook_format(cook, "%d%s/%s", folded, folder, name);
    for (char *at = key + 1 + strlen(folder); folded && *at != 0; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return key;
}

static void list_folder_once(tiled_reader *reader, const char *folder)
{
    cook_context *cook = reader->cook;
    if (cook_find_interned(&reader->listed_folders, folder, strlen(folder)) != CUBBY_NONE) {
        return;
    }
    cook_intern(cook, &reader->listed_folders, folder, strlen(folder));
    // The cook depends only on the names that it looks up, which cook_tiled_resolve() records, and not on the folder.
    cook_names names = {0};
    cook_try_list_folder(cook, folder, &names);
    for (size_t i = 0; i < 2 * names.count; i++) {
        const char *name = names.items[i / 2];
        char *key = entry_key(cook, folder, name, i % 2 == 1);
        const uint32_t entry = cook_intern(cook, &reader->entry_keys, key, strlen(key));
        if (entry == reader->entries.count) {
            COOK_PUSH(cook, reader->entries, name);
        } else if (strcmp(name, reader->entries.items[entry]) < 0) {
            reader->entries.items[entry] = name;
        }
        cook_free(cook, key);
    }
}

// Names are compared with a listing, since Windows and macOS would open a file in the wrong letter case.
static const char *spelling_on_disk(tiled_reader *reader, const char *folder, const char *name)
{
    list_folder_once(reader, folder);
    uint32_t entry = CUBBY_NONE;
    for (int folded = 0; folded < 2 && entry == CUBBY_NONE; folded++) {
        char *key = entry_key(reader->cook, folder, name, folded == 1);
        entry = cook_find_interned(&reader->entry_keys, key, strlen(key));
        cook_free(reader->cook, key);
    }
    return entry != CUBBY_NONE ? reader->entries.items[entry] : name;
}

// Puts right the letter case of a relative reference, in place.
static void correct_case(tiled_reader *reader, const char *from, char *reference)
{
    const char *folder = cook_path_folder(reader->cook, from);
    for (char *at = reference; *at != 0; at += *at == '/') {
        const size_t length = strcspn(at, "/");
        const char *name = cook_copy_text(reader->cook, at, length);
        if (strcmp(name, "..") != 0) {
            name = spelling_on_disk(reader, folder, name);
            memcpy(at, name, length);
        }
        folder = cook_path_join(reader->cook, folder, name);
        at += length;
        if (*at != 0 && cook_entry_kind_of(reader->cook, folder) != COOK_ENTRY_FOLDER) {
            return;
        }
    }
}

tiled_path cook_tiled_resolve(tiled_reader *reader, const tiled_file *from, cook_json reference)
{
    cook_context *cook = reader->cook;
    const char *text = cook_json_string(reference);
    const char *written = is_absolute(text) ? text : cook_path_join(cook, ".", text);
    char *corrected = cook_format(cook, "%s", written);
    if (!is_absolute(text)) {
        correct_case(reader, from->path.disk, corrected);
    }
    tiled_path path = {.disk = beside(cook, from->path.disk, corrected),
                       .stored = cook_tiled_stored_path(cook, from, corrected)};
    path.exists = cook_file_exists(cook, path.disk);
    if (path.exists && strcmp(corrected, written) != 0) {
        const cubby_place place = cook_json_place(reference);
        cook_file_exists(cook,
                         beside(cook, from->path.disk, written)); // recorded as an input: a file of this name would win
        cook_report(cook, CODE_CASE_MISMATCH, &place, "Make the two agree, or other tools will miss it on Linux.",
                    "\"%s\" is spelt \"%s\" on disk", text, corrected);
    }
    return path;
}

tiled_file cook_tiled_open(tiled_reader *reader, tiled_path path, cook_json reference, const char *kind)
{
    cook_context *cook = reader->cook;
    const cubby_place place = cook_json_place(reference);
    if (++reader->depth > COOK_MOST_NESTING) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &place, "Shorten the chain.",
                  "templates and tilesets refer to each other more than %d deep", COOK_MOST_NESTING);
    }
    cook_file file;
    const char *failure = cook_try_read_file(cook, path.disk, &file);
    if (failure != NULL) {
        cook_fail(cook, CODE_MISSING_REFERENCE, &place,
                  cook_format(cook, "Put it at %s, or point to where it is now.", path.disk),
                  "the %s \"%s\" cannot be read: %s", kind, cook_json_string(reference), failure);
    }
    const cook_json root = cook_tiled_parse(cook, &file);
    cook_free(cook, file.bytes);
    const char *type = cook_json_string_or(cook_json_member(root, "type"), kind);
    if (strcmp(type, kind) != 0) {
        cook_fail(cook, CODE_MISSING_REFERENCE, &place, "Point to the right file.",
                  "\"%s\" should be a %s, but its type is \"%s\"", cook_json_string(reference), kind, type);
    }
    return (tiled_file){.path = path, .root = root};
}

void cook_tiled_close(tiled_reader *reader, const tiled_file *file)
{
    reader->depth--;
    cook_json_close(file->root);
}
