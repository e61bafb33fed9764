/* The cycle model, against sequences worked out from docs/pipelines.md. */
#include <string.h>

#include "support.h"

/* One clock of a three-stage unit that is given a = b = x and c = 100, so d = 100 + x * x. */
struct clock {
    bool rst_ni, valid_i;
    uint8_t x;
    bool ready_i, ready_o, valid_o;
    uint32_t d_o;
};

/* The unit is destroyed at once, since the pipeline keeps its own copy. */
static mfmasim_pipeline *pipeline_named(const char *name)
{
    mfmasim_unit *unit = unit_named(name);
    mfmasim_pipeline *pipeline;

    assert_int_equal(mfmasim_pipeline_create(unit, &pipeline), MFMASIM_OK);
    mfmasim_unit_destroy(unit);
    return pipeline;
}

static void assert_outputs(const mfmasim_pins *pins, const struct clock *clock, size_t number)
{
    if (pins->ready_o != clock->ready_o || pins->valid_o != clock->valid_o ||
        pins->d_o != clock->d_o)
        fail_msg("clock %zu: ready_o %d, valid_o %d, d_o %lld", number, pins->ready_o,
                 pins->valid_o, (long long)pins->d_o);
}

/* Settling first shows that it gives the same outputs and moves nothing. */
static void play(const struct clock *clocks, size_t count)
{
    mfmasim_pipeline *pipeline = pipeline_named("cdna1.i8,block=1");

    for (size_t i = 0; i < count; i++) {
        const uint64_t x = clocks[i].x;
        mfmasim_pins pins = {.rst_ni = clocks[i].rst_ni,
                             .valid_i = clocks[i].valid_i,
                             .ready_i = clocks[i].ready_i,
                             .a_i = &x,
                             .b_i = &x,
                             .c_i = 100};
        mfmasim_pins settled = pins;

        mfmasim_pipeline_settle(pipeline, &settled);
        assert_outputs(&settled, &clocks[i], i);
        mfmasim_pipeline_step(pipeline, &pins);
        assert_outputs(&pins, &clocks[i], i);
    }
    mfmasim_pipeline_destroy(pipeline);
}

/* clang-format off */
static void blocks_leave_in_order_with_their_gaps(void **state)
{
    static const struct clock clocks[] = {
        /* rst_ni, valid_i, x, ready_i;  ready_o, valid_o, d_o */
        {1, 1, 1, 1,  1, 0, 0},
        {1, 1, 2, 1,  1, 0, 0},
        {1, 0, 9, 1,  1, 0, 0},
        {1, 1, 3, 1,  1, 1, 101},
        {1, 0, 9, 1,  1, 1, 104},
        {1, 0, 9, 1,  1, 0, 0},
        {1, 0, 9, 1,  1, 1, 109},
        {1, 0, 9, 1,  1, 0, 0},
    };

    (void)state;
    play(clocks, COUNT(clocks));
}

static void stall_holds_the_result_refuses_input_and_keeps_bubbles(void **state)
{
    static const struct clock clocks[] = {
        {1, 1, 1, 0,  1, 0, 0},   /* ready_i does not matter until a result waits */
        {1, 0, 9, 0,  1, 0, 0},
        {1, 1, 2, 0,  1, 0, 0},
        {1, 1, 9, 0,  0, 1, 101},
        {1, 1, 9, 0,  0, 1, 101},
        {1, 1, 3, 1,  1, 1, 101},
        {1, 0, 9, 1,  1, 0, 0},   /* the bubble */
        {1, 0, 9, 1,  1, 1, 104},
        {1, 0, 9, 1,  1, 1, 109},
        {1, 0, 9, 1,  1, 0, 0},
    };

    (void)state;
    play(clocks, COUNT(clocks));
}

static void reset_is_synchronous_and_drops_the_blocks_in_flight(void **state)
{
    static const struct clock clocks[] = {
        {1, 1, 1, 1,  1, 0, 0},
        {1, 1, 2, 1,  1, 0, 0},
        {1, 1, 3, 1,  1, 0, 0},
        {0, 1, 4, 0,  0, 1, 101}, /* valid_o falls only at the edge, even in a stall */
        {0, 1, 4, 1,  0, 0, 0},
        {1, 1, 5, 1,  1, 0, 0},
        {1, 0, 9, 1,  1, 0, 0},
        {1, 0, 9, 1,  1, 0, 0},
        {1, 0, 9, 1,  1, 1, 125},
        {1, 0, 9, 1,  1, 0, 0},
    };

    (void)state;
    play(clocks, COUNT(clocks));
}
/* clang-format on */

/* Sends 2 * 3 + 1, with `noise` above each operand, and counts the clocks until 7 comes out. */
static uint32_t measured_latency(const char *name, uint64_t noise)
{
    mfmasim_unit *unit = unit_named(name);
    mfmasim_pipeline *pipeline = pipeline_named(name);
    const uint64_t a[64] = {mfmasim_encode(unit, MFMASIM_A, 2) | noise};
    const uint64_t b[64] = {mfmasim_encode(unit, MFMASIM_B, 3) | noise};
    mfmasim_pins pins = {.rst_ni = true, .valid_i = true, .ready_i = true, .a_i = a, .b_i = b};
    uint32_t clocks = 0;

    pins.c_i = mfmasim_encode(unit, MFMASIM_C, 1) | noise;
    mfmasim_pipeline_step(pipeline, &pins);
    pins = (mfmasim_pins){.rst_ni = true, .ready_i = true}; /* no transfer, so no operands */
    for (; !pins.valid_o && clocks < 100; clocks++)
        mfmasim_pipeline_step(pipeline, &pins);
    assert_int_equal(pins.d_o, mfmasim_encode(unit, MFMASIM_C, 7));
    assert_int_equal(clocks, mfmasim_unit_latency(unit));
    mfmasim_pipeline_destroy(pipeline);
    mfmasim_unit_destroy(unit);
    return clocks;
}

static void each_family_takes_its_documented_clocks(void **state)
{
    (void)state;
    assert_int_equal(measured_latency("cdna3.f16", 0), 6);
    assert_int_equal(measured_latency("cdna3.fp8_fp8", 0), 7);
    assert_int_equal(measured_latency("hopper.f16", 0), 5);
    assert_int_equal(measured_latency("cdna3.f32", 0), 4);
    assert_int_equal(measured_latency("cdna1.f16", 0), 5);
    assert_int_equal(measured_latency("cdna2.bf16", 0), 6);
    assert_int_equal(measured_latency("cdna2.f16,block=64", 0), 16);
    assert_int_equal(measured_latency("cdna3.i8", 0), 3);
}

static void amd_presets_finish_before_a_matrix_core_revisits_the_result(void **state)
{
    int presets = 0;

    (void)state;
    for (size_t i = 0; mfmasim_preset_name(i); i++) {
        const char *name = mfmasim_preset_name(i);

        if (strncmp(name, "cdna", 4) == 0) {
            assert_in_range(measured_latency(name, 0), 1, strstr(name, ".f64") ? 4 : 8);
            presets++;
        }
    }
    assert_int_equal(presets, 75);
}

static void bits_above_an_operand_are_ignored(void **state)
{
    (void)state;
    assert_int_equal(measured_latency("cdna3.f16", UINT64_MAX << 32), 6);
    assert_int_equal(measured_latency("cdna3.i8", UINT64_MAX << 32), 3);
}

static void with_an_inner_accumulator_each_block_is_a_row_and_none_waits(void **state)
{
    enum { LATENCY = 9 };
    const uint64_t one[8] = {0x3c00};
    mfmasim_pipeline *pipeline = pipeline_named("cdna3.f16,acc=f16");

    (void)state;
    for (uint64_t clock = 0; clock < 40; clock++) {
        /* The last bit of this c weighs 1. */
        mfmasim_pins pins = {true, true, true, one, one, 0x4b000000 + clock};

        mfmasim_pipeline_step(pipeline, &pins);
        assert_true(pins.ready_o);
        assert_int_equal(pins.d_o, clock < LATENCY ? 0 : 0x4b000001 + clock - LATENCY);
    }
    mfmasim_pipeline_destroy(pipeline);
}

/* Block n is 1 * 1 with scales of 2^n and 2^-3. */
static void scales_travel_with_their_block_as_in_a_scaled_dot_product(void **state)
{
    const uint64_t one[32] = {0x2};
    const uint8_t eighth = 0x7c;
    mfmasim_unit *unit = unit_named("cdna4.e2m1.mx"), *plain = unit_named("cdna4.e2m1");
    mfmasim_pipeline *pipeline = pipeline_named("cdna4.e2m1.mx");
    const uint64_t latency = mfmasim_unit_latency(unit);
    uint64_t d;

    (void)state;
    for (uint64_t clock = 0; clock < 20; clock++) {
        mfmasim_pins pins = {true, true, true, one, one, 0};

        mfmasim_pipeline_step_scaled(pipeline, &pins, (uint8_t)(0x7f + clock), eighth);
        assert_int_equal(pins.d_o, clock < latency ? 0 : (eighth + clock - latency) << 23);
    }
    assert_int_equal(mfmasim_dot_scaled(unit, one, one, NULL, &eighth, 32, 0, &d), MFMASIM_OK);
    assert_int_equal(d, 0x3e000000);
    assert_int_equal(mfmasim_dot_scaled(plain, one, one, NULL, &eighth, 32, 0, &d),
                     MFMASIM_INVALID);
    mfmasim_pipeline_destroy(pipeline);
    mfmasim_unit_destroy(unit);
    mfmasim_unit_destroy(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_leave_in_order_with_their_gaps),
        cmocka_unit_test(stall_holds_the_result_refuses_input_and_keeps_bubbles),
        cmocka_unit_test(reset_is_synchronous_and_drops_the_blocks_in_flight),
        cmocka_unit_test(each_family_takes_its_documented_clocks),
        cmocka_unit_test(amd_presets_finish_before_a_matrix_core_revisits_the_result),
        cmocka_unit_test(bits_above_an_operand_are_ignored),
        cmocka_unit_test(with_an_inner_accumulator_each_block_is_a_row_and_none_waits),
        cmocka_unit_test(scales_travel_with_their_block_as_in_a_scaled_dot_product),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
