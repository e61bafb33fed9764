#include "validate/check/directed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "arith/dot.h"
#include "base/memory.h"
#include "cosim/stimulus/bins.h"
#include "files/vectors.h"

enum { ROWS_PER_BIN = 2, BIN_SEARCH_CASES = 200000, STICKY_REACH = 32 };

struct filter {
    const struct mfmasim_unit *unit;
    const struct row_sink *sink;
};

/* Any built-in directed row of the same formats tells something about a unit. Its label keeps the
 * feature and loses the derivation, which is about another unit's result. */
static bool take_built_in_row(void *context, const struct row *row, struct message *error)
{
    const struct filter *filter = context;

    if (row->evidence != EVIDENCE_SPEC || !row->label ||
        !unit_same_formats(row->unit, filter->unit))
        return true;

    struct row copy = *row;
    char *feature = text_of("%.*s", (int)strcspn(row->label, ":"), row->label);

    copy.label = feature;

    const bool ok = filter->sink->take(filter->sink->context, &copy, error);

    free(feature);
    return ok;
}

static bool find_bin_rows(struct scene *scene, const struct row_sink *sink, struct message *error)
{
    const struct mfmasim_unit *unit = scene->unit;
    uint64_t wanted = bins_reachable(unit) & low_bits(ARITHMETIC_BINS);
    int found[ARITHMETIC_BINS] = {0};
    struct record record;

    for (uint64_t number = 0; wanted && number < BIN_SEARCH_CASES; number++) {
        struct row row = {.unit = unit, .in = case_generate(scene, number)};

        dot_block(unit, &(struct block){row.in.a, row.in.b, row.in.c, .scales = row.in.scales},
                  &record);

        const uint64_t bins = bins_of(unit, &record) & wanted;

        if (bins && row.in.k <= (size_t)unit->block) {
            const int bin = __builtin_ctzll(bins);

            row.label = bin_names[bin];
            if (!sink->take(sink->context, &row, error))
                return false;
            wanted &= ~bin_if(++found[bin] == ROWS_PER_BIN, (enum bin)bin);
        }
    }
    return true;
}

/* Writes factors of +-2^exp; false if normal numbers cannot make it. */
static bool power_product(const struct mfmasim_unit *unit, bool negative, int exp, uint64_t *a,
                          uint64_t *b)
{
    const int a_exp = min_int(max_int(exp / 2, format_min_exp(&unit->a)), format_max_exp(&unit->a));
    const int b_exp = exp - a_exp;
    unsigned events = 0;

    *a = encode(&unit->a, ldexp(negative ? -1 : 1, a_exp), ROUND_RNE, &events);
    *b = encode(&unit->b, ldexp(1, b_exp), ROUND_RNE, &events);
    return b_exp >= format_min_exp(&unit->b) && b_exp <= format_max_exp(&unit->b);
}

/* c, half of its last place, and one bit at each distance below that. Random cases seldom leave a
 * tie to a single bit, so they miss a sticky OR that is one bit short. */
static bool walk_sticky_bit(const struct mfmasim_unit *unit, const struct row_sink *sink,
                            struct message *error)
{
    const int bits = unit_out_bits(unit);
    const int half = min_int(format_max_exp(&unit->a) + format_max_exp(&unit->b),
                             min_int(STICKY_REACH / 2, format_max_exp(&unit->out) - bits - 1));
    uint64_t a[2], b[2];
    struct row row = {
        .unit = unit, .in.a = a, .in.b = b, .in.k = 2, .label = "one bit beside a tie"};
    unsigned events = 0;

    for (int i = 0; unit->out.kind != FORMAT_INTEGER && i < 4 * STICKY_REACH; i++) {
        const bool negative = i & 1, bit_negative = i & 2;

        row.in.c =
            encode(&unit->out, ldexp(negative ? -1 : 1, half + bits + 1), ROUND_RNE, &events);
        if (power_product(unit, negative, half, &a[0], &b[0]) &&
            power_product(unit, bit_negative, half - 1 - i / 4, &a[1], &b[1]) &&
            !sink->take(sink->context, &row, error))
            return false;
    }
    return true;
}

bool directed_rows(struct scene *scene, const struct row_sink *sink, struct message *error)
{
    struct filter filter = {scene->unit, sink};
    const struct row_sink built_in = {.take = take_built_in_row, .context = &filter};

    return vectors_read_built_in(&built_in, error) && find_bin_rows(scene, sink, error) &&
           walk_sticky_bit(scene->unit, sink, error);
}

bool long_rows(const struct mfmasim_unit *unit, size_t longest, const struct row_sink *sink,
               struct message *error)
{
    const bool integers = unit->a.kind == FORMAT_INTEGER;
    uint64_t *a = allocate(longest + 1, sizeof *a), *b = allocate(longest + 1, sizeof *b);
    struct row row = {.unit = unit, .in = {a, b}, .label = "a long sum of the largest products"};
    bool ok = true;

    for (int negative = 0; negative < 2; negative++) {
        for (size_t i = 0; i < longest; i++) {
            a[i] = integers || negative ? unit->a.sign_bit : 0;
            a[i] |= integers ? 0 : unit->a.largest;
            b[i] = integers && !negative ? unit->b.sign_bit : unit->b.largest;
        }
        for (row.in.k = 64; ok && row.in.k <= longest; row.in.k *= 8)
            ok = sink->take(sink->context, &row, error);
    }
    free(a);
    free(b);
    return ok;
}
