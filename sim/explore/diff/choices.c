#include "explore/diff/choices.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "files/tensor/kinds.h"

#define COUNT(list) (sizeof(list) / sizeof *(list))

/* The likelier come first, and win where two give the same bits. */
static const size_t intervals[] = {0, 128, 64, 256, 32, 512, 1024, 16};
static const size_t slices[] = {1, 2, 4, 8, 16, 3, 5, 6, 7, 32};
static const char *const input_rounds[] = {NULL, "rz", "rne", "rna"};
static const char *const cast_formats[] = {"bf16", "f16", "e4m3", "e5m2", "fp8", "bf8"};
static const int cast_rounds[] = {ROUND_RNE, ROUND_RZ, ROUND_RNA};

/* Nearest-even is what happens without the option, but for xf32 and tf32, which then truncate. */
static const char *round_of(const struct side *side)
{
    return side->round ? side->round : side->plan.unit.a.pad_bits ? "rz" : "rne";
}

bool choice_differs(enum choice_kind kind, const struct side *x, const struct side *y)
{
    return strcasecmp(choice_text(kind, x).text, choice_text(kind, y).text) != 0;
}

struct phrase choice_text(enum choice_kind kind, const struct side *side)
{
    const struct mfmasim_plan *plan = &side->plan;

    switch (kind) {
    case CHOICE_ROUND:
        return phrase_of("inputs rounded by %s", round_of(side));
    case CHOICE_PROMOTE:
        return plan->promote ? phrase_of("promotion every %zu products", plan->promote)
                             : phrase_of("no promotion");
    case CHOICE_SPLIT_K:
        return plan->split_k > 1 ? phrase_of("K split into %zu slices", plan->split_k)
                                 : phrase_of("K in one slice");
    case CHOICE_C_LAST:
        return phrase_of("C added %s", plan->c_last ? "last" : "first");
    default:
        return plan->cast.name[0] ? phrase_of("a cast to %s by %s", plan->cast.name,
                                              rounding_names[plan->cast_round])
                                  : phrase_of("no cast");
    }
}

/* Gives `side` usual value i of a choice; false if there are not so many. */
static bool choose_value(struct side *side, enum choice_kind kind, size_t i)
{
    if (kind == CHOICE_ROUND && i < COUNT(input_rounds))
        side->round = input_rounds[i];
    else if (kind == CHOICE_PROMOTE && i < COUNT(intervals))
        side->plan.promote = intervals[i];
    else if (kind == CHOICE_SPLIT_K && i < COUNT(slices))
        side->plan.split_k = slices[i];
    else if (kind == CHOICE_C_LAST && i < 2)
        side->plan.c_last = i;
    else
        return false;
    return true;
}

struct listing {
    struct choices *choices;
    size_t capacity;
    const struct product *product;
    bool open[CHOICE_CAST]; /* the choice can make a difference */
};

/* Promoting at the end of a slice only, from +0 into an f32 sum, is no more than a late C. */
static bool is_sensible(const struct side *side, const struct product *product)
{
    struct message unused;

    return side_suits(side, product, &unused) &&
           side->plan.promote < plan_slice(&side->plan, product->k);
}

/* Lists every way to make `changes` more changes to `side`, among the choices from `first` on. */
static void list_changes(struct listing *listing, const struct side *side, enum choice_kind first,
                         int changes)
{
    struct choices *choices = listing->choices;

    if (changes == 0) {
        if (choices->count > 0 && !is_sensible(side, listing->product))
            return;
        choices->sides =
            reserve(choices->sides, &listing->capacity, choices->count + 1, sizeof *side);
        choices->sides[choices->count++] = *side;
        return;
    }
    for (enum choice_kind kind = first; kind < CHOICE_CAST; kind++) {
        struct side next = *side, last = *side;

        for (size_t i = 0; listing->open[kind] && choose_value(&next, kind, i); i++, last = next) {
            if (choice_differs(kind, &next, side) && choice_differs(kind, &next, &last))
                list_changes(listing, &next, kind + 1, changes - 1);
        }
    }
}

static bool holds(const struct format *format, const struct observed *observed,
                  const struct format *sum, const double *seen)
{
    for (size_t i = 0; i < tensor_size(&observed->d); i++) {
        const double value = observed_value(observed, sum, seen[i]);

        if (!same_value(value, value_rounded(format, value, ROUND_RNE)))
            return false;
    }
    return true;
}

/* Only a format that holds every observed value can have been the cast's. */
static void list_casts(struct choices *choices, const struct side *given, const struct format *sum,
                       const struct observed *observed)
{
    double *seen = tensor_values(&observed->d);

    choices->casts[choices->cast_count++] = (struct cast){given->plan.cast, given->plan.cast_round};
    if (given->plan.cast.name[0])
        choices->casts[choices->cast_count++] = (struct cast){.round = ROUND_RNE};
    for (size_t i = 0; i < COUNT(cast_formats) && sum->kind != FORMAT_INTEGER; i++) {
        const struct format format = format_named(cast_formats[i]);

        if (!holds(&format, observed, sum, seen))
            continue;
        for (size_t j = 0; j < COUNT(cast_rounds); j++)
            choices->casts[choices->cast_count++] = (struct cast){format, cast_rounds[j]};
    }
    free(seen);
}

void choices_list(struct choices *choices, const struct side *given, const struct product *product,
                  const struct observed *observed, bool rounds)
{
    struct listing listing = {choices,
                              0,
                              product,
                              {[CHOICE_ROUND] = rounds || given->plan.unit.a.pad_bits,
                               [CHOICE_PROMOTE] = true,
                               [CHOICE_SPLIT_K] = true,
                               [CHOICE_C_LAST] = product->stored.c.data}};
    struct side uncast = *given;

    *choices = (struct choices){0};
    uncast.plan.cast.name[0] = '\0';
    for (int changes = 0; changes <= CHOICE_CAST; changes++)
        list_changes(&listing, &uncast, 0, changes);
    list_casts(choices, given, side_sum(given, product), observed);
}
