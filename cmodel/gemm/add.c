#include "gemm/add.h"

#include <fenv.h>
#include <math.h>

#include "arith/convert.h"
#include "arith/family.h"
#include "gemm/threads.h"

enum { ADDS_A_THREAD = 1 << 16 };

static uint64_t add(const struct mfmasim_unit *adder, uint64_t x, const struct format *format,
                    uint64_t y)
{
    if (format->kind == FORMAT_INTEGER)
        return (x + y) & format_mask(format);

    const struct term terms[2] = {unpack(&adder->out, x), unpack(format, y)};
    struct wide sum;
    unsigned events = 0;

    return round_result(adder, terms[0].special | terms[1].special,
                        add_exactly(adder, terms, 2, 0, &sum), &events);
}

union f32 {
    uint32_t bits;
    float value;
};

/* The same for two f32, many times faster. Hosts differ only in the bits of a NaN. */
static uint64_t add_f32(const struct mfmasim_unit *adder, uint64_t x, uint64_t y)
{
    union f32 sum = {(uint32_t)x}, term = {(uint32_t)y};

    sum.value += term.value;
    return isnan(sum.value) ? add(adder, x, &adder->out, y) : sum.bits;
}

static float scale_of(const struct scaling *scaling, size_t line, size_t k)
{
    const union f32 scale = {scaling->values.data
                                 ? (uint32_t)array_get(scaling->values, &f32_format,
                                                       line / scaling->lines, k / scaling->depth)
                                 : 0};

    return scaling->values.data ? scale.value : 1;
}

static uint64_t add_scaled(const struct mfmasim_unit *adder, const struct addition *all, size_t row,
                           size_t col, uint64_t x, uint64_t y)
{
    const float scale = scale_of(&all->scalings[0], all->top + row, all->k) *
                        scale_of(&all->scalings[1], col, all->k);
    union f32 sum = {(uint32_t)x}, term = {(uint32_t)y};

    if (!format_same(all->term_format, &f32_format))
        term.value = (float)decode(all->term_format, y);
    sum.value = fmaf(scale, term.value, sum.value);
    return isnan(sum.value) ? add(adder, sum.bits, &f32_format, 0) : sum.bits;
}

static size_t rows_a_piece(const struct addition *all)
{
    return pieces_of(ADDS_A_THREAD, all->cols + 1);
}

static void add_piece(void *context, size_t piece)
{
    const struct addition all = *(const struct addition *)context;
    const struct mfmasim_unit adder = {.out = *all.sum_format,
                                       .round = all.round,
                                       .out_bits = UNSET,
                                       .nan = all.nan,
                                       .ieee = all.ieee,
                                       .acc = UNSET};
    const bool all_f32 = all.round == ROUND_RNE && format_same(&adder.out, &f32_format) &&
                         format_same(all.term_format, &f32_format);
    const size_t rows = rows_a_piece(&all);
    fenv_t callers;

    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    for (size_t row = piece * rows; row < min_size((piece + 1) * rows, all.rows); row++) {
        for (size_t col = 0; col < all.cols; col++) {
            const uint64_t x = array_get(all.sums, all_f32 ? &f32_format : &adder.out, row, col);
            const uint64_t y =
                array_get(all.terms, all_f32 ? &f32_format : all.term_format, row, col);

            if (all.scalings)
                array_set(all.sums, &f32_format, row, col,
                          add_scaled(&adder, &all, row, col, x, y));
            else if (all_f32)
                array_set(all.sums, &f32_format, row, col, add_f32(&adder, x, y));
            else
                array_set(all.sums, &adder.out, row, col, add(&adder, x, all.term_format, y));
        }
    }
    fesetenv(&callers);
}

void matrix_add(const struct addition *addition, int threads)
{
    const size_t pieces = pieces_of(addition->rows, rows_a_piece(addition));

    threads_run(threads_for(threads, (double)pieces - 1), pieces, add_piece, (void *)addition);
}

void matrix_copy(const struct format *format, array to, array from, size_t rows, size_t cols)
{
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++)
            array_set(to, format, row, col, from.data ? array_get(from, format, row, col) : 0);
    }
}
