#include "cli/workload_options.h"

#include <string.h>

#include "base/number.h"

enum { USUAL_K = 256, USUAL_SAMPLES = 128 * 128 };

static bool describes_files(const struct operand_options *options)
{
    return options->c || options->a_format || options->b_format || options->c_format ||
           options->a_shape || options->b_shape || options->transpose_a || options->transpose_b ||
           options->scale_a || options->scale_b;
}

bool workload_options_given(const struct workload_options *options)
{
    return options->names || options->k || options->samples || options->seed || options->a ||
           options->b || options->operands.round || describes_files(&options->operands);
}

static bool choose_workloads(const struct workload_options *options, int usual,
                             bool wanted[WORKLOADS], struct message *error)
{
    char *rest = options->names;
    int kind = WORKLOADS;

    if (!options->a != !options->b)
        return fail(error, "--a and --b go together");
    if (!options->a && describes_files(&options->operands))
        return fail(
            error,
            "--c and the options for formats, shapes, scales and transposes need --a and --b");
    for (int i = 0; i < WORKLOAD_TENSORS; i++)
        wanted[i] = i < usual && !options->names && !options->a;
    wanted[WORKLOAD_TENSORS] = options->a;
    for (const char *name; rest && (name = next_word(&rest));) {
        if (!choose("--workload", name, workload_names, WORKLOADS, &kind, error))
            return false;
        wanted[kind] = true;
    }
    if (options->names && kind == WORKLOADS)
        return fail(error, "--workload needs a name, such as normal");
    return options->a || !wanted[WORKLOAD_TENSORS] || fail(error, "tensors needs --a and --b");
}

/* Rising, and each once. */
static bool read_ks(char *list, uint64_t ks[MOST_KS], size_t *count, struct message *error)
{
    for (const char *word; (word = next_word(&list));) {
        uint64_t k = 0;
        size_t place = 0;

        if (!option_number("k", word, 1, MOST_K, &k, error))
            return false;
        while (place < *count && ks[place] < k)
            place++;
        if (place < *count && ks[place] == k)
            continue;
        if (*count == MOST_KS)
            return fail(error, "--k takes at most %d values", MOST_KS);
        memmove(ks + place + 1, ks + place, ((*count)++ - place) * sizeof *ks);
        ks[place] = k;
    }
    return *count || fail(error, "--k needs a number, or a list such as 64,256,1024");
}

static bool scales_suit_points(const struct operands *tensors, const struct space *space,
                               struct message *error)
{
    for (size_t i = 0; i < space->points; i++) {
        struct mfmasim_plan plan;

        plan_init(&plan, &space->point[i].unit);
        if (!space->point[i].added && !operands_suit(tensors, &plan, error))
            return false;
    }
    return true;
}

bool workload_options_apply(const struct workload_options *options, int usual, struct sweep *sweep,
                            struct message *error)
{
    struct operands tensors = {0};
    uint64_t ks[MOST_KS] = {0}, samples = USUAL_SAMPLES;
    bool wanted[WORKLOADS] = {0};
    bool ok =
        choose_workloads(options, usual, wanted, error) &&
        (!options->k || read_ks(options->k, ks, &sweep->ks, error)) &&
        option_number("samples", options->samples, 1, MOST_SAMPLES, &samples, error) &&
        option_number("seed", options->seed, 0, INT64_MAX, &sweep->seed, error) &&
        option_rounding("--input-round", options->operands.round, &sweep->input_round, error) &&
        (!options->a ||
         (operands_read(&tensors, options->a, options->b, &options->operands, error) &&
          scales_suit_points(&tensors, &sweep->space, error)));

    if (!options->k)
        ks[sweep->ks++] = options->a ? tensors.a.cols : USUAL_K;
    for (int kind = 0; kind < WORKLOADS; kind++) {
        for (const uint64_t *k = ks; ok && wanted[kind] && k < ks + sweep->ks; k++) {
            struct workload *next = &sweep->workload[sweep->workloads++];

            ok = kind == WORKLOAD_TENSORS ? workload_sample(next, &tensors, samples, *k, error)
                                          : workload_generate(next, (enum workload_kind)kind,
                                                              samples, *k, sweep->seed, error);
        }
    }
    operands_free(&tensors);
    return ok;
}
