/* The pieces that the reports of several commands have under --json. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <jansson.h>

#include "files/tensor/tensor.h"

/* Prints the document and releases it. */
void json_print(json_t *document);

static inline json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

/* JSON has no NaN and no infinity, so those become null. */
json_t *json_finite(double value);

json_t *json_conversion(const mfmasim_changes *changes);

/* Sets `key` to the bits, and `key`_value to their value. */
void json_set_pattern(json_t *object, const char *key, const struct format *format, uint64_t bits);

/* NULL unless the object has a string there. */
static inline const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

#endif
