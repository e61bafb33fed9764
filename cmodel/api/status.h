/* How a public call hands back its outcome. */
#ifndef API_STATUS_H
#define API_STATUS_H

#include <mfmasim.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tables/format.h"

/* A public format is a struct format, which the tables name without the prefix. */
#define PUBLIC_FORMAT(format) ((const mfmasim_format *)(format))
#define OWN_FORMAT(handle) ((const struct format *)(handle))

static inline mfmasim_status status_of(bool ok, const struct message *error, char *message,
                                       size_t size)
{
    if (ok)
        return MFMASIM_OK;
    snprintf(message, size, "%s", error->text);
    return strcmp(error->text, OUT_OF_MEMORY) == 0 ? MFMASIM_NO_MEMORY : MFMASIM_INVALID;
}

/* `handle` if it was allocated and then `filled`; otherwise NULL, and it is freed. */
static inline void *kept_if(bool filled, void *handle)
{
    if (!filled)
        free(handle);
    return filled ? handle : NULL;
}

#endif
