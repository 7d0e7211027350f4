// What a cook writes for a build system: a blob as C source, and a depfile.
#include "cooker/cli/build_files.h"

#include "cooker/base/report.h"
#include "formats/blob.h"

#include <string.h>

enum {
    EMBEDDED_BYTES_PER_LINE = 24,
    FIRST_LEAD_BYTE_PAST_LATIN = 0xCE, // in UTF-8
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

const char *cli_c_identifier(cook_context *cook, const char *name)
{
    cook_text identifier = {0};
    cook_append(cook, &identifier, "%s", is_digit(name[0]) ? "_" : "");
    bool is_other_script = false;
    for (const char *at = name; *at != '\0'; at++) {
        const uint8_t byte = (uint8_t)*at;
        const int lower = byte | 0x20;
        is_other_script = byte >= FIRST_LEAD_BYTE_PAST_LATIN || (is_other_script && (byte & 0xC0) == 0x80);
        if (is_other_script) {
            cook_append(cook, &identifier, "%02x", (unsigned)byte);
        } else {
            cook_append(cook, &identifier, "%c", is_digit(*at) || (lower >= 'a' && lower <= 'z') ? *at : '_');
        }
    }
    return identifier.items;
}

static void append_byte(cook_context *cook, cook_text *text, uint8_t byte)
{
    const char digits[] = {(char)('0' + byte / 100), (char)('0' + byte / 10 % 10), (char)('0' + byte % 10), ','};
    const size_t skipped = (size_t)(byte < 100) + (size_t)(byte < 10);
    cook_append_bytes(cook, text, digits + skipped, sizeof digits - skipped);
}

cook_text cli_embed_blob(cook_context *cook, const char *symbol, const void *blob, size_t size)
{
    cook_text text = {0};
    cook_append(cook, &text,
                "// A level cooked by Cubby. Pass these to cubby_open_memory().\n"
                "#include <stddef.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                "extern const unsigned char %s[];\nextern const size_t %s_size;\n"
                "#ifdef __cplusplus\n}\n#endif\n\n"
                "const size_t %s_size = %zu;\n\n",
                symbol, symbol, symbol, size);
    cook_append(cook, &text,
                "#if defined(_MSC_VER)\n__declspec(align(%d))\n#elif defined(__GNUC__)\n__attribute__((aligned(%d)))\n"
                "#else\n_Alignas(%d)\n#endif\nconst unsigned char %s[] = {",
                BLOB_ALIGNMENT, BLOB_ALIGNMENT, BLOB_ALIGNMENT, symbol);
    for (size_t i = 0; i < size; i++) {
        if (i % EMBEDDED_BYTES_PER_LINE == 0) {
            cook_append(cook, &text, "\n    ");
        }
        append_byte(cook, &text, ((const uint8_t *)blob)[i]);
    }
    cook_append(cook, &text, "\n};\n");
    return text;
}

// In the order of the choices of --build-tool.
typedef enum depfile_reader {
    DEPFILE_BOTH,
    DEPFILE_MAKE,
    DEPFILE_NINJA,
} depfile_reader;

// Ninja takes a backslash as an escape only before a space, a # or a colon. The colon of a drive letter needs none.
static void append_path(cook_context *cook, cook_text *text, const char *path, depfile_reader reader, bool is_target)
{
    const char *for_make = is_target ? " #:[*?%" : " #:[*?|";
    for (const char *at = path; *at != '\0'; at++) {
        const bool is_drive = *at == ':' && at == path + 1 && (at[1] == '/' || at[1] == '\\');
        if (strchr(reader == DEPFILE_MAKE ? for_make : " #:", *at) != NULL && !is_drive) {
            cook_append(cook, text, "\\%c", *at);
        } else if (*at == '=' && reader == DEPFILE_MAKE) {
            cook_append(cook, text, "$(strip =)");
        } else {
            cook_append(cook, text, *at == '$' ? "$%c" : "%c", *at);
        }
    }
}

// Neither tool can spell a line break or a tab, and a map that named one could inject a rule or a recipe.
static bool can_be_spelt(const char *path)
{
    return strpbrk(path, "\n\r\t;") == NULL;
}

static void warn_of_name(cook_context *cook, const char *path, depfile_reader reader)
{
    const cubby_place place = {.file = path};
    const char *rename = "Rename the file.";
    // To Make, NAME(MEMBER) is a member of an archive.
    const bool looks_like_member = strchr(path, '(') != NULL && path[strlen(path) - 1] == ')';
    if (!can_be_spelt(path)) {
        cook_report(cook, CODE_DEPFILE_NAME, &place, rename,
                    "no depfile can spell this name, so a change will go unnoticed");
    } else if (reader != DEPFILE_NINJA && looks_like_member) {
        cook_report(cook, CODE_DEPFILE_NAME, &place, rename, "Make cannot depend on a name that ends in a bracket");
    } else if (reader == DEPFILE_BOTH && strpbrk(path, "%=|[") != NULL) {
        cook_report(cook, CODE_DEPFILE_NAME, &place, "Pass --build-tool make or --build-tool ninja.",
                    "Make and Ninja spell this name differently, and Make will misread it");
    } else if (reader != DEPFILE_MAKE && strpbrk(path, "|*?'&\"<>^`") != NULL) {
        cook_report(cook, CODE_DEPFILE_NAME, &place,
                    reader == DEPFILE_BOTH ? "Rename the file, or pass --build-tool make." : rename,
                    "Ninja 1.11 cannot read this name in a depfile, and so cooks again at every build");
    }
}

static bool can_depend_on(const cubby_cook_input *input)
{
    return input->exists && !input->is_folder && can_be_spelt(input->path);
}

void cli_append_dependencies(const cli_call *call, cook_text *text, const char *output, const cubby_cook_input *inputs,
                             size_t count)
{
    cook_context *cook = call->cook;
    const depfile_reader reader = (depfile_reader)cli_choice(call, "build-tool");
    warn_of_name(cook, output, reader);
    append_path(cook, text, output, reader, true);
    cook_append(cook, text, ":");
    for (size_t i = 0; i < count; i++) {
        if (inputs[i].exists && !inputs[i].is_folder) {
            warn_of_name(cook, inputs[i].path, reader);
        }
        if (can_depend_on(&inputs[i])) {
            cook_append(cook, text, " \\\n  ");
            append_path(cook, text, inputs[i].path, reader, false);
        }
    }
    cook_append(cook, text, "\n");
    // An empty rule for each lets Make carry on when one is deleted or renamed.
    for (size_t i = 0; i < count; i++) {
        if (can_depend_on(&inputs[i])) {
            append_path(cook, text, inputs[i].path, reader, true);
            cook_append(cook, text, ":\n");
        }
    }
}
