/* Each row of AMD's table that these instructions can meet, at exactly its distance. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "timing/issue.h"

enum { ARCH, PRODUCER, PASSES, PRODUCER_ACCESS, CONSUMER, CONSUMER_ACCESS, WAITS, COLUMNS };
enum { PAIRS = 6, ATTEMPTS = 20000 };

static bool is(const char *text, const char *word)
{
    return strcmp(text, word) == 0;
}

static struct operation pick_operation(struct trial *trial, const char *class, int passes)
{
    struct random *random = &trial->random;
    const struct instruction *in;

    if (is(class, "valu") && trial->isa.arch->one_file)
        return random_vector(trial,
                             (enum operation_kind)random_between(random, OP_MOVE, OP_ACC_WRITE));
    if (!strstr(class, "gemm") && !is(class, "xdl"))
        return random_vector(trial, is(class, "valu")           ? OP_MOVE
                                    : is(class, "accvgpr_read") ? OP_ACC_READ
                                                                : OP_ACC_WRITE);
    do
        in = &trial->isa.instruction[random_between(random, 0, trial->isa.instructions - 1)];
    while (!is(class, matrix_class_names[in->matrix_class]) ||
           (passes && in->cycles != passes * PASS_CLOCKS));
    return random_matrix(trial, in);
}

static struct range *accessed(struct operation *op, const char *access, bool second_input)
{
    if (strncmp(access, "write", strlen("write")) == 0)
        return &op->d;
    if (strncmp(access, "read_c", strlen("read_c")) == 0)
        return &op->c;
    if (is(access, "read_index"))
        return &op->index;
    if (is(access, "read_scale"))
        return &op->scale[second_input].range;
    return second_input && op->kind == OP_MATRIX ? &op->b : &op->a;
}

static int shared_operands(const struct operation *producer, const struct operation *consumer)
{
    const struct range others[] = {consumer->a,
                                   consumer->b,
                                   consumer->index,
                                   consumer->c,
                                   consumer->scale[0].range,
                                   consumer->scale[1].range};
    const bool accumulates = consumer->c.count && consumer->c.first == consumer->d.first;
    int count = !accumulates && (ranges_overlap(producer->d, consumer->d) ||
                                 ranges_overlap(producer->c, consumer->d));

    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        count += ranges_overlap(producer->d, others[i]);
    return count;
}

/* Draws a pair that meets in the row's way and in no other. Pair 0 and 1 meet at the producer's
 * last register, which leaves the least time. */
static bool pick_pair(struct trial *trial, char *row[COLUMNS], int pair, struct operation *producer,
                      struct operation *consumer)
{
    *producer = pick_operation(trial, row[PRODUCER], (int)strtol(row[PASSES], NULL, 10));
    *consumer = pick_operation(trial, row[CONSUMER], 0);

    const struct range first = *accessed(producer, row[PRODUCER_ACCESS], false);
    struct range *second = accessed(consumer, row[CONSUMER_ACCESS], pair % 2);
    const bool same = is(row[CONSUMER_ACCESS], "read_c_same");
    const int step = second->count > 1 ? trial->isa.arch->alignment : 1;

    if (first.first / FIRST_ACC != second->first / FIRST_ACC)
        return false;
    if (same || pair < 2)
        second->first = same ? first.first : (first.first + first.count - 1) / step * step;
    if (second == &consumer->c)
        consumer->d = consumer->c;

    const bool chained =
        producer->instruction && consumer->instruction && accumulates_onto(producer, consumer);

    /* The same registers at another pace fall under read_c_same's row too, if that asks for more.
     */
    if (is(row[CONSUMER_ACCESS], "read_c_overlap") && is(row[WAITS], "0") &&
        is(row[PRODUCER], "sgemm") && first.first == second->first && first.count == second->count)
        return false;
    return ranges_overlap(first, *second) && second->first % FIRST_ACC + second->count <= POOL &&
           chained == same && shared_operands(producer, consumer) == 1 &&
           (first.first == producer->d.first) == !is(row[PRODUCER_ACCESS], "read_c") &&
           !(is(row[PRODUCER_ACCESS], "read_c") && ranges_overlap(producer->d, *second));
}

/* The stalls that are our design, where the table's wait is shorter than a pipeline can meet. */
static bool may_stall(char *row[COLUMNS])
{
    const bool overlap = is(row[CONSUMER_ACCESS], "read_c_overlap");

    if (is(row[ARCH], "cdna1"))
        return is(row[PRODUCER], "xdl") && (overlap || is(row[CONSUMER_ACCESS], "read_ab"));
    return overlap && is(row[PRODUCER], "dgemm") && is(row[CONSUMER], "xdl");
}

static void try_pair(struct trial *trial, char *row[COLUMNS], const struct operation *producer,
                     const struct operation *consumer)
{
    const int waits = (int)strtol(row[WAITS], NULL, 10);
    const struct instruction *in = producer->instruction;
    const int busy = !in ? 0
                     : consumer->instruction
                         ? issue_interval(trial->isa.arch, in, consumer->instruction)
                         : in->vector_blocked;

    trial_refill(trial, false);

    const uint64_t start = trial_play(trial, producer, 0);

    assert_int_equal(hazard_check(&trial->window, trial->isa.arch, consumer).needed, waits);
    trial_wait(trial, waits);

    const uint64_t distance = trial_issue(trial, consumer, 0) - start;

    trial_check(trial);
    if (!may_stall(row))
        assert_int_equal(distance, max_int(PASS_CLOCKS * (waits + 1), busy));
}

/* Memory, EXEC, dot and f64 vector instructions are not among the core's. */
static bool applies(char *row[COLUMNS])
{
    return !is(row[PRODUCER], "dot") && !is(row[CONSUMER], "mem") &&
           !is(row[CONSUMER_ACCESS], "issue");
}

void each_hazard_is_safe_at_its_minimum_distance(void **state)
{
    struct trial *trial = trial_start(state, 5);
    const char *table =
        is(trial->isa.arch->name, "cdna4") ? "cdna4/isa/hazards.csv" : "isa/hazards.csv";
    struct message error;
    struct lines lines;
    int rows = 0;

    trial_require(trial, lines_open(&lines, shared_path(table), &error), &error);
    for (char *line; (line = lines_next(&lines, &error));) {
        char *row[COLUMNS];

        for (int i = 0; i < COLUMNS; i++)
            row[i] = strsep(&line, ",");
        if (!is(row[ARCH], trial->isa.arch->name) || !applies(row))
            continue;
        for (int pair = 0; pair < PAIRS * trial->scale; pair++) {
            struct operation producer, consumer;

            for (int attempt = 0; !pick_pair(trial, row, pair % PAIRS, &producer, &consumer);
                 attempt++) {
                fail(&error, "no pair of instructions meets line %d", (int)lines.number);
                trial_require(trial, attempt < ATTEMPTS, &error);
            }
            try_pair(trial, row, &producer, &consumer);
        }
        rows++;
    }
    lines_close(&lines);
    print_message("%d rows, %d pairs each\n", rows, PAIRS * trial->scale);
    assert_true(rows > 0);
}
