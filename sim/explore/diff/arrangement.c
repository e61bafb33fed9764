#include "explore/diff/arrangement.h"

#include <math.h>
#include <stdlib.h>

#include "arith/term.h"
#include "base/memory.h"

enum {
    MOST_COMPARED = 64,  /* elements of a line, spread along it */
    MOST_STEPS = 1 << 28 /* comparisons of elements, after which the search gives up */
};

/* "Much nearer" leaves no more than this of a sum of squares. */
static const double most_left = 0.25;

/* The rows, or the columns, of both matrices, cut down to `length` elements each. */
struct lines {
    double *seen, *values;
    size_t count, length, steps;
};

/* A value that is not finite counts as 0. */
static double finite_part(double value)
{
    return isfinite(value) ? value : 0;
}

static double *cut_lines(const double *matrix, size_t m, size_t n, bool by_column, size_t length)
{
    const size_t count = by_column ? n : m, whole = by_column ? m : n;
    double *lines = allocate(count * length, sizeof *lines);

    for (size_t i = 0; i < count * length; i++) {
        const size_t line = i / length, place = i % length * whole / length;

        lines[i] = finite_part(matrix[by_column ? place * n + line : line * n + place]);
    }
    return lines;
}

/* The sum of squares between observed line i and line j of the product; it stops at `enough`. */
static double distance(struct lines *lines, size_t i, size_t j, double enough)
{
    const double *x = lines->seen + i * lines->length, *y = lines->values + j * lines->length;
    double sum = 0;
    size_t done = 0;

    for (; done < lines->length && sum < enough; done++)
        sum += (x[done] - y[done]) * (x[done] - y[done]);
    lines->steps += done + 1;
    return sum;
}

/* The line that is not taken and is nearest to observed line i, if it is nearer than `least`; else
 * `count`. */
static size_t nearest(struct lines *lines, size_t i, const bool *taken, double least)
{
    size_t found = lines->count;

    for (size_t j = 0; j < lines->count && least > 0 && lines->steps < MOST_STEPS; j++) {
        const double sum = taken && taken[j] ? least : distance(lines, i, j, least);

        if (sum < least) {
            least = sum;
            found = j;
        }
    }
    return found;
}

/* A line stays unless another is much nearer. The rest share out the places that they leave. */
static bool match_lines(struct lines *lines, size_t *source)
{
    bool *taken = allocate(lines->count, sizeof *taken), complete = true;
    double before = 0, after = 0;

    for (size_t i = 0; i < lines->count; i++) {
        source[i] = nearest(lines, i, NULL, distance(lines, i, i, INFINITY) * most_left);
        taken[i] = source[i] == lines->count;
        if (taken[i])
            source[i] = i;
    }
    for (size_t i = 0; complete && i < lines->count; i++) {
        if (source[i] == i)
            continue;
        if (taken[source[i]])
            source[i] = nearest(lines, i, taken, INFINITY);
        complete = source[i] < lines->count;
        if (complete) {
            taken[source[i]] = true;
            before += distance(lines, i, i, INFINITY);
            after += distance(lines, i, source[i], INFINITY);
        }
    }
    free(taken);
    return complete && after < before * most_left;
}

static bool find_permutation(struct arrangement *found, enum arrangement_kind kind,
                             const double *seen, const double *values, size_t m, size_t n)
{
    const bool by_column = kind == COLUMNS_PERMUTED;
    const size_t length = min_size(by_column ? m : n, MOST_COMPARED);
    struct lines lines = {cut_lines(seen, m, n, by_column, length),
                          cut_lines(values, m, n, by_column, length), by_column ? n : m, length};
    size_t *source = allocate(lines.count, sizeof *source);
    const bool matched = match_lines(&lines, source);

    if (matched)
        *found = (struct arrangement){kind, source, lines.count};
    else
        free(source);
    free(lines.seen);
    free(lines.values);
    return matched;
}

static bool is_transposed(const double *seen, const double *values, size_t n)
{
    double before = 0, after = 0;

    for (size_t i = 0; i < n * n; i++) {
        const double x = finite_part(seen[i]), here = x - finite_part(values[i]),
                     there = x - finite_part(values[i % n * n + i / n]);

        before += here * here;
        after += there * there;
    }
    return after < before * most_left;
}

struct arrangement arrangement_find(const double *seen, const double *values, size_t m, size_t n)
{
    /* Short lines resemble each other by chance, so the longer ones are tried first. */
    const enum arrangement_kind first =
        n >= min_size(m, MOST_COMPARED) ? ROWS_PERMUTED : COLUMNS_PERMUTED;
    const enum arrangement_kind second = first == ROWS_PERMUTED ? COLUMNS_PERMUTED : ROWS_PERMUTED;
    struct arrangement found = {IN_PLACE};

    if (m == n && is_transposed(seen, values, n))
        found.kind = TRANSPOSED;
    else if (!find_permutation(&found, first, seen, values, m, n))
        find_permutation(&found, second, seen, values, m, n);
    return found;
}

double *arrangement_undo(const struct arrangement *arrangement, const double *seen, size_t m,
                         size_t n)
{
    const enum arrangement_kind kind = arrangement->kind;
    double *placed = allocate(m * n, sizeof *placed);

    for (size_t i = 0; i < m * n; i++) {
        const size_t row = kind == ROWS_PERMUTED ? arrangement->source[i / n] : i / n;
        const size_t col = kind == COLUMNS_PERMUTED ? arrangement->source[i % n] : i % n;

        placed[kind == TRANSPOSED ? col * n + row : row * n + col] = seen[i];
    }
    return placed;
}
