#include "teach/explain/prose.h"

#include <stdarg.h>
#include <string.h>

/* Breaks at a blank, or else after a comma of a long unit name. */
static int line_length(const char *text, int room)
{
    if (strlen(text) <= (size_t)room)
        return (int)strlen(text);
    for (int i = room; i > 0; i--) {
        if (text[i] == ' ')
            return i;
    }
    for (int i = room; i > 0; i--) {
        if (text[i - 1] == ',')
            return i;
    }
    return room;
}

void prose_write(FILE *out, int first, int rest, const char *format, ...)
{
    char paragraph[2048];
    va_list arguments;
    int indent = first;

    va_start(arguments, format);
    vsnprintf(paragraph, sizeof paragraph, format, arguments);
    va_end(arguments);
    for (const char *text = paragraph; *text; text += *text == ' ', indent = rest) {
        const int length = line_length(text, PAGE_COLUMNS - indent);

        fprintf(out, "%*s%.*s\n", indent, "", length, text);
        text += length;
    }
}
