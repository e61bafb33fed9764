#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/layout_report.h"
#include "isa/assemble.h"
#include "isa/tokens.h"

struct request {
    char *matrix, *svg, *cbsz, *abid, *blgp, *neg;
    int as_csv, as_json;
};

static enum form form_of(const struct request *request)
{
    return request->as_csv ? AS_CSV : request->as_json ? AS_JSON : AS_TABLE;
}

static bool has_modifier(const struct request *request)
{
    return request->cbsz || request->abid || request->blgp || request->neg;
}

/* "1,0,1" or, as in assembly, "[1,0,1]". */
static bool option_neg(const char *text, const char **bits, struct message *error)
{
    if (!text)
        return true;
    if (fnmatch("[01],[01],[01]", text, 0) != 0 && fnmatch("\\[[01],[01],[01]]", text, 0) != 0)
        return fail(error, "--neg takes a bit each for A, B and C, as in 1,0,0, not '%s'", text);
    *bits = text + (*text == '[');
    return true;
}

/* The assembler judges the modifiers, so that they mean here what they mean in a program. */
static bool build_operation(const struct instruction *in, const struct request *request,
                            struct view *view, struct message *error)
{
    uint64_t cbsz = 0, abid = 0, blgp = 0;
    struct encoding code;
    const char *neg = "0,0,0";

    if (!option_number("cbsz", request->cbsz, 0, 7, &cbsz, error) ||
        !option_number("abid", request->abid, 0, 15, &abid, error) ||
        !option_number("blgp", request->blgp, 0, 7, &blgp, error) ||
        !option_neg(request->neg, &neg, error))
        return false;

    if (in->picks_formats && cbsz < NARROW_FORMATS && blgp < NARROW_FORMATS)
        in = instruction_variant(in, (int)cbsz, (int)blgp, in->scaled);

    const struct phrase d = range_text((struct range){FIRST_ACC, in->regs_c});
    const struct phrase others = phrase_of("abid:%d neg:[%.5s]", (int)abid, neg);
    char *line = text_of("%s %s, %s, %s, %s%s cbsz:%d blgp:%d %s", in->mnemonic, d.text,
                         range_text((struct range){0, in->regs_a}).text,
                         range_text((struct range){0, in->regs_b}).text, in->sparse ? "v0" : d.text,
                         in->scaled ? ", v0, v0" : "", (int)cbsz, (int)blgp,
                         in->picks_formats ? "" : others.text);
    const bool ok = assemble(view->isa, line, &code, error);

    free(line);
    if (ok && error->text[0])
        console_warn("%s", error->text);
    return ok && encoding_decode(view->isa, code, &view->op, error);
}

static bool choose_matrices(const struct request *request, struct view *view, struct message *error)
{
    const struct instruction *in = view->op.instruction;
    bool *shown = view->shown;
    int matrix;

    if (request->matrix) {
        if (!choose("--matrix", request->matrix, matrix_names, MATRICES, &matrix, error))
            return false;
        if (matrix == MFMASIM_MATRIX_INDEX && !in->sparse)
            return fail(error, "%s is dense, and only sparse forms have the index K", in->mnemonic);
        if (matrix > MFMASIM_MATRIX_INDEX && !in->scaled)
            return fail(error, "%s has no scales; only the v_mfma_scale forms do", in->mnemonic);
        shown[matrix] = true;
    } else if (request->as_csv && view->modified &&
               !in->picks_formats) { /* what the given fields can affect */
        shown[MFMASIM_MATRIX_A] = shown[MFMASIM_MATRIX_C] = request->neg != NULL;
        shown[MFMASIM_MATRIX_B] = request->neg || request->blgp;
        if (request->cbsz || request->abid)
            shown[in->sparse ? MFMASIM_MATRIX_INDEX : MFMASIM_MATRIX_A] = true;
    } else {
        shown[MFMASIM_MATRIX_A] = shown[MFMASIM_MATRIX_B] = shown[MFMASIM_MATRIX_D] = true;
        shown[MFMASIM_MATRIX_C] = is_negated(&view->op, MFMASIM_MATRIX_C);
        shown[MFMASIM_MATRIX_INDEX] = in->sparse;
        shown[MFMASIM_MATRIX_SCALE_A] = shown[MFMASIM_MATRIX_SCALE_B] = in->scaled;
    }
    return true;
}

static bool write_picture(const struct view *view, const char *path, struct message *error)
{
    struct output output = {0};

    if (!output_open(&output, path, error))
        return false;
    view_draw(view, output.file);
    return output_commit(&output, error);
}

static bool show_instruction(const struct mfmasim_isa *isa, const char *mnemonic,
                             const struct request *request, struct message *error)
{
    const struct instruction *in = isa_by_mnemonic(isa, mnemonic, error);
    struct view view = {.isa = isa, .modified = has_modifier(request)};

    if (in && in->picks_formats && (request->abid || request->neg))
        return fail(error, "%s takes only --cbsz and --blgp, the formats of A and B", in->mnemonic);
    if (!in || !build_operation(in, request, &view, error) ||
        !choose_matrices(request, &view, error))
        return false;
    if (request->svg)
        return write_picture(&view, request->svg, error);
    view_print(&view, form_of(request));
    return true;
}

static bool show(const struct strings *arguments, const struct request *request,
                 struct message *error)
{
    struct mfmasim_isa isa;

    if (request->as_csv + request->as_json + (request->svg != NULL) > 1)
        return fail(error, "give only one of --csv, --json and --svg");
    if (!isa_init(&isa, arguments->item[0], error))
        return false;
    if (arguments->count > 1)
        return show_instruction(&isa, arguments->item[1], request, error);
    if (request->matrix || request->svg || has_modifier(request))
        return fail(error,
                    "--matrix, --svg and the modifiers need a mnemonic; 'mfmasim layout %s' "
                    "lists them",
                    isa.arch->name);
    instructions_print(&isa, form_of(request));
    return true;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("matrix", &request.matrix, "M",
                     "only A, B, C, D, the sparse index K, or scales SA or SB"),
        VALUE_OPTION("cbsz", &request.cbsz, "N",
                     "broadcast A within groups of 2^N blocks; f8f6f4: A's format"),
        VALUE_OPTION("abid", &request.abid, "N", "from block N of each; if sparse, index set N"),
        VALUE_OPTION("blgp", &request.blgp, "N", "read B's lanes in pattern N; f8f6f4: B's format"),
        VALUE_OPTION("neg", &request.neg, "A,B,C",
                     "negate f64 operands from CDNA3 on, as in 1,0,0"),
        VALUE_OPTION("svg", &request.svg, "FILE", "draw a picture"),
        FLAG_OPTION("csv", &request.as_csv, "report as CSV"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 1, 2);
    return show(&call->arguments, &request, error) ? STATUS_OK : STATUS_ERROR;
}

const struct command layout_command = {
    "layout", "list the matrix instructions, or show where one keeps each element",
    "ARCH [MNEMONIC] [OPTION...]", "cdna3 v_mfma_f32_16x16x16_f16 --matrix A", run};
