/* The builtins through which clang's HIP reaches the matrix instructions. */
#ifndef TABLES_BUILTIN_H
#define TABLES_BUILTIN_H

#include "tables/isa.h"

/* What follows "__builtin_amdgcn_". An instruction keeps the name that it had when it was new,
 * and a form with optional scales has only the scaled builtin. */
struct phrase builtin_name(const struct instruction *in);

/* The type of an operand in C: `count` of `element`, as a vector if that is more than 1. */
struct builtin_type {
    const char *element;
    int count;
};

struct builtin_type builtin_factor(const struct instruction *in, bool is_b);
struct builtin_type builtin_result(const struct instruction *in);

#endif
