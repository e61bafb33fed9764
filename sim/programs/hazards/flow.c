#include "programs/hazards/flow.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

/* The length of a local label's number, as in "1:", "1b" or "1f". */
static size_t leading_digits(const char *name)
{
    return strspn(name, "0123456789");
}

static const char *operand_of(const struct source_line *line)
{
    const char *operand = line->text + symbol_length(line->text);

    return operand + strspn(operand, " \t");
}

/* Maps each name to the labels that have it, in order. Only a number may be used again. */
static bool index_labels(const struct source *source, json_t *index, struct message *error)
{
    for (size_t i = 0; i < source->labels; i++) {
        const struct source_label *label = &source->label[i];
        json_t *namesakes = json_object_get(index, label->name);

        if (namesakes && label->name[leading_digits(label->name)]) {
            fail(error, "the label %.80s is on line %" PRIu64 " already; check one file at a time",
                 label->name,
                 source->label[json_integer_value(json_array_get(namesakes, 0))].number);
            return source_blame(source, label->number, error);
        }
        if (!namesakes) {
            namesakes = json_array();
            json_object_set_new_nocheck(index, label->name, namesakes);
        }
        json_array_append_new(namesakes, json_integer((json_int_t)i));
    }
    return true;
}

static size_t marked_line(const struct source *source, const json_t *namesakes, size_t which)
{
    const json_t *label = json_array_get(namesakes, which);

    return label ? source->label[json_integer_value(label)].before : NOWHERE;
}

static size_t labelled_target(const struct source *source, const json_t *index, size_t branch)
{
    const char *name = operand_of(&source->line[branch]);
    const size_t digits = leading_digits(name);
    const bool backward = strcmp(name + digits, "b") == 0;

    if (!digits)
        return marked_line(source, json_object_get(index, name), 0);
    if (!backward && strcmp(name + digits, "f") != 0)
        return NOWHERE;

    const json_t *namesakes = json_object_getn(index, name, digits);
    size_t passed = 0;

    for (size_t end = json_array_size(namesakes); passed < end;) {
        const size_t middle = passed + (end - passed) / 2;

        if (marked_line(source, namesakes, middle) <= branch)
            passed = middle + 1;
        else
            end = middle;
    }
    return marked_line(source, namesakes, passed - backward);
}

/* The lines of a listing whose addresses rise. They start again with each section. */
struct stretch {
    size_t first, end;
};

static struct stretch stretch_from(const struct source *source, size_t first)
{
    size_t end = first + 1;

    while (end < source->lines && source->line[end].address > source->line[end - 1].address)
        end++;
    return (struct stretch){first, end};
}

static int compare_address(const void *key, const void *line)
{
    const uint64_t x = *(const uint64_t *)key, y = ((const struct source_line *)line)->address;

    return (x > y) - (x < y);
}

/* A branch holds a signed count of words from the next instruction. */
static size_t listed_target(const struct source *source, struct stretch stretch, size_t branch)
{
    const struct source_line *line = &source->line[branch];
    const uint64_t address = line->address + 4 * (uint64_t)(1 + (int16_t)line->first_word);
    const struct source_line *target =
        bsearch(&address, source->line + stretch.first, stretch.end - stretch.first, sizeof *line,
                compare_address);

    return target ? (size_t)(target - source->line) : NOWHERE;
}

static void link_branches(struct flow *flow, const json_t *index)
{
    const struct source *source = flow->source;
    struct stretch stretch = {0};

    for (size_t i = 0; i < source->lines; i++) {
        struct flow_node *node = &flow->node[i];

        if (i == stretch.end)
            stretch = stretch_from(source, i);
        node->target = NOWHERE;
        if (!node->meaning.branches)
            continue;
        node->target = source->line[i].listed ? listed_target(source, stretch, i)
                                              : labelled_target(source, index, i);
        if (node->target == NOWHERE)
            node->meaning.unknown = "its target is not in the file, and is not followed";
        else if (node->target < source->lines)
            flow->node[node->target].is_target = true;
    }
}

bool flow_build(struct flow *flow, const struct source *source, const struct mfmasim_isa *isa,
                struct message *error)
{
    *flow = (struct flow){source, isa->arch, allocate(source->lines, sizeof *flow->node)};
    for (size_t i = 0; i < source->lines; i++) {
        if (!classify_line(isa, source->line[i].text, &flow->node[i].meaning, error))
            return source_blame(source, source->line[i].number, error);
    }

    json_t *index = json_object();
    const bool good = index_labels(source, index, error);

    if (good)
        link_branches(flow, index);
    json_decref(index);
    return good;
}

static bool refuse_target(const char *name, struct message *error)
{
    return fail(error,
                "there are no rules for %.40s, only for gfx908 (CDNA1), gfx90a (CDNA2) and gfx942 "
                "(CDNA3)",
                name);
}

bool flow_choose_isa(struct mfmasim_isa *isa, const struct source *source, const char *option,
                     struct message *error)
{
    if (option && !isa_init(isa, option, error))
        return strncasecmp(option, "gfx", 3) == 0 && refuse_target(option, error);
    if (!source->target[0])
        return option || fail(error,
                              "%s names no target in an .amdgcn_target line; give --arch gfx908, "
                              "gfx90a or gfx942",
                              source->name);

    const struct architecture *asked = isa->arch;

    if (!isa_init(isa, source->target, error))
        refuse_target(source->target, error);
    else if (option && isa->arch != asked)
        fail(error, "the file is for %s, not %.40s; leave out --arch", source->target, option);
    else
        return true;
    return source_blame(source, source->target_line, error);
}
