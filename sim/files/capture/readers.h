/* The kinds of file that a capture comes in. */
#ifndef CAPTURE_READERS_H
#define CAPTURE_READERS_H

#include "base/lines.h"
#include "files/capture/samples.h"

/* samples->wiring has its shape, and what --map says. Free the samples even on failure. */
bool samples_read(struct samples *samples, const char *path, struct message *error);

bool samples_read_csv(struct samples *samples, struct lines *lines, struct message *error);
bool samples_read_vcd(struct samples *samples, struct lines *lines, struct message *error);

#endif
