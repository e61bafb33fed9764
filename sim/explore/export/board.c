#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"
#include "engines/verilator/sources.h"
#include "explore/export/export.h"
#include "explore/export/verilog.h"

extern const struct embedded_file embedded_board[]; /* constraints and makefiles */

static bool set_widths(char **axis, const struct mfmasim_unit *unit, struct message *error)
{
    return verilog_set_number(axis, "AWidth", unit->block * format_width(&unit->a), error) &&
           verilog_set_number(axis, "BWidth", unit->block * format_width(&unit->b), error) &&
           verilog_set_number(axis, "OutWidth", format_width(&unit->out), error);
}

static bool set_identity(char **uart, const struct mfmasim_unit *unit, struct message *error)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);
    bool ok = verilog_set_number(uart, "Block", unit->block, error);

    for (int i = 0; ok && i < RTL_PARAMETERS; i++) {
        if (strstr(parameters.item[i].name, "Format")) {
            char *code = text_of("'h%07x", (unsigned)parameters.item[i].value);

            ok = verilog_set_default(uart, parameters.item[i].name, code, error);
            free(code);
        }
    }
    return ok;
}

static bool add_wrappers(struct bundle *bundle, struct sources *sources,
                         const struct mfmasim_unit *unit, struct message *error)
{
    struct text_stream list;
    FILE *file = text_begin(&list);
    bool ok = true;

    for (size_t i = 0; ok && i < sources->names.count; i++) {
        const char *name = sources->names.item[i];
        char **text = &sources->texts.item[i];

        if ((strcmp(name, "mfma_axis.sv") == 0 && !set_widths(text, unit, error)) ||
            (strcmp(name, "mfma_uart.sv") == 0 && !set_identity(text, unit, error)))
            ok = fail_at(error, "%s: ", name);
        bundle_add(bundle, name, *text);
        fprintf(file, "%s\n", name);
    }
    bundle_add_stream(bundle, "board.f", &list);
    return ok;
}

bool export_board(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                  struct message *error)
{
    struct sources sources = {0};
    const bool ok = sources_add(&sources, rtl_folder, "fpga/files.f", error) &&
                    add_wrappers(bundle, &sources, unit, error);

    for (const struct embedded_file *file = embedded_board; file->name; file++)
        bundle_add(bundle, strcmp(file->name, "hx8k.mk") == 0 ? "Makefile" : file->name,
                   file->text);
    sources_free(&sources);
    return ok;
}
