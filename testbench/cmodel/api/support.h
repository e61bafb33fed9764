#ifndef TESTBENCH_UNIT_SUPPORT_H
#define TESTBENCH_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <mfmasim.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A unit that must exist, for the caller to destroy. */
static inline mfmasim_unit *unit_named(const char *name)
{
    mfmasim_unit *unit;
    char message[256];

    if (mfmasim_unit_create(name, &unit, message, sizeof message) != MFMASIM_OK)
        fail_msg("%s", message);
    return unit;
}

static inline mfmasim_format *format_named(const char *name)
{
    mfmasim_format *format;

    assert_int_equal(mfmasim_format_create(name, &format, NULL, 0), MFMASIM_OK);
    return format;
}

/* Likewise: "cdna1", "cdna2" or "cdna3". */
static inline mfmasim_isa *isa_named(const char *name)
{
    mfmasim_isa *isa;
    char message[256];

    if (mfmasim_isa_create(name, &isa, message, sizeof message) != MFMASIM_OK)
        fail_msg("%s", message);
    return isa;
}

/* A line that must assemble without a warning. */
static inline uint64_t word_of(const mfmasim_isa *isa, const char *line)
{
    uint64_t word = 0;
    char message[256];

    if (mfmasim_assemble(isa, line, &word, message, sizeof message) != MFMASIM_OK || message[0])
        fail_msg("%s: %s", line, message);
    return word;
}

#endif
