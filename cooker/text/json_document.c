// Keeps each value of a cJSON tree beside its place in the file.
#include "cooker/text/json_document.h"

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

cJSON *cook_json_attach(cook_json_document *document, cJSON *parent, const char *key, cJSON *node,
                        cook_json_origin origin)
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
    cook_table_set(document->cook, &document->attached, (uintptr_t)node, (uint32_t)document->origins.count);
    COOK_PUSH(document->cook, document->origins, origin);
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

static void refuse_repeated_keys(cook_json_document *document, const cJSON *object, uint32_t index)
{
    const bool is_large = cJSON_GetArraySize(object) > FEW_KEYS;
    cook_interner keys = {0};
    uint32_t count = 0;
    index++;
    for (const cJSON *member = object->child; member != NULL; member = member->next) {
        if (is_large ? cook_intern(document->cook, &keys, member->string, strlen(member->string) + 1) != count++
                     : repeats_earlier_key(object, member)) {
            const cubby_place place =
                cook_json_place((cook_json){.document = document, .node = member, .index = index});
            cook_fail(document->cook, CODE_SYNTAX, &place, "Keep one of the two.",
                      "the key \"%s\" comes twice in one object", member->string);
        }
        index = document->origins.items[index].end;
    }
}

// Sets the `end` of a value and of all inside it, and returns it. `unordered` has the origins of a tree built by hand.
static uint32_t index_value(cook_json_document *document, const cJSON *node, uint32_t index,
                            const cook_json_origin *unordered)
{
    if (unordered != NULL) {
        document->origins.items[index] = unordered[cook_table_get(&document->attached, (uintptr_t)node)];
    }
    if (!isfinite(node->valuedouble)) {
        const cubby_place place = cook_json_place((cook_json){.document = document, .node = node, .index = index});
        cook_fail(document->cook, CODE_BAD_VALUE, &place, "Use a smaller number.", "a number is too large to hold");
    }
    uint32_t end = index + 1;
    for (const cJSON *child = node->child; child != NULL; child = child->next) {
        end = index_value(document, child, end, unordered);
    }
    document->origins.items[index].end = end;
    if (unordered == NULL && node->child != NULL && cJSON_IsObject(node)) {
        refuse_repeated_keys(document, node, index);
    }
    return end;
}

cook_json cook_json_finish(cook_json_document *document)
{
    const cook_json root = {.document = document, .node = document->root};
    cook_json_origin *unordered = NULL;
    if (document->attached.count > 0) {
        unordered = document->origins.items;
        document->origins.items = COOK_NEW(document->cook, cook_json_origin, document->origins.count);
    }
    index_value(document, root.node, 0, unordered);
    cook_free(document->cook, unordered);
    cook_free(document->cook, document->attached.slots);
    return root;
}

cook_json_document *cook_json_borrow(cook_context *cook, const cook_json_document *document)
{
    cook_json_document *view = COOK_NEW(cook, cook_json_document, 1);
    *view = *document;
    view->cook = cook;
    return view;
}

void cook_json_close(cook_json root)
{
    cook_json_document *document = root.document;
    cook_context *cook = document->cook;
    cook_release(cook, document);
    for (size_t i = 0; i < document->bulks.count; i++) {
        cook_free(cook, document->bulks.items[i].items);
    }
    cook_free(cook, document->deferred.items);
    cook_free(cook, document->text.copy);
    cook_free(cook, document->bulks.items);
    cook_free(cook, document->origins.items);
    cook_free(cook, document);
}
