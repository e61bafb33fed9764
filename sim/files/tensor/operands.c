#include "files/tensor/operands.h"

#include <string.h>

#include "base/console.h"
#include "files/tensor/file.h"
#include "files/tensor/quantise.h"

bool option_format(const char *option, const char *text, struct format *format,
                   struct message *error)
{
    return !text || format_read(text, format, error) || fail_at(error, "%s: ", option);
}

bool option_rounding(const char *option, const char *text, int *mode, struct message *error)
{
    return !text || choose(option, text, rounding_names, ROUNDINGS, mode, error);
}

static bool read_shape(const char *text, struct tensor_hints *hints, struct message *error)
{
    const char *rest = text;
    uint64_t rows = 0, cols = 0;

    if (text &&
        !(integer_take(&rest, 10, &rows) && *rest && strchr("xX", *rest++) &&
          integer_take(&rest, 10, &cols) && !*rest && rows - 1 < INT32_MAX && cols - 1 < INT32_MAX))
        return fail(error, "%s takes rows and columns, such as 16x64, not '%.40s'",
                    hints->shape_option, text);
    hints->rows = rows;
    hints->cols = cols;
    return true;
}

static bool read_one(struct tensor *tensor, const char *path, const char *format_name,
                     struct tensor_hints hints, struct message *error)
{
    struct format format;
    struct tensor read = {0};

    if (!option_format(hints.format_option, format_name, &format, error))
        return false;
    hints.format = format_name ? &format : NULL;
    if (!tensor_read(&read, path, &hints, error))
        return false;
    *tensor = read;
    return (read.rows && read.cols) || fail(error, "%s: the matrix has no elements", path);
}

static bool check_product(const struct operands *operands, const struct operand_options *options,
                          struct message *error)
{
    const struct tensor *a = &operands->a, *b = &operands->b;
    const char *a_way = options->transpose_a ? "without" : "with";
    const char *b_way = options->transpose_b ? "without" : "with";
    struct tensor_shape a_shape = operands->shape;
    char hint[96] = "";

    a_shape.size[a_shape.rank - 1] = a->cols;
    if (a->cols == b->rows)
        return a->rows <= MOST_ELEMENTS / b->cols ||
               fail(error, "A times B is %zux%zu, which is more than the limit of %d elements",
                    a->rows, b->cols, MOST_ELEMENTS);
    if (a->cols == b->cols && a->rows == b->rows)
        snprintf(hint, sizeof hint, "; they would fit %s --transpose-b, or %s --transpose-a", b_way,
                 a_way);
    else if (a->cols == b->cols)
        snprintf(hint, sizeof hint, "; they would fit %s --transpose-b", b_way);
    else if (a->rows == b->rows)
        snprintf(hint, sizeof hint, "; they would fit %s --transpose-a", a_way);
    else if (a->rows == b->cols)
        snprintf(hint, sizeof hint, "; they would fit in the other order, or both transposed");
    return fail(error, "A is %s and B is %zux%zu, but A needs a column for each row of B%s",
                shape_text(&a_shape, "x").text, b->rows, b->cols, hint);
}

static bool read_factors(struct operands *operands, const char *a_path, const char *b_path,
                         const struct operand_options *options, struct message *error)
{
    struct tensor_shape *shape = &operands->shape;
    struct tensor_hints a = {
        .format_option = "--a-format", .shape_option = "--a-shape", .shape = shape};
    struct tensor_hints b = {.format_option = "--b-format", .shape_option = "--b-shape"};

    if (!read_shape(options->a_shape, &a, error) || !read_shape(options->b_shape, &b, error) ||
        !read_one(&operands->a, a_path, options->a_format, a, error))
        return false;

    const struct tensor_shape stored = *shape, *batch = shape_is_batch(shape) ? &stored : NULL;

    if (options->transpose_a && batch)
        return fail(error, "%s: --transpose-a takes one matrix, but this is a batch of %s", a_path,
                    shape_text(batch, "x").text);
    if (options->transpose_a) {
        tensor_transpose(&operands->a);
        shape->size[0] = operands->a.rows;
    }
    if (!read_one(&operands->b, b_path, options->b_format, b, error))
        return false;
    if (options->transpose_b)
        tensor_transpose(&operands->b);
    shape->size[shape->rank - 1] = operands->b.cols;
    return check_product(operands, options, error) &&
           (!options->scale_a ||
            scales_read(&operands->scales[0], options->scale_a, operands->a.rows, operands->a.cols,
                        options->transpose_a, batch, error)) &&
           (!options->scale_b ||
            scales_read(&operands->scales[1], options->scale_b, operands->b.cols, operands->b.rows,
                        !options->transpose_b, NULL, error));
}

static struct tensor_hints hints_like_d(const struct operands *operands, const char *format_option,
                                        struct tensor_shape *shape)
{
    return (struct tensor_hints){.format_option = format_option,
                                 .rows = operands->a.rows,
                                 .cols = operands->b.cols,
                                 .shape_option = "the shape of A times B",
                                 .shape = shape};
}

/* A batch may also come as one tall matrix. */
static bool is_like_d(const struct tensor_shape *shape, const struct operands *operands)
{
    return shape_side(shape, 0) == operands->b.cols &&
           (shape->rank == 2 ? shape->size[0] == operands->a.rows
                             : shape_same_rows(shape, &operands->shape));
}

bool operands_read_like_d(struct tensor *tensor, const struct operands *operands, const char *name,
                          const char *path, const char *format_option, const char *format,
                          struct message *error)
{
    struct tensor_shape shape;

    return read_one(tensor, path, format, hints_like_d(operands, format_option, &shape), error) &&
           (is_like_d(&shape, operands) ||
            fail(error, "%s: %s is %s, but A times B is %s", path, name,
                 shape_text(&shape, "x").text, shape_text(&operands->shape, "x").text));
}

static bool read_c(struct operands *operands, const struct operand_options *options,
                   struct message *error)
{
    const size_t m = shape_side(&operands->shape, 1), n = operands->b.cols;
    struct tensor_shape shape;
    struct tensor_hints hints = hints_like_d(operands, "--c-format", &shape);

    hints.full_rows = operands->a.rows;
    if (!read_one(&operands->c, options->c, options->c_format, hints, error))
        return false;
    if (is_like_d(&shape, operands))
        return true;

    /* numpy.savetxt writes a vector as a column, though numpy adds it as a row. */
    if (operands->c.cols == 1 && operands->c.rows == n && m == n && n > 1)
        console_warn("%s is a column, so each row of D gets one of its numbers; a layer's bias is "
                     "a row, 1x%zu",
                     options->c, n);
    return tensor_broadcast(&operands->c, &shape, &operands->shape) ||
           fail(error,
                "%s: C is %s, but A times B is %s; a bias is a row of 1x%zu, a column of "
                "%zux1 or one number",
                options->c, shape_text(&shape, "x").text, shape_text(&operands->shape, "x").text, n,
                m);
}

bool operands_read(struct operands *operands, const char *a_path, const char *b_path,
                   const struct operand_options *options, struct message *error)
{
    int mode;

    *operands = (struct operands){0};
    if (option_rounding("--input-round", options->round, &mode, error) &&
        read_factors(operands, a_path, b_path, options, error) &&
        (options->c ? read_c(operands, options, error)
                    : !options->c_format || fail(error, "--c-format needs --c")))
        return true;
    operands_free(operands);
    return false;
}

bool operands_suit(const struct operands *operands, struct mfmasim_plan *plan,
                   struct message *error)
{
    const size_t k = operands->a.cols;
    struct operand_scales outside[2] = {0};

    for (int side = 0; side < 2; side++) {
        const struct operand_scales *scales = &operands->scales[side];

        if (!scales_suit(scales, &plan->unit, k, error))
            return fail_at(error, "--scale-%c: ", "ab"[side]);
        outside[side].f32 =
            scales->e8m0.values.data && !unit_is_scaled(&plan->unit) ? scales->e8m0 : scales->f32;
    }
    return scales_lend(plan, outside, error) &&
           (plan_takes(plan, k, error) || fail_at(error, "--"));
}

double operands_scale(const struct operands *operands, int side, size_t index)
{
    const size_t cols = side ? operands->b.cols : operands->a.cols, row = index / cols,
                 col = index % cols;

    return scales_value(&operands->scales[side], side ? col : row, side ? row : col);
}

/* As a kernel that converts to xf32 or tf32 itself, and leaves the unit no bits to ignore. */
static void convert_to_read_bits(struct tensor *to, const struct tensor *from,
                                 const struct format *format, int mode, mfmasim_changes *changes)
{
    const struct format narrow = FORMAT("", format->kind, format->exp_bits, format->frac_bits, 0);
    const int bytes = element_bytes(format); /* 19 bits take the same room as 32 */

    tensor_convert(to, from, &narrow, mode, changes);
    to->format = *format;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)(to->rows * to->cols); i++)
        element_set(to->data, bytes, i, element_get(to->data, bytes, i) << format->pad_bits);
}

bool operands_convert(struct operands *to, const struct operands *from,
                      const struct mfmasim_unit *unit, const char *round,
                      mfmasim_changes changes[3], struct message *error)
{
    const struct format *const formats[3] = {&unit->a, &unit->b, &unit->out};
    struct tensor *const targets[3] = {&to->a, &to->b, &to->c};
    struct tensor stored[3] = {from->a, from->b, from->c};
    struct operand_scales scales[2] = {from->scales[0], from->scales[1]};
    int mode = ROUND_RNE;

    if (!option_rounding("--input-round", round, &mode, error))
        return false;
    for (int i = 0; i < 3; i++) {
        changes[i] = (mfmasim_changes){0};
        *targets[i] = (struct tensor){0};
        if (!stored[i].data)
            continue;

        const bool converted =
            i < 2 &&
            operand_adapt(&to->scales[i], targets[i],
                          &(struct operand){&stored[i], i == 1, &scales[i], &stored[i].format},
                          formats[i], unit->scale_block, mode, &changes[i]);

        if (!converted && round && formats[i]->pad_bits)
            convert_to_read_bits(targets[i], &stored[i], formats[i], mode, &changes[i]);
        else if (!converted)
            tensor_convert(targets[i], &stored[i], formats[i], mode, &changes[i]);
        if (to == from)
            tensor_free(&stored[i]);
        if (to == from && i < 2)
            scales_free(&scales[i]);
    }
    return true;
}

void operands_free(struct operands *operands)
{
    tensor_free(&operands->a);
    tensor_free(&operands->b);
    tensor_free(&operands->c);
    scales_free(&operands->scales[0]);
    scales_free(&operands->scales[1]);
    *operands = (struct operands){0};
}
