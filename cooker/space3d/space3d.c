#include "cooker/write/stages.h"

void cook_build_space3d(cook_context *cook, const cook_stage *stage)
{
    (void)cook;
    (void)stage;
}
