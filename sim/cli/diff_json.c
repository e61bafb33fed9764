#include "cli/diff.h"

#include "base/number.h"
#include "cli/json.h"

static json_t *accuracy_json(const struct accuracy *accuracy)
{
    const double known = accuracy->measured ? 1 : NAN;

    return json_pack(
        "{so so so so so so so so}", "relative_norm", json_finite(known * accuracy->norm),
        "worst_ulps", json_finite(known * accuracy->worst_ulps), "bias_ulps",
        json_finite(known * accuracy->bias_ulps), "magnitude_bias_ulps",
        json_finite(known * accuracy->magnitude_ulps), "measured", json_count(accuracy->measured),
        "nans", json_count(accuracy->nans), "infinities", json_count(accuracy->infinities),
        "missed_zeros", json_count(accuracy->missed_zeros));
}

static json_t *unit_json(const struct diff *diff, int s)
{
    const struct side_report *report = &diff->report[s];

    return json_pack(
        "{ss so s{so so so}}", "unit", diff->sides[s].unit.name, "error",
        accuracy_json(&report->accuracy), "conversion", "a", json_conversion(&report->changes[0]),
        "b", json_conversion(&report->changes[1]), "c", json_conversion(&report->changes[2]));
}

static json_t *gap_json(const struct disagreement *disagreement)
{
    return json_pack("{so so}", "differ", json_count(disagreement->differ), "gap",
                     json_finite(disagreement->gap));
}

static json_t *causes_json(const struct findings *findings)
{
    json_t *list = json_array();

    for (const struct finding *it = findings->item; it < findings->item + findings->count; it++)
        json_array_append_new(
            list, json_pack("{ss so si ss? s[oo] s[ss] so so}", "cause", cause_words[it->cause].key,
                            "share", json_finite(it->share), "step", it->step, "together_with",
                            it->partner == CAUSES ? NULL : cause_words[it->partner].key, "counts",
                            json_count(it->count[0]), json_count(it->count[1]), "switches",
                            it->switched.text[0], it->switched.text[1], "before",
                            gap_json(&it->before), "after", gap_json(&it->after)));
    return list;
}

static json_t *sample_json(const struct diff *diff)
{
    if (!diff->disagreement.differ)
        return json_null();
    return json_pack("{so so so so}", "rows", json_count(diff->sample_rows), "cols",
                     json_count(diff->sample_cols), "seed", json_count(diff->seed), "unexplained",
                     gap_json(&diff->findings.left));
}

static json_t *worst_json(const struct diff *diff)
{
    const size_t index = diff->disagreement.worst, n = diff->product.n;
    const struct side_report *report = diff->report;

    if (!diff->disagreement.differ)
        return json_null();
    return json_pack("{so so ss s[ss] s[s?s?]}", "row", json_count(index / n), "col",
                     json_count(index % n), "exact",
                     double_text((double)diff->product.exact[index]).text, "bits",
                     bits_text(&diff->sides[0].unit.out, report[0].worst_bits).text,
                     bits_text(&diff->sides[1].unit.out, report[1].worst_bits).text, "vectors",
                     report[0].worst_vector, report[1].worst_vector);
}

static json_t *remedy_json(const struct remedy *remedy)
{
    if (!remedy->found)
        return json_null();
    return json_pack("{si si sb sb so s[oo]}", "a_shift", remedy->shift[0], "b_shift",
                     remedy->shift[1], "convert_by_value", remedy->by_value, "round_first",
                     remedy->round_first, "differ", json_count(remedy->after.differ), "errors",
                     accuracy_json(&remedy->accuracy[0]), accuracy_json(&remedy->accuracy[1]));
}

static json_t *likeness_json(const struct likeness *likeness)
{
    return json_pack("{so so sb}", "differ", json_count(likeness->differ), "distance",
                     accuracy_json(&likeness->distance), "matches_with_same_bytes",
                     likeness->if_same_bytes);
}

static json_t *observed_json(const struct diff *diff)
{
    static const char *const verdicts[2][2] = {{"neither", "second"}, {"first", "both"}};
    const struct likeness *x = &diff->report[0].likeness, *y = &diff->report[1].likeness;

    if (!diff->observed.d.data)
        return json_null();
    return json_pack("{ss ss s[oo]}", "match", verdicts[!x->differ][!y->differ], "cast",
                     diff->observed.cast.name, "units", likeness_json(x), likeness_json(y));
}

void diff_print_json(const struct diff *diff)
{
    const struct product *product = &diff->product;
    const struct disagreement *found = &diff->disagreement;

    json_print(json_pack("{so so so so so so so s[oo] so so so so so}", "m", json_count(product->m),
                         "n", json_count(product->n), "k", json_count(product->k), "differ",
                         json_count(found->differ), "zero_signs", json_count(found->zero_signs),
                         "both_nan", json_count(found->nan_pairs), "no_exact_value",
                         json_count(diff->undefined), "units", unit_json(diff, 0),
                         unit_json(diff, 1), "sample", sample_json(diff), "causes",
                         causes_json(&diff->findings), "remedy", remedy_json(&diff->remedy),
                         "observed", observed_json(diff), "worst", worst_json(diff)));
}
