#include "cli/json.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

void json_print(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(document);
}

json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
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
