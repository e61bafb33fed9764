/* Khattak and Mikaitis's multiword experiment, as docs/multiword.md states it. */
#ifndef STUDY_MULTIWORD_H
#define STUDY_MULTIWORD_H

#include "tables/unit.h"

enum { RUNS = 3, SIZES = 20, SCHEMES = 3 };

/* The format that a unit's inputs are split into, and the words of each run. */
struct scheme {
    const char *format, *title;
    int words[RUNS];
};

extern const struct scheme schemes[SCHEMES];

/* One unit and its results. */
struct subject {
    struct mfmasim_unit unit;
    const struct scheme *scheme;
    double error[RUNS][SIZES];
};

struct multiword {
    struct subject *subjects;
    size_t count;
    int sizes;     /* how many of the inner sizes, from the smallest */
    int max_words; /* runs with more are left out */
    int split_rounding;
    uint64_t skipped_runs; /* whose draws are discarded before the first */
    int threads;           /* 0: OpenMP's default */
};

/* Inner size `index`, from 10 to 1,000,000. */
size_t multiword_size(int index);

/* Fails if the experiment is not defined for that unit's formats. */
bool subject_parse(const char *name, struct subject *subject, struct message *error);

/* How many runs a scheme takes part in, from the first. */
int multiword_runs(const struct multiword *study, const struct scheme *scheme);

/* Fills in the subjects' errors. Ctrl-C stops it. */
bool multiword_run(const struct multiword *study, struct message *error);

#endif
