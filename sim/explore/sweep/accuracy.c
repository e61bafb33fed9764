#include "explore/sweep/accuracy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "arith/wide.h"
#include "base/memory.h"
#include "gemm/array.h"

struct exact {
    double high, low; /* the sum is high + low, to about 106 bits */
    double nearest;   /* in the format of the results */
    double scale;     /* the unit of error */
};

/* Returns the rounded values, for the caller to free. */
static double *round_to(struct tensor *tensor, const struct format *format, const double *values,
                        size_t rows, size_t cols, int mode, mfmasim_changes *changes)
{
    double *rounded = allocate(rows * cols, sizeof *rounded);

    tensor_create(tensor, format, rows, cols);
    for (size_t i = 0; i < rows * cols; i++) {
        unsigned events = 0;
        const uint64_t bits = workload_pattern(format, values[i], mode, &events);

        changes_count(changes, events);
        element_set(tensor->data, element_bytes(format), (ptrdiff_t)i, bits);
        rounded[i] = decode(format, bits);
    }
    return rounded;
}

/* By way of a double rounded to odd, which rounds on to any narrower format without harm. */
static double nearest_in(const struct format *format, double high, double low)
{
    unsigned events = 0;
    uint64_t bits;

    if (format_width(format) == 64)
        return high + low;
    memcpy(&bits, &high, sizeof bits);
    if (low != 0 && bits % 2 == 0)
        high = nextafter(high, copysign(INFINITY, low));
    return decode(format, encode(format, high, ROUND_RNE, &events));
}

static struct exact exact_of(const double *a, const double *b, size_t k, double c,
                             const struct format *out)
{
    struct wide sum, rounded;
    double magnitude = fabs(c);

    for (size_t i = 0; i < k; i++)
        magnitude += fabs(a[i] * b[i]);
    wide_dot(&sum, a, b, k, c);

    const double high = (double)wide_value(&sum);

    wide_dot(&rounded, NULL, NULL, 0, isfinite(high) ? high : 0);
    wide_accumulate(&sum, &rounded, true);

    const double low = (double)wide_value(&sum);

    return (struct exact){high, low, nearest_in(out, high, low), magnitude * 0x1p-24};
}

static void prepare(struct reference *reference, const struct mfmasim_unit *unit,
                    const struct workload *workload, int mode)
{
    const size_t m = workload->m, n = workload->n, k = workload->k;
    double *a = round_to(&reference->a, &unit->a, workload->a, m, k, mode, &reference->changes[0]);
    double *b = round_to(&reference->b, &unit->b, workload->b, n, k, mode, &reference->changes[1]);
    double *c =
        round_to(&reference->c, &unit->out, workload->c, 1, m * n, mode, &reference->changes[2]);

    reference->exact = allocate(m * n, sizeof *reference->exact);
    for (size_t i = 0; i < m * n; i++)
        reference->exact[i] = exact_of(a + i / n * k, b + i % n * k, k, c[i], &unit->out);
    if (!reference->unrounded) {
        reference->unrounded = allocate(m * n, sizeof *reference->unrounded);
        for (size_t i = 0; i < m * n; i++)
            reference->unrounded[i] = exact_of(workload->a + i / n * k, workload->b + i % n * k, k,
                                               workload->c[i], &unit->out);
    }
    free(a);
    free(b);
    free(c);
}

static struct errors compare(const struct tensor *d, const struct exact *exact)
{
    const size_t count = d->rows * d->cols;
    double sum = 0, inward = 0, squares = 0, worst = 0, correct = 0;

    for (size_t i = 0; i < count; i++) {
        const double result =
            decode(&d->format, element_get(d->data, element_bytes(&d->format), (ptrdiff_t)i));
        const double difference = result - exact[i].high - exact[i].low;
        const double error = difference == 0 ? 0 : difference / exact[i].scale;

        sum += error;
        inward += exact[i].high == 0 ? -fabs(error) : exact[i].high > 0 ? -error : error;
        squares += error * error;
        worst = isnan(error) ? INFINITY : fmax(worst, fabs(error));
        correct += result == exact[i].nearest;
    }
    if (isinf(worst))
        return (struct errors){INFINITY, INFINITY, NAN, NAN, .correct = correct / (double)count};
    return (struct errors){sqrt(squares / (double)count), worst, sum / (double)count,
                           inward / (double)count, .correct = correct / (double)count};
}

struct errors errors_of(const struct mfmasim_unit *unit, const struct workload *workload, int mode,
                        struct reference *reference)
{
    struct tensor d;

    if (!reference->exact || !format_same(&reference->a.format, &unit->a) ||
        !format_same(&reference->b.format, &unit->b) ||
        !format_same(&reference->c.format, &unit->out)) {
        struct exact *unrounded = reference->unrounded; /* the same in any formats */

        reference->unrounded = NULL;
        reference_free(reference);
        reference->unrounded = unrounded;
        prepare(reference, unit, workload, mode);
    }
    tensor_create(&d, &unit->out, workload->m, workload->n);

    const struct gemm gemm = {.unit = unit,
                              .m = workload->m,
                              .n = workload->n,
                              .k = workload->k,
                              .a = tensor_array(&reference->a),
                              .b = array_transposed(tensor_array(&reference->b)),
                              .c = {reference->c.data, (ptrdiff_t)workload->n, 1},
                              .d = tensor_array(&d),
                              .threads = 1};

    if (!gemm_run(&gemm, NULL))
        out_of_memory();

    struct errors accuracy = compare(&d, reference->exact);

    accuracy.total_rms = compare(&d, reference->unrounded).rms;
    memcpy(accuracy.changes, reference->changes, sizeof accuracy.changes);
    tensor_free(&d);
    return accuracy;
}

void reference_free(struct reference *reference)
{
    tensor_free(&reference->a);
    tensor_free(&reference->b);
    tensor_free(&reference->c);
    free(reference->exact);
    free(reference->unrounded);
    *reference = (struct reference){0};
}
