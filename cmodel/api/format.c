/* The public calls on formats. */
#include "api/host.h"
#include "api/status.h"
#include "gemm/requantise.h"
#include "gemm/threads.h"

mfmasim_status mfmasim_format_create(const char *name, mfmasim_format **format, char *message,
                                     size_t message_size)
{
    struct message error = {OUT_OF_MEMORY};
    struct format *made = malloc(sizeof *made);
    const struct host host = host_set_aside();

    *format = kept_if(made && format_read(name, made, &error), made);
    host_restore(&host);
    return status_of(*format, &error, message, message_size);
}

void mfmasim_format_destroy(mfmasim_format *format)
{
    free(format);
}

const char *mfmasim_format_name(const mfmasim_format *format)
{
    return OWN_FORMAT(format)->name;
}

int32_t mfmasim_format_field(const mfmasim_format *format, mfmasim_field field)
{
    const struct format *own = OWN_FORMAT(format);
    const int32_t fields[] = {
        [MFMASIM_BITS] = format_width(own),
        [MFMASIM_EXPONENT_BITS] = own->exp_bits,
        [MFMASIM_FRACTION_BITS] = own->frac_bits,
        [MFMASIM_IGNORED_BITS] = own->pad_bits,
        [MFMASIM_BIAS] = own->bias,
        [MFMASIM_HAS_INFINITY] = own->kind == FORMAT_IEEE,
        [MFMASIM_HAS_NAN] = format_has_nan(own),
        [MFMASIM_HAS_MINUS_ZERO] = own->kind != FORMAT_FNUZ && own->kind != FORMAT_INTEGER,
    };

    return (size_t)field < sizeof fields / sizeof *fields ? fields[field] : -1;
}

mfmasim_status mfmasim_convert(const mfmasim_format *from, const void *source,
                               const mfmasim_format *to, void *target, size_t count,
                               mfmasim_rounding rounding, mfmasim_changes *changes)
{
    mfmasim_changes counted = {0};

    if ((unsigned)rounding > MFMASIM_RO)
        return MFMASIM_INVALID;
    elements_convert(OWN_FORMAT(from), source, OWN_FORMAT(to), target, count, (int)rounding,
                     &counted);
    if (changes)
        *changes = counted;
    return MFMASIM_OK;
}

mfmasim_status mfmasim_quantise(const mfmasim_format *from, const void *source,
                                const mfmasim_format *to, void *target, uint8_t *scales,
                                size_t rows, size_t k, uint32_t scale_block,
                                mfmasim_rounding rounding, mfmasim_changes *changes)
{
    mfmasim_changes counted = {0};
    const struct requantising all = {format_storage(OWN_FORMAT(from)),
                                     *OWN_FORMAT(to),
                                     {(void *)source, (ptrdiff_t)k, 1},
                                     {target, (ptrdiff_t)k, 1},
                                     rows,
                                     k,
                                     (int)rounding,
                                     &counted};

    if ((unsigned)rounding > MFMASIM_RO || !scale_block || all.to.kind == FORMAT_INTEGER)
        return MFMASIM_INVALID;
    requantise_by_block(&all, scale_block,
                        (array){scales, (ptrdiff_t)pieces_of(k, scale_block), 1});
    if (changes)
        *changes = counted;
    return MFMASIM_OK;
}
