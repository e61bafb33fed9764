/* Replays the matrix instructions of a run on a core in lockstep (docs/waves.md).
 *
 * With `--engine lockstep`, every matrix instruction runs twice more on the RTL core, in
 * lockstep with the cycle model. First it runs alone on its wave's operands, and must give the
 * wave's result. Then each SIMD's instructions are offered as far apart as they issued, and must
 * not have to wait. The core has one wave's registers, so it may wait where an operand has the
 * same register numbers as the other wave's last results; the report counts the clocks that were
 * confirmed. A mismatch gives status 1. */
#ifndef CU_MATRIX_REPLAY_H
#define CU_MATRIX_REPLAY_H

#include "cosim/rig.h"
#include "programs/cu/compute_unit.h"

struct replayed {
    const struct wave_statement *statement;
    uint64_t clock;
    int wave;
};

/* Start from zeros but for the first two. The rig has both sides. */
struct matrix_replay {
    struct rig *rig;
    uint32_t mode;

    struct replayed *issued;
    size_t count, capacity;
    size_t timed; /* those whose clock the RTL has confirmed */
};

/* Runs one matrix instruction on its wave's operands. False if D is not the wave's. */
bool replay_result(struct matrix_replay *replay, const struct cu_event *event,
                   struct message *mismatch);

/* Offers a SIMD's instructions again, as far apart as they issued. False if one has to wait. */
bool replay_timing(struct matrix_replay *replay, int simd, struct message *mismatch);

#endif
