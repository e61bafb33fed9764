/* The units that real GPUs have, and IEEE 754's fused multiply-adds. */
#ifndef TABLES_PRESET_H
#define TABLES_PRESET_H

#include <stdbool.h>
#include <stddef.h>

#include "tables/message.h"

enum vendor { VENDOR_AMD, VENDOR_NVIDIA, VENDOR_IEEE, VENDORS };

/* What an expected result rests on, strongest first (docs/evidence.md). */
enum evidence {
    EVIDENCE_SILICON,
    EVIDENCE_PUBLISHED,
    EVIDENCE_MODEL,
    EVIDENCE_SPEC,
    EVIDENCE_UNSTATED,
    EVIDENCE_LEVELS
};

extern const char *const evidence_names[EVIDENCE_LEVELS];

struct preset {
    const char *name;
    enum vendor vendor;
    enum evidence evidence; /* the best that is known; read it through preset_evidence */
    const char *settings;   /* written like a variation */
    bool by_rule;           /* one of a chip's many pairs of narrow formats */
};

/* NULL past the last. */
const struct preset *preset_at(size_t index);

/* A few of the units made by rule stand for the rest, in lists and in "all units". */
bool preset_is_listed(const struct preset *preset);
const struct preset *preset_listed_at(size_t index);

enum evidence preset_evidence(const struct preset *preset);

/* A sentence on how thin that evidence is, or NULL. */
const char *preset_caveat(const struct preset *preset);

#endif
