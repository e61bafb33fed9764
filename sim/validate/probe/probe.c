/* Feature tests, then fit and challenge in turn until a candidate stands. */
#include "validate/probe/probe.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "validate/probe/dial.h"
#include "validate/probe/directed.h"
#include "validate/probe/fit.h"
#include "validate/probe/naming.h"
#include "validate/probe/sparse.h"
#include "validate/probe/witness.h"

enum {
    OPENING_ROWS = 1200,
    SEPARATORS = 8,   /* rows asked for each rival */
    ATTEMPTS = 20000, /* rows tried in the models to find them */
    FIRST_BATCH = 2000,
    LARGEST_BATCH = 50000,
    PATIENCE = 800000000,
    PATIENCE_WITH_HINT = PATIENCE / 8, /* the search starts near its goal, if there is one */
};

struct probe {
    const struct probe_request *request;
    struct ledger *ledger;
    struct mfmasim_unit *unit;
    uint64_t drawn; /* no number of a random row is used twice */
};

/* Any unit with these formats. */
static bool first_guess(const struct probe_request *request, struct mfmasim_unit *unit,
                        struct message *error)
{
    char name[UNIT_NAME_SIZE];

    snprintf(name, sizeof name, "%s,a=%s,b=%s,out=%s",
             request->out.kind == FORMAT_INTEGER ? "cdna1.i8" : "cdna1.f32", request->a.name,
             request->b.name, request->out.name);
    return unit_parse(name, unit, error) || fail_at(error, "no unit has these formats: ");
}

bool probe_takes(const struct probe_request *request, struct message *error)
{
    struct mfmasim_unit unit;

    return first_guess(request, &unit, error);
}

/* The feature tests, and random rows that assume nothing: mostly short, and of any length. */
static void add_opening(struct probe *probe)
{
    struct mfmasim_unit aim = *probe->unit;
    struct draft draft;

    draft_init(&draft, &aim, probe->request->seed);
    if (aim.family != FAMILY_INTEGER)
        directed_add(&draft, probe->ledger);
    for (int i = 0; i < OPENING_ROWS; i++) {
        if (i % 4 == 0) {
            dial_force(&aim, DIAL(block), 1 << (i / 4 % 5));
            draft.row.in = case_generate(&draft.scene, probe->drawn++);
        } else {
            sparse_draw(&draft, probe->drawn++, i % 4 == 1 ? MAX_BLOCK + 8 : 4);
        }
        ledger_add(probe->ledger, &draft.row);
    }
}

static size_t count_misses(const struct ledger *ledger, const struct mfmasim_unit *unit)
{
    size_t misses = 0;

    for (size_t row = 0; (row = ledger_find_miss(ledger, unit, row)) < ledger->answered; row++)
        misses++;
    return misses;
}

/* Most subjects are presets or near one, so the search starts from the preset that misses least. */
static void start_from_preset(struct probe *probe)
{
    const struct ledger *ledger = probe->ledger;
    struct mfmasim_unit *unit = probe->unit, preset;
    struct message never;
    size_t fewest = ledger->answered;

    for (size_t i = 0; preset_at(i); i++) {
        unit_parse(preset_at(i)->name, &preset, &never);
        if (!unit_same_formats(&preset, unit) || unit_is_scaled(&preset))
            continue;
        preset.a = unit->a;
        preset.b = unit->b;
        preset.out = unit->out;

        const size_t misses = count_misses(ledger, &preset);

        /* No dial leads away from a promotion. */
        if (misses < fewest && !(misses && unit_has_inner(&preset))) {
            fewest = misses;
            *unit = preset;
        }
    }
}

/* Corner cases and sparse rows by turns, aimed at the draft's unit. */
static void draw(struct probe *probe, struct draft *draft)
{
    const uint64_t number = probe->drawn++;

    if (number % 2)
        draft->row.in = case_generate(&draft->scene, number);
    else
        sparse_draw(draft, number, number % 64 ? draft->scene.unit->block + 2 : 2 * MAX_BLOCK + 2);
}

/* Rows on which the candidate and the rival differ, as far as the two models can find any. */
static void add_separators(struct probe *probe, const struct mfmasim_unit *rival)
{
    struct draft draft;

    draft_init(&draft, probe->unit, probe->request->seed);
    for (int attempt = 0, found = 0; attempt < ATTEMPTS && found < SEPARATORS; attempt++) {
        draft.scene.unit = attempt & 2 ? rival : probe->unit;
        draw(probe, &draft);
        if (predict(probe->unit, &draft.row) != predict(rival, &draft.row)) {
            ledger_add(probe->ledger, &draft.row);
            found++;
        }
    }
}

/* The rivals of a choice are all the others. Those of a number lie 1, 2, 4, ... away, and at the
 * ends of its range. */
static void challenge(struct probe *probe, int dial)
{
    const struct range range = dial_range(probe->unit, dial);
    const int own = dial_get(probe->unit, dial);

    for (int position = range.low; position <= range.high; position++) {
        const int distance = abs(position - own);
        struct mfmasim_unit rival = *probe->unit;

        if (distance &&
            (dial_is_choice(dial) || dial == DIAL(block) || dial == DIAL(groups) ||
             !(distance & (distance - 1)) || position == range.low || position == range.high) &&
            dial_force(&rival, dial, position))
            add_separators(probe, &rival);
    }
}

enum outcome { STANDS, REFUTED, FAILED };

static enum outcome ask(struct probe *probe, double fraction, struct message *error)
{
    struct ledger *ledger = probe->ledger;
    const size_t first = ledger->answered;

    console_progress(fraction, "%s %s", probe->request->doing, probe->unit->name);
    if (!ledger_ask(ledger, error))
        return FAILED;
    return ledger_find_miss(ledger, probe->unit, first) == ledger->answered ? STANDS : REFUTED;
}

/* Batches grow, so that a wrong candidate costs few rows. */
static enum outcome put_to_test(struct probe *probe, struct message *error)
{
    const uint64_t count = probe->request->count ? probe->request->count : PROBE_COUNT;
    struct draft draft;

    for (int dial = 0; dial < KEYS; dial++)
        challenge(probe, dial);

    enum outcome outcome = ask(probe, 0, error);

    draft_init(&draft, probe->unit, probe->request->seed);
    for (uint64_t done = 0; outcome == STANDS && done < count;) {
        const uint64_t end =
            min_size(count, done + min_size(FIRST_BATCH + 3 * done, LARGEST_BATCH));
        const double fraction = (double)done / (double)count;

        for (; done < end; done++) {
            draw(probe, &draft);
            ledger_add(probe->ledger, &draft.row);
        }
        outcome = ask(probe, fraction, error);
    }
    return outcome;
}

static void name(const struct probe *probe)
{
    const struct mfmasim_unit *hint = probe->request->hint;

    name_simply(probe->ledger, hint ? hint->preset : NULL, probe->unit);
}

static bool refine(struct probe *probe, bool *found, struct message *error)
{
    const struct probe_request *request = probe->request;
    enum outcome outcome = REFUTED;
    struct fit fit;

    fit_init(&fit, probe->ledger, request->seen_count, request->seed,
             request->hint || probe->unit->family == FAMILY_FIXED ? PATIENCE_WITH_HINT : PATIENCE);
    for (bool fits = true; fits && outcome == REFUTED;) {
        fits = fit_unit(&fit, probe->unit);
        name(probe);
        if (fits)
            outcome = put_to_test(probe, error);
    }
    fit_free(&fit);
    *found = outcome == STANDS;
    return outcome != FAILED;
}

/* No dial leads from a family that rounds each block to one that keeps a register. So each gets a
 * search of its own, the one that starts nearer first. */
static bool refine_both_ways(struct probe *probe, bool *found, struct message *error)
{
    const struct ledger *ledger = probe->ledger;
    struct mfmasim_unit *unit = probe->unit, other = ledger->plain;

    if (unit->family != FAMILY_FIXED) {
        other.family = FAMILY_FIXED;
        other.block = unit->block;
    }
    if (!unit_rename(&other, error))
        return refine(probe, found, error);
    if (count_misses(ledger, &other) < count_misses(ledger, unit)) {
        const struct mfmasim_unit farther = *unit;

        *unit = other;
        other = farther;
    }
    if (!refine(probe, found, error))
        return false;
    if (*found)
        return true;

    const struct mfmasim_unit first = *unit;

    *unit = other;
    if (!refine(probe, found, error))
        return false;
    if (!*found && count_misses(ledger, &first) <= count_misses(ledger, unit))
        *unit = first;
    return true;
}

/* Until now any NaN has stood for any other. Takes the pattern that the subject gives most often,
 * which may bring another preset nearer. Returns a row whose NaN is still wrong, or NULL. */
static const struct query *settle_nan(const struct probe *probe)
{
    struct ledger *ledger = probe->ledger;
    const struct mfmasim_unit fitted = *probe->unit;
    const struct range patterns = dial_range(&fitted, DIAL(nan));

    ledger->any_nan = false;

    size_t fewest = count_misses(ledger, &fitted);

    for (int pattern = patterns.low; fewest && pattern <= patterns.high; pattern++) {
        struct mfmasim_unit rival = fitted;

        dial_set(&rival, DIAL(nan), pattern);

        const size_t misses = rival.nan == fitted.nan ? fewest : count_misses(ledger, &rival);

        if (misses < fewest) {
            fewest = misses;
            *probe->unit = rival;
        }
    }
    if (probe->unit->nan != fitted.nan)
        name(probe);

    const struct query *wrong = fewest ? witness_against(ledger, probe->unit) : NULL;

    ledger->any_nan = true;
    return wrong;
}

bool probe_identify(struct subject *subject, const struct probe_request *request,
                    struct probe_result *result, struct message *error)
{
    *result = (struct probe_result){.ledger = allocate(1, sizeof *result->ledger)};

    struct ledger *ledger = result->ledger;
    struct probe probe = {request, ledger, &result->unit, 0};

    ledger->subject = subject;
    ledger->any_nan = true;
    if (!first_guess(request, probe.unit, error))
        return false;
    ledger->plain = *probe.unit;
    for (size_t i = 0; i < request->seen_count; i++)
        ledger_add(ledger, &request->seen[i]);
    ledger->answered = ledger->count;
    ledger->values = request->values;
    add_opening(&probe);
    if (!ledger_ask(ledger, error))
        return false;

    if (request->hint)
        *probe.unit = *request->hint;
    else
        start_from_preset(&probe);
    if (!refine_both_ways(&probe, &result->found, error))
        return false;

    const struct query *wrong_nan = request->any_nan ? NULL : settle_nan(&probe);
    const struct query *against = result->found ? wrong_nan : witness_against(ledger, probe.unit);

    result->other_nan = result->found && wrong_nan;
    if (against) {
        result->counterexample = *against;
        result->unit_d = predict(probe.unit, against);
    }
    witness_features(ledger, result);
    result->rows = ledger->answered - request->seen_count;
    return true;
}

void probe_result_free(struct probe_result *result)
{
    if (result->ledger)
        ledger_free(result->ledger);
    free(result->ledger);
    result->ledger = NULL;
}
