// Plays the levels of a run whose settings have a `start` as one game.
#ifndef CUBBY_COOKER_INSPECT_CHECK_GAME_H
#define CUBBY_COOKER_INSPECT_CHECK_GAME_H

#include "cooker/inspect/check/batch.h"
#include "cooker/inspect/check/formats.h"

// Plays the game of report `first`, adds its findings to its levels' reports, and clears their `game`. Levels that the
// run lacks are read too. With `is_folder`, and the start among the run's levels, those get reports as well.
// `worlds` are the layouts that the search for levels met.
void cook_check_game(check_batch *batch, check_run *run, size_t first, const cook_names *worlds, bool is_folder);

#endif
