// What LDtk's IntGrid values and enum tags are by default. LDtk has no collision flags or shapes, so names are all
// there is.
#ifndef CUBBY_COOKER_IMPORT_LDTK_MEANINGS_H
#define CUBBY_COOKER_IMPORT_LDTK_MEANINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ldtk_meaning {
    LDTK_UNDECIDED,
    LDTK_EMPTY,
    LDTK_ONE_WAY,
    LDTK_LADDER,
    LDTK_HAZARD,
    LDTK_WATER,
    LDTK_SOLID,
} ldtk_meaning;

// By the first row of the table in docs/ldtk.md that has one of the name's words. `name` may be NULL.
ldtk_meaning cook_ldtk_meaning(const char *name);

// Whether a value that no name decided is likely to be solid, in a project where nothing else is.
bool cook_ldtk_suggests_ground(const char *name, uint32_t value);

#endif
