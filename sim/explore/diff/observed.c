#include "explore/diff/observed.h"

#include <stdlib.h>

#include "base/memory.h"
#include "files/tensor/file.h"

bool observed_read(struct observed *observed, const char *path, const char *format,
                   const char *cast, const struct operands *operands, struct message *error)
{
    struct format raw;
    const struct tensor_hints hints = {.format = format ? &raw : NULL,
                                       .format_option = "--observed-format",
                                       .rows = operands->a.rows,
                                       .cols = operands->b.cols,
                                       .shape_option = "the shape of A times B"};
    struct tensor d = {0};

    if (!option_format(hints.format_option, format, &raw, error) ||
        !tensor_read(&d, path, &hints, error))
        return false;
    *observed = (struct observed){d, d.format};
    if (d.rows != hints.rows || d.cols != hints.cols)
        return fail(error, "%s: the observed D is %zux%zu, but A times B is %zux%zu", path, d.rows,
                    d.cols, hints.rows, hints.cols);
    return option_format("--observed-cast", cast, &observed->cast, error);
}

static double round_to(const struct format *format, double value)
{
    const struct format storage = format_storage(format);
    unsigned events = 0;

    return decode(&storage, encode(&storage, value, ROUND_RNE, &events));
}

static struct likeness liken(const struct observed *observed, const struct format *out,
                             const double *values)
{
    const size_t count = tensor_size(&observed->d);
    const struct format *narrower =
        observed->cast.frac_bits < out->frac_bits ? &observed->cast : out;

    /* Decimal text is read as f64, and seldom has all the digits of the number that it names. */
    const bool decimal = format_same(&observed->d.format, &f64_format);
    double *seen = tensor_values(&observed->d), *cast = allocate(count, sizeof *cast);
    long double *reference = allocate(count, sizeof *reference);
    struct likeness likeness = {0};

    for (size_t i = 0; i < count; i++) {
        const double wanted = decimal ? round_to(narrower, seen[i]) : seen[i];

        reference[i] = wanted;
        cast[i] = round_to(&observed->cast, values[i]);
        likeness.differ +=
            !same_value(cast[i], wanted) || (wanted == 0 && !signbit(cast[i]) != !signbit(wanted));
    }
    likeness.distance = accuracy_of(cast, reference, count, narrower);
    free(seen);
    free(cast);
    free(reference);
    return likeness;
}

struct likeness observed_compare(const struct observed *observed, const struct side *side,
                                 const struct product *product, const double *values)
{
    struct likeness likeness = liken(observed, &side->unit.out, values);

    if (likeness.differ && !side->same_bytes && side_can_misread(side, product)) {
        const struct side misread = {.unit = side->unit, .same_bytes = true};
        double *other = side_run(&misread, product);

        likeness.if_same_bytes = liken(observed, &side->unit.out, other).differ == 0;
        free(other);
    }
    return likeness;
}
