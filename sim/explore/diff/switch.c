#include "explore/diff/switch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* One side, with what its switch has to know. */
struct change {
    struct side *side;
    const struct mfmasim_unit *other;
    char *text;
    size_t size;
};

static void note(const struct change *change, const char *words)
{
    append_text(change->text, change->size, "%s%s", *change->text ? "," : "", words);
}

/* A variation that the unit or its promotion does not allow, or already is, changes nothing. */
static void vary_from(const struct change *change, const char *base, const char *settings)
{
    char name[2 * UNIT_NAME_SIZE];
    struct mfmasim_unit unit;
    struct message unused;

    snprintf(name, sizeof name, "%s,%s", base, settings);
    if (unit_parse(name, &unit, &unused) && change->side->plan.promote % gemm_step(&unit) == 0 &&
        strcmp(unit.name, change->side->plan.unit.name) != 0) {
        change->side->plan.unit = unit;
        note(change, settings);
    }
}

static void vary(const struct change *change, const char *settings)
{
    vary_from(change, change->side->plan.unit.name, settings);
}

/* The same precision, with the range of f32. */
static void widen(const struct change *change, const char *key, const struct format *format)
{
    if (format->exp_bits < 8)
        vary(change, phrase_of("%s=ieee-e8m%d", key, format->frac_bits).text);
}

static void widen_inputs(const struct change *change)
{
    vary(change, "widen=0");
    widen(change, "a", &change->side->plan.unit.a);
    widen(change, "b", &change->side->plan.unit.b);
}

static void widen_result(const struct change *change)
{
    const struct format *other = &change->other->out;

    if (other->frac_bits > change->side->plan.unit.out.frac_bits)
        vary(change, phrase_of("out=%s", other->frac_bits > 40 ? "ieee-e8m40" : other->name).text);
}

/* Keeps the formats and the final rounding, and adds each block exactly. Family exact takes no
 * scales, so for those the widest alignment stands in. */
static void share_order(const struct change *change)
{
    const struct mfmasim_unit *unit = &change->side->plan.unit;
    const struct phrase out_bits =
        unit->out_bits == UNSET ? phrase_of("none") : phrase_of("%d", unit->out_bits);
    const int block = min_int(unit->block, change->other->block);
    char base[UNIT_NAME_SIZE];

    snprintf(base, sizeof base,
             "%s,a=%s,b=%s,out=%s,round=%s,out_bits=%s,flush=%d,saturate=%d,order=rising,"
             "promote=none",
             unit->preset->name, unit->a.name, unit->b.name, unit->out.name,
             rounding_names[unit->round], out_bits.text, unit->flush, unit->saturate);
    vary_from(change, base,
              unit_is_scaled(unit) ? phrase_of("family=fused,align_bits=56,block=%d,scale_block=%d",
                                               block, unit->scale_block)
                                         .text
                                   : phrase_of("family=exact,block=%d", block).text);
}

int sum_headroom(const struct product *product, const struct format *out)
{
    long double largest = 0;

    for (size_t i = 0; i < product_size(product); i++) {
        const long double terms =
            product->row_norm[i / product->n] * product->col_norm[i % product->n];

        largest = fmaxl(largest, fmaxl(terms, fabsl(product->exact[i])));
    }
    return largest > 0 ? format_max_exp(out) - 1 - ilogbl(largest) : 0;
}

/* No `out` but f64 has more range than f32, so beyond that the operands have to shrink. */
static void stop_overflow(const struct change *change, const struct evidence_counts *evidence,
                          const struct product *sample)
{
    struct side *side = change->side;

    if (evidence->input_overflow)
        widen_inputs(change);
    if (!evidence->sum_overflow)
        return;
    vary(change, "saturate=0");
    vary(change, "acc_msb=none");
    widen(change, "out", &side->plan.unit.out);
    if (side->plan.unit.acc != UNSET) {
        const struct format acc = key_format(side->plan.unit.acc);

        widen(change, "acc", &acc);
    }

    const int room = sum_headroom(sample, &side->plan.unit.out);

    if (room < 0 && side->plan.unit.family != FAMILY_INTEGER) {
        side->shift[0] = room / 2;
        side->shift[1] = room - room / 2;
        note(change, phrase_of("operands scaled by 2^%d", room).text);
    }
}

static void switch_side(enum cause cause, const struct change *change,
                        const struct evidence_counts *evidence, const struct product *sample)
{
    switch (cause) {
    case CAUSE_ENCODING:
        if (change->side->same_bytes && side_can_misread(change->side, sample))
            note(change, "converted by value");
        change->side->same_bytes = false;
        widen_inputs(change);
        break;
    case CAUSE_FLUSH:
        vary(change, "flush=0");
        break;
    case CAUSE_OVERFLOW:
        stop_overflow(change, evidence, sample);
        break;
    case CAUSE_TRUNCATION:
        vary(change, "a=f32,b=f32");
        break;
    case CAUSE_INPUT_ROUNDING:
        vary(change, "widen=0");
        if (!change->side->plan.unit.a.pad_bits) /* xf32 receives f32; the rest is truncation */
            vary(change, "a=f32,b=f32");
        else if (change->side->round)
            note(change, "no --input-round");
        change->side->round = NULL;
        break;
    case CAUSE_CAST:
        change->side->plan.cast.name[0] = '\0';
        note(change, "no --cast");
        break;
    case CAUSE_LATE_C:
        change->side->plan.c_last = false;
        note(change, "no --c-last");
        break;
    case CAUSE_SPLIT_K:
        change->side->plan.split_k = 1;
        note(change, "no --split-k");
        break;
    case CAUSE_PROMOTION:
        change->side->plan.promote = 0;
        note(change, "no --promote");
        break;
    case CAUSE_ROUND_DOWN:
        vary(change, "merge_round=rne");
        break;
    case CAUSE_ALIGNMENT:
        vary(change, "align_bits=56");
        vary(change, "sum_bits=56,c_bits=56,norm_bits=56");
        vary(change, "merge_bits=none");
        vary(change, "c_cutoff=none");
        vary(change, "out_bits=none");
        vary(change, "acc_lsb=none");
        break;
    case CAUSE_RESULT_ROUNDING:
        vary(change, "round=rne");
        vary(change, "promote_round=rne");
        if (unit_inner(&change->side->plan.unit).out.frac_bits <
            change->side->plan.unit.out.frac_bits)
            vary(change, "acc=none");
        widen_result(change);
        break;
    default:
        share_order(change);
    }
}

void switch_off(enum cause cause, struct side sides[2], const struct evidence_counts evidence[2],
                const struct product *sample, struct switched *switched)
{
    *switched = (struct switched){0};
    for (int s = 0; s < 2; s++) {
        const struct change change = {&sides[s], &sides[!s].plan.unit, switched->text[s],
                                      sizeof switched->text[s]};

        /* These two are differences between the sides, so both have to move. */
        if (evidence[s].count[cause] || cause == CAUSE_ENCODING || cause == CAUSE_ORDER)
            switch_side(cause, &change, &evidence[s], sample);

        /* Scales and promotion work on an f32 sum, and no wider one. */
        if ((sides[s].plan.promote || side_scales_around(&sides[s], sample)) &&
            format_width(&sides[s].plan.unit.out) > 32)
            vary(&change, "out=f32");

        /* No variation can widen the other side's inputs to f64, so this side comes down. */
        if (cause == CAUSE_INPUT_ROUNDING && format_width(&sides[s].plan.unit.a) == 64) {
            sides[s].through = f32_format;
            note(&change, "inputs rounded to f32");
        }
    }
}
