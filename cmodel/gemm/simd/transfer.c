/* Between a tile of doubles and the bit patterns of C and D. */
#include <math.h>
#include <string.h>

#include "arith/convert.h"
#include "gemm/simd/quick.h"

union number {
    double value;
    uint64_t bits;
};

/* A value of `out` over this has the fields of its pattern as a double, even if it is subnormal. */
static double rebias_of(const struct format *out)
{
    return (union number){.bits = (uint64_t)(2046 - out->bias) << 52}.value;
}

double value_of(const struct format *out, uint64_t bits)
{
    if (out->kind == FORMAT_INTEGER || is_special(out, bits))
        return decode(out, bits);

    const union number fields = {.bits = (bits & out->magnitude_mask) << (52 - out->frac_bits) |
                                         (uint64_t)((bits & out->sign_bit) != 0) << 63};

    return fields.value * rebias_of(out);
}

/* Every NaN that a block returns is the unit's own. */
uint64_t bits_of(const struct mfmasim_unit *unit, double value)
{
    const struct format *out = &unit->out;
    unsigned events = 0;

    if (isnan(value))
        return round_result(unit, NOT_A_NUMBER, (struct normal){0}, &events);
    if (out->kind == FORMAT_INTEGER)
        return (uint32_t)(int32_t)value;

    const union number fields = {value / rebias_of(out)};

    return (fields.bits >> (52 - out->frac_bits) & out->magnitude_mask) |
           (fields.bits >> 63) * out->sign_bit;
}

/* Whether whole rows of a tile are consecutive f32 or i32, which move as vectors. */
static bool has_plain_rows(const struct format *out, array matrix, size_t cols)
{
    return matrix.col_stride == 1 && cols == TILE_COLS &&
           (out->kind == FORMAT_INTEGER || is_f32(out));
}

static void load_row(bool integer, const uint32_t *source, doubles *values)
{
    for (ptrdiff_t half = 0; half < 2; half++) {
        const floats bits = INTRINSIC(loadu_ps)((const float *)source + half * FLOAT_LANES);

        for (int i = 0; i < 2; i++)
            values[2 * half + i] = integer ? to_doubles((ints)bits, i) : widened(bits, i);
    }
}

void tile_load(const struct gemm *part, size_t top, size_t left, double *values)
{
    const struct format *out = &part->unit->out;
    const size_t rows = part->c.data ? min_size(part->m - top, TILE_ROWS) : 0,
                 cols = min_size(part->n - left, TILE_COLS);
    const array c = part->c;
    const bool plain = has_plain_rows(out, c, cols), integer = out->kind == FORMAT_INTEGER;

    if (rows * cols < TILE_SIZE)
        memset(values, 0, TILE_SIZE * sizeof *values);
    for (size_t row = top; row < top + rows; row++, values += TILE_COLS) {
        if (plain)
            load_row(integer, (const uint32_t *)c.data + array_index(c, row, left),
                     (doubles *)values);
        for (size_t col = 0; !plain && col < cols; col++)
            values[col] = value_of(out, array_get(c, out, row, left + col));
    }
}

/* False if the row has an infinity or a NaN. */
static bool store_row(bool integer, const double *sums, uint32_t *target)
{
    const doubles *values = (const doubles *)sums;

    if (integer) {
        for (int i = 0; i < TILE_COLS; i++)
            target[i] = (uint32_t)(int32_t)sums[i];
        return true;
    }

    const floats left = narrowed(values[0], values[1]), right = narrowed(values[2], values[3]);

    INTRINSIC(storeu_ps)((float *)target, left);
    INTRINSIC(storeu_ps)((float *)target + FLOAT_LANES, right);
    return !any_negative(left * 0 + right * 0 != 0);
}

void tile_store(const struct gemm *part, size_t top, size_t left, const double *values)
{
    const struct format *out = &part->unit->out;
    const size_t rows = min_size(part->m - top, TILE_ROWS),
                 cols = min_size(part->n - left, TILE_COLS);
    const array d = part->d;
    const bool plain = has_plain_rows(out, d, cols), integer = out->kind == FORMAT_INTEGER;

    for (size_t row = top; row < top + rows; row++, values += TILE_COLS) {
        if (plain && store_row(integer, values, (uint32_t *)d.data + array_index(d, row, left)))
            continue;
        for (size_t col = 0; col < cols; col++)
            array_set(d, out, row, left + col, bits_of(part->unit, values[col]));
    }
}
