#include "explore/diff/remedy.h"

#include <stdlib.h>

/* A remedy must leave no more than this of the error. */
static const double most_left = 0.75;

/* An error that grows by this factor has only been stirred. */
static const double harmless = 1.01;

/* The shifts that keep an operand's largest value finite, and make its smallest normal. */
struct window {
    int most, least;
};

struct choice {
    const struct side *sides;
    const struct product *sample;
    struct remedy best;
    double error;
};

/* Runs both sides with the remedy, fills in its outcome, and returns their error. */
static double try_remedy(struct remedy *remedy, const struct side sides[2],
                         const struct product *product, size_t worst)
{
    double *values[2], error = 0;

    for (int s = 0; s < 2; s++) {
        struct side side = sides[s];

        side.shift[0] = remedy->shift[0];
        side.shift[1] = remedy->shift[1];
        side.same_bytes &= !remedy->by_value;
        if (remedy->round_first && side.plan.unit.a.pad_bits)
            format_parse("ieee-e8m10", &side.through);
        if (remedy->to_nearest && side.round)
            side.round = rounding_names[ROUND_RNE];
        if (remedy->promote[s])
            side.plan.promote = remedy->promote[s];
        values[s] = side_run(&side, product);
        remedy->worst[s] = values[s][worst];
        remedy->accuracy[s] = accuracy_of(values[s], product->exact, product_size(product),
                                          side_format(&side, product));
        error += gap_to_exact(product, values[s]);
    }
    remedy->after = disagreement_of(product, values[0], values[1]);
    free(values[0]);
    free(values[1]);
    return error;
}

/* The rounding of the operands, which both units share, can dwarf all that promotion removes. So
 * promotion also counts if it brings the units together and does no harm. */
static bool helps(const struct remedy *remedy, double error, double old_error, double old_gap)
{
    return error < old_error * most_left ||
           ((remedy->promote[0] || remedy->promote[1]) && remedy->after.gap < old_gap * most_left &&
            error <= old_error * harmless);
}

static bool consider(struct choice *choice, struct remedy remedy)
{
    const double error = try_remedy(&remedy, choice->sides, choice->sample, 0);

    if (!helps(&remedy, error, choice->error, choice->best.after.gap))
        return false;
    choice->error = error;
    choice->best = remedy;
    choice->best.found = true;
    return true;
}

/* Promotion costs a kernel time, so this takes the longest usual interval that helps. */
static void consider_promotion(struct choice *choice, int s)
{
    struct remedy remedy = choice->best;
    struct side side = choice->sides[s];
    const size_t run = side.plan.promote ? side.plan.promote : choice->sample->k;
    struct message unused;

    for (size_t every = 128; every >= 32; every /= 2) {
        side.plan.promote = remedy.promote[s] = every;
        if (every < run && side_suits(&side, choice->sample, &unused) && consider(choice, remedy))
            return;
    }
}

static struct window window_of(const struct tensor *tensor, const struct format *x,
                               const struct format *y)
{
    const double limit = fmin(decode(x, x->largest), decode(y, y->largest));
    double *values = tensor_values(tensor), largest = 0, smallest = INFINITY;

    for (size_t i = 0; i < tensor_size(tensor); i++) {
        if (isfinite(values[i]) && values[i] != 0) {
            largest = fmax(largest, fabs(values[i]));
            smallest = fmin(smallest, fabs(values[i]));
        }
    }
    free(values);
    if (largest == 0)
        return (struct window){0, 0};
    return (struct window){ilogbl((long double)limit / largest),
                           max_int(format_min_exp(x), format_min_exp(y)) - ilogb(smallest)};
}

static int clamp(int shift, struct window window)
{
    return min_int(max_int(shift, window.least), window.most);
}

/* First the least scaling that fits each operand into both formats, alone and together. Then scales
 * that bring the sums just below overflow, or to the middle of the range. */
static void consider_scales(struct choice *choice, const struct product *whole)
{
    const struct mfmasim_unit *x = &choice->sides[0].plan.unit, *y = &choice->sides[1].plan.unit;
    const struct window a = window_of(&whole->stored.a, &x->a, &y->a);
    const struct window b = window_of(&whole->stored.b, &x->b, &y->b);
    const struct format *out = x->out.exp_bits < y->out.exp_bits ? &x->out : &y->out;
    const int room = sum_headroom(whole, out), middle = room - format_max_exp(out);
    const int totals[2] = {min_int(room, 0), middle};
    struct remedy remedy = choice->best;

    for (int which = 1; which <= 3; which++) {
        remedy.shift[0] = which & 1 ? clamp(0, a) : 0;
        remedy.shift[1] = which & 2 ? clamp(0, b) : 0;
        consider(choice, remedy);
    }
    for (int i = 0; i < 2; i++) {
        remedy.shift[0] = clamp(totals[i] - clamp(0, b), a);
        remedy.shift[1] = min_int(totals[i] - remedy.shift[0], b.most);
        consider(choice, remedy);
    }
}

void remedy_find(struct remedy *remedy, const struct findings *findings, const struct side sides[2],
                 const struct product *whole, const struct product *sample, double error,
                 const struct disagreement *before)
{
    struct choice choice = {.sides = sides, .sample = sample};
    bool found[CAUSES] = {0};

    for (int i = 0; i < findings->count; i++)
        found[findings->item[i].cause] = true;
    choice.error = try_remedy(&choice.best, sides, sample, 0);
    if (found[CAUSE_ENCODING] && sides[0].same_bytes) {
        choice.best.by_value = true; /* no scale helps without it, though it may need one */
        consider(&choice, choice.best);
    }
    if (found[CAUSE_TRUNCATION])
        consider(&choice, (struct remedy){.round_first = true});
    if (sides[0].round || sides[1].round) {
        struct remedy rounded = choice.best;

        rounded.to_nearest = true;
        consider(&choice, rounded);
    }
    if (found[CAUSE_ENCODING] || found[CAUSE_FLUSH] || found[CAUSE_OVERFLOW] ||
        found[CAUSE_INPUT_ROUNDING])
        consider_scales(&choice, whole);
    for (int s = 0; s < 2; s++)
        consider_promotion(&choice, s);

    *remedy = choice.best;
    remedy->found = remedy->found && helps(remedy, try_remedy(remedy, sides, whole, before->worst),
                                           error, before->gap);
}
