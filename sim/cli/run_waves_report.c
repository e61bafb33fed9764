#include "cli/run_waves_report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/json.h"

/* Clocks, summed over waves. */
struct totals {
    uint64_t busy, issuing;
    uint64_t stalled[WAVE_STATES];
};

static void add_wave(struct totals *totals, const struct wave_record *wave)
{
    for (size_t i = 0; i < wave->count; i++) {
        const struct wave_span *span = &wave->span[i];

        *(span->state < FIRST_STALL ? &totals->issuing : &totals->stalled[span->state]) +=
            span->end - span->start;
    }
}

static struct totals simd_totals(const struct schedule *schedule, int simd)
{
    const struct simd_record *record = &schedule->simd[simd];
    struct totals totals = {0};

    for (size_t i = 0; i < record->count; i++)
        totals.busy += record->span[i].end - record->span[i].start;
    for (int wave = simd; wave < schedule->waves; wave += SIMDS)
        add_wave(&totals, &schedule->wave[wave]);
    return totals;
}

static double share(uint64_t clocks, const struct schedule *schedule)
{
    return schedule->cycles ? (double)clocks / (double)schedule->cycles : 0;
}

/* The mean of the SIMDs that have a wave. */
static double mean_utilisation(const struct schedule *schedule)
{
    uint64_t busy = 0;

    for (int simd = 0; simd < SIMDS; simd++)
        busy += simd_totals(schedule, simd).busy;
    return share(busy, schedule) / simds_in_use(schedule);
}

static void print_listing(const struct waves_run *run)
{
    const struct wave_program *program = run->program;
    const size_t written = program->count - 1;
    uint64_t *stalled = allocate((size_t)program->statement[written - 1].line + 1, sizeof *stalled);

    for (int wave = 0; wave < run->schedule->waves; wave++) {
        const struct wave_record *record = &run->schedule->wave[wave];

        for (size_t i = 0; i < record->count; i++) {
            if (record->span[i].state >= FIRST_STALL)
                stalled[record->span[i].line] += record->span[i].end - record->span[i].start;
        }
    }
    puts("  line    stall  instruction");
    for (size_t i = 0; i < written; i++) {
        const struct wave_statement *statement = &program->statement[i];

        printf("%6" PRIu32 " %8.0" PRIu64 "  %s\n", statement->line, stalled[statement->line],
               statement->text);
    }
    putchar('\n');
    free(stalled);
}

static void print_row(const char *title, const uint64_t *values, int simds)
{
    printf("%-24s", title);
    for (int simd = 0; simd < simds; simd++)
        printf(" %9" PRIu64, values[simd]);
    putchar('\n');
}

static void print_table(const struct schedule *schedule)
{
    const int simds = simds_in_use(schedule);
    uint64_t busy[SIMDS], issuing[SIMDS], stalled[WAVE_STATES][SIMDS], any[WAVE_STATES] = {0};

    printf("%24s", "");
    for (int simd = 0; simd < simds; simd++) {
        const struct totals totals = simd_totals(schedule, simd);

        printf("    SIMD %d", simd);
        busy[simd] = totals.busy;
        issuing[simd] = totals.issuing;
        for (int state = FIRST_STALL; state < WAVE_STATES; state++)
            any[state] |= stalled[state][simd] = totals.stalled[state];
    }
    printf("\n%-24s", "utilisation");
    for (int simd = 0; simd < simds; simd++)
        printf(" %8.1f%%", 100 * share(busy[simd], schedule));
    putchar('\n');
    print_row("matrix core busy", busy, simds);
    print_row("waves issuing", issuing, simds);
    for (enum wave_state state = FIRST_STALL; state < WAVE_STATES; state++) {
        char title[32];

        snprintf(title, sizeof title, "stalled: %s", wave_state_name(state));
        if (any[state])
            print_row(title, stalled[state], simds);
    }
}

void waves_print(const struct waves_run *run, bool listing)
{
    const struct schedule *schedule = run->schedule;

    if (listing)
        print_listing(run);
    print_table(schedule);
    putchar('\n');
    if (run->replay)
        printf("matrix instructions replayed on the RTL: %zu with the same result, %zu of them on "
               "the same clock\n",
               run->replay->count, run->replay->timed);
    printf("%d wave%s on %d SIMD%s: %.1f%% utilisation\n%" PRIu64 " cycles\n", schedule->waves,
           schedule->waves == 1 ? "" : "s", simds_in_use(schedule), schedule->waves == 1 ? "" : "s",
           100 * mean_utilisation(schedule), schedule->cycles);
}

static json_t *stalls_json(const struct totals *totals)
{
    json_t *stalls = json_object();

    for (enum wave_state state = FIRST_STALL; state < WAVE_STATES; state++)
        json_object_set_new(stalls, wave_state_name(state), json_count(totals->stalled[state]));
    return stalls;
}

static json_t *wave_json(const struct wave_record *wave)
{
    struct totals totals = {0};

    add_wave(&totals, wave);
    return json_pack("{si sI sI so}", "simd", wave->simd, "cycles",
                     (json_int_t)(wave->count ? wave->span[wave->count - 1].end : 0), "issuing",
                     (json_int_t)totals.issuing, "stalls", stalls_json(&totals));
}

json_t *waves_json(const struct waves_run *run)
{
    const struct schedule *schedule = run->schedule;
    json_t *simds = json_array(), *waves = json_array(), *replay = NULL;

    for (int simd = 0; simd < simds_in_use(schedule); simd++) {
        const struct totals totals = simd_totals(schedule, simd);

        json_array_append_new(simds, json_pack("{sI sf sI so}", "busy", (json_int_t)totals.busy,
                                               "utilisation", share(totals.busy, schedule),
                                               "issuing", (json_int_t)totals.issuing, "stalls",
                                               stalls_json(&totals)));
    }
    for (int wave = 0; wave < schedule->waves; wave++)
        json_array_append_new(waves, wave_json(&schedule->wave[wave]));
    if (run->replay)
        replay = json_pack("{sI sI}", "results", (json_int_t)run->replay->count, "clocks",
                           (json_int_t)run->replay->timed);
    return json_pack("{ss sI sf so so so*}", "arch", schedule->arch, "cycles",
                     (json_int_t)schedule->cycles, "utilisation", mean_utilisation(schedule),
                     "simds", simds, "waves", waves, "replayed", replay);
}
