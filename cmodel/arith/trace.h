/* A record as the RTL's trace port shows it: 64-bit slots, stage after stage. A family lists
 * its fields once, and that list yields both their values and their layout. */
#ifndef ARITH_TRACE_H
#define ARITH_TRACE_H

#include "arith/record.h"

enum {
    PROMOTION_STAGES = 3,
    MAX_STAGES = 16 + PROMOTION_STAGES, /* pairwise, with 64 products */
    MAX_SLOTS = 6 * MAX_BLOCK + 24,     /* late, with 64 groups */
    SCALAR = -1,                        /* the index of a field that is not an array */
};

enum field_kind { FIELD_SPECIAL, FIELD_EXPONENT, FIELD_NUMBER, FIELD_PATTERN };

struct field {
    const char *name;
    int index;
    enum field_kind kind;
    int slots;
    int lsb; /* a FIELD_NUMBER counts units of 2^lsb, in the record that was laid out */
    int slot;
};

struct stage {
    char name[16];
    int field, fields;
    int slot, slots;
};

struct layout {
    int stages, fields, slots;
    struct stage stage[MAX_STAGES];
    struct field field[MAX_SLOTS];
};

struct trace {
    uint64_t *next;        /* the slot to write */
    struct layout *layout; /* NULL when only the values are wanted */
};

void layout_add_stage(struct layout *layout, const char *name, int number);
void layout_add_field(struct layout *layout, const struct field *field);

/* Starts a stage. A `number` other than SCALAR becomes part of its name. */
SPECIALISED void trace_stage(struct trace *trace, const char *name, int number)
{
    if (trace->layout)
        layout_add_stage(trace->layout, name, number);
}

/* Adds a field and returns its slots, to be filled in. */
SPECIALISED uint64_t *trace_field(struct trace *trace, const char *name, int index,
                                  enum field_kind kind, int slots, int lsb)
{
    if (__builtin_expect(trace->layout != NULL, 0))
        layout_add_field(trace->layout, &(struct field){name, index, kind, slots, lsb, 0});
    trace->next += slots;
    return trace->next - slots;
}

SPECIALISED void trace_exp(struct trace *trace, const char *name, int index, int64_t exp)
{
    *trace_field(trace, name, index, FIELD_EXPONENT, 1, 0) = (uint64_t)exp;
}

SPECIALISED void trace_number(struct trace *trace, const char *name, int index, int64_t value,
                              int lsb)
{
    *trace_field(trace, name, index, FIELD_NUMBER, 1, lsb) = (uint64_t)value;
}

SPECIALISED void trace_sum(struct trace *trace, const char *name, int index, int128 value, int lsb)
{
    uint64_t *slot = trace_field(trace, name, index, FIELD_NUMBER, 2, lsb);

    slot[0] = (uint64_t)value;
    slot[1] = (uint64_t)((uint128)value >> 64);
}

/* Starts a stage whose other fields count only while `special` is FINITE. */
SPECIALISED void trace_guarded_stage(struct trace *trace, const char *name, unsigned special)
{
    trace_stage(trace, name, SCALAR);
    *trace_field(trace, "special", SCALAR, FIELD_SPECIAL, 1, 0) = special;
}

/* The fields product[] and product_exp[]. */
SPECIALISED void trace_products(struct trace *trace, const struct term *products, int count)
{
    for (int i = 0; i < count; i++)
        trace_number(trace, "product", i, term_signed(&products[i]), term_lsb(&products[i]));
    for (int i = 0; i < count; i++)
        trace_exp(trace, "product_exp", i, products[i].exp * !products[i].special);
}

SPECIALISED void trace_normal(struct trace *trace, const char *stage, unsigned special,
                              const struct normal *normal)
{
    trace_guarded_stage(trace, stage, special);
    trace_exp(trace, "exp", SCALAR, normal->exp);
    trace_number(trace, "sig", SCALAR, with_sign(normal->sig, normal->negative),
                 normal->exp - normal->frac);
}

/* The stages normalise and round, with which most pipelines end. */
SPECIALISED void trace_rounding(struct trace *trace, const struct record *record)
{
    trace_normal(trace, "normalise", record->special, &record->normal);
    trace_stage(trace, "round", SCALAR);
}

/* What follows a block's own stages in a unit with an inner accumulator. */
void trace_promotion(struct trace *trace, const struct mfmasim_unit *unit,
                     const struct record *record, const struct promotion *promotion);

#endif
