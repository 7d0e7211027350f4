// A job must not be jumped out of from inside expat, so the handlers only write flat records. The start of an element
// is RECORD_START, its line and column, its name, its attributes and its text; its end is RECORD_END.
#include "cooker/text/xml.h"

#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"

#include <expat.h>
#include <string.h>

enum {
    RECORD_START = 's',
    RECORD_END = 'e',
    MOST_DEPTH = 4 * COOK_MOST_NESTING,
    PIECE_BYTES = 1 << 24, // expat copies what it is given
};

typedef enum xml_trouble {
    TROUBLE_NONE,
    TROUBLE_MEMORY,
    TROUBLE_DEPTH,
    TROUBLE_ENTITY,
} xml_trouble;

typedef struct xml_recorder {
    cook_context *cook;
    XML_Parser parser;
    cook_text records;
    uint32_t depth;
    bool takes_text; // the last record is a start
    xml_trouble trouble;
} xml_recorder;

static void stop(xml_recorder *recorder, xml_trouble trouble)
{
    if (recorder->trouble == TROUBLE_NONE) {
        recorder->trouble = trouble;
        XML_StopParser(recorder->parser, XML_FALSE);
    }
}

static void record(xml_recorder *recorder, const void *bytes, size_t size)
{
    cook_text *records = &recorder->records;
    if (recorder->trouble == TROUBLE_NONE && records->count + size > records->capacity) {
        const size_t capacity = 2 * (records->count + size);
        char *grown = cook_try_resize(recorder->cook, records->items, capacity);
        if (grown == NULL) {
            stop(recorder, TROUBLE_MEMORY);
        } else {
            *records = (cook_text){grown, records->count, capacity};
        }
    }
    if (recorder->trouble == TROUBLE_NONE && size > 0) {
        memcpy(records->items + records->count, bytes, size);
        records->count += size;
    }
}

static void begin_record(xml_recorder *recorder, char kind)
{
    record(recorder, "", recorder->takes_text ? 1 : 0);
    record(recorder, &kind, 1);
    recorder->takes_text = kind == RECORD_START;
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    xml_recorder *recorder = user;
    if (++recorder->depth > MOST_DEPTH) {
        stop(recorder, TROUBLE_DEPTH);
    }
    const uint32_t position[2] = {(uint32_t)XML_GetCurrentLineNumber(recorder->parser),
                                  (uint32_t)XML_GetCurrentColumnNumber(recorder->parser) + 1};
    begin_record(recorder, RECORD_START);
    record(recorder, position, sizeof position);
    record(recorder, name, strlen(name) + 1);
    for (; *attributes != NULL; attributes++) {
        record(recorder, *attributes, strlen(*attributes) + 1);
    }
    record(recorder, "", 1);
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    xml_recorder *recorder = user;
    recorder->depth--;
    begin_record(recorder, RECORD_END);
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length)
{
    xml_recorder *recorder = user;
    record(recorder, text, recorder->takes_text ? (size_t)length : 0);
}

// Entities and default attributes, which can make a small file huge, are declared in an internal subset.
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system, const XML_Char *identifier,
                               int has_internal_subset)
{
    (void)name;
    (void)system;
    (void)identifier;
    if (has_internal_subset) {
        stop(user, TROUBLE_ENTITY);
    }
}

static void XMLCALL on_skipped_entity(void *user, const XML_Char *name, int is_parameter)
{
    (void)name;
    (void)is_parameter;
    stop(user, TROUBLE_ENTITY);
}

static void free_parser(void *parser)
{
    XML_ParserFree(parser);
}

_Noreturn static void fail(const xml_recorder *recorder, const cook_decoded *text)
{
    cook_context *cook = recorder->cook;
    const enum XML_Error error = XML_GetErrorCode(recorder->parser);
    const cubby_place place = {.file = text->path,
                               .line = (uint32_t)XML_GetCurrentLineNumber(recorder->parser),
                               .column = (uint32_t)XML_GetCurrentColumnNumber(recorder->parser) + 1};
    if (recorder->trouble == TROUBLE_MEMORY || error == XML_ERROR_NO_MEMORY) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    if (recorder->trouble == TROUBLE_DEPTH) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &place, "Flatten the file.", "elements are nested more than %d deep",
                  MOST_DEPTH);
    }
    if (recorder->trouble == TROUBLE_ENTITY) {
        cook_fail(cook, CODE_SYNTAX, &place, "Remove the DOCTYPE, and write out what the entities stand for.",
                  "the file has XML entities or declarations of its own, which Cubby does not expand");
    }
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN) {
        cook_fail_syntax(cook, text, place.line, place.column,
                         "Save the file again, or restore it from version control.",
                         "the file ends too soon, so it may have been cut short");
    }
    cook_fail_syntax(cook, text, place.line, place.column, "Correct the XML here, and save it as UTF-8.",
                     cook_format(cook, "the XML is broken: %s", XML_ErrorString(error)));
}

static bool is_utf8(const cook_decoded *text)
{
    size_t length = 1;
    for (size_t at = 0; at < text->size && length > 0; at += length) {
        length = (uint8_t)text->bytes[at] < 0x80 ? 1 : cook_utf8_length(text->bytes + at);
    }
    return length > 0;
}

cook_xml cook_xml_parse(cook_context *cook, const cook_decoded *text)
{
    // An editor that converts a file leaves its declaration as it was, so that counts only when UTF-8 cannot be meant.
    xml_recorder recorder = {.cook = cook, .parser = XML_ParserCreate(is_utf8(text) ? "UTF-8" : NULL)};
    if (recorder.parser == NULL) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    cook_defer(cook, free_parser, recorder.parser);
    XML_SetUserData(recorder.parser, &recorder);
    XML_SetElementHandler(recorder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(recorder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(recorder.parser, on_doctype);
    XML_SetSkippedEntityHandler(recorder.parser, on_skipped_entity);
    for (size_t at = 0; at <= text->size; at += PIECE_BYTES) {
        const bool is_last = text->size - at < PIECE_BYTES;
        const int size = is_last ? (int)(text->size - at) : PIECE_BYTES;
        if (XML_Parse(recorder.parser, text->bytes + at, size, is_last) != XML_STATUS_OK ||
            recorder.trouble != TROUBLE_NONE) {
            fail(&recorder, text);
        }
    }
    cook_release(cook, recorder.parser);
    return (cook_xml){recorder.records.items, recorder.records.items};
}

const char *cook_xml_following(const char *string)
{
    return string + strlen(string) + 1;
}

bool cook_xml_enter(cook_xml *xml, cook_xml_element *element)
{
    if (*xml->at++ == RECORD_END) {
        return false;
    }
    memcpy(&element->line, xml->at, sizeof(uint32_t));
    memcpy(&element->column, xml->at + sizeof(uint32_t), sizeof(uint32_t));
    element->name = xml->at + 2 * sizeof(uint32_t);
    element->attributes = cook_xml_following(element->name);
    const char *at = element->attributes;
    while (*at != 0) {
        at = cook_xml_following(cook_xml_following(at));
    }
    element->text = at + 1;
    xml->at = cook_xml_following(element->text);
    return true;
}

void cook_xml_leave(cook_xml *xml)
{
    cook_xml_element element;
    for (int depth = 1; depth > 0;) {
        depth += cook_xml_enter(xml, &element) ? 1 : -1;
    }
}

const char *cook_xml_attribute(const cook_xml_element *element, const char *name)
{
    const char *at = element->attributes;
    while (*at != 0 && strcmp(at, name) != 0) {
        at = cook_xml_following(cook_xml_following(at));
    }
    return *at != 0 ? cook_xml_following(at) : NULL;
}
