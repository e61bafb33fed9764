// The plug-in: the public mfmasim::Dot, wired to signals and clocked through the kernel.
#include "engines/systemc.h"

#include <cstdio>
#include <vector>

#include <mfmasim_systemc.h>

namespace
{

using sc_core::sc_signal;

// SystemC takes no new module once it has run, and the next unit is not known until its rows have
// been read. So each device has its own kernel, which the reference implementation allows.
class Kernel
{
  public:
    Kernel() : outer(sc_core::sc_get_curr_simcontext())
    {
        sc_core::sc_curr_simcontext = &context;
    }

  private:
    // Declared first, so that the context is still the current one while it is destroyed.
    struct Restore {
        void operator()(sc_core::sc_simcontext *previous) const
        {
            sc_core::sc_curr_simcontext = previous;
        }
    };
    std::unique_ptr<sc_core::sc_simcontext, Restore> outer;
    sc_core::sc_simcontext context;
};

class DotDevice : public device
{
  public:
    DotDevice(const char *unit, mfmasim::Backend backend, const char *rtl_folder)
        : device(), dot("dot", unit, backend, rtl_folder), a("a", dot.a_i.size()),
          b("b", dot.b_i.size()), a_words(a.size()), b_words(b.size())
    {
        dot.clk_i(clk);
        dot.rst_ni(rst_n);
        dot.valid_i(in_valid);
        dot.ready_o(in_ready);
        dot.a_i(a);
        dot.b_i(b);
        dot.c_i(c);
        dot.valid_o(out_valid);
        dot.ready_i(out_ready);
        dot.d_o(d);

        rst_ni = &pins.rst_ni;
        valid_i = &pins.valid_i;
        ready_i = &pins.ready_i;
        a_i = a_words.data();
        b_i = b_words.data();
        c_i = &pins.c_i;
        ready_o = &pins.ready_o;
        valid_o = &pins.valid_o;
        d_o = &pins.d_o;

        settle = [](device *self) { static_cast<DotDevice *>(self)->run_low_phase(); };
        edge = [](device *self, bool) { static_cast<DotDevice *>(self)->run_phase(true); };
        destroy = [](device *self) { delete static_cast<DotDevice *>(self); };
    }

  private:
    void run_phase(bool level)
    {
        clk.write(level);
        sc_core::sc_start(half_period);
    }

    void run_low_phase()
    {
        rst_n.write(pins.rst_ni != 0);
        in_valid.write(pins.valid_i != 0);
        out_ready.write(pins.ready_i != 0);
        for (size_t i = 0; i < a.size(); i++) {
            a[i].write(a_words[i]);
            b[i].write(b_words[i]);
        }
        c.write(pins.c_i);
        run_phase(false);
        pins.ready_o = static_cast<uint8_t>(in_ready.read());
        pins.valid_o = static_cast<uint8_t>(out_valid.read());
        pins.d_o = d.read();
    }

    Kernel kernel; // outlives all that belongs to it
    sc_core::sc_time half_period{5, sc_core::SC_NS};
    mfmasim::Dot dot;
    sc_signal<bool> clk, rst_n, in_valid, in_ready, out_valid, out_ready;
    sc_core::sc_vector<sc_signal<uint64_t>> a, b;
    sc_signal<uint64_t> c, d;

    std::vector<uint64_t> a_words, b_words;
    struct {
        uint8_t rst_ni, valid_i, ready_i, ready_o, valid_o;
        uint64_t c_i, d_o;
    } pins = {};
};

} // namespace

// libsystemc refers to this, but only its own main() would call it, after printing a banner.
extern "C" __attribute__((visibility("default"))) int sc_main(int /*argc*/, char * /*argv*/[])
{
    return 1;
}

extern "C" __attribute__((visibility("default"))) device *
mfma_systemc_construct(const char *unit, bool on_rtl, const char *rtl_folder, message *error)
{
    // Reports go to standard output, which is for results.
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    try {
        return new DotDevice(unit, on_rtl ? mfmasim::Backend::rtl : mfmasim::Backend::c,
                             rtl_folder != nullptr ? rtl_folder : "");
    } catch (const sc_core::sc_report &report) {
        std::snprintf(error->text, sizeof error->text, "%s", report.get_msg());
        return nullptr;
    }
}
