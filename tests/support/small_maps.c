#include "tests/support/small_maps.h"

#include <stdlib.h>

static const char *marker(const char *rows, char letter, int id, const char *name, const char *class_name)
{
    const char *found = strchr(rows, letter);
    if (found == NULL) {
        return "";
    }
    const size_t stride = strcspn(rows, "|") + 1;
    const size_t place = (size_t)(found - rows);
    return test_format(",\n{'id':%d,'name':'%s','type':'%s','point':true,'x':%zu,'y':%zu}", id, name, class_name,
                       place % stride * 16 + 8, place / stride * 16 + 8);
}

const char *write_small_map(const char *relative, const char *rows, const char *objects)
{
    const size_t width = strcspn(rows, "|");
    const size_t height = strlen(rows) / (width + 1);
    char *data = test_allocate(strlen(rows), 2);
    char *end = data;
    for (const char *at = rows; *at != '\0'; at++) {
        if (*at != '|') {
            *end++ = ',';
            *end++ = *at == '#' ? '1' : '0';
        }
    }
    const char *all = test_format("%s%s%s%s", marker(rows, 'S', 1, "start", "spawn"),
                                  marker(rows, 'G', 2, "exit", "goal"), objects[0] != '\0' ? ",\n" : "", objects);
    return write_quoted(
        relative, test_format("{'type':'map','orientation':'orthogonal','width':%zu,'height':%zu,'tilewidth':16,"
                              "'tileheight':16,'tilesets':[{'firstgid':1,'name':'tiles','tilewidth':16,'tileheight':16,"
                              "'tilecount':1,'columns':0,'tiles':[{'id':0}]}],'layers':[{'type':'tilelayer','id':1,"
                              "'name':'collision','width':%zu,'height':%zu,'data':[%s]},{'type':'objectgroup','id':2,"
                              "'name':'things','objects':[%s]}]}",
                              width, height, width, height, data + 1, all + (all[0] == ',')));
}

// Moves a value into the test's own memory, which needs no freeing.
static cJSON *keep_value(const cJSON *value)
{
    cJSON *first = NULL;
    for (cJSON **link = &first; value != NULL; value = value->next) {
        cJSON *kept = test_allocate(1, sizeof *kept);
        *kept = (cJSON){.type = value->type, .valuedouble = value->valuedouble, .child = keep_value(value->child)};
        kept->string = value->string != NULL ? test_format("%s", value->string) : NULL;
        kept->valuestring = value->valuestring != NULL ? test_format("%s", value->valuestring) : NULL;
        *link = kept;
        link = &kept->next;
    }
    return first;
}

const cJSON *parse_output(const char *text)
{
    cJSON *parsed = cJSON_ParseWithOpts(text, NULL, true);
    ck_assert_msg(parsed != NULL, "not JSON: %.1500s", text);
    const cJSON *kept = keep_value(parsed);
    cJSON_Delete(parsed);
    return kept;
}

const cJSON *find_value(const cJSON *root, const char *path)
{
    while (root != NULL && *path != '\0') {
        const size_t length = strcspn(path, "/");
        const char *key = test_format("%.*s", (int)length, path);
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, key);
        path += length + (path[length] == '/');
    }
    return root;
}

const char *text_at(const cJSON *root, const char *path)
{
    ck_assert_msg(cJSON_IsString(find_value(root, path)), "no string at %s", path);
    return find_value(root, path)->valuestring;
}

double number_at(const cJSON *root, const char *path)
{
    ck_assert_msg(cJSON_IsNumber(find_value(root, path)), "no number at %s", path);
    return find_value(root, path)->valuedouble;
}

int count_at(const cJSON *root, const char *path)
{
    ck_assert_msg(cJSON_IsArray(find_value(root, path)), "no array at %s", path);
    return cJSON_GetArraySize(find_value(root, path));
}
