/* Times a step through a design that does not mark its results. */
#include <stdlib.h>

#include "base/random.h"
#include "engines/dut/drive.h"

enum { STEPS = 8 };

/* Something between 1 and 2 or, for an integer, a small one. */
static uint64_t plain_number(const struct format *format, struct random *random)
{
    if (format->kind == FORMAT_INTEGER)
        return 1 + (random_bits(random) & 7);
    return (uint64_t)format->bias << (format->frac_bits + format->pad_bits) |
           (random_bits(random) & format->fraction_mask);
}

static void offer(struct bench *bench, const struct script *script, bool level)
{
    if (level || (bench->subject->keeps_sum && !bench_has(bench, ROLE_IN_VALID)))
        bench_show(bench, ALL_STREAMS, level ? script : NULL, (struct cue){0});
    bench_set(bench, ROLE_IN_VALID, ALL_STREAMS, level);
    bench_set(bench, ROLE_FIRST, ALL_STREAMS, level);
    bench_set(bench, ROLE_LAST, ALL_STREAMS, level);
}

/* Returns the last clock in which d changed; -1 if it never did. A pipeline gets its operands for
 * good, and any other design once. A sum counts from its first change, as it may be emptied next.
 */
static int time_step(struct bench *bench, const struct script *script)
{
    const bool keeps_sum = bench->subject->keeps_sum;
    uint64_t unknown, d;
    int changed = -1;

    if (bench_has(bench, ROLE_CLEAR)) {
        bench_set(bench, ROLE_CLEAR, ALL_STREAMS, true);
        bench_pass_clocks(bench, 1);
        bench_set(bench, ROLE_CLEAR, ALL_STREAMS, false);
        bench_pass_clocks(bench, LONGEST_LATENCY);
    }
    d = pins_read(&bench->pins, ROLE_D, 0, &unknown);
    offer(bench, script, true);
    for (int clock = 0; clock <= 2 * LONGEST_LATENCY; clock++) {
        bench_begin_clock(bench);
        if (pins_read(&bench->pins, ROLE_D, 0, &unknown) != d && (changed < 0 || !keeps_sum))
            changed = clock;
        d = pins_read(&bench->pins, ROLE_D, 0, &unknown);
        bench_end_clock(bench);
        if (clock == 0 && (keeps_sum || bench->one_at_a_time))
            offer(bench, script, false);
    }
    return changed;
}

void drive_find_latency(struct bench *bench)
{
    const struct mfmasim_unit *unit = bench->pins.wiring->shape.unit;
    struct random random = random_start(1, FOR_OPERANDS, 0);
    const char *name = bench_name(bench, ROLE_D);
    struct run *run = bench->run;
    uint64_t a[LARGEST_TILE], b[LARGEST_TILE];
    struct query query = {{a, b, (size_t)bench->subject->block}};
    const struct script script = script_make(bench->subject, &query, 1);
    int latency = -1;

    bench_reset(bench, RESET_CLOCKS);
    for (int step = 0; step <= STEPS; step++) {
        for (size_t k = 0; k < query.in.k; k++) {
            a[k] = plain_number(&unit->a, &random);
            b[k] = plain_number(&unit->b, &random);
        }
        query.in.c = plain_number(&unit->out, &random);

        const int changed = time_step(bench, &script);

        if (step > 0) /* the first only flushes the state of power-up */
            latency = max_int(latency, changed);
    }
    free(script.transaction);
    if (bench->ended)
        return;
    run->at_fault = latency < 0 || latency > LONGEST_LATENCY;
    if (latency < 0)
        fail(&run->fault,
             "no result: %s does not follow the operands; check the clock, the polarity of reset "
             "(--ports rst= or rst_n=) and any enable (--tie)",
             name);
    else if (latency > LONGEST_LATENCY)
        fail(&run->fault, "no latency fits: %s still changes %d clocks after the operands have",
             name, LONGEST_LATENCY);
    else
        run->latency = latency;
}
