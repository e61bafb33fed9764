#include "explore/synth/shared.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/synth/tools.h"
#include "timing/pipeline.h"

/* A + after an = is the sign of a key's value. */
static size_t first_name_length(const char *names)
{
    size_t length = 0;

    while (names[length] && (names[length] != '+' || (length && names[length - 1] == '=')))
        length++;
    return length;
}

bool names_a_sharing(const char *name)
{
    return name[first_name_length(name)] == '+';
}

/* The parameter of mfma_shared_dot that lists this one of mfma_dot, or NULL if all share it. */
static const char *list_of(const struct rtl_parameter *parameter)
{
    static const char *const lists[][2] = {
        {"AFormat", "AFormats"}, {"BFormat", "BFormats"}, {"Block", "Blocks"}};

    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (strcmp(parameter->name, lists[i][0]) == 0)
            return lists[i][1];
    }
    return NULL;
}

static bool check_member(const struct mfmasim_unit *unit, const struct mfmasim_unit *first,
                         struct message *error)
{
    if (!unit_fits_mfma_dot(unit) || unit->family == FAMILY_INTEGER)
        return fail(error,
                    "%s cannot share a datapath: that is for floating-point units without an inner "
                    "accumulator or stochastic rounding",
                    unit->name);

    const struct rtl_parameters own = rtl_parameters_of(unit), wanted = rtl_parameters_of(first);

    for (int i = 0; i < own.count; i++) {
        if (own.item[i].value != wanted.item[i].value && !list_of(&own.item[i]))
            return fail(error,
                        "%s and %s differ in %s; units that share a datapath may differ only in a, "
                        "b and block",
                        first->name, unit->name, own.item[i].key->name);
    }
    return true;
}

bool sharing_parse(const char *name, struct sharing *sharing, struct message *error)
{
    sharing->count = 0;
    for (const char *rest = name;; rest++) {
        if (sharing->count == MAX_MEMBERS)
            return fail(error, "at most %d units can share a datapath", MAX_MEMBERS);

        const size_t length = first_name_length(rest);
        struct mfmasim_unit *unit = &sharing->member[sharing->count++];
        char *one = text_of("%.*s", (int)length, rest);
        const bool ok = (length || fail(error, "%s needs a unit on each side of every +", name)) &&
                        unit_parse(one, unit, error) && check_member(unit, sharing->member, error);

        free(one);
        rest += length;
        if (!ok || !*rest)
            return ok;
    }
}

/* mfma_dot's parameters are in the order of the fields of Unit. The last word comes first. */
static void write_settings(FILE *script, const struct sharing *sharing)
{
    const struct rtl_parameters first = rtl_parameters_of(sharing->member);

    fprintf(script, " -set Count %d -set Unit %d'h", sharing->count, 32 * first.count);
    for (int i = first.count - 1; i >= 0; i--)
        fprintf(script, "%08x", (unsigned)first.item[i].value);
    for (int i = 0; i < first.count; i++) {
        if (!list_of(&first.item[i]))
            continue;
        fprintf(script, " -set %s %d'h", list_of(&first.item[i]), 32 * MAX_MEMBERS);
        for (int m = sharing->count - 1; m >= 0; m--)
            fprintf(script, "%08x", (unsigned)rtl_parameters_of(&sharing->member[m]).item[i].value);
    }
}

bool sharing_cost(const struct flow *flow, const struct sharing *sharing, struct cost *cost,
                  struct message *error)
{
    static const char top[] = "mfma_shared_dot";
    const struct toolbox *toolbox = flow_toolbox(flow);
    struct text_stream text;
    FILE *script = text_begin(&text);

    fputs("read_verilog -sv -defer", script);
    for (size_t i = 0; i < toolbox->sources.names.count; i++)
        fprintf(script, " %s", toolbox->sources.names.item[i]);
    fputs("\nchparam", script);
    write_settings(script, sharing);
    fprintf(script, " %s\nscript %s.ys\n", top, target_names[toolbox->target]);

    struct circuit circuit = {top, text_end(&text)};
    const bool ok = flow_circuit_cost(flow, &circuit, cost, error);

    circuit_free(&circuit);
    return ok || fail_at(error, "cannot synthesize the shared unit: ");
}
