#include "explore/synth/parts.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "base/output.h"
#include "explore/synth/netlist.h"

/* Raise it when the same output of Yosys would give another entry. */
static const char entry_version[] = "part 1";

static const double MM2_PER_UM2 = 1e-6;

/* A Xilinx block RAM is counted in halves, of 18 kbit. */
static const struct {
    const char *type;
    int blocks;
} ram_cells[] = {{"RAMB18*", 1}, {"RAMB36*", 2}, {"DP16KD", 1}, {"PDPW16KD", 1}, {"SB_RAM40*", 1}};

struct job {
    struct toolbox toolbox; /* with only the sources that the module needs */
    struct circuit circuit;
    const char *const *apart;
};

static bool is_apart(const struct job *job, const char *name, size_t length)
{
    for (const char *const *module = job->apart; *module; module++) {
        if (strlen(*module) == length && strncmp(*module, name, length) == 0)
            return strcmp(*module, job->circuit.top) != 0;
    }
    return false;
}

/* A module that is read as a library cell keeps its ports and loses its body. */
static char *script_of(const struct job *job, json_t *parameters)
{
    const struct strings *names = &job->toolbox.sources.names;
    struct text_stream text;
    FILE *script = text_begin(&text);
    const char *name;
    json_t *value;

    for (size_t i = 0; i < names->count; i++)
        fprintf(script, "read_verilog -sv %s %s\n",
                is_apart(job, names->item[i], strcspn(names->item[i], ".")) ? "-lib" : "-defer",
                names->item[i]);
    json_object_foreach (parameters, name, value)
        fprintf(script, "chparam -set %s %zu'sb%s %s\n", name, json_string_length(value),
                json_string_value(value), job->circuit.top);
    fprintf(script, "script part.ys\nscript %s.ys\n", target_names[job->toolbox.target]);
    return text_end(&text);
}

static void add_instance(json_t *instances, const char *module, json_t *parameters)
{
    size_t i;
    json_t *instance;

    json_array_foreach (instances, i, instance) {
        json_t *count = json_object_get(instance, "count");

        if (strcmp(json_string_value(json_object_get(instance, "module")), module) == 0 &&
            json_equal(json_object_get(instance, "parameters"), parameters)) {
            json_integer_set(count, json_integer_value(count) + 1);
            return;
        }
    }
    json_array_append_new(
        instances, json_pack("{ss sO si}", "module", module, "parameters", parameters, "count", 1));
}

/* Yosys does not map latches, so a clock gate's is priced as the smallest flip-flop. */
static const struct liberty_cell *cell_for(const struct liberty *liberty, const char *type)
{
    const struct liberty_cell *smallest = NULL;

    if (fnmatch("$_DLATCH_?_", type, 0) != 0)
        return liberty_find(liberty, type);
    for (const struct liberty_cell *cell = liberty->cell; cell < liberty->cell + liberty->cells;
         cell++) {
        if (cell->flip_flop && (!smallest || cell->area < smallest->area))
            smallest = cell;
    }
    return smallest;
}

static json_t *measure(const struct job *job, json_t *module, json_t *instances,
                       struct message *error)
{
    const bool asic = job->toolbox.target == TARGET_ASIC;
    struct synthesis sum = {0};
    int block_rams = 0;
    const char *name;
    json_t *cell;

    json_object_foreach (json_object_get(module, "cells"), name, cell) {
        const char *type = json_string_value(json_object_get(cell, "type"));

        if (is_apart(job, type, strlen(type))) {
            add_instance(instances, type, json_object_get(cell, "parameters"));
        } else if (asic) {
            const struct liberty_cell *kind = cell_for(&job->toolbox.liberty, type);

            if (!kind) {
                fail(error, "the library %s has no cell for %s", job->toolbox.liberty.name, type);
                return NULL;
            }
            sum.cost.area += kind->area * MM2_PER_UM2;
            sum.cells++;
            sum.flip_flops += kind->flip_flop;
        }
        for (size_t i = 0; i < sizeof ram_cells / sizeof *ram_cells; i++)
            block_rams += fnmatch(ram_cells[i].type, type, 0) == 0 ? ram_cells[i].blocks : 0;
    }
    if (asic)
        return json_pack("{sf si si si}", "area", sum.cost.area, "cells", sum.cells, "flip_flops",
                         sum.flip_flops, "memory_bits", 0);
    netlist_measure_fpga(module, &sum);
    return json_pack("{sf si si si si}", "area", sum.cost.area, "luts", sum.luts, "flip_flops",
                     sum.flip_flops, "dsps", sum.dsps, "block_rams", block_rams);
}

static double children_seconds(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static bool make_entry(void *context, const char *folder, struct message *error)
{
    const struct job *job = context;
    const double start = children_seconds();
    json_t *module = tools_map(&job->toolbox, &job->circuit, folder, error),
           *instances = json_array();
    json_t *cost = module ? measure(job, module, instances, error) : NULL;
    json_t *entry = json_pack("{so? sf so}", "cost", cost, "seconds", children_seconds() - start,
                              "instances", instances);
    char *text = json_dumps(entry, 0);
    const bool ok = cost && write_text_file(folder, "product", text, error);

    free(text);
    json_decref(entry);
    json_decref(module);
    return ok;
}

json_t *part_map(const struct toolbox *toolbox, const char *module, json_t *parameters,
                 const char *const *apart, struct message *error)
{
    struct job job = {{.target = toolbox->target, .liberty = toolbox->liberty}, {module}, apart};
    struct sources *sources = &job.toolbox.sources;
    struct digest digest = {0};
    char *cache = NULL, *path = NULL;
    json_t *entry = NULL;

    for (size_t i = 0; i < toolbox->sources.names.count; i++)
        sources_add_text(sources, toolbox->sources.names.item[i], toolbox->sources.texts.item[i]);
    sources_prune(sources, module);
    job.circuit.script = script_of(&job, parameters);
    digest_add_text(&digest, entry_version);
    digest_add_text(&digest, module);
    digest_add_text(&digest, job.circuit.script);
    if (tools_digest(&job.toolbox, &digest, error) && (cache = cache_open(error)) &&
        (path = cache_get(cache, digest, ".part", make_entry, &job, error)) &&
        !(entry = json_load_file(path, 0, NULL)))
        fail(error, "cannot read %s; delete that file to have it made again", path);
    if (!entry)
        fail_at(error, "cannot synthesize %s: ", module);
    free(path);
    free(cache);
    circuit_free(&job.circuit);
    sources_free(sources);
    return entry;
}
