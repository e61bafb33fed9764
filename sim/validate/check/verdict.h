/* What counts as right, and the ways of being wrong. */
#ifndef CHECK_VERDICT_H
#define CHECK_VERDICT_H

#include "validate/values.h"

struct reference {
    struct mfmasim_unit unit;
    bool exact_nan;     /* otherwise any NaN stands for any other */
    enum values values; /* cases that need others are left out */
};

enum miss { MISS_NONE, MISS_X, MISS_SPECIAL, MISS_ZERO_SIGN, MISS_LAST_PLACE, MISS_FAR, MISSES };

/* A failure's kind is its miss and its values together. */
struct verdict {
    uint64_t expected;
    enum values values;
    enum miss miss;
};

enum { KINDS = MISSES * VALUE_CLASSES };

static inline int kind_of(struct verdict verdict)
{
    return (int)verdict.miss * VALUE_CLASSES + (int)verdict.values;
}

struct phrase kind_text(const struct reference *reference, int kind);

struct verdict reference_judge(const struct reference *reference, const struct query *query);

/* The same where the unit's result is known. */
enum miss miss_of(const struct reference *reference, uint64_t expected, const struct query *query);

#endif
