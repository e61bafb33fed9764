/* Every dense instruction through the GEMM kernels, against the scalar model: on the lockstep's
 * stimulus, under random modifiers, and with D over any of its inputs. */
#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the project has its own */

#include "cosim/stimulus/cases.h"
#include "isa/execute.h"

/* One special value sends a whole tile to the scalar model, so most trials have none. */
enum operands { NEAR_ONE, FINITE_CORNERS, SPECIAL_C, ANY_CORNERS, KINDS };

enum { CORNERS = 256 };

struct trial {
    struct mfmasim_isa isa;
    struct operation op;
    struct scene scene;
    uint64_t corners[CORNERS][3]; /* an a, a b and a c of some cases */
    struct random random;
    mfmasim_registers fast, scalar;
};

static int below(struct trial *trial, int count)
{
    return random_between(&trial->random, 0, count - 1);
}

static void choose_operation(struct trial *trial, const struct instruction *in)
{
    struct operation *op = &trial->op;

    *op = (struct operation){
        OP_MATRIX,       in, {2 * below(trial, 24), in->regs_c}, {8, in->regs_a}, {16, in->regs_b},
        {32, in->regs_c}};
    if (below(trial, 8) == 0) {
        op->c.count = 0;
        op->constant = random_bits(&trial->random) >> (64 - format_width(&in->unit->out));
    }
    if (in->has_cbsz) {
        op->cbsz = below(trial, 1 + leading_bit((unsigned)in->blocks));
        op->abid = below(trial, 1 << op->cbsz);
    }
    op->blgp = in->has_blgp || in->has_neg ? below(trial, 8) : 0;
    for (int side = 0; in->scaled && side < 2; side++)
        op->scale[side] = (struct scale_source){{side, 1}, below(trial, 4)};
}

static uint64_t draw(struct trial *trial, mfmasim_matrix matrix, enum operands kind)
{
    const struct scene *scene = &trial->scene;
    const struct mould *moulds[] = {&scene->mould_a, &scene->mould_b, &scene->mould_c};
    const struct format *formats[] = {&scene->unit->a, &scene->unit->b, &scene->unit->out};
    const bool integer = scene->unit->out.kind == FORMAT_INTEGER;
    const bool may_be_special =
        kind == ANY_CORNERS || (kind == SPECIAL_C && matrix == MFMASIM_MATRIX_C);

    if (matrix >= MFMASIM_MATRIX_SCALE_A)
        return (uint64_t)(kind == ANY_CORNERS ? below(trial, 256)
                                              : SCALE_ONE - 4 + below(trial, 9));
    if (kind == NEAR_ONE) {
        const uint64_t bits = random_bits(&trial->random);

        return integer ? bits >> 56 : cast_random(moulds[matrix], 2 - below(trial, 16), bits);
    }
    for (;;) {
        const uint64_t *bits = trial->corners[below(trial, CORNERS)];

        if (integer || may_be_special || !is_special(formats[matrix], bits[matrix]))
            return bits[matrix];
    }
}

static void fill(struct trial *trial, mfmasim_matrix matrix, enum operands kind)
{
    const struct operation *op = &trial->op;
    const struct shape shape = matrix_shape(op->instruction, matrix);
    const struct range range = matrix_range(op, matrix);

    for (int i = 0; range.count && i < shape_size(shape); i++) {
        const struct element element = element_at(shape, i);

        place_set(&trial->fast.word[range.first],
                  matrix >= MFMASIM_MATRIX_SCALE_A ? place_read(op, matrix, element)
                                                   : place_of(op->instruction, matrix, element),
                  draw(trial, matrix, kind));
    }
}

static void check(struct trial *trial, const struct instruction *in, enum operands kind)
{
    const struct operation *op = &trial->op;
    const uint32_t mode = below(trial, 4) ? 0 : MFMASIM_FP16_OVFL;

    choose_operation(trial, in);
    for (int matrix = 0; matrix < MATRICES; matrix++) {
        if (matrix != MFMASIM_MATRIX_D)
            fill(trial, (mfmasim_matrix)matrix, kind);
    }
    trial->scalar = trial->fast;
    execute(op, mode, &trial->fast);
    execute_scalar(op, mode, &trial->scalar);
    if (memcmp(&trial->fast, &trial->scalar, sizeof trial->fast) != 0)
        print_error("%s of %s differs: operands %d, cbsz %d, abid %d, blgp %d, mode %u\n",
                    in->mnemonic, in->unit->name, kind, op->cbsz, op->abid, op->blgp, mode);
    assert_memory_equal(&trial->fast, &trial->scalar, sizeof trial->fast);
}

static void check_every_kind(struct trial *trial, const struct instruction *in)
{
    cases_init(&trial->scene, in->unit, random_bits(&trial->random));
    for (uint64_t i = 0; i < CORNERS; i++) {
        const struct dot dot = case_generate(&trial->scene, i);

        memcpy(trial->corners[i], (uint64_t[]){dot.a[0], dot.b[0], dot.c}, sizeof *trial->corners);
    }
    for (int kind = 0; kind < KINDS; kind++)
        check(trial, in, (enum operands)kind);
}

static void check_all(uint64_t seed)
{
    static struct trial trial;
    struct message error;

    trial.random = random_start(seed, FOR_OPERANDS, 0);
    for (size_t arch = 0; architecture_at(arch); arch++) {
        assert_true(isa_init(&trial.isa, architecture_at(arch)->name, &error));
        for (int i = 0; i < trial.isa.instructions; i++) {
            if (!trial.isa.instruction[i].sparse)
                check_every_kind(&trial, &trial.isa.instruction[i]);
        }
    }
}

static void dense_instructions_give_the_scalar_models_bits(void **state)
{
    (void)state;
    check_all(1);
}

static void the_hosts_mode_changes_nothing_and_is_kept(void **state)
{
    fenv_t usual;

    (void)state;
    fegetenv(&usual);
    fesetround(FE_DOWNWARD);
#ifdef __SSE2__
    const unsigned flush_and_treat_as_zero = 0x8040,
                   mode = __builtin_ia32_stmxcsr() | flush_and_treat_as_zero;

    __builtin_ia32_ldmxcsr(mode);
#endif
    check_all(2);
#ifdef __SSE2__
    assert_int_equal(__builtin_ia32_stmxcsr(), mode);
#endif
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetenv(&usual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_instructions_give_the_scalar_models_bits),
        cmocka_unit_test(the_hosts_mode_changes_nothing_and_is_kept),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
