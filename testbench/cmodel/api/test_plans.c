/* Plans at the public API. cli/test_gemm.py checks their arithmetic at length. */
#include <fenv.h>

#include "support.h"

/* f32 products of 2^24, 1, 1, 1 and a C of 1. Each order of additions loses other ones. */
static float sum_by(const mfmasim_plan *plan)
{
    float a[] = {0x1p24F, 1, 1, 1}, one = 1, c_and_d = 1;
    const mfmasim_array d = {&c_and_d, 0, 0};

    assert_int_equal(mfmasim_plan_run(plan, 1, 1, COUNT(a), &(mfmasim_array){a, 0, 1},
                                      &(mfmasim_array){&one, 0, 0}, &d, &d, NULL, NULL, 0),
                     MFMASIM_OK);
    return c_and_d - 0x1p24F;
}

static mfmasim_plan *plan_of(const char *name)
{
    mfmasim_unit *unit = unit_named(name);
    mfmasim_plan *plan;

    assert_int_equal(mfmasim_plan_create(unit, &plan), MFMASIM_OK);
    mfmasim_unit_destroy(unit);
    return plan;
}

static void options_change_the_order_of_the_sum_in_any_rounding_mode(void **state)
{
    mfmasim_plan *plan = plan_of("cdna3.f32");

    (void)state;
    fesetround(FE_UPWARD);
    assert_true(sum_by(plan) == 0);
    mfmasim_plan_set(plan, MFMASIM_SPLIT_K, 2, NULL, 0);
    assert_true(sum_by(plan) == 2);
    mfmasim_plan_set(plan, MFMASIM_C_LAST, 1, NULL, 0);
    assert_true(sum_by(plan) == 4);
    mfmasim_plan_set(plan, MFMASIM_PROMOTE, 1, NULL, 0);
    mfmasim_plan_set(plan, MFMASIM_SPLIT_K, 1, NULL, 0);
    assert_true(sum_by(plan) == 0);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    mfmasim_plan_destroy(plan);
}

static void scales_of_both_types_multiply_and_must_have_the_right_shape(void **state)
{
    mfmasim_plan *plan = plan_of("cdna4.e2m1_e2m1.mx"), *plain = plan_of("cdna3.f16");
    uint8_t one = 2, powers[] = {128, 130};
    float three = 3, sum = 0;
    const mfmasim_array ones = {&one, 0, 0}, d = {&sum, 0, 0}, e8m0 = {powers, 1, 0};
    char message[80];

    (void)state;
    assert_int_equal(mfmasim_plan_scale(plain, MFMASIM_B, MFMASIM_SCALE_E8M0, &e8m0, 2, 1, NULL, 0),
                     MFMASIM_INVALID);
    assert_int_equal(mfmasim_plan_scale(plan, MFMASIM_C, MFMASIM_SCALE_E8M0, &e8m0, 2, 1, NULL, 0),
                     MFMASIM_INVALID);
    mfmasim_plan_scale(plan, MFMASIM_B, MFMASIM_SCALE_E8M0, &e8m0, 2, 1, NULL, 0);
    mfmasim_plan_scale(plan, MFMASIM_A, MFMASIM_SCALE_F32, &(mfmasim_array){&three, 0, 0}, 1, 1,
                       NULL, 0);
    assert_int_equal(mfmasim_plan_run(plan, 1, 1, 33, &ones, &ones, NULL, &d, NULL, NULL, 0),
                     MFMASIM_OK);
    assert_true(sum == 3 * (32 * 2 + 8));
    assert_int_equal(
        mfmasim_plan_run(plan, 1, 1, 65, &ones, &ones, NULL, &d, NULL, message, sizeof message),
        MFMASIM_INVALID);
    assert_string_equal(message, "the E8M0 scales of B must be 3x1");
    mfmasim_plan_scale(plan, MFMASIM_B, MFMASIM_SCALE_E8M0, NULL, 0, 0, NULL, 0);
    mfmasim_plan_run(plan, 1, 1, 65, &ones, &ones, NULL, &d, NULL, NULL, 0);
    assert_true(sum == 3 * 65);
    mfmasim_plan_destroy(plan);
    mfmasim_plan_destroy(plain);
}

static void cast_writes_a_strided_d_and_counts_its_changes(void **state)
{
    mfmasim_plan *plan = plan_of("cdna3.f32");
    mfmasim_format *f16 = format_named("f16");
    float a[] = {2051, 1e6F}, one = 1;
    uint16_t d[3] = {0};
    mfmasim_changes changes;

    (void)state;
    mfmasim_plan_cast(plan, f16, MFMASIM_RZ);
    mfmasim_format_destroy(f16);
    assert_int_equal(mfmasim_plan_run(plan, 2, 1, 1, &(mfmasim_array){a, 1, 0},
                                      &(mfmasim_array){&one, 0, 0}, NULL, &(mfmasim_array){d, 2, 0},
                                      &changes, NULL, 0),
                     MFMASIM_OK);
    assert_memory_equal(d, ((uint16_t[]){0x6801, 0, 0x7c00}), sizeof d);
    assert_memory_equal(&changes, (&(mfmasim_changes){1, 1, 0}), sizeof changes);
    mfmasim_plan_destroy(plan);
}

static void refused_option_leaves_the_plan_as_it_was(void **state)
{
    mfmasim_plan *plan = plan_of("hopper.f16.f16");
    char message[200];

    (void)state;
    assert_int_equal(mfmasim_plan_set(plan, MFMASIM_PROMOTE, 24, message, sizeof message),
                     MFMASIM_INVALID);
    assert_string_equal(message,
                        "promote takes a multiple of 16, the block of hopper.f16.f16, not 24");
    assert_int_equal(mfmasim_plan_set(plan, 1000, 1, NULL, 0), MFMASIM_INVALID);
    assert_string_equal(mfmasim_format_name(mfmasim_plan_sum_format(plan)), "f16");
    assert_int_equal(mfmasim_plan_set(plan, MFMASIM_PROMOTE, 32, NULL, 0), MFMASIM_OK);
    assert_string_equal(mfmasim_format_name(mfmasim_plan_sum_format(plan)), "f32");
    mfmasim_plan_destroy(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_change_the_order_of_the_sum_in_any_rounding_mode),
        cmocka_unit_test(scales_of_both_types_multiply_and_must_have_the_right_shape),
        cmocka_unit_test(cast_writes_a_strided_d_and_counts_its_changes),
        cmocka_unit_test(refused_option_leaves_the_plan_as_it_was),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
