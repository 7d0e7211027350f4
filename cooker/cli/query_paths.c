#include "cooker/cli/query.h"

const query_verb query_path_verbs[] = {
    {0},
};
