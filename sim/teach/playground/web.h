/* What the page asks of the C model. Each answer is JSON, typed in page/model.js. */
#ifndef PLAYGROUND_WEB_H
#define PLAYGROUND_WEB_H

#include <stdio.h>

#include "arith/block.h"
#include "base/number.h"

/* A dot product in one unit's formats. */
struct web_case {
    struct mfmasim_unit unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
    struct dot in; /* points into those */
    bool rounded;  /* a typed value did not fit */
};

/* The module's entry. `request` is a verb and its arguments, `count` strings one after another. The
 * caller frees the answer, which is {"error": ...} on failure. */
char *web_answer(const char *request, size_t count);

/* Writes "name":"text", with the comma. */
void web_string(FILE *out, const char *name, const char *text);

/* The presets and the formats. */
void web_catalogue(FILE *out);

/* The unit's name, and each key of its family with the value and the range. */
void web_unit(FILE *out, const struct mfmasim_unit *unit);

/* The unit with one key changed, and without the keys that a new family lacks. */
bool web_vary(struct mfmasim_unit *unit, const char *name, const char *value,
              struct message *error);

/* A word is a value as `dot` reads it, or #HEX: a pattern of the format `shown`, in which the page
 * draws the bits. Only so can it hold a NaN's payload. */
bool web_read_word(const struct format *format, const struct format *shown, const char *word,
                   uint64_t *bits, bool *rounded, struct message *error);

/* The word for a pattern: its value if that reads back to it. */
struct number_text web_word(const struct format *format, uint64_t bits);

/* Writes the members "hex", "value" and "fields" of a pattern. */
void web_pattern(FILE *out, const struct format *format, uint64_t bits);

/* The command line that explains the case, for the caller to free. */
char *web_command(const struct web_case *dot);

/* The pipeline after `clock` rising edges, or after the one that yields the result. */
void web_pipeline(FILE *out, const struct web_case *dot, long clock);

#endif
