/* The parts of an assembly. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "files/assembly/assembly.h"

struct message position_text(const struct position *at, const struct position *from)
{
    const bool same = strcmp(at->file, from->file) == 0;
    struct message words;

    fail(&words, "line %" PRIu64 "%s%s", at->line, same ? "" : " of ", same ? "" : at->file);
    return words;
}

bool position_blame(const struct position *at, struct message *error)
{
    return fail_at(error, "%s:%" PRIu64 ": ", at->file, at->line);
}

size_t symbol_length(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.$", text[length])))
        length++;
    return length;
}

const char *operands_of(const char *text)
{
    text += symbol_length(text);
    return text + strspn(text, " \t");
}

bool is_branch(const char *text)
{
    return strncasecmp(text, "s_branch", 8) == 0 || strncasecmp(text, "s_cbranch_", 10) == 0;
}

void assembly_empty(struct assembly *assembly)
{
    for (size_t i = 0; i < assembly->lines; i++) {
        free(assembly->line[i].text);
        free(assembly->line[i].typed);
    }
    for (size_t i = 0; i < assembly->labels; i++)
        free(assembly->label[i].name);
    free(assembly->line);
    free(assembly->label);
    *assembly = (struct assembly){assembly->files, .is_object = assembly->is_object};
}

void assembly_free(struct assembly *assembly)
{
    assembly_empty(assembly);
    strings_free(&assembly->files);
}
