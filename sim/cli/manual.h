/* A command's part of the man page and of the shell completion, which sim/cli/manual assembles. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "cli/command.h"

/* A subsection, in roff. */
void print_man_section(const struct command *command, const struct poptOption *options);

/* An arm of the `case` in completion.bash.in. */
void print_completion_case(const struct command *command, const struct poptOption *options);

#endif
