/* Rows as $readmemh files: a.memh, b.memh, c.memh and d.memh, with one line for each block, packed
 * as on the ports of mfma_dot. */
#ifndef FILES_MEMH_H
#define FILES_MEMH_H

#include "base/output.h"
#include "files/row.h"

enum { MEMH_FILES = 4 };

struct memh {
    struct output output[MEMH_FILES];
};

bool memh_open(struct memh *memh, const char *folder, struct message *error);

/* Each block gets the C model's result, which is also the c of the row's next block. */
void memh_write(struct memh *memh, const struct row *row);

/* Both accept one that is all zeros. */
bool memh_commit(struct memh *memh, struct message *error);
void memh_discard(struct memh *memh);

#endif
