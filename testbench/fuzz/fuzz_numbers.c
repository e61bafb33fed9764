/* A number, as a pattern and as a value of each format. Printed, it must read back the same. */
#include <math.h>

#include "arith/convert.h"
#include "base/number.h"
#include "harness.h"

static bool parse_as(const struct format *format, const char *text, struct message *error)
{
    uint64_t bits, again;
    unsigned events = 0;

    if (parse_bits(format, text, &bits, error))
        INSIST(parse_bits(format, bits_text(format, bits).text, &again, error) && again == bits);
    if (!parse_value(format, text, &bits, &events, error))
        return false;
    INSIST(parse_value(format, value_text(format, bits).text, &again, &events, error));
    INSIST(decode(format, again) == decode(format, bits) || isnan(decode(format, bits)));
    return true;
}

bool harness_parse(const struct input *input, struct message *error)
{
    bool accepted = false;

    for (size_t i = 0; format_at(i); i++)
        accepted |= parse_as(format_at(i), input->text, error);
    return accepted;
}
