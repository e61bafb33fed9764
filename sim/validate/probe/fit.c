/* Local search: turn one dial at a time while fewer rows are missed, and jump when that stalls. */
#include "validate/probe/fit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "validate/probe/dial.h"

enum {
    GLANCE = 48,          /* a change that mends none of this many misses is dropped */
    COUNTEREXAMPLES = 24, /* taken into the scored rows at a time */
    LIFETIMES = 3,        /* all searches together get this many times the patience */
    MOST_JUMPS = 300,     /* in one search; a small space is exhausted before the patience is */
    STRIDE = 1021,        /* a prime above the length of any dial, to visit it out of order */
};

struct candidate {
    struct mfmasim_unit unit;
    size_t misses;
};

static void take_row(struct fit *fit, const struct query *row)
{
    const size_t place = random_bits(&fit->random) % (fit->count + 1);

    fit->rows = reserve(fit->rows, &fit->capacity, fit->count + 1, sizeof *row);
    fit->rows[fit->count] = *row;
    fit->rows[fit->count++] = fit->rows[place];
    fit->rows[place] = *row;
}

void fit_init(struct fit *fit, const struct ledger *ledger, size_t first, uint64_t seed,
              uint64_t patience)
{
    *fit = (struct fit){
        .ledger = ledger, .random = random_start(seed, FOR_VARIATIONS, 0), .patience = patience};
    for (size_t i = first; i < ledger->answered; i++)
        take_row(fit, &ledger->rows[i]);
}

static bool misses(struct fit *fit, const struct mfmasim_unit *unit, const struct query *row)
{
    const size_t block = (size_t)unit->block, blocks = (row->in.k + block - 1) / block;

    fit->work += blocks * (block + 6) * (unit->family == FAMILY_PAIRWISE ? 5 : 1);
    return !ledger_agrees(fit->ledger, unit, row);
}

static void swap_rows(struct fit *fit, size_t i, size_t j)
{
    const struct query row = fit->rows[i];

    fit->rows[i] = fit->rows[j];
    fit->rows[j] = row;
}

/* Counts the misses and moves them to the front, in random order. */
static void score(struct fit *fit, struct candidate *candidate)
{
    candidate->misses = 0;
    for (size_t i = 0; i < fit->count; i++) {
        if (misses(fit, &candidate->unit, &fit->rows[i])) {
            const size_t last = candidate->misses++;

            swap_rows(fit, i, last);
            swap_rows(fit, last, random_bits(&fit->random) % (last + 1));
        }
    }
}

/* Whether `unit` mends more rows than it breaks; `current` was the last to be scored. */
static bool improves(struct fit *fit, const struct candidate *current,
                     const struct mfmasim_unit *unit)
{
    size_t gain = 0;

    for (size_t i = 0; i < current->misses && (gain || i < GLANCE); i++)
        gain += !misses(fit, unit, &fit->rows[i]);
    for (size_t i = current->misses; i < fit->count && gain; i++)
        gain -= misses(fit, unit, &fit->rows[i]);
    return gain > 0;
}

static bool turn(struct fit *fit, struct candidate *candidate, int dial)
{
    const struct range range = dial_range(&candidate->unit, dial);
    const int length = range.high - range.low + 1;
    const int start = random_between(&fit->random, 0, length - 1);
    const size_t before = candidate->misses;

    for (int i = 0; i < length && candidate->misses; i++) {
        const int position = range.low + (start + i * STRIDE) % length;
        struct mfmasim_unit unit = candidate->unit;

        if (position != dial_get(&unit, dial) && dial_force(&unit, dial, position) &&
            improves(fit, candidate, &unit)) {
            candidate->unit = unit;
            score(fit, candidate);
        }
    }
    return candidate->misses < before;
}

/* Within the family, until a whole round of the dials brings nothing. It starts after `last`, so
 * that the others can adapt to that dial before it is turned back. */
static void descend(struct fit *fit, struct candidate *candidate, int last)
{
    score(fit, candidate);
    for (int idle = 0, dial = last; idle < KEYS && candidate->misses; idle++) {
        dial = (dial + 1) % KEYS;
        if (dial != DIAL(family) && turn(fit, candidate, dial))
            idle = 0;
    }
}

/* Sets a few dials to an end of their range, or anywhere, or to another dial's position: one key
 * can pass for another, as norm_bits and merge_round do for out_bits and round. Returns the last.
 */
static int jump(struct fit *fit, struct mfmasim_unit *unit)
{
    struct random *random = &fit->random;
    int dial = 0;

    for (int left = random_between(random, 1, 4); left > 0;) {
        dial = random_between(random, 0, KEYS - 1);

        const struct range range = dial_range(unit, dial);
        const int other = random_between(random, 0, KEYS - 1);
        const int positions[] = {dial == DIAL(exp_floor) ? range.low : range.high,
                                 random_between(random, range.low, range.high),
                                 dial_get(unit, other)};

        if (dial != DIAL(family) && range.low < range.high)
            left -= dial_force(unit, dial, positions[random_between(random, 0, 2)]);
    }
    return dial;
}

/* Keeps the best candidate of each family, and spends most jumps on the best of all. */
static bool search(struct fit *fit, struct mfmasim_unit *unit)
{
    const struct range families = dial_range(unit, DIAL(family));
    struct candidate champions[FAMILIES], *best = &champions[unit->family];
    const int first = unit->family;

    best->unit = *unit;
    descend(fit, best, 0);
    for (int family = families.high; family >= families.low && best->misses; family--) {
        if (family == first)
            continue;
        champions[family] = *best;
        dial_force(&champions[family].unit, DIAL(family), family);
        descend(fit, &champions[family], 0);
        if (champions[family].misses < best->misses)
            best = &champions[family];
    }

    uint64_t progress = fit->work;

    for (int jumps = 0;
         best->misses && jumps < MOST_JUMPS && fit->work - progress < fit->patience &&
         fit->work < LIFETIMES * fit->patience;
         jumps++) {
        const int family = random_one_in(&fit->random, 3)
                               ? random_between(&fit->random, families.low, families.high)
                               : best->unit.family;
        struct candidate next = random_one_in(&fit->random, 2) ? *best : champions[family];

        dial_force(&next.unit, DIAL(family), family);
        descend(fit, &next, jump(fit, &next.unit));
        if (next.misses < best->misses) {
            best = &champions[family];
            progress = fit->work;
        }
        if (next.misses <= champions[family].misses)
            champions[family] = next;
    }
    *unit = best->unit;
    return best->misses == 0;
}

/* False if there are none. */
static bool take_counterexamples(struct fit *fit, const struct mfmasim_unit *unit)
{
    const struct ledger *ledger = fit->ledger;
    int taken = 0;

    for (size_t i = 0; taken < COUNTEREXAMPLES; i++, taken++) {
        i = ledger_find_miss(ledger, unit, i);
        if (i == ledger->answered)
            break;
        take_row(fit, &ledger->rows[i]);
    }
    return taken > 0;
}

bool fit_unit(struct fit *fit, struct mfmasim_unit *unit)
{
    while (take_counterexamples(fit, unit)) {
        if (!search(fit, unit))
            return false;
    }
    return true;
}

void fit_free(struct fit *fit)
{
    free(fit->rows);
}
