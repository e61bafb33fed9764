#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "cli/command.h"
#include "cli/hazards_report.h"

static bool refuse_target(const char *name, struct message *error)
{
    return fail(error,
                "there are no rules for %.40s, only for gfx908 (CDNA1), gfx90a (CDNA2) and gfx942 "
                "(CDNA3)",
                name);
}

/* From the file, from `option`, or from both if they agree. */
static bool choose_isa(struct mfmasim_isa *isa, const struct source *source, const char *option,
                       struct message *error)
{
    if (option && !isa_init(isa, option, error))
        return strncasecmp(option, "gfx", 3) == 0 && refuse_target(option, error);
    if (!source->target[0])
        return option || fail(error,
                              "%s names no target in an .amdgcn_target line; give --arch gfx908, "
                              "gfx90a or gfx942",
                              source->name);

    const struct architecture *asked = isa->arch;

    if (!isa_init(isa, source->target, error))
        refuse_target(source->target, error);
    else if (option && isa->arch != asked)
        fail(error, "the file is for %s, not %.40s; leave out --arch", source->target, option);
    else
        return true;
    return source_blame(source, source->target_line, error);
}

static bool no_instruction(const struct source *source, struct message *error)
{
    return fail(error,
                "%s has no AMD GPU instruction; give the assembly that llc, clang -S or "
                "llvm-objdump -d writes",
                source->name);
}

static int report(const struct findings *findings, bool as_json, struct message *error)
{
    const struct findings_count count = findings_count(findings);

    if (count.unclassified == findings->flow->source->lines) {
        no_instruction(findings->flow->source, error);
        return STATUS_ERROR;
    }
    if (as_json)
        json_print(findings_json(findings));
    else
        findings_print(findings);
    return count.violations ? STATUS_MISMATCH : STATUS_OK;
}

static int check_source(const struct source *source, const char *arch, bool as_json,
                        struct message *error)
{
    struct mfmasim_isa *isa = allocate(1, sizeof *isa);
    struct hazard *worst = allocate(source->lines, sizeof *worst);
    struct flow flow = {0};
    int status = STATUS_ERROR;

    if (choose_isa(isa, source, arch, error) && flow_build(&flow, source, isa, error) &&
        paths_check(&flow, worst, error))
        status = report(&(struct findings){&flow, isa->arch->name, worst}, as_json, error);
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
