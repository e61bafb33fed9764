/* What the commands that run RTL share: --rtl and --wave. */
#ifndef CLI_RTL_OPTIONS_H
#define CLI_RTL_OPTIONS_H

#include "tables/message.h"

/* Either option may be NULL. With a waveform, Ctrl-C is caught from here on. */
bool check_rtl_options(bool runs_rtl, const char *rtl_folder, const char *wave,
                       struct message *error);

/* Says how to open a finished waveform. */
void announce_wave(const char *subject, const char *path);

#endif
