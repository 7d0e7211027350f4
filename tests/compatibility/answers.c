// Prints the digests of a survey of each blob: answers [--few] [--scalar] BLOB...
// It uses only the public API, so it stands for a game that was written against the first release.
#include "tests/support/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 300,
    FEW_ROUNDS = 12, // for large levels under an emulator
    MEMORY_BYTES = 64 << 20,
};

static cubby_status print_answers(const char *path, const cubby_open_options *options, uint32_t rounds)
{
    cubby_level level;
    unsigned char *memory = malloc(MEMORY_BYTES);
    survey state = {
        .level = &level, .rounds = rounds, .memory = memory, .memory_size = memory != NULL ? MEMORY_BYTES : 0};
    cubby_status status = cubby_open_file(&level, path, options);
#ifndef ANSWERS_WITHOUT_ZSTD
    if (status == CUBBY_OK) {
        status = cubby_unpack(&level, survey_take(&state, cubby_unpack_size(&level)), cubby_unpack_size(&level));
    }
#endif
    if (status == CUBBY_OK) {
        survey_level(&state);
        printf("content %016llx\n", (unsigned long long)cubby_get_level_info(&level).content_hash);
        for (size_t family = 0; family < SURVEY_FAMILY_COUNT; family++) {
            printf("%s %016llx\n", survey_family_names[family], (unsigned long long)state.digests[family]);
        }
    }
    cubby_close(&level);
    free(memory);
    return status;
}

int main(int count, char **arguments)
{
    const bool is_few = count > 1 && strcmp(arguments[1], "--few") == 0;
    const bool is_scalar = count > 1 + is_few && strcmp(arguments[1 + is_few], "--scalar") == 0;
    const cubby_open_options options = {.kernel = is_scalar ? CUBBY_KERNEL_SCALAR : CUBBY_KERNEL_BEST};
    for (int index = 1 + is_few + is_scalar; index < count; index++) {
        const cubby_status status = print_answers(arguments[index], &options, is_few ? FEW_ROUNDS : ROUNDS);
        if (status != CUBBY_OK) {
            fprintf(stderr, "%s: %s\n", arguments[index], cubby_status_text(status));
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
