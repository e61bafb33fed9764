#include "explore/synth/gates.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "explore/synth/energy.h"

static const char make_models[] = "yosys -q -s models.ys",
                  compile[] = "iverilog -g2012 -o gates.vvp mfma_gates_tb.sv netlist.v cells.v",
                  simulate[] = "vvp -n gates.vvp";

bool gates_digest(const struct feed *feed, struct digest *digest, struct message *error)
{
    char *version = process_run_words("vvp -V", NULL, "iverilog", error);

    if (!version)
        return false;
    digest_add_text(digest, version);
    digest_add_text(digest, feed->blocks);
    digest_add_text(digest, feed->results);
    free(version);
    return true;
}

static bool run(const char *command, const char *folder, const char *package, struct message *error)
{
    char *output = process_run_words(command, folder, package, error);
    const bool ok = output;

    free(output);
    return ok;
}

/* Both are lines of one length. A result that is missing, or one too many, is wrong. */
static bool compare(const char *results, const char *expected, struct message *error)
{
    const size_t line = strcspn(expected, "\n") + 1;
    const size_t got = strlen(results) / line, due = strlen(expected) / line;
    size_t wrong = got > due ? got - due : due - got;

    for (size_t i = 0; i < min_size(got, due); i++)
        wrong += memcmp(results + i * line, expected + i * line, line) != 0;
    return !wrong ||
           fail(error, "its netlist disagrees with the C model on %zu of %zu results", wrong, due);
}

bool gates_run(const struct toolbox *toolbox, const struct circuit *circuit, const char *netlist,
               const struct feed *feed, const char *folder, double energy[MAX_STAGES + 1],
               struct message *error)
{
    json_t *module = NULL;
    char *probes = NULL, *results = NULL, *nets = text_of("%s/nets.txt", folder);
    const bool ok =
        tools_write_inputs(toolbox, circuit, folder, error) &&
        write_text_file(folder, "netlist.v", netlist, error) &&
        write_text_file(folder, "blocks.txt", feed->blocks, error) &&
        run(make_models, folder, "yosys", error) &&
        (module = tools_load_netlist(circuit, folder, error)) &&
        write_text_file(folder, "probes.svh", feed->measured ? probes = energy_probes(module) : "",
                        error) &&
        run(compile, folder, "iverilog", error) && run(simulate, folder, "iverilog", error) &&
        (results = source_read(folder, "results.txt", error)) &&
        compare(results, feed->results, error) &&
        (!feed->measured || energy_add_up(module, &toolbox->liberty, nets, energy, error));

    json_decref(module);
    free(probes);
    free(results);
    free(nets);
    return ok;
}
