/* Capture folders, as in model_validation/ of north-numerical-computing/MATLAB-tensor-core. */
#ifndef FILES_CAPTURE_FOLDER_H
#define FILES_CAPTURE_FOLDER_H

#include "files/row.h"

/* A file named a_GPU_FORMAT.txt stands for the capture in its folder. */
bool is_capture_file(const char *name);

/* Fails if `path` is a b_GPU_FORMAT.txt whose capture would be overlooked, for want of its a file.
 */
bool capture_check_sibling(const char *path, struct message *error);

/* Streams the cases of that file and its siblings to the sink. */
bool capture_folder_read(const char *a_path, const struct row_sink *sink, struct message *error);

#endif
