// The pin-level module of a dot unit.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <mfmasim_systemc.h>

#include <vector>

#include "bindings/systemc/open_backend.h"

namespace mfmasim
{

struct __attribute__((visibility("hidden"))) Dot::State {
    State(Dot &module, dot_backend *opened)
        : ports(module), backend(opened, dot_backend_close), a(dot_backend_block(opened)),
          b(a.size())
    {
    }

    // One process serves the edge and the path from rst_ni and ready_i to ready_o, so that each
    // output has one writer.
    void evaluate()
    {
        mfmasim_pins pins = {};

        pins.rst_ni = ports.rst_ni.read();
        pins.ready_i = ports.ready_i.read();
        if (ports.clk_i.posedge())
            take_edge(pins);
        dot_backend_settle(backend.get(), &pins);
        ports.ready_o.write(pins.ready_o);
        ports.valid_o.write(pins.valid_o);
        ports.d_o.write(pins.d_o);
    }

  private:
    void take_edge(mfmasim_pins pins)
    {
        for (size_t i = 0; i < a.size(); i++) {
            a[i] = ports.a_i[i].read();
            b[i] = ports.b_i[i].read();
        }
        pins.valid_i = ports.valid_i.read();
        pins.a_i = a.data();
        pins.b_i = b.data();
        pins.c_i = ports.c_i.read();
        dot_backend_step(backend.get(), &pins);
    }

    Dot &ports;
    std::unique_ptr<dot_backend, decltype(&dot_backend_close)> backend;
    std::vector<std::uint64_t> a, b;
};

Dot::Dot(const sc_core::sc_module_name &name, const std::string &unit, Backend backend,
         const std::string &rtl_folder)
    : sc_module(name), clk_i("clk_i"), rst_ni("rst_ni"), valid_i("valid_i"), ready_o("ready_o"),
      a_i("a_i"), b_i("b_i"), c_i("c_i"), valid_o("valid_o"), ready_i("ready_i"), d_o("d_o")
{
    dot_backend *opened = open_backend(*this, dot_backend_open, unit, backend, rtl_folder);
    sc_core::sc_spawn_options options;

    if (opened == nullptr)
        return;
    state = std::make_unique<State>(*this, opened);
    a_i.init(dot_backend_block(opened));
    b_i.init(dot_backend_block(opened));

    options.spawn_method();
    options.set_sensitivity(&clk_i.pos());
    options.set_sensitivity(&rst_ni);
    options.set_sensitivity(&ready_i);
    sc_core::sc_spawn([this] { state->evaluate(); }, "evaluate", &options);
}

Dot::~Dot() = default;

} // namespace mfmasim
