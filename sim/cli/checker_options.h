/* What replay and cosim share: their options, and how their reports end. */
#ifndef CLI_CHECKER_OPTIONS_H
#define CLI_CHECKER_OPTIONS_H

#include "cli/command.h"
#include "cosim/checker.h"

struct checker_options {
    char *seed, *threads, *rtl, *wave, *show;
    char *backend; /* of ENGINE_SYSTEMC */
    int as_json;
};

#define CHECKER_OPTIONS(options)                                                                   \
    VALUE_OPTION("seed", &(options).seed, "S", "seed of all that is random (default 1)"),          \
        VALUE_OPTION("wave", &(options).wave, "F",                                                 \
                     "record the first unit to F.fst or F.vcd, with a GTKWave save file"),         \
        VALUE_OPTION("rtl", &(options).rtl, "DIR",                                                 \
                     "use the RTL that DIR/files.f lists, not the built-in one"),                  \
        VALUE_OPTION("threads", &(options).threads, "N", "threads (default: one a core)"),         \
        VALUE_OPTION("show", &(options).show, "N", "failures to show in full (default 10)"),       \
        FLAG_OPTION("json", &(options).as_json, "report as JSON")

/* Opens a checker that is all zeros but for its engine. Finish it even after a failure. */
bool checker_start(struct checker *checker, const struct checker_options *options,
                   struct message *error);

/* Closes the checker. If all went `ok`, prints the totals, which under --json join the rest of the
 * report. Releases that, and returns the exit status. */
int checker_finish(struct checker *checker, bool ok, json_t *report, bool as_json,
                   struct message *error);

#endif
