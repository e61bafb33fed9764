/* What check does about a failure: shrink it, record it, and ask what the subject does instead. */
#ifndef CHECK_INQUIRY_H
#define CHECK_INQUIRY_H

#include "validate/check/report.h"

struct inquiry {
    struct check *check;
    json_t *report;

    const char *command; /* that checks this subject, with no choice of cases */
    const char *cases;   /* the options that chose them */
    bool has_waves;
    const char *wave; /* NULL: a file in the cache */
    uint64_t seed;

    bool is_arithmetic; /* a case fails alone, so another unit might explain it */
};

/* Reports a hang, a lost result or the like, which ended the check. */
void inquiry_report_fault(struct inquiry *inquiry, const char *message);

/* Reports the commonest kind of wrong result, as small as it will go; of a capture, the first few.
 */
void inquiry_report_results(struct inquiry *inquiry);

/* Sets "behaves_as": a unit that agrees with every failure, or null. */
void inquiry_identify(struct inquiry *inquiry);

#endif
