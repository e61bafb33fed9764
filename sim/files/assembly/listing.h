/* What llvm-objdump -d prints. */
#ifndef ASSEMBLY_LISTING_H
#define ASSEMBLY_LISTING_H

#include "files/assembly/scan.h"

/* Whether the line stands between instructions: a heading, a symbol or a relocation. */
bool listing_is_remark(const char *text);

/* Fills in the line's address and encoding, if its comment has them. */
void listing_read_comment(struct assembly_line *line, const char *comment);

/* Replaces the scan's instructions by those of LLVM's `listing`, which it changes. Each gets the
 * position of its statement, if the scan has any. */
void listing_adopt(const struct scan *scan, char *listing);

#endif
