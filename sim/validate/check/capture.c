#include "validate/check/capture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validate/check/pairing.h"

static const uint64_t *factors_of(const struct samples *samples, const struct mfmasim_unit *unit,
                                  const struct sample *sample)
{
    return samples->factors + (sample - samples->sample) * 2 * unit->block;
}

static bool blame(const struct samples *samples, const struct sample *sample, struct message *error)
{
    return fail_at(error, "%s:%" PRIu64 ": ", samples->name, sample->line);
}

/* An idle design would pass whatever its arithmetic. One block that is marked valid is not idle. */
static bool check_activity(const struct samples *samples, struct message *error)
{
    const struct sample *first = NULL;
    size_t blocks = 0;

    for (size_t i = 0; i < samples->count; i++) {
        const struct sample *sample = &samples->sample[i];

        if (!sample->takes)
            continue;
        first = blocks++ ? first : sample;
        if (sample->expected != first->expected)
            return true;
    }
    if (!samples->count)
        return fail(error, "there are no samples, other than any in a reset");
    if (!blocks)
        return fail(error, "no sample takes a block; trigger on in_valid");
    return (blocks == 1 && samples->has[ROLE_IN_VALID]) ||
           fail(error, "the capture is idle: all of its blocks have the same result, which checks "
                       "next to nothing; trigger while the inputs change");
}

static bool find_pairs(const struct samples *samples, int latency, struct pairing *pairing,
                       struct message *error)
{
    if (!check_activity(samples, error))
        return false;
    if (latency < 0)
        return pairing_detect(samples, pairing, error);
    pairing_make(samples, latency, pairing);
    if (!pairing->count)
        return fail(error, "no block has its result in the same window at a latency of %d",
                    latency);

    bool changes = samples->has[ROLE_IN_VALID] && pairing->count == 1;

    for (size_t i = 0; i < pairing->count; i++)
        changes |= pairing->pair[i].block->expected != pairing->pair[0].block->expected;
    return changes || fail(error, "the capture is idle until its last clocks, and so checks next "
                                  "to nothing; move the trigger earlier in the window");
}

static bool check_known(const struct samples *samples, struct pair pair, struct message *error)
{
    for (enum role role = ROLE_A; role <= ROLE_D; role++) {
        const struct sample *sample = role == ROLE_D ? pair.result : pair.block;

        if (sample->unknown >> role & 1) {
            fail(error, "%s has x or z digits; if it is idle here, --map the valids or the reset",
                 roles[role].name);
            return blame(samples, sample, error);
        }
    }
    return true;
}

static bool same_block(const struct samples *samples, const struct mfmasim_unit *unit,
                       struct pair x, struct pair y)
{
    return x.block->c == y.block->c && x.result->d == y.result->d &&
           memcmp(factors_of(samples, unit, x.block), factors_of(samples, unit, y.block),
                  2 * (size_t)unit->block * sizeof *samples->factors) == 0;
}

static bool send_rows(const struct samples *samples, const struct mfmasim_unit *unit,
                      const struct pairing *pairing, const struct row_sink *sink,
                      struct message *error)
{
    size_t repeats = 0;
    char text[96];

    for (size_t i = 0; i < pairing->count; i++) {
        const struct pair pair = pairing->pair[i];
        const uint64_t *a = factors_of(samples, unit, pair.block);
        const struct row row = {.unit = unit,
                                .in.a = a,
                                .in.b = a + unit->block,
                                .in.k = (size_t)unit->block,
                                .in.c = pair.block->c,
                                .d = {.kind = EXPECT_BITS, .bits = pair.result->d},
                                .label = text,
                                .evidence = EVIDENCE_UNSTATED,
                                .file = samples->name,
                                .line = pair.result->line};

        if (!check_known(samples, pair, error))
            return false;
        snprintf(text, sizeof text, "inputs on line %" PRIu64, pair.block->line);
        if (i && same_block(samples, unit, pair, pairing->pair[i - 1]))
            repeats++;
        else if (!sink->take(sink->context, &row, error))
            return false;
    }
    snprintf(text, sizeof text, "%zu of %zu blocks only repeat the one before", repeats,
             pairing->count);
    if (repeats && sink->skip)
        sink->skip(sink->context, samples->name, text);
    return true;
}

/* A latency that varies is given its own spread as a margin. */
static bool check_loose_ends(const struct samples *samples, const struct pairing *pairing,
                             struct message *error)
{
    const int limit = 2 * pairing->longest - pairing->shortest;

    if (pairing->unanswered.clocks > limit) {
        fail(error, "a result is lost: this block has none after %d clocks, and others took %d",
             pairing->unanswered.clocks, pairing->longest);
        return blame(samples, pairing->unanswered.sample, error);
    }
    if (pairing->unasked.clocks > limit) {
        fail(error, "this result is extra: no block is waiting for it");
        return blame(samples, pairing->unasked.sample, error);
    }
    return true;
}

bool capture_read(const struct capture_options *options, const struct mfmasim_unit *unit,
                  const struct row_sink *sink, struct capture_findings *findings,
                  struct message *error)
{
    struct samples samples;
    struct pairing pairing = {0};
    bool ok = samples_read(options->path, options->map, unit, &samples, error) &&
              (find_pairs(&samples, options->latency, &pairing, error) ||
               fail_at(error, "%s: ", samples.name));

    ok = ok && send_rows(&samples, unit, &pairing, sink, error);
    findings->latency = pairing.shortest;
    findings->at_fault = ok && !check_loose_ends(&samples, &pairing, error);
    free(pairing.pair);
    samples_free(&samples);
    return ok && !findings->at_fault;
}
