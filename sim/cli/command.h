/* What the commands share: exit statuses, options, and the ways they speak. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <popt.h>

#include "base/process.h"
#include "cli/json.h"
#include "tables/unit.h"

enum status { STATUS_OK = 0, STATUS_MISMATCH = 1, STATUS_ERROR = 2, STATUS_INTERRUPTED = 130 };

struct command {
    const char *name, *summary;
    const char *usage;   /* what follows the name */
    const char *example; /* likewise */
    int (*run)(const struct command *command, int argc, const char **argv);
};

extern const struct command units_command, dot_command, replay_command, cosim_command, gen_command,
    layout_command, run_command, diff_command, gemm_command, study_command, export_command,
    synth_command, sweep_command, check_command, probe_command, explain_command, playground_command,
    hazards_command;

/* Rows of an option table. A value is kept as text, NULL if not given, and a flag as 0 or 1. */
#define VALUE_OPTION(name, target, value, help)                                                    \
    {                                                                                              \
        name, '\0', POPT_ARG_STRING, target, 0, help, value                                        \
    }
#define FLAG_OPTION(name, target, help)                                                            \
    {                                                                                              \
        name, '\0', POPT_ARG_NONE, target, 0, help, NULL                                           \
    }

/* Reads the options and leaves from `least` to `most` other arguments in `arguments`. Exits after
 * --help, and on bad usage. */
void command_parse(const struct command *command, int argc, const char **argv,
                   struct poptOption *options, size_t least, size_t most,
                   struct strings *arguments);

/* Frees the arguments and the options' values, prints `error` if the status is STATUS_ERROR, and
 * returns the status. */
int command_finish(int status, const struct message *error, struct poptOption *options,
                   struct strings *arguments);

/* A whole number from `least` to `most`, such as 1000, 0x10 or 1e7. NULL leaves *value as it is. */
bool option_number(const char *name, const char *text, uint64_t least, uint64_t most,
                   uint64_t *value, struct message *error);

/* The same for --threads. */
bool option_threads(const char *text, int *threads, struct message *error);

#endif
