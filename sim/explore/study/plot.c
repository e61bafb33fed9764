#include "explore/study/plot.h"

#include <assert.h>
#include <math.h>

#include "base/gnuplot.h"

enum { PANEL_WIDTH = 520, PANEL_HEIGHT = 440 };

static const char *const vendor_names[VENDORS] = {"AMD", "NVIDIA", "IEEE 754"};
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[RUNS] = {"dotted", "dashed", "solid"};
static const char *const run_styles[RUNS] = {"dashtype 3 pointtype 6", "dashtype 2 pointtype 4",
                                             "dashtype 1 pointtype 8"};

static void write_data(const struct multiword *study, FILE *script)
{
    for (size_t i = 0; i < study->count; i++) {
        fprintf(script, "$unit%zu << END\n", i);
        for (int size = 0; size < study->sizes; size++) {
            fprintf(script, "%zu", multiword_size(size));
            for (int run = 0; run < RUNS; run++)
                fprintf(script, " %e", study->subjects[i].error[run][size]);
            fputc('\n', script);
        }
        fputs("END\n", script);
    }
}

/* Whole decades around a row's errors, so that its panels can be compared. */
static void write_range(const struct multiword *study, const struct scheme *scheme, FILE *script)
{
    double low = NAN, high = NAN;

    for (size_t i = 0; i < study->count; i++) {
        for (int at = 0; study->subjects[i].scheme == scheme && at < RUNS * SIZES; at++) {
            const double error = study->subjects[i].error[at / SIZES][at % SIZES];

            if (error > 0 && isfinite(error)) {
                low = fmin(low, error);
                high = fmax(high, error);
            }
        }
    }
    fprintf(script, "set yrange [1e%.0f:1e%.0f]\n", isnan(low) ? -9 : floor(log10(low)),
            isnan(high) ? 0 : floor(log10(high)) + 1);
}

/* A unit's canonical name is made from the tables' words and from numbers: it holds no quote. */
static void write_panel(const struct multiword *study, const struct scheme *scheme,
                        enum vendor vendor, FILE *script)
{
    const int runs = multiword_runs(study, scheme);
    size_t shown = 0;

    assert(runs <= RUNS);
    for (size_t i = 0; i < study->count; i++) {
        const struct subject *subject = &study->subjects[i];
        const char *colour = colours[shown % (sizeof colours / sizeof *colours)];

        if (subject->scheme != scheme || subject->unit.preset->vendor != vendor)
            continue;
        if (shown++ == 0) {
            fprintf(script, "set title '%s, %s. Words:", vendor_names[vendor], scheme->title);
            for (int run = 0; run < runs; run++)
                fprintf(script, "%s %d %s", run ? "," : "", scheme->words[run], dashes[run]);
            fputs("'\nplot ", script);
        }
        for (int run = 0; run < runs; run++)
            fprintf(script, "$unit%zu using 1:%d %s linecolor '%s' notitle, ", i, run + 2,
                    run_styles[run], colour);
        fprintf(script, "keyentry with lines linewidth 3 linecolor '%s' title '%s' noenhanced, ",
                colour, subject->unit.name);
    }
    fputs(shown ? "\n" : "set multiplot next\n", script);
}

static void write_script(const void *context, FILE *script)
{
    const struct multiword *study = context;
    bool has_row[SCHEMES] = {0}, has_column[VENDORS] = {0};
    int rows = 0;

    for (size_t i = 0; i < study->count; i++) {
        rows += !has_row[study->subjects[i].scheme - schemes];
        has_row[study->subjects[i].scheme - schemes] = true;
        has_column[study->subjects[i].unit.preset->vendor] = true;
    }

    const int columns =
        has_column[VENDOR_AMD] + has_column[VENDOR_NVIDIA] + has_column[VENDOR_IEEE];

    write_data(study, script);
    fprintf(script,
            "set terminal svg size %d,%d font 'sans-serif,12' background 'white'\n"
            "set output 'product'\n"
            "set logscale xy\n"
            "set format xy '10^{%%T}'\n"
            "set xrange [10:%zu]\n"
            "set xlabel 'inner size n'\n"
            "set ylabel 'normwise error'\n"
            "set grid linetype 1 linecolor '#e4e4e4'\n"
            "set style data linespoints\n"
            "set pointsize 0.5\n"
            "set key at graph 0,-0.25 left top Left reverse maxrows 4 samplen 3 font ',10'\n"
            "set bmargin 8\n"
            "set multiplot layout %d,%d\n",
            columns * PANEL_WIDTH, rows * PANEL_HEIGHT,
            multiword_size(study->sizes > 1 ? study->sizes - 1 : 1), rows, columns);
    for (int row = 0; row < SCHEMES; row++) {
        write_range(study, &schemes[row], script);
        for (int vendor = 0; has_row[row] && vendor < VENDORS; vendor++) {
            if (has_column[vendor])
                write_panel(study, &schemes[row], (enum vendor)vendor, script);
        }
    }
    fputs("unset multiplot\n", script);
}

bool plot_multiword(const struct multiword *study, FILE *svg, struct message *error)
{
    return gnuplot_draw(write_script, study, svg, error);
}
