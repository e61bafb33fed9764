#include "cli/run_report.h"

#include <inttypes.h>

#include "base/console.h"
#include "cli/json.h"
#include "isa/tokens.h"
#include "timing/issue.h"

enum { MOST_WARNINGS = 20 };

static const char *const stall_names[STALLS] = {NULL, "busy_unit", "dependence", "drain"};
static const char *const stall_reasons[STALLS] = {
    NULL, "the busy matrix unit", "an earlier result, by our design", "the last writes"};

void report_warning(const char *text)
{
    console_warn("%s", text);
}

static struct operation operation_at(const struct mfmasim_isa *isa, const struct program *program,
                                     size_t index)
{
    struct operation op;
    struct message unused;

    operation_decode(isa, program->statement[index].word, &op, &unused);
    return op;
}

static void warn_of(const char *file, const struct statement *producer,
                    const struct statement *consumer, struct hazard hazard)
{
    const int missing = hazard.needed - hazard.found,
              first_nop = missing > LONGEST_NOP + 1 ? LONGEST_NOP + 1 : 0;

    console_say("%s:%" PRIu64 ": warning: %s %s too soon after line %" PRIu64
                " %s it: %d wait state%s missing of %d; add %ss_nop %d\n"
                "%6" PRIu64 " | %s\n%6" PRIu64 " | %s",
                file, consumer->line, hazard.consumer_writes ? "writes" : "reads",
                range_text((struct range){hazard.reg, 1}).text, producer->line,
                hazard.producer_writes ? "writes" : "reads", missing, missing > 1 ? "s" : "",
                hazard.needed, first_nop ? "s_nop 15 and " : "", missing - first_nop - 1,
                producer->line, producer->text, consumer->line, consumer->text);
}

void report_hazard(json_t *list, const char *file, const struct statement *producer,
                   const struct statement *consumer, struct hazard hazard)
{
    if (json_array_size(list) < MOST_WARNINGS)
        warn_of(file, producer, consumer, hazard);
    json_array_append_new(list, json_pack("{sI sI ss si si}", "line", (json_int_t)consumer->line,
                                          "producer_line", (json_int_t)producer->line, "register",
                                          range_text((struct range){hazard.reg, 1}).text, "needed",
                                          hazard.needed, "missing", hazard.needed - hazard.found));
}

void report_further_hazards(const json_t *list, const char *file)
{
    if (json_array_size(list) > MOST_WARNINGS)
        console_say("%s: warning: %zu more hazards; --json lists all", file,
                    json_array_size(list) - MOST_WARNINGS);
}

json_t *report_hazards(const struct mfmasim_isa *isa, const struct program *program)
{
    struct hazard_window window = {0};
    json_t *list = json_array();

    for (size_t i = 0; i < program->count; i++) {
        const struct operation op = operation_at(isa, program, i);
        const struct hazard hazard = hazard_check(&window, isa->arch, &op);

        hazard_note(&window, &op, i);
        if (hazard.needed > hazard.found)
            report_hazard(list, program->name, &program->statement[hazard.producer],
                          &program->statement[i], hazard);
    }
    report_further_hazards(list, program->name);
    return list;
}

struct totals {
    struct issue_state issue;
    uint64_t cycles, busy, matrix_instructions;
    uint64_t stalled[STALLS];
};

struct delay {
    uint64_t clocks;
    enum stall cause;
};

/* Adds the next statement, and returns how long it was held past its turn. */
static struct delay count_statement(const struct issue_log *log, size_t index,
                                    struct totals *totals)
{
    const struct operation op = operation_at(log->isa, log->program, index);
    const uint64_t clock = log->clock[index];
    struct delay delay = {clock > totals->issue.next_issue ? clock - totals->issue.next_issue : 0,
                          STALL_NONE};

    issue_clock(&totals->issue, log->isa->arch, &op, &delay.cause);
    issue_note(&totals->issue, log->isa->arch, &op, clock);
    totals->stalled[delay.cause] += delay.clocks;
    totals->cycles = clock;
    if (op.kind == OP_MATRIX) {
        totals->matrix_instructions++;
        totals->busy += (uint64_t)op.instruction->cycles;
    }
    return delay;
}

static double utilisation(const struct totals *totals)
{
    return totals->cycles ? (double)totals->busy / (double)totals->cycles : 0;
}

void issue_log_print(const struct issue_log *log, bool listing)
{
    struct totals totals = {0};

    if (listing)
        puts(" clock  stall  instruction");
    for (size_t i = 0; i < log->program->count; i++) {
        const struct delay delay = count_statement(log, i, &totals);

        if (listing)
            printf("%6" PRIu64 " %6.0" PRIu64 "  %s\n", log->clock[i], delay.clocks,
                   log->program->statement[i].text);
    }
    printf("%" PRIu64 " matrix instruction%s kept the unit busy for %" PRIu64
           " clocks: %.1f%% utilisation\n",
           totals.matrix_instructions, totals.matrix_instructions == 1 ? "" : "s", totals.busy,
           100 * utilisation(&totals));
    for (int cause = STALL_NONE + 1; cause < STALLS; cause++) {
        if (totals.stalled[cause])
            printf("issue waited %" PRIu64 " clock%s for %s\n", totals.stalled[cause],
                   totals.stalled[cause] == 1 ? "" : "s", stall_reasons[cause]);
    }
    printf("%" PRIu64 " cycles\n", totals.cycles);
}

json_t *issue_log_json(const struct issue_log *log)
{
    json_t *instructions = json_array(), *stalls = json_object();
    struct totals totals = {0};

    for (size_t i = 0; i < log->program->count; i++) {
        const struct statement *statement = &log->program->statement[i];
        const struct delay delay = count_statement(log, i, &totals);

        if (statement->line)
            json_array_append_new(
                instructions,
                json_pack("{sI ss so sI sI}", "line", (json_int_t)statement->line, "text",
                          statement->text, "word", json_sprintf("%016" PRIx64, statement->word),
                          "clock", (json_int_t)log->clock[i], "stall", (json_int_t)delay.clocks));
    }
    for (int cause = STALL_NONE + 1; cause < STALLS; cause++)
        json_object_set_new(stalls, stall_names[cause], json_count(totals.stalled[cause]));
    return json_pack("{ss sI sI sf so so}", "arch", log->isa->arch->name, "cycles",
                     (json_int_t)totals.cycles, "busy", (json_int_t)totals.busy, "utilisation",
                     utilisation(&totals), "stalls", stalls, "instructions", instructions);
}
