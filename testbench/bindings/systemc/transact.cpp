// Sends the transactions on standard input to an mfmasim::Core whose period is 10 ns.
//
//     transact ARCH c|rtl [RTL_FOLDER]
//
// A line is `wait NS`, or `CALL COMMAND ADDRESS BYTES [OPTION N]` with the address and the bytes in
// hex. CALL is b, nb or dbg, and OPTION is delay, streaming or enables. Each is answered with
// `= STATUS NS BYTES`, where NS is the time at which it ends, and is waited for unless it had the
// option delay. The status of dbg is its count.
#include <iomanip>
#include <iostream>
#include <sstream>

#include <mfmasim_systemc.h>
#include <tlm_utils/simple_initiator_socket.h>

namespace
{

using sc_core::SC_NS;
using sc_core::sc_time;

struct Request {
    std::string call, command, hex, option;
    uint64_t address = 0;
    unsigned value = 0;
};

class Initiator : public sc_core::sc_module
{
  public:
    tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};

    explicit Initiator(const sc_core::sc_module_name &name) : sc_module(name)
    {
    }

    void send(const Request &request)
    {
        std::vector<unsigned char> bytes, enables(4, TLM_BYTE_ENABLED);
        tlm::tlm_generic_payload payload;
        sc_time delay(request.option == "delay" ? request.value : 0, SC_NS);

        for (size_t i = 0; i + 1 < request.hex.size(); i += 2)
            bytes.push_back(static_cast<uint8_t>(std::stoi(request.hex.substr(i, 2), nullptr, 16)));
        payload.set_command(request.command == "read"    ? tlm::TLM_READ_COMMAND
                            : request.command == "write" ? tlm::TLM_WRITE_COMMAND
                                                         : tlm::TLM_IGNORE_COMMAND);
        payload.set_address(request.address);
        payload.set_data_ptr(bytes.data());
        payload.set_data_length(static_cast<unsigned>(bytes.size()));
        payload.set_streaming_width(request.option == "streaming" ? request.value
                                                                  : payload.get_data_length());
        if (request.option == "enables") {
            payload.set_byte_enable_ptr(enables.data());
            payload.set_byte_enable_length(request.value);
        }

        const std::string status = transport(request.call, payload, delay);

        std::cout << "= " << status << ' ' << std::dec
                  << (sc_core::sc_time_stamp() + delay).value() / sc_time(1, SC_NS).value() << ' ';
        for (const int byte : bytes)
            std::cout << std::hex << std::setfill('0') << std::setw(2) << byte;
        std::cout << '\n';
        if (request.option != "delay" && delay != sc_core::SC_ZERO_TIME)
            sc_core::sc_start(delay);
    }

  private:
    std::string transport(const std::string &call, tlm::tlm_generic_payload &payload,
                          sc_time &delay)
    {
        tlm::tlm_phase phase = tlm::BEGIN_REQ;

        if (call == "dbg")
            return std::to_string(socket->transport_dbg(payload));
        if (call == "b")
            socket->b_transport(payload, delay);
        else if (socket->nb_transport_fw(payload, phase, delay) != tlm::TLM_COMPLETED)
            return "unfinished";
        return payload.get_response_string();
    }
};

} // namespace

int sc_main(int argc, char *argv[])
{
    if (argc < 3)
        return 2;

    const bool on_rtl = std::string(argv[2]) == "rtl";
    mfmasim::Core core("core", argv[1], sc_time(10, SC_NS),
                       on_rtl ? mfmasim::Backend::rtl : mfmasim::Backend::c,
                       argc > 3 ? argv[3] : "");
    Initiator initiator("initiator");

    initiator.socket.bind(core.socket);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        Request request;

        words >> request.call >> request.command >> std::hex >> request.address >> request.hex >>
            request.option >> std::dec >> request.value;
        if (request.call == "wait")
            sc_core::sc_start(sc_time(std::stod(request.command), SC_NS));
        else
            initiator.send(request);
    }
    return 0;
}
