#include "explore/diff/diff.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/memory.h"
#include "explore/diff/sample.h"
#include "files/row.h"

enum { SAMPLE_PRODUCTS = 1 << 21, FEWEST_ELEMENTS = 16 };

static void record_worst(struct side_report *report, const struct mfmasim_unit *unit,
                         const struct operands *in, size_t index, bool as_vector)
{
    const size_t k = in->a.cols;
    uint64_t *a = allocate(2 * k, sizeof *a);
    struct row row = {unit, .in = element_dot(in, index, a)};

    row.d.bits = report->worst_bits = dot_row(unit, &row.in);

    if (as_vector && k <= LONGEST_ROW) {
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

    report->accuracy =
        accuracy_of(values, product->exact, product_size(product), side_format(side, product));
    side_operands(side, product, &in, report->changes);

    /* A vector has no kernel around it, and no place in a product, which decides its random bits.
     */
    const bool as_vector = side_is_plain(&diff->sides[0], product) &&
                           side_is_plain(&diff->sides[1], product) &&
                           !unit_is_stochastic(&diff->sides[0].plan.unit) &&
                           !unit_is_stochastic(&diff->sides[1].plan.unit);

    if (diff->disagreement.differ && !side_is_plain(side, product))
        report->worst_bits = encode((struct format[]){format_storage(side_format(side, product))},
                                    values[diff->disagreement.worst], ROUND_RNE, &(unsigned){0});
    else if (diff->disagreement.differ)
        record_worst(report, &side->plan.unit, &in, diff->disagreement.worst, as_vector);
    operands_free(&in);
    if (diff->observed.d.data)
        report->likeness = observed_compare(&diff->observed, side, product, values);
    report->fit = (struct fit){*side, .likeness = report->likeness};
}

static void fit_side(struct diff *diff, int s, const double *values)
{
    struct side_report *report = &diff->report[s];
    struct fitting fitting = {&diff->observed, &diff->product, values, .seed = diff->seed};

    for (const mfmasim_changes *it = report->changes; it < report->changes + 3; it++)
        fitting.rounds |= it->rounded || it->overflowed || it->vanished;
    console_progress(-1, "trying kernels around %s", diff->sides[s].plan.unit.name);
    fit_find(&report->fit, &fitting);
}

static void explain(struct diff *diff, const double *x, const double *y)
{
    const struct product *product = &diff->product;
    const struct sampling how = {
        (size_t)max_int((int)(SAMPLE_PRODUCTS / product->k), FEWEST_ELEMENTS), x, y,
        diff->disagreement.worst, diff->seed};
    struct product sample;

    console_progress(-1, "switching causes off");
    free(sample_take(&sample, product, &how));
    diff->sample_rows = sample.m;
    diff->sample_cols = sample.n;
    causes_find(&diff->findings, diff->sides, &sample);
    console_progress(-1, "trying remedies");
    remedy_find(&diff->remedy, &diff->findings, diff->sides, product, &sample,
                gap_to_exact(product, x) + gap_to_exact(product, y), &diff->disagreement);
    product_free(&sample);
}

void diff_analyse(struct diff *diff)
{
    struct product *product = &diff->product;
    double *values[2];

    console_progress(-1, "computing the exact product");
    product_prepare(product, max_int(side_format(&diff->sides[0], product)->frac_bits,
                                     side_format(&diff->sides[1], product)->frac_bits));
    for (size_t i = 0; i < product_size(product); i++)
        diff->undefined += isnan(product->exact[i]) != 0;
    for (int s = 0; s < 2; s++) {
        console_progress(-1, "running %s", diff->sides[s].plan.unit.name);
        values[s] = side_run(&diff->sides[s], product);
    }
    diff->disagreement = disagreement_of(product, values[0], values[1]);
    for (int s = 0; s < 2; s++)
        examine_side(diff, s, values[s]);
    for (int s = 0; s < 2 && diff->report[0].likeness.differ && diff->report[1].likeness.differ;
         s++)
        fit_side(diff, s, values[s]);
    if (diff->disagreement.differ)
        explain(diff, values[0], values[1]);
    console_clear();
    free(values[0]);
    free(values[1]);
}

void diff_free(struct diff *diff)
{
    product_free(&diff->product);
    tensor_free(&diff->observed.d);
    for (int s = 0; s < 2; s++) {
        free(diff->report[s].worst_vector);
        free(diff->report[s].fit.arrangement.source);
    }
}
