// Reads points, directions, lengths and names.
#include "cooker/import/cubs/values.h"
#include "cooker/base/limits.h"

triple cook_cubs_point(cook_json value)
{
    double numbers[3];
    cook_json_numbers(value, numbers, 3);
    for (size_t axis = 0; axis < 3; axis++) {
        if (fabs(numbers[axis]) > COOK_MOST_COORDINATE) {
            cook_json_fail(value, "Move the level nearer to the origin, or use larger units.",
                           "a coordinate is more than %d from the origin", COOK_MOST_COORDINATE);
        }
    }
    return (triple){numbers[0], numbers[1], numbers[2]};
}

triple cook_cubs_point_or(cook_json value, triple fallback)
{
    return cook_json_exists(value) ? cook_cubs_point(value) : fallback;
}

triple cook_cubs_direction_or(cook_json value, triple fallback)
{
    if (cook_json_kind_of(value) == COOK_JSON_STRING) {
        static const char *const names[] = {"-x", "+x", "x", "-y", "+y", "y", "-z", "+z", "z"};
        const size_t choice = cook_json_choice(value, names, COOK_LENGTH(names));
        return cook_along_axis((uint32_t)choice / 3, choice % 3 == 0 ? -1 : 1);
    }
    const triple direction = cook_cubs_point_or(value, fallback);
    if (triple_length(direction) == 0) {
        cook_json_fail(value, "Give a direction such as [0, 0, 1] or \"+z\".", "the direction has no length");
    }
    return triple_unit_quick(direction);
}

double cook_cubs_length(cook_json value)
{
    const double length = cook_json_number_within(value, 0, 2.0 * COOK_MOST_COORDINATE);
    if (length == 0) {
        cook_json_fail(value, "Give a length greater than 0.", "the length is 0");
    }
    return length;
}

const char *cook_cubs_name_or(cook_json value, const char *fallback)
{
    if (cook_json_exists(value) && cook_json_string(value)[0] == '\0') {
        cook_json_fail(value, "Give a name, or leave the key out.", "the name is empty");
    }
    return cook_json_string_or(value, fallback);
}

void cook_cubs_fail(const cubs_document *document, cook_code code, cook_json value, const char *remedy,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(document->cook, format, arguments);
    va_end(arguments);
    cubby_place place = cook_json_place(value);
    place.item = cook_json_path(value);
    cook_fail(document->cook, code, &place, remedy, "%s", message);
}
