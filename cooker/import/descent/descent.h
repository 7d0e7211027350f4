// What the parts of the Descent importer share. Numbers in the files are little-endian and unaligned.
#ifndef CUBBY_COOKER_IMPORT_DESCENT_DESCENT_H
#define CUBBY_COOKER_IMPORT_DESCENT_DESCENT_H

#include "cooker/base/report.h"
#include "cooker/import/import.h"

// A place in a file. Reading past the end is an error that names `part`.
typedef struct descent_reader {
    cook_context *cook;
    const char *path;
    const uint8_t *bytes;
    size_t size;
    size_t offset;
    const char *part;
} descent_reader;

enum {
    DESCENT_SIDES = 6,
    DESCENT_NO_INDEX = 255, // of a wall or a trigger
};

// What the file says about a face, beyond its corners.
typedef struct descent_side {
    int32_t link; // a segment, or negative
    uint8_t wall;
} descent_side;

typedef struct descent_level {
    descent_reader reader;
    source_level *level;
    int32_t version;
    descent_side *sides; // one for each face of the level's volume
} descent_level;

_Noreturn void cook_descent_damaged(const descent_reader *reader, const char *problem);
void cook_descent_seek(descent_reader *reader, int64_t offset, const char *part);

// Moves on by `size` bytes, and returns the first of them.
const uint8_t *cook_descent_take(descent_reader *reader, size_t size);
uint8_t cook_descent_byte(descent_reader *reader);
uint16_t cook_descent_short(descent_reader *reader);
int32_t cook_descent_int(descent_reader *reader);
double cook_descent_fixed(descent_reader *reader);
triple cook_descent_vector(descent_reader *reader);

// Names are in a DOS code page, so all but printable ASCII becomes a question mark.
char *cook_descent_text(cook_context *cook, const uint8_t *bytes, size_t most);

// The level that `member` names in an archive, or the only one if `member` is NULL.
descent_reader cook_descent_open_member(cook_context *cook, const cook_file *file, const char *member);

// Reads a level's magic and version, and refuses versions that are laid out differently.
int32_t cook_descent_read_version(descent_reader *reader);

// The face that is a segment's side, in Descent's numbering of sides.
uint32_t cook_descent_face(uint32_t segment, uint32_t side);

void cook_descent_read_mine(descent_level *descent);
void cook_descent_read_game(descent_level *descent);

#endif
