/* One pass over assembly text. It gathers the instructions as they are written, and a copy of the
 * text for LLVM, in case that is needed. */
#ifndef ASSEMBLY_SCAN_H
#define ASSEMBLY_SCAN_H

#include <jansson.h>

#include "base/lines.h"
#include "base/memory.h"
#include "files/assembly/assembly.h"

enum { DEEPEST_INCLUDE = 16, MOST_INCLUDES = 4096 };

/* Statement n, from 1, takes lines 2n - 1 and 2n of the copy. The first of those makes LLVM leave a
 * relocation with the value n at the statement's code, by which a disassembly finds its source. */
struct statement_origin {
    struct position at;
    size_t line; /* its index in the assembly, or NOWHERE for a directive */
};

/* Start from all zeros but for the first two. */
struct scan {
    struct assembly *assembly;
    const struct assembly_request *request;

    char target[32]; /* such as gfx942; empty if the file names none */
    struct position target_at;
    struct message obstacle; /* the first reason why the file is not plain, or empty */
    struct position astray;  /* of a matrix instruction in a section of data; or all zeros */

    struct text_stream copy;
    struct statement_origin *origin;
    size_t origins, origin_capacity;

    json_t *symbols;        /* those defined so far, as keys */
    int conditions, macros; /* that are open */
    bool in_data, has_ended;
};

/* Reads to the end, and closes `lines`. */
bool scan_text(struct scan *scan, struct lines *lines, struct message *error);

void scan_free(struct scan *scan);

#endif
