// The entry point, which on Windows first turns the arguments into UTF-8.
#include "cooker/cli/command.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>

// The C library gives arguments in a legacy code page. These are UTF-8, and last until the process ends.
static char **read_arguments(int *count)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **words = wide != NULL ? calloc((size_t)*count + 1, sizeof *words) : NULL;
    for (int i = 0; words != NULL && i < *count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        words[i] = malloc((size_t)size);
        if (words[i] == NULL) {
            return NULL;
        }
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], size, NULL, NULL);
    }
    return words;
}

int main(void)
{
    int count = 0;
    char **words = read_arguments(&count);
    if (words == NULL) {
        fputs("cubby: out of memory\n", stderr);
        return CLI_BAD_CONTENT;
    }
    // Blobs and pictures go to standard output too.
    _setmode(_fileno(stdout), _O_BINARY);
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = cli_main(count, words);
    SetConsoleOutputCP(code_page);
    return status;
}

#else

int main(int argc, char **argv)
{
    return cli_main(argc, argv);
}

#endif
