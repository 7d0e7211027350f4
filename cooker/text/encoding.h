// Text files as editors save them, brought to UTF-8.
#ifndef CUBBY_COOKER_TEXT_ENCODING_H
#define CUBBY_COOKER_TEXT_ENCODING_H

#include "cooker/base/files.h"

typedef struct cook_decoded {
    const char *path;
    const char *bytes; // without a byte order mark, and followed by a zero
    size_t size;
    char *copy; // to cook_free() afterwards; NULL if `bytes` points into the file
} cook_decoded;

// Converts UTF-16, and passes anything else through unchecked. It reports nothing: half a surrogate pair, or half a
// unit at the end, becomes a byte that is not UTF-8.
cook_decoded cook_decode_text(cook_context *cook, const cook_file *file);

// The length of the UTF-8 character that starts a zero-terminated text, or 0 if it is not well formed.
size_t cook_utf8_length(const char *text);

// A copy of text from a format that names no encoding. A byte that is not UTF-8 is taken as Latin-1.
char *cook_copy_as_utf8(cook_context *cook, const char *text, size_t length);

// Fails with a syntax error. If the text holds a merge conflict then that is the likely cause, and is reported instead.
_Noreturn void cook_fail_syntax(cook_context *cook, const cook_decoded *text, uint32_t line, uint32_t column,
                                const char *remedy, const char *message);

#endif
