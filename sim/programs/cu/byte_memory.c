#include "programs/cu/byte_memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/claims.h"
#include "base/memory.h"

bool byte_memory_load(struct byte_memory *memory, const char *path, struct message *error)
{
    const size_t room = memory->size ? memory->size : path ? LARGEST_MEMORY : DEFAULT_MEMORY;
    size_t length = 0, capacity = 0;
    uint8_t *bytes = NULL;
    FILE *file = path ? fopen(path, "rb") : NULL;
    struct stat status;

    if (file && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        (uint64_t)status.st_size > room)
        length = room + 1; /* no need to read it to know */
    while (file && length <= room && !feof(file) && !ferror(file)) {
        bytes = reserve(bytes, &capacity, length + DEFAULT_MEMORY, 1);
        length += fread(bytes + length, 1, DEFAULT_MEMORY, file);
    }

    const bool ok = (!path || claim_input(path, error)) &&
                    (!path || (file && !ferror(file)) ||
                     fail(error, "cannot read %s: %s", path, strerror(errno))) &&
                    (length <= room ||
                     fail(error, "%s is larger than the %zu bytes of --memory-size", path, room));

    if (ok) {
        if (!memory->size)
            memory->size = length > DEFAULT_MEMORY ? length : DEFAULT_MEMORY;
        memory->byte = allocate(memory->size, 1);
        if (bytes)
            memcpy(memory->byte, bytes, length);
    }
    if (file)
        fclose(file);
    free(bytes);
    return ok;
}
