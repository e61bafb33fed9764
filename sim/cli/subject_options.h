/* What check and probe share: the options that name a design, a board or a command. */
#ifndef CLI_SUBJECT_OPTIONS_H
#define CLI_SUBJECT_OPTIONS_H

#include "cli/command.h"
#include "engines/subject.h"

/* Start from all zeros, and free `files`. */
struct subject_options {
    char **dut, **ports, **ties, **includes, **defines, **parameters;
    char *top, *latency, *serial, *baud, *command;
    struct strings files; /* of --dut, and those that follow it */
};

#define SUBJECT_OPTIONS(options)                                                                   \
    LIST_OPTION("dut", '\0', &(options).dut, "FILE...", "a design's Verilog files, or .f lists"),  \
        VALUE_OPTION("top", &(options).top, "NAME", "its top module (default mfma_dot)"),          \
        LIST_OPTION("ports", '\0', &(options).ports, "ROLE=PORT,...",                              \
                    "its ports, for the roles clk, rst or rst_n, a, b, c, d, in_valid, in_ready, " \
                    "out_valid and out_ready"),                                                    \
        LIST_OPTION("tie", '\0', &(options).ties, "PORT=N,...", "hold other inputs at a value"),   \
        LIST_OPTION("include", 'I', &(options).includes, "DIR", "a folder of included files"),     \
        LIST_OPTION("define", 'D', &(options).defines, "NAME[=TEXT]", "a Verilog macro"),          \
        LIST_OPTION("param", 'G', &(options).parameters, "NAME=VALUE",                             \
                    "a parameter of the top module"),                                              \
        VALUE_OPTION("latency", &(options).latency, "N",                                           \
                     "clocks from operands to result, without out_valid (default: detect)"),       \
        VALUE_OPTION("serial", &(options).serial, "DEV", "a board on this serial port"),           \
        VALUE_OPTION("baud", &(options).baud, "N", "its baud rate (default 1000000)"),             \
        VALUE_OPTION("command", &(options).command, "CMD",                                         \
                     "a command that reads rows and fills in their results")

/* The files after the first of `--dut FILE...` arrive as plain arguments: let command_parse take
 * any number, and hand over those from `first` on. Fails if there are some, and no --dut. */
bool subject_options_take_files(struct subject_options *options, const struct strings *arguments,
                                size_t first, struct message *error);

/* Opens the one subject that the options name, or returns NULL. With a `block` of 0, the port
 * widths or the board decide it. The options must outlast the subject. */
struct subject *subject_open(const struct subject_options *options, const struct format *a,
                             const struct format *b, const struct format *out, int block,
                             struct message *error);

/* Whether any is given that only --dut has a use for. */
bool subject_options_describe_design(const struct subject_options *options);

/* The options as a shell would take them, each after a blank; for the caller to free. */
char *subject_options_text(const struct subject_options *options);

#endif
