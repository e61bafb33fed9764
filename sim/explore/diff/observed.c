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
    struct likeness likeness = liken(observed, side_format(side, product), values);

    if (likeness.differ && !side->same_bytes && side_can_misread(side, product)) {
        const struct side misread = {.unit = side->unit, .same_bytes = true};
        double *other = side_run(&misread, product);

        likeness.if_same_bytes = liken(observed, side_format(side, product), other).differ == 0;
        free(other);
    }
    return likeness;
}
