/* The multiword study's errors as a log-log picture, drawn by gnuplot. */
#ifndef STUDY_PLOT_H
#define STUDY_PLOT_H

#include <stdio.h>

#include "explore/study/multiword.h"

/* Writes SVG: a row of panels for each input format, with AMD on the left and NVIDIA on the right.
 */
bool plot_multiword(const struct multiword *study, FILE *svg, struct message *error);

#endif
