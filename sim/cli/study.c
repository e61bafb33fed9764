/* `mfmasim study`: a whole experiment, as tables and a plot. */
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/gnuplot.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/command.h"
#include "explore/study/accumulators.h"
#include "explore/study/multiword.h"
#include "explore/study/plot.h"
#include "explore/sweep/figure.h"

struct request {
    char *csv, *plot, *svg, *max_n, *max_words, *split, *skip_runs, *threads;
    int as_json, quick;
};

static const char csv_text[] = "unit,words,n,error\n"
                               "{#rows}{_quote}{unit}{_quote},{words},{n},{error:e}\n{/}";

static bool read_options(const struct request *request, struct multiword *study,
                         struct message *error)
{
    static const char *const splits[] = {"rz", "rne"};
    uint64_t max_n = UINT32_MAX, max_words = 64;
    int nearest = 0;

    if (!option_number("max-n", request->max_n, multiword_size(0), max_n, &max_n, error) ||
        !option_number("max-words", request->max_words, 1, max_words, &max_words, error) ||
        !option_number("skip-runs", request->skip_runs, 0, 100, &study->skipped_runs, error) ||
        !option_threads(request->threads, &study->threads, error) ||
        (request->split && !choose("rounding", request->split, splits, 2, &nearest, error)))
        return false;
    while (study->sizes < SIZES && multiword_size(study->sizes) <= max_n)
        study->sizes++;
    study->max_words = (int)max_words;
    study->split_rounding = nearest ? ROUND_RNE : ROUND_RZ;
    if (request->as_json && request->csv && strcmp(request->csv, "-") == 0)
        return fail(error, "--json and --csv - would share standard output; give --csv a file");
    return true;
}

static bool open_plot(struct output *output, const char *path, struct message *error)
{
    if (!path_ends_in(path, ".svg"))
        return fail(error, "a plot needs a name that ends in .svg, not '%s'", path);
    return gnuplot_available(error) && output_open(output, path, error);
}

static json_t *study_json(const struct multiword *study)
{
    json_t *rows = json_array();

    for (const struct subject *it = study->subjects; it < study->subjects + study->count; it++) {
        for (int run = 0; run < multiword_runs(study, it->scheme); run++) {
            for (int size = 0; size < study->sizes; size++)
                json_array_append_new(rows, json_pack("{ss si so so ss}", "unit", it->unit.name,
                                                      "words", it->scheme->words[run], "n",
                                                      json_count(multiword_size(size)), "error",
                                                      json_double(it->error[run][size]), "_quote",
                                                      strchr(it->unit.name, ',') ? "\"" : ""));
        }
    }
    return json_pack("{ss so}", "study", "multiword", "rows", rows);
}

/* The outputs are opened first, so that a bad path costs no work. */
static bool conduct(const struct request *request, const struct multiword *study,
                    struct message *error)
{
    const bool as_csv = request->csv || !request->as_json;
    struct output csv = {0}, plot = {0};

    bool ok = (!request->plot || open_plot(&plot, request->plot, error)) &&
              (!as_csv || output_open(&csv, request->csv, error)) && multiword_run(study, error);

    console_clear();
    if (ok) {
        json_t *report = study_json(study);

        if (as_csv)
            template_write(csv.file, csv_text, report);
        report_print(report, request->as_json, "");
    }
    ok = ok && output_commit(&csv, error) &&
         (!request->plot ||
          (plot_multiword(study, plot.file, error) && output_commit(&plot, error)));
    output_discard(&csv);
    output_discard(&plot);
    return ok;
}

static bool study_multiword(const struct request *request, const struct strings *arguments,
                            struct message *error)
{
    struct multiword study = {.subjects = allocate(arguments->count, sizeof(struct subject)),
                              .count = arguments->count - 1};
    bool ok = (study.count ||
               fail(error, "an argument is missing: multiword needs a unit, such as cdna3.f16")) &&
              (!request->quick || fail(error, "--quick is for the study accumulators")) &&
              read_options(request, &study, error);

    for (size_t i = 0; ok && i < study.count; i++)
        ok = subject_parse(arguments->item[i + 1], &study.subjects[i], error);
    ok = ok && conduct(request, &study, error);
    free(study.subjects);
    return ok;
}

/* A study with a design missing would draw wrong conclusions, so it prints nothing. */
static bool all_measured(const struct sweep *sweep, struct message *error)
{
    for (size_t i = 0; i < sweep->space.points; i++) {
        if (!sweep_measured(sweep, (int)i))
            return fail(error, "%s", sweep->outcome[i].cause.text);
    }
    return true;
}

static bool study_accumulators(const struct request *request, const struct strings *arguments,
                               struct message *error)
{
    if (arguments->count > 1 || request->csv || request->max_n || request->max_words ||
        request->split || request->skip_runs)
        return fail(error,
                    "accumulators takes no unit, and only --quick, --svg, --threads and --json");

    const struct cluster alone = {.size = 1, .neighbours = 1};
    struct sweep sweep = {.threads = cluster_threads(&alone)};
    struct output plot = {0};
    bool ok = option_threads(request->threads, &sweep.threads, error) &&
              (!request->plot || open_plot(&plot, request->plot, error)) &&
              accumulators_prepare(&sweep, !request->quick, error) &&
              sweep_run(&sweep, &alone, error) && all_measured(&sweep, error);

    console_clear();
    if (ok)
        report_print(accumulators_json(&sweep), request->as_json, accumulators_text);
    ok = ok && (!request->plot ||
                (figure_draw_main(&sweep, plot.file, error) && output_commit(&plot, error)));
    output_discard(&plot);
    sweep_free(&sweep);
    return ok;
}

static int run(struct call *call, struct message *error)
{
    static const char *const studies[] = {"multiword", "accumulators"};
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("csv", &request.csv, "F", "write the table here (default: standard output)"),
        VALUE_OPTION("plot", &request.plot, "F.svg", "draw it too, with gnuplot"),
        VALUE_OPTION("svg", &request.svg, "F.svg", "the same as --plot"),
        FLAG_OPTION("quick", &request.quick, "accumulators: measure the errors, and price nothing"),
        VALUE_OPTION("max-n", &request.max_n, "N", "the largest inner size (default 1e6)"),
        VALUE_OPTION("max-words", &request.max_words, "N", "leave out the runs with more words"),
        VALUE_OPTION("split", &request.split, "MODE", "round the words by rz (default) or rne"),
        VALUE_OPTION("skip-runs", &request.skip_runs, "N", "first discard the draws of N runs"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    int which;

    command_parse(call, options, 1, SIZE_MAX);
    if (request.svg)
        request.plot = request.svg;

    const bool ok =
        choose("study", call->arguments.item[0], studies, 2, &which, error) &&
        (which ? study_accumulators : study_multiword)(&request, &call->arguments, error);

    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command study_command = {
    "study", "compare accumulator designs, or matrix products split into narrow words",
    "accumulators|multiword [UNIT...] [--quick] [--max-n N] [--csv F] [--plot F.svg]",
    "multiword cdna3.f16 ampere.f16 --max-n 1e4 --csv errors.csv --plot errors.svg", run};
