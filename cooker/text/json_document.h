// The inside of a JSON document, for the code that builds one: from JSON text, or from another notation.
#ifndef CUBBY_COOKER_TEXT_JSON_DOCUMENT_H
#define CUBBY_COOKER_TEXT_JSON_DOCUMENT_H

#include "cooker/text/encoding.h"
#include "cooker/text/json.h"

#include <cjson/cJSON.h>

// Where a value starts; for a member, where its key does.
typedef struct cook_json_mark {
    uint32_t line;
    uint32_t column;
    uint32_t bulk; // an index into the document's bulks, or CUBBY_NONE
} cook_json_mark;

struct cook_json_document {
    cook_context *cook;
    const char *path;
    cJSON *root;
    COOK_ARRAY(cook_json_mark) marks; // cJSON keeps no positions, so each node's `valueint` is an index into these
    COOK_ARRAY(cook_indices) bulks;
    const char *layer;
    uint32_t object_id;
    bool is_loose;
};

// An empty document, whose tree is deleted when the job ends.
cook_json_document *cook_json_new_document(cook_context *cook, const char *path);

// Gives a node that cJSON has just created, or failed to, to an object, to an array (no key) or to the document (no
// parent).
cJSON *cook_json_attach(cook_json_document *document, cJSON *parent, const char *key, cJSON *node, cook_json_mark mark);

// Checks the syntax, and fills the document's marks and bulks. Returns the text without the bulks, to cook_free().
char *cook_json_scan(cook_json_document *document, const cook_decoded *text, const char *bulk_key);

// Reads whole 32-bit numbers with commas between them, from `text` up to `end`, where there must be something other
// than a digit. Returns where it stopped: `end`, or else the first thing that is not such a number.
const char *cook_scan_bulk(cook_context *cook, const char *text, const char *end, cook_indices *numbers);

#endif
