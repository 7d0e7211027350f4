// Grids of cubs, which every step that builds something makes.
#include "cooker/import/cubs/blocks.h"
#include "cooker/base/limits.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/source/polyhedron.h"

#include <string.h>

void cook_cubs_check_position(const cubs_document *document, cook_json step, triple position)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(fabs(cook_coordinate(position, axis)) <= COOK_MOST_COORDINATE)) {
            cook_cubs_fail(document, CODE_LIMIT_EXCEEDED, step, "Build nearer to the origin, or use larger units.",
                           "this reaches more than %d from the origin", COOK_MOST_COORDINATE);
        }
    }
}

uint32_t cook_cubs_add_vertex(cubs_document *document, cook_json step, triple position)
{
    cook_cubs_check_position(document, step, position);
    if (document->volume->vertices.count >= COOK_MOST_POINTS) {
        cook_cubs_fail(document, CODE_LIMIT_EXCEEDED, step, "Split the level.", "the level has more than %d vertices",
                       COOK_MOST_POINTS);
    }
    COOK_PUSH(document->cook, document->volume->vertices, position);
    return (uint32_t)document->volume->vertices.count - 1;
}

void cook_cubs_check_room(const cubs_document *document, cook_json step, uint64_t more_cubs)
{
    if (document->volume->cubs.count + more_cubs > COOK_MOST_CUBS) {
        cook_cubs_fail(document, CODE_LIMIT_EXCEEDED, step, "Use fewer divisions, or split the level.",
                       "the level has more than %d cubs", COOK_MOST_CUBS);
    }
}

cubs_block cook_cubs_begin_block(cubs_document *document, cook_json step, const uint32_t size[3])
{
    cook_cubs_check_room(document, step, (uint64_t)size[0] * size[1]);
    cook_cubs_check_room(document, step, (uint64_t)size[0] * size[1] * size[2]);
    return (cubs_block){
        .first_cub = (uint32_t)document->volume->cubs.count,
        .size = {size[0], size[1], size[2]},
        .lattice = COOK_NEW(document->cook, uint32_t, (size_t)(size[0] + 1) * (size[1] + 1) * (size[2] + 1)),
        .length_axis = 2,
    };
}

uint32_t *cook_cubs_lattice_point(const cubs_block *block, const uint32_t at[3])
{
    return &block->lattice[at[0] + (block->size[0] + 1) * (at[1] + (size_t)(block->size[1] + 1) * at[2])];
}

bool cook_cubs_advance(uint32_t at[3], const uint32_t first[3], const uint32_t end[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        if (++at[axis] < end[axis]) {
            return true;
        }
        at[axis] = first[axis];
    }
    return false;
}

void cook_cubs_name_block(cubs_document *document, cubs_block block)
{
    source_volume *volume = document->volume;
    if (block.name != NULL) {
        const uint32_t number = cook_intern(document->cook, &document->block_names, block.name, strlen(block.name));
        block.is_ambiguous = number < document->named_blocks.count;
        if (block.is_ambiguous) {
            volume->blocks.items[document->named_blocks.items[number]].is_ambiguous = true;
        } else {
            COOK_PUSH(document->cook, document->named_blocks, (uint32_t)volume->blocks.count);
        }
    }
    block.step = document->step;
    COOK_PUSH(document->cook, volume->blocks, block);
}

static void add_lattice_cubs(cubs_document *document, const cubs_block *block)
{
    const uint32_t origin[3] = {0};
    uint32_t at[3] = {0};
    do {
        uint32_t corners[8];
        for (uint32_t corner = 0; corner < 8; corner++) {
            const uint32_t point[3] = {at[0] + (corner & 1), at[1] + (corner >> 1 & 1), at[2] + (corner >> 2)};
            corners[corner] = *cook_cubs_lattice_point(block, point);
        }
        cook_add_hexahedron(document->cook, document->volume, corners);
    } while (cook_cubs_advance(at, origin, block->size));
}

void cook_cubs_end_block(cubs_document *document, cook_json step, cook_json name, cubs_block block)
{
    block.name = cook_cubs_name_or(name, NULL);
    if (block.lattice != NULL) {
        add_lattice_cubs(document, &block);
    }
    const uint32_t count = block.size[0] * block.size[1] * block.size[2];
    for (uint32_t index = block.first_cub; index < block.first_cub + count; index++) {
        cook_label_cub(document->volume, index, block.name, cook_json_place(step));
    }
    cook_cubs_mark_cubs(document, step, block.first_cub, count);
    cook_cubs_name_block(document, block);
}
