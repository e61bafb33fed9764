/* Code objects: ELF files for an AMD GPU, alone or in one of clang's offload bundles. */
#ifndef ASSEMBLY_OBJECT_H
#define ASSEMBLY_OBJECT_H

#include "tables/message.h"

struct object {
    const char *bytes;
    size_t size;
    struct phrase target; /* such as gfx942 */
};

bool is_object(const char *bytes, size_t size);

/* Narrows `object` from the file's bytes to its code. From a bundle with several targets, `arch`
 * chooses one; it is a name such as cdna3, or NULL. */
bool object_find(struct object *object, const char *arch, struct message *error);

#endif
