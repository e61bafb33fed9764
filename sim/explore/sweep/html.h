/* A finished sweep as one page that needs no other file, no script and no network. */
#ifndef SWEEP_HTML_H
#define SWEEP_HTML_H

#include <stdio.h>

#include "explore/sweep/sweep.h"

/* `command` is the one that made the sweep, for the page to show. */
bool html_write(const struct sweep *sweep, const char *command, FILE *page, struct message *error);

#endif
