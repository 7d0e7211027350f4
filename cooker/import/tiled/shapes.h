// The second pass: the grids, shapes, gates and sensors of what the rules make solid.
#ifndef CUBBY_COOKER_IMPORT_TILED_SHAPES_H
#define CUBBY_COOKER_IMPORT_TILED_SHAPES_H

#include "cooker/import/tiled/placement.h"
#include "cooker/source/solid/verdict.h"

typedef struct tiled_builder {
    cook_context *cook;
    tiled_level *level;
    source_level *source;
    source_judge judge;
    uint64_t mask_pixels;    // of the masks read so far
    tiled_outlines outlines; // scratch
} tiled_builder;

void cook_tiled_build_shapes(tiled_level *level);

// What the rules make of a cell of a tile layer.
source_verdict cook_tiled_judge_tile(tiled_builder *builder, uint32_t layer, tiled_cell cell);

// Appends a tile's shapes to the scratch outlines, and returns whether it has any.
bool cook_tiled_trace_tile(tiled_builder *builder, const source_verdict *verdict, tiled_cell cell,
                           tiled_transform picture, const cubby_place *place);

// As cook_verdict_shape(), with a side of the tile's or object's own turned as that is.
source_shape cook_tiled_style(tiled_builder *builder, const source_verdict *verdict, tiled_transform turn,
                              const cubby_place *place);

// Moves a scratch shape into the level.
void cook_tiled_emit(tiled_builder *builder, source_shape shape, cook_vec2 offset, const cubby_place *place);

void cook_tiled_build_tiles(tiled_builder *builder, uint32_t layer_index);

// Advice: the defaults will sometimes be wrong, and must not be wrong in silence.
void cook_tiled_review_tile(tiled_builder *builder, const source_verdict *verdict, tiled_cell cell,
                            const cubby_place *place);
void cook_tiled_review_object(tiled_builder *builder, const source_verdict *verdict, uint32_t object_index);
void cook_tiled_review_level(tiled_builder *builder);

#endif
