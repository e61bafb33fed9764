/* Numbers as people type and read them. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "tables/format.h"
#include "tables/message.h"

/* Hex, with or without 0x and leading zeros. */
bool parse_bits(const struct format *format, const char *text, uint64_t *bits,
                struct message *error);

/* A decimal, a C hex float, inf or nan, rounded once, to nearest-even. Adds EVENT_INEXACT and
 * EVENT_OVERFLOW to *events as they apply. */
bool parse_value(const struct format *format, const char *text, uint64_t *bits, unsigned *events,
                 struct message *error);

/* All of the format's hex digits. */
struct phrase bits_text(const struct format *format, uint64_t bits);

/* The shortest decimal that reads back as this double. */
struct phrase double_text(double value);

struct phrase value_text(const struct format *format, uint64_t bits);

/* The next word of *text between blanks or commas, cut out in place; NULL after the last. */
char *next_word(char **text);

/* A block scale as a byte in hex, or as a value: a power of two from 2^-127 to 2^127, or nan. */
typedef bool scale_parser(const char *word, uint8_t *scale, struct message *error);
scale_parser parse_scale_byte, parse_scale;

struct phrase scale_text(uint8_t scale);

#endif
