/* Which unit is this? Found from inputs and outputs alone (docs/probe.md). */
#ifndef PROBE_PROBE_H
#define PROBE_PROBE_H

#include "validate/values.h"

enum { PROBE_COUNT = 100000, MAX_FEATURES = 23, MAX_RIVALS = ROUNDINGS - 1 };

struct probe_request {
    struct format a, b, out;

    /* What the subject was meant to be, or NULL. It is tried first, and the answer is named as a
     * variation of its preset. */
    const struct mfmasim_unit *hint;

    /* Rows that the subject has answered already. The answer agrees with these too. */
    const struct query *seen;
    size_t seen_count;

    bool any_nan; /* the key `nan` is not looked for, and `other_nan` is never set */

    enum values values;
    uint64_t seed;
    uint64_t count; /* fresh rows that must agree before a unit is accepted; 0 for PROBE_COUNT */

    const char *doing; /* stands before each candidate on the progress line */
};

/* One trait of the unit, and the rows that show it. */
struct feature {
    const char *name;
    struct phrase finding;
    struct phrase setting; /* "key=value" */

    /* The unit with another value of the key: any other choice, or the next number either way. */
    struct rival {
        struct phrase setting;
        const struct query *row; /* the unit gets it right, and the rival does not; NULL if none */
        uint64_t d;              /* what the rival makes of it */
    } rivals[MAX_RIVALS];
    size_t rival_count;
};

struct probe_result {
    bool found;
    struct mfmasim_unit unit; /* if none was found, the nearest miss */
    struct feature features[MAX_FEATURES];
    size_t feature_count;

    /* A unit was found, but no value of the key `nan` gives the bits of all the subject's NaNs. */
    bool other_nan;

    /* If none was found, or with `other_nan`: a row that the subject answered with `d`, and `unit`
     * with `unit_d`. */
    struct query counterexample;
    uint64_t unit_d;

    uint64_t rows;         /* asked in all */
    struct ledger *ledger; /* owns the patterns of the rows above */
};

/* False if no unit has these formats. */
bool probe_takes(const struct probe_request *request, struct message *error);

/* False if the formats are illegal or the subject could not be asked; finding no unit is not an
 * error. Call probe_result_free() either way. */
bool probe_identify(struct subject *subject, const struct probe_request *request,
                    struct probe_result *result, struct message *error);

void probe_result_free(struct probe_result *result);

#endif
