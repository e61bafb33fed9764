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

/* Consecutive f32 or i32, to a row of a tile. False if it is not that simple. */
static bool load_row(const struct format *out, const void *source, double *sums)
{
    doubles *values = (doubles *)sums;

    if (out->kind != FORMAT_INTEGER && !is_f32(out))
        return false;
    for (ptrdiff_t half = 0; half < 2; half++) {
        ints bits;

        memcpy(&bits, (const char *)source + half * (ptrdiff_t)sizeof bits, sizeof bits);
        for (int i = 0; i < 2; i++)
            values[2 * half + i] = is_f32(out) ? widened((floats)bits, i) : to_doubles(bits, i);
    }
    return true;
}

void tile_load(const struct gemm *part, size_t top, size_t left, double *values)
{
    const struct format *out = &part->unit->out;
    const size_t rows = part->c.data ? min_size(part->m - top, TILE_ROWS) : 0,
                 cols = min_size(part->n - left, TILE_COLS);

    if (rows * cols < TILE_SIZE)
        memset(values, 0, TILE_SIZE * sizeof *values);
    for (size_t row = top; row < top + rows; row++, values += TILE_COLS) {
        if (part->c.col_stride == 1 && cols == TILE_COLS &&
            load_row(out, array_from(part->c, out, row, left).data, values))
            continue;
        for (size_t col = 0; col < cols; col++)
            values[col] = value_of(out, array_get(part->c, out, row, left + col));
    }
}

/* A whole row of a tile, to consecutive f32 or i32. False if it is not that simple. */
static bool store_row(const struct format *out, const double *sums, void *target)
{
    const doubles *values = (const doubles *)sums;

    if (out->kind == FORMAT_INTEGER) {
        for (int i = 0; i < TILE_COLS; i++)
            ((uint32_t *)target)[i] = (uint32_t)(int32_t)sums[i];
        return true;
    }

    const floats row[2] = {narrowed(values[0], values[1]), narrowed(values[2], values[3])};

    if (!is_f32(out) || any_negative((row[0] * 0 != 0) | (row[1] * 0 != 0)))
        return false;
    memcpy(target, row, sizeof row);
    return true;
}

void tile_store(const struct gemm *part, size_t top, size_t left, const double *values)
{
    const struct format *out = &part->unit->out;
    const size_t rows = min_size(part->m - top, TILE_ROWS),
                 cols = min_size(part->n - left, TILE_COLS);

    for (size_t row = top; row < top + rows; row++, values += TILE_COLS) {
        if (part->d.col_stride == 1 && cols == TILE_COLS &&
            store_row(out, values, array_from(part->d, out, row, left).data))
            continue;
        for (size_t col = 0; col < cols; col++)
            array_set(part->d, out, row, left + col, bits_of(part->unit, values[col]));
    }
}
