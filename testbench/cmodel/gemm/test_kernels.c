/* Every tier of kernels against the scalar model. MFMASIM_TEST_SEED and MFMASIM_TEST_SCALE choose
 * the matrices and their number. */
#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the project has its own */

#include "arith/convert.h"
#include "arith/dot.h"
#include "cosim/stimulus/cases.h"
#include "cosim/stimulus/variation.h"
#include "gemm/gemm.h"

enum {
    LARGEST_SIDE = 35,
    DEEPEST = 700,
    SLACK = 3,
    AREA = (LARGEST_SIDE + SLACK) * (DEEPEST + SLACK)
};

/* Tame data stays in the kernels, and corners make them decide whether they can vouch for it.
 * Everyday data has random fractions and lies within a few binades of 1. */
enum mix { TAME, FINITE_CORNERS, ALL_CORNERS, MIXES, EVERYDAY };

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);

    return text ? strtoull(text, NULL, 0) : 1;
}

struct problem {
    struct gemm gemm;
    struct scene scene;
    struct random random;
    uint64_t a[AREA], b[AREA], c[AREA], d[AREA];
    uint8_t scales[2][AREA];
};

/* Either order, with gaps, and sometimes upside down. */
static array lay_out(struct problem *problem, void *memory, const struct format *format,
                     size_t rows, size_t cols)
{
    const ptrdiff_t gap = random_between(&problem->random, 0, SLACK);
    array matrix = random_one_in(&problem->random, 2) ? (array){memory, (ptrdiff_t)cols + gap, 1}
                                                      : (array){memory, 1, (ptrdiff_t)rows + gap};

    if (random_one_in(&problem->random, 4)) {
        matrix = array_from(matrix, format, rows - 1, 0);
        matrix.row_stride = -matrix.row_stride;
    }
    return matrix;
}

static uint64_t tamed(const struct format *format, uint64_t bits, enum mix mix, int limit)
{
    if (format->kind == FORMAT_INTEGER || mix == ALL_CORNERS)
        return bits;
    return is_special(format, bits) || (mix == TAME && (bits & format->magnitude_mask) &&
                                        abs(unpack(format, bits).exp) > limit)
               ? 0
               : bits;
}

/* Case i of the stimulus is row i of A and column i of B, so the diagonal has the corners that it
 * was built for, and the other elements mix them. Tame cases repeat until one is near 1. */
static void fill_line(struct problem *problem, size_t line, enum mix mix)
{
    const struct gemm *gemm = &problem->gemm;
    const struct mfmasim_unit *unit = gemm->unit;
    const uint64_t *a = problem->scene.case_a, *b = problem->scene.case_b;
    uint64_t c = 0;

    for (size_t first = 0; first < gemm->k; first += (size_t)unit->block) {
        for (int tries = 0;
             tries == 0 || (mix == TAME && tries < 50 && abs(problem->scene.centre) > 8); tries++)
            c = case_generate(&problem->scene, random_bits(&problem->random)).c;
        for (size_t k = first; k < gemm->k && k < first + (size_t)unit->block; k++) {
            if (line < gemm->m)
                array_set(gemm->a, &unit->a, line, k, tamed(&unit->a, a[k - first], mix, 30));
            if (line < gemm->n)
                array_set(gemm->b, &unit->b, k, line, tamed(&unit->b, b[k - first], mix, 30));
        }
        for (size_t col = 0; first == 0 && line < gemm->m && col < gemm->n; col++)
            array_set(gemm->c, &unit->out, line, col,
                      unit->out.kind == FORMAT_INTEGER && mix == TAME
                          ? c & 0xffff
                          : tamed(&unit->out, c, mix, 60));
    }
}

/* Short fractions make ties, and a large c makes the products' last bits decide them. */
static void fill_everyday(struct problem *problem, array matrix, const struct format *format,
                          size_t rows, size_t cols, int least_exp, int most_exp)
{
    struct random *random = &problem->random;
    const int bits = random_between(random, 3, 24);
    unsigned events = 0;

    for (size_t i = 0; i < rows * cols; i++) {
        const double fraction = ldexp((double)(random_bits(random) >> (64 - bits)), -bits),
                     value = ldexp(1 + fraction, random_between(random, least_exp, most_exp));

        array_set(matrix, format, i / cols, i % cols,
                  encode(format, random_one_in(random, 2) ? value : -value, ROUND_RNE, &events));
    }
}

/* Near 1 if tame. Otherwise also near any one value, or anything at all. */
static void fill_scales(struct problem *problem, int side, size_t lines, enum mix mix)
{
    struct random *random = &problem->random;
    struct gemm *gemm = &problem->gemm;
    const size_t count =
        scales_count((struct scales){.span = (size_t)gemm->unit->scale_block}, gemm->k);
    const int centre =
        mix != TAME && random_one_in(random, 2) ? random_between(random, 4, 250) : SCALE_ONE;
    const bool wild = mix == ALL_CORNERS && random_one_in(random, 2);

    gemm->scales[side] = lay_out(problem, problem->scales[side], &e8m0_format, lines, count);
    for (size_t i = 0; i < lines * count; i++)
        array_set(gemm->scales[side], &e8m0_format, i / count, i % count,
                  wild ? random_one_in(random, 8) ? SCALE_NAN : random_bits(random)
                       : (uint64_t)random_between(random, centre - 4, centre + 4));
}

static void pose(struct problem *problem, const struct mfmasim_unit *unit, enum mix mix, bool small)
{
    struct random *random = &problem->random;
    struct gemm *gemm = &problem->gemm;

    *gemm = (struct gemm){.unit = unit,
                          .threads = random_between(random, 1, 3),
                          .vector_bits = 256 << random_between(random, 0, 1)};
    gemm->m = (size_t)random_between(random, 1, small ? 2 : LARGEST_SIDE);
    gemm->n = (size_t)random_between(random, 1, small ? 2 : LARGEST_SIDE);
    gemm->k = (size_t)random_between(
        random, 1, small || !random_one_in(random, 4) ? 2 * unit->block : DEEPEST);
    gemm->a = lay_out(problem, problem->a, &unit->a, gemm->m, gemm->k);
    gemm->b = lay_out(problem, problem->b, &unit->b, gemm->k, gemm->n);
    gemm->c = lay_out(problem, problem->c, &unit->out, gemm->m, gemm->n);
    gemm->d = lay_out(problem, problem->d, &unit->out, gemm->m, gemm->n);
    for (size_t line = 0; mix != EVERYDAY && (line < gemm->m || line < gemm->n); line++)
        fill_line(problem, line, mix);
    if (mix == EVERYDAY) {
        fill_everyday(problem, gemm->a, &unit->a, gemm->m, gemm->k, -7, 0);
        fill_everyday(problem, gemm->b, &unit->b, gemm->k, gemm->n, -7, 0);
        fill_everyday(problem, gemm->c, &unit->out, gemm->m, gemm->n, -12, 12);
        return;
    }
    for (int side = 0; unit_is_scaled(unit) && side < 2; side++) {
        if (!random_one_in(random, 8))
            fill_scales(problem, side, side ? gemm->n : gemm->m, mix);
    }
    if (random_one_in(random, 8))
        gemm->c.data = NULL;
}

static void print_repeat(const struct mfmasim_unit *unit, const struct dot *dot, int tier)
{
    print_error("from tier %d; repeat: mfmasim dot %s --bits --c %llx", tier, unit->name,
                (unsigned long long)dot->c);
    for (int side = 0; side < 2; side++) {
        print_error(" --%c ", "ab"[side]);
        for (size_t i = 0; i < dot->k; i++)
            print_error("%s%llx", i ? "," : "", (unsigned long long)(side ? dot->b : dot->a)[i]);
        if (unit_is_scaled(unit))
            print_error(" --%c-scales ", "ab"[side]);
        for (size_t i = 0; i < scales_count(dot->scales, dot->k); i++)
            print_error("%s%x", i ? "," : "", scale_at(side ? dot->scales.b : dot->scales.a, i));
    }
    print_error("\n");
}

static void check_element(const struct gemm *gemm, size_t row, size_t col,
                          const uint64_t results[TIERS])
{
    const struct mfmasim_unit *unit = gemm->unit;
    const uint64_t c = gemm->c.data ? array_get(gemm->c, &unit->out, row, col) : 0;
    uint64_t a[DEEPEST], b[DEEPEST];
    uint8_t scale_a[DEEPEST], scale_b[DEEPEST];
    const struct scales scales = {gemm->scales[0].data ? scale_a : NULL,
                                  gemm->scales[1].data ? scale_b : NULL,
                                  unit_is_scaled(unit) ? (size_t)unit->scale_block : 0};

    for (size_t i = 0; i < scales_count(scales, gemm->k); i++) {
        scale_a[i] =
            scales.a ? (uint8_t)array_get(gemm->scales[0], &e8m0_format, row, i) : SCALE_ONE;
        scale_b[i] =
            scales.b ? (uint8_t)array_get(gemm->scales[1], &e8m0_format, col, i) : SCALE_ONE;
    }
    for (size_t k = 0; k < gemm->k; k++) {
        a[k] = array_get(gemm->a, &unit->a, row, k);
        b[k] = array_get(gemm->b, &unit->b, k, col);
    }

    const struct dot dot = {a, b, gemm->k, c, (uint32_t)row, (uint32_t)col, .scales = scales};
    const uint64_t expected = dot_row(unit, &dot);

    for (int tier = 0; tier < TIER_SCALAR; tier++) {
        if (results[tier] == expected)
            continue;
        print_repeat(unit, &dot, tier);
        assert_int_equal(results[tier], expected);
    }
}

static void check(struct problem *problem, struct gemm_report *report)
{
    static uint64_t results[LARGEST_SIDE][LARGEST_SIDE][TIERS];
    struct gemm *gemm = &problem->gemm;

    for (gemm->first = TIER_QUICK; gemm->first < TIER_SCALAR; gemm->first++) {
        assert_true(gemm_run(gemm, report));
        for (size_t i = 0; i < gemm->m * gemm->n; i++)
            results[i / gemm->n][i % gemm->n][gemm->first] =
                array_get(gemm->d, &gemm->unit->out, i / gemm->n, i % gemm->n);
    }
    for (size_t i = 0; i < gemm->m * gemm->n; i++)
        check_element(gemm, i / gemm->n, i % gemm->n, results[i / gemm->n][i % gemm->n]);
}

/* Small matrices leave a kernel many more corners that it must take or refuse on their own.
 * With no rounds, there are only a few of those. */
static struct gemm_report check_unit(const struct mfmasim_unit *unit, uint64_t number,
                                     uint64_t rounds)
{
    static struct problem problem;
    struct gemm_report report = {{0}};

    cases_init(&problem.scene, unit, setting("MFMASIM_TEST_SEED"));
    problem.random = random_start(setting("MFMASIM_TEST_SEED"), FOR_TRAFFIC, number);
    for (uint64_t round = 0; round == 0 || round < rounds; round++) {
        for (enum mix mix = TAME; mix < MIXES; mix++) {
            for (int i = !rounds; i < (rounds ? 50 : 16); i++) {
                pose(&problem, unit, mix, i > 0);
                check(&problem, &report);
            }
        }
    }
    return report;
}

static void every_preset_gives_the_scalar_models_bits(void **state)
{
    const uint64_t scale = setting("MFMASIM_TEST_SCALE");
    struct mfmasim_unit unit;
    struct message error;

    (void)state;
    for (size_t i = 0; preset_at(i); i++) {
        assert_true(unit_parse(preset_at(i)->name, &unit, &error));

        const struct gemm_report report =
            check_unit(&unit, i, preset_is_listed(preset_at(i)) ? 2 * scale : scale - 1);

        assert_true(report.products[TIER_QUICK] > 0 || !gemm_vector_bits());
    }
}

static void variations_give_the_scalar_models_bits(void **state)
{
    const uint64_t units = 80 * setting("MFMASIM_TEST_SCALE");
    struct mfmasim_unit unit;
    uint64_t in_kernels = 0;

    (void)state;
    for (uint64_t i = 0; i < units; i++) {
        variation_generate(setting("MFMASIM_TEST_SEED"), i, &unit);

        const struct gemm_report report = check_unit(&unit, i, 1);

        in_kernels += report.products[TIER_QUICK] + report.products[TIER_GENERAL] > 0;
    }
    print_message("%d of %d variations reached a kernel\n", (int)in_kernels, (int)units);
    assert_true(in_kernels > units / 2 || !gemm_vector_bits());
}

static void groupings_scales_and_orders_combine(void **state)
{
    static const char *const names[] = {"cdna4.e4m3_e5m2.mx,scale_block=48",
                                        "cdna4.e2m3_e2m3.mx,group_by=stride,align_bits=20",
                                        "cdna4.e5m2_e5m2.mx,merge_bits=9",
                                        "cdna4.e3m2_e3m2,groups=1,merge_bits=30",
                                        "cdna4.e4m3_e4m3.mx,promote=48",
                                        "cdna3.bf16,scale_block=8,align_bits=11,merge_bits=24",
                                        "cdna4.e4m3_e4m3.mx,widen=1,order=pairs",
                                        "hopper_sync.e4m3,promote=48",
                                        "hopper_sync.e5m2,promote=64,scale_block=32",
                                        "cdna2.f16,order=pairs",
                                        "ieee.f64,order=pairs",
                                        "ieee.f64,promote=3"};
    struct mfmasim_unit unit;
    struct message error;

    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(unit_parse(names[i], &unit, &error));
        check_unit(&unit, i, 4 * setting("MFMASIM_TEST_SCALE")); /* enough for some deep K */
    }
}

/* No element of everyday data may be left to the scalar model. */
static void check_in_kernels(const char *name, uint64_t number)
{
    static struct problem problem;
    struct gemm_report report = {{0}};
    struct mfmasim_unit unit;
    struct message error;

    assert_true(unit_parse(name, &unit, &error));
    check_unit(&unit, number, setting("MFMASIM_TEST_SCALE") - 1);
    problem.random = random_start(setting("MFMASIM_TEST_SEED"), FOR_OPERANDS, number);
    for (int round = 0; round < 4; round++) {
        /* Each width gets a short K, and one that crosses from strip to strip. */
        do
            pose(&problem, &unit, EVERYDAY, false);
        while (round < 2 ? problem.gemm.k > 2 * (size_t)unit.block ||
                               problem.gemm.m * problem.gemm.n < 500
                         : problem.gemm.k < 260 || problem.gemm.m * problem.gemm.n > 30);
        problem.gemm.vector_bits = 256 << round % 2;
        check(&problem, &report);
    }
    if (report.products[TIER_SCALAR] && gemm_vector_bits())
        print_error("%s needed the scalar model\n", name);
    assert_true(!report.products[TIER_SCALAR] || !gemm_vector_bits());
}

static void every_rounding_mode_runs_in_the_kernels(void **state)
{
    static const char *const starts[] = {
        "cdna3.f16,align_bits=9,align_round=",
        "cdna3.f16,align_bits=28,align_round=",
        "cdna3.f16,sum_bits=14,c_bits=12,norm_bits=11,merge_round=",
        "cdna3.f16,sum_bits=56,c_bits=12,norm_bits=11,merge_round=",
        "cdna3.fp8_fp8,merge_bits=7,merge_round=",
        "cdna3.f16,out=bf16,round=",
        "hopper.f16,align_bits=11,align_round=",
        "hopper.f16,a=f32,align_round=",
        "hopper.f16,out=f16,flush=1,round=",
        "hopper.f16,acc=f16,promote=48,out=bf16,promote_round=",
        "cdna1.f16,acc=bf16,round=",
        "cdna2.f16,out=bf16,round=",
        "cdna3.f16,family=fixed,promote=40,promote_round=",
        "cdna3.f16,family=fixed,acc_msb=9,acc_lsb=-12,align_round="};

    (void)state;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        for (int mode = 0; mode < ROUNDINGS; mode++)
            check_in_kernels(phrase_of("%s%s", starts[i], rounding_names[mode]).text,
                             i * ROUNDINGS + (size_t)mode);
    }
}

static void widths_inner_accumulators_and_chance_run_in_the_kernels(void **state)
{
    static const char *const names[] = {
        "cdna3.f16",
        "cdna3.fp8_fp8",
        "cdna3.f16,align_bits=13",
        "cdna3.f16,align_bits=20,merge_bits=40",
        "cdna3.f16,align_bits=26",
        "cdna3.f16,align_bits=27",
        "cdna3.f16,align_bits=56",
        "cdna3.f16,norm_bits=56",
        "hopper.f16,align_bits=56",
        "hopper.e4m3,promote=128",
        "hopper_sync.e4m3.f16",
        "cdna3.f16,acc=bf16",
        "cdna3.f16,acc=bf16,block=7,promote=301",
        "cdna3.f16,acc=f16,round=sr,seed=7",
        "cdna3.f16,acc=bf16,round=sr,promote=24,out=bf16,promote_round=sr,random_bits=3",
        "hopper.f16,out=bf16,round=sr,random_bits=32",
        "hopper_sync.e5m2,promote_round=sr",
        "cdna1.bf16,out=bf16,round=sr",
        "ieee.f32,acc=bf16,round=sr,promote=5",
        "cdna3.f16,family=fixed",
        "cdna3.f32,family=fixed,promote_round=sr",
        "cdna3.f16,family=fixed,acc_msb=9,acc_clamp=1,out=f16"};

    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check_in_kernels(names[i], i);
}

/* Only such sums outgrow the quick kernels' integers. */
static void blocks_of_the_largest_products_do_not_wrap(void **state)
{
    static const char *const names[] = {"cdna4.e2m3_e2m3.mx", "cdna4.e2m1_e2m1",
                                        "blackwell.e2m3_e2m3"};
    static struct problem problem;
    struct mfmasim_unit unit;
    struct message error;

    (void)state;
    for (size_t i = 0; i < 2 * sizeof names / sizeof *names; i++) {
        assert_true(unit_parse(names[i / 2], &unit, &error));
        problem.a[0] = unit.a.largest | i % 2 * unit.a.sign_bit;
        problem.b[0] = unit.b.largest;
        for (problem.c[0] = 0x41000001; problem.c[0] < 0x46000000; problem.c[0] += 0x300001) {
            problem.gemm = (struct gemm){&unit,
                                         1,
                                         1,
                                         64,
                                         {problem.a, 0, 0},
                                         {problem.b, 0, 0},
                                         {problem.c, 0, 0},
                                         .d = {problem.d, 0, 0}};
            check(&problem, NULL);
        }
    }
}

/* Each has a few products, +-factor^2 at depth k, that a kernel must see it cannot hold. */
static void terms_too_far_apart_are_handed_down(void **state)
{
    static const struct {
        const char *unit;
        double c;
        struct {
            size_t k;
            double factor;
        } terms[4];
    } cases[] = {{"cdna3.bf16,align_bits=20,align_round=ru", 0, {{1, 0x1p57}, {2, 0x1p-32}}},
                 {"cdna3.bf16,family=fixed",
                  -0x1p100,
                  {{1, 0x1p50}, {2, 0x1p20}, {3, 0x1p-20}, {4, -0x1p20}}},
                 {"cdna3.bf16,family=fixed,promote_round=ru",
                  -0x1p100,
                  {{1, 0x1p50}, {260, 0x1p20}, {520, 0x1p-10}}},
                 {"cdna3.bf16,acc=bf16", 0, {{1, INFINITY}, {520, 1}}}};
    static struct problem problem;
    struct mfmasim_unit unit;
    struct message error;
    unsigned events = 0;

    (void)state;
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const struct gemm gemm = {&unit,
                                  1,
                                  1,
                                  DEEPEST,
                                  {problem.a, 0, 1},
                                  {problem.b, 1, 0},
                                  {problem.c, 0, 0},
                                  .d = {problem.d, 0, 0},
                                  .vector_bits = 256 << i % 2};

        assert_true(unit_parse(cases[i / 2].unit, &unit, &error));
        memset(&problem, 0, sizeof problem);
        for (size_t term = 0; term < 4; term++) {
            const double factor = cases[i / 2].terms[term].factor;
            const size_t k = cases[i / 2].terms[term].k;

            array_set(gemm.a, &unit.a, 0, k, encode(&unit.a, factor, ROUND_RNE, &events));
            array_set(gemm.b, &unit.b, k, 0, encode(&unit.b, fabs(factor), ROUND_RNE, &events));
        }
        array_set(gemm.c, &unit.out, 0, 0, encode(&unit.out, cases[i / 2].c, ROUND_RNE, &events));
        problem.gemm = gemm;
        check(&problem, NULL);
    }
}

static void the_callers_floating_point_mode_has_no_say_and_is_kept(void **state)
{
    static const char *const names[] = {"cdna1.f16",
                                        "cdna2.bf16",
                                        "cdna3.bf16",
                                        "cdna3.f32",
                                        "cdna3.f64",
                                        "hopper.bf16",
                                        "cdna3.bf16,acc=bf16,round=sr",
                                        "cdna3.bf16,family=fixed,out=bf16"};
    struct mfmasim_unit unit;
    struct message error;

    (void)state;
    fesetround(FE_UPWARD);
#ifdef __SSE2__
    const unsigned mode = __builtin_ia32_stmxcsr(), flush_and_treat_as_zero = 0x8040;

    __builtin_ia32_ldmxcsr(mode | flush_and_treat_as_zero);
#endif
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(unit_parse(names[i], &unit, &error));
        check_unit(&unit, i, 2);
    }
#ifdef __SSE2__
    assert_int_equal(__builtin_ia32_stmxcsr() & ~0x3fU, (mode | flush_and_treat_as_zero) & ~0x3fU);
    __builtin_ia32_ldmxcsr(mode);
#endif
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_gives_the_scalar_models_bits),
        cmocka_unit_test(variations_give_the_scalar_models_bits),
        cmocka_unit_test(groupings_scales_and_orders_combine),
        cmocka_unit_test(every_rounding_mode_runs_in_the_kernels),
        cmocka_unit_test(widths_inner_accumulators_and_chance_run_in_the_kernels),
        cmocka_unit_test(blocks_of_the_largest_products_do_not_wrap),
        cmocka_unit_test(terms_too_far_apart_are_handed_down),
        cmocka_unit_test(the_callers_floating_point_mode_has_no_say_and_is_kept),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
