/* From bit patterns to strips. */
#include <string.h>

#include "gemm/simd/quick.h"

/* A full strip of lines that lie side by side. */
SPECIALISED void gather_across(int bytes, int width, int depth, array matrix,
                               uint32_t *restrict bits)
{
    for (ptrdiff_t k = 0; k < depth; k++) {
        for (int line = 0; line < width; line++)
            bits[k * width + line] =
                (uint32_t)element_get(matrix.data, bytes, k * matrix.col_stride + line);
    }
}

/* Element `bytes` is a constant, so that the copy is a load and a store. */
SPECIALISED void gather_as(int bytes, const struct packing *packing, array matrix, int lines,
                           uint32_t *bits)
{
    const ptrdiff_t width = packing->width;

    if (matrix.row_stride == 1 && lines == TILE_COLS) {
        gather_across(bytes, TILE_COLS, packing->depth, matrix, bits);
        return;
    }
    if (matrix.row_stride == 1 && lines == TILE_ROWS && width == TILE_ROWS) {
        gather_across(bytes, TILE_ROWS, packing->depth, matrix, bits);
        return;
    }
    for (ptrdiff_t line = 0; line < lines; line++) {
#pragma GCC unroll 4
        for (ptrdiff_t k = 0, depth = packing->depth; k < depth; k++)
            bits[k * width + line] = (uint32_t)element_get(
                matrix.data, bytes, line * matrix.row_stride + k * matrix.col_stride);
    }
}

static void gather(const struct packing *packing, array matrix, int lines, uint32_t *bits)
{
    const int bytes = element_bytes(packing->format);
    const int first_spare = lines < packing->width ? 0 : packing->depth * packing->width;

    memset(bits + first_spare, 0,
           (size_t)(packing->room * packing->width - first_spare) * sizeof *bits);
    if (bytes == 1)
        gather_as(1, packing, matrix, lines, bits);
    else if (bytes == 2)
        gather_as(2, packing, matrix, lines, bits);
    else
        gather_as(4, packing, matrix, lines, bits);
}

/* `room` is whole spans. */
static void reorder(const struct packing *packing, uint32_t *bits)
{
    const size_t width = (size_t)packing->width;
    uint32_t span[PAIRS_SPAN * TILE_COLS];

    for (int k = 0; k < packing->room; k += PAIRS_SPAN, bits += PAIRS_SPAN * width) {
        memcpy(span, bits, PAIRS_SPAN * width * sizeof *bits);
        for (size_t place = 0; place < PAIRS_SPAN; place++)
            memcpy(bits + place * width, span + ordered_product(packing->part->unit, place) * width,
                   width * sizeof *bits);
    }
}

/* Each element's scale, in the places of the strip. */
static void gather_scales(const struct packing *packing, size_t first_line, int lines,
                          uint32_t *scales)
{
    const struct gemm *part = packing->part;
    const size_t span = (size_t)part->unit->scale_block, width = (size_t)packing->width;
    uint32_t row[TILE_COLS];

    for (size_t k = 0, next = 0; k < (size_t)packing->room; k++) {
        if (k == next) {
            for (int line = 0; line < TILE_COLS; line++)
                row[line] = line < lines && k < part->k
                                ? gemm_scale(part, packing->side, first_line + (size_t)line, k)
                                : SCALE_ONE;
            next += span - (part->first_k + k) % span;
        }
        if (width == TILE_ROWS)
            memcpy(scales + k * width, row, TILE_ROWS * sizeof *row);
        else
            memcpy(scales + k * width, row, sizeof row);
    }
}

static void store_values(const struct packing *packing, struct strip *strip, ptrdiff_t at,
                         floats values)
{
    if (!packing->doubles) {
        ((floats *)strip->value)[at] = values;
        return;
    }
    ((doubles *)strip->value)[2 * at] = widened(values, 0);
    ((doubles *)strip->value)[2 * at + 1] = widened(values, 1);
}

static void store_exps(const struct packing *packing, struct strip *strip, ptrdiff_t at, ints exps)
{
    if (packing->width == TILE_ROWS)
        ((ints *)strip->exp)[at] = (exps & 0xffff) | left_by(exps, 16);
    else if (at % 2 == 0)
        ((ints *)strip->exp)[at / 2] = exps & 0xffff;
    else
        ((ints *)strip->exp)[at / 2] |= left_by(exps, 16);
}

/* `scales` may be NULL. */
SPECIALISED void decode_floats(const struct packing packing, const ints *bits, const ints *scales,
                               bool widen, struct strip *strip)
{
    const struct format *format = packing.format;
    const int stored_frac = format->frac_bits + format->pad_bits,
              rebias = (FLOAT_BIAS - format->bias) << FLOAT_FRAC;
    const ints magnitude_mask = ints_of((int)format->magnitude_mask),
               largest = ints_of((int)format->largest);
    const ints to_sign = ints_of(32 - format_width(format)),
               to_float = ints_of(FLOAT_FRAC - stored_frac);
    const ints fnuz = ints_of(-(format->kind == FORMAT_FNUZ)), flush = ints_of(-packing.flush);
    const int bias = format->bias;
    ints low = ints_of(-ZERO_EXP), high = ints_of(ZERO_EXP), special = ints_of(0);

    for (int at = 0; at < packing.room * packing.width / FLOAT_LANES; at++, bits++) {
        const ints magnitude = *bits & magnitude_mask, field = magnitude >> stored_frac;
        const ints below_normal = field == 0, flushed = flush & below_normal & (magnitude != 0);
        const ints zero = (magnitude == 0) | flushed, sign = left_shift(*bits, to_sign) & INT32_MIN;
        ints exp = ints_max(field, ints_of(1)) - bias;

        /* A subnormal is read as if it had the hidden bit, which is then taken away. */
        const ints hidden = below_normal & (rebias + (1 << FLOAT_FRAC));
        floats value =
            (floats)(left_shift(magnitude, to_float) + rebias + (below_normal & 1 << FLOAT_FRAC)) -
            (floats)hidden;

        if (widen)
            exp = ints_max(exp_field(value) - FLOAT_BIAS, ints_of(format_min_exp(&f16_format)));
        if (scales) {
            /* The smallest scale is a subnormal float. */
            value *=
                (floats)ints_max((ints)float_power(scales[at]), ints_of(1 << (FLOAT_FRAC - 1)));
            exp += scales[at] - SCALE_ONE;
            special |=
                (scales[at] == SCALE_NAN) | (~zero & ((exp <= -FLOAT_BIAS) | (exp > FLOAT_BIAS)));
        }

        const ints live_exp = (exp & ~zero) | (zero & ZERO_EXP);

        special |= (magnitude > largest) | (fnuz & sign & (magnitude == 0));
        low = ints_min(low, (exp & ~zero) | (zero & -ZERO_EXP));
        high = ints_max(high, live_exp);
        store_values(&packing, strip, at, (floats)(((ints)value | sign) & ~flushed));
        if (packing.exps)
            store_exps(&packing, strip, at, live_exp);
    }
    strip->min_exp = -ZERO_EXP;
    strip->max_exp = ZERO_EXP;
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        strip->min_exp = min_int(strip->min_exp, low[lane]);
        strip->max_exp = max_int(strip->max_exp, high[lane]);
    }
    strip->special = any_negative(special);
}

static void store_distances(const struct packing *packing, struct strip *strip)
{
    const shorts *exps = strip->exp, top = shorts_of(strip->max_exp);
    const bool is_a = packing->width == TILE_ROWS;
    const int count = is_a ? packing->room * TILE_ROWS / FLOAT_LANES : packing->room;

    for (int at = 0; at < count; at++) {
        const shorts below = -shorts_max(exps[at] - top, shorts_of(-UINT8_MAX));
        const words both = ((words)below | (words)below >> 8) & 0xffff;

        if (is_a)
            ((half_bytes *)strip->distance)[at] = __builtin_convertvector(below, half_bytes);
        else
            ((words *)strip->distance)[at] = both | both << 16;
    }
}

/* The f64 kernel sees special values in its results, and needs no exponents. */
static void copy_doubles(const struct packing *packing, array matrix, int lines, uint64_t *bits)
{
    for (size_t place = 0; place < (size_t)packing->room; place++) {
        const size_t k = ordered_product(packing->part->unit, place);

        for (int line = 0; line < packing->width; line++)
            *bits++ = line < lines && k < (size_t)packing->depth
                          ? array_get(matrix, packing->format, (size_t)line, k)
                          : 0;
    }
}

void simd_pack(const struct packing *packing, array matrix, size_t first_line, size_t all_lines,
               struct strip *strip)
{
    const int lines = (int)min_size(all_lines - first_line, (size_t)packing->width);
    const struct mfmasim_unit *unit = packing->part->unit;
    const bool scaled = unit_is_scaled(unit) && packing->part->scales[packing->side].data;
    ints bits[MOST_DEPTH * TILE_COLS / FLOAT_LANES], scales[MOST_DEPTH * TILE_COLS / FLOAT_LANES];

    matrix = array_from(matrix, packing->format, first_line, 0);
    strip->special = false;
    if (element_bytes(packing->format) == 8) {
        copy_doubles(packing, matrix, lines, strip->value);
        return;
    }
    gather(packing, matrix, lines, (uint32_t *)bits);
    if (unit->order == ORDER_PAIRS)
        reorder(packing, (uint32_t *)bits);
    if (scaled)
        gather_scales(packing, first_line, lines, (uint32_t *)scales);
    if (packing->format->kind == FORMAT_INTEGER) {
        for (int i = 0; i < packing->room * packing->width / FLOAT_LANES; i++)
            ((floats *)strip->value)[i] = to_floats((bits[i] ^ 0x80) - 0x80);
    } else if (scaled || unit->widen) {
        decode_floats(*packing, bits, scaled ? scales : NULL, unit->widen, strip);
    } else {
        decode_floats(*packing, bits, NULL, false, strip);
    }
    if (packing->exps)
        store_distances(packing, strip);
}
