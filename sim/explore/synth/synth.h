/* What a unit costs, as real tools report it. Results are cached. */
#ifndef SYNTH_SYNTH_H
#define SYNTH_SYNTH_H

#include <stdio.h>

#include "arith/trace.h"
#include "engines/verilator/sources.h"
#include "explore/sweep/workload.h"
#include "tables/unit.h"

enum target { TARGET_ASIC, TARGET_XILINX, TARGET_ECP5, TARGET_ICE40, TARGETS };

extern const char *const target_names[TARGETS];

/* Threads and processes may synthesize side by side, and threads may share an open flow. */
struct flow;

/* Finds the tools. `liberty` and `rtl_folder` may be NULL, for the default library and the built-in
 * RTL. Returns NULL on failure. */
struct flow *flow_open(enum target target, const char *liberty, const char *rtl_folder,
                       struct message *error);
void flow_close(struct flow *flow);

/* Of all that a cost depends on but the unit: tools, library, scripts and RTL. */
struct digest flow_digest(const struct flow *flow);

/* What to find out beyond area and delay. Retiming and energy need TARGET_ASIC. */
struct pricing {
    int stages;                      /* of registers, up to MAX_STAGES; 0: as written */
    const struct workload *workload; /* NULL: no energy */
    int input_round;                 /* the mode that rounds the workload to the unit's formats */
};

struct cost {
    double area;         /* in target_area_unit */
    double delay;        /* the critical path in ns; NAN where the target has no timing */
    double energy;       /* pJ for each multiply-add; NAN if not asked for */
    double throughput;   /* multiply-adds a second for each unit of area; NAN without a delay */
    double random_area;  /* of a generator of random bits, which `area` leaves out; 0 if none */
    int stages;          /* of registers */
    double tool_seconds; /* that the tools ran for this call; 0 if the result was cached */
};

/* "mm2" or "LUTs". */
const char *target_area_unit(enum target target);

/* Runs one tool at a time. A netlist that is retimed, or whose energy is measured, is simulated,
 * and a wrong result is a failure. A unit with an inner accumulator cannot be retimed. */
bool flow_cost(const struct flow *flow, const struct mfmasim_unit *unit,
               const struct pricing *pricing, struct cost *cost, struct message *error);

/* A part of a standard-cell netlist: a stage's logic with the registers that end it, or the
 * handshake. */
struct share {
    char name[16];
    double area, delay, energy; /* as in struct cost */
    int cells, flip_flops;
};

/* All that the tools say of a unit. */
struct synthesis {
    struct cost cost; /* on iCE40 the delay is the placed clock period, or NAN if it does not fit */
    int cells, flip_flops, luts, dsps;
    int shares; /* the stages in order, then the handshake; 0 on an FPGA */
    struct share share[MAX_STAGES + 1];
};

/* Like flow_cost. Unless `netlist` is NULL, it also copies the Verilog netlist there. */
bool flow_synthesize(const struct flow *flow, const struct mfmasim_unit *unit,
                     const struct pricing *pricing, struct synthesis *synthesis, FILE *netlist,
                     struct message *error);

/* The name of the liberty file's library, or of the FPGA. */
const char *flow_technology(const struct flow *flow);

#endif
