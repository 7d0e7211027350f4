#include "cooker/cli/query.h"

const query_verb query_frame_verbs[] = {
    {0},
};
