/* A matrix as a sum of matrices in a narrow format. */
#ifndef STUDY_WORDS_H
#define STUDY_WORDS_H

#include "explore/study/sample.h"
#include "tables/format.h"

enum { MOST_WORDS = 6 };

/* A format of 16 bits at most, and the value of each of its patterns. */
struct word_format {
    struct format format;
    double *value;
};

void word_format_open(struct word_format *word_format, const char *name);
void word_format_close(struct word_format *word_format);

/* With t the format's precision, a line times its scale is near the sum of word[w] * 2^(-t * w). */
struct words {
    const struct word_format *split;
    size_t size;
    double scale[SIDE];
    void *word[MOST_WORDS]; /* bit patterns, in the factor's order */
    void *converted;        /* the last result of words_convert */
};

void words_split(struct words *words, const struct factor *factor, const struct word_format *split,
                 int count, int rounding);
void words_free(struct words *words);

/* word[index] * 2^(-t * places), rounded to nearest in a format as wide as the words' own. It lasts
 * until the next call. */
void *words_convert(struct words *words, int index, int places, const struct format *format);

#endif
