#include <inttypes.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "cosim/stimulus/cases.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/export/export.h"
#include "files/memh.h"
#include "files/vectors.h"

extern const struct embedded_file embedded_bench[]; /* mfma_dot_tb.sv alone */

struct writer {
    const struct mfmasim_unit *unit;
    struct bench *bench;
    struct memh memh;
};

static void write_row(struct writer *writer, struct row row)
{
    const size_t block = (size_t)writer->unit->block;

    row.unit = writer->unit;
    if (row.in.scales.span != (size_t)max_int(row.unit->scale_block, 0))
        row.in.scales = (struct scales){0}; /* a preset's do not fit this variation */
    memh_write(&writer->memh, &row);
    writer->bench->blocks += (ordered_length(row.unit, row.in.k) + block - 1) / block;
}

/* A variation takes the operands of its preset's vectors, if it has kept their formats. */
static bool take_built_in(void *context, const struct row *row, struct message *error)
{
    struct writer *writer = context;
    const struct mfmasim_unit *unit = writer->unit;

    (void)error;
    if (row->unit->preset == unit->preset && unit_same_formats(row->unit, unit)) {
        write_row(writer, *row);
        writer->bench->built_in_cases++;
    }
    return true;
}

static void write_random(struct writer *writer)
{
    struct scene scene = {0};

    cases_init(&scene, writer->unit, writer->bench->seed);
    for (uint64_t number = 0; number < writer->bench->random_cases; number++) {
        struct row row = {.in = case_generate(&scene, number)};

        row.in.row = (uint32_t)number; /* for other random bits each time */
        write_row(writer, row);
    }
}

static bool add_vectors(struct bundle *bundle, const struct mfmasim_unit *unit, struct bench *bench,
                        struct message *error)
{
    struct writer writer = {.unit = unit, .bench = bench};
    const struct row_sink sink = {.take = take_built_in, .context = &writer};
    struct text_stream text[MEMH_FILES];

    bench->built_in_cases = bench->blocks = 0;
    for (int i = 0; i < memh_count(unit); i++)
        writer.memh.output[i].file = text_begin(&text[i]);

    const bool ok = vectors_read_built_in(&sink, error);

    write_random(&writer);
    for (int i = 0; i < memh_count(unit); i++)
        bundle_add_stream(bundle, memh_names[i], &text[i]);
    return ok;
}

bool export_bench(struct bundle *bundle, const struct mfmasim_unit *unit, struct bench *bench,
                  struct message *error)
{
    struct text_stream text;
    const bool ok = add_vectors(bundle, unit, bench, error);

    export_macros(text_begin(&text), unit);
    if (export_streams(unit))
        fprintf(text.file, "`define MFMA_RANDOM     %d\n`define MFMA_ROWS       %d\n%s",
                2 * unit->random_bits, rtl_rows(unit),
                rtl_rows(unit) > 1 || unit->promote != UNSET ? "`define MFMA_HOLDS_BACK\n" : "");
    if (unit_is_scaled(unit))
        fputs("`define MFMA_SCALES\n", text.file);
    fprintf(text.file, "`define MFMA_LATENCY    %d\n`define MFMA_VECTORS    %" PRIu64 "\n%s",
            dot_latency(unit), bench->blocks, embedded_bench->text);
    bundle_add_stream(bundle, embedded_bench->name, &text);
    return ok;
}
