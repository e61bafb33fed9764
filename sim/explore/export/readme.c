#include <inttypes.h>
#include <stdio.h>

#include <mfmasim.h>

#include "arith/dot.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/export/export.h"
#include "tables/unit.h"

static void write_commands(FILE *file, const struct bench *bench)
{
    fprintf(file,
            "## Run the testbench\n\n"
            "In this folder, with Icarus Verilog 11 or later:\n\n"
            "    iverilog -g2012 -s mfma_dot_tb -o mfma_dot_tb.vvp -f files.f mfma_dot_tb.sv\n"
            "    vvp mfma_dot_tb.vvp\n\n"
            "With Verilator 5.006 or later:\n\n"
            "    verilator --binary --top-module mfma_dot_tb -f files.f mfma_dot_tb.sv\n"
            "    obj_dir/Vmfma_dot_tb\n\n"
            "Each ends with `%" PRIu64
            " passed, 0 failed`; a failure gives a non-zero exit status.\n"
            "The `.memh` files hold a block a line: %" PRIu64 " of mfmasim's built-in cases, then "
            "%" PRIu64 " random\nones of seed %" PRIu64
            ". A long case takes several lines. `d.memh` has the results of mfmasim's C model.\n\n"
            "For FuseSoC, the `.core` file has the targets `default`, `lint` and `sim`.\n\n",
            bench->blocks, bench->built_in_cases, bench->random_cases, bench->seed);
}

static void write_board(FILE *file, const struct mfmasim_unit *unit)
{
    fprintf(file,
            "## Run it on a board\n\n"
            "`board.f` lists the wrappers: `mfma_axis` for AXI4-Stream, `mfma_uart` for a serial "
            "link, and\n`mfma_hx8k`, the top for Lattice's iCE40-HX8K breakout board. They have "
            "been tested in simulation\nonly, and not every unit fits that chip.\n\n"
            "    make flash\n"
            "    mfmasim check %s --serial /dev/ttyUSB1\n\n"
            "`make UNIT=\"FILE...\"` builds your own `mfma_dot` instead. In mfmasim's manual, "
            "`docs/board.md`\nhas the rest.\n\n",
            unit->name);
}

static void write_ports(FILE *file, const struct mfmasim_unit *unit)
{
    const int a = format_width(&unit->a), b = format_width(&unit->b);
    const int out = format_width(&unit->out);
    struct layout layout;

    fprintf(file,
            "## Ports\n\n"
            "| port | bits | meaning |\n|---|---|---|\n"
            "| `clk_i` | 1 | the clock |\n"
            "| `rst_ni` | 1 | synchronous reset, active low; drops the blocks in flight |\n"
            "| `valid_i`, `ready_o` | 1 | a block enters on a rising edge with both high |\n"
            "| `a_i` | %d | %d of %s; element k starts at bit %d k |\n"
            "| `b_i` | %d | %d of %s; element k starts at bit %d k |\n"
            "| `c_i` | %d | %s |\n"
            "| `valid_o`, `ready_i` | 1 | a result leaves on a rising edge with both high |\n"
            "| `d_o` | %d | %s |\n",
            unit->block * a, unit->block, unit->a.name, a, unit->block * b, unit->block,
            unit->b.name, b, out, unit->out.name, out, unit->out.name);
    if (export_streams(unit))
        fprintf(file,
                "| `last_i` | 1 | with an inner accumulator, marks a row's last block |\n"
                "| `random_i` | %d | for stochastic rounding: the low half for the block, the high "
                "half "
                "for a promotion |\n"
                "| `row_i` | | which of %d rows in rotation the block belongs to; 0 for one row at "
                "a time |\n",
                2 * unit->random_bits, rtl_rows(unit));
    if (unit_is_scaled(unit))
        fprintf(file,
                "| `scale_a_i`, `scale_b_i` | 8 | the block's E8M0 scales, each worth 2^(s - 127); "
                "a row changes them every %d products |\n",
                unit->scale_block);
    else if (export_streams(unit))
        fputs("| `scale_a_i`, `scale_b_i` | 8 | not read by this unit; tie them off |\n", file);
    if (unit->order == ORDER_PAIRS)
        fputs("\nWhatever feeds this unit must reorder each row, as the `.memh` files do. Fill the "
              "row with +0\nto a multiple of 32 products. Of each 32, send those with k mod 4 < 2 "
              "first, and then the others.\n",
              file);
    dot_layout(unit, NULL, &layout);
    fprintf(file, "\nThe latency is %d clocks:", layout.stages);
    for (int i = 0; i < layout.stages; i++)
        fprintf(file, "%s %s", i ? "," : "", layout.stage[i].name);
    fprintf(
        file,
        ".\nThe stages are mfmasim's design, not a GPU's. A stall holds them all, and `ready_o` "
        "depends on\n`ready_i` within the clock. %s\n\n",
        unit_has_inner(unit)
            ? "`c_i` is read with a row's first block, and one result comes out for each row."
            : "For a longer sum, give each result as the next block's `c_i`.");
}

static const char *grounds_of(const struct mfmasim_unit *unit)
{
    if (!unit_is_preset(unit))
        return "This is a variation: its results rest on mfmasim's rules alone, and on no "
               "hardware.";
    switch (preset_evidence(unit->preset)) {
    case EVIDENCE_SILICON:
        return "The rules of this unit rest on results recorded on the GPU, by others.";
    case EVIDENCE_PUBLISHED:
        return "The rules of this unit rest on papers whose authors measured the GPU.";
    case EVIDENCE_MODEL:
        return "The rules of this unit rest on another model; no GPU's results confirm it.";
    default:
        return "This unit rests on documented rules alone; no GPU's results confirm it.";
    }
}

static void write_arithmetic(FILE *file, const struct mfmasim_unit *unit)
{
    char text[KEY_TEXT_SIZE];

    fprintf(file,
            "## Arithmetic\n\n%s\nIn mfmasim's manual, `docs/evidence.md` gives the sources, and\n"
            "`docs/arithmetic.md` defines these keys.\n\n| key | value |\n|---|---|\n",
            grounds_of(unit));
    for (int i = 0; i < KEYS; i++) {
        if (key_applies(&keys[i], unit->family))
            fprintf(file, "| `%s` | %s |\n", keys[i].name, key_text(&keys[i], unit, text));
    }
}

void export_readme(struct bundle *bundle, const struct mfmasim_unit *unit,
                   const struct bench *bench, bool for_board)
{
    struct text_stream text;
    FILE *file = text_begin(&text);

    fprintf(file,
            "# `%s`\n\n"
            "A pipelined dot-product unit in SystemVerilog, exported by mfmasim " MFMASIM_VERSION
            ". On each clock it takes\none block, d = c + the sum of a[k] b[k] for k below %d. "
            "`files.f` lists the design. Its top module\nis `%s`, which needs no "
            "parameters.\n\n",
            unit->name, unit->block, rtl_top(unit));
    write_commands(file, bench);
    if (for_board)
        write_board(file, unit);
    write_ports(file, unit);
    write_arithmetic(file, unit);
    bundle_add_stream(bundle, "README.md", &text);
}
