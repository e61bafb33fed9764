/* Calls every function of the first release, and prints what comes back. */
#include <inttypes.h>
#include <stdio.h>

#include "mfmasim.h"

static void use_pipeline(const mfmasim_unit *unit, const uint64_t *a, const uint64_t *b, uint64_t c)
{
    mfmasim_pins pins = {true, true, true, a, b, c, false, false, 0};
    mfmasim_pipeline *pipeline;
    int clocks = 0;

    mfmasim_pipeline_create(unit, &pipeline);
    for (; !pins.valid_o; clocks++) {
        mfmasim_pipeline_step(pipeline, &pins);
        pins.valid_i = false;
        mfmasim_pipeline_settle(pipeline, &pins);
    }
    printf("pipeline %d %" PRIx64 "\n", clocks, pins.d_o);
    mfmasim_pipeline_destroy(pipeline);
}

static void use_unit(void)
{
    uint16_t row[] = {0x6800, 0x6800}, column[] = {0x6800, 0xe800};
    uint32_t sum = 0xba800000;
    const mfmasim_array c_and_d = {&sum, 1, 1};
    mfmasim_unit *unit;
    char message[200];
    uint64_t d;

    printf("refusal %d\n", mfmasim_unit_create("cdna3.f61", &unit, message, sizeof message));
    mfmasim_unit_create("MI300X.f16", &unit, NULL, 0);
    printf("%s %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", mfmasim_unit_name(unit),
           mfmasim_unit_block(unit), mfmasim_unit_latency(unit),
           mfmasim_unit_bits(unit, MFMASIM_C));

    const uint64_t a[8] = {row[0], row[1]}, b[8] = {column[0], column[1]};
    const uint64_t c = mfmasim_encode(unit, MFMASIM_C, -0x1p-10);

    mfmasim_dot(unit, a, b, 2, c, &d);
    mfmasim_gemm(unit, 1, 1, 2, &(mfmasim_array){row, 2, 1}, &(mfmasim_array){column, 1, 1},
                 &c_and_d, &c_and_d, 0);
    printf("dot %g gemm %" PRIx32 "\n", mfmasim_decode(unit, MFMASIM_C, d), sum);
    use_pipeline(unit, a, b, c);
    mfmasim_unit_destroy(unit);
}

static void use_isa(void)
{
    static mfmasim_registers registers;
    uint64_t word, elements[16 * 16];
    mfmasim_isa *isa;
    mfmasim_core *core;
    int clocks = 0;

    mfmasim_isa_create("gfx942", &isa, NULL, 0);
    mfmasim_assemble(isa, "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[0:1], 1.0", &word, NULL, 0);
    printf("%" PRIx64 " %s\n", word, mfmasim_unit_name(mfmasim_instruction_unit(isa, word)));
    for (int i = 0; i < 16 * 16; i++)
        elements[i] = 0x4000;
    mfmasim_pack(isa, word, MFMASIM_MATRIX_A, elements, 256, &registers);
    mfmasim_core_create(isa, &core);
    *mfmasim_core_registers(core) = registers;
    mfmasim_execute(isa, word, MFMASIM_FP16_OVFL, &registers);
    mfmasim_unpack(isa, word, MFMASIM_MATRIX_D, elements, 256, &registers);
    for (mfmasim_core_pins pins = {true, word, 0, false, false, false}; clocks < 2 || !pins.idle_o;
         clocks++) {
        mfmasim_core_step(core, &pins);
        pins.valid_i = false;
    }
    printf("execute %" PRIx64 " core %d %" PRIx32 "\n", elements[255], clocks,
           mfmasim_core_registers(core)->word[256 + 3][63]);
    mfmasim_core_destroy(core);
    mfmasim_isa_destroy(isa);
}

int main(void)
{
    printf("%d %s\n", mfmasim_version()[0] != 0, mfmasim_preset_name(0));
    use_unit();
    use_isa();
    return 0;
}
