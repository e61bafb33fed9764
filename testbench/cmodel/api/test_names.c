/* From a name to a unit: presets, aliases, variations and their limits. */
#include <string.h>

#include "support.h"

static void assert_canonical(const char *typed, const char *canonical)
{
    mfmasim_unit *unit = unit_named(typed);

    assert_string_equal(mfmasim_unit_name(unit), canonical);
    mfmasim_unit_destroy(unit);
}

static void assert_refused(const char *name, const char *cause)
{
    char message[256] = "";
    mfmasim_unit *unit = (mfmasim_unit *)message; /* anything but NULL */

    assert_int_equal(mfmasim_unit_create(name, &unit, message, sizeof message), MFMASIM_INVALID);
    assert_null(unit);
    if (!strstr(message, cause))
        fail_msg("%s: expected \"%s\" in \"%s\"", name, cause, message);
}

static void library_has_the_version_of_its_header(void **state)
{
    (void)state;
    assert_string_equal(mfmasim_version(), MFMASIM_VERSION);
}

static void each_of_44_presets_is_its_own_canonical_name(void **state)
{
    size_t count = 0;

    (void)state;
    for (; mfmasim_preset_name(count); count++)
        assert_canonical(mfmasim_preset_name(count), mfmasim_preset_name(count));
    assert_int_equal(count, 186);
    assert_null(mfmasim_preset_name(SIZE_MAX));
}

static void device_names_stand_for_their_architectures(void **state)
{
    (void)state;
    assert_canonical("mi100.f16", "cdna1.f16");
    assert_canonical("gfx90a.bf16_1k", "cdna2.bf16_1k");
    assert_canonical("MI300X.FP8_BF8", "cdna3.fp8_bf8");
    assert_canonical("V100.f16.f16", "volta.f16.f16");
    assert_canonical("h200.e4m3", "hopper.e4m3");
}

static void canonical_name_lists_only_changed_keys_in_one_order(void **state)
{
    (void)state;
    assert_canonical("cdna3.f16,block=8", "cdna3.f16");
    assert_canonical("cdna3.f16,round=rz,block=4", "cdna3.f16,block=4,round=rz");
    assert_canonical("CDNA3.F16, Block = 4 ,ROUND=RZ", "cdna3.f16,block=4,round=rz");
    assert_canonical("cdna3.fp8_fp8,c_cutoff=none", "cdna3.fp8_fp8,c_cutoff=none");
    assert_canonical("ampere.f16,family=exact", "ampere.f16,family=exact");
}

static void limits_are_accepted_and_one_step_further_is_not(void **state)
{
    static const char *const cases[][3] = {
        {"cdna3.f16,block=1", "cdna3.f16,block=0", "block must be from 1 to 64"},
        {"cdna3.f16,block=64", "cdna3.f16,block=65", "block must be from 1 to 64"},
        {"cdna3.f16,align_bits=56", "cdna3.f16,align_bits=57", "from 1 to 56"},
        {"cdna3.f16,out_bits=22", "cdna3.f16,out_bits=24", "23 fraction bits of f32"},
        {"cdna3.f16,groups=8", "cdna3.f16,groups=3", "does not divide"},
        {"cdna2.f16,block=8", "cdna2.f16,block=6", "power of two"},
        {"volta.f16,exp_floor=-512", "volta.f16,exp_floor=-513", "from -512 to 512"},
        {"cdna1.f16,a=ieee-e7m23", "cdna1.f16,a=ieee-e7m24", "at most 23 fraction bits"},
        {"cdna1.f16,out=ieee-e8m40", "cdna1.f16,out=ieee-e8m41", "M 1 to 40"},
        {"cdna3.f64,round=rz", "cdna3.f64,block=2", "f64 goes only with"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_canonical(cases[i][0], cases[i][0]);
        assert_refused(cases[i][1], cases[i][2]);
    }
}

static void refusal_names_the_cause(void **state)
{
    char long_name[2000] = "";

    (void)state;
    assert_refused("", "unknown unit");
    assert_refused("cdan3.f16", "did you mean 'cdna3.f16'");
    assert_refused("mi300.f16", "did you mean 'mi300");
    assert_refused("cdna3.f16,alignbits=3", "did you mean 'align_bits'");
    assert_refused("cdna3.f16,block", "key=value");
    assert_refused("cdna3.f16,block=4x", "'4x'");
    assert_refused("cdna1.f16,align_bits=3", "family exact has no key align_bits");
    assert_refused("cdna3.f16,out=e4m3", "out needs IEEE special values");
    memset(long_name, 'x', sizeof long_name - 1);
    assert_refused(long_name, "at most 1000 characters");
}

static void message_is_cut_to_its_buffer_or_left_out(void **state)
{
    mfmasim_unit *unit;
    char message[8];

    (void)state;
    assert_int_equal(mfmasim_unit_create("x", &unit, message, sizeof message), MFMASIM_INVALID);
    assert_string_equal(message, "unknown");
    assert_int_equal(mfmasim_unit_create("x", &unit, NULL, 0), MFMASIM_INVALID);
    mfmasim_unit_destroy(unit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(library_has_the_version_of_its_header),
        cmocka_unit_test(each_of_44_presets_is_its_own_canonical_name),
        cmocka_unit_test(device_names_stand_for_their_architectures),
        cmocka_unit_test(canonical_name_lists_only_changed_keys_in_one_order),
        cmocka_unit_test(limits_are_accepted_and_one_step_further_is_not),
        cmocka_unit_test(refusal_names_the_cause),
        cmocka_unit_test(message_is_cut_to_its_buffer_or_left_out),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
