#include "explore/diff/side.h"

#include <math.h>

bool is_fp8_twin(const struct format *from, const struct format *to)
{
    return format_width(from) == 8 && format_width(to) == 8 && from->exp_bits == to->exp_bits &&
           (from->kind == FORMAT_FNUZ) != (to->kind == FORMAT_FNUZ);
}

bool side_can_misread(const struct side *side, const struct product *product)
{
    return is_fp8_twin(&product->stored.a.format, &side->unit.a) ||
           is_fp8_twin(&product->stored.b.format, &side->unit.b);
}

static struct tensor scaled(const struct tensor *from, int shift)
{
    double *values = tensor_values(from);

    for (size_t i = 0; i < tensor_size(from); i++)
        values[i] = ldexp(values[i], shift);
    return (struct tensor){from->rows, from->cols, f64_format, values};
}

void side_operands(const struct side *side, const struct product *product, struct operands *to,
                   mfmasim_changes changes[3])
{
    const struct format *const formats[2] = {&side->unit.a, &side->unit.b};
    const int shift[3] = {side->shift[0], side->shift[1], side->shift[0] + side->shift[1]};
    struct operands from = product->stored;
    struct tensor *const tensors[3] = {&from.a, &from.b, &from.c};
    struct tensor moved[3] = {0}, rounded[3] = {0};
    struct message unused; /* operands_read has checked the options */

    for (int i = 0; i < 3; i++) {
        struct tensor *tensor = tensors[i];

        if (i < 2 && side->same_bytes && is_fp8_twin(&tensor->format, formats[i]))
            tensor->format = *formats[i];
        if (shift[i] && tensor->data)
            *tensor = moved[i] = scaled(tensor, shift[i]);
        if (i < 2 && side->through.name[0]) {
            tensor_convert(&rounded[i], tensor, &side->through, ROUND_RNE, &(mfmasim_changes){0});
            *tensor = rounded[i];
        }
    }
    operands_convert(to, &from, &side->unit, product->options, changes, &unused);
    for (int i = 0; i < 3; i++) {
        tensor_free(&moved[i]);
        tensor_free(&rounded[i]);
    }
}

double *side_run(const struct side *side, const struct product *product)
{
    mfmasim_changes changes[3];
    struct operands in;
    struct tensor d;

    side_operands(side, product, &in, changes);
    tensor_create(&d, &side->unit.out, product->m, product->n);
    run_or_stop(&(struct gemm){.unit = &side->unit,
                               .m = product->m,
                               .n = product->n,
                               .k = product->k,
                               .a = tensor_array(&in.a),
                               .b = tensor_array(&in.b),
                               .c = tensor_array(&in.c),
                               .d = tensor_array(&d),
                               .threads = product->threads});

    const struct tensor values = scaled(&d, -side->shift[0] - side->shift[1]);

    operands_free(&in);
    tensor_free(&d);
    return values.data;
}

struct dot element_dot(const struct operands *operands, size_t index, uint64_t *room)
{
    const size_t k = operands->a.cols, n = operands->b.cols;

    for (size_t i = 0; i < k; i++) {
        room[i] = tensor_bits(&operands->a, index / n * k + i);
        room[k + i] = tensor_bits(&operands->b, i * n + index % n);
    }
    return (struct dot){room, room + k, k, tensor_bits(&operands->c, index), (uint32_t)(index / n), (uint32_t)(index % n)};
}
