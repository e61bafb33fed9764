/* The RTL is copied as it is. What is particular to the unit is written anew: the top module, and
 * the macros that size the wrappers and the testbench. */
#include <string.h>

#include "base/embedded.h"
#include "engines/verilator/dot_rtl.h"
#include "engines/verilator/sources.h"
#include "explore/export/export.h"

extern const struct embedded_file embedded_board[]; /* constraints and makefiles */

static const char
    ports
        [] = "  localparam int AWidth      = mfma_pkg::width(AFormat),\n"
             "  localparam int BWidth      = mfma_pkg::width(BFormat),\n"
             "  localparam int OutWidth    = mfma_pkg::width(OutFormat)\n"
             ") (\n"
             "  input  logic                    clk_i, rst_ni, valid_i,\n"
             "  output logic                    ready_o,\n"
             "  input  logic [Block*AWidth-1:0] a_i,\n"
             "  input  logic [Block*BWidth-1:0] b_i,\n"
             "  input  logic [OutWidth-1:0]     c_i,\n",
   row_width[] =
       "  localparam bit HasInner    = Acc > 0 || Promote > 0 || Family == mfma_pkg::FamilyFixed,\n"
       "  localparam int Rows        = mfma_pkg::rows(Family, Block, Groups, HasInner),\n"
       "  localparam int RowWidth    = mfma_pkg::row_width(Rows),\n",
   row_ports[] = "  input  logic                    last_i,\n"
                 "  input  logic [2*RandomBits-1:0] random_i,\n"
                 "  input  logic [RowWidth-1:0]     row_i,\n"
                 "  input  logic [7:0]              scale_a_i, scale_b_i,\n",
   result_ports[] = "  output logic                    valid_o,\n"
                    "  input  logic                    ready_i,\n"
                    "  output logic [OutWidth-1:0]     d_o\n"
                    ");\n";

/* The module that the top hands its unit to. */
static const char *body_of(const struct mfmasim_unit *unit)
{
    return export_streams(unit) ? "mfma_stream" : "mfma_pipeline";
}

static void write_parameter(FILE *file, const struct rtl_parameter *parameter,
                            const struct mfmasim_unit *unit)
{
    const struct key *key = parameter->key;
    char value[16], meaning[KEY_TEXT_SIZE];

    snprintf(value, sizeof value, key->type == KEY_FORMAT ? "'h%07x," : "%d,", parameter->value);
    fprintf(file, "  parameter  int %-11s = %-11s // ", parameter->name, value);
    if (key_applies(key, unit->family))
        fprintf(file, "%s=%s\n", key->name, key_text(key, unit, meaning));
    else
        fprintf(file, "not used by %s\n", family_names[unit->family]);
}

static void write_top(FILE *file, const struct mfmasim_unit *unit)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);
    const bool streams = export_streams(unit);

    fprintf(file,
            "// The unit %s, exported by mfmasim.\n"
            "// d = c + sum of a[k] * b[k], one block a clock, with valid and ready on both\n"
            "// sides and a synchronous reset. The parameters' defaults are the unit's.\n"
            "module %s #(\n",
            unit->name, rtl_top(unit));
    for (int i = 0; i < parameters.count; i++)
        write_parameter(file, &parameters.item[i], unit);
    fprintf(file,
            "%s%s%s%s  localparam logic [mfma_pkg::UnitWidth-1:0] Unit =", streams ? row_width : "",
            ports, streams ? row_ports : "", result_ports);
    for (int i = 0; i < parameters.count; i++)
        fprintf(file, "\n    %c mfma_pkg::field(mfma_pkg::%s, %s)", i ? '|' : ' ',
                parameters.item[i].name, parameters.item[i].name);
    fprintf(file, ";\n\n  %s #(.Unit(Unit)) u_%s (%s.*);\nendmodule\n", body_of(unit),
            body_of(unit) + strlen("mfma_"),
            streams ? "" : ".scale_a_i(8'h7f), .scale_b_i(8'h7f), ");
}

void export_macros(FILE *file, const struct mfmasim_unit *unit)
{
    fprintf(file,
            "// The sizes of %s. A format is 'hKPPEEFF, as in mfma_pkg.\n"
            "`define MFMA_A_FORMAT   'h%07x\n`define MFMA_B_FORMAT   'h%07x\n"
            "`define MFMA_OUT_FORMAT 'h%07x\n`define MFMA_BLOCK      %d\n"
            "`define MFMA_A_WIDTH    %d\n`define MFMA_B_WIDTH    %d\n"
            "`define MFMA_OUT_WIDTH  %d\n",
            unit->name, rtl_format(&unit->a), rtl_format(&unit->b), rtl_format(&unit->out),
            unit->block, unit->block * format_width(&unit->a), unit->block * format_width(&unit->b),
            format_width(&unit->out));
}

/* Adds the files that `list_name` lists in the RTL's folder, and a list of them as `new_name`. */
static bool add_sources(struct bundle *bundle, const struct mfmasim_unit *unit,
                        const char *rtl_folder, const char *list_name, const char *new_name,
                        const char *top, struct message *error)
{
    struct sources sources = {0};
    struct text_stream list, text;
    const bool ok = sources_add(&sources, rtl_folder, list_name, error);

    if (top)
        sources_prune(&sources, top);
    text_begin(&list);
    for (size_t i = 0; i < sources.names.count; i++) {
        const char *name = sources.names.item[i], *source = sources.texts.item[i];
        FILE *file = text_begin(&text);

        if (strcmp(name, phrase_of("%s.sv", rtl_top(unit)).text) == 0) {
            write_top(file, unit);
        } else {
            if (strstr(source, "`MFMA_"))
                export_macros(file, unit);
            fputs(source, file);
        }
        bundle_add_stream(bundle, name, &text);
        fprintf(list.file, "%s\n", name);
    }
    bundle_add_stream(bundle, new_name, &list);
    sources_free(&sources);
    return ok;
}

bool export_design(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                   struct message *error)
{
    const struct phrase top = phrase_of("%s.sv", rtl_top(unit)),
                        body = phrase_of("%s.sv", body_of(unit));

    return add_sources(bundle, unit, rtl_folder, "files.f", "files.f", rtl_top(unit), error) &&
           ((bundle_text(bundle, top.text) && bundle_text(bundle, body.text)) ||
            fail(error, "%s/files.f must list %s and %s; start from a copy of this version's rtl/",
                 rtl_folder, top.text, body.text));
}

bool export_board(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                  struct message *error)
{
    if (export_streams(unit))
        return fail(
            error,
            "the board's link carries lone blocks, and no marks of rows, random bits or scales; "
            "export %s without --board",
            unit->name);
    for (const struct embedded_file *file = embedded_board; file->name; file++)
        bundle_add(bundle, strcmp(file->name, "hx8k.mk") == 0 ? "Makefile" : file->name,
                   file->text);
    return add_sources(bundle, unit, rtl_folder, "fpga/files.f", "board.f", NULL, error);
}
