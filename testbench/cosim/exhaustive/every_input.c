/* Writes rows for `replay`, with the C model's results.
 *   every_input UNIT STEP        every STEP-th value of a whole block's a, b and c together
 *   every_input UNIT STEP C...   every STEP-th pair of one a and one b, for each hex pattern C */
#include <stdlib.h>

#include "arith/dot.h"
#include "files/vectors.h"

enum { MOST_LANES = 64, MOST_BITS = 32 };
enum { LANE_CYCLE = 251 }; /* a prime, so that the lane does not follow the low bits of a */

static int stored_bits(const struct format *format)
{
    return 1 + format->exp_bits + format->frac_bits + format->pad_bits;
}

/* Removes one number from the low end of a case's bits. */
static uint64_t take(uint64_t *bits, const struct format *format)
{
    const uint64_t number = *bits % FORMAT_BIT(stored_bits(format));

    *bits >>= stored_bits(format);
    return number;
}

/* Every value of `lanes` products, with c added to whatever bits are left above them. Fewer lanes
 * than a block move through it from case to case, beside zeros. */
static void write_rows(const struct mfmasim_unit *unit, int lanes, int bits, uint64_t step,
                       uint64_t c)
{
    for (uint64_t number = 0; number < FORMAT_BIT(bits); number += step) {
        const int first = (int)(number % LANE_CYCLE) % (unit->block - lanes + 1);
        uint64_t a[MOST_LANES] = {0};
        uint64_t b[MOST_LANES] = {0};
        uint64_t rest = number;

        for (int k = first; k < first + lanes; k++) {
            a[k] = take(&rest, &unit->a);
            b[k] = take(&rest, &unit->b);
        }

        struct row row = {.unit = unit,
                          .in.a = a,
                          .in.b = b,
                          .in.k = (size_t)first + (size_t)lanes,
                          .in.c = c + rest};

        row.d.bits = dot_row(unit, &row.in);
        row_write(stdout, &row);
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    struct message error = {"usage: every_input UNIT STEP [C...]"};
    struct mfmasim_unit unit;
    const uint64_t step = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;

    if (step == 0 || !unit_parse(argv[1], &unit, &error)) {
        fprintf(stderr, "every_input: %s\n", error.text);
        return 2;
    }

    const int pair_bits = stored_bits(&unit.a) + stored_bits(&unit.b);
    const int bits = argc > 3 ? pair_bits : unit.block * pair_bits + stored_bits(&unit.out);

    if (bits > MOST_BITS) {
        fprintf(stderr, "every_input: 2^%d cases are too many\n", bits);
        return 2;
    }
    if (argc == 3)
        write_rows(&unit, unit.block, bits, step, 0);
    for (int i = 3; i < argc; i++)
        write_rows(&unit, 1, bits, step, strtoull(argv[i], NULL, 16));
    return fflush(stdout) == 0 ? 0 : 2;
}
