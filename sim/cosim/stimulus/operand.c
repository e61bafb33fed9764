#include "cosim/stimulus/operand.h"

void mould_init(struct mould *mould, const struct format *format)
{
    enum { LENGTHS = FRACTION_KINDS / 8 };

    *mould = (struct mould){
        .frac_bits = format->frac_bits,
        .pad_bits = format->pad_bits,
        .min_exp = format_min_exp(format),
        .max_exp = format_max_exp(format),
        .sign = format->sign_bit,
        .sig_drop = 62 - format->frac_bits - format->pad_bits,
        .hidden_bit = UINT64_C(1) << (format->frac_bits + format->pad_bits),
        .magnitude_mask = format->magnitude_mask,
        .largest = format->largest,
        .minus_zero = format->kind != FORMAT_FNUZ,
    };

    /* Half are uniform. The others end in a run of zeros or ones, of any length or the whole
     * fraction, which makes exact halves and long carries. */
    for (int kind = 0; kind < FRACTION_KINDS; kind++) {
        const int length = kind / 8, style = kind % 8;
        const uint64_t run = style < 4   ? 0
                             : style < 6 ? ALL_ONES
                                         : ALL_ONES >> (length * format->frac_bits / LENGTHS);

        mould->fraction[kind].random = ~run;
        mould->fraction[kind].ones = style % 2 ? run : 0;
    }
}
