/* Whether an observed result has about the right numbers in the wrong places. */
#ifndef DIFF_ARRANGEMENT_H
#define DIFF_ARRANGEMENT_H

#include <stddef.h>

enum arrangement_kind { IN_PLACE, TRANSPOSED, ROWS_PERMUTED, COLUMNS_PERMUTED, ARRANGEMENTS };

struct arrangement {
    enum arrangement_kind kind;
    size_t *source; /* of a permutation: observed line i is line source[i] of the product */
    size_t lines;
};

/* One that brings the m x n values `seen` much nearer to `values`, or else IN_PLACE. The caller
 * frees `source`. */
struct arrangement arrangement_find(const double *seen, const double *values, size_t m, size_t n);

/* `seen` with each value back in its place, for the caller to free. */
double *arrangement_undo(const struct arrangement *arrangement, const double *seen, size_t m,
                         size_t n);

#endif
