#include "waves/core_save_file.h"

#include "tables/message.h"
#include "waves/gtkw.h"

#define HARNESS "TOP.mfma_core_harness."
#define VIEW HARNESS "view."
#define TEXT_BITS "[255:0]"

enum { SHOWN_PRODUCTS = 4 }; /* the rest of a block starts folded away */

static void port(FILE *file, const char *name)
{
    gtkw_signal(file, BIT, name, HARNESS "%s", name);
}

static void write_issue(FILE *file)
{
    gtkw_group(file, OPEN_GROUP, "issue");
    gtkw_signal(file, UNSIGNED, "line", HARNESS "line_i[31:0]");
    gtkw_signal(file, TEXT, "instruction", VIEW "mnemonic" TEXT_BITS);
    port(file, "valid_i");
    port(file, "ready_o");
    gtkw_signal(file, TEXT, "stall", VIEW "stall" TEXT_BITS);
    port(file, "idle_o");
    gtkw_group(file, END_OPEN_GROUP, "issue");
}

static void write_route(FILE *file)
{
    gtkw_group(file, OPEN_GROUP, "route");
    gtkw_signal(file, TEXT, "format", VIEW "format" TEXT_BITS);
    gtkw_signal(file, UNSIGNED, "slot", VIEW "slot[5:0]");
    gtkw_signal(file, UNSIGNED, "step", VIEW "step[2:0]");
    gtkw_signal(file, UNSIGNED, "part", VIEW "part[5:0]");
    gtkw_group(file, END_OPEN_GROUP, "route");
}

static void write_products(FILE *file, int first, int end)
{
    for (int k = first; k < end; k++) {
        for (const char *operand = "ab"; *operand; operand++)
            gtkw_signal(file, DECIMAL, phrase_of("%c[%d]", *operand, k).text,
                        VIEW "element[%d].%c.value", k, *operand);
    }
}

static void write_entry(FILE *file, const struct mfmasim_isa *isa)
{
    int longest_block = 0;

    for (int i = 0; i < isa->units; i++)
        longest_block = isa->unit[i].block > longest_block ? isa->unit[i].block : longest_block;

    gtkw_group(file, OPEN_GROUP, "into unit 0");
    gtkw_signal(file, BIT, "entering", VIEW "entering");
    gtkw_signal(file, BIT, "c is chained", VIEW "chained");
    gtkw_signal(file, DECIMAL, "c", VIEW "c.value");
    write_products(file, 0, SHOWN_PRODUCTS);
    gtkw_group(file, END_OPEN_GROUP, "into unit 0");
    if (longest_block > SHOWN_PRODUCTS) {
        gtkw_group(file, CLOSED_GROUP, "rest of the block");
        write_products(file, SHOWN_PRODUCTS, longest_block);
        gtkw_group(file, END_CLOSED_GROUP, "rest of the block");
    }
}

static void write_result(FILE *file, int unit, bool with_model)
{
    gtkw_signal(file, DECIMAL, phrase_of("RTL d[%d]", unit).text, VIEW "unit[%d].rtl_d.value",
                unit);
    if (with_model)
        gtkw_signal(file, DECIMAL, phrase_of("C d[%d]", unit).text, VIEW "unit[%d].model_d.value",
                    unit);
}

static void write_writes(FILE *file, const struct mfmasim_isa *isa, bool with_model)
{
    int units = 0;

    for (int i = 0; i < isa->instructions; i++)
        units = isa->instruction[i].dot_units > units ? isa->instruction[i].dot_units : units;

    gtkw_group(file, OPEN_GROUP, "matrix write");
    gtkw_signal(file, TEXT, "D register", VIEW "d_reg" TEXT_BITS);
    gtkw_signal(file, BIT, "upper lanes", VIEW "d_half");
    write_result(file, 0, with_model);
    if (with_model)
        gtkw_signal(file, BIT, "differ", VIEW "results_differ");
    gtkw_group(file, END_OPEN_GROUP, "matrix write");

    gtkw_group(file, CLOSED_GROUP, "other units");
    for (int unit = 1; unit < units; unit++)
        write_result(file, unit, with_model);
    gtkw_group(file, END_CLOSED_GROUP, "other units");

    gtkw_group(file, OPEN_GROUP, "vector write");
    gtkw_signal(file, TEXT, "register", VIEW "v_reg" TEXT_BITS);
    gtkw_signal(file, HEX, "lane 0", VIEW "v_lane0[31:0]");
    gtkw_group(file, END_OPEN_GROUP, "vector write");
}

void core_save_file_write(FILE *file, const struct mfmasim_isa *isa, bool with_model)
{
    gtkw_begin(file, isa->arch->name, -6.5, 0, 0);
    port(file, "clk_i");
    write_issue(file);
    write_route(file);
    write_entry(file, isa);
    write_writes(file, isa, with_model);
}
