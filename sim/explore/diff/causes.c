#include "explore/diff/causes.h"

#include <stdlib.h>
#include <string.h>

/* Any change of arithmetic stirs the rounding errors, so a switch has to close this much of the gap
 * to count. */
static const double least_gain = 0.1;

/* A broader cause is preferred to a narrower one only if it closes this many times as much. */
static const double broader_margin = 1.25;

struct search {
    const struct product *sample;
    struct evidence_counts evidence[2];
    struct side sides[2];
    struct disagreement now;
    bool suspect[CAUSES];
};

struct trial {
    enum cause cause[2]; /* the second may be CAUSES */
    struct switched switched[2];
    struct side sides[2];
    struct disagreement after;
    double gain;
};

static struct disagreement compare(const struct side sides[2], const struct product *sample)
{
    double *x = side_run(&sides[0], sample), *y = side_run(&sides[1], sample);
    const struct disagreement found = disagreement_of(sample, x, y);

    free(x);
    free(y);
    return found;
}

static void attempt(const struct search *search, enum cause first, enum cause second,
                    struct trial *best)
{
    struct trial trial = {.cause = {first, second}, .sides = {search->sides[0], search->sides[1]}};

    for (int i = 0; i < 2 && trial.cause[i] != CAUSES; i++) {
        if (!search->suspect[trial.cause[i]])
            return;
        switch_off(trial.cause[i], trial.sides, search->evidence, search->sample,
                   &trial.switched[i]);
        if (!trial.switched[i].text[0][0] && !trial.switched[i].text[1][0])
            return;
    }
    trial.after = compare(trial.sides, search->sample);
    trial.gain = 1 - trial.after.gap / search->now.gap;
    if (trial.gain >= least_gain && trial.gain > best->gain * broader_margin)
        *best = trial;
}

/* One cause can hide another, so pairs come next. A common order would cure nearly anything, so it
 * comes last. */
static bool find_step(const struct search *search, struct trial *best)
{
    best->gain = 0;
    for (enum cause cause = 0; cause < CAUSE_ORDER; cause++)
        attempt(search, cause, CAUSES, best);
    if (best->gain > 0)
        return true;
    for (enum cause second = 1; second < CAUSE_ORDER; second++) {
        for (enum cause first = 0; first < second; first++)
            attempt(search, first, second, best);
    }
    if (best->gain > 0)
        return true;
    attempt(search, CAUSE_ORDER, CAUSES, best);
    return best->gain > 0;
}

static void insert(struct findings *findings, const struct finding *finding)
{
    int place = findings->count++;

    for (; place > 0 && findings->item[place - 1].share < finding->share; place--)
        findings->item[place] = findings->item[place - 1];
    findings->item[place] = *finding;
}

void causes_find(struct findings *findings, const struct side sides[2],
                 const struct product *sample)
{
    struct search search = {sample, .sides = {sides[0], sides[1]}, .now = compare(sides, sample)};
    const struct evidence_counts *evidence = search.evidence;
    const double whole = search.now.gap;
    struct trial trial = {0};

    evidence_gather(search.evidence, sides, sample);
    for (int cause = 0; cause < CAUSES; cause++)
        search.suspect[cause] = evidence[0].count[cause] || evidence[1].count[cause];

    findings->count = 0;
    for (int step = 1; search.now.gap > 0 && find_step(&search, &trial); step++) {
        for (int i = 0; i < 2 && trial.cause[i] != CAUSES; i++) {
            const enum cause cause = trial.cause[i];

            search.suspect[cause] = false;
            insert(findings,
                   &(struct finding){.cause = cause,
                                     .partner = trial.cause[!i],
                                     .count = {evidence[0].count[cause], evidence[1].count[cause]},
                                     .switched = trial.switched[i],
                                     .step = step,
                                     .before = search.now,
                                     .after = trial.after,
                                     .share = (search.now.gap - trial.after.gap) / whole});
        }
        memcpy(search.sides, trial.sides, sizeof search.sides);
        search.now = trial.after;
    }
    findings->left = search.now;
}
