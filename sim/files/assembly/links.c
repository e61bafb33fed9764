/* Where branches go: by label in a source file, and by address in a disassembly. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "files/assembly/assembly.h"

/* The length of a local label's number, as in "1:", "1b" or "1f". */
static size_t leading_digits(const char *name)
{
    return strspn(name, "0123456789");
}

/* Maps each name to the labels that have it, in order. Only a number may be used again. */
static bool index_labels(const struct assembly *assembly, json_t *index, struct message *error)
{
    for (size_t i = 0; i < assembly->labels; i++) {
        const struct label *label = &assembly->label[i];
        json_t *namesakes = json_object_get(index, label->name);

        if (namesakes && label->name[leading_digits(label->name)]) {
            const json_int_t first = json_integer_value(json_array_get(namesakes, 0));

            fail(error, "the label '%.80s' is also on %s", label->name,
                 position_text(&assembly->label[first].at, &label->at).text);
            return position_blame(&label->at, error);
        }
        if (!namesakes) {
            namesakes = json_array();
            json_object_set_new_nocheck(index, label->name, namesakes);
        }
        json_array_append_new(namesakes, json_integer((json_int_t)i));
    }
    return true;
}

static size_t marked_line(const struct assembly *assembly, const json_t *namesakes, size_t which)
{
    const json_t *label = json_array_get(namesakes, which);

    return label ? assembly->label[json_integer_value(label)].before : NOWHERE;
}

static size_t labelled_target(const struct assembly *assembly, const json_t *index, size_t branch)
{
    const char *name = operands_of(assembly->line[branch].text);
    const size_t digits = leading_digits(name);
    const bool backward = strcmp(name + digits, "b") == 0;

    if (!digits || (!backward && strcmp(name + digits, "f") != 0))
        return marked_line(assembly, json_object_get(index, name), 0);

    const json_t *namesakes = json_object_getn(index, name, digits);
    size_t passed = 0;

    for (size_t end = json_array_size(namesakes); passed < end;) {
        const size_t middle = passed + (end - passed) / 2;

        if (marked_line(assembly, namesakes, middle) <= branch)
            passed = middle + 1;
        else
            end = middle;
    }
    return marked_line(assembly, namesakes, passed - backward);
}

/* The lines of a listing whose addresses rise. They start again with each section. */
struct stretch {
    size_t first, end;
};

static struct stretch stretch_from(const struct assembly *assembly, size_t first)
{
    size_t end = first + 1;

    while (end < assembly->lines && assembly->line[end].address > assembly->line[end - 1].address)
        end++;
    return (struct stretch){first, end};
}

static int compare_address(const void *key, const void *line)
{
    const uint64_t x = *(const uint64_t *)key, y = ((const struct assembly_line *)line)->address;

    return (x > y) - (x < y);
}

/* A branch holds a signed count of words from the next instruction. One past the last is the end.
 */
static size_t listed_target(const struct assembly *assembly, struct stretch stretch, size_t branch)
{
    const struct assembly_line *line = &assembly->line[branch];
    const uint64_t address = line->address + 4 * (uint64_t)(1 + (int16_t)line->first_word);
    const struct assembly_line *target =
        bsearch(&address, assembly->line + stretch.first, stretch.end - stretch.first, sizeof *line,
                compare_address);

    if (target)
        return (size_t)(target - assembly->line);
    return address - assembly->line[stretch.end - 1].address - 1 < 8 ? assembly->lines : NOWHERE;
}

bool assembly_link(struct assembly *assembly, struct message *error)
{
    json_t *index = json_object();
    const bool ok = index_labels(assembly, index, error);
    struct stretch stretch = {0};

    for (size_t i = 0; ok && i < assembly->lines; i++) {
        struct assembly_line *line = &assembly->line[i];

        if (i == stretch.end)
            stretch = stretch_from(assembly, i);
        line->target = !is_branch(line->text) ? NOWHERE
                       : line->listed         ? listed_target(assembly, stretch, i)
                                              : labelled_target(assembly, index, i);
    }
    json_decref(index);
    return ok;
}
