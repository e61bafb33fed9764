#include "cli/diff_observed.h"

#include "cli/gemm_options.h"

enum { PLACES_SHOWN = 4 };

static const char *const choice_keys[CHOICE_KINDS] = {"input-rounding", "promotion", "split-k",
                                                      "late-c", "cast"};

static const struct {
    const char *key, *words, *line;
} arrangements[ARRANGEMENTS] = {
    [TRANSPOSED] = {"transposed", "D transposed", NULL},
    [ROWS_PERMUTED] = {"permuted-rows", "D's rows permuted", "row"},
    [COLUMNS_PERMUTED] = {"permuted-columns", "D's columns permuted", "column"},
};

static const char *const verdicts[2][2] = {{"neither", "second"}, {"first", "both"}};

json_t *accuracy_json(const struct accuracy *accuracy)
{
    const double known = accuracy->measured ? 1 : NAN;

    return json_pack(
        "{so so so so so so so so sb}", "relative_norm", json_double(known * accuracy->norm),
        "worst_ulps", json_double(known * accuracy->worst_ulps), "bias_ulps",
        json_double(known * accuracy->bias_ulps), "magnitude_bias_ulps",
        json_double(known * accuracy->magnitude_ulps), "measured", json_count(accuracy->measured),
        "nans", json_count(accuracy->nans), "infinities", json_count(accuracy->infinities),
        "missed_zeros", json_count(accuracy->missed_zeros), "_left_out",
        accuracy->nans || accuracy->infinities);
}

static void add_words(struct message *words, const char *more)
{
    append_text(words->text, sizeof words->text, "%s%s", *words->text ? ", " : "", more);
}

struct message choices_words(const struct side *side, const struct side *base)
{
    struct message words = {""};

    for (enum choice_kind kind = 0; kind < CHOICE_KINDS; kind++) {
        if (choice_differs(kind, side, base))
            add_words(&words, choice_text(kind, side).text);
    }
    return words;
}

static json_t *source_json(const struct arrangement *arrangement)
{
    json_t *list = arrangement->source ? json_array() : json_null();

    for (size_t i = 0; arrangement->source && i < arrangement->lines; i++)
        json_array_append_new(list, json_count(arrangement->source[i]));
    return list;
}

static json_t *places_json(const struct arrangement *arrangement)
{
    struct message observed = {""}, own = {""};
    size_t moved = 0;

    for (size_t i = 0; i < arrangement->lines; i++) {
        if (arrangement->source[i] == i || moved++ >= PLACES_SHOWN)
            continue;
        add_words(&observed, phrase_of("%zu", i).text);
        add_words(&own, phrase_of("%zu", arrangement->source[i]).text);
    }
    return moved ? json_sprintf("%zu %ss moved: the observed %s%s are the product's %s", moved,
                                arrangements[arrangement->kind].line, observed.text,
                                moved > PLACES_SHOWN ? ", ..." : "", own.text)
                 : json_null();
}

/* gemm converts by value, so no command repeats a side that misreads its bytes. */
static json_t *command_json(const struct diff *diff, const struct side *side,
                            const struct diff_files *files)
{
    struct mfmasim_plan plan = side->plan;

    if (side->same_bytes && side_can_misread(side, &diff->product))
        return json_null();
    if (!plan.cast.name[0] &&
        diff->observed.cast.frac_bits < side_sum(side, &diff->product)->frac_bits)
        plan.cast = diff->observed.cast;
    return json_take_text(
        gemm_command_line(&plan, side->round, files->a, files->b, files->options));
}

static json_t *kernel_json(const struct diff *diff, int s, const struct diff_files *files)
{
    const struct fit *fit = &diff->report[s].fit;
    struct message words = choices_words(&fit->side, &diff->sides[s]);
    json_t *causes = json_array(), *command = command_json(diff, &fit->side, files);

    for (enum choice_kind kind = 0; kind < CHOICE_KINDS; kind++) {
        if (choice_differs(kind, &fit->side, &diff->sides[s]))
            json_array_append_new(causes, json_string(choice_keys[kind]));
    }
    if (fit->arrangement.kind != IN_PLACE) {
        json_array_append_new(causes, json_string(arrangements[fit->arrangement.kind].key));
        add_words(&words, arrangements[fit->arrangement.kind].words);
    }
    return json_pack(
        "{so so so so so so ss? so sb}", "causes", causes, "command", command, "source",
        source_json(&fit->arrangement), "differ", json_count(fit->likeness.differ), "distance",
        accuracy_json(&fit->likeness.distance), "tried", json_count(fit->tried), "_words",
        *words.text ? words.text : NULL, "_places", places_json(&fit->arrangement), "_repeats",
        !fit->likeness.differ && !json_is_null(command));
}

static json_t *unit_json(const struct diff *diff, int s, const struct diff_files *files)
{
    const struct likeness *likeness = &diff->report[s].likeness;

    return json_pack("{so so sb so}", "differ", json_count(likeness->differ), "distance",
                     accuracy_json(&likeness->distance), "matches_with_same_bytes",
                     likeness->if_same_bytes, "kernel", kernel_json(diff, s, files));
}

static json_t *verdict_json(const struct diff *diff, bool as_given)
{
    const struct fit *x = &diff->report[0].fit, *y = &diff->report[1].fit;
    const char *how = as_given ? "" : " in another kernel";

    if (x->likeness.differ && y->likeness.differ)
        return json_string("neither unit gives these bits, in any usual kernel");
    if (!x->likeness.differ && !y->likeness.differ)
        return json_sprintf("both units give these bits%s", how);
    return json_sprintf("%s gives these bits%s", (x->likeness.differ ? y : x)->side.plan.unit.name,
                        how);
}

json_t *observed_json(const struct diff *diff, const struct diff_files *files)
{
    const struct side_report *x = &diff->report[0], *y = &diff->report[1];

    if (!diff->observed.d.data)
        return json_null();
    return json_pack(
        "{ss ss ss s[oo] so}", "match", verdicts[!x->likeness.differ][!y->likeness.differ],
        "explained_by", verdicts[!x->fit.likeness.differ][!y->fit.likeness.differ], "cast",
        diff->observed.cast.name, "units", unit_json(diff, 0, files), unit_json(diff, 1, files),
        "_verdict", verdict_json(diff, !x->likeness.differ || !y->likeness.differ));
}
