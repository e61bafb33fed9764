#include "validate/check/capture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "files/capture/readers.h"
#include "validate/check/loose_ends.h"
#include "validate/check/pairing.h"

static char *place_of(const struct samples *samples, const struct sample *sample)
{
    return text_of("%s%s%" PRIu64, samples->name, samples->is_timed ? " at time " : ":",
                   sample->position);
}

static bool blame(const struct samples *samples, const struct sample *sample, struct message *error)
{
    char *place = place_of(samples, sample);

    fail_at(error, "%s: ", place);
    free(place);
    return false;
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
    return (blocks == 1 && wiring_has(&samples->wiring, ROLE_IN_VALID)) ||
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

    bool changes = wiring_has(&samples->wiring, ROLE_IN_VALID) && pairing->count == 1;

    for (size_t i = 0; i < pairing->count; i++)
        changes |= pairing->pair[i].block->expected != pairing->pair[0].block->expected;
    return changes || fail(error, "the capture is idle until its last clocks, and so checks next "
                                  "to nothing; move the trigger earlier in the window");
}

static bool check_known(const struct samples *samples, struct pair pair, struct message *error)
{
    for (enum role role = ROLE_A; !role_is_bit(role); role++) {
        const struct sample *sample = role == ROLE_D ? pair.result : pair.block;

        if (role != ROLE_RANDOM && sample->unknown >> role & 1) {
            fail(error, "%s has x or z digits; if it is idle here, --map the valids or the reset",
                 roles[role].name);
            return blame(samples, sample, error);
        }
    }
    return true;
}

static bool same_block(const struct samples *samples, struct pair x, struct pair y)
{
    const struct dot p = sample_row(samples, x.block), q = sample_row(samples, y.block);

    return p.k == q.k && p.c == q.c && x.block->expected == y.block->expected &&
           x.result->d == y.result->d && memcmp(p.a, q.a, p.k * sizeof *p.a) == 0 &&
           memcmp(p.b, q.b, p.k * sizeof *p.b) == 0;
}

static void count_pair(struct check *check, const struct samples *samples, struct pair pair)
{
    const struct reference *reference = &check->reference;
    const struct query query = {sample_row(samples, pair.block), pair.result->d};
    const uint64_t expected = pair.block->expected;
    const struct verdict verdict = {expected,
                                    values_of(&reference->unit, pair.block->events, expected),
                                    miss_of(reference, expected, &query)};
    char *place = verdict.miss ? place_of(samples, pair.result) : NULL;

    if (verdict.values < reference->values)
        check->left_out++;
    else
        check_count(check, &query, verdict, (struct origin){place});
    free(place);
}

static bool count_pairs(struct check *check, const struct samples *samples,
                        const struct pairing *pairing, struct findings *findings,
                        struct message *error)
{
    size_t repeats = 0;

    for (size_t i = 0; i < samples->count; i++)
        findings->blocks += samples->sample[i].takes;
    findings->unchecked = findings->blocks;
    for (size_t i = 0; i < pairing->count; i++) {
        const struct pair pair = pairing->pair[i];

        if (!pair.block->is_whole)
            continue;
        if (!check_known(samples, pair, error))
            return false;
        findings->unchecked--;
        if (i && same_block(samples, pair, pairing->pair[i - 1]))
            repeats++;
        else
            count_pair(check, samples, pair);
    }
    if (repeats)
        console_say("%s: %zu of %zu blocks only repeat the one before", samples->name, repeats,
                    pairing->count);
    return findings->unchecked < findings->blocks ||
           fail(error, "%s: no row begins in the capture; trigger before one does", samples->name);
}

bool capture_check(struct check *check, const struct capture_options *options,
                   struct findings *findings, struct message *error)
{
    const struct mfmasim_unit *unit = &check->reference.unit;
    struct samples *samples = allocate(1, sizeof *samples);
    struct pairing pairing = {0};

    samples->wiring = (struct wiring){"--map", {unit, 1, 1, unit->block}};

    bool ok = (!unit_is_stochastic(unit) ||
               fail(error, "stochastic rounding is checked with --dut or --command")) &&
              wiring_read(&samples->wiring, options->map, NULL, error) &&
              samples_read(samples, options->path, error) &&
              (find_pairs(samples, options->latency, &pairing, error) ||
               fail_at(error, "%s: ", samples->name)) &&
              count_pairs(check, samples, &pairing, findings, error);

    if (ok && *samples->wiring.guessed)
        console_say("by their names, the signals are %s", samples->wiring.guessed);
    if (ok && options->latency < 0)
        console_say("the capture has a latency of %d", pairing.shortest);

    const struct sample *culprit = ok ? find_loose_end(samples, &pairing, error) : NULL;

    findings->at_fault = culprit;
    ok = ok && (!culprit || blame(samples, culprit, error));
    free(pairing.pair);
    samples_free(samples);
    free(samples);
    return ok;
}
