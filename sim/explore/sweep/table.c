#include "explore/sweep/table.h"

#include <math.h>
#include <string.h>

const char *const column_names[COLUMNS] = {
    "rms", "worst", "bias", "correct", "area", "delay_ns", "area_per_multiply_add"};

double table_value(const struct sweep *sweep, size_t point, size_t workload, int column)
{
    const struct outcome *outcome = &sweep->outcome[point];
    const struct errors *errors = &outcome->accuracy[workload];
    const double values[COLUMNS] = {errors->rms,          errors->worst,      errors->bias,
                                    errors->correct,      outcome->cost.area, outcome->cost.delay,
                                    outcome->area_per_mac};

    return values[column];
}

struct number_text table_text(const struct sweep *sweep, size_t point, size_t workload, int column)
{
    const double value = table_value(sweep, point, workload, column), size = fabs(value);
    struct number_text shown = {"-"};

    if (column == COLUMN_CORRECT) /* rounded down, so that 100% means all */
        snprintf(shown.text, sizeof shown.text, "%.1f%%", floor(1000 * value) / 10);
    else if (value == 0 || (size >= 100 && size < 1e7))
        snprintf(shown.text, sizeof shown.text, "%.0f", value);
    else if (!isnan(value))
        snprintf(shown.text, sizeof shown.text, "%#.*g",
                 column == COLUMN_AREA || column == COLUMN_AREA_PER_MAC ? 4 : 3, value);
    return shown;
}

static int column_width(int column)
{
    return max_int(9, (int)strlen(column_names[column]));
}

static void print_workload(const struct sweep *sweep, size_t index, int name_width, FILE *file)
{
    const struct workload *workload = &sweep->workload[index];

    fprintf(file, "%s: %s; %zu samples at K = %zu\n  %-*s", workload_names[workload->kind],
            workload_summaries[workload->kind], workload->m * workload->n, workload->k, name_width,
            "unit");
    for (int column = 0; column < table_columns(sweep); column++)
        fprintf(file, " %*s", column_width(column), column_names[column]);
    fputc('\n', file);
    for (size_t i = 0; i < sweep->space.points; i++) {
        const struct point *point = &sweep->space.point[i];

        if (!sweep_measured(sweep, (int)i))
            continue;
        fprintf(file, "%c %-*s", sweep->outcome[i].on_front[index] ? '*' : ' ', name_width,
                point->unit.name);
        for (int column = 0; column < table_columns(sweep); column++)
            fprintf(file, " %*s", column_width(column), table_text(sweep, i, index, column).text);
        fputs(point->added ? "  landmark\n" : "\n", file);
    }
    fputc('\n', file);
}

void table_print(const struct sweep *sweep, FILE *file)
{
    int name_width = 0;

    for (size_t i = 0; i < sweep->space.points; i++)
        name_width = max_int(name_width, (int)strlen(sweep->space.point[i].unit.name));
    for (size_t i = 0; i < sweep->workloads; i++)
        print_workload(sweep, i, name_width, file);
    fputs("Errors are in units of 2^-24 times the sum of the terms' magnitudes.\n", file);
    if (sweep->flow)
        fprintf(file, "Area is in %s. * marks the Pareto front of rms and area_per_multiply_add.\n",
                target_area_unit(sweep->target));
    else
        fputs("With --synth, each unit gets a cost and the Pareto front is marked.\n", file);
}

/* Names and values come from the tables' words and from numbers: they hold no quote. */
static void write_row(const struct sweep *sweep, size_t index, size_t workload, FILE *file)
{
    const struct space *space = &sweep->space;
    const struct mfmasim_unit *unit = &space->point[index].unit;
    const char *quote = strchr(unit->name, ',') ? "\"" : "";
    char text[KEY_TEXT_SIZE];

    fprintf(file, "%s%s%s,%d", quote, unit->name, quote, space->point[index].added);
    for (size_t i = 0; i < space->axes; i++) {
        const struct key *key = space->axis[i].key;

        fprintf(file, ",%s", key_applies(key, unit->family) ? key_text(key, unit, text) : "");
    }
    fprintf(file, ",%s,%zu", workload_names[sweep->workload[workload].kind],
            sweep->workload[workload].k);
    for (int column = 0; column < table_columns(sweep); column++) {
        const double value = table_value(sweep, index, workload, column);

        fprintf(file, ",%s", isnan(value) ? "" : double_text(value).text);
    }
    if (sweep->flow)
        fprintf(file, ",%s,%d", target_area_unit(sweep->target),
                sweep->outcome[index].on_front[workload]);
    fputc('\n', file);
}

void table_write_csv(const struct sweep *sweep, FILE *file)
{
    fputs("unit,landmark", file);
    for (size_t i = 0; i < sweep->space.axes; i++)
        fprintf(file, ",%s", sweep->space.axis[i].key->name);
    fputs(",workload,k", file);
    for (int column = 0; column < table_columns(sweep); column++)
        fprintf(file, ",%s", column_names[column]);
    fputs(sweep->flow ? ",area_unit,pareto\n" : "\n", file);
    for (size_t i = 0; i < sweep->space.points; i++) {
        for (size_t at = 0; sweep_measured(sweep, (int)i) && at < sweep->workloads; at++)
            write_row(sweep, i, at, file);
    }
}
