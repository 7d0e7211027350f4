// Reads, writes and tests stamps, the records of what each blob of a tree was cooked from.
// The file is a run of strings, each ended by a zero. A stamp is a hash of its other strings, its name, its digest,
// three strings for each input (kind, path, pattern) and an empty one. Each is appended as its blob is written, so that
// a cook that is interrupted keeps what it finished.
#include "cooker/cli/stamps.h"

#include "cooker/base/files.h"
#include "cooker/base/limits.h"
#include "cooker/inspect/load.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    KIND_READ = 'r',
    KIND_PRESENT = 'p',
    KIND_MISSING = 'm',
    KIND_FOLDER = 'f',
    HEADER_SIZE = 17, // 16 digits and a zero
};

static uint64_t fold(uint64_t digest, uint64_t value)
{
    return cook_hash(&value, sizeof value, digest);
}

uint64_t cli_stamp_digest(const char *recipe, const cubby_cook_input *inputs, size_t count, uint64_t output_hash)
{
    uint64_t digest = cook_hash(recipe, strlen(recipe), output_hash);
    for (size_t i = 0; i < count; i++) {
        digest = fold(fold(digest, inputs[i].hash), inputs[i].exists);
    }
    return digest;
}

bool cli_stamp_holds(cook_context *cook, const cli_stamp *stamp, const char *recipe, const char *output)
{
    char *bytes = NULL;
    size_t size = 0;
    if (cook_system_read(cook, output, COOK_MOST_FILE_BYTES, &bytes, &size) != NULL) {
        return false;
    }
    cubby_cook_result now = cook_probe_inputs(cook, NULL, stamp->inputs.items, stamp->inputs.count);
    const uint64_t digest = cli_stamp_digest(recipe, now.inputs, now.input_count, cook_hash(bytes, size, 0));
    if (digest == stamp->digest) {
        cook_hold_result(cook, now);
    } else {
        cubby_cook_result_free(&now);
    }
    cook_free(cook, bytes);
    return digest == stamp->digest;
}

static const char *take_field(const char **at, const char *end)
{
    if (*at >= end) {
        return "";
    }
    const char *field = *at;
    *at += strlen(field) + 1;
    return field;
}

cli_stamp cli_take_stamp(cook_context *cook, const char **at, const char *end)
{
    const uint64_t hash = strtoull(take_field(at, end), NULL, 16);
    const char *start = *at;
    cli_stamp stamp = {.name = take_field(at, end)};
    stamp.digest = strtoull(take_field(at, end), NULL, 16);
    for (char kind = *take_field(at, end); kind != '\0'; kind = *take_field(at, end)) {
        cubby_cook_input input = {
            .hash = kind == KIND_READ, .exists = kind != KIND_MISSING, .is_folder = kind == KIND_FOLDER};
        input.path = take_field(at, end);
        input.pattern = take_field(at, end);
        COOK_PUSH(cook, stamp.inputs, input);
    }
    return *at <= end && hash == cook_hash(start, (size_t)(*at - start), 0) ? stamp : (cli_stamp){0};
}

cli_stamps cli_read_stamps(cook_context *cook, const char *path)
{
    cli_stamps stamps = {0};
    char *bytes = NULL;
    size_t size = 0;
    if (cook_system_read(cook, path, COOK_MOST_FILE_BYTES, &bytes, &size) != NULL) {
        return stamps;
    }
    for (const char *at = bytes; at < bytes + size;) {
        const cli_stamp stamp = cli_take_stamp(cook, &at, bytes + size);
        if (stamp.name == NULL) {
            // What is appended after the damage could never be read.
            cli_write_stamps(cook, path, &stamps);
            break;
        }
        COOK_PUSH(cook, stamps, stamp);
    }
    return stamps;
}

static char kind_of(const cubby_cook_input *input)
{
    if (input->is_folder) {
        return KIND_FOLDER;
    }
    if (input->hash != 0) {
        return KIND_READ;
    }
    return input->exists ? KIND_PRESENT : KIND_MISSING;
}

static void append_field(cook_context *cook, cook_text *text, const char *field)
{
    cook_append_bytes(cook, text, field, strlen(field) + 1);
}

void cli_append_stamp(cook_context *cook, cook_text *text, const cli_stamp *stamp)
{
    const size_t start = text->count;
    append_field(cook, text, "0000000000000000");
    append_field(cook, text, stamp->name);
    append_field(cook, text, cook_format(cook, "%" PRIx64, stamp->digest));
    for (size_t i = 0; i < stamp->inputs.count; i++) {
        const cubby_cook_input *input = &stamp->inputs.items[i];
        append_field(cook, text, (const char[]){kind_of(input), '\0'});
        append_field(cook, text, input->path);
        append_field(cook, text, input->is_folder ? input->pattern : "");
    }
    append_field(cook, text, "");
    char *record = text->items + start;
    snprintf(record, HEADER_SIZE, "%016" PRIx64, cook_hash(record + HEADER_SIZE, text->count - start - HEADER_SIZE, 0));
}

const char *cli_write_stamps(cook_context *cook, const char *path, const cli_stamps *stamps)
{
    cook_text text = {0};
    for (size_t i = 0; i < stamps->count; i++) {
        cli_append_stamp(cook, &text, &stamps->items[i]);
    }
    return cook_system_write(cook, path, text.items, text.count);
}
