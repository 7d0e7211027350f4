// Bytes that a file spells as text.
#ifndef CUBBY_COOKER_TEXT_DECODE_H
#define CUBBY_COOKER_TEXT_DECODE_H

#include "cooker/base/array.h"

// White space is skipped. `fault` receives 0, or the place of the first character that is not base64, counted from 1.
cook_bytes cook_decode_base64(cook_context *cook, const char *text, size_t *fault);

// Turns each %XX but %00 into its byte. Any other percent sign stays.
char *cook_decode_percent(cook_context *cook, const char *text);

#endif
