#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "cli/console.h"
#include "cli/gemm_plan.h"
#include "cli/operand_options.h"

enum { CAST = 3, CONVERSIONS };

struct request {
    struct operand_options operands;
    char *output, *split_k, *promote, *cast, *cast_round, *engine, *threads;
    int c_last, as_json;
};

struct session {
    const struct request *request;
    struct mfmasim_unit unit;
    struct gemm_plan plan;
    struct gemm_engine engine;
    uint64_t slices;
    struct format written;
    int cast_mode;

    struct operands operands;
    size_t m, n, k;
    struct tensor d;
    struct conversion changes[CONVERSIONS]; /* A, B, C and the cast */
};

static bool plan_sums(struct session *session, struct message *error)
{
    const struct request *request = session->request;
    const struct mfmasim_unit *unit = &session->unit;
    uint64_t promote = 0;

    session->slices = 1;
    if (!option_number("split-k", request->split_k, 1, INT32_MAX, &session->slices, error) ||
        !option_number("promote", request->promote, 1, INT32_MAX, &promote, error))
        return false;
    if (request->c_last && !request->operands.c)
        return fail(error, "--c-last needs --c");
    session->plan = (struct gemm_plan){
        .unit = unit, .promote = promote, .c_last = request->c_last, .sum = unit->out};
    if (!promote)
        return true;
    if (unit->out.kind == FORMAT_INTEGER || format_width(&unit->out) > 32)
        return fail(error, "--promote adds into f32, but %s accumulates in %s; try --split-k",
                    unit->name, unit->out.name);
    if (promote % (uint64_t)unit->block)
        return fail(error, "--promote takes a multiple of %d, the block of %s, not %" PRIu64,
                    unit->block, unit->name, promote);
    session->plan.sum = f32_format;
    return true;
}

static bool plan_slices(struct session *session, struct message *error)
{
    const size_t block = (size_t)session->unit.block, blocks = (session->k + block - 1) / block;
    const size_t slice = (blocks + session->slices - 1) / session->slices * block;
    const size_t filled = (session->k + slice - 1) / slice;

    if (session->slices > blocks)
        return fail(error,
                    "--split-k can be %zu at most: K is %zu, and a slice takes whole blocks of %zu",
                    blocks, session->k, block);
    if (filled < session->slices)
        console_say("mfmasim: warning: slices of %zu products cover K in %zu, not %" PRIu64, slice,
                    filled, session->slices);
    session->plan.slice = slice;
    session->slices = filled;
    return true;
}

static bool check_output(const struct session *session, struct message *error)
{
    const char *path = session->request->output;

    if (!path)
        return fail(error, "-o is missing: a .npy, .csv or .hex file, or - for standard output");
    if (!tensor_can_write(path, error))
        return false;
    if (strcmp(path, "-") == 0)
        return !session->request->as_json ||
               fail(error, "--json and -o cannot both have standard output");
    return output_check(path, error);
}

static bool check_request(struct session *session, const char *unit, struct message *error)
{
    const struct request *request = session->request;

    if (!unit_parse(unit, &session->unit, error) || !plan_sums(session, error) ||
        !gemm_engine_choose(&session->engine, request->engine, &session->unit, error) ||
        !option_threads(request->threads, &session->engine.threads, error))
        return false;
    if (request->cast_round && !request->cast)
        return fail(error, "--cast-round needs --cast");
    session->written = session->plan.sum;
    session->cast_mode = ROUND_RNE;
    return option_format("--cast", request->cast, &session->written, error) &&
           option_rounding("--cast-round", request->cast_round, &session->cast_mode, error) &&
           check_output(session, error);
}

static void warn_of_changes(const char *name, const struct tensor *tensor,
                            const struct conversion *changes)
{
    console_say("mfmasim: warning: %s as %s: of %zu elements, %" PRIu64 " rounded, %" PRIu64
                " overflowed and %" PRIu64 " vanished",
                name, tensor->format.name, tensor->rows * tensor->cols, changes->rounded,
                changes->overflowed, changes->vanished);
}

static bool convert_inputs(struct session *session, struct message *error)
{
    static const char *const names[] = {"A", "B", "C"};
    struct operands *operands = &session->operands;
    const struct tensor *const tensors[] = {&operands->a, &operands->b, &operands->c};
    struct mfmasim_unit formats = session->unit;

    formats.out = session->plan.sum;
    if (!operands_convert(operands, operands, &formats, &session->request->operands,
                          session->changes, error))
        return false;
    for (int i = 0; i < CAST; i++) {
        const struct conversion *changes = &session->changes[i];

        if (changes->rounded || changes->overflowed || changes->vanished)
            warn_of_changes(names[i], tensors[i], changes);
    }
    return true;
}

/* Rounding is what a cast is for, so that alone draws no warning. */
static void cast_result(struct session *session)
{
    struct conversion *changes = &session->changes[CAST];
    struct tensor sums = session->d;

    tensor_convert(&session->d, &sums, &session->written, session->cast_mode, changes);
    tensor_free(&sums);
    if (changes->overflowed || changes->vanished)
        warn_of_changes("D", &session->d, changes);
}

static bool compute(struct session *session, const struct strings *arguments, struct message *error)
{
    const struct request *request = session->request;
    struct operands *operands = &session->operands;

    if (!check_request(session, arguments->item[0], error) ||
        !operands_read(operands, arguments->item[1], arguments->item[2], &request->operands, error))
        return false;
    session->m = operands->a.rows;
    session->n = operands->b.cols;
    session->k = operands->a.cols;
    if (!plan_slices(session, error) ||
        !gemm_engine_open(&session->engine, session->m, session->n, session->k, error))
        return false;
    console_catch_interrupts();
    if (!convert_inputs(session, error) ||
        !gemm_plan_run(&session->plan, &session->engine, operands, &session->d, error))
        return false;
    operands_free(operands);
    if (request->cast)
        cast_result(session);
    return !console_interrupted() && tensor_write(&session->d, request->output, error);
}

static json_t *summary_json(const struct session *session)
{
    static const char *const names[CONVERSIONS] = {"a", "b", "c", "cast"};
    const struct request *request = session->request;
    const struct gemm_engine *engine = &session->engine;
    const bool happened[CONVERSIONS] = {true, true, request->operands.c, request->cast};
    json_t *conversions = json_object();
    json_t *summary = json_pack(
        "{ss ss sI sI sI sI sI ss so? so}", "unit", session->unit.name, "engine",
        gemm_engine_names[engine->kind], "m", (json_int_t)session->m, "n", (json_int_t)session->n,
        "k", (json_int_t)session->k, "split_k", (json_int_t)session->slices, "promote",
        (json_int_t)session->plan.promote, "format", session->written.name, "output",
        json_string(request->output), "conversions", conversions);

    for (int i = 0; i < CONVERSIONS; i++) {
        if (happened[i])
            json_object_set_new(conversions, names[i], json_conversion(&session->changes[i]));
    }
    if (gemm_engine_is_core(engine)) {
        json_object_set_new(summary, "instructions", json_count(engine->core.instructions));
        json_object_set_new(summary, "cycles", json_count(engine->core.rig.clock));
    }
    return summary;
}

static void print_summary(const struct session *session)
{
    const struct core_gemm *core = &session->engine.core;

    printf("%s: %zux%zu %s, from %s with K = %zu\n", session->request->output, session->m,
           session->n, session->written.name, session->unit.name, session->k);
    if (gemm_engine_is_core(&session->engine))
        printf("%" PRIu64 " matrix instruction%s in %" PRIu64 " cycles%s\n", core->instructions,
               core->instructions == 1 ? "" : "s", core->rig.clock,
               session->engine.kind == GEMM_RTL ? "; C and RTL agree on every one" : "");
}

static int run_session(struct session *session, const struct strings *arguments,
                       struct message *error)
{
    const struct request *request = session->request;

    if (compute(session, arguments, error)) {
        if (request->as_json)
            json_print(summary_json(session));
        else if (strcmp(request->output, "-") != 0)
            print_summary(session);
        return STATUS_OK;
    }
    if (!session->engine.mismatched)
        return STATUS_ERROR;
    if (request->as_json)
        json_print(json_pack("{ss}", "mismatch", error->text));
    else
        puts(error->text);
    return STATUS_MISMATCH;
}

static int run(const struct command *command, int argc, const char **argv)
{
    struct request request = {0};
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &request.output, 0,
         "write to D.npy, D.csv or D.hex; - is CSV on standard output", "D"},
        OPERAND_OPTIONS(request.operands),
        VALUE_OPTION("split-k", &request.split_k, "N",
                     "cut K into N slices and add their results in order; C starts the first"),
        VALUE_OPTION("promote", &request.promote, "N",
                     "every N products, add the unit's accumulator into an f32 one and clear it"),
        FLAG_OPTION("c-last", &request.c_last, "add C to the finished sum, as an epilogue does"),
        VALUE_OPTION("cast", &request.cast, "FORMAT", "convert D to FORMAT at the end"),
        VALUE_OPTION("cast-round", &request.cast_round, "MODE", "round that cast; default: rne"),
        VALUE_OPTION("engine", &request.engine, "E",
                     "fast (default) or scalar; for AMD presets up to 128x128x128, also cycle (the "
                     "C matrix core) or rtl (C and RTL cores together)"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct strings arguments;
    struct message error;

    command_parse(command, argc, argv, options, 3, 3, &arguments);

    struct session *session = allocate(1, sizeof *session);

    session->request = &request;

    const int status = run_session(session, &arguments, &error);

    gemm_engine_close(&session->engine);
    operands_free(&session->operands);
    tensor_free(&session->d);
    free(session);
    return command_finish(status, &error, options, &arguments);
}

const struct command gemm_command = {
    "gemm", "compute D = A * B + C, bit for bit as a unit does",
    "UNIT A B [--c C] -o D [--threads N]",
    "mi300x.bf16 x.npy model.safetensors:weight --transpose-b --cast bf16 -o y.npy", run};
