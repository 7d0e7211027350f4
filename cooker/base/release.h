// Gives memory back: several allocations at once, or all that a public result owns.
#ifndef CUBBY_COOKER_BASE_RELEASE_H
#define CUBBY_COOKER_BASE_RELEASE_H

#include "cooker/base/context.h"

#include <string.h>

static inline void cook_free_each(cook_context *cook, void *const *allocations, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cook_free(cook, allocations[i]);
    }
}

// cook_free() for each of the arguments.
#define COOK_FREE_ALL(cook, ...)                                                                                       \
    cook_free_each((cook), (void *const[]){__VA_ARGS__}, sizeof((void *const[]){__VA_ARGS__}) / sizeof(void *))

static inline void cook_free_owned(void *result, size_t size, void *owner)
{
    cubby_cook_result_free(&(cubby_cook_result){.owner = owner});
    memset(result, 0, size);
}

// Frees and zeroes a public result whose `owner` is that of a job. It may be NULL.
#define COOK_FREE_RESULT(result)                                                                                       \
    ((result) != NULL ? cook_free_owned((result), sizeof *(result), (result)->owner) : (void)0)

#endif
