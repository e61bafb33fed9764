#include "validate/check/loose_ends.h"

enum { SHORTEST_SILENCE = 4 /* clocks */ };

/* Nothing is in flight after a reset, so no result may come before a block has had its time. */
static const struct sample *find_survivor(const struct sample *window, size_t count, size_t wait)
{
    size_t first = 0;

    while (first < count && !window[first].takes)
        first++;
    for (size_t i = 0; window->follows_reset && i < count && i < first + wait; i++) {
        if (!window[i].quiet)
            return &window[i];
    }
    return NULL;
}

/* The first block that has no result and none after it, and the clocks of silence since then. A
 * stall excuses nothing here: a design that is not ready and shows no result is stuck. Without
 * in_valid, inputs that stay the same are idle. */
static struct loose_end find_silence(const struct sample *window, size_t count,
                                     const struct pair *last)
{
    const struct sample *end = window + count, *start = end,
                        *block = last ? last->block + 1 : window;

    while (block < end && !block->takes)
        block++;
    while (start > block && start[-1].quiet)
        start--;
    return (struct loose_end){block < end ? block : NULL, (int)(end - start)};
}

static int count_changes(const struct sample *from, const struct sample *end)
{
    int changes = 0;

    for (; from + 1 < end; from++)
        changes += from[0].expected != from[1].expected;
    return changes;
}

/* The longest that the design was stalled, or without in_valid silent, and then went on. */
static int longest_pause(const struct samples *samples)
{
    const bool by_clock = !samples_have_handshake(samples);
    int longest = 0, pause = 0, run = 0;

    for (const struct sample *at = samples->sample; at < samples->sample + samples->count; at++) {
        if (at->opens_window)
            pause = run = 0;
        run = at->quiet && (by_clock || at->stalled) ? run + 1 : 0;
        pause = max_int(pause, run);
        longest = at->quiet ? longest : max_int(longest, pause);
    }
    return longest;
}

static const struct sample *search_windows(const struct samples *samples,
                                           const struct pairing *pairing, int limit,
                                           struct message *fault)
{
    const bool in_order = samples_have_handshake(samples);
    const int patience = limit + 2 * longest_pause(samples) + SHORTEST_SILENCE;
    const struct pair *pair = pairing->pair, *pairs_end = pair + pairing->count;

    for (size_t start = 0, end; start < samples->count; start = end) {
        const struct sample *window = &samples->sample[start], *culprit;
        const struct pair *last = NULL;

        end = window_end(samples, start);
        for (; pair < pairs_end && pair->block < samples->sample + end; pair++)
            last = pair;
        if ((culprit =
                 find_survivor(window, end - start, in_order ? 0 : (size_t)pairing->shortest))) {
            fail(fault, "this result is extra: it follows a reset, and no block is waiting for it");
            return culprit;
        }

        struct loose_end silence = find_silence(window, end - start, last);

        if (silence.sample && !in_order)
            silence.clocks =
                min_int(silence.clocks, count_changes(silence.sample, samples->sample + end));
        if (silence.sample && silence.clocks > patience) {
            fail(fault, "results %s: none comes for this block or any later one, in %d clocks%s",
                 in_order ? "are lost" : "stop", silence.clocks,
                 in_order ? "" : "; if those are not blocks, --map in_valid");
            return silence.sample;
        }
    }
    return NULL;
}

/* A latency that varies is given its own spread as a margin. */
const struct sample *find_loose_end(const struct samples *samples, const struct pairing *pairing,
                                    struct message *fault)
{
    const int limit = 2 * pairing->longest - pairing->shortest;

    if (pairing->unanswered.clocks > limit) {
        fail(fault, "a result is lost: this block has none after %d clocks, and others took %d",
             pairing->unanswered.clocks, pairing->longest);
        return pairing->unanswered.sample;
    }
    if (pairing->unasked.clocks > limit) {
        fail(fault, "this result is extra: no block is waiting for it");
        return pairing->unasked.sample;
    }
    return wiring_has(&samples->wiring, ROLE_OUT_VALID)
               ? search_windows(samples, pairing, limit, fault)
               : NULL;
}
