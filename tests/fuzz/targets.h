// What the fuzzers run on each input. A broken promise aborts. Each returns false if its input was refused.
#ifndef CUBBY_FUZZ_TARGETS_H
#define CUBBY_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes a source into an empty folder, cooks it, and surveys the level. A line "--- NAME" starts a further file, such
// as a tileset or cubby.json. The name of the first file picks the importer where its content does not.
bool fuzz_source(const char *folder, const char *name, const uint8_t *bytes, size_t size);

// Cooks a fixed map under the given settings.
bool fuzz_settings(const char *folder, const uint8_t *bytes, size_t size);

// Mends a blob's hashes, opens it, and surveys it if it is accepted.
bool fuzz_blob(const uint8_t *bytes, size_t size);

// Changes a few words of a blob's sections, to values that tend to pass a careless check. Small sections are hit as
// often as large ones.
void fuzz_damage_blob(uint8_t *bytes, size_t size, uint64_t seed);

#endif
