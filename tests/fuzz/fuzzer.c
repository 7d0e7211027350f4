// The libFuzzer entry point of the target that CUBBY_FUZZ_TARGET names. ci/fuzz runs them all.
#define _XOPEN_SOURCE 700

#include "tests/fuzz/mutations.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// NULL for blobs.
static const char *source_target(void)
{
    const char *target = getenv("CUBBY_FUZZ_TARGET");
    return target != NULL && strcmp(target, "blob") != 0 ? target : NULL;
}

// libFuzzer's own mutations shift bytes about, which a blob's section table never survives, and a text seldom does.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    if (seed % (source_target() != NULL ? 2 : 16) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    if (source_target() != NULL) {
        return fuzz_change_numbers(bytes, size, capacity, seed);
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
    if (source_target() != NULL) {
        fuzz_source(source_target(), folder, bytes, size);
    } else {
        fuzz_blob(bytes, size);
    }
    return 0;
}
