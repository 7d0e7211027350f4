#include "cooker/write/stages.h"

void cook_write_map(cook_context *cook, const cook_stage *stage)
{
    (void)cook;
    (void)stage;
}
