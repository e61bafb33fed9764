/* What the commands share: exit statuses, options, and the ways they speak. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <popt.h>

#include "base/process.h"
#include "base/report.h"
#include "tables/unit.h"

enum status { STATUS_OK = 0, STATUS_MISMATCH = 1, STATUS_ERROR = 2 };

/* One run of a command. All that it holds is freed when the command returns. */
struct call {
    const struct command *command;
    int argc; /* the words after the command's name */
    const char **argv;

    struct strings arguments; /* those that are not options, after command_parse */
    void **values;            /* what popt allocated for the options */
    size_t value_count, value_capacity;

    /* If set, command_parse calls it before it exits on bad usage. */
    void (*on_error)(void *context, const struct message *error);
    void *context;
};

struct command {
    const char *name, *summary;
    const char *usage;                                    /* what follows the name */
    const char *example;                                  /* likewise */
    int (*run)(struct call *call, struct message *error); /* gives the exit status */
};

extern const struct command units_command, dot_command, replay_command, cosim_command, gen_command,
    layout_command, run_command, diff_command, gemm_command, study_command, export_command,
    synth_command, sweep_command, check_command, probe_command, explain_command, playground_command,
    hazards_command;

/* Rows of an option table. A value is kept as text, a list as texts with a NULL after the last, and
 * a flag as 0 or 1. A value or a list that is not given stays NULL. */
/* clang-format off */
#define VALUE_OPTION(name, target, value, help) {name, 0, POPT_ARG_STRING, target, 0, help, value}
#define OUTPUT_OPTION(target, value, help) {"output", 'o', POPT_ARG_STRING, target, 0, help, value}
#define LIST_OPTION(name, key, to, value, help) {name, key, POPT_ARG_ARGV, to, 0, help, value}
#define FLAG_OPTION(name, target, help) {name, 0, POPT_ARG_NONE, target, 0, help, NULL}
/* clang-format on */

/* Runs the command, prints its error if the status is STATUS_ERROR, and returns the status. */
int command_run(const struct command *command, int argc, const char **argv);

/* Reads the options, and returns the `least` to `most` other arguments. Exits after --help, and on
 * bad usage. */
char **command_parse(struct call *call, struct poptOption *options, size_t least, size_t most);

/* A whole number from `least` to `most`, such as 1000, 0x10 or 1e7. NULL leaves *value as it is. */
bool option_number(const char *name, const char *text, uint64_t least, uint64_t most,
                   uint64_t *value, struct message *error);

/* The same for --threads. */
bool option_threads(const char *text, int *threads, struct message *error);

#endif
