/* Matrices in users' files: .npy, safetensors, CSV and plain text, and $readmemh. */
#ifndef TENSOR_FILE_H
#define TENSOR_FILE_H

#include "files/tensor/kinds.h"

/* Reads a matrix as it is stored, without loss: decimal text gives f64. `path` may be
 * "file.safetensors:name". A vector is one row. */
bool tensor_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
                 struct message *error);

/* Checks that the name's ending is one that can be written, before any long work. */
bool tensor_can_write(const char *path, struct message *error);

/* As .npy, .csv or .hex, by the name's ending; "-" is CSV on standard output. Whole or not at all.
 * Only .npy keeps a `shape` of more than two dimensions. */
bool tensor_write(const struct tensor *tensor, const struct tensor_shape *shape, const char *path,
                  struct message *error);

#endif
