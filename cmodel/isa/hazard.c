#include "isa/hazard.h"

#include "arith/term.h"

struct footprint footprint_of(const struct operation *op)
{
    static const unsigned parties[] = {
        [OP_MOVE] = BY_VALU, [OP_ACC_READ] = BY_ACC_READ, [OP_ACC_WRITE] = BY_ACC_WRITE};
    struct footprint footprint = {
        .waits = op->waits, .writes = {op->d}, .reads = {op->a, op->b, op->index}, .c = op->c};

    if (is_vector(op))
        footprint.party = parties[op->kind];
    if (op->kind == OP_MATRIX) {
        footprint.party = 1U << op->instruction->matrix_class;
        footprint.passes = op->instruction->cycles / PASS_CLOCKS;
    }
    if (op->kind == OP_MATRIX && op->instruction->scaled) {
        footprint.reads[2] = op->scale[0].range;
        footprint.reads[3] = op->scale[1].range;
    }
    return footprint;
}

static int issue_clock_after(struct gap gap, const struct footprint *next)
{
    return next->passes ? max_int(gap.clock, gap.matrix_clock) : gap.clock;
}

struct gap gap_after(struct gap gap, const struct footprint *passed)
{
    const int issue = issue_clock_after(gap, passed);

    return (struct gap){gap.waits + passed->waits, gap.parties | passed->party,
                        issue + PASS_CLOCKS * passed->waits,
                        passed->passes ? issue + PASS_CLOCKS * passed->passes : gap.matrix_clock};
}

struct pair {
    const struct architecture *arch;
    const struct footprint *producer, *consumer;
    struct gap gap;
    void (*visit)(void *context, struct hazard hazard);
    void *context;
};

static bool is_same_dot(const struct pair *pair)
{
    return pair->producer->dot && pair->producer->dot == pair->consumer->dot;
}

static enum hazard_kind kind_of(const struct encounter *encounter)
{
    const struct use first = encounter->producer, second = encounter->consumer;

    if (second.access == ISSUES)
        return first.access == ISSUES ? HAZARD_AFTER_F64 : HAZARD_AFTER_EXEC;
    if (first.access != WRITES)
        return first.access == STORES_WIDE ? HAZARD_AFTER_STORE : HAZARD_OVERWRITE_C;
    if (!(first.party & BY_MATRIX))
        return first.party & BY_DOT ? HAZARD_AFTER_DOT : HAZARD_FRESH_OPERAND;
    if (second.access & READS_C)
        return HAZARD_OVERLAP_C;
    return second.access == WRITES ? HAZARD_OVERWRITE_RESULT : HAZARD_READ_RESULT;
}

static void check_accesses(const struct pair *pair, unsigned first, unsigned second, int reg)
{
    const unsigned party = is_same_dot(pair) ? BY_SAME_DOT : pair->consumer->party;
    const int clocks = issue_clock_after(pair->gap, pair->consumer);
    const struct encounter encounter = {.producer = {pair->producer->party, first},
                                        .consumer = {party, second},
                                        .passes = pair->producer->passes,
                                        .between = pair->gap.parties};
    const struct distance distance = hazard_distance(pair->arch, encounter);

    if (distance.needed > pair->gap.waits)
        pair->visit(pair->context,
                    (struct hazard){.kind = kind_of(&encounter),
                                    .needed = distance.needed,
                                    .least = distance.least,
                                    .found = pair->gap.waits,
                                    .reg = reg,
                                    .producer_writes = first & (WRITES | WRITES_EXEC),
                                    .consumer_writes = second == WRITES,
                                    .busy_clocks = pair->gap.parties & BY_MATRIX ? clocks : 0});
}

static void check_ranges(const struct pair *pair, struct range x, unsigned first, struct range y,
                         unsigned second)
{
    if (ranges_overlap(x, y))
        check_accesses(pair, first, second, max_int(x.first, y.first));
}

static unsigned access_to_c(const struct pair *pair, struct range written)
{
    const struct footprint *consumer = pair->consumer;

    if (written.first != consumer->c.first || written.count != consumer->c.count)
        return READS_OVERLAP_C;
    return pair->producer->passes == consumer->passes ? READS_SAME_C : READS_C_AT_OTHER_PACE;
}

/* Of one range that the producer touches. */
static void check_consumer(const struct pair *pair, struct range range, unsigned access)
{
    const struct footprint *consumer = pair->consumer;

    for (int i = 0; i < MOST_READ; i++) {
        const bool chains = i == DOT_ADDEND && is_same_dot(pair);

        check_ranges(pair, range, access, consumer->reads[i], chains ? READS_SAME_C : READS_INPUT);
    }
    check_ranges(pair, range, access, consumer->c, access_to_c(pair, range));
    for (int i = 0; i < MOST_WRITTEN; i++)
        check_ranges(pair, range, access, consumer->writes[i], WRITES);
}

void hazards_between(const struct architecture *arch, const struct footprint *producer,
                     struct gap gap, const struct footprint *consumer,
                     void (*visit)(void *context, struct hazard hazard), void *context)
{
    const struct pair pair = {arch, producer, consumer, gap, visit, context};

    if (!producer->party || !consumer->party)
        return;
    for (int i = 0; i < MOST_WRITTEN; i++)
        check_consumer(&pair, producer->writes[i], WRITES);
    check_consumer(&pair, producer->c, READS_C);
    check_consumer(&pair, producer->wide_data, STORES_WIDE);
    if (producer->writes_exec)
        check_accesses(&pair, WRITES_EXEC, ISSUES, HAZARD_EXEC);
    if (consumer->party & BY_FMA_F64)
        check_accesses(&pair, ISSUES, ISSUES, HAZARD_ISSUE);
}

struct search {
    struct hazard worst;
    uint64_t tag;
};

static void keep_worst(void *context, struct hazard hazard)
{
    struct search *search = context;

    hazard.producer = search->tag;
    if (hazard.needed - hazard.found > search->worst.needed - search->worst.found)
        search->worst = hazard;
}

struct hazard hazard_check_footprint(const struct hazard_window *window,
                                     const struct architecture *arch, const struct footprint *next)
{
    struct search search = {0};
    struct gap gap = {0};

    for (uint64_t back = 1; back <= LONGEST_WAIT && back <= window->count; back++) {
        const uint64_t i = (window->count - back) % LONGEST_WAIT;
        const struct footprint *producer = &window->recent[i].footprint;

        search.tag = window->recent[i].tag;
        hazards_between(arch, producer, gap, next, keep_worst, &search);
        gap = gap_after(gap, producer);
    }
    return search.worst;
}

void hazard_note_footprint(struct hazard_window *window, const struct footprint *next, uint64_t tag)
{
    const uint64_t i = window->count++ % LONGEST_WAIT;

    window->recent[i].footprint = *next;
    window->recent[i].tag = tag;
}

struct hazard hazard_check(const struct hazard_window *window, const struct architecture *arch,
                           const struct operation *op)
{
    const struct footprint next = footprint_of(op);

    return hazard_check_footprint(window, arch, &next);
}

void hazard_note(struct hazard_window *window, const struct operation *op, uint64_t tag)
{
    const struct footprint next = footprint_of(op);

    hazard_note_footprint(window, &next, tag);
}
