/* Rows as $readmemh files, with one line for each block, packed as on the ports of our RTL:
 * a.memh, b.memh, c.memh and d.memh, and for mfma_unit also last.memh and random.memh. */
#ifndef FILES_MEMH_H
#define FILES_MEMH_H

#include "base/output.h"
#include "files/row.h"

enum { MEMH_FILES = 6 };

extern const char *const memh_names[MEMH_FILES];

/* How many of the files a unit has. */
static inline int memh_count(const struct mfmasim_unit *unit)
{
    return unit_has_inner(unit) || unit_is_stochastic(unit) ? MEMH_FILES : 4;
}

struct memh {
    struct output output[MEMH_FILES];
};

bool memh_open(struct memh *memh, const struct mfmasim_unit *unit, const char *folder,
               struct message *error);

/* Each block gets the C model's result, which is also the c of the row's next block. With an
 * inner accumulator, every line has the row's c, and d is 0 until the row's last block. */
void memh_write(struct memh *memh, const struct row *row);

/* Both accept one that is all zeros. */
bool memh_commit(struct memh *memh, struct message *error);
void memh_discard(struct memh *memh);

#endif
