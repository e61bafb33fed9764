/* What the families' steps are made from. Values come from the record. The few that it lacks,
 * because no register holds them, are filled in by dyadic_round and dyadic_add. */
#ifndef EXPLAIN_RECORD_READER_H
#define EXPLAIN_RECORD_READER_H

#include "arith/trace.h"
#include "teach/explain/steps.h"

struct record_reader {
    struct step_list *list;
    const struct mfmasim_unit *unit;
    const struct record *record;
    const char *addend; /* the name of the last term: "c", or "acc" for an inner accumulator */
    int products;       /* of the row in this block; the others only fill it up */
};

struct dyadic dyadic_of_held(const struct held *held); /* NULL is an empty register */

struct quantity read_term(const struct record_reader *in, int i);

void step_take_unless_zero(struct explain_step *step, struct quantity operand);

/* Returns the exact sum of the terms. */
struct dyadic read_all_terms(const struct record_reader *in, struct explain_step *step);

/* Ends a step whose sum is `value`, in units of 2^lsb. */
struct quantity read_sum(const struct record_reader *in, const char *name, int index, int128 value,
                         int lsb, bool notable);

struct quantity quantity_rounded(struct quantity quantity, int lsb, int mode);

/* A whole step, in which a flush, an overflow or saturation replaces a value. */
struct quantity read_replacement(const struct record_reader *in, const char *stage,
                                 struct quantity quantity, int rule, struct dyadic kept);

/* Ends a step by rounding its sum, normalised to `exp`, to the result `packed`. An overflow or a
 * flush comes after the rounding, and gets a step of its own. */
struct quantity read_rounding(const struct record_reader *in, const char *stage,
                              struct quantity sum, int exp, struct dyadic packed, bool notable);

struct quantity read_final_round(const struct record_reader *in, struct quantity total);

/* Begins a step that aligns every stride-th term from `first` to before `end`. */
void read_alignment(const struct record_reader *in, const char *reference, int exp,
                    const int64_t *aligned, int first, int end, int stride);

/* Each appends a block's steps and returns its result, before any saturation. */
struct quantity late_steps(const struct record_reader *in);
struct quantity pairwise_steps(const struct record_reader *in);
struct quantity fixed_steps(const struct record_reader *in);

/* For any family: its checkpoints, what became of the exact sum, and the final rounding. */
struct quantity traced_steps(const struct record_reader *in);

#endif
