#include "gemm/requantise.h"

#include <math.h>

#include "arith/block.h"
#include "arith/convert.h"
#include "gemm/threads.h"

uint64_t encode_clamped(const struct format *format, double value, int mode, unsigned *events)
{
    const struct format read = FORMAT("", format->kind, format->exp_bits, format->frac_bits, 0);
    const double largest = decode(format, format->largest);
    const double lowest = -largest - (format->kind == FORMAT_INTEGER);
    const double within = fmax(lowest, fmin(value, largest));

    if (within != value) /* for its events: a value just past the largest only rounds */
        encode(&read, value, mode, events);
    return encode(&read, within, mode, events) << format->pad_bits;
}

/* Of the elements from `first` to before `end`; NaN if any is not finite. */
static double largest_magnitude(const struct requantising *all, size_t line, size_t first,
                                size_t end)
{
    double largest = 0;

    for (size_t k = first; k < end; k++) {
        const double value = decode(&all->from, array_get(all->source, &all->from, line, k));

        if (!isfinite(value))
            return NAN;
        largest = fmax(largest, fabs(value));
    }
    return largest;
}

static void divide(const struct requantising *all, size_t line, size_t first, size_t end, int exp,
                   bool clamp)
{
    for (size_t k = first; k < end; k++) {
        const double value =
            ldexp(decode(&all->from, array_get(all->source, &all->from, line, k)), -exp);
        unsigned events = 0;

        array_set(all->target, &all->to, line, k,
                  (clamp ? encode_clamped : encode)(&all->to, value, all->mode, &events));
        changes_count(all->changes, events);
    }
}

void requantise_by_block(const struct requantising *all, size_t depth, array scales)
{
    for (size_t line = 0; line < all->lines; line++) {
        for (size_t first = 0; first < all->k; first += depth) {
            const size_t end = min_size(first + depth, all->k);
            const double largest = largest_magnitude(all, line, first, end);
            const int wanted = isnan(largest) ? 0
                               : largest == 0 ? -SCALE_ONE
                                              : ilogb(largest) - format_max_exp(&all->to);
            const int exp = max_int(-SCALE_ONE, min_int(wanted, SCALE_ONE));

            divide(all, line, first, end, exp, !isnan(largest));
            array_set(scales, &e8m0_format, line, first / depth,
                      (uint64_t)(isnan(largest) ? SCALE_NAN : exp + SCALE_ONE));
        }
    }
}

bool requantise_needs_halving(const struct requantising *all)
{
    const double limit = decode(&all->to, all->to.largest);
    double largest = 0;

    for (size_t line = 0; all->to.kind == FORMAT_FNUZ && line < all->lines; line++)
        largest = fmax(largest, largest_magnitude(all, line, 0, all->k));
    return largest > limit && largest <= 2 * limit;
}

void requantise_halved(const struct requantising *all)
{
    for (size_t line = 0; line < all->lines; line++)
        divide(all, line, 0, all->k, 1, false);
}
