/* The energy that a library's cells take when their pins switch. */
#ifndef SYNTH_POWER_H
#define SYNTH_POWER_H

#include "explore/synth/liberty.h"

struct power {
    json_t *library; /* as liberty_tree gives it */
    json_t *pins;    /* their groups, by cell and name */
    double volts, pf_per_unit, pj_per_unit;
};

/* The caller frees it even on failure. */
bool power_read(struct power *power, const struct liberty *liberty, struct message *error);

/* NULL if there is none, which the two below take as a pin that costs nothing. */
const json_t *power_pin(const struct power *power, const char *cell, const char *pin);

/* In pF. */
double power_capacitance(const struct power *power, const json_t *pin);

/* The pJ spent inside the cell when the pin switches once, with `load` pF on its net. It is the
 * mean of the pin's tables, for rising and falling and for each cause, at their sharpest edge. */
double power_internal(const struct power *power, const json_t *pin, double load);

void power_free(struct power *power);

#endif
