// Clocks the netlists until their drivers are done. Flip-flops start at random.
#include "Vbench.h"

int main()
{
    VerilatedContext context;

    context.threads(1);
    context.randReset(2);
    context.randSeed(1);

    Vbench bench(&context);

    bench.clk_i = 0;
    bench.eval();
    while (!bench.all_done) {
        bench.clk_i = !bench.clk_i;
        bench.eval();
    }
    bench.final();
}
