#include "files/tensor/quantise.h"

#include <math.h>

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

/* An operand's elements before and after, a line to a row. */
struct requantising {
    struct format from, to;
    array source, target;
    size_t lines, k;
    int mode;
    mfmasim_changes *changes;
};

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

/* The OCP Microscaling rule: a block's largest element lands in the format's top binade. */
static void quantise(const struct requantising *all, struct scale_table *scales)
{
    for (size_t line = 0; line < all->lines; line++) {
        for (size_t first = 0; first < all->k; first += scales->depth) {
            const size_t end = min_size(first + scales->depth, all->k);
            const double largest = largest_magnitude(all, line, first, end);
            const int wanted = isnan(largest) ? 0
                               : largest == 0 ? -SCALE_ONE
                                              : ilogb(largest) - format_max_exp(&all->to);
            const int exp = max_int(-SCALE_ONE, min_int(wanted, SCALE_ONE));

            divide(all, line, first, end, exp, !isnan(largest));
            array_set(tensor_array(&scales->values), &e8m0_format, line, first / scales->depth,
                      (uint64_t)(isnan(largest) ? SCALE_NAN : exp + SCALE_ONE));
        }
    }
}

/* Whether the elements fill OCP fp8's top binade, which FNUZ lacks. */
static bool needs_halving(const struct requantising *all)
{
    const double limit = decode(&all->to, all->to.largest);
    double largest = 0;

    for (size_t line = 0; all->to.kind == FORMAT_FNUZ && line < all->lines; line++)
        largest = fmax(largest, largest_magnitude(all, line, 0, all->k));
    return largest > limit && largest <= 2 * limit;
}

static void create_table(struct scale_table *table, const struct format *format,
                         const struct requantising *all, size_t depth)
{
    tensor_create(&table->values, format, all->lines, pieces_of(all->k, depth));
    table->depth = depth;
}

static void fill_f32(struct scale_table *to, const struct scale_table *from, double factor)
{
    unsigned events = 0;

    for (size_t line = 0; line < to->values.rows; line++) {
        for (size_t i = 0; i < to->values.cols; i++)
            array_set(tensor_array(&to->values), &f32_format, line, i,
                      encode(&f32_format, factor * scale_table_value(from, line, i * to->depth),
                             ROUND_RNE, &events));
    }
}

static void fill_e8m0(struct scale_table *to, const struct scale_table *from)
{
    for (size_t line = 0; line < to->values.rows; line++) {
        for (size_t i = 0; i < to->values.cols; i++)
            array_set(tensor_array(&to->values), &e8m0_format, line, i,
                      array_get(tensor_array(&from->values), &e8m0_format, line,
                                i * to->depth / from->depth));
    }
}

static array by_line(const struct tensor *tensor, bool by_column)
{
    return by_column ? array_transposed(tensor_array(tensor)) : tensor_array(tensor);
}

bool operand_adapt(struct operand_scales *to, struct tensor *elements, const struct operand *from,
                   const struct format *format, int scale_block, int mode, mfmasim_changes *changes)
{
    const struct tensor *given = from->elements;
    const struct scale_table *e8m0 = &from->scales->e8m0;
    struct requantising all = {format_storage(&given->format),
                               *format,
                               by_line(given, from->by_column),
                               .lines = from->by_column ? given->cols : given->rows,
                               .k = from->by_column ? given->rows : given->cols,
                               .mode = mode,
                               .changes = changes};

    /* E8M0 scales that the unit cannot take are left to the kernel. */
    const bool in_unit = scale_table_covers(e8m0, scale_block);
    const struct scale_table *outside = e8m0->values.data && !in_unit ? e8m0 : &from->scales->f32;
    const bool quantises =
        scale_block != UNSET && !e8m0->values.data && !format_same(from->stored, format);
    const bool halves = !quantises && outside->values.data && needs_halving(&all);

    *to = (struct operand_scales){0};
    if (in_unit || quantises)
        create_table(&to->e8m0, &e8m0_format, &all, (size_t)scale_block);
    if (in_unit)
        fill_e8m0(&to->e8m0, e8m0);
    if (outside->values.data) {
        create_table(&to->f32, &f32_format, &all, outside->depth);
        fill_f32(&to->f32, outside, halves ? 2 : 1);
    }
    if (!quantises && !halves)
        return false;
    tensor_create(elements, format, given->rows, given->cols);
    all.target = by_line(elements, from->by_column);
    if (quantises)
        quantise(&all, &to->e8m0);
    for (size_t line = 0; halves && line < all.lines; line++)
        divide(&all, line, 0, all.k, 1, false);
    return true;
}
