#include "files/tensor/cells.h"

#include <csv.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"
#include "base/memory.h"

/* A spreadsheet's failed cell must not pass for a comment, nor a missing value for a heading. */
static const char *const failed_cells[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!", "#NUM!",
                                           "#NAME?", "#NULL!",  "#SPILL!", NULL};
static const char *const missing_values[] = {"NA",  "N/A",       "null", "None",  "missing", "nil",
                                             "NaT", "undefined", "true", "false", NULL};

static void cut_comment(char *line)
{
    for (char *mark = line; (mark = strchr(mark, '#')); mark++) {
        const char after_marks = mark[strspn(mark, "#")];
        bool comment = mark == line || strchr(" \t", mark[-1]);

        if (after_marks && strchr(",;", after_marks)) /* ####: a column was too narrow */
            comment = false;
        for (size_t i = 0; failed_cells[i]; i++)
            comment = comment && strncmp(mark, failed_cells[i], strlen(failed_cells[i])) != 0;
        if (comment) {
            *mark = '\0';
            return;
        }
    }
}

static bool is_word(const char *text)
{
    for (size_t i = 0; missing_values[i]; i++)
        if (strcasecmp(text, missing_values[i]) == 0)
            return false;

    /* Letters beyond ASCII count, unless they are a typeset sign or blank before a number. */
    if ((unsigned char)*text > 127)
        return !strpbrk(text, "0123456789");
    return isalpha((unsigned char)*text);
}

static bool is_integer(const char *text)
{
    text += strspn(text, "+-");
    return text[strspn(text, "0123456789")] == '\0';
}

static bool read_number(const struct cells *cells, const char *text, double *value,
                        struct message *error)
{
    static const char commas[] = "write decimal points, and no thousands separators";
    const bool after_comma = cells->separator == ',' && cells->count > 0;
    const char *end = text;

    errno = 0;
    *value = real_take(&end);
    if (end == text || *end) {
        if (end != text && (*end == ',' || (after_comma && isblank((unsigned char)*end))))
            return fail(error, "'%.40s' is ambiguous, as with decimal commas; %s", text, commas);
        return fail(error, "'%.40s' is not a number", text);
    }
    if (after_comma && text[0] == '0' && isdigit((unsigned char)text[1]))
        return fail(error, "',%.40s' is ambiguous, as with decimal commas; %s", text, commas);
    if (errno == ERANGE && (isinf(*value) || *value == 0))
        return fail(error, "'%.40s' is beyond the range of f64", text);
    if (strpbrk(text, "xX") && !strpbrk(text, "pP"))
        return fail(error,
                    "'%.40s' may be a bit pattern; put bits in a .hex file, or end a hex float in "
                    "an exponent such as p0",
                    text);
    return true;
}

static void add_cell(void *field, size_t length, void *context)
{
    struct cells *cells = context;
    const char *text = length ? trim(field) : "";
    const bool first = cells->count == 0;
    struct message fault;
    double value;

    if (!*text) {
        cells->empties += cells->separator != ' ';
        return;
    }
    if (cells->empties && cells->numbers == cells->count)
        fail(&cells->fault, "column %zu is empty; write 0 or nan", cells->count + 1);
    cells->first_empty |= first && cells->empties;
    cells->count += cells->empties;
    cells->empties = 0;
    if (read_number(cells, text, &value, &fault)) {
        cells->values = reserve(cells->values, &cells->capacity, cells->numbers + 1, sizeof value);
        cells->values[cells->numbers++] = value;
        cells->integers += is_integer(text);
        cells->first_integer |= first && is_integer(text);
    } else {
        if (cells->numbers == cells->count)
            fail(&cells->fault, "column %zu: %.900s", cells->count + 1, fault.text);
        cells->words += is_word(text);
        cells->first_word |= first && is_word(text);
    }
    cells->count++;
}

static char find_separator(const char *line)
{
    if (strchr(line, ';'))
        return ';';
    if (strchr(line, ','))
        return ',';

    /* Two tabs in a row leave a cell empty; tabs among spaces only align. */
    return strchr(line, '\t') && !strchr(line, ' ') ? '\t' : ' ';
}

void cells_read(struct cells *cells, char *line, char separator)
{
    struct csv_parser parser;

    cut_comment(line);
    *cells = (struct cells){.capacity = cells->capacity, .values = cells->values};
    cells->separator = (char)(separator ? separator : find_separator(line));
    for (char *tab = line; cells->separator == ' ' && (tab = strchr(tab, '\t'));)
        *tab = ' ';
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)cells->separator);

    const size_t length = strlen(line);

    if (csv_parse(&parser, line, length, add_cell, NULL, cells) == length) {
        csv_fini(&parser, add_cell, NULL, cells);
    } else {
        fail(&cells->fault, "%s", csv_strerror(csv_error(&parser)));
        cells->count++;
    }
    csv_free(&parser);
}

void cells_free(struct cells *cells)
{
    free(cells->values);
    *cells = (struct cells){0};
}
