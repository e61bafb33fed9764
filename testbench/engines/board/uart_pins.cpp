/* A Verilated top with the pins clk_i, rx_i and tx_o, as a filter: standard input goes to rx_i bit
 * by bit, and what tx_o sends comes out. Usage: board CLOCKS_PER_BIT [+PLUSARG...] */
#include <cstdlib>

#include <poll.h>
#include <unistd.h>

#include "Vboard.h"

namespace
{

const int QUIET_CLOCKS = 5000; /* longer than the harness waits for a unit */

class Uart
{
    Vboard &top;
    const double bit_clocks; /* a fraction stands for a host whose clock is off */
    double send_time = 0;
    int receive_time = -1, received_bits = 0;
    unsigned received = 0;

    void receive()
    {
        if (receive_time < 0 && top.tx_o)
            return;
        if (++receive_time < int((received_bits + 0.5) * bit_clocks))
            return;
        received |= unsigned(top.tx_o) << received_bits;
        if (++received_bits < 10)
            return;

        const unsigned char byte = received >> 1;

        if (write(STDOUT_FILENO, &byte, 1) != 1)
            std::exit(0);
        receive_time = -1;
        received = received_bits = 0;
    }

  public:
    int quiet = 0; /* clocks since either line was low */

    Uart(Vboard &top, double bit_clocks) : top(top), bit_clocks(bit_clocks)
    {
    }

    void tick()
    {
        top.clk_i = 0;
        top.eval();
        top.clk_i = 1;
        top.eval();
    }

    void hold(bool level)
    {
        top.rx_i = level;
        for (send_time += bit_clocks; send_time >= 1; send_time--) {
            tick();
            receive();
            quiet = top.rx_i && top.tx_o ? quiet + 1 : 0;
        }
    }

    void send(unsigned char byte)
    {
        const unsigned start_to_stop = 1U << 9 | byte << 1;

        for (int bit = 0; bit < 10; bit++)
            hold(start_to_stop >> bit & 1);
    }
};

} // namespace

int main(int argc, char **argv)
{
    VerilatedContext context;

    context.threads(1);
    context.commandArgs(argc, argv);

    Vboard top(&context);
    Uart uart(top, std::atof(argv[1]));

    top.rx_i = 1;
    for (int clock = 0; clock < 200; clock++) /* the top's own reset */
        uart.tick();
    for (;;) {
        pollfd input = {STDIN_FILENO, POLLIN, 0};
        const bool idle = uart.quiet > QUIET_CLOCKS;
        unsigned char byte;

        if (poll(&input, 1, idle ? -1 : 0) > 0 && read(STDIN_FILENO, &byte, 1) == 1)
            uart.send(byte);
        else if (idle)
            return 0;
        else
            for (int bit = 0; bit < 10; bit++)
                uart.hold(1);
    }
}
