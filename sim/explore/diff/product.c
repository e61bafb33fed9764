/* The reference: a fast product in f64 wherever its error bound is small enough, and an exact sum
 * wherever cancellation makes it too large. */
#include "explore/diff/product.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

#include "arith/wide.h"
#include "base/memory.h"

enum { CHUNK = 128, SPARE_BITS = 10 };

struct doubles {
    double *a, *b_transposed, *c;
};

double *tensor_values(const struct tensor *tensor)
{
    if (!tensor->data)
        return NULL;

    const struct format format = format_storage(&tensor->format);
    double *values = allocate(tensor_size(tensor), sizeof *values);

    for (size_t i = 0; i < tensor_size(tensor); i++)
        values[i] = decode(&format, tensor_bits(tensor, i));
    return values;
}

double *operand_values(const struct operands *operands, int side)
{
    const struct tensor *tensor = side ? &operands->b : &operands->a;
    double *values = tensor_values(tensor);

    for (size_t i = 0; i < tensor_size(tensor); i++)
        values[i] *= operands_scale(operands, side, i);
    return values;
}

static void run_or_stop(const struct gemm *gemm)
{
    if (!gemm_run(gemm, NULL))
        out_of_memory();
}

static long double *norms(const double *values, size_t rows, size_t k, bool *special)
{
    long double *norm = allocate(rows, sizeof *norm);

    for (size_t row = 0; row < rows; row++) {
        long double squares = 0;

        for (const double *value = values + row * k; value < values + (row + 1) * k; value++) {
            if (isfinite(*value))
                squares += (long double)*value * *value;
            else
                special[row] = true;
        }
        norm[row] = sqrtl(squares);
    }
    return norm;
}

/* Summing in chunks leaves a product with CHUNK + k / CHUNK roundings at most, not k. */
static double *estimate(const struct product *product, const struct doubles *in)
{
    const size_t k = product->k;
    double *sum = allocate(product_size(product), sizeof *sum);
    double *part = allocate(product_size(product), sizeof *part);
    struct mfmasim_unit fma;
    struct message unused;

    unit_parse("cdna3.f64", &fma, &unused);
    for (size_t done = 0; done < k; done += CHUNK) {
        run_or_stop(&(struct gemm){.unit = &fma,
                                   .m = product->m,
                                   .n = product->n,
                                   .k = k - done < CHUNK ? k - done : CHUNK,
                                   .a = {in->a + done, (ptrdiff_t)k, 1},
                                   .b = {in->b_transposed + done, 1, (ptrdiff_t)k},
                                   .d = {part, (ptrdiff_t)product->n, 1},
                                   .threads = product->threads});
        for (size_t i = 0; i < product_size(product); i++)
            sum[i] += part[i];
    }
    free(part);
    return sum;
}

static void find_exact(struct product *product, const struct doubles *in, const bool *special,
                       int frac_bits)
{
    const size_t n = product->n, k = product->k, roundings = CHUNK + k / CHUNK + 2;
    const long double slack = ldexpl(1, -frac_bits - 1 - SPARE_BITS);
    double *sum = estimate(product, in);

#pragma omp parallel for schedule(dynamic, 256)                                                    \
    num_threads(product->threads ? product->threads : omp_get_max_threads())
    for (size_t i = 0; i < product_size(product); i++) {
        const size_t row = i / n, col = i % n;
        const double c = in->c ? in->c[i] : 0, near = sum[i] + c;

        /* By Cauchy and Schwarz, `size` bounds every partial sum. The last term is underflow. */
        const long double size = product->row_norm[row] * product->col_norm[col] + fabs(c);
        const long double bound = size * 0x1p-53L * roundings + 0x1p-1074L * k;

        if (special[row] || special[product->m + col] || !isfinite(c)) {
            product->exact[i] = NAN;
        } else if (isfinite(near) && bound <= fabs(near) * slack) {
            product->exact[i] = near;
        } else {
            struct wide exact;

            wide_dot(&exact, in->a + row * k, in->b_transposed + col * k, k, c);
            product->exact[i] = wide_value(&exact);
        }
    }
    free(sum);
}

void product_prepare(struct product *product, int frac_bits)
{
    const struct operands *stored = &product->stored;
    const size_t m = stored->a.rows, n = stored->b.cols, k = stored->a.cols;
    struct tensor b = {k, n, f64_format, operand_values(stored, 1)};
    bool *special = allocate(m + n, sizeof *special);

    tensor_transpose(&b);

    const struct doubles in = {operand_values(stored, 0), b.data, tensor_values(&stored->c)};

    product->m = m;
    product->n = n;
    product->k = k;
    product->row_norm = norms(in.a, m, k, special);
    product->col_norm = norms(in.b_transposed, n, k, special + m);
    product->exact = allocate(m * n, sizeof *product->exact);
    find_exact(product, &in, special, frac_bits);
    free(special);
    free(in.a);
    free(in.c);
    tensor_free(&b);
}

void product_free(struct product *product)
{
    operands_free(&product->stored);
    free(product->exact);
    free(product->row_norm);
    free(product->col_norm);
}
