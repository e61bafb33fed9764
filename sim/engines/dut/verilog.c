/* Verilator reads the user's files where they are, on every run. The compiled model is cached under
 * the C++ that comes out, so no edit and no change of library can leave a stale one in use. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "engines/dut/simulator.h"
#include "engines/dut/verilated.h"

/* These warnings are about style, or about what a simulation without delays ignores. */
static const char design_flags[] =
    "--x-assign unique --assert --relative-includes -Wno-BLKANDNBLK -Wno-BLKLOOPINIT "
    "-Wno-PROCASSWIRE "
    "-Wno-CONTASSREG -Wno-REDEFMACRO -Wno-DEPRECATED -Wno-STMTDLY -Wno-ASSIGNDLY -Wno-UNOPTFLAT "
    "-Wno-TIMESCALEMOD -Wno-COMBDLY -Wno-INITIALDLY -Wno-MULTIDRIVEN -Wno-LATCH";

struct job {
    const struct dut_options *options;
    enum wave_kind wave;
    struct sources *sources;
    const char *top; /* NULL while Verilator is to find it */
};

/* A waiver must come before what it waives. No file's name may pass for an option, but a word such
 * as +libext+.v that is no file is one. */
static void add_files(struct strings *command, char *const *files, bool waivers)
{
    for (; *files; files++) {
        if (path_ends_in(*files, ".vlt") != waivers)
            continue;
        if (path_ends_in(*files, ".f"))
            strings_add(command, "-F");
        strings_add(command, "%s%s", strchr("-+", **files) && access(*files, F_OK) == 0 ? "./" : "",
                    *files);
    }
}

static struct strings command_of(const struct job *job)
{
    const struct dut_options *options = job->options;
    struct strings command = builder_verilator(job->wave);

    strings_add_words(&command, design_flags);
    strings_add_all(&command, "-I", options->includes);
    strings_add_all(&command, "-D", options->defines);
    strings_add_all(&command, "-G", options->parameters);
    strings_add_all(&command, "-W", options->warnings);
    for (char *const *folder = options->libraries; folder && *folder; folder++) {
        strings_add(&command, "-y");
        strings_add(&command, "%s", *folder);
    }
    strings_add_all(&command, "", options->flags);
    add_files(&command, options->files, true);
    add_files(&command, options->files, false);
    strings_add(&command, job->top ? "--top-module" : "-Werror-MULTITOP");
    if (job->top)
        strings_add(&command, "%s", job->top);
    return command;
}

static bool run_verilator(const struct job *job, const char *folder, char **printed,
                          struct message *error)
{
    struct strings command = command_of(job);

    strings_add(&command, "--Mdir");
    strings_add(&command, "%s", folder);
    free(*printed);

    const bool ok = process_try(&command, NULL, "verilator", printed, error);

    strings_free(&command);
    return ok;
}

static bool lacks_top(const char *printed)
{
    return printed && strstr(printed, "Specified --top-module");
}

static void explain_failure(const struct job *job, const char *printed, struct message *error)
{
    if (lacks_top(printed)) {
        fail(error, "the files have no module %s; correct --top, or leave it out", job->top);
        return;
    }
    show_complaints("Verilator", printed, error);
    if (strstr(printed, "MULTITOP"))
        fail(error, "the files have several top modules; choose one with --top");
    else if (strstr(printed, "PKGNODECL") || strstr(printed, "Package/class for"))
        append_text(error->text, sizeof error->text,
                    ". Name a package's file before those that use it, or give a .f list");
}

/* Without --top, our own names come first, since wrappers may stand above them. */
static bool verilate(void *context, const char *folder, struct message *error)
{
    struct job *job = context;
    char *printed = NULL;
    bool ok = run_verilator(job, folder, &printed, error);

    while (!ok && !job->options->top && job->top && lacks_top(printed)) {
        job->top = strcmp(job->top, "mfma_dot") == 0 ? "mfma_unit" : NULL;
        ok = run_verilator(job, folder, &printed, error);
    }
    if (!ok && printed)
        explain_failure(job, printed, error);
    free(printed);
    return ok && verilated_read(job->sources, folder, error);
}

static bool mentions(const struct sources *sources, const char *word)
{
    for (size_t i = 0; i < sources->texts.count; i++) {
        if (strstr(sources->texts.item[i], word))
            return true;
    }
    return false;
}

static struct model *start(const struct simulator *simulator, enum fill fill, const char *wave_path)
{
    return simulator->construct(fill, wave_path);
}

static bool load(struct simulator *simulator, const struct builder *builder, enum wave_kind wave,
                 struct message *error)
{
    char *title = text_of("%s%s", simulator->top, wave ? ", with waveforms" : "");

    *(void **)&simulator->construct = builder_load(
        builder, &(struct design){title, .adapter = "adapter.cpp", .wave = wave}, error);
    if (!simulator->construct && strstr(error->text, "undefined symbol"))
        fail(error, "%s imports a DPI function, and only Verilog is built; leave the import out",
             simulator->top);
    free(title);
    return simulator->construct;
}

bool verilog_open(struct simulator *simulator, const struct dut_options *options,
                  enum wave_kind wave, struct message *error)
{
    struct builder builder = {.announce = announce_build};
    struct job job = {options, wave, &builder.sources, options->top ? options->top : "mfma_dot"};
    struct strings command = command_of(&job);
    struct digest digest = {0};

    for (size_t i = 0; i < command.count; i++)
        digest_add_text(&digest, command.item[i]);

    bool ok = builder_open_empty(&builder, error) &&
              cache_lend(builder.cache, digest, verilate, &job, error);

    *simulator = (struct simulator){.top = text_of("%s", job.top ? job.top : "the design"),
                                    .has_registers = mentions(&builder.sources, "@(posedge ") ||
                                                     mentions(&builder.sources, "@(negedge "),
                                    .hides_x = mentions(&builder.sources, "__Vxrand"),
                                    .usual_count = 1000000,
                                    .wave_scope = text_of("TOP"),
                                    .ticks_per_ns = 1,
                                    .start = start};
    ok = ok && load(simulator, &builder, wave, error);
    strings_free(&command);
    builder_close(&builder);
    return ok;
}
