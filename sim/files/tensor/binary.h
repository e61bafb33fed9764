/* What .npy and safetensors share: a header that describes packed elements. */
#ifndef TENSOR_BINARY_H
#define TENSOR_BINARY_H

#include "files/tensor/kinds.h"

struct binary {
    FILE *file;
    uint64_t left; /* bytes not yet read */
};

/* What a header claims. */
struct packing {
    char type[32];      /* as the file spells it, for messages */
    char kind;          /* numpy's letter: f, i, u, b, or V for raw bytes */
    int bytes;          /* 1, 2, 4 or 8 */
    int packed_bits;    /* of an element, if several share a byte; 0 otherwise */
    const char *format; /* the format that the type names, or NULL */
    bool big_endian, column_major;
    struct tensor_shape shape;
    uint64_t size; /* the bytes that the file has for the elements */
};

bool binary_open(struct binary *binary, const char *path, struct message *error);

/* Reads a little-endian length of `bytes` bytes and then that much text, for the caller to free. */
char *binary_header(struct binary *binary, int bytes, size_t *length, struct message *error);

/* Reads the elements, which come next in the file. */
bool binary_elements(struct binary *binary, const struct packing *packing,
                     const struct tensor_hints *hints, struct tensor *tensor,
                     struct message *error);

#endif
