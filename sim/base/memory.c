#include "base/memory.h"

#include <stdlib.h>

void out_of_memory(void)
{
    fputs("mfmasim: out of memory\n", stderr);
    exit(2);
}

static void *checked(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *reserve(void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return items;
    *capacity = count > 2 * *capacity ? count : 2 * *capacity;
    return checked(reallocarray(items, *capacity, size));
}

char *text_of_list(const char *format, va_list arguments)
{
    char *text;

    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_of(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = text_of_list(format, arguments);
    va_end(arguments);
    return text;
}

FILE *text_begin(struct text_stream *stream)
{
    return stream->file = checked(open_memstream(&stream->text, &stream->size));
}

char *text_end(struct text_stream *stream)
{
    return checked(fclose(stream->file) == 0 ? stream->text : NULL);
}
