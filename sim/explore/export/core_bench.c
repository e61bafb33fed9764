/* The core's testbench plays a list of bus accesses. For each format, it loads A, B and C, runs a
 * matrix product of two instructions, and reads back what the C model leaves in the registers. */
#include <inttypes.h>
#include <stdlib.h>

#include "arith/convert.h"
#include "base/embedded.h"
#include "base/random.h"
#include "explore/export/core.h"
#include "isa/execute.h"
#include "isa/hazard.h"

extern const struct embedded_file embedded_core_bench[]; /* mfma_core_tb.sv alone */

/* As in mfma_core_tb.sv and mfma_core_axi.sv. */
enum action { WRITE = 1, EXPECT, AWAIT, REFUSE, WRITE_BYTE };
enum { CONTROL = 0, ISSUED = 8, UNMAPPED = 0x100, PROGRAM = 0x2000, REGISTER_FILE = 0x20000 };
enum { RUN = 1, ILLEGAL = 4 };

enum { TILE = 16, CHAIN = 2 };

struct script {
    const struct mfmasim_isa *isa;
    FILE *file;
    struct random random;
    mfmasim_registers registers;
    struct hazard_window window;
    int steps, words;
};

static void add_step(struct script *script, enum action action, int address, uint32_t word)
{
    fprintf(script->file, "%x_%05x_%08" PRIx32 "\n", (unsigned)action, (unsigned)address, word);
    script->steps++;
}

static void add_registers(struct script *script, enum action action, struct range range)
{
    for (int reg = range.first; reg < range.first + range.count; reg++) {
        for (int lane = 0; lane < LANES; lane++)
            add_step(script, action, REGISTER_FILE + 4 * (reg * LANES + lane),
                     script->registers.word[reg][lane]);
    }
}

static void load(struct script *script, const struct operation *op, mfmasim_matrix matrix,
                 const struct format *format)
{
    const struct shape shape = matrix_shape(op->instruction, matrix);
    const struct range range = matrix_range(op, matrix);

    for (int i = 0; i < shape_size(shape); i++) {
        const double value = (double)(int64_t)random_bits(&script->random) * 0x1p-60; /* within 8 */
        unsigned events = 0;

        place_set(&script->registers.word[range.first],
                  place_of(op->instruction, matrix, element_at(shape, i)),
                  encode(format, value, ROUND_RNE, &events));
    }
    add_registers(script, WRITE, range);
}

/* From 2^-7 to 2^8, in every byte. */
static void load_scales(struct script *script, struct range range)
{
    for (int lane = 0; range.count && lane < LANES; lane++)
        script->registers.word[range.first][lane] =
            0x78787878 + ((uint32_t)random_bits(&script->random) & 0x0f0f0f0f);
    add_registers(script, WRITE, range);
}

static void add_word(struct script *script, uint64_t word)
{
    add_step(script, WRITE, PROGRAM + 8 * script->words, (uint32_t)word);
    add_step(script, WRITE, PROGRAM + 8 * script->words + 4, (uint32_t)(word >> 32));
    script->words++;
}

/* After the s_nop that AMD's wait states ask for. */
static void add_operation(struct script *script, const struct operation *op)
{
    for (;;) {
        const struct hazard hazard = hazard_check(&script->window, script->isa->arch, op);
        const int left = hazard.needed - hazard.found;
        const struct operation nop = {.kind = OP_NOP,
                                      .waits = left > LONGEST_NOP ? LONGEST_NOP + 1 : left};
        const struct encoding code = operation_encoding(script->isa, left > 0 ? &nop : op);

        hazard_note(&script->window, left > 0 ? &nop : op, 0);
        if (code.prefix)
            add_word(script, code.prefix);
        add_word(script, code.word);
        if (left <= 0)
            break;
    }
    execute(op, 0, &script->registers);
}

/* The dense form with the smallest D that is at least a tile wide, and then the longest K.
 * Of f8f6f4, it is one with scales and two formats. */
static const struct instruction *instruction_for(const struct mfmasim_isa *isa, int format)
{
    const struct instruction *best = NULL;

    for (int i = 0; i < isa->instructions; i++) {
        const struct instruction *in = &isa->instruction[i];

        if (in->picks_formats && (!in->scaled || in->a_code == in->b_code))
            continue;
        if (in->format == format && !in->sparse && in->size >= TILE &&
            (!best || in->regs_c < best->regs_c || (in->regs_c == best->regs_c && in->k > best->k)))
            best = in;
    }
    return best;
}

static void add_product(struct script *script, const struct instruction *in)
{
    const struct range sums = {FIRST_ACC, in->regs_c}, copy = {FIRST_ACC - 1, 1};
    const int stride = 2 * (in->regs_a > in->regs_b ? in->regs_a : in->regs_b);
    const struct operation read = {.kind = OP_ACC_READ, .d = copy, .a = {FIRST_ACC, 1}, .waits = 1};

    fprintf(script->file, "// %d of %s\n", CHAIN, in->mnemonic);
    script->words = 0;
    script->window = (struct hazard_window){0};
    for (int i = 0; i < CHAIN; i++) {
        const struct operation op = {
            .kind = OP_MATRIX,
            .instruction = in,
            .d = sums,
            .a = {i * stride, in->regs_a},
            .b = {i * stride + stride / 2, in->regs_b},
            .c = sums,
            .scale = {{{CHAIN * stride + i, in->scaled}, 1}, {{CHAIN * stride + i, in->scaled}, 2}},
            .waits = 1};

        if (i == 0)
            load(script, &op, MFMASIM_MATRIX_C, &in->unit->out);
        load(script, &op, MFMASIM_MATRIX_A, &in->unit->a);
        load(script, &op, MFMASIM_MATRIX_B, &in->unit->b);
        load_scales(script, op.scale[0].range);
        add_operation(script, &op);
    }
    add_operation(script, &read);
    add_operation(script, &(struct operation){.kind = OP_END, .waits = 1});
    add_step(script, WRITE, CONTROL, RUN);
    add_step(script, REFUSE, REGISTER_FILE + 4 * FIRST_ACC * LANES, 0);
    add_step(script, AWAIT, CONTROL, 0);
    add_step(script, EXPECT, ISSUED, (uint32_t)script->words);
    add_registers(script, EXPECT, sums);
    add_registers(script, EXPECT, copy);
}

static void add_illegal_run(struct script *script, struct encoding code)
{
    script->words = 0;
    if (code.prefix)
        add_word(script, code.prefix);
    add_word(script, code.word);
    add_step(script, EXPECT, PROGRAM + 8 * (script->words - 1), (uint32_t)code.word);
    add_step(script, WRITE, CONTROL, RUN);
    add_step(script, AWAIT, CONTROL, ILLEGAL);
    add_step(script, EXPECT, ISSUED, (uint32_t)script->words - 1);
}

int export_core_bench(struct bundle *bundle, const struct core_choice *core, uint64_t seed)
{
    const uint64_t prefix = 0x00020100d3ac0000; /* with v0 for both scales */
    struct script *script = allocate(1, sizeof *script);
    struct text_stream text;

    script->isa = &core->isa;
    script->file = text_begin(&text);
    script->random = random_start(seed, FOR_OPERANDS, 0);

    fputs("// A byte of a register, an address with nothing there, and an illegal word\n",
          script->file);
    add_step(script, WRITE, REGISTER_FILE, 0x11223344);
    add_step(script, WRITE_BYTE, REGISTER_FILE, 0xaabbccdd);
    add_step(script, EXPECT, REGISTER_FILE, 0x112233dd);
    add_step(script, REFUSE, UNMAPPED, 0);
    add_illegal_run(script, (struct encoding){0, UINT64_MAX});
    if (is_prefix(&core->isa, prefix)) {
        fputs("// A prefix and then s_endpgm, which the next run must not remember\n",
              script->file);
        add_illegal_run(
            script, (struct encoding){
                        prefix, operation_encode(&core->isa, &(struct operation){.kind = OP_END})});
    }
    for (int format = 0; format < core->isa.formats; format++) {
        const struct instruction *in = instruction_for(&core->isa, format);

        if (in && core->formats >> format & 1) {
            add_product(script, in);
        } else if (in) {
            const struct range sums = {FIRST_ACC, in->regs_c};
            const struct operation op = {.kind = OP_MATRIX,
                                         .instruction = in,
                                         .d = sums,
                                         .a = {0, in->regs_a},
                                         .b = {0, in->regs_b},
                                         .c = sums};

            fprintf(script->file, "// %s is left out\n", in->mnemonic);
            add_illegal_run(script, operation_encoding(&core->isa, &op));
        }
    }
    bundle_add_stream(bundle, "bus.memh", &text);

    const int steps = script->steps;

    fprintf(text_begin(&text), "`define MFMA_STEPS %d\n%s", steps, embedded_core_bench->text);
    bundle_add_stream(bundle, embedded_core_bench->name, &text);
    free(script);
    return steps;
}
