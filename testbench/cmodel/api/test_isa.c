/* The public calls on instructions and cores, on cases worked out from docs/core.md. */
#include <string.h>

#include "support.h"

enum { LANES = 64, ACC = 256, ONE = 0x3f800000 };

#define DENSE "v_mfma_f32_16x16x16_f16 a[4:7], v[2:3], a[10:11], a[20:23]"
#define SPARSE "v_smfmac_f32_16x16x32_f16 v[4:7], v[0:1], v[8:11], v3"

struct bench {
    mfmasim_isa *isa; /* CDNA3 */
    mfmasim_core *core;
    mfmasim_registers *registers; /* the core's */
    uint64_t array[2048];
};

static int open_bench(void **state)
{
    struct bench *bench = *state = test_calloc(1, sizeof *bench);

    bench->isa = isa_named("MI300X");
    assert_int_equal(mfmasim_core_create(bench->isa, &bench->core), MFMASIM_OK);
    bench->registers = mfmasim_core_registers(bench->core);
    return 0;
}

static int close_bench(void **state)
{
    struct bench *bench = *state;

    mfmasim_core_destroy(bench->core);
    mfmasim_isa_destroy(bench->isa);
    test_free(bench);
    return 0;
}

static mfmasim_status pack(struct bench *bench, const char *line, mfmasim_matrix matrix,
                           size_t count)
{
    return mfmasim_pack(bench->isa, word_of(bench->isa, line), matrix, bench->array, count,
                        bench->registers);
}

static mfmasim_status unpack(struct bench *bench, const char *line, mfmasim_matrix matrix,
                             size_t count)
{
    return mfmasim_unpack(bench->isa, word_of(bench->isa, line), matrix, bench->array, count,
                          bench->registers);
}

static void failures_and_warnings_come_with_their_cause(void **state)
{
    struct bench *bench = *state;
    mfmasim_isa *isa = bench->isa;
    uint64_t word;
    char message[128];

    assert_int_equal(mfmasim_isa_create("cnda3", &isa, message, sizeof message), MFMASIM_INVALID);
    assert_null(isa);
    assert_non_null(strstr(message, "did you mean 'cdna3'"));
    assert_int_equal(mfmasim_assemble(bench->isa, DENSE " blgp:1", &word, message, sizeof message),
                     MFMASIM_OK);
    assert_non_null(strstr(message, "has no blgp"));
    assert_int_equal(mfmasim_assemble(bench->isa, "s_nop 16", &word, message, 6), MFMASIM_INVALID);
    assert_string_equal(message, "s_nop");
    assert_int_equal(mfmasim_assemble(bench->isa, "", &word, NULL, 0), MFMASIM_INVALID);
    mfmasim_isa_destroy(NULL);
    mfmasim_core_destroy(NULL);
}

static void only_a_matrix_instruction_has_a_unit(void **state)
{
    const mfmasim_isa *isa = ((struct bench *)*state)->isa;

    assert_string_equal(mfmasim_unit_name(mfmasim_instruction_unit(isa, word_of(isa, SPARSE))),
                        "cdna3.f16");
    assert_null(mfmasim_instruction_unit(isa, word_of(isa, "v_mov_b32 v0, v1")));
    assert_null(mfmasim_instruction_unit(isa, 0));
}

static void arrays_go_by_block_row_and_column(void **state)
{
    struct bench *bench = *state;
    uint32_t(*word)[LANES] = bench->registers->word;

    for (uint64_t i = 0; i < 256; i++)
        bench->array[i] = i;
    assert_int_equal(pack(bench, DENSE, MFMASIM_MATRIX_A, 256), MFMASIM_OK);
    assert_int_equal(word[3][1 + 16], 0x00170016); /* A[1][7] and A[1][6] */
    assert_int_equal(pack(bench, DENSE, MFMASIM_MATRIX_B, 256), MFMASIM_OK);
    assert_int_equal(word[ACC + 11][1 + 16], 0x00710061); /* B[7][1] and B[6][1] */
    assert_int_equal(pack(bench, DENSE, MFMASIM_MATRIX_C, 256), MFMASIM_OK);
    assert_int_equal(word[ACC + 22][1 + 16], 0x61);
    assert_int_equal(pack(bench, "v_mfma_f32_4x4x1_16b_f32 v[8:11], v0, v1, 0 cbsz:2 abid:1",
                          MFMASIM_MATRIX_A, 64),
                     MFMASIM_OK);
    assert_int_equal(word[0][4 * 9 + 2], 4 * 9 + 2); /* block 9, which CBSZ has not moved */
    assert_int_equal(word[0][2], 2);
}

static void unpack_returns_what_pack_stored(void **state)
{
    static const struct {
        const char *line;
        mfmasim_matrix matrix;
        unsigned count, bits;
    } cases[] = {
        {DENSE, MFMASIM_MATRIX_A, 256, 16},
        {DENSE, MFMASIM_MATRIX_D, 256, 32},
        {SPARSE, MFMASIM_MATRIX_A, 256, 16},
        {SPARSE, MFMASIM_MATRIX_B, 512, 16},
        {SPARSE, MFMASIM_MATRIX_C, 256, 32},
        {SPARSE " abid:3", MFMASIM_MATRIX_INDEX, 256, 2},
        {"v_mfma_i32_32x32x4_2b_i8 a[224:255], v0, v255, 0 blgp:1", MFMASIM_MATRIX_B, 256, 8},
        {"v_mfma_i32_32x32x4_2b_i8 a[224:255], v0, v255, 0", MFMASIM_MATRIX_D, 2048, 32},
        {"v_mfma_f64_4x4x4_4b_f64 v[0:1], a[254:255], v[2:3], 0 neg:[1,0,0]", MFMASIM_MATRIX_A, 64,
         64},
        {"v_mfma_f64_16x16x4_f64 v[0:7], a[0:1], v[2:3], 0", MFMASIM_MATRIX_D, 256, 64},
    };
    struct bench *bench = *state;
    uint64_t stored[COUNT(bench->array)];

    for (size_t n = 0; n < COUNT(cases); n++) {
        for (size_t i = 0; i < cases[n].count; i++)
            bench->array[i] = stored[i] = (i + n) * 0x9e3779b97f4a7c15 >> (64 - cases[n].bits);
        assert_int_equal(pack(bench, cases[n].line, cases[n].matrix, cases[n].count), MFMASIM_OK);
        memset(bench->array, 0xff, sizeof bench->array);
        assert_int_equal(unpack(bench, cases[n].line, cases[n].matrix, cases[n].count), MFMASIM_OK);
        assert_memory_equal(bench->array, stored, cases[n].count * sizeof *stored);
    }
}

static void index_is_packed_into_its_own_set_alone(void **state)
{
    struct bench *bench = *state;

    for (uint64_t i = 0; i < 256; i++)
        bench->array[i] = i % 4;
    bench->registers->word[3][63] = 0x12345678;
    assert_int_equal(pack(bench, SPARSE " abid:2", MFMASIM_MATRIX_INDEX, 256), MFMASIM_OK);
    assert_int_equal(bench->registers->word[3][63], 0x12e45678);
}

static void refused_calls_change_nothing(void **state)
{
    static const mfmasim_registers zero;
    struct bench *bench = *state;
    const uint64_t move = word_of(bench->isa, "v_mov_b32 v0, 1");

    bench->array[0] = 1;
    for (int i = 0; i < 2; i++) {
        mfmasim_status (*call)(struct bench *, const char *, mfmasim_matrix, size_t) =
            i ? unpack : pack;

        assert_int_equal(call(bench, DENSE, MFMASIM_MATRIX_A, 255), MFMASIM_INVALID);
        assert_int_equal(call(bench, DENSE, MFMASIM_MATRIX_A, 257), MFMASIM_INVALID);
        assert_int_equal(call(bench, SPARSE, MFMASIM_MATRIX_A, 512), MFMASIM_INVALID);
        assert_int_equal(call(bench, DENSE, MFMASIM_MATRIX_INDEX, 0), MFMASIM_INVALID);
        assert_int_equal(call(bench, DENSE, (mfmasim_matrix)5, 256), MFMASIM_INVALID);
        assert_int_equal(call(bench, "v_mov_b32 v0, v1", MFMASIM_MATRIX_A, 64), MFMASIM_INVALID);
        assert_int_equal(
            call(bench, "v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, 1.0", MFMASIM_MATRIX_C, 256),
            MFMASIM_INVALID);
    }
    bench->array[255] = 4;
    assert_int_equal(pack(bench, SPARSE, MFMASIM_MATRIX_INDEX, 256), MFMASIM_INVALID);
    bench->array[255] = 0x10000;
    assert_int_equal(pack(bench, DENSE, MFMASIM_MATRIX_B, 256), MFMASIM_INVALID);
    assert_int_equal(mfmasim_execute(bench->isa, move, 2, bench->registers), MFMASIM_INVALID);
    assert_int_equal(
        mfmasim_execute(bench->isa, word_of(bench->isa, DENSE) | 1, 0, bench->registers),
        MFMASIM_INVALID); /* D at an odd register */
    assert_int_equal(bench->array[0], 1);
    assert_memory_equal(bench->registers, &zero, sizeof zero);
}

static void execute_reads_every_operand_before_it_writes(void **state)
{
    static const char *const lines[] = {"v_accvgpr_write_b32 a0, 2.0",
                                        "v_accvgpr_read_b32 v2, a0",
                                        "v_mov_b32 v3, 0x40400000",
                                        "v_mov_b32 v0, 1.0",
                                        "s_nop 3",
                                        "v_mfma_f32_16x16x4_f32 v[2:5], v2, v3, v[0:3]",
                                        "s_endpgm"};
    static const uint32_t sums[] = {0x41c80000, 0x41c00000, 0x41d00000, 0x41d80000};
    struct bench *bench = *state;

    for (size_t i = 0; i < COUNT(lines); i++)
        assert_int_equal(
            mfmasim_execute(bench->isa, word_of(bench->isa, lines[i]), 0, bench->registers),
            MFMASIM_OK);
    for (int i = 0; i < 4 * LANES; i++) /* 4 * 2 * 3, plus 1, 0, 2 and 3 */
        assert_int_equal(bench->registers->word[2 + i / LANES][i % LANES], sums[i / LANES]);
}

/* Two chained instructions of 8 clocks and one step issue on clocks 0 and 8. Slot s of each is
 * written 13 + s clocks later, to half s % 2 of register s / 2. */
static void core_writes_half_a_register_a_clock(void **state)
{
    struct bench *bench = *state;
    uint32_t(*word)[LANES] = bench->registers->word;
    mfmasim_core_pins pins = {
        .word_i = word_of(bench->isa, "v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v0, a[0:3]")};

    for (int lane = 0; lane < LANES; lane++)
        word[0][lane] = ONE;
    for (int clock = 0; clock < 32; clock++) {
        pins.valid_i = clock <= 8;
        mfmasim_core_step(bench->core, &pins);
        assert_int_equal(pins.ready_o, clock == 0 || clock == 8 || clock >= 16);
        assert_int_equal(pins.idle_o, clock == 0 || clock > 8 + 13 + 7);
        assert_false(pins.illegal_o);
        for (int i = 0; i < 4 * LANES; i++) {
            const int written = 13 + i / 32;

            assert_int_equal(word[ACC + i / LANES][i % LANES], clock < written       ? 0
                                                               : clock < written + 8 ? ONE
                                                                                     : 0x40000000);
        }
    }
}

static void illegal_word_issues_as_one_wait_state(void **state)
{
    struct bench *bench = *state;
    mfmasim_core_pins pins = {.valid_i = true};

    for (int clock = 0; clock <= 8; clock++) {
        pins.word_i = clock ? word_of(bench->isa, "v_mov_b32 v1, 7") : UINT64_MAX;
        mfmasim_core_step(bench->core, &pins);
        assert_int_equal(pins.illegal_o, clock == 0);
        assert_int_equal(pins.ready_o, clock % 4 == 0);
        assert_int_equal(bench->registers->word[1][63], clock == 8 ? 7 : 0);
    }
}

static void shapes_are_those_that_pack_takes(void **state)
{
    const struct bench *bench = *state;
    size_t shape[3];

    mfmasim_matrix_shape(bench->isa, word_of(bench->isa, SPARSE), MFMASIM_MATRIX_A, shape);
    assert_memory_equal(shape, ((size_t[]){1, 16, 16}), sizeof shape);
    mfmasim_matrix_shape(bench->isa, word_of(bench->isa, SPARSE), MFMASIM_MATRIX_B, shape);
    assert_memory_equal(shape, ((size_t[]){1, 32, 16}), sizeof shape);
    assert_int_equal(
        mfmasim_matrix_shape(bench->isa, word_of(bench->isa, DENSE), MFMASIM_MATRIX_INDEX, shape),
        MFMASIM_INVALID);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_bench, close_bench)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(failures_and_warnings_come_with_their_cause),
        TEST(only_a_matrix_instruction_has_a_unit),
        TEST(arrays_go_by_block_row_and_column),
        TEST(shapes_are_those_that_pack_takes),
        TEST(unpack_returns_what_pack_stored),
        TEST(index_is_packed_into_its_own_set_alone),
        TEST(refused_calls_change_nothing),
        TEST(execute_reads_every_operand_before_it_writes),
        TEST(core_writes_half_a_register_a_clock),
        TEST(illegal_word_issues_as_one_wait_state),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
