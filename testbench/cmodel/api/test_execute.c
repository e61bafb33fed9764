/* Every instruction against one mfmasim_dot for each element. The operands of that dot product are
 * chosen here, by AMD's rules for modifiers and sparsity. */
#include <string.h>

#include "forms.h"

enum { LANES = 64, MOST_ELEMENTS = 2048, MOST_PRODUCTS = 32, INDEX_REGISTER = 9 };

struct variant {
    int cbsz, abid, blgp, neg;
    const char *constant; /* in place of C */
    uint64_t constant_bits;
    uint32_t mode;
};

struct bench {
    const struct form *form;
    mfmasim_isa *isa;
    uint64_t random;
    uint64_t a[MOST_ELEMENTS], b[MOST_ELEMENTS], c[MOST_ELEMENTS], d[MOST_ELEMENTS];
    mfmasim_registers loaded, registers;
    char line[256];
};

static uint64_t next_random(struct bench *bench)
{
    bench->random = bench->random * 6364136223846793005U + 1442695040888963407U;
    return bench->random >> 32;
}

static int products_of(const struct form *form)
{
    return form->sparse ? form->k / 2 : form->k;
}

/* A matrix has `depth` elements for each row of D. */
static size_t elements_of(const struct form *form, int depth)
{
    return (size_t)form->blocks * (size_t)form->size * (size_t)depth;
}

static int last_register(const struct form *form, int first, int depth, int bits)
{
    return first + (int)elements_of(form, depth) * bits / (32 * LANES) - 1;
}

static uint64_t assemble_variant(struct bench *bench, struct variant v)
{
    const struct form *form = bench->form;
    char third[32];

    if (form->sparse)
        snprintf(third, sizeof third, "v%d", INDEX_REGISTER);
    else
        snprintf(third, sizeof third, "a[224:%d]",
                 last_register(form, 224, form->size, form->result_bits));
    snprintf(bench->line, sizeof bench->line,
             "%s a[6:%d], v[2:%d], a[40:%d], %s cbsz:%d abid:%d blgp:%d neg:[%d,%d,%d]",
             form->mnemonic, last_register(form, 6, form->size, form->result_bits),
             last_register(form, 2, products_of(form), form->input_bits),
             last_register(form, 40, form->k, form->input_bits), v.constant ? v.constant : third,
             v.cbsz, v.abid, v.blgp, v.neg & 1, v.neg >> 1 & 1, v.neg >> 2);
    return word_of(bench->isa, bench->line);
}

/* Numbers of many sizes up to 128, so that the order of the products shows in the result; or,
 * if `wild`, any bits, with a c near the top of its range so that sums overflow. */
static void fill(struct bench *bench, mfmasim_operand operand, uint64_t *array, int depth,
                 bool wild)
{
    const uint64_t word = assemble_variant(bench, (struct variant){0});
    const mfmasim_unit *unit = mfmasim_instruction_unit(bench->isa, word);
    const size_t count = elements_of(bench->form, depth);

    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = next_random(bench), shift = 24 + next_random(bench) % 9;

        if (!wild)
            array[i] = mfmasim_encode(unit, operand, (int32_t)bits / (double)(1ULL << shift));
        else if (operand == MFMASIM_C && i % 2)
            array[i] = 0x7fffffff - bits % 4096;
        else
            array[i] = (bits << 32 | next_random(bench)) >> (64 - mfmasim_unit_bits(unit, operand));
    }
    assert_int_equal(
        mfmasim_pack(bench->isa, word, (mfmasim_matrix)operand, array, count, &bench->loaded),
        MFMASIM_OK);
}

/* The bits that hold no operand are random too, and among them the sparse index. */
static void load(struct bench *bench, bool wild)
{
    for (int i = 0; i < 512 * LANES; i++)
        bench->loaded.word[i / LANES][i % LANES] = (uint32_t)next_random(bench);
    fill(bench, MFMASIM_A, bench->a, products_of(bench->form), wild);
    fill(bench, MFMASIM_B, bench->b, bench->form->k, wild);
    fill(bench, MFMASIM_C, bench->c, bench->form->size, wild);
}

/* B[k][j] of a block is in lane j + size * (block + blocks * (k / run)). BLGP reads the same item
 * of another lane. */
static uint64_t b_under_blgp(const struct bench *bench, int blgp, int block, int k, int j)
{
    const int size = bench->form->size, blocks = bench->form->blocks;
    const int run = bench->form->k * size * blocks / LANES;
    const int l = j + size * (block + blocks * (k / run));
    const int lanes[8] = {l,      l % 32,      32 + l % 32, (l + 16) % 64,
                          l % 16, 16 + l % 16, 32 + l % 16, 48 + l % 16};
    const int lane = lanes[blgp], other_k = lane / size / blocks * run + k % run;

    return bench->b[(lane / size % blocks * bench->form->k + other_k) * size + lane % size];
}

static int sparse_position(const struct bench *bench, struct variant v, int i, int group, int which)
{
    const struct form *form = bench->form;
    const int run = form->k * form->size / LANES, k = 4 * group;
    const int set = v.cbsz & 3 ? 0 : v.abid & (form->input_bits == 16 ? 3 : 1);
    const uint32_t word = bench->loaded.word[INDEX_REGISTER][i + form->size * (k / run)];

    return (int)(word >> (set * run + k % run + 2 * which) & 3);
}

static uint64_t expected_result(const struct bench *bench, const mfmasim_unit *unit,
                                struct variant v, int element)
{
    const struct form *form = bench->form;
    const int size = form->size, products = products_of(form);
    const int block = element / size / size, i = element / size % size, j = element % size;
    const int a_block = form->sparse ? 0 : (block >> v.cbsz << v.cbsz) + v.abid;
    const uint64_t *row = &bench->a[(a_block * size + i) * products];
    const uint64_t c = v.constant ? v.constant_bits : bench->c[element], neg = (uint64_t)v.neg;
    uint64_t a[MOST_PRODUCTS], b[MOST_PRODUCTS], d;

    for (int p = 0; p < products; p++) {
        const int group = p / 2;
        const int k = form->sparse ? 4 * group + sparse_position(bench, v, i, group, p % 2) : p;

        a[p] = row[p] ^ (neg & 1) << 63;
        b[p] = b_under_blgp(bench, v.blgp, block, k, j) ^ (neg >> 1 & 1) << 63;
    }
    assert_int_equal(mfmasim_dot(unit, a, b, (size_t)products, c ^ (neg >> 2) << 63, &d),
                     MFMASIM_OK);
    return d;
}

/* Compares every `stride`th result, from a random one on, and sees that only D has changed. */
static void check(struct bench *bench, struct variant v, int stride)
{
    const struct form *form = bench->form;
    const uint64_t word = assemble_variant(bench, v);
    const size_t count = elements_of(form, form->size);
    const int after_d = 256 + last_register(form, 6, form->size, form->result_bits) + 1;
    char name[64];

    snprintf(name, sizeof name, "%s,saturate=%d",
             mfmasim_unit_name(mfmasim_instruction_unit(bench->isa, word)),
             v.mode && form->arch == 3 && form->result_bits == 32);

    mfmasim_unit *unit = unit_named(name);

    bench->registers = bench->loaded;
    assert_int_equal(mfmasim_execute(bench->isa, word, v.mode, &bench->registers), MFMASIM_OK);
    assert_int_equal(
        mfmasim_unpack(bench->isa, word, MFMASIM_MATRIX_D, bench->d, count, &bench->registers),
        MFMASIM_OK);
    for (int i = (int)(next_random(bench) % (uint64_t)stride); i < (int)count; i += stride) {
        const uint64_t expected = expected_result(bench, unit, v, i);

        if (bench->d[i] != expected)
            fail_msg("%s, %s: element %d is %llx, not %llx", name, bench->line, i,
                     (unsigned long long)bench->d[i], (unsigned long long)expected);
    }
    for (int reg = 0; reg < 512; reg++) {
        if ((reg < 256 + 6 || reg >= after_d) &&
            memcmp(bench->registers.word[reg], bench->loaded.word[reg], LANES * sizeof(uint32_t)) !=
                0)
            fail_msg("%s changed register %d", bench->line, reg);
    }
    mfmasim_unit_destroy(unit);
}

static void for_each_form(bool wild, void (*test)(struct bench *))
{
    static const char *const names[] = {"cdna1", "cdna2", "cdna3"};
    struct bench bench = {.random = 1};
    struct forms forms;

    list_forms(&forms);
    for (int i = 0; i < forms.count; i++) {
        bench.form = &forms.item[i];
        bench.isa = isa_named(names[bench.form->arch - 1]);
        load(&bench, wild);
        test(&bench);
        mfmasim_isa_destroy(bench.isa);
    }
}

static void check_plain(struct bench *bench)
{
    check(bench, (struct variant){0}, 1);
}

/* Each legal value of a field appears, and each CBSZ and ABID pair meets some BLGP. A sparse form
 * takes any pair, but only their low two bits count. */
static void check_modifiers(struct bench *bench)
{
    enum { STRIDE = 5 }; /* reaches every row and column */
    const struct form *form = bench->form;
    const bool f64 = form->input_bits == 64;
    const bool f32 = form->input_bits == 32 && !strstr(form->mnemonic, "xf32");
    const bool has_blgp = !f64 && (form->arch < 3 || form->blocks > 1 || f32);

    for (int n = 1; n < 8; n++) {
        if (has_blgp)
            check(bench, (struct variant){.blgp = n}, STRIDE);
        if (f64 && form->arch == 3)
            check(bench, (struct variant){.neg = n}, 1);
        if (form->sparse)
            check(bench, (struct variant){.cbsz = n, .abid = 16 - n}, STRIDE);
    }
    for (int abid = 1; form->sparse && abid < 16; abid++)
        check(bench, (struct variant){.abid = abid}, STRIDE);
    for (int cbsz = 1; !f64 && 1 << cbsz <= form->blocks; cbsz++) {
        for (int abid = 0; abid < 1 << cbsz; abid++)
            check(bench, (struct variant){cbsz, abid, .blgp = (int)(next_random(bench) % 8)},
                  STRIDE);
    }
}

static void check_constants(struct bench *bench)
{
    const struct form *form = bench->form;
    const bool f64 = form->input_bits == 64;
    const struct variant variants[] = {
        {.constant = "64", .constant_bits = 64},
        {.constant = "-16", .constant_bits = f64 ? UINT64_MAX - 15 : 0xfffffff0},
        {.constant = "-4.0", .constant_bits = f64 ? 0xc010000000000000 : 0xc0800000},
        {.constant = "0.15915494309189532",
         .constant_bits = f64 ? 0x3fc45f306dc9c882 : 0x3e22f983,
         .neg = f64 && form->arch == 3 ? 4 : 0},
    };

    for (size_t i = 0; form->arch > 1 && !form->sparse && i < COUNT(variants); i++)
        check(bench, variants[i], 5);
}

static void check_both_modes(struct bench *bench)
{
    const size_t bytes = elements_of(bench->form, bench->form->size) * sizeof *bench->d;
    uint64_t plain[MOST_ELEMENTS];

    check(bench, (struct variant){0}, 1);
    memcpy(plain, bench->d, bytes);
    check(bench, (struct variant){.mode = MFMASIM_FP16_OVFL}, 1);
    assert_int_equal(memcmp(plain, bench->d, bytes) != 0,
                     bench->form->arch == 3 && bench->form->result_bits == 32);
}

static void each_result_is_a_dot_product(void **state)
{
    (void)state;
    for_each_form(false, check_plain);
}

static void modifiers_choose_the_operands(void **state)
{
    (void)state;
    for_each_form(false, check_modifiers);
}

static void inline_constant_is_every_c(void **state)
{
    (void)state;
    for_each_form(false, check_constants);
}

static void fp16_ovfl_saturates_only_cdna3s_32_bit_results(void **state)
{
    (void)state;
    for_each_form(true, check_both_modes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_result_is_a_dot_product),
        cmocka_unit_test(modifiers_choose_the_operands),
        cmocka_unit_test(inline_constant_is_every_c),
        cmocka_unit_test(fp16_ovfl_saturates_only_cdna3s_32_bit_results),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
