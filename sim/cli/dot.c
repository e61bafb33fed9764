#include "arith/dot.h"
#include "base/number.h"
#include "cli/dot_operands.h"

static int run(struct call *call, struct message *error)
{
    struct typed_operands typed = {0};
    int as_json = 0;
    struct poptOption options[] = {
        TYPED_OPERAND_OPTIONS(typed),
        FLAG_OPTION("json", &as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct dot_operands in = {0};
    struct mfmasim_unit unit;
    const bool ok = unit_parse(command_parse(call, options, 1, 1)[0], &unit, error) &&
                    dot_operands_read(&unit, &typed, &in, error);

    if (ok) {
        const uint64_t d = dot_row(&unit, &in.dot);

        report_print(json_pack("{ss ss ss}", "unit", unit.name, "bits",
                               bits_text(&unit.out, d).text, "value",
                               value_text(&unit.out, d).text),
                     as_json, "{bits} {value}\n");
    }
    dot_operands_free(&in);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command dot_command = {
    "dot", "compute one dot product, and print the result's bits and value",
    "UNIT --a X,... --b X,... [--c X]", "cdna3.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10", run};
