// XML, read by expat and then walked one element at a time.
#ifndef CUBBY_COOKER_TEXT_XML_H
#define CUBBY_COOKER_TEXT_XML_H

#include "cooker/text/encoding.h"

typedef struct cook_xml {
    char *records; // to cook_free() when no element is needed any more
    const char *at;
} cook_xml;

typedef struct cook_xml_element {
    const char *name;
    const char *attributes; // name, value, name, value: each ends in a zero, and an empty name ends the list
    const char *text;       // up to its first child
    uint32_t line;
    uint32_t column;
} cook_xml_element;

// Ends the job if the text is not well formed, is nested too deep, or declares entities.
cook_xml cook_xml_parse(cook_context *cook, const cook_decoded *text);

// Enters the next child of the element last entered, which at first is the root. With no child left, it leaves that
// element and returns false.
bool cook_xml_enter(cook_xml *xml, cook_xml_element *element);

// Leaves the element last entered, whatever is left in it.
void cook_xml_leave(cook_xml *xml);

// The string after one in a list of attributes.
const char *cook_xml_following(const char *string);

// The value of an attribute, or NULL.
const char *cook_xml_attribute(const cook_xml_element *element, const char *name);

#endif
