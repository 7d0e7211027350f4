// Changes that keep an input well formed, and so reach past its parser as random bytes seldom do.
#ifndef CUBBY_FUZZ_MUTATIONS_H
#define CUBBY_FUZZ_MUTATIONS_H

#include <stddef.h>
#include <stdint.h>

// Changes a few words of a blob's sections, to values that tend to pass a careless check. Small sections are hit as
// often as large ones.
void fuzz_damage_blob(uint8_t *bytes, size_t size, uint64_t seed);

// Replaces a few numbers of a text with near, tiny or huge ones, and returns its new size.
size_t fuzz_change_numbers(uint8_t *bytes, size_t size, size_t capacity, uint64_t seed);

#endif
