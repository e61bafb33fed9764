#include "validate/check/pairing.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    LONGEST_DETECTED = 256, /* clocks */
    FEWEST_STEPS = 3,       /* that make a detection more than chance */
};

static void add_pair(struct pairing *pairing, struct pair pair, int clocks)
{
    pairing->pair = reserve(pairing->pair, &pairing->capacity, pairing->count + 1, sizeof pair);
    pairing->pair[pairing->count++] = pair;
    if (clocks < pairing->shortest)
        pairing->shortest = clocks;
    if (clocks > pairing->longest)
        pairing->longest = clocks;
}

static void pair_by_clock(const struct sample *window, size_t count, int latency,
                          struct pairing *pairing)
{
    for (size_t block = 0, result = (size_t)latency; result < count; block++, result++)
        if (window[block].takes && window[result].gives)
            add_pair(pairing, (struct pair){&window[block], &window[result]}, latency);
}

static void note_loose_end(struct loose_end *worst, const struct sample *sample, int clocks)
{
    if (!worst->sample || clocks > worst->clocks)
        *worst = (struct loose_end){sample, clocks};
}

static void pair_in_order(const struct sample *window, size_t count, int latency,
                          struct pairing *pairing)
{
    size_t block = 0; /* the oldest sample that may still wait for its result */
    int block_clock = 0, clock = 0;

    for (size_t now = 0; now < count; now++) {
        while (block <= now && !window[block].takes)
            block_clock += !window[block++].stalled;
        if (window[now].gives && ((clock < latency && !window->follows_reset) || block > now)) {
            note_loose_end(&pairing->unasked, &window[now], clock + 1);
        } else if (window[now].gives) {
            add_pair(pairing, (struct pair){&window[block], &window[now]}, clock - block_clock);
            block_clock += !window[block++].stalled;
        }
        clock += !window[now].stalled;
    }
    while (block < count && !window[block].takes)
        block_clock += !window[block++].stalled;
    if (block < count)
        note_loose_end(&pairing->unanswered, &window[block], clock - block_clock);
}

void pairing_make(const struct samples *samples, int latency, struct pairing *pairing)
{
    *pairing =
        (struct pairing){.pair = pairing->pair, .capacity = pairing->capacity, .shortest = INT_MAX};
    for (size_t start = 0, end = 0; start < samples->count; start = end) {
        end = window_end(samples, start);
        if (samples_have_handshake(samples))
            pair_in_order(samples->sample + start, end - start, latency, pairing);
        else
            pair_by_clock(samples->sample + start, end - start, latency, pairing);
    }
}

static bool pair_matches(struct pair pair)
{
    return pair.block->is_whole && pair.block->expected == pair.result->d &&
           !(pair.block->unknown & ~(1U << ROLE_D)) && !(pair.result->unknown & 1U << ROLE_D);
}

/* A result that stays the same matches at any latency. So the evidence for a latency is its steps:
 * the places where the result changes, and is right on both sides. Pairs that `known` has too are
 * not counted, because with a handshake many latencies give the same ones. */
static size_t count_steps(const struct pairing *pairing, const struct pairing *known)
{
    const struct pair *pair = pairing->pair;
    size_t steps = 0, k = 0;

    for (size_t i = 1; i < pairing->count; i++) {
        while (k < known->count && known->pair[k].block < pair[i].block)
            k++;
        if (k < known->count && known->pair[k].block == pair[i].block &&
            known->pair[k].result == pair[i].result)
            continue;
        steps += pair[i].result->d != pair[i - 1].result->d && pair_matches(pair[i]) &&
                 pair_matches(pair[i - 1]);
    }
    return steps;
}

/* Makes the pairing with the most steps beyond those of `known`, and returns their number. */
static size_t make_best(const struct samples *samples, const struct pairing *known,
                        struct pairing *pairing)
{
    size_t most = 0;
    int best = 0;

    for (int latency = 0; latency <= LONGEST_DETECTED; latency++) {
        pairing_make(samples, latency, pairing);

        const size_t steps = count_steps(pairing, known);

        if (steps > most) {
            most = steps;
            best = latency;
        }
    }
    pairing_make(samples, best, pairing);
    return most;
}

bool pairing_detect(const struct samples *samples, struct pairing *pairing, struct message *error)
{
    struct pairing rival = {0};
    const size_t steps = make_best(samples, &rival, pairing);

    if (steps < FEWEST_STEPS)
        return fail(error,
                    "found no latency from 0 to %d at which %d changes of the result match; check "
                    "the unit and --map, or give --latency to see the mismatches",
                    LONGEST_DETECTED, FEWEST_STEPS);

    const size_t rival_steps = make_best(samples, pairing, &rival);

    free(rival.pair);
    return 2 * rival_steps <= steps ||
           fail(error,
                "the latency is ambiguous: both %d and %d fit, as with inputs that repeat or a "
                "result that is lost; give --latency",
                pairing->shortest, rival.shortest);
}
