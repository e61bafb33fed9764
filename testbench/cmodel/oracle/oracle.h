/* The dot product of every family, step by step in MPFR. */
#ifndef ORACLE_ORACLE_H
#define ORACLE_ORACLE_H

#include "inputs.h"

/* The pattern of c + a[0]*b[0] + ... + a[k-1]*b[k-1], as `design` computes it. */
uint64_t oracle_dot(const struct design *design, const struct inputs *inputs);

#endif
