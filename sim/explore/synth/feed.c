#include "explore/synth/feed.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "cosim/stimulus/cases.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/synth/ports.h"
#include "files/tensor/quantise.h"

enum {
    CELL_CLOCKS = 4000000, /* what Icarus simulates in a few seconds */
    FEWEST_CLOCKS = 64,
    MOST_CLOCKS = 1024,
    FILLING_CLOCKS = 2 * MAX_STAGES,
    CORNER_CASES = 400,
};

enum pace { PACE_ROUGH, PACE_SMOOTH, PACE_MEASURED };

struct writer {
    const struct mfmasim_unit *unit;
    const struct pricing *pricing;
    FILE *blocks, *results;
    size_t rotation; /* rows that take turns */
    size_t rows;     /* that are taken from the workload in all */

    /* The workload's A and B as the unit takes them, with a row for each line. */
    struct tensor factors[2];
    struct operand_scales scales[2];
};

struct turn {
    uint64_t *a, *b;
    struct chain chain;
};

/* Writes the chain's next block. False if it has none. */
static bool write_block(const struct writer *writer, struct chain *chain, int row, enum pace pace)
{
    const bool has_inner = unit_has_inner(writer->unit);

    if (!chain_next(chain))
        return false;

    struct transfer transfer = {
        chain->block, !has_inner || chain->end == ordered_length(writer->unit, chain->dot.k),
        has_inner ? row : 0};

    if (has_inner)
        transfer.block.c = chain->dot.c;
    fprintf(writer->blocks, "%d ", pace);
    ports_write(writer->blocks, writer->unit, &transfer);
    fputc('\n', writer->blocks);
    if (transfer.last)
        fprintf(writer->results, "%0*" PRIx64 "\n", format_hex_digits(&writer->unit->out),
                chain->result);
    return true;
}

static void write_corner_cases(const struct writer *writer)
{
    struct scene *scene = allocate(1, sizeof *scene);
    struct chain chain;

    cases_init(scene, writer->unit, 1);
    for (uint64_t number = 0; number < CORNER_CASES; number++) {
        struct dot dot = case_generate(scene, number);

        dot.row = (uint32_t)number;
        for (chain_start(&chain, writer->unit, &dot); write_block(writer, &chain, 0, PACE_ROUGH);)
            continue;
    }
    free(scene);
}

/* A unit with scales gets the elements and the scales that `gemm` would choose. */
static void take_factors(struct writer *writer, int side)
{
    const struct workload *workload = writer->pricing->workload;
    const struct format *format = side ? &writer->unit->b : &writer->unit->a;
    const double *values = side ? workload->b : workload->a;
    const struct tensor given = {side ? workload->n : workload->m, workload->k, f64_format,
                                 (void *)values};
    const struct operand operand = {&given, false, &workload->scales[side],
                                    &workload->stored[side]};
    const int mode = writer->pricing->input_round;
    struct tensor *factors = &writer->factors[side];
    unsigned events = 0;

    if (operand_adapt(&writer->scales[side], factors, &operand, format, writer->unit->scale_block,
                      mode, &(mfmasim_changes){0}))
        return;
    tensor_create(factors, format, given.rows, given.cols);
    for (size_t i = 0; i < given.rows * given.cols; i++)
        element_set(factors->data, element_bytes(format), (ptrdiff_t)i,
                    encode_clamped(format, values[i], mode, &events));
}

static const uint8_t *line_scales(const struct writer *writer, int side, size_t line)
{
    const struct tensor *table = &writer->scales[side].e8m0.values;

    return table->data ? (const uint8_t *)table->data + line * table->cols : NULL;
}

/* Samples lie along a diagonal of the product, so that both factors change from clock to clock. One
 * that is longer than `blocks` is joined somewhere on its way, with the sum so far as its c. */
static void start_turn(const struct writer *writer, struct turn *turn, size_t number, size_t blocks)
{
    const struct mfmasim_unit *unit = writer->unit;
    const struct workload *workload = writer->pricing->workload;
    const size_t m = workload->m, n = workload->n, k = workload->k, size = (size_t)unit->block;
    const size_t i = number * (m > writer->rows ? m / writer->rows : 1) % m;
    const size_t j = (number * (n > writer->rows ? n / writer->rows : 1) + number / m) % n;
    const size_t spare = (ordered_length(unit, k) + size - 1) / size - blocks;
    const size_t span = (size_t)max_int(unit->scale_block, 0), step = span ? span : gemm_step(unit);
    const size_t first = spare * (number % writer->rows) / writer->rows * size / step * step;
    const size_t end = min_size(k, first + blocks * size);
    const int mode = writer->pricing->input_round;
    unsigned events = 0;

    turn->a = allocate(end, sizeof *turn->a);
    turn->b = allocate(end, sizeof *turn->b);
    for (size_t at = 0; at < end; at++) {
        turn->a[at] = array_get(tensor_array(&writer->factors[0]), &unit->a, i, at);
        turn->b[at] = array_get(tensor_array(&writer->factors[1]), &unit->b, j, at);
    }

    const uint64_t c = encode_clamped(&unit->out, workload->c[i * n + j], mode, &events);
    const struct scales scales =
        span ? (struct scales){line_scales(writer, 0, i), line_scales(writer, 1, j), span}
             : (struct scales){0};
    const struct dot before = {turn->a,     turn->b,     first,           c,
                               (uint32_t)i, (uint32_t)j, .scales = scales};

    chain_start(&turn->chain, unit,
                &(struct dot){turn->a + first, turn->b + first, end - first, dot_row(unit, &before),
                              before.row, before.col, (uint32_t)(first / size),
                              scales_from(before.scales, first)});
}

/* Each round takes `blocks` blocks of as many rows as take turns. */
static void write_rounds(const struct writer *writer, size_t rounds, size_t blocks, enum pace pace)
{
    struct turn *turn = allocate(writer->rotation, sizeof *turn);

    for (size_t round = 0; round < rounds; round++) {
        for (size_t row = 0; row < writer->rotation; row++)
            start_turn(writer, &turn[row], round * writer->rotation + row, blocks);
        for (size_t i = 0; i < blocks * writer->rotation; i++)
            write_block(writer, &turn[i % writer->rotation].chain, (int)(i % writer->rotation),
                        pace);
        for (size_t row = 0; row < writer->rotation; row++) {
            free(turn[row].a);
            free(turn[row].b);
        }
    }
    free(turn);
}

static size_t divide_up(size_t x, size_t y)
{
    return (x + y - 1) / y;
}

/* Returns the number of measured blocks. */
static size_t write_workload(struct writer *writer, int cells)
{
    const size_t clocks =
        (size_t)max_int(FEWEST_CLOCKS, min_int(MOST_CLOCKS, CELL_CLOCKS / max_int(cells, 1)));
    const struct mfmasim_unit *unit = writer->unit;
    const size_t size = (size_t)unit->block,
                 together = gemm_step(unit) / size; /* blocks that are reordered as one */
    const size_t whole = divide_up(ordered_length(unit, writer->pricing->workload->k), size);
    const size_t each = divide_up(clocks, writer->rotation * together) * together;
    const size_t blocks = min_size(whole, each), rounds = each / blocks;
    const size_t filling =
        min_size(whole, divide_up(FILLING_CLOCKS, writer->rotation * together) * together);

    take_factors(writer, 0);
    take_factors(writer, 1);
    writer->rows = rounds * writer->rotation;
    write_rounds(writer, divide_up(FILLING_CLOCKS, filling * writer->rotation), filling,
                 PACE_SMOOTH);
    write_rounds(writer, rounds, blocks, PACE_MEASURED);
    for (int side = 0; side < 2; side++) {
        tensor_free(&writer->factors[side]);
        scales_free(&writer->scales[side]);
    }
    return writer->rows * blocks;
}

void feed_make(struct feed *feed, const struct mfmasim_unit *unit, const struct pricing *pricing,
               int cells)
{
    /* A row's next block must wait for the result of its last one. */
    const int rotation = unit_has_inner(unit) ? rtl_rows(unit)
                         : pricing->stages    ? pricing->stages
                                              : dot_latency(unit);
    struct text_stream blocks, results;
    struct writer writer = {unit, pricing, .rotation = (size_t)rotation};

    writer.blocks = text_begin(&blocks);
    writer.results = text_begin(&results);
    if (pricing->stages)
        write_corner_cases(&writer);
    feed->measured = pricing->workload ? write_workload(&writer, cells) : 0;
    feed->blocks = text_end(&blocks);
    feed->results = text_end(&results);
}

void feed_free(struct feed *feed)
{
    free(feed->blocks);
    free(feed->results);
}
