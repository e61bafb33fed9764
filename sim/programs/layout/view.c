#include "programs/layout/view.h"

const char *const matrix_names[MATRICES] = {"A", "B", "C", "D", "K", "SA", "SB"};

static bool is_paired(const struct view *view, mfmasim_matrix matrix)
{
    return view->op.instruction->sparse &&
           (matrix == MFMASIM_MATRIX_A || matrix == MFMASIM_MATRIX_INDEX);
}

int cell_span(const struct view *view, mfmasim_matrix matrix)
{
    return is_paired(view, matrix) ? 4 : 1;
}

struct shape cell_shape(const struct view *view, mfmasim_matrix matrix)
{
    struct shape shape = matrix_shape(view->op.instruction, matrix);

    if (is_paired(view, matrix))
        shape.cols /= 2;
    return shape;
}

struct place cell_place(const struct view *view, mfmasim_matrix matrix, struct element cell)
{
    const int values = is_paired(view, matrix) ? 2 : 1;

    cell.col *= values;

    struct place place = place_read(&view->op, matrix, cell);

    place.bits *= values;
    return place;
}

struct phrase register_label(struct place place)
{
    if (place.bits == 64)
        return phrase_of("r[%d:%d]", place.reg, place.reg + 1);
    if (place.bits == 32)
        return phrase_of("r%d", place.reg);
    if (place.bit + place.bits > 32)
        return phrase_of("r%d[%d:0]r%d[31:%d]", place.reg + 1, place.bit + place.bits - 33,
                         place.reg, place.bit);
    return phrase_of("r%d[%d:%d]", place.reg, place.bit + place.bits - 1, place.bit);
}

struct phrase column_label(const struct view *view, mfmasim_matrix matrix, int col)
{
    const int span = cell_span(view, matrix);

    return span == 1 ? phrase_of("%d", col) : phrase_of("%d-%d", span * col, span * col + span - 1);
}

struct phrase view_title(const struct view *view)
{
    const struct operation *op = &view->op;
    struct phrase title = phrase_of("%s %s", view->isa->arch->name, op->instruction->mnemonic);

    if (op->instruction->picks_formats)
        return phrase_of("%s cbsz:%d blgp:%d", title.text, op->instruction->a_code,
                         op->instruction->b_code);
    if (op->cbsz || op->abid)
        title = phrase_of("%s cbsz:%d abid:%d", title.text, op->cbsz, op->abid);
    if (op->blgp && op->instruction->has_neg)
        return phrase_of("%s neg:[%d,%d,%d]", title.text, is_negated(op, MFMASIM_MATRIX_A),
                         is_negated(op, MFMASIM_MATRIX_B), is_negated(op, MFMASIM_MATRIX_C));
    return op->blgp ? phrase_of("%s blgp:%d", title.text, op->blgp) : title;
}

static const char *content_of(const struct mfmasim_unit *unit, mfmasim_matrix matrix)
{
    const char *const contents[MATRICES] = {unit->a.name,   unit->b.name, unit->out.name,
                                            unit->out.name, "index",      "E8M0 scales",
                                            "E8M0 scales"};

    return contents[matrix];
}

struct phrase matrix_title(const struct view *view, mfmasim_matrix matrix)
{
    const struct shape shape = cell_shape(view, matrix);
    const int registers = matrix_range(&view->op, matrix).count;
    const bool also_c = matrix == MFMASIM_MATRIX_D && !view->shown[MFMASIM_MATRIX_C] &&
                        !view->op.instruction->sparse && !is_negated(&view->op, MFMASIM_MATRIX_C);
    const struct phrase blocks = phrase_of("%d blocks of ", shape.blocks);

    return phrase_of(
        "%s%s: %s%d x %d %s in %d register%s%s%s", also_c ? "C and " : "", matrix_names[matrix],
        shape.blocks > 1 ? blocks.text : "", shape.rows, shape.cols * cell_span(view, matrix),
        content_of(view->op.instruction->unit, matrix), registers, registers > 1 ? "s" : "",
        !is_paired(view, matrix)     ? ""
        : matrix == MFMASIM_MATRIX_A ? ", two values for every four columns"
                                     : ", the 2-bit positions of A's two values",
        is_negated(&view->op, matrix) ? ", negated" : "");
}
