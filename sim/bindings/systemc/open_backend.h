// How both modules get their back end, and report what goes wrong.
#ifndef SYSTEMC_OPEN_BACKEND_H
#define SYSTEMC_OPEN_BACKEND_H

#include <map>

#include <mfmasim_systemc.h>

#include "bindings/systemc/backend.h"

namespace mfmasim
{

inline void report_error(const sc_core::sc_object &module, const char *cause)
{
    SC_REPORT_ERROR("mfmasim", (std::string(module.name()) + ": " + cause).c_str());
}

inline void announce(const char *what)
{
    SC_REPORT_INFO("mfmasim", (std::string("building ") + what).c_str());
}

// Opening a builder runs three programs, so all modules share them.
inline const builder *shared_builder(const std::string &rtl_folder, bool for_core, message *error)
{
    static std::map<std::pair<std::string, bool>, const builder *> builders;
    const builder *&entry = builders[{rtl_folder, for_core}];

    if (entry == nullptr)
        entry = backend_builder(rtl_folder.empty() ? nullptr : rtl_folder.c_str(), for_core,
                                announce, error);
    return entry;
}

// The result is null only if the user has told SystemC to go on after an error.
template <typename Opened>
Opened *open_backend(const sc_core::sc_object &module,
                     Opened *open(const char *, const builder *, message *),
                     const std::string &name, Backend backend, const std::string &rtl_folder)
{
    message error = {"an RTL folder needs Backend::rtl"};
    Opened *opened = nullptr;

    if (backend == Backend::rtl) {
        const bool for_core = std::is_same_v<Opened, core_backend>;

        if (const builder *rtl = shared_builder(rtl_folder, for_core, &error))
            opened = open(name.c_str(), rtl, &error);
    } else if (rtl_folder.empty()) {
        opened = open(name.c_str(), nullptr, &error);
    }
    if (opened == nullptr)
        report_error(module, error.text);
    return opened;
}

} // namespace mfmasim

#endif
