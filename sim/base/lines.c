#include "base/lines.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/claims.h"
#include "base/memory.h"

enum { CHUNK = 1 << 16 };

static bool start(struct lines *lines, const char *name, FILE *file, struct message *error)
{
    *lines = (struct lines){.name = name, .file = file};
    if (!file)
        return fail(error, "cannot read %s: %s", name, strerror(errno));
    lines->buffer = reserve(NULL, &lines->capacity, CHUNK + 1, 1);
    return true;
}

bool lines_open(struct lines *lines, const char *path, struct message *error)
{
    *lines = (struct lines){.name = path};
    if (!claim_input(path, error))
        return false;
    if (strcmp(path, "-") == 0)
        return start(lines, "standard input", stdin, error);
    return start(lines, path, fopen(path, "re"), error);
}

bool lines_open_embedded(struct lines *lines, const struct embedded_file *file,
                         struct message *error)
{
    return start(lines, file->name, fmemopen((void *)file->text, file->size, "r"), error);
}

/* Moves the unfinished line to the front of the buffer and reads more behind it. */
static bool refill(struct lines *lines, struct message *error)
{
    const size_t kept = lines->end - lines->start;

    if (kept > (size_t)LONGEST_LINE_MIB << 20)
        return fail(error, "the line is longer than %d MiB", LONGEST_LINE_MIB);
    if (lines->start)
        memmove(lines->buffer, lines->buffer + lines->start, kept);
    lines->buffer = reserve(lines->buffer, &lines->capacity, kept + CHUNK + 1, 1);
    lines->start = 0;
    lines->end = kept + fread(lines->buffer + kept, 1, CHUNK, lines->file);
    return !ferror(lines->file) || fail(error, "cannot read: %s", strerror(errno));
}

static char *stop(struct lines *lines, struct message *error)
{
    lines->failed = true;
    lines_blame(lines, error);
    return NULL;
}

static bool check_text(const char *line, size_t length, struct message *error)
{
    if (length > 1 && strncmp(line, "\x1f\x8b", 2) == 0)
        return fail(error, "this is compressed with gzip; unpack it first, with gunzip -k");
    if (memchr(line, '\0', length))
        return fail(error, "found a zero byte: this is binary or UTF-16; save it as UTF-8 text");
    if (memchr(line, '\r', length))
        return fail(error, "lines end in a lone carriage return; save with LF or CRLF endings");
    return true;
}

char *lines_next(struct lines *lines, struct message *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *newline;
    size_t length = 0;

    lines->number++;
    while (!(newline = memchr(lines->buffer + lines->start + length, '\n',
                              lines->end - lines->start - length))) {
        length = lines->end - lines->start;
        if (feof(lines->file))
            break;
        if (!refill(lines, error))
            return stop(lines, error);
    }

    char *line = lines->buffer + lines->start;

    if (newline)
        length = (size_t)(newline - line);
    else if (length == 0)
        return NULL;
    lines->unterminated = !newline;
    lines->start += length + !lines->unterminated;
    while (length && line[length - 1] == '\r')
        length--;
    if (!check_text(line, length, error))
        return stop(lines, error);
    line[length] = '\0';

    /* Files joined by `cat` have a mark in the middle. */
    return strncmp(line, byte_order_mark, 3) == 0 ? line + 3 : line;
}

bool lines_peek(struct lines *lines, bool whole, const char **bytes, size_t *size,
                struct message *error)
{
    while (!feof(lines->file) && !ferror(lines->file) && (whole || !lines->end)) {
        lines->buffer = reserve(lines->buffer, &lines->capacity, lines->end + CHUNK + 1, 1);
        lines->end += fread(lines->buffer + lines->end, 1, CHUNK, lines->file);
    }
    *bytes = lines->buffer;
    *size = lines->end;
    return !ferror(lines->file) || fail(error, "cannot read %s: %s", lines->name, strerror(errno));
}

char *lines_rest(struct lines *lines, struct message *error)
{
    struct text_stream text;
    FILE *copy = text_begin(&text);

    for (const char *line; (line = lines_next(lines, error));)
        fprintf(copy, "%s\n", line);
    if (!lines->failed)
        return text_end(&text);
    free(text_end(&text));
    return NULL;
}

bool lines_blame(const struct lines *lines, struct message *error)
{
    return fail_at(error, "%s:%" PRIu64 ": ", lines->name, lines->number);
}

void lines_close(struct lines *lines)
{
    if (lines->file && lines->file != stdin)
        fclose(lines->file);
    free(lines->buffer);
    *lines = (struct lines){0};
}

char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t end = strlen(text); end && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}
