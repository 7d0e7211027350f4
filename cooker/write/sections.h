// The arrays that a cook has made so far. Each stage reads those of the stages before it, and adds its own.
#ifndef CUBBY_COOKER_WRITE_SECTIONS_H
#define CUBBY_COOKER_WRITE_SECTIONS_H

#include "cooker/base/array.h"
#include "runtime/internal.h"

typedef struct cook_sections {
    cubby_level level; // the arrays as the runtime will see them, so that a later stage can query an earlier one's
    blob_level facts;
    cook_interner strings;
    cook_interner contents_keys;
    cook_bytes contents_key;
    COOK_ARRAY(blob_contents) contents;
    cook_indices contents_members;
} cook_sections;

cook_sections *cook_new_sections(cook_context *cook);

// cook_set_cells2(cook, sections, items, count), and so on for every section. The items are not copied, so they must
// stay until the cook ends, with all padding zeroed.
void cook_set_section(cook_context *cook, cook_sections *sections, blob_kind kind, const void *items, size_t count);

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a type.
#define COOK_DECLARE_SETTER(name, kind, record, tier)                                                                  \
    static inline void cook_set_##name(cook_context *cook, cook_sections *sections, const record *items, size_t count) \
    {                                                                                                                  \
        cook_set_section(cook, sections, BLOB_KIND_##name, items, count);                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
BLOB_SECTIONS(COOK_DECLARE_SETTER)
#undef COOK_DECLARE_SETTER

// Sections are packed only as the blob is written, so until then the stages may point into these too. Never use them on
// a level that was opened.
static inline const blob_side3 *level_sides3(const cubby_level *level)
{
    return level->arrays[BLOB_KIND_sides3];
}

static inline const blob_cub *level_cubs(const cubby_level *level)
{
    return level->arrays[BLOB_KIND_cubs];
}

// Stores a string once, however often it is added. NULL is the empty string.
blob_string cook_add_string(cook_context *cook, cook_sections *sections, const char *text);

// The index of a contents record, stored once however often it is added. `contents->first_member` is ignored; `members`
// holds its gates in rising order, then its sensors likewise.
uint32_t cook_add_contents(cook_context *cook, cook_sections *sections, const blob_contents *contents,
                           const uint32_t *members);

// Records the extent. A space stage calls it once its cells are set, and from then on `level` answers queries.
void cook_set_extent(cook_context *cook, cook_sections *sections, cubby_vec3 minimum, cubby_vec3 maximum);

// Packs the sections into a blob, as the options ask, and gives it to the result of the job.
void cook_write_blob(cook_context *cook, const cook_sections *sections);

#endif
