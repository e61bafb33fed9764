// A Verilated model with its own context, its clock and its waveform. Compiled at run time, with
// MFMA_FST or MFMA_VCD defined if it is to record.
#ifndef VERILATOR_SIMULATION_H
#define VERILATOR_SIMULATION_H

#include <cstdint>
#include <memory>

#include <verilated.h>

#ifdef MFMA_WAVES
#include "wave_writer.h"
#endif

template <typename Model>
class Simulation
{
  public:
    Simulation([[maybe_unused]] const char *wave_path, [[maybe_unused]] uint64_t first_clock)
    {
        context.threads(1);
        context.randReset(2); // registers start at random, as in hardware, and the same each run
        context.randSeed(1);
#ifdef MFMA_WAVES
        context.traceEverOn(true);
#endif
        model = std::make_unique<Model>(&context);
#ifdef MFMA_WAVES
        time = first_clock * period;
        model->clk_i = 1;
        wave.open(*model, wave_path);
#endif
    }

    ~Simulation()
    {
        Verilated::threadContextp(&context); // a model deleted under another's context hangs
#ifdef MFMA_WAVES
        wave.close();
#endif
        model->final();
    }

    // The clock stays high here if a waveform is to show the inputs changing with the state.
    void settle()
    {
#ifndef MFMA_WAVES
        model->clk_i = 0;
#endif
        model->eval();
    }

    void edge([[maybe_unused]] bool record)
    {
#ifdef MFMA_WAVES
        for (int level : {1, 0}) {
            model->clk_i = level;
            model->eval();
            if (record) {
                wave.dump(time);
                time += period / 2;
            }
        }
#endif
        model->clk_i = 1;
        model->eval();
    }

    Model &ports()
    {
        return *model;
    }

  private:
    VerilatedContext context;
    std::unique_ptr<Model> model;
#ifdef MFMA_WAVES
    static constexpr uint64_t period = 10;
    WaveWriter wave;
    uint64_t time = 0;
#endif
};

// A simulation behind a C struct of pins, which has the functions settle, edge and destroy.
template <typename Pins, typename Model>
struct Simulated : Pins {
    Simulation<Model> simulation;

    Simulated(const char *wave_path, uint64_t first_clock)
        : Pins(), simulation(wave_path, first_clock)
    {
        this->settle = [](Pins *self) { static_cast<Simulated *>(self)->simulation.settle(); };
        this->edge = [](Pins *self, bool record) {
            static_cast<Simulated *>(self)->simulation.edge(record);
        };
        this->destroy = [](Pins *self) { delete static_cast<Simulated *>(self); };
    }
};

#endif
