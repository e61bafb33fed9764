/* Data-parallel primitives: a vector instruction takes its first source from another lane. */
#ifndef CU_DPP_H
#define CU_DPP_H

#include "tables/isa.h"

enum dpp_pattern {
    DPP_NONE,
    DPP_QUAD_PERM,
    DPP_ROW_SHL,
    DPP_ROW_SHR,
    DPP_ROW_ROR,
    DPP_ROW_MIRROR,
    DPP_ROW_HALF_MIRROR,
    DPP_ROW_BCAST,
};

/* All zeros is no DPP. */
struct dpp {
    enum dpp_pattern pattern;
    int amount;              /* quad_perm has two bits a lane */
    int rows_off, banks_off; /* the masks' complements */
    bool bound_ctrl;         /* a lane without a source reads 0; otherwise it is not written */
};

/* Takes one modifier, such as row_shr:1; may change `word`. */
bool dpp_read_modifier(struct dpp *dpp, char *word, struct message *error);

/* -1 if the lane has no source. */
int dpp_source_lane(const struct dpp *dpp, int lane);

bool dpp_writes_lane(const struct dpp *dpp, int lane);

#endif
