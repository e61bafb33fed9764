/* Every CDNA4 instruction and pair of formats against one dot product for each element, and the
 * core against both. The forms are listed here apart from the library's table. */
#include <stdio.h>
#include <string.h>

#include "forms.h"

enum { MOST_ELEMENTS = 2048, MOST_PRODUCTS = 128, MATRICES = MFMASIM_MATRIX_SCALE_B + 1 };

struct bench {
    mfmasim_isa *isa;
    uint64_t random, words[2];
    uint64_t value[MATRICES][MOST_ELEMENTS];
    mfmasim_registers registers;
    int tried;
};

struct trial {
    struct form form; /* its input_bits are A's */
    int b_bits;
    char unit[40], tail[96];
};

static const char *const narrow[] = {"e4m3", "e5m2", "e2m3", "e3m2", "e2m1"};
static const int narrow_bits[] = {8, 8, 6, 6, 4};

static uint64_t next_random(struct bench *bench)
{
    bench->random = bench->random * 6364136223846793005U + 1442695040888963407U;
    return bench->random >> 32;
}

/* Floats stay near 1, so that every product counts and few results are NaN. */
static uint64_t random_element(struct bench *bench, int bits)
{
    const uint64_t random = next_random(bench) << 32 | next_random(bench);

    switch (bits) {
    case 8:
        return random & 0xbf;
    case 16:
        return (random & 0x83ff) | 0x3c00;
    case 32:
        return (random & 0x80ffffff) | 0x3f000000;
    case 64:
        return (random & 0x800fffffffffffff) | 0x3ff0000000000000;
    default:
        return random % (1U << bits);
    }
}

static void assemble_trial(struct bench *bench, const struct trial *trial)
{
    const struct form *form = &trial->form;
    const int lines = form->blocks * form->size, register_bits = 32 * 64;
    const int last_d = lines * form->size * form->result_bits / register_bits - 1;
    char line[256], third[16] = "v20", message[256];

    if (!form->sparse)
        snprintf(third, sizeof third, "a[0:%d]", last_d);
    snprintf(line, sizeof line, "%s a[0:%d], v[2:%d], a[40:%d], %s%s", form->mnemonic, last_d,
             1 + (lines * form->k * form->input_bits >> form->sparse) / register_bits,
             39 + lines * form->k * trial->b_bits / register_bits, third, trial->tail);
    if (mfmasim_assemble128(bench->isa, line, bench->words, message, sizeof message) || message[0])
        fail_msg("%s: %s", line, message);
}

/* Moves a matrix, if the instruction has it, from random values into the registers. */
static void fill(struct bench *bench, mfmasim_matrix matrix, int bits)
{
    size_t shape[3];

    if (mfmasim_matrix_shape128(bench->isa, bench->words, matrix, shape) != MFMASIM_OK)
        return;

    const size_t count = shape[0] * shape[1] * shape[2];

    for (size_t i = 0; i < count; i++)
        bench->value[matrix][i] = matrix > MFMASIM_MATRIX_INDEX ? 124 + next_random(bench) % 7
                                                                : random_element(bench, bits);
    assert_int_equal(mfmasim_pack128(bench->isa, bench->words, matrix, bench->value[matrix], count,
                                     &bench->registers),
                     MFMASIM_OK);
}

static uint64_t plain_dot(const struct bench *bench, const struct form *form,
                          const mfmasim_unit *unit, int element)
{
    const int size = form->size, products = form->k >> form->sparse, spans = form->k / 32;
    const int line = element / size, col = element % size, block = line / size;
    uint64_t a[MOST_PRODUCTS], b[MOST_PRODUCTS], d;
    uint8_t scale_a[4], scale_b[4];

    for (int i = 0; i < products; i++) {
        const int at = line * products + i;
        const int k = form->sparse ? i / 2 * 4 + (int)bench->value[MFMASIM_MATRIX_INDEX][at] : i;

        a[i] = bench->value[MFMASIM_MATRIX_A][at];
        b[i] = bench->value[MFMASIM_MATRIX_B][(block * form->k + k) * size + col];
    }
    for (int i = 0; i < spans; i++) {
        scale_a[i] = (uint8_t)bench->value[MFMASIM_MATRIX_SCALE_A][line * spans + i];
        scale_b[i] = (uint8_t)bench->value[MFMASIM_MATRIX_SCALE_B][i * size + col];
    }

    const bool scaled = strstr(form->mnemonic, "scale") != NULL;

    assert_int_equal(mfmasim_dot_scaled(unit, a, b, scaled ? scale_a : NULL,
                                        scaled ? scale_b : NULL, (size_t)products,
                                        bench->value[MFMASIM_MATRIX_C][element], &d),
                     MFMASIM_OK);
    return d;
}

static void assert_core_agrees(struct bench *bench, const mfmasim_registers *before)
{
    const uint64_t end[2] = {word_of(bench->isa, "s_endpgm")};
    mfmasim_core *core;

    assert_int_equal(mfmasim_core_create(bench->isa, &core), MFMASIM_OK);
    *mfmasim_core_registers(core) = *before;
    assert_int_equal(mfmasim_core_issue128(core, bench->words, 0), bench->words[1] ? 2 : 1);
    assert_true(mfmasim_core_issue128(core, end, 0) > 0);
    assert_true(memcmp(mfmasim_core_registers(core), &bench->registers, sizeof *before) == 0);
    mfmasim_core_destroy(core);
}

static void check(struct bench *bench, const struct trial *trial)
{
    static mfmasim_registers before;
    const struct form *form = &trial->form;
    const int bits[MATRICES] = {form->input_bits, trial->b_bits, form->result_bits, 0, 2};
    const int count = form->blocks * form->size * form->size;
    uint64_t *d = bench->value[MFMASIM_MATRIX_D];
    mfmasim_unit *unit = unit_named(trial->unit);

    assemble_trial(bench, trial);
    assert_string_equal(mfmasim_unit_name(mfmasim_instruction_unit128(bench->isa, bench->words)),
                        trial->unit);
    for (int matrix = 0; matrix < MATRICES; matrix++) {
        if (matrix != MFMASIM_MATRIX_D)
            fill(bench, (mfmasim_matrix)matrix, bits[matrix]);
    }
    before = bench->registers;
    assert_int_equal(mfmasim_execute128(bench->isa, bench->words, 0, &bench->registers),
                     MFMASIM_OK);
    assert_int_equal(mfmasim_unpack128(bench->isa, bench->words, MFMASIM_MATRIX_D, d, (size_t)count,
                                       &bench->registers),
                     MFMASIM_OK);
    for (int i = 0; i < count; i++) {
        if (d[i] != plain_dot(bench, form, unit, i))
            fail_msg("%s%s: element %d", form->mnemonic, trial->tail, i);
    }
    assert_core_agrees(bench, &before);
    mfmasim_unit_destroy(unit);
    bench->tried++;
}

/* A form of CDNA3, with its K multiplied by `depth`. */
static void check_like(struct bench *bench, struct form form, int depth)
{
    struct trial trial = {form, form.input_bits};
    const char *shape = strchr(form.mnemonic, 'x'), *k = strchr(shape + 1, 'x') + 1;
    const char *type = k + strspn(k, "0123456789");

    trial.form.k *= depth;
    snprintf(trial.form.mnemonic, sizeof form.mnemonic, "%.*s%d%s", (int)(k - form.mnemonic),
             form.mnemonic, trial.form.k, type);
    if (strchr(type, '_'))
        snprintf(trial.unit, sizeof trial.unit, "cdna4.%s_%s", narrow[type[0] == 'b'],
                 narrow[type[4] == 'b']);
    else
        snprintf(trial.unit, sizeof trial.unit, "cdna4.%s", type);
    check(bench, &trial);
}

static void test_inherited_and_doubled_forms(void **state)
{
    struct bench *bench = *state;
    static struct forms forms;

    list_forms(&forms);
    bench->tried = 0;
    for (int i = 0; i < forms.count; i++) {
        const struct form form = forms.item[i];

        if (form.arch != 3 || strstr(form.mnemonic, "xf32"))
            continue;
        check_like(bench, form, 1);
        if (form.sparse ||
            (form.blocks == 1 && form.input_bits <= 16 && !strstr(form.mnemonic, "8_")))
            check_like(bench, form, 2);
    }
    assert_int_equal(bench->tried, 64);
}

static void test_every_pair_of_formats(void **state)
{
    for (int i = 0; i < 100; i++) {
        const int a = i % 5, b = i / 5 % 5, scaled = i / 25 % 2, size = i < 50 ? 16 : 32;
        struct trial trial = {{"", 4, size, 2048 / size, 1, narrow_bits[a], 32}, narrow_bits[b]};
        char scales[64] = "";

        if (scaled)
            snprintf(scales, sizeof scales, ", v30, v33 op_sel:[%d,%d] op_sel_hi:[%d,%d]", i & 1,
                     i >> 1 & 1, i >> 2 & 1, i >> 3 & 1);
        snprintf(trial.form.mnemonic, sizeof trial.form.mnemonic, "v_mfma%s_f32_%dx%dx%d_f8f6f4",
                 scaled ? "_scale" : "", size, size, trial.form.k);
        snprintf(trial.unit, sizeof trial.unit, "cdna4.%s_%s%s", narrow[a], narrow[b],
                 scaled ? ".mx" : "");
        snprintf(trial.tail, sizeof trial.tail, "%s cbsz:%d blgp:%d", scales, a, b);
        check(*state, &trial);
    }
}

#define SCALED "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[4:7], 0, v8, v9 cbsz:4 blgp:4"

static void test_calls_of_64_bits_refuse_a_scaled_form(void **state)
{
    struct bench *bench = *state;
    uint64_t word, words[2];
    char message[256];

    assert_int_equal(mfmasim_assemble(bench->isa, SCALED, &word, message, sizeof message),
                     MFMASIM_INVALID);
    assert_non_null(strstr(message, "mfmasim_assemble128"));
    assert_int_equal(mfmasim_assemble128(bench->isa, SCALED, words, NULL, 0), MFMASIM_OK);
    for (int i = 0; i < 2; i++) {
        assert_null(mfmasim_instruction_unit(bench->isa, words[i]));
        assert_int_equal(mfmasim_execute(bench->isa, words[i], 0, &bench->registers),
                         MFMASIM_INVALID);
    }
}

static void test_what_is_undefined_or_uncertain_is_illegal(void **state)
{
    const struct bench *bench = *state;
    const uint64_t one = 1, nop = word_of(bench->isa, "s_nop 0");
    uint64_t words[2];

    assert_int_equal(mfmasim_assemble128(bench->isa, SCALED, words, NULL, 0), MFMASIM_OK);

    const uint64_t illegal[][2] = {
        {words[0] ^ one << 40, words[1]}, /* a scalar scale */
        {words[0] | one << 63, words[1]}, /* neg */
        {words[0], words[1] | one << 8},  /* cbsz:5 */
        {words[0], words[1] | one << 12}, /* abid:3 */
        {words[0], nop},
        {nop, words[1]},
        {0, words[1]},
        {words[0], words[0]},
    };

    for (size_t i = 0; i < COUNT(illegal); i++)
        assert_null(mfmasim_instruction_unit128(bench->isa, illegal[i]));
    words[1] ^= one << 11; /* abid:0 */
    assert_string_equal(mfmasim_unit_name(mfmasim_instruction_unit128(bench->isa, words)),
                        "cdna4.e2m1_e2m1");
}

static int set_up(void **state)
{
    static struct bench bench;

    bench.isa = isa_named("mi355x");
    *state = &bench;
    return 0;
}

static int tear_down(void **state)
{
    mfmasim_isa_destroy(((struct bench *)*state)->isa);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_inherited_and_doubled_forms),
        cmocka_unit_test(test_every_pair_of_formats),
        cmocka_unit_test(test_calls_of_64_bits_refuse_a_scaled_form),
        cmocka_unit_test(test_what_is_undefined_or_uncertain_is_illegal),
    };

    return cmocka_run_group_tests(tests, set_up, tear_down);
}
