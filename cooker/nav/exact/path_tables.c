#include "cooker/write/stages.h"

void cook_build_path_tables(cook_context *cook, const cook_stage *stage)
{
    (void)cook;
    (void)stage;
}
