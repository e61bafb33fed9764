#include "explore/export/verilog.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool in_identifier(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 && !in_identifier(text[strlen(word)]);
}

bool verilog_mentions(const char *text, const char *identifier)
{
    while (*text) {
        if (starts_with_word(text, identifier))
            return true;
        if (strncmp(text, "//", 2) == 0)
            text += strcspn(text, "\n");
        else if (!in_identifier(*text))
            text++;
        else
            while (in_identifier(*text))
                text++;
    }
    return false;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* If `line` opens an `ifdef of the macro that has no other branch, the line after its `endif. */
static const char *after_conditional(const char *line, const char *macro)
{
    int depth = 0;

    line = skip_blanks(line);
    if (!starts_with_word(line, "`ifdef") ||
        !starts_with_word(skip_blanks(line + strlen("`ifdef")), macro))
        return NULL;
    for (; *line; line = skip_blanks(next_line(line))) {
        if (starts_with_word(line, "`ifdef") || starts_with_word(line, "`ifndef"))
            depth++;
        else if (starts_with_word(line, "`endif") && --depth == 0)
            return next_line(line);
        else if (depth == 1 &&
                 (starts_with_word(line, "`else") || starts_with_word(line, "`elsif")))
            break;
    }
    return NULL;
}

char *verilog_without(const char *text, const char *macro)
{
    char *kept = allocate(strlen(text) + 1, 1), *end = kept;

    while (*text) {
        /* The blank line that sets a section apart goes with it. */
        const char *after = after_conditional(text + (*text == '\n'), macro);

        if (!after) {
            after = next_line(text);
            end = mempcpy(end, text, (size_t)(after - text));
        }
        text = after;
    }
    return kept;
}

bool verilog_set_default(char **text, const char *name, const char *value, struct message *error)
{
    enum { WHOLE, VALUE, COMMA, COMMENT, PARTS };
    char *pattern = text_of(
        "^[ \t]*parameter[ \t]+int[ \t]+%s[ \t]*=[ \t]*([^,/ \t]+)(,?)[ \t]*(//.*)?$", name);
    regex_t declaration;
    regmatch_t part[PARTS];

    if (regcomp(&declaration, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        out_of_memory();

    const bool found = regexec(&declaration, *text, PARTS, part, 0) == 0;

    regfree(&declaration);
    free(pattern);
    if (!found)
        return fail(error, "found no line 'parameter int %s = VALUE,' to set", name);

    /* A comment keeps its column. */
    const bool commented = part[COMMENT].rm_so >= 0;
    const int start = part[VALUE].rm_so, end = commented ? part[COMMENT].rm_so : part[WHOLE].rm_eo;
    char *field = text_of("%s%s%s", value, part[COMMA].rm_eo > part[COMMA].rm_so ? "," : "",
                          commented ? "  " : "");
    char *edited =
        text_of("%.*s%-*s%s", start, *text, commented ? end - start : 0, field, *text + end);

    free(field);
    free(*text);
    *text = edited;
    return true;
}

bool verilog_set_number(char **text, const char *name, int value, struct message *error)
{
    char *number = text_of("%d", value);
    const bool ok = verilog_set_default(text, name, number, error);

    free(number);
    return ok;
}
