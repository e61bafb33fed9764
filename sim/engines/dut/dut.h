/* Someone else's Verilog or VHDL as a subject (docs/validate.md). */
#ifndef DUT_DUT_H
#define DUT_DUT_H

#include "engines/subject.h"

enum { LONGEST_LATENCY = 256, DETECT_LATENCY = -1, LARGEST_TILE = 256 /* each way */ };

/* As the user typed them. A list ends in NULL, and may be NULL. */
struct dut_options {
    char *const *files, *const *includes, *const *libraries, *const *defines, *const *parameters;
    char *const *warnings, *const *flags;
    char *const *ports, *const *ties;
    const char *top; /* NULL: find it */
    int latency;
    int rows, cols, block; /* as in struct shape */
    bool one_at_a_time;
};

/* Of the unit, only its formats and random bits count. It, and what `options` points to, must
 * outlast the subject. Every batch starts from the same state, so its results depend on nothing
 * before it. */
struct subject *dut_open(const struct dut_options *options, const struct mfmasim_unit *unit,
                         struct message *error);

/* Runs a batch again, and records the clocks that lead up to result `index`, or else to the fault
 * that ended the batch, with a GTKWave save file. `subject` is one from dut_open(). */
bool dut_record(struct subject *subject, const struct query *queries, size_t count, size_t index,
                const char *path, struct message *error);

#endif
