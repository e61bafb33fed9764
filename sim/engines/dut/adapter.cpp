// Any Verilated design behind model.h. Compiled at run time, beside a ports.inc that lists the
// design's ports, and with MFMA_FST or MFMA_VCD defined if it is to record.
#include <vector>

#include "Vmodel.h"
#include "model.h"

#ifdef MFMA_WAVES
#include "wave_writer.h"
#endif

// Newer Verilators draw an assigned x at random whatever the fill, so two runs could agree on it.
// The design's code, which is compiled after this file, treats it as a register's power-up instead.
#define VL_SCOPED_RAND_RESET_ASSIGN_I VL_SCOPED_RAND_RESET_I
#define VL_SCOPED_RAND_RESET_ASSIGN_Q VL_SCOPED_RAND_RESET_Q
#define VL_SCOPED_RAND_RESET_ASSIGN_W VL_SCOPED_RAND_RESET_W

namespace
{

struct Context : VerilatedContext {
    explicit Context(fill value)
    {
        threads(1);
        randReset(value);
        randSeed(3); // the same power-up on every run
        traceEverOn(true);
    }
};

struct Design : model {
    Context context;
    Vmodel top{&context};
    std::vector<port> table;
#ifdef MFMA_WAVES
    WaveWriter wave;
#endif

    Design(fill value, [[maybe_unused]] const char *wave_path) : model(), context(value)
    {
#define PORT(member, name, direction, msb, lsb, is_array)                                          \
    table.push_back({name, direction, msb, lsb, is_array, &top.member, sizeof top.member});
#include "ports.inc"
        ports = table.data();
        port_count = table.size();
#ifdef MFMA_WAVES
        wave.open(top, wave_path);
        record = [](model *self, uint64_t time) { static_cast<Design *>(self)->wave.dump(time); };
#endif
        arm = [](model *self, bool armed) { static_cast<Design *>(self)->context.assertOn(armed); };
        settle = [](model *self) -> const char * {
            static_cast<Design *>(self)->top.eval();
            return static_cast<Design *>(self)->context.gotFinish() ? "called $finish" : nullptr;
        };
        destroy = [](model *self) { delete static_cast<Design *>(self); };
    }

    ~Design()
    {
        Verilated::threadContextp(&context); // a model deleted under another's context hangs
#ifdef MFMA_WAVES
        wave.close();
#endif
    }
};

} // namespace

extern "C" __attribute__((visibility("default"))) model *mfma_construct(fill value,
                                                                        const char *wave_path)
{
    return new Design(value, wave_path);
}
