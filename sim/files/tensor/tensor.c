#include "files/tensor/tensor.h"

#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "base/memory.h"

enum { TILE = 32, FEWEST_FOR_THREADS = 1 << 16 };

void tensor_create(struct tensor *tensor, const struct format *format, size_t rows, size_t cols)
{
    *tensor = (struct tensor){rows, cols, *format, NULL};
    tensor->data = allocate(rows * cols, (size_t)element_bytes(format));
}

void tensor_free(struct tensor *tensor)
{
    free(tensor->data);
    *tensor = (struct tensor){0};
}

/* The usual case, far cheaper than `encode`: a float that is normal in both formats loses bits.
 * Exponent and fraction round as one integer, so a carry lands in the exponent. */
static inline bool narrow(const struct format *source, const struct format *target, int mode,
                          uint64_t *bits, unsigned *events)
{
    const int drop = source->frac_bits - target->frac_bits, rebias = source->bias - target->bias;

    if (source->kind == FORMAT_INTEGER || target->kind == FORMAT_INTEGER || drop <= 0 || rebias < 0)
        return false;

    const uint64_t magnitude = *bits & source->magnitude_mask;
    const uint64_t offset = (uint64_t)rebias << source->frac_bits;
    const bool negative = *bits & source->sign_bit;

    if (magnitude <= offset + source->fraction_mask || magnitude > source->largest ||
        (magnitude - offset) >> drop > target->largest)
        return false;

    const struct kept kept = keep(magnitude - offset, negative, -drop, mode);

    if (kept.magnitude > target->largest)
        return false;
    *bits = kept.magnitude | negative * target->sign_bit;
    *events = event_if(kept.dropped != 0, EVENT_INEXACT);
    return true;
}

void tensor_convert(struct tensor *to, const struct tensor *from, const struct format *format,
                    int mode, struct conversion *changes)
{
    const struct format source = format_storage(&from->format), target = format_storage(format);
    const int source_bytes = element_bytes(&source), target_bytes = element_bytes(&target);
    const ptrdiff_t count = (ptrdiff_t)(from->rows * from->cols);
    uint64_t rounded = 0, overflowed = 0, vanished = 0;

    tensor_create(to, format, from->rows, from->cols);
    if (format_same(&source, &target)) {
        memcpy(to->data, from->data, (size_t)(count * source_bytes));
        *changes = (struct conversion){0};
        return;
    }

#pragma omp parallel for reduction(+ : rounded, overflowed, vanished) if (count >= FEWEST_FOR_THREADS)
    for (ptrdiff_t i = 0; i < count; i++) {
        uint64_t bits = element_get(from->data, source_bytes, i);
        unsigned events = 0;

        if (!narrow(&source, &target, mode, &bits, &events))
            bits = encode(&target, decode(&source, bits), mode, &events);
        element_set(to->data, target_bytes, i, bits);
        if (events & EVENT_OVERFLOW)
            overflowed++;
        else if (events & EVENT_UNDERFLOW)
            vanished++;
        else if (events & EVENT_INEXACT)
            rounded++;
    }
    *changes = (struct conversion){rounded, overflowed, vanished};
}

void tensor_transpose(struct tensor *tensor)
{
    const size_t rows = tensor->rows, cols = tensor->cols;
    const int bytes = element_bytes(&tensor->format);
    struct tensor turned;

    tensor_create(&turned, &tensor->format, tensor->cols, tensor->rows);

    /* A band of rows at a time, which stays in the cache. */
    for (size_t top = 0; top < rows; top += TILE)
        for (size_t j = 0; j < cols; j++)
            for (size_t i = top; i < rows && i < top + TILE; i++)
                element_set(turned.data, bytes, (ptrdiff_t)(j * rows + i),
                            element_get(tensor->data, bytes, (ptrdiff_t)(i * cols + j)));
    tensor_free(tensor);
    *tensor = turned;
}
