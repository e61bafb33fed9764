#include "cosim/stimulus/bins.h"

/* clang-format off */
const char *const bin_names[BINS] = {
    "subnormal input", "subnormal c", "truncated input", "NaN input", "infinite input",
    "infinity times zero", "product overflow", "alignment loss", "shifted out", "merge loss",
    "c cutoff", "inexact", "tie", "rounding carry", "overflow", "subnormal result", "underflow",
    "saturated",
    "opposite infinities", "cancellation", "total cancellation", "maximum carry", "distant term",
    "plus zero", "minus zero", "huge cancellation", "empty group", "group cut",
    "back to back", "gap", "stall", "reset in flight", "chained",
    "smallest scale", "largest scale", "NaN scale",
};
/* clang-format on */

/* How far above the terms' common exponent their sum's leading bit can get. */
static int carry_reach(const struct mfmasim_unit *unit)
{
    const int frac = unit->a.frac_bits + unit->b.frac_bits;
    const uint128 product =
        (uint128)low_bits(unit->a.frac_bits + 1) * low_bits(unit->b.frac_bits + 1);
    const uint128 c = ((uint128)2 << frac) - 1;

    return leading_bit(product * (unsigned)unit->block + c) - frac;
}

static uint64_t integer_bins(const struct mfmasim_unit *unit, const struct record *record)
{
    const int64_t products = record->integer - term_signed(&record->term[unit->block]);
    const int64_t largest = INT64_C(1) << (unit->a.frac_bits + unit->b.frac_bits);

    return bin_if(products == largest * unit->block, BIN_MAXIMUM_CARRY) |
           bin_if(record->result == 0, BIN_PLUS_ZERO);
}

static uint64_t merge_bins(const struct mfmasim_unit *unit, const struct late_record *late)
{
    uint64_t bins = 0;

    for (int group = 0; group < unit->groups && late->sum_exp != NO_EXP; group++) {
        const int cut =
            late->sum_exp - late->group_exp[group] + unit->align_bits - unit_merge_bits(unit);
        const uint128 below = ((uint128)1 << min_int(max_int(cut, 0), 127)) - 1;

        bins |= bin_if(late->group_exp[group] == NO_EXP, BIN_EMPTY_GROUP) |
                bin_if(((uint128)late->group_sum[group] & below) != 0, BIN_GROUP_CUT);
    }
    return bins;
}

/* Of the terms that are not zero. */
struct spread {
    int top_exp;
    int highest, lowest; /* leading bits */
    unsigned signs;      /* 1 if some are positive, plus 2 if some are negative */
};

/* Zeros come at random, so masks keep them out, and no branch does. */
SPECIALISED struct spread spread_of(const struct term *terms, int count, bool wide)
{
    struct spread spread = {NO_EXP, NO_EXP, -NO_EXP, 0};

    for (const struct term *term = terms; term < terms + count; term++) {
        const uint128 sig = wide ? term->sig : (uint64_t)term->sig;
        const int zero = -(sig == 0), banished = zero & NO_EXP;
        const int lead = term_lsb(term) + leading_bit(sig | 1);

        spread.top_exp = max_int(spread.top_exp, term->exp + banished);
        spread.highest = max_int(spread.highest, lead + banished);
        spread.lowest = min_int(spread.lowest, lead - banished);
        spread.signs |= (1U + term->negative) & ~(unsigned)zero;
    }
    return spread;
}

static uint64_t finite_bins(const struct mfmasim_unit *unit, const struct record *record)
{
    const struct spread spread = unit->a.frac_bits + unit->b.frac_bits + 2 > 64
                                     ? spread_of(record->term, unit->block + 1, true)
                                     : spread_of(record->term, unit->block + 1, false);
    const int top_exp = spread.top_exp, highest = spread.highest, lowest = spread.lowest;
    const bool zero = record->normal.sig == 0, mixed = spread.signs == 3;
    const int exp = record->normal.exp, min_exp = format_min_exp(&unit->out);
    const int carried_exp = top_exp + carry_reach(unit);
    const bool huge = unit_is_scaled(unit) && highest > format_max_exp(&unit->out);

    return (unit->family == FAMILY_LATE && unit_merges(unit) ? merge_bins(unit, &record->late)
                                                             : 0) |
           bin_if(huge && !(record->events & EVENT_OVERFLOW), BIN_HUGE_CANCELLATION) |
           bin_if(mixed & !zero & (exp <= highest - 4), BIN_CANCELLATION) |
           bin_if(mixed & zero, BIN_TOTAL_CANCELLATION) |
           bin_if(!zero & (exp == carried_exp) & (exp > min_exp), BIN_MAXIMUM_CARRY) |
           bin_if(lowest < exp - unit_out_bits(unit) - 2, BIN_DISTANT_TERM) |
           bin_if(record->result == 0, BIN_PLUS_ZERO) |
           bin_if(record->result == unit->out.sign_bit, BIN_MINUS_ZERO);
}

uint64_t bins_of(const struct mfmasim_unit *unit, const struct record *record)
{
    const bool other_cause = record->events & (EVENT_NAN_INPUT | EVENT_INFINITY_TIMES_ZERO);

    if (unit->out.kind == FORMAT_INTEGER)
        return record->events | integer_bins(unit, record);
    if (!record->special)
        return record->events | (unit->family == FAMILY_FIXED ? 0 : finite_bins(unit, record));
    return record->events |
           bin_if(record->special == NOT_A_NUMBER && !other_cause, BIN_OPPOSITE_INFINITIES);
}

uint64_t bins_of_entry(const struct mfmasim_pipeline *pipeline)
{
    const struct record *record = &pipeline->ring[pipeline->head];
    const struct row_tag *tag = &pipeline->tag[pipeline->head];

    if (!pipeline->has_inner)
        return bins_of(&pipeline->unit, record);
    return bins_of(&pipeline->chain[tag->row].inner, record) | tag->promotion.events |
           bin_if(tag->ends_run && tag->promotion.result == 0, BIN_PLUS_ZERO);
}

uint64_t bins_of_scales(struct scales scales)
{
    const uint8_t a = scale_at(scales.a, 0), b = scale_at(scales.b, 0);

    return bin_if(a == 0 || b == 0, BIN_SMALLEST_SCALE) |
           bin_if(a == SCALE_NAN - 1 || b == SCALE_NAN - 1, BIN_LARGEST_SCALE) |
           bin_if(a == SCALE_NAN || b == SCALE_NAN, BIN_NAN_SCALE);
}

/* How far the scales can move an exponent either way. */
static int scale_reach(const struct mfmasim_unit *unit)
{
    return unit_is_scaled(unit) ? 2 * SCALE_ONE : 0;
}

/* Widening leaves a subnormal only below the normal numbers of f16. */
static bool stays_subnormal(const struct mfmasim_unit *unit, const struct format *format)
{
    return format_min_lsb(format) < format_min_exp(unit_factor_format(unit, format));
}

static bool can_overflow(const struct mfmasim_unit *unit, int product_lead)
{
    const int bits = unit_out_bits(unit);
    const bool outward = unit->round == ROUND_RD || unit->round == ROUND_RU;
    const bool nearest =
        unit->round == ROUND_RNE || unit->round == ROUND_RNA || unit->round == ROUND_SR;
    const int sum_lead = product_lead + leading_bit((unsigned)unit->block);

    return outward || (nearest && bits < unit->out.frac_bits) ||
           sum_lead >= format_max_exp(&unit->out) - bits - nearest;
}

/* Into the next binade, which rounding to odd never does. */
static bool can_round_up(int mode)
{
    return mode != ROUND_RZ && mode != ROUND_RO;
}

static uint64_t reachable_by_floats(const struct mfmasim_unit *unit)
{
    const struct format *a = &unit->a, *b = &unit->b, *out = &unit->out;
    const bool late = unit->family == FAMILY_LATE, fused = unit->family == FAMILY_FUSED;
    const int product_lead = format_max_exp(a) + format_max_exp(b) + 1 + scale_reach(unit);
    const int product_lsb = format_min_lsb(a) + format_min_lsb(b) - scale_reach(unit);
    const int span = product_lead - 1 - product_lsb - 2 * scale_reach(unit); /* within one block */
    const int min_exp = format_min_exp(out);
    const int c_lsb =
        min_exp - (fused ? min_int(unit->align_bits, out->frac_bits) : out->frac_bits);

    const bool infinite_factor = a->kind == FORMAT_IEEE || b->kind == FORMAT_IEEE;
    const bool huge_product = product_lead > format_max_exp(out);
    const bool infinite_product =
        huge_product && !unit_is_scaled(unit) && (late || unit->family == FAMILY_PAIRWISE);
    const bool underflows = min_int(product_lsb, c_lsb) < min_exp - unit_out_bits(unit);
    const bool subnormal_result = !unit->flush || product_lsb < min_exp;
    const bool narrow = fused || (late && span > unit->align_bits);
    const bool grouped = late && unit->groups > 1;
    const bool cuts =
        late && unit_merge_bits(unit) < (grouped ? span : min_int(span, unit->align_bits));

    return event_if(stays_subnormal(unit, a) || stays_subnormal(unit, b), EVENT_SUBNORMAL_INPUT) |
           bin_if(grouped, BIN_EMPTY_GROUP) | bin_if(cuts, BIN_GROUP_CUT) |
           bin_if(unit_is_scaled(unit) && unit->block > 1, BIN_HUGE_CANCELLATION) |
           EVENT_SUBNORMAL_C | EVENT_NAN_INPUT | EVENT_INFINITE_INPUT | EVENT_INEXACT | EVENT_TIE |
           event_if(a->pad_bits || b->pad_bits, EVENT_TRUNCATED_INPUT) |
           event_if(infinite_factor, EVENT_INFINITY_TIMES_ZERO) |
           event_if(late && infinite_product, EVENT_PRODUCT_OVERFLOW) |
           event_if(narrow, EVENT_ALIGN_LOSS) | event_if(narrow, EVENT_SHIFTED_OUT) |
           event_if(late, EVENT_MERGE_LOSS) | event_if(unit->c_cutoff != UNSET, EVENT_C_CUTOFF) |
           event_if(can_round_up(unit->round), EVENT_ROUND_CARRY) |
           event_if(can_overflow(unit, product_lead), EVENT_OVERFLOW) |
           event_if(subnormal_result, EVENT_SUBNORMAL_RESULT) |
           event_if(underflows, EVENT_UNDERFLOW) |
           bin_if(infinite_factor || infinite_product, BIN_OPPOSITE_INFINITIES) |
           bin_if(true, BIN_CANCELLATION) | bin_if(true, BIN_TOTAL_CANCELLATION) |
           bin_if(true, BIN_DISTANT_TERM) | bin_if(!late && (!fused || underflows), BIN_MINUS_ZERO);
}

/* A register overflows, as far as this goes, if one block can make it. */
static uint64_t reachable_by_register(const struct mfmasim_unit *unit)
{
    const struct format *a = &unit->a, *b = &unit->b;
    const struct bit_span span = unit_register(unit);
    const bool overflows = format_max_exp(a) + format_max_exp(b) + scale_reach(unit) +
                               leading_bit((unsigned)unit->block) >=
                           span.msb;
    const bool narrow = format_min_lsb(a) + format_min_lsb(b) - scale_reach(unit) < span.lsb;
    const uint64_t of_operands = EVENT_SUBNORMAL_INPUT | EVENT_SUBNORMAL_C | EVENT_NAN_INPUT |
                                 EVENT_INFINITE_INPUT | EVENT_TRUNCATED_INPUT |
                                 EVENT_INFINITY_TIMES_ZERO |
                                 bin_if(unit->block > 1, BIN_OPPOSITE_INFINITIES);

    return (reachable_by_floats(unit) & of_operands) | EVENT_INEXACT | EVENT_TIE |
           event_if(narrow, EVENT_ALIGN_LOSS) | event_if(narrow, EVENT_SHIFTED_OUT) |
           event_if(overflows, EVENT_OVERFLOW) |
           event_if(overflows && unit->acc_clamp, EVENT_SATURATED);
}

uint64_t bins_reachable(const struct mfmasim_unit *unit)
{
    const struct mfmasim_unit inner = unit_inner(unit);
    const uint64_t traffic =
        low_bits(unit_is_scaled(unit) ? BINS : BIN_SMALLEST_SCALE) & ~low_bits(ARITHMETIC_BINS);

    if (unit->family == FAMILY_FIXED)
        return traffic | bin_if(true, BIN_PLUS_ZERO) | reachable_by_register(unit);
    return traffic | bin_if(true, BIN_MAXIMUM_CARRY) | bin_if(true, BIN_PLUS_ZERO) |
           event_if(unit->saturate, EVENT_SATURATED) |
           event_if(unit_has_inner(unit) && can_round_up(unit->promote_round), EVENT_ROUND_CARRY) |
           (unit->out.kind == FORMAT_INTEGER ? EVENT_OVERFLOW : reachable_by_floats(&inner));
}

struct coverage bin_counter_total(const struct bin_counter *counter)
{
    struct coverage coverage = {{0}};

    for (int i = 0; i < BIN_BYTES; i++) {
        for (unsigned bins = 1; bins < 256; bins++) {
            for (unsigned rest = counter->byte[i][bins] ? bins : 0; rest; rest &= rest - 1)
                coverage.hits[8 * i + __builtin_ctz(rest)] += counter->byte[i][bins];
        }
    }
    return coverage;
}
