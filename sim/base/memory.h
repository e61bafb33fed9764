/* Allocation for the program, which has nothing better to do than stop when memory runs out. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

_Noreturn void out_of_memory(void);

/* Zeroed. */
void *allocate(size_t count, size_t size);

/* Returns `items` with room for `count` of them, at least doubling *capacity when it grows. */
void *reserve(void *items, size_t *capacity, size_t count, size_t size);

/* A formatted string, for the caller to free. */
__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *text_of_list(const char *format, va_list arguments);

/* A string that is written as a stream. It must not move until text_end. */
struct text_stream {
    FILE *file;
    char *text;
    size_t size;
};

FILE *text_begin(struct text_stream *stream);

/* Closes the stream and returns the string, for the caller to free. */
char *text_end(struct text_stream *stream);

#endif
