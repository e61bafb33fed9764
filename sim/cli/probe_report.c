#include "cli/probe_report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "cli/json.h"
#include "files/row.h"

static void write_row(FILE *file, const struct mfmasim_unit *unit, const struct query *row)
{
    row_write(file, &(struct row){unit, row->in, .d.bits = row->d});
}

/* The row of rival `first` and all that it refutes, unless an earlier rival has printed it. */
static void print_evidence(const struct mfmasim_unit *unit, const struct feature *feature,
                           size_t first)
{
    const struct query *row = feature->rivals[first].row;

    for (size_t i = 0; i < feature->rival_count; i++) {
        const struct rival *rival = &feature->rivals[i];

        if (rival->row != row)
            continue;
        if (i < first)
            return;
        if (i == first) {
            printf("    ");
            write_row(stdout, unit, row);
        }
        printf("%s%s gives %s", i == first ? "  # " : ", ", rival->setting,
               bits_text(&unit->out, rival->d).text);
    }
    printf("\n");
}

static void print_feature(const struct mfmasim_unit *unit, const struct feature *feature)
{
    printf("%s: %s (%s)\n", feature->name, feature->finding, feature->setting);
    for (size_t i = 0; i < feature->rival_count; i++) {
        if (feature->rivals[i].row)
            print_evidence(unit, feature, i);
        else
            printf("    no row rules out %s\n", feature->rivals[i].setting);
    }
}

void probe_report_text(const struct probe_request *request, const struct probe_result *result)
{
    const struct mfmasim_unit *unit = &result->unit;

    if (!result->found)
        printf("These are the features of the nearest miss, and may not be the subject's.\n\n");
    for (size_t i = 0; i < result->feature_count; i++)
        print_feature(unit, &result->features[i]);
    if (result->found) {
        printf("\nAll %" PRIu64 " rows agree with this unit, %" PRIu64
               " of them drawn after it was fitted:\n%s\n",
               result->rows, request->count, unit->name);
        return;
    }
    printf("\nThe nearest miss is %s, which this row contradicts:\n    ", unit->name);
    write_row(stdout, unit, &result->counterexample);
    printf("  # it gives %s\nno unit found that fits all %" PRIu64 " rows\n",
           bits_text(&unit->out, result->unit_d).text, result->rows);
}

/* A line of a vector file, or null. */
static json_t *row_json(const struct mfmasim_unit *unit, const struct query *row)
{
    if (!row)
        return json_null();

    struct text_stream line;

    write_row(text_begin(&line), unit, row);

    char *text = text_end(&line);
    json_t *string = json_string(text);

    free(text);
    return string;
}

static json_t *feature_json(const struct mfmasim_unit *unit, const struct feature *feature)
{
    json_t *rivals = json_array();

    for (size_t i = 0; i < feature->rival_count; i++) {
        const struct rival *rival = &feature->rivals[i];
        const struct number_text d = bits_text(&unit->out, rival->d);

        json_array_append_new(rivals, json_pack("{ss so ss?}", "setting", rival->setting, "row",
                                                row_json(unit, rival->row), "d",
                                                rival->row ? d.text : NULL));
    }
    return json_pack("{ss ss ss so}", "name", feature->name, "finding", feature->finding, "setting",
                     feature->setting, "rivals", rivals);
}

void probe_report_json(const struct probe_request *request, const struct probe_result *result)
{
    const struct mfmasim_unit *unit = &result->unit;
    json_t *features = json_array(), *nearest = json_null();

    for (size_t i = 0; i < result->feature_count; i++)
        json_array_append_new(features, feature_json(unit, &result->features[i]));
    if (!result->found)
        nearest = json_pack("{ss so ss}", "unit", unit->name, "counterexample",
                            row_json(unit, &result->counterexample), "d",
                            bits_text(&unit->out, result->unit_d).text);
    json_print(json_pack("{ss? so so sI sI}", "unit", result->found ? unit->name : NULL, "nearest",
                         nearest, "features", features, "rows", (json_int_t)result->rows,
                         "fresh_rows", (json_int_t)(result->found ? request->count : 0)));
}
