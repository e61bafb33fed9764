/* The record of a run of several waves, as a picture and as a waveform. */
#ifndef TIMELINE_TIMELINE_H
#define TIMELINE_TIMELINE_H

#include <stdio.h>

#include "programs/cu/schedule.h"
#include "tables/message.h"

/* A lane for each wave, grouped by SIMD. Its size has a bound, however long the run. */
bool timeline_svg(const struct schedule *schedule, FILE *file, struct message *error);

/* Writes a VCD, whose name must end in .vcd, and the GTKWave save file beside it. */
bool timeline_wave(const struct schedule *schedule, const char *path, struct message *error);

#endif
