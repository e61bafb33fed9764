#include "cli/subject_options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
        return fail(error,
                    "the options that describe a design, such as --top and --ports, go with --dut");
    return options->serial || !options->baud || fail(error, "--baud goes with --serial");
}

bool subject_options_describe_design(const struct subject_options *options)
{
    return options->top || options->ports || options->ties || options->includes ||
           options->libraries || options->defines || options->parameters || options->warnings ||
           options->flags || options->tile || options->one_at_a_time;
}

void subject_options_free(struct subject_options *options)
{
    strings_free(&options->files);
    free((void *)options->flag_words);
}

bool subject_options_values(const struct subject_options *options, enum values *values,
                            struct message *error)
{
    int index = VALUES_ALL;
    const bool ok = !options->values ||
                    choose("--values", options->values, values_names, VALUE_CLASSES, &index, error);

    *values = (enum values)index;
    return ok;
}

static bool read_tile(const char *text, struct dut_options *design, struct message *error)
{
    int *const sizes[] = {&design->rows, &design->cols, &design->block};
    const int unit_block = design->block;
    const char *at = text;

    for (int i = 0; text && i < 3; i++) {
        uint64_t size;

        if (!integer_take(&at, 10, &size) || size < 1 || size > LARGEST_TILE ||
            (i < 2 ? !*at || !strchr("xX", *at++) : *at))
            return fail(error, "--tile takes MxNxK, each from 1 to %d, not '%s'", LARGEST_TILE,
                        text);
        *sizes[i] = (int)size;
    }
    return !unit_block || design->block % unit_block == 0 ||
           fail(error, "--tile %s: K must be a multiple of the unit's block, which is %d", text,
                unit_block);
}

struct subject *subject_open(struct subject_options *options, const struct mfmasim_unit *unit,
                             struct message *error)
{
    uint64_t latency = 0, baud = 0;
    int words, code;

    if (!check_choice(options, error) ||
        !option_number("latency", options->latency, 0, LONGEST_LATENCY, &latency, error) ||
        !option_number("baud", options->baud, 1, INT_MAX, &baud, error))
        return NULL;
    if (options->command)
        return command_subject_open(options->command, unit, error);
    if (options->serial)
        return board_open(options->serial, (int)baud, unit, error);
    if (options->flags &&
        (code = poptParseArgvString(options->flags, &words, &options->flag_words))) {
        fail(error, "--flags '%s': %s", options->flags, poptStrerror(code));
        return NULL;
    }

    struct dut_options design = {
        .files = options->files.item,
        .includes = options->includes,
        .libraries = options->libraries,
        .defines = options->defines,
        .parameters = options->parameters,
        .warnings = options->warnings,
        .flags = (char *const *)options->flag_words,
        .ports = options->ports,
        .ties = options->ties,
        .top = options->top,
        .latency = options->latency ? (int)latency : DETECT_LATENCY,
        .rows = 1,
        .cols = 1,
        .block = unit->block,
        .one_at_a_time = options->one_at_a_time,
    };

    return read_tile(options->tile, &design, error) ? dut_open(&design, unit, error) : NULL;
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
    write_list(file, "-y", options->libraries);
    write_list(file, "-W", options->warnings);
    shell_write(file, "--flags", options->flags);
    shell_write(file, "--tile", options->tile);
    shell_write(file, "--values", options->values);
    fputs(options->one_at_a_time ? " --one-at-a-time" : "", file);
    write_list(file, "-D", options->defines);
    write_list(file, "-G", options->parameters);
    shell_write(file, "--latency", options->latency);
    shell_write(file, "--serial", options->serial);
    shell_write(file, "--baud", options->baud);
    shell_write(file, "--command", options->command);
    return text_end(&text);
}
