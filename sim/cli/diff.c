#include "cli/diff_report.h"
#include "cli/gemm_options.h"

struct request {
    struct operand_options operands;
    struct kernel_options both, own[2];
    char *round[2], *observed, *observed_format, *observed_cast, *threads, *seed;
    int same_bytes, detail, as_json;
};

#define FIRST_HELP(text) "the same, for the first unit alone"
#define SECOND_HELP(text) "the same, for the second unit alone"

static bool read_side(struct side *side, int s, const char *name, const struct request *request,
                      struct message *error)
{
    const char *prefix = s ? "second-" : "first-";
    const bool has_c = request->operands.c;
    struct mfmasim_unit unit;
    int mode;

    if (!unit_parse(name, &unit, error))
        return false;
    plan_init(&side->plan, &unit);
    side->round = request->round[s] ? request->round[s] : request->operands.round;
    side->same_bytes = request->same_bytes;
    return option_rounding(phrase_of("--%sinput-round", prefix).text, request->round[s], &mode,
                           error) &&
           kernel_options_apply(&request->both, "", has_c, &side->plan, error) &&
           kernel_options_apply(&request->own[s], prefix, has_c, &side->plan, error);
}

static bool load(struct diff *diff, const struct request *request, const struct strings *arguments,
                 struct message *error)
{
    struct product *product = &diff->product;

    if (!request->observed && (request->observed_format || request->observed_cast))
        return fail(error, "--observed-format and --observed-cast need --observed");
    if (!option_threads(request->threads, &product->threads, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &diff->seed, error) ||
        !read_side(&diff->sides[0], 0, arguments->item[0], request, error) ||
        !read_side(&diff->sides[1], 1, arguments->item[1], request, error) ||
        !operands_read(&product->stored, arguments->item[2], arguments->item[3], &request->operands,
                       error) ||
        !side_suits(&diff->sides[0], product, error) ||
        !side_suits(&diff->sides[1], product, error))
        return false;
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
        KERNEL_OPTIONS(request.both),
        VALUE_OPTION("first-input-round", &request.round[0], "MODE", FIRST_HELP()),
        PREFIXED_KERNEL_OPTIONS("first-", request.own[0], FIRST_HELP),
        VALUE_OPTION("second-input-round", &request.round[1], "MODE", SECOND_HELP()),
        PREFIXED_KERNEL_OPTIONS("second-", request.own[1], SECOND_HELP),
        FLAG_OPTION("same-bytes", &request.same_bytes,
                    "give both units the stored fp8 bytes, without converting them"),
        VALUE_OPTION("observed", &request.observed, "D",
                     "a result to explain: which unit gives it, and with which of gemm's options"),
        VALUE_OPTION("observed-format", &request.observed_format, "FORMAT",
                     "the format of raw bits in D's file"),
        VALUE_OPTION("observed-cast", &request.observed_cast, "FORMAT",
                     "what D was cast to, if its file is wider"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        VALUE_OPTION("seed", &request.seed, "S", "for the sample of a large product (default 1)"),
        FLAG_OPTION("detail", &request.detail,
                    "show every cause in full, and vectors of any length"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct diff diff = {.seed = 1};
    int status = STATUS_ERROR;

    command_parse(call, options, 4, 4);
    if (load(&diff, &request, &call->arguments, error)) {
        diff_analyse(&diff);
        diff_print(&diff,
                   &(struct diff_files){call->arguments.item[2], call->arguments.item[3],
                                        &request.operands},
                   request.detail, request.as_json);
        status = diff.report[0].likeness.differ && diff.report[1].likeness.differ ? STATUS_MISMATCH
                                                                                  : STATUS_OK;
    }
    diff_free(&diff);
    return status;
}

const struct command diff_command = {"diff", "show where and why two units disagree on a product",
                                     "UNIT UNIT A B [--c C] [--observed D]",
                                     "mi250x.f16 h100.f16 a.npy b.npy", run};
