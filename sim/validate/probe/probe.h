/* Which unit is this? Found from inputs and outputs alone (docs/validate.md).
 *
 * The method:
 *
 * 1. Feature tests. Directed rows try subnormals, ties at every length of result, a small term
 *    at every depth beside two that cancel (in four orders, which show the alignment, the groups
 *    and when `c` joins), every block boundary, and overflow. 1,200 random rows follow, most of
 *    a few terms.
 * 2. Fit. From the preset that misses fewest rows, a local search changes one key at a time in
 *    each family, and jumps when that stalls. The tests are read through the C model and not one
 *    by one, because one key can hide another: with `align_bits=3`, no simple tie reaches the
 *    final rounding.
 * 3. Name. Keys go back to a preset's values wherever no row objects, and the preset that leaves
 *    the fewest wins.
 * 4. Challenge. For the other values of each key, the two models look for rows on which they
 *    differ, and the subject is asked those. Then come `--count` fresh rows aimed at the
 *    candidate: half from `gen`'s corner cases, half of a few terms near its ties and its last
 *    kept bits.
 * 5. A row that contradicts the candidate sends it back to step 2. Every row is kept, and a unit
 *    is reported only if it gets all of them right. So far, any NaN stands for any other.
 * 6. NaN. The key `nan` takes the pattern that the subject gives most often, and the unit is
 *    named again. If some NaNs have other bits, as when a design passes payloads on, the unit
 *    still stands. The feature `NaN results` then says so, and shows one such row.
 *
 * When a design fails, `check` runs the same probe, starting from the intended unit and the rows
 * that failed, with an eighth of the search effort. There the bits of a NaN count only with
 * `--exact-nan`.
 *
 * The report:
 *
 * - `unit`: the name, or null
 * - `nearest`: null, or the nearest miss: its `unit`, a `counterexample` row, and its own `d`
 *   for that row
 * - `features`: each with `name`, `finding`, `setting` and `rivals`; a rival has `setting`,
 *   `row` and `d`, the last two null if no row rules it out
 * - `rows`, `fresh_rows`: the rows asked in all, and those drawn after the last fit */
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
