/* A panel is a rectangle of D that one thread computes from k = 0 to the end. */
#ifndef GEMM_PANEL_H
#define GEMM_PANEL_H

#include "gemm/gemm.h"

/* Sides are multiples of a step, which is whole tiles at either width. */
enum { ROW_STEP = 6, COL_STEP = 32, PANEL_ROWS = 43 * ROW_STEP, PANEL_COLS = 16 * COL_STEP };

/* `part` is the product cut down to the panel. It runs on the calling thread, and a small one
 * allocates nothing. False if memory ran out. */
bool panel_run(const struct gemm *part, struct gemm_report *report);
bool panel_run_256(const struct gemm *part, struct gemm_report *report);
bool panel_run_512(const struct gemm *part, struct gemm_report *report);

/* The scalar model on one element of `part`, from depth `first` to before `end`. */
uint64_t scalar_element(const struct gemm *part, size_t row, size_t col, size_t first, size_t end,
                        uint64_t c);

#endif
