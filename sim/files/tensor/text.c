/* CSV and plain text: a row to a line, below any title and header. */
#include <inttypes.h>
#include <string.h>

#include "arith/convert.h"
#include "base/console.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/number.h"
#include "files/tensor/cells.h"
#include "files/tensor/kinds.h"

static const char unlabel[] = "save without labels (pandas: header=False, index=False)";

struct table {
    double *values;
    size_t rows, cols, capacity;
    char separator;
    uint64_t first_line;

    size_t heading_cells;   /* of the last line above the rows */
    uint64_t heading_line;  /* 0 if there is none */
    struct message heading; /* why that line is no row */
    uint64_t blank_line;    /* the last one above the rows, or 0 */
    bool open_ended;        /* the first row ends in a separator */
    size_t doubtful_cells;  /* of the last such line with numbers among its words */
    uint64_t doubtful_line; /* 0 if there is none */
    struct message doubt;

    /* Signs of labels that are numbers. */
    bool first_row_counts, first_col_counts, integers_elsewhere;
};

/* Takes a line that is not all numbers as a title or header, unless it may be a faulty row. */
static bool add_heading(struct table *table, const struct cells *cells, uint64_t line,
                        struct message *error)
{
    if (table->rows)
        return fail(error, "%s", cells->fault.text);
    if (cells->first_empty)
        return fail(error, "column 1 is empty, as above an index column; write 0 or nan, or %s",
                    unlabel);
    if (!cells->first_word || cells->numbers > cells->words)
        return fail(error, "%s", cells->fault.text);
    table->heading_cells = cells->count;
    table->heading_line = line;
    table->heading = cells->fault;
    if (cells->numbers) {
        table->doubtful_cells = cells->count;
        table->doubtful_line = line;
        table->doubt = cells->fault;
    }
    return true;
}

static void start_rows(struct table *table, const struct cells *cells, uint64_t line)
{
    table->cols = cells->count;
    table->separator = cells->separator;
    table->first_line = line;
    table->open_ended = cells->empties > 0;
    table->first_row_counts = cells->integers == cells->count;
    for (size_t j = 0; j < cells->count; j++)
        table->first_row_counts &= cells->values[j] == (double)j;
    table->first_col_counts = cells->values[0] == 0 || cells->values[0] == 1;
}

static bool add_line(struct table *table, const struct cells *cells, uint64_t line,
                     struct message *error)
{
    if (cells->count == 0)
        return true;
    if (cells->numbers < cells->count)
        return add_heading(table, cells, line, error);
    if (table->rows == 0)
        start_rows(table, cells, line);
    if (cells->count != table->cols)
        return fail(error, "this row has %zu numbers, but line %" PRIu64 " has %zu", cells->count,
                    table->first_line, table->cols);

    const size_t used = table->rows * table->cols;

    if (used + table->cols > MOST_ELEMENTS)
        return fail(error, "there are more than the limit of %d elements", MOST_ELEMENTS);
    table->values = reserve(table->values, &table->capacity, used + table->cols, sizeof(double));
    memcpy(table->values + used, cells->values, table->cols * sizeof(double));
    table->first_col_counts &=
        cells->first_integer && cells->values[0] == table->values[0] + (double)table->rows;
    table->integers_elsewhere |= cells->integers > 1;
    table->rows++;
    return true;
}

static bool check_table(const struct table *table, const char *name, struct message *error)
{
    if (table->doubtful_line && (table->rows == 0 || table->doubtful_cells == table->cols))
        return fail(error, "%s:%" PRIu64 ": %s; if the line is a title, put # before it", name,
                    table->doubtful_line, table->doubt.text);
    if (table->rows == 0)
        return fail(error, "%s: it holds no row of numbers", name);
    if (table->rows == 1 || table->cols == 1)
        return true;

    /* R leaves the column of labels without a heading. */
    const bool headed = table->heading_cells == table->cols ||
                        (table->heading_cells > 1 && table->heading_cells + 1 == table->cols);
    const bool header = table->first_row_counts && !headed;
    const bool index = table->first_col_counts &&
                       (headed || (table->values[0] == 0 && !table->integers_elsewhere));

    return !(header || index) ||
           fail(error,
                "%s:%" PRIu64
                ": the first %s; %s, or if it is data, write the first number as %g.0",
                name, table->first_line,
                header ? "row counts the columns, like a header"
                       : "column counts the rows, like an index",
                unlabel, table->values[0]);
}

/* A spoilt first row passes for a header. Other matrices then have the wrong shape, but one that is
 * stretched would only change its meaning. */
static bool check_heading(const struct table *table, const struct tensor_hints *hints,
                          const char *name, struct message *error)
{
    if (!table->heading_line || !hints->full_rows || table->rows == hints->full_rows)
        return true;
    if (table->rows + 1 == hints->full_rows &&
        (table->cols == 1 || (table->heading_cells == table->cols && !hints->scales)))
        return fail(error,
                    "%s:%" PRIu64 ": %s, and without this line the file is one row short of %zu; "
                    "if it is a header, put # before it",
                    name, table->heading_line, table->heading.text, hints->full_rows);
    console_warn("%s:%" PRIu64
                 ": taking this line for a header, above %s; if that is right, put # before it",
                 name, table->heading_line,
                 table->rows * table->cols == 1
                     ? "one number for the whole matrix"
                     : phrase_of("%zux%zu numbers", table->rows, table->cols).text);
    return true;
}

/* So would a first row or a last column whose cells are empty. */
static void warn_of_empties(const struct table *table, const struct tensor_hints *hints,
                            const char *name)
{
    if (hints->full_rows && table->cols == 1 && table->open_ended)
        console_warn("%s:%" PRIu64
                     ": the row ends in an empty cell; taking its one number for all columns",
                     name, table->first_line);
    else if (hints->full_rows == 2 && table->rows == 1 && table->blank_line)
        console_warn("%s:%" PRIu64 ": this row is empty; taking the other for both rows", name,
                     table->blank_line);
}

bool text_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
               struct message *error)
{
    struct table table = {0};
    struct cells cells = {0};
    struct lines lines;
    bool ok = true;

    if (!lines_open(&lines, path, error))
        return false;
    for (char *line; ok && (line = lines_next(&lines, error));) {
        const bool has_comment = strchr(line, '#');

        cells_read(&cells, line, table.separator);
        if (!cells.count && !table.rows && !has_comment)
            table.blank_line = lines.number;
        ok = add_line(&table, &cells, lines.number, error) || lines_blame(&lines, error);
    }
    ok = ok && !lines.failed && check_table(&table, lines.name, error) &&
         check_heading(&table, hints, lines.name, error);
    if (ok)
        warn_of_empties(&table, hints, lines.name);
    *tensor = (struct tensor){table.rows, table.cols, f64_format, table.values};
    cells_free(&cells);
    lines_close(&lines);
    return ok;
}

static double value_at(const struct tensor *tensor, size_t row, size_t col)
{
    const struct format storage = format_storage(&tensor->format);

    return decode(&storage, array_get(tensor_array(tensor), &storage, row, col));
}

void text_write(const struct tensor *tensor, FILE *file)
{
    /* A point in the first number keeps 0, 1, ... from reading back as labels. */
    const bool like_labels = tensor->rows > 1 && tensor->cols > 1 && value_at(tensor, 0, 0) == 0 &&
                             (value_at(tensor, 0, 1) == 1 || value_at(tensor, 1, 0) == 1);

    for (size_t i = 0; i < tensor->rows && !ferror(file); i++) {
        for (size_t j = 0; j < tensor->cols; j++) {
            fputs(double_text(value_at(tensor, i, j)).text, file);
            if (like_labels && i + j == 0)
                fputs(".0", file);
            putc(j + 1 < tensor->cols ? ',' : '\n', file);
        }
    }
}
