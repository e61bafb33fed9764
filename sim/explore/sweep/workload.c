#include "explore/sweep/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "base/memory.h"
#include "base/random.h"

const char *const workload_names[WORKLOADS] = {"normal", "positive", "wide", "cancel", "tensors"};
const char *const workload_summaries[WORKLOADS] = {
    "standard normal factors", "factors uniform between 0 and 1", "factors spread over 16 binades",
    "large products that cancel in pairs", "your matrices"};

/* A wide factor is below 16, so that sums of its products stay within f16. */
enum { WIDE_LOWEST_EXP = -12, WIDE_HIGHEST_EXP = 3, SURVIVOR_EXP = -4 };

/* As near a square as `rows` and `cols` allow. */
static bool create(struct workload *workload, size_t samples, size_t rows, size_t cols,
                   struct message *error)
{
    const size_t side = min_size(rows, (size_t)ceil(sqrt((double)samples)));
    const size_t n = min_size(cols, (samples + side - 1) / side);
    const size_t m = min_size(rows, (samples + n - 1) / n), k = workload->k;

    if (k > MOST_K)
        return fail(error, "K is at most %d, not %zu; choose a smaller one with --k", MOST_K, k);
    if ((m + n) * k > MOST_FACTORS)
        return fail(error,
                    "%zux%zu samples at K = %zu need over %d factors; lower --samples or --k", m, n,
                    k, MOST_FACTORS);
    workload->m = m;
    workload->n = n;
    workload->a = allocate(m * k, sizeof(double));
    workload->b = allocate(n * k, sizeof(double));
    workload->c = allocate(m * n, sizeof(double));
    return true;
}

/* Above 0, and at most 1. */
static double uniform(struct random *random)
{
    return (double)((random_bits(random) >> 11) + 1) * 0x1p-53;
}

static double draw(enum workload_kind kind, struct random *random)
{
    const double first = uniform(random);

    if (kind == WORKLOAD_POSITIVE)
        return first;
    if (kind != WORKLOAD_WIDE)
        return sqrt(-2 * log(first)) * cos(2 * M_PI * uniform(random));

    const double size = ldexp(1 + first, random_between(random, WIDE_LOWEST_EXP, WIDE_HIGHEST_EXP));

    return random_one_in(random, 2) ? -size : size;
}

/* Seven eighths of the places form pairs, in which A repeats and B changes sign, so that the two
 * products cancel in any format. The others are made small, and are all that is left of the sum. */
static void pair_up(struct workload *workload, struct random *random)
{
    const size_t k = workload->k, paired = k * 7 / 16 * 2;
    size_t *place = allocate(k, sizeof *place);

    for (size_t i = 0; i < k; i++) {
        const size_t other = random_bits(random) % (i + 1);

        place[i] = place[other];
        place[other] = i;
    }
    for (size_t line = 0; line < workload->m + workload->n; line++) {
        const bool of_a = line < workload->m;
        double *x = of_a ? workload->a + line * k : workload->b + (line - workload->m) * k;

        for (size_t i = 0; i < paired; i += 2)
            x[place[i + 1]] = of_a ? x[place[i]] : -x[place[i]];
        for (size_t i = paired; i < k; i++)
            x[place[i]] = ldexp(x[place[i]], SURVIVOR_EXP);
    }
    free(place);
}

bool workload_generate(struct workload *workload, enum workload_kind kind, size_t samples, size_t k,
                       uint64_t seed, struct message *error)
{
    struct random random = random_start(seed, FOR_OPERANDS, kind);

    *workload = (struct workload){.kind = kind, .k = k, .stored = {f64_format, f64_format}};
    if (!create(workload, samples, SIZE_MAX, SIZE_MAX, error))
        return false;
    for (size_t i = 0; i < workload->m * k; i++)
        workload->a[i] = draw(kind, &random);
    for (size_t i = 0; i < workload->n * k; i++)
        workload->b[i] = draw(kind, &random);
    if (kind == WORKLOAD_CANCEL)
        pair_up(workload, &random);
    return true;
}

static bool take(double *value, const struct tensor *tensor, char name, size_t row, size_t col,
                 struct message *error)
{
    *value = decode(&tensor->format, array_get(tensor_array(tensor), &tensor->format, row, col));
    return isfinite(*value) || fail(error, "%c[%zu][%zu] is %g, and an error needs finite inputs",
                                    name, row, col, *value);
}

static bool take_scales(struct workload *workload, const struct operands *operands, int side,
                        struct message *error)
{
    const size_t count = side ? workload->n : workload->m,
                 lines = side ? operands->b.cols : operands->a.rows;
    size_t *picks = allocate(count, sizeof *picks);

    for (size_t i = 0; i < count; i++)
        picks[i] = i * lines / count;
    scales_pick(&workload->scales[side], &operands->scales[side], picks, count);
    free(picks);
    for (size_t i = 0; i < count * workload->k; i++) {
        if (!isfinite(scales_value(&workload->scales[side], i / workload->k, i % workload->k)))
            return fail(error, "a scale of %c is not finite, and an error needs finite inputs",
                        "AB"[side]);
    }
    return true;
}

bool workload_sample(struct workload *workload, const struct operands *operands, size_t samples,
                     size_t k, struct message *error)
{
    const struct tensor *a = &operands->a, *b = &operands->b, *c = &operands->c;

    *workload =
        (struct workload){.kind = WORKLOAD_TENSORS, .k = k, .stored = {a->format, b->format}};
    if (k > a->cols)
        return fail(error, "--k is %zu, but A has only %zu columns", k, a->cols);

    bool ok = create(workload, samples, a->rows, b->cols, error);
    const size_t m = workload->m, n = workload->n;

    for (size_t i = 0; ok && i < m * k; i++)
        ok = take(&workload->a[i], a, 'A', i / k * a->rows / m, i % k, error);
    for (size_t i = 0; ok && i < n * k; i++)
        ok = take(&workload->b[i], b, 'B', i % k, i / k * b->cols / n, error);
    for (size_t i = 0; ok && c->data && i < m * n; i++)
        ok = take(&workload->c[i], c, 'C', i / n * a->rows / m, i % n * b->cols / n, error);
    return ok && take_scales(workload, operands, 0, error) &&
           take_scales(workload, operands, 1, error);
}

static void digest_scales(struct digest *digest, const struct scale_table *table)
{
    const struct tensor *values = &table->values;

    digest_add(digest, &table->depth, sizeof table->depth);
    if (values->data)
        digest_add(digest, values->data,
                   values->rows * values->cols * (size_t)element_bytes(&values->format));
}

void workload_digest(const struct workload *workload, struct digest *digest)
{
    digest_add(digest, workload->a, workload->m * workload->k * sizeof(double));
    digest_add(digest, workload->b, workload->n * workload->k * sizeof(double));
    digest_add(digest, workload->c, workload->m * workload->n * sizeof(double));
    for (int side = 0; side < 2; side++) {
        digest_scales(digest, &workload->scales[side].e8m0);
        digest_scales(digest, &workload->scales[side].f32);
        digest_add(digest, workload->stored[side].name, strlen(workload->stored[side].name));
    }
}

void workload_free(struct workload *workload)
{
    free(workload->a);
    free(workload->b);
    free(workload->c);
    scales_free(&workload->scales[0]);
    scales_free(&workload->scales[1]);
}
