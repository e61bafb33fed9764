/* From a request of the page to its answer, which is JSON as page/model.js types it. */
#include <stdlib.h>
#include <string.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "teach/playground/datapath.h"
#include "teach/playground/pipeline.h"
#include "teach/playground/units.h"
#include "teach/playground/words.h"
#include "teach/playground/writer.h"

/* A dot product in one unit's formats. */
struct web_case {
    struct mfmasim_unit unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
    uint8_t a_scales[MAX_BLOCK], b_scales[MAX_BLOCK];
    struct dot in; /* points into those */
};

static const char *next_argument(const char **request)
{
    const char *argument = *request;

    *request += strlen(argument) + 1;
    return argument;
}

static uint64_t integer_in(const char *argument)
{
    uint64_t value;

    integer_take(&argument, 10, &value);
    return value;
}

/* unit UNIT [KEY VALUE] */
static bool answer_unit(FILE *out, const char *request, size_t count, struct message *error)
{
    struct mfmasim_unit unit;

    if (!unit_parse(next_argument(&request), &unit, error))
        return false;
    if (count > 1) {
        const struct key *key = key_find(next_argument(&request), error);

        if (!key || !key_set(key, request, &unit, error) || !unit_rename(&unit, error))
            return false;
    }
    web_unit(out, &unit);
    return true;
}

static const struct format *operand_format(const struct mfmasim_unit *unit, char operand)
{
    return operand == 'a' ? &unit->a : operand == 'b' ? &unit->b : &unit->out;
}

/* operand UNIT SHOWN a|b|c WORD [BIT], with that bit flipped */
static bool answer_operand(FILE *out, const char *request, size_t count, struct message *error)
{
    struct mfmasim_unit unit, shown;
    uint64_t bits;
    const char *fit;

    if (!unit_parse(next_argument(&request), &unit, error) ||
        !unit_parse(next_argument(&request), &shown, error))
        return false;

    const char name = *next_argument(&request);
    const struct format *format = operand_format(&unit, name);

    if (!web_read_word(format, operand_format(&shown, name), next_argument(&request), &bits, &fit,
                       error))
        return false;
    if (count > 4)
        bits ^= UINT64_C(1) << integer_in(request);
    web_pattern(out, format, bits);
    web_string(out, "word", web_word(format, bits).text);
    web_string(out, "fit", fit);
    return true;
}

/* scale WORD */
static bool answer_scale(FILE *out, const char *request, struct message *error)
{
    uint8_t scale;

    if (!parse_scale(request, &scale, error))
        return false;
    web_string(out, "hex", phrase_of("%02x", scale).text);
    return true;
}

/* A B A B ..., a pair for each `span` products. Only scales of 1 suit a unit of another span. */
static bool read_scales(const char *request, size_t span, struct web_case *dot,
                        struct message *error)
{
    const struct scales scales = {dot->a_scales, dot->b_scales, span};
    bool all_one = true;

    for (size_t i = 0; i < scales_count(scales, dot->in.k); i++) {
        if (!parse_scale(next_argument(&request), &dot->a_scales[i], error))
            return fail_at(error, "sa[%zu]: ", i);
        if (!parse_scale(next_argument(&request), &dot->b_scales[i], error))
            return fail_at(error, "sb[%zu]: ", i);
        all_one &= dot->a_scales[i] == SCALE_ONE && dot->b_scales[i] == SCALE_ONE;
    }
    if (all_one)
        return true;
    dot->in.scales = scales;
    return span == unit_scale_span(&dot->unit) ||
           fail(error, "these scales need a unit with scale_block=%zu; set them to 1 for this one",
                span);
}

/* UNIT SHOWN K SPAN C A B A B ... SCALES, where SHOWN is the unit in whose formats the page draws
 * the bits, and SPAN is 0 if there are no scales */
static bool read_case(const char *request, struct web_case *dot, struct message *error)
{
    const struct mfmasim_unit *unit = &dot->unit;
    struct mfmasim_unit shown;
    const char *fit;

    *dot = (struct web_case){.in = {dot->a, dot->b}};
    if (!unit_parse(next_argument(&request), &dot->unit, error) ||
        !unit_parse(next_argument(&request), &shown, error))
        return false;
    dot->in.k = (size_t)integer_in(next_argument(&request));

    const size_t span = (size_t)integer_in(next_argument(&request));

    if (dot->in.k < 1 || dot->in.k > MAX_BLOCK)
        return fail(error, "the page takes 1 to %d products", MAX_BLOCK);
    if (!web_read_word(&unit->out, &shown.out, next_argument(&request), &dot->in.c, &fit, error))
        return fail_at(error, "c: ");
    for (size_t i = 0; i < dot->in.k; i++) {
        if (!web_read_word(&unit->a, &shown.a, next_argument(&request), &dot->a[i], &fit, error))
            return fail_at(error, "a[%zu]: ", i);
        if (!web_read_word(&unit->b, &shown.b, next_argument(&request), &dot->b[i], &fit, error))
            return fail_at(error, "b[%zu]: ", i);
    }
    return read_scales(request, span, dot, error);
}

/* dot CLOCK CASE */
static bool answer_dot(FILE *out, const char *request, struct message *error)
{
    const long clock = (long)integer_in(next_argument(&request));
    struct web_case dot;

    if (!read_case(request, &dot, error))
        return false;

    char *command = web_command(&dot.unit, &dot.in);

    web_pattern(out, &dot.unit.out, dot_row(&dot.unit, &dot.in));
    web_string(out, "command", command);
    web_pipeline(out, &dot.unit, &dot.in, clock);
    free(command);
    return true;
}

/* explain CASE */
static bool answer_explain(FILE *out, const char *request, struct message *error)
{
    struct web_case dot;
    struct text_stream steps;

    if (!read_case(request, &dot, error))
        return false;

    struct explanation *explanation = explanation_create(&dot.unit, &dot.unit, &dot.in, error);

    if (!explanation)
        return false;
    explanation_write(text_begin(&steps), explanation, NULL);

    char *text = text_end(&steps);

    web_string(out, "text", text);
    web_verdict(out, explanation);
    web_datapath(out, explanation);
    free(text);
    explanation_destroy(explanation);
    return true;
}

static bool answer(FILE *out, const char *request, size_t count, struct message *error)
{
    const char *verb = next_argument(&request);

    if (strcmp(verb, "unit") == 0)
        return answer_unit(out, request, count - 1, error);
    if (strcmp(verb, "operand") == 0)
        return answer_operand(out, request, count - 1, error);
    if (strcmp(verb, "scale") == 0)
        return answer_scale(out, request, error);
    if (strcmp(verb, "dot") == 0)
        return answer_dot(out, request, error);
    if (strcmp(verb, "explain") == 0)
        return answer_explain(out, request, error);
    web_catalogue(out);
    return true;
}

/* The module's entry. `request` is a verb and its arguments, `count` strings one after another. The
 * caller frees the answer, which is {"error": ...} on failure. */
char *web_answer(const char *request, size_t count)
{
    struct message error;
    struct text_stream text;
    FILE *out = text_begin(&text);

    fputc('{', out);
    if (!answer(out, request, count, &error))
        web_string(out, "error", error.text);
    fputc('}', out);

    char *json = text_end(&text);

    web_drop_last_commas(json);
    return json;
}
