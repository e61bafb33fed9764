#include "files/tensor/scales.h"

#include <math.h>
#include <string.h>

#include "arith/convert.h"
#include "files/tensor/file.h"
#include "gemm/threads.h"

static bool is_e8m0(const struct format *format)
{
    return strcmp(format->name, e8m0_format.name) == 0;
}

double scale_table_value(const struct scale_table *table, size_t line, size_t k)
{
    const struct tensor *values = &table->values;

    if (!values->data)
        return 1;

    const uint64_t bits = array_get(tensor_array(values), &values->format, line, k / table->depth);

    if (!is_e8m0(&values->format))
        return decode(&values->format, bits);
    return bits == SCALE_NAN ? NAN : ldexp(1, (int)bits - SCALE_ONE);
}

double scales_value(const struct operand_scales *scales, size_t line, size_t k)
{
    return scale_table_value(&scales->e8m0, line, k) * scale_table_value(&scales->f32, line, k);
}

/* Row i of `to` is row picks[i] of `from`, or without `picks` row i / repeats. */
static void copy_rows(struct tensor *to, const struct tensor *from, const size_t *picks,
                      size_t repeats, size_t rows)
{
    const size_t size = from->cols * (size_t)element_bytes(&from->format);

    *to = (struct tensor){0};
    if (!from->data)
        return;
    tensor_create(to, &from->format, rows, from->cols);
    for (size_t i = 0; i < rows; i++)
        memcpy((char *)to->data + i * size,
               (const char *)from->data + (picks ? picks[i] : i / repeats) * size, size);
}

void scales_pick(struct operand_scales *to, const struct operand_scales *from, const size_t *picks,
                 size_t count)
{
    *to = *from;
    copy_rows(&to->e8m0.values, &from->e8m0.values, picks, 1, count);
    copy_rows(&to->f32.values, &from->f32.values, picks, 1, count);
}

/* No kernel's blocks are smaller. */
enum { LEAST_SIDE = 16 };

/* A file's vector has no direction, so one that is as long as there are lines is turned to suit. */
static bool recognise(struct tensor *given, struct scaling *scaling, size_t lines, size_t k,
                      bool by_column, struct message *error)
{
    const size_t rows = given->rows, cols = given->cols;

    if (given->format.kind == FORMAT_INTEGER && !is_e8m0(&given->format))
        return fail(error, "these integers could be E8M0 bytes or values; save bytes as uint8, and "
                           "values as float32");
    if (by_column)
        tensor_transpose(given);
    *scaling = (struct scaling){.rows = given->rows, .cols = given->cols};
    if (given->rows == 1 && given->cols == lines && lines > 1) {
        if (scaling_fit(scaling, lines, k) && scaling->depth >= LEAST_SIDE)
            return fail(
                error,
                "%zu scales could be one for each line of the operand, or one for every %zu "
                "products; save them as %zux%zu for the first, or repeated to %zux%zu for the "
                "second",
                lines, scaling->depth, cols, rows, lines, lines);
        tensor_transpose(given);
        *scaling = (struct scaling){.rows = lines, .cols = 1};
    }

    /* Blocks of a few lines would hide a file that has lost a row. */
    return (scaling_fit(scaling, lines, k) &&
            (scaling->lines == 1 || scaling->rows == 1 || scaling->lines >= LEAST_SIDE)) ||
           fail(error,
                "%zux%zu scales do not cut a matrix of %zux%zu into equal blocks; scales are "
                "stored the same way round as their matrix",
                rows, cols, by_column ? k : lines, by_column ? lines : k);
}

/* A block of rows could straddle two matrices of a batch, so there are none. */
static bool check_batch(const struct tensor_shape *shape, const struct tensor_shape *batch,
                        size_t lines, struct message *error)
{
    struct tensor_shape wanted = *batch;

    wanted.size[wanted.rank - 1] = 1;
    return shape_same_rows(shape, batch) ||
           (shape->rank == 2 && (shape->size[0] == 1 || shape->size[0] == lines)) ||
           fail(error,
                "the scales of a batch of %s need one row for each of its rows, as in %s, or one "
                "for all, but these are %s",
                shape_text(batch, "x").text, shape_text(&wanted, "x").text,
                shape_text(shape, "x").text);
}

bool scales_read(struct operand_scales *scales, const char *path, size_t lines, size_t k,
                 bool by_column, const struct tensor_shape *batch, struct message *error)
{
    struct tensor_shape shape;
    const struct tensor_hints hints = {.format_option = "a matrix's format option",
                                       .shape_option = "a shape, as a matrix has",
                                       .scales = true,
                                       .shape = batch ? &shape : NULL,
                                       .full_rows = lines};
    struct tensor given, rounded = {0};
    struct scaling scaling = {.lines = 1};
    mfmasim_changes changes = {0};

    if (!tensor_read(&given, path, &hints, error))
        return false;

    const bool bytes = is_e8m0(&given.format);
    struct scale_table *table = bytes ? &scales->e8m0 : &scales->f32;
    bool ok = !batch || check_batch(&shape, batch, lines, error);

    ok = ok && recognise(&given, &scaling, lines, k, by_column, error);

    if (ok && !bytes)
        tensor_convert(&rounded, &given, &f32_format, ROUND_RNE, &changes);
    ok = ok && (!(changes.overflowed || changes.vanished) ||
                fail(error, "a scale is beyond the range of f32"));
    if (ok) {
        copy_rows(&table->values, bytes ? &given : &rounded, NULL, scaling.lines, lines);
        table->depth = scaling.depth;
    }
    tensor_free(&given);
    tensor_free(&rounded);
    return ok || fail_at(error, "%s: ", path);
}

bool scale_table_covers(const struct scale_table *table, int scale_block)
{
    return table->values.data && scale_block != UNSET &&
           (table->values.cols == 1 || table->depth % (size_t)scale_block == 0);
}

bool scales_suit(const struct operand_scales *scales, const struct mfmasim_unit *unit, size_t k,
                 struct message *error)
{
    if (!unit_is_scaled(unit))
        return true;

    const size_t count = pieces_of(k, (size_t)unit->scale_block);

    if (scales->e8m0.values.data && (scales->e8m0.values.cols != count ||
                                     !scale_table_covers(&scales->e8m0, unit->scale_block)))
        return fail(error,
                    "%s takes an E8M0 scale for every %d products, so %zu along K, but these "
                    "are %zu, for every %zu",
                    unit->name, unit->scale_block, count, scales->e8m0.values.cols,
                    scales->e8m0.depth);
    return count == 1 || scales->f32.values.cols != count ||
           fail(error,
                "floats in the shape of %s's own scales could be E8M0 bytes or values; save "
                "bytes as uint8, or use the unit without .mx for f32 scales",
                unit->name);
}

static struct scaling scaling_of(const struct scale_table *table)
{
    return (struct scaling){tensor_array(&table->values), table->values.rows, table->values.cols, 1,
                            table->depth};
}

bool scales_lend(struct mfmasim_plan *plan, const struct operand_scales scales[2],
                 struct message *error)
{
    for (int side = 0; side < 2; side++) {
        if (!plan_scale(plan, side, MFMASIM_SCALE_E8M0, scaling_of(&scales[side].e8m0), error) ||
            !plan_scale(plan, side, MFMASIM_SCALE_F32, scaling_of(&scales[side].f32), error))
            return false;
    }
    return true;
}

void scales_free(struct operand_scales *scales)
{
    tensor_free(&scales->e8m0.values);
    tensor_free(&scales->f32.values);
}
