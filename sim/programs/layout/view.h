/* Where an instruction keeps each element, in cells and words for a table or a picture. */
#ifndef LAYOUT_VIEW_H
#define LAYOUT_VIEW_H

#include <stdio.h>

#include "isa/lanes.h"

/* Some matrices of one instruction, where it reads them. */
struct view {
    const struct mfmasim_isa *isa;
    struct operation op;
    bool modified; /* a modifier was asked for, even if it is 0 or ignored */
    bool shown[MATRICES];
};

/* "A" to "D", "K" for the sparse index, and "SA" and "SB" for the scales. */
extern const char *const matrix_names[MATRICES];

/* A view is cut into cells. A cell is one element or, in a sparse A and its index, the pair that a
 * group of four k shares. Its `col` counts cells, each of which spans this many columns. */
int cell_span(const struct view *view, mfmasim_matrix matrix);
struct shape cell_shape(const struct view *view, mfmasim_matrix matrix);
struct place cell_place(const struct view *view, mfmasim_matrix matrix, struct element cell);

/* "r1", "r[2:3]" or "r0[31:16]": registers are counted from the operand's first. */
struct phrase register_label(struct place place);

/* "3", or "12-15" for a cell that spans four columns. */
struct phrase column_label(const struct view *view, mfmasim_matrix matrix, int col);

/* The instruction with its modifiers, and a matrix with its shape, format and registers. */
struct phrase view_title(const struct view *view);
struct phrase matrix_title(const struct view *view, mfmasim_matrix matrix);

/* As an SVG picture. */
void view_draw(const struct view *view, FILE *svg);

#endif
