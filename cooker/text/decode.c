// Base64 and the escapes of URLs.
#include "cooker/text/decode.h"

#include <stdlib.h>
#include <string.h>

cook_bytes cook_decode_base64(cook_context *cook, const char *text, size_t *fault)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[256] = {0}; // each one more than its value
    for (uint8_t i = 0; i < 64; i++) {
        digits[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    *fault = 0;
    uint8_t *bytes = cook_resize(cook, NULL, strlen(text) / 4 + 1, 3);
    size_t count = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (const char *at = text; *at != 0; at++) {
        const uint32_t digit = digits[(uint8_t)*at];
        if (digit == 0) {
            if (*at == '=' && at[strspn(at, "= \t\r\n")] == 0) {
                break;
            }
            if (strchr(" \t\r\n", *at) == NULL) {
                *fault = (size_t)(at - text) + 1;
                break;
            }
            continue;
        }
        bits = bits << 6 | (digit - 1);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[count++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (cook_bytes){bytes, count, count};
}

char *cook_decode_percent(cook_context *cook, const char *text)
{
    char *bytes = COOK_NEW(cook, char, strlen(text) + 1);
    for (char *next = bytes; *text != '\0'; text++) {
        const char digits[3] = {text[1], (char)(text[1] != '\0' ? text[2] : '\0'), '\0'};
        const bool is_escape = text[0] == '%' && strspn(digits, "0123456789ABCDEFabcdef") == 2;
        const long value = is_escape ? strtol(digits, NULL, 16) : 0;
        *next++ = (char)(value != 0 ? value : *text);
        text += value != 0 ? 2 : 0;
    }
    return bytes;
}
