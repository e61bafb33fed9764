/* The SystemC engine of `replay`. It is a plug-in, so that no other command loads SystemC. This
 * file is both C and C++. */
#ifndef ENGINES_SYSTEMC_H
#define ENGINES_SYSTEMC_H

#ifdef __cplusplus
extern "C" {
#endif

#include "engines/device.h"
#include "tables/message.h"

/* mfmasim::Dot under a kernel of its own, as a device without a trace port; or NULL. Only one may
 * exist at a time. `rtl_folder` may be NULL. */
typedef struct device *systemc_constructor(const char *unit, bool on_rtl, const char *rtl_folder,
                                           struct message *error);

#ifdef __cplusplus
}
#endif

#endif
