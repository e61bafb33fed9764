// A memory with one latency for every transaction.
#ifndef EXAMPLE_MEMORY_H
#define EXAMPLE_MEMORY_H

#include <cstring>
#include <vector>

#include <systemc>
#include <tlm_utils/simple_target_socket.h>

class Memory : public sc_core::sc_module
{
  public:
    tlm_utils::simple_target_socket<Memory> socket{"socket"};

    Memory(const sc_core::sc_module_name &name, size_t size, const sc_core::sc_time &access_time)
        : sc_module(name), bytes(size), latency(access_time)
    {
        socket.register_b_transport(this, &Memory::b_transport);
    }

    // The way in and out that takes no time.
    unsigned char *at(uint64_t address)
    {
        return &bytes.at(address);
    }

  private:
    void b_transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay)
    {
        const uint64_t address = payload.get_address(), length = payload.get_data_length();

        if (address >= bytes.size() || length > bytes.size() - address) {
            payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
            return;
        }
        if (payload.is_write())
            std::memcpy(at(address), payload.get_data_ptr(), length);
        else if (payload.is_read())
            std::memcpy(payload.get_data_ptr(), at(address), length);
        delay += latency;
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    std::vector<unsigned char> bytes;
    sc_core::sc_time latency;
};

#endif
