/* The public calls on matrices. */
#include "api/status.h"
#include "gemm/plan.h"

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
    mfmasim_changes counted = {0};
    struct message error;
    const bool ok = (k > 0 || fail(&error, "K must be at least 1")) &&
                    plan_takes(plan, k, &error) && plan_run(plan, &whole, NULL, &counted, &error);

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
