#include "validate/probe/witness.h"

#include <limits.h>
#include <stdlib.h>

#include "validate/probe/dial.h"

enum { PLAIN_ROWS = 3000 }; /* later rows are read only if these refute no rival */

struct topic {
    const char *name;
    size_t offset;
    const char *before, *after; /* the words around a number */
    const char *const *choices; /* or the words for each position */
};

static const char *const flushing[] = {"are kept", "are flushed to zero"};
static const char *const saturating[] = {"is not clamped", "is clamped to the largest number"};
static const char *const clamping[] = {"wraps", "is clamped"};
static const char *const modes[ROUNDINGS] = {"to nearest, ties to even",
                                             "to nearest, ties away from zero",
                                             "toward zero",
                                             "toward minus infinity",
                                             "toward plus infinity",
                                             "to odd"};
static const char *const orders[FAMILIES] = {
    "the products and c are added exactly",
    "a tree of rounded sums, and c last",
    "the products are aligned and added, and c joins afterwards",
    "the products and c are aligned and added at once",
    "integers are added",
    "a fixed-point register takes the whole row, and c joins at the end"};
static const char *const nans[] = {"have the sign and the top fraction bit set",
                                   "have every bit set but the sign",
                                   "have the top fraction bit set, and no sign"};

static const char *const groupings[] = {"the products go to the groups in turn",
                                        "each group is a run of neighbouring products"};
static const char *const directed[] = {"overflows to infinity, and terms cancel to +0",
                                       "follows IEEE 754 at overflow and for zero sums"};

static const struct topic topics[MAX_FEATURES] = {
    {"subnormals", KEY_FIELD(flush), .choices = flushing},
    {"final rounding", KEY_FIELD(round), .choices = modes},
    {"result bits", KEY_FIELD(out_bits), "", " of fraction", NULL},
    {"summation order", KEY_FIELD(family), .choices = orders},
    {"block size", KEY_FIELD(block), "products are taken ", " at a time", NULL},
    {"alignment bits", KEY_FIELD(align_bits), "", " below the largest exponent", NULL},
    {"alignment rounding", KEY_FIELD(align_round), .choices = modes},
    {"alignment floor", KEY_FIELD(exp_floor), "aligns to an exponent of at least ", "", NULL},
    {"grouping", KEY_FIELD(groups), "the number of groups in a block is ", "", NULL},
    {"members of a group", KEY_FIELD(group_by), .choices = groupings},
    {"bits at the merge", KEY_FIELD(merge_bits), "", " below the largest group's exponent", NULL},
    {"sum bits at the join", KEY_FIELD(sum_bits), "", " below the larger exponent", NULL},
    {"c bits at the join", KEY_FIELD(c_bits), "", " below the larger exponent", NULL},
    {"c cutoff", KEY_FIELD(c_cutoff), "c is dropped if over ", " below the products", NULL},
    {"bits after the join", KEY_FIELD(norm_bits), "", " below the leading one", NULL},
    {"rounding at the join", KEY_FIELD(merge_round), .choices = modes},
    {"lowest bit of the register", KEY_FIELD(acc_lsb), "weighs 2^", "", NULL},
    {"sign bit of the register", KEY_FIELD(acc_msb), "weighs -2^", "", NULL},
    {"overflow of the register", KEY_FIELD(acc_clamp), .choices = clamping},
    {"rounding into c", KEY_FIELD(promote_round), .choices = modes},
    {"overflow", KEY_FIELD(saturate), .choices = saturating},
    {"directed rounding", KEY_FIELD(ieee), .choices = directed},
    {"NaN results", KEY_FIELD(nan), .choices = nans},
};

static int clutter_of(const struct format *format, uint64_t bits)
{
    if (!bits)
        return 0;
    if (format->kind == FORMAT_INTEGER)
        return 1;
    return 64 + 16 * __builtin_popcountll(bits & format->fraction_mask) +
           abs(unpack_finite(format, bits).exp) / 2;
}

/* Low for a short row of few terms, with few bits set and exponents near 0. */
static int clutter(const struct mfmasim_unit *unit, const struct query *row)
{
    int sum = 8 * (int)row->in.k + clutter_of(&unit->out, row->in.c);

    for (size_t i = 0; i < row->in.k; i++)
        sum += clutter_of(&unit->a, row->in.a[i]) + clutter_of(&unit->b, row->in.b[i]);
    return sum;
}

static size_t list_rivals(const struct mfmasim_unit *unit, int dial, struct mfmasim_unit *rivals)
{
    const struct range range = dial_range(unit, dial);
    size_t count = 0;

    for (int step = -1; step <= 1; step += 2) {
        for (int at = dial_get(unit, dial) + step; at >= range.low && at <= range.high;
             at += step) {
            struct mfmasim_unit rival = *unit;

            if (!dial_set(&rival, dial, at))
                continue;
            rivals[count++] = rival;
            if (!dial_is_choice(dial))
                break;
        }
    }
    return count;
}

/* A bit for each rival in `standing` that the row refutes. */
static unsigned refuted_by(const struct query *row, const struct mfmasim_unit *unit,
                           const struct mfmasim_unit *rivals, unsigned standing)
{
    unsigned refuted = 0;

    for (unsigned r = 0; standing >> r; r++) {
        if ((standing >> r & 1) && predict(&rivals[r], row) != row->d)
            refuted |= 1U << r;
    }
    return refuted && predict(unit, row) == row->d ? refuted : 0;
}

/* Takes the row with the least clutter for each rival that it refutes, until none is left. */
static void find_rows(const struct ledger *ledger, const struct mfmasim_unit *unit,
                      const struct mfmasim_unit *rivals, struct feature *feature)
{
    for (unsigned standing = (1U << feature->rival_count) - 1; standing;) {
        const struct query *best = NULL;
        unsigned fallen = 0;
        int least = INT_MAX;

        for (size_t i = 0; i < ledger->answered && (!best || i < PLAIN_ROWS); i++) {
            const struct query *row = &ledger->rows[i];
            const unsigned refuted = refuted_by(row, unit, rivals, standing);
            const int cost = refuted ? clutter(unit, row) / __builtin_popcount(refuted) : INT_MAX;

            if (cost < least) {
                least = cost;
                best = row;
                fallen = refuted;
            }
        }
        if (!best)
            return;
        for (size_t r = 0; r < feature->rival_count; r++) {
            if (fallen >> r & 1) {
                feature->rivals[r].row = best;
                feature->rivals[r].d = predict(&rivals[r], best);
            }
        }
        standing &= ~fallen;
    }
}

static struct phrase setting_of(int dial, const struct mfmasim_unit *unit)
{
    char value[KEY_TEXT_SIZE];

    return phrase_of("%s=%s", keys[dial].name, key_text(&keys[dial], unit, value));
}

/* Whether a unit with a register has something else to say of this dial, or nothing. No row that
 * is asked is long enough to find the top of Kulisch's register. */
static bool describe_register(const struct mfmasim_unit *unit, int dial, struct feature *feature)
{
    const bool wide = unit->acc_msb == UNSET, fine = unit->acc_lsb == UNSET;

    if (dial == DIAL(family)) {
        feature->finding =
            phrase_of("%s%s", wide && fine ? "an exact accumulator: " : "", orders[FAMILY_FIXED]);
        feature->setting = setting_of(dial, unit);
        return true;
    }
    return (wide && (dial == DIAL(acc_msb) || dial == DIAL(acc_clamp))) ||
           (fine && dial == DIAL(align_round)) || (!unit->acc_clamp && dial == DIAL(block));
}

/* Whether the key, as the unit has it, does nothing. */
static bool is_idle(const struct mfmasim_unit *unit, int dial)
{
    const bool directed_round =
        unit->round == ROUND_RZ || unit->round == ROUND_RD || unit->round == ROUND_RU;

    if (dial == DIAL(c_cutoff) || dial == DIAL(merge_bits))
        return key_number(&keys[dial], unit) == UNSET;
    if (dial == DIAL(exp_floor))
        return dial_get(unit, dial) == dial_range(unit, dial).low;
    return (dial == DIAL(group_by) && unit->groups == 1) || (dial == DIAL(nan) && unit->saturate) ||
           (dial == DIAL(ieee) && !directed_round);
}

/* False if the unit has no such feature. */
static bool describe(const struct ledger *ledger, const struct mfmasim_unit *unit,
                     const struct topic *topic, struct feature *feature)
{
    const int dial = dial_at(topic->offset);
    const int position = dial_get(unit, dial);
    struct mfmasim_unit rivals[MAX_RIVALS];

    *feature = (struct feature){topic->name, .rival_count = list_rivals(unit, dial, rivals)};
    if (unit->family == FAMILY_FIXED && describe_register(unit, dial, feature))
        return feature->finding.text[0];
    if (!feature->rival_count || is_idle(unit, dial))
        return false;
    feature->finding = topic->choices ? phrase_of("%s", topic->choices[position])
                                      : phrase_of("%s%d%s", topic->before, position, topic->after);
    feature->setting = setting_of(dial, unit);
    for (size_t r = 0; r < feature->rival_count; r++)
        feature->rivals[r].setting = setting_of(dial, &rivals[r]);
    find_rows(ledger, unit, rivals, feature);
    return true;
}

/* No rival does better, so the row that stands under this feature is one that the unit misses. */
static struct feature other_nan(const struct probe_result *result)
{
    const struct phrase setting = setting_of(DIAL(nan), &result->unit);

    return (struct feature){"NaN results",
                            phrase_of("have bits that no unit gives, so any NaN counts as right"),
                            setting,
                            {{setting, &result->counterexample, result->unit_d}},
                            1};
}

void witness_features(const struct ledger *ledger, struct probe_result *result)
{
    for (size_t i = 0; i < MAX_FEATURES; i++) {
        struct feature *feature = &result->features[result->feature_count];

        if (topics[i].offset != KEY_FIELD(nan) || !result->other_nan)
            result->feature_count += describe(ledger, &result->unit, &topics[i], feature);
        else
            result->features[result->feature_count++] = other_nan(result);
    }
}

const struct query *witness_against(const struct ledger *ledger, const struct mfmasim_unit *unit)
{
    const struct query *plainest = NULL;

    for (size_t i = 0; (i = ledger_find_miss(ledger, unit, i)) < ledger->answered; i++) {
        if (!plainest || clutter(unit, &ledger->rows[i]) < clutter(unit, plainest))
            plainest = &ledger->rows[i];
    }
    return plainest;
}
