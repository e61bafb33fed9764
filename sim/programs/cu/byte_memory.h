/* Global memory, or the LDS. */
#ifndef CU_BYTE_MEMORY_H
#define CU_BYTE_MEMORY_H

#include <stdint.h>

#include "tables/message.h"

enum { DEFAULT_MEMORY = 1 << 20, LARGEST_MEMORY = 1 << 30 };

struct byte_memory {
    uint8_t *byte;
    uint64_t size;
};

/* Allocates `size` bytes: those of the file, unless `path` is NULL, then zeros. A size of 0 becomes
 * the default, or the file's if that is larger. */
bool byte_memory_load(struct byte_memory *memory, const char *path, struct message *error);

#endif
