// Files for a build: a blob as C, and the rules that tell Make and Ninja what it depends on.
#ifndef CUBBY_COOKER_CLI_BUILD_FILES_H
#define CUBBY_COOKER_CLI_BUILD_FILES_H

#include "cooker/base/text.h"

// A name made into a C identifier, as CMake's string(MAKE_C_IDENTIFIER) does it.
const char *cli_c_identifier(cook_context *cook, const char *name);

// C source that defines SYMBOL[] and SYMBOL_size. It compiles as C++ too.
cook_text cli_embed_blob(cook_context *cook, const char *symbol, const void *blob, size_t size);

// Appends the rule for one output.
void cli_append_dependencies(cook_context *cook, cook_text *text, const char *output, const cubby_cook_input *inputs,
                             size_t count);

#endif
