// The container: a header, a table of sections, then each section's array of records. Everything is little-endian,
// refers to other records by index, and has its padding spelt out and zeroed.
#ifndef CUBBY_FORMATS_BLOB_H
#define CUBBY_FORMATS_BLOB_H

#include "formats/exact_math.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The line ends and the control byte expose a copy made in text mode.
#define BLOB_MAGIC "CUBBY\r\n\032"
#define BLOB_NONE UINT32_MAX

enum {
    BLOB_MAGIC_SIZE = 8,
    BLOB_FORMAT_VERSION = 1,
    BLOB_SECTION_VERSION = 1,
    BLOB_ALIGNMENT = 64,
    BLOB_MOST_SECTIONS = 1024,
};

typedef struct blob_header {
    char magic[BLOB_MAGIC_SIZE];
    uint64_t table_hash; // XXH3 of the rest of this header and the section table
    uint32_t format_version;
    uint32_t section_count;
    uint64_t size;         // of the whole blob, in bytes
    uint64_t content_hash; // XXH3 of each section's kind, size and content hash; compression does not change it
    uint64_t reserved[3];
} blob_header;

typedef enum blob_codec {
    BLOB_CODEC_NONE,
    BLOB_CODEC_ZSTD,
} blob_codec;

enum {
    BLOB_SECTION_REQUIRED = 1, // a reader that does not know the kind or version must refuse the blob, not skip it
};

// Sections are listed, and stored, in rising order of kind. An empty one is left out.
typedef struct blob_section {
    uint32_t kind;
    uint16_t version;
    uint8_t codec;
    uint8_t flags;
    uint64_t offset; // from the start of the blob; a multiple of BLOB_ALIGNMENT
    uint64_t stored_size;
    uint64_t size;         // once decoded
    uint64_t stored_hash;  // XXH3 of the stored bytes
    uint64_t content_hash; // XXH3 of the decoded bytes
} blob_section;

// What `--compress auto` does with a section. A hot section never holds an index into a cold one.
typedef enum blob_tier {
    BLOB_HOT,  // queried in place
    BLOB_COLD, // read once at load, so worth compressing
} blob_tier;

typedef struct blob_range {
    uint32_t first;
    uint32_t count;
} blob_range;

// A byte offset into the `strings` section, of UTF-8 that ends in a zero. Offset 0 is the empty string.
typedef uint32_t blob_string;

#endif
