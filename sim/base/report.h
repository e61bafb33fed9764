/* A report is gathered once, as a JSON object, and its text is written from that by a template.
 * A key that begins with '_' is for the text alone. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include <mfmasim.h>

#include "base/template.h"
#include "tables/format.h"

static inline json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

/* Null in JSON, and `text` in a template. */
json_t *json_text_only(const char *text);

/* JSON has no NaN, no infinity and no text but UTF-8, which a file's name need not be. These make
 * such a value text only. json_take_text frees its argument. */
json_t *json_double(double value);
json_t *json_text(const char *text);
json_t *json_take_text(char *text);

json_t *json_conversion(const mfmasim_changes *changes);

/* Sets `key` to the bits, and `key`_value to their value. */
void json_set_pattern(json_t *object, const char *key, const struct format *format, uint64_t bits);

/* Prints the report, as JSON or by the template, and releases it. */
void report_print(json_t *report, bool as_json, const char *template);

/* For a list that may be long or slow: JSON keeps the item in `list`, and text prints it now. */
void report_add(json_t *list, json_t *item, bool as_json, const char *template);

#endif
