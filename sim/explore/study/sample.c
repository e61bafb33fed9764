#include "explore/study/sample.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

static void draw_magnitude(double *value, struct twister *twister)
{
    *value = pow(10, 20 * twister_draw(twister) - 10);
}

static void draw_sign(double *value, struct twister *twister)
{
    *value = copysign(*value, twister_draw(twister) - 0.5);
}

/* A and then B, each in column-major order. */
static void draw_each(struct sample *sample, struct twister *twister,
                      void (*draw)(double *, struct twister *))
{
    for (size_t i = 0; i < SIDE * sample->a.n; i++)
        draw(&sample->a.value[i], twister);
    for (size_t col = 0; col < SIDE; col++) {
        for (size_t k = 0; k < sample->b.n; k++)
            draw(&sample->b.value[k * SIDE + col], twister);
    }
}

/* Unlike fmax, it keeps a NaN in `y`. */
static double larger(double x, double y)
{
    return x > y ? x : y;
}

static void measure(struct sample *sample)
{
    double a_sums[SIDE] = {0}, a_norm = 0, b_norm = 0;

    for (size_t k = 0; k < sample->a.n; k++) {
        const double *a = &sample->a.value[k * SIDE], *b = &sample->b.value[k * SIDE];
        double b_sum = 0;

        for (int i = 0; i < SIDE; i++) {
            sample->a.largest[i] = larger(sample->a.largest[i], fabs(a[i]));
            sample->b.largest[i] = larger(sample->b.largest[i], fabs(b[i]));
            a_sums[i] += fabs(a[i]);
            b_sum += fabs(b[i]);
            for (int j = 0; j < SIDE; j++)
                sample->product[i][j] += a[i] * b[j];
        }
        b_norm = larger(b_norm, b_sum);
    }
    for (int i = 0; i < SIDE; i++)
        a_norm = larger(a_norm, a_sums[i]);
    sample->norms = a_norm * b_norm;
}

void sample_draw(struct sample *sample, size_t n, struct twister *twister)
{
    *sample = (struct sample){.a = {.n = n, .value = allocate(SIDE * n, sizeof(double))},
                              .b = {.n = n, .value = allocate(SIDE * n, sizeof(double))}};
    draw_each(sample, twister, draw_magnitude);
    draw_each(sample, twister, draw_sign);
    measure(sample);
}

void sample_free(struct sample *sample)
{
    free(sample->a.value);
    free(sample->b.value);
}

double sample_error(const struct sample *sample, const double *result)
{
    double norm = 0;

    for (int i = 0; i < SIDE && !isnan(norm); i++) {
        double sum = 0;

        for (int j = 0; j < SIDE; j++)
            sum += fabs(result[i * SIDE + j] - sample->product[i][j]);
        norm = larger(norm, sum);
    }
    return norm / sample->norms;
}
