// Cooks a source in memory, unpacks it, and says where the level ends.
#include <cubby/cook.h>
#include <cubby/cubby.h>

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words)
{
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_ALL};
    cubby_cook_result result = cubby_cook_file(words[count - 1], &options);
    cubby_level level;
    cubby_status status = cubby_open_memory(&level, result.blob, result.blob_size, NULL);
    if (status == CUBBY_OK) {
        void *buffer = malloc(cubby_unpack_size(&level));
        status = cubby_unpack(&level, buffer, cubby_unpack_size(&level));
        printf("wall at %.1f\n", (double)cubby_get_level_info(&level).maximum.x);
        free(buffer);
    }
    cubby_cook_result_free(&result);
    return status != CUBBY_OK;
}
