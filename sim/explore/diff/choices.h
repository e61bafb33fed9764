/* The usual ways in which a GPU kernel differs from one chain along K. */
#ifndef DIFF_CHOICES_H
#define DIFF_CHOICES_H

#include "explore/diff/observed.h"

enum choice_kind {
    CHOICE_ROUND,
    CHOICE_PROMOTE,
    CHOICE_SPLIT_K,
    CHOICE_C_LAST,
    CHOICE_CAST,
    CHOICE_KINDS
};

enum { MOST_CASTS = 32 };

struct cast {
    struct format format; /* without a name for none */
    int round;
};

/* A kernel is one of `sides`, none of which casts, and then one of `casts`. */
struct choices {
    struct side *sides; /* those that change the fewest of the given side's choices come first */
    size_t count;
    struct cast casts[MOST_CASTS]; /* the given one comes first */
    size_t cast_count;
};

/* `rounds` says whether converting the operands changes any. The caller frees `sides`. */
void choices_list(struct choices *choices, const struct side *given, const struct product *product,
                  const struct observed *observed, bool rounds);

bool choice_differs(enum choice_kind kind, const struct side *x, const struct side *y);

/* What the side does in that respect, in words. */
struct phrase choice_text(enum choice_kind kind, const struct side *side);

#endif
