// Holds the sections of a cook, and stores each string and contents record once.
#include "cooker/write/sections.h"

#include "cooker/base/report.h"
#include "runtime/internal.h"

#include <string.h>

cook_sections *cook_new_sections(cook_context *cook)
{
    cook_sections *sections = COOK_NEW(cook, cook_sections, 1);
    sections->level.kernel = cubbyi_choose_kernel(CUBBY_KERNEL_BEST);
    cook_set_level(cook, sections, &sections->facts, 1);
    cook_add_string(cook, sections, "");
    cook_add_contents(cook, sections, &(blob_contents){0}, NULL);
    return sections;
}

void cook_set_section(cook_context *cook, cook_sections *sections, blob_kind kind, const void *items, size_t count)
{
    if (count >= BLOB_NONE) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, NULL, "Split the level.",
                  "section %d would have more records than 32 bits can count", (int)kind);
    }
    sections->level.arrays[kind] = items;
    sections->level.counts[kind] = (uint32_t)count;
}

blob_string cook_add_string(cook_context *cook, cook_sections *sections, const char *text)
{
    text = text != NULL ? text : "";
    cook_interner *strings = &sections->strings;
    const uint32_t number = cook_intern(cook, strings, text, strlen(text) + 1);
    cook_set_section(cook, sections, BLOB_KIND_strings, strings->bytes.items, strings->bytes.count);
    return (blob_string)strings->offsets.items[number];
}

uint32_t cook_add_contents(cook_context *cook, cook_sections *sections, const blob_contents *contents,
                           const uint32_t *members)
{
    const size_t member_count = (size_t)contents->gate_count + contents->sensor_count;
    const size_t key_size = sizeof *contents + member_count * sizeof *members;
    blob_contents record = *contents;
    record.first_member = 0;
    COOK_RESERVE(cook, sections->contents_key, key_size);
    memcpy(sections->contents_key.items, &record, sizeof record);
    if (members != NULL) {
        memcpy(sections->contents_key.items + sizeof record, members, key_size - sizeof record);
    }
    const uint32_t index = cook_intern(cook, &sections->contents_keys, sections->contents_key.items, key_size);
    if (index < sections->contents.count) {
        return index;
    }
    record.first_member = (uint32_t)sections->contents_members.count;
    COOK_PUSH(cook, sections->contents, record);
    for (size_t member = 0; member < member_count; member++) {
        COOK_PUSH(cook, sections->contents_members, members[member]);
    }
    cook_set_contents(cook, sections, sections->contents.items, sections->contents.count);
    cook_set_contents_members(cook, sections, sections->contents_members.items, sections->contents_members.count);
    return index;
}

void cook_set_extent(cook_context *cook, cook_sections *sections, cubby_vec3 minimum, cubby_vec3 maximum)
{
    memcpy(sections->facts.minimum, &minimum, sizeof minimum);
    memcpy(sections->facts.maximum, &maximum, sizeof maximum);
    cubbyi_cache_level_facts(&sections->level);
    cook_stop_on_errors(cook);
}
