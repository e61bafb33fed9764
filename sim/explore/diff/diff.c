#include "explore/diff/diff.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/memory.h"
#include "explore/diff/sample.h"
#include "files/row.h"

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

    const bool scaled_around[2] = {side_scales_around(&diff->sides[0], product),
                                   side_scales_around(&diff->sides[1], product)};

    /* A vector has no f32 scales, and no place in a product, which decides its random bits. */
    const bool as_vector = !scaled_around[0] && !scaled_around[1] &&
                           !unit_is_stochastic(&diff->sides[0].unit) &&
                           !unit_is_stochastic(&diff->sides[1].unit);

    if (diff->disagreement.differ && scaled_around[s])
        report->worst_bits =
            encode(&f32_format, values[diff->disagreement.worst], ROUND_RNE, &(unsigned){0});
    else if (diff->disagreement.differ)
        record_worst(report, &side->unit, &in, diff->disagreement.worst, as_vector);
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

void diff_free(struct diff *diff)
{
    product_free(&diff->product);
    tensor_free(&diff->observed.d);
    free(diff->report[0].worst_vector);
    free(diff->report[1].worst_vector);
}
