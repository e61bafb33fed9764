#include "engines/verilator/builder.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/lines.h"
#include "base/memory.h"
#include "base/output.h"

static const char verilator_flags[] =
    "verilator --cc --prefix Vmodel -O3 --x-initial unique --timescale 1ns/1ns "
    "--unroll-count 1024 --no-timing -Wno-fatal -Wno-lint -Wno-style";
static const char compiler_flags[] = "-std=c++17 -fPIC -fvisibility=hidden -w -pipe -pthread";

static const struct {
    const char *verilator, *compiler, *runtime, *libraries;
} wave_flags[] = {
    [WAVE_NONE] = {"", "", NULL, ""},
    [WAVE_FST] = {"--trace-fst --trace-max-width 4096 --trace-max-array 64 +define+MFMA_WAVES",
                  "-DMFMA_WAVES -DMFMA_FST", "verilated_fst_c", "-lz"},
    [WAVE_VCD] = {"--trace --trace-max-width 4096 --trace-max-array 64 +define+MFMA_WAVES",
                  "-DMFMA_WAVES -DMFMA_VCD", "verilated_vcd_c", ""},
};

struct task {
    const struct builder *builder;
    const struct design *design;
    const char *runtime_part;
};

static const char *package_of(const char *command)
{
    return strncmp(command, "verilator", strlen("verilator")) == 0 ? "verilator" : "g++";
}

/* Runs the command and frees it. */
static bool run(struct strings *command, const char *folder, struct message *error)
{
    char *output = process_run(command, folder, package_of(command->item[0]), error);
    const bool ok = output;

    free(output);
    strings_free(command);
    return ok;
}

static char *ask(const char *words, struct digest *digest, struct message *error)
{
    char *answer = process_run_words(words, NULL, package_of(words), error);

    if (answer)
        digest_add_text(digest, answer);
    return answer;
}

bool builder_open_empty(struct builder *builder, struct message *error)
{
    char *version = NULL, *root = NULL, *compiler = NULL;

    *builder = (struct builder){.announce = builder->announce};
    digest_add_text(&builder->tools, compiler_flags);

    const bool ok = (version = ask("verilator --version", &builder->tools, error)) &&
                    (root = ask("verilator --getenv VERILATOR_ROOT", &builder->tools, error)) &&
                    (compiler = ask("c++ --version", &builder->tools, error)) &&
                    (builder->cache = cache_open(error));

    if (ok)
        builder->include = text_of("%s/include", trim(root));
    free(version);
    free(root);
    free(compiler);
    return ok;
}

bool builder_open(struct builder *builder, const char *rtl_folder, struct message *error)
{
    return builder_open_empty(builder, error) &&
           sources_add(&builder->sources, rtl_folder, "files.f", error);
}

static struct strings compiler_command(const struct builder *builder, const char *product)
{
    struct strings command = {0};

    strings_add_words(&command, "c++ -o");
    strings_add(&command, "%s", product);
    strings_add_words(&command, compiler_flags);
    strings_add(&command, "-I%s", builder->include);
    strings_add(&command, "-I%s/vltstd", builder->include);
    return command;
}

static bool make_runtime_part(void *context, const char *folder, struct message *error)
{
    const struct task *task = context;
    struct strings command = compiler_command(task->builder, "product");

    if (task->builder->announce && strcmp(task->runtime_part, "verilated") == 0)
        task->builder->announce("Verilator's runtime");
    strings_add_words(&command, "-O1 -c");
    strings_add(&command, "%s/%s.cpp", task->builder->include, task->runtime_part);
    return run(&command, folder, error);
}

/* Adds the objects of Verilator's runtime, which every design shares, to a link. */
static bool add_runtime(const struct task *task, struct strings *link, struct message *error)
{
    const char *parts[] = {"verilated", "verilated_threads",
                           wave_flags[task->design->wave].runtime};

    for (size_t i = 0; i < sizeof parts / sizeof *parts && parts[i]; i++) {
        struct task part = {task->builder, task->design, parts[i]};
        struct digest digest = task->builder->tools;

        digest_add_text(&digest, parts[i]);

        char *object =
            cache_get(task->builder->cache, digest, ".o", make_runtime_part, &part, error);

        if (!object)
            return false;
        strings_add(link, "%s", object);
        free(object);
    }
    return true;
}

struct strings builder_verilator(enum wave_kind wave)
{
    struct strings command = {0};

    strings_add_words(&command, verilator_flags);
    strings_add_words(&command, wave_flags[wave].verilator);
    return command;
}

static struct strings verilator_command(const struct task *task)
{
    const struct design *design = task->design;
    struct strings command = builder_verilator(design->wave);

    if (design->top) {
        strings_add_words(&command, "--Mdir . --x-assign fast --top-module");
        strings_add(&command, "%s", design->top);
        strings_add_all(&command, "", design->options.item);
        strings_add_all(&command, "", task->builder->sources.names.item);
        strings_add(&command, "%s.sv", design->top);
    }
    return command;
}

/* Whether Verilator's file goes apart from the rest, as code that runs only at the start. */
static bool is_startup(const struct design *design, const char *name)
{
    return design->large && (strstr(name, "__Slow") || strstr(name, "__Syms"));
}

/* One translation unit parses Verilator's headers once, which is most of a small build. */
static bool write_unity_file(const struct design *design, const char *folder, bool startup,
                             struct message *error)
{
    struct text_stream includes;
    DIR *listing = opendir(folder);

    fprintf(text_begin(&includes), "#include \"mfma_parsed.h\"\n#include \"%s\"\n",
            startup ? "verilated.h" : design->adapter);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (fnmatch("Vmodel*.cpp", entry->d_name, 0) == 0 &&
            is_startup(design, entry->d_name) == startup)
            fprintf(includes.file, "#include \"%s\"\n", entry->d_name);
    }
    if (listing)
        closedir(listing);

    char *text = text_end(&includes);
    const bool ok = write_text_file(folder, startup ? "startup.cpp" : "all.cpp", text, error);

    free(text);
    return ok;
}

static bool make_startup_object(const struct task *task, const char *folder, struct message *error)
{
    if (!write_unity_file(task->design, folder, true, error))
        return false;

    struct strings command = compiler_command(task->builder, "startup.o");

    /* Declaring a waveform takes a string for each scope, and each would need code to unwind. */
    strings_add_words(&command, "-O0 -fno-exceptions -c startup.cpp");
    return run(&command, folder, error);
}

/* Waveforms are limited by writing them, so their models are compiled for a short wait. */
static const char *optimisation(const struct design *design)
{
    return design->wave ? "-O0" : design->large ? "-O1" : "-O2";
}

static bool make_header(void *context, const char *folder, struct message *error)
{
    const struct task *task = context;
    struct strings command = compiler_command(task->builder, "product");

    strings_add_words(&command, optimisation(task->design));
    strings_add_words(&command, "-x c++-header -include verilated.h /dev/null");
    return run(&command, folder, error);
}

/* Verilator's header, parsed once for all designs. GCC reads it in place of the empty
 * mfma_parsed.h. */
static bool link_header(struct task *task, const char *folder, struct message *error)
{
    struct digest digest = task->builder->tools;

    digest_add_text(&digest, optimisation(task->design));

    char *header = cache_get(task->builder->cache, digest, ".gch", make_header, task, error);
    char *link = text_of("%s/mfma_parsed.h.gch", folder);
    const bool ok = header && (symlink(header, link) == 0 ||
                               fail(error, "cannot create %s: %s", link, strerror(errno)));

    free(header);
    free(link);
    return ok;
}

/* The Verilators that write FST with fstcpp take LZ4 from the system; earlier ones have a copy. */
static bool needs_lz4(const struct task *task)
{
    char *writer = text_of("%s/fstcpp", task->builder->include);
    const bool needs = task->design->wave == WAVE_FST && access(writer, F_OK) == 0;

    free(writer);
    return needs;
}

static bool make_design(void *context, const char *folder, struct message *error)
{
    struct task *task = context;
    const struct builder *builder = task->builder;
    const struct design *design = task->design;
    struct strings verilate = verilator_command(task);
    struct strings compile = compiler_command(builder, "product");

    strings_add_words(&compile, optimisation(design));
    strings_add_words(&compile, wave_flags[design->wave].compiler);
    strings_add_words(&compile, "-shared -s all.cpp");
    if (design->large)
        strings_add(&compile, "startup.o");

    bool ok = add_runtime(task, &compile, error);

    strings_add_words(&compile, wave_flags[design->wave].libraries);
    if (needs_lz4(task))
        strings_add(&compile, "-llz4");
    if (ok && builder->announce)
        builder->announce(design->title);
    ok = ok && sources_write(&builder->sources, folder, error) &&
         write_text_file(folder, "mfma_parsed.h", "", error) &&
         (!design->top || run(&verilate, folder, error)) &&
         (design->large ? make_startup_object(task, folder, error)
                        : link_header(task, folder, error)) &&
         write_unity_file(design, folder, false, error) && run(&compile, folder, error);
    strings_free(&verilate);
    strings_free(&compile);
    return ok;
}

void *builder_load(const struct builder *builder, const struct design *design,
                   struct message *error)
{
    struct task task = {builder, design, NULL};
    struct strings command = verilator_command(&task);
    struct digest digest = builder->tools;

    digest_add(&digest, &builder->sources.digest, sizeof builder->sources.digest);
    for (const struct embedded_file *file = embedded_harness; file->name; file++)
        digest_add(&digest, file->text, file->size);
    digest_add_text(&digest, optimisation(design));
    digest_add_text(&digest, wave_flags[design->wave].compiler);
    for (size_t i = 0; i < command.count; i++)
        digest_add_text(&digest, command.item[i]);
    strings_free(&command);

    char *path = cache_get(builder->cache, digest, ".so", make_design, &task, error);
    void *library = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    void *construct = library ? dlsym(library, "mfma_construct") : NULL;

    if (!path)
        fail_at(error, "cannot build %s: ", design->title);
    else if (!construct)
        fail(error, "%s; delete that file to have it built again", dlerror());
    free(path);
    return construct;
}

void builder_close(struct builder *builder)
{
    sources_free(&builder->sources);
    free(builder->cache);
    free(builder->include);
}
