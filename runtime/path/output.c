#include "runtime/path/output.h"

static void output_store(const cubby_level *level, const path_output *output, uint32_t index)
{
    if (index >= output->capacity) {
        return;
    }
    if (in_2d(level->dimensions)) {
        ((cubby_path_point2 *)output->points)[index] =
            (cubby_path_point2){{output->last.x, output->last.y}, output->last_link};
    } else {
        ((cubby_path_point3 *)output->points)[index] = (cubby_path_point3){output->last, output->last_link};
    }
}

void cubbyi_put_point(const cubby_level *level, path_output *output, cubby_vec3 point, uint32_t link, float cost)
{
    bool is_new = true;
    if (output->count > 0 && output->last_link != CUBBY_NONE) {
        output->length += level_nav_links(level)[output->last_link].length;
        output->cost += level_nav_links(level)[output->last_link].length;
    } else if (output->count > 0) {
        const double x = (double)point.x - output->last.x;
        const double y = (double)point.y - output->last.y;
        const double z = (double)point.z - output->last.z;
        const double length = sqrt(x * x + y * y + z * z);
        output->length += length;
        output->cost += length * cost;
        is_new = length > 0;
    }
    output->count += is_new;
    output->last = point;
    output->last_link = link;
    output_store(level, output, output->count - 1);
}

void cubbyi_finish_path(const cubby_level *level, path_output *output, cubby_path *path)
{
    // A path that goes nowhere still has both of its ends.
    if (output->count == 1) {
        output_store(level, output, output->count++);
    }
    path->length = (float)output->length;
    path->cost = (float)output->cost;
    path->point_count = output->count;
    path->cell = output->count > 0 ? output->cell : CUBBY_NONE;
    if (output->count > output->capacity && output->points != NULL) {
        path->status = CUBBY_ERROR_BUFFER_FULL;
    }
}
