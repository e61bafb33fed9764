/* A core file in FuseSoC's CAPI2 format, which is YAML. */
#include <string.h>

#include <mfmasim.h>

#include "base/template.h"
#include "explore/export/export.h"

static const char core_text[] = "CAPI=2:\n"
                                "name: mfmasim:export:{top}:" MFMASIM_VERSION "\n"
                                "description: {description}\n"
                                "\n"
                                "filesets:\n"
                                "  rtl:\n"
                                "    file_type: systemVerilogSource\n"
                                "    files:\n"
                                "{#design}      - {.}\n{/}"
                                "  tb:\n"
                                "    files:\n"
                                "      - {bench}.sv:\n"
                                "          file_type: systemVerilogSource\n"
                                "{#data}      - {.}:\n"
                                "          file_type: user\n"
                                "          copyto: {.}\n{/}"
                                "\n"
                                "targets:\n"
                                "  default:\n"
                                "    filesets: [rtl]\n"
                                "    toplevel: {top}\n"
                                "  lint:\n"
                                "    filesets: [rtl]\n"
                                "    toplevel: {top}\n"
                                "    default_tool: verilator\n"
                                "    tools:\n"
                                "      verilator:\n"
                                "        mode: lint-only\n"
                                "        verilator_options: [-Wall]\n"
                                "  sim:\n"
                                "    filesets: [rtl, tb]\n"
                                "    toplevel: {bench}\n"
                                "{?verilator}    default_tool: verilator\n"
                                "    tools:\n"
                                "      verilator:\n"
                                "        mode: binary\n"
                                "        verilator_options: [--unroll-stmts, '1000']\n"
                                "{:}    default_tool: icarus\n"
                                "    tools:\n"
                                "      icarus:\n"
                                "        iverilog_options: [-g2012]\n{/}";

void export_fusesoc(struct bundle *bundle, const char *top, const char *bench, enum bench_tool tool,
                    const char *description)
{
    json_t *design = json_array(), *data = json_array();
    json_t *core =
        json_pack("{sb ss ss ss so so}", "verilator", tool == IN_VERILATOR, "top", top, "bench",
                  bench, "description", description, "design", design, "data", data);
    struct text_stream text;

    for (const char *line = bundle_text(bundle, "files.f"); *line; line = strchr(line, '\n') + 1)
        json_array_append_new(design, json_stringn_nocheck(line, strcspn(line, "\n")));
    for (size_t i = 0; i < bundle->names.count; i++) {
        if (path_ends_in(bundle->names.item[i], ".memh"))
            json_array_append_new(data, json_string(bundle->names.item[i]));
    }
    template_write(text_begin(&text), core_text, core);
    bundle_add_stream(bundle, phrase_of("%s.core", top).text, &text);
    json_decref(core);
}
