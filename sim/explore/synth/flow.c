/* A cache entry is a struct synthesis as it lies in memory. The Verilog netlist follows in that of
 * a synthesis, and that of a simulation adds the energy. */
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "base/output.h"
#include "explore/synth/gates.h"

/* Raise it when the same output of the tools would give another entry. */
enum { ENTRY_VERSION = 2 };

static const double NS_PER_SECOND = 1e9;
static const char default_liberty[] = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

const char *const target_names[TARGETS] = {"asic", "xilinx", "ecp5", "ice40"};

struct flow {
    struct toolbox toolbox;
    struct digest digest;
    char *cache;
};

struct job {
    const struct toolbox *toolbox;
    struct circuit circuit;
    double tool_seconds;

    /* For a simulation. */
    const struct synthesis *synthesis;
    const char *netlist;
    struct feed feed;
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

bool tools_check_names(const struct strings *names, struct message *error)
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
        tools_check_names(&toolbox->sources.names, error) &&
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

const struct toolbox *flow_toolbox(const struct flow *flow)
{
    return &flow->toolbox;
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

static bool write_entry(const char *folder, const struct synthesis *synthesis, const char *netlist,
                        struct message *error)
{
    char *path = text_of("%s/product", folder);
    struct output entry = {0};
    const bool ok = output_open(&entry, path, error);

    if (ok) {
        fwrite(synthesis, sizeof *synthesis, 1, entry.file);
        fputs(netlist, entry.file);
    }
    free(path);
    return ok && output_commit(&entry, error);
}

static bool make_synthesis(void *context, const char *folder, struct message *error)
{
    struct job *job = context;
    struct synthesis synthesis = {0};
    char *netlist = NULL;
    const bool ok = tools_run(job->toolbox, &job->circuit, folder, &synthesis, error) &&
                    (netlist = source_read(folder, "netlist.v", error)) &&
                    write_entry(folder, &synthesis, netlist, error);

    job->tool_seconds += synthesis.cost.tool_seconds;
    free(netlist);
    return ok;
}

static bool make_simulation(void *context, const char *folder, struct message *error)
{
    struct job *job = context;
    struct synthesis synthesis = *job->synthesis;
    double energy[MAX_STAGES + 1] = {0};
    const double start = omp_get_wtime();
    const bool ok =
        gates_run(job->toolbox, &job->circuit, job->netlist, &job->feed, folder, energy, error);

    job->tool_seconds += omp_get_wtime() - start;
    for (int i = 0; job->feed.measured && i < synthesis.shares; i++)
        synthesis.share[i].energy = energy[i] / (double)job->feed.measured;
    return ok && write_entry(folder, &synthesis, "", error);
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

static bool get_entry(const struct flow *flow, struct digest digest, cache_maker *make,
                      struct job *job, struct synthesis *synthesis, FILE *netlist,
                      struct message *error)
{
    digest_add_text(&digest, job->circuit.script);
    digest_add_text(&digest, job->circuit.ports ? job->circuit.ports : "");

    char *path = cache_get(flow->cache, digest, ".synth", make, job, error);
    const bool ok = path && read_entry(path, synthesis, netlist, error);

    free(path);
    return ok;
}

/* Gives the shares their energy for each block. */
static bool simulate(const struct flow *flow, const struct mfmasim_unit *unit,
                     const struct pricing *pricing, struct job *job, struct synthesis *synthesis,
                     struct message *error)
{
    struct digest digest = flow->digest;

    job->synthesis = synthesis;
    feed_make(&job->feed, unit, pricing, synthesis->cells);

    const bool ok = gates_digest(&job->feed, &digest, error) &&
                    get_entry(flow, digest, make_simulation, job, synthesis, NULL, error);

    feed_free(&job->feed);
    return ok;
}

bool flow_circuit_cost(const struct flow *flow, const struct circuit *circuit, struct cost *cost,
                       struct message *error)
{
    struct job job = {&flow->toolbox, *circuit};
    struct synthesis synthesis = {0};
    const bool ok = get_entry(flow, flow->digest, make_synthesis, &job, &synthesis, NULL, error);

    *cost = synthesis.cost;
    cost->tool_seconds = job.tool_seconds;
    return ok;
}

static bool price_generator(const struct flow *flow, const struct mfmasim_unit *unit,
                            struct cost *cost, struct message *error)
{
    const int roundings =
        (unit->round == ROUND_SR) + (unit_has_inner(unit) && unit_promoter(unit).round == ROUND_SR);
    struct circuit circuit = circuit_of_generator(&flow->toolbox, roundings * unit->random_bits);
    struct cost generator;
    const bool ok = flow_circuit_cost(flow, &circuit, &generator, error);

    cost->random_area = generator.area;
    cost->tool_seconds += generator.tool_seconds;
    circuit_free(&circuit);
    return ok;
}

/* A retimed netlist, and RTL of another depth than the C model's, get numbers. */
static void name_shares(const struct mfmasim_unit *unit, bool retimed, struct synthesis *synthesis)
{
    const int first = unit_has_inner(unit), stages = synthesis->shares - 1;
    const int promotion = first ? stages - PROMOTION_STAGES : stages;
    const bool numbered = retimed || stages != first + dot_latency(unit);
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    for (int i = 0; i <= stages; i++) {
        char *name = synthesis->share[i].name;
        const size_t size = sizeof synthesis->share[i].name;

        if (i == stages)
            snprintf(name, size, "handshake");
        else if (numbered)
            snprintf(name, size, "%d", i + 1);
        else if (i >= promotion)
            snprintf(name, size, "promote%c", '1' + i - promotion);
        else
            snprintf(name, size, "%s", i < first ? "rows" : layout.stage[i - first].name);
    }
}

static void complete(const struct mfmasim_unit *unit, const struct pricing *pricing,
                     struct synthesis *synthesis)
{
    struct cost *cost = &synthesis->cost;

    cost->energy = pricing->workload ? 0 : NAN;
    for (int i = 0; i < synthesis->shares; i++) {
        struct share *share = &synthesis->share[i];

        share->energy = pricing->workload ? share->energy / unit->block : NAN;
        cost->energy += share->energy;
    }
    cost->stages = pricing->stages ? pricing->stages : dot_latency(unit);
    cost->throughput = unit->block * NS_PER_SECOND / cost->delay / cost->area;
    name_shares(unit, pricing->stages, synthesis);
}

static bool check_pricing(const struct flow *flow, const struct mfmasim_unit *unit,
                          const struct pricing *pricing, struct message *error)
{
    if (flow->toolbox.target != TARGET_ASIC && (pricing->stages || pricing->workload))
        return fail(error, "%s is for the target asic", pricing->stages ? "--stages" : "--energy");
    return !pricing->stages || !unit_has_inner(unit) ||
           fail(error, "its accumulator is a loop, whose sums would change with the number of "
                       "registers in it; leave out --stages");
}

bool flow_synthesize(const struct flow *flow, const struct mfmasim_unit *unit,
                     const struct pricing *pricing, struct synthesis *synthesis, FILE *netlist,
                     struct message *error)
{
    const bool simulated = pricing->stages || pricing->workload;
    struct job job = {&flow->toolbox, circuit_of_unit(&flow->toolbox, unit, pricing->stages)};
    struct text_stream stream;
    FILE *copy = text_begin(&stream);
    bool ok = check_pricing(flow, unit, pricing, error) &&
              get_entry(flow, flow->digest, make_synthesis, &job, synthesis,
                        simulated || netlist ? copy : NULL, error);
    char *text = text_end(&stream);

    job.netlist = text;
    ok = ok && (!simulated || simulate(flow, unit, pricing, &job, synthesis, error));
    synthesis->cost.tool_seconds = job.tool_seconds;
    ok = ok && (!unit_is_stochastic(unit) || price_generator(flow, unit, &synthesis->cost, error));
    if (ok && netlist)
        fputs(text, netlist);
    free(text);
    circuit_free(&job.circuit);
    if (!ok)
        return fail_at(error, "cannot synthesize %s: ", unit->name);
    complete(unit, pricing, synthesis);
    return true;
}

bool flow_cost(const struct flow *flow, const struct mfmasim_unit *unit,
               const struct pricing *pricing, struct cost *cost, struct message *error)
{
    struct synthesis synthesis = {0};
    const bool ok = flow_synthesize(flow, unit, pricing, &synthesis, NULL, error);

    *cost = synthesis.cost;
    return ok;
}
