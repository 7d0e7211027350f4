#include "cooker/write/stages.h"

void cook_build_space2d(cook_context *cook, const cook_stage *stage)
{
    (void)cook;
    (void)stage;
}
