#include "cli/gemm_options.h"

#include "base/memory.h"

bool kernel_options_apply(const struct kernel_options *options, const char *prefix, bool has_c,
                          struct mfmasim_plan *plan, struct message *error)
{
    uint64_t slices = plan->split_k, promote = plan->promote;

    if (options->c_last && !has_c)
        return fail(error, "--%sc-last needs --c", prefix);
    if (options->cast_round && !options->cast && !plan->cast.name[0])
        return fail(error, "--%scast-round needs --%scast", prefix, prefix);
    if (!option_number(phrase_of("%ssplit-k", prefix).text, options->split_k, 1, INT32_MAX, &slices,
                       error) ||
        !option_number(phrase_of("%spromote", prefix).text, options->promote, 1, INT32_MAX,
                       &promote, error) ||
        !option_format(phrase_of("--%scast", prefix).text, options->cast, &plan->cast, error) ||
        !option_rounding(phrase_of("--%scast-round", prefix).text, options->cast_round,
                         &plan->cast_round, error))
        return false;
    plan->split_k = slices;
    plan->c_last |= options->c_last != 0;
    return plan_set(plan, MFMASIM_PROMOTE, promote, error) || fail_at(error, "--%s", prefix);
}

static void write_operands(FILE *file, const struct operand_options *operands)
{
    shell_write(file, "--c", operands->c);
    shell_write(file, "--a-format", operands->a_format);
    shell_write(file, "--b-format", operands->b_format);
    shell_write(file, "--c-format", operands->c_format);
    shell_write(file, "--a-shape", operands->a_shape);
    shell_write(file, "--b-shape", operands->b_shape);
    fputs(operands->transpose_a ? " --transpose-a" : "", file);
    fputs(operands->transpose_b ? " --transpose-b" : "", file);
    shell_write(file, "--scale-a", operands->scale_a);
    shell_write(file, "--scale-b", operands->scale_b);
}

char *gemm_command_line(const struct mfmasim_plan *plan, const char *round, const char *a,
                        const char *b, const struct operand_options *operands)
{
    struct text_stream stream;
    FILE *file = text_begin(&stream);

    fputs("mfmasim gemm", file);
    shell_write(file, NULL, plan->unit.name);
    shell_write(file, NULL, a);
    shell_write(file, NULL, b);
    write_operands(file, operands);
    shell_write(file, "--input-round", round);
    if (plan->promote)
        fprintf(file, " --promote %zu", plan->promote);
    if (plan->split_k > 1)
        fprintf(file, " --split-k %zu", plan->split_k);
    fputs(plan->c_last ? " --c-last" : "", file);
    if (plan->cast.name[0])
        shell_write(file, "--cast", plan->cast.name);
    if (plan->cast.name[0] && plan->cast_round != ROUND_RNE)
        shell_write(file, "--cast-round", rounding_names[plan->cast_round]);
    fputs(" -o repeated.npy", file);
    return text_end(&stream);
}
