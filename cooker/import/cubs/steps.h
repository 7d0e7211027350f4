// The building steps, and the parts of the file that come before and after them.
#ifndef CUBBY_COOKER_IMPORT_CUBS_STEPS_H
#define CUBBY_COOKER_IMPORT_CUBS_STEPS_H

#include "cooker/import/cubs/values.h"

void cook_cubs_box(cubs_document *document, cook_json step);
void cook_cubs_ring(cubs_document *document, cook_json step);
void cook_cubs_cylinder(cubs_document *document, cook_json step);
void cook_cubs_stairs(cubs_document *document, cook_json step);
void cook_cubs_sphere(cubs_document *document, cook_json step);
void cook_cubs_rock(cubs_document *document, cook_json step);
void cook_cubs_copy(cubs_document *document, cook_json step);
void cook_cubs_extrude(cubs_document *document, cook_json step);
void cook_cubs_bridge(cubs_document *document, cook_json step);
void cook_cubs_move(cubs_document *document, cook_json step);
void cook_cubs_mark(cubs_document *document, cook_json step);
void cook_cubs_surround(cubs_document *document, cook_json step);
void cook_cubs_run_steps(cubs_document *document, cook_json steps);
void cook_cubs_drop_removed(cubs_document *document);

void cook_cubs_read_plain(cubs_document *document, cook_json root);
void cook_cubs_read_objects(cubs_document *document, cook_json objects);

#endif
