/* From a request of the page to its answer, which is JSON as page/model.js types it. */
#include <stdlib.h>
#include <string.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "teach/explain/explain.h"
#include "teach/playground/pipeline.h"
#include "teach/playground/units.h"
#include "teach/playground/words.h"
#include "teach/playground/writer.h"

/* A dot product in one unit's formats. */
struct web_case {
    struct mfmasim_unit unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
    struct dot in; /* points into those */
    bool rounded;  /* a typed value did not fit */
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

/* operand UNIT a|b|c WORD [BIT], with that bit flipped */
static bool answer_operand(FILE *out, const char *request, size_t count, struct message *error)
{
    struct mfmasim_unit unit;
    uint64_t bits;
    bool rounded = false;

    if (!unit_parse(next_argument(&request), &unit, error))
        return false;

    const char name = *next_argument(&request);
    const struct format *format = name == 'a' ? &unit.a : name == 'b' ? &unit.b : &unit.out;

    if (!web_read_word(format, format, next_argument(&request), &bits, &rounded, error))
        return false;
    if (count > 3)
        bits ^= UINT64_C(1) << integer_in(request);
    web_pattern(out, format, bits);
    web_string(out, "word", web_word(format, bits).text);
    fprintf(out, "\"rounded\":%s", rounded ? "true" : "false");
    return true;
}

/* UNIT SHOWN C A B A B ..., where SHOWN is the unit in whose formats the page draws the bits */
static bool read_case(const char *request, size_t count, struct web_case *dot,
                      struct message *error)
{
    const struct mfmasim_unit *unit = &dot->unit;
    struct mfmasim_unit shown;

    *dot = (struct web_case){.in = {dot->a, dot->b, .k = (count - 3) / 2}};
    if (dot->in.k < 1 || dot->in.k > MAX_BLOCK)
        return fail(error, "the page takes 1 to %d products", MAX_BLOCK);
    if (!unit_parse(next_argument(&request), &dot->unit, error) ||
        !unit_parse(next_argument(&request), &shown, error))
        return false;
    if (!web_read_word(&unit->out, &shown.out, next_argument(&request), &dot->in.c, &dot->rounded,
                       error))
        return fail_at(error, "c: ");
    for (size_t i = 0; i < dot->in.k; i++) {
        if (!web_read_word(&unit->a, &shown.a, next_argument(&request), &dot->a[i], &dot->rounded,
                           error))
            return fail_at(error, "a[%zu]: ", i);
        if (!web_read_word(&unit->b, &shown.b, next_argument(&request), &dot->b[i], &dot->rounded,
                           error))
            return fail_at(error, "b[%zu]: ", i);
    }
    return true;
}

/* dot CLOCK CASE */
static bool answer_dot(FILE *out, const char *request, size_t count, struct message *error)
{
    const long clock = (long)integer_in(next_argument(&request));
    struct web_case dot;

    if (!read_case(request, count - 1, &dot, error))
        return false;

    char *command = web_command(&dot.unit, &dot.in);

    web_pattern(out, &dot.unit.out, dot_row(&dot.unit, &dot.in));
    web_string(out, "command", command);
    fprintf(out, "\"rounded\":%s,", dot.rounded ? "true" : "false");
    web_pipeline(out, &dot.unit, &dot.in, clock);
    free(command);
    return true;
}

/* explain CASE */
static bool answer_explain(FILE *out, const char *request, size_t count, struct message *error)
{
    struct web_case dot;
    struct text_stream steps;

    if (!read_case(request, count, &dot, error))
        return false;

    const bool ok = explain_write(text_begin(&steps), &dot.unit, &dot.in, error);
    char *text = text_end(&steps);

    if (ok)
        web_string(out, "text", text);
    free(text);
    return ok;
}

static bool answer(FILE *out, const char *request, size_t count, struct message *error)
{
    const char *verb = next_argument(&request);

    if (strcmp(verb, "unit") == 0)
        return answer_unit(out, request, count - 1, error);
    if (strcmp(verb, "operand") == 0)
        return answer_operand(out, request, count - 1, error);
    if (strcmp(verb, "dot") == 0)
        return answer_dot(out, request, count - 1, error);
    if (strcmp(verb, "explain") == 0)
        return answer_explain(out, request, count - 1, error);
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
