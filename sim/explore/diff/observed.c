#include "explore/diff/observed.h"

#include <stdlib.h>

#include "base/memory.h"

bool observed_read(struct observed *observed, const char *path, const char *format,
                   const char *cast, const struct operands *operands, struct message *error)
{
    if (!operands_read_like_d(&observed->d, operands, "the observed D", path, "--observed-format",
                              format, error))
        return false;
    observed->cast = observed->d.format;
    return option_format("--observed-cast", cast, &observed->cast, error);
}

double value_rounded(const struct format *format, double value, int mode)
{
    const struct format storage = format_storage(format);
    unsigned events = 0;

    return decode(&storage, encode(&storage, value, mode, &events));
}

static const struct format *narrower(const struct observed *observed, const struct format *out)
{
    return observed->cast.frac_bits < out->frac_bits ? &observed->cast : out;
}

/* Decimal text is read as f64, and seldom has all the digits of the number that it names. */
double observed_value(const struct observed *observed, const struct format *out, double seen)
{
    return format_same(&observed->d.format, &f64_format)
               ? value_rounded(narrower(observed, out), seen, ROUND_RNE)
               : seen;
}

struct likeness observed_liken(const struct observed *observed, const struct format *out,
                               const double *values, const double *seen, size_t count)
{
    double *cast = allocate(count, sizeof *cast);
    long double *reference = allocate(count, sizeof *reference);
    struct likeness likeness = {0};

    for (size_t i = 0; i < count; i++) {
        const double wanted = observed_value(observed, out, seen[i]);

        reference[i] = wanted;
        cast[i] = value_rounded(&observed->cast, values[i], ROUND_RNE);
        likeness.differ +=
            !same_value(cast[i], wanted) || (wanted == 0 && !signbit(cast[i]) != !signbit(wanted));
    }
    likeness.distance = accuracy_of(cast, reference, count, narrower(observed, out));
    free(cast);
    free(reference);
    return likeness;
}

struct likeness observed_compare(const struct observed *observed, const struct side *side,
                                 const struct product *product, const double *values)
{
    const struct format *out = side_format(side, product);
    const size_t count = product_size(product);
    double *seen = tensor_values(&observed->d);
    struct likeness likeness = observed_liken(observed, out, values, seen, count);

    if (likeness.differ && !side->same_bytes && side_can_misread(side, product)) {
        struct side misread = *side;

        misread.same_bytes = true;

        double *other = side_run(&misread, product);

        likeness.if_same_bytes = observed_liken(observed, out, other, seen, count).differ == 0;
        free(other);
    }
    free(seen);
    return likeness;
}
