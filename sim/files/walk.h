/* From a path to its rows. */
#ifndef FILES_WALK_H
#define FILES_WALK_H

#include "files/row.h"

/* `path` is a vector file, "-", or a folder, which is searched in name order for *.vec files and
 * captures. A folder with neither is an error. */
bool walk_rows(const char *path, const struct row_sink *sink, struct message *error);

#endif
