#include "cooker/cli/query.h"

const query_verb query_map_verbs[] = {
    {0},
};
