/* The bits of one probe in one sample, from the text of its cell. */
#ifndef CAPTURE_PROBE_VALUE_H
#define CAPTURE_PROBE_VALUE_H

#include <stdint.h>

#include "files/signal.h"

/* An unstated radix is hex, or binary where a cell has a 0 or 1 for every bit. */
enum radix {
    RADIX_UNSTATED,
    RADIX_HEX,
    RADIX_BINARY,
    RADIX_OCTAL,
    RADIX_UNSIGNED,
    RADIX_SIGNED,
    RADIXES
};

extern const char *const radix_names[RADIXES];

struct probe_value {
    uint32_t word[WIDEST_COLUMN / 32]; /* from the low end; only those within the width are set */
    bool unknown;                      /* a digit is x or z, and `word` means nothing */
};

bool probe_value_parse(const char *text, enum radix radix, int width, struct probe_value *value,
                       struct message *error);

static inline bool probe_value_bit(const struct probe_value *value, int bit)
{
    return value->word[bit / 32] >> (bit % 32) & 1;
}

#endif
