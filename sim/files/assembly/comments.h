/* What in assembly text is no statement: comments, and blocks of metadata. */
#ifndef ASSEMBLY_COMMENTS_H
#define ASSEMBLY_COMMENTS_H

#include "base/lines.h"

/* Of one file. Start from all zeros. */
struct comments {
    const char *awaited; /* the end of the block that is being skipped */
    bool is_open;        /* a C comment */
    uint64_t since;
};

/* Leaves only the statement in `line`. Returns the line's own comment, without its mark. */
const char *comments_cut(struct comments *comments, char *line, uint64_t number);

bool comments_are_closed(const struct comments *comments, const char *file, struct message *error);

#endif
