#include "cli/diff_report.h"
#include "cli/operand_options.h"

struct request {
    struct operand_options operands;
    char *observed, *observed_format, *observed_cast, *threads, *seed;
    int same_bytes, as_json;
};

static bool load(struct diff *diff, const struct request *request, const struct strings *arguments,
                 struct message *error)
{
    struct product *product = &diff->product;

    if (!request->observed && (request->observed_format || request->observed_cast))
        return fail(error, "--observed-format and --observed-cast need --observed");
    if (!option_threads(request->threads, &product->threads, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &diff->seed, error) ||
        !unit_parse(arguments->item[0], &diff->sides[0].unit, error) ||
        !unit_parse(arguments->item[1], &diff->sides[1].unit, error) ||
        !operands_read(&product->stored, arguments->item[2], arguments->item[3], &request->operands,
                       error))
        return false;
    for (int s = 0; s < 2; s++) {
        struct mfmasim_plan plan;

        plan_init(&plan, &diff->sides[s].unit);
        if (!operands_suit(&product->stored, &plan, error))
            return false;
    }
    product->options = &request->operands;
    diff->sides[0].same_bytes = diff->sides[1].same_bytes = request->same_bytes;
    if (request->same_bytes && !side_can_misread(&diff->sides[0], product) &&
        !side_can_misread(&diff->sides[1], product))
        return fail(error, "--same-bytes needs A or B stored in one fp8 encoding, and a unit that "
                           "reads the other");
    return !request->observed ||
           observed_read(&diff->observed, request->observed, request->observed_format,
                         request->observed_cast, &product->stored, error);
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        OPERAND_OPTIONS(request.operands),
        FLAG_OPTION("same-bytes", &request.same_bytes,
                    "give both units the stored fp8 bytes, without converting them"),
        VALUE_OPTION("observed", &request.observed, "D", "a result to compare with both units'"),
        VALUE_OPTION("observed-format", &request.observed_format, "FORMAT",
                     "the format of raw bits in D's file"),
        VALUE_OPTION("observed-cast", &request.observed_cast, "FORMAT",
                     "what D was cast to, if its file is wider"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        VALUE_OPTION("seed", &request.seed, "S", "for the sample of a large product (default 1)"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct diff diff = {.seed = 1};
    int status = STATUS_ERROR;

    command_parse(call, options, 4, 4);
    if (load(&diff, &request, &call->arguments, error)) {
        diff_analyse(&diff);
        diff_print(&diff, request.as_json);
        status = diff.report[0].likeness.differ && diff.report[1].likeness.differ ? STATUS_MISMATCH
                                                                                  : STATUS_OK;
    }
    diff_free(&diff);
    return status;
}

const struct command diff_command = {"diff", "show where and why two units disagree on a product",
                                     "UNIT UNIT A B [--c C] [--observed D]",
                                     "mi250x.f16 h100.f16 a.npy b.npy", run};
