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
    enum evidence evidence; /* the best that is known */
    const char *settings;   /* written like a variation */
};

/* NULL past the last. */
const struct preset *preset_at(size_t index);

/* `name` is in lower case, and may start with a device in place of the architecture. */
const struct preset *preset_find(const char *name);

/* The architecture of a device or compiler target; any other name comes back as it is. */
const char *architecture_of(const char *device);

/* Offers each device whose architecture starts with `family`, followed by `ending`. */
void suggest_device(struct suggestion *suggestion, const char *family, const char *ending);

/* Offers every preset, under each of its names. */
void suggest_preset(struct suggestion *suggestion);

#endif
