// Compresses a section with zstd, behind whichever filters make it smallest. zstd finds repeats but knows nothing of
// numbers, so differences turn a rising column into repeats, and byte planes gather the high bytes that seldom change.
// Triangles name the same few vertices again and again, which move-to-front coding turns into a pattern. Neighbouring
// cells share planes, which are repeats once their four numbers lie together.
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

static const compression_effort efforts[2] = {{1, 1, 1 << 13, 128}, {13, 19, 1 << 17, 1024}};

enum {
    MOST_DISTANCE = UINT8_MAX,
    MOST_INDEX_BYTES = 12, // of a record that is worth trying as a list of vertices
    LEAST_DISTANCES = 6,   // tried even in a short record, since its array may hold triangles or pairs
};

typedef struct section_filter {
    const uint8_t *records;
    size_t record_size;
    uint8_t *distances; // for each word of a record
} section_filter;

static uint32_t word_difference(uint32_t word, uint32_t before)
{
    const uint32_t is_negative = (word - before) >> 31;
    return (is_negative != 0 ? before - word : word - before) << 1 | is_negative;
}

static uint32_t filtered_word(const uint8_t *records, size_t index, size_t distance)
{
    uint32_t word = 0;
    uint32_t before = 0;
    memcpy(&word, records + 4 * index, sizeof word);
    if (distance == 0 || distance > index) {
        return word;
    }
    memcpy(&before, records + 4 * (index - distance), sizeof before);
    return word_difference(word, before);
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

// Stores the bytes of a run's records from `first_byte` on: the first of all the records, then the second, and so on.
static void store_byte_planes(uint8_t *output, const uint8_t *run, size_t count, size_t record_size, size_t first_byte)
{
    for (size_t record = 0; record < count; record++) {
        for (size_t byte = first_byte; byte < record_size; byte++) {
            output[(byte - first_byte) * count + record] = run[record * record_size + byte];
        }
    }
}

static void store_lanes(uint8_t *output, const uint8_t *run, size_t count, size_t record_size, size_t lane_bytes)
{
    for (size_t record = 0; record < count; record++) {
        for (size_t block = 0; block < lane_bytes; block += BLOB_LANE_BLOCK) {
            uint32_t rows[4][8];
            memcpy(rows, run + record * record_size + block, sizeof rows);
            for (size_t lane = 0; lane < 8; lane++, output += sizeof(uint32_t[4])) {
                uint32_t plane[4] = {rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
                blob_turn_plane(plane);
                memcpy(output, plane, sizeof plane);
            }
        }
    }
}

static void apply_recent(uint32_t *words, size_t count)
{
    blob_recent recent = {0};
    for (size_t index = 0; index < count; index++) {
        const uint32_t word = words[index];
        uint32_t place = 0;
        while (place < BLOB_RECENT_WORDS && recent.words[place] != word) {
            place++;
        }
        words[index] = place < BLOB_RECENT_WORDS ? place : place + word_difference(word, recent.last_new);
        blob_note_recent(&recent, word, place);
    }
}

// From the end, so that each word is taken from one that is still as it was.
static void apply_differences(uint32_t *words, size_t count, const section_filter *filter)
{
    const size_t record_words = filter->record_size / 4;
    for (size_t end = count; end > 0; end -= record_words) {
        for (size_t place = record_words, index = end - 1; place-- > 0; index--) {
            words[index] = filtered_word((const uint8_t *)words, index, filter->distances[place]);
        }
    }
}

// The first `lane_bytes` of each record are stored as lanes, and the rest as byte planes.
static void rearrange_runs(cook_context *cook, uint8_t *bytes, size_t size, size_t record_size, size_t lane_bytes)
{
    const size_t most = BLOB_PLANE_RUN / record_size * record_size;
    uint8_t *run = cook_resize(cook, NULL, size < most ? size : most, 1);
    for (size_t first = 0; first < size; first += most) {
        const size_t count = (size - first < most ? size - first : most) / record_size;
        memcpy(run, bytes + first, count * record_size);
        store_lanes(bytes + first, run, count, record_size, lane_bytes);
        store_byte_planes(bytes + first + count * lane_bytes, run, count, record_size, lane_bytes);
    }
    cook_free(cook, run);
}

static void *apply_filters(cook_context *cook, const section_filter *filter, uint32_t flags, size_t size)
{
    void *filtered = cook_resize(cook, NULL, size, 1);
    memcpy(filtered, filter->records, size);
    if ((flags & BLOB_FILTER_RECENT) != 0) {
        apply_recent(filtered, size / 4);
    }
    if ((flags & BLOB_FILTER_DIFFERENCES) != 0) {
        apply_differences(filtered, size / 4, filter);
    }
    if ((flags & BLOB_FILTER_PLANES) != 0) {
        rearrange_runs(cook, filtered, size, filter->record_size, blob_lane_bytes(flags, filter->record_size));
    }
    return filtered;
}

// Stores the first `count` records in `output`, and gives their size, or their plain size if they do not shrink. zstd
// works in the context's memory, so that it obeys the caller's allocator and a failure leaks nothing.
static size_t encode(cook_context *cook, const section_filter *filter, uint32_t flags, size_t count, int level,
                     uint8_t *output)
{
    const size_t size = count * filter->record_size;
    const size_t prefix = (flags & BLOB_FILTER_DIFFERENCES) != 0 ? filter->record_size / 4 : 0;
    uint8_t *filtered = flags != 0 ? apply_filters(cook, filter, flags, size) : NULL;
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

// Then no difference is so large that its code could pass for a recent word's.
static bool has_only_small_words(const section_filter *filter, size_t count)
{
    uint32_t all_bits = 0;
    for (size_t index = 0; index < count * filter->record_size / 4; index++) {
        all_bits |= filtered_word(filter->records, index, 0);
    }
    return all_bits >> 30 == 0;
}

// The filters that can apply to a section.
static uint32_t find_usable_filters(const section_filter *filter, size_t count)
{
    const size_t size = filter->record_size;
    const bool has_words = size % 4 == 0;
    const bool may_be_indices = has_words && size <= MOST_INDEX_BYTES && has_only_small_words(filter, count);
    return (size > 1 ? BLOB_FILTER_PLANES : 0) | (has_words ? BLOB_FILTER_DIFFERENCES : 0) |
           (may_be_indices ? BLOB_FILTER_RECENT : 0) | (size >= BLOB_LANE_BLOCK ? BLOB_FILTER_LANES : 0);
}

static uint8_t choose_filters(cook_context *cook, const section_filter *filter, size_t count,
                              const compression_effort *effort, uint8_t *output)
{
    static const uint8_t choices[] = {
        0,
        BLOB_FILTER_PLANES,
        BLOB_FILTER_DIFFERENCES | BLOB_FILTER_PLANES,
        BLOB_FILTER_DIFFERENCES,
        BLOB_FILTER_RECENT | BLOB_FILTER_PLANES,
        BLOB_FILTER_RECENT,
        BLOB_FILTER_LANES | BLOB_FILTER_PLANES,
    };
    const uint32_t usable = find_usable_filters(filter, count);
    const size_t most = effort->trial_bytes / filter->record_size + 1;
    choose_distances(filter, count, effort->sample_records);
    uint8_t best = 0;
    size_t least = SIZE_MAX;
    for (size_t choice = 0; choice < COOK_LENGTH(choices) && usable != 0; choice++) {
        if ((choices[choice] & ~usable) == 0) {
            const size_t size =
                encode(cook, filter, choices[choice], count < most ? count : most, effort->trial_level, output);
            best = size < least ? choices[choice] : best;
            least = size < least ? size : least;
        }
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
