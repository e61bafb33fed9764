// The Verilated mfma_core_harness behind the lockstep's C interface. Compiled at run time.
#include "core_device.h"
#include "Vmodel.h"
#include "simulation.h"

extern "C" __attribute__((visibility("default"))) core_device *mfma_construct(const char *wave_path,
                                                                              uint64_t first_clock)
{
    auto *pins = new Simulated<core_device, Vmodel>(wave_path, first_clock);
    Vmodel &top = pins->simulation.ports();

    pins->rst_ni = &(top.rst_ni = 0);
    pins->valid_i = &(top.valid_i = 0);
    pins->fp16_ovfl_i = &(top.fp16_ovfl_i = 0);
    pins->word_i = &(top.word_i = 0);
    pins->ready_o = &top.ready_o;
    pins->illegal_o = &top.illegal_o;
    pins->idle_o = &top.idle_o;

    pins->host_reg_i = &(top.host_reg_i = 0);
    pins->host_write_i = &(top.host_write_i = 0);
    pins->host_wdata_i = top.host_wdata_i.data();
    pins->host_rdata_o = top.host_rdata_o.data();

    pins->trace_d_valid_o = &top.trace_d_valid_o;
    pins->trace_d_reg_o = &top.trace_d_reg_o;
    pins->trace_d_half_o = &top.trace_d_half_o;
    pins->trace_d_wide_o = &top.trace_d_wide_o;
    pins->trace_d_low_o = top.trace_d_low_o.data();
    pins->trace_d_high_o = top.trace_d_high_o.data();
    pins->trace_v_valid_o = &top.trace_v_valid_o;
    pins->trace_v_reg_o = &top.trace_v_reg_o;
    pins->trace_v_data_o = top.trace_v_data_o.data();
#ifdef MFMA_WAVES
    pins->line_i = &(top.line_i = 0);
    pins->mnemonic_i = &top.mnemonic_i[0];
    pins->model_d_valid_i = &(top.model_d_valid_i = 0);
    pins->model_d_i = &top.model_d_i[0];
#endif
    pins->simulation.settle();
    return pins;
}
