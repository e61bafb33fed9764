/* A point is passed over if either of two bounds says that it cannot win. One is that a wider
 * design costs no less than a narrower one, but for the tools' noise. The other is a regression of
 * the prices so far, in which each key's value multiplies the cost by a factor of its own. It is a
 * Gaussian process, so it knows how unsure it is. All costs here are logarithms. */
#include "explore/sweep/search.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* A gain that is not worth another synthesis. */
static const double tolerance = 0.015;

/* Standard deviations before anything is priced: of any cost, of the effect of a key's value, and
 * of what two keys do together beyond that. */
static const double any_cost = 10, key_effect = 0.3, joint_effect = 0.01;

/* How many standard deviations a cost may lie below its estimate. */
static const double doubt = 2;

struct candidate {
    size_t point;
    int value[KEYS + 1]; /* of each key, and the depth */
    bool tried;
    size_t narrower;       /* untried candidates that differ only by being narrower */
    double floor;          /* from those of them that have a price */
    double mean, variance; /* of the regression */
    double *weight;        /* of each price so far: a row of a Cholesky factor */
    size_t capacity;
};

struct search {
    const struct sweep *sweep;
    struct candidate *candidate;
    size_t count, prices;
    int varied[KEYS + 1], keys; /* the indices of the values that differ among the candidates */
    double best, noise;
};

double search_rms(const struct sweep *sweep, size_t point)
{
    double rms = 0;

    for (size_t i = 0; i < sweep->workloads; i++)
        rms = fmax(rms, sweep->outcome[point].accuracy[i].rms);
    return rms;
}

bool search_admits(const struct sweep *sweep, size_t point)
{
    return sweep_measured(sweep, (int)point) && !sweep->space.point[point].added &&
           search_rms(sweep, point) <= sweep->max_rms;
}

int search_winner(const struct sweep *sweep)
{
    double least = INFINITY;
    int winner = NO_POINT;

    for (size_t i = 0; i < sweep->space.points; i++) {
        if (search_admits(sweep, i) && sweep_cost(sweep, i, sweep->objective) < least) {
            least = sweep_cost(sweep, i, sweep->objective);
            winner = (int)i;
        }
    }
    return winner;
}

/* A format is held as the key `acc` holds one, below its kind. */
static int value_of(const struct key *key, const struct mfmasim_unit *unit)
{
    if (key->type != KEY_FORMAT)
        return key_number(key, unit);

    const struct format *format = (const void *)((const char *)unit + key->offset);

    return (int)format->kind << 24 | format->pad_bits << 16 | format->exp_bits << 8 |
           format->frac_bits;
}

/* Whether going from one value of a key to another only adds bits. */
static bool widens(const struct key *key, int from, int to)
{
    static const size_t widths[] = {KEY_FIELD(align_bits), KEY_FIELD(sum_bits), KEY_FIELD(c_bits),
                                    KEY_FIELD(norm_bits),  KEY_FIELD(out_bits), KEY_FIELD(acc_msb),
                                    KEY_FIELD(random_bits)};

    if (from == UNSET || to == UNSET)
        return false;
    if (key->type == KEY_FORMAT || key->type == KEY_OPTIONAL_FORMAT)
        return from >> 8 == to >> 8 && from < to;
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        if (key->offset == widths[i])
            return from < to;
    }
    return key->offset == KEY_FIELD(acc_lsb) && from > to;
}

static bool is_narrower(const struct search *search, const struct candidate *x,
                        const struct candidate *y)
{
    bool differs = false;

    for (const int *at = search->varied; at < search->varied + search->keys; at++) {
        if (x->value[*at] == y->value[*at])
            continue;
        if (*at == KEYS || !widens(&keys[*at], x->value[*at], y->value[*at]))
            return false;
        differs = true;
    }
    return differs;
}

/* One family's prices say nothing of another's. */
static double covariance(const struct search *search, const struct candidate *x,
                         const struct candidate *y)
{
    const struct point *point = search->sweep->space.point;
    double shared = 0;

    if (point[x->point].unit.family != point[y->point].unit.family)
        return 0;
    for (const int *at = search->varied; at < search->varied + search->keys; at++)
        shared += x->value[*at] == y->value[*at];
    return any_cost * any_cost + shared * key_effect * key_effect +
           shared * (shared - 1) / 2 * joint_effect * joint_effect;
}

static void find_candidates(struct search *search)
{
    const struct space *space = &search->sweep->space;

    search->candidate = allocate(space->points, sizeof *search->candidate);
    for (size_t i = 0; i < space->points; i++) {
        if (!search_admits(search->sweep, i))
            continue;

        struct candidate *next = &search->candidate[search->count++];

        *next = (struct candidate){.point = i, .floor = -INFINITY};
        for (int key = 0; key < KEYS; key++)
            next->value[key] = value_of(&keys[key], &space->point[i].unit);
        next->value[KEYS] = space->point[i].stages;
    }
    for (int key = 0; key <= KEYS; key++) {
        bool differs = false;

        for (size_t i = 1; i < search->count; i++)
            differs |= search->candidate[i].value[key] != search->candidate[0].value[key];
        if (differs)
            search->varied[search->keys++] = key;
    }
}

struct search *search_begin(const struct sweep *sweep)
{
    struct search *search = allocate(1, sizeof *search);

    *search = (struct search){
        .sweep = sweep, .best = INFINITY, .noise = objective_noise[sweep->objective]};
    find_candidates(search);
    for (struct candidate *x = search->candidate; x < search->candidate + search->count; x++) {
        x->variance = covariance(search, x, x);
        for (size_t i = 0; i < search->count; i++)
            x->narrower += is_narrower(search, &search->candidate[i], x);
    }
    return search;
}

/* The narrowest go first, and of those the one that may be cheapest. */
int search_next(const struct search *search)
{
    double least = search->best - tolerance;
    int next = NO_POINT;

    for (const struct candidate *x = search->candidate; x < search->candidate + search->count;
         x++) {
        const double spread = sqrt(x->variance + search->noise * search->noise);
        const double bound = fmax(x->floor, x->mean - doubt * spread);

        if (!x->tried && !x->narrower && bound < least) {
            least = bound;
            next = (int)x->point;
        }
    }
    return next;
}

/* Conditions every estimate on one more price. */
static void regress(struct search *search, const struct candidate *priced, double cost)
{
    const double spread = sqrt(priced->variance + search->noise * search->noise);
    const double surprise = (cost - priced->mean) / spread;

    for (struct candidate *x = search->candidate; x < search->candidate + search->count; x++) {
        double unexplained = covariance(search, x, priced);

        for (size_t i = 0; i < search->prices; i++)
            unexplained -= x->weight[i] * priced->weight[i];

        const double weight = unexplained / spread;

        x->weight = reserve(x->weight, &x->capacity, search->prices + 1, sizeof weight);
        x->weight[search->prices] = weight;
        x->mean += weight * surprise;
        x->variance -= weight * weight;
    }
    search->prices++;
}

void search_learn(struct search *search, size_t point)
{
    const double cost = log(sweep_cost(search->sweep, point, search->sweep->objective));
    struct candidate *tried = search->candidate;

    while (tried->point != point)
        tried++;
    tried->tried = true;
    for (struct candidate *x = search->candidate; x < search->candidate + search->count; x++) {
        if (is_narrower(search, tried, x)) {
            x->narrower--;
            x->floor = fmax(x->floor, cost - search->noise);
        }
    }
    if (isfinite(cost)) {
        search->best = fmin(search->best, cost);
        regress(search, tried, cost);
    }
}

void search_end(struct search *search)
{
    for (size_t i = 0; i < search->count; i++)
        free(search->candidate[i].weight);
    free(search->candidate);
    free(search);
}
