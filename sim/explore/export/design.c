#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"
#include "engines/verilator/sources.h"
#include "explore/export/export.h"
#include "explore/export/verilog.h"

static const char top_file[] = "mfma_dot.sv", package_file[] = "mfma_pkg.sv";
static const char pipeline_prefix[] = "mfma_dot_";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool find_source(const struct sources *sources, const char *name, size_t *index,
                        struct message *error)
{
    for (*index = 0; *index < sources->names.count; ++*index) {
        if (strcmp(sources->names.item[*index], name) == 0)
            return true;
    }
    return fail(error, "files.f must list %s", name);
}

/* The value as a literal, or better as the package's constant that starts with `prefix` and is
 * defined by that literal. */
static char *constant_for(const char *package, const char *prefix, bool in_hex, int value)
{
    char *literal = in_hex ? text_of("'h%07x", (unsigned)value) : text_of("%d", value);
    char *constant = NULL;

    for (const char *at = package; !constant && (at = strstr(at, "localparam int ")); at++) {
        char name[64], written[16];

        if (sscanf(at, "localparam int %63s = %15[^;]", name, written) == 2 &&
            starts_with(name, prefix) && strcmp(written, literal) == 0)
            constant = text_of("mfma_pkg::%s", name);
    }
    if (!constant)
        return literal;
    free(literal);
    return constant;
}

/* A parameter's value as a person would write it: mfma_pkg::RoundRz, not 2. */
static char *spell(const char *package, const char *parameter, int value)
{
    if (ends_with(parameter, "Format"))
        return constant_for(package, "", true, value);
    if (ends_with(parameter, "Round"))
        return constant_for(package, "Round", false, value);
    if (strcmp(parameter, "Family") == 0)
        return constant_for(package, "Family", false, value);

    char *absent = text_of("No%s", parameter), *text = constant_for(package, absent, false, value);

    free(absent);
    return text;
}

/* Gives the top module the unit's defaults, and a heading that says so. */
static bool specialise(char **top, const char *package, const struct mfmasim_unit *unit,
                       struct message *error)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);

    for (int i = 0; i < RTL_PARAMETERS; i++) {
        char *value = spell(package, parameters.item[i].name, parameters.item[i].value);
        const bool ok = verilog_set_default(top, parameters.item[i].name, value, error);

        free(value);
        if (!ok)
            return fail_at(error, "%s: ", top_file);
    }

    const char *code = *top;

    while (starts_with(code, "//"))
        code = strchr(code, '\n') + 1;

    char *headed = text_of(
        "// The unit %s, exported by mfmasim.\n"
        "// d = c + sum of a[k] * b[k], with %s a, %s b, and %s c and d. It takes one block a\n"
        "// clock, with valid and ready on both sides. Instantiate it with no parameters: the\n"
        "// defaults are the unit's, and the pipelines of other families may have been left "
        "out.\n%s",
        unit->name, unit->a.name, unit->b.name, unit->out.name, code);

    free(*top);
    *top = headed;
    return true;
}

/* Keeps the export clean under Verilator's -Wall. */
static void excuse_unused_constants(char **package)
{
    char *excused = text_of("// verilator lint_off UNUSEDPARAM\n"
                            "// Some of these constants serve only other units.\n"
                            "%s// verilator lint_on UNUSEDPARAM\n",
                            *package);

    free(*package);
    *package = excused;
}

/* The module that the top picks for this unit, for the caller to free. */
static char *pipeline_of(const struct mfmasim_unit *unit)
{
    const char *exact = unit->block == 1 ? "fma" : "accumulator";

    return text_of("%s%s", pipeline_prefix,
                   unit->family == FAMILY_EXACT ? exact : family_names[unit->family]);
}

/* Marks the files whose modules and packages those marked so far name, until there are no more. Of
 * the pipelines that the top names, only `pipeline` counts; all do if the top has no such one. */
static void mark_needed(const struct sources *sources, size_t top, const char *pipeline,
                        bool *needed)
{
    const size_t count = sources->names.count;
    const bool has_own = verilog_mentions(sources->texts.item[top], pipeline);
    size_t *queue = allocate(count, sizeof *queue), queued = 1;

    queue[0] = top;
    needed[top] = true;
    for (size_t next = 0; next < queued; next++) {
        for (size_t i = 0; i < count; i++) {
            const char *file = sources->names.item[i];
            char *module = text_of("%.*s", (int)strcspn(file, "."), file);
            const bool not_taken = queue[next] == top && has_own &&
                                   starts_with(module, pipeline_prefix) &&
                                   strcmp(module, pipeline) != 0;

            if (!needed[i] && !not_taken &&
                verilog_mentions(sources->texts.item[queue[next]], module)) {
                needed[i] = true;
                queue[queued++] = i;
            }
            free(module);
        }
    }
    free(queue);
}

/* files.f keeps the order of the sources' own, which has packages first. */
static void add_needed(struct bundle *bundle, const struct sources *sources, size_t top,
                       const struct mfmasim_unit *unit)
{
    bool *needed = allocate(sources->names.count, sizeof *needed);
    char *pipeline = pipeline_of(unit);
    struct text_stream list;
    FILE *file = text_begin(&list);

    mark_needed(sources, top, pipeline, needed);
    for (size_t i = 0; i < sources->names.count; i++) {
        if (needed[i]) {
            bundle_add(bundle, sources->names.item[i], sources->texts.item[i]);
            fprintf(file, "%s\n", sources->names.item[i]);
        }
    }
    bundle_add_stream(bundle, "files.f", &list);
    free(pipeline);
    free(needed);
}

bool export_design(struct bundle *bundle, const struct mfmasim_unit *unit, const char *rtl_folder,
                   struct message *error)
{
    struct sources sources;
    size_t top, package;
    const bool ok = sources_load(&sources, rtl_folder, error) &&
                    find_source(&sources, top_file, &top, error) &&
                    find_source(&sources, package_file, &package, error) &&
                    specialise(&sources.texts.item[top], sources.texts.item[package], unit, error);

    if (ok) {
        for (size_t i = 0; i < sources.texts.count; i++) {
            char *plain = verilog_without(sources.texts.item[i], "MFMA_TRACE");

            free(sources.texts.item[i]);
            sources.texts.item[i] = plain;
        }
        excuse_unused_constants(&sources.texts.item[package]);
        add_needed(bundle, &sources, top, unit);
    }
    sources_free(&sources);
    return ok;
}
