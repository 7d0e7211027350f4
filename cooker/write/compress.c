// Compresses a section with zstd, behind whichever filters make it smallest. zstd finds repeats but knows nothing of
// numbers, so differences turn a rising column into repeats, and byte planes gather the high bytes that seldom change.
#include "cooker/write/codecs.h"

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

// `auto` is every build's default, so it must be quick. `all` is asked for by those who ship.
typedef struct compression_effort {
    int trial_level; // for choosing the filters
    int level;
    size_t trial_bytes;
    size_t sample_records; // for choosing the differences
} compression_effort;

static const compression_effort efforts[2] = {{1, 1, 1 << 13, 128}, {7, 17, 1 << 17, 1024}};

enum {
    MOST_DISTANCE = UINT8_MAX,
    LEAST_DISTANCES = 6, // tried even in a short record, since its array may hold triangles or pairs
};

typedef struct section_filter {
    const uint8_t *records;
    size_t record_size;
    uint8_t *distances; // for each word of a record
} section_filter;

static uint32_t filtered_word(const uint8_t *records, size_t index, size_t distance)
{
    uint32_t word = 0;
    uint32_t before = 0;
    memcpy(&word, records + 4 * index, sizeof word);
    if (distance == 0 || distance > index) {
        return word;
    }
    memcpy(&before, records + 4 * (index - distance), sizeof before);
    const uint32_t is_negative = (word - before) >> 31;
    return (is_negative != 0 ? before - word : word - before) << 1 | is_negative;
}

// count * log2(count) in 256ths, with the logarithm taken as straight between powers of two.
static uint64_t weighted_logarithm(uint32_t count)
{
    const uint32_t whole = cook_bit_length(count) - 1;
    return (uint64_t)count * (256 * whole + (256 * count >> whole) - 256);
}

// Rises as the entropy of a column's four byte planes falls.
static uint64_t score_distance(const section_filter *filter, size_t count, size_t sample, size_t place, size_t distance)
{
    uint16_t tallies[4 * 256] = {0};
    for (size_t record = 0; record < count; record += (count / sample) | 1) {
        const uint32_t word = filtered_word(filter->records, record * (filter->record_size / 4) + place, distance);
        for (uint32_t plane = 0; plane < 4; plane++) {
            tallies[256 * plane + (word >> 8 * plane & 0xFF)]++;
        }
    }
    uint64_t score = 0;
    for (size_t value = 0; value < COOK_LENGTH(tallies); value++) {
        score += tallies[value] > 1 ? weighted_logarithm(tallies[value]) : 0;
    }
    return score;
}

static void choose_distances(const section_filter *filter, size_t count, size_t sample)
{
    const size_t words = filter->record_size / 4;
    const size_t most = words < LEAST_DISTANCES ? LEAST_DISTANCES : words < MOST_DISTANCE ? words : MOST_DISTANCE;
    for (size_t place = 0; place < words; place++) {
        uint64_t best = 0;
        for (size_t distance = 0; distance <= most; distance++) {
            const uint64_t score = score_distance(filter, count, sample, place, distance);
            filter->distances[place] = score > best ? (uint8_t)distance : filter->distances[place];
            best = score > best ? score : best;
        }
    }
}

static void apply_filters(const section_filter *filter, uint32_t flags, size_t count, uint8_t *output)
{
    const size_t size = filter->record_size;
    const size_t run = (flags & BLOB_FILTER_PLANES) != 0 ? BLOB_PLANE_RUN / size : 1;
    const size_t width = (flags & BLOB_FILTER_DIFFERENCES) != 0 ? 4 : 1;
    for (size_t first = 0; first < count; first += run) {
        const size_t length = count - first < run ? count - first : run;
        for (size_t record = first; record < first + length; record++) {
            for (size_t offset = 0; offset < size; offset += width) {
                const size_t at = record * size + offset;
                const uint32_t value = width == 1
                                           ? filter->records[at]
                                           : filtered_word(filter->records, at / 4, filter->distances[offset / 4]);
                for (size_t byte = 0; byte < width; byte++) {
                    output[first * size + (offset + byte) * length + record - first] = (uint8_t)(value >> 8 * byte);
                }
            }
        }
    }
}

// Stores the first `count` records in `output`, and gives their size, or their plain size if they do not shrink. zstd
// works in the context's memory, so that it obeys the caller's allocator and a failure leaks nothing.
static size_t encode(cook_context *cook, const section_filter *filter, uint32_t flags, size_t count, int level,
                     uint8_t *output)
{
    const size_t size = count * filter->record_size;
    const size_t prefix = (flags & BLOB_FILTER_DIFFERENCES) != 0 ? filter->record_size / 4 : 0;
    uint8_t *filtered = cook_resize(cook, NULL, flags != 0 ? size : 0, 1);
    apply_filters(filter, flags, flags != 0 ? count : 0, filtered);
    memcpy(output, filter->distances, prefix);
    const size_t workspace_size = ZSTD_estimateCCtxSize_usingCParams(ZSTD_getCParams(level, size, 0));
    void *workspace = cook_resize(cook, NULL, workspace_size, 1);
    ZSTD_CCtx *encoder = ZSTD_initStaticCCtx(workspace, workspace_size);
    const size_t stored = encoder == NULL ? size - prefix
                                          : ZSTD_compressCCtx(encoder, output + prefix, size - prefix,
                                                              flags != 0 ? filtered : filter->records, size, level);
    cook_free(cook, workspace);
    cook_free(cook, filtered);
    return ZSTD_isError(stored) ? size : prefix + stored;
}

static uint8_t choose_filters(cook_context *cook, const section_filter *filter, size_t count,
                              const compression_effort *effort, uint8_t *output)
{
    static const uint8_t choices[] = {0, BLOB_FILTER_PLANES, BLOB_FILTER_DIFFERENCES | BLOB_FILTER_PLANES,
                                      BLOB_FILTER_DIFFERENCES};
    const size_t choice_count = filter->record_size % 4 == 0 ? 4 : filter->record_size > 1 ? 2 : 0;
    const size_t most = effort->trial_bytes / filter->record_size + 1;
    choose_distances(filter, count, effort->sample_records);
    uint8_t best = 0;
    size_t least = SIZE_MAX;
    for (size_t choice = 0; choice < choice_count; choice++) {
        const size_t size =
            encode(cook, filter, choices[choice], count < most ? count : most, effort->trial_level, output);
        best = size < least ? choices[choice] : best;
        least = size < least ? size : least;
    }
    return best;
}

void cook_compress_section(cook_context *cook, stored_section *section, size_t record_size, bool is_thorough)
{
    const compression_effort *effort = &efforts[is_thorough];
    const size_t count = section->entry.size / record_size;
    const section_filter filter = {section->bytes, record_size, COOK_NEW(cook, uint8_t, record_size / 4)};
    uint8_t *output = cook_resize(cook, NULL, section->entry.size, 1);
    const uint8_t flags = choose_filters(cook, &filter, count, effort, output);
    const size_t size = encode(cook, &filter, flags, count, effort->level, output);
    cook_free(cook, filter.distances);
    if (size >= section->entry.size) {
        cook_free(cook, output);
        return;
    }
    section->bytes = cook_resize(cook, output, size, 1);
    section->entry.codec = BLOB_CODEC_ZSTD;
    section->entry.flags |= flags;
    section->entry.stored_size = (uint32_t)size;
}
