// Opens a cooked level, and says where a ray meets its wall.
#include <cubby/cubby.h>

#include <stdio.h>

int main(int count, char **words)
{
    cubby_level level;
    if (count != 2 || cubby_open_file(&level, words[1], NULL) != CUBBY_OK) {
        return 1;
    }
    const cubby_ray3 ray = {{1, 2, 2}, {100, 2, 2}, CUBBY_NONE};
    printf("wall at %.1f\n", (double)cubby_raycast3(&level, &ray, NULL).point.x);
    cubby_close(&level);
    return 0;
}
