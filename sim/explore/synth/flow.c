/* A cache entry is a struct synthesis as it lies in memory, and then the Verilog netlist. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "base/output.h"
#include "explore/synth/tools.h"

/* Raise it when the same output of the tools would give another entry. */
enum { ENTRY_VERSION = 1 };

static const char default_liberty[] = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

const char *const target_names[TARGETS] = {"asic", "xilinx", "ecp5", "ice40"};

struct flow {
    struct toolbox toolbox;
    struct digest digest;
    char *cache;
};

struct job {
    const struct toolbox *toolbox;
    char *script;
    double tool_seconds;
};

const char *target_area_unit(enum target target)
{
    return target == TARGET_ASIC ? "mm2" : "LUTs";
}

static bool open_library(struct toolbox *toolbox, const char *path, struct message *error)
{
    if (toolbox->target != TARGET_ASIC)
        return !path || fail(error, "--liberty is for the target asic; %s has its own cells",
                             target_names[toolbox->target]);
    if (!path && access(default_liberty, F_OK) != 0)
        return fail(error,
                    "%s is missing; install the package qflow-tech-osu018, or give --liberty",
                    default_liberty);
    return liberty_read(&toolbox->liberty, path ? path : default_liberty, error);
}

/* The names stand in a Yosys script. */
static bool check_names(const struct strings *names, struct message *error)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strpbrk(names->item[i], " \t\r;\"#*?["))
            return fail(error, "files.f: Yosys cannot take the file name '%s'; rename the file",
                        names->item[i]);
    }
    return true;
}

struct flow *flow_open(enum target target, const char *liberty, const char *rtl_folder,
                       struct message *error)
{
    const size_t entry_form[] = {ENTRY_VERSION, sizeof(struct synthesis)};
    struct flow *flow = allocate(1, sizeof *flow);
    struct toolbox *toolbox = &flow->toolbox;

    toolbox->target = target;
    digest_add(&flow->digest, entry_form, sizeof entry_form);
    if (open_library(toolbox, liberty, error) &&
        sources_add(&toolbox->sources, rtl_folder, "files.f", error) &&
        check_names(&toolbox->sources.names, error) &&
        tools_digest(toolbox, &flow->digest, error) && (flow->cache = cache_open(error)))
        return flow;
    flow_close(flow);
    return NULL;
}

void flow_close(struct flow *flow)
{
    if (flow) {
        sources_free(&flow->toolbox.sources);
        liberty_free(&flow->toolbox.liberty);
        free(flow->cache);
    }
    free(flow);
}

struct digest flow_digest(const struct flow *flow)
{
    return flow->digest;
}

const char *flow_technology(const struct flow *flow)
{
    static const char *const devices[TARGETS] = {[TARGET_XILINX] = "Xilinx 7 series",
                                                 [TARGET_ECP5] = "Lattice ECP5",
                                                 [TARGET_ICE40] = "Lattice iCE40 HX8K"};
    const struct toolbox *toolbox = &flow->toolbox;

    return toolbox->target == TARGET_ASIC ? toolbox->liberty.name : devices[toolbox->target];
}

/* Errors in writing stay in `to`. */
static bool copy_rest(FILE *from, FILE *to)
{
    char buffer[BUFSIZ];

    for (size_t got; (got = fread(buffer, 1, sizeof buffer, from)) > 0;)
        fwrite(buffer, 1, got, to);
    return !ferror(from);
}

static bool write_entry(const char *folder, const struct synthesis *synthesis,
                        struct message *error)
{
    char *netlist_path = text_of("%s/netlist.v", folder), *path = text_of("%s/product", folder);
    FILE *netlist = fopen(netlist_path, "re");
    struct output entry = {0};
    bool ok = netlist ? output_open(&entry, path, error)
                      : fail(error, "%s: %s", netlist_path, strerror(errno));

    if (ok) {
        fwrite(synthesis, sizeof *synthesis, 1, entry.file);
        ok = copy_rest(netlist, entry.file) ? output_commit(&entry, error)
                                            : fail(error, "%s: %s", netlist_path, strerror(errno));
    }
    if (netlist)
        fclose(netlist);
    output_discard(&entry);
    free(netlist_path);
    free(path);
    return ok;
}

static bool make_entry(void *context, const char *folder, struct message *error)
{
    struct job *job = context;
    struct synthesis synthesis = {0};
    const bool ok = tools_run(job->toolbox, job->script, folder, &synthesis, error);

    job->tool_seconds = synthesis.cost.tool_seconds;
    return ok && write_entry(folder, &synthesis, error);
}

static bool read_entry(const char *path, struct synthesis *synthesis, FILE *netlist,
                       struct message *error)
{
    FILE *entry = fopen(path, "re");
    const bool ok = entry && fread(synthesis, sizeof *synthesis, 1, entry) == 1 &&
                    synthesis->shares >= 0 && synthesis->shares <= MAX_STAGES + 1 &&
                    (!netlist || copy_rest(entry, netlist));

    if (entry)
        fclose(entry);
    return ok || fail(error, "cannot read %s; delete that file to have it made again", path);
}

/* RTL of another depth than the C model's gets numbers. */
static void name_shares(const struct mfmasim_unit *unit, struct synthesis *synthesis)
{
    const int stages = synthesis->shares - 1;
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    for (int i = 0; i <= stages; i++) {
        struct share *share = &synthesis->share[i];

        if (i < stages && stages != layout.stages)
            snprintf(share->name, sizeof share->name, "%d", i + 1);
        else
            snprintf(share->name, sizeof share->name, "%s",
                     i < stages ? layout.stage[i].name : "handshake");
    }
}

bool flow_synthesize(const struct flow *flow, const struct mfmasim_unit *unit, const struct pricing *pricing, struct synthesis *synthesis, FILE *netlist, struct message *error)
{
    struct job job = {&flow->toolbox, tools_unit_script(&flow->toolbox, unit), 0};
    struct digest digest = flow->digest;

    digest_add_text(&digest, job.script);

    char *path = cache_get(flow->cache, digest, ".synth", make_entry, &job, error);
    const bool ok = path && read_entry(path, synthesis, netlist, error);

    free(path);
    free(job.script);
    if (!ok)
        return fail_at(error, "cannot synthesize %s: ", unit->name);
    synthesis->cost.tool_seconds = job.tool_seconds;
    synthesis->cost.energy = NAN;
    synthesis->cost.stages = pricing->stages ? pricing->stages : dot_latency(unit);
    synthesis->cost.throughput = unit->block * 1e9 / synthesis->cost.delay / synthesis->cost.area;
    name_shares(unit, synthesis);
    return true;
}

bool flow_cost(const struct flow *flow, const struct mfmasim_unit *unit, const struct pricing *pricing, struct cost *cost,
               struct message *error)
{
    struct synthesis synthesis = {0};
    const bool ok = flow_synthesize(flow, unit, pricing, &synthesis, NULL, error);

    *cost = synthesis.cost;
    return ok;
}
