#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/claims.h"
#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/gemm_options.h"
#include "cosim/gemm_engine.h"
#include "files/tensor/file.h"
#include "gemm/plan.h"

enum { CAST = 3, CONVERSIONS };

struct request {
    struct operand_options operands;
    struct kernel_options kernel;
    char *output, *engine, *threads;
    int as_json;
};

struct session {
    const struct request *request;
    struct mfmasim_plan plan;
    struct gemm_engine engine;
    size_t slices;

    struct operands operands;
    size_t m, n, k;
    struct tensor d;
    struct tensor_shape shape;            /* of D */
    mfmasim_changes changes[CONVERSIONS]; /* A, B, C and the cast */
};

static const char summary_text[] =
    "{output}: {_shape} {format}, from {unit} with K = {k}\n"
    "{?instructions}{instructions} matrix instruction{instructions|s} in {cycles} cycles"
    "{?_rtl}; C and RTL agree on every one{/}\n{/}";

static bool count_slices(struct session *session, struct message *error)
{
    const struct mfmasim_plan *plan = &session->plan;
    const size_t slice = plan_slice(plan, session->k);

    if (!operands_suit(&session->operands, &session->plan, error))
        return false;
    session->slices = (session->k + slice - 1) / slice;
    if (session->slices < plan->split_k)
        console_warn("slices of %zu products cover K in %zu, not %zu", slice, session->slices,
                     plan->split_k);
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

static bool check_request(struct session *session, const char *name, struct message *error)
{
    const struct request *request = session->request;
    struct mfmasim_unit unit;

    if (!unit_parse(name, &unit, error))
        return false;
    plan_init(&session->plan, &unit);
    return kernel_options_apply(&request->kernel, "", request->operands.c, &session->plan, error) &&
           option_threads(request->threads, &session->plan.threads, error) &&
           gemm_engine_choose(&session->engine, request->engine, &unit, error) &&
           check_output(session, error);
}

static void warn_of_changes(const char *name, const struct tensor *tensor,
                            const mfmasim_changes *changes)
{
    console_warn("%s as %s: of %zu elements, %" PRIu64 " rounded, %" PRIu64
                 " overflowed and %" PRIu64 " vanished",
                 name, tensor->format.name, tensor->rows * tensor->cols, changes->rounded,
                 changes->overflowed, changes->vanished);
}

static bool convert_inputs(struct session *session, struct message *error)
{
    static const char *const names[] = {"A", "B", "C"};
    struct operands *operands = &session->operands;
    const struct tensor *const tensors[] = {&operands->a, &operands->b, &operands->c};
    struct mfmasim_unit formats = session->plan.unit;

    if (!unit_is_scaled(&formats) &&
        (operands->scales[0].e8m0.values.data || operands->scales[1].e8m0.values.data))
        console_warn("%s takes no E8M0 scales, so they are applied around it, as f32 scales are",
                     formats.name);
    formats.out = session->plan.sum;
    if (!operands_convert(operands, operands, &formats, session->request->operands.round,
                          session->changes, error) ||
        !scales_lend(&session->plan, operands->scales, error))
        return false;
    for (int i = 0; i < CAST; i++) {
        const mfmasim_changes *changes = &session->changes[i];

        if (changes->rounded || changes->overflowed || changes->vanished)
            warn_of_changes(names[i], tensors[i], changes);
    }
    return true;
}

static bool run_part(void *context, const struct gemm *part, double done, struct message *error)
{
    struct session *session = context;

    if (done > 0)
        console_progress(done / (double)session->m, "row %.0f of %zu", done, session->m);
    return gemm_engine_run(&session->engine, *part, error);
}

static bool multiply(struct session *session, struct message *error)
{
    const struct operands *in = &session->operands;
    const struct multiplier multiplier = {session->engine.band, run_part, session};
    mfmasim_changes *cast = &session->changes[CAST];

    tensor_create(&session->d, plan_result(&session->plan), session->m, session->n);

    const struct gemm whole = {NULL,
                               session->m,
                               session->n,
                               session->k,
                               tensor_array(&in->a),
                               tensor_array(&in->b),
                               tensor_array(&in->c),
                               .d = tensor_array(&session->d)};
    const bool ok = plan_run(&session->plan, &whole, &multiplier, cast, error);

    console_clear();
    if (cast->overflowed || cast->vanished) /* rounding is what a cast is for */
        warn_of_changes("D", &session->d, cast);
    return ok;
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
    session->shape = operands->shape;
    if (!count_slices(session, error) ||
        !gemm_engine_open(&session->engine, session->m, session->n, session->k, error))
        return false;
    if (!convert_inputs(session, error) || !multiply(session, error))
        return false;
    operands_free(operands);
    return tensor_write(&session->d, &session->shape, request->output, error);
}

static json_t *summary_json(const struct session *session)
{
    static const char *const names[CONVERSIONS] = {"a", "b", "c", "cast"};
    const struct request *request = session->request;
    const struct gemm_engine *engine = &session->engine;
    const bool happened[CONVERSIONS] = {true, true, request->operands.c, request->kernel.cast};
    json_t *conversions = json_object();
    json_t *summary = json_pack(
        "{ss ss sI sI sI sI sI ss so so}", "unit", session->plan.unit.name, "engine",
        gemm_engine_names[engine->kind], "m", (json_int_t)session->m, "n", (json_int_t)session->n,
        "k", (json_int_t)session->k, "split_k", (json_int_t)session->slices, "promote",
        (json_int_t)session->plan.promote, "format", session->d.format.name, "output",
        json_text(request->output), "conversions", conversions);

    json_object_set_new(summary, "_shape", json_string(shape_text(&session->shape, "x").text));
    for (int i = 0; i < CONVERSIONS; i++) {
        if (happened[i])
            json_object_set_new(conversions, names[i], json_conversion(&session->changes[i]));
    }
    if (gemm_engine_is_core(engine))
        json_object_update_new(summary, json_pack("{so so sb}", "instructions",
                                                  json_count(engine->core.instructions), "cycles",
                                                  json_count(engine->core.engine.rig.clock), "_rtl",
                                                  engine->kind == GEMM_RTL));
    return summary;
}

static int run_session(struct session *session, const struct strings *arguments,
                       struct message *error)
{
    const struct request *request = session->request;

    if (compute(session, arguments, error)) {
        if (strcmp(request->output, "-") != 0)
            report_print(summary_json(session), request->as_json, summary_text);
        return STATUS_OK;
    }
    if (!session->engine.mismatched)
        return STATUS_ERROR;
    report_print(json_pack("{ss}", "mismatch", error->text), request->as_json, "{mismatch}\n");
    return STATUS_MISMATCH;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        OUTPUT_OPTION(&request.output, "D",
                      "write to D.npy, D.csv or D.hex, which may be the file of --c; - is CSV on "
                      "standard output"),
        OPERAND_OPTIONS(request.operands),
        KERNEL_OPTIONS(request.kernel),
        VALUE_OPTION("engine", &request.engine, "E",
                     "fast (default) or scalar; for AMD presets up to 128x128x128, also cycle (the "
                     "C matrix core) or rtl (C and RTL cores together)"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 3, 3);
    claim_update(request.operands.c, request.output);

    struct session *session = allocate(1, sizeof *session);

    session->request = &request;

    const int status = run_session(session, &call->arguments, error);

    core_engine_close(&session->engine.core.engine);
    operands_free(&session->operands);
    tensor_free(&session->d);
    free(session);
    return status;
}

const struct command gemm_command = {
    "gemm", "compute D = A * B + C, bit for bit as a unit does",
    "UNIT A B [--c C] -o D [--threads N]",
    "mi300x.bf16 x.npy model.safetensors:weight --transpose-b --cast bf16 -o y.npy", run};
