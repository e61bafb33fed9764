#include "explore/sweep/accuracy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "arith/wide.h"
#include "base/memory.h"
#include "files/tensor/quantise.h"

struct exact {
    double high, low; /* the sum is high + low, to about 106 bits */
    double nearest;   /* in the format of the results */
    double scale;     /* the unit of error */
};

static void round_to(struct tensor *tensor, const struct format *format, const struct tensor *given,
                     int mode, mfmasim_changes *changes)
{
    const double *values = given->data;

    tensor_create(tensor, format, given->rows, given->cols);
    for (size_t i = 0; i < given->rows * given->cols; i++) {
        unsigned events = 0;

        element_set(tensor->data, element_bytes(format), (ptrdiff_t)i,
                    encode_clamped(format, values[i], mode, &events));
        changes_count(changes, events);
    }
}

/* For the caller to free. */
static double *scaled_values(const struct tensor *tensor, const struct operand_scales *scales)
{
    double *values = allocate(tensor->rows * tensor->cols, sizeof *values);

    for (size_t i = 0; i < tensor->rows * tensor->cols; i++) {
        const size_t line = i / tensor->cols, k = i % tensor->cols;

        values[i] =
            decode(&tensor->format, array_get(tensor_array(tensor), &tensor->format, line, k)) *
            scales_value(scales, line, k);
    }
    return values;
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

static struct exact *exact_products(const struct tensor in[3],
                                    const struct operand_scales scales[2], const struct format *out)
{
    const size_t m = in[0].rows, n = in[1].rows, k = in[0].cols;
    double *a = scaled_values(&in[0], &scales[0]), *b = scaled_values(&in[1], &scales[1]);
    double *c = scaled_values(&in[2], &(struct operand_scales){0});
    struct exact *exact = allocate(m * n, sizeof *exact);

    for (size_t i = 0; i < m * n; i++)
        exact[i] = exact_of(a + i / n * k, b + i % n * k, k, c[i], out);
    free(a);
    free(b);
    free(c);
    return exact;
}

static void prepare(struct reference *reference, const struct mfmasim_unit *unit,
                    const struct workload *workload, int mode)
{
    const struct tensor given[3] = {{workload->m, workload->k, f64_format, workload->a},
                                    {workload->n, workload->k, f64_format, workload->b},
                                    {workload->m, workload->n, f64_format, workload->c}};
    const struct format *out = &unit->out;

    for (int side = 0; side < 2; side++) {
        const struct operand operand = {&given[side], false, &workload->scales[side],
                                        &workload->stored[side]};
        const struct format *format = side ? &unit->b : &unit->a;
        struct tensor *elements = side ? &reference->b : &reference->a;

        if (!operand_adapt(&reference->scales[side], elements, &operand, format, unit->scale_block,
                           mode, &reference->changes[side]))
            round_to(elements, format, &given[side], mode, &reference->changes[side]);
        if (reference->scales[side].f32.values.data)
            out = &f32_format;
    }
    round_to(&reference->c, out, &given[2], mode, &reference->changes[2]);
    reference->scale_block = unit->scale_block;
    reference->out = unit->out;
    reference->exact = exact_products((struct tensor[]){reference->a, reference->b, reference->c},
                                      reference->scales, out);
    if (!reference->unrounded)
        reference->unrounded = exact_products(given, workload->scales, out);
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
    struct mfmasim_plan plan;
    struct message unused;
    struct tensor d;

    if (!reference->exact || !format_same(&reference->a.format, &unit->a) ||
        !format_same(&reference->b.format, &unit->b) || !format_same(&reference->out, &unit->out) ||
        reference->scale_block != unit->scale_block) {
        struct exact *unrounded = reference->unrounded; /* the same in any formats */

        reference->unrounded = NULL;
        reference_free(reference);
        reference->unrounded = unrounded;
        prepare(reference, unit, workload, mode);
    }
    plan_init(&plan, unit);
    plan.threads = 1;
    if (!scales_lend(&plan, reference->scales, &unused)) /* its sums cannot be scaled */
        return (struct errors){INFINITY, INFINITY, NAN, NAN, .total_rms = INFINITY};
    tensor_create(&d, &plan.sum, workload->m, workload->n);

    const struct gemm gemm = {.m = workload->m,
                              .n = workload->n,
                              .k = workload->k,
                              .a = tensor_array(&reference->a),
                              .b = array_transposed(tensor_array(&reference->b)),
                              .c = {reference->c.data, (ptrdiff_t)workload->n, 1},
                              .d = tensor_array(&d)};

    if (!plan_run(&plan, &gemm, NULL, &(mfmasim_changes){0}, &unused))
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
    scales_free(&reference->scales[0]);
    scales_free(&reference->scales[1]);
    free(reference->exact);
    free(reference->unrounded);
    *reference = (struct reference){0};
}
