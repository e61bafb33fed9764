/* Fitting an operand's elements into a narrow format, by dividing them by scales. */
#ifndef GEMM_REQUANTISE_H
#define GEMM_REQUANTISE_H

#include "gemm/array.h"

/* An operand's elements before and after, a line to a row. */
struct requantising {
    struct format from, to;
    array source, target;
    size_t lines, k;
    int mode;
    mfmasim_changes *changes;
};

/* The OCP Microscaling rule: the largest of every `depth` elements lands in the format's top
 * binade. */
void requantise_by_block(const struct requantising *all, size_t depth, array scales);

/* Whether the elements fill OCP fp8's top binade, which FNUZ lacks. */
bool requantise_needs_halving(const struct requantising *all);
void requantise_halved(const struct requantising *all);

/* As `encode`, but to the bits that a unit reads, and beyond the range to the largest number. */
uint64_t encode_clamped(const struct format *format, double value, int mode, unsigned *events);

#endif
