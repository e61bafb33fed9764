/* What could make two units disagree, and how often each thing happens. */
#ifndef DIFF_EVIDENCE_H
#define DIFF_EVIDENCE_H

#include "explore/diff/side.h"

/* From the narrowest explanation to the broadest: a later cause's switch often cures an earlier
 * cause too. */
enum cause {
    CAUSE_ENCODING,
    CAUSE_FLUSH,
    CAUSE_OVERFLOW,
    CAUSE_TRUNCATION,
    CAUSE_INPUT_ROUNDING,
    CAUSE_CAST,
    CAUSE_LATE_C,
    CAUSE_SPLIT_K,
    CAUSE_PROMOTION,
    CAUSE_ROUND_DOWN,
    CAUSE_ALIGNMENT,
    CAUSE_RESULT_ROUNDING,
    CAUSE_ORDER,
    CAUSES
};

struct cause_words {
    const char *key, *title;
    const char *counted; /* what its count counts */
};

extern const struct cause_words cause_words[CAUSES];

/* Of one side. A count is 0 where the two sides do the very same thing. */
struct evidence_counts {
    uint64_t count[CAUSES];
    bool input_overflow, sum_overflow;
};

void evidence_gather(struct evidence_counts evidence[2], const struct side sides[2],
                     const struct product *sample);

#endif
