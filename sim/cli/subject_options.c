#include "cli/subject_options.h"

#include <limits.h>
#include <stdio.h>

#include "base/memory.h"
#include "engines/board/board.h"
#include "engines/command.h"
#include "engines/dut/dut.h"

bool subject_options_take_files(struct subject_options *options, const struct strings *arguments,
                                size_t first, struct message *error)
{
    if (!options->dut && arguments->count > first)
        return fail(error, "unexpected argument '%s'; a design's files follow --dut",
                    arguments->item[first]);
    for (char **file = options->dut; file && *file; file++)
        strings_add(&options->files, "%s", *file);
    for (size_t i = first; i < arguments->count; i++)
        strings_add(&options->files, "%s", arguments->item[i]);
    return true;
}

static bool check_choice(const struct subject_options *options, struct message *error)
{
    if ((options->dut != NULL) + (options->serial != NULL) + (options->command != NULL) != 1)
        return fail(error, "give one of --dut, --serial and --command");
    if (!options->dut && (options->latency || subject_options_describe_design(options)))
        return fail(error, "--top, --ports, --tie, --latency, -I, -D and -G go with --dut");
    return options->serial || !options->baud || fail(error, "--baud goes with --serial");
}

bool subject_options_describe_design(const struct subject_options *options)
{
    return options->top || options->ports || options->ties || options->includes ||
           options->defines || options->parameters;
}

struct subject *subject_open(const struct subject_options *options, const struct format *a,
                             const struct format *b, const struct format *out, int block,
                             struct message *error)
{
    uint64_t latency = 0, baud = 0;

    if (!check_choice(options, error) ||
        !option_number("latency", options->latency, 0, LONGEST_LATENCY, &latency, error) ||
        !option_number("baud", options->baud, 1, INT_MAX, &baud, error))
        return NULL;
    if (options->command)
        return command_subject_open(options->command, a, b, out, error);
    if (options->serial)
        return board_open(options->serial, (int)baud, a, b, out, block, error);

    const struct dut_options design = {
        .files = options->files.item,
        .includes = options->includes,
        .defines = options->defines,
        .parameters = options->parameters,
        .ports = options->ports,
        .ties = options->ties,
        .top = options->top ? options->top : "mfma_dot",
        .latency = options->latency ? (int)latency : DETECT_LATENCY,
    };

    return dut_open(&design, a, b, out, block, error);
}

static void write_list(FILE *file, const char *name, char *const *list)
{
    for (; list && *list; list++)
        shell_write(file, name, *list);
}

char *subject_options_text(const struct subject_options *options)
{
    struct text_stream text;
    FILE *file = text_begin(&text);

    fputs(options->dut ? " --dut" : "", file);
    write_list(file, NULL, options->files.item);
    shell_write(file, "--top", options->top);
    write_list(file, "--ports", options->ports);
    write_list(file, "--tie", options->ties);
    write_list(file, "-I", options->includes);
    write_list(file, "-D", options->defines);
    write_list(file, "-G", options->parameters);
    shell_write(file, "--latency", options->latency);
    shell_write(file, "--serial", options->serial);
    shell_write(file, "--baud", options->baud);
    shell_write(file, "--command", options->command);
    return text_end(&text);
}
