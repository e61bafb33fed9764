// libmfmasim_systemc: a dot unit and a matrix core as SystemC modules. See docs/library.md.
//
// A constructor that fails says why through SC_REPORT_ERROR, with the message type "mfmasim".
#ifndef MFMASIM_SYSTEMC_H
#define MFMASIM_SYSTEMC_H

#if __cplusplus < 201703L || __cplusplus >= 202002L
#error "SystemC links only under the standard that it was built with: use C++17 (-std=c++17)"
#endif

#include <cstdint>
#include <memory>
#include <string>

#include <systemc>
#include <tlm>

#include <mfmasim.h>

namespace mfmasim
{

// What sits behind a module; both give the same bits on the same clocks. The RTL is verilated on
// first use and cached. It is the built-in one, unless `rtl_folder` names an edited copy.
enum class Backend { c, rtl };

// mfma_dot, pin for pin. Every number has a port of its own, with its bit pattern in the low bits.
class MFMASIM_API Dot : public sc_core::sc_module
{
  public:
    sc_core::sc_in<bool> clk_i, rst_ni;

    sc_core::sc_in<bool> valid_i;
    sc_core::sc_out<bool> ready_o;
    sc_core::sc_vector<sc_core::sc_in<std::uint64_t>> a_i, b_i; // one block each
    sc_core::sc_in<std::uint64_t> c_i;

    sc_core::sc_out<bool> valid_o;
    sc_core::sc_in<bool> ready_i;
    sc_core::sc_out<std::uint64_t> d_o; // 0 unless valid_o

    // An empty pipeline. `unit` is a name that mfmasim_unit_create takes.
    Dot(const sc_core::sc_module_name &name, const std::string &unit, Backend backend = Backend::c,
        const std::string &rtl_folder = "");
    ~Dot() override;

  private:
    struct State;
    std::unique_ptr<State> state;
};

// mfma_core as a TLM-2.0 target. It never calls wait(): its clocks are added to the delay.
class MFMASIM_API Core : public sc_core::sc_module
{
  public:
    // The address map. Lane l of register r is the 32-bit word at 256 * r + 4 * l, as in
    // mfmasim_registers. The rest are 64-bit words. All are in the host's byte order.
    enum Address : std::uint64_t {
        registers = 0x00000,   // read, write: waits until idle, then takes a clock a register
        instruction = 0x20000, // write: its word, or a scaled form's two; ends at its issue
        mode = 0x20008,        // read, write: MFMASIM_FP16_OVFL or 0, for later instructions
        clocks = 0x20010,      // read: the clocks since time 0
        idle = 0x20018,        // read: the same, after waiting until the core is idle
    };

    tlm::tlm_target_socket<> socket;

    // An idle core whose registers are zero. `arch` is a name that mfmasim_isa_create takes.
    Core(const sc_core::sc_module_name &name, const std::string &arch,
         const sc_core::sc_time &period, Backend backend = Backend::c,
         const std::string &rtl_folder = "");
    ~Core() override;

  private:
    struct State;
    std::unique_ptr<State> state;
};

} // namespace mfmasim

#endif
