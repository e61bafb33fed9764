/* A value change dump (IEEE 1364). The values at the end of each time step are a line of cells. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/report.h"
#include "files/capture/readers.h"

struct reader {
    struct samples *samples;
    struct lines *lines;
    char *rest; /* of the line */

    struct strings scopes, names, codes;
    struct terminal *variables;
    size_t capacity;
    json_t *wanted; /* for each code, the variables of it that have a role */
    char **cells;
    enum radix *radixes;
};

/* NULL at the end. It lasts until the next line is read. */
static char *next_token(struct reader *reader, struct message *error)
{
    for (;;) {
        char *token = strsep(&reader->rest, " \t");

        if (token && *token)
            return token;
        if (!token && !(reader->rest = lines_next(reader->lines, error)))
            return NULL;
    }
}

static bool cut_off(const struct reader *reader, struct message *error)
{
    return !reader->lines->failed && fail(error, "%s is cut off", reader->lines->name);
}

static bool read_to_end(struct reader *reader, struct strings *words, struct message *error)
{
    for (const char *token; (token = next_token(reader, error));) {
        if (strcmp(token, "$end") == 0)
            return true;
        strings_add(words, "%s", token);
    }
    return cut_off(reader, error);
}

/* "wire 8 ! a [7:0]". An element of an array is "a[0] [7:0]", and goes by its index alone. */
static void add_variable(struct reader *reader, char *const *word)
{
    const char *scope = reader->scopes.count ? reader->scopes.item[reader->scopes.count - 1] : "";
    const char *second = strstr(word[3], "][");
    const int length = second ? (int)(second + 1 - word[3]) : (int)strlen(word[3]);
    const size_t index = reader->names.count;
    int64_t width = 1;

    integer_parse(word[1], 10, 1, INT32_MAX, &width);
    strings_add(&reader->names, "%s%.*s%s", scope, length, word[3],
                word[4] && !strchr(word[3], '[') ? word[4] : "");
    strings_add(&reader->codes, "%s", word[2]);
    reader->variables =
        reserve(reader->variables, &reader->capacity, index + 1, sizeof *reader->variables);
    reader->variables[index] =
        (struct terminal){reader->names.item[index],
                          (int)(width < 1 || width > WIDEST_COLUMN ? WIDEST_COLUMN + 1 : width)};
}

static void declare(struct reader *reader, const char *keyword, const struct strings *words)
{
    struct strings *scopes = &reader->scopes;

    if (strcmp(keyword, "$var") == 0 && words->count >= 4)
        add_variable(reader, words->item);
    else if (strcmp(keyword, "$scope") == 0 && words->count)
        strings_add(scopes, "%.1000s%s.", scopes->count ? scopes->item[scopes->count - 1] : "",
                    words->item[words->count - 1]);
    else if (strcmp(keyword, "$upscope") == 0 && scopes->count)
        free(scopes->item[--scopes->count]);
}

static bool read_declarations(struct reader *reader, struct message *error)
{
    for (const char *token; (token = next_token(reader, error));) {
        const struct phrase keyword = phrase_of("%s", token);
        struct strings words = {0};
        const bool ok = read_to_end(reader, &words, error);

        declare(reader, keyword.text, &words);
        strings_free(&words);
        if (!ok || strcmp(keyword.text, "$enddefinitions") == 0)
            return ok;
    }
    return cut_off(reader, error);
}

static bool wire_variables(struct reader *reader, struct message *error)
{
    const struct wiring *wiring = &reader->samples->wiring;
    const size_t count = reader->names.count;

    reader->cells = allocate(count + 1, sizeof *reader->cells);
    reader->radixes = allocate(count + 1, sizeof *reader->radixes);
    if (!samples_connect(reader->samples, (struct terminals){reader->variables, count, "signal"},
                         error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *code = reader->codes.item[i];

        if (!wiring_uses(wiring, i))
            continue;
        if (!json_object_get(reader->wanted, code))
            json_object_set_new_nocheck(reader->wanted, code, json_array());
        json_array_append_new(json_object_get(reader->wanted, code), json_count(i));
        reader->cells[i] = text_of("x");
        reader->radixes[i] = RADIX_BINARY;
    }
    return wiring_has(wiring, ROLE_CLK) ||
           fail(error, "which signal is the clock? Name it with --map clk=NAME");
}

/* "1!" or "b1010 !". */
static bool read_change(struct reader *reader, const char *token, struct message *error)
{
    const bool is_vector = strchr("bBrRsS", *token);
    char *value = is_vector ? text_of("%s", token + 1) : text_of("%c", *token);
    const char *code = is_vector ? next_token(reader, error) : token + 1;
    const json_t *variables = code ? json_object_get(reader->wanted, code) : NULL;

    for (size_t i = 0; i < json_array_size(variables); i++) {
        char **cell = &reader->cells[json_integer_value(json_array_get(variables, i))];

        free(*cell);
        *cell = text_of("%s", value[strspn(value, "01")] ? "x" : value);
    }
    free(value);
    return code || cut_off(reader, error);
}

static bool end_step(struct reader *reader, uint64_t time, struct message *error)
{
    return samples_add(reader->samples, reader->cells, reader->radixes, time, error) ||
           fail_at(error, "%s at time %" PRIu64 ": ", reader->lines->name, time);
}

static bool read_changes(struct reader *reader, struct message *error)
{
    struct strings comment = {0};
    uint64_t time = 0, next;
    bool ok = true;

    for (const char *token; ok && (token = next_token(reader, error));) {
        if (*token == '#' && integer_take(&(const char *){token + 1}, 10, &next)) {
            ok = next == time || end_step(reader, time, error);
            time = next;
        } else if (strcmp(token, "$comment") == 0) {
            ok = read_to_end(reader, &comment, error);
        } else if (*token != '$') {
            ok = read_change(reader, token, error);
        }
    }
    strings_free(&comment);
    return ok && !reader->lines->failed && end_step(reader, time, error);
}

bool samples_read_vcd(struct samples *samples, struct lines *lines, struct message *error)
{
    struct reader reader = {.samples = samples, .lines = lines, .wanted = json_object()};

    samples->is_timed = samples->wiring.guesses = true;

    const bool ok = read_declarations(&reader, error) &&
                    (wire_variables(&reader, error) || fail_at(error, "%s: ", lines->name)) &&
                    read_changes(&reader, error);

    for (size_t i = 0; reader.cells && i < reader.names.count; i++)
        free(reader.cells[i]);
    free((void *)reader.cells);
    free(reader.radixes);
    free(reader.variables);
    json_decref(reader.wanted);
    strings_free(&reader.scopes);
    strings_free(&reader.names);
    strings_free(&reader.codes);
    return ok;
}
