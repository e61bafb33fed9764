/* SVG pictures from gnuplot. It works in a folder of the cache, so that no path of the user's
 * enters its language. */
#ifndef BASE_GNUPLOT_H
#define BASE_GNUPLOT_H

#include <stdio.h>

#include "tables/message.h"

/* To be asked before the work that a picture is to show. */
bool gnuplot_available(struct message *error);

/* Writes a script that draws into the file 'product'. */
typedef void script_writer(const void *context, FILE *script);

/* Writes one <svg> element, which is also a whole SVG file. */
bool gnuplot_draw(script_writer *write_script, const void *context, FILE *svg,
                  struct message *error);

#endif
