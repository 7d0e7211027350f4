// What each blob of a tree was cooked from, so that the next cook can skip it. Only content counts, never times.
#ifndef CUBBY_COOKER_CLI_STAMPS_H
#define CUBBY_COOKER_CLI_STAMPS_H

#include "cooker/base/text.h"

typedef struct cli_stamp {
    const char *name; // of the output, from its folder
    uint64_t digest;
    COOK_ARRAY(cubby_cook_input) inputs;
} cli_stamp;

typedef COOK_ARRAY(cli_stamp) cli_stamps;

// Covers a cook's recipe (the cooker's version, the source and the options), its inputs and its output.
uint64_t cli_stamp_digest(const char *recipe, const cubby_cook_input *inputs, size_t count, uint64_t output_hash);

// Whether the inputs and the output are still as they were. If so, they become the job's inputs.
bool cli_stamp_holds(cook_context *cook, const cli_stamp *stamp, const char *recipe, const char *output);

// A stamp as bytes, and back. The strings of one that is taken point into the bytes, and its hashes are only 0 or 1.
// One that is damaged has no name.
void cli_append_stamp(cook_context *cook, cook_text *text, const cli_stamp *stamp);
cli_stamp cli_take_stamp(cook_context *cook, const char **at, const char *end);

// Those up to any damage, which only costs a cook. Of several with one name, the last holds.
cli_stamps cli_read_stamps(cook_context *cook, const char *path);

// Returns NULL, or on failure the reason.
const char *cli_write_stamps(cook_context *cook, const char *path, const cli_stamps *stamps);

#endif
