/* The kinds of file behind tensor_read and tensor_write. Readers name the file in their messages;
 * writers leave errors in the stream. */
#ifndef TENSOR_KINDS_H
#define TENSOR_KINDS_H

#include <stdio.h>

#include "files/tensor/shape.h"

enum { MOST_ELEMENTS = 1 << 30 };

/* What a file may not say about itself. */
struct tensor_hints {
    /* The format of raw elements: .npy's V1, V2, f1, u1 and u2, and $readmemh words. NULL if the
     * user gave none. */
    const struct format *format;
    const char *format_option; /* the option that would give it, for messages */
    size_t rows, cols;         /* of a file without a shape; 0 if not known */
    const char *shape_option;
    bool scales; /* raw and unsigned bytes are E8M0 */

    /* If not NULL, the file may hold a batch of matrices, and this gets its shape. */
    struct tensor_shape *shape;

    /* If not 0, a smaller matrix is stretched over this many rows, so a lost row is no error. */
    size_t full_rows;
};

bool npy_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
              struct message *error);
void npy_write(const struct tensor *tensor, const struct tensor_shape *shape, FILE *file);

/* `name` may be NULL. */
bool safetensors_read(struct tensor *tensor, const char *path, const char *name,
                      const struct tensor_hints *hints, struct message *error);

bool text_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
               struct message *error);
void text_write(const struct tensor *tensor, FILE *file);

bool hex_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
              struct message *error);
void hex_write(const struct tensor *tensor, FILE *file);

/* One of the formats of format_at. */
static inline struct format format_named(const char *name)
{
    struct format format = {0};

    format_parse(name, &format);
    return format;
}

#endif
