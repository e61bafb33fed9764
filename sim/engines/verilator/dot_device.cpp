// The Verilated mfma_harness behind the lockstep's C interface. Compiled at run time.
#include "Vmodel.h"
#include "device.h"
#include "simulation.h"

extern "C" __attribute__((visibility("default"))) device *mfma_construct(const char *wave_path,
                                                                         uint64_t first_clock)
{
    auto *pins = new Simulated<device, Vmodel>(wave_path, first_clock);
    Vmodel &top = pins->simulation.ports();

    pins->rst_ni = &top.rst_ni;
    pins->valid_i = &top.valid_i;
    pins->ready_i = &top.ready_i;
    pins->a_i = &top.a_i[0];
    pins->b_i = &top.b_i[0];
    pins->c_i = &top.c_i;
    pins->last_i = &(top.last_i = 1);
    pins->row_i = &(top.row_i = 0);
    pins->random_i = &(top.random_i = 0);
    pins->scale_a_i = &(top.scale_a_i = 0x7f);
    pins->scale_b_i = &(top.scale_b_i = 0x7f);
    pins->ready_o = &top.ready_o;
    pins->valid_o = &top.valid_o;
    pins->d_o = &top.d_o;
    pins->trace_valid_o = &top.trace_valid_o;
    pins->trace_o = &top.trace_o[0];
#ifdef MFMA_WAVES
    pins->model_valid_i = &(top.model_valid_i = 0);
    pins->model_d_i = &(top.model_d_i = 0);
    pins->model_trace_i = &top.model_trace_i[0];
#endif
    pins->simulation.settle();
    pins->latency = static_cast<int>(top.latency_o);
    pins->trace_slots = sizeof top.trace_o / sizeof top.trace_o[0];
    return pins;
}
