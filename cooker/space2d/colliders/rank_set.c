// A set of small integers as a tree of bit words, which finds a member's neighbours quickly.
#include "cooker/space2d/colliders/rank_set.h"

#include <string.h>

rank_set cook_new_rank_set(cook_context *cook, uint32_t most)
{
    rank_set set = {0};
    uint32_t *words = COOK_NEW(cook, uint32_t, most / 31 + RANK_SET_MOST_LEVELS);
    do {
        most /= 32;
        set.levels[set.level_count++] = words;
        words += most + 1;
    } while (most > 0);
    return set;
}

void cook_toggle_rank(const rank_set *set, uint32_t rank)
{
    for (int level = 0; level < set->level_count; level++, rank /= 32) {
        const uint32_t bit = 1U << (rank % 32);
        set->levels[level][rank / 32] ^= bit;
        if ((set->levels[level][rank / 32] & ~bit) != 0) {
            return;
        }
    }
}

// It is the exponent of the word as a double, which needs no compiler's builtin.
static uint32_t highest_bit(uint32_t word)
{
    const double value = word;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof(bits));
    return (uint32_t)(bits >> 52) - 1023;
}

static uint32_t nearest_bit(uint32_t word, bool upwards)
{
    return highest_bit(upwards ? word & (0U - word) : word);
}

static uint32_t find_neighbour(const rank_set *set, uint32_t rank, bool upwards)
{
    for (int level = 0; level < set->level_count; level++, rank /= 32) {
        const uint32_t beyond = upwards ? ~1U << (rank % 32) : (1U << (rank % 32)) - 1;
        const uint32_t word = set->levels[level][rank / 32] & beyond;
        if (word != 0) {
            rank = rank / 32 * 32 + nearest_bit(word, upwards);
            while (level-- > 0) {
                rank = rank * 32 + nearest_bit(set->levels[level][rank], upwards);
            }
            return rank;
        }
    }
    return CUBBY_NONE;
}

uint32_t cook_rank_after(const rank_set *set, uint32_t rank)
{
    return find_neighbour(set, rank, true);
}

uint32_t cook_rank_before(const rank_set *set, uint32_t rank)
{
    return find_neighbour(set, rank, false);
}
