/* A program as a subject. It is run once for each batch: it reads vector rows whose d is ?, and
 * writes them back with d filled in. */
#ifndef ENGINES_COMMAND_H
#define ENGINES_COMMAND_H

#include "engines/subject.h"

/* `command` is split into words at blanks outside quotes; no shell sees it. NULL on failure. */
struct subject *command_subject_open(const char *command, const struct mfmasim_unit *formats,
                                     struct message *error);

#endif
