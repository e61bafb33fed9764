#include "cli/layout_report.h"

#include <string.h>

#include "arith/term.h"
#include "base/report.h"

enum { SIMDS_PER_CU = 4, OPCODES = 128 };

static const char instructions_table[] =
    "{_mnemonic} opcode blocks cycles  regs A B  D  {_unit} modifiers\n"
    "{#instructions}{_mnemonic} {opcode:6} {blocks:6} {cycles:6} {regs_a:7} {regs_b} {regs_c:2}  "
    "{_unit}{?cbsz_abid} cbsz abid{/}{?blgp} blgp{/}{?neg} neg{/}{?_plain} -{/}"
    "{?format_codes} cbsz:{format_codes.cbsz} blgp:{format_codes.blgp}{/}{?scaled} op_sel{/}\n{/}";

static const char instructions_csv[] = "arch{*instructions.0._columns},{@}{/}\n"
                                       "{#instructions}{arch}{*_columns},{.}{/}\n{/}";

static const char view_csv[] =
    "arch,mnemonic,{?_modified}cbsz,abid,blgp,{/}matrix,block,row,col,reg,lane,bit_lo,bits"
    "{?_modified},negated{/}\n"
    "{*matrices}{#elements}{arch},{mnemonic},{?_modified}{cbsz},{abid},{blgp},{/}"
    "{_matrix},{block},{row},{col},{reg},{lane},{bit_lo},{bits}{?_modified},{negated}{/}\n{/}{/}";

/* A multiply-add counts as two, and a sparse form's zeros count too. */
static int ops_per_cu_cycle(const struct instruction *in)
{
    return SIMDS_PER_CU * 2 * in->blocks * in->size * in->size * in->k / in->cycles;
}

/* The CSV's columns after the first, in order. */
static json_t *columns_of(const struct mfmasim_isa *isa, const struct instruction *in)
{
    const struct mfmasim_unit *unit = in->unit;

    return json_pack("{ss si si si si si ss ss ss ss si si si si si sb sb sb sb ss si sb si si}",
                     "mnemonic", in->mnemonic, "opcode", in->opcode, "m", in->size, "n", in->size,
                     "k", in->k, "blocks", in->blocks, "a_type", unit->a.name, "b_type",
                     unit->b.name, "c_type", unit->out.name, "d_type", unit->out.name, "cycles",
                     in->cycles, "passes", in->cycles / PASS_CLOCKS, "regs_a", in->regs_a, "regs_b",
                     in->regs_b, "regs_c", in->regs_c, "cbsz_abid", in->has_cbsz, "blgp",
                     in->has_blgp, "neg", in->has_neg, "sparse", in->sparse, "class",
                     matrix_class_names[in->matrix_class], "valu_coexec_cycles",
                     max_int(in->cycles - in->vector_blocked, 0), "cd_in_vgpr", isa->arch->one_file,
                     "reg_align", isa->arch->alignment, "ops_per_cu_cycle", ops_per_cu_cycle(in));
}

static json_t *instruction_json(const struct mfmasim_isa *isa, const struct instruction *in)
{
    json_t *item =
        json_pack("{ss so sb}", "arch", isa->arch->name, "_columns", columns_of(isa, in), "_plain",
                  !in->has_cbsz && !in->has_blgp && !in->has_neg && !in->picks_formats);

    json_object_update(item, json_object_get(item, "_columns"));
    json_object_update_new(item, json_pack("{ss si si si sb}", "unit", in->unit->name, "steps",
                                           in->steps, "dot_units", in->dot_units, "vector_blocked",
                                           in->vector_blocked, "scaled", in->scaled));
    if (in->picks_formats)
        json_object_set_new(item, "format_codes",
                            json_pack("{si si}", "cbsz", in->a_code, "blgp", in->b_code));
    return item;
}

/* Names are padded to the longest, and to no less than the older architectures' widths. */
static void pad_names(json_t *list, json_t *report)
{
    static const char *const columns[] = {"mnemonic", "unit"}, *const headings[] = {"instruction",
                                                                                    "unit"};
    int widths[] = {30, 14};
    size_t i;
    json_t *item;

    for (int column = 0; column < 2; column++) {
        const struct phrase padded = phrase_of("_%s", columns[column]);

        json_array_foreach (list, i, item)
            widths[column] = max_int(
                widths[column], (int)json_string_length(json_object_get(item, columns[column])));
        json_array_foreach (list, i, item)
            json_object_set_new(
                item, padded.text,
                json_sprintf("%-*s", widths[column],
                             json_string_value(json_object_get(item, columns[column]))));
        json_object_set_new(report, padded.text,
                            json_sprintf("%-*s", widths[column], headings[column]));
    }
}

void instructions_print(const struct mfmasim_isa *isa, enum form form)
{
    const struct architecture *arch = isa->arch;
    json_t *list = json_array();

    for (int opcode = 0; opcode < OPCODES; opcode++) {
        for (int i = 0; i < isa->instructions; i++) {
            if (isa->instruction[i].opcode == opcode)
                json_array_append_new(list, instruction_json(isa, &isa->instruction[i]));
        }
    }

    json_t *report = json_pack(
        "{ss s{si si si sb sb si sb si si} so}", "arch", arch->name, "properties", "number",
        arch->number, "word_bits", arch->word_bits, "alignment", arch->alignment, "one_file",
        arch->one_file, "has_fp16_ovfl", arch->has_fp16_ovfl, "acc_write_clock",
        arch->acc_write_clock, "short_waits", arch->short_waits, "operand_ports",
        arch->operand_ports, "drain_passes", arch->drain_passes, "instructions", list);

    pad_names(list, report);
    report_print(report, form == AS_JSON, form == AS_CSV ? instructions_csv : instructions_table);
}

static struct phrase cell_label(const struct view *view, mfmasim_matrix matrix, struct element cell)
{
    const struct place place = cell_place(view, matrix, cell);

    return phrase_of("%s@%d", register_label(place).text, place.lane);
}

static int widest_cell(const struct view *view, mfmasim_matrix matrix)
{
    const struct shape shape = cell_shape(view, matrix);
    int widest = 0;

    for (int i = 0; i < shape_size(shape); i++)
        widest = max_int(widest, (int)strlen(cell_label(view, matrix, element_at(shape, i)).text));
    return widest;
}

static void print_block(const struct view *view, mfmasim_matrix matrix, int block, int width)
{
    const struct shape shape = cell_shape(view, matrix);

    if (shape.blocks > 1)
        printf("block %d\n", block);
    printf("   ");
    for (int col = 0; col < shape.cols; col++)
        printf(" %*s", width, column_label(view, matrix, col).text);
    for (int row = 0; row < shape.rows; row++) {
        printf("\n%3d", row);
        for (int col = 0; col < shape.cols; col++)
            printf(" %*s", width, cell_label(view, matrix, (struct element){block, row, col}).text);
    }
    putchar('\n');
}

static void print_tables(const struct view *view)
{
    printf("%s\nA cell is register[bits]@lane, and r0 is the operand's first register.\n",
           view_title(view).text);
    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_SCALE_B; matrix++) {
        if (!view->shown[matrix])
            continue;

        const int width = widest_cell(view, matrix);

        printf("\n%s\n", matrix_title(view, matrix).text);
        for (int block = 0; block < view->op.instruction->blocks; block++)
            print_block(view, matrix, block, width);
    }
}

/* CSV and JSON list every element, so a sparse cell appears once for each of its four columns. */
static json_t *matrix_json(const struct view *view, mfmasim_matrix matrix)
{
    const int span = cell_span(view, matrix);
    struct shape shape = cell_shape(view, matrix);
    json_t *elements = json_array();

    shape.cols *= span;
    for (int i = 0; i < shape_size(shape); i++) {
        const struct element e = element_at(shape, i);
        const struct place place =
            cell_place(view, matrix, (struct element){e.block, e.row, e.col / span});

        json_array_append_new(elements,
                              json_pack("{si si si si si si si}", "block", e.block, "row", e.row,
                                        "col", e.col, "reg", place.reg, "lane", place.lane,
                                        "bit_lo", place.bit, "bits", place.bits));
    }
    return json_pack("{si si si si sb so ss}", "blocks", shape.blocks, "rows", shape.rows, "cols",
                     shape.cols, "regs", matrix_range(&view->op, matrix).count, "negated",
                     is_negated(&view->op, matrix), "elements", elements, "_matrix",
                     matrix_names[matrix]);
}

void view_print(const struct view *view, enum form form)
{
    const struct operation *op = &view->op;
    const struct instruction *in = op->instruction;
    const int codes = in->picks_formats;

    if (form == AS_TABLE) {
        print_tables(view);
        return;
    }

    json_t *matrices = json_object();

    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_SCALE_B; matrix++) {
        if (view->shown[matrix])
            json_object_set_new(matrices, matrix_names[matrix], matrix_json(view, matrix));
    }
    report_print(json_pack("{ss ss si si si so sb}", "arch", view->isa->arch->name, "mnemonic",
                           op->instruction->mnemonic, "cbsz", op->cbsz + codes * in->a_code, "abid",
                           op->abid, "blgp", op->blgp + codes * in->b_code, "matrices", matrices,
                           "_modified", view->modified),
                 form == AS_JSON, view_csv);
}
