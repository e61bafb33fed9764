/* A model's ports, read and written by role. */
#ifndef DUT_PINS_H
#define DUT_PINS_H

#include "engines/dut/model.h"
#include "files/wiring.h"

/* A terminal for each port, and for each element of an array. */
struct terminals terminals_of(const struct model *model);
void terminals_free(struct terminals *terminals);

bool ties_check(const struct wiring *wiring, struct message *error);

struct pins {
    struct model *model;
    const struct wiring *wiring;
    struct pin {
        uint8_t *bits, *unknown;
    } * pin; /* for each terminal */
    int element_bits[ROLES];
};

/* Takes the model, and sets its inputs: as --tie says, or else to 0. */
void pins_open(struct pins *pins, struct model *model, const struct wiring *wiring);
void pins_close(struct pins *pins);

/* An element of a role, or one piece of a role of one bit. Writing a role that is not wired does
 * nothing. *unknown gets the bits that are x. */
void pins_write(const struct pins *pins, enum role role, int element, uint64_t value);
uint64_t pins_read(const struct pins *pins, enum role role, int element, uint64_t *unknown);

#endif
