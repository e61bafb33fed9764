/* Sentences on where an error came from. It is exactly the sum of what the steps changed. */
#ifndef EXPLAIN_ACCOUNT_H
#define EXPLAIN_ACCOUNT_H

#include "teach/explain/explanation.h"

struct account {
    char text[1280];
};

struct account account_of_error(const struct explanation *explanation);

/* Where two explanations of the same values part: at the first change that they do not share.
 * steps[] gets that step's number in each, or 0 where one changes nothing more. */
struct account account_of_parting(const struct explanation *first, const struct explanation *second,
                                  int steps[2]);

#endif
