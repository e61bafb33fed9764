#include "cli/hazards_report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "isa/tokens.h"

enum { SHOWN_TEXT = 160 };

struct phrase {
    char text[SHOWN_TEXT + 1];
};

static int missing(struct hazard hazard)
{
    return hazard.needed - hazard.found;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* The start of a line, in ASCII that is safe on a terminal and in JSON. */
static struct phrase shown(const char *text, size_t length)
{
    struct phrase phrase = {""};

    for (size_t i = 0; i < length && i < SHOWN_TEXT && text[i]; i++)
        phrase.text[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i]
                                : text[i] == '\t'                ? ' '
                                                                 : '?');
    return phrase;
}

static struct phrase mnemonic_of(const struct source_line *line)
{
    return shown(line->text, strcspn(line->text, " \t"));
}

static struct range_text register_of(struct hazard hazard)
{
    return hazard.reg == HAZARD_EXEC ? (struct range_text){"exec"}
                                     : range_text((struct range){hazard.reg, 1});
}

/* Two s_nops span the longest wait. */
static struct phrase mend_of(struct hazard hazard, const char *joint)
{
    struct phrase mend;

    if (missing(hazard) > LONGEST_NOP + 1)
        snprintf(mend.text, sizeof mend.text, "s_nop %d%ss_nop %d", LONGEST_NOP, joint,
                 missing(hazard) - LONGEST_NOP - 2);
    else
        snprintf(mend.text, sizeof mend.text, "s_nop %d", missing(hazard) - 1);
    return mend;
}

struct findings_count findings_count(const struct findings *findings)
{
    struct findings_count count = {0};

    for (size_t i = 0; i < findings->flow->source->lines; i++) {
        const struct meaning *meaning = &findings->flow->node[i].meaning;
        const struct hazard hazard = findings->worst[i];

        count.matrix += (meaning->footprint.party & BY_MATRIX) != 0;
        count.violations += is_violation(hazard);
        count.warnings += missing(hazard) > 0 && !is_violation(hazard);
        count.unclassified += meaning->unknown != NULL;
    }
    return count;
}

static void print_cause(const struct source *source, size_t index, struct hazard hazard)
{
    const uint64_t producer = source->line[hazard.producer].number;

    printf("%s:%" PRIu64 ": %s: ", source->name, source->line[index].number,
           is_violation(hazard) ? "error" : "warning");
    if (hazard.reg < 0)
        printf("issues too soon after line %" PRIu64 "%s", producer,
               hazard.reg == HAZARD_EXEC ? " writes exec" : "");
    else
        printf("%s %s too soon after line %" PRIu64 " %s it",
               hazard.consumer_writes ? "writes" : "reads", register_of(hazard).text, producer,
               hazard.producer_writes ? "writes" : "reads");
    printf(": %d wait state%s missing of %d", missing(hazard), plural((size_t)missing(hazard)),
           hazard.needed);
    if (!is_violation(hazard))
        printf(" (AMD's guide and LLVM disagree; one asks for only %d)", hazard.least);
}

static void print_line(const struct source_line *line)
{
    printf("%6" PRIu64 " | %s\n", line->number, shown(line->text, SHOWN_TEXT).text);
}

/* One missing s_nop often leaves a row of instructions too early. Those get a line each. */
static void print_hazards(const struct findings *findings)
{
    const struct source *source = findings->flow->source;
    size_t mended = NOWHERE; /* the last mend that every path to here passes */

    for (size_t i = 0; i < source->lines; i++) {
        const struct hazard hazard = findings->worst[i];

        if (findings->flow->node[i].is_target)
            mended = NOWHERE;
        if (missing(hazard) <= 0)
            continue;
        print_cause(source, i, hazard);
        if (mended != NOWHERE && (hazard.producer < mended || hazard.producer >= i) &&
            missing(hazard) <= missing(findings->worst[mended])) {
            printf("; mended with line %" PRIu64 "\n", source->line[mended].number);
            continue;
        }
        printf("; add %s\n", mend_of(hazard, " and ").text);
        print_line(&source->line[hazard.producer]);
        print_line(&source->line[i]);
        mended = i;
    }
}

/* Each mnemonic is named once for each reason. */
static void print_unclassified(const struct flow *flow)
{
    json_t *named = json_object();

    for (size_t i = 0; i < flow->source->lines; i++) {
        const struct source_line *line = &flow->source->line[i];
        const char *reason = flow->node[i].meaning.unknown;
        char note[2 * SHOWN_TEXT];

        if (!reason)
            continue;
        snprintf(note, sizeof note, "%s: %s", mnemonic_of(line).text, reason);
        if (!json_object_get(named, note))
            printf("%s:%" PRIu64 ": note: could not classify %s\n", flow->source->name,
                   line->number, note);
        json_object_set_new(named, note, json_true());
    }
    json_decref(named);
}

void findings_print(const struct findings *findings)
{
    const struct source *source = findings->flow->source;
    const struct findings_count count = findings_count(findings);

    print_hazards(findings);
    print_unclassified(findings->flow);
    printf("%s: %zu instruction%s, %zu matrix, %zu unclassified: %zu violation%s, %zu warning%s\n",
           findings->arch, source->lines, plural(source->lines), count.matrix, count.unclassified,
           count.violations, plural(count.violations), count.warnings, plural(count.warnings));
}

static json_t *hazard_json(const struct source *source, size_t index, struct hazard hazard)
{
    const struct source_line *line = &source->line[index];
    const struct source_line *producer = &source->line[hazard.producer];

    return json_pack(
        "{sI ss sI ss ss? si si si ss}", "line", (json_int_t)line->number, "text",
        shown(line->text, SHOWN_TEXT).text, "producer_line", (json_int_t)producer->number,
        "producer_text", shown(producer->text, SHOWN_TEXT).text, "register",
        hazard.reg == HAZARD_ISSUE ? NULL : register_of(hazard).text, "needed", hazard.needed,
        "least", hazard.least, "missing", missing(hazard), "mend", mend_of(hazard, "\n").text);
}

json_t *findings_json(const struct findings *findings)
{
    const struct source *source = findings->flow->source;
    json_t *violations = json_array(), *warnings = json_array(), *unclassified = json_array();

    for (size_t i = 0; i < source->lines; i++) {
        const struct hazard hazard = findings->worst[i];
        const char *reason = findings->flow->node[i].meaning.unknown;

        if (missing(hazard) > 0)
            json_array_append_new(is_violation(hazard) ? violations : warnings,
                                  hazard_json(source, i, hazard));
        if (reason)
            json_array_append_new(
                unclassified,
                json_pack("{sI ss ss}", "line", (json_int_t)source->line[i].number, "text",
                          shown(source->line[i].text, SHOWN_TEXT).text, "reason", reason));
    }
    return json_pack("{ss sI sI so so so}", "arch", findings->arch, "instructions",
                     (json_int_t)source->lines, "matrix_instructions",
                     (json_int_t)findings_count(findings).matrix, "violations", violations,
                     "warnings", warnings, "unclassified", unclassified);
}
