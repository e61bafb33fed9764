#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "arith/dot.h"
#include "base/claims.h"
#include "base/console.h"
#include "cli/command.h"
#include "cosim/stimulus/cases.h"
#include "files/memh.h"
#include "files/vectors.h"
#include "validate/check/directed.h"

struct request {
    char *count, *seed, *output, *memh, *fill;
    int features, blank;
};

struct generator {
    const struct request *request;
    struct mfmasim_unit unit;
    uint64_t count, seed;
    struct scene scene;
    struct output vectors; /* closed when only --memh is wanted */
    struct memh memh;
};

/* Gives the row this unit and its result. False if there is no point in going on. */
static bool emit(struct generator *generator, struct row row)
{
    FILE *file = generator->vectors.file;

    row.unit = &generator->unit;
    row.d = (struct expected){.kind = EXPECT_UNKNOWN};
    if (generator->request->memh)
        memh_write(&generator->memh, &row);
    if (file) {
        if (!generator->request->blank)
            row.d = (struct expected){.bits = dot_row(row.unit, &row.in)};
        row_write(file, &row);
        putc('\n', file);
    }
    return !(file && ferror(file));
}

static bool take_directed_row(void *context, const struct row *row, struct message *error)
{
    (void)error;
    emit(context, *row);
    return true;
}

static bool take_given_row(void *context, const struct row *row, struct message *error)
{
    return emit(context, *row) || fail(error, "cannot write the rows: %s", strerror(errno));
}

static bool fill_in(struct generator *generator, struct message *error)
{
    const struct row_sink sink = {
        .take = take_given_row, .context = generator, .unit = &generator->unit};

    return vectors_read_file(generator->request->fill, &sink, error);
}

static void write_header(const struct generator *generator)
{
    FILE *file = generator->vectors.file;

    fprintf(file, "format: mfmasim-vectors %d\n\nunit: %s\n", VECTOR_FORMAT, generator->unit.name);
    if (generator->request->blank)
        return;
    fputs("evidence: spec\nsource: mfmasim's C model", file);
    if (!generator->request->fill)
        fprintf(file, ", on cases of seed %" PRIu64, generator->seed);
    putc('\n', file);
}

static bool generate(struct generator *generator, struct message *error)
{
    const struct request *request = generator->request;
    const struct row_sink directed = {.take = take_directed_row, .context = generator};

    if (request->blank && request->memh)
        return fail(error, "--memh writes results, which --blank leaves out");
    if (request->fill && (request->count || request->seed || request->features))
        return fail(error, "--fill brings its own cases; leave out --count, --seed and --features");
    cases_init(&generator->scene, &generator->unit, generator->seed);
    if ((request->memh && !memh_open(&generator->memh, &generator->unit, request->memh, error)) ||
        ((request->output || !request->memh) &&
         !output_open(&generator->vectors, request->output, error)))
        return false;
    if (generator->vectors.file)
        write_header(generator);
    if (request->features && !directed_rows(&generator->scene, &directed, error))
        return false;
    if (request->fill && !fill_in(generator, error))
        return false;
    for (uint64_t i = 0; i < generator->count; i++) {
        if (!emit(generator, (struct row){.in = case_generate(&generator->scene, i)}))
            break;
    }
    return output_commit(&generator->vectors, error) && memh_commit(&generator->memh, error);
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("count", &request.count, "N",
                     "random cases, the same as cosim's (default 1000; 0 with --features)"),
        VALUE_OPTION("seed", &request.seed, "S", "seed of the cases (default 1)"),
        FLAG_OPTION("features", &request.features,
                    "labelled rows for each hardware feature and coverage bin"),
        FLAG_OPTION("blank", &request.blank, "write ? for each result, for a device to fill in"),
        VALUE_OPTION(
            "fill", &request.fill, "F",
            "take the operands from this vector file, which -o may replace; - is standard input"),
        OUTPUT_OPTION(&request.output, "F", "write to F, not to standard output"),
        VALUE_OPTION("memh", &request.memh, "DIR",
                     "write a, b, c and d.memh for $readmemh, a block a line"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 1, 1);
    claim_update(request.fill, request.output);

    struct generator generator = {
        .request = &request, .count = request.features || request.fill ? 0 : 1000, .seed = 1};
    const bool ok = unit_parse(call->arguments.item[0], &generator.unit, error) &&
                    option_number("count", request.count, !request.features, INT64_MAX,
                                  &generator.count, error) &&
                    option_number("seed", request.seed, 0, INT64_MAX, &generator.seed, error) &&
                    generate(&generator, error);

    output_discard(&generator.vectors);
    memh_discard(&generator.memh);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command gen_command = {
    "gen", "write vectors, with the C model's results",
    "UNIT [--count N] [--seed S] [--features] [--blank] [--fill F] [-o F] [--memh DIR]",
    "cdna3.f16 --count 100 -o cases.vec", run};
