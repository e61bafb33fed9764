#include "teach/playground/writer.h"

#include <stdbool.h>

void web_string(FILE *out, const char *name, const char *text)
{
    fprintf(out, "\"%s\":\"", name);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(out, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, out);
    }
    fputs("\",", out);
}

void web_drop_last_commas(char *json)
{
    bool quoted = false;
    char *kept = json;

    for (const char *next = json; *next; next++) {
        quoted ^= *next == '"';
        if (quoted || *next != ',' || (next[1] != ']' && next[1] != '}'))
            *kept++ = *next;
    }
    *kept = '\0';
}
