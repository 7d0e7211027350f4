// Tiled's files and the references between them. XML is turned into the tree that the JSON has, so that all else reads
// one notation.
#ifndef CUBBY_COOKER_IMPORT_TILED_FILES_H
#define CUBBY_COOKER_IMPORT_TILED_FILES_H

#include "cooker/import/tiled/reader.h"
#include "cooker/text/encoding.h"

cook_json cook_tiled_parse_xml(cook_context *cook, const cook_decoded *text);

// Parses JSON or XML, whichever the bytes are. The second also requires an object at the top.
cook_json cook_tiled_parse_any(cook_context *cook, const cook_file *file);
cook_json cook_tiled_parse(cook_context *cook, const cook_file *file);

// Where a reference in a file leads. Letter case that differs from the disk is put right, with a warning.
tiled_path cook_tiled_resolve(tiled_reader *reader, const tiled_file *from, cook_json reference);

// The form that the blob keeps a path in. The file that it names need not exist.
const char *cook_tiled_stored_path(cook_context *cook, const tiled_file *from, const char *reference);

// Parses the file that a reference leads to, which must be of Tiled's type `kind`.
tiled_file cook_tiled_open(tiled_reader *reader, tiled_path path, cook_json reference, const char *kind);
void cook_tiled_close(tiled_reader *reader, const tiled_file *file);

#endif
