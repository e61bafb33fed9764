#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/command.h"
#include "programs/hazards/paths.h"
#include "programs/hazards/words.h"

enum { SHOWN_TEXT = 160 };

static const char hazard_text[] =
    "{_file}:{line}: {?_is_violation}error: {_cause}"
    "{:}warning: {_cause} (AMD's guide and LLVM disagree; one asks for only {least}){/}; "
    "{?_mended_with}mended with line {_mended_with}\n"
    "{:}add {_mend}\n"
    "{producer_line:6} | {producer_text}\n"
    "{line:6} | {text}\n{/}";

static const char ending_text[] =
    "{*_notes}{_file}:{.}: note: could not classify {@}\n{/}"
    "{arch}: {instructions} instruction{instructions|s}, {matrix_instructions} matrix, "
    "{_unclassified} unclassified: {_violations} violation{_violations|s}, "
    "{_warnings} warning{_warnings|s}\n";

/* The start of a line, in ASCII that is safe on a terminal and in JSON. */
static json_t *shown(const char *text, size_t length)
{
    char safe[SHOWN_TEXT + 1] = "";

    for (size_t i = 0; i < length && i < SHOWN_TEXT && text[i]; i++)
        safe[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : text[i] == '\t' ? ' ' : '?');
    return json_string(safe);
}

/* `mended_with` is the line whose mend clears this hazard too, or 0. */
static json_t *hazard_json(const struct source *source, size_t index, struct hazard hazard,
                           uint64_t mended_with)
{
    const struct source_line *line = &source->line[index];
    const struct source_line *producer = &source->line[hazard.producer];
    const struct phrase after = phrase_of("line %" PRIu64, producer->number);

    return json_pack(
        "{so so so so so si si si ss so sb ss ss so}", "line", json_count(line->number), "text",
        shown(line->text, SIZE_MAX), "producer_line", json_count(producer->number), "producer_text",
        shown(producer->text, SIZE_MAX), "register",
        hazard.reg == HAZARD_ISSUE ? json_null() : json_string(hazard_register(hazard).text),
        "needed", hazard.needed, "least", hazard.least, "missing", hazard_missing(hazard), "mend",
        hazard_mend(hazard, "\n").text, "_file", json_text(source->name), "_is_violation",
        is_violation(hazard), "_cause", hazard_cause(hazard, after.text).text, "_mend",
        hazard_mend(hazard, " and ").text, "_mended_with", json_count(mended_with));
}

/* The text names each mnemonic once for each reason, with its first line. */
static void add_note(json_t *notes, const struct source_line *line, const char *reason)
{
    json_t *mnemonic = shown(line->text, strcspn(line->text, " \t"));
    char *note = text_of("%s: %s", json_string_value(mnemonic), reason);

    if (!json_object_get(notes, note))
        json_object_set_new(notes, note, json_count(line->number));
    json_decref(mnemonic);
    free(note);
}

static bool no_instruction(const struct source *source, struct message *error)
{
    return fail(error,
                "%s has no AMD GPU instruction; give the assembly that llc, clang -S or "
                "llvm-objdump -d writes",
                source->name);
}

static int report(const struct flow *flow, const struct hazard *worst, bool as_json,
                  struct message *error)
{
    const struct source *source = flow->source;
    json_t *lists[] = {json_array(), json_array()}, *unclassified = json_array(),
           *notes = json_object();
    size_t counts[2] = {0}, matrix = 0, unknown = 0; /* both pairs go by is_violation */
    size_t mended = NOWHERE; /* the last mend that every path to here passes */

    for (size_t i = 0; i < source->lines; i++) {
        const struct source_line *line = &source->line[i];
        const struct meaning *meaning = &flow->node[i].meaning;
        const struct hazard hazard = worst[i];

        matrix += (meaning->footprint.party & BY_MATRIX) != 0;
        unknown += meaning->unknown != NULL;
        if (meaning->unknown && as_json)
            json_array_append_new(
                unclassified, json_pack("{so so ss}", "line", json_count(line->number), "text",
                                        shown(line->text, SIZE_MAX), "reason", meaning->unknown));
        else if (meaning->unknown)
            add_note(notes, line, meaning->unknown);
        if (flow->node[i].is_target)
            mended = NOWHERE;
        if (hazard_missing(hazard) <= 0)
            continue;

        /* One missing s_nop often leaves a row of instructions too early. Those get a line each. */
        const bool follows = mended != NOWHERE &&
                             (hazard.producer < mended || hazard.producer >= i) &&
                             hazard_missing(hazard) <= hazard_missing(worst[mended]);

        report_add(lists[is_violation(hazard)],
                   hazard_json(source, i, hazard, follows ? source->line[mended].number : 0),
                   as_json, hazard_text);
        counts[is_violation(hazard)]++;
        mended = follows ? mended : i;
    }

    const bool ok = unknown < source->lines || no_instruction(source, error);

    report_print(json_pack("{ss so so so so so so so so so so}", "arch", flow->arch->name,
                           "instructions", json_count(source->lines), "matrix_instructions",
                           json_count(matrix), "violations", lists[true], "warnings", lists[false],
                           "unclassified", unclassified, "_file", json_text(source->name), "_notes",
                           notes, "_unclassified", json_count(unknown), "_violations",
                           json_count(counts[true]), "_warnings", json_count(counts[false])),
                 ok && as_json, ok ? ending_text : "");
    return !ok ? STATUS_ERROR : counts[true] ? STATUS_MISMATCH : STATUS_OK;
}

static int check_source(const struct source *source, const char *arch, bool as_json,
                        struct message *error)
{
    struct mfmasim_isa *isa = allocate(1, sizeof *isa);
    struct hazard *worst = allocate(source->lines, sizeof *worst);
    struct flow flow = {0};
    int status = STATUS_ERROR;

    if (flow_choose_isa(isa, source, arch, error) && flow_build(&flow, source, isa, error) &&
        paths_check(&flow, worst, error))
        status = report(&flow, worst, as_json, error);
    free(flow.node);
    free(worst);
    free(isa);
    return status;
}

static int run(struct call *call, struct message *error)
{
    char *arch = NULL;
    int as_json = 0, status = STATUS_ERROR;
    struct poptOption options[] = {
        VALUE_OPTION("arch", &arch, "ARCH", "gfx908, gfx90a or gfx942, if the file names none"),
        FLAG_OPTION("json", &as_json, "report as JSON"), POPT_TABLEEND};
    struct source source;

    command_parse(call, options, 1, 1);
    if (source_read(&source, call->arguments.item[0], error) &&
        (source.lines || no_instruction(&source, error)))
        status = check_source(&source, arch, as_json, error);
    source_free(&source);
    return status;
}

const struct command hazards_command = {
    "hazards", "find missing wait states around the matrix instructions of an assembly file",
    "FILE.s", "kernel.s", run};
