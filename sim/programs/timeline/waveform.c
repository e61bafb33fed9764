/* The timeline as a VCD. States are string variables, which GTKWave shows as they are. */
#include <inttypes.h>

#include "engines/verilator/wave_files.h"
#include "programs/timeline/timeline.h"
#include "waves/gtkw.h"

enum { NANOSECONDS = 10 }; /* in a clock, as in the waveforms of the RTL */

#define NEVER UINT64_MAX

/* How far the record has been written. */
struct progress {
    size_t wave[MOST_WAVES]; /* spans begun; one more once the wave has ended */
    size_t simd[SIMDS];      /* edges: two for each span */
};

static void declare(FILE *vcd, const struct schedule *schedule)
{
    fputs("$timescale 1ns $end\n$scope module cu $end\n", vcd);
    for (int s = 0; s < simds_in_use(schedule); s++) {
        fprintf(vcd, "$scope module simd%d $end\n$var wire 1 B%d busy $end\n", s, s);
        for (int w = 0; w < schedule->waves; w++)
            if (schedule->wave[w].simd == s)
                fprintf(vcd,
                        "$scope module wave%d $end\n$var string 1 S%d state $end\n"
                        "$var wire 32 L%d line [31:0] $end\n$upscope $end\n",
                        w, w, w);
        fputs("$upscope $end\n", vcd);
    }
    fputs("$upscope $end\n$enddefinitions $end\n", vcd);
}

static uint64_t next_of_wave(const struct wave_record *wave, size_t done)
{
    if (done > wave->count)
        return NEVER;
    return done ? wave->span[done - 1].end : 0;
}

static uint64_t next_of_core(const struct simd_record *simd, size_t done)
{
    if (done == 2 * simd->count)
        return NEVER;
    return done % 2 ? simd->span[done / 2].end : simd->span[done / 2].start;
}

static void write_wave(FILE *vcd, const struct schedule *schedule, int number, size_t index)
{
    const struct wave_statement *statements = schedule->program->statement;
    const struct wave_record *wave = &schedule->wave[number];

    if (index == wave->count) {
        fprintf(vcd, "sended S%d\nbz L%d\n", number, number);
        return;
    }

    const struct wave_span *span = &wave->span[index];
    const uint64_t line = statements[span->statement].at.main_line;

    if (index == 0 || span[-1].state != span->state)
        fprintf(vcd, "s%s S%d\n", wave_state_name(span->state), number);
    if (index == 0 || statements[span[-1].statement].at.main_line != line) {
        fputc('b', vcd);
        for (int bit = 63 - __builtin_clzll(line | 1); bit >= 0; bit--)
            fputc(line >> bit & 1 ? '1' : '0', vcd);
        fprintf(vcd, " L%d\n", number);
    }
}

/* Writes what changes on `clock`, and returns the next clock on which anything may. */
static uint64_t write_clock(FILE *vcd, const struct schedule *schedule, uint64_t clock,
                            struct progress *done)
{
    uint64_t soonest = NEVER, next;

    fprintf(vcd, "#%" PRIu64 "\n", clock * NANOSECONDS);
    for (int w = 0; w < schedule->waves; w++) {
        while ((next = next_of_wave(&schedule->wave[w], done->wave[w])) <= clock)
            write_wave(vcd, schedule, w, done->wave[w]++);
        soonest = next < soonest ? next : soonest;
    }
    for (int s = 0; s < simds_in_use(schedule); s++) {
        const size_t was_busy = done->simd[s] % 2;

        while ((next = next_of_core(&schedule->simd[s], done->simd[s])) <= clock)
            done->simd[s]++;
        if (clock == 0 || done->simd[s] % 2 != was_busy)
            fprintf(vcd, "%zuB%d\n", done->simd[s] % 2, s);
        soonest = next < soonest ? next : soonest;
    }
    return soonest;
}

static void write_save_file(FILE *file, const struct schedule *schedule)
{
    const struct simd_record *first = &schedule->simd[0];
    const uint64_t marked = first->count ? first->span[first->count / 2].start : 0;
    const uint64_t lead = 64; /* clocks shown before the marker */

    gtkw_begin(file, "Waves and matrix cores; a clock is 10 ns", -9.5,
               marked > lead ? marked - lead : 0, marked);
    for (int s = 0; s < simds_in_use(schedule); s++) {
        const struct phrase group = phrase_of("SIMD %d", s);

        gtkw_group(file, OPEN_GROUP, group.text);
        for (int w = 0; w < schedule->waves; w++) {
            if (schedule->wave[w].simd != s)
                continue;
            gtkw_signal(file, TEXT, phrase_of("wave %d", w).text, "cu.simd%d.wave%d.state", s, w);
            gtkw_signal(file, UNSIGNED, phrase_of("wave %d line", w).text,
                        "cu.simd%d.wave%d.line[31:0]", s, w);
        }
        gtkw_signal(file, BIT, phrase_of("core %d busy", s).text, "cu.simd%d.busy", s);
        gtkw_group(file, END_OPEN_GROUP, group.text);
    }
}

bool timeline_wave(const struct schedule *schedule, const char *path, struct message *error)
{
    struct wave_files files;
    struct progress done = {{0}, {0}};

    if (!wave_files_open(&files, path, error))
        return false;
    declare(files.dump.file, schedule);
    for (uint64_t clock = 0; clock != NEVER;)
        clock = write_clock(files.dump.file, schedule, clock, &done);
    write_save_file(files.view.file, schedule);
    return wave_files_commit(&files, error);
}
