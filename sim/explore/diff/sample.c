#include "explore/diff/sample.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "explore/diff/measure.h"

/* Some rows, or some columns. */
struct picks {
    size_t *index, count, wanted;
    bool *taken;
};

static struct picks picks_create(size_t wanted, size_t total)
{
    return (struct picks){allocate(wanted, sizeof(size_t)), 0, wanted,
                          allocate(total, sizeof(bool))};
}

static void picks_add(struct picks *picks, size_t index)
{
    if (picks->count < picks->wanted && !picks->taken[index]) {
        picks->taken[index] = true;
        picks->index[picks->count++] = index;
    }
}

static void add_differing(struct picks *rows, struct picks *cols, const struct product *whole,
                          const double *x, const double *y, uint64_t seed)
{
    struct random random = random_start(seed, FOR_OPERANDS, 0);
    size_t *differing = allocate(product_size(whole), sizeof *differing), count = 0;

    for (size_t i = 0; i < product_size(whole); i++) {
        if (!same_value(x[i], y[i]))
            differing[count++] = i;
    }
    while (count > 0 && (rows->count < rows->wanted || cols->count < cols->wanted)) {
        size_t *drawn = &differing[random_bits(&random) % count];

        picks_add(rows, *drawn / whole->n);
        picks_add(cols, *drawn % whole->n);
        *drawn = differing[--count];
    }
    free(differing);
}

/* NULL stands for every row, or every column. */
static void extract(struct tensor *to, const struct tensor *from, const struct picks *rows,
                    const struct picks *cols)
{
    if (!from->data)
        return;
    tensor_create(to, &from->format, rows ? rows->count : from->rows,
                  cols ? cols->count : from->cols);
    for (size_t i = 0; i < to->rows; i++) {
        const size_t start = (rows ? rows->index[i] : i) * from->cols;

        for (size_t j = 0; j < to->cols; j++)
            array_set(tensor_array(to), &to->format, i, j,
                      tensor_bits(from, start + (cols ? cols->index[j] : j)));
    }
}

double *sample_take(struct product *sample, const struct product *whole, const struct sampling *how)
{
    const size_t elements = how->elements, worst = how->worst;
    const size_t n =
        min_size(whole->n, elements / min_size(whole->m, (size_t)sqrt((double)elements)));
    struct picks rows = picks_create(min_size(whole->m, elements / n), whole->m);
    struct picks cols = picks_create(n, whole->n);

    picks_add(&rows, worst / whole->n);
    picks_add(&cols, worst % whole->n);
    add_differing(&rows, &cols, whole, how->x, how->y, how->seed);
    for (size_t i = 0; i < whole->m; i++)
        picks_add(&rows, i);
    for (size_t j = 0; j < whole->n; j++)
        picks_add(&cols, j);

    *sample = (struct product){.threads = whole->threads};
    extract(&sample->stored.a, &whole->stored.a, &rows, NULL);
    extract(&sample->stored.b, &whole->stored.b, NULL, &cols);
    extract(&sample->stored.c, &whole->stored.c, &rows, &cols);
    scales_pick(&sample->stored.scales[0], &whole->stored.scales[0], rows.index, rows.count);
    scales_pick(&sample->stored.scales[1], &whole->stored.scales[1], cols.index, cols.count);
    product_prepare(sample, f64_format.frac_bits);

    struct tensor part = {0};

    extract(&part, &(struct tensor){whole->m, whole->n, f64_format, (void *)how->y}, &rows, &cols);
    free(rows.index);
    free(rows.taken);
    free(cols.index);
    free(cols.taken);
    return part.data;
}
