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

/* Tame data stays in the kernels, and corners make them decide whether they can vouch for it. */
enum mix { TAME, FINITE_CORNERS, ALL_CORNERS, MIXES };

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
    for (size_t line = 0; line < gemm->m || line < gemm->n; line++)
        fill_line(problem, line, mix);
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

        /* No quick kernel rounds an exact sum to 16 bits. */
        const bool narrow = unit.family == FAMILY_EXACT && format_width(&unit.out) == 16;

        assert_true(report.products[narrow ? TIER_GENERAL : TIER_QUICK] > 0 || !gemm_vector_bits());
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
                                        "cdna2.f16,order=pairs"};
    struct mfmasim_unit unit;
    struct message error;

    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(unit_parse(names[i], &unit, &error));
        check_unit(&unit, i, 4 * setting("MFMASIM_TEST_SCALE")); /* enough for some deep K */
    }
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

static void the_callers_floating_point_mode_has_no_say_and_is_kept(void **state)
{
    static const char *const names[] = {"cdna1.f16", "cdna2.bf16", "cdna3.bf16",
                                        "cdna3.f32", "cdna3.f64",  "hopper.bf16"};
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
        cmocka_unit_test(blocks_of_the_largest_products_do_not_wrap),
        cmocka_unit_test(the_callers_floating_point_mode_has_no_say_and_is_kept),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
