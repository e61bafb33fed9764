// The Verilated mfma_harness behind the lockstep's C interface. Compiled at run time.
#include "Vmodel.h"
#include "device.h"
#include "simulation.h"

namespace
{

struct DotDevice : device {
    Simulation<Vmodel> simulation;

    DotDevice(const char *wave_path, uint64_t first_clock)
        : device(), simulation(wave_path, first_clock)
    {
        Vmodel &top = simulation.ports();

        rst_ni = &top.rst_ni;
        valid_i = &top.valid_i;
        ready_i = &top.ready_i;
        a_i = &top.a_i[0];
        b_i = &top.b_i[0];
        c_i = &top.c_i;
        ready_o = &top.ready_o;
        valid_o = &top.valid_o;
        d_o = &top.d_o;
        trace_valid_o = &top.trace_valid_o;
        trace_o = &top.trace_o[0];
#ifdef MFMA_WAVES
        model_valid_i = &(top.model_valid_i = 0);
        model_d_i = &(top.model_d_i = 0);
        model_trace_i = &top.model_trace_i[0];
#endif
        simulation.settle();
        latency = static_cast<int>(top.latency_o);
        trace_slots = sizeof top.trace_o / sizeof top.trace_o[0];

        settle = [](device *self) { static_cast<DotDevice *>(self)->simulation.settle(); };
        edge = [](device *self, bool record) {
            static_cast<DotDevice *>(self)->simulation.edge(record);
        };
        destroy = [](device *self) { delete static_cast<DotDevice *>(self); };
    }
};

} // namespace

extern "C" __attribute__((visibility("default"))) device *mfma_construct(const char *wave_path,
                                                                         uint64_t first_clock)
{
    return new DotDevice(wave_path, first_clock);
}
