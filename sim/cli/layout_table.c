/* A view as text: a table for each matrix, CSV or JSON. */
#include <string.h>

#include "cli/json.h"
#include "cli/layout.h"

static struct label cell_label(const struct view *view, mfmasim_matrix matrix, struct element cell)
{
    const struct place place = cell_place(view, matrix, cell);
    struct label label;

    snprintf(label.text, sizeof label.text, "%.32s@%d", register_label(place).text, place.lane);
    return label;
}

static int widest_cell(const struct view *view, mfmasim_matrix matrix)
{
    const struct shape shape = cell_shape(view, matrix);
    size_t widest = 0;

    for (int i = 0; i < shape_size(shape); i++) {
        const size_t width = strlen(cell_label(view, matrix, element_at(shape, i)).text);

        widest = width > widest ? width : widest;
    }
    return (int)widest;
}

static void print_block(const struct view *view, mfmasim_matrix matrix, int block, int width)
{
    const struct shape shape = cell_shape(view, matrix);

    if (shape.blocks > 1)
        printf("block %d\n", block);
    printf("   ");
    for (int col = 0; col < shape.cols; col++)
        printf(" %*s", width, column_label(view, matrix, col).text);
    for (int row = 0; row < shape.rows; row++) {
        printf("\n%3d", row);
        for (int col = 0; col < shape.cols; col++)
            printf(" %*s", width, cell_label(view, matrix, (struct element){block, row, col}).text);
    }
    putchar('\n');
}

void view_print_table(const struct view *view)
{
    printf("%s\nA cell is register[bits]@lane, and r0 is the operand's first register.\n",
           view_title(view).text);
    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_INDEX; matrix++) {
        if (!view->shown[matrix])
            continue;

        const int width = widest_cell(view, matrix);

        printf("\n%s\n", matrix_title(view, matrix).text);
        for (int block = 0; block < view->op.instruction->blocks; block++)
            print_block(view, matrix, block, width);
    }
}

/* CSV and JSON list every element, so a sparse cell appears once for each of its four columns. */
static struct shape full_shape(const struct view *view, mfmasim_matrix matrix)
{
    struct shape shape = cell_shape(view, matrix);

    shape.cols *= cell_span(view, matrix);
    return shape;
}

static struct place element_place(const struct view *view, mfmasim_matrix matrix, struct element e)
{
    e.col /= cell_span(view, matrix);
    return cell_place(view, matrix, e);
}

static void print_csv_row(const struct view *view, mfmasim_matrix matrix, struct element e)
{
    const struct operation *op = &view->op;
    const struct place place = element_place(view, matrix, e);

    printf("%s,%s,", view->isa->arch->name, op->instruction->mnemonic);
    if (view->modified)
        printf("%d,%d,%d,", op->cbsz, op->abid, op->blgp);
    printf("%s,%d,%d,%d,%d,%d,%d,%d", matrix_names[matrix], e.block, e.row, e.col, place.reg,
           place.lane, place.bit, place.bits);
    if (view->modified)
        printf(",%d", is_negated(op, matrix));
    putchar('\n');
}

void view_print_csv(const struct view *view)
{
    printf("arch,mnemonic,%smatrix,block,row,col,reg,lane,bit_lo,bits%s\n",
           view->modified ? "cbsz,abid,blgp," : "", view->modified ? ",negated" : "");
    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_INDEX; matrix++) {
        const struct shape shape = full_shape(view, matrix);

        for (int i = 0; view->shown[matrix] && i < shape_size(shape); i++)
            print_csv_row(view, matrix, element_at(shape, i));
    }
}

static json_t *matrix_json(const struct view *view, mfmasim_matrix matrix)
{
    const struct shape shape = full_shape(view, matrix);
    json_t *elements = json_array();

    for (int i = 0; i < shape_size(shape); i++) {
        const struct element e = element_at(shape, i);
        const struct place place = element_place(view, matrix, e);

        json_array_append_new(elements,
                              json_pack("{si si si si si si si}", "block", e.block, "row", e.row,
                                        "col", e.col, "reg", place.reg, "lane", place.lane,
                                        "bit_lo", place.bit, "bits", place.bits));
    }
    return json_pack("{si si si si sb so}", "blocks", shape.blocks, "rows", shape.rows, "cols",
                     shape.cols, "regs", matrix_range(&view->op, matrix).count, "negated",
                     is_negated(&view->op, matrix), "elements", elements);
}

void view_print_json(const struct view *view)
{
    const struct operation *op = &view->op;
    json_t *matrices = json_object();

    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_INDEX; matrix++) {
        if (view->shown[matrix])
            json_object_set_new(matrices, matrix_names[matrix], matrix_json(view, matrix));
    }
    json_print(json_pack("{ss ss si si si so}", "arch", view->isa->arch->name, "mnemonic",
                         op->instruction->mnemonic, "cbsz", op->cbsz, "abid", op->abid, "blgp",
                         op->blgp, "matrices", matrices));
}
