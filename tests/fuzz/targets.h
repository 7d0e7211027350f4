// What the fuzzers run on each input. A broken promise aborts.
#ifndef CUBBY_FUZZ_TARGETS_H
#define CUBBY_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

// Writes a source into an empty folder, cooks it, and surveys the level. A line "--- NAME" starts a further file, such
// as a tileset or cubby.json. The name of the first file picks the importer where its content does not.
void fuzz_source(const char *folder, const char *name, const uint8_t *bytes, size_t size);

// Cooks a fixed map under the given settings.
void fuzz_settings(const char *folder, const uint8_t *bytes, size_t size);

// Mends a blob's hashes, opens it, and surveys it if it is accepted.
void fuzz_blob(const uint8_t *bytes, size_t size);

#endif
