#include "base/report.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

json_t *json_text_only(const char *text)
{
    return json_pack("{so}", TEXT_ONLY, json_string_nocheck(text));
}

json_t *json_double(double value)
{
    const char *sign = signbit(value) ? "-" : "";

    return isfinite(value) ? json_real(value)
                           : json_pack("{ss+}", TEXT_ONLY, sign, isnan(value) ? "nan" : "inf");
}

json_t *json_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();

    return string ? string : json_text_only(text);
}

json_t *json_take_text(char *text)
{
    json_t *string = json_text(text);

    free(text);
    return string;
}

json_t *json_conversion(const mfmasim_changes *changes)
{
    return json_pack("{so so so}", "rounded", json_count(changes->rounded), "overflowed",
                     json_count(changes->overflowed), "vanished", json_count(changes->vanished));
}

void json_set_pattern(json_t *object, const char *key, const struct format *format, uint64_t bits)
{
    char *value_key = text_of("%s_value", key);

    json_object_set_new(object, key, json_string(bits_text(format, bits).text));
    json_object_set_new(object, value_key, json_string(value_text(format, bits).text));
    free(value_key);
}

/* Takes out what is for the text alone. Returns `value`, or null if it is such a thing itself. */
static json_t *strip(json_t *value)
{
    const char *key;
    json_t *member;
    void *next;

    if (json_object_get(value, TEXT_ONLY))
        return json_null();
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set(value, i, strip(json_array_get(value, i)));
    json_object_foreach_safe (value, next, key, member) {
        if (key[0] == '_')
            json_object_del(value, key);
        else
            json_object_set(value, key, strip(member));
    }
    return value;
}

void report_print(json_t *report, bool as_json, const char *template)
{
    if (as_json) {
        json_dumpf(strip(report), stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        template_write(stdout, template, report);
    }
    json_decref(report);
}

void report_add(json_t *list, json_t *item, bool as_json, const char *template)
{
    if (as_json)
        json_array_append_new(list, strip(item));
    else
        report_print(item, false, template);
}
