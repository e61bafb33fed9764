/* The words of one line of LLVM's assembly. */
#ifndef ISA_TOKENS_H
#define ISA_TOKENS_H

#include "isa/operation.h"

enum { MOST_TOKENS = 12, TOKEN_SIZE = 48 };

/* In lower case. Blanks and commas separate them, except inside brackets and around a colon. */
struct tokens {
    char word[MOST_TOKENS][TOKEN_SIZE];
    int count;
};

/* Stops at a comment. */
bool tokens_split(const char *line, struct tokens *tokens, struct message *error);

/* Whether the rest of the line is a comment. */
static inline bool starts_comment(const char *text)
{
    return text[0] == ';' || text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

/* v3, a3, acc3, v[3] or v[4:7]. */
bool token_range(const char *word, struct range *range);

/* s3, s[3] or s[4:5], numbered from 0. */
bool token_scalar_range(const char *word, struct range *range);

/* An integer in C's notation, from `least` to `most`. */
bool token_integer(const char *word, int least, int most, int *value);

/* An integer or a float, as the bits of an operand of `width` 32 or 64. */
bool token_constant(const char *word, int width, uint64_t *bits);

/* "v3" or "a[4:7]". */
struct phrase range_text(struct range range);

#endif
