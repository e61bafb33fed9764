/* The instructions of an architecture, as a table, CSV or JSON. */
#include "cli/json.h"
#include "cli/layout.h"

enum { SIMDS_PER_CU = 4, OPCODES = 128 };

/* The instruction with the next higher opcode; the first after NULL, and NULL after the last. */
static const struct instruction *next(const struct mfmasim_isa *isa, const struct instruction *in)
{
    const struct instruction *found = NULL;

    for (int opcode = in ? in->opcode + 1 : 0; !found && opcode < OPCODES; opcode++)
        found = isa_by_opcode(isa, opcode);
    return found;
}

/* A multiply-add counts as two, and a sparse form's zeros count too. */
static int ops_per_cu_cycle(const struct instruction *in)
{
    return SIMDS_PER_CU * 2 * in->blocks * in->size * in->size * in->k / in->cycles;
}

/* The CSV's columns, in order. */
static json_t *columns_of(const struct mfmasim_isa *isa, const struct instruction *in)
{
    const struct mfmasim_unit *unit = in->unit;

    return json_pack("{ss ss si si si si si ss ss ss ss si si si si si sb sb sb sb ss si sb si si}",
                     "arch", isa->arch->name, "mnemonic", in->mnemonic, "opcode", in->opcode, "m",
                     in->size, "n", in->size, "k", in->k, "blocks", in->blocks, "a_type",
                     unit->a.name, "b_type", unit->b.name, "c_type", unit->out.name, "d_type",
                     unit->out.name, "cycles", in->cycles, "passes", in->cycles / PASS_CLOCKS,
                     "regs_a", in->regs_a, "regs_b", in->regs_b, "regs_c", in->regs_c, "cbsz_abid",
                     in->has_cbsz, "blgp", in->has_blgp, "neg", in->has_neg, "sparse", in->sparse,
                     "class", matrix_class_names[in->matrix_class], "valu_coexec_cycles",
                     in->cycles - in->vector_blocked, "cd_in_vgpr", isa->arch->one_file,
                     "reg_align", isa->arch->alignment, "ops_per_cu_cycle", ops_per_cu_cycle(in));
}

static void print_csv_line(json_t *columns, bool heading)
{
    const char *name, *separator = "";
    json_t *value;

    json_object_foreach(columns, name, value)
    {
        if (heading || json_is_string(value))
            printf("%s%s", separator, heading ? name : json_string_value(value));
        else
            printf("%s%d", separator,
                   json_is_boolean(value) ? json_is_true(value) : (int)json_integer_value(value));
        separator = ",";
    }
    putchar('\n');
}

void instructions_print_csv(const struct mfmasim_isa *isa)
{
    for (const struct instruction *in = next(isa, NULL); in; in = next(isa, in)) {
        json_t *columns = columns_of(isa, in);

        if (in == next(isa, NULL))
            print_csv_line(columns, true);
        print_csv_line(columns, false);
        json_decref(columns);
    }
}

void instructions_print_json(const struct mfmasim_isa *isa)
{
    const struct architecture *arch = isa->arch;
    json_t *list = json_array();

    for (const struct instruction *in = next(isa, NULL); in; in = next(isa, in)) {
        json_t *columns = columns_of(isa, in);

        json_object_set_new(columns, "unit", json_string(in->unit->name));
        json_object_set_new(columns, "steps", json_integer(in->steps));
        json_array_append_new(list, columns);
    }
    json_print(json_pack("{ss s{si si si sb sb si sb} so}", "arch", arch->name, "properties",
                         "number", arch->number, "word_bits", arch->word_bits, "alignment",
                         arch->alignment, "one_file", arch->one_file, "has_fp16_ovfl",
                         arch->has_fp16_ovfl, "acc_write_clock", arch->acc_write_clock,
                         "short_waits", arch->short_waits, "instructions", list));
}

void instructions_print_table(const struct mfmasim_isa *isa)
{
    puts("instruction                    opcode blocks cycles  regs A B  D  unit           "
         "modifiers");
    for (const struct instruction *in = next(isa, NULL); in; in = next(isa, in)) {
        const bool plain = !in->has_cbsz && !in->has_blgp && !in->has_neg;

        printf("%-30s %6d %6d %6d %7d %d %2d  %-14s%s%s%s%s\n", in->mnemonic, in->opcode,
               in->blocks, in->cycles, in->regs_a, in->regs_b, in->regs_c, in->unit->name,
               in->has_cbsz ? " cbsz abid" : "", in->has_blgp ? " blgp" : "",
               in->has_neg ? " neg" : "", plain ? " -" : "");
    }
}
