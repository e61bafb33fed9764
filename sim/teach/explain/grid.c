#include "teach/explain/grid.h"

#include <string.h>

#include "arith/trace.h"
#include "teach/explain/prose.h"

enum {
    MAX_ROWS = MAX_SLOTS + 2,
    NEAR_POINT = 12, /* the binary point is drawn if it is no further than this from the bits */
    FAR = DYADIC_BITS,
};

struct grid_row {
    const char *name;
    const struct dyadic *value;
    int cut;        /* the exponent of the last bit kept, or NO_EXP */
    int dropped_to; /* in the row of what is kept: the last bit dropped; else -NO_EXP */
    bool starts_sum;
};

enum column_kind { COLUMN_BIT, COLUMN_FOLD, COLUMN_GAP };

/* The bits from 2^high down to 2^low; a gap stands after bit `high`. */
struct grid_column {
    enum column_kind kind;
    int high, low;
};

struct grid {
    struct grid_row row[MAX_ROWS];
    struct grid_column column[PAGE_COLUMNS];
    int rows, columns;
    int top, bottom;
    bool has_point;
    int name_width, room;

    /* By top - exp: how far a bit is from a change of digit in any row, and from a landmark. */
    short to_change[DYADIC_BITS], to_landmark[DYADIC_BITS];
    bool has_gap[DYADIC_BITS];
};

static void add_rows(struct grid *grid, const struct quantity *quantity, bool starts_sum)
{
    const bool is_cut = quantity_is_rounded(quantity) || quantity->rule == RULE_CUTOFF;
    const int cut = is_cut ? quantity->lsb : NO_EXP;

    grid->row[grid->rows++] =
        (struct grid_row){quantity->name, &quantity->value, cut, -NO_EXP, starts_sum};
    if (quantity_changed(quantity))
        grid->row[grid->rows++] =
            (struct grid_row){" becomes", &quantity->kept, cut,
                              is_cut ? dyadic_trail(&quantity->value) : -NO_EXP, false};
}

static void gather_rows(struct grid *grid, const struct explain_step *step)
{
    const bool only_sum = step->operands == 1 && step->operand[0].rule == RULE_EXACT &&
                          strcmp(step->operand[0].name, step->sum.name) == 0;
    int value_width = 0;

    for (size_t i = 0; i < step->operands && !only_sum; i++)
        add_rows(grid, &step->operand[i], false);
    if (!step->is_listing)
        add_rows(grid, &step->sum, grid->rows > 0);

    grid->top = step->exp;
    grid->bottom = -NO_EXP;
    grid->name_width = (int)strlen(" becomes");
    for (const struct grid_row *row = grid->row; row < grid->row + grid->rows; row++) {
        grid->top = max_int(grid->top, max_int(dyadic_lead(row->value), row->cut));
        grid->bottom = min_int(grid->bottom, dyadic_trail(row->value));
        if (row->cut != NO_EXP)
            grid->bottom = min_int(grid->bottom, row->cut);
        grid->name_width = max_int(grid->name_width, (int)strlen(row->name));
        value_width = max_int(value_width, (int)strlen(dyadic_brief(row->value).text));
    }
    grid->room = PAGE_COLUMNS - PAGE_INDENT - grid->name_width - 3 - 2 - value_width;
    grid->has_point = grid->top >= -NEAR_POINT && grid->bottom <= NEAR_POINT;
    if (grid->has_point) {
        grid->top = max_int(grid->top, 0);
        grid->bottom = min_int(grid->bottom, 0);
    }
}

/* Turns the zeros among FAR into distances from the nearest zero. */
static void spread(short *distance, int count)
{
    for (int i = 1; i < count; i++)
        distance[i] = (short)min_int(distance[i], distance[i - 1] + 1);
    for (int i = count - 2; i >= 0; i--)
        distance[i] = (short)min_int(distance[i], distance[i + 1] + 1);
}

static void measure(struct grid *grid)
{
    const int count = grid->top - grid->bottom + 1;

    for (int i = 0; i < count; i++) {
        const int exp = grid->top - i;
        bool changes = false, landmark = i == 0;

        grid->has_gap[i] = grid->has_point && exp == 0 && grid->bottom < 0;
        for (const struct grid_row *row = grid->row; row < grid->row + grid->rows; row++) {
            changes |= dyadic_bit(row->value, exp) != dyadic_bit(row->value, exp + 1);
            grid->has_gap[i] |= row->cut == exp;
        }
        landmark |= grid->has_gap[i] || exp == dyadic_lead(grid->row[grid->rows - 1].value);
        grid->to_change[i] = changes || landmark || i == count - 1 ? 0 : FAR;
        grid->to_landmark[i] = landmark ? 0 : FAR;
    }
    spread(grid->to_change, count);
    spread(grid->to_landmark, count);
}

/* Lays out the bits that are near enough to both, and folds the others. False if they do not fit.
 */
static bool try_columns(struct grid *grid, int near_change, int near_landmark)
{
    grid->columns = 0;
    for (int exp = grid->top; exp >= grid->bottom; exp--) {
        const int i = grid->top - exp, last = grid->columns - 1;
        const bool shown =
            grid->to_change[i] <= near_change && grid->to_landmark[i] <= near_landmark;

        if (!shown && last >= 0 && grid->column[last].kind == COLUMN_FOLD) {
            grid->column[last].low = exp;
            continue;
        }
        if (grid->columns + 1 + grid->has_gap[i] > grid->room)
            return false;
        grid->column[grid->columns++] =
            (struct grid_column){shown ? COLUMN_BIT : COLUMN_FOLD, exp, exp};
        if (grid->has_gap[i])
            grid->column[grid->columns++] = (struct grid_column){COLUMN_GAP, exp, exp};
    }
    return true;
}

static void choose_columns(struct grid *grid)
{
    measure(grid);
    if (try_columns(grid, FAR, FAR) || try_columns(grid, 6, FAR) || try_columns(grid, 3, FAR))
        return;
    for (int near = PAGE_COLUMNS; !try_columns(grid, 3, near) && near > 0;)
        near--;
}

/* The exponents between which a row has digits. */
struct extent {
    int high, low;
};

static struct extent extent_of(const struct grid *grid, const struct grid_row *row)
{
    const int lead = dyadic_lead(row->value);
    struct extent extent = {max_int(lead, row->cut), dyadic_trail(row->value)};
    int last_kept = -NO_EXP;

    for (int i = 0; i < grid->rows; i++) {
        if (grid->row[i].cut != NO_EXP)
            last_kept = min_int(last_kept, grid->row[i].cut);
    }
    if (row->cut != NO_EXP)
        last_kept = row->cut;
    extent.low = min_int(extent.low, last_kept == -NO_EXP ? grid->bottom : last_kept);
    if (lead == NO_EXP) /* a zero fills its register */
        extent.high = grid->top;
    if (grid->has_point)
        extent = (struct extent){max_int(extent.high, 0), min_int(extent.low, 0)};
    return extent;
}

static char cell(const struct grid *grid, const struct grid_row *row, struct extent extent,
                 const struct grid_column *column)
{
    bool ones = false;

    if (row->value->special)
        return ' ';
    if (column->kind == COLUMN_GAP) {
        if (column->high == row->cut)
            return '|';
        return grid->has_point && column->high == 0 ? '.' : ' ';
    }
    if (column->high < row->cut && column->high >= row->dropped_to)
        return 'x';
    if (column->low > extent.high || column->high < extent.low)
        return ' ';
    for (int exp = column->low; exp <= column->high; exp++)
        ones |= dyadic_bit(row->value, exp);
    if (column->high > column->low)
        return ones ? '*' : ':';
    return ones ? '1' : '0';
}

/* Labels a column from there on, if the place is free. */
static void label(char *ruler, int at, int exp)
{
    char text[16];
    const int length = snprintf(text, sizeof text, "2^%d", exp);

    for (int i = max_int(at - 1, 0); i <= at + length; i++) {
        if (ruler[i] != ' ')
            return;
    }
    memcpy(ruler + at, text, (size_t)length);
}

/* A label starts over the bit that it names: the first, the last kept, those after a fold, and the
 * last, in that order of importance. */
static void write_ruler(FILE *out, const struct grid *grid)
{
    const struct grid_column *column = grid->column;
    const int margin = PAGE_INDENT + grid->name_width + 3, last = grid->columns - 1;
    char ruler[PAGE_COLUMNS + 16];
    int length = PAGE_COLUMNS - margin;

    memset(ruler, ' ', sizeof ruler);
    label(ruler, 0, grid->top);
    for (int i = 0; i <= last; i++) {
        for (int r = 0; r < grid->rows && column[i].kind == COLUMN_BIT; r++) {
            if (grid->row[r].cut == column[i].high)
                label(ruler, i, column[i].high);
        }
    }
    for (int i = 1; i <= last; i++) {
        const bool wanted = column[i - 1].kind == COLUMN_FOLD || i == last;

        if (wanted && column[i].kind == COLUMN_BIT && i + (int)strlen("2^-1000") <= length)
            label(ruler, i, column[i].high);
    }
    while (ruler[length - 1] == ' ')
        length--;
    fprintf(out, "%*s%.*s\n", margin, "", length, ruler);
}

static unsigned write_row(FILE *out, const struct grid *grid, const struct grid_row *row)
{
    const struct extent extent = extent_of(grid, row);
    const bool has_sign = dyadic_lead(row->value) != NO_EXP;
    char cells[PAGE_COLUMNS + 1] = "";

    if (row->starts_sum && grid->columns) {
        memset(cells, '-', (size_t)grid->columns);
        fprintf(out, "%*s--%s\n", PAGE_INDENT + grid->name_width + 1, "", cells);
    }
    for (int i = 0; i < grid->columns; i++)
        cells[i] = cell(grid, row, extent, &grid->column[i]);
    fprintf(out, "%*s%-*s %c %s  %s\n", PAGE_INDENT, "", grid->name_width, row->name,
            has_sign ? "+-"[row->value->negative] : ' ', cells, dyadic_brief(row->value).text);
    return (strchr(cells, '|') ? SIGN_CUT : 0U) | (strchr(cells, ':') ? SIGN_FOLDED_ZEROS : 0U) |
           (strchr(cells, '*') ? SIGN_FOLDED_BITS : 0U);
}

unsigned grid_write(FILE *out, const struct explain_step *step)
{
    struct grid grid = {0};
    unsigned signs = 0;

    gather_rows(&grid, step);
    if (grid.top >= grid.bottom) {
        choose_columns(&grid);
        write_ruler(out, &grid);
    }
    for (int i = 0; i < grid.rows; i++)
        signs |= write_row(out, &grid, &grid.row[i]);
    return signs;
}
