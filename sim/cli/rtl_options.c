#include "cli/rtl_options.h"

#include <stdlib.h>

#include "base/console.h"
#include "base/interrupt.h"
#include "engines/verilator/wave_files.h"

bool check_rtl_options(bool runs_rtl, const char *rtl_folder, const char *wave,
                       struct message *error)
{
    if (!runs_rtl && (wave || rtl_folder))
        return fail(error, "--wave and --rtl need an engine that runs the RTL");
    if (wave && !wave_kind_of(wave))
        return fail(error, "--wave takes a name that ends in .fst or .vcd, not '%s'", wave);
    if (wave)
        interrupt_grant_grace();
    return true;
}

void announce_wave(const char *subject, const char *path)
{
    char *command = viewer_command(path);

    console_say("waveform of %s: %s", subject, command);
    free(command);
}
