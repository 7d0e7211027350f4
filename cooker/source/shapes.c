// How finely circles are drawn.
#include "cooker/source/shapes.h"

uint32_t cook_circle_sides(double radius)
{
    // A chord of n sides falls short by radius * (pi / n)^2 / 2. This keeps that within a sixteenth of a pixel.
    const double wanted = 3.14159265358979323846 * sqrt(8 * fabs(radius));
    if (!(wanted < 256)) {
        return 256;
    }
    return wanted < 12 ? 12 : 4 * (uint32_t)ceil(wanted / 4);
}
