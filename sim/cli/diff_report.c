#include "cli/diff_report.h"

#include <string.h>

#include "base/number.h"
#include "base/report.h"

enum { LONGEST_SHOWN = 32 }; /* products in a vector, without --detail */

/* A list of two has an item for each unit, whose name is in the same item of _sides. */
#define ERROR_TABLE(errors)                                                                        \
    "  {_indent}  relative norm  worst ulps  bias, ulps  away from 0\n"                            \
    "{#" errors "}  {_sides.@.column}  {?measured}{relative_norm:13.3g}  {worst_ulps:10.4g}  "     \
    "{bias_ulps:+10.3g}  {magnitude_bias_ulps:+11.3g}{:}nothing finite to measure{/}\n{/}"         \
    "{#" errors "}{?_left_out}"                                                                    \
    "  Left out for {_sides.@.name}: {nans} NaN and {infinities} infinite results.\n{/}"           \
    "{?missed_zeros}  In the norm only, for {_sides.@.name}: {missed_zeros} results that should "  \
    "be 0 and are not.\n{/}{/}"

/* clang-format off */
static const char diff_text[] =
    "{units.0.unit} against {units.1.unit}: A is {m}x{k} {_a}, B is {k}x{n} {_b}\n"
    "{#units}{?_kernel}The {_sides.@.which} runs with {_kernel}.\n{/}{/}"
    "{differ} of {_elements} elements differ ({_percent:.3g}%).\n"
    "{?zero_signs}Not counted: {zero_signs} that are +0 on one unit and -0 on the other.\n{/}"
    "{?both_nan}Not counted: {both_nan} that are NaN on both.\n{/}"
    "{#units}"
        "{*conversion}{?_changed}{_matrix} to {_format} for {unit}: {rounded} rounded, "
            "{overflowed} overflowed, {vanished} vanished.\n{/}{/}"
        "{?_misread}{unit} reads the other fp8 encoding, where the same byte is worth {_misread} "
            "as much.\n"
            "{?_same_bytes}It was given the stored bytes.{:}Its operands were converted by value; "
            "if your code only copies the bytes, add --same-bytes.{/}\n{/}"
    "{/}"
    "\nError against the exact product of the operands as stored:\n"
    ERROR_TABLE("_errors")
    "{?no_exact_value}  Left out for both: {no_exact_value} elements with a NaN or infinite "
        "operand.\n{/}"
    OBSERVED_TEXT
    "{#sample}\nCauses, each confirmed by switching it off (every step keeps the earlier switches):\n"
        "{?_is_part}  On a sample of {rows} rows by {cols} columns through differing elements, "
            "seed {seed}.\n{/}"
        "{#causes}  {_rank}. {_title}: {?_is_tiny}under 0.1%{:}{share:.1%}{/} of the gap"
            "{?_partner}, together with {_partner}{/}\n"
            "{?_in_full}{#counts}{?.}     {_sides.@.name}: {.} {_counted}\n{/}{/}"
            "{#switches}{?_switched.@}     switch on {_sides.@.name}: {.}\n{/}{/}"
            "     step {step}: the gap goes from {before.gap:.2g} to {after.gap:.2g}, and differing "
            "elements from {before.differ} to {after.differ}\n{/}"
        "{/}"
        "{#unexplained}{?differ}  Unexplained: {differ} elements still differ, with a gap of "
            "{gap:.2g}.\n{/}{/}"
        "{#remedy}\nRemedy:\n"
            "{?convert_by_value}  Convert the fp8 operands by value; do not copy their bytes.\n{/}"
            "{?round_first}  Round A and B to 10 fraction bits, to nearest, before the unit "
                "truncates them.\n{/}"
            "{?round_to_nearest}  Round the operands to nearest-even when they are converted.\n{/}"
            "{#promote}{?.}  On {_sides.@.name}, promote to an f32 sum every {.} products "
                "(--{_sides.@.which}-promote {.}).\n{/}{/}"
            "{#a_shift}  Multiply A by 2^{.} before it is converted to the unit's format.\n{/}"
            "{#b_shift}  Multiply B by 2^{.} before it is converted to the unit's format.\n{/}"
            "{#_c_shift}  Multiply C by 2^{.}.\n{/}"
            "{#_d_shift}  Multiply D by 2^{.} afterwards, in a format that holds the result.\n{/}"
            "  Run that way, {differ} of {_elements} elements differ, and the errors are:\n"
            ERROR_TABLE("errors")
        "{:}\nRemedy: none found by scaling, rounding or promotion.\n{/}"
    "{/}"
    "{#worst}\nWorst element: D[{row}, {col}], which should be {exact}\n"
        "{#bits}  {_sides.@.column}  {.}  {_values.@}"
            "{?remedy}, and with the remedy {remedy.worst.@}{/}\n{/}"
        "{?_vectors}\nAs vectors, for 'mfmasim replay':\n{vectors.0}{vectors.1}{/}"
    "{/}"
    "{?_shortened}\n--detail shows {_shortened}.\n{/}";
/* clang-format on */

static json_t *conversion_json(const mfmasim_changes *changes, const char *matrix,
                               const struct format *format)
{
    json_t *conversion = json_conversion(changes);

    json_object_update_new(
        conversion, json_pack("{ss ss sb}", "_matrix", matrix, "_format", format->name, "_changed",
                              changes->rounded || changes->overflowed || changes->vanished));
    return conversion;
}

static json_t *unit_json(const struct diff *diff, int s)
{
    const struct side_report *report = &diff->report[s];
    const struct side *side = &diff->sides[s];
    const struct mfmasim_unit *unit = &side->plan.unit;
    const char *worth = unit->a.kind == FORMAT_FNUZ ? "half" : "twice";
    struct side plain = {0};

    plan_init(&plain.plan, unit);

    const struct message kernel = choices_words(side, &plain);

    return json_pack("{ss so s{so so so} ss? sb ss?}", "unit", unit->name, "error",
                     accuracy_json(&report->accuracy), "conversion", "a",
                     conversion_json(&report->changes[0], "A", &unit->a), "b",
                     conversion_json(&report->changes[1], "B", &unit->b), "c",
                     conversion_json(&report->changes[2], "C", side_sum(side, &diff->product)),
                     "_misread", side_can_misread(side, &diff->product) ? worth : NULL,
                     "_same_bytes", side->same_bytes, "_kernel", *kernel.text ? kernel.text : NULL);
}

static json_t *gap_json(const struct disagreement *disagreement)
{
    return json_pack("{so so}", "differ", json_count(disagreement->differ), "gap",
                     json_double(disagreement->gap));
}

static json_t *causes_json(const struct findings *findings, bool detail)
{
    json_t *list = json_array();

    for (const struct finding *it = findings->item; it < findings->item + findings->count; it++)
        json_array_append_new(
            list,
            json_pack("{ss so si ss? s[oo] s[ss] so so si ss ss ss? sb s[bb] sb}", "cause",
                      cause_words[it->cause].key, "share", json_double(it->share), "step", it->step,
                      "together_with", it->partner == CAUSES ? NULL : cause_words[it->partner].key,
                      "counts", json_count(it->count[0]), json_count(it->count[1]), "switches",
                      it->switched.text[0], it->switched.text[1], "before", gap_json(&it->before),
                      "after", gap_json(&it->after), "_rank", (int)(it - findings->item) + 1,
                      "_title", cause_words[it->cause].title, "_counted",
                      cause_words[it->cause].counted, "_partner",
                      it->partner == CAUSES ? NULL : cause_words[it->partner].title, "_is_tiny",
                      it->share < 0.001, "_switched", *it->switched.text[0], *it->switched.text[1],
                      "_in_full", detail || it == findings->item));
    return list;
}

static json_t *sample_json(const struct diff *diff)
{
    if (!diff->disagreement.differ)
        return json_null();
    return json_pack("{so so so so sb}", "rows", json_count(diff->sample_rows), "cols",
                     json_count(diff->sample_cols), "seed", json_count(diff->seed), "unexplained",
                     gap_json(&diff->findings.left), "_is_part",
                     diff->sample_rows * diff->sample_cols < product_size(&diff->product));
}

static bool shows_vectors(const struct diff *diff, bool detail)
{
    return diff->report[0].worst_vector && (detail || diff->product.k <= LONGEST_SHOWN);
}

/* What the text leaves out. */
static json_t *shortened_json(const struct diff *diff, bool detail)
{
    const bool causes = !detail && diff->findings.count > 1;
    const bool vectors = diff->report[0].worst_vector && !shows_vectors(diff, detail);

    if (shows_vectors(diff, detail) || !(causes || vectors)) /* the vectors must end the text */
        return json_null();
    return json_sprintf("%s%s%s", causes ? "every cause in full" : "",
                        causes && vectors ? ", and " : "",
                        vectors ? "the worst element as vectors" : "");
}

static json_t *worst_json(const struct diff *diff, bool detail)
{
    const size_t index = diff->disagreement.worst, n = diff->product.n;
    const struct side_report *report = diff->report;

    if (!diff->disagreement.differ)
        return json_null();
    return json_pack(
        "{so so ss s[ss] s[s?s?] s[ss] sb}", "row", json_count(index / n), "col",
        json_count(index % n), "exact", double_text((double)diff->product.exact[index]).text,
        "bits", bits_text(side_format(&diff->sides[0], &diff->product), report[0].worst_bits).text,
        bits_text(side_format(&diff->sides[1], &diff->product), report[1].worst_bits).text,
        "vectors", report[0].worst_vector, report[1].worst_vector, "_values",
        value_text(side_format(&diff->sides[0], &diff->product), report[0].worst_bits).text,
        value_text(side_format(&diff->sides[1], &diff->product), report[1].worst_bits).text,
        "_vectors", shows_vectors(diff, detail));
}

static json_t *remedy_json(const struct remedy *remedy, bool has_c)
{
    const int shift = remedy->shift[0] + remedy->shift[1];

    if (!remedy->found)
        return json_null();
    return json_pack("{si si sb sb so s[oo] si si sb s[oo] s[ss]}", "a_shift", remedy->shift[0],
                     "b_shift", remedy->shift[1], "convert_by_value", remedy->by_value,
                     "round_first", remedy->round_first, "differ", json_count(remedy->after.differ),
                     "errors", accuracy_json(&remedy->accuracy[0]),
                     accuracy_json(&remedy->accuracy[1]), "_c_shift", has_c ? shift : 0, "_d_shift",
                     -shift, "round_to_nearest", remedy->to_nearest, "promote",
                     json_count(remedy->promote[0]), json_count(remedy->promote[1]), "worst",
                     double_text(remedy->worst[0]).text, double_text(remedy->worst[1]).text);
}

/* Two sides with one unit need more than its name to tell them apart. */
static const char *side_label(const struct diff *diff, int s)
{
    const char *name = diff->sides[s].plan.unit.name;

    return strcmp(name, diff->sides[!s].plan.unit.name) ? name : s ? "second" : "first";
}

static json_t *words_json(const struct diff *diff)
{
    const struct product *product = &diff->product;
    const char *x = side_label(diff, 0), *y = side_label(diff, 1);
    const int width = max_int((int)strlen(x), (int)strlen(y));

    return json_pack(
        "{s[{ss ss so} {ss ss so}] so ss ss so sf s[oo]}", "_sides", "which", "first", "name", x,
        "column", json_sprintf("%-*s", width, x), "which", "second", "name", y, "column",
        json_sprintf("%-*s", width, y), "_indent", json_sprintf("%*s", width, ""), "_a",
        product->stored.a.format.name, "_b", product->stored.b.format.name, "_elements",
        json_count(product_size(product)), "_percent",
        100 * (double)diff->disagreement.differ / (double)product_size(product), "_errors",
        accuracy_json(&diff->report[0].accuracy), accuracy_json(&diff->report[1].accuracy));
}

void diff_print(const struct diff *diff, const struct diff_files *files, bool detail, bool as_json)
{
    const struct product *product = &diff->product;
    const struct disagreement *found = &diff->disagreement;
    json_t *report = json_pack(
        "{so so so so so so so s[oo] so so so so so so}", "m", json_count(product->m), "n",
        json_count(product->n), "k", json_count(product->k), "differ", json_count(found->differ),
        "zero_signs", json_count(found->zero_signs), "both_nan", json_count(found->nan_pairs),
        "no_exact_value", json_count(diff->undefined), "units", unit_json(diff, 0),
        unit_json(diff, 1), "sample", sample_json(diff), "causes",
        causes_json(&diff->findings, detail), "remedy",
        remedy_json(&diff->remedy, product->stored.c.data), "observed", observed_json(diff, files),
        "worst", worst_json(diff, detail), "_shortened", shortened_json(diff, detail));

    json_object_update_new(report, words_json(diff));
    report_print(report, as_json, diff_text);
}
