// Files for a build: a blob as C, and the rules that tell Make and Ninja what it depends on.
#ifndef CUBBY_COOKER_CLI_BUILD_FILES_H
#define CUBBY_COOKER_CLI_BUILD_FILES_H

#include "cooker/cli/command.h"

// A name made into a C identifier, as CMake's string(MAKE_C_IDENTIFIER) does it, except that a script other than Latin
// is spelt as its bytes in hexadecimal. CubbyLevels.cmake must agree.
const char *cli_c_identifier(cook_context *cook, const char *name);

// C source that defines SYMBOL[] and SYMBOL_size. It compiles as C++ too.
cook_text cli_embed_blob(cook_context *cook, const char *symbol, const void *blob, size_t size);

// Appends the rule for one output, spelt as --build-tool asks, and warns of names that its reader will get wrong.
void cli_append_dependencies(const cli_call *call, cook_text *text, const char *output, const cubby_cook_input *inputs,
                             size_t count);

#endif
