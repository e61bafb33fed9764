/* What GPUs returned, through whole instructions. Each row becomes one element of D, at a random
 * place and among other numbers, in each instruction that it fits in turn. */
#include "trial.h"

#include <string.h>

#include "base/number.h"
#include "files/walk.h"

enum { MOST_PLANTED = 8 };

struct planted {
    struct element at;
    struct expected d;
    uint64_t line;
};

struct bed {
    struct trial *trial;
    struct operation op; /* being filled, while `planted` is not 0 */
    struct element origin;
    struct planted row[MOST_PLANTED];
    int planted, turn;
    int passed, too_long;
};

static void set(struct bed *bed, mfmasim_matrix matrix, struct element element, uint64_t value)
{
    place_set(&bed->trial->expected.word[matrix_range(&bed->op, matrix).first],
              place_of(bed->op.instruction, matrix, element), value);
}

static void harvest(struct bed *bed)
{
    struct trial *trial = bed->trial;
    const struct operation *op = &bed->op;
    uint32_t d[POOL][LANES];
    struct message message;

    if (!bed->planted)
        return;
    for (mfmasim_matrix matrix = MFMASIM_MATRIX_A; matrix <= MFMASIM_MATRIX_SCALE_B; matrix++) {
        const struct range range = matrix_range(op, matrix);

        for (int reg = range.first; matrix != MFMASIM_MATRIX_D && reg < range.first + range.count;
             reg++)
            rig_write(&trial->rig, reg, trial->expected.word[reg]);
    }
    trial->log[0] = '\0';
    trial_play(trial, op, 0);
    trial_check(trial);
    for (int i = 0; i < op->d.count; i++)
        rig_read(&trial->rig, op->d.first + i, d[i]);
    for (const struct planted *row = bed->row; row < bed->row + bed->planted;
         row++, bed->passed++) {
        const struct format *out = &op->instruction->unit->out;
        const uint64_t result = place_get((const uint32_t(*)[LANES])d,
                                          place_of(op->instruction, MFMASIM_MATRIX_D, row->at));

        fail(&message, "the row of line %d gives %s", (int)row->line, bits_text(out, result).text);
        trial_require(trial, expected_matches(out, row->d, result), &message);
    }
    bed->planted = 0;
}

static bool fits(const struct instruction *in, const struct row *row)
{
    return strcmp(in->unit->name, row->unit->name) == 0 && row->in.k <= (size_t)in->products;
}

static bool choose_instruction(struct bed *bed, const struct row *row)
{
    const struct mfmasim_isa *isa = &bed->trial->isa;
    struct random *random = &bed->trial->random;

    for (int tries = 0; tries < isa->instructions; tries++) {
        const struct instruction *in = &isa->instruction[bed->turn++ % isa->instructions];

        if (fits(in, row)) {
            const struct range d = {FIRST_ACC + 2 * random_between(random, 0, 7), in->regs_c};

            bed->op = (struct operation){.kind = OP_MATRIX,
                                         .instruction = in,
                                         .d = d,
                                         .c = d,
                                         .a = {0, in->regs_a},
                                         .b = {8, in->regs_b},
                                         .index = {16, in->sparse},
                                         .scale = {{{17, in->scaled}}, {{18, in->scaled}}}};
            bed->origin =
                (struct element){random_between(random, 0, 63), random_between(random, 0, 63),
                                 random_between(random, 0, 63)};
            return true;
        }
    }
    return false;
}

static void plant(struct bed *bed, const struct row *row)
{
    const struct instruction *in = bed->op.instruction;
    const int n = bed->planted++, offset = random_between(&bed->trial->random, 0, 3);
    const struct element at = {(bed->origin.block + n) % in->blocks,
                               (bed->origin.row + n) % in->size,
                               (bed->origin.col + 3 * n) % in->size};

    for (int i = 0; i < in->products; i++) {
        const int index = (offset + i) % 4;
        const int k = in->sparse ? i / 2 * 4 + index : i;

        set(bed, MFMASIM_MATRIX_A, (struct element){at.block, at.row, i},
            (size_t)i < row->in.k ? row->in.a[i] : 0);
        set(bed, MFMASIM_MATRIX_B, (struct element){at.block, k, at.col},
            (size_t)i < row->in.k ? row->in.b[i] : 0);
        if (in->sparse)
            set(bed, MFMASIM_MATRIX_INDEX, (struct element){at.block, at.row, i}, (uint64_t)index);
    }
    for (int j = 0; in->scaled && j < in->k / SCALE_SPAN; j++) {
        const struct scales *scales = &row->in.scales;
        const bool given = scales->a && (size_t)j * SCALE_SPAN < row->in.k;

        set(bed, MFMASIM_MATRIX_SCALE_A, (struct element){at.block, at.row, j},
            given ? scales->a[j] : SCALE_ONE);
        set(bed, MFMASIM_MATRIX_SCALE_B, (struct element){at.block, j, at.col},
            given ? scales->b[j] : SCALE_ONE);
    }
    set(bed, MFMASIM_MATRIX_C, at, row->in.c);
    bed->row[n] = (struct planted){at, row->d, row->line};
}

static bool take_row(void *context, const struct row *row, struct message *error)
{
    struct bed *bed = context;

    (void)error;
    if (strncmp(row->unit->name, bed->trial->isa.arch->name, strlen(bed->trial->isa.arch->name)) !=
        0)
        return true;
    if (bed->planted == MOST_PLANTED || (bed->planted && !fits(bed->op.instruction, row)))
        harvest(bed);
    if (bed->planted || choose_instruction(bed, row))
        plant(bed, row);
    else
        bed->too_long++;
    return true;
}

void hardware_vectors_pass_at_any_lane(void **state)
{
    struct bed bed = {.trial = trial_start(state, 6)};
    const struct row_sink sink = {.take = take_row, .context = &bed};
    struct message error;

    trial_refill(bed.trial, false);
    trial_require(bed.trial,
                  walk_rows(shared_path("vectors/silicon"), &sink, &error) &&
                      walk_rows(shared_path("vectors/published"), &sink, &error) &&
                      walk_rows(shared_path("cdna4/vectors"), &sink, &error),
                  &error);
    harvest(&bed);
    print_message("%d rows passed, %d fit no instruction\n", bed.passed, bed.too_long);
    assert_true(bed.passed > bed.too_long);
}
