/* The public calls on matrices. */
#include "api/status.h"
#include "gemm/plan.h"
#include "gemm/threads.h"

mfmasim_status mfmasim_plan_create(const mfmasim_unit *unit, mfmasim_plan **plan)
{
    *plan = malloc(sizeof **plan);
    if (!*plan)
        return MFMASIM_NO_MEMORY;
    plan_init(*plan, unit);
    return MFMASIM_OK;
}

void mfmasim_plan_destroy(mfmasim_plan *plan)
{
    free(plan);
}

mfmasim_status mfmasim_plan_set(mfmasim_plan *plan, mfmasim_option option, uint64_t value,
                                char *message, size_t message_size)
{
    struct message error;

    return status_of(plan_set(plan, option, value, &error), &error, message, message_size);
}

mfmasim_status mfmasim_plan_cast(mfmasim_plan *plan, const mfmasim_format *format,
                                 mfmasim_rounding rounding)
{
    if ((unsigned)rounding > MFMASIM_RO)
        return MFMASIM_INVALID;
    plan->cast = *OWN_FORMAT(format);
    plan->cast_round = (int)rounding;
    return MFMASIM_OK;
}

mfmasim_status mfmasim_plan_scale(mfmasim_plan *plan, mfmasim_operand operand,
                                  mfmasim_scale_type type, const mfmasim_array *scales, size_t rows,
                                  size_t cols, char *message, size_t message_size)
{
    const array values = scales ? *scales : (array){0};
    const struct scaling of_a = {values, .rows = rows, .cols = cols},
                         of_b = {array_transposed(values), .rows = cols, .cols = rows};
    struct message error;
    const bool ok =
        ((unsigned)operand <= MFMASIM_B || fail(&error, "only A and B have scales")) &&
        ((unsigned)type <= MFMASIM_SCALE_F32 ||
         fail(&error, "scale type %d is unknown to this version of the library", type)) &&
        plan_scale(plan, (int)operand, type, operand == MFMASIM_A ? of_a : of_b, &error);

    return status_of(ok, &error, message, message_size);
}

static bool fit_scales(struct mfmasim_plan *plan, int side, size_t lines, size_t k,
                       struct message *error)
{
    const struct scaling *e8m0 = &plan->e8m0[side];
    const size_t count = e8m0->values.data ? pieces_of(k, (size_t)plan->unit.scale_block) : 0;

    if (count && (e8m0->rows != lines || e8m0->cols != count))
        return fail(error, "the E8M0 scales of %c must be %zux%zu", "AB"[side],
                    side ? count : lines, side ? lines : count);
    return !plan->f32[side].values.data || !lines || scaling_fit(&plan->f32[side], lines, k) ||
           fail(error, "the shape of %c's scales does not cut it into equal blocks", "AB"[side]);
}

const mfmasim_format *mfmasim_plan_sum_format(const mfmasim_plan *plan)
{
    return PUBLIC_FORMAT(&plan->sum);
}

mfmasim_status mfmasim_plan_run(const mfmasim_plan *plan, size_t m, size_t n, size_t k,
                                const mfmasim_array *a, const mfmasim_array *b,
                                const mfmasim_array *c, const mfmasim_array *d,
                                mfmasim_changes *changes, char *message, size_t message_size)
{
    const struct gemm whole = {
        .m = m, .n = n, .k = k, .a = *a, .b = *b, .c = c ? *c : (array){0}, .d = *d};
    struct mfmasim_plan fitted = *plan;
    mfmasim_changes counted = {0};
    struct message error;
    const bool ok = (k > 0 || fail(&error, "K must be at least 1")) &&
                    fit_scales(&fitted, 0, m, k, &error) && fit_scales(&fitted, 1, n, k, &error) &&
                    plan_takes(&fitted, k, &error) &&
                    plan_run(&fitted, &whole, NULL, &counted, &error);

    if (changes)
        *changes = counted;
    return status_of(ok, &error, message, message_size);
}

mfmasim_status mfmasim_gemm(const mfmasim_unit *unit, size_t m, size_t n, size_t k,
                            const mfmasim_array *a, const mfmasim_array *b, const mfmasim_array *c,
                            const mfmasim_array *d, uint32_t threads)
{
    mfmasim_plan plan;

    plan_init(&plan, unit);
    if (mfmasim_plan_set(&plan, MFMASIM_THREADS, threads, NULL, 0) != MFMASIM_OK)
        return MFMASIM_INVALID;
    return mfmasim_plan_run(&plan, m, n, k, a, b, c, d, NULL, NULL, 0);
}
