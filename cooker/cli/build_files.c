// What a cook writes for a build system: a blob as C source, and a depfile.
#include "cooker/cli/build_files.h"

#include "formats/blob.h"

#include <string.h>

enum {
    EMBEDDED_BYTES_PER_LINE = 24
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

const char *cli_c_identifier(cook_context *cook, const char *name)
{
    char *identifier = cook_format(cook, "%s%s", is_digit(name[0]) ? "_" : "", name);
    for (char *at = identifier; *at != '\0'; at++) {
        const int lower = *at | 0x20;
        if (!is_digit(*at) && (lower < 'a' || lower > 'z')) {
            *at = '_';
        }
    }
    return identifier;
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

// In the one spelling that Make and Ninja both read. The colon of a drive letter needs no escape.
static void append_path(cook_context *cook, cook_text *text, const char *path)
{
    for (const char *at = path; *at != '\0'; at++) {
        const bool is_drive = *at == ':' && at == path + 1 && (at[1] == '/' || at[1] == '\\');
        if (strchr(" #:", *at) != NULL && !is_drive) {
            cook_append_bytes(cook, text, "\\", 1);
        } else if (*at == '$') {
            cook_append_bytes(cook, text, "$", 1);
        }
        cook_append_bytes(cook, text, at, 1);
    }
}

// Neither tool can spell a line break or a tab, and a map that named one could inject a rule or a recipe.
static bool can_depend_on(const cubby_cook_input *input)
{
    return input->exists && !input->is_folder && strpbrk(input->path, "\n\r\t;") == NULL;
}

void cli_append_dependencies(cook_context *cook, cook_text *text, const char *output, const cubby_cook_input *inputs,
                             size_t count)
{
    append_path(cook, text, output);
    cook_append(cook, text, ":");
    for (size_t i = 0; i < count; i++) {
        if (can_depend_on(&inputs[i])) {
            cook_append(cook, text, " \\\n  ");
            append_path(cook, text, inputs[i].path);
        }
    }
    cook_append(cook, text, "\n");
    // An empty rule for each lets Make carry on when one is deleted or renamed.
    for (size_t i = 0; i < count; i++) {
        if (can_depend_on(&inputs[i])) {
            append_path(cook, text, inputs[i].path);
            cook_append(cook, text, ":\n");
        }
    }
}
