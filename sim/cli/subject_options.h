/* What check and probe share: the options that name a design, a board or a command. */
#ifndef CLI_SUBJECT_OPTIONS_H
#define CLI_SUBJECT_OPTIONS_H

#include "cli/command.h"
#include "validate/values.h"

/* Start from all zeros, and call subject_options_free. */
struct subject_options {
    char **dut, **ports, **ties, **includes, **libraries, **defines, **parameters, **warnings;
    char *top, *flags, *latency, *tile, *serial, *baud, *command, *values;
    int one_at_a_time;
    struct strings files; /* of --dut, and those that follow it */
    const char **flag_words;
};

#define SUBJECT_OPTIONS(options)                                                                   \
    LIST_OPTION("dut", '\0', &(options).dut, "FILE...",                                            \
                "a design's Verilog or VHDL files, or .f lists"),                                  \
        VALUE_OPTION("top", &(options).top, "NAME", "its top module (default: find it)"),          \
        LIST_OPTION(                                                                               \
            "ports", '\0', &(options).ports, "ROLE=PORT,...",                                      \
            "its ports, as x, x[7:0], hi+lo or !x, for the roles clk, rst, rst_n, a, b, c, d, "    \
            "in_valid, in_ready, out_valid, out_ready, clear, first, last and random"),            \
        LIST_OPTION("tie", '\0', &(options).ties, "PORT=N,...", "hold other inputs at a value"),   \
        VALUE_OPTION("latency", &(options).latency, "N",                                           \
                     "clocks from operands to result, without out_valid (default: detect)"),       \
        FLAG_OPTION("one-at-a-time", &(options).one_at_a_time,                                     \
                    "offer a block only after the last one's result"),                             \
        VALUE_OPTION("tile", &(options).tile, "MxNxK",                                             \
                     "a, b, c and d are whole row-major matrices"),                                \
        VALUE_OPTION("values", &(options).values, "V",                                             \
                     "all (default), finite or normal: what the design claims"),                   \
        LIST_OPTION("include", 'I', &(options).includes, "DIR", "a folder of included files"),     \
        LIST_OPTION("library", 'y', &(options).libraries, "DIR",                                   \
                    "a folder with a file for each module"),                                       \
        LIST_OPTION("define", 'D', &(options).defines, "NAME[=TEXT]", "a Verilog macro"),          \
        LIST_OPTION("param", 'G', &(options).parameters, "NAME=VALUE",                             \
                    "a parameter or generic of the top"),                                          \
        LIST_OPTION("warning", 'W', &(options).warnings, "no-RULE",                                \
                    "waive one of Verilator's warnings"),                                          \
        VALUE_OPTION("flags", &(options).flags, "TEXT", "more options for Verilator or GHDL"),     \
        VALUE_OPTION("serial", &(options).serial, "DEV", "a board on this serial port"),           \
        VALUE_OPTION("baud", &(options).baud, "N", "its baud rate (default 1000000)"),             \
        VALUE_OPTION("command", &(options).command, "CMD",                                         \
                     "a command that reads rows and fills in their results")

/* The files after the first of `--dut FILE...` arrive as plain arguments: let command_parse take
 * any number, and hand over those from `first` on. Fails if there are some, and no --dut. */
bool subject_options_take_files(struct subject_options *options, const struct strings *arguments,
                                size_t first, struct message *error);

void subject_options_free(struct subject_options *options);

bool subject_options_values(const struct subject_options *options, enum values *values,
                            struct message *error);

/* Opens the one subject that the options name, or returns NULL. If the unit's block is 0, the port
 * widths or the board decide it. The options and the unit must outlast the subject. */
struct subject *subject_open(struct subject_options *options, const struct mfmasim_unit *unit,
                             struct message *error);

/* Whether any is given that only --dut has a use for. */
bool subject_options_describe_design(const struct subject_options *options);

/* The options as a shell would take them, each after a blank; for the caller to free. */
char *subject_options_text(const struct subject_options *options);

#endif
