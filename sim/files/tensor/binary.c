#include "files/tensor/binary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arith/term.h"
#include "base/claims.h"
#include "base/memory.h"

enum { LONGEST_HEADER = 100000000 }; /* safetensors' own limit */

bool binary_open(struct binary *binary, const char *path, struct message *error)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "cannot read %s: it is not a regular file", path);
    if (!claim_input(path, error))
        return false;
    *binary = (struct binary){fopen(path, "re"), (uint64_t)status.st_size};
    return binary->file || fail(error, "cannot read %s: %s", path, strerror(errno));
}

static bool take(struct binary *binary, void *data, size_t size, struct message *error)
{
    if (size > binary->left || fread(data, 1, size, binary->file) != size)
        return fail(error, "%s", ferror(binary->file) ? strerror(errno) : "the file is cut short");
    binary->left -= size;
    return true;
}

char *binary_header(struct binary *binary, int bytes, size_t *length, struct message *error)
{
    uint8_t field[8] = {0};
    uint64_t claimed = 0;

    if (!take(binary, field, (size_t)bytes, error))
        return NULL;
    for (int i = 0; i < bytes; i++)
        claimed |= (uint64_t)field[i] << 8 * i;
    if (claimed > binary->left || claimed > LONGEST_HEADER) {
        fail(error, "the header claims %" PRIu64 " bytes, %s", claimed,
             claimed > binary->left ? "so the file is cut short or of another kind"
                                    : "which is too long");
        return NULL;
    }

    char *text = allocate(claimed + 1, 1);

    *length = claimed;
    if (take(binary, text, claimed, error))
        return text;
    free(text);
    return NULL;
}

static bool refuse_shape(const struct packing *packing, const char *why, struct message *error)
{
    return fail(error, "the shape (%s) %s", shape_text(&packing->shape, ", ").text, why);
}

static bool matrix_shape(const struct packing *packing, bool batches, size_t *rows, size_t *cols,
                         struct message *error)
{
    const struct tensor_shape *shape = &packing->shape;
    const uint64_t width = shape_side(shape, 0);
    uint64_t height = 1;
    struct message why;

    if (!batches && shape_is_batch(shape))
        return refuse_shape(packing,
                            "is not a matrix; save one slice, or reshape it. In a safetensors "
                            "file, NAME[0] is the first slice",
                            error);
    for (int i = 1; i < max_int(shape->rank, 2); height *= shape_side(shape, i++)) {
        if (width == 0 || shape_side(shape, i) == 0)
            return refuse_shape(packing, "has no elements", error);
        if (shape_side(shape, i) > MOST_ELEMENTS / width / height) {
            fail(&why, "has more than the limit of %d elements", MOST_ELEMENTS);
            return refuse_shape(packing, why.text, error);
        }
    }

    const uint64_t bits =
                       height * width *
                       (uint64_t)(packing->packed_bits ? packing->packed_bits : 8 * packing->bytes),
                   needed = bits / 8;

    if (bits % 8)
        return refuse_shape(packing, "does not fill whole bytes", error);
    if (needed != packing->size) {
        fail(&why, "of %s needs %" PRIu64 " bytes, but the file has %" PRIu64 " for it",
             packing->type, needed, packing->size);
        return refuse_shape(packing, why.text, error);
    }
    *rows = height;
    *cols = width;
    return true;
}

static bool ask_for_format(const struct packing *packing, const char *option, struct message *error)
{
    const char *choices =
        packing->bytes == 1
            ? "e4m3 (OCP, e4m3fn), e5m2 (OCP), fp8 (e4m3fnuz) or bf8 (e5m2fnuz), or e2m1 (fp4)"
        : packing->bytes == 2 ? "bf16 or f16"
                              : "the name of a format";

    return fail(error, "the type %s does not say what its bits encode; give %s with %s%s",
                packing->type, option, choices,
                packing->kind == 'u' ? ", or with i32 for plain integers" : "");
}

/* Finds the format whose patterns the elements are, or sets *by_value for plain integers. */
static bool choose_format(const struct packing *packing, const struct tensor_hints *hints,
                          struct format *format, bool *by_value, struct message *error)
{
    const struct format *hint = hints->format;
    const bool integers = strchr("iub", packing->kind);

    if (hints->scales && packing->bytes == 1 && strchr("uV", packing->kind)) {
        *format = e8m0_format;
        return true;
    }
    if (strcmp(packing->type, "F8_E8M0") == 0)
        return fail(error, "the type F8_E8M0 holds scales; give it with --scale-a or --scale-b");
    *format = format_named(packing->format ? packing->format : integers ? "i32" : "bf16");
    *by_value = integers && !packing->format;
    if (!hint) {
        /* Narrow unsigned integers are the usual disguise of fp8 and bf16. */
        const bool unknown = packing->kind == 'u' ? packing->bytes <= 2
                                                  : packing->kind == 'V' && packing->bytes != 2;

        return !unknown || ask_for_format(packing, hints->format_option, error);
    }

    const struct format own = format_storage(format), hinted = format_storage(hint);

    if (packing->kind != 'V' && format_same(&own, &hinted))
        return true;
    if (packing->kind == 'f' || packing->kind == 'b')
        return fail(error, "it holds %s (%s), which contradicts %s %s; values convert without it",
                    format->name, packing->type, hints->format_option, hint->name);
    if (element_bytes(hint) != packing->bytes)
        return fail(error, "the type %s has %d bits, which contradicts %s %s", packing->type,
                    8 * packing->bytes, hints->format_option, hint->name);
    *format = *hint;
    *by_value = false;
    return true;
}

static void swap_bytes(void *data, int bytes, size_t count)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
        element_set(data, bytes, i,
                    __builtin_bswap64(element_get(data, bytes, i)) >> (64 - 8 * bytes));
}

static bool copy_integers(struct tensor *tensor, const void *data, const struct packing *packing,
                          struct message *error)
{
    const uint64_t sign = packing->kind == 'i' ? UINT64_C(1) << (8 * packing->bytes - 1) : 0;

    for (ptrdiff_t i = 0; i < (ptrdiff_t)(tensor->rows * tensor->cols); i++) {
        const uint64_t bits = element_get(data, packing->bytes, i);
        const uint64_t value = (bits ^ sign) - sign;
        const bool negative = bits & sign;

        if ((negative ? ~value : value) > INT32_MAX)
            return fail(error, "the integer %s%" PRIu64 " does not fit i32; save it as a float",
                        negative ? "-" : "", negative ? -value : value);
        element_set(tensor->data, 4, i, value);
    }
    return true;
}

static bool check_width(const struct tensor *tensor, struct message *error)
{
    const struct format *format = &tensor->format;
    const int bytes = element_bytes(format);

    if (format_width(format) == 8 * bytes)
        return true;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)(tensor->rows * tensor->cols); i++)
        if (element_get(tensor->data, bytes, i) > format_mask(format))
            return fail(error, "element %td is too wide for the %d bits of %s", i,
                        format_width(format), format->name);
    return true;
}

/* The first element is in the lowest bits of the first byte. */
static void unpack_bits(struct tensor *tensor, const uint8_t *bytes, int bits)
{
    uint8_t *elements = tensor->data;
    unsigned waiting = 0;
    int count = 0;

    for (size_t i = 0; i < tensor->rows * tensor->cols; i++, count -= bits, waiting >>= bits) {
        if (count < bits) {
            waiting |= (unsigned)*bytes++ << count;
            count += 8;
        }
        elements[i] = (uint8_t)(waiting & low_bits(bits));
    }
}

static bool read_elements(struct binary *binary, const struct packing *packing,
                          const struct tensor_hints *hints, struct tensor *tensor,
                          struct message *error)
{
    struct format format;
    size_t rows = 0, cols = 0;
    bool by_value = false;

    if (!matrix_shape(packing, hints->shape, &rows, &cols, error) ||
        !choose_format(packing, hints, &format, &by_value, error))
        return false;
    tensor_create(tensor, &format, rows, cols);
    if (hints->shape)
        *hints->shape = packing->shape;

    void *data = by_value || packing->packed_bits ? allocate(packing->size, 1) : tensor->data;
    bool ok = take(binary, data, packing->size, error);

    if (ok && packing->packed_bits)
        unpack_bits(tensor, data, packing->packed_bits);
    else if (ok && packing->big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        swap_bytes(data, packing->bytes, rows * cols);
    ok =
        ok && (by_value ? copy_integers(tensor, data, packing, error) : check_width(tensor, error));
    if (data != tensor->data)
        free(data);
    if (ok && packing->column_major)
        tensor_from_fortran(tensor, &packing->shape);
    return ok;
}

/* Checkpoints keep fp4 in unsigned bytes, two to each, and may cut a row into blocks of 16 bytes.
 */
bool binary_elements(struct binary *binary, const struct packing *packing,
                     const struct tensor_hints *hints, struct tensor *tensor, struct message *error)
{
    enum { FP4_BITS = 4, BLOCK_BYTES = 16 };
    struct packing pairs = *packing;

    if (packing->kind != 'u' || packing->bytes != 1 || !hints->format ||
        format_width(hints->format) != FP4_BITS || !packing->shape.rank)
        return read_elements(binary, packing, hints, tensor, error);
    if (packing->column_major)
        return fail(error, "fp4 that is packed two to a byte must be saved in C order");

    uint64_t *last = &pairs.shape.size[pairs.shape.rank - 1];

    if (pairs.shape.rank > 2 && *last == BLOCK_BYTES && last[-1] <= MOST_ELEMENTS) {
        pairs.shape.rank--;
        *--last *= BLOCK_BYTES;
    }
    *last *= 2;
    pairs.packed_bits = FP4_BITS;
    return read_elements(binary, &pairs, hints, tensor, error);
}
