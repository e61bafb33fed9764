/* `mfmasim hazards --json` gives `arch`, `instructions`, `matrix_instructions`, `waived` and
 * three lists. Entries of `violations` and `warnings` have `file`, `line`, `offset` and `text`,
 * the same four after `producer_`, `rule`, `register` (null if the rule needs none), `needed`,
 * `least` (the smaller of the two sources' figures), `missing`, `mend`, `needed_clocks`, and
 * `busy_clocks` for the second kind of warning. Those of `unclassified` have the first four and
 * `reason`. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/command.h"
#include "programs/hazards/paths.h"
#include "programs/hazards/words.h"

enum { SHOWN_TEXT = 160 };

static const char hazard_text[] =
    "{_file}:{_place}: {?_is_violation}error: {_cause}{:}warning: {_cause} "
    "{?busy_clocks}(but the matrix instructions in between take {busy_clocks} clocks, where "
    "{needed_clocks} are needed){:}(AMD's guide and LLVM disagree; one asks for only "
    "{least}){/}{/}; "
    "{?_mended_with}mended with {_mended_with}\n"
    "{:}add {_mend}\n"
    "{_producer_place:6} | {producer_text}\n"
    "{_place:6} | {text}\n{/}";

static const char ending_text[] =
    "{*_notes}{.}: note: could not classify {@}\n{/}"
    "{arch}: {instructions} instruction{instructions|s}, {matrix_instructions} matrix, "
    "{_unclassified} unclassified: {_violations} violation{_violations|s}, "
    "{_warnings} warning{_warnings|s}{?waived}, {waived} waived{/}\n";

struct request {
    struct assembly_request file;
    char **waivers;
    int as_json;
};

struct findings {
    json_t *hazards[2]; /* this and the next go by is_violation */
    size_t counts[2];
    json_t *unclassified, *notes;
    unsigned broken; /* a bit for each hazard_kind */
    size_t instructions, unknown, waived;
    size_t unchecked; /* the first line that hides a matrix instruction, or NOWHERE */
};

/* The start of a line, in ASCII that is safe on a terminal and in JSON. */
static json_t *shown(const char *text, size_t length)
{
    char safe[SHOWN_TEXT + 1] = "";

    for (size_t i = 0; i < length && i < SHOWN_TEXT && text[i]; i++)
        safe[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : text[i] == '\t' ? ' ' : '?');
    return json_string(safe);
}

/* Sets the keys that say where a line is and what it says, each with this prefix. */
static void set_line(json_t *item, const char *prefix, const struct flow *flow, size_t index)
{
    const struct assembly_line *line = &flow->assembly->line[index];
    const bool is_object = flow->assembly->is_object;
    json_t *const values[] = {is_object ? json_null() : json_count(line->at.line),
                              shown(line->typed ? line->typed : line->text, SIZE_MAX),
                              json_text(line->at.file),
                              line->listed ? json_count(line->address) : json_null(),
                              json_sprintf(is_object ? "0x%" PRIx64 : "%" PRIu64,
                                           is_object ? line->address : line->at.line)};
    static const char *const names[] = {"%sline", "%stext", "%sfile", "%soffset", "_%splace"};

    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        json_object_set_new(item, phrase_of(names[i], prefix).text, values[i]);
}

/* `mender` is the node whose mend clears this hazard too, or NOWHERE. */
static json_t *hazard_json(const struct flow *flow, size_t index, size_t mender)
{
    const struct hazard hazard = flow->node[index].worst;
    const bool is_covered = hazard.found < hazard.least && !is_violation(hazard);
    json_t *item = json_object();

    set_line(item, "", flow, index);
    set_line(item, "producer_", flow, hazard.producer);
    json_object_update_new(
        item,
        json_pack(
            "{so si si si ss ss so si so sb so ss so}", "register",
            hazard.reg == HAZARD_ISSUE ? json_null() : json_string(hazard_register(hazard).text),
            "needed", hazard.needed, "least", hazard.least, "missing", hazard_missing(hazard),
            "mend", hazard_mend(hazard, "\n").text, "rule", hazard_kind_names[hazard.kind],
            "busy_clocks", is_covered ? json_integer(hazard.busy_clocks) : json_null(),
            "needed_clocks", clocks_of_wait(hazard.least), "_file",
            json_text(flow->assembly->line[index].at.file), "_is_violation", is_violation(hazard),
            "_cause",
            json_text(hazard_cause(hazard, flow_place(flow, hazard.producer, index).text).text),
            "_mend", hazard_mend(hazard, " and ").text, "_mended_with",
            mender == NOWHERE ? json_null() : json_text(flow_place(flow, mender, index).text)));
    return item;
}

/* The text names each mnemonic once for each reason, with its first line. */
static void add_unclassified(struct findings *findings, const struct flow *flow, size_t index)
{
    const struct flow_node *node = &flow->node[index];
    const char *text = flow->assembly->line[index].text;
    json_t *mnemonic = shown(text, strcspn(text, " \t")), *item = json_object();
    char *note = text_of("%s: %s", json_string_value(mnemonic), node->meaning.unknown);
    struct message place = {""};

    flow_blame(flow, index, &place);
    place.text[strlen(place.text) - 2] = '\0';
    if (!json_object_get(findings->notes, note))
        json_object_set_new(findings->notes, note, json_text(place.text));
    set_line(item, "", flow, index);
    json_object_set_new(item, "reason", json_string(node->meaning.unknown));
    json_array_append_new(findings->unclassified, item);
    findings->unknown++;
    if (node->hides_matrix && !node->is_waived && findings->unchecked == NOWHERE)
        findings->unchecked = index;
    json_decref(mnemonic);
    free(note);
}

static void gather(struct findings *findings, const struct flow *flow, bool as_json)
{
    size_t mended = NOWHERE; /* the last mend that every path to here passes */

    for (size_t i = 0; i < flow->assembly->lines; i++) {
        const struct flow_node *node = &flow->node[i];
        const struct hazard hazard = node->worst;

        if (node->is_dead)
            continue;
        findings->instructions++;
        findings->waived += node->has_waived_hazard || (node->hides_matrix && node->is_waived);
        if (node->meaning.unknown)
            add_unclassified(findings, flow, i);
        if (node->is_target)
            mended = NOWHERE;
        if (hazard_missing(hazard) <= 0)
            continue;

        /* One missing s_nop often leaves a row of instructions too early. Those get a line each. */
        const bool follows = mended != NOWHERE &&
                             (hazard.producer < mended || hazard.producer >= i) &&
                             hazard_missing(hazard) <= hazard_missing(flow->node[mended].worst);

        report_add(findings->hazards[is_violation(hazard)],
                   hazard_json(flow, i, follows ? mended : NOWHERE), as_json, hazard_text);
        findings->counts[is_violation(hazard)]++;
        findings->broken |= (unsigned)is_violation(hazard) << hazard.kind;
        mended = follows ? mended : i;
    }
}

static void offer_waivers(unsigned kinds)
{
    char rules[128] = "";

    for (int kind = 0; kind < HAZARD_KINDS; kind++) {
        if (kinds >> kind & 1)
            append_text(rules, sizeof rules, " %s", hazard_kind_names[kind]);
    }
    if (kinds)
        console_say("to accept a finding, give --waive its line or its rule:%s", rules);
}

static bool no_instruction(const struct assembly *assembly, struct message *error)
{
    return fail(error,
                "%s has no AMD GPU instruction; give assembly, a code object, or the listing that "
                "llvm-objdump -d writes",
                assembly->files.item[0]);
}

static int report(const struct flow *flow, bool as_json, struct message *error)
{
    struct findings found = {.hazards = {json_array(), json_array()},
                             .unclassified = json_array(),
                             json_object(),
                             .unchecked = NOWHERE};

    gather(&found, flow, as_json);

    const bool ok = found.unknown < found.instructions || no_instruction(flow->assembly, error);

    report_print(json_pack("{ss so so so so so so so so so so}", "arch", flow->arch->name,
                           "instructions", json_count(found.instructions), "matrix_instructions",
                           json_count(flow->matrix_instructions), "violations", found.hazards[true],
                           "warnings", found.hazards[false], "unclassified", found.unclassified,
                           "waived", json_count(found.waived), "_notes", found.notes,
                           "_unclassified", json_count(found.unknown), "_violations",
                           json_count(found.counts[true]), "_warnings",
                           json_count(found.counts[false])),
                 ok && as_json, ok ? ending_text : "");
    if (!as_json)
        offer_waivers(found.broken);
    if (!ok || found.counts[true] || found.unchecked == NOWHERE)
        return !ok ? STATUS_ERROR : found.counts[true] ? STATUS_MISMATCH : STATUS_OK;
    fail(error,
         "not every matrix instruction could be checked, because of this line: %s. If you "
         "know it to be safe, give it to --waive",
         flow->node[found.unchecked].meaning.unknown);
    flow_blame(flow, found.unchecked, error);
    return STATUS_ERROR;
}

static int check_file(const struct request *request, struct message *error)
{
    struct assembly assembly = {0};
    struct flow flow = {0};
    bool ok = assembly_read(&assembly, &request->file, error) &&
              (assembly.lines || no_instruction(&assembly, error)) &&
              flow_build(&flow, &assembly, request->file.found, error);

    for (char **list = request->waivers; ok && list && *list; list++)
        ok = flow_waive(&flow, *list, error);

    const int status =
        ok && paths_check(&flow, error) ? report(&flow, request->as_json, error) : STATUS_ERROR;

    free(flow.node);
    assembly_free(&assembly);
    return status;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("arch", &request.file.arch, "ARCH",
                     "a target such as gfx942, if the file names none"),
        LIST_OPTION("waive", '\0', &request.waivers, "RULE|LINE,...",
                    "accept the findings of these rules, or on these lines"),
        LIST_OPTION("include", 'I', &request.file.folders, "DIR", "a folder for .include"),
        LIST_OPTION("define", 'D', &request.file.symbols, "NAME=N",
                    "a symbol, as by llvm-mc --defsym"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND};

    request.file.path = command_parse(call, options, 1, 1)[0];
    request.file.found = allocate(1, sizeof *request.file.found);

    const int status = check_file(&request, error);

    free(request.file.found);
    return status;
}

const struct command hazards_command = {
    "hazards", "find missing wait states around the matrix instructions of a kernel",
    "FILE.s|FILE.co", "kernel.s", run};
