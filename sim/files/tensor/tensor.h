/* Matrices in users' files: .npy, safetensors, CSV and plain text, and $readmemh. */
#ifndef TENSOR_TENSOR_H
#define TENSOR_TENSOR_H

#include "gemm/gemm.h"

/* Bit patterns of one format, row after row, with element_bytes(&format) bytes each. */
struct tensor {
    size_t rows, cols;
    struct format format;
    void *data;
};

static inline array tensor_array(const struct tensor *tensor)
{
    return (array){tensor->data, (ptrdiff_t)tensor->cols, 1};
}

/* All +0. */
void tensor_create(struct tensor *tensor, const struct format *format, size_t rows, size_t cols);

/* Accepts one that is all zeros. */
void tensor_free(struct tensor *tensor);

/* What a file may not say about itself. */
struct tensor_hints {
    /* The format of raw elements: .npy's V1, V2, f1, u1 and u2, and $readmemh words. NULL if the
     * user gave none. */
    const struct format *format;
    const char *format_option; /* the option that would give it, for messages */
    size_t rows, cols;         /* of a file without a shape; 0 if not known */
    const char *shape_option;
};

/* Reads a matrix as it is stored, without loss: decimal text gives f64. `path` may be
 * "file.safetensors:name". A vector is one row. */
bool tensor_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
                 struct message *error);

/* Makes `to` from `from`, as elements_convert does. */
void tensor_convert(struct tensor *to, const struct tensor *from, const struct format *format,
                    int mode, mfmasim_changes *changes);

void tensor_transpose(struct tensor *tensor);

/* Checks that the name's ending is one that can be written, before any long work. */
bool tensor_can_write(const char *path, struct message *error);

/* As .npy, .csv or .hex, by the name's ending; "-" is CSV on standard output. Whole or not at all.
 */
bool tensor_write(const struct tensor *tensor, const char *path, struct message *error);

#endif
