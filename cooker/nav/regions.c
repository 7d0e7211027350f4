// The shape of the graph of cells: which of them lead to each other.
#include "cooker/base/sets.h"
#include "cooker/nav/navigation.h"

// Warshall's closure of the one-way connections, a word at a time.
static void close_region_reach(nav_build *build, uint32_t joined)
{
    const size_t words = (joined + 63) / 64;
    uint64_t *rows = COOK_NEW(build->cook, uint64_t, joined * words);
    for (size_t i = 0; i < build->passages.count; i++) {
        const nav_passage *passage = &build->passages.items[i];
        const uint32_t from = build->cells[passage->cells[passage->is_open[1]]].region;
        const uint32_t to = build->cells[passage->cells[passage->is_open[0]]].region;
        if (passage->is_open[0] != passage->is_open[1] && from != to) {
            rows[from * words + to / 64] |= (uint64_t)1 << (to % 64);
        }
    }
    for (uint32_t via = 0; via < joined; via++) {
        for (uint32_t from = 0; from < joined; from++) {
            const bool leads_there = ((rows[from * words + via / 64] >> (via % 64)) & 1U) != 0;
            for (size_t word = 0; leads_there && word < words; word++) {
                rows[from * words + word] |= rows[via * words + word];
            }
        }
    }
    const size_t size = ((size_t)joined * joined + 7) / 8;
    uint8_t *bits = COOK_NEW(build->cook, uint8_t, size);
    for (uint32_t bit = 0; bit < joined * joined; bit++) {
        const uint32_t to = bit % joined;
        bits[bit / 8] |= (uint8_t)(((rows[bit / joined * words + to / 64] >> (to % 64)) & 1U) << (bit % 8));
    }
    cook_free(build->cook, rows);
    cook_set_region_reach(build->cook, build->sections, bits, size);
}

void cook_find_regions(nav_build *build)
{
    uint32_t *sets = cook_new_sets(build->cook, build->cell_count);
    for (size_t i = 0; i < build->passages.count; i++) {
        if (build->passages.items[i].is_open[0] && build->passages.items[i].is_open[1]) {
            cook_join_sets(sets, build->passages.items[i].cells[0], build->passages.items[i].cells[1]);
        }
    }
    uint32_t *numbers = COOK_NEW(build->cook, uint32_t, build->cell_count); // of each set's region, plus 1
    uint32_t count = 0;
    for (size_t i = 0; i < build->passages.count; i++) {
        const nav_passage *passage = &build->passages.items[i];
        if (passage->is_open[0] == passage->is_open[1]) {
            continue;
        }
        const uint32_t ends[2] = {cook_find_set(sets, passage->cells[0]), cook_find_set(sets, passage->cells[1])};
        for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
            numbers[ends[end]] = numbers[ends[end]] != 0 ? numbers[ends[end]] : ++count;
        }
    }
    build->facts->joined_regions = count;
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        if (build->cells[cell].region != BLOB_NONE) {
            const uint32_t set = cook_find_set(sets, cell);
            numbers[set] = numbers[set] != 0 ? numbers[set] : ++count;
            build->cells[cell].region = numbers[set] - 1;
        }
    }
    cook_free(build->cook, numbers);
    cook_free(build->cook, sets);
    if (build->facts->joined_regions <= BLOB_MOST_JOINED_REGIONS) {
        close_region_reach(build, build->facts->joined_regions);
    }
}
