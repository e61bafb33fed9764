#include "teach/playground/datapath.h"

#include <string.h>

#include "teach/explain/account.h"
#include "teach/playground/writer.h"

enum { MOST_DIGITS = 64, MOST_ZEROS = 24, EXACT_DIGITS = 17, FULL_DIGITS = 10, ROUGH_DIGITS = 3 };

struct drawing {
    FILE *out;
    const struct mfmasim_unit *unit;
    const struct explain_step *step;
    bool promoting; /* the block has left the family's own stages */
};

/* In full if that is short, or else to a few digits. */
static struct phrase rough_text(const struct dyadic *value, int scale)
{
    const struct phrase full =
        scale ? dyadic_decimal(value, scale, FULL_DIGITS) : dyadic_brief(value);

    return full.text[0] == '~' ? dyadic_decimal(value, scale, ROUGH_DIGITS) : full;
}

static bool is_stage(const struct drawing *drawing, const char *start)
{
    return strncmp(drawing->step->stage, start, strlen(start)) == 0;
}

static void write_digits(FILE *out, const char *name, const struct dyadic *value, int first,
                         int last)
{
    fprintf(out, "\"%s\":\"", name);
    for (int i = first; i >= last && i > first - MOST_DIGITS; i--)
        fputc("01"[dyadic_bit(value, i)], out);
    fputs(first - last >= MOST_DIGITS ? "…\"," : "\",", out);
}

/* From the first one to the last, split where the quantity's rule cuts them. A value that lies
 * wholly below the cut starts with the zeros that show by how much. */
static void write_bits(FILE *out, const struct quantity *quantity)
{
    const struct dyadic *value = &quantity->value;
    const int trail = dyadic_trail(value);
    int lead = dyadic_lead(value), cut = trail;

    if (lead == NO_EXP)
        return;
    if (quantity_is_rounded(quantity) && quantity->lsb <= lead + MOST_ZEROS) {
        cut = max_int(quantity->lsb, trail);
        lead = max_int(lead, cut);
    } else if (quantity_is_rounded(quantity) || dyadic_is_zero(&quantity->kept)) {
        cut = lead + 1;
    }
    fprintf(out, "\"bits\":{\"negative\":%s,\"lead\":%d,", value->negative ? "true" : "false",
            lead);
    write_digits(out, "kept", value, lead, cut);
    write_digits(out, "dropped", value, cut - 1, trail);
    fputs("},", out);
}

static void write_part(const struct drawing *drawing, const char *stage, const char *kind,
                       const struct quantity *quantity, const struct quantity *inputs, size_t count)
{
    FILE *out = drawing->out;
    char hex[DYADIC_HEX_SIZE];

    fprintf(out, "{\"block\":%zu,\"step\":%d,\"inputs\":[", drawing->step->block + 1,
            drawing->step->number);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "\"%s\",", inputs[i].name);
    fputs("],", out);
    web_string(out, "stage", stage);
    web_string(out, "kind", kind);
    web_string(out, "name", quantity->name);
    web_string(out, "value", dyadic_brief(&quantity->kept).text);
    write_bits(out, quantity);
    if (quantity_changed(quantity)) {
        const struct dyadic by = dyadic_subtract(&quantity->kept, &quantity->value);

        fputs("\"change\":{", out);
        web_string(out, "stage", drawing->step->stage);
        web_string(out, "rule", keep_rule_words(quantity->rule));
        web_string(out, "from", dyadic_brief(&quantity->value).text);
        web_string(out, "by", rough_text(&by, 0).text);
        web_string(out, "before", dyadic_hex(&quantity->value, hex));
        web_string(out, "after", dyadic_hex(&quantity->kept, hex));
        fputs("},", out);
    }
    fputs("},", out);
}

/* A part whose one input has the name of its output. */
static void write_in_line(const struct drawing *drawing, const char *stage, const char *kind,
                          const struct quantity *quantity)
{
    write_part(drawing, stage, kind, quantity, quantity, 1);
}

/* The text adds all terms in one step where the hardware adds the products first. */
static void write_sum_of_products(const struct drawing *drawing)
{
    struct quantity sum = quantity_exact("sum", -1, (struct dyadic){0});

    for (size_t i = 0; i < drawing->step->operands; i++) {
        if (drawing->step->operand[i].name[0] == 'p')
            sum.value = sum.kept = dyadic_add(&sum.value, &drawing->step->operand[i].kept);
    }
    write_part(drawing, "sum", "add", &sum, NULL, 0);
}

static void write_adder(const struct drawing *drawing)
{
    const struct explain_step *step = drawing->step;
    const struct quantity sum = quantity_exact(step->sum.name, -1, step->sum.value);
    const char *stage = is_stage(drawing, "align") ? "sum" : step->stage;

    if (is_stage(drawing, "promote")) {
        stage = "promote_add";
        write_part(drawing, stage, "input", &step->operand[0], NULL, 0);
    }
    if (is_stage(drawing, "accumulate") ||
        (is_stage(drawing, "join") && drawing->unit->family == FAMILY_EXACT))
        write_sum_of_products(drawing);
    write_part(drawing, stage, "add", &sum, step->operand, step->operands);
}

static void write_rounder(const struct drawing *drawing)
{
    const struct explain_step *step = drawing->step;
    const int family = drawing->unit->family;
    struct phrase stage = phrase_of("%s", drawing->promoting ? "promote_round" : step->stage);

    if (is_stage(drawing, "add")) /* a tree's adder rounds in the stage after it */
        stage = phrase_of("round%s", step->stage + strlen("add"));
    if (is_stage(drawing, "join"))
        stage = phrase_of("round");
    if (is_stage(drawing, "round") && step->exp != NO_EXP &&
        (drawing->promoting || family != FAMILY_LATE))
        write_in_line(drawing, drawing->promoting ? "promote_norm" : "normalise", "normalise",
                      &step->operand[0]);
    write_in_line(drawing, stage.text, is_stage(drawing, "normalise") ? "normalise" : "round",
                  &step->sum);
}

static void write_step(const struct drawing *drawing)
{
    const struct explain_step *step = drawing->step;
    const bool keeps_sum = step->sum.rule == RULE_EXACT;
    const bool adds = step->operands != 1 || (keeps_sum && !is_stage(drawing, "round"));

    for (size_t i = 0; i < step->operands; i++) {
        const struct quantity *operand = &step->operand[i];

        if (step->is_inputs)
            write_part(drawing, step->stage, i + 1 < step->operands ? "multiply" : "input", operand,
                       NULL, 0);
        else if (operand->rule != RULE_EXACT)
            write_in_line(drawing, is_stage(drawing, "accumulate") ? "sum" : step->stage, "shift",
                          operand);
    }
    if (step->is_listing)
        return;
    if (adds)
        write_adder(drawing);
    if (!adds || !keeps_sum)
        write_rounder(drawing);
}

void web_datapath(FILE *out, const struct explanation *explanation)
{
    struct drawing drawing = {out, explanation->unit};

    fputs("\"parts\":[", out);
    for (size_t i = 0; i < explanation->steps.count; i++) {
        drawing.step = &explanation->steps.step[i];
        drawing.promoting =
            !drawing.step->is_inputs && (drawing.promoting || is_stage(&drawing, "promote"));
        write_step(&drawing);
    }
    fputs("],", out);
}

void web_verdict(FILE *out, const struct explanation *explanation)
{
    const struct dyadic *error = &explanation->error;
    const bool has_ulps =
        dyadic_lead(error) != NO_EXP && explanation->unit->out.kind != FORMAT_INTEGER;

    web_string(out, "exact", dyadic_decimal(&explanation->exact, 0, EXACT_DIGITS).text);
    web_string(out, "deviation", rough_text(error, 0).text);
    web_string(out, "ulps", has_ulps ? rough_text(error, -explanation->ulp).text : "");
    web_string(out, "account", account_of_error(explanation).text);
}
