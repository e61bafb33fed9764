/* D is cut into square tiles, one for each block of an instruction. They accumulate in place from
 * a0, while the host fills the v registers with A and B for a run of instructions at a time. */
#include "cosim/core_gemm.h"

#include <assert.h>
#include <string.h>

#include "arith/term.h"
#include "isa/lanes.h"

enum { RESULT_REGISTERS = 32, LONGEST_RUN = FIRST_ACC / 4 };

/* The tiles that one chain of instructions computes. */
struct tiles {
    const struct gemm *gemm;
    const struct instruction *in;
    size_t first; /* counted row after row */
    size_t lead;  /* zero products before a K that starts within a scale's span */
};

static size_t pieces(size_t size, int piece)
{
    return (size + (size_t)piece - 1) / (size_t)piece;
}

/* K, with its last block filled up. */
static size_t whole_depth(const struct gemm *gemm)
{
    return pieces(gemm->k, gemm->unit->block) * (size_t)gemm->unit->block;
}

static size_t tile_count(const struct gemm *gemm, const struct instruction *in)
{
    return pieces(gemm->m, in->size) * pieces(gemm->n, in->size);
}

/* The quickest dense form that takes whole blocks and ends where K's last block does: one more
 * block of +0 would turn a result of -0 into +0. Only f64 and f8f6f4 may have no
 * such form. */
static const struct instruction *choose_instruction(const struct mfmasim_isa *isa,
                                                    const struct gemm *gemm)
{
    const struct instruction *best = NULL;
    size_t least = SIZE_MAX;

    for (int i = 0; i < isa->instructions; i++) {
        const struct instruction *in = &isa->instruction[i];

        if (in->sparse || strcmp(in->unit->name, gemm->unit->name) != 0 ||
            in->k % in->unit->block != 0)
            continue;

        const size_t clocks =
            pieces(tile_count(gemm, in), in->blocks) * pieces(gemm->k, in->k) * (size_t)in->cycles;
        const size_t cost = clocks + (whole_depth(gemm) % (size_t)in->k ? SIZE_MAX / 2 : 0);

        if (cost < least) {
            least = cost;
            best = in;
        }
    }
    assert(best);
    return best;
}

/* Where an element of an instruction's D is in the product's. It may be outside. */
static size_t row_of(const struct tiles *tiles, struct element element)
{
    const size_t across = pieces(tiles->gemm->n, tiles->in->size);

    return (tiles->first + (size_t)element.block) / across * (size_t)tiles->in->size +
           (size_t)element.row;
}

static size_t col_of(const struct tiles *tiles, struct element element)
{
    const size_t across = pieces(tiles->gemm->n, tiles->in->size);

    return (tiles->first + (size_t)element.block) % across * (size_t)tiles->in->size +
           (size_t)element.col;
}

/* A scale for the instruction that starts at `depth`. */
static uint64_t scale_input_at(const struct tiles *tiles, bool of_b, struct element element,
                               size_t depth)
{
    const struct gemm *gemm = tiles->gemm;
    const size_t line = of_b ? col_of(tiles, element) : row_of(tiles, element);
    const size_t start = depth + (size_t)(of_b ? element.row : element.col) * SCALE_SPAN;
    const size_t k = start ? start - tiles->lead : 0;

    return line < (of_b ? gemm->n : gemm->m) && k < gemm->k ? gemm_scale(gemm, of_b, line, k)
                                                            : SCALE_ONE;
}

/* An element of A, B or C for the instruction that starts at `depth`. Where that runs past K,
 * its products are -0 * +0, and adding -0 changes no value and no sign. */
static uint64_t input_at(const struct tiles *tiles, mfmasim_matrix matrix, struct element element,
                         size_t depth)
{
    const struct gemm *gemm = tiles->gemm;
    const struct mfmasim_unit *unit = gemm->unit;
    const size_t row = row_of(tiles, element), col = col_of(tiles, element);
    const size_t start = depth + (size_t)(matrix == MFMASIM_MATRIX_A ? element.col : element.row);
    const size_t k = start < tiles->lead ? SIZE_MAX : start - tiles->lead;

    if (matrix == MFMASIM_MATRIX_A && k >= whole_depth(gemm))
        return unit->a.sign_bit;
    if (matrix == MFMASIM_MATRIX_A)
        return row < gemm->m && k < gemm->k ? array_get(gemm->a, &unit->a, row, k) : 0;
    if (matrix == MFMASIM_MATRIX_B)
        return k < gemm->k && col < gemm->n ? array_get(gemm->b, &unit->b, k, col) : 0;
    return gemm->c.data && row < gemm->m && col < gemm->n ? array_get(gemm->c, &unit->out, row, col)
                                                          : 0;
}

static void load(struct rig *rig, const struct tiles *tiles, mfmasim_matrix matrix,
                 struct range range, size_t depth)
{
    const struct shape shape = matrix_shape(tiles->in, matrix);
    uint32_t words[RESULT_REGISTERS][LANES] = {{0}};

    for (int i = 0; i < shape_size(shape); i++) {
        const struct element element = element_at(shape, i);

        place_set(words, place_of(tiles->in, matrix, element),
                  matrix >= MFMASIM_MATRIX_SCALE_A
                      ? scale_input_at(tiles, matrix == MFMASIM_MATRIX_SCALE_B, element, depth)
                      : input_at(tiles, matrix, element, depth));
    }
    for (int i = 0; i < range.count; i++)
        rig_write(rig, range.first + i, words[i]);
}

static void store(struct rig *rig, const struct tiles *tiles, struct range range)
{
    const struct gemm *gemm = tiles->gemm;
    const struct shape shape = matrix_shape(tiles->in, MFMASIM_MATRIX_D);
    uint32_t words[RESULT_REGISTERS][LANES] = {{0}};

    for (int i = 0; i < range.count; i++)
        rig_read(rig, range.first + i, words[i]);
    for (int i = 0; i < shape_size(shape); i++) {
        const struct element element = element_at(shape, i);
        const size_t row = row_of(tiles, element), col = col_of(tiles, element);

        if (row < gemm->m && col < gemm->n)
            array_set(gemm->d, &gemm->unit->out, row, col,
                      place_get((const uint32_t(*)[LANES])words,
                                place_of(tiles->in, MFMASIM_MATRIX_D, element)));
    }
}

static bool issue(struct core_gemm *core, const struct operation *op, struct message *mismatch)
{
    hazard_note(&core->window, op, 0);
    return rig_issue_code(&core->engine.rig, operation_encoding(core->engine.rig.isa, op), 0,
                          mismatch);
}

/* After the s_nop that AMD's wait states ask for. */
static bool issue_safely(struct core_gemm *core, const struct operation *op,
                         struct message *mismatch)
{
    const struct hazard hazard = hazard_check(&core->window, core->engine.rig.isa->arch, op);

    for (int left = hazard.needed - hazard.found; left > 0; left -= LONGEST_NOP + 1) {
        const struct operation nop = {.kind = OP_NOP,
                                      .waits = left > LONGEST_NOP ? LONGEST_NOP + 1 : left};

        if (!issue(core, &nop, mismatch))
            return false;
    }
    core->instructions++;
    return issue(core, op, mismatch);
}

static bool run_tiles(struct core_gemm *core, const struct tiles *tiles, struct message *mismatch)
{
    const struct instruction *in = tiles->in;
    const struct range sums = {FIRST_ACC, in->regs_c};
    const size_t end = tiles->lead + tiles->gemm->k;
    const int stride = max_int(2, max_int(in->regs_a, in->regs_b));
    const int span = 2 * (stride + in->scaled); /* A, B, and their scales */

    load(&core->engine.rig, tiles, MFMASIM_MATRIX_C, sums, 0);
    for (size_t depth = 0; depth < end;) {
        struct operation run[LONGEST_RUN];
        int count = 0;

        for (; count < FIRST_ACC / span && depth < end; count++, depth += (size_t)in->k) {
            const int first = span * count;

            run[count] = (struct operation){.kind = OP_MATRIX,
                                            .instruction = in,
                                            .d = sums,
                                            .a = {first, in->regs_a},
                                            .b = {first + stride, in->regs_b},
                                            .c = sums,
                                            .waits = 1};
            load(&core->engine.rig, tiles, MFMASIM_MATRIX_A, run[count].a, depth);
            load(&core->engine.rig, tiles, MFMASIM_MATRIX_B, run[count].b, depth);
            for (int side = 0; in->scaled && side < 2; side++) {
                run[count].scale[side].range = (struct range){first + 2 * stride + side, 1};
                load(&core->engine.rig, tiles,
                     side ? MFMASIM_MATRIX_SCALE_B : MFMASIM_MATRIX_SCALE_A,
                     run[count].scale[side].range, depth);
            }
        }
        for (int i = 0; i < count; i++) {
            if (!issue_safely(core, &run[i], mismatch))
                return false;
        }
        if (!rig_drain(&core->engine.rig, mismatch))
            return false;
    }
    store(&core->engine.rig, tiles, sums);
    return true;
}

bool core_gemm_run(struct core_gemm *core, const struct gemm *gemm, struct message *mismatch)
{
    struct tiles tiles = {gemm, choose_instruction(core->engine.rig.isa, gemm), 0, 0};

    tiles.lead = tiles.in->scaled ? gemm->first_k % SCALE_SPAN : 0;
    for (; tiles.first < tile_count(gemm, tiles.in); tiles.first += (size_t)tiles.in->blocks) {
        if (!run_tiles(core, &tiles, mismatch))
            return fail_at(mismatch, "%s: ", tiles.in->mnemonic);
    }
    return rig_registers_agree(&core->engine.rig, mismatch);
}
