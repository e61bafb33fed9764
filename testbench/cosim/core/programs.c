/* C against RTL on every clock, and both against instructions run one at a time. */
#include "trial.h"

#include <stdio.h>

enum { PROGRAM_LENGTH = 24 };

static void finish(struct trial *trial)
{
    struct message mismatch;

    trial_require(trial, rig_registers_agree(&trial->rig, &mismatch), &mismatch);
    print_message("%llu clocks\n", (unsigned long long)trial->rig.clock);
}

static uint64_t random_inline_constant(struct trial *trial, int width)
{
    static const uint64_t f32[] = {0x3f000000, 0xbf800000, 0x40800000, 0x3e22f983, 64, 0xfffffff0};
    static const uint64_t f64[] = {0x3fe0000000000000, 0xc000000000000000, 0x3fc45f306dc9c882, 0, 1,
                                   UINT64_MAX};

    return (width == 64 ? f64 : f32)[random_between(&trial->random, 0, 5)];
}

static void sometimes_inline_c(struct trial *trial, struct operation *op)
{
    if (trial->isa.arch->one_file && !op->instruction->sparse && random_one_in(&trial->random, 6)) {
        op->c.count = 0;
        op->constant = random_inline_constant(trial, format_width(&op->instruction->unit->out));
    }
}

/* Every legal pair of CBSZ and ABID with every BLGP; for sparse forms, enough pairs to reach each
 * index set and each way of turning the choice off. */
static int try_modifiers(struct trial *trial, const struct instruction *in)
{
    const int groups = in->has_cbsz ? leading_bit((unsigned)in->blocks) : 0;
    const int last_cbsz = in->sparse ? 4 : groups, patterns = in->has_blgp || in->has_neg ? 8 : 1;
    int tried = 0;

    for (int cbsz = 0; cbsz <= last_cbsz; cbsz++) {
        for (int abid = 0; abid < (in->sparse ? 5 : 1 << cbsz); abid++) {
            for (int blgp = 0; blgp < patterns; blgp++) {
                struct operation op = random_matrix(trial, in);

                op.cbsz = cbsz;
                op.abid = abid;
                op.blgp = blgp;
                sometimes_inline_c(trial, &op);
                if (tried++ % (in->size == 4 ? 4 : 1) == 0) /* results make poor inputs */
                    trial_refill(trial, false);
                trial_play(trial, &op, 0);
                trial_check(trial);
            }
        }
    }
    return tried;
}

void each_modifier_of_each_instruction_matches_plain_execution(void **state)
{
    struct trial *trial = trial_start(state, 1);
    int tried = 0;

    for (int i = 0; i < trial->isa.instructions; i++) {
        const struct instruction *in = &trial->isa.instruction[i];

        tried += try_modifiers(trial, in);
        for (uint32_t mode = 0; mode <= MFMASIM_FP16_OVFL; mode++) {
            const struct operation op = random_matrix(trial, in);

            trial_refill(trial, true);
            trial_play(trial, &op, mode);
            trial_check(trial);
        }
    }
    print_message("%d instructions in %d forms, ", trial->isa.instructions, tried);
    assert_true(tried > trial->isa.instructions);
    finish(trial);
}

/* An f8f6f4 mnemonic is 25 instructions, which would crowd out the others. */
static const struct instruction *random_instruction(struct trial *trial)
{
    const struct instruction *in;

    do
        in =
            &trial->isa.instruction[random_between(&trial->random, 0, trial->isa.instructions - 1)];
    while (in->picks_formats && !random_one_in(&trial->random, 4));
    return in;
}

/* Any instruction, with any bits in the modifiers that it lacks. One in four accumulates onto the
 * last matrix instruction. */
static struct operation random_operation(struct trial *trial, struct operation *last)
{
    struct random *random = &trial->random;

    if (random_one_in(random, 3)) {
        struct operation op = random_vector(
            trial, (enum operation_kind)random_between(random, OP_MOVE, OP_ACC_WRITE));

        if (op.kind != OP_ACC_READ && random_one_in(random, 4)) {
            op.a.count = 0;
            op.constant = op.kind == OP_MOVE && random_one_in(random, 2)
                              ? 0x3e123e45
                              : random_inline_constant(trial, 32);
        }
        return op;
    }

    const bool chained = last->instruction && random_one_in(random, 4);
    const struct instruction *in = chained ? last->instruction : random_instruction(trial);
    struct operation op = random_matrix(trial, in);

    op.cbsz = random_between(random, 0,
                             in->has_cbsz && !in->sparse ? leading_bit((unsigned)in->blocks) : 7);
    op.abid = random_between(random, 0, in->has_cbsz && !in->sparse ? (1 << op.cbsz) - 1 : 15);
    op.blgp = random_between(random, 0, 7);
    if (chained)
        op.c = op.d = last->d;
    else
        sometimes_inline_c(trial, &op);
    return *last = op;
}

void programs_that_keep_the_waits_get_sequential_results(void **state)
{
    struct trial *trial = trial_start(state, 2);

    for (int program = 0; program < 20 * trial->scale; program++) {
        struct operation last = {0};

        trial_refill(trial, false);
        for (int i = 0; i < PROGRAM_LENGTH; i++) {
            const struct operation op = random_operation(trial, &last);

            trial_play(trial, &op, random_one_in(&trial->random, 4) ? MFMASIM_FP16_OVFL : 0);
        }
        trial_check(trial);
    }
    finish(trial);
}

/* The source may pause for any number of clocks, so issue need not fall on a multiple of four. */
static void dawdle(struct trial *trial)
{
    mfmasim_core_pins pins = {.word_i = random_bits(&trial->random)};
    struct message mismatch;

    for (int clocks = random_between(&trial->random, -8, 9); clocks > 0; clocks--)
        trial_require(trial, rig_step(&trial->rig, &pins, &mismatch), &mismatch);
}

void programs_that_do_not_see_the_same_stale_data_in_c_and_rtl(void **state)
{
    struct trial *trial = trial_start(state, 3);
    const int programs = 20 * trial->scale;
    int spoilt = 0;

    for (int program = 0; program < programs; program++) {
        struct operation last = {0};
        struct message difference;

        trial_refill(trial, false);
        for (int i = 0; i < PROGRAM_LENGTH; i++) {
            const struct operation op = random_operation(trial, &last);

            dawdle(trial);
            trial_issue(trial, &op, 0);
        }
        spoilt += !trial_as_expected(trial, &difference);
    }
    print_message("%d of %d programs saw stale data, ", spoilt, programs);
    assert_true(spoilt > 0);
    finish(trial);
}

/* The C model has no host port, so a write that got through would show as a difference. */
static void write_while_busy(struct trial *trial)
{
    struct core_device *device = trial->device;
    mfmasim_core_pins pins = {0};
    struct message mismatch;

    core_settle(trial->rig.model, &pins);
    if (device) {
        *device->host_write_i = !pins.idle_o;
        *device->host_reg_i = (uint16_t)random_between(&trial->random, 0, REGISTERS - 1);
    }
    trial_require(trial, rig_step(&trial->rig, &pins, &mismatch), &mismatch);
    if (device)
        *device->host_write_i = 0;
}

void resets_in_flight_and_host_writes_while_busy_change_nothing_else(void **state)
{
    struct trial *trial = trial_start(state, 7);
    struct operation last = {0};
    struct message mismatch;
    int cut_short = 0;

    for (int i = 0; i < 600 * trial->scale; i++) {
        const struct operation op = random_operation(trial, &last);

        if (i % PROGRAM_LENGTH == 0) {
            trial_require(trial, rig_drain(&trial->rig, &mismatch), &mismatch);
            trial_require(trial, rig_registers_agree(&trial->rig, &mismatch), &mismatch);
            trial_refill(trial, false);
        }
        trial_issue(trial, &op, 0);
        for (int clocks = random_between(&trial->random, -8, 24); clocks > 0; clocks--)
            write_while_busy(trial);
        if (random_one_in(&trial->random, 3)) {
            const uint64_t prefix = operation_encoding(&trial->isa, &op).prefix;

            if (prefix) /* for the reset to drop */
                trial_require(trial, rig_issue(&trial->rig, prefix, 0, &mismatch), &mismatch);
            cut_short += trial->rig.model->clock < trial->rig.model->issue.idle_from;
            trial_require(trial, rig_reset(&trial->rig, &mismatch), &mismatch);
        }
    }
    trial_require(trial, rig_drain(&trial->rig, &mismatch), &mismatch);
    print_message("%d resets in flight, ", cut_short);
    assert_true(cut_short > 50);
    finish(trial);
}

static uint64_t damaged(struct trial *trial, uint64_t word)
{
    for (int flips = random_between(&trial->random, 1, 3); flips > 0; flips--)
        word ^= UINT64_C(1) << random_between(&trial->random, 0, 63);
    if (random_one_in(&trial->random, 8)) /* an operand at the end of its file */
        word |=
            UINT64_C(0xf8) << (const int[]){0, 32, 41, 50}[random_between(&trial->random, 0, 3)];
    return word;
}

/* For one clock, and tells whether it is illegal. */
static bool offer(struct trial *trial, uint64_t word)
{
    mfmasim_core_pins pins = {.valid_i = true, .word_i = word};
    struct message message;

    snprintf(trial->log, sizeof trial->log, "  %016llx\n", (unsigned long long)word);
    trial_require(trial, rig_step(&trial->rig, &pins, &message), &message);
    return pins.illegal_o;
}

void damaged_words_decode_alike(void **state)
{
    struct trial *trial = trial_start(state, 4);
    struct operation last = {0};
    struct message message;
    int illegal = 0;

    trial_refill(trial, false);
    for (int i = 0; i < 3000 * trial->scale; i++) {
        const struct operation op =
            i % 16 ? random_operation(trial, &last)
                   : (struct operation){.kind = i % 32 ? OP_NOP : OP_END, .waits = 1};
        const struct encoding code = operation_encoding(&trial->isa, &op);
        const bool in_prefix = code.prefix && random_one_in(&trial->random, 2);

        /* An earlier prefix would hide this one, so an illegal word takes it away. */
        if (code.prefix && trial->rig.model->code.prefix)
            trial_require(trial, rig_issue(&trial->rig, 0, 0, &message), &message);
        if (code.prefix)
            offer(trial, in_prefix ? damaged(trial, code.prefix) : code.prefix);
        illegal += offer(trial, in_prefix ? code.word : damaged(trial, code.word));
    }
    trial_require(trial, rig_drain(&trial->rig, &message), &message);
    assert_in_range(illegal, 300 * trial->scale, 2700 * trial->scale);
    finish(trial);
}
