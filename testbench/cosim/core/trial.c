#include "trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "isa/tokens.h"

enum { SCALE_REGISTERS = 3 }; /* the pool's last `v` registers */

struct trial *trial_start(void **state, int test)
{
    struct trial *trial = *state;

    rig_close(&trial->rig);
    rig_open(&trial->rig, &trial->isa, true, trial->device);
    memset(&trial->expected, 0, sizeof trial->expected);
    trial->window = (struct hazard_window){0};
    trial->random = random_start(trial->seed, FOR_OPERANDS, (uint64_t)test);
    return trial;
}

void trial_require(const struct trial *trial, bool ok, const struct message *message)
{
    if (ok)
        return;
    print_error("%s\nafter these clocks and words:\n", message->text);
    fputs(trial->log, stderr);
    print_error("repeat: MFMASIM_TEST_SEED=%" PRIu64 " MFMASIM_TEST_SCALE=%d test_core_rtl %s\n",
                trial->seed, trial->scale, trial->isa.arch->name);
    assert_true(ok);
}

static int pool_register(int index)
{
    return index % POOL + (index < POOL ? 0 : FIRST_ACC);
}

/* The top byte of each half gives an exponent near 0, and no byte is a NaN or an infinity. */
static uint32_t moderate_word(uint64_t bits)
{
    uint32_t word = ((uint32_t)bits & 0x83ff83ff) + 0x3e003e00;

    for (int low = 0; low < 32; low += 16) {
        if ((word >> low & 0xff) == 0x80 || (word >> low & 0x7c) == 0x7c)
            word ^= UINT32_C(0x20) << low;
    }
    return word;
}

/* Four scales from 2^-7 to 2^4, each a finite number in CDNA4's 8-bit formats too. */
static uint32_t scales_word(uint64_t bits)
{
    return 0x78787878 + ((uint32_t)bits & 0x0b0b0b0b);
}

static bool holds_scales(const struct trial *trial, int reg)
{
    return trial->isa.arch->word_bits > 64 && reg >= POOL - SCALE_REGISTERS && reg < POOL;
}

void trial_refill(struct trial *trial, bool wild)
{
    for (int i = 0; i < 2 * POOL; i++) {
        uint32_t *lanes = trial->expected.word[pool_register(i)];

        for (int lane = 0; lane < LANES; lane++) {
            const uint64_t bits = random_bits(&trial->random);
            const uint32_t extreme = 0x7fffff00U + (uint32_t)(bits & 0x1ff); /* i32's ends */

            if (wild)
                lanes[lane] = bits >> 61 ? (uint32_t)bits : extreme;
            else
                lanes[lane] =
                    holds_scales(trial, pool_register(i)) ? scales_word(bits) : moderate_word(bits);
        }
        rig_write(&trial->rig, pool_register(i), lanes);
    }
    trial->log[0] = '\0';
    trial->window = (struct hazard_window){0};
}

uint64_t trial_issue(struct trial *trial, const struct operation *wanted, uint32_t mode)
{
    const struct encoding code = operation_encoding(&trial->isa, wanted);
    struct operation op;
    struct message message;
    const size_t used = strlen(trial->log);

    trial_require(trial, encoding_decode(&trial->isa, code, &op, &message), &message);
    snprintf(trial->log + used, sizeof trial->log - used,
             "  %" PRIu64 ": %" PRIx64 " %016" PRIx64 " %s %s mode %u\n", trial->rig.clock,
             code.prefix, code.word, op.instruction ? op.instruction->mnemonic : "",
             op.d.count ? range_text(op.d).text : "", mode);
    trial_require(trial, rig_issue_code(&trial->rig, code, mode, &message), &message);
    hazard_note(&trial->window, &op, 0);
    execute(&op, mode, &trial->expected);
    return trial->rig.clock - 1;
}

void trial_wait(struct trial *trial, int waits)
{
    for (; waits > 0; waits -= LONGEST_NOP + 1)
        trial_issue(trial, &(struct operation){.waits = min_int(waits, LONGEST_NOP + 1)}, 0);
}

uint64_t trial_play(struct trial *trial, const struct operation *op, uint32_t mode)
{
    struct operation decoded;
    struct message message;

    trial_require(
        trial,
        encoding_decode(&trial->isa, operation_encoding(&trial->isa, op), &decoded, &message),
        &message);

    const struct hazard hazard = hazard_check(&trial->window, trial->isa.arch, &decoded);

    trial_wait(trial, hazard.needed - hazard.found);
    return trial_issue(trial, op, mode);
}

bool trial_as_expected(struct trial *trial, struct message *difference)
{
    trial_require(trial, rig_drain(&trial->rig, difference), difference);
    trial->window = (struct hazard_window){0};

    /* The lockstep has compared every write, and each test ends by comparing every register. */
    for (int i = 0; i < 2 * POOL; i++) {
        const int reg = pool_register(i);

        if (memcmp(trial->rig.model->registers.word[reg], trial->expected.word[reg],
                   sizeof trial->expected.word[reg]) != 0)
            return fail(difference, "%s differs from running one instruction at a time",
                        range_text((struct range){reg, 1}).text);
    }
    return true;
}

void trial_check(struct trial *trial)
{
    struct message difference;

    trial_require(trial, trial_as_expected(trial, &difference), &difference);
}

static struct range random_range(struct trial *trial, int count, bool accumulation)
{
    const int step = count > 1 ? trial->isa.arch->alignment : 1;

    return (struct range){random_between(&trial->random, 0, (POOL - count) / step) * step +
                              (accumulation ? FIRST_ACC : 0),
                          count};
}

struct operation random_matrix(struct trial *trial, const struct instruction *in)
{
    struct random *random = &trial->random;
    const bool accumulation = !trial->isa.arch->one_file || random_one_in(random, 2);
    struct operation op = {.kind = OP_MATRIX, .instruction = in};

    op.a = random_range(trial, in->regs_a, random_one_in(random, 3));
    op.b = random_range(trial, in->regs_b, random_one_in(random, 3));
    op.d = random_range(trial, in->regs_c, accumulation);
    op.c = random_range(trial, in->regs_c, accumulation);
    if (in->sparse)
        op.index = random_range(trial, 1, false);
    for (int side = 0; in->scaled && side < 2; side++) {
        const int lowest = random_one_in(random, 4) ? 0 : POOL - SCALE_REGISTERS;

        op.scale[side].range = (struct range){random_between(random, lowest, POOL - 1), 1};
        op.scale[side].byte = random_between(random, 0, 3);
    }
    if (in->sparse || (in->regs_c > 4 && ranges_overlap(op.c, op.d)))
        op.c = op.d;
    return op;
}

struct operation random_vector(struct trial *trial, enum operation_kind kind)
{
    struct operation op = {.kind = kind};

    op.d = random_range(trial, 1, kind == OP_ACC_WRITE);
    op.a = random_range(trial, 1, kind == OP_ACC_READ);
    return op;
}

const char *shared_path(const char *name)
{
    static char path[4096];

    snprintf(path, sizeof path, "%s/%s", SHARED_FOLDER, name);
    if (access(path, R_OK) != 0) {
        print_message("no test data at %s\n", path);
        assert_null(getenv("CI"));
        skip();
    }
    return path;
}
