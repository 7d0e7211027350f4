// Maps a blob whose name no legacy code page of Windows can spell.
#include <cubby/cubby.h>

#include <stdio.h>

int main(void)
{
    cubby_level level;
    const cubby_status status = cubby_open_file(&level, "\xC3\xA9\xE5\x9F\x8E\xF0\x9F\x8F\xB0.cubby", NULL);
    if (status != CUBBY_OK) {
        fprintf(stderr, "%s\n", cubby_status_text(status));
    }
    cubby_close(&level);
    return status != CUBBY_OK;
}
