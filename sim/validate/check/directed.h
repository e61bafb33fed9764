/* Labelled rows for each hardware feature and each coverage bin of a unit. */
#ifndef CHECK_DIRECTED_H
#define CHECK_DIRECTED_H

#include "cosim/stimulus/cases.h"
#include "files/row.h"

/* Only a row's operands and label are about the scene's unit. */
bool directed_rows(struct scene *scene, const struct row_sink *sink, struct message *error);

#endif
