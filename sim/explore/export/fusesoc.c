/* A core file in FuseSoC's CAPI2 format, which is YAML. */
#include <string.h>

#include <mfmasim.h>

#include "explore/export/export.h"

static const char after_design[] =
    "  tb:\n"
    "    files:\n"
    "      - mfma_dot_tb.sv: {file_type: systemVerilogSource}\n"
    "      - a.memh: {file_type: user, copyto: a.memh}\n"
    "      - b.memh: {file_type: user, copyto: b.memh}\n"
    "      - c.memh: {file_type: user, copyto: c.memh}\n"
    "      - d.memh: {file_type: user, copyto: d.memh}\n"
    "\n"
    "targets:\n"
    "  default:\n"
    "    filesets: [rtl]\n"
    "    toplevel: mfma_dot\n"
    "  lint:\n"
    "    filesets: [rtl]\n"
    "    toplevel: mfma_dot\n"
    "    default_tool: verilator\n"
    "    tools:\n"
    "      verilator: {mode: lint-only, verilator_options: [-Wall]}\n"
    "  sim:\n"
    "    filesets: [rtl, tb]\n"
    "    toplevel: mfma_dot_tb\n"
    "    default_tool: icarus\n"
    "    tools:\n"
    "      icarus: {iverilog_options: [-g2012]}\n";

void export_fusesoc(struct bundle *bundle, const struct mfmasim_unit *unit)
{
    struct text_stream text;
    FILE *file = text_begin(&text);

    fprintf(file,
            "CAPI=2:\n"
            "name: mfmasim:export:mfma_dot:" MFMASIM_VERSION "\n"
            "description: The dot-product unit %s\n"
            "\n"
            "filesets:\n"
            "  rtl:\n"
            "    file_type: systemVerilogSource\n"
            "    files:\n",
            unit->name);
    for (const char *line = bundle_text(bundle, "files.f"); *line; line = strchr(line, '\n') + 1)
        fprintf(file, "      - %.*s\n", (int)strcspn(line, "\n"), line);
    fputs(after_design, file);
    bundle_add_stream(bundle, "mfma_dot.core", &text);
}
