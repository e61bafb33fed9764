#include "arith/dot.h"
#include "base/number.h"
#include "cli/dot_operands.h"

struct request {
    struct typed_operands typed;
    int as_json;
};

static void print_result(const struct mfmasim_unit *unit, uint64_t d, bool as_json)
{
    const struct number_text bits = bits_text(&unit->out, d), value = value_text(&unit->out, d);

    if (as_json)
        json_print(
            json_pack("{ss ss ss}", "unit", unit->name, "bits", bits.text, "value", value.text));
    else
        printf("%s %s\n", bits.text, value.text);
}

static bool compute(const char *unit_name, const struct request *request, struct message *error)
{
    struct dot_operands in = {0};
    struct mfmasim_unit unit;
    const bool ok = unit_parse(unit_name, &unit, error) &&
                    dot_operands_read(&unit, &request->typed, &in, error);

    if (ok)
        print_result(&unit, dot_row(&unit, &in.dot), request->as_json);
    dot_operands_free(&in);
    return ok;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        TYPED_OPERAND_OPTIONS(request.typed),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 1, 1);

    const bool ok = compute(call->arguments.item[0], &request, error);

    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command dot_command = {
    "dot", "compute one dot product, and print the result's bits and value",
    "UNIT --a X,... --b X,... [--c X]", "cdna3.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10", run};
