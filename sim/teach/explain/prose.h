/* Sentences, broken into lines. */
#ifndef EXPLAIN_PROSE_H
#define EXPLAIN_PROSE_H

#include <stdio.h>

enum { PAGE_COLUMNS = 100, PAGE_INDENT = 3 };

/* One paragraph, whose first line is indented by `first` and whose others by `rest`. */
__attribute__((format(printf, 4, 5))) void prose_write(FILE *out, int first, int rest,
                                                       const char *format, ...);

#endif
