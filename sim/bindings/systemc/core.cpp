// The TLM-2.0 target of a matrix core. Clock n lasts from n to n + 1 periods. The core runs only
// when a transaction makes it, and first catches up with the time at which that arrives.
#include <mfmasim_systemc.h>

#include <array>
#include <cstring>

#include "bindings/systemc/open_backend.h"

namespace mfmasim
{

namespace
{

using Payload = tlm::tlm_generic_payload;
using Words = std::array<std::uint64_t, 2>; // the second is a scaled instruction's

constexpr std::uint64_t registers_end = Core::registers + sizeof(mfmasim_registers);

tlm::tlm_response_status check_registers(const Payload &payload)
{
    const std::uint64_t address = payload.get_address(), length = payload.get_data_length();

    if (address % sizeof(std::uint32_t) != 0 || address + length > registers_end)
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (length == 0 || length % sizeof(std::uint32_t) != 0)
        return tlm::TLM_BURST_ERROR_RESPONSE;
    return tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status check_control(const Payload &payload)
{
    const std::uint64_t address = payload.get_address();
    const bool writable = address == Core::instruction || address == Core::mode;
    const bool readable = address == Core::mode || address == Core::clocks || address == Core::idle;

    if (!writable && !readable)
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (payload.get_data_length() != sizeof(std::uint64_t) &&
        (address != Core::instruction || payload.get_data_length() != sizeof(Words)))
        return tlm::TLM_BURST_ERROR_RESPONSE;
    if ((payload.is_write() && !writable) || (payload.is_read() && !readable))
        return tlm::TLM_COMMAND_ERROR_RESPONSE;
    return tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status check(const Payload &payload)
{
    const unsigned width = payload.get_streaming_width(); // 0 if the initiator never set it

    if (payload.get_byte_enable_ptr() != nullptr)
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (width != 0 && width < payload.get_data_length())
        return tlm::TLM_BURST_ERROR_RESPONSE;
    return payload.get_address() < registers_end ? check_registers(payload)
                                                 : check_control(payload);
}

Words words_of(const Payload &payload)
{
    Words words = {};

    std::memcpy(words.data(), payload.get_data_ptr(), payload.get_data_length());
    return words;
}

} // namespace

struct __attribute__((visibility("hidden"))) Core::State : tlm::tlm_fw_transport_if<> {
    State(const Core &module, const sc_core::sc_time &clock_period, core_backend *opened)
        : owner(module), period(clock_period.value()), backend(opened, core_backend_close)
    {
    }

    void b_transport(Payload &payload, sc_core::sc_time &delay) override
    {
        const std::uint64_t now = sc_core::sc_time_stamp().value();
        message error = {};

        payload.set_response_status(backend ? check(payload) : tlm::TLM_GENERIC_ERROR_RESPONSE);
        if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND)
            return;
        if (!accepts_value(payload)) {
            payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
            return;
        }
        core_backend_wait(backend.get(), (now + delay.value() + period - 1) / period);

        const bool done = serve(payload, &error);

        delay = sc_core::sc_time::from_value(clock() * period - now);
        if (!done) {
            payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
            report_error(owner, error.text);
        }
    }

    tlm::tlm_sync_enum nb_transport_fw(Payload &payload, tlm::tlm_phase &phase,
                                       sc_core::sc_time &delay) override
    {
        if (phase != tlm::BEGIN_REQ)
            return tlm::TLM_ACCEPTED;
        b_transport(payload, delay);
        return tlm::TLM_COMPLETED;
    }

    // Running a busy core until it is idle would change what later instructions see. Catching up
    // with the present does not, since no transaction can arrive before it.
    unsigned transport_dbg(Payload &payload) override
    {
        const std::uint64_t address = payload.get_address();

        if (!backend || address >= registers_end ||
            payload.get_command() == tlm::TLM_IGNORE_COMMAND)
            return 0;
        core_backend_wait(backend.get(), sc_core::sc_time_stamp().value() / period);
        if (!core_backend_is_idle(backend.get()))
            return 0;

        const auto length =
            std::min(payload.get_data_length(), static_cast<unsigned>(registers_end - address));

        copy(payload, length);
        return length;
    }

    bool get_direct_mem_ptr(Payload & /*payload*/, tlm::tlm_dmi &denied) override
    {
        denied.init();
        denied.allow_read_write();
        return false;
    }

  private:
    std::uint64_t clock() const
    {
        return core_backend_clock(backend.get());
    }

    std::uint64_t copy(Payload &payload, unsigned length)
    {
        return core_backend_copy(backend.get(), payload.is_write(),
                                 payload.get_address() - Core::registers, payload.get_data_ptr(),
                                 length);
    }

    // A response status cannot say why a value is refused, so a warning does.
    bool accepts_value(const Payload &payload) const
    {
        message cause = {"the mode is MFMASIM_FP16_OVFL or 0"};
        bool accepted = true;

        if (payload.get_address() == Core::instruction)
            accepted = core_backend_is_legal(backend.get(), words_of(payload).data(), &cause);
        else if (payload.get_address() == Core::mode && payload.is_write())
            accepted = (words_of(payload)[0] & ~std::uint64_t{MFMASIM_FP16_OVFL}) == 0;
        if (!accepted)
            SC_REPORT_WARNING("mfmasim", (std::string(owner.name()) + ": " + cause.text).c_str());
        return accepted;
    }

    // False if the core hangs, as edited RTL may.
    bool serve(Payload &payload, message *error)
    {
        const std::uint64_t address = payload.get_address();

        if (address == Core::instruction)
            return core_backend_issue(backend.get(), words_of(payload).data(), mode_bits, error);
        if ((address < registers_end || address == Core::idle) &&
            !core_backend_drain(backend.get(), error))
            return false;

        if (address < registers_end) {
            core_backend_wait(backend.get(), clock() + copy(payload, payload.get_data_length()));
        } else if (payload.is_write()) {
            mode_bits = static_cast<std::uint32_t>(words_of(payload)[0]);
        } else {
            const std::uint64_t word = address == Core::mode ? mode_bits : clock();

            std::memcpy(payload.get_data_ptr(), &word, sizeof word);
        }
        return true;
    }

    const Core &owner;
    std::uint64_t period; // in units of the time resolution
    std::unique_ptr<core_backend, decltype(&core_backend_close)> backend;
    std::uint32_t mode_bits = 0;
};

Core::Core(const sc_core::sc_module_name &name, const std::string &arch,
           const sc_core::sc_time &period, Backend backend, const std::string &rtl_folder)
    : sc_module(name), socket("socket")
{
    core_backend *opened = nullptr;

    if (period == sc_core::SC_ZERO_TIME)
        report_error(*this, "the period must be at least the time resolution");
    else
        opened = open_backend(*this, core_backend_open, arch, backend, rtl_folder);
    state = std::make_unique<State>(*this, period, opened);
    socket.bind(*state);
}

Core::~Core() = default;

} // namespace mfmasim
