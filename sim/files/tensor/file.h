/* The kinds of file behind tensor_read and tensor_write. Readers name the file in their messages;
 * writers leave errors in the stream. */
#ifndef TENSOR_FILE_H
#define TENSOR_FILE_H

#include <stdio.h>

#include "files/tensor/tensor.h"

enum { MOST_ELEMENTS = 1 << 30 };

bool npy_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
              struct message *error);
void npy_write(const struct tensor *tensor, FILE *file);

/* `name` may be NULL. */
bool safetensors_read(struct tensor *tensor, const char *path, const char *name,
                      const struct tensor_hints *hints, struct message *error);

bool text_read(struct tensor *tensor, const char *path, struct message *error);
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
