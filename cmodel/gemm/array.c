#include "gemm/array.h"

#include <stdatomic.h>
#include <string.h>

#include "arith/convert.h"
#include "gemm/threads.h"

enum { PIECE = 1 << 16 };

/* The usual case, far cheaper than `encode`: a float that is normal in both formats. A carry out
 * of the fraction lands in the exponent. */
static inline bool convert_normal(const struct format *from, const struct format *to, int mode,
                                  uint64_t *bits, unsigned *events)
{
    const uint64_t magnitude = *bits & from->magnitude_mask;
    const int field = (int)(magnitude >> from->frac_bits), moved = field + to->bias - from->bias;
    const bool negative = *bits & from->sign_bit;

    if (from->kind == FORMAT_INTEGER || to->kind == FORMAT_INTEGER || magnitude > from->largest ||
        field == 0 || moved <= 0 || moved >> to->exp_bits)
        return false;

    const struct kept kept =
        keep(magnitude & from->fraction_mask, negative, to->frac_bits - from->frac_bits, mode);
    const uint64_t result = ((uint64_t)moved << to->frac_bits) + kept.magnitude;

    if (result > to->largest)
        return false;
    *bits = result | negative * to->sign_bit;
    *events = event_if(kept.dropped != 0, EVENT_INEXACT);
    return true;
}

struct conversion {
    struct format from, to;
    const void *source;
    void *target;
    size_t count;
    int mode;
    atomic_uint_least64_t rounded, overflowed, vanished;
};

void changes_count(mfmasim_changes *changes, unsigned events)
{
    if (events & EVENT_OVERFLOW)
        changes->overflowed++;
    else if (events & EVENT_UNDERFLOW)
        changes->vanished++;
    else
        changes->rounded += (events & EVENT_INEXACT) != 0;
}

static void convert_piece(void *context, size_t piece)
{
    struct conversion *all = context;
    const struct format from = all->from, to = all->to;
    const int source_bytes = element_bytes(&from), target_bytes = element_bytes(&to);
    const ptrdiff_t end = (ptrdiff_t)min_size((piece + 1) * PIECE, all->count);
    mfmasim_changes changes = {0};

    for (ptrdiff_t i = (ptrdiff_t)piece * PIECE; i < end; i++) {
        uint64_t bits = element_get(all->source, source_bytes, i) & format_mask(&from);
        unsigned events = 0;

        if (bits && !convert_normal(&from, &to, all->mode, &bits, &events))
            bits = encode(&to, decode(&from, bits), all->mode, &events);
        element_set(all->target, target_bytes, i, bits);
        changes_count(&changes, events);
    }
    all->rounded += changes.rounded;
    all->overflowed += changes.overflowed;
    all->vanished += changes.vanished;
}

void elements_convert(const struct format *from, const void *source, const struct format *to,
                      void *target, size_t count, int mode, mfmasim_changes *changes)
{
    struct conversion all = {format_storage(from), format_storage(to), source, target, count,
                             .mode = mode};
    const size_t pieces = pieces_of(count, PIECE);

    if (format_same(&all.from, &all.to)) {
        memmove(target, source, count * (size_t)element_bytes(to));
        return;
    }
    threads_run(threads_for(0, (double)count / PIECE), pieces, convert_piece, &all);
    changes->rounded += all.rounded;
    changes->overflowed += all.overflowed;
    changes->vanished += all.vanished;
}
