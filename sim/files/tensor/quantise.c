#include "files/tensor/quantise.h"

#include "arith/convert.h"
#include "gemm/threads.h"

static void create_table(struct scale_table *table, const struct format *format,
                         const struct requantising *all, size_t depth)
{
    tensor_create(&table->values, format, all->lines, pieces_of(all->k, depth));
    table->depth = depth;
}

static void fill_f32(struct scale_table *to, const struct scale_table *from, double factor)
{
    unsigned events = 0;

    for (size_t line = 0; line < to->values.rows; line++) {
        for (size_t i = 0; i < to->values.cols; i++)
            array_set(tensor_array(&to->values), &f32_format, line, i,
                      encode(&f32_format, factor * scale_table_value(from, line, i * to->depth),
                             ROUND_RNE, &events));
    }
}

static void fill_e8m0(struct scale_table *to, const struct scale_table *from)
{
    for (size_t line = 0; line < to->values.rows; line++) {
        for (size_t i = 0; i < to->values.cols; i++)
            array_set(tensor_array(&to->values), &e8m0_format, line, i,
                      array_get(tensor_array(&from->values), &e8m0_format, line,
                                i * to->depth / from->depth));
    }
}

static array by_line(const struct tensor *tensor, bool by_column)
{
    return by_column ? array_transposed(tensor_array(tensor)) : tensor_array(tensor);
}

bool operand_adapt(struct operand_scales *to, struct tensor *elements, const struct operand *from,
                   const struct format *format, int scale_block, int mode, mfmasim_changes *changes)
{
    const struct tensor *given = from->elements;
    const struct scale_table *e8m0 = &from->scales->e8m0;
    struct requantising all = {format_storage(&given->format),
                               *format,
                               by_line(given, from->by_column),
                               .lines = from->by_column ? given->cols : given->rows,
                               .k = from->by_column ? given->rows : given->cols,
                               .mode = mode,
                               .changes = changes};

    /* E8M0 scales that the unit cannot take are left to the kernel. */
    const bool in_unit = e8m0->values.data && scale_table_covers(e8m0, scale_block);
    const struct scale_table *outside = e8m0->values.data && !in_unit ? e8m0 : &from->scales->f32;
    const bool quantises =
        scale_block != UNSET && !e8m0->values.data && !format_same(from->stored, format);
    const bool halves = !quantises && outside->values.data && requantise_needs_halving(&all);

    *to = (struct operand_scales){0};
    if (in_unit || quantises)
        create_table(&to->e8m0, &e8m0_format, &all, (size_t)scale_block);
    if (in_unit)
        fill_e8m0(&to->e8m0, e8m0);
    if (outside->values.data) {
        create_table(&to->f32, &f32_format, &all, outside->depth);
        fill_f32(&to->f32, outside, halves ? 2 : 1);
    }
    if (!quantises && !halves)
        return false;
    tensor_create(elements, format, given->rows, given->cols);
    all.target = by_line(elements, from->by_column);
    if (quantises)
        requantise_by_block(&all, to->e8m0.depth, tensor_array(&to->e8m0.values));
    else
        requantise_halved(&all);
    return true;
}
