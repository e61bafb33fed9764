#include "engines/dut/build.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/console.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/output.h"

extern const struct embedded_file embedded_adapter[];

#define IDENTIFIER "[A-Za-z_][A-Za-z0-9_]*"

static bool matches(const char *pattern, const char *text, size_t count, regmatch_t *groups)
{
    regex_t regex;

    if (regcomp(&regex, pattern, REG_EXTENDED) != 0)
        out_of_memory();

    const bool found = regexec(&regex, text, count, groups, 0) == 0;

    regfree(&regex);
    return found;
}

static bool check_names(const struct dut_options *options, struct message *error)
{
    if (!matches("^" IDENTIFIER "$", options->top, 0, NULL))
        return fail(error, "--top takes a module's name, not '%s'", options->top);
    for (char *const *text = options->defines; text && *text; text++) {
        if (!matches("^" IDENTIFIER "(=[[:print:]]*)?$", *text, 0, NULL))
            return fail(error, "--define takes NAME or NAME=TEXT on one line, not '%s'", *text);
    }
    for (char *const *text = options->parameters; text && *text; text++) {
        if (!matches("^" IDENTIFIER "=(-?[0-9'][0-9A-Za-z_'.]*|\"[-0-9A-Za-z_./ ]*\")$", *text, 0,
                     NULL))
            return fail(error, "--param takes NAME=NUMBER or NAME=\"word\", not '%s'", *text);
    }
    return true;
}

static bool add_paths(struct strings *command, const struct dut_options *options,
                      struct message *error)
{
    for (char *const *path = options->includes; path && *path; path++) {
        if (access(*path, X_OK) != 0)
            return fail(error, "--include %s: %s", *path, strerror(errno));
        strings_add(command, "-I%s", *path);
    }
    for (char *const *path = options->files; *path; path++) {
        struct stat status;

        if (access(*path, R_OK) != 0 || stat(*path, &status) != 0)
            return fail(error, "%s: %s", *path, strerror(errno));
        if (S_ISDIR(status.st_mode))
            return fail(error, "%s is a folder; name its Verilog files, or a .f list", *path);
        if (fnmatch("*.vhd*", basename(*path), FNM_CASEFOLD) == 0)
            return fail(error, "%s: Verilator reads no VHDL; convert it to Verilog first", *path);
        if (fnmatch("*.f", *path, FNM_CASEFOLD) == 0)
            strings_add(command, "-F");

        /* No file's name may pass for an option. */
        strings_add(command, "%s%s", strchr("-+", **path) ? "./" : "", *path);
    }
    return true;
}

/* Verilator writes __SYM__ before a word of C++, and __0 and a code for an awkward character. */
static void write_verilog_name(FILE *file, const char *member)
{
    if (strncmp(member, "__SYM__", 7) == 0)
        member += 7;
    while (*member) {
        const bool coded = strncmp(member, "__0", 3) == 0 && isxdigit((unsigned char)member[3]) &&
                           isxdigit((unsigned char)member[4]);

        if (coded)
            fprintf(file, "\\x%.2s\"\"", member + 3);
        else
            putc(*member, file);
        member += coded ? 5 : 1;
    }
}

/* The text of a group. Overwrites the character after it. */
static const char *cut(char *line, regmatch_t group)
{
    line[group.rm_eo] = '\0';
    return line + group.rm_so;
}

static void write_port(FILE *file, const char *member, bool is_input, const char *msb,
                       const char *lsb, const char *elements)
{
    fprintf(file, "PORT(%s, \"", member);
    write_verilog_name(file, member);
    fprintf(file, "\", %d, %s, %s, %s)\n", is_input, msb, lsb, elements);
}

/* Verilator declares a port as VL_IN8(&clk,0,0), and in 5.006 an array as VL_IN16((&a)[8],15,0). */
static void write_macro_port(FILE *file, char *line)
{
    enum { DIRECTION = 1, MEMBER, ARRAY, ELEMENTS, MSB, LSB, GROUPS };
    regmatch_t at[GROUPS];

    if (matches("VL_(IN|OUT)[0-9W]*\\(+&(" IDENTIFIER ")(\\)\\[([0-9]+)\\])?,([0-9]+),([0-9]+)",
                line, GROUPS, at))
        write_port(file, cut(line, at[MEMBER]), line[at[DIRECTION].rm_so] == 'I',
                   cut(line, at[MSB]), cut(line, at[LSB]),
                   at[ARRAY].rm_so >= 0 ? cut(line, at[ELEMENTS]) : "1");
}

/* In 5.052 an array has no direction. We take it for an input, as only a and b may be arrays. */
static void write_unpacked_port(FILE *file, char *line)
{
    enum { MSB = 1, LSB, ELEMENTS, MEMBER, GROUPS };
    regmatch_t at[GROUPS];

    if (matches("^ *VlUnpacked<[^,/]+/\\*([0-9]+):([0-9]+)\\*/, ([0-9]+)> &(" IDENTIFIER ");", line,
                GROUPS, at))
        write_port(file, cut(line, at[MEMBER]), true, cut(line, at[MSB]), cut(line, at[LSB]),
                   cut(line, at[ELEMENTS]));
}

static bool write_adapter(const char *folder, struct message *error)
{
    char *header = text_of("%s/Vmodel.h", folder);
    struct text_stream text;
    FILE *file = text_begin(&text);
    struct lines lines;
    bool ok = lines_open(&lines, header, error);

    for (char *line; ok && (line = lines_next(&lines, error));) {
        write_macro_port(file, line);
        write_unpacked_port(file, line);
    }

    char *ports = text_end(&text);

    ok = ok && !lines.failed && write_text_file(folder, "ports.inc", ports, error) &&
         write_embedded_files(folder, embedded_adapter, error);
    lines_close(&lines);
    free(header);
    free(ports);
    return ok;
}

/* In a `line directive, Verilator would cut a file's name at its first blank. */
static void mask_blanks_in_names(char *text)
{
    for (char *at = text; (at = strstr(at, "`line "));) {
        at += strcspn(at, "\"\n");
        for (at += *at == '"'; *at && !strchr("\"\n", *at); at++) {
            if (*at == ' ')
                *at = '?';
        }
    }
}

/* The preprocessor's output holds its errors among the design's text; a lint run gives them alone.
 */
static char *preprocess(struct strings *command, struct message *error)
{
    strings_add(command, "-E");

    char *text = process_run(command, NULL, "verilator", error);

    if (text) {
        mask_blanks_in_names(text);
    } else {
        free(command->item[--command->count]);
        strings_add(command, "--lint-only");
        free(process_run(command, NULL, "verilator", error));
    }
    return text;
}

bool dut_builder_open(struct builder *builder, const struct dut_options *options,
                      struct message *error)
{
    struct strings command = {0};
    char *text = NULL;

    *builder = (struct builder){.announce = announce_build, .adapt = write_adapter};

    /* A warning would land in the text. */
    strings_add_words(&command, "verilator --relative-includes -Wno-lint -Wno-style "
                                "-Wno-REDEFMACRO -Wno-DEPRECATED");
    for (char *const *define = options->defines; define && *define; define++)
        strings_add(&command, "-D%s", *define);

    const bool ok = check_names(options, error) && add_paths(&command, options, error) &&
                    builder_open_empty(builder, error) && (text = preprocess(&command, error));

    if (ok)
        sources_add_text(&builder->sources, "design.sv", text);
    for (const struct embedded_file *part = embedded_adapter; part->name; part++)
        digest_add(&builder->sources.digest, part->text, part->size);
    strings_free(&command);
    free(text);
    return ok;
}

static void explain_missing_top(const char *text, const char *top, struct message *error)
{
    const char *lead = "\nmodules: ";
    regmatch_t groups[3];

    fail(error, "the files have no module %s; name the top module with --top", top);
    for (; strlen(error->text) + 1 < sizeof error->text &&
           matches("(^|[[:space:]])module[[:space:]]+(" IDENTIFIER ")", text, 3, groups);
         text += groups[0].rm_eo, lead = ", ")
        append_text(error->text, sizeof error->text, "%s%.*s", lead,
                    groups[2].rm_eo - groups[2].rm_so, text + groups[2].rm_so);
}

static void explain_failure(const struct builder *builder, const char *top, struct message *error)
{
    if (strstr(error->text, "Specified --top-module"))
        explain_missing_top(builder->sources.texts.item[0], top, error);
    else if (strstr(error->text, "PKGNODECL") || strstr(error->text, "Package/class for"))
        fail_at(error, "name a package's file before those that use it, or give a .f list: ");
    else if (strstr(error->text, "undefined symbol"))
        fail(error, "%s imports a DPI function, and only Verilog is built; leave the import out",
             top);
}

model_constructor *dut_load(const struct builder *builder, const struct dut_options *options,
                            enum wave_kind wave, struct message *error)
{
    char *title = text_of("%s%s", options->top, wave ? ", with waveforms" : "");
    struct design design = {title, options->top, "adapter.cpp", {0}, wave, false};
    model_constructor *construct;

    /* Verilator's warnings would push its errors out of the message. */
    strings_add_words(&design.options, "-Wno-STMTDLY -Wno-ASSIGNDLY -Wno-UNOPTFLAT "
                                       "-Wno-TIMESCALEMOD -Wno-COMBDLY -Wno-INITIALDLY");
    for (char *const *parameter = options->parameters; parameter && *parameter; parameter++)
        strings_add(&design.options, "-G%s", *parameter);
    *(void **)&construct = builder_load(builder, &design, error);
    if (!construct)
        explain_failure(builder, options->top, error);
    strings_free(&design.options);
    free(title);
    return construct;
}
