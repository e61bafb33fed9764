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
                    "accumulator, stochastic rounding or scales",
                    unit->name);

    if (unit->widen || (unit->group_by == GROUP_BY_RUN && unit->block != first->block))
        return fail(error, "%s cannot share a datapath: %s", unit->name,
                    unit->widen ? "widen=1 needs formats that are fixed"
                                : "with group_by=run, the blocks must be equal");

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

/* An expression for Unit that names its fields, since only mfma_pkg knows their numbers. */
static void write_unit(FILE *file, const struct rtl_parameters *parameters)
{
    for (int i = 0; i < parameters->count; i++)
        fputs(parameters->item[i].implied ? "" : "mfma_pkg::set(", file);
    fputs("mfma_pkg::DefaultUnit", file);
    for (const struct rtl_parameter *each = parameters->item;
         each < parameters->item + parameters->count; each++) {
        if (!each->implied)
            fprintf(file, ", mfma_pkg::%s, %d)", each->name, each->value);
    }
}

/* A module that only gives mfma_shared_dot its parameters. */
static void write_top(FILE *file, const char *top, const struct sharing *sharing)
{
    const struct rtl_parameters first = rtl_parameters_of(sharing->member);
    int a_bits = 0, b_bits = 0;

    for (const struct mfmasim_unit *unit = sharing->member; unit < sharing->member + sharing->count;
         unit++) {
        a_bits = max_int(a_bits, unit->block * format_width(&unit->a));
        b_bits = max_int(b_bits, unit->block * format_width(&unit->b));
    }

    const int c_bits = format_width(&sharing->member->out);

    fprintf(file,
            "module %s (input clk_i, rst_ni, valid_i, ready_i, output ready_o, valid_o,\n"
            "input [%d:0] member_i, input [%d:0] a_i, input [%d:0] b_i, input [%d:0] c_i,\n"
            "input [7:0] scale_a_i, scale_b_i, output [%d:0] d_o);\nmfma_shared_dot #(.Count(%d), "
            ".Unit(",
            top, sharing->count - 1, a_bits - 1, b_bits - 1, c_bits - 1, c_bits - 1,
            sharing->count);
    write_unit(file, &first);
    for (int i = 0; i < first.count; i++) {
        if (!list_of(&first.item[i]))
            continue;
        fprintf(file, "),\n.%s(%d'h", list_of(&first.item[i]), 32 * MAX_MEMBERS);
        for (int m = sharing->count - 1; m >= 0; m--)
            fprintf(file, "%08x", (unsigned)rtl_parameters_of(&sharing->member[m]).item[i].value);
    }
    fputs(")) u_dot (.*);\nendmodule\n", file);
}

bool sharing_cost(const struct flow *flow, const struct sharing *sharing, struct cost *cost,
                  struct message *error)
{
    static const char top[] = "mfma_shared_top";
    const struct toolbox *toolbox = flow_toolbox(flow);
    struct text_stream text;
    FILE *script = text_begin(&text);

    fputs("read_verilog -sv -defer", script);
    for (size_t i = 0; i < toolbox->sources.names.count; i++)
        fprintf(script, " %s", toolbox->sources.names.item[i]);
    fputs("\nread_verilog -sv -defer <<END\n", script);
    write_top(script, top, sharing);
    fprintf(script, "END\nscript %s.ys\n", target_names[toolbox->target]);

    struct circuit circuit = {top, text_end(&text)};
    const bool ok = flow_circuit_cost(flow, &circuit, cost, error);

    circuit_free(&circuit);
    return ok || fail_at(error, "cannot synthesize the shared unit: ");
}
