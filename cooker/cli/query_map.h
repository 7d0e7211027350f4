// What the queries about the map and those about its tactics grid share.
#ifndef CUBBY_COOKER_CLI_QUERY_MAP_H
#define CUBBY_COOKER_CLI_QUERY_MAP_H

#include "cooker/cli/query.h"

// The index of the layer that a word names, as NAME or #INDEX. If there is none it refuses the line.
uint32_t query_layer(query_line *query, const char *word);

// The first point, as a column and a row.
cubby_coord query_coord(query_line *query);

void query_write_coord(query_line *query, const char *key, cubby_coord coord);

void query_answer_neighbours(query_line *query);
void query_answer_range(query_line *query);
void query_answer_route(query_line *query);
void query_answer_attack(query_line *query);

#endif
