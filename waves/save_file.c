#include "waves/save_file.h"

#include "arith/dot.h"

#define HARNESS "TOP.mfma_harness."
#define VIEW HARNESS "view."

static void port(FILE *file, const char *name)
{
    gtkw_signal(file, BIT, name, HARNESS "%s", name);
}

static void value(FILE *file, const char *label, const char *instance)
{
    gtkw_signal(file, DECIMAL, label, VIEW "%s.value", instance);
}

static void bits(FILE *file, const char *label, const char *instance, const struct format *format)
{
    gtkw_signal(file, HEX, phrase_of("%s bits", label).text, VIEW "%s.bits[%d:0]", instance,
                format_width(format) - 1);
}

static void write_operands(FILE *file, const struct mfmasim_unit *unit, bool as_bits)
{
    for (int i = 0; i <= 2 * unit->block; i++) {
        const bool is_c = i == 2 * unit->block;
        const char letter = i % 2 ? 'b' : 'a';
        const struct phrase label = is_c ? phrase_of("c") : phrase_of("%c[%d]", letter, i / 2);
        const struct phrase instance = is_c ? label : phrase_of("element[%d].%c", i / 2, letter);

        if (as_bits)
            bits(file, label.text, instance.text, is_c ? &unit->out : i % 2 ? &unit->b : &unit->a);
        else
            value(file, label.text, instance.text);
    }
}

/* The low word of a two-word sum is the whole of it, unless the unit is unusually wide. */
static bool fits_one_word(const struct mfmasim_unit *unit, const struct field *field)
{
    const int widest = max_int(max_int(unit->align_bits, max_int(unit->sum_bits, unit->c_bits)),
                               max_int(unit->a.frac_bits + unit->b.frac_bits, unit->out.frac_bits));

    return field->slots == 1 || (field->slots == 2 && widest + 9 < 64);
}

static void write_field(FILE *file, const struct mfmasim_unit *unit, const char *stage,
                        const struct field *field, bool of_model)
{
    const int words = fits_one_word(unit, field) ? 1 : field->slots;

    for (int word = words - 1; word >= 0; word--) {
        fprintf(file, "@%x\n+{%s%s.%s", words > 1 || field->kind == FIELD_PATTERN ? HEX : DECIMAL,
                of_model ? "C " : "", stage, field->name);
        if (field->index != SCALAR)
            fprintf(file, "[%d]", field->index);
        if (words > 1)
            fprintf(file, " word %d", word);
        fprintf(file, "} " VIEW "slot[%d].%s[63:0]\n", field->slot + word,
                of_model ? "model" : "rtl");
    }
}

static void write_stages(FILE *file, const struct mfmasim_unit *unit, bool of_model)
{
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    for (int s = 0; s < layout.stages; s++) {
        const struct stage *stage = &layout.stage[s];
        const struct phrase title = phrase_of("%d %s", s + 1, stage->name);

        gtkw_group(file, OPEN_GROUP, title.text);
        if (!of_model)
            fprintf(file, "@%x\n+{%s.valid} " VIEW "stage[%d].valid\n", BIT, stage->name, s);
        for (int i = 0; i < stage->fields; i++)
            write_field(file, unit, stage->name, &layout.field[stage->field + i], of_model);
        gtkw_group(file, END_OPEN_GROUP, title.text);
    }
}

static void write_results(FILE *file, const struct mfmasim_unit *unit, bool with_model)
{
    gtkw_group(file, OPEN_GROUP, "result");
    port(file, "valid_o");
    port(file, "ready_i");
    value(file, "RTL d", "rtl_d");
    if (with_model)
        value(file, "C d", "model_d");
    bits(file, "RTL d", "rtl_d", &unit->out);
    if (with_model) {
        bits(file, "C d", "model_d", &unit->out);
        gtkw_signal(file, BIT, "differ", VIEW "results_differ");
    }
    gtkw_group(file, END_OPEN_GROUP, "result");
}

void save_file_write(FILE *file, const struct mfmasim_unit *unit, bool with_model,
                     uint64_t first_clock, uint64_t marked_clock, const struct gtkw_marker *markers,
                     int count)
{
    gtkw_begin_marked(file, unit->name, -4.3, first_clock, marked_clock, markers, count);
    port(file, "clk_i");
    port(file, "rst_ni");
    write_results(file, unit, with_model);

    gtkw_group(file, OPEN_GROUP, "operands");
    port(file, "valid_i");
    port(file, "ready_o");
    if (unit_has_inner(unit)) {
        port(file, "last_i");
        gtkw_signal(file, HEX, "row_i", HARNESS "row_i[7:0]");
    }
    if (unit_is_stochastic(unit))
        gtkw_signal(file, HEX, "random_i", HARNESS "random_i[63:0]");
    if (unit_is_scaled(unit)) {
        gtkw_signal(file, HEX, "scale_a_i", HARNESS "scale_a_i[7:0]");
        gtkw_signal(file, HEX, "scale_b_i", HARNESS "scale_b_i[7:0]");
    }
    write_operands(file, unit, false);
    gtkw_group(file, END_OPEN_GROUP, "operands");
    gtkw_group(file, CLOSED_GROUP, "operand bits");
    write_operands(file, unit, true);
    gtkw_group(file, END_CLOSED_GROUP, "operand bits");

    write_stages(file, unit, false);
    if (with_model) {
        gtkw_group(file, CLOSED_GROUP, "C checkpoints");
        write_stages(file, unit, true);
        gtkw_group(file, END_CLOSED_GROUP, "C checkpoints");
    }
}
