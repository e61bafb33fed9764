#include "programs/hazards/flow.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "programs/hazards/words.h"

struct message flow_place(const struct flow *flow, size_t node, size_t from)
{
    const struct assembly_line *line = flow->assembly->line;
    struct message words;

    if (!flow->assembly->is_object)
        return position_text(&line[node].at, &line[from].at);
    fail(&words, "offset 0x%" PRIx64, line[node].address);
    return words;
}

bool flow_blame(const struct flow *flow, size_t node, struct message *error)
{
    const struct assembly_line *line = &flow->assembly->line[node];

    return flow->assembly->is_object
               ? fail_at(error, "%s:0x%" PRIx64 ": ", line->at.file, line->address)
               : position_blame(&line->at, error);
}

/* Padding and tables lie between kernels. The first real instruction after them starts another. */
static void mark_dead(struct flow *flow)
{
    const struct assembly_line *line = flow->assembly->line;

    for (size_t i = 1; i < flow->assembly->lines; i++) {
        const struct flow_node *before = &flow->node[i - 1];
        struct flow_node *node = &flow->node[i];
        const bool is_filler = line[i].first_word == 0xbf800000 || line[i].first_word == 0 ||
                               node->meaning.doubt == DOUBT_ALL;

        node->is_dead = line[i].listed && is_filler && !node->is_target &&
                        (before->meaning.stops || before->is_dead);
    }
}

bool flow_build(struct flow *flow, struct assembly *assembly, const struct mfmasim_isa *isa,
                struct message *error)
{
    *flow =
        (struct flow){assembly, isa->arch, .node = allocate(assembly->lines, sizeof *flow->node)};
    if (!assembly_link(assembly, error))
        return false;
    for (size_t i = 0; i < assembly->lines; i++) {
        const struct assembly_line *line = &assembly->line[i];
        struct meaning *meaning = &flow->node[i].meaning;

        if (!classify_line(isa, line->text, meaning, error))
            return flow_blame(flow, i, error);
        flow->matrix_instructions += (meaning->footprint.party & BY_MATRIX) != 0;
        if (line->target < assembly->lines)
            flow->node[line->target].is_target = true;
        if (line->target == NOWHERE && is_branch(line->text)) {
            meaning->unknown = "its target is not in the file, and is not followed";
            meaning->doubt = assembly->is_object ? DOUBT_BEYOND : DOUBT_NONE; /* a fragment's end */
        }
        if (i + 1 < assembly->lines && line[1].listed && line[1].address <= line->address)
            meaning->stops = true; /* another section follows */
    }
    mark_dead(flow);
    return true;
}

static bool waive_line(struct flow *flow, const char *word, struct message *error)
{
    const struct assembly *assembly = flow->assembly;
    bool found = false;
    int64_t number;

    for (size_t i = 0; i < assembly->lines &&
                       integer_parse(word, word[1] == 'x' ? 16 : 10, 0, INT64_MAX, &number);
         i++) {
        const struct assembly_line *line = &assembly->line[i];

        if ((assembly->is_object ? line->address : line->at.main_line) == (uint64_t)number)
            found = flow->node[i].is_waived = true;
    }
    return found || fail(error, "there is no instruction at '%.40s'", word);
}

bool flow_waive(struct flow *flow, const char *list, struct message *error)
{
    char *copy = text_of("%s", list), *rest = copy;
    bool ok = true;
    int kind;

    for (const char *word; ok && (word = next_word(&rest));) {
        if (isdigit((unsigned char)*word))
            ok = waive_line(flow, word, error);
        else if ((ok = choose("a rule", word, hazard_kind_names, HAZARD_KINDS, &kind, error)))
            flow->waived_kinds |= 1U << kind;
    }
    free(copy);
    return ok || fail_at(error, "--waive: ");
}
