/* bench_gemm SIZE DATA THREADS UNIT...
 *
 * Prints, as JSON, each unit's multiply-adds a second on square matrices, and those of OpenBLAS's
 * sgemm on one thread, which takes turns with it. DATA is "normal", or "wide" for 25 binades. Each
 * figure is the best of its rounds, since a shared machine only ever slows one down. */
#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arith/convert.h"
#include "base/random.h"
#include "files/tensor/quantise.h"

/* One thread is timed by its own use of the processor, which a busy neighbour does not add to. */
static double seconds(int threads)
{
    struct timespec now;

    clock_gettime(threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double uniform(struct random *random)
{
    return ((double)(random_bits(random) >> 11) + 0.5) * 0x1p-53;
}

static double draw(struct random *random, bool wide)
{
    const double x = uniform(random), y = uniform(random);

    if (wide)
        return copysign(exp2(25 * x - 13), y - 0.5);
    return sqrt(-2 * log(x)) * cos(2 * M_PI * y);
}

static void fill(array matrix, const struct format *format, const float *values, size_t size)
{
    const double scale = format->kind == FORMAT_INTEGER ? 32 : 1;
    unsigned events = 0;

    for (size_t i = 0; i < size * size; i++)
        array_set(matrix, format, 0, i, encode(format, scale * values[i], ROUND_RNE, &events));
}

/* By the OCP Microscaling rule. The caller frees the scales. */
static array quantise(const struct gemm *gemm, int side, const float *values,
                      struct operand_scales *scales)
{
    const struct mfmasim_unit *unit = gemm->unit;
    const struct tensor given = {gemm->k, gemm->k, f32_format, (void *)values};
    static const struct operand_scales none;
    const struct operand operand = {&given, side, &none, &f32_format};
    struct tensor elements;

    operand_adapt(scales, &elements, &operand, side ? &unit->b : &unit->a, unit->scale_block,
                  ROUND_RNE, &(mfmasim_changes){0});
    memcpy((side ? gemm->b : gemm->a).data, elements.data,
           gemm->k * gemm->k * (size_t)element_bytes(&elements.format));
    tensor_free(&elements);
    return tensor_array(&scales->e8m0.values);
}

static bool measure(const struct mfmasim_unit *unit, size_t size, int threads, float *values)
{
    const size_t count = size * size;
    const int n = (int)size, rounds = size > 1024 ? 3 : 9;
    uint64_t *memory = calloc(3 * count, sizeof *memory);
    struct gemm gemm = {unit,
                        size,
                        size,
                        size,
                        .a = {memory, n, 1},
                        .b = {memory + count, n, 1},
                        .d = {memory + 2 * count, n, 1},
                        .threads = threads};
    struct operand_scales scales[2];
    double ours = INFINITY, theirs = INFINITY;
    bool ok = memory != NULL;

    memset(scales, 0, sizeof scales);

    if (ok && unit_is_scaled(unit)) {
        gemm.scales[0] = quantise(&gemm, 0, values, &scales[0]);
        gemm.scales[1] = quantise(&gemm, 1, values + count, &scales[1]);
    } else if (ok) {
        fill(gemm.a, &unit->a, values, size);
        fill(gemm.b, &unit->b, values + count, size);
    }
    for (int round = 0; ok && round < rounds; round++) {
        const double start = seconds(threads);

        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, values, n,
                    values + count, n, 0, values + 2 * count, n);

        const double middle = seconds(threads);

        ok = gemm_run(&gemm, NULL);
        ours = fmin(ours, seconds(threads) - middle);
        theirs = fmin(theirs, middle - start);
    }
    printf("{\"unit\": \"%s\", \"rate\": %.4g, \"sgemm\": %.4g, \"kernel\": \"%s\"}\n", unit->name,
           (double)(count * size) / ours, (double)(count * size) / theirs, openblas_get_corename());
    scales_free(&scales[0]);
    scales_free(&scales[1]);
    free(memory);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc < 5)
        return 2;

    const size_t size = strtoul(argv[1], NULL, 10);
    struct random random = random_start(1, FOR_OPERANDS, 0);
    float *values = calloc(3 * size * size, sizeof *values);
    struct message error = {"out of memory"};
    struct mfmasim_unit unit;
    bool ok = values != NULL;

    openblas_set_num_threads(1);
    for (size_t i = 0; ok && i < 2 * size * size; i++)
        values[i] = (float)draw(&random, strcmp(argv[2], "wide") == 0);
    for (int i = 4; ok && i < argc; i++)
        ok = unit_parse(argv[i], &unit, &error) &&
             measure(&unit, size, (int)strtol(argv[3], NULL, 10), values);
    if (!ok)
        fprintf(stderr, "bench_gemm: %s\n", error.text);
    free(values);
    return ok ? 0 : 2;
}
