// What the fuzzers run on each input. A broken promise aborts. Each returns false if its input was refused.
#ifndef CUBBY_FUZZ_TARGETS_H
#define CUBBY_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes a source into an empty folder, cooks it, surveys the level, and runs a tool on it. A line "--- NAME" starts a
// further file, such as a tileset or cubby.json. The target is the name of a folder of seeds, and as the first file's
// extension it picks the importer. "settings" are for a fixed map, and with "game" the whole folder is checked.
bool fuzz_source(const char *target, const char *folder, const uint8_t *bytes, size_t size);

// Mends a blob's hashes and opens it. If it is accepted, surveys it and runs a tool on it.
bool fuzz_blob(const uint8_t *bytes, size_t size);

#endif
