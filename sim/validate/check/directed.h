/* Labelled rows for each hardware feature and each coverage bin of a unit. */
#ifndef CHECK_DIRECTED_H
#define CHECK_DIRECTED_H

#include "cosim/stimulus/cases.h"
#include "files/row.h"

/* Only a row's operands and label are about the scene's unit. */
bool directed_rows(struct scene *scene, const struct row_sink *sink, struct message *error);

/* Rows of up to `longest` products that fill an accumulator, and so find one that is too narrow. */
bool long_rows(const struct mfmasim_unit *unit, size_t longest, const struct row_sink *sink,
               struct message *error);

#endif
