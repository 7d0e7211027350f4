#include "cooker/source/solid/side.h"

#include "cooker/base/report.h"
#include "cooker/base/text.h"

const char *const cook_side_names[4] = {"top", "right", "bottom", "left"};

cook_vec2 cook_side_at(double degrees)
{
    const cook_vec2 direction = cook_direction(degrees);
    return (cook_vec2){direction.y, -direction.x};
}

cook_vec2 cook_side_marking(source_properties properties)
{
    const source_property *property = cook_find_property(properties, "one_way_side");
    double degrees = INFINITY;
    if (property != NULL && (property->type == SOURCE_INT || property->type == SOURCE_FLOAT)) {
        degrees = property->number;
    } else if (property != NULL && property->type == SOURCE_STRING) {
        const char *end = cook_parse_number(property->text, &degrees);
        degrees = end != NULL && end != property->text && *end == 0 ? degrees : INFINITY;
        for (size_t i = 0; i < COOK_LENGTH(cook_side_names); i++) {
            degrees = cook_equal_ignoring_case(property->text, cook_side_names[i]) ? 90.0 * (double)i : degrees;
        }
    }
    return fabs(degrees) <= 360 ? cook_side_at(degrees) : (cook_vec2){0, 0};
}

void cook_review_side(cook_context *cook, source_properties properties, const cubby_place *place)
{
    const source_property *property = cook_find_property(properties, "one_way_side");
    const bool is_blank = property == NULL || (property->type == SOURCE_STRING && property->text[0] == 0);
    if (!is_blank && !cook_is_side(cook_side_marking(properties))) {
        cook_report(cook, CODE_DOUBTFUL_MARKING, place,
                    "Make it top, right, bottom or left, or the degrees clockwise from the top, from -360 to 360.",
                    "the property \"one_way_side\" has no effect, since its value is no side");
    }
}
