/* Prints digests of all that the arithmetic yields for the built-in vectors and the seeded cases:
 * results, events and checkpoints. Given a file of such digests, stops at the first other one. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "arith/convert.h"
#include "arith/dot.h"
#include "arith/wide.h"
#include "cosim/stimulus/cases.h"
#include "cosim/stimulus/variation.h"
#include "files/vectors.h"

enum { SEED = 1, VARIATIONS = 200, CASES = 500, CONVERT_ONE_IN = 8, CPU_SECONDS = 10 };

struct witness {
    uint64_t digest;
    FILE *expected; /* NULL to print */
};

static void see(struct witness *witness, uint64_t value)
{
    witness->digest = random_bits(&(struct random){witness->digest ^ value});
}

static bool testify(const struct witness *witness, const char *subject)
{
    char line[UNIT_NAME_SIZE + 32], expected[sizeof line];

    snprintf(line, sizeof line, "%016" PRIx64 " %s\n", witness->digest, subject);
    if (!witness->expected)
        return fputs(line, stdout) >= 0;
    return fgets(expected, sizeof expected, witness->expected) && strcmp(line, expected) == 0;
}

/* As in the lockstep, the fields beside a special value mean nothing. */
static void see_block(struct witness *witness, const struct row *row, const struct layout *layout)
{
    uint64_t slots[MAX_SLOTS] = {0};
    struct chain chain;

    chain_start(&chain, row->unit, &row->in);
    chain_next(&chain);
    see(witness, chain.record.result);
    see(witness, chain.record.events);
    see(witness, chain.events); /* with the promotion's */
    dot_checkpoints(chain_block_unit(&chain), &chain.record, slots);
    for (const struct stage *stage = layout->stage; stage < layout->stage + layout->stages - 1;
         stage++) {
        const bool special =
            layout->field[stage->field].kind == FIELD_SPECIAL && slots[stage->slot] != FINITE;

        for (int i = 0; i < (special ? 1 : stage->slots); i++)
            see(witness, slots[stage->slot + i]);
    }
}

static void see_encodings(struct witness *witness, const struct format *format, double value)
{
    for (int mode = 0; mode < ROUNDINGS; mode++) {
        unsigned events = 0;

        see(witness, encode(format, value, mode, &events));
        see(witness, events);
    }
}

/* The magnitude of a sum, and of the one number whose magnitude needs a word more. */
static void see_wide(struct witness *witness, const struct wide *sum)
{
    const uint64_t most_negative = UINT64_C(1) << 63;
    const struct wide numbers[] = {wide_of_words(sum->word, sum->top + 1, sum->lsb),
                                   wide_of_words(&most_negative, 1, 0)};

    for (int i = 0; i < 2; i++) {
        const struct wide magnitude = wide_magnitude(&numbers[i]);

        see(witness, (uint64_t)wide_lead(&magnitude));
        see(witness, (uint64_t)wide_trail(&magnitude));
        see(witness, wide_bits(&magnitude, wide_lead(&magnitude) - 63));
    }
}

/* The case as doubles: its exact value, and that and `c` in each of the unit's formats. */
static void see_conversions(struct witness *witness, const struct row *row)
{
    const struct mfmasim_unit *unit = row->unit;
    const double c = decode(&unit->out, row->in.c);
    double a[LONGEST_CASE] = {0}, b[LONGEST_CASE] = {0};
    bool finite = isfinite(c);
    struct wide sum = {0};

    for (size_t i = 0; i < row->in.k; i++) {
        a[i] = decode(&unit->a, row->in.a[i]);
        b[i] = decode(&unit->b, row->in.b[i]);
        finite = finite && isfinite(a[i]) && isfinite(b[i]);
    }

    if (finite)
        wide_dot(&sum, a, b, row->in.k, c);
    see_wide(witness, &sum);

    const long double exact = wide_value(&sum);
    int exp;

    see(witness, (uint64_t)ldexpl(frexpl(fabsl(exact), &exp), 64));
    see(witness, (uint64_t)exp << 1 | (exact < 0));
    see_encodings(witness, &unit->a, c);
    see_encodings(witness, &unit->b, a[0] * b[0]);
    see_encodings(witness, &unit->out, (double)exact);
}

static bool see_vector(void *witness, const struct row *row, struct message *error)
{
    (void)error;
    see(witness, dot_row(row->unit, &row->in));
    return true;
}

static bool see_cases(struct witness *witness, const struct mfmasim_unit *unit)
{
    struct row row = {.unit = unit};
    struct layout layout;
    struct scene scene;

    dot_layout(unit, NULL, &layout);
    see_encodings(witness, &unit->a, NAN);
    see_encodings(witness, &unit->a, -INFINITY);
    cases_init(&scene, unit, SEED);
    for (uint64_t number = 0; number < CASES; number++) {
        row.in = case_generate(&scene, number);
        if (row.in.k < LONGEST_CASE) { /* nothing may read past the row's end */
            scene.case_a[row.in.k] = format_mask(&unit->a);
            scene.case_b[row.in.k] = format_mask(&unit->b);
        }
        see_block(witness, &row, &layout);
        if (row.in.k != (size_t)unit->block)
            see(witness, dot_row(unit, &row.in));
        if (number % CONVERT_ONE_IN == 0)
            see_conversions(witness, &row);
    }
    return testify(witness, unit->name);
}

/* 65 terms whose sum takes all seven bits of carry, and ends on the last bit of a word. */
static bool see_full_carry(struct witness *witness, struct message *error)
{
    const uint64_t one = 0x3f800000, below_two = 0x3fffffff, below_four = 0x407fffff;
    uint64_t a[MAX_BLOCK] = {one - (9 << 23)}, b[MAX_BLOCK] = {one};
    struct mfmasim_unit unit;

    if (!unit_parse("cdna1.f32,block=64", &unit, error))
        return false;
    for (int i = 1; i < MAX_BLOCK; i++)
        a[i] = b[i] = below_two;
    see(witness, dot_row(&unit, &(struct dot){a, b, MAX_BLOCK, below_four}));
    return testify(witness, unit.name);
}

/* Two blocks that, with the register, take all its carries and end on the last bit of a word. */
static bool see_full_register(struct witness *witness, struct message *error)
{
    enum { K = 2 * MAX_BLOCK };
    uint64_t below_two[K];
    struct mfmasim_unit unit;

    if (!unit_parse("cdna1.f32,block=64,family=fixed,acc_msb=0,acc_lsb=-55,acc_clamp=1", &unit,
                    error))
        return false;
    for (int i = 0; i < K; i++)
        below_two[i] = 0x3fffffff;
    see(witness, dot_row(&unit, &(struct dot){below_two, below_two, K}));
    return testify(witness, unit.name);
}

/* Runs of ones, a run longer each time, and a last product that carries through all of them. */
static bool see_long_carries(struct witness *witness)
{
    double a[20], b[20];
    struct wide sum;

    for (size_t i = 0; i < 20; i++) {
        a[i] = b[i] = 1;
        wide_dot(&sum, a, b, i + 1, 0);
        see_wide(witness, &sum);
        a[i] = 0x1p53 - 1;
        b[i] = ldexp(1, 53 * (int)i);
    }
    return testify(witness, "carries");
}

int main(int argc, char **argv)
{
    struct witness witness = {.expected = argc > 1 ? fopen(argv[1], "r") : NULL};
    const struct row_sink sink = {.take = see_vector, .context = &witness};
    struct mfmasim_unit unit;
    struct message error;

    /* A mutant may never end, or may crash. */
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    bool same = vectors_read_built_in(&sink, &error) && testify(&witness, "vectors") &&
                see_full_carry(&witness, &error) && see_full_register(&witness, &error) &&
                see_long_carries(&witness);

    /* Random variations seldom have two keys at their limits, as a sum past 64 bits needs. */
    same = same && unit_parse("volta.f16,block=64,align_bits=56", &unit, &error) &&
           see_cases(&witness, &unit);
    for (size_t i = 0; same && preset_listed_at(i); i++)
        same = unit_parse(preset_listed_at(i)->name, &unit, &error) && see_cases(&witness, &unit);
    for (uint64_t i = 0; same && i < VARIATIONS; i++) {
        variation_generate(SEED, i, &unit);
        same = see_cases(&witness, &unit);
    }
    if (witness.expected)
        fclose(witness.expected);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
