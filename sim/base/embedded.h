/* Files built into the program, so that it runs from anywhere. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

/* Tables of these end with a NULL name. */
struct embedded_file {
    const char *name;
    const char *text; /* with a zero after its `size` bytes */
    size_t size;
};

extern const struct embedded_file embedded_vectors[]; /* testbench/vectors */
extern const struct embedded_file embedded_rtl[];     /* rtl, by its path there */
extern const struct embedded_file embedded_harness[]; /* what Verilator builds around the RTL */

#endif
