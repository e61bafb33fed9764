/* Verilog's $readmemh: one element to a word, row after row. */
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "base/number.h"
#include "files/tensor/kinds.h"

struct image {
    struct format format;
    size_t rows, cols; /* as its header says; 0 without one */
    void *words;
    size_t count, capacity;
    size_t per_line; /* words on the first line that has any */
    bool uneven;     /* another line has more or fewer */
    bool in_comment;
    size_t most_digits;
    uint64_t any_bits;
};

static void blank_comments(char *text, bool *in_comment)
{
    for (; *text; text++) {
        if (!*in_comment && strncmp(text, "//", 2) == 0) {
            *text = '\0';
            return;
        }
        if (strncmp(text, *in_comment ? "*/" : "/*", 2) == 0) {
            *in_comment = !*in_comment;
            *text++ = ' ';
            *text = ' ';
        } else if (*in_comment) {
            *text = ' ';
        }
    }
}

static void drop_underscores(char *word)
{
    char *kept = word;

    for (; *word; word++)
        if (*word != '_')
            *kept++ = *word;
    *kept = '\0';
}

static bool check_address(const struct image *image, const char *word, struct message *error)
{
    const char *end = word + 1;
    uint64_t address;

    integer_take(&end, 16, &address);
    if (end == word + 1 || *end)
        return fail(error, "'%.40s' is not a hex address", word);
    return address == image->count ||
           fail(error, "%.40s %s; the next address is @%zx", word,
                address > image->count ? "leaves words undefined" : "goes back over earlier words",
                image->count);
}

static bool add_word(struct image *image, char *word, struct message *error)
{
    const int bytes = element_bytes(&image->format);
    uint64_t bits;

    drop_underscores(word);
    if (word[0] == '@')
        return check_address(image, word, error);

    const size_t digits = strlen(word);

    if (strpbrk(word, "xXzZ?") && strspn(word, "0123456789abcdefABCDEFxXzZ?") == digits)
        return fail(error, "'%.40s' has an x or z digit, so its value is unknown%s", word,
                    strncmp(word, "0x", 2) == 0 ? "; $readmemh has no 0x prefix" : "");
    if (!parse_bits(&image->format, word, &bits, error))
        return false;
    if (image->count == MOST_ELEMENTS)
        return fail(error, "there are more than the limit of %d elements", MOST_ELEMENTS);
    image->words = reserve(image->words, &image->capacity, image->count + 1, (size_t)bytes);
    element_set(image->words, bytes, (ptrdiff_t)image->count++, bits);
    image->any_bits |= bits;
    if (digits > image->most_digits)
        image->most_digits = digits;
    return true;
}

static bool add_line(struct image *image, char *line, struct message *error)
{
    static const char blanks[] = " \t\f\v";
    const size_t before = image->count;
    char *rest;

    blank_comments(line, &image->in_comment);
    for (char *word = strtok_r(line, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest))
        if (!add_word(image, word, error))
            return false;
    if (before == 0)
        image->per_line = image->count;
    else if (image->count != before && image->count - before != image->per_line)
        image->uneven = true;
    return true;
}

static bool check_words(const struct image *image, const struct tensor_hints *hints,
                        struct message *error)
{
    const size_t digits = (size_t)format_hex_digits(&image->format);

    if (image->in_comment)
        return fail(error, "a /* comment is never closed");
    if (image->count == 0)
        return fail(error, "it holds no words");

    /* Leading zeros are optional, but floats that all lack their upper half are something else. */
    if (image->format.kind != FORMAT_INTEGER && image->any_bits && 2 * image->most_digits <= digits)
        return fail(error, "no word has more than %zu digits, but %s has %zu; check %s",
                    image->most_digits, image->format.name, digits, hints->format_option);
    return true;
}

static bool find_shape(const struct image *image, const struct tensor_hints *hints,
                       struct tensor *tensor, struct message *error)
{
    const size_t count = image->count;
    const bool in_rows = !image->uneven && (image->per_line > 1 || count == 1);

    if (image->rows) {
        *tensor = (struct tensor){image->rows, image->cols, tensor->format, tensor->data};
        if (!hints->full_rows && ((hints->rows && hints->rows != image->rows) ||
                                  (hints->cols && hints->cols != image->cols)))
            return fail(error, "its first line says %zux%zu, not %zux%zu (%s)", image->rows,
                        image->cols, hints->rows, hints->cols, hints->shape_option);
        return count == image->rows * image->cols ||
               fail(error, "its first line says %zux%zu, but it has %zu words", image->rows,
                    image->cols, count);
    }
    if (hints->cols)
        tensor->cols = hints->cols;
    else if (hints->rows)
        tensor->cols = count / hints->rows;
    else if (in_rows)
        tensor->cols = image->per_line;
    else
        return fail(error, "its %zu words %s; give the rows and columns with %s", count,
                    image->uneven ? "are on lines of unequal length" : "have no shape",
                    hints->shape_option);
    tensor->rows = hints->rows ? hints->rows : count / tensor->cols;
    if (tensor->rows * tensor->cols != count)
        return fail(error, "its %zu words do not make %zux%zu (%s)", count, tensor->rows,
                    tensor->cols, hints->shape_option);
    if (in_rows && image->per_line == tensor->rows && tensor->rows != tensor->cols &&
        tensor->cols > 1)
        return fail(error, "its lines make %zux%zu, the transpose of %zux%zu (%s)", tensor->cols,
                    tensor->rows, tensor->rows, tensor->cols, hints->shape_option);
    return true;
}

/* "// 2x3 bf16", as hex_write puts it. Any other comment leaves `image` as it is. */
static void read_header(struct image *image, const char *line)
{
    const char *rest = line + strspn(line, "/ \t");
    uint64_t rows, cols;
    struct format format;
    struct message unused;

    if (strncmp(line, "//", 2) == 0 && integer_take(&rest, 10, &rows) && *rest &&
        strchr("xX", *rest++) && integer_take(&rest, 10, &cols) && rows - 1 < MOST_ELEMENTS &&
        cols - 1 < MOST_ELEMENTS && format_read(rest + strspn(rest, " \t"), &format, &unused))
        *image = (struct image){format, rows, cols, .words = NULL};
}

static bool choose_format(struct image *image, const struct tensor_hints *hints,
                          struct format *format, struct message *error)
{
    if (!image->rows && hints->scales) {
        *format = e8m0_format;
        return true;
    }
    if (!image->rows && !hints->format)
        return fail(error, "hex words do not say what they encode; give their format with %s",
                    hints->format_option);

    const struct format stated = format_storage(&image->format);

    *format = hints->format ? *hints->format : image->format;
    if (image->rows && !format_same(&stated, (struct format[]){format_storage(format)}))
        return fail(error, "its first line says %s, not %s; leave out %s", image->format.name,
                    format->name, hints->format_option);
    image->format = format_storage(format);
    return true;
}

bool hex_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
              struct message *error)
{
    struct image image = {0};
    struct lines lines;
    char *line;

    if (!lines_open(&lines, path, error))
        return false;
    while ((line = lines_next(&lines, error)) && !*(line = trim(line)))
        continue;
    read_header(&image, line ? line : "");

    bool ok = !lines.failed && (choose_format(&image, hints, &tensor->format, error) ||
                                fail_at(error, "%s: ", path));

    for (; ok && line; line = ok ? lines_next(&lines, error) : NULL)
        ok = add_line(&image, line, error) || lines_blame(&lines, error);
    ok = ok && !lines.failed;
    lines_close(&lines);
    tensor->data = image.words;
    return ok && ((check_words(&image, hints, error) && find_shape(&image, hints, tensor, error)) ||
                  fail_at(error, "%s: ", path));
}

void hex_write(const struct tensor *tensor, FILE *file)
{
    const struct format *format = &tensor->format;

    fprintf(file, "// %zux%zu %s\n", tensor->rows, tensor->cols, format->name);
    for (size_t i = 0; i < tensor->rows && !ferror(file); i++) {
        for (size_t j = 0; j < tensor->cols; j++) {
            fputs(bits_text(format, array_get(tensor_array(tensor), format, i, j)).text, file);
            putc(j + 1 < tensor->cols ? ' ' : '\n', file);
        }
    }
}
