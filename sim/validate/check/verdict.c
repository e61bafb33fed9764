#include "validate/check/verdict.h"

#include "arith/term.h"

struct phrase kind_text(const struct reference *reference, int kind)
{
    static const char *const misses[MISSES] = {"right",
                                               "x",
                                               "a wrong infinity or NaN",
                                               "a zero of the wrong sign",
                                               "off by one in the last place",
                                               "further off than the last place"};
    static const char *const values[VALUE_CLASSES] = {
        ", with infinities, NaNs or overflow", ", with subnormal numbers", ", with normal numbers"};

    return phrase_of("%s%s", misses[kind / VALUE_CLASSES],
                     reference->unit.out.kind == FORMAT_INTEGER ? ""
                                                                : values[kind % VALUE_CLASSES]);
}

/* Neighbouring values have neighbouring places. */
static int128 place_of(const struct mfmasim_unit *unit, uint64_t bits)
{
    const struct format *out = &unit->out;

    if (out->kind == FORMAT_INTEGER)
        return unpack_integer(out, bits);
    return with_sign128((bits & out->magnitude_mask) >> (out->frac_bits - unit_out_bits(unit)),
                        bits & out->sign_bit);
}

enum miss miss_of(const struct reference *reference, uint64_t expected, const struct query *query)
{
    const struct mfmasim_unit *unit = &reference->unit;
    const bool floats = unit->out.kind != FORMAT_INTEGER;
    const unsigned wanted = floats ? special_of(&unit->out, expected) : FINITE;
    const unsigned got = floats ? special_of(&unit->out, query->d) : FINITE;

    if (query->unknown)
        return MISS_X;
    if (query->d == expected ||
        (!reference->exact_nan && wanted == NOT_A_NUMBER && got == NOT_A_NUMBER))
        return MISS_NONE;
    if (wanted || got)
        return MISS_SPECIAL;
    if (floats && !((expected | query->d) & unit->out.magnitude_mask))
        return MISS_ZERO_SIGN;
    return magnitude_of(place_of(unit, expected) - place_of(unit, query->d)) <= 1 ? MISS_LAST_PLACE
                                                                                  : MISS_FAR;
}

struct verdict reference_judge(const struct reference *reference, const struct query *query)
{
    struct verdict verdict;

    verdict.values = values_of_row(&reference->unit, &query->in, &verdict.expected);
    verdict.miss = miss_of(reference, verdict.expected, query);
    return verdict;
}
