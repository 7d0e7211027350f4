// The container: a header, a table of sections, then each section's array of records. Everything is little-endian,
// refers to other records by index, and has its padding spelt out and zeroed.
#ifndef CUBBY_FORMATS_BLOB_H
#define CUBBY_FORMATS_BLOB_H

#include "formats/exact_math.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The line ends and the control byte expose a copy made in text mode.
#define BLOB_MAGIC "CUBBY\r\n\032"
#define BLOB_NONE UINT32_MAX

enum {
    BLOB_MAGIC_SIZE = 8,
    BLOB_FORMAT_VERSION = 2,
    BLOB_ALIGNMENT = 64,  // of the sections that vector kernels read
    BLOB_OFFSET_UNIT = 8, // every section starts at a multiple of this
    BLOB_MOST_SECTIONS = 1024,
};

typedef struct blob_header {
    char magic[BLOB_MAGIC_SIZE];
    uint64_t hash; // XXH3 of all that follows it; in format 1, only as far as the end of the table
    uint32_t format_version;
    uint32_t section_count;
    uint64_t size;         // of the whole blob, in bytes
    uint64_t content_hash; // XXH3 of each section's kind, size and XXH3, as plain records whatever the codec
    uint32_t dimensions;   // so that a loader can choose a runtime before it opens the blob; 0 in format 1
    uint32_t reserved[5];
} blob_header;

typedef enum blob_codec {
    BLOB_CODEC_NONE,
    BLOB_CODEC_ZSTD,
    BLOB_CODEC_PACKED, // a blob_packing, which is read in place
} blob_codec;

enum {
    BLOB_SECTION_REQUIRED = 1, // a reader that does not know the kind must refuse the blob, not skip it
    // Filters that ran before zstd, in this order.
    //
    // Words are stored as blob_recent says.
    BLOB_FILTER_RECENT = 8,
    // The frame follows a byte for each 32-bit word of a record. Unless that is 0, the word is stored as its difference
    // from the one that many words before it in the section, if there is one: the size doubled, plus 1 if negative.
    BLOB_FILTER_DIFFERENCES = 2,
    // In each run of as many whole records as fit BLOB_PLANE_RUN bytes, all the first bytes come first, and so on.
    BLOB_FILTER_PLANES = 4,
    // With that, each whole BLOB_LANE_BLOCK bytes of a record are instead seen as eight planes in four rows. Those of
    // the whole run come before its other bytes, plane by plane, and turned by blob_turn_plane().
    BLOB_FILTER_LANES = 16,
    BLOB_SECTION_FLAG_LIMIT = 32,
};

enum {
    BLOB_LANE_BLOCK = 128,
    BLOB_RECENT_WORDS = 64,
    BLOB_PLANE_RUN = 1 << 17,
};

static inline size_t blob_lane_bytes(uint32_t flags, size_t record_size)
{
    return (flags & BLOB_FILTER_LANES) != 0 ? record_size / BLOB_LANE_BLOCK * BLOB_LANE_BLOCK : 0;
}

// Flips a normal's signs if its offset is negative, after which the planes on the two sides of a portal differ only in
// their last bit. Doing so again undoes it.
static inline void blob_turn_plane(uint32_t words[4])
{
    for (int axis = 0; axis < 3; axis++) {
        words[axis] ^= words[axis] << 1 != 0 ? words[3] & 0x80000000U : 0;
    }
}

// Move-to-front coding, which starts from all zeros. A word that is among the recent ones is stored as its place there.
// Any other is stored as BLOB_RECENT_WORDS plus its difference, as above, from the last such word.
typedef struct blob_recent {
    uint32_t words[BLOB_RECENT_WORDS]; // the latest first
    uint32_t last_new;
} blob_recent;

// `place` is the word's own, or BLOB_RECENT_WORDS or more if it is new.
static inline void blob_note_recent(blob_recent *recent, uint32_t word, uint32_t place)
{
    recent->last_new = place < BLOB_RECENT_WORDS ? recent->last_new : word;
    memmove(recent->words + 1, recent->words,
            sizeof word * (place < BLOB_RECENT_WORDS ? place : BLOB_RECENT_WORDS - 1));
    recent->words[0] = word;
}

// Sections are listed, and stored, in rising order of kind. An empty one is left out.
typedef struct blob_section {
    uint16_t kind;
    uint8_t codec;
    uint8_t flags;
    uint32_t offset; // from the start of the blob, in units of BLOB_OFFSET_UNIT
    uint32_t stored_size;
    uint32_t size; // as plain records
} blob_section;

// An entry in the table of format 1.
typedef struct blob_section1 {
    uint32_t kind;
    uint16_t version; // always 1
    uint8_t codec;
    uint8_t flags;
    uint64_t offset; // in bytes
    uint64_t stored_size;
    uint64_t size;
    uint64_t stored_hash;  // XXH3 of the stored bytes
    uint64_t content_hash; // XXH3 of the decoded bytes
} blob_section1;

// A packed section stores each 32-bit word of a record, a column, in only the bits that its values need. It has this
// header, a blob_column for each word, the dictionaries, the rows end to end, and 8 spare bytes.
typedef struct blob_packing {
    uint32_t row_bits; // at least 1
    uint32_t rows;     // in bytes from this header
} blob_packing;

enum {
    BLOB_COLUMN_DICTIONARY = 32,
};

// A word is `base` plus its code shifted left, modulo 2^32 (frame of reference). If `shift` is BLOB_COLUMN_DICTIONARY,
// it is instead word `base` plus its code of the section.
typedef struct blob_column {
    uint32_t base;
    uint16_t first_bit; // of the code, within a row
    uint8_t bits;
    uint8_t shift;
} blob_column;

// What `--compress auto` does with a section. Only a cold section may hold an index into a cold one.
typedef enum blob_tier {
    BLOB_HOT,    // nothing: inner loops read it, or the API hands out pointers into it
    BLOB_COLD,   // zstd, since a game reads it once, at load
    BLOB_PACKED, // packing, after which records are still read in place, but by value
} blob_tier;

typedef struct blob_range {
    uint32_t first;
    uint32_t count;
} blob_range;

// A byte offset into the `strings` section, of UTF-8 that ends in a zero. Offset 0 is the empty string.
typedef uint32_t blob_string;

#endif
