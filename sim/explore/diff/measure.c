#include "explore/diff/measure.h"

/* |x - y| over the size of the element's terms, so that small rows count as much as large ones.
 * It is 1 at most, which is also what a NaN or an infinity on one side costs. */
static double element_gap(const struct product *product, size_t index, long double x, long double y)
{
    if (same_value(x, y))
        return 0;
    if (!isfinite(x) || !isfinite(y))
        return 1;

    const long double terms =
        product->row_norm[index / product->n] * product->col_norm[index % product->n];
    const long double size = fmaxl(terms, fabsl(product->exact[index]));

    return (double)fminl(fabsl(x - y) / size, 1);
}

struct disagreement disagreement_of(const struct product *product, const double *x, const double *y)
{
    struct disagreement found = {0};
    double largest = -1;

    for (size_t i = 0; i < product_size(product); i++) {
        if (same_value(x[i], y[i])) {
            found.nan_pairs += isnan(x[i]) != 0;
            found.zero_signs += x[i] == 0 && !signbit(x[i]) != !signbit(y[i]);
            continue;
        }

        const double gap = element_gap(product, i, x[i], y[i]);

        found.differ++;
        found.gap += gap;
        if (gap > largest) {
            largest = gap;
            found.worst = i;
        }
    }
    found.gap /= (double)product_size(product);
    return found;
}

double gap_to_exact(const struct product *product, const double *values)
{
    double sum = 0;

    for (size_t i = 0; i < product_size(product); i++) {
        if (!isnan(product->exact[i]))
            sum += element_gap(product, i, values[i], product->exact[i]);
    }
    return sum / (double)product_size(product);
}

static long double ulp_at(const struct format *format, long double value)
{
    if (format->kind == FORMAT_INTEGER)
        return 1;
    return ldexpl(1, max_int(ilogbl(value), format_min_exp(format)) - format->frac_bits);
}

struct accuracy accuracy_of(const double *values, const long double *reference, size_t count,
                            const struct format *format)
{
    struct accuracy found = {0};
    long double squares = 0, reference_squares = 0, errors = 0, growth = 0, ulps = 0, worst = 0;

    for (size_t i = 0; i < count; i++) {
        found.nans += isnan(values[i]) != 0;
        found.infinities += isinf(values[i]) != 0;
        if (!isfinite(values[i]) || !isfinite(reference[i]))
            continue;

        const long double error = values[i] - reference[i];

        found.measured++;
        squares += error * error;
        reference_squares += reference[i] * reference[i];
        if (reference[i] == 0) {
            found.missed_zeros += error != 0;
            continue;
        }

        const long double ulp = ulp_at(format, reference[i]);

        errors += error;
        growth += reference[i] < 0 ? -error : error;
        ulps += ulp;
        worst = fmaxl(worst, fabsl(error) / ulp);
    }
    found.norm = squares > 0 ? (double)sqrtl(squares / reference_squares) : 0;
    found.worst_ulps = (double)worst;
    found.bias_ulps = ulps > 0 ? (double)(errors / ulps) : 0;
    found.magnitude_ulps = ulps > 0 ? (double)(growth / ulps) : 0;
    return found;
}
