// The initiator. For each tile it moves A and B from memory into the core's registers, issues the
// kernel, and moves D back.
#ifndef EXAMPLE_HOST_H
#define EXAMPLE_HOST_H

#include <algorithm>
#include <array>

#include <mfmasim_systemc.h>
#include <tlm_utils/simple_initiator_socket.h>

#include "kernel.h"

// In memory, row by row: A and B as f16, and D as f32.
constexpr uint64_t elements = kernel::size * kernel::size;
constexpr uint64_t a_base = 0, b_base = 2 * elements, d_base = 4 * elements;
constexpr uint64_t memory_size = 8 * elements;

class Host : public sc_core::sc_module
{
  public:
    using Socket = tlm_utils::simple_initiator_socket<Host>;

    struct Report {
        sc_core::sc_time in_kernels;
        uint64_t clocks = 0;
    };

    Socket to_memory{"to_memory"}, to_core{"to_core"};

    SC_HAS_PROCESS(Host);
    Host(const sc_core::sc_module_name &name, const std::string &arch) : sc_module(name)
    {
        require(mfmasim_isa_create(arch.c_str(), &isa, message.data(), message.size()));
        SC_THREAD(run);
    }

    ~Host() override
    {
        mfmasim_isa_destroy(isa);
    }

    const Report &report() const
    {
        return totals;
    }

  private:
    using Fragment = std::array<uint64_t, kernel::fragment * kernel::fragment>;

    void run()
    {
        for (int top = 0; top < kernel::steps; top += kernel::side) {
            for (int left = 0; left < kernel::steps; left += kernel::side) {
                load_tile(top, left);
                run_kernel();
                store_tile(top, left);
            }
        }
        wait_until_idle();
    }

    // mfmasim_pack puts a matrix where an instruction will look for it.
    void load_tile(int top, int left)
    {
        for (int i = 0; i < kernel::side; i++) {
            for (int step = 0; step < kernel::steps; step++) {
                const uint64_t word = assemble(kernel::multiply(i, i, step));
                Fragment a = {}, b = {};

                move<uint16_t>(tlm::TLM_READ_COMMAND, a_base, top + i, step, a);
                move<uint16_t>(tlm::TLM_READ_COMMAND, b_base, step, left + i, b);
                require(mfmasim_pack(isa, word, MFMASIM_MATRIX_A, a.data(), a.size(), &image));
                require(mfmasim_pack(isa, word, MFMASIM_MATRIX_B, b.data(), b.size(), &image));
            }
        }
        transport(to_core, tlm::TLM_WRITE_COMMAND, mfmasim::Core::registers, image.word[0],
                  kernel::d_first * sizeof image.word[0]);
    }

    void run_kernel()
    {
        for (const std::string &line : kernel::lines()) {
            uint64_t word = assemble(line);

            totals.in_kernels +=
                transport(to_core, tlm::TLM_WRITE_COMMAND, mfmasim::Core::instruction, &word, 8);
        }
        totals.in_kernels += wait_until_idle();
    }

    // Also notes the core's count of clocks.
    sc_core::sc_time wait_until_idle()
    {
        return transport(to_core, tlm::TLM_READ_COMMAND, mfmasim::Core::idle, &totals.clocks, 8);
    }

    // The results are read into the image's a0 and up, where mfmasim_unpack will look for them.
    void store_tile(int top, int left)
    {
        transport(to_core, tlm::TLM_READ_COMMAND,
                  mfmasim::Core::registers + kernel::d_first * sizeof image.word[0],
                  image.word[256], kernel::d_count * sizeof image.word[0]);
        for (int row = 0; row < kernel::side; row++) {
            for (int column = 0; column < kernel::side; column++) {
                const uint64_t word = assemble(kernel::multiply(row, column, 0));
                Fragment d = {};

                require(mfmasim_unpack(isa, word, MFMASIM_MATRIX_D, d.data(), d.size(), &image));
                move<uint32_t>(tlm::TLM_WRITE_COMMAND, d_base, top + row, left + column, d);
            }
        }
    }

    // Reads or writes fragment (row, column) of a matrix in memory, a transaction for each line.
    template <typename Element>
    void move(tlm::tlm_command command, uint64_t base, int row, int column, Fragment &fragment)
    {
        std::array<Element, kernel::fragment> line = {};

        for (int i = 0; i < kernel::fragment; i++) {
            const auto first = static_cast<uint64_t>(row * kernel::fragment + i) * kernel::size +
                               static_cast<uint64_t>(column) * kernel::fragment;
            uint64_t *patterns = fragment.data() + i * kernel::fragment;

            std::copy_n(patterns, line.size(), line.begin());
            transport(to_memory, command, base + first * sizeof(Element), line.data(), sizeof line);
            std::copy(line.begin(), line.end(), patterns);
        }
    }

    // Waits for as long as the transaction takes, and returns that time.
    static sc_core::sc_time transport(Socket &socket, tlm::tlm_command command, uint64_t address,
                                      void *data, unsigned length)
    {
        tlm::tlm_generic_payload payload;
        sc_core::sc_time delay;

        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(static_cast<unsigned char *>(data));
        payload.set_data_length(length);
        payload.set_streaming_width(length);
        socket->b_transport(payload, delay);
        if (payload.is_response_error())
            SC_REPORT_ERROR("host", payload.get_response_string().c_str());
        sc_core::wait(delay);
        return delay;
    }

    uint64_t assemble(const std::string &line)
    {
        uint64_t word = 0;

        require(mfmasim_assemble(isa, line.c_str(), &word, message.data(), message.size()));
        return word;
    }

    void require(mfmasim_status status) const
    {
        if (status != MFMASIM_OK)
            SC_REPORT_ERROR("host", message.data());
    }

    mfmasim_isa *isa = nullptr;
    mfmasim_registers image = {};
    std::array<char, 256> message = {};
    Report totals;
};

#endif
