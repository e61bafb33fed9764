/* Every kernel is tried on a small sample. One that passes is run on the whole product, and if it
 * fails there, the elements that it got wrong become a further sample for those that follow. */
#include "explore/diff/fit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "explore/diff/sample.h"

enum { SAMPLE_ELEMENTS = 64, MOST_SAMPLES = 16 };

/* A kernel that does not match is worth naming if it leaves no more than this of the difference. */
static const double most_left = 0.75;

struct search {
    const struct fitting *fitting;
    const double *seen; /* in their places */
    struct product samples[MOST_SAMPLES];
    double *sample_seen[MOST_SAMPLES];
    int sample_count;
};

/* A stochastic unit's bits depend on an element's place, which only the first corner keeps. */
static void add_sample(struct search *search, const struct side *side, const double *values)
{
    const struct fitting *fitting = search->fitting;
    const struct product *whole = fitting->product;
    const bool corner = unit_is_stochastic(&side->plan.unit);
    const struct format *out = side_format(side, whole);
    double *cast = allocate(product_size(whole), sizeof *cast);

    for (size_t i = 0; i < product_size(whole); i++) {
        cast[i] = value_rounded(&fitting->observed->cast, values[i], ROUND_RNE);
        if (corner || same_value(cast[i], observed_value(fitting->observed, out, search->seen[i])))
            cast[i] = search->seen[i];
    }

    const struct sampling how = {SAMPLE_ELEMENTS, cast, search->seen,
                                 disagreement_of(whole, cast, search->seen).worst, fitting->seed};
    struct product *sample = &search->samples[search->sample_count];

    search->sample_seen[search->sample_count++] = sample_take(sample, whole, &how);
    sample->threads = 1;
    free(cast);
}

/* `sums` are the side's results before its cast. */
static struct likeness liken(const struct search *search, const struct side *side,
                             const struct product *product, const double *sums, const double *seen)
{
    const struct format *out = side_format(side, product);
    double *values = allocate(product_size(product), sizeof *values);

    for (size_t i = 0; i < product_size(product); i++)
        values[i] = value_rounded(out, sums[i], side->plan.cast_round);

    const struct likeness likeness =
        observed_liken(search->fitting->observed, out, values, seen, product_size(product));

    free(values);
    return likeness;
}

static bool passes_later_samples(const struct search *search, const struct side *side)
{
    bool passes = true;

    for (int i = 1; passes && i < search->sample_count; i++) {
        double *values = side_run(side, &search->samples[i]);

        passes = !liken(search, side, &search->samples[i], values, search->sample_seen[i]).differ;
        free(values);
    }
    return passes;
}

static bool is_nearer(const struct likeness *x, const struct likeness *y, double factor)
{
    return (double)x->differ < (double)y->differ * factor ||
           (x->differ <= y->differ && x->distance.measured >= y->distance.measured &&
            x->distance.norm < y->distance.norm * factor);
}

/* Runs a kernel on the whole product, and keeps it if it is the nearest so far. */
static void confirm(struct search *search, struct fit *fit, const struct side *side)
{
    const struct product *whole = search->fitting->product;
    double *values = side_run(side, whole);
    const struct likeness likeness = liken(search, side, whole, values, search->seen);

    if (is_nearer(&likeness, &fit->likeness, most_left)) {
        fit->side = *side;
        fit->likeness = likeness;
    }
    if (likeness.differ && search->sample_count < MOST_SAMPLES)
        add_sample(search, side, values);
    free(values);
}

static void try_kernels(struct search *search, struct fit *fit, const struct choices *choices)
{
    const struct product *sample = &search->samples[0];
    struct likeness least = {SIZE_MAX};
    struct side nearest = fit->side;

    for (size_t i = 0; i < choices->count && fit->likeness.differ; i++) {
        struct side side = choices->sides[i];
        double *sums = side_run(&side, sample);

        for (size_t j = 0; j < choices->cast_count && fit->likeness.differ; j++, fit->tried++) {
            side.plan.cast = choices->casts[j].format;
            side.plan.cast_round = choices->casts[j].round;

            const struct likeness likeness =
                liken(search, &side, sample, sums, search->sample_seen[0]);

            if (is_nearer(&likeness, &least, most_left)) {
                least = likeness;
                nearest = side;
            }
            if (!likeness.differ && search->sample_count < MOST_SAMPLES &&
                passes_later_samples(search, &side))
                confirm(search, fit, &side);
        }
        free(sums);
    }
    if (fit->likeness.differ && least.differ)
        confirm(search, fit, &nearest);
}

static void fit_arranged(struct fit *fit, const struct fitting *fitting,
                         const struct choices *choices, const double *stored)
{
    const struct product *whole = fitting->product;
    double *seen = arrangement_undo(&fit->arrangement, stored, whole->m, whole->n);
    struct search search = {fitting, seen};

    fit->likeness = liken(&search, &fit->side, whole, fitting->values, seen);
    add_sample(&search, &fit->side, fitting->values);
    try_kernels(&search, fit, choices);
    for (int i = 0; i < search.sample_count; i++) {
        product_free(&search.samples[i]);
        free(search.sample_seen[i]);
    }
    free(seen);
}

/* A narrow file saturates or overflows, so the values are compared as it would hold them. */
static struct arrangement find_arrangement(const struct fitting *fitting, const double *seen)
{
    const struct product *whole = fitting->product;
    double *cast = allocate(product_size(whole), sizeof *cast);

    for (size_t i = 0; i < product_size(whole); i++)
        cast[i] = value_rounded(&fitting->observed->cast, fitting->values[i], ROUND_RNE);

    const struct arrangement found = arrangement_find(seen, cast, whole->m, whole->n);

    free(cast);
    return found;
}

void fit_find(struct fit *fit, const struct fitting *fitting)
{
    const struct product *whole = fitting->product;
    double *seen = tensor_values(&fitting->observed->d);
    struct fit moved = *fit;
    struct choices choices;

    choices_list(&choices, &fit->side, whole, fitting->observed, fitting->rounds);
    moved.arrangement = find_arrangement(fitting, seen);
    if (moved.arrangement.kind != IN_PLACE)
        fit_arranged(&moved, fitting, &choices, seen);
    if (moved.likeness.differ)
        fit_arranged(fit, fitting, &choices, seen);
    if (is_nearer(&moved.likeness, &fit->likeness, most_left))
        *fit = moved;
    else
        free(moved.arrangement.source);
    free(choices.sides);
    free(seen);
}
