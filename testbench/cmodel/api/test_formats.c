/* Formats at the public API: their fields, and conversions of whole arrays. */
#include <math.h>

#include "support.h"

static void fields_are_those_of_the_manual(void **state)
{
    static const struct {
        const char *name;
        int32_t fields[MFMASIM_HAS_MINUS_ZERO + 2];
    } cases[] = {
        {"F16", {16, 5, 10, 0, 15, 1, 1, 1, -1}}, {"xf32", {32, 8, 10, 13, 127, 1, 1, 1, -1}},
        {"fp8", {8, 4, 3, 0, 8, 0, 1, 0, -1}},    {"e4m3", {8, 4, 3, 0, 7, 0, 1, 1, -1}},
        {"e3m2", {6, 3, 2, 0, 3, 0, 0, 1, -1}},   {"i8", {8, 0, 7, 0, 0, 0, 0, 0, -1}},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        mfmasim_format *format = format_named(cases[i].name);

        for (size_t field = 0; field < COUNT(cases[i].fields); field++)
            assert_int_equal(mfmasim_format_field(format, (mfmasim_field)field),
                             cases[i].fields[field]);
        mfmasim_format_destroy(format);
    }
}

static void unknown_format_is_named(void **state)
{
    mfmasim_format *format;
    char message[200];

    (void)state;
    assert_int_equal(mfmasim_format_create("bf61", &format, message, sizeof message),
                     MFMASIM_INVALID);
    assert_null(format);
    assert_string_equal(message, "unknown format 'bf61'; did you mean 'bf16'?");
}

static void format_without_special_values_saturates(void **state)
{
    const float values[] = {0.5F, -6, 2.5F, 7, -INFINITY, NAN, 0.25F, -0.0F};
    const uint8_t expected[] = {0x1, 0xf, 0x4, 0x7, 0xf, 0x0, 0x0, 0x8};
    mfmasim_format *f32 = format_named("f32"), *e2m1 = format_named("e2m1");
    uint8_t bits[COUNT(values)];
    mfmasim_changes changes;

    (void)state;
    assert_int_equal(mfmasim_convert(f32, values, e2m1, bits, COUNT(values), MFMASIM_RNE, &changes),
                     MFMASIM_OK);
    assert_memory_equal(bits, expected, sizeof bits);
    assert_memory_equal(&changes, (&(mfmasim_changes){2, 2, 1}), sizeof changes);
    assert_int_equal(mfmasim_convert(f32, values, e2m1, bits, 1, MFMASIM_RO + 1, NULL),
                     MFMASIM_INVALID);
    mfmasim_format_destroy(f32);
    mfmasim_format_destroy(e2m1);
}

/* Every f16, twice over so that threads share the work, widened and narrowed. */
static void arrays_convert_as_their_elements_do(void **state)
{
    static const char *const names[] = {"cdna3.bf16",  "cdna3.fp8_fp8", "cdna3.bf8_bf8",
                                        "hopper.e4m3", "cdna3.i8",      "cdna3.f16,a=e2m3",
                                        "cdna3.xf32",  "cdna3.f64"};
    static uint16_t halves[1 << 17];
    static uint64_t converted[COUNT(halves)];
    mfmasim_unit *source = unit_named("cdna3.f16");

    (void)state;
    for (size_t i = 0; i < COUNT(halves); i++)
        halves[i] = (uint16_t)i;
    for (size_t u = 0; u < COUNT(names); u++) {
        mfmasim_unit *unit = unit_named(names[u]);
        const size_t bytes = (mfmasim_unit_bits(unit, MFMASIM_A) + 7) / 8;

        mfmasim_convert(mfmasim_unit_format(source, MFMASIM_A), halves,
                        mfmasim_unit_format(unit, MFMASIM_A), converted, COUNT(halves), MFMASIM_RNE,
                        NULL);
        for (size_t i = 0; i < COUNT(halves); i++) {
            const uint64_t bits =
                mfmasim_encode(unit, MFMASIM_A, mfmasim_decode(source, MFMASIM_A, halves[i]));

            assert_memory_equal((char *)converted + i * bytes, &bits, bytes);
        }
        mfmasim_unit_destroy(unit);
    }
    mfmasim_unit_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_those_of_the_manual),
        cmocka_unit_test(unknown_format_is_named),
        cmocka_unit_test(format_without_special_values_saturates),
        cmocka_unit_test(arrays_convert_as_their_elements_do),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
