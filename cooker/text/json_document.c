#include "cooker/text/json_document.h"

#include "cooker/base/system.h"

#include <math.h>
#include <string.h>

enum {
    FEW_KEYS = 24, // up to here, comparing every pair is quicker than hashing
};

static void delete_tree(void *document)
{
    cJSON_Delete(((cook_json_document *)document)->root);
}

cook_json_document *cook_json_new_document(cook_context *cook, const char *path)
{
    cook_json_document *document = COOK_NEW(cook, cook_json_document, 1);
    document->cook = cook;
    document->path = path;
    cook_defer(cook, delete_tree, document);
    return document;
}

cJSON *cook_json_attach(cook_json_document *document, cJSON *parent, const char *key, cJSON *node, cook_json_mark mark)
{
    bool attached = node != NULL;
    if (parent == NULL) {
        document->root = node;
    } else if (attached) {
        attached = key == NULL ? cJSON_AddItemToArray(parent, node) : cJSON_AddItemToObject(parent, key, node);
    }
    if (!attached) {
        cJSON_Delete(node);
        cook_abort(document->cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    node->valueint = (int)document->marks.count;
    COOK_PUSH(document->cook, document->marks, mark);
    return node;
}

static bool repeats_earlier_key(const cJSON *object, const cJSON *member)
{
    const cJSON *other = object->child;
    while (other->string[0] != member->string[0] || strcmp(other->string, member->string) != 0) {
        other = other->next;
    }
    return other != member;
}

static void refuse_repeated_keys(cook_json_document *document, const cJSON *object)
{
    const bool is_large = cJSON_GetArraySize(object) > FEW_KEYS;
    cook_interner keys = {0};
    uint32_t index = 0;
    for (const cJSON *member = object->child; member != NULL; member = member->next, index++) {
        if (is_large ? cook_intern(document->cook, &keys, member->string, strlen(member->string) + 1) != index
                     : repeats_earlier_key(object, member)) {
            const cubby_place place = cook_json_place((cook_json){.document = document, .node = member});
            cook_fail(document->cook, CODE_SYNTAX, &place, "Keep one of the two.",
                      "the key \"%s\" comes twice in one object", member->string);
        }
    }
}

// The scan left a mark for each value in the order of the text, which is the order of this walk.
static void number_nodes(cook_json_document *document, cJSON *node, int *count)
{
    node->valueint = (*count)++;
    if (!isfinite(node->valuedouble)) {
        const cubby_place place = cook_json_place((cook_json){.document = document, .node = node});
        cook_fail(document->cook, CODE_BAD_VALUE, &place, "Use a smaller number.", "a number is too large to hold");
    }
    for (cJSON *child = node->child; child != NULL; child = child->next) {
        number_nodes(document, child, count);
    }
    if (cJSON_IsObject(node)) {
        refuse_repeated_keys(document, node);
    }
}

cook_json cook_json_parse_bulk(cook_context *cook, const cook_file *file, const char *bulk_key)
{
    const cook_decoded text = cook_decode_text(cook, file);
    cook_json_document *document = cook_json_new_document(cook, file->path);
    char *kept = cook_json_scan(document, &text, bulk_key);
    cook_free(cook, text.copy);

    // Every parse writes cJSON's one error pointer.
    cook_system_lock();
    document->root = cJSON_Parse(kept);
    cook_system_unlock();
    if (document->root == NULL) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY); // the syntax is known to be good
    }
    cook_free(cook, kept);

    int count = 0;
    number_nodes(document, document->root, &count);
    return (cook_json){.document = document, .node = document->root};
}

cook_json cook_json_parse(cook_context *cook, const cook_file *file)
{
    return cook_json_parse_bulk(cook, file, NULL);
}

void cook_json_close(cook_json root)
{
    cook_json_document *document = root.document;
    cook_context *cook = document->cook;
    cook_release(cook, document);
    for (size_t i = 0; i < document->bulks.count; i++) {
        cook_free(cook, document->bulks.items[i].items);
    }
    cook_free(cook, document->bulks.items);
    cook_free(cook, document->marks.items);
    cook_free(cook, document);
}
