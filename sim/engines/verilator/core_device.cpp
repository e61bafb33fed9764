// The Verilated mfma_core_harness behind the lockstep's C interface. Compiled at run time.
#include "core_device.h"
#include "Vmodel.h"
#include "simulation.h"

namespace
{

struct CoreDevice : core_device {
    Simulation<Vmodel> simulation;

    CoreDevice(const char *wave_path, uint64_t first_clock)
        : core_device(), simulation(wave_path, first_clock)
    {
        Vmodel &top = simulation.ports();

        rst_ni = &(top.rst_ni = 0);
        valid_i = &(top.valid_i = 0);
        fp16_ovfl_i = &(top.fp16_ovfl_i = 0);
        word_i = &(top.word_i = 0);
        ready_o = &top.ready_o;
        illegal_o = &top.illegal_o;
        idle_o = &top.idle_o;

        host_reg_i = &(top.host_reg_i = 0);
        host_write_i = &(top.host_write_i = 0);
        host_wdata_i = top.host_wdata_i.data();
        host_rdata_o = top.host_rdata_o.data();

        trace_d_valid_o = &top.trace_d_valid_o;
        trace_d_reg_o = &top.trace_d_reg_o;
        trace_d_half_o = &top.trace_d_half_o;
        trace_d_wide_o = &top.trace_d_wide_o;
        trace_d_low_o = top.trace_d_low_o.data();
        trace_d_high_o = top.trace_d_high_o.data();
        trace_v_valid_o = &top.trace_v_valid_o;
        trace_v_reg_o = &top.trace_v_reg_o;
        trace_v_data_o = top.trace_v_data_o.data();
#ifdef MFMA_WAVES
        line_i = &(top.line_i = 0);
        model_d_valid_i = &(top.model_d_valid_i = 0);
        model_d_i = &top.model_d_i[0];
#endif
        simulation.settle();

        settle = [](core_device *self) { static_cast<CoreDevice *>(self)->simulation.settle(); };
        edge = [](core_device *self, bool record) {
            static_cast<CoreDevice *>(self)->simulation.edge(record);
        };
        destroy = [](core_device *self) { delete static_cast<CoreDevice *>(self); };
    }
};

} // namespace

extern "C" __attribute__((visibility("default"))) core_device *mfma_construct(const char *wave_path,
                                                                              uint64_t first_clock)
{
    return new CoreDevice(wave_path, first_clock);
}
