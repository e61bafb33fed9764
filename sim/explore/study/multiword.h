/* Khattak and Mikaitis's multiword experiment (docs/compare.md).
 *
 * Each row is one product of a 10 × n matrix A and an n × 10 matrix B. A *run* takes 20 values
 * of n from 10 to 10⁶. Three runs, on one stream of MT19937 with seed 1, use p = 1, 2 and 3
 * words for f16 and bf16, and p = 1, 4 and 6 for e5m2 and bf8.
 *
 * 1. Entries have random signs, and magnitudes log-uniform from 10⁻¹⁰ to 10¹⁰.
 * 2. Each row of A and column of B is scaled by the largest power of two with which neither a
 *    word nor an f32 sum can overflow.
 * 3. Each entry is cut, toward zero, into p words of t bits, the format's precision. bf8 takes
 *    e5m2's words.
 * 4. With words counted from 0, for v + w < p the unit adds A_v·2^(−t(v+w)), rounded to its
 *    input format, times B_w to an f32 matrix C.
 * 5. The error is ‖C − AB‖ / (‖A‖·‖B‖) in the infinity norm, with C scaled back and AB in f64.
 *
 * The reference is the table of 960 errors for 16 units that Khattak and Mikaitis publish in
 * `north-numerical-computing/MATLAB-tensor-core` (b12b5a7, BSD-2-Clause). mfmasim's errors agree
 * with it to a relative 10⁻⁶, which `./dev soak` checks. These rows are special:
 *
 * - the first of `cdna1.f16`, `cdna3.bf16`, `volta.f16` and `hopper.e5m2`: `--split rne`
 * - all of `blackwell.f16,a=e5m2,b=e5m2,block=32,round=rne`: `--skip-runs 3`
 * - `cdna3.bf16` at p = 1, n = 545559: a tolerance of 10⁻⁵
 * - `cdna3.bf16` at p = 3, n = 10⁶; `cdna3.bf8_bf8` at p = 6, n = 14384: a tolerance of 2·10⁻³
 *
 * The last three rows differ because the authors' CDNA3 model is the variation
 * `sum_bits=31,norm_bits=40`; docs/evidence.md says why the preset is not. */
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
