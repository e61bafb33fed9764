/* Compares the library, through its public header, with the oracle and the host's FMA.
 * MFMASIM_TEST_SEED sets the seed, and MFMASIM_TEST_SCALE multiplies the size of the run.
 * An argument, such as 'ieee*', chooses tests by name. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <mfmasim.h>

#include "conversions.h"
#include "host_fma.h"
#include "inputs.h"
#include "oracle.h"

/* The size of a run at scale 1. */
enum {
    CASES_PER_PRESET = 2000,
    CASES_PER_PRESET_BY_RULE = 150,
    VARIATIONS = 3500,
    CASES_PER_VARIATION = 80,
    CASES_PER_IEEE_MODE = 10000,
    CONVERTING_UNITS = 100
};

enum { MAX_SCALE = 1000000 };

struct run {
    uint64_t seed;
    double scale;
    struct design presets[PRESET_COUNT];
};

static long scaled(const struct run *run, int count)
{
    return lround(ceil(run->scale * count));
}

/* A unit's numbers depend on the seed and the unit's index alone, so a larger scale repeats every
 * case of a smaller one. */
static struct rng unit_rng(const struct run *run, long index)
{
    struct rng rng = {run->seed};

    rng.state = rng_bits(&rng) + (uint64_t)index;
    rng.state = rng_bits(&rng);
    return rng;
}

/* The presets, then variations without end, mostly of the plain ones. */
static struct design nth_design(const struct run *run, long index, struct rng *rng)
{
    const bool of_any = index < PRESET_COUNT || rng_one_in(rng, 4);
    struct design design = run->presets[index % (of_any ? PRESET_COUNT : PLAIN_PRESETS)];

    if (index >= PRESET_COUNT)
        design_vary(&design, rng);
    return design;
}

static mfmasim_unit *create_unit(const struct design *design)
{
    mfmasim_unit *unit;
    char message[256];

    if (mfmasim_unit_create(design->name, &unit, message, sizeof message) != MFMASIM_OK)
        fail_msg("a legal unit was refused: %s\n    mfmasim units %s", message, design->name);
    assert_int_equal(mfmasim_unit_block(unit), design->block);
    assert_int_equal(mfmasim_unit_scale_block(unit),
                     design->scale_block == UNSET ? 0 : design->scale_block);
    assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_A), oracle_bits(&design->a));
    assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_B), oracle_bits(&design->b));
    assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_C), oracle_bits(&design->out));
    return unit;
}

static void print_option(const char *option, const uint64_t *patterns, size_t count)
{
    fprintf(stderr, " %s ", option);
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "%s%" PRIx64, i > 0 ? "," : "", patterns[i]);
}

static void print_scales(const char *option, const uint8_t *scales, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "%s%x", i > 0 ? "," : option, scales[i]);
}

static bool dot_gives(const mfmasim_unit *unit, const struct design *design,
                      const struct inputs *in, uint64_t expected)
{
    uint64_t d = 0;
    const size_t scales = inputs_scale_count(in, design);
    const mfmasim_status status = scales ? mfmasim_dot_scaled(unit, in->a, in->b, in->a_scales,
                                                              in->b_scales, in->k, in->c, &d)
                                         : mfmasim_dot(unit, in->a, in->b, in->k, in->c, &d);

    if (status == MFMASIM_OK && d == expected)
        return true;

    fprintf(stderr,
            "expected %" PRIx64 " (%a), but the library gives %" PRIx64 " (%a), status %d:\n",
            expected, oracle_value(&design->out, expected), d, oracle_value(&design->out, d),
            (int)status);
    fprintf(stderr, "    mfmasim dot %s --bits", design->name);
    print_option("--a", in->a, in->k);
    print_option("--b", in->b, in->k);
    print_scales(" --scale-a ", in->a_scales, scales);
    print_scales(" --scale-b ", in->b_scales, scales);
    print_option("--c", &in->c, 1);
    fputc('\n', stderr);
    return false;
}

static void compare_dots(const struct run *run, long first, long units, long cases_per_unit)
{
    long by_family[FAMILY_COUNT] = {0};

    for (long index = first; index < first + units; index++) {
        struct rng rng = unit_rng(run, index);
        const struct design design = nth_design(run, index, &rng);
        mfmasim_unit *unit = create_unit(&design);
        struct inputs inputs;
        bool agrees = true;

        for (long i = 0; agrees && i < cases_per_unit; i++) {
            inputs_draw(&inputs, &design, &rng);
            agrees = dot_gives(unit, &design, &inputs, oracle_dot(&design, &inputs));
        }
        mfmasim_unit_destroy(unit);
        assert_true(agrees);
        by_family[design.family]++;
    }

    print_message("%ld units, %ld cases:", units, units * cases_per_unit);
    for (int family = 0; family < FAMILY_COUNT; family++)
        print_message(" %ld %s%s", by_family[family], oracle_family_names[family],
                      family + 1 < FAMILY_COUNT ? "," : " units\n");
}

static void library_lists_the_same_presets(void **state)
{
    const struct run *run = *state;

    assert_non_null(mfmasim_preset_name(PRESET_COUNT - 1));
    assert_null(mfmasim_preset_name(PRESET_COUNT));
    for (int i = 0; i < PRESET_COUNT; i++) {
        bool listed = false;

        for (size_t j = 0; j < PRESET_COUNT; j++)
            listed |= strcmp(mfmasim_preset_name(j), run->presets[i].name) == 0;
        if (!listed)
            fail_msg("the library does not list %s", run->presets[i].name);
    }
}

static void presets_agree_with_the_oracle(void **state)
{
    compare_dots(*state, 0, PLAIN_PRESETS, scaled(*state, CASES_PER_PRESET));
    compare_dots(*state, PLAIN_PRESETS, PRESET_COUNT - PLAIN_PRESETS,
                 scaled(*state, CASES_PER_PRESET_BY_RULE));
}

static void variations_agree_with_the_oracle(void **state)
{
    compare_dots(*state, PRESET_COUNT, scaled(*state, VARIATIONS), CASES_PER_VARIATION);
}

static void compare_with_host(const struct design *design, struct rng *rng, long cases)
{
    mfmasim_unit *unit = create_unit(design);
    struct inputs in;
    bool agrees = true;

    for (long i = 0; agrees && i < cases; i++) {
        inputs_draw(&in, design, rng);

        uint64_t d = in.c;

        for (size_t k = 0; k < in.k; k++)
            d = host_fma(&design->out, design->round, in.a[k], in.b[k], d);
        agrees = dot_gives(unit, design, &in, d);
    }
    mfmasim_unit_destroy(unit);
    assert_true(agrees);
    print_message("%s: %ld cases\n", design->name, cases);
}

static void ieee_presets_agree_with_the_hosts_fma(void **state)
{
    static const char *const modes[MODE_COUNT] = {
        [RNE] = "rne", [RZ] = "rz", [RD] = "rd", [RU] = "ru"};
    const struct run *run = *state;
    int compared = 0;

    for (int index = 0; index < PRESET_COUNT; index++) {
        for (int mode = 0; run->presets[index].ieee && mode < MODE_COUNT; mode++) {
            struct design design = run->presets[index];
            struct rng rng = unit_rng(run, index * MODE_COUNT + mode);

            if (!modes[mode])
                continue;
            design.round = (enum mode)mode;
            snprintf(design.name, sizeof design.name, "ieee.%s,round=%s", design.out.name,
                     modes[mode]);
            compare_with_host(&design, &rng, scaled(run, CASES_PER_IEEE_MODE));
            compared++;
        }
    }
    assert_int_equal(compared, 16);
}

static void conversions_agree_with_the_oracle(void **state)
{
    const struct run *run = *state;
    const long units = PRESET_COUNT + scaled(run, CONVERTING_UNITS);

    for (long index = 0; index < units; index++) {
        struct rng rng = unit_rng(run, index);
        const struct design design = nth_design(run, index, &rng);
        mfmasim_unit *unit = create_unit(&design);
        const bool agree = conversions_agree(unit, MFMASIM_A, &design.a, &rng) &&
                           conversions_agree(unit, MFMASIM_B, &design.b, &rng) &&
                           conversions_agree(unit, MFMASIM_C, &design.out, &rng);

        mfmasim_unit_destroy(unit);
        if (!agree)
            fail_msg("in unit %s", design.name);
    }
    print_message("%ld units, %ld patterns and the values around them\n", units,
                  units * 3 * PATTERNS_PER_OPERAND);
}

static bool read_environment(struct run *run)
{
    const char *seed = getenv("MFMASIM_TEST_SEED"), *scale = getenv("MFMASIM_TEST_SCALE");
    char *end;

    if (seed && *seed) {
        errno = 0;
        run->seed = strtoull(seed, &end, 10);
        if (!isdigit((unsigned char)*seed) || *end || errno) {
            fprintf(stderr, "MFMASIM_TEST_SEED=%s: give a whole number below 2^64\n", seed);
            return false;
        }
    }
    if (scale && *scale) {
        run->scale = strtod(scale, &end);
        if (*end || !(run->scale > 0 && run->scale <= MAX_SCALE)) {
            fprintf(stderr, "MFMASIM_TEST_SCALE=%s: give a number above 0, up to %d\n", scale,
                    MAX_SCALE);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    struct run run = {.seed = 1, .scale = 1};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(library_lists_the_same_presets, &run),
        cmocka_unit_test_prestate(presets_agree_with_the_oracle, &run),
        cmocka_unit_test_prestate(variations_agree_with_the_oracle, &run),
        cmocka_unit_test_prestate(conversions_agree_with_the_oracle, &run),
        cmocka_unit_test_prestate(ieee_presets_agree_with_the_hosts_fma, &run),
    };

    if (!read_environment(&run))
        return 2;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    design_presets(run.presets);
    print_message("MFMASIM_TEST_SEED=%" PRIu64 " MFMASIM_TEST_SCALE=%g\n", run.seed, run.scale);
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
