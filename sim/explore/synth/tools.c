#include "explore/synth/tools.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/output.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/synth/netlist.h"
#include "explore/synth/ports.h"

extern const struct embedded_file embedded_synth_scripts[];

struct tool {
    const char *package, *version, *command;
};

/* Any warning is an error: Yosys miscompiles some SystemVerilog with no more than one. */
static const struct tool yosys = {"yosys", "yosys -V", "yosys -q -e .* -s unit.ys"};
static const struct tool opensta = {"opensta", "sta -version",
                                    "sta -no_init -no_splash -exit timing.tcl"};
static const struct tool nextpnr = {
    "nextpnr-ice40", "nextpnr-ice40 --version",
    "nextpnr-ice40 -q --hx8k --package ct256 --seed 1 --json "
    "pins.json --timing-allow-fail --report placed.json --log placed.log"};
static const struct tool *const timers[TARGETS] = {
    [TARGET_ASIC] = &opensta, [TARGET_ICE40] = &nextpnr};

static const char abc_constraints[] = "set_driving_cell %s\nset_load 0.01\n";

static bool digest_tool(const struct tool *tool, struct digest *digest, struct message *error)
{
    char *version = process_run_words(tool->version, NULL, tool->package, error);

    if (!version)
        return false;
    digest_add_text(digest, version);
    digest_add_text(digest, tool->command);
    free(version);
    return true;
}

bool tools_digest(const struct toolbox *toolbox, struct digest *digest, struct message *error)
{
    const struct tool *timer = timers[toolbox->target];

    digest_add_text(digest, target_names[toolbox->target]);
    for (const struct embedded_file *file = embedded_synth_scripts; file->name; file++)
        digest_add(digest, file->text, file->size);
    for (size_t i = 0; i < toolbox->sources.texts.count; i++)
        digest_add_text(digest, toolbox->sources.texts.item[i]);
    if (toolbox->target == TARGET_ASIC) {
        digest_add_text(digest, abc_constraints);
        digest_add_text(digest, toolbox->liberty.text);
    }
    return digest_tool(&yosys, digest, error) && (!timer || digest_tool(timer, digest, error));
}

struct circuit circuit_of_unit(const struct toolbox *toolbox, const struct mfmasim_unit *unit,
                               int stages)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);
    struct text_stream text;
    FILE *script = text_begin(&text);

    fputs("read_verilog -sv -defer", script);
    for (size_t i = 0; i < toolbox->sources.names.count; i++)
        fprintf(script, " %s", toolbox->sources.names.item[i]);
    fputs("\nchparam", script);
    for (int i = 0; i < parameters.count; i++) {
        if (!parameters.item[i].implied) /* in hex, as chparam cannot read a minus sign */
            fprintf(script, " -set %s 32'sh%x", parameters.item[i].name,
                    (unsigned)parameters.item[i].value);
    }
    fprintf(script, " %s\n%sscript %s.ys\n%s", rtl_top(unit), stages ? "script retime.ys\n" : "",
            target_names[toolbox->target],
            toolbox->target == TARGET_ICE40 ? "script pins.ys\n" : "");
    return (struct circuit){rtl_top(unit), text_end(&text), ports_header(unit, stages)};
}

struct circuit circuit_of_generator(const struct toolbox *toolbox, int random_bits)
{
    return (struct circuit){"mfma_random",
                            text_of("read_verilog -sv -defer mfma_random.sv\n"
                                    "chparam -set Bits %d mfma_random\nscript %s.ys\n",
                                    random_bits, target_names[toolbox->target])};
}

void circuit_free(struct circuit *circuit)
{
    free(circuit->script);
    free(circuit->ports);
}

static bool write_script(const struct embedded_file *file, const char *top, const char *folder,
                         struct message *error)
{
    static const char mark[] = "@TOP@";
    char *source = text_of("%.*s", (int)file->size, file->text);
    const char *rest = source;
    struct text_stream stream;
    FILE *script = text_begin(&stream);

    for (const char *next; (next = strstr(rest, mark)); rest = next + strlen(mark))
        fprintf(script, "%.*s%s", (int)(next - rest), rest, top);
    fputs(rest, script);

    char *text = text_end(&stream);
    const bool ok = write_text_file(folder, file->name, text, error);

    free(source);
    free(text);
    return ok;
}

bool tools_write_inputs(const struct toolbox *toolbox, const struct circuit *circuit,
                        const char *folder, struct message *error)
{
    bool ok = sources_write(&toolbox->sources, folder, error) &&
              write_text_file(folder, "unit.ys", circuit->script, error) &&
              (!circuit->ports || write_text_file(folder, "ports.svh", circuit->ports, error));

    for (const struct embedded_file *file = embedded_synth_scripts; ok && file->name; file++)
        ok = write_script(file, circuit->top, folder, error);
    if (ok && toolbox->target == TARGET_ASIC) {
        char *constraints = text_of(abc_constraints, toolbox->liberty.driver);

        ok = write_text_file(folder, "abc.constr", constraints, error) &&
             write_text_file(folder, "cells.lib", toolbox->liberty.text, error);
        free(constraints);
    }
    return ok;
}

/* Returns what the tool printed, for the caller to free; or NULL. */
static char *run_tool(const struct tool *tool, const char *folder, struct cost *cost,
                      struct message *error)
{
    const double start = omp_get_wtime();
    char *output = process_run_words(tool->command, folder, tool->package, error);

    cost->tool_seconds += omp_get_wtime() - start;
    return output;
}

static json_t *load_json(const char *folder, const char *name, struct message *error)
{
    char *path = text_of("%s/%s", folder, name);
    json_error_t cause;
    json_t *document = json_load_file(path, 0, &cause);

    if (!document)
        fail(error, "%s: %s", path, cause.text);
    free(path);
    return document;
}

json_t *tools_load_netlist(const struct circuit *circuit, const char *folder, struct message *error)
{
    json_t *netlist = load_json(folder, "netlist.json", error);
    json_t *module =
        json_incref(json_object_get(json_object_get(netlist, "modules"), circuit->top));

    if (netlist && !module)
        fail(error, "Yosys left no module %s", circuit->top);
    json_decref(netlist);
    return module;
}

/* OpenSTA goes on after an error, and exits with 0. */
static bool measure_asic(json_t *module, const struct liberty *liberty, const char *folder,
                         struct synthesis *synthesis, struct message *error)
{
    char *timing = run_tool(&opensta, folder, &synthesis->cost, error);
    const char *complaint = timing ? strstr(timing, "Error") : NULL;
    const bool ok = timing && (!complaint || fail(error, "sta failed:\n%s", complaint)) &&
                    netlist_measure_asic(module, liberty, timing, synthesis, error);

    free(timing);
    return ok;
}

/* nextpnr's log has a line such as "ICESTORM_LC:  8100/ 7680   105%" for each kind of cell. */
static bool is_over_full(const char *line)
{
    const char *rest = strrchr(line, ':');
    uint64_t used, available;

    if (!rest || !strchr(rest, '%'))
        return false;
    rest += strspn(rest, ": ");
    if (!integer_take(&rest, 10, &used) || *rest != '/')
        return false;
    rest += strspn(rest, "/ ");
    return integer_take(&rest, 10, &available) && available && used > available;
}

static bool ran_out_of_room(const char *folder)
{
    char *path = text_of("%s/placed.log", folder);
    struct message unused;
    struct lines lines;
    bool found = false;

    if (lines_open(&lines, path, &unused)) {
        for (const char *line; !found && (line = lines_next(&lines, &unused));)
            found = is_over_full(line);
        lines_close(&lines);
    }
    free(path);
    return found;
}

/* A unit that does not fit is a result, with no delay. */
static bool place_ice40(const char *folder, struct synthesis *synthesis, struct message *error)
{
    char *output = run_tool(&nextpnr, folder, &synthesis->cost, error);

    if (!output)
        return ran_out_of_room(folder);
    free(output);

    json_t *report = load_json(folder, "placed.json", error);

    if (!report)
        return false;

    const json_t *clock = json_object_iter_value(json_object_iter(json_object_get(report, "fmax")));
    const double megahertz = json_number_value(json_object_get(clock, "achieved"));

    json_decref(report);
    if (megahertz <= 0)
        return fail(error, "nextpnr-ice40 reported no frequency");
    synthesis->cost.delay = 1000 / megahertz;
    return true;
}

json_t *tools_map(const struct toolbox *toolbox, const struct circuit *circuit, const char *folder,
                  struct message *error)
{
    char *output = tools_write_inputs(toolbox, circuit, folder, error)
                       ? process_run_words(yosys.command, folder, yosys.package, error)
                       : NULL;
    json_t *module = output ? tools_load_netlist(circuit, folder, error) : NULL;

    free(output);
    return module;
}

bool tools_run(const struct toolbox *toolbox, const struct circuit *circuit, const char *folder,
               struct synthesis *synthesis, struct message *error)
{
    const double start = omp_get_wtime();
    json_t *module = tools_map(toolbox, circuit, folder, error);
    bool ok = module;

    synthesis->cost.tool_seconds += omp_get_wtime() - start;
    if (ok && toolbox->target == TARGET_ASIC) {
        ok = measure_asic(module, &toolbox->liberty, folder, synthesis, error);
    } else if (ok) {
        netlist_measure_fpga(module, synthesis);
        ok = toolbox->target != TARGET_ICE40 || !circuit->ports ||
             place_ice40(folder, synthesis, error);
    }
    json_decref(module);
    return ok;
}
