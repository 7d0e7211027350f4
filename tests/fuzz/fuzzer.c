// The libFuzzer entry point of the target FUZZ_TARGET. ci/fuzz builds and runs them all.
#define _XOPEN_SOURCE 700

#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET "blob"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// libFuzzer's own mutations shift bytes about, which a blob's section table never survives.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    if (strcmp(FUZZ_TARGET, "blob") != 0 || seed % 8 == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    fuzz_damage_blob(bytes, size, seed);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static char folder[] = "input-XXXXXX";
    if (strstr(folder, "XXXXXX") != NULL && mkdtemp(folder) == NULL) {
        abort();
    }
    if (strcmp(FUZZ_TARGET, "blob") == 0) {
        fuzz_blob(bytes, size);
    } else if (strcmp(FUZZ_TARGET, "settings") == 0) {
        fuzz_settings(folder, bytes, size);
    } else {
        fuzz_source(folder, "level." FUZZ_TARGET, bytes, size);
    }
    return 0;
}
