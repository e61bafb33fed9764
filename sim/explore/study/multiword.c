#include "explore/study/multiword.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

#include "arith/convert.h"
#include "base/console.h"
#include "base/memory.h"
#include "explore/study/words.h"
#include "gemm/gemm.h"
#include "gemm/threads.h"

const struct scheme schemes[SCHEMES] = {
    {"f16", "f16", {1, 2, 3}},
    {"bf16", "bf16", {1, 2, 3}},
    {"e5m2", "e5m2 or bf8", {1, 4, MOST_WORDS}},
};

/* Subjects with the same input formats, which therefore share every operand. */
struct team {
    struct subject **member;
    size_t count;
};

/* A study in progress. */
struct experiment {
    const struct multiword *study;
    struct word_format split[SCHEMES]; /* open only if some subject needs it */
    struct team *teams;
    size_t team_count;
    double done, total; /* multiply-adds for an element of each result */
    struct message *error;
};

size_t multiword_size(int index)
{
    return (size_t)pow(10, 1 + 5.0 * index / (SIZES - 1));
}

static bool is_format(const struct format *format, const char *name)
{
    struct format named;

    return format_parse(name, &named) && format_same(format, &named);
}

static const struct scheme *scheme_of(const struct format *format)
{
    for (int i = 0; i < SCHEMES; i++) {
        if (is_format(format, schemes[i].format))
            return &schemes[i];
    }
    return is_format(format, "bf8") ? &schemes[SCHEMES - 1] : NULL;
}

bool subject_parse(const char *name, struct subject *subject, struct message *error)
{
    const struct mfmasim_unit *unit = &subject->unit;

    if (!unit_parse(name, &subject->unit, error))
        return false;
    subject->scheme = scheme_of(&unit->a);
    if (subject->scheme && subject->scheme == scheme_of(&unit->b) && is_format(&unit->out, "f32"))
        return true;
    return fail(error,
                "%s multiplies %s by %s into %s; the multiword study needs two inputs of f16, of "
                "bf16, or of e5m2 or bf8, and an f32 result",
                unit->name, unit->a.name, unit->b.name, unit->out.name);
}

int multiword_runs(const struct multiword *study, const struct scheme *scheme)
{
    int runs = 0;

    while (runs < RUNS && scheme->words[runs] <= study->max_words)
        runs++;
    return runs;
}

static void enrol(struct experiment *experiment, struct subject *subject)
{
    const struct multiword *study = experiment->study;
    struct word_format *split = &experiment->split[subject->scheme - schemes];
    struct team *team = experiment->teams;

    while (team->count && !(format_same(&team->member[0]->unit.a, &subject->unit.a) &&
                            format_same(&team->member[0]->unit.b, &subject->unit.b)))
        team++;
    if (!team->count) {
        team->member = allocate(study->count, sizeof(struct subject *));
        experiment->team_count++;
    }
    team->member[team->count++] = subject;
    if (!split->value)
        word_format_open(split, subject->scheme->format);
    for (int run = 0; run < multiword_runs(study, subject->scheme); run++) {
        const int words = subject->scheme->words[run], products = words * (words + 1) / 2;

        for (int size = 0; size < study->sizes; size++)
            experiment->total += products * (double)multiword_size(size);
    }
}

typedef uint32_t accumulator[SIDE * SIDE];

/* One product is too small to divide well, so threads take a unit each. Blocks are numbered on
 * from the `earlier` products, so that stochastic rounding does not repeat its random bits. */
static bool accumulate(struct experiment *experiment, const struct team *team, size_t n,
                       size_t earlier, void *a, void *b, accumulator *sums)
{
    const struct multiword *study = experiment->study;
    const int threads = study->threads ? study->threads : omp_get_max_threads();
    const int side_by_side = n < 1000 ? 1 : min_int(threads, (int)team->count);
    bool ok = true;

#pragma omp parallel for schedule(dynamic) num_threads(side_by_side) reduction(&& : ok)
    for (size_t i = 0; i < team->count; i++) {
        const struct gemm gemm = {
            .unit = &team->member[i]->unit,
            .m = SIDE,
            .n = SIDE,
            .k = n,
            .a = {a, 1, SIDE},
            .b = {b, SIDE, 1},
            .c = {sums[i], SIDE, 1},
            .d = {sums[i], SIDE, 1},
            .threads = side_by_side > 1 ? 1 : threads,
            .first_block = (uint32_t)(earlier * pieces_of(n, (size_t)team->member[i]->unit.block))};

        ok = gemm_run(&gemm, NULL) && ok;
    }
    if (!ok)
        return fail(experiment->error, "out of memory");
    experiment->done += (double)(team->count * n);
    console_progress(experiment->done / experiment->total, "n = %zu", n);
    return true;
}

static bool measure(struct experiment *experiment, const struct team *team,
                    const struct sample *sample, struct words *a, struct words *b, int run,
                    int size)
{
    const struct mfmasim_unit *unit = &team->member[0]->unit;
    const int words = team->member[0]->scheme->words[run];
    accumulator *sums = allocate(team->count, sizeof *sums);
    size_t earlier = 0;
    bool ok = true;

    for (int v = 0; v < words; v++) {
        for (int w = 0; ok && v + w < words; w++)
            ok = accumulate(experiment, team, sample->a.n, earlier++,
                            words_convert(a, v, v + w, &unit->a), words_convert(b, w, 0, &unit->b),
                            sums);
    }
    for (size_t i = 0; i < team->count; i++) {
        double result[SIDE * SIDE];

        for (int at = 0; at < SIDE * SIDE; at++)
            result[at] =
                decode(&unit->out, sums[i][at]) / (a->scale[at / SIDE] * b->scale[at % SIDE]);
        team->member[i]->error[run][size] = sample_error(sample, result);
    }
    free(sums);
    return ok;
}

static bool takes_part(const struct experiment *experiment, int scheme, int run)
{
    return experiment->split[scheme].value &&
           run < multiword_runs(experiment->study, &schemes[scheme]);
}

static bool visit(struct experiment *experiment, const struct sample *sample, int run, int size)
{
    const int rounding = experiment->study->split_rounding;
    bool ok = true;

    for (int s = 0; ok && s < SCHEMES; s++) {
        struct words a, b;

        if (!takes_part(experiment, s, run))
            continue;
        words_split(&a, &sample->a, &experiment->split[s], schemes[s].words[run], rounding);
        words_split(&b, &sample->b, &experiment->split[s], schemes[s].words[run], rounding);
        for (size_t i = 0; ok && i < experiment->team_count; i++) {
            if (experiment->teams[i].member[0]->scheme == &schemes[s])
                ok = measure(experiment, &experiment->teams[i], sample, &a, &b, run, size);
        }
        words_free(&a);
        words_free(&b);
    }
    return ok;
}

static bool make_run(struct experiment *experiment, int run, struct twister *twister)
{
    bool wanted = false, ok = true;

    for (int s = 0; s < SCHEMES; s++)
        wanted |= takes_part(experiment, s, run);
    for (int size = 0; ok && size < SIZES; size++) {
        struct sample sample;

        if (wanted && size < experiment->study->sizes) {
            sample_draw(&sample, multiword_size(size), twister);
            ok = visit(experiment, &sample, run, size);
            sample_free(&sample);
        } else {
            twister_skip(twister, sample_draws(multiword_size(size)));
        }
    }
    return ok;
}

bool multiword_run(const struct multiword *study, struct message *error)
{
    struct experiment experiment = {
        .study = study, .teams = allocate(study->count, sizeof(struct team)), .error = error};
    struct twister twister;
    bool ok = true;

    for (size_t i = 0; i < study->count; i++)
        enrol(&experiment, &study->subjects[i]);
    twister_seed(&twister, 1);
    for (int size = 0; size < SIZES; size++)
        twister_skip(&twister, study->skipped_runs * sample_draws(multiword_size(size)));
    for (int run = 0; ok && run < RUNS; run++)
        ok = make_run(&experiment, run, &twister);

    for (int s = 0; s < SCHEMES; s++)
        word_format_close(&experiment.split[s]);
    for (size_t i = 0; i < experiment.team_count; i++)
        free(experiment.teams[i].member);
    free(experiment.teams);
    return ok;
}
