// The inside of a JSON document, for the code that builds one: from JSON text, or from another notation.
#ifndef CUBBY_COOKER_TEXT_JSON_DOCUMENT_H
#define CUBBY_COOKER_TEXT_JSON_DOCUMENT_H

#include "cooker/text/encoding.h"
#include "cooker/text/json.h"

#include <cjson/cJSON.h>

// What cJSON does not keep about a value.
typedef struct cook_json_origin {
    uint32_t line; // where it starts; for a member, where its key does
    uint32_t column;
    uint32_t bulk; // an index into the document's bulks, or its deferred arrays if it has any; or CUBBY_NONE
    uint32_t end;  // the index of the first value that comes after it, and is not inside it
} cook_json_origin;

// A stretch of a file's text that holds one value.
typedef struct cook_json_span {
    const char *start;
    const char *end;
    uint32_t line;
    uint32_t column;
} cook_json_span;

struct cook_json_document {
    cook_context *cook;
    const char *path;
    cJSON *root;
    COOK_ARRAY(cook_json_origin) origins; // of each value, in the order of the text
    COOK_ARRAY(cook_indices) bulks;       // big arrays of whole numbers, which cJSON would spend 80 bytes on each of
    COOK_ARRAY(cook_json_span) deferred;
    cook_decoded text;   // only while there are deferred arrays
    cook_table attached; // while a tree is built by hand: the origin of each node, by its address
    const char *layer;
    uint32_t object_id;
    bool is_loose;
};

// An empty document, whose tree is deleted when the job ends.
cook_json_document *cook_json_new_document(cook_context *cook, const char *path);

// Gives a node that cJSON has just created, or failed to, to an object, to an array (no key) or to the document (no
// parent).
cJSON *cook_json_attach(cook_json_document *document, cJSON *parent, const char *key, cJSON *node,
                        cook_json_origin origin);

// The root of a document whose tree is complete.
cook_json cook_json_finish(cook_json_document *document);

// Reads whole 32-bit numbers with commas between them, from `text` up to `end`, where there must be something other
// than a digit. Returns where it stopped: `end`, or else the first thing that is not such a number.
const char *cook_scan_bulk(cook_context *cook, const char *text, const char *end, cook_indices *numbers);

#endif
