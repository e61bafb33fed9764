/* Which of a design's ports plays which role. */
#ifndef DUT_WIRING_H
#define DUT_WIRING_H

#include "engines/dut/dut.h"
#include "engines/dut/model.h"
#include "files/roles.h"

/* The roles as a module lists its ports, which is how messages and waveforms take them. */
extern const enum role port_order[ROLES];

struct wiring {
    struct format a, b, out;
    int block; /* 0 lets wiring_connect() decide */

    struct model *model;
    const struct port *port[ROLES]; /* NULL where the design has none */
};

/* Finds the ports, checks their widths, and sets the inputs that have no role: as --tie says, or
 * to 0, with a warning unless the wiring has had a model before. */
bool wiring_connect(struct wiring *wiring, struct model *model, const struct dut_options *options,
                    struct message *error);

/* Element k of `count` starts at bit k times its width, or is element k of an array. */
void port_write(const struct port *port, const uint64_t *elements, int count);

/* Of a port no wider than 64 bits. */
uint64_t port_read(const struct port *port);

#endif
