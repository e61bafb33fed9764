#include "cli/diff.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/memory.h"
#include "cli/operand_options.h"
#include "explore/diff/sample.h"
#include "files/row.h"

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

static void record_worst(struct side_report *report, const struct mfmasim_unit *unit,
                         const struct operands *in, size_t index)
{
    const size_t k = in->a.cols;
    uint64_t *a = allocate(2 * k, sizeof *a);
    struct row row = {unit, .in = element_dot(in, index, a)};

    row.d.bits = report->worst_bits = dot_row(unit, &row.in);

    if (k <= LONGEST_ROW) {
        char *line = row_text(&row);

        report->worst_vector = text_of("unit: %s\n%s\n", unit->name, line);
        free(line);
    }
    free(a);
}

static void examine_side(struct diff *diff, int s, const double *values)
{
    const struct product *product = &diff->product;
    const struct side *side = &diff->sides[s];
    struct side_report *report = &diff->report[s];
    struct operands in;

    report->accuracy = accuracy_of(values, product->exact, product_size(product), &side->unit.out);
    side_operands(side, product, &in, report->changes);
    if (diff->disagreement.differ)
        record_worst(report, &side->unit, &in, diff->disagreement.worst);
    operands_free(&in);
    if (diff->observed.d.data)
        report->likeness = observed_compare(&diff->observed, side, product, values);
}

static void explain(struct diff *diff, const double *x, const double *y)
{
    const struct product *product = &diff->product;
    struct product sample;

    console_progress(-1, "switching causes off");
    sample_take(&sample, product, x, y, diff->disagreement.worst, diff->seed);
    diff->sample_rows = sample.m;
    diff->sample_cols = sample.n;
    causes_find(&diff->findings, diff->sides, &sample);
    console_progress(-1, "trying remedies");
    remedy_find(&diff->remedy, &diff->findings, diff->sides, product, &sample,
                gap_to_exact(product, x) + gap_to_exact(product, y));
    product_free(&sample);
}

static void analyse(struct diff *diff)
{
    struct product *product = &diff->product;
    double *values[2];

    console_progress(-1, "computing the exact product");
    product_prepare(product,
                    max_int(diff->sides[0].unit.out.frac_bits, diff->sides[1].unit.out.frac_bits));
    for (size_t i = 0; i < product_size(product); i++)
        diff->undefined += isnan(product->exact[i]) != 0;
    for (int s = 0; s < 2; s++) {
        console_progress(-1, "running %s", diff->sides[s].unit.name);
        values[s] = side_run(&diff->sides[s], product);
    }
    diff->disagreement = disagreement_of(product, values[0], values[1]);
    for (int s = 0; s < 2; s++)
        examine_side(diff, s, values[s]);
    if (diff->disagreement.differ)
        explain(diff, values[0], values[1]);
    console_clear();
    free(values[0]);
    free(values[1]);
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
        analyse(&diff);
        (request.as_json ? diff_print_json : diff_print_text)(&diff);
        status = diff.report[0].likeness.differ && diff.report[1].likeness.differ ? STATUS_MISMATCH
                                                                                  : STATUS_OK;
    }
    product_free(&diff.product);
    tensor_free(&diff.observed.d);
    free(diff.report[0].worst_vector);
    free(diff.report[1].worst_vector);
    return status;
}

const struct command diff_command = {"diff", "show where and why two units disagree on a product",
                                     "UNIT UNIT A B [--c C] [--observed D]",
                                     "mi250x.f16 h100.f16 a.npy b.npy", run};
