#define _XOPEN_SOURCE 700

#include "tests/support/suite.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

// Keeps every allocation reachable, so that the leak checker reports only the product's.
typedef struct kept_block {
    struct kept_block *next;
    max_align_t memory[];
} kept_block;
static kept_block *volatile kept_blocks;

void *test_allocate(size_t count, size_t size)
{
    kept_block *block = calloc(1, sizeof *block + count * size);
    if (block == NULL) {
        abort();
    }
    block->next = kept_blocks;
    kept_blocks = block;
    return block->memory;
}

static char *format_list(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = test_allocate(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool has_real_corpus(void)
{
    const char *corpus = getenv("CUBBY_CORPUS");
    return corpus != NULL && *corpus != '\0';
}

const char *corpus_path(const char *relative)
{
    return test_format("%s/%s", has_real_corpus() ? getenv("CUBBY_CORPUS") : project_path("tests/corpus"), relative);
}

// It serves add_tests(), where Check's assertions cannot be used.
int count_corpus_rows(const char *relative)
{
    FILE *file = fopen(corpus_path(relative), "rb");
    if (file == NULL) {
        perror(corpus_path(relative));
        exit(EXIT_FAILURE);
    }
    int rows = -1;
    for (int letter = getc(file); letter != EOF; letter = getc(file)) {
        rows += letter == '\n';
    }
    fclose(file);
    return rows;
}

const char *project_path(const char *relative)
{
    return test_format("%s/%s", CUBBY_PROJECT, relative);
}

const char *scratch_path(const char *relative)
{
    char *path = test_format("%s/%ld/%s", getenv("CUBBY_SCRATCH"), (long)getpid(), relative);
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

const char *write_bytes(const char *relative, const void *bytes, size_t size)
{
    const char *path = scratch_path(relative);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file != NULL, "cannot write %s", path);
    ck_assert(size == 0 || fwrite(bytes, 1, size, file) == size);
    ck_assert(fclose(file) == 0);
    return path;
}

const char *write_text(const char *relative, const char *text)
{
    return write_bytes(relative, text, strlen(text));
}

const char *write_quoted(const char *relative, const char *text)
{
    char *copy = test_format("%s", text);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return write_text(relative, copy);
}

char *read_bytes(const char *path, size_t *size)
{
    struct stat status;
    ck_assert_msg(stat(path, &status) == 0, "cannot find %s", path);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "cannot read %s", path);
    char *bytes = test_allocate((size_t)status.st_size + 1, 1);
    const size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (size != NULL) {
        *size = length;
    }
    return bytes;
}

static command_result run_line(const char *input, const char *line)
{
    // The streams lie beside the test's folder, so that a command that lists it does not see them.
    const char *stem = test_format("%s/%ld", getenv("CUBBY_SCRATCH"), (long)getpid());
    write_text(test_format("../%ld.in", (long)getpid()), input != NULL ? input : "");
    const int status =
        system(test_format("cd '%s' && { %s\n} <'%s.in' >'%s.out' 2>'%s.err'", stem, line, stem, stem, stem));
    return (command_result){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
        .output = read_bytes(test_format("%s.out", stem), NULL),
        .errors = read_bytes(test_format("%s.err", stem), NULL),
    };
}

command_result run_cubby(const char *input, const char *arguments, ...)
{
    va_list values;
    va_start(values, arguments);
    const char *line = format_list(arguments, values);
    va_end(values);
    return run_line(input, test_format("\"$CUBBY\" %s", line));
}

command_result run_shell(const char *input, const char *command, ...)
{
    va_list values;
    va_start(values, command);
    const char *line = format_list(command, values);
    va_end(values);
    return run_line(input, line);
}
