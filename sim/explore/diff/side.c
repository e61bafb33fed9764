#include "explore/diff/side.h"
#include "base/memory.h"

#include <math.h>

bool is_fp8_twin(const struct format *from, const struct format *to)
{
    return format_width(from) == 8 && format_width(to) == 8 && from->exp_bits == to->exp_bits &&
           (from->kind == FORMAT_FNUZ) != (to->kind == FORMAT_FNUZ);
}

bool side_can_misread(const struct side *side, const struct product *product)
{
    return is_fp8_twin(&product->stored.a.format, &side->plan.unit.a) ||
           is_fp8_twin(&product->stored.b.format, &side->plan.unit.b);
}

static struct tensor scaled(const struct tensor *from, int shift)
{
    double *values = tensor_values(from);

    for (size_t i = 0; i < tensor_size(from); i++)
        values[i] = ldexp(values[i], shift);
    return (struct tensor){from->rows, from->cols, f64_format, values};
}

bool side_scales_around(const struct side *side, const struct product *product)
{
    for (const struct operand_scales *scales = product->stored.scales;
         scales < product->stored.scales + 2; scales++) {
        if (scales->f32.values.data ||
            (scales->e8m0.values.data &&
             !scale_table_covers(&scales->e8m0, side->plan.unit.scale_block)))
            return true;
    }
    return false;
}

const struct format *side_sum(const struct side *side, const struct product *product)
{
    return side->plan.promote || side_scales_around(side, product) ? &f32_format
                                                                   : &side->plan.unit.out;
}

const struct format *side_format(const struct side *side, const struct product *product)
{
    return side->plan.cast.name[0] ? &side->plan.cast : side_sum(side, product);
}

bool side_is_plain(const struct side *side, const struct product *product)
{
    const struct mfmasim_plan *plan = &side->plan;

    return plan->split_k == 1 && !plan->promote && !plan->c_last && !plan->cast.name[0] &&
           !side_scales_around(side, product);
}

bool side_suits(const struct side *side, const struct product *product, struct message *error)
{
    struct mfmasim_plan plan = side->plan;

    return plan_set(&plan, MFMASIM_PROMOTE, plan.promote, error) &&
           operands_suit(&product->stored, &plan, error);
}

void side_operands(const struct side *side, const struct product *product, struct operands *to,
                   mfmasim_changes changes[3])
{
    const struct format *const formats[2] = {&side->plan.unit.a, &side->plan.unit.b};
    const int shift[3] = {side->shift[0], side->shift[1], side->shift[0] + side->shift[1]};
    struct operands from = product->stored;
    struct tensor *const tensors[3] = {&from.a, &from.b, &from.c};
    struct tensor moved[3] = {0}, rounded[3] = {0};
    struct mfmasim_unit unit = side->plan.unit;
    struct message unused; /* the options were checked when they were read */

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
    unit.out = *side_sum(side, product);
    operands_convert(to, &from, &unit, side->round, changes, &unused);
    for (int i = 0; i < 3; i++) {
        tensor_free(&moved[i]);
        tensor_free(&rounded[i]);
    }
}

double *side_run(const struct side *side, const struct product *product)
{
    mfmasim_changes changes[3];
    struct operands in;
    struct mfmasim_plan plan = side->plan;
    struct message unused; /* side_suits has checked the scales */
    struct tensor d;

    side_operands(side, product, &in, changes);
    tensor_create(&d, side_format(side, product), product->m, product->n);
    plan.threads = product->threads;

    const struct gemm whole = {NULL,
                               product->m,
                               product->n,
                               product->k,
                               tensor_array(&in.a),
                               tensor_array(&in.b),
                               tensor_array(&in.c),
                               .d = tensor_array(&d)};

    if (!scales_lend(&plan, in.scales, &unused) || !plan_run(&plan, &whole, NULL, changes, &unused))
        out_of_memory();

    const struct tensor values = scaled(&d, -side->shift[0] - side->shift[1]);

    operands_free(&in);
    tensor_free(&d);
    return values.data;
}

static const uint8_t *line_scales(const struct scale_table *table, size_t line)
{
    return optional_from(tensor_array(&table->values), &e8m0_format, line, 0).data;
}

struct dot element_dot(const struct operands *operands, size_t index, uint64_t *room)
{
    const size_t k = operands->a.cols, n = operands->b.cols;
    const struct scale_table *a = &operands->scales[0].e8m0, *b = &operands->scales[1].e8m0;

    for (size_t i = 0; i < k; i++) {
        room[i] = tensor_bits(&operands->a, index / n * k + i);
        room[k + i] = tensor_bits(&operands->b, i * n + index % n);
    }
    return (struct dot){room,
                        room + k,
                        k,
                        tensor_bits(&operands->c, index),
                        (uint32_t)(index / n),
                        (uint32_t)(index % n),
                        .scales = {line_scales(a, index / n), line_scales(b, index % n),
                                   a->values.data ? a->depth : b->depth}};
}
