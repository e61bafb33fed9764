// A virtual platform that multiplies two f16 matrices: a host, a memory and a matrix core.
//
//     platform ARCH c|rtl [FOLDER]
//
// FOLDER gets the kernel, for `mfmasim run`, and the memory as the run leaves it.
#include <fstream>
#include <iomanip>
#include <iostream>

#include "host.h"
#include "memory.h"

namespace
{

// Finite numbers of either sign from 2^-7 to 2^9, so that the sums have to be rounded.
void fill(Memory &memory)
{
    uint32_t state = 1;

    for (uint64_t address = a_base; address < d_base; address += sizeof(uint16_t)) {
        state = state * 1664525 + 1013904223;

        const auto pattern = static_cast<uint16_t>((state >> 16 & 0xbfff) + 0x2000);

        std::memcpy(memory.at(address), &pattern, sizeof pattern);
    }
}

// FNV-1a.
uint64_t digest_of_d(Memory &memory)
{
    uint64_t digest = 0xcbf29ce484222325;

    for (uint64_t address = d_base; address < memory_size; address++)
        digest = (digest ^ *memory.at(address)) * 0x100000001b3;
    return digest;
}

bool save(Memory &memory, const std::string &folder)
{
    std::ofstream listing(folder + "/kernel.s"), image(folder + "/memory.bin", std::ios::binary);

    for (const std::string &line : kernel::lines())
        listing << line << '\n';
    image.write(reinterpret_cast<const char *>(memory.at(0)), memory_size);
    return listing.flush() && image.flush();
}

} // namespace

int sc_main(int argc, char *argv[])
{
    const std::string backend = argc > 2 ? argv[2] : "";

    if (argc > 4 || (backend != "c" && backend != "rtl")) {
        std::cerr << "Usage: platform cdna1|cdna2|cdna3 c|rtl [FOLDER]\n";
        return 2;
    }

    const sc_core::sc_time period(2, sc_core::SC_NS);
    mfmasim::Core core("core", argv[1], period,
                       backend == "rtl" ? mfmasim::Backend::rtl : mfmasim::Backend::c);
    Memory memory("memory", memory_size, 3 * period);
    Host host("host", argv[1]);

    host.to_core.bind(core.socket);
    host.to_memory.bind(memory.socket);
    fill(memory);
    sc_core::sc_start();

    std::cout << "digest of D: " << std::hex << std::setfill('0') << std::setw(16)
              << digest_of_d(memory) << std::dec << "\nin kernels:  " << host.report().in_kernels
              << "\ntime:        " << sc_core::sc_time_stamp()
              << "\nclocks:      " << host.report().clocks << '\n';
    if (argc > 3 && !save(memory, argv[3])) {
        std::cerr << "platform: cannot write into " << argv[3] << '\n';
        return 2;
    }
    return 0;
}
