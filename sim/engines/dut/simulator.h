/* From the user's files to running models: Verilog by Verilator, and VHDL by GHDL. */
#ifndef DUT_SIMULATOR_H
#define DUT_SIMULATOR_H

#include "engines/dut/dut.h"
#include "engines/dut/model.h"
#include "engines/verilator/builder.h"

/* Start from all zeros. */
struct simulator {
    char *top; /* for messages */
    bool has_registers;
    bool hides_x; /* the design assigns x, which shows only as a difference between fills */
    uint64_t usual_count;

    enum wave_kind wave;
    char *wave_scope; /* of the ports in a waveform */
    uint64_t ticks_per_ns;

    /* Every model has the same ports, in the same order. */
    struct model *(*start)(const struct simulator *simulator, enum fill fill,
                           const char *wave_path);
    model_constructor *construct;  /* Verilator's */
    struct strings command, ports; /* GHDL's */
};

bool dut_is_vhdl(const char *path);

/* The files must be there, and no name may pass for an option or for code. */
bool dut_options_check(const struct dut_options *options, struct message *error);

/* Both build the design, for waveforms of that kind. Close the simulator even on failure. */
bool verilog_open(struct simulator *simulator, const struct dut_options *options,
                  enum wave_kind wave, struct message *error);
bool vhdl_open(struct simulator *simulator, const struct dut_options *options, enum wave_kind wave,
               struct message *error);

/* For those two: shows all that a tool printed, which may not fit a message. Returns false. */
static inline bool show_complaints(const char *tool, const char *printed, struct message *error)
{
    fputs(printed, stderr);
    return fail(error, "%s cannot build the design; its errors are above", tool);
}

#endif
