/* Rows as $readmemh files, with one line for each block, packed as on the ports of our RTL:
 * a.memh, b.memh, c.memh and d.memh, for mfma_unit also last.memh and random.memh, and with scales
 * also scale_a.memh and scale_b.memh. */
#ifndef FILES_MEMH_H
#define FILES_MEMH_H

#include "base/output.h"
#include "files/row.h"

enum { MEMH_DOT_FILES = 4, MEMH_UNIT_FILES = 6, MEMH_FILES = 8 };

extern const char *const memh_names[MEMH_FILES];

/* How many of the files a unit has. */
static inline int memh_count(const struct mfmasim_unit *unit)
{
    if (unit_is_scaled(unit))
        return MEMH_FILES;
    return unit_has_inner(unit) || unit_is_stochastic(unit) ? MEMH_UNIT_FILES : MEMH_DOT_FILES;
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
