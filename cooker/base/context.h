// One job of the cooker: its memory, its diagnostics, and the way out when it fails.
//
// The context owns every allocation and frees what is left when the job ends. Running out of memory, a cancel and a
// fatal error all jump straight to that end, so code between never checks for them and cannot leak. Anything that is
// not memory of the context (a FILE, a library's handle) needs cook_defer(). A context belongs to one thread.
#ifndef CUBBY_COOKER_BASE_CONTEXT_H
#define CUBBY_COOKER_BASE_CONTEXT_H

#include "formats/exact_math.h"

#include "cubby/cook.h"

#if defined(__MINGW32__)
#define COOK_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define COOK_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define COOK_PRINTF(format_index)
#endif

#define COOK_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef struct cook_context cook_context;
typedef void cook_job(cook_context *cook, void *argument);

// Runs a job in a new context. The result holds its status, diagnostics and inputs, and what it gave cook_set_blob().
cubby_cook_result cook_run(const cubby_cook_options *options, cook_job *job, void *argument);

// The same, but the job also sees the files that `outer` shares. Several may run at once while `outer` waits.
cubby_cook_result cook_run_nested(const cook_context *outer, const cubby_cook_options *options, cook_job *job,
                                  void *argument);

// Never NULL.
const cubby_cook_options *cook_options(const cook_context *cook);

// Hands memory from cook_allocate() over to the result.
void cook_set_blob(cook_context *cook, void *blob, size_t size);

// Ends the job at once.
_Noreturn void cook_abort(cook_context *cook, cubby_cook_status status);

// Tells the caller how far a stage has come, and ends the job if the caller cancels.
void cook_progress(cook_context *cook, const char *stage, double fraction);

// Calls `release` when the job ends, latest first, unless cook_release() has called it before. If the memory to
// remember it is lacking, it is called before the job aborts.
void cook_defer(cook_context *cook, void (*release)(void *resource), void *resource);
void cook_release(cook_context *cook, void *resource);

// Zeroed memory, aligned as malloc's is. Never NULL, even for a count of 0.
void *cook_allocate(cook_context *cook, size_t count, size_t size);
#define COOK_NEW(cook, type, count) ((type *)cook_allocate((cook), (count), sizeof(type)))

// As realloc: new bytes are not zeroed, and `memory` may be NULL. Never returns NULL.
void *cook_resize(cook_context *cook, void *memory, size_t count, size_t size);

// As cook_resize(), but returns NULL on failure, for the callbacks of libraries that must not be jumped out of.
void *cook_try_resize(cook_context *cook, void *memory, size_t size);

// Optional, but it keeps the peak low. `memory` may be NULL.
void cook_free(cook_context *cook, void *memory);

// Makes an allocation last until the result is freed. `memory` may be NULL.
void cook_keep(cook_context *cook, void *memory);

// A copy that lasts until the result is freed. NULL stays NULL.
const char *cook_keep_text(cook_context *cook, const char *text);

#endif
