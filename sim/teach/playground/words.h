/* Operands as the page holds, draws and quotes them. */
#ifndef PLAYGROUND_WORDS_H
#define PLAYGROUND_WORDS_H

#include <stdio.h>

#include "arith/block.h"
#include "base/number.h"

/* A word is a value as `dot` reads it, or #HEX: a pattern of the format `shown`, in which the page
 * draws the bits. Only so can it hold a NaN's payload. *fit tells what became of the value:
 * "exact", "rounded", "overflowed", or "replaced" for an infinity or NaN that the format lacks. */
bool web_read_word(const struct format *format, const struct format *shown, const char *word,
                   uint64_t *bits, const char **fit, struct message *error);

/* The word for a pattern: its value if that reads back to it. */
struct phrase web_word(const struct format *format, uint64_t bits);

/* Writes the members "hex", "value" and "fields" of a pattern. */
void web_pattern(FILE *out, const struct format *format, uint64_t bits);

/* The command line that explains a dot product, for the caller to free. */
char *web_command(const struct mfmasim_unit *unit, const struct dot *dot);

#endif
