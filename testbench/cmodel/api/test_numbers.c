/* Bit patterns at the public API: their widths, their values and their dot products. */
#include <math.h>

#include "support.h"

static void operands_have_the_widths_of_their_storage(void **state)
{
    static const struct {
        const char *unit;
        uint32_t a, b, c, block;
    } cases[] = {
        {"cdna3.f16", 16, 16, 32, 8},   {"cdna3.xf32", 32, 32, 32, 4},
        {"cdna3.f64", 64, 64, 64, 1},   {"cdna3.i8", 8, 8, 32, 16},
        {"ada.e4m3.f16", 8, 8, 16, 16}, {"cdna1.f16,b=ieee-e2m1", 16, 4, 32, 4},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        mfmasim_unit *unit = unit_named(cases[i].unit);

        assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_A), cases[i].a);
        assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_B), cases[i].b);
        assert_int_equal(mfmasim_unit_bits(unit, MFMASIM_C), cases[i].c);
        assert_int_equal(mfmasim_unit_block(unit), cases[i].block);
        mfmasim_unit_destroy(unit);
    }
}

static void values_round_to_nearest_even_or_leave_the_range(void **state)
{
    static const struct {
        const char *unit;
        double value;
        uint64_t bits;
        double read_back;
    } cases[] = {
        {"cdna3.f16", 2049, 0x6800, 2048},
        {"cdna3.f16", 2051, 0x6802, 2052},
        {"cdna3.f16", 0x1.8p-25, 0x0001, 0x1p-24},
        {"cdna3.f16", -65520, 0xfc00, -INFINITY},
        {"cdna3.fp8_fp8", 240, 0x7f, 240},
        {"cdna3.fp8_fp8", 256, 0x80, NAN},
        {"cdna3.xf32", 0x1.003p0, 0x3f801800, 1},
        {"cdna3.i8", -1000, 0x80, -128},
        {"cdna3.i8", NAN, 0x00, 0},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        mfmasim_unit *unit = unit_named(cases[i].unit);
        const double value = mfmasim_decode(unit, MFMASIM_A, cases[i].bits);

        assert_int_equal(mfmasim_encode(unit, MFMASIM_A, cases[i].value), cases[i].bits);
        assert_true(isnan(cases[i].read_back) ? isnan(value) : value == cases[i].read_back);
        mfmasim_unit_destroy(unit);
    }
}

static uint64_t dot(const char *name, const uint64_t *a, const uint64_t *b, size_t k, uint64_t c)
{
    mfmasim_unit *unit = unit_named(name);
    uint64_t d = 0;

    assert_int_equal(mfmasim_dot(unit, a, b, k, c, &d), MFMASIM_OK);
    mfmasim_unit_destroy(unit);
    return d;
}

/* 2048 * 2048 - 2048 * 2048 - 2^-10, where CDNA3 floors c to a grid of 2^(22 - 24). */
static void small_c_survives_on_cdna1_and_floors_on_cdna3(void **state)
{
    const uint64_t a[] = {0x6800, 0x6800}, b[] = {0x6800, 0xe800};

    (void)state;
    assert_int_equal(dot("cdna1.f16", a, b, 2, 0xba800000), 0xba800000);
    assert_int_equal(dot("cdna3.f16", a, b, 2, 0xba800000), 0xbe800000);
}

/* 2^24 + 1 + 1: each 1 alone is a tie, and is lost. */
static void long_row_is_rounded_after_each_block(void **state)
{
    const uint64_t ones[] = {0x3c00, 0x3c00};

    (void)state;
    assert_int_equal(dot("cdna1.f16,block=2", ones, ones, 2, 0x4b800000), 0x4b800001);
    assert_int_equal(dot("cdna1.f16,block=1", ones, ones, 2, 0x4b800000), 0x4b800000);
}

static void empty_row_or_wide_pattern_is_refused_and_leaves_d_alone(void **state)
{
    mfmasim_unit *unit = unit_named("cdna3.f16");
    const uint64_t good[] = {0xffff, 0xffff}, wide[] = {0, 0x10000};
    uint64_t d = 42;

    (void)state;
    assert_int_equal(mfmasim_dot(unit, good, good, 0, 0, &d), MFMASIM_INVALID);
    assert_int_equal(mfmasim_dot(unit, wide, good, 2, 0, &d), MFMASIM_INVALID);
    assert_int_equal(mfmasim_dot(unit, good, wide, 2, 0, &d), MFMASIM_INVALID);
    assert_int_equal(mfmasim_dot(unit, good, good, 2, UINT64_C(1) << 32, &d), MFMASIM_INVALID);
    assert_int_equal(d, 42);
    mfmasim_unit_destroy(unit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operands_have_the_widths_of_their_storage),
        cmocka_unit_test(values_round_to_nearest_even_or_leave_the_range),
        cmocka_unit_test(small_c_survives_on_cdna1_and_floors_on_cdna3),
        cmocka_unit_test(long_row_is_rounded_after_each_block),
        cmocka_unit_test(empty_row_or_wide_pattern_is_refused_and_leaves_d_alone),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
