// Drives an mfmasim::Dot from a clocked process, with random gaps, stalls, resets and bits above
// each number, and compares its outputs with mfmasim_pipeline's on every edge.
//
//     pins UNIT c|rtl
#include <iostream>
#include <random>

#include <mfmasim_systemc.h>

namespace
{

using sc_core::sc_signal;

class Bench : public sc_core::sc_module
{
  public:
    SC_HAS_PROCESS(Bench);
    Bench(const sc_core::sc_module_name &name, const char *unit_name, mfmasim::Backend backend)
        : sc_module(name), dot("dot", unit_name, backend), a("a", dot.a_i.size()),
          b("b", dot.b_i.size()), a_words(a.size()), b_words(b.size()), random(a.size())
    {
        mfmasim_unit *unit = nullptr;

        mfmasim_unit_create(unit_name, &unit, nullptr, 0);
        mfmasim_pipeline_create(unit, &model);
        mfmasim_unit_destroy(unit);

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

        SC_METHOD(on_edge);
        sensitive << clk.posedge_event();
        dont_initialize();
    }

    ~Bench() override
    {
        mfmasim_pipeline_destroy(model);
    }

    void report() const
    {
        std::cout << results << " results, " << mismatches << " mismatches\n";
    }

  private:
    void on_edge()
    {
        pins.a_i = a_words.data();
        pins.b_i = b_words.data();
        mfmasim_pipeline_step(model, &pins);
        if (pins.ready_o != in_ready || pins.valid_o != out_valid || pins.d_o != d)
            mismatches++;
        if (pins.valid_o && pins.ready_i)
            results++;

        rst_n = pins.rst_ni = random() % 100 != 0;
        in_valid = pins.valid_i = random() % 4 != 0;
        out_ready = pins.ready_i = random() % 4 != 0;
        c = pins.c_i = random();
        for (size_t i = 0; i < a.size(); i++) {
            a[i] = a_words[i] = random();
            b[i] = b_words[i] = random();
        }
    }

    mfmasim::Dot dot;
    sc_core::sc_clock clk{"clk", 10, sc_core::SC_NS};
    sc_signal<bool> rst_n, in_valid, in_ready, out_valid, out_ready;
    sc_core::sc_vector<sc_signal<uint64_t>> a, b;
    sc_signal<uint64_t> c, d;

    mfmasim_pipeline *model = nullptr;
    mfmasim_pins pins = {};
    std::vector<uint64_t> a_words, b_words;
    std::mt19937_64 random;
    int results = 0, mismatches = 0;
};

} // namespace

int sc_main(int argc, char *argv[])
{
    if (argc != 3)
        return 2;

    Bench bench("bench", argv[1],
                std::string(argv[2]) == "rtl" ? mfmasim::Backend::rtl : mfmasim::Backend::c);

    sc_core::sc_start(100, sc_core::SC_US);
    bench.report();
    return 0;
}
