/* The calls that read text do so in the C locale and the default floating-point mode, whatever the
 * calling thread has set. The others use neither. */
#ifndef API_HOST_H
#define API_HOST_H

#include <fenv.h>
#include <locale.h>

struct host {
    locale_t locale, plain;
    fenv_t arithmetic;
};

static inline struct host host_set_aside(void)
{
    struct host host = {.plain = newlocale(LC_ALL_MASK, "C", (locale_t)0)};

    host.locale = uselocale(host.plain);
    fegetenv(&host.arithmetic);
    fesetenv(FE_DFL_ENV);
    return host;
}

static inline void host_restore(const struct host *host)
{
    fesetenv(&host->arithmetic);
    uselocale(host->locale);
    if (host->plain)
        freelocale(host->plain);
}

#endif
