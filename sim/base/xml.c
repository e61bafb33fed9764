#include "base/xml.h"

#include <jansson.h>
#include <string.h>

void xml_write_text(FILE *file, const char *text)
{
    json_t *as_utf8 = json_string(text);

    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if ((*c < ' ' && !strchr("\t\n", *c)) || (*c > '~' && !as_utf8))
            putc('?', file);
        else if (strchr("<>&\"", *c))
            fprintf(file, "&#%d;", *c);
        else
            putc(*c, file);
    }
    json_decref(as_utf8);
}
