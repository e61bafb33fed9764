#include "teach/playground/units.h"

#include "teach/playground/writer.h"

void web_catalogue(FILE *out)
{
    fputs("\"presets\":[", out);
    for (size_t i = 0; preset_listed_at(i); i++)
        fprintf(out, "\"%s\",", preset_listed_at(i)->name);
    fputs("],\"formats\":[", out);
    for (size_t i = 0; format_at(i); i++)
        fprintf(out, "\"%s\",", format_at(i)->name);
    fprintf(out, "],\"products\":%d", MAX_BLOCK);
}

static void write_key(FILE *out, const struct key *key, const struct mfmasim_unit *unit)
{
    static const char *const types[] = {
        [KEY_FORMAT] = "format",          [KEY_CHOICE] = "choice",
        [KEY_NUMBER] = "number",          [KEY_OPTIONAL_NUMBER] = "optional",
        [KEY_OPTIONAL_FORMAT] = "format", [KEY_WORD] = "text",
    };
    enum { LONGEST_SLIDER = 2000 };
    char value[KEY_TEXT_SIZE];

    fputc('{', out);
    web_string(out, "name", key->name);
    web_string(out, "type", key->max - key->min > LONGEST_SLIDER ? "text" : types[key->type]);
    web_string(out, "value", key_text(key, unit, value));
    fprintf(out, "\"min\":%d,\"max\":%d,\"choices\":[", key->min, key->max);
    for (int i = 0; key->choices && i <= key->max; i++)
        fprintf(out, "\"%s\",", key->choices[i]);
    fputs("]},", out);
}

void web_unit(FILE *out, const struct mfmasim_unit *unit)
{
    web_string(out, "name", unit->name);
    web_string(out, "preset", unit->preset->name);
    web_string(out, "family", family_names[unit->family]);
    fprintf(out, "\"span\":%zu,\"keys\":[", unit_scale_span(unit));
    for (int i = 0; i < KEYS; i++) {
        if (key_applies(&keys[i], unit->family))
            write_key(out, &keys[i], unit);
    }
    fputc(']', out);
}
